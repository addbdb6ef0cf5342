"""Finding groups and runs in a list, and the best lists that have no item in common."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from cardwright.engine.lists import make_room, spend
from cardwright.engine.position import Position


def grouped(items: Sequence[Any], keys: Sequence[Any]) -> list[list[Any]]:
    """The items that share a key, from the lowest key up."""
    by_key = _by_key(items, keys)
    return [by_key[key] for key in sorted(by_key)]


def runs_in(
    s: Position, items: Sequence[Any], keys: Sequence[int], fewest: int
) -> list[tuple[Any, ...]]:
    """Every way to take items whose keys go up one at a time: by the first key, then by length."""
    if len(items) < fewest:
        return []
    by_key, found = _by_key(items, keys), list[tuple[Any, ...]]()
    reach = max(fewest, 1) - 1
    for low in sorted(by_key):
        if low + reach not in by_key:
            continue
        steps, ways = list[list[Any]](), 1
        while alike := by_key.get(low + len(steps)):
            steps.append(alike)
            ways *= len(alike)
            if len(steps) >= fewest:
                make_room(s, len(found) + ways, ways * len(steps))
                found += product(*steps)
        spend(s, len(steps))
    return found


def best_split(
    s: Position, lists: Sequence[Sequence[Any]], values: Sequence[int]
) -> list[Sequence[Any]]:
    """The lists with no item in common whose values add up to most. Ties go to the earlier lists.

    The lists are taken or left in turn. Two ways of doing so that have used the same of the items
    which are still to come can go on alike, so only the better is kept. A way is one number: its
    total, followed by a bit for each list, with the first list's highest.
    """
    useful = [place for place, value in enumerate(values) if value > 0 and lists[place]]
    if len(useful) < 2:
        return [lists[place] for place in useful]
    bits: dict[Any, int] = {}
    masks = []
    for place in useful:
        mask = 0
        for item in lists[place]:
            mask |= bits.setdefault(item, 1 << len(bits))
        masks.append(mask)
    count, width = len(useful), 1 + (len(useful) + len(bits)) // 64
    spend(s, width * (count + len(bits)))
    to_come = [0] * count
    for step in range(count - 1, 0, -1):
        to_come[step - 1] = to_come[step] | masks[step]
    ways = {0: 0}
    for step, (place, mask, wanted) in enumerate(zip(useful, masks, to_come, strict=True)):
        spend(s, 10 * width * len(ways))
        gain, after = values[place] << count | 1 << count - 1 - step, dict[int, int]()
        for used, way in ways.items():
            if after.get(used & wanted, -1) < way:
                after[used & wanted] = way
            if not used & mask and after.get((used | mask) & wanted, -1) < way + gain:
                after[(used | mask) & wanted] = way + gain
        ways = after
    return [lists[place] for step, place in enumerate(useful) if ways[0] >> count - 1 - step & 1]


def _by_key(items: Sequence[Any], keys: Sequence[Any]) -> dict[Any, list[Any]]:
    by_key: dict[Any, list[Any]] = {}
    for place, key in enumerate(keys):
        if key in by_key:
            by_key[key].append(items[place])
        else:
            by_key[key] = [items[place]]
    return by_key
