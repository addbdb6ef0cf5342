"""The language's operations on numbers and lists. In a trial any item may be a stand-in."""

from typing import Any

from cardwright.engine.hashing import (
    HASH_BITS,
    INCREMENT,
    MIXED_BITS,
    MULTIPLIER,
    TEXT,
    TEXT_LENGTH_BITS,
)
from cardwright.kernel.runtime.arena import (
    allocated,
    copy_items,
    is_list,
    sliced,
    trimmed,
    zeros,
)
from cardwright.kernel.runtime.position import (
    FAULT,
    OUT_OF_STEPS,
    UNFORESEEABLE,
    game,
    raise_signal,
    s,
    spend,
    sure,
)
from cardwright.kernel.subset import (
    ABSENT,
    LIST,
    UNKNOWN,
    Ints,
    Values,
    inlined,
    truncated,
    untyped,
)
from cardwright.limits import LIST_ITEMS, NUMBER, STEPS

_FEW = 16
STEPS_A_WORD = 100


@inlined
def lesser(one: int, other: int) -> int:
    return one if one < other else other


@inlined
def greater(one: int, other: int) -> int:
    return one if one > other else other


@inlined
def magnitude(number: int) -> int:
    return -number if number < 0 else number


@inlined
def quotient(number: int, divisor: int) -> int:
    whole = truncated(number, divisor)
    return whole - 1 if number ^ divisor < 0 and whole * divisor != number else whole


@inlined
def remainder(number: int, divisor: int) -> int:
    return number - number // divisor * divisor


def product(one: int, other: int) -> int:
    """One that is past the limit stays past it, where 64 bits would wrap round."""
    if abs(one) | abs(other) < 1 << 31 or not one or abs(other) <= NUMBER // abs(one):
        return one * other
    return NUMBER + 1


def fails() -> int:
    """It gives something that is safe to divide by, and to take as a seat."""
    return raise_signal(FAULT) + 1


@inlined
def hashed(so_far: int, value: int) -> int:
    mixed = ((so_far ^ value) * MULTIPLIER + INCREMENT) & MIXED_BITS
    return (mixed ^ mixed >> 29) & HASH_BITS


def deeply_hashed(so_far: int, value: Any) -> int:
    if not is_list(value):
        return hashed(so_far, value)
    for item in value:
        so_far = deeply_hashed(so_far, item)
    return hashed(so_far, len(value))


@inlined
def equal(one: Any, other: Any) -> bool:
    """For single values."""
    return one == other if one < UNKNOWN and other < UNKNOWN else _equal_unseen(one, other)


def _equal_unseen(one: Any, other: Any) -> bool:
    seen = min(one, other)
    if seen > UNKNOWN:
        return bool(one == other)
    if max(one, other) == UNKNOWN or seen == UNKNOWN or s.at[seen] == UNKNOWN:
        raise_signal(UNFORESEEABLE)
    return False


def same_lists(one: Any, other: Any) -> bool:
    if not is_list(one) or not is_list(other):
        return bool(one == other != UNKNOWN) or equal(one, other)
    if len(one) != len(other):
        return False
    place = 0
    while place < len(one) and same_lists(one[place], other[place]):
        place += 1
    return place == len(one)


@inlined
def holds(item: Any, items: Values) -> bool:
    return place_in(item, items) > 0


def place_in(item: Any, items: Values) -> int:
    """It counts from 1, and is 0 for an item that is not there."""
    if s.is_trial or is_list(item):
        for place in range(len(items)):
            each = items[place]
            if same_lists(item, each) if max(item, each) >= TEXT else item == each:
                return place + 1
        return 0
    return index_in(item, items) + 1


@inlined
def index_in(item: Any, items: Values) -> int:
    """By identity. It is -1 for an item that is not there."""
    for place in range(len(items)):
        if items[place] == item:
            return place
    return -1


def mask_of(seats: Ints) -> int:
    mask = 0
    for seat in seats:
        mask |= 1 << seat
    return mask & ~1


def misses(items: Ints, members: Ints) -> bool:
    """A set is a list of whether each number is in it."""
    count = len(members)
    for item in items:
        if item >= count:
            sure(item)
        elif members[item]:
            return False
    return True


@inlined
def entry(table: Values, key: int) -> Any:
    """A table of functions has gaps, and ends at the last."""
    return table[key] if key < len(table) else 0


@inlined
def last_of(items: Values) -> Any:
    return items[len(items) - 1]


def first_few(items: Values, count: int) -> Values:
    return sliced(items, 0, min(count, len(items)))


def last_few(items: Values, count: int) -> Values:
    return sliced(items, max(len(items) - count, 0), len(items))


def backwards(items: Values) -> Values:
    count = len(items)
    turned = allocated(count + 1)
    for place in range(count):
        turned[place] = items[count - 1 - place]
    return trimmed(turned, count)


def total(numbers: Ints) -> int:
    found = 0
    for number in numbers:
        found = max(min(found + sure(number), 1 << 62), -(1 << 62))
    return found


def _total_length(lists: list[Values]) -> int:
    count = 0
    for items in lists:
        count += len(sure(items))
    return count


def least(items: Ints) -> int:
    found = items[0]
    for item in items:
        found = min(found, sure(item)) if len(items) > 1 else item
    return found


def greatest(items: Ints) -> int:
    found = items[0]
    for item in items:
        found = max(found, sure(item)) if len(items) > 1 else item
    return found


def hash_table(count: int) -> Ints:
    """For so many keys. Each entry is 0, or the place of a key in its list, counted from 1."""
    size = 4
    while size < 2 * count:
        size <<= 1
    return zeros(size)


def entry_for(table: Ints, keys: Values, key: Any) -> int:
    """The entry that has the key, or else the free one in which it belongs."""
    at = deeply_hashed(0, key) & len(table) - 1
    while table[at] and not same_lists(keys[table[at] - 1], key):
        at = at + 1 & len(table) - 1
    return at


def unique(items: Values) -> Values:
    kept = allocated(len(items) + 1)
    table = hash_table(len(items)) if len(items) > _FEW else []
    count = 0
    for item in items:
        place = 0
        if table:
            at = entry_for(table, kept, sure(item))
            place = table[at] - 1 if table[at] else count
            table[at] = place + 1
        elif is_list(sure(item)):
            while place < count and not same_lists(kept[place], item):
                place += 1
        else:
            while place < count and kept[place] != item:
                place += 1
        if place == count:
            kept[count] = item
            count += 1
    return trimmed(kept, count)


def has_room(size: int, steps: int) -> bool:
    if size > LIST_ITEMS:
        fails()
    else:
        spend(steps)
    return not s.signal


def _counting(first: int, count: int) -> Ints:
    numbers = zeros(count)
    for place in range(count):
        numbers[place] = first + place
    return numbers


def times(count: int) -> Ints:
    """So many would take all the steps."""
    if count > STEPS >> 1:
        return untyped(raise_signal(OUT_OF_STEPS))  # type: ignore[no-any-return]
    return _counting(0, count)


def numbers_between(first: int, last: int) -> Ints:
    count = max(last - first + 1, 0)
    return _counting(first, count) if has_room(count, count) else []


def joined(lists: list[Values]) -> Values:
    count = _total_length(lists)
    if not has_room(count, count) or not count:
        return []
    whole = allocated(count)
    count = 0
    for items in lists:
        copy_items(whole, count, items, 0, len(items))
        count += len(items)
    return whole


def spend_on(items: Values, each: int) -> None:
    spend(each * len(items))
    for item in items:
        if s.signal:
            return
        if item >> 54 == TEXT >> 54:
            spend(item & ((1 << TEXT_LENGTH_BITS) - 1))
        elif is_list(item):
            spend_on(item, each)


def say(wording: int, values: Values) -> None:
    """`wording` is what its template is charged."""
    spend(wording)
    spend_on(values, STEPS_A_WORD)


def without(items: Values, unwanted: Values) -> Values:
    if not unwanted:
        return items
    if len(unwanted) >= _FEW:
        return _sifted(items, items, unwanted, False)
    kept = sliced(items, 0, len(items))
    for item in unwanted:
        if place := place_in(item, kept):
            for later in range(place, len(kept)):
                kept[later - 1] = kept[later]
            kept = trimmed(kept, len(kept) - 1)
    return kept


def _sifted(items: Values, keys: Values, sought: Values, keeps_found: bool) -> Values:
    """Each of the sought finds the first item with that key which is not found yet."""
    table, counts = hash_table(len(sought)), zeros(len(sought) + 1)
    for place in range(len(sought)):
        at = entry_for(table, sought, sure(sought[place]))
        table[at] = table[at] or place + 1
        counts[table[at]] += 1
    kept: Values = []
    for place in range(len(items)):
        first = table[entry_for(table, sought, sure(keys[place]))]
        if (counts[first] > 0) == keeps_found:
            kept.append(items[place])
        counts[first] -= 1
    return kept


def matching(cards: Ints, names: Ints) -> Ints:
    left = len(names)
    if left >= _FEW:
        faces: Ints = []
        for card in cards:
            faces.append(game.face_of[sure(card)])
        return _sifted(cards, faces, names, True)
    wanted, found = allocated(left + 1), allocated(left + 1)
    for place in range(left):
        wanted[place] = sure(names[place])
    for card in cards:
        face = game.face_of[sure(card)]
        for place in range(left):
            if wanted[place] == face:
                found[len(names) - left] = card
                left -= 1
                wanted[place] = wanted[left]
                break
    return trimmed(found, len(names) - left)


def ways_to_choose(count: int, size: int) -> int:
    """It stops counting past the longest list."""
    ways = int(0 <= size <= count)
    for step in range(min(size, count - size)):
        ways = ways * (count - step) // (step + 1)
        if ways > LIST_ITEMS:
            break
    return ways


def subsets(items: Values, size: int) -> list[Values]:
    smallest = 1 if size == ABSENT else max(size, 0)
    largest = len(items) if size == ABSENT else size
    count = 0
    for each in range(smallest, largest + 1):
        count += ways_to_choose(len(items), each)
        if not has_room(count, count * (1 + each)):
            return []
    if not count:
        return []
    found = allocated(count)
    count = 0
    for each in range(smallest, largest + 1):
        places = _counting(0, each)
        while True:
            found[count] = at_places(items, places)
            count += 1
            if not next_places(places, len(items), []):
                break
    return found


def at_places(items: Values, places: Ints) -> Values:
    chosen = allocated(len(places) + 1)
    for place in range(len(places)):
        chosen[place] = items[places[place]]
    return trimmed(chosen, len(places))


def first_places(size: int) -> Ints:
    return _counting(0, size)


def comes_before(one: Any, other: Any) -> bool:
    """As Python orders numbers, and lists of them."""
    if not is_list(one) or not is_list(other):
        return bool(one < other)
    for place in range(min(len(one), len(other))):
        if not same_lists(one[place], other[place]):
            return comes_before(one[place], other[place])
    return len(one) < len(other)


@inlined
def _is_less(one: Any, other: Any) -> bool:
    return one < other if min(one, other) < LIST else comes_before(one, other)


def next_places(places: Ints, count: int, next_group: Ints) -> bool:
    """Steps on to the next combination, if there is one. `next_group` skips an item's twins."""
    size = len(places)
    for turning in range(size - 1, -1, -1):
        start = next_group[places[turning]] if next_group else places[turning] + 1
        if start + size - turning <= count:
            for place in range(turning, size):
                places[place] = start + place - turning
            return True
    return False


def sorted_by(items: Values, keys: Values) -> Values:
    count = len(items)
    if count < 2:
        return items
    order = _counting(0, count)
    for key in keys:
        sure(key)
    _sort_places(order, keys, 0, count)
    return at_places(items, order)


def _sort_places(order: Ints, keys: Values, start: int, end: int) -> None:
    """A stable sort: by insertion where that is quick, and otherwise by merging."""
    if end - start <= _FEW:
        for place in range(start + 1, end):
            moving = order[place]
            while place > start and _is_less(keys[moving], keys[order[place - 1]]):
                order[place] = order[place - 1]
                place -= 1
            order[place] = moving
        return
    later = (start + end) >> 1
    _sort_places(order, keys, start, later)
    _sort_places(order, keys, later, end)
    for moving in sliced(order, start, later):
        while later < end and _is_less(keys[order[later]], keys[moving]):
            order[start] = order[later]
            start += 1
            later += 1
        order[start] = moving
        start += 1


def best_sum(terms: Ints, fewest: int, most: int, highest: bool) -> int:
    ranked = sorted_by(terms, terms)
    found = 0
    for place in range(min(max(fewest, most), len(ranked))):
        term = ranked[len(ranked) - 1 - place if highest else place]
        if place < fewest or (term > 0) == highest:
            found += term
    return found
