"""`forbid` and `together`: trying changes on a scratch copy before they count.

Every effect has a quiet form, in which no trigger fires and a ban raises Refused. A move is tried
in that form, on a copy that lacks all that the mover cannot see, so the list of moves gives
nothing away. The trial stops at the first choice, chance or hidden card.
"""

from collections.abc import Sequence
from typing import Any

from attrs import define

from cardwright.engine.cards import move
from cardwright.engine.code import Frame, Function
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

_LOOK_AHEAD_STEPS = 100_000


@define(eq=False)
class Veiled:
    #: A copy in which every card and variable that the seat does not know is blank.
    position: Position
    #: The zones of the last trial. A large one that it did not change need not be copied again.
    spare: list[list[int]] | None = None


def veil(s: Position, seat: int) -> Veiled:
    veiled, bit, known = s.copy(), 1 << seat, s.known
    at = veiled.at
    for cards, sees in zip(veiled.zones, s.layout.sees, strict=True):
        if cards and not sees & bit:
            for place, card in enumerate(cards):
                if not known[card] & bit:
                    cards[place] = at[card] = 0
    for slot, sees in s.layout.slot_sees.items():
        if not sees & bit:
            veiled.slots[slot] = s.layout.slots[slot]
    if s.live_listeners:
        veiled.live_listeners = tuple(card for card in s.live_listeners if at[card])
    veiled.chance_override = unforeseeable
    return Veiled(veiled)


def in_sight(veiled: Veiled, value: Any) -> Any:
    """A card, or lists of cards, with the veiled ones blank."""
    if isinstance(value, int):
        return value if veiled.position.at[value] else 0
    return [in_sight(veiled, item) for item in value]


def foresee(s: Position, veiled: Veiled, ahead: Function, *values: Any) -> Refused | None:
    """The ban that a move leads straight to, if there is one."""
    spare, veiled.spare = veiled.spare, None
    scratch = veiled.position.copy(spare)
    scratch.fuel = _LOOK_AHEAD_STEPS
    refused = None
    try:
        ahead(scratch, *values)
    except Refused as refusal:
        refused = refusal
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
        _judge(s, scratch)
        s.fuel = scratch.fuel - len(s.at) // 4


def probe_move(s: Position, card: int, target: int) -> None:
    """`probe` for a move. A card with nothing to it is just put there and back, with no copy."""
    layout, source = s.layout, s.at[card]
    hosted = s.hosts and (card in s.hosts or card in s.hosts.values())
    if s.noted is not None or hosted or layout.care_of_card[card] or layout.card_variables:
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


def _judge(before: Position, after: Position) -> None:
    # A position that was arranged against the rules must not freeze the game.
    if (refusal := _ban_on(after)) and not _ban_on(before):
        raise refusal


def _ban_on(s: Position) -> Refused | None:
    try:
        if positions := s.code.entries.get("positions"):
            positions(s)
    except Refused as refusal:
        return refusal
    return None


def group_quietly(s: Position, body: Function, *values: Any) -> None:
    """`together`, inside a trial or another group."""
    if s.noted is not None:
        body(s, *values)
        return
    before, s.noted = s.copy(), []
    try:
        body(s, *values)
    finally:
        s.noted = None
    _judge(before, s)


def announce(s: Position, body: Function, commit: Frame) -> Frame:
    """Starts a `together`: the `before` triggers of all its events run first, and then `commit`."""
    events = _rehearse(s, body, commit[2:])
    if events is None:
        return commit[1]  # type: ignore[no-any-return]
    frame = commit
    for waiting, (before, _, *values) in enumerate(reversed([e for e in events if e[0]])):
        frame = (before, (unless_cancelled, frame, 2 * waiting + 1), *values)
    return frame


def unless_cancelled(s: Position, frame: Frame) -> Frame:
    """Stands below each `before` trigger of a `together`. If that trigger cancelled its event, this
    drops the frames of the rest of the group: two for each later trigger, and the commit."""
    _, up, rest_of_group = frame
    if s.cancelled:
        s.cancelled = False
        for _ in range(rest_of_group):
            up = up[1]
    return up  # type: ignore[no-any-return]


def commit(s: Position, body: Function, frame: Frame) -> Frame:
    """Carries out a `together`, unless its triggers have made that forbidden, and then runs the
    `after` triggers of all its events."""
    up: Frame = frame[1]
    events = _rehearse(s, body, frame[2:])
    if events is not None:
        s.noted = []
        try:
            body(s, *frame[2:])
        finally:
            s.noted = None
        for _, after, *values in reversed(events):
            up = (after, up, *values) if after else up
    return up


def _rehearse(s: Position, body: Function, values: Sequence[Any]) -> list[Frame] | None:
    scratch = s.copy()
    events = scratch.noted = []
    try:
        body(scratch, *values)
        _judge(s, scratch)
    except Refused as refusal:
        if s.watch and refusal.mark:
            s.watch(refusal.mark)
        return None
    except (GameOver, Abandoned):
        pass
    finally:
        s.fuel = scratch.fuel - len(s.at) // 4
    return events
