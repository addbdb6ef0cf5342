"""The versions of a game that a run compares: with a variant, another rulebook, another option."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePath

from cardwright.diagnostics import Report, RulebookError
from cardwright.game import load
from cardwright.project.loader import DiskLoader
from cardwright.syntax.nodes import Header
from cardwright.syntax.parser import parse
from cardwright.text import printable
from cardwright.tools.balance.games import Version

MOST = 30
_RANGE = re.compile(r"(-?[0-9]{1,16})\s*(?:\.\.\.?|…|to|[-–])\s*(-?[0-9]{1,16})")


def swept(sweep: str) -> tuple[str, list[str]]:
    """Reads `OPTION=3..7` or `OPTION=left,right`. Raises ValueError."""
    option, _, text = (part.strip() for part in sweep.partition("="))
    parts = [part.strip() for part in text.split(",") if part.strip()]
    if not option or not parts:
        raise ValueError(f'write OPTION=3..7 or OPTION=a,b,c, not "{printable(sweep)}"')
    values: list[str] = []
    for part in parts:
        if ends := _RANGE.fullmatch(part):
            low, high = sorted(map(int, ends.groups()))
            values += map(str, range(low, high + 1)[: MOST + 1])
        else:
            values.append(part)
    if len(values) > MOST:
        raise ValueError(f"a sweep can have at most {MOST} values: list some, as in 10,20,30")
    return option, values


def versions(
    game: str,
    players: int | None,
    variants: Sequence[str],
    options: Mapping[str, str],
    compared: Sequence[str] = (),
    sweep: tuple[str, list[str]] | None = None,
) -> tuple[Version, ...]:
    """The baseline comes first, and sets the number of players for the rest."""
    found = [_version("baseline", game, players, variants, options)]
    players = found[0].game.players
    for other in compared:
        if _is_game(other):
            found.append(_version(other, other, players, variants, options))
        else:
            name = PurePath(other).name.removesuffix(".rules")
            found.append(_version(name, game, players, [*variants, other], options))
    option, values = sweep or ("", [])
    tried = [found[0].game.options]
    for value in values:
        new = _version(f"{option}={value}", game, players, variants, {**options, option: value})
        if new.game.options not in tried:
            tried.append(new.game.options)
            found.append(new)
    return tuple(found)


def _version(
    name: str, game: str, players: int | None, variants: Sequence[str], options: Mapping[str, str]
) -> Version:
    loaded = load(game, players, variants, options)
    arguments = [game]
    for variant in variants:
        arguments += ["--variant", variant]
    for option, value in options.items():
        arguments += ["--set", f"{option}={value}"]
    return Version(name, loaded, tuple(arguments))


def _is_game(name: str) -> bool:
    try:
        declarations = parse(DiskLoader(name, []).game(), Report())
    except RulebookError:
        return False
    return any(isinstance(each, Header) and each.kind == "game" for each in declarations)
