"""`--seats`, for the commands in which only bots play."""

import sys
from contextlib import redirect_stdout

import click

from cardwright.bots import make_bot
from cardwright.text import fold


def bot_names(ctx: click.Context, param: click.Parameter, given: str) -> tuple[str, ...]:
    names = []
    for name in (each.strip() for each in given.split(",")):
        if fold(name) == "human":
            raise click.BadParameter("only bots take part here; to join in, use cardwright play")
        try:
            with redirect_stdout(sys.stderr):
                make_bot(name)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None
        built_in = fold(name.partition(":")[0]) in ("random", "greedy", "search")
        names.append(fold(name).replace(" ", "") if built_in else name)
    return tuple(names)


def players_for(bots: tuple[str, ...], players: int | None) -> int | None:
    """One bot is for all the seats. Several say how many play."""
    if bots[1:] and players not in (None, len(bots)):
        raise click.UsageError(f"--players is {players}, but --seats names {len(bots)} bots")
    return len(bots) if bots[1:] else players
