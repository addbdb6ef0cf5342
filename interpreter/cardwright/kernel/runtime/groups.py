"""`together`: changes that all happen or all fail, rehearsed first."""

from typing import Any

from cardwright.kernel.runtime.arena import sliced, zeros
from cardwright.kernel.runtime.bans import judge
from cardwright.kernel.runtime.position import (
    ABANDONED,
    GAME_OVER,
    REFUSED,
    game,
    restore,
    s,
    snapshot,
)
from cardwright.kernel.subset import Ints, Values, block, call


def note(event: Values) -> None:
    """An event is its `before` rule, its `after` rule, and its values."""
    s.noted = [event, s.noted]


def group_quietly(body: Values) -> None:
    if s.is_noting:
        call(body[0], body)
        return
    before = snapshot()
    _run_noting(body[0], body)
    judge(before)


def _run_noting(body: int, values: Values) -> Values:
    s.is_noting = True
    s.noted = []
    call(body, values)
    s.is_noting = False
    return s.noted


def _as_frame(event: Values, rule: int, up: Values) -> Values:
    frame = sliced(event, 0, len(event))
    frame[0] = rule
    frame[1] = up
    return frame


def announce(body: int, frame: Values) -> Any:
    is_allowed, events, drawn = _rehearse(body, frame)
    if not is_allowed:
        return frame[1]
    waiting = 0
    while events:
        event, events = events
        if event[0]:
            frame = _as_frame(event, event[0], [unless_cancelled, frame, 2 * waiting + 1, drawn])
            waiting += 1
    return frame


@block
def unless_cancelled(frame: Values) -> Any:
    up = frame[1]
    if s.cancelled:
        s.cancelled = False
        use_up(frame[3])
        for _ in range(frame[2]):
            up = up[1]
    return up


def commit(body: int, frame: Values) -> Any:
    up = frame[1]
    is_allowed, events, _ = _rehearse(body, frame)
    if is_allowed and not s.signal:
        _run_noting(body, frame)
        while events:
            event, events = events
            if event[1]:
                up = _as_frame(event, event[1], up)
    return up


def _rehearse(body: int, values: Values) -> Values:
    """Gives whether the group is allowed, its events, and how far it drew."""
    if s.signal:
        return [False, 0, 0]
    before = snapshot()
    s.cancelled = False
    events = _run_noting(body, values)
    judge(before)
    drawn = zeros(len(game.group_luck))
    for index in range(len(drawn)):
        drawn[index] = s.slots[game.group_luck[index]]
    restore(before)
    signal = s.signal
    if not signal or (1 << REFUSED | 1 << GAME_OVER | 1 << ABANDONED) >> signal & 1:
        s.fuel = (s.fuel_left if signal else s.fuel) - (len(s.at) >> 2)
        s.signal = 0
    if signal == REFUSED:
        use_up(drawn)
    return [signal != REFUSED, events, drawn]


def use_up(drawn: Ints) -> None:
    for index in range(len(drawn)):
        slot = game.group_luck[index]
        s.slots[slot] = max(s.slots[slot], drawn[index])
