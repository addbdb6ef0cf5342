"""Choosing several things: as one move for each combination, or card by card.

A selection's `finish` and `hopeful` are closures: a function, and the values that it took along.
Where the engine reckons totals, this searches. That finds the same moves, in other steps.
"""

from typing import Any

from cardwright.kernel.runtime.arena import (
    allocated,
    arena,
    chained,
    release,
    sliced,
    with_last,
    without_place,
    zeros,
)
from cardwright.kernel.runtime.lists import (
    at_places,
    backwards,
    first_places,
    index_in,
    last_of,
    next_places,
    ways_to_choose,
    without,
)
from cardwright.kernel.runtime.position import ADDS, ENDS, OPENS, ORDERLESS, Move, Option, s, spend
from cardwright.kernel.runtime.trials import has_found_any, is_legal, listing, offer, taken_since
from cardwright.kernel.subset import Ints, Values, call, inlined, record
from cardwright.limits import COMBINATIONS

_GLANCE = 500
_NO, _YES, _OPEN = range(3)


@record
class SelectionMoves:
    opening: Option
    adding: Option
    done: Move
    is_ordered: bool


@record
class Selection:
    steps: SelectionMoves
    pool: Values
    #: By card: the number of its group. Empty when there are no twins.
    group_of: Ints
    pool_labels: list[Ints]
    fewest: int
    most: int
    finish: Values
    hopeful: Values
    judged_by: int


def pooled(groups: list[Values]) -> Values:
    pool: Values = []
    for group in groups:
        for item in group:
            pool.append(item)
    if len(pool) == len(groups):
        return [pool, 0]
    group_of = allocated(len(s.at))
    for number in range(len(groups)):
        for card in groups[number]:
            group_of[card] = number
    return [pool, group_of]


def _next_groups(pool: Values, group_of: Ints) -> Ints:
    """For each place in the pool, where the next group starts."""
    starts = zeros(len(pool) if group_of else 0)
    for index in range(len(starts) - 1, -1, -1):
        is_twin = index + 1 < len(pool) and group_of[pool[index]] == group_of[pool[index + 1]]
        starts[index] = starts[index + 1] if is_twin else index + 1
    return starts


def _are_few(selection: Selection, starts: Ints) -> bool:
    size = len(selection.pool)
    count = 0
    for each in range(max(selection.fewest, 0), min(selection.most, size) + 1):
        if not starts:
            count += ways_to_choose(size, each)
        elif size > 7:
            places = first_places(each)
            count += 1
            while count <= COMBINATIONS and next_places(places, size, starts):
                count += 1
        if count > COMBINATIONS:
            return False
    return True


@inlined
def _finish(selection: Selection, picked: Values) -> None:
    call(selection.finish[0], selection.finish, picked, selection.pool_labels)


def select(selection: Selection, values: Values, labels: list[list[Ints]]) -> None:
    if selection.steps.is_ordered:
        is_listed = _list_orders(selection)
    else:
        is_listed = _list_combinations(selection)
    if not is_listed and (not selection.hopeful or _can_finish(selection, [], selection.pool)):
        offer(Move(selection.steps.opening, with_last(values, selection), labels, 0))


def _list_combinations(selection: Selection) -> bool:
    pool = selection.pool
    starts = _next_groups(pool, selection.group_of)
    if not _are_few(selection, starts):
        return False
    for size in range(max(selection.fewest, 0), min(selection.most, len(pool)) + 1):
        places = first_places(size)
        while not s.signal:
            mark = arena.top
            count = listing.found_count
            spend(len(pool))
            _finish(selection, at_places(pool, places))
            if listing.found_count == count:
                release(mark)
            if not next_places(places, len(pool), starts):
                break
    return True


def _list_orders(selection: Selection) -> bool:
    pool, smallest = selection.pool, max(selection.fewest, 0)
    if not selection.group_of and not _are_few(selection, []):
        return False
    orders: list[Values] = []
    for size in range(smallest, min(selection.most, len(pool)) + 1):
        spend(len(pool) * size * size if size == smallest else 0)
        orders = _with_orders(orders, selection, [], size)
    if len(orders) > COMBINATIONS:
        return False
    spend(len(orders) * len(pool))
    for order in orders:
        _finish(selection, order)
    return True


def _with_orders(
    orders: list[Values], selection: Selection, picked: Values, size: int
) -> list[Values]:
    if len(picked) == size:
        orders.append(picked)
        return orders
    for item in _one_of_each(selection, without(selection.pool, picked)):
        if len(orders) <= COMBINATIONS:
            orders = _with_orders(orders, selection, with_last(picked, item), size)
    return orders


def _one_of_each(selection: Selection, items: Values) -> Values:
    group_of = selection.group_of
    if not group_of:
        return items
    firsts: Values = []
    for item in items:
        if not firsts or group_of[item] != group_of[last_of(firsts)]:
            firsts.append(item)
    return firsts


def _search_orders(selection: Selection, order: Values, left: Values, size: int) -> int:
    spend(20 + size * (1 + len(order)))
    if s.signal:
        return _NO
    if len(order) >= selection.fewest and _is_finished(selection, order):
        return _YES
    if len(order) < selection.most and _has_hope(selection, order, chained(order, left)):
        for item in backwards(_one_of_each(selection, left)):
            mark = arena.top
            if _search_orders(selection, with_last(order, item), without(left, [item]), size):
                return _YES
            release(mark)
    return _NO


def pose() -> None:
    move = s.legal[0]
    if len(s.legal) == 1 and move.option.step == OPENS and not move.option.picks:
        _ask(last_of(move.values), [])


def _can_finish(selection: Selection, picked: Values, rest: Values) -> bool:
    mark = arena.top
    whole = chained(picked, rest)
    if not _has_hope(selection, picked, whole):
        found = _NO
    elif _glance(selection, picked, rest, 2) == _YES:
        found = _YES
    elif selection.steps.is_ordered and selection.judged_by != ORDERLESS:
        found = _search_orders(selection, picked, rest, len(rest))
    else:
        listing.skipped_totals |= selection.judged_by > 0
        hopeful: Values = []
        for item in rest:
            if _has_hope(selection, with_last(picked, item), whole):
                hopeful.append(item)
        found = _glance(selection, picked, hopeful, _GLANCE)
        if found == _OPEN:
            found = _search(selection, picked, hopeful)
    release(mark)
    return found == _YES


def _has_hope(selection: Selection, least: Values, most: Values) -> bool:
    room = selection.most - len(least)
    if room < 0 or len(most) < selection.fewest:
        return False
    needed = max(selection.fewest - len(least), 0)
    return bool(call(selection.hopeful[0], selection.hopeful, least, most, needed, room))


def _glance(selection: Selection, picked: Values, rest: Values, tries: int) -> int:
    smallest = max(selection.fewest - len(picked), 0)
    left = max(min(selection.most - len(picked), len(rest)) + 1 - smallest, 0)
    starts = _next_groups(rest, selection.group_of)
    # For each size: the combination that was tried last, or -1 once there are no more.
    searches: list[Any] = zeros(left)
    turn = 0
    while left and tries and not s.signal:
        index = turn % len(searches)
        turn += 1
        if searches[index] == -1:
            continue
        spend(len(rest))
        if turn <= len(searches):
            searches[index] = first_places(smallest + index)
        elif not next_places(searches[index], len(rest), starts):
            searches[index] = -1
            left -= 1
            continue
        if _is_finished(selection, chained(picked, at_places(rest, searches[index]))):
            return _YES
        tries -= 1
    return _OPEN if left else _NO


def _search(selection: Selection, picked: Values, rest: Values) -> int:
    """Each item is taken or left in turn, for as long as there is hope."""
    while not s.signal:
        spend(20 + len(picked) + len(rest))
        mark = arena.top
        has_room = rest and len(picked) < selection.most
        if not has_room or not _has_hope(selection, picked, chained(picked, rest)):
            break
        taken = with_last(picked, rest[0])
        if len(taken) >= selection.fewest and _is_finished(selection, taken):
            return _YES
        if _search(selection, taken, sliced(rest, 1, len(rest))):
            return _YES
        release(mark)
        twins = _next_groups(rest, selection.group_of)[0] if selection.group_of else 1
        rest = sliced(rest, twins, len(rest))
    return _NO


def _is_finished(selection: Selection, picked: Values) -> bool:
    mark = arena.top
    count = listing.found_count
    spend(20 + len(picked))
    _finish(selection, picked)
    is_found = has_found_any(count)
    listing.found_count = count
    release(mark)
    return is_found


def _ask(selection: Selection, picked: Values) -> None:
    rest = without(selection.pool, picked)
    labels = [selection.pool_labels] if selection.pool_labels else []
    legal: list[Move] = []
    for item in _one_of_each(selection, rest):
        if not selection.hopeful or _can_finish(
            selection, with_last(picked, item), without(rest, [item])
        ):
            legal.append(Move(selection.steps.adding, [item], labels, 0))
    is_enough = len(picked) >= selection.fewest
    if is_enough and (not selection.hopeful or _is_finished(selection, picked)):
        legal.append(selection.steps.done)
    s.selection = selection
    s.picked = picked
    s.legal = legal


def answer(move: Move) -> Any:
    """Makes a move. Gives the frame to run next, if any."""
    step = move.option.step
    selection: Selection = s.selection
    if step == OPENS:
        _ask(last_of(move.values), [])
        return 0
    if step == ENDS:
        return _complete(selection, s.picked)
    if step != ADDS:
        s.selection = 0
        return call(move.option.resume, s.frame, move)
    picked = with_last(s.picked, move.values[0])
    if len(picked) == selection.most:
        return _complete(selection, picked)
    if selection.hopeful or selection.group_of or len(picked) == selection.fewest:
        _ask(selection, picked)
    else:
        s.picked = picked
        s.legal = without_place(s.legal, index_in(move, s.legal))
    return 0


def _complete(selection: Selection, picked: Values) -> Any:
    listing.found_count = 0
    _finish(selection, picked)
    moves: list[Move] = []
    for move in taken_since(0):
        if is_legal(move):
            moves.append(move)
    if len(moves) == 1:
        return answer(moves[0])
    s.picked = picked
    s.legal = moves
    return 0
