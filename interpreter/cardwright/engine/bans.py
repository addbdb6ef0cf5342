"""`forbid`: trying changes on a scratch copy before they count.

Every effect has a quiet form, in which no trigger fires and a ban raises Refused. A move is tried
in that form, on a copy that lacks all that the mover cannot see, so the list of moves gives
nothing away. The trial stops at the first choice, chance or hidden thing. See `veils`.
"""

from typing import Any

from cardwright.engine.cards import move
from cardwright.engine.code import Function
from cardwright.engine.lists import spend
from cardwright.engine.position import Position
from cardwright.engine.signals import (
    Abandoned,
    GameOver,
    Refused,
    RuleFault,
    Unforeseeable,
    unforeseeable,
)
from cardwright.engine.veils import Veiled, on_trial, without_stand_ins

_LOOK_AHEAD_STEPS = 100_000


def foresee(s: Position, veiled: Veiled, ahead: Function, *values: Any) -> Refused | None:
    """The ban that a move leads straight to, if there is one."""
    spare, veiled.spare = veiled.spare, None
    on_trial.set(veiled.position)
    scratch = veiled.position.copy(spare)
    scratch.fuel = _LOOK_AHEAD_STEPS
    refused = None
    try:
        ahead(scratch, *values)
    except Refused as refusal:
        refused = refusal
        refused.values = without_stand_ins(refusal.values)
    except (Unforeseeable, GameOver, Abandoned, RuleFault, RecursionError):
        pass
    veiled.spare = scratch.zones
    spend(s, _LOOK_AHEAD_STEPS - scratch.fuel + len(s.at) // 4)
    return refused


def probe(s: Position, change: Function, *values: Any) -> None:
    """Raises Refused if the change would bring about a forbidden position."""
    if s.noted is None:
        scratch = s.copy()
        change(scratch, *values)
        judge(s, scratch)
        s.fuel = scratch.fuel - len(s.at) // 4


def probe_move(s: Position, card: int, target: int) -> None:
    """`probe` for a move. A card with nothing to it is just put there and back, with no copy."""
    layout, source = s.layout, s.at[card]
    hosted = s.hosts and (card in s.hosts or card in s.hosts.values())
    changes = layout.card_variables or layout.abilities.ages is not None
    if s.noted is not None or hosted or layout.care_of_card[card] or changes:
        return probe(s, move, card, target)
    left, joined = s.zones[source], s.zones[target]
    place = left.index(card)
    joined.append(left.pop(place))
    s.at[card] = target
    try:
        refusal = _ban_on(s)
    finally:
        left.insert(place, joined.pop())
        s.at[card] = source
    if refusal and not _ban_on(s):
        raise refusal
    return None


def judge(before: Position, after: Position) -> None:
    """Raises Refused if the change from the one position to the other brings on a ban."""
    # A position that was arranged against the rules must not freeze the game.
    if (refusal := _ban_on(after)) and not _ban_on(before):
        raise refusal


def _ban_on(s: Position) -> Refused | None:
    try:
        is_trial = s.chance_override is unforeseeable
        if positions := s.code.positions_in_trials if is_trial else s.code.entries.get("positions"):
            positions(s)
    except Refused as refusal:
        return refusal
    except Unforeseeable:
        # The trial goes on. If this ban does apply, the move has met a ban in any case.
        return None
    return None
