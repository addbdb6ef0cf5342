"""Deciding whether a selection can be finished, by its counts and sums.

Sixty cards have too many combinations to try, and few totals. Each set of totals is one bit of a
large number, so adding a card to every combination so far is one shift. For each set that can be
reached, one combination stands for all, and the action's own lines are run on it.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from math import gcd, prod
from typing import Any, NamedTuple

from cardwright.engine.lists import spend
from cardwright.engine.picking import Totals, Trait
from cardwright.engine.position import Position

#: The most sets of totals that are kept. Past it, the search goes combination by combination.
_MOST_BITS = 1 << 24
#: Where a combination does not stand for all with its totals, so many more are tried.
_GUESSES = 50
_NOT_ZERO = re.compile(rb"[^\0]")


class _Axis(NamedTuple):
    """One total. Its values are `lowest + unit * step`, for each step below `size`."""

    lowest: int
    unit: int
    size: int
    #: How many bits lie between one step and the next.
    stride: int


class Reckoning:
    """For one selection in one position. It remembers what it has ruled out."""

    def __init__(self, s: Position, totals: Totals, pool: Sequence[Any], sizes: range) -> None:
        columns = [*zip(*(totals.terms(s, item) for item in pool), strict=True)]
        own, joint, self.is_exact = len(columns), {*totals.joint}, totals.is_exact
        if totals.traits is not None:
            tried = _columns_tried(s, totals.traits, pool)
            # Cards move one by one, so a sum that can fall may pass a ban's limit and come back.
            self.is_exact &= totals.is_at_once or all(min(column) >= 0 for column in tried)
            more = [column for column in dict.fromkeys(tried) if column not in columns]
            if _bits(columns + more) <= _MOST_BITS:
                columns += more
                joint |= {0, *map(columns.index, tried)}
            else:
                self.is_exact = False
        self.fits = _bits(columns) <= _MOST_BITS
        if not self.fits:
            return
        axes = _axes(columns)
        self._joint = [axes[number] for number in sorted(joint)]
        self._bits = axes[-1].stride * axes[-1].size
        self._start = sum(-axis.lowest // axis.unit * axis.stride for axis in axes)
        self._shifts = {
            item: sum(
                column[at] // x.unit * x.stride for column, x in zip(columns, axes, strict=True)
            )
            for at, item in enumerate(pool)
        }
        self._open = self._where(axes[0], sizes.__contains__)
        for number, axis in enumerate(axes[:own]):
            self._open &= self._where(axis, lambda value: totals.allows(s, number, value))  # noqa: B023
            spend(s, axis.size)
        self._refused: set[tuple[int, ...]] = set()
        self._legal: list[Counter[int]] = []
        self._hopeless: set[tuple[int, ...]] = set()

    def _where(self, axis: _Axis, allows: Callable[[int], bool]) -> int:
        """The sets of totals in which this one has a value that is allowed."""
        values = (axis.lowest + axis.unit * step for step in reversed(range(axis.size)))
        digits = "".join(("1" if allows(value) else "0") * axis.stride for value in values)
        return int(digits * (self._bits // len(digits)), 2)

    def find(
        self,
        s: Position,
        picked: tuple[Any, ...],
        rest: Sequence[Any],
        is_legal: Callable[[tuple[Any, ...]], object],
    ) -> bool | None:
        """Whether the rest of the pool can make the picked items legal. None if that is open."""
        if not self.is_exact:
            return self._search(s, picked, rest, is_legal)
        # Items with the same terms are alike, and one legal combination answers for all its parts.
        terms = Counter(map(self._shifts.__getitem__, picked))
        if any(terms <= legal for legal in self._legal):
            return True
        key = tuple(sorted(terms.elements()))
        if key in self._hopeless:
            return False
        if not (found := self._search(s, picked, rest, is_legal)):
            self._hopeless.add(key)
        return found

    def _search(
        self,
        s: Position,
        picked: tuple[Any, ...],
        rest: Sequence[Any],
        is_legal: Callable[[tuple[Any, ...]], object],
    ) -> bool | None:
        shifts = [self._shifts[item] for item in rest]
        reached = [1 << (self._start + sum(map(self._shifts.__getitem__, picked)))]
        # Where totals only grow, those past the last that is open lead nowhere.
        useful = (1 << (self._open.bit_length() if min(shifts, default=0) >= 0 else self._bits)) - 1
        for shift in shifts:
            last = reached[-1]
            reached.append(last | (last << shift if shift >= 0 else last >> -shift) & useful)
        spend(s, len(rest) * (10 + self._bits // 20_000))
        if not reached[-1] & self._open:
            return False
        layers = [
            bits.to_bytes(reached[-1].bit_length() // 8 + 1, "little") for bits in reached[:-1]
        ]
        guesses = 0 if self.is_exact else _GUESSES
        for place in _places(reached[-1] & self._open):
            spend(s, 5)
            steps = tuple([place // axis.stride % axis.size for axis in self._joint])
            if steps in self._refused:
                if not guesses:
                    continue
                guesses -= 1
            if is_legal(whole := picked + _combination(place, rest, shifts, layers)):
                self._legal.append(Counter(map(self._shifts.__getitem__, whole)))
                return True
            self._refused.add(steps)
        if self.is_exact:
            self._open &= ~reached[-1]
            return False
        return None


def _columns_tried(
    s: Position, traits: Sequence[Trait], pool: Sequence[Any]
) -> list[tuple[int, ...]]:
    """The totals that settle a trial: those of the traits, and of how each card stands now."""
    layout = s.layout

    def standing(card: int) -> Hashable:
        variables = [repr(s.slots[each.slot + card]) for each in layout.card_variables]
        is_special = card in layout.listeners or card in s.hosts or card in s.hosts.values()
        return s.at[card], s.known[card] >> s.seat & 1, card if is_special else 0, *variables

    columns = []
    for trait in (*traits, Trait(standing, False)):
        values = [*map(trait.of, pool)]
        if trait.is_added:
            columns.append(tuple(values))
        else:
            kinds = [*dict.fromkeys(map(repr, values))][1:]
            columns += [tuple([int(repr(value) == kind) for value in values]) for kind in kinds]
    return columns


def _axes(columns: Sequence[Sequence[int]]) -> list[_Axis]:
    axes, stride = [], 1
    for column in columns:
        unit = gcd(*column) or 1
        size = sum(map(abs, column)) // unit + 1
        axes.append(_Axis(sum(term for term in column if term < 0), unit, size, stride))
        stride *= size
    return axes


def _bits(columns: Sequence[Sequence[int]]) -> int:
    return prod(axis.size for axis in _axes(columns))


def _places(bits: int) -> Iterator[int]:
    data = bits.to_bytes(bits.bit_length() // 8 + 1, "little")
    for found in _NOT_ZERO.finditer(data):
        byte = data[found.start()]
        yield from (8 * found.start() + bit for bit in range(8) if byte >> bit & 1)


def _combination(
    place: int, items: Sequence[Any], shifts: Sequence[int], layers: Sequence[bytes]
) -> tuple[Any, ...]:
    """Items that reach this place. Each layer holds what was reached without the later items."""
    taken = []
    for at in reversed(range(len(items))):
        if not layers[at][place >> 3] >> (place & 7) & 1:
            taken.append(items[at])
            place -= shifts[at]
    return tuple(reversed(taken))
