"""The types of the language's values.

Cards, names, seats, zones and enum values are small integers that count from 1. Zero is `nothing`:
every table has a blank row for it, so reading from nothing needs no test and gives nothing.
"""

from typing import Any, NamedTuple


class Type(NamedTuple):
    kind: str
    #: The name of an enum.
    name: str = ""
    #: How many lists deep the values lie.
    depth: int = 0

    def __str__(self) -> str:
        if self.depth:
            plural = f"{self.name} values" if self.name else _WORDS[self.kind][1]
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
        return () if self.depth else {"text": "", "truth": False}.get(self.kind, 0)


_WORDS = {
    "number": ("a number", "numbers"),
    "truth": ("yes or no", "yes/no answers"),
    "text": ("text", "texts"),
    "card": ("a card", "cards"),
    "name": ("a card's name", "card names"),
    "type": ("a card type", "card types"),
    "seat": ("a seat", "seats"),
    "zone": ("a zone", "zones"),
    "nothing": ("nothing", "nothing"),
    "unknown": ("something", "things"),
}

NUMBER = Type("number")
TRUTH = Type("truth")
TEXT = Type("text")
CARD = Type("card")
NAME = Type("name")
KIND = Type("type")
SEAT = Type("seat")
ZONE = Type("zone")
NOTHING = Type("nothing")
#: The type of whatever already has an error against it. It fits everywhere.
UNKNOWN = Type("unknown")
CARDS = CARD.listed
SEATS = SEAT.listed

#: Text for players: literal pieces, and the types of the values that go between them.
Template = tuple[str | Type, ...]
