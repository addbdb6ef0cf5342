"""`cardwright replay`."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import click
from attrs import evolve

from cardwright.engine.observation import REFEREE, Observation
from cardwright.engine.observer import Observer
from cardwright.engine.signals import IllegalMove
from cardwright.frontends.cli.play import named_or_newest
from cardwright.frontends.terminal.console import Console, Plain, echo
from cardwright.frontends.terminal.hosting import save_errors
from cardwright.frontends.terminal.screens import open_console
from cardwright.present.lookups import card_rows, look_rows
from cardwright.present.news_rows import log_rows
from cardwright.present.scene import Scene, ending, standstill
from cardwright.present.styled_text import styled
from cardwright.session.declined import Declined
from cardwright.session.saves import opened
from cardwright.session.saves.record import Record, after
from cardwright.text import fold

_KEYS = "Enter: next | back | a step's number | card NAME | look ZONE | log | quit"


@click.command("replay")
@click.argument("file", required=False)
@click.option("--seat", type=int, metavar="N", help="Show only what this seat saw.")
@click.option("--step", is_flag=True, help="Show the table after each move, one at a time.")
def replay_command(file: str | None, seat: int | None, step: bool) -> None:
    """Show the game in FILE again, or the last one that was played without --save."""
    with save_errors():
        save, record = opened(named_or_newest(file))
    if seat is not None and not 1 <= seat <= save.players:
        raise click.BadParameter(f"the seats are 1 to {save.players}", param_hint="--seat")
    observer = Observer(REFEREE if seat is None else seat)
    if step:
        with suppress(EOFError, KeyboardInterrupt), open_console() as console:
            _step_through(record, observer, console)
    else:
        scene = standstill(record.game, observer.observe(record.state, since=0))
        echo([*log_rows(scene.seen.table, scene.seen.events), *ending(scene, Plain.width)])
    if save.failed is not None:
        with suppress(IllegalMove):
            after(record.state, save.failed)


def _step_through(record: Record, observer: Observer, console: Console) -> None:
    last, number = len(record.steps) - 1, 0
    while number <= last:
        state = record.state_after(number)
        scene = standstill(record.game, observer.observe(state))
        scene = evolve(scene, question=f"Step {number} of {last}. {scene.question}", footer=_KEYS)
        so_far = partial(observer.observe, state, since=0)
        number = _next_step(scene, so_far, number, last, console)


def _next_step(
    scene: Scene, so_far: Callable[[], Observation], number: int, last: int, console: Console
) -> int:
    while True:
        word, _, rest = fold(console.ask(scene, lambda text: [])).partition(" ")
        try:
            if not word or "next".startswith(word):
                return number + 1
            if "back".startswith(word):
                return max(number - 1, 0)
            if "quit".startswith(word):
                return last + 1
            if word.isdecimal() and len(word) < 10:
                return min(int(word), last)
            if word == "card":
                console.tell(card_rows(scene.seen, scene.palette, rest, console.width))
            elif word == "look":
                console.tell(look_rows(scene.seen, scene.palette, rest, console.width))
            elif word == "log":
                console.tell(log_rows(scene.seen.table, so_far().events))
            else:
                raise Declined(_KEYS)
        except Declined as reason:
            console.tell([styled(str(reason))], refusal=True)
