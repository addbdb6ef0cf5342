"""`cardwright replay`."""

from contextlib import suppress

import click

from cardwright.engine.signals import IllegalMove
from cardwright.frontends.terminal.console import Console, Plain, echo, open_console
from cardwright.frontends.terminal.hosting import closing_scene, save_errors
from cardwright.present.lookups import Declined, card_rows, look_rows
from cardwright.present.news import log_rows
from cardwright.present.scene import Scene, ending, title_of
from cardwright.present.sight import Viewer, sight_of
from cardwright.present.styled_text import styled
from cardwright.session.autosave import newest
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
        save, record = opened(newest() if file is None else file)
    if seat is not None and not 1 <= seat <= save.players:
        raise click.BadParameter(f"the seats are 1 to {save.players}", param_hint="--seat")
    if step:
        with suppress(EOFError, KeyboardInterrupt), open_console() as console:
            _step_through(record, seat, console)
    else:
        scene = closing_scene(record.game, record.state, seat)
        echo([*log_rows(scene.sight.log), *ending(scene, Plain.width)])
    if save.failed is not None:
        with suppress(IllegalMove):
            after(record.state, save.failed)


def _step_through(record: Record, viewer: Viewer, console: Console) -> None:
    last, number = len(record.steps) - 1, 0
    while number <= last:
        state = record.state_after(number)
        said = f"Step {number} of {last}. {closing_scene(record.game, state, viewer).question}"
        scene = Scene(title_of(record.game), sight_of(state, viewer), said, footer=_KEYS)
        number = _next_step(scene, number, last, console)


def _next_step(scene: Scene, number: int, last: int, console: Console) -> int:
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
                console.tell(card_rows(scene.sight.layout, rest, console.width))
            elif word == "look":
                console.tell(look_rows(scene.sight, rest, console.width))
            elif word == "log":
                console.tell(log_rows(scene.sight.log))
            else:
                raise Declined(_KEYS)
        except Declined as reason:
            console.tell([styled(str(reason))], refusal=True)
