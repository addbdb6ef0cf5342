"""`cardwright resume`."""

import os
from contextlib import ExitStack

import click

from cardwright.frontends.cli.play import keep_in, named_or_newest, practice_option
from cardwright.frontends.cli.seating import seating, seats_option, trusted
from cardwright.frontends.terminal.console import is_attended
from cardwright.frontends.terminal.hosting import host, save_errors
from cardwright.session.autosave import Autosave
from cardwright.session.saves import opened
from cardwright.session.saves.disk import SaveFile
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
    stays = path is None or os.path.realpath(path) == os.path.realpath(file)
    with save_errors(), ExitStack() as held:
        # The file is taken before it is read, so that no move can be added in between.
        kept = held.enter_context(SaveFile(file)) if stays else None
        save, record = opened(file, practice)
        practice |= save.practice
        stored = save.seats if len(save.seats) == save.players else ()
        names = (
            seats
            or trusted(stored)
            or usual_seats(save.players, record.state.seat or 1, is_attended())
        )
        session = Session(record, seating(names, record), practice)
        autosave = held.enter_context(Autosave(record.game.name, kept))
        if path is not None:
            keep_in(path, autosave, session.saved())
        host(session, autosave)
