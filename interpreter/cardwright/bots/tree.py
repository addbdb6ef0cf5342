"""The search tree. A node is an information set: all that the deciding seat has seen.

So no seat in a playout acts on a card, or on a secret choice, that it could not know.
"""

from collections.abc import Iterator, Sequence
from math import log, sqrt

from attrs import define

from cardwright.engine.moves import Move, option_of, phrases
from cardwright.engine.position import Position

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
        """Until it has had visits enough to try its moves, habit is the better guide."""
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

    def node(self, s: Position, made: Sequence[tuple[int, Move]]) -> Node:
        """`made` has the seats and moves that led here from the root."""
        key = hash((s.seat, len(s.legal), *_moves(s, made), *_cards(s), *_variables(s)))
        if node := self._nodes.get(key):
            return node
        node = Node([0] * len(s.legal), [0.0] * len(s.legal))
        if len(self._nodes) < _MOST_NODES:
            self._nodes[key] = node
        return node


def _moves(s: Position, made: Sequence[tuple[int, Move]]) -> Iterator[str]:
    def knows(card: int) -> bool:
        return bool(s.known[card] >> s.seat & 1)

    for mover, move in made:
        if mover == s.seat or not option_of(move).secret:
            yield " ".join(phrases(move, None if mover == s.seat else knows))


def _cards(s: Position) -> list[int]:
    zones, bit = len(s.zones), 1 << s.seat
    places = zip(s.layout.face_of, s.at, s.known, strict=True)
    return sorted([face * zones + zone for face, zone, seats in places if seats & bit])


def _variables(s: Position) -> Iterator[str]:
    layout = s.layout
    for variable in layout.variables:
        for owner in {"game": [0], "player": range(1, layout.seats + 1)}.get(variable.per, ()):
            if layout.slot_sees.get(variable.slot + owner, -1) >> s.seat & 1:
                yield str(s.slots[variable.slot + owner])
