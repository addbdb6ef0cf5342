"""The search tree. A node is an information set: all that the deciding seat has seen.

So no seat in a playout acts on a card, or on a secret choice, that it could not know.
"""

from collections.abc import Sequence
from math import log, sqrt

from attrs import define

from cardwright.engine.moves import Move
from cardwright.engine.readings import outlook_hash
from cardwright.engine.state import State

_EXPLORATION = 0.7
_MOST_NODES = 200_000


@define
class Node:
    """For each legal move: how often it was tried, and its total worth to the deciding seat."""

    tries: list[int]
    totals: list[float]
    visits: int = 0

    @property
    def ripe(self) -> bool:
        """Until it has had visits enough to try its moves, the rollout policy guides better."""
        return self.visits >= 2 * len(self.tries)

    def best(self, scale: float) -> int:
        """UCB1."""
        if 0 in self.tries:
            return self.tries.index(0)
        doubt = _EXPLORATION * scale * sqrt(log(self.visits))
        bounds = [t / n + doubt / sqrt(n) for t, n in zip(self.totals, self.tries, strict=True)]
        return bounds.index(max(bounds))

    def add(self, index: int, worth: float) -> None:
        self.visits += 1
        self.tries[index] += 1
        self.totals[index] += worth


class Tree:
    def __init__(self) -> None:
        self._nodes: dict[int, Node] = {}

    def node(self, state: State, made: Sequence[tuple[int, Move]]) -> Node:
        """`made` has the seats and moves that led here from the root."""
        key = outlook_hash(state, made)
        if node := self._nodes.get(key):
            return node
        node = Node([0] * len(state.moves()), [0.0] * len(state.moves()))
        if len(self._nodes) < _MOST_NODES:
            self._nodes[key] = node
        return node
