"""The bot that does not think."""

from random import Random

from cardwright.bots.decision import Decision
from cardwright.engine.moves import Move


def pick(rng: Random, count: int) -> int:
    """Only `random()` is promised to stay the same from one Python version to the next."""
    return int(rng.random() * count)


class RandomBot:
    def __init__(self, seed: int) -> None:
        self._rng = Random(seed)

    def choose(self, decision: Decision) -> Move:
        return decision.moves[pick(self._rng, len(decision.moves))]
