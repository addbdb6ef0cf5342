"""Information-set Monte Carlo tree search, made to be useful on small budgets.

An iteration plays one of the seat's moves in a sample, and then on from there: see `playout`.
At the root, moves are compared by sequential halving. All that are left are tried on the same
sample with the same luck, so that the difference between two of them is down to the moves; and
each time a share of the budget is spent, the worse half drops out.
"""

from collections.abc import Callable
from random import Random
from time import perf_counter

from cardwright.bots.decision import Decision
from cardwright.bots.playout import Playouts
from cardwright.bots.rollout_policy import RolloutPolicy
from cardwright.bots.simple import pick
from cardwright.engine.moves import Move

ITERATIONS = 50
#: A first guess, which sets how far a bot on the clock looks at its first decision.
_ITERATIONS_A_SECOND = 500


class SearchBot:
    def __init__(self, seed: int, iterations: int = ITERATIONS, seconds: float = 0) -> None:
        self._rng = Random(seed)
        self._iterations = int(seconds * _ITERATIONS_A_SECOND) if seconds else iterations
        self._seconds = seconds
        self._policy = RolloutPolicy()

    def choose(self, decision: Decision) -> Move:
        moves, rng = decision.moves, self._rng
        if len(moves) == 1:
            return moves[0]
        playouts = Playouts(self._policy, self._iterations)
        spent = self._meter(playouts)
        # Ties, and a budget too small to try every move, must not favour the first in the list.
        left = sorted(range(len(moves)), key=lambda _: rng.random())
        totals = dict.fromkeys(left, 0.0)
        while len(left) > 1 and spent() < 1:
            until = spent() + (1 - spent()) / (len(left) - 1).bit_length()
            first = not playouts.count
            while spent() < until:
                sample, luck = decision.sample(pick(rng, 2**48)), pick(rng, 2**48)
                values = {}
                for index in left:
                    if spent() < 1:
                        values[index] = playouts.run(sample, index, luck)
                if first and values:
                    left, first = [*values], False
                if len(values) == len(left):
                    for index, value in values.items():
                        totals[index] += value
            left.sort(key=lambda index: -totals[index])
            del left[(len(left) + 1) // 2 :]
        if self._seconds:
            self._iterations = playouts.count  # The best guess at how many the next will have.
        return moves[left[0]]

    def _meter(self, playouts: Playouts) -> Callable[[], float]:
        """How much of the budget is spent, from 0 to 1."""
        start = perf_counter()

        def spent() -> float:
            if playouts.stuck:
                return 1
            if self._seconds:
                return (perf_counter() - start) / self._seconds
            return playouts.count / self._iterations

        return spent
