"""`cardwright resume`."""

import click

from cardwright.frontends.cli.play import keep_in, named_or_newest, practice_option
from cardwright.frontends.cli.seating import seating, seats_option, trusted
from cardwright.frontends.terminal.console import is_attended
from cardwright.frontends.terminal.hosting import host, save_errors
from cardwright.session.autosave import Autosave
from cardwright.session.saves import opened
from cardwright.session.seats import usual_seats
from cardwright.session.session import Session


@click.command("resume")
@click.argument("file", required=False)
@seats_option
@click.option("--save", "path", metavar="FILE", help="Go on in a new file, and leave the old one.")
@practice_option
def resume_command(
    file: str | None, seats: tuple[str, ...] | None, path: str | None, practice: bool
) -> None:
    """Go on with the game in FILE, or with the last one that was played without --save."""
    file = named_or_newest(file)
    with save_errors():
        save, record = opened(file, practice)
        practice |= save.practice
        stored = save.seats if len(save.seats) == save.players else ()
        names = (
            seats
            or trusted(stored)
            or usual_seats(save.players, record.state.seat or 1, is_attended())
        )
        session = Session(record, seating(names, record), practice)
        autosave = Autosave(file, record.game.name, unasked=False)
        if path is not None:
            keep_in(path, autosave, session.saved())
        host(session, autosave)
