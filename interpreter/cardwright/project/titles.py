"""What the title of a column says that it holds."""

import re
from collections.abc import Collection

from attrs import frozen

from cardwright.syntax.tables import column_key
from cardwright.text import fold

#: What a column can hold besides a field.
ROLES = ("name", "type", "copies", "text", "note")
#: From the surest down. One that is not taken for the name can still be a field.
NAMES = ("name", "card_name", "card")
COUNTS = ("copies", "copy", "count", "quantity", "qty", "amount")
REMARKS = ("notes", "comment", "comments", "remark", "remarks")

_OTHER_NAMES = ("name", "cardname", "title", "cardtitle", "names", "nom", "nome", "naam", "titel")
_OTHER_COUNTS = re.compile(
    r"(#|no|nr|num|number|card|deck|print|total)?(of)?(copies|copy|count|quantity|qty|amount)"
    r"(#|(in|per)(the)?(deck|box|game))?"
    r"|(#|no|nr|num|number)((of)?cards|(in|per)(the)?(deck|box|game))"
    r"|howmany|anzahl|menge|cantidad|quantité|quantità|quantidade|aantal"
)
#: Some sheets count their cards under such a title, and others number them.
_COUNT_OR_SERIAL = re.compile(r"(card)?(#|n|no|nr|num|number)|cards|total|x")
_ASIDE = re.compile(r"\([^()#]*\)|\[[^][#]*\]")


@frozen
class Meaning:
    #: A role or the key of a field.
    key: str
    #: Of several titles for one thing, the lowest is taken. At 0 the title is its very name.
    distance: int = 0
    #: The title only resembles it. See `nodes.Column`.
    is_loose: bool = False


def squeezed(title: str) -> str:
    """Its letters and digits, and any `#`, which stands for a word."""
    return re.sub(r"[^\w#]|_", "", fold(title))


def may_be_count(title: str) -> bool:
    return bool(_COUNT_OR_SERIAL.fullmatch(squeezed(title)))


def is_remark(title: str) -> bool:
    return not title or squeezed(_ASIDE.sub("", title)) in REMARKS


class Titles:
    """The meaning of titles in a table whose cards may have these fields."""

    #: See `tables.Dialect`.
    rich_cells = True

    def __init__(self, fields: Collection[str], kind: str) -> None:
        self.fields = fields
        self._names = [*_OTHER_NAMES, "card"]
        self._kind = squeezed(kind)
        if kind:
            self._names += [f"{self._kind}name", self._kind]
        self._resembled: dict[str, list[str]] = {}
        for key in (*fields, "type", "text", "note"):
            self._resembled.setdefault(squeezed(key), []).append(key)

    def meaning(self, title: str) -> Meaning | None:
        key = column_key(title)
        if key in NAMES:
            return Meaning("name", NAMES.index(key))
        if key in ROLES or (key in self.fields and key not in REMARKS):
            return Meaning(key)
        if key in COUNTS:
            return Meaning("copies", 1)
        for distance, form in ((10, squeezed(title)), (100, squeezed(_ASIDE.sub("", title)))):
            if keys := self._resembled.get(form.strip("#")):
                return None if keys[1:] else Meaning(keys[0], distance, is_loose=True)
            if form in self._names:
                return Meaning("name", distance + self._names.index(form))
            if _OTHER_COUNTS.fullmatch(form):
                return Meaning("copies", distance, is_loose=True)
        return None

    def likeness(self, titles: list[str], stated: dict[str, str]) -> tuple[int, ...]:
        """The header has a title for the name. It is the row in which most titles are known."""
        meanings = {title: self._meaning(title, stated) for title in {*titles}}
        known = {meaning.key for meaning in meanings.values() if meaning}
        names = {title: each for title, each in meanings.items() if each and each.key == "name"}
        is_plain = any(each.distance < len(NAMES) for each in names.values())
        # With no other known title beside it, a type's name is a caption or a cell of some card.
        is_caption = not is_plain and len(known) == 1 and {*map(squeezed, names)} == {self._kind}
        return (len(known), is_plain, sum(map(bool, titles))) if names and not is_caption else ()

    def _meaning(self, title: str, stated: dict[str, str]) -> Meaning | None:
        key = stated.get(squeezed(title) or title)
        return Meaning(key) if key else self.meaning(title)
