"""The options that every command which loads a game shares."""

import re
from collections.abc import Callable
from functools import wraps
from itertools import count
from typing import Any, TypeVar, cast

import click

_Command = TypeVar("_Command", bound=Callable[..., Any])


def _settings(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    for setting in given:
        if "=" not in setting:
            raise click.BadParameter(f"write OPTION=VALUE, not {setting!r}")
    return {name.strip(): value for name, _, value in (each.partition("=") for each in given)}


def _decks(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    if not given:
        return {}
    from cardwright.project.deck_lists import as_setting, deck_key

    decks = {}
    for seat, is_split, deck in (each.partition("=") for each in given):
        if not (is_split and seat.strip().isdecimal() and deck.strip()):
            raise click.BadParameter(
                f"write SEAT=LIST, as in 1=red.csv, not {seat + is_split + deck!r}"
            )
        decks[deck_key(seat.strip().lstrip("0") or "0")] = as_setting(deck.strip())
    return decks


def _decks_to_print(
    ctx: click.Context, param: click.Parameter, given: tuple[str, ...]
) -> dict[str, str]:
    """A list that names no seat takes the first that is free."""
    seated = tuple(each for each in given if re.match(r"\s*\d+\s*=", each))
    taken = {each.partition("=")[0].strip().lstrip("0") for each in seated}
    free = (seat for seat in count(1) if str(seat) not in taken)
    others = (f"{next(free)}={each}" for each in given if each not in seated)
    return _decks(ctx, param, (*others, *seated))


def game_options(command: _Command) -> _Command:
    """Adds the parameters `players`, `variants` and `options`, as `cardwright.load` takes them.
    The deck lists are among the options."""
    deck_option = click.option(
        "--deck", "decks", multiple=True, metavar="SEAT=LIST", callback=_decks,
        help="The deck list that a seat brings: one of the game's, or a file.",
    )  # fmt: skip
    return _with_options(command, deck_option)


def game_options_for_printing(command: _Command) -> _Command:
    deck_option = click.option(
        "--deck", "decks", multiple=True, metavar="LIST", callback=_decks_to_print,
        help="Only this deck list and its tokens: one of the game's, or a file.",
    )  # fmt: skip
    return _with_options(command, deck_option)


def _with_options(command: _Command, deck_option: Callable[[Any], Any]) -> _Command:
    @wraps(command)
    def with_decks(
        *given: Any, options: dict[str, str], decks: dict[str, str], **named: Any
    ) -> Any:
        return command(*given, options=options | decks, **named)

    decorated = with_decks
    for option in (
        deck_option,
        click.option(
            "--set", "options", multiple=True, metavar="OPTION=VALUE", callback=_settings,
            help="Change one of the game's options.",
        ),
        click.option(
            "--variant", "variants", multiple=True, metavar="VARIANT",
            help="Apply a variant, by name or path. Repeat it to stack them.",
        ),
        click.option("--players", type=int, metavar="N", help="How many play."),
    ):  # fmt: skip
        decorated = option(decorated)
    return cast(_Command, decorated)
