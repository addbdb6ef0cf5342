"""All that a bot may ask of a game. The runtime has one answer, and `bots.engine_world` another."""

from typing import Protocol

#: How a playout stands. It is stuck when a rule has run away.
GOING, OVER, FAILED, STUCK = range(4)
#: Why a bot has stopped thinking.
DONE, PAUSED, WANTS_SAMPLE = range(3)


class World(Protocol):
    def redeal(self, luck: int) -> None:
        """Draws a sample of the decision."""

    def rewind(self) -> None:
        """Goes back to the sample, whose shuffles will fall as they did before."""

    def index_of(self, move: int) -> int:
        """Where one of the real decision's moves is among the sample's."""

    def count_moves(self) -> int:
        """Some of them may turn out not to be allowed. It is 0 unless the playout is going."""

    def kind_of(self, index: int) -> int:
        """The same for moves that are alike, or -1 for one that is known not to be allowed."""

    def allows(self, index: int) -> bool: ...

    def make_move(self, index: int, may_be_last: bool) -> None:
        """If it may be the last, the next turn's moves need not be listed yet."""

    def is_blind(self, index: int) -> bool:
        """Whether the move picks a card that its seat cannot see."""

    def suppose(self, index: int, luck: int) -> None:
        """Makes the move with such cards dealt anew, from what its seat knows."""

    def take_back(self) -> None:
        """Undoes `suppose`."""

    def status(self) -> int: ...

    def deciding(self) -> int: ...

    def turn_now(self) -> int: ...

    def points_of(self, seat: int, by_progress: bool) -> int: ...

    def winning(self) -> int:
        """The winners, as a mask."""

    def outlook(self) -> int:
        """A hash of what the deciding seat sees, and has seen of the moves since the sample."""

    def is_tired(self) -> bool:
        """Whether it is time to let the caller look at the clock and the keyboard."""
