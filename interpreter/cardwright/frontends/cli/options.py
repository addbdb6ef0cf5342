"""The options that every command which loads a game shares."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

_Command = TypeVar("_Command", bound=Callable[..., Any])


def _settings(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    for setting in given:
        if "=" not in setting:
            raise click.BadParameter(f"write OPTION=VALUE, not {setting!r}")
    return {name.strip(): value for name, _, value in (each.partition("=") for each in given)}


def game_options(command: _Command) -> _Command:
    """Adds the parameters `players`, `variants` and `options`, as `cardwright.load` takes them."""
    for option in (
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
        command = option(command)
    return command
