"""Seats, zones and cards as they are called in a sentence.

A zone's part in a game is told from who owns it and who sees it, so this holds for any rulebook.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from attrs import Factory, define

from cardwright.engine.layout import Layout, Zone
from cardwright.engine.looks import Shape
from cardwright.engine.observation import SeenCard, Value
from cardwright.engine.values import SEAT, Type
from cardwright.engine.view import in_words
from cardwright.text import counted, listing


@define(slots=False)
class Wording:
    layout: Layout
    #: The seat that is called "you", if any.
    reader: int = 0
    #: What to call the seats that have names.
    names: Mapping[int, str] = Factory(dict)

    def seat(self, seat: int) -> str:
        return "you" if seat == self.reader else self.names.get(seat) or f"seat {seat}"

    def turn(self, seat: int, sharing: Sequence[int]) -> str:
        """Whose turn it is."""
        if len(sharing) == self.layout.seats:
            return "everybody"
        return listing(map(self.seat, sharing or [seat]), most=self.layout.seats)

    def subject(self, seats: Sequence[int]) -> str:
        """At the start of a sentence."""
        if len(seats) == self.layout.seats > 2:
            return "Everyone"
        if seats[1:] and not any(seat == self.reader or seat in self.names for seat in seats):
            return f"Seats {listing(map(str, seats), most=len(seats))}"
        ordered = sorted(seats, key=lambda seat: seat != self.reader)
        text = listing(map(self.seat, ordered), most=len(seats))
        return text if ordered[0] != self.reader and ordered[0] in self.names else capital(text)

    def doing(self, seats: Sequence[int], plural: str, singular: str = "") -> str:
        """`You draw`, `Seat 2 draws`, `Seats 2 and 3 each draw`."""
        subject = self.subject(seats)
        if len(seats) == self.layout.seats > 2 or (len(seats) == 1 and seats[0] != self.reader):
            return f"{subject} {singular or f'{plural}s'}"
        if len(seats) == 1 or plural.startswith("do not "):
            return f"{subject} {plural}"
        return f"{subject} each {plural}".replace(" each are ", " are each ")

    def zone(self, zone: Zone, subject: int = 0) -> str:
        """`the deck`, `your hand`, `seat 2's captured cards`. `subject` is the sentence's."""
        noun, number = spoken(zone.name), place_in_row(zone)
        if _is_participle(noun):
            noun += " pile" if zone.pile else " area" if noun.endswith("ing") else " cards"
        if zone.face_down_in:
            noun = f"face-down {noun}" if is_plural(noun) else f"face-down {noun} cards"
        if number:
            noun += f" {number}"
        if not zone.owner:
            return noun if number else f"the {noun}"
        if zone.owner == self.reader:
            return f"your {noun}"
        return f"their {noun}" if zone.owner == subject else f"{self.seat(zone.owner)}'s {noun}"

    def value(self, kind: Type, value: Value) -> str:
        if isinstance(value, tuple):
            between = "; " if kind.depth > 1 else ", "
            return between.join(self.value(kind.item, item) for item in value) or "nothing"
        if kind == SEAT and isinstance(value, int) and value:
            return self.seat(value)
        return in_words(self.layout, kind, value)

    def is_stock(self, zone: Zone) -> bool:
        """Cards are drawn from it: it is a pile that is not open, and that nobody holds."""
        return zone.pile and not (self.is_open(zone) or self.is_hand(zone) or zone.face_down_in)

    def has_places(self, zone: Zone) -> bool:
        """Its cards are told apart by their places, `#1` and so on, since not all can see them."""
        is_held = zone.pile and self.is_hand(zone) and not self.is_open(zone)
        return is_held or bool(zone.face_down_in)

    def is_open(self, zone: Zone) -> bool:
        return self.layout.sees[zone.number] == self.layout.everyone

    def is_hand(self, zone: Zone) -> bool:
        return zone.number in self._hands

    def is_usual_stock(self, zone: Zone, seat: int) -> bool:
        """It goes without saying that this seat draws from it."""
        return zone is (self._usual_stocks.get(seat) or self._usual_stocks.get(0))

    def is_only_place(self, zone: Zone) -> bool:
        """Its owner has nowhere else to keep cards, but for a hand."""
        others = (each for each in self.layout.zones if each.owner == zone.owner)
        return all(each is zone or self.is_hand(each) or each.face_down_in for each in others)

    @cached_property
    def _hands(self) -> set[int]:
        """A seat's closed zones that are spread out; or else its piles that some seats see; or
        where play is open, the first that is spread out."""
        rows = {zone for zone, lie in self.layout.looks.lies.items() if lie.shape is Shape.ROW}
        owned = [zone for zone in self.layout.zones if zone.owner and not zone.face_down_in]
        spread = [zone for zone in owned if not zone.pile or zone.number in rows]
        closed = {zone.number for zone in spread if not self.is_open(zone)}
        held = {x.number for x in owned if self.layout.sees[x.number] and not self.is_open(x)}
        return (
            closed
            or held
            or {zone.number for zone in spread if zone.label == _twin(spread[0], zone)}
        )

    @cached_property
    def _usual_stocks(self) -> dict[int, Zone]:
        """By owner: the stock that starts with the most cards."""
        sizes = Counter(self.layout.start)
        stocks = [zone for zone in self.layout.zones[:0:-1] if self.is_stock(zone)]
        return {zone.owner: zone for zone in sorted(stocks, key=lambda zone: sizes[zone.number])}


def cards_in_words(cards: Sequence[SeenCard], unseen: int = 0, most: int | None = None) -> str:
    """Twins are counted, and so are all the cards if more than `most` different ones were seen."""
    counts = Counter(card.name for card in cards)
    if not counts or (most is not None and len(counts) > most):
        total = len(cards) + unseen
        return "a card" if total == 1 else counted(total, "card")
    names = [f"{name} x{copies}" if copies > 1 else name for name, copies in counts.items()]
    if unseen:
        names.append("another card" if unseen == 1 else counted(unseen, "other card"))
    return listing(names, most=len(names))


def is_plural(phrase: str) -> bool:
    return phrase.endswith("s") and not phrase.endswith(("ss", "us", "is"))


def spoken(name: str) -> str:
    return name.replace("_", " ")


def as_state(name: str) -> str:
    """A yes/no variable as what it says of its owner: `is_tired` is `tired`."""
    return spoken(name).removeprefix("is ")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _twin(model: Zone, zone: Zone) -> str:
    """The label that `model` has for the owner of `zone`."""
    return model.label.replace(f"[{model.owner}]", f"[{zone.owner}]", 1)


def place_in_row(zone: Zone) -> str:
    """What the label has in brackets, besides the owner."""
    places = re.findall(r"\[(.*?)\]", zone.label)
    return " ".join(places[1:] if zone.owner else places)


def _is_participle(name: str) -> bool:
    """Such a name, as `captured` or `playing`, needs a noun after it."""
    is_past = name.endswith("ed") and not name.endswith("eed") and name not in ("bed", "shed")
    is_present = name.endswith("ing") and len(name) > len("spring")
    return is_past or is_present or name in ("won", "lost", "taken", "spent", "drawn", "kept")
