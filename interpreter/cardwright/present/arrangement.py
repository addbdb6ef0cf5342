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
from cardwright.present.card_text import figure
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
    faces = [x.card.face for x in place.cards if x.card.face and not x.card.host]
    labels = [each.label for each in place.rows for x in each.cards if x.card.face in faces]
    for name in faces[0].values if faces and row.label.lstrip("-").isdigit() else ():
        said = [figure(layout, face, name) if name in face.values else "" for face in faces]
        if said == [f"{spoken(name)} {label}" for label in labels]:
            return f"{spoken(name)} {row.label}"
    return row.label
