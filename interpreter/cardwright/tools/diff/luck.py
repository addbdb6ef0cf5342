"""One stream of chance for two games, even when their cards or their rules' names differ.

One side leads and draws from its seed, and the other is given the same outcomes by card name. A
card that only one side has sinks to the bottom of each shuffle, so that the games can stay in step,
unless it is the card that this game is meant to deal into play.

A trial on a scratch copy meets the same chance again, so asking twice gives the same answer.
"""

from collections import Counter
from collections.abc import Sequence

from cardwright.engine.chance import numbers
from cardwright.engine.observation import (
    Outcome,
)

#: A card that is dealt on purpose lies at the very top, or at most this far down.
_DEPTH = 12


class Luck:
    """The fate of one side."""

    def __init__(self, seed: int, surplus: Counter[str], dealt: str) -> None:
        self._seed, self._surplus, self._dealt = seed, surplus, dealt
        self.follow([])

    def follow(self, outcomes: list[Outcome]) -> None:
        """Takes what the leading side has just drawn."""
        self._by_rule, self._by_cards = [*outcomes], [*outcomes]
        self._given: dict[tuple[str, int], Outcome | None] = {}

    def __call__(self, drawn: Outcome, options: Sequence[str]) -> Sequence[str]:
        key = drawn.rule, drawn.occurrence
        if key not in self._given:
            self._given[key] = self._counterpart(drawn, options)
        if given := self._given[key]:
            return given.result
        # A rule may draw until some card turns up, or does not, so now and then luck is left alone.
        if drawn.occurrence % 4 == 0:
            return ()
        if drawn.kind == "shuffle":
            return self._stacked(drawn)
        unwanted = drawn.result[0] != self._dealt and drawn.result[0] in self._surplus
        return [name for name in options if name not in self._surplus] if unwanted else ()

    def _counterpart(self, drawn: Outcome, options: Sequence[str]) -> Outcome | None:
        fitting = [
            (outcome, pool)
            for pool in (self._by_rule, self._by_cards)
            for outcome in pool
            if outcome.kind == drawn.kind
            and (outcome.rule == drawn.rule or pool is self._by_cards)
            and (outcome.result == () or not {*outcome.result}.isdisjoint(options))
        ]
        if not fitting:
            return None
        outcome, pool = fitting[0]
        pool.remove(outcome)
        if outcome in self._by_cards:
            self._by_cards.remove(outcome)
        return outcome

    def _stacked(self, drawn: Outcome) -> list[str]:
        order = [*drawn.result]
        for name in self._surplus.elements():
            if name != self._dealt and name in order:
                order.remove(name)
        # With more copies on one side, it is the last of them that makes the difference.
        copies = order.count(self._dealt)
        key = f"dealt:{self._seed}:{drawn.occurrence}:{drawn.rule}"
        lifted = min(copies, _DEPTH if self._dealt in self._surplus else 1)
        for _ in range(lifted):
            order.remove(self._dealt)
        for number in numbers(key, lifted):
            order.insert(max(0, number % (2 * _DEPTH) - _DEPTH), self._dealt)
        return order
