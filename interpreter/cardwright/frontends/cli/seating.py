"""`--seats`: reading it, and deciding who sits where when it is not given."""

import re

import click

from cardwright.session.saves.record import Record
from cardwright.session.seats import HUMAN, REPEATABLE, TIMED, Seats
from cardwright.text import counted, fold, printable

#: What a save may name by itself: no module, and no budget that would keep a player waiting.
_TRUSTED = re.compile(r"human|random|greedy|search(:[0-9]{1,4}|:[0-9]?(\.[0-9]+)?s|:10s)?")

seats_option = click.option(
    "--seats",
    metavar="WHO,WHO,...",
    callback=lambda ctx, param, text: None if text is None else _names(text),
    help="Who sits in each seat: human, random, greedy, search, search:500, search:2s or "
    "module:Class.",
)


def _names(text: str) -> tuple[str, ...]:
    names = []
    for name in text.split(","):
        plain = fold(name).replace(" ", "")
        known = plain == HUMAN or REPEATABLE.fullmatch(plain) or TIMED.fullmatch(plain)
        if not plain:
            raise click.BadParameter("a seat has no name: write them as in human,search")
        names.append(plain if known else name.strip())
    return tuple(names)


def trusted(stored: tuple[str, ...]) -> tuple[str, ...]:
    """A stranger's save must not choose what is imported."""
    for seat, name in enumerate(stored, 1):
        if not _TRUSTED.fullmatch(name):
            raise click.UsageError(
                f'seat {seat} was played by "{printable(name[:80])}", which a save may not start '
                "by itself. Say who plays with --seats."
            )
    return stored


def seating(names: tuple[str, ...], record: Record) -> Seats:
    if len(names) != record.game.players:
        wanted = counted(record.game.players, "seat")
        raise click.UsageError(f"this game has {wanted}, but --seats names {len(names)}")
    try:
        return Seats(names, record.seed)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--seats") from None
