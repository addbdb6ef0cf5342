"""Running frames from one decision to the next, and ending the game."""

from collections.abc import Callable, Sequence
from typing import Any

from cardwright import limits
from cardwright.engine import cards, faults, groups
from cardwright.engine.code import Frame, Function
from cardwright.engine.observation import Result
from cardwright.engine.position import Position
from cardwright.engine.signals import Abandoned, GameOver, RuleFault

#: Everything by which generated code breaks off.
SIGNALS = (Abandoned, GameOver, RuleFault, RecursionError)


def begin(s: Position, arrange: Callable[[Position], None] | None = None) -> None:
    """Runs the set-up, then `arrange`, then the play."""
    frame: Frame = (s.code.entries["play"], (_played_out, None))
    if arrange:
        frame = (_arranged, frame, arrange)
    run(s, (s.code.entries["setup"], frame))


def run(s: Position, frame: Frame | None) -> None:
    while frame:
        try:
            while frame:
                frame = frame[0](s, frame)
        except SIGNALS as signal:
            frame = recover(s, frame, signal)


def recover(s: Position, frame: Frame | None, signal: Exception) -> Frame | None:
    """Where play goes on after a signal was raised in this frame."""
    if isinstance(signal, GameOver):
        _finish(s, signal.winners)
        return None
    if isinstance(signal, Abandoned):
        rest = frame
        while rest and rest[0] is not action_over:
            groups.unwind(s, rest)
            rest = rest[1]
        if rest:
            s.cancelled = False
            return rest
        hint = 'to leave this rule, write "stop"; to stop an event, "cancel"'
        signal = RuleFault("there is no action to abandon", hint).with_traceback(
            signal.__traceback__
        )
    raise faults.located(s, frame, signal) from None


def ask_again(s: Position) -> None:
    """Puts the pending decision afresh, after the position was changed from outside."""
    s.picking, s.fuel = None, limits.STEPS
    if s.result is None:
        run(s, s.frame)


def evaluate(s: Position, function: Function, *values: Any) -> Any:
    """Calls a compiled rule that cannot pause, such as the score, on a budget of its own."""
    s.fuel = limits.STEPS
    try:
        return function(s, *values)
    except (RuleFault, RecursionError) as fault:
        raise faults.located(s, None, fault) from None


def scores(s: Position, entry: str = "score") -> dict[int, int] | None:
    """Each seat's running `score` or `progress`, if the rulebook defines it."""
    function = s.code.entries.get(entry)
    if function is None:
        return None
    found, s.fuel = {}, limits.STEPS
    try:
        for seat in range(1, s.layout.seats + 1):
            found[seat] = function(s, seat)
    except (RuleFault, RecursionError) as fault:
        raise faults.located(s, None, fault) from None
    return found


def action_over(s: Position, frame: Frame) -> Frame:
    """Stands on the stack below each action, for `abandon` to unwind to."""
    return frame[1]  # type: ignore[no-any-return]


def _arranged(s: Position, frame: Frame) -> Frame:
    frame[2](s)
    return frame[1]  # type: ignore[no-any-return]


def _played_out(s: Position, frame: Frame) -> None:
    _finish(s, None)


def _finish(s: Position, named: Sequence[int] | None) -> None:
    if s.layout.top_piles:
        cards.show_tops(s, s.layout.top_piles)
    points = scores(s)
    winners = []
    if named is not None:
        winners = sorted({*named} - {0})
    elif points:
        best = (min if s.layout.goal.lowest_wins else max)(points.values())
        for seat in points:
            if points[seat] == best:
                winners.append(seat)
    if winners and s.layout.goal.together:
        winners = [*range(1, s.layout.seats + 1)]
    points = points or {seat: int(seat in winners) for seat in range(1, s.layout.seats + 1)}
    s.result = Result(tuple(winners), points)
    s.seat, s.frame, s.legal, s.picking, s.secrets = 0, (), (), None, ()
