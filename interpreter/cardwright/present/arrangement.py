"""Which zones lie together on a table, and in which order their cards are read. For any screen."""

from collections.abc import Sequence
from itertools import groupby

from attrs import evolve

from cardwright.engine.layout import Layout
from cardwright.engine.looks import Shape
from cardwright.engine.observation import (
    Display,
    LaidCard,
    LaidZone,
    Observation,
    Row,
    SeenZone,
    Table,
)
from cardwright.present.card_text import facts
from cardwright.present.wording import spoken


def with_bookkeeping(table: Table) -> Observation:
    """The table as it is, whatever the rulebook would keep out of sight."""
    display = Display(tuple(map(as_it_comes, table.zones)), table.variables)
    return Observation(table, {}, None, display=display)


def as_it_comes(place: SeenZone) -> LaidZone:
    return LaidZone(place.zone, place.is_hand, (Row("", tuple(map(LaidCard, place.cards))),))


def stacked(display: Display) -> list[LaidZone]:
    """The zones, with each that lies beneath another made a part of that one."""
    by_zone = {place.zone: place for place in display.zones}
    beneath = {place.over for place in display.zones}
    found = []
    for place in display.zones:
        if place.zone in beneath and not place.over:
            continue
        if place.over and (lower := by_zone.get(place.over)) and not lower.over:
            place = evolve(place, rows=(Row("", place.cards + lower.cards),))
        found.append(place)
    return found


def side_by_side(places: Sequence[LaidZone]) -> list[list[LaidZone]]:
    """The heaps or the columns of one name and owner together, and every other zone alone."""

    def company(place: LaidZone) -> object:
        zone = place.zone
        return (zone.name, zone.owner) if place.shape in (Shape.HEAP, Shape.COLUMN) else zone

    return [[*group] for _, group in groupby(places, company)]


def first_to_last(place: LaidZone) -> tuple[LaidCard, ...]:
    """A pile from the bottom up, which is the order in which its cards were put down."""
    return place.cards[::-1] if place.zone.pile else place.cards


def row_heading(layout: Layout, place: LaidZone, row: Row) -> str:
    """The row's label. A bare number gets the name of the field that it is, as in `tier 3`."""
    labelled = [(x.card, each.label) for each in place.rows for x in each.cards if not x.card.host]
    fields = [
        {fact.name for fact in facts(layout, card) if fact.number.removesuffix("*") == label}
        for card, label in labelled
        if card.face
    ]
    names = sorted(set.intersection(*fields)) if fields else []
    return f"{spoken(names[0])} {row.label}" if names and row.label else row.label
