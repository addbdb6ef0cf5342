"""What a bot is given, and what it must do with it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from cardwright.engine.moves import Move
    from cardwright.engine.state import State


class Decision:
    """The question that a state puts to one seat, with no more than that seat may know."""

    __slots__ = ("_state", "moves", "seat")

    def __init__(self, state: State) -> None:
        if state.seat is None:
            raise ValueError("the game is over, so there is nothing to decide")
        self._state = state
        self.seat: int = state.seat
        self.moves: Sequence[Move] = state.moves()

    def view(self) -> dict[str, Any]:
        """All that the seat may know, as JSON-ready data."""
        return self._state.view(self.seat)

    def sample(self, seed: int) -> State:
        """A state that the seat cannot tell from the real one. It is the bot's to play on."""
        return self._state.sample(self.seat, seed)


def state_behind(decision: Decision) -> State:
    """For the built-in bots, which hand the kernel samples of it."""
    return decision._state  # noqa: SLF001


class Bot(Protocol):
    """One seat's player for one game."""

    def choose(self, decision: Decision) -> Move:
        """One of `decision.moves`."""
