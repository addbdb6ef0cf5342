"""Noticing that a turn begins just as an earlier one did.

Only what an onlooker sees is compared. So the count gives nothing away, and holds in a sample.
"""

from hashlib import blake2b

from cardwright.engine.layout import Per
from cardwright.engine.lists import as_tuples, spend
from cardwright.engine.position import Position
from cardwright.engine.sight import glimpse
from cardwright.engine.signals import Unforeseeable, unforeseeable
from cardwright.engine.values import Kind

#: How many turns are remembered.
_MEMORY = 1000


def note_repetition(s: Position, count_slot: int, history_slot: int) -> None:
    if s.chance_override is unforeseeable:
        raise Unforeseeable
    spend(s, len(s.at) + len(s.slots))
    now, history = (
        blake2b(repr(_outlook(s)).encode(), digest_size=8).digest(),
        s.slots[history_slot],
    )
    s.slots[count_slot] = history.count(now)
    s.slots[history_slot] = (*history[1 - _MEMORY :], now)


def _outlook(s: Position) -> list[object]:
    layout, known, face_of = s.layout, s.known, s.layout.face_of
    seen: list[object] = [s.active]
    for cards, zone in zip(s.zones, layout.zones, strict=True):
        faces = [known[card] & 1 and face_of[card] for card in cards]
        seen.append(faces if zone.pile else sorted(faces))
    seen.append(sorted((s.at[x], face_of[x], face_of[host]) for x, host in s.hosts.items()))
    for variable in layout.variables:
        kind, values = variable.type, []
        for owner in layout.owners_of(variable):
            value = s.slots[slot := variable.slot + owner]
            if kind.kind == Kind.CARD:
                value = glimpse(s, 0, kind, value)
            elif kind.depth:
                value = as_tuples(value)
            if variable.per is not Per.CARD:
                values.append(repr(value) if layout.slot_sees.get(slot, 1) & 1 else "")
            elif known[owner] & 1:
                values.append(repr((s.at[owner], face_of[owner], value)))
        seen.append(sorted(values) if variable.per is Per.CARD else values)
    return seen
