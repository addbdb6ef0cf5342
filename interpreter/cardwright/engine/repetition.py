"""Noticing that a turn begins just as an earlier one did.

Only what an onlooker sees is compared. So the count gives nothing away, and holds in a sample.
The bots' kernel goes on from the same history, so its `repetition` must hash alike.
"""

from functools import lru_cache
from typing import Any

from cardwright.engine.hashing import deeply_hashed, hashed
from cardwright.engine.layout import Per
from cardwright.engine.lists import spend
from cardwright.engine.position import Position
from cardwright.engine.signals import Unforeseeable, unforeseeable
from cardwright.engine.values import Kind

#: How many turns are remembered.
_MEMORY = 1000


def note_repetition(s: Position, count_slot: int, history_slot: int) -> None:
    if s.chance_override is unforeseeable:
        raise Unforeseeable
    spend(s, 200 + 4 * (len(s.at) + len(s.slots)))
    now, history = _outlook(s), s.slots[history_slot]
    s.slots[count_slot] = history.count(now)
    s.slots[history_slot] = (*history[1 - _MEMORY :], now)


@lru_cache(maxsize=1 << 15)
def _term(place: int, value: int) -> int:
    """The hash of a position is the sum of these, so what lies in no order needs no sorting."""
    return hashed(hashed(0, place), value) >> 8


def _in_the_open(s: Position, value: Any) -> int:
    if isinstance(value, int):
        return s.layout.face_of[value] if s.known[value] & 1 else -(value > 0)
    found = 0
    for item in value:
        found = hashed(found, _in_the_open(s, item))
    return found


def _outlook(s: Position) -> int:
    layout, known, face_of = s.layout, s.known, s.layout.face_of
    found = s.active
    for cards, zone in zip(s.zones, layout.zones, strict=True):
        place, step = zone.number << 32, zone.pile
        for card in cards:
            found += _term(place := place + step, face_of[card] if known[card] & 1 else -1)
    for card, host in s.hosts.items():
        found += _term(-s.at[card] << 32, face_of[card] << 16 | face_of[host])
    for variable in layout.variables:
        for owner in layout.owners_of(variable):
            place, value = variable.slot + owner, s.slots[variable.slot + owner]
            if place in layout.slot_sees or (variable.per is Per.CARD and not known[owner] & 1):
                continue
            if variable.per is Per.CARD:
                place = variable.slot << 32 | s.at[owner] << 16 | face_of[owner]
            if variable.type.kind == Kind.CARD:
                value = _in_the_open(s, value)
            found += deeply_hashed(hashed(1, place), value) >> 8
    return hashed(0, found)
