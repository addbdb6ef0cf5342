"""How moves are made in a playout, outside the tree: mostly by what has paid before.

Random moves make a poor forecast, since real players take what they can. So a bot keeps the mean
gain of each kind of move in all its playouts of a game, and needs to be told nothing about it.
"""

from collections.abc import Sequence
from random import Random

from cardwright.engine.moves import Move, Option, option_of

#: An action, and the first card that it names (by its face) or the first other value.
Kind = tuple[Option, object]

_WHIM = 0.2
_UNTRIED = (0, float("inf"))


class RolloutPolicy:
    def __init__(self) -> None:
        #: The largest change of standing in one playout: the scale of this game's numbers.
        self.swing = 0.0
        self._gains: dict[Kind, tuple[int, float]] = {}

    def pick(self, moves: Sequence[Move], rng: Random) -> int:
        """It always draws two numbers, so that playouts with the same luck stay in step."""
        whim, place = rng.random(), rng.random()
        if whim < _WHIM or len(moves) == 1:
            return int(place * len(moves))
        gains = [self._gains.get(_kind(move), _UNTRIED)[1] for move in moves]
        most = max(gains)
        best = [index for index, gain in enumerate(gains) if gain == most]
        return best[int(place * len(best))]

    def learn(self, move: Move, gain: float) -> None:
        kind = _kind(move)
        count, mean = self._gains.get(kind, (0, 0.0))
        self._gains[kind] = count + 1, mean + (gain - mean) / (count + 1)


def _kind(move: Move) -> Kind:
    option = option_of(move)
    if not option.picks:
        return option, None
    kind, value = option.picks[0].type, move._values[0]
    if kind.depth:
        return option, len(value)
    if kind.kind != "card":
        return option, value
    # A card that is picked unseen has a label, and its face must not sway the choice.
    label = move._labels and move._labels[0] and move._labels[0].get(value)
    return option, None if label and not label.named else option.layout.face_of[value]
