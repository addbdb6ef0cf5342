"""Choosing several things: as one move for each combination, or card by card when those are many.

The lines of an action that follow a selection are compiled to a function, `finish`, which adds the
moves that one combination allows. Card by card, only picks that can still lead to a move are
offered. Where the lines go by counts and sums, `totals` decides that at once. Otherwise it takes a
search, which a second function, `hopeful`, keeps short.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import accumulate, chain, combinations, islice
from math import comb
from typing import Any

from attrs import evolve

from cardwright import limits
from cardwright.engine.code import Frame
from cardwright.engine.lists import spend, without
from cardwright.engine.moves import Labels, Move, Option, Pick
from cardwright.engine.picking import Picking, PlainPicks, Selection, SelectionMoves
from cardwright.engine.position import Position
from cardwright.engine.signals import OutOfSteps, RuleFault
from cardwright.engine.totals import Reckoning

#: Things on offer, in groups that the chooser cannot tell apart.
Groups = Sequence[Sequence[Any]]

#: Combinations that are tried smallest first, before the search goes by depth.
_GLANCE = 500
#: A trial may go by the order of the cards too, so with no more left than this, all are tried.
_FEW = 9


def selection_moves(option: Option, pick: Pick, earlier: int, verb: str) -> SelectionMoves:
    ending = f"{pick.word} ...".lstrip()
    start = evolve(option, picks=option.picks[:earlier], resume=_open, ending=ending)
    add = evolve(option, verb=verb, picks=(Pick(pick.name, "", pick.type.item),), resume=_add)
    done = Move(evolve(option, verb="done", picks=(), resume=_done), ())
    return SelectionMoves(start, add, done, PlainPicks(add), pick.is_ordered)


def pooled(groups: Groups) -> tuple[tuple[Any, ...], dict[Any, int] | None]:
    pool = tuple(item for group in groups for item in group)
    if len(pool) == len(groups):
        return pool, None
    return pool, {item: number for number, group in enumerate(groups) for item in group}


def select(
    s: Position,
    out: list[Move],
    selection: Selection,
    values: tuple[Any, ...],
    labels: tuple[Labels | None, ...],
) -> None:
    """Adds the selection's moves. `values` and `labels` are those of the picks before it."""
    pool, group_of = selection.pool, selection.group_of
    sizes, few = _sizes(len(pool), selection.fewest, selection.most)
    if group_of or few:
        ways = _orders if selection.steps.is_ordered else _combinations
        if selection.steps.is_ordered and sizes:
            spend(s, len(pool) * sizes[0] ** 2)
        every = chain.from_iterable(map(partial(ways, pool, group_of), sizes))
        found = list(islice(every, limits.COMBINATIONS + 1))
        if len(found) <= limits.COMBINATIONS:
            spend(s, len(found) * len(pool))
            for picked in found:
                selection.finish(s, out, picked, selection.labels)
            return
    if not selection.hopeful or _can_finish(s, selection, (), pool):
        out.append(Move(selection.steps.open, (*values, selection), labels))


def pose(s: Position) -> None:
    """When all that a question offers is to start picking, starts."""
    if (
        len(s.legal) == 1
        and (move := s.legal[0])._option.resume is _open
        and not move._option.picks
    ):
        _ask(s, Picking(move._values[-1], (), ()), move._values[-1].pool)


@lru_cache(maxsize=1024)
def _sizes(count: int, fewest: int, most: int) -> tuple[range, bool]:
    """The sizes that a combination can have, and whether there are few enough to list."""
    sizes = range(max(fewest, 0), min(most, count) + 1)
    totals = accumulate(comb(count, size) for size in sizes)
    return sizes, all(total <= limits.COMBINATIONS for total in totals)


def _combinations(
    pool: Sequence[Any], group_of: dict[Any, int] | None, size: int
) -> Iterator[tuple[Any, ...]]:
    """Combinations that differ by more than which twin is in them."""
    if not group_of:
        yield from combinations(pool, size)
        return
    next_group = [len(pool)] * len(pool)
    for place in reversed(range(len(pool) - 1)):
        same = group_of[pool[place]] == group_of[pool[place + 1]]
        next_group[place] = next_group[place + 1] if same else place + 1
    places = list(range(size))
    while size <= len(pool):
        yield tuple([pool[place] for place in places])
        for turning in reversed(range(size)):
            start = next_group[places[turning]]
            if start + size - turning <= len(pool):
                places[turning:] = range(start, start + size - turning)
                break
        else:
            return


def _orders(
    pool: Sequence[Any], group_of: dict[Any, int] | None, size: int
) -> Iterator[tuple[Any, ...]]:
    """The same, for a selection in which the order counts."""
    pending: list[tuple[Any, ...]] = [()]
    while pending:
        picked = pending.pop()
        if len(picked) == size:
            yield picked
        else:
            # Each pick leads to at least one more move, and no more than so many are wanted.
            nexts = _one_of_each(without(pool, picked), group_of)[: limits.COMBINATIONS + 1]
            pending += [(*picked, item) for item in reversed(nexts)]


def _one_of_each(items: Sequence[Any], group_of: dict[Any, int] | None) -> Sequence[Any]:
    if not group_of:
        return items
    return [*{group_of[item]: item for item in reversed(items)}.values()][::-1]


def _search_orders(
    s: Position, selection: Selection, picked: tuple[Any, ...], rest: Sequence[Any]
) -> bool:
    pending = [picked]
    while pending:
        order = pending.pop()
        spend(s, 20 + len(rest) * (1 + len(order)))
        if len(order) >= selection.fewest and _finished(s, selection, order):
            return True
        left = without(rest, order[len(picked) :])
        if len(order) < selection.most and _has_hope(s, selection, order, (*order, *left)):
            pending += [(*order, item) for item in _one_of_each(left, selection.group_of)]
    return False


def _can_finish(
    s: Position, selection: Selection, picked: tuple[Any, ...], rest: Sequence[Any]
) -> bool:
    whole = (*picked, *rest)
    try:
        if not _has_hope(s, selection, picked, whole):
            return False
        if _glance(s, selection, picked, rest, 2):
            return True
        totals = selection.totals
        if selection.steps.is_ordered and not (
            totals and totals.is_exact and totals.traits is None
        ):
            return _search_orders(s, selection, picked, rest)
        if (found := _by_totals(s, selection, picked, rest)) is not None:
            return found
        rest = [item for item in rest if _has_hope(s, selection, (*picked, item), whole)]
        found = _glance(s, selection, picked, rest, _GLANCE)
        return _search(s, selection, picked, rest) if found is None else found
    except OutOfSteps:
        hint = 'offer fewer, with "where", or limit how many are picked, as in "1 to 4"'
        raise RuleFault("there are too many combinations to find the legal ones", hint) from None


def _by_totals(
    s: Position, selection: Selection, picked: tuple[Any, ...], rest: Sequence[Any]
) -> bool | None:
    totals = selection.totals
    if not totals or s.as_released or (totals.traits is not None and len(rest) <= _FEW):
        return None
    if not selection.reckoning:
        sizes = range(selection.fewest, selection.most + 1)
        try:
            selection.reckoning = Reckoning(s, totals, selection.pool, sizes)
        except RuleFault:
            # A test failed on totals that no combination may have. The search will show.
            selection.totals = None
            return None
    reckoning: Reckoning = selection.reckoning
    if not reckoning.fits:
        return None
    return reckoning.find(s, picked, rest, partial(_finished, s, selection))


def _has_hope(s: Position, selection: Selection, least: Sequence[Any], most: Sequence[Any]) -> bool:
    assert selection.hopeful
    needed, room = max(selection.fewest - len(least), 0), selection.most - len(least)
    fits = room >= 0 and len(most) >= selection.fewest
    return fits and selection.hopeful(s, least, most, needed, room)


def _glance(
    s: Position, selection: Selection, picked: tuple[Any, ...], rest: Sequence[Any], tries: int
) -> bool | None:
    """Tries some combinations, and gives None if there are more. All sizes take turns, since most
    rules are met at once by some size."""
    fewest, most = selection.fewest - len(picked), selection.most - len(picked)
    sizes = range(max(fewest, 0), min(most, len(rest)) + 1)
    searches = deque(_combinations(rest, selection.group_of, size) for size in sizes)
    while searches and tries:
        spend(s, len(rest))
        search = searches.popleft()
        if (more := next(search, None)) is not None:
            if _finished(s, selection, picked + more):
                return True
            searches.append(search)
            tries -= 1
    return None if searches else False


def _search(s: Position, selection: Selection, picked: tuple[Any, ...], rest: list[Any]) -> bool:
    """Each item is taken or left in turn, for as long as there is hope."""
    group_of, pending = selection.group_of, [(picked, rest)]
    while pending:
        picked, rest = pending.pop()
        spend(s, 20 + len(picked) + len(rest))
        has_room = rest and len(picked) < selection.most
        if has_room and _has_hope(s, selection, picked, (*picked, *rest)):
            # To leave an item is to leave its twins, since they would make the same move.
            twins = sum(group_of[item] == group_of[rest[0]] for item in rest) if group_of else 1
            taken = (*picked, rest[0])
            if len(taken) >= selection.fewest and _finished(s, selection, taken):
                return True
            pending += ((picked, rest[twins:]), (taken, rest[1:]))
    return False


def _finished(s: Position, selection: Selection, picked: tuple[Any, ...]) -> list[Move]:
    out: list[Move] = []
    spend(s, 20 + len(picked))
    selection.finish(s, out, picked, selection.labels)
    return out


def _ask(s: Position, picking: Picking, rest: Sequence[Any]) -> None:
    selection, picked = picking.selection, picking.picked
    if selection.hopeful or selection.group_of or selection.labels:
        legal = _picks_on_offer(s, selection, picked, rest)
    else:
        legal = tuple(map(selection.steps.plain.__getitem__, rest))
    if len(picked) >= selection.fewest and (
        not selection.hopeful or _finished(s, selection, picked)
    ):
        legal += (selection.steps.done,)
    s.picking, s.legal = picking, legal


def _picks_on_offer(
    s: Position, selection: Selection, picked: tuple[Any, ...], rest: Sequence[Any]
) -> tuple[Move, ...]:
    offered = _one_of_each(rest, selection.group_of)
    return tuple(
        Move(selection.steps.add, (item,), (selection.labels,))
        for item in offered
        if not selection.hopeful
        or _can_finish(s, selection, (*picked, item), [other for other in rest if other != item])
    )


def _open(s: Position, frame: Frame, move: Move) -> None:
    selection = move._values[-1]
    earlier = s.picking.moves if s.picking else ()
    _ask(s, Picking(selection, (), (*earlier, move)), selection.pool)


def _add(s: Position, frame: Frame, move: Move) -> Frame | None:
    assert s.picking
    selection, picked = s.picking.selection, s.picking.picked + move._values
    if len(picked) == selection.most:
        return _complete(s, frame, picked, move)
    picking = Picking(selection, picked, (*s.picking.moves, move))
    if not (selection.hopeful or selection.group_of) and len(picked) != selection.fewest:
        # The other moves stay as they are, in the order of the pool.
        places = selection.pool.index
        place = last = places(picked[-1])
        for earlier in picked:
            if places(earlier) < last:
                place -= 1
        s.picking, s.legal = picking, s.legal[:place] + s.legal[place + 1 :]
    else:
        _ask(s, picking, without(selection.pool, picked))
    return None


def _done(s: Position, frame: Frame, move: Move) -> Frame | None:
    assert s.picking
    return _complete(s, frame, s.picking.picked, move)


def _complete(s: Position, frame: Frame, picked: tuple[Any, ...], last: Move) -> Frame | None:
    """Plays the move that the picks make, or asks for the picks that follow the selection."""
    assert s.picking
    selection = s.picking.selection
    moves: list[Move] = []
    selection.finish(s, moves, picked, selection.labels)
    if len(moves) == 1 and (resume := moves[0]._option.resume) is not _open:
        s.picking = None
        return resume(s, frame, moves[0])
    s.picking = Picking(selection, picked, (*s.picking.moves, last))
    if len(moves) == 1:
        return _last(s, frame, moves[0])
    s.legal = tuple(
        Move(evolve(move._option, resume=partial(_chosen, move)), move._values, move._labels)
        for move in moves
    )
    return None


def _chosen(move: Move, s: Position, frame: Frame, _: Move) -> Frame | None:
    return _last(s, frame, move)


def _last(s: Position, frame: Frame, move: Move) -> Frame | None:
    if move._option.resume is _open:
        assert s.picking
        selection = move._values[-1]
        _ask(s, Picking(selection, (), s.picking.moves), selection.pool)
        return None
    s.picking = None
    return move._option.resume(s, frame, move)
