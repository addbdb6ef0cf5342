"""The language's operations on lists that take more than a line of generated code."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import comb
from typing import Any, NoReturn

from cardwright import limits
from cardwright.engine.position import Position
from cardwright.engine.signals import OutOfSteps, RuleFault
from cardwright.text import listing

_FEW = 16
_LISTS = (list, tuple, range)
_LOOP_HINT = "does a loop feed it?"


def spend(s: Position, steps: int) -> None:
    s.fuel -= steps
    if s.fuel < 0:
        raise OutOfSteps


def too_large() -> NoReturn:
    raise RuleFault(f"a number has grown past the limit of {limits.NUMBER:,}", _LOOP_HINT)


def divided_by_zero() -> NoReturn:
    raise RuleFault("this divides by zero", 'test the number first, with "if"')


def without_end(rules: Sequence[str]) -> NoReturn:
    names = sorted({*rules})
    does = "set each other off" if names[1:] else "sets itself off"
    hint = 'make one of them leave its test false, or start it with "once each turn"'
    raise RuleFault(f'the "whenever" of {listing(names)} {does} without end', hint)


def make_room(s: Position, size: int, steps: int | None = None) -> None:
    """Unless `steps` says otherwise, each item takes one."""
    if size > limits.LIST_ITEMS:
        raise RuleFault(
            f"a list has grown past the limit of {limits.LIST_ITEMS:,} items", _LOOP_HINT
        )
    spend(s, size if steps is None else steps)


def numbers_between(s: Position, first: int, last: int) -> range:
    make_room(s, max(last - first + 1, 0))
    return range(first, last + 1)


def joined(s: Position, lists: Sequence[Sequence[Any]]) -> list[Any]:
    size = sum(map(len, lists))
    if size > limits.LIST_ITEMS or size > s.fuel:
        make_room(s, size)
    s.fuel -= size
    whole: list[Any] = []
    for items in lists:
        whole += items
    return whole


def as_tuples(items: Sequence[Any]) -> tuple[Any, ...]:
    """A copy that can be compared and hashed, however its lists were made."""
    nested = items and isinstance(items[0], _LISTS)
    return tuple(map(as_tuples, items)) if nested else tuple(items)


def spend_on(s: Position, items: Sequence[Any], each: int) -> None:
    """Charges for every item at every depth, and every letter. One list can hold another many
    times over at no cost, so this must come before it is copied or written out."""
    if items and isinstance(items[0], _LISTS) and items[0] and type(items[0][0]) is int:
        spend(s, each * (len(items) + sum(map(len, items))))
        return
    spend(s, each * len(items))
    for item in items:
        if type(item) is int:
            continue
        if isinstance(item, str):
            spend(s, len(item))
        elif isinstance(item, _LISTS):
            if item and isinstance(item[0], int):
                spend(s, each * len(item))
            else:
                spend_on(s, item, each)


def without(items: Sequence[Any], unwanted: Sequence[Any]) -> list[Any]:
    """Each unwanted item takes out one that equals it."""
    if len(unwanted) < _FEW and not (items and isinstance(items[0], _LISTS)):
        kept = [*items]
        for item in unwanted:
            if item in kept:
                kept.remove(item)
        return kept
    counts = Counter(as_tuples(unwanted))
    kept = []
    for item in as_tuples(items):
        counts[item] -= 1
        if counts[item] < 0:
            kept.append(item)
    return kept


def matching(s: Position, cards: Sequence[int], names: Sequence[int]) -> list[int]:
    """One card for each name, as far as there are any."""
    face_of = s.layout.face_of
    wanted = dict.fromkeys(names, 0)
    for name in names:
        wanted[name] += 1
    found = []
    for card in cards:
        if wanted.get(face_of[card]):
            wanted[face_of[card]] -= 1
            found.append(card)
    return found


def subsets(s: Position, items: Sequence[Any], size: int | None) -> list[tuple[Any, ...]]:
    """Those of one size, or all that are not empty."""
    sizes = range(1, len(items) + 1) if size is None else [size] if size >= 0 else []
    found: list[tuple[Any, ...]] = []
    for each in sizes:
        count = len(found) + comb(len(items), each)
        make_room(s, count, count * (1 + each))
        found += combinations(items, each)
    return found


def sorted_by(items: Sequence[Any], keys: Sequence[Any]) -> list[Any]:
    return [items[place] for place in sorted(range(len(items)), key=keys.__getitem__)]


def best_sum(terms: Sequence[int], fewest: int, most: int, highest: bool) -> int:
    """The highest or the lowest that so many of the terms can come to."""
    ranked = sorted(terms, reverse=highest)
    return sum(ranked[:fewest]) + sum(x for x in ranked[fewest:most] if (x > 0) == highest)
