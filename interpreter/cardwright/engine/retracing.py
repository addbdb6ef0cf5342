"""Playing a game again from where it began, to get back what its position no longer holds.

Play keeps no old positions, and so pays nothing for them. A game is its origin, its seed and the
moves in its log. Those are enough to pass through each of its pauses again, and to pickle it.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

from cardwright.engine import chance, flow, log
from cardwright.engine.layout import Layout
from cardwright.engine.moves import Move
from cardwright.engine.observation import Outcome
from cardwright.engine.position import Position
from cardwright.limits import STEPS


class Past(NamedTuple):
    """All that it takes to reach a position again."""

    layout: Layout
    #: A `Game`, or something `Arranged` or `Sampled`.
    origin: Any
    seed: int
    log: log.Log
    #: What `recall` has worked out so far. Copies of a state share it.
    memo: dict[int, Any]


class Sampled(NamedTuple):
    """The origin of a sample."""

    past: Past
    seat: int
    seed: int


@runtime_checkable
class Arranged(Protocol):
    """The origin of a game that its seed and moves alone do not lead to, such as a saved one."""

    def retrace(self, seed: int, drawn: Sequence[Outcome], moves: Sequence[str]) -> Iterator[Any]:
        """The `State` after the set-up, and after each later step."""


def past_of(s: Position, memo: dict[int, Any]) -> Past:
    return Past(s.layout, s.origin, s.seed, s.log, memo)


def drawn_from(s: Position, memo: dict[int, Any], seat: int, seed: int) -> Position:
    """A sample that knows its origin."""
    from cardwright.engine.sample import sample

    new = sample(s, seat, seed)
    new.origin = Sampled(past_of(s, memo), seat, seed)
    return new


def advance(s: Position, move: Move) -> None:
    """Makes a move that is legal here, or in a position just like this one."""
    s.fuel, s.log = STEPS, (s.log, log.PLAYED, s.seat, move)
    frame = s.frame
    try:
        following = move._option.resume(s, frame, move)
    except flow.SIGNALS as signal:
        following = flow.recover(s, frame, signal)
    flow.run(s, following)


def moves_in(past: Past) -> list[Move]:
    return [entry[2] for entry in log.entries(past.log) if entry[0] == log.PLAYED]


def outcomes_in(past: Past) -> list[Outcome]:
    drawn = (entry for entry in log.entries(past.log) if entry[0] == log.CHANCE)
    return [chance.outcome_of(past.layout, entry) for entry in drawn]


def pauses(past: Past) -> Iterator[Position]:
    """The position at each pause, from the first. Each is good only until the next is taken."""
    origin, moves = past.origin, moves_in(past)
    if isinstance(origin, Arranged):
        states = origin.retrace(past.seed, outcomes_in(past), [*map(str, moves)])
        yield from (state._position for state in states)
        return
    if isinstance(origin, Sampled):
        source = deque(pauses(origin.past), maxlen=1)[0]
        s = drawn_from(source, {}, origin.seat, origin.seed)
    else:
        s = origin.start(past.seed)._position
    yield from onwards(s, moves)


def onwards(s: Position, moves: Sequence[Move]) -> Iterator[Position]:
    """This position, which is played on, and what each move makes of it."""
    yield s
    for move in moves:
        advance(s, move)
        yield s
