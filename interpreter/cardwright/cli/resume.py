"""`cardwright resume`."""

import click

from cardwright.cli.play import keep_in, practice_option, seating
from cardwright.cli.table.hosting import host, save_errors
from cardwright.cli.table.keeper import Keeper, newest
from cardwright.cli.table.seats import seats_option, trusted, usual_seats
from cardwright.saves import opened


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
        keeper = Keeper(file, record.game.name, unasked=False)
        if path is not None:
            keep_in(path, keeper, record.saved(seated.names, practice))
        host(record, seated, keeper, practice)
