"""Any rulebook as a PettingZoo environment or an OpenSpiel game. See `docs/research.md`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import isfinite
from numbers import Integral, Real
from typing import TYPE_CHECKING

from cardwright.game import Game

if TYPE_CHECKING:
    from cardwright.research.aec import Environment
    from cardwright.research.spiel import SpielGame

__all__ = ["openspiel_game", "pettingzoo_env"]

_EXTRA = ("gymnasium", "numpy", "open_spiel", "pettingzoo", "pyspiel")
#: OpenSpiel wants every game to have a longest length.
_MAX_MOVES = 10_000


def pettingzoo_env(game: Game, max_moves: int | None = None) -> Environment:
    """An `AECEnv`. A game that has not ended after `max_moves` moves is truncated."""
    limit = _checked(game, max_moves)
    with _extra_for("pettingzoo_env"):
        from cardwright.research.aec import Environment
    return Environment(game, limit)


def openspiel_game(
    game: Game, max_moves: int | None = None, utility_range: tuple[float, float] | None = None
) -> SpielGame:
    """A `pyspiel.Game`. It is cut off after `max_moves` moves, or else 10,000. `utility_range` is
    the least and the most that a seat can get, for a game that is played `by amount`."""
    limit, bounds = _checked(game, max_moves), _bounds(utility_range)
    with _extra_for("openspiel_game"):
        from cardwright.research.spiel import wrapped
    return wrapped(game, limit or _MAX_MOVES, bounds)


def _checked(game: object, max_moves: object) -> int | None:
    if not isinstance(game, Game):
        raise TypeError(f"this takes a Game, as cardwright.load gives, not {game!r:.80}")
    if max_moves is None:
        return None
    if isinstance(max_moves, bool) or not isinstance(max_moves, Integral) or int(max_moves) < 1:
        raise ValueError(f"max_moves must be a whole number above 0, not {max_moves!r}")
    return int(max_moves)


def _bounds(given: object) -> tuple[float, float] | None:
    if given is None:
        return None
    match given:
        case (Real() as low, Real() as high) if isfinite(low) and isfinite(high) and low < high:
            return float(low), float(high)
    raise ValueError(f"utility_range must be a lower and a higher number, not {given!r}")


@contextmanager
def _extra_for(function: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if (missing := (error.name or "").partition(".")[0]) not in _EXTRA:
            raise
        raise ModuleNotFoundError(
            f'{function} needs {missing}, which comes with the extra "research": '
            'pip install "cardwright[research]"',
            name=missing,
        ) from None


# OpenSpiel can read a serialised game only once the game is registered with it.
with suppress(ImportError):
    import cardwright.research.spiel  # noqa: F401
