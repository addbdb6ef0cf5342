"""The search tree. A node is an information set: all that the deciding seat has seen.

So no seat in a playout acts on a card, or on a secret choice, that it could not know. A node is a
run of numbers: its key, the next node with the same hash, its visits, and then for each move how
often it was tried and its total worth to the deciding seat.
"""

from cardwright.kernel.search.world import World
from cardwright.kernel.subset import Ints, single

_KEY, _NEXT, _VISITS, _MOVES = range(4)
_WORDS_A_PLAYOUT = 24
_MOST_WORDS = 1 << 20
_EXPLORATION_IN_100 = 70


@single
class Tree:
    nodes: Ints
    used: int
    buckets: Ints

    def __init__(self, expected: int) -> None:
        self.nodes = [0] * min(_WORDS_A_PLAYOUT * expected + 256, _MOST_WORDS)
        self.used = 1
        self.buckets = [0] * (len(self.nodes) >> 4)

    def node_for(self, key: int, count: int) -> int:
        """0 if it is new and there is no room."""
        bucket = key % len(self.buckets)
        node = self.buckets[bucket]
        key = key << 8 ^ count
        while node and self.nodes[node + _KEY] != key:
            node = self.nodes[node + _NEXT]
        if not node and self.used + _MOVES + 2 * count <= len(self.nodes):
            node = self.used
            self.used += _MOVES + 2 * count
            self.nodes[node + _KEY] = key
            self.nodes[node + _NEXT] = self.buckets[bucket]
            self.buckets[bucket] = node
        return node

    def visits_of(self, node: int) -> int:
        return self.nodes[node + _VISITS]

    def most_promising(self, world: World, node: int, count: int, scale: int) -> int:
        """By UCB1."""
        doubt = scale * _EXPLORATION_IN_100 // 100 * _root(_log(self.visits_of(node)))
        best, most = 0, -(1 << 62)
        for index in range(count):
            tries = self.nodes[node + _MOVES + 2 * index]
            bound = 1 << 62
            if tries:
                total = self.nodes[node + _MOVES + 2 * index + 1]
                bound = total // tries + doubt // _root(tries << 8)
            if bound > most and world.allows(index):
                best, most = index, bound
        return best

    def add_visit(self, node: int, index: int, worth: int) -> None:
        self.nodes[node + _VISITS] += 1
        self.nodes[node + _MOVES + 2 * index] += 1
        self.nodes[node + _MOVES + 2 * index + 1] += worth


def _log(number: int) -> int:
    """About 256 times the natural logarithm."""
    found = 0
    while number > 1:
        number >>= 1
        found += 177
    return found + 64


def _root(number: int) -> int:
    root, bit = 0, 1
    while bit * bit <= number:
        bit <<= 1
    while bit:
        if (root + bit) * (root + bit) <= number:
            root += bit
        bit >>= 1
    return root
