"""`together`: changes that all happen or all fail, rehearsed on a scratch copy first."""

from collections.abc import Sequence
from typing import Any

from cardwright.engine import log
from cardwright.engine.bans import judge
from cardwright.engine.code import Frame, Function
from cardwright.engine.position import Position
from cardwright.engine.signals import Abandoned, GameOver, Refused

#: For each slot that counts a rule's chance: how far a rehearsal has drawn.
_Drawn = dict[int, int]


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
    judge(before, s)


def announce(s: Position, body: Function, commit: Frame) -> Frame:
    """Starts a `together`: the `before` triggers of all its events run first, and then `commit`."""
    events, scratch = _rehearse(s, body, commit[2:])
    if events is None:
        return commit[1]  # type: ignore[no-any-return]
    frame, drawn = commit, _drawn_in(scratch)
    begun = (entry[1] for entry in log.entries(scratch.log, s.log) if entry[0] == log.MIXING)
    if mixed := [card for cards in begun for card in cards or ()]:
        # The triggers come in the order of the moves, and so that order is kept back from them too.
        s.log = (s.log, log.MIXING, mixed)
        frame = (commit[0], (_end_of_mixing, commit[1]), *commit[2:])
    for waiting, (before, _, *values) in enumerate(reversed([e for e in events if e[0]])):
        frame = (before, (unless_cancelled, frame, 2 * waiting + 1, drawn), *values)
    return frame


def _end_of_mixing(s: Position, frame: Frame) -> Frame:
    s.log = (s.log, log.MIXING, None)
    return frame[1]  # type: ignore[no-any-return]


def unless_cancelled(s: Position, frame: Frame) -> Frame:
    """Stands below each `before` trigger of a `together`. If that trigger cancelled its event, this
    drops the frames of the rest of the group: two for each later trigger, and the commit."""
    _, up, rest_of_group, drawn = frame
    if s.cancelled:
        s.cancelled = False
        _use_up(s, drawn)
        for _ in range(rest_of_group):
            up = up[1]
    return up  # type: ignore[no-any-return]


def unwind(s: Position, frame: Frame) -> None:
    """Hears of each frame that `abandon` drops."""
    if frame[0] is unless_cancelled:
        _use_up(s, frame[3])


def commit(s: Position, body: Function, frame: Frame) -> Frame:
    """Carries out a `together`, unless its triggers have made that forbidden, and then runs the
    `after` triggers of all its events."""
    up: Frame = frame[1]
    events, _ = _rehearse(s, body, frame[2:])
    if events is not None:
        s.noted = []
        try:
            body(s, *frame[2:])
        finally:
            s.noted = None
        for _, after, *values in reversed(events):
            up = (after, up, *values) if after else up
    return up


def _rehearse(
    s: Position, body: Function, values: Sequence[Any]
) -> tuple[list[Frame] | None, Position]:
    """The group's events, or None if it is refused, and the copy that it ran on."""
    scratch = s.copy()
    events = scratch.noted = []
    try:
        body(scratch, *values)
        judge(s, scratch)
    except Refused as refusal:
        if s.watch and refusal.mark:
            s.watch(refusal.mark)
        _use_up(s, _drawn_in(scratch))
        return None, scratch
    except (GameOver, Abandoned):
        pass
    finally:
        s.fuel = scratch.fuel - len(s.at) // 4
    return events, scratch


def _drawn_in(scratch: Position) -> _Drawn:
    return {slot: scratch.slots[slot] for slot in scratch.code.group_luck}


def _use_up(s: Position, drawn: _Drawn) -> None:
    """A group that does not happen has still had its luck. Else it would meet the same for ever."""
    if not s.as_released:
        for slot, count in drawn.items():
            s.slots[slot] = max(s.slots[slot], count)
