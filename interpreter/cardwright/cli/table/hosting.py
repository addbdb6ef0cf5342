"""From a game and its seats to the last line printed: shared by `play` and `resume`."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from cardwright.bots.own import BotError
from cardwright.cli.table.console import Plain, echo, open_console
from cardwright.cli.table.ink import ink
from cardwright.cli.table.keeper import Keeper
from cardwright.cli.table.news import log_rows
from cardwright.cli.table.scene import Scene, ending, outcome, printed, title_of
from cardwright.cli.table.seats import Endless, Seats
from cardwright.cli.table.sight import ONLOOKER, REFEREE, Viewer, log_of, sight_of
from cardwright.cli.table.sitting import Sitting
from cardwright.diagnostics import RulebookError
from cardwright.engine.state import State
from cardwright.game import Game
from cardwright.saves import SaveError
from cardwright.saves.record import Record
from cardwright.text import printable

#: Bots alone play faster than anyone reads, and putting the log into words takes time.
_SECONDS_BETWEEN_REPORTS = 0.3


@contextmanager
def save_errors() -> Iterator[None]:
    try:
        yield
    except SaveError as error:
        click.echo(str(error), err=True)
        raise SystemExit(1) from None


def host(record: Record, seats: Seats, keeper: Keeper, practice: bool) -> None:
    try:
        with suppress(EOFError, KeyboardInterrupt):
            if seats.humans:
                _seat_people(record, seats, keeper, practice)
            else:
                _watch_bots(record, seats, keeper, practice)
    except Endless as reason:
        click.echo(str(reason), err=True)
    except (RulebookError, BotError) as error:
        keeper.keep_fault(record.saved(seats.names, practice))
        click.echo(f"error: {error}" if isinstance(error, BotError) else str(error), err=True)
        repeat = keeper.command("resume" if record.failed is None else "replay")
        click.echo(str(keeper.trouble or printable(f"To see it again: {repeat}")), err=True)
        raise SystemExit(1) from None
    # Ctrl-C may have come between a move and its write.
    if keeper.written or keeper.trouble:
        keeper.keep(record.saved(seats.names, practice))
    lines = [
        f"The game's seed was {record.seed}." if record.state.result else "The game is unfinished."
    ]
    if keeper.written and not keeper.trouble:
        verb, name = ("see it again", "replay") if record.state.result else ("go on", "resume")
        lines += [f"It is saved in {keeper.path}", f"To {verb}: {keeper.shortest_command(name)}"]
    echo([*map(ink, lines)])
    if keeper.trouble and keeper.named:
        raise keeper.trouble
    if keeper.trouble:
        click.echo(str(keeper.trouble), err=True)


def closing_scene(game: Game, state: State, viewer: Viewer) -> Scene:
    said = outcome(state.result) if state.result else f"Seat {state.seat} is to decide."
    return Scene(title_of(game), sight_of(state, viewer), said)


def _seat_people(record: Record, seats: Seats, keeper: Keeper, practice: bool) -> None:
    if practice or not record.state.result:
        with open_console() as console:
            Sitting(record, seats, keeper, console, practice).run()
    viewer = ONLOOKER if seats.humans[1:] else seats.humans[0]
    echo([[], *printed(closing_scene(record.game, record.state, viewer), Plain.width, 20)])


def _watch_bots(record: Record, seats: Seats, keeper: Keeper, practice: bool) -> None:
    told, due = 0, 0.0
    try:
        while record.state.seat:
            if time.monotonic() > due:
                told = _report(record, told)
                due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            record.add(seats.answer(record.state, len(record.steps), watched=False))
            keeper.keep(record.saved(seats.names, practice))
    finally:
        _report(record, told)
    echo(ending(closing_scene(record.game, record.state, REFEREE), Plain.width))


def _report(record: Record, told: int) -> int:
    events = log_of(record.state, REFEREE)
    echo(log_rows(events[told:]))
    return len(events)
