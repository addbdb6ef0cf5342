"""Another history that a seat cannot tell from the true one."""

from random import Random

from cardwright.research.tree import CHANCE, OVER, Node

#: A search is made only where few histories are as long as the true one, and then only so far.
_RARITY, _LONGEST, _EFFORT = 10**9, 100, 3_000


def resampled(node: Node, seat: int, rng: Random) -> Node:
    """In a small game it has a whole history of its own, drawn with the odds of chance, so every
    seat's key is one that a solver has met. In a large one it is the engine's sample."""
    if node.seat == CHANCE:
        raise ValueError("a state can be resampled at a decision, and not while chance is drawing")
    if node.rarity <= _RARITY and len(node.steps()) <= _LONGEST:
        search = _Search(node, seat, rng)
        while search.effort > 0:
            if found := search.onwards(node.tree.root):
                return found
    return node.sampled(seat, rng.getrandbits(64))


class _Search:
    """Plays from the start, and gives up as soon as the seat sees anything that it did not see."""

    def __init__(self, goal: Node, seat: int, rng: Random) -> None:
        self.effort, self._seat, self._rng = _EFFORT, seat, rng
        self._goal = goal.seat, goal.key(seat)
        #: Each key that the seat has had, with its own action there.
        self._seen: dict[str, int | None] = {goal.key(seat): None}
        node = goal.tree.root
        for action in goal.steps():
            assert isinstance(action, int)
            if node.seat != CHANCE:
                self._seen[node.key(seat)] = action if node.seat == seat else None
            node = node.child(action)

    def onwards(self, node: Node) -> Node | None:
        self.effort -= 1
        while node.seat == CHANCE:
            actions, odds = zip(*node.odds(), strict=True)
            node = node.child(self._rng.choices(actions, odds)[0])
            self.effort -= 1
        key = node.key(self._seat)
        if (node.seat, key) == self._goal:
            return node
        if key not in self._seen or node.seat == OVER or self.effort <= 0:
            return None
        if (own := self._seen[key]) is not None:
            return self.onwards(node.child(own))
        # Nothing is read into another seat's choices: any that looks the same will do.
        for action in self._rng.sample(node.actions, len(node.actions)):
            if self.effort > 0 and (found := self.onwards(node.child(action))):
                return found
        return None
