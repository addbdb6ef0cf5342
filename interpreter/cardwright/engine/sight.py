"""A position as one viewer may know it: the table, the scores and the question."""

from functools import lru_cache
from typing import Any

from attrs import evolve

from cardwright.engine import cards, changed_cards, clues, flow, log
from cardwright.engine.abilities import Changeable
from cardwright.engine.layout import Face, Per, ScoreSight, Variable, Zone
from cardwright.engine.lists import as_tuples
from cardwright.engine.moves import described
from cardwright.engine.observation import (
    REFEREE,
    Event,
    Observation,
    Question,
    SeenCard,
    SeenVariable,
    SeenZone,
    Table,
    Value,
    Viewer,
)
from cardwright.engine.position import Position
from cardwright.engine.values import Kind, Type

UNSEEN = SeenCard(None)


def observation(s: Position, viewer: Viewer, events: tuple[Event, ...], step: int) -> Observation:
    question = None
    if s.seat and viewer in (s.seat, REFEREE):
        question = Question(prompt(s), tuple([described(move, at=s.at) for move in s.legal]))
    return Observation(table(s, viewer), scores(s, viewer), question, events, step)


def table(s: Position, viewer: Viewer) -> Table:
    layout, aside = s.layout, list[SeenCard]()
    if viewer == REFEREE and s.at.count(0) > 1:
        lifted = (card for card, zone in enumerate(s.at) if not zone and layout.face_of[card])
        aside = [_set_aside(s, card) for card in lifted]
    changing = changed_cards.in_force(s) if layout.abilities.changeables else []
    zones = tuple([_zone(s, zone, viewer, changing) for zone in layout.zones[1:]])
    variables = _variables(s, viewer)
    lasting = changed_cards.lasting(s) if layout.abilities.lines else ()
    seen = Table(
        layout, viewer, s.turn, s.active, s.seat, zones, variables, s.result, (*aside,), lasting
    )
    return evolve(seen, sharing_turn=_sharing_turn(s)) if layout.has_shared_turns else seen


def _sharing_turn(s: Position) -> tuple[int, ...]:
    entry = s.log
    while entry and entry[1] != log.TURN:
        entry = entry[2] if entry[1] == log.SAMPLED else entry[0]
    return entry[2:] if entry and entry[3:] else ()


def scores(s: Position, viewer: Viewer) -> dict[int, int]:
    if s.result:
        return s.result.scores
    shown = ScoreSight.OPEN if viewer == REFEREE else s.layout.goal.scores
    running = {} if shown is ScoreSight.HIDDEN else flow.scores(s) or {}
    return {seat: x for seat, x in running.items() if shown is ScoreSight.OPEN or seat == viewer}


def prompt(s: Position) -> str:
    ask = s.code.blocks[s.frame[0]].prompt
    assert ask
    text = s.layout.say(*flow.evaluate(s, ask, s.frame))
    if s.picking:
        fewest, most = s.picking.selection.fewest, s.picking.selection.most
        wanted = f" of {most}" if fewest == most else ""
        return f"{text} Pick one at a time: {len(s.picking.picked)}{wanted} so far."
    return text


def glimpse(s: Position, seat: int, kind: Type, value: Any) -> str:
    """A value in words, with the cards that the seat does not know left unnamed."""
    if kind.depth:
        return ", ".join(glimpse(s, seat, kind.item, item) for item in value)
    unknown = kind.kind == Kind.CARD and value and not s.known[value] >> seat & 1
    return UNSEEN.name if unknown else s.layout.show(kind, value)


@lru_cache(maxsize=8192)
def plain_card(face: Face, number: int = 0, known_to: int = 0) -> SeenCard:
    """Most cards have nothing to them but their faces, so tables and events share one of each."""
    return SeenCard(face, number=number, known_to=known_to)


def _zone(s: Position, zone: Zone, viewer: Viewer, changing: list[Changeable]) -> SeenZone:
    layout, held = s.layout, s.zones[zone.number]
    sees = layout.sees[zone.number]
    is_hand = viewer == zone.owner != 0 and sees != layout.everyone and bool(sees >> viewer & 1)
    is_hand = is_hand and not zone.face_down_in
    if not held:
        return SeenZone(zone, (), is_hand)
    if zone.face_down_in or (layout.clue_slot is not None and sees != layout.everyone):
        seen = tuple([card for _, card in _with_marks(s, zone, viewer)])
    else:
        seen = tuple(
            [_in_full(s, x, viewer, changing) if x else UNSEEN for x in as_listed(s, zone, viewer)]
        )
    return SeenZone(zone, seen, is_hand, tuple(held) if viewer == REFEREE else ())


def as_listed(s: Position, zone: Zone, viewer: Viewer) -> list[int]:
    """The cards in the order of a `SeenZone`, with 0 for each that the viewer does not know."""
    layout, held = s.layout, s.zones[zone.number]
    if layout.clue_slot is not None and layout.sees[zone.number] != layout.everyone:
        return [number for number, _ in _with_marks(s, zone, viewer)]
    listed = held if viewer == REFEREE else [c if s.known[c] >> viewer & 1 else 0 for c in held]
    if zone.pile:
        listed = listed[::-1]
    else:
        listed = sorted(listed, key=lambda card: layout.face_of[card] or len(layout.faces))
    if s.hosts:
        listed = [each for card in listed for each in (card, *cards.attached(s, card))]
    return listed


def _with_marks(s: Position, zone: Zone, viewer: Viewer) -> list[tuple[int, SeenCard]]:
    """A closed zone in which even an unknown card has something to it: clues, or when it lies face
    down, its variables. Each card comes after its number, or after 0 if it is unknown."""
    found = []
    for card in reversed(s.zones[zone.number]):
        is_known = viewer == REFEREE or s.known[card] >> viewer & 1
        seen = _in_full(s, card, viewer) if is_known else UNSEEN
        if zone.face_down_in and not is_known:
            seen = SeenCard(None, variables=_changed(s, card, viewer))
        told = clues.clues_on(s, card, viewer)
        found.append(
            (is_known and card, evolve(seen, is_face_down=bool(zone.face_down_in), clues=told))
        )
    if not zone.pile:
        last = len(s.layout.faces)
        found.sort(key=lambda x: (s.layout.face_of[x[0]] or last, [c.text for c in x[1].clues]))
    return found


def _changed(s: Position, card: int, viewer: Viewer) -> tuple[tuple[Variable, Value], ...]:
    return tuple([
        (variable, _value(s, variable.type, value, viewer))
        for variable in s.layout.card_variables
        if _differs(s, variable, value := s.slots[variable.slot + card])
    ])  # fmt: skip


def _in_full(
    s: Position, card: int, viewer: Viewer, changing: list[Changeable] | None = None
) -> SeenCard:
    """`changing` is the figures in force, if the caller has worked those out already."""
    seen, layout = _as_it_lies(s, card, viewer), s.layout
    if not layout.abilities.open_slots:
        return seen
    face, variables, found = changed_cards.shown_face(s, card), dict(seen.variables), []
    for each in changed_cards.in_force(s) if changing is None else changing:
        variable = next((x for x in layout.card_variables if x.name == each.name), None)
        if each.is_of_seats or not (variable or each.name in face.values):
            continue
        base = s.slots[variable.slot + card] if variable else face.values[each.name]
        if altered := changed_cards.altered(s, each, card, base, viewer):
            found.append(altered)
            variables |= {variable: altered.value} if variable else {}
    is_silenced, owner = changed_cards.is_silenced(s, card), changed_cards.other_owner(s, card)
    if face is seen.face and not (found or is_silenced or owner):
        return seen
    return evolve(
        seen,
        variables=tuple(variables.items()),
        copy_of=None if face is seen.face else face,
        is_silenced=is_silenced,
        altered=tuple(found),
        first_owner=owner,
    )


def _set_aside(s: Position, card: int) -> SeenCard:
    """There may be hundreds of spare cards, and there is nothing to them but their faces."""
    if s.layout.start[card]:
        return _as_it_lies(s, card, REFEREE)
    return plain_card(s.layout.faces[s.layout.face_of[card]], card, s.known[card])


def _as_it_lies(s: Position, card: int, viewer: Viewer) -> SeenCard:
    layout = s.layout
    face = layout.faces[layout.face_of[card]]
    secrets = (card, s.known[card]) if viewer == REFEREE else ()
    if not layout.card_variables and card not in s.hosts:
        return plain_card(face, *secrets)
    changed = _changed(s, card, viewer)
    host = _named(s, s.hosts[card], viewer) if card in s.hosts else None
    return (
        SeenCard(face, host, changed, *secrets) if host or changed else plain_card(face, *secrets)
    )


def _differs(s: Position, variable: Variable, value: Any) -> bool:
    """From its first value. Equal lists may be held as different Python types."""
    if variable.type.depth and not s.as_released:
        return as_tuples(value) != as_tuples(variable.initial)
    return bool(value != variable.initial)


def _named(s: Position, card: int, viewer: Viewer) -> SeenCard:
    return plain_card(s.layout.faces[s.layout.face_of[card]], card if viewer == REFEREE else 0)


def _variables(s: Position, viewer: Viewer) -> tuple[SeenVariable, ...]:
    layout, found = s.layout, []
    for variable in layout.variables:
        for owner in layout.owners_of(variable) if variable.per is not Per.CARD else ():
            sees = layout.slot_sees.get(slot := variable.slot + owner)
            if viewer == REFEREE or sees is None or sees >> viewer & 1:
                # A card that a secret variable holds is named to those who see the variable.
                value = _value(s, variable.type, s.slots[slot], viewer, is_told=sees is not None)
                altered = None
                for each in layout.abilities.changeables:
                    if each.is_of_seats and each.name == variable.name:
                        altered = changed_cards.altered(s, each, owner, value, viewer)
                value = altered.value if altered else value
                found.append(SeenVariable(variable, owner, value, altered))
    return tuple(found)


def _value(s: Position, kind: Type, value: Any, viewer: Viewer, is_told: bool = False) -> Value:
    if kind.depth:
        return tuple([_value(s, kind.item, item, viewer, is_told) for item in value])
    if kind.kind != Kind.CARD or not value:
        return value  # type: ignore[no-any-return]
    is_known = is_told or viewer == REFEREE or s.known[value] >> viewer & 1
    return _named(s, value, viewer) if is_known else UNSEEN
