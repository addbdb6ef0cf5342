"""How moves are made in a playout, outside the tree: mostly by what has paid before.

Random moves make a poor forecast, since real players take what they can. So a bot keeps the mean
gain of each kind of move in all its playouts of a game, and needs to be told nothing about it.
"""

from collections.abc import Hashable, Sequence
from random import Random

from cardwright.engine.moves import Move, category

_RANDOM_SHARE = 0.2
_UNTRIED = (0, float("inf"))


class RolloutPolicy:
    def __init__(self) -> None:
        #: The largest change of standing in one playout: the scale of this game's numbers.
        self.swing = 0.0
        self._gains: dict[Hashable, tuple[int, float]] = {}

    def pick(self, moves: Sequence[Move], rng: Random) -> int:
        """It always draws two numbers, so that playouts with the same luck stay in step."""
        roll, place = rng.random(), rng.random()
        if roll < _RANDOM_SHARE or len(moves) == 1:
            return int(place * len(moves))
        gains = [self._gains.get(category(move), _UNTRIED)[1] for move in moves]
        most = max(gains)
        best = [index for index, gain in enumerate(gains) if gain == most]
        return best[int(place * len(best))]

    def learn(self, move: Move, gain: float) -> None:
        kind = category(move)
        count, mean = self._gains.get(kind, (0, 0.0))
        self._gains[kind] = count + 1, mean + (gain - mean) / (count + 1)
