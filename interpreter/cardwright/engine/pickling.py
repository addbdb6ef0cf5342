"""A state as a pickle holds it: where the game began, and its moves.

A position holds generated functions, and a log that is nested as deep as the game is long. Neither
can be pickled, so unpickling plays the game again.
"""

from __future__ import annotations

import pickle
from collections import deque
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary, WeakValueDictionary

from cardwright.diagnostics import RulebookError
from cardwright.engine import retracing
from cardwright.engine.moves import Move
from cardwright.engine.observation import Outcome
from cardwright.engine.retracing import Arranged, Past, Sampled

#: Unpickling a game compiles it. That is done once for all its states, and not at all in the
#: process that has the game already.
_PACKED: WeakKeyDictionary[object, bytes] = WeakKeyDictionary()
_AT_HAND: WeakValueDictionary[bytes, object] = WeakValueDictionary()


class Recipe(NamedTuple):
    #: The pickled origin; or for a sample, the recipe of its source and the seat.
    origin: bytes | tuple[Recipe, int]
    seed: int
    #: Each move's text, and the values that it picks, by which it is quickly found among many.
    moves: list[tuple[str, tuple[Any, ...]]]
    drawn: list[Outcome]


def recipe_of(past: Past) -> Recipe:
    origin = past.origin
    moves = [(str(move), _picks(move)) for move in retracing.moves_in(past)]
    if isinstance(origin, Sampled):
        return Recipe((recipe_of(origin.past), origin.seat), origin.seed, moves, [])
    drawn = retracing.outcomes_in(past) if isinstance(origin, Arranged) else []
    return Recipe(packed(origin), past.seed, moves, drawn)


def state_from(recipe: Recipe) -> Any:
    """The `State`. One whose last move met a faulty rule has met it again."""
    moves = recipe.moves
    if not isinstance(recipe.origin, bytes):
        source, seat = recipe.origin
        state = state_from(source).sample(seat, recipe.seed)
    elif isinstance(origin := unpacked(recipe.origin), Arranged):
        states = origin.retrace(recipe.seed, recipe.drawn, [text for text, _ in moves])
        state = deque(states, maxlen=1)[0]
        moves = moves[len(state.history()) :]
    else:
        state = origin.start(recipe.seed)
    with suppress(RulebookError):
        for text, picks in moves:
            alike = (move for move in state.moves() if _picks(move) == picks)
            state.play(next((move for move in alike if str(move) == text), text))
    return state


def packed(origin: object) -> bytes:
    """A game, or another origin, pickled."""
    if (data := _PACKED.get(origin)) is None:
        data = _PACKED[origin] = pickle.dumps(origin)
    _AT_HAND[data] = origin
    return data


def unpacked(data: bytes) -> Any:
    return _AT_HAND.get(data) or _loaded(data)


@lru_cache(maxsize=8)
def _loaded(data: bytes) -> Any:
    origin = pickle.loads(data)
    _PACKED[origin] = data
    return origin


def _picks(move: Move) -> tuple[Any, ...]:
    return move._values[: len(move._option.picks)]
