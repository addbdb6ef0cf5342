"""The tables that rules read: by card, face, zone or seat, each with a blank row for `nothing`."""

from collections.abc import Sequence
from typing import Any

from cardwright.check.components import Components


def rows(components: Components, name: str) -> Sequence[Any]:
    layout = components.layout
    seats = [*range(1, layout.seats + 1)]
    match name.split():
        case ["card", "name"]:
            return layout.face_of
        case ["card", field]:
            by_face = rows(components, f"face {field}")
            return [by_face[face] for face in layout.face_of]
        case ["face", "type"]:
            numbers = {kind: number for number, kind in enumerate(layout.kinds)}
            return [numbers.get(face.kind, 0) for face in layout.faces]
        case ["face", field]:
            return [face.values.get(field, layout.fields[field].blank) for face in layout.faces]
        case ["zones", *words]:
            return components.zone_tables[" ".join(words)]
        case ["names"]:
            return ["", *(face.name for face in layout.faces[1:])]
        case ["stand-ins"]:
            return [0, *layout.abilities.seat_of]
        case ["seats", "behind"]:
            return [layout.abilities.seat_of.get(card, 0) for card in range(len(layout.names))]
        case ["cards", "behind"]:
            return [card if face else 0 for card, face in enumerate(layout.face_of)]
        case ["owners"]:
            return [zone.owner for zone in layout.zones]
        case ["left"]:
            return [0, *seats[1:], 1]
        case ["right"]:
            return [0, seats[-1], *seats[:-1]]
    return [(), *(tuple(seats[first:] + seats[:first]) for first in range(layout.seats))]
