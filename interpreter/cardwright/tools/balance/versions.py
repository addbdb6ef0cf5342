"""The versions of a game that a run compares: with a variant, another rulebook, another option."""

import csv
import io
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import permutations
from pathlib import PurePath

from attrs import evolve

from cardwright.diagnostics import Report, RulebookError
from cardwright.game import Game, from_sources, load, sources_of
from cardwright.project import deck_lists
from cardwright.project.loader import DiskLoader
from cardwright.syntax.nodes import Header
from cardwright.syntax.parser import parse
from cardwright.syntax.tables import column_key
from cardwright.text import fold, listing, printable, suggestion
from cardwright.tools.balance.job import Pairing, Version

MOST = 30
_MOST_DECKS = 8
_SWEEP, _TABLE = "--sweep", "--sweep.csv"
_RANGE = re.compile(r"(-?[0-9]{1,16})\s*(?:\.\.\.?|…|to|[-–])\s*(-?[0-9]{1,16})")


def swept(sweep: str) -> tuple[str, list[str]]:
    """Reads `OPTION=3..7`, `OPTION=left,right` or `CARD.FIELD=3..7`. Raises ValueError."""
    option, _, text = (part.strip() for part in sweep.partition("="))
    parts = [part.strip() for part in text.split(",") if part.strip()]
    if not option or not parts:
        raise ValueError(f'write OPTION=3..7 or CARD.FIELD=a,b,c, not "{printable(sweep)}"')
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
    decks: Sequence[str] = (),
) -> tuple[Version, ...]:
    """The baseline comes first, and sets the number of players for the rest. Raises ValueError if
    the sweep names no card or field, or the decks cannot meet."""
    version = partial(_version, decks=decks)
    players = players or (2 if decks else None)
    found = [version("baseline", game, players, variants, options)]
    players = found[0].game.players
    for other in compared:
        if _is_game(other):
            found.append(version(other, other, players, variants, options))
        else:
            name = PurePath(other).name.removesuffix(".rules")
            found.append(version(name, game, players, [*variants, other], options))
    option, values = sweep or ("", [])
    tried = [_contents(found[0])]
    for value in values:
        if "." in option:
            new = _with_field(found[0], option, value)
        else:
            new = version(f"{option}={value}", game, players, variants, {**options, option: value})
        if _contents(new) not in tried:
            tried.append(_contents(new))
            found.append(new)
    return tuple(found)


def cards_named(version: Version, names: Sequence[str]) -> tuple[str, ...]:
    """Each name is a card's, a type's or `all`. Raises ValueError."""
    types = {name: card["type"] for game in version.games for name, card in game.cards.items()}
    found: list[str] = []
    for name in names:
        typed = fold(name)
        cards = [card for card in types if fold(card) == typed]
        cards = cards or [card for card in types if typed in (fold(types[card]), "all")]
        if not cards:
            hint = suggestion(name, [*types, *types.values()]) or 'give a card, a type or "all"'
            raise ValueError(printable(f'there is no card called "{name}": {hint}'))
        found += cards
    return tuple(dict.fromkeys(found))


def _contents(version: Version) -> list[object]:
    return [(game.options, game.cards) for game in version.games]


def _with_field(baseline: Version, path: str, value: str) -> Version:
    name, _, field = (part.strip() for part in path.rpartition("."))
    cards = {name: card for game in baseline.games for name, card in game.cards.items()}
    card = next((each for each in cards if fold(each) == fold(name)), None)
    if card is None:
        hint = suggestion(name, cards) or "write CARD.FIELD=3..7"
        raise ValueError(printable(f'there is no card called "{name}": {hint}'))
    fields = [each for each in cards[card] if each not in ("type", "text", "note")]
    if column_key(field) not in map(column_key, fields):
        hint = suggestion(field, fields) or f"it has {listing(fields)}"
        raise ValueError(printable(f'{card} has no field called "{field}": {hint}'))
    table, rows = io.StringIO(), [("name", field), (card, value)]
    csv.writer(table, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(rows)
    label, kind = f"{card}.{field}={value}", cards[card]["type"]

    def changed(game: Game) -> Game:
        return _with_table(game, kind, table.getvalue())

    pairings = tuple(evolve(each, game=changed(each.game)) for each in baseline.pairings)
    game = pairings[0].game if pairings else changed(baseline.game)
    return Version(label, game, (*baseline.arguments, "--sweep", label), pairings)


def _with_table(game: Game, kind: str, table: str) -> Game:
    """With one more variant, which changes cards by a table, so that a value is read as a cell is.
    It builds on the other variants, and so has the last word."""
    sources, options = sources_of(game)
    uses = {f"use earlier{place}": name for place, name in enumerate(sources.variants)}
    own = column_key(game.name)
    lines = [f'variant sweep of "{own}"', *uses, f'change cards {kind} from "{_TABLE}"', ""]
    more = evolve(
        sources,
        variants=[*sources.variants, _SWEEP],
        files=sources.files | {_SWEEP: "\n".join(lines), _TABLE: table},
        links=sources.links | {_SWEEP: uses | {f"table {_TABLE}": _TABLE}},
    )
    return from_sources(more, game.players, options)


def _version(
    name: str,
    game: str,
    players: int | None,
    variants: Sequence[str],
    options: Mapping[str, str],
    decks: Sequence[str],
) -> Version:
    arguments = [game]
    for variant in variants:
        arguments += ["--variant", variant]
    for option, value in options.items():
        seat, deck = deck_lists.seat_in(option), value.partition("\n")[0]
        arguments += ["--deck", f"{seat}={deck}"] if seat else ["--set", f"{option}={value}"]
    if not decks:
        return Version(name, load(game, players, variants, options), tuple(arguments))
    if any(map(deck_lists.seat_in, options)):
        raise ValueError("give --deck or --decks, not both")
    if players == 1:
        raise ValueError("--decks needs two seats or more")
    pairings = _pairings(partial(load, game, players, variants, options), players or 2, decks)
    return Version(name, pairings[0].game, (*arguments, "--decks", ",".join(decks)), pairings)


def _pairings(
    loaded: Callable[..., Game], players: int, names: Sequence[str]
) -> tuple[Pairing, ...]:
    """Each deck meets each other, in both orders. At a larger table each has every second seat."""
    declared = [*loaded().deck_lists] if "all" in map(fold, names) else []
    given = [deck for name in names for deck in (declared if fold(name) == "all" else [name])]
    decks = [*{fold(name): name for name in given}.values()]
    if not 2 <= len(decks) <= _MOST_DECKS:
        raise ValueError(f"--decks takes 2 to {_MOST_DECKS} deck lists, and has {len(decks)}")
    pairings = []
    for pair in permutations(decks, 2):
        game = loaded({seat: pair[(seat - 1) % 2] for seat in range(1, players + 1)})
        pairings.append(Pairing(tuple(game.decks.values()), game))
    return tuple(pairings)


def _is_game(name: str) -> bool:
    try:
        declarations = parse(DiskLoader(name, []).game(), Report())
    except RulebookError:
        return False
    return any(isinstance(each, Header) and each.kind == "game" for each in declarations)
