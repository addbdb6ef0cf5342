"""The types of the language's values.

Cards, names, seats, zones and enum values are small integers that count from 1. Zero is `nothing`:
every table has a blank row for it, so reading from nothing needs no test and gives nothing.
"""

from enum import StrEnum, auto
from typing import Any, NamedTuple


class Kind(StrEnum):
    NUMBER = auto()
    #: A number or nothing. See `packed`.
    OPTIONAL = auto()
    TRUTH = auto()
    TEXT = auto()
    CARD = auto()
    NAME = auto()
    TYPE = auto()
    SEAT = auto()
    ZONE = auto()
    ENUM = auto()
    NOTHING = auto()
    UNKNOWN = auto()


class Type(NamedTuple):
    kind: Kind
    #: The name of an enum.
    name: str = ""
    #: How many lists deep the values lie.
    depth: int = 0

    def __str__(self) -> str:
        if self.depth:
            plural = f"{self.name} values" if self.name else _WORDS[self.kind][1]
            plural = "targets" if self.item == TARGET else plural
            return f"a list of {'lists of ' * (self.depth - 1)}{plural}"
        if self.name:
            return f"{'an' if self.name[0] in 'AEIOU' else 'a'} {self.name}"
        return _WORDS[self.kind][0]

    @property
    def item(self) -> "Type":
        return Type(self.kind, self.name, max(self.depth - 1, 0))

    @property
    def listed(self) -> "Type":
        return Type(self.kind, self.name, self.depth + 1)

    @property
    def blank(self) -> Any:
        """What `nothing` is, as a value of this type."""
        return () if self.depth else {Kind.TEXT: "", Kind.TRUTH: False}.get(self.kind, 0)


_WORDS = {
    Kind.NUMBER: ("a number", "numbers"),
    Kind.OPTIONAL: ("a number or nothing", "numbers or nothing"),
    Kind.TRUTH: ("yes or no", "yes/no answers"),
    Kind.TEXT: ("text", "texts"),
    Kind.CARD: ("a card", "cards"),
    Kind.NAME: ("a card's name", "card names"),
    Kind.TYPE: ("a card type", "card types"),
    Kind.SEAT: ("a seat", "seats"),
    Kind.ZONE: ("a zone", "zones"),
    Kind.NOTHING: ("nothing", "nothing"),
    Kind.UNKNOWN: ("something", "things"),
}

NUMBER = Type(Kind.NUMBER)
OPTIONAL = Type(Kind.OPTIONAL)
TRUTH = Type(Kind.TRUTH)
TEXT = Type(Kind.TEXT)
CARD = Type(Kind.CARD)
NAME = Type(Kind.NAME)
KIND = Type(Kind.TYPE)
SEAT = Type(Kind.SEAT)
ZONE = Type(Kind.ZONE)
NOTHING = Type(Kind.NOTHING)
#: The type of whatever already has an error against it. It fits everywhere.
UNKNOWN = Type(Kind.UNKNOWN)
#: A card or a seat. See `Abilities.seat_of`.
TARGET = Type(Kind.CARD, "target")
CARDS = CARD.listed
SEATS = SEAT.listed

#: Text for players: literal pieces, and the types of the values that go between them.
Template = tuple[str | Type, ...]


def packed(number: int) -> int:
    """As a number that may be absent is held. Those from 0 up make room for `nothing`."""
    return number + (number >= 0)


def unpacked(held: int) -> int:
    """`nothing` counts as 0."""
    return held - (held > 0)
