"""From a game and its seats to the last line printed: shared by `play` and `resume`."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from cardwright.bots.own import BotError
from cardwright.diagnostics import RulebookError
from cardwright.engine.state import State
from cardwright.frontends.terminal.console import Plain, echo, open_console
from cardwright.frontends.terminal.game_loop import Sitting
from cardwright.game import Game
from cardwright.present.news import log_rows
from cardwright.present.scene import Scene, ending, outcome, printed, title_of
from cardwright.present.sight import ONLOOKER, REFEREE, Viewer, log_of, sight_of
from cardwright.present.styled_text import styled
from cardwright.session.autosave import Autosave
from cardwright.session.saves import SaveError
from cardwright.session.saves.record import Record
from cardwright.session.seats import Endless, Seats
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


def host(record: Record, seats: Seats, autosave: Autosave, practice: bool) -> None:
    try:
        with suppress(EOFError, KeyboardInterrupt):
            if seats.humans:
                _seat_people(record, seats, autosave, practice)
            else:
                _watch_bots(record, seats, autosave, practice)
    except Endless as reason:
        click.echo(str(reason), err=True)
    except (RulebookError, BotError) as error:
        autosave.keep_fault(record.saved(seats.names, practice))
        click.echo(f"error: {error}" if isinstance(error, BotError) else str(error), err=True)
        repeat = autosave.command("resume" if record.failed is None else "replay")
        click.echo(str(autosave.trouble or printable(f"To see it again: {repeat}")), err=True)
        raise SystemExit(1) from None
    # Ctrl-C may have come between a move and its write.
    if autosave.written or autosave.trouble:
        autosave.keep(record.saved(seats.names, practice))
    lines = [
        f"The game's seed was {record.seed}." if record.state.result else "The game is unfinished."
    ]
    if autosave.written and not autosave.trouble:
        verb, name = ("see it again", "replay") if record.state.result else ("go on", "resume")
        lines += [
            f"It is saved in {autosave.path}",
            f"To {verb}: {autosave.shortest_command(name)}",
        ]
    echo([*map(styled, lines)])
    if autosave.trouble and autosave.named:
        raise autosave.trouble
    if autosave.trouble:
        click.echo(str(autosave.trouble), err=True)


def closing_scene(game: Game, state: State, viewer: Viewer) -> Scene:
    said = outcome(state.result) if state.result else f"Seat {state.seat} is to decide."
    return Scene(title_of(game), sight_of(state, viewer), said)


def _seat_people(record: Record, seats: Seats, autosave: Autosave, practice: bool) -> None:
    if practice or not record.state.result:
        with open_console() as console:
            Sitting(record, seats, autosave, console, practice).run()
    viewer = ONLOOKER if seats.humans[1:] else seats.humans[0]
    echo([[], *printed(closing_scene(record.game, record.state, viewer), Plain.width, 20)])


def _watch_bots(record: Record, seats: Seats, autosave: Autosave, practice: bool) -> None:
    told, due = 0, 0.0
    try:
        while record.state.seat:
            if time.monotonic() > due:
                told = _report(record, told)
                due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            record.add(seats.answer(record.state, len(record.steps), watched=False))
            autosave.keep(record.saved(seats.names, practice))
    finally:
        _report(record, told)
    echo(ending(closing_scene(record.game, record.state, REFEREE), Plain.width))


def _report(record: Record, told: int) -> int:
    events = log_of(record.state, REFEREE)
    echo(log_rows(events[told:]))
    return len(events)
