"""`cardwright resume`."""

import click

from cardwright.frontends.cli.play import keep_in, practice_option, seating
from cardwright.frontends.terminal.hosting import host, save_errors
from cardwright.session.autosave import Autosave, newest
from cardwright.session.saves import opened
from cardwright.session.seats import seats_option, trusted, usual_seats


@click.command("resume")
@click.argument("file", required=False)
@seats_option
@click.option("--save", "path", metavar="FILE", help="Go on in a new file, and leave the old one.")
@practice_option
def resume_command(
    file: str | None, seats: tuple[str, ...] | None, path: str | None, practice: bool
) -> None:
    """Go on with the game in FILE, or with the last one that was played without --save."""
    file = newest() if file is None else file
    with save_errors():
        save, record = opened(file, practice)
        practice |= save.practice
        stored = save.seats if len(save.seats) == save.players else ()
        names = seats or trusted(stored) or usual_seats(save.players, record.state.seat or 1)
        seated = seating(names, record)
        autosave = Autosave(file, record.game.name, unasked=False)
        if path is not None:
            keep_in(path, autosave, record.saved(seated.names, practice))
        host(record, seated, autosave, practice)
