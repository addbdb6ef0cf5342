"""From a card and the `face` lines that bear on it to the description of its face."""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve

from cardwright.engine import values as t
from cardwright.engine.layout import Face, Layout
from cardwright.game import Game, components_of
from cardwright.present.excerpts import Excerpts
from cardwright.present.faces.description import Back, CardFace, Figure, Icon, Paragraph, Words
from cardwright.present.faces.files import Files
from cardwright.present.faces.fonts import Role
from cardwright.present.faces.look import Lines, Look, plain
from cardwright.present.faces.pictures import Picture
from cardwright.project import face_words as words
from cardwright.project.face_words import CORNERS, colour_called, text_of, word_key
from cardwright.syntax import nodes as n
from cardwright.syntax.tables import column_key
from cardwright.text import fold

_PALETTE = [*words.COLOURS.values()][:12]
#: Where figures go that no line places, by how many there are.
_USUAL_CORNERS = {3: ("top left", "bottom left", "bottom right")}
#: A playing card with a name as short as `10H` does not print it.
_LONGEST_CODE = 3
_NUMBERS = (t.NUMBER, t.OPTIONAL)
_ICON_IN_TEXT = re.compile(r"(\{[^{}]{1,60}\}|\[[^][]{1,60}\])")


def _spoken(name: str) -> str:
    text = plain(name.replace("_", " "))
    return text[:1].upper() + text[1:]


class Describer:
    def __init__(self, game: Game, files: Files) -> None:
        components = components_of(game)
        self._name, self._files = game.name, files
        self._layout, book = components.layout, components.book
        self._excerpts = Excerpts(book)
        self._cards = {card.name.text: card for card in book.all(n.Card)}
        self._fields = {
            kind.name.text: [field.name.text for field in kind.fields]
            for kind in book.all(n.CardType)
        }
        self._kinds = [*dict.fromkeys(face.kind for face in self._layout.faces[1:])]
        self._kinds.sort(key=self._layout.kinds.index)
        #: By card: the deck lists that have it.
        self._lists: dict[str, list[str]] = {}
        for deck in components.decks.declared.values() if components.decks else ():
            for name in deck.cards:
                self._lists.setdefault(name, []).append(deck.name)
        self._of_game: Lines = {}
        self._of_kind: dict[str, Lines] = {}
        self._of_card: dict[str, Lines] = {}
        for subject, face in book.faces.items():
            lines = self._of_game
            if isinstance(subject, n.Name):
                lines = self._of_kind.setdefault(subject.text, {})
            elif subject:
                lines = self._of_card.setdefault(fold(subject.text), {})
            for line in face.lines:
                lines[line.key.text, word_key(line.about.text) if line.about else ""] = line.values

    def common_back(self) -> Back:
        look = Look(ChainMap(self._of_game), self._files)
        return look.back(_spoken(self._name), look.fonts())

    def face(self, face: Face, live: Mapping[str, Any]) -> CardFace:
        of_card, of_kind = self._of_card.get(fold(face.name), {}), self._of_kind.get(face.kind, {})
        look = Look(ChainMap(of_card, of_kind, self._of_game), self._files)
        card = self._cards.get(face.name)
        fields = [name for name in self._fields.get(face.kind, ()) if name in face.values]
        # A card's own font must not show on a back that it shares with others.
        title, shared = (face.kind, of_kind) if ("back", "") in of_kind else (self._name, {})
        fonts = Look(ChainMap(shared, self._of_game), self._files).fonts()
        steps = (
            [line for block in self._excerpts.undescribed(card) for line in block] if card else []
        )
        maker = _FaceMaker(self._layout, face, card, live, fields, look, self._kinds)
        return maker.face(look.back(_spoken(title), fonts), steps, self._lists.get(face.name, []))


class _FaceMaker:
    def __init__(
        self,
        layout: Layout,
        face: Face,
        card: n.Card | None,
        live: Mapping[str, Any],
        fields: list[str],
        look: Look,
        kinds: list[str],
    ) -> None:
        self._layout, self._face, self._card = layout, face, card
        self._look, self._kinds = look, kinds
        self._values = {name: live.get(name, face.values[name]) for name in fields}
        self._left_out = {*map(text_of, look.values("leave out"))}
        self._left_out |= {self._field("picture"), self._field("flavour")}
        self._left_out |= layout.looks.hidden_fields - {"name", "type", "text"}
        # A suit that has no icon has no pips either, so such a card gets the usual face.
        self._rank = (
            None if self._stated("suit") and not self._icon("suit") else self._stated("rank")
        )
        if self._rank:
            self._left_out |= {self._field("rank"), self._field("suit"), "type"}
            if len(face.name) <= _LONGEST_CODE or fold(face.name) == fold(self._rank.text):
                self._left_out.add("name")
        self._shown = [name for name in fields if name not in self._left_out]

    def face(self, back: Back, steps: list[str], lists: list[str]) -> CardFace:
        face, look = self._face, self._look
        figures = self._figures()
        rest = [name for name in self._shown if all(each.field != name for each in figures)]
        enums = [name for name in rest if self._is_enum(name)]
        colour, pattern = self._colour(lists)
        rank = self._rank
        name = plain(face.name)
        return CardFace(
            name,
            "" if "name" in self._left_out else name,
            look.size(),
            colour,
            pattern,
            look.fonts(),
            back,
            traits=(*filter(None, self._traits(enums)),),
            figures=figures,
            body=(*self._details([name for name in rest if name not in enums]), *self._text(steps)),
            picture=self._picture(),
            emblem=self._icon("emblem") or look.icon_of(face.name) or self._symbol_in_name(),
            rank=self._label(self._field("rank"), rank.text, rank.text) if rank else "",
            suit=self._icon("suit"),
            span=face.span,
        )

    def _field(self, key: str) -> str:
        """The field of this card that a line names, if it does."""
        named = (value.text for value in self._look.values(key) if isinstance(value, n.Name))
        return next((name for name in named if name in self._values), "")

    def _in_words(self, field: str) -> str:
        kind, value = self._layout.fields[field], self._values[field]
        return self._layout.show(kind, value) if value or kind == t.NUMBER else ""

    def _label(self, field: str, word: str, usual: str) -> str:
        """Of a field's value: what a `label` line says, or else how its enum prints it."""
        if field and self._is_enum(field):
            key = self._layout.fields[field].name, self._values[field]
            usual = self._layout.printed.get(key, usual)
        return self._look.label(word, plain(usual))

    def _is_enum(self, field: str) -> bool:
        return (
            self._layout.fields[field].kind == t.Kind.ENUM and not self._layout.fields[field].depth
        )

    def _stated(self, key: str) -> n.String | None:
        """What a line says in quotes, or the value of the field that it names."""
        value = next(iter(self._look.values(key)), None)
        if field := self._field(key):
            cells = self._card.values if self._card else ()
            places = [v.span for name, v in cells if column_key(name.text) == column_key(field)]
            text = self._in_words(field)
            assert value
            return n.String(text, span=places[-1] if places else value.span) if text else None
        if value is None or isinstance(value, n.Name):
            return None
        return n.String(text_of(value), span=value.span)

    def _icon(self, key: str) -> Icon | None:
        if not self._field(key):
            return next(map(self._look.icon, self._look.values(key)), None)
        value = self._stated(key)
        return (self._look.icon_of(value.text) or self._look.icon(value)) if value else None

    def _symbol_in_name(self) -> Icon | None:
        """A Storm Dragon gets the dragon, unless a line says `emblem: nothing`."""
        named = (word for word in fold(self._face.name).split()[::-1] if word in words.SYMBOLS)
        is_wanted = not self._rank and ("emblem", "") not in self._look.lines
        return next(map(Icon, named), None) if is_wanted else None

    def _picture(self) -> Picture | None:
        if named := self._stated("picture"):
            return self._look.files.picture(named)
        folder = self._stated("pictures")
        return self._look.files.picture_for(self._face.name, folder) if folder else None

    def _colour(self, lists: list[str]) -> tuple[str, int]:
        """With the number of its pattern."""
        look, kind = self._look, self._face.kind
        place = self._kinds.index(kind) if kind in self._kinds else len(self._kinds)
        only_list = lists[0] if len(lists) == 1 else ""
        if own := look.colour_of(self._face.name) or look.colour_of(only_list):
            return own, place
        field = self._field("colour") if look.values("colour") else self._telling_enum()
        if field and (word := self._in_words(field)):
            value = self._values[field]
            number = value - 1 if isinstance(value, int) else sum(map(ord, word))
            usual = _PALETTE[number % len(_PALETTE)]
            return look.colour_of(word) or colour_called(word) or usual, number
        stated = "" if field else colour_called(look.text("colour"))
        return stated or look.colour_of(kind) or _PALETTE[place % len(_PALETTE)], place

    def _telling_enum(self) -> str:
        """An enum that tells the cards apart better than their type does."""
        for field in filter(self._is_enum, self._shown):
            values = self._layout.enums[self._layout.fields[field].name]
            coloured = sum(bool(self._look.colour_of(v) or colour_called(v)) for v in values)
            if len(self._kinds) == 1 or 2 * coloured > len(values):
                return field
        return ""

    def _figures(self) -> tuple[Figure, ...]:
        placed = {each: self._field(each) for each in CORNERS if (each, "") in self._look.lines}
        numbers = [name for name in self._shown if self._layout.fields[name] in _NUMBERS]
        unplaced = [name for name in numbers if name not in placed.values()]
        corners = CORNERS if placed else _USUAL_CORNERS.get(len(unplaced), CORNERS)
        placed |= dict(
            zip((each for each in corners if each not in placed), unplaced, strict=False)
        )
        return tuple(
            self._figure(corner, field)
            for corner in CORNERS
            if (field := placed.get(corner)) and self._in_words(field)
        )

    def _figure(self, corner: str, field: str) -> Figure:
        look, now, printed = self._look, self._values[field], self._face.values[field]
        change = 0 if now == printed else -1 if isinstance(now, int) and now < printed else 1
        text = self._in_words(field)
        if self._layout.fields[field] not in _NUMBERS:
            text = self._label(field, text, text.replace("_", " "))
        label = look.label(field, _spoken(field))
        icon, colour = look.icon_of(field), look.colour_of(field)
        return Figure(corner, field, label, text, icon, colour, change)

    def _traits(self, enums: list[str]) -> Iterator[Paragraph]:
        if "type" not in self._left_out and (self._kinds[1:] or self._face.kind != "Card"):
            yield self._named(self._face.kind, Role.BOLD)
        for word in filter(None, map(self._in_words, enums)):
            yield self._named(word, Role.BOLD)

    def _named(self, word: str, role: Role) -> Paragraph:
        """A word after its icon. A word whose label is empty is shown by its icon alone."""
        icon, label = self._look.icon_of(word), self._look.label(word, _spoken(word))
        if not icon:
            return (Words(label, role),) if label else ()
        return (icon, Words(f"\xa0{label}", role)) if label else (evolve(icon, word=plain(word)),)

    def _details(self, fields: list[str]) -> Iterator[Paragraph]:
        types = self._layout.fields
        keywords = [name for name in fields if types[name] == t.TRUTH and self._values[name]]
        if keywords:
            yield _joined([self._named(name, Role.BOLD) for name in keywords])
        for field in fields:
            if types[field] == t.TRUTH or not self._in_words(field):
                continue
            label = self._look.label(field, _spoken(field))
            value = self._with_icons(plain(self._in_words(field)), Role.TEXT)
            if types[field].depth == 1:
                items = (self._layout.show(types[field].item, v) for v in self._values[field])
                value = _joined([self._named(item, Role.TEXT) for item in items])
            yield (Words(f"{label}: ", Role.BOLD), *value) if label else value

    def _text(self, steps: list[str]) -> Iterator[Paragraph]:
        if "text" not in self._left_out:
            for paragraph in filter(None, map(plain, re.split(r"\n\s*\n", self._face.text))):
                yield self._with_icons(paragraph, Role.TEXT)
            if steps:
                yield (Words(plain("; ".join(line.strip() for line in steps))),)
        if (flavour := self._stated("flavour")) and flavour.text.strip():
            yield self._with_icons(plain(flavour.text), Role.ITALIC)

    def _with_icons(self, text: str, role: Role) -> Paragraph:
        """`{mana}` and `[mana]` become that word's icon. Without one they stay as they are."""
        found: list[Words | Icon] = []
        for place, piece in enumerate(_ICON_IN_TEXT.split(text)):
            if place % 2 and (icon := self._look.icon_of(piece[1:-1])):
                found.append(evolve(icon, word=piece[1:-1]))
            elif piece:
                found.append(Words(piece, role))
        return (*found,)


def _joined(items: list[Paragraph]) -> Paragraph:
    pieces: list[Words | Icon] = []
    for item in filter(None, items):
        if pieces:
            pieces.append(Words(", " if isinstance(item[-1], Words) else " "))
        pieces += item
    return (*pieces,)
