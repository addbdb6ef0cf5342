"""Clues: what seats have been told of a card that they may not see.

A clue stays with its card for as long as a seat can tell which card that is. So it ends when the
card is shuffled or mixed with others. In a zone with no order it ends when any card leaves that
zone or is shown there, since whether the clue went too would tell which card that was. It also ends
in an open zone, where it says nothing new. Samples obey an ended clue too, through the log.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from cardwright.engine import log
from cardwright.engine.layout import Layout
from cardwright.engine.observation import REFEREE, Clue, Viewer
from cardwright.engine.position import Position
from cardwright.engine.signals import unforeseeable
from cardwright.engine.values import KIND, TRUTH, Kind
from cardwright.text import counted, listing


class Fact(NamedTuple):
    """A card's field has this value, or has not."""

    field: str
    value: Any
    holds: bool


#: The slot holds these, oldest first: a card, the seats that were told, and the fact.
_Told = tuple[int, int, Fact]


def give_clue(
    s: Position, cards: Sequence[int], asked: Any, seats: Iterable[int] | None, field: str
) -> None:
    """With nothing `asked`, it tells each card's value."""
    layout = s.layout
    if s.chance_override is unforeseeable or layout.clue_slot is None:
        return
    audience = layout.everyone if seats is None else sum({1 << seat for seat in seats if seat})
    by_zone: dict[int, list[tuple[int, int, Fact]]] = {}
    for card in dict.fromkeys(cards):
        if (zone := s.at[card]) and layout.sees[zone] != layout.everyone:
            held, printed = s.zones[zone], _printed(layout, layout.face_of[card], field)
            place = len(held) - held.index(card) if layout.zones[zone].pile else 0
            value = printed if asked is None else asked
            by_zone.setdefault(zone, []).append((place, card, Fact(field, value, printed == value)))
    told: dict[tuple[int, Fact], int] = {(x, fact): to for x, to, fact in s.slots[layout.clue_slot]}
    for zone, found in sorted(by_zone.items()):
        s.log = (s.log, log.CLUED, audience, zone, tuple(found))
        for _, card, fact in found:
            told[card, fact] = told.get((card, fact), 0) | audience
    s.slots[layout.clue_slot] = tuple([(card, to, fact) for (card, fact), to in told.items()])
    s.fuel -= len(told)


def end_clues(s: Position, cards: Collection[int], seats: int = -1) -> None:
    """For those seats, or for all."""
    slot = s.layout.clue_slot
    if slot is not None and s.slots[slot] and s.chance_override is not unforeseeable:
        left = ((x, to & ~seats if x in cards else to, fact) for x, to, fact in s.slots[slot])
        s.slots[slot] = tuple([each for each in left if each[1]])
        s.fuel -= len(s.slots[slot])


def _all_told(s: Position) -> Sequence[_Told]:
    return () if s.layout.clue_slot is None else s.slots[s.layout.clue_slot]


def facts_about(s: Position, card: int, viewer: Viewer) -> list[Fact]:
    """Once a field's value is told, what it is not is left out."""
    heard = -1 if viewer == REFEREE else 1 << viewer
    facts = [fact for each, seats, fact in _all_told(s) if each == card and seats & heard]
    settled = {fact.field for fact in facts if fact.holds}
    facts = [fact for fact in facts if fact.holds or fact.field not in settled]
    return sorted(facts, key=lambda fact: (not fact.holds, fact.field, fact.value))


def clues_on(s: Position, card: int, viewer: Viewer) -> tuple[Clue, ...]:
    return tuple([Clue(*x, in_words(s.layout, x)) for x in facts_about(s, card, viewer)])


def cards_fitting(layout: Layout, fact: Fact) -> int:
    """As a mask."""
    if fact not in layout.clue_masks:
        faces = layout.faces[1:]
        fits = (
            x for x in faces if (_printed(layout, x.number, fact.field) == fact.value) == fact.holds
        )
        layout.clue_masks[fact] = sum(1 << card for face in fits for card in face.cards)
    return layout.clue_masks[fact]


def allowed_by_clues(s: Position, seat: int) -> dict[int, int]:
    """For each card with a clue that the seat has heard: the cards that it could be, as a mask."""
    allowed: dict[int, int] = {}
    for card, seats, fact in _all_told(s):
        if seats >> seat & 1:
            allowed[card] = allowed.get(card, -1) & cards_fitting(s.layout, fact)
    return allowed


def carry_over(s: Position, seat: int, renamed: Sequence[int]) -> None:
    """Into a sample for that seat, which knows nothing of the clues that it did not hear."""
    if (slot := s.layout.clue_slot) is not None:
        heard = (each for each in s.slots[slot] if each[1] >> seat & 1)
        s.slots[slot] = tuple(sorted((renamed[card], to, fact) for card, to, fact in heard))


def in_words(layout: Layout, fact: Fact) -> str:
    kind, name = layout.fields.get(fact.field, KIND), fact.field.replace("_", " ")
    if kind == TRUTH:
        return name if fact.value == fact.holds else f"not {name}"
    value = layout.show(kind, fact.value)
    speaks_for_itself = kind.kind in (Kind.ENUM, Kind.TYPE) and fact.value
    return f"{'' if fact.holds else 'not '}{value if speaks_for_itself else f'{name} {value}'}"


def told_in_words(layout: Layout, zone: int, found: Sequence[tuple[int, int, Fact]]) -> str:
    """The line of the log. It goes by places, or in a zone that has none, by counts."""
    ordered = sorted((not fact.holds, fact.value, place, fact) for place, _, fact in found)
    parts = []
    for fact, alike in groupby(ordered, lambda each: each[3]):
        places = [each[2] for each in alike]
        which = listing([f"#{place}" for place in places], most=len(places))
        which = which if layout.zones[zone].pile else counted(len(places), "card")
        parts.append(f"{which} {'are' if places[1:] else 'is'} {in_words(layout, fact)}")
    return f"In {layout.zones[zone].label}, {'; '.join(parts)}."


def _printed(layout: Layout, face: int, field: str) -> Any:
    described = layout.faces[face]
    if field == "type":
        return layout.kinds.index(described.kind)
    return described.values.get(field, layout.fields[field].blank)
