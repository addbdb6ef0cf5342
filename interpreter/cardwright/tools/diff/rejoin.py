"""Bringing two games back into step, so that one difference does not hide all later ones.

The side that is behind answers its questions alone until both stand at the same one. The follower
is then given the leader's cards and variables, by name. What a rule holds in a `let` or a loop
cannot be handed over, so that must agree already.
"""

from collections import defaultdict
from collections.abc import Sized
from random import Random

from cardwright.engine import readings
from cardwright.engine.editor import Editor
from cardwright.engine.layout import Layout
from cardwright.engine.moves import described
from cardwright.engine.observation import (
    SeenCard,
    Table,
    Value,
)
from cardwright.engine.state import State
from cardwright.engine.values import Kind, Type
from cardwright.tools.diff.moves import any_move
from cardwright.tools.diff.runs import Playthrough

_MOVES_ALONE = 24


def rejoin(leader: Playthrough, follower: Playthrough, rng: Random) -> bool:
    for _ in range(_MOVES_ALONE):
        if leader.is_over or follower.is_over:
            return False
        ahead, behind = leader.state, follower.state
        if _question(ahead) == _question(behind) and _verbs(ahead) & _verbs(behind):
            if not _copy_over(leader, follower):
                return False
            follower.ask_again()
            return not follower.is_over and behind.seat == ahead.seat
        last = min(follower, leader, key=_headway)
        last.step(any_move(last.state.moves(), rng))
    return False


def _headway(run: Playthrough) -> tuple[int, int]:
    return run.state.turn, -len(readings.waiting_lines(run.state))


def _verbs(state: State) -> set[str]:
    return {described(move).verb for move in state.moves()}


def _question(state: State) -> tuple[object, ...]:
    # A wrapper or an extra effect hands the same values on, so repeats do not count.
    held = readings.held_values(state) - {"nothing"}
    # A selection that is half made cannot be asked again.
    midway = id(state) if readings.is_mid_selection(state) else 0
    return state.turn, state.active, state.seat, held, midway


def _copy_over(leader: Playthrough, follower: Playthrough) -> bool:
    """False if the follower has no place for what the leader holds. It is then of no more use."""
    source, own, editor = leader.table, follower.table, follower.editor
    if any(card.clues for table in (source, own) for _, card in table.cards()):
        # A clue is true of one card, and cannot be handed to the one that takes its place.
        return False
    cards = _counterparts(source, own)
    numbers = {each.zone.label: each.zone.number for each in own.zones}
    copied = [(zone, card) for zone, card in source.cards() if card.number in cards]
    if any(
        zone.label not in numbers or (card.host and card.host.number not in cards)
        for zone, card in copied
    ):
        return False
    kept = {*cards.values()}
    made = [x.number for _, x in own.cards() if not own.layout.start[x.number]]
    if unmade := [card for card in made if card not in kept]:
        editor.set_aside(unmade)
        editor.declare_out()
    editor.rearrange(
        {
            numbers[each.zone.label]: [cards[card] for card in each.order if card in cards]
            for each in source.zones
            if each.zone.label in numbers
        },
        {cards[card.number]: cards[card.host.number] for _, card in copied if card.host},
        {cards[card.number]: card.known_to for _, card in copied},
    )
    try:
        _copy_variables(source, own.layout, cards, editor)
    except KeyError:
        return False
    return editor.take_effects_from(leader.state, cards)


def _counterparts(source: Table, own: Table) -> dict[int, int]:
    """The follower's card for each of the leader's. A twin that lies right already stays."""
    free = defaultdict(list)
    for zone, card in sorted(own.cards(), key=lambda each: each[1].number):
        free[card.name].append((zone.label, card.number))
    # A card that the leader has made is matched by a spare one, or by one that has vanished.
    made = {card.name for _, card in source.cards() if not source.layout.start[card.number]}
    for card in (card for card in own.aside if card.name in made):
        free[card.name].append(("", card.number))
    found = {}
    # If the leader has more copies, it is those in a pile that go without.
    order = sorted(source.cards(), key=lambda each: (each[0].pile, each[1].number))
    for in_place in (True, False):
        for zone, card in order:
            twins = [] if card.number in found else free[card.name]
            if twin := next((x for x in twins if not in_place or x[0] == zone.label), None):
                found[card.number] = twin[1]
                twins.remove(twin)
    return found


def _copy_variables(source: Table, layout: Layout, cards: dict[int, int], editor: Editor) -> None:
    """Raises KeyError for a value that the follower has no name for."""

    def converted(kind: Type, value: Value) -> object:
        if isinstance(value, tuple):
            return tuple(converted(kind.item, item) for item in value)
        if isinstance(value, SeenCard):
            return cards[value.number]
        if not value or kind.kind in (Kind.NUMBER, Kind.OPTIONAL, Kind.TEXT, Kind.TRUTH, Kind.SEAT):
            return value
        return _names(layout, kind)[source.layout.show(kind, value)]

    # What lasting changes have made of a variable is no part of what it holds.
    values = [
        (each.variable, each.owner, each.altered.printed if each.altered else each.value)
        for each in source.variables
    ]
    for _, card in source.cards():
        for variable in source.layout.card_variables if card.number in cards else ():
            value = dict(card.variables).get(variable, variable.initial)
            value = next((x.printed for x in card.altered if x.name == variable.name), value)
            values.append((variable, cards[card.number], value))
    slots = {(each.name, each.per, each.type): each.slot for each in layout.variables}
    for variable, owner, value in values:
        if (slot := slots.get((variable.name, variable.per, variable.type))) is not None:
            editor.set_variable(slot + owner, converted(variable.type, value))


def _names(layout: Layout, kind: Type) -> dict[str, int]:
    named: dict[Kind, Sized] = {
        Kind.NAME: layout.faces,
        Kind.TYPE: layout.kinds,
        Kind.ZONE: layout.zones,
    }
    count = len(named[kind.kind]) if kind.kind in named else len(layout.enums[kind.name]) + 1
    return {layout.show(kind, number): number for number in range(1, count)}
