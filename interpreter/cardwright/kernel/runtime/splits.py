"""Finding groups and runs in a list, and the best lists that have no item in common."""

from cardwright.kernel.runtime.arena import appended, sliced, with_last, zeros
from cardwright.kernel.runtime.lists import (
    comes_before,
    entry_for,
    has_room,
    hash_table,
    sorted_by,
    unique,
)
from cardwright.kernel.runtime.position import s, spend, sure
from cardwright.kernel.subset import Ints, Values, record

#: The bits of a word that a set uses.
_BITS = 48


@record
class Ways:
    """For each way to split: the set of items that it has used, its total, and its lists."""

    way_used: list[Ints]
    way_worth: Ints
    way_taken: list[Ints]
    way_table: Ints


def grouped(items: Values, keys: Ints) -> list[Values]:
    for key in keys:
        sure(key)
    items, keys = sorted_by(items, keys), sorted_by(keys, keys)
    groups: list[Values] = []
    start = 0
    for end in range(1, len(keys) + 1):
        if end == len(keys) or keys[end] != keys[start]:
            groups.append(sliced(items, start, end))
            start = end
    return groups


def runs_in(items: Values, keys: Ints, fewest: int) -> list[Values]:
    if len(items) < fewest:
        return []
    groups, ranks = grouped(items, keys), unique(sorted_by(keys, keys))
    found: list[Values] = []
    for low in range(len(ranks)):
        if not _is_among(ranks[low] + max(fewest, 1) - 1, ranks):
            continue
        high, ways = low, 1
        while high < len(ranks) and ranks[high] == ranks[low] + high - low:
            ways = min(ways * len(groups[high]), 1 << 32)
            high += 1
            if high - low >= fewest:
                if not has_room(len(found) + ways, ways * (high - low)):
                    return []
                for way in range(ways):
                    found.append(_one_from_each(groups, low, high, way))
        spend(high - low)
    return found


def _is_among(number: int, ordered: Ints) -> bool:
    low, high = 0, len(ordered)
    while low + 1 < high:
        middle = (low + high) >> 1
        if ordered[middle] > number:
            high = middle
        else:
            low = middle
    return ordered[low] == number


def _one_from_each(groups: list[Values], low: int, high: int, way: int) -> Values:
    taken = zeros(high - low)
    for index in range(high - 1, low - 1, -1):
        taken[index - low] = groups[index][way % len(groups[index])]
        way //= len(groups[index])
    return taken


def best_split(lists: list[Values], values: Ints) -> list[Values]:
    useful: Ints = []
    for index in range(len(values)):
        if sure(values[index]) > 0 and sure(lists[index]):
            useful.append(index)
    taken = useful if len(useful) < 2 else _best_way(lists, values, useful)
    best: list[Values] = []
    for index in taken:
        best.append(lists[index])
    return best


def _best_way(lists: list[Values], values: Ints, useful: Ints) -> Ints:
    items: Values = []
    for index in useful:
        for item in lists[index]:
            items.append(item)
    items = unique(items)
    bits = hash_table(len(items))
    for bit in range(len(items)):
        bits[entry_for(bits, items, items[bit])] = bit + 1
    count, size = len(useful), len(items) // _BITS + 1
    width = 1 + ((count + len(items)) >> 6)
    spend(width * (count + len(items)))
    masks, to_come = zeros(count), zeros(count)
    to_come[count - 1] = zeros(size)
    for step in range(count - 1, -1, -1):
        mask = masks[step] = zeros(size)
        for item in lists[useful[step]]:
            bit = max(bits[entry_for(bits, items, item)] - 1, 0)
            mask[bit // _BITS] |= 1 << bit % _BITS
        if step:
            to_come[step - 1] = _united(to_come[step], mask, [])
    ways = Ways([zeros(size)], [0], [[]], [])
    for step in range(count):
        spend(10 * width * len(ways.way_used))
        if s.signal:
            return []
        after = Ways([], [], [], hash_table(2 * len(ways.way_used)))
        for way in range(len(ways.way_used)):
            used, worth, taken = ways.way_used[way], ways.way_worth[way], ways.way_taken[way]
            _add_way(after, _united(used, used, to_come[step]), worth, taken)
            if _are_apart(used, masks[step]):
                used = _united(used, masks[step], to_come[step])
                _add_way(after, used, worth + values[useful[step]], with_last(taken, useful[step]))
        ways = after
    return ways.way_taken[0]


def _united(one: Ints, other: Ints, within: Ints) -> Ints:
    both = zeros(len(one))
    for word in range(len(one)):
        both[word] = (one[word] | other[word]) & (within[word] if within else -1)
    return both


def _are_apart(one: Ints, other: Ints) -> bool:
    shared = 0
    for word in range(len(one)):
        shared |= one[word] & other[word]
    return not shared


def _add_way(ways: Ways, used: Ints, worth: int, taken: Ints) -> None:
    """Of two ways that have used the same, the better is kept. Ties go to the earlier lists."""
    at = entry_for(ways.way_table, ways.way_used, used)
    if way := ways.way_table[at]:
        best = ways.way_worth[way - 1]
        if worth > best or (worth == best and comes_before(taken, ways.way_taken[way - 1])):
            ways.way_worth[way - 1] = worth
            ways.way_taken[way - 1] = taken
        return
    ways.way_used = appended(ways.way_used, used)
    ways.way_worth = appended(ways.way_worth, worth)
    ways.way_taken = appended(ways.way_taken, taken)
    ways.way_table[at] = len(ways.way_used)
