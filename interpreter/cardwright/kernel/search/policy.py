"""How moves are made in a playout, outside the tree: mostly by what has paid before.

Random moves make a poor forecast, since real players take what they can. So a bot keeps the mean
gain of each kind of move in all its playouts of a game, and needs to be told nothing about it.
"""

from collections.abc import MutableSequence

from cardwright.kernel.search.luck import below, next_luck
from cardwright.kernel.search.world import World
from cardwright.kernel.subset import single

_KINDS = 4096
#: For each kind its count and its mean, and then the swing.
POLICY_SIZE = 2 * _KINDS + 1
_RANDOM_IN_100 = 20
#: A mean goes by about so many of the latest moves.
_MEMORY = 1000
_UNTRIED = 1 << 60
_SHUNNED = -1


@single
class Policy:
    means: MutableSequence[int]

    def __init__(self, gains: MutableSequence[int]) -> None:
        self.means = gains

    def swing(self) -> int:
        """The largest change of standing in one playout: the scale of this game's numbers."""
        return self.means[POLICY_SIZE - 1]

    def widen(self, change: int) -> None:
        self.means[POLICY_SIZE - 1] = max(self.means[POLICY_SIZE - 1], abs(change))

    def favoured(self, world: World, count: int, luck: int, must_see: bool) -> int:
        """A move that is allowed, and if so asked, one that is not blind."""
        if count == 1:
            return 0
        is_random = below(luck, 100) < _RANDOM_IN_100
        for _ in range(count):
            luck = next_luck(luck)
            index = self._best(world, count, luck, is_random, must_see)
            if world.allows(index):
                return index
        return 0

    def _best(self, world: World, count: int, luck: int, is_random: bool, must_see: bool) -> int:
        best, most, ties = 0, -_UNTRIED, 0
        for index in range(count):
            kind = world.kind_of(index)
            if kind < 0 or (must_see and world.is_blind(index)):
                continue
            at = 2 * (kind & _KINDS - 1)
            gain = self.means[at + 1] if self.means[at] and not is_random else _UNTRIED
            if self.means[at] == _SHUNNED:
                gain = -_UNTRIED
            if gain > most:
                best, most, ties = index, gain, 1
            elif gain == most:
                ties += 1
                luck = next_luck(luck)
                if not below(luck, ties):
                    best = index
        return best

    def shun(self, kind: int) -> None:
        """A move of this kind ran away. It is not made again while there is another."""
        self.means[2 * (kind & _KINDS - 1)] = _SHUNNED

    def learn(self, kind: int, gain: int) -> None:
        at = 2 * (kind & _KINDS - 1)
        if self.means[at] == _SHUNNED:
            return
        count = self.means[at] = min(self.means[at] + 1, _MEMORY)
        self.means[at + 1] += (_MEMORY * gain - self.means[at + 1]) // count
