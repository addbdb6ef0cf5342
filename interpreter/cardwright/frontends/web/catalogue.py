"""The games that the host offers, and how each can be set up. A page picks among these by name,
and so never names a file."""

import re
from collections.abc import Sequence
from pathlib import Path
from weakref import WeakValueDictionary

from attrs import Factory, frozen

from cardwright.diagnostics import Report, RulebookError, Source
from cardwright.engine.chance import seed_from
from cardwright.engine.values import Kind
from cardwright.frontends.web.message import Json, Message
from cardwright.game import Build, Game, components_of, load, rebuilt, sources_of
from cardwright.present.wording import capital
from cardwright.project.bundled import PREFIX, RULEBOOKS, bundled_games
from cardwright.project.deck_lists import deck_key
from cardwright.session.declined import Declined
from cardwright.session.saves.record import Record
from cardwright.syntax import nodes as n
from cardwright.syntax.decoding import decode
from cardwright.syntax.parser import parse

REACTION_SECONDS = (0, 2, 4, 8)
_MOST_VARIANTS = 50


@frozen
class Order:
    """What the host asked for. A rematch asks for the same again."""

    game: str
    variants: list[str] = Factory(list)
    options: dict[str, str] = Factory(dict)
    #: By seat, as `project.deck_lists` keeps them: a list's name, or a title and a list's text.
    decks: dict[str, str] = Factory(dict)
    practice: bool = False
    #: With 0, there is no clock.
    reaction_seconds: int = 4


def order_in(message: Message) -> Order:
    options, decks = message.get("options", dict, {}), message.get("decks", dict, {})
    seconds = message.get("reactionSeconds", int, Order("").reaction_seconds)
    are_texts = all(type(value) is str for value in (*options.values(), *decks.values()))
    if not are_texts or seconds not in REACTION_SECONDS:
        raise Declined("That message has no proper settings.")
    variants = [*message.texts("variants", _MOST_VARIANTS)]
    practice = message.get("practice", bool, False)
    return Order(message.get("game", str), variants, options, decks, practice, seconds)


class Catalogue:
    """Rules are read from the disk afresh for each new table."""

    def __init__(self, games: Sequence[str]) -> None:
        """With no games it offers the bundled ones. Raises RulebookError if one is faulty."""
        self._entries: dict[str, Json] = {}
        self._in_use = WeakValueDictionary[str, Game]()
        self._variant_folders: dict[str, list[Path]] = {}
        for name in dict.fromkeys(games):
            game = load(name)
            book = components_of(game).book
            players = components_of(game).player_range
            self._entries[name] = _entry(name, title_of(game), book.header.doc, players)
            self._variant_folders[name] = _variant_folders(game)
        for name in () if games else bundled_games():
            self._variant_folders[name] = [RULEBOOKS / name / "variants"]

    def games(self) -> list[Json]:
        for name in self._variant_folders:
            if name not in self._entries and (
                header := _header(RULEBOOKS / name / f"{name}.rules")
            ):
                players = next(each for each in header.settings if isinstance(each, n.Players))
                self._entries[name] = _entry(name, header.name.text, header.doc, players)
        return [*self._entries.values()]

    def variants(self, game: str) -> dict[str, Path]:
        if game not in self._variant_folders:
            raise Declined("This server does not offer that game.")
        folders = self._variant_folders[game]
        return {file.stem: file for folder in folders for file in sorted(folder.glob("*.rules"))}

    def load(self, order: Order, players: int | None) -> Game:
        """Raises Declined or RulebookError."""
        files = self.variants(order.game)
        if any(name not in files for name in order.variants):
            raise Declined("That game has no such variant.")
        # A bundled file goes by its name, so that a save says nothing of where it is installed.
        variants = [
            name if files[name].is_relative_to(RULEBOOKS) else files[name]
            for name in order.variants
        ]
        # Given as settings, they can name no file.
        decks = {deck_key(seat): deck for seat, deck in order.decks.items()}
        return load(order.game, players, variants, order.options | decks)

    def deal(self, order: Order, players: int) -> Record:
        game = self.load(order, players)
        if order.practice:
            return Record(rebuilt(game, Build.TRACED), seed_from(None))
        # Tables with the same rules share their compiled code.
        game = self._in_use.setdefault(ascii((sources_of(game), players)), game)
        return Record(game, seed_from(None))

    def variants_described(self, game: str) -> list[Json]:
        headers = ((name, _header(file)) for name, file in self.variants(game).items())
        return [
            {"name": name, "text": _flowed(header.doc if header else "")}
            for name, header in headers
            if header is None or header.kind == "variant"
        ]


def options_described(game: Game) -> list[Json]:
    components = components_of(game)
    layout, texts = components.layout, {x.name.text: x.doc for x in components.book.all(n.Option)}
    described = []
    for name, option in components.options.items():
        kind = Kind.TEXT if option.type.depth else option.type.kind
        choices = ("yes", "no") if kind is Kind.TRUTH else layout.enums.get(option.type.name, ())
        described.append(
            {
                "name": name,
                "text": _flowed(texts.get(name, "")),
                "value": layout.show(option.type, option.value),
                "isNumber": kind is Kind.NUMBER,
                "choices": () if option.type.depth else choices,
            }
        )
    return described


def _entry(name: str, title: str, text: str, players: n.Players) -> Json:
    seats = {"fewest": players.fewest, "most": players.most}
    return {"name": name, "title": _spaced(title), "text": _flowed(text)} | seats


def title_of(game: Game) -> str:
    return " + ".join(map(_spaced, (game.name, *game.variants)))


def _spaced(name: str) -> str:
    """`crazy_eights` and `CrazyEights` as people write them."""
    return capital(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name))


def _flowed(text: str) -> str:
    return " ".join(text.split())


def _variant_folders(game: Game) -> list[Path]:
    """Beside the rulebook, which is not the file that was named if that is a variant."""
    rulebook = components_of(game).book.header.span.source.name
    if rulebook.startswith(PREFIX):
        return [RULEBOOKS / Path(rulebook).stem / "variants"]
    return [Path(rulebook).parent / "variants"]


def _header(path: Path) -> n.Header | None:
    """None if it cannot be read. Loading that file will say why."""
    try:
        text = decode(path.read_bytes(), path.name)
    except (OSError, RulebookError):
        return None
    opening = text.partition("\n\n")[0]
    for part in (opening, text):
        found = parse(Source(path.name, part), Report())[:1]
        if found and isinstance(found[0], n.Header):
            return found[0]
    return None
