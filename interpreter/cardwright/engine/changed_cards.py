"""What lasting effects have made of the cards and seats, as one viewer may know it."""

from typing import Any

from cardwright.engine import abilities, flow
from cardwright.engine.abilities import SIGNS, Changeable, Role
from cardwright.engine.layout import Face
from cardwright.engine.ledgers import lasting_rows
from cardwright.engine.lists import as_tuples
from cardwright.engine.observation import REFEREE, Altered, Lasting, SeenChange, Viewer
from cardwright.engine.position import Position


def shown_face(s: Position, card: int) -> Face:
    shown, layout = s.layout.abilities.shown, s.layout
    return layout.faces[layout.face_of[card] if shown is None else s.slots[shown + card]]


def is_silenced(s: Position, card: int) -> bool:
    acting = s.layout.abilities.acting
    return acting is not None and not s.slots[acting + card]


def other_owner(s: Position, card: int) -> int:
    """The seat that brought the card, if it now lies with another. Else 0."""
    owners = s.layout.abilities.first_owners
    first = 0 if owners is None else s.slots[owners + card]
    return first if s.layout.zones[s.at[card]].owner not in (0, first) else 0


def in_force(s: Position) -> list[Changeable]:
    """The figures that anything may be changing now. Mostly there are none."""
    known = s.layout.abilities
    kinds = () if known.lasting is None else s.slots[known.lasting]
    faces = {0, *(shown_face(s, card).number for card in s.live_listeners)}
    return [
        each
        for each in known.changeables
        if not (each.faces.isdisjoint(faces) and each.row_kinds.isdisjoint(kinds))
    ]


def altered(s: Position, of: Changeable, subject: int, base: Any, viewer: Viewer) -> Altered | None:
    """None if nothing changes this figure of that card or seat."""
    if not (listed := _worked_out(s, of.changes, subject)):
        return None
    layout, changes = s.layout, []
    for line, sign, amount, age, source in listed:
        is_known = viewer == REFEREE or s.known[source] >> viewer & 1
        if not source or is_known:
            written = layout.abilities.lines[line]
            change = SeenChange(written.rule, SIGNS[sign], amount, written.duration, written.span)
            changes.append(((sign > 0, age, line), change))
    value = _worked_out(s, of.value, subject)
    if of.type.depth:
        value, base = as_tuples(value), as_tuples(base)
    if not changes and value == base:
        return None
    changes.sort(key=lambda each: each[0])
    return Altered(of.name, of.type, value, base, tuple(change for _, change in changes))


def _worked_out(s: Position, entry: str, subject: int) -> Any:
    """Looking must leave the position as it was, even in the midst of a rule."""
    fuel, watch, s.watch = s.fuel, s.watch, None
    try:
        return flow.evaluate(s, s.code.entries[entry], subject)
    finally:
        s.fuel, s.watch = fuel, watch


def lasting(s: Position) -> tuple[Lasting, ...]:
    """The `until` and `when` blocks in force."""
    return tuple(
        Lasting(row.line.rule, row.others[abilities.SEAT][0], row.line.duration, row.line.text)
        for row in lasting_rows(s)
        if row.line.role is Role.BLOCK
    )


def marks_on(s: Position, card: int) -> str:
    """What tells a card from its twins: whose it is, and the lasting rows that hold it."""
    marks = []
    if (face := shown_face(s, card)).number != s.layout.face_of[card]:
        marks.append(f"as {face.name}")
    for row in lasting_rows(s):
        held = row.cards if row.line.follows_its_card else row.cards[1:]
        if row.line.role is not Role.COPY and any(card in cell for cell in held):
            marks.append("used" if row.line.role is Role.USED else row.line.rule.replace("_", " "))
    if owner := other_owner(s, card):
        marks.append(f"from seat {owner}")
    return ", ".join(marks)
