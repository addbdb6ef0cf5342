"""Bringing two games back into step, so that one difference does not hide all later ones.

The side that is behind answers its questions alone until both stand at the same one. The follower
is then given the leader's cards and variables, by name. What a rule holds in a `let` or a loop
cannot be handed over, so that must agree already.
"""

from collections import defaultdict
from random import Random
from typing import Any

from cardwright.engine.moves import option_of
from cardwright.engine.position import Position
from cardwright.engine.values import Type
from cardwright.tools.diff.moves import any_move
from cardwright.tools.diff.runs import Playthrough, frames

_MOVES_ALONE = 24


def rejoin(leader: Playthrough, follower: Playthrough, rng: Random) -> bool:
    for _ in range(_MOVES_ALONE):
        if leader.is_over or follower.is_over:
            return False
        if _question(leader.s) == _question(follower.s) and _verbs(leader.s) & _verbs(follower.s):
            if not _copy_over(leader.s, follower.s):
                return False
            follower.ask_again()
            return not follower.is_over and follower.s.seat == leader.s.seat
        behind = min(follower, leader, key=lambda run: (run.s.turn, -len(frames(run.s))))
        behind.step(any_move(behind.s.legal, rng))
    return False


def _verbs(s: Position) -> set[str]:
    return {option_of(move).verb for move in s.legal}


def _question(s: Position) -> tuple[object, ...]:
    held = [(kind, value) for _, value, kind, _ in s.secrets]
    for frame in frames(s):
        if block := s.code.blocks.get(frame[0]):
            held += zip(block.types, frame[2:], strict=False)
    # A wrapper or an extra effect hands the same values on, so repeats do not count.
    shown = {s.layout.show(kind, value) for kind, value in held} - {"nothing"}
    # A selection that is half made cannot be asked again.
    midway = id(s) if s.picking and s.picking.moves else 0
    return s.turn, s.active, s.seat, shown, midway


def _copy_over(source: Position, s: Position) -> bool:
    """False if the follower has no place for what the leader holds. It is then of no more use."""
    layout = s.layout
    numbers = {zone.label: number for number, zone in enumerate(layout.zones)}
    zones = [numbers.get(zone.label, 0) for zone in source.layout.zones]
    cards = _counterparts(source, s, zones)
    if not all(zones[source.at[card]] for card in cards):
        return False
    copied = {*cards.values()}
    for held in s.zones:
        held[:] = [card for card in held if card not in copied]
    for number, held in enumerate(source.zones):
        s.zones[zones[number]] += [cards[card] for card in held if card in cards]
    s.hosts = {card: host for card, host in s.hosts.items() if card not in copied}
    for card, host in source.hosts.items():
        if card in cards and host not in cards:
            return False
        s.hosts |= {cards[card]: cards[host]} if card in cards else {}
    for card, own in cards.items():
        s.at[own] = zones[source.at[card]]
        s.known[own] = source.known[card] | layout.sees[s.at[own]]
    s.live_listeners = tuple(card for card, live in layout.listeners.items() if s.at[card] in live)
    placed = all(s.at[card] == s.at[host] for card, host in s.hosts.items())
    return placed and _copy_variables(source, s, cards)


def _counterparts(source: Position, s: Position, zones: list[int]) -> dict[int, int]:
    """The follower's card for each of the leader's. A twin that lies right already stays."""
    free = defaultdict(list)
    for own in range(1, len(s.at)):
        free[s.layout.names[own]].append(own)
    found = {}
    # If the leader has more copies, it is those in a pile that go without.
    order = sorted(range(1, len(source.at)), key=lambda c: source.layout.zones[source.at[c]].pile)
    for in_place in (True, False):
        for card in order:
            twins = [] if card in found else free[source.layout.names[card]]
            fitting = (own for own in twins if not in_place or s.at[own] == zones[source.at[card]])
            if own := next(fitting, 0):
                found[card] = own
                twins.remove(own)
    return found


def _copy_variables(source: Position, s: Position, cards: dict[int, int]) -> bool:
    def converted(kind: Type, value: Any) -> Any:
        if kind.depth:
            return tuple(converted(kind.item, item) for item in value)
        if not value or kind.kind in ("number", "text", "truth", "seat"):
            return value
        if kind.kind == "card":
            return cards[value]
        return _names(s, kind)[source.layout.show(kind, value)]

    theirs = {(v.name, v.per, v.type): v.slot for v in source.layout.variables}
    seats = {seat: seat for seat in range(1, s.layout.seats + 1)}
    for variable in s.layout.variables:
        slot = theirs.get((variable.name, variable.per, variable.type))
        if slot is None:
            continue
        owners = {"game": {0: 0}, "player": seats, "card": cards}[variable.per]
        for owner, own in owners.items():
            try:
                s.slots[variable.slot + own] = converted(variable.type, source.slots[slot + owner])
            except KeyError:
                return False
    return True


def _names(s: Position, kind: Type) -> dict[str, int]:
    layout = s.layout
    counts = {"name": len(layout.faces), "type": len(layout.kinds), "zone": len(layout.zones)}
    count = counts.get(kind.kind) or len(layout.enums[kind.name]) + 1
    return {layout.show(kind, number): number for number in range(1, count)}
