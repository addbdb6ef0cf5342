"""Making lists. They are never changed once they are handed on, so anything may share them.

The arena ends where memory does. To fill it is a trap, which ends the playout.
"""

from typing import Any

from cardwright.kernel.subset import (
    LIST,
    WORD,
    Values,
    copy_bytes,
    fill_bytes,
    inlined,
    single,
    start_of,
    store,
    untyped,
)

#: A list that is built by `append` has room for this many items, or for a power of two.
_FIRST_ROOM = 16
#: So few items are quicker to copy one by one.
_FEW_ITEMS = 10


@single
class Arena:
    top: int
    #: Something that lies just below here is still wanted, whatever is released.
    kept: int


arena = Arena()


@inlined
def allocated(count: int) -> Values:
    """Its items are yet to be set. The count is not 0."""
    at = arena.top
    store(at, count)
    arena.top = at + WORD + WORD * count
    made: Values = untyped(at + LIST)
    return made


@inlined
def release(mark: int) -> None:
    """Gives back all that was made since the arena's top was there."""
    arena.top = mark if mark > arena.kept else arena.kept


def zeros(count: int) -> Values:
    if count <= 0:
        return []
    made = allocated(count)
    fill_bytes(start_of(made), 0, WORD * count)
    return made


@inlined
def trimmed(items: Values, count: int) -> Values:
    """For a list that was allocated with room to spare."""
    if not count:
        return []
    store(untyped(items), count)
    return items


@inlined
def appended(items: Values, item: Any) -> Values:
    count = len(items)
    if not count & (_FIRST_ROOM - 1):
        items = _with_room(items)
    items[count] = item
    store(untyped(items), count + 1)
    return items


def _with_room(items: Values) -> Values:
    count = len(items)
    if count & (count - 1):
        return items
    larger = allocated(2 * count if count else _FIRST_ROOM)
    copy_items(larger, 0, items, 0, count)
    return larger


@inlined
def copy_items(target: Values, to: int, source: Values, start: int, count: int) -> None:
    if count > _FEW_ITEMS:
        copy_bytes(start_of(target) + WORD * to, start_of(source) + WORD * start, WORD * count)
    else:
        for place in range(count):
            target[to + place] = source[start + place]


def sliced(items: Values, start: int, end: int) -> Values:
    if end <= start:
        return []
    part = allocated(end - start)
    copy_items(part, 0, items, start, end - start)
    return part


def chained(first: Values, second: Values) -> Values:
    if not first or not second:
        return first or second
    both = allocated(len(first) + len(second))
    copy_items(both, 0, first, 0, len(first))
    copy_items(both, len(first), second, 0, len(second))
    return both


def with_last(items: Values, item: Any) -> Values:
    count = len(items)
    longer = allocated(count + 1)
    copy_items(longer, 0, items, 0, count)
    longer[count] = item
    return longer


def without_place(items: Values, place: int) -> Values:
    count = len(items) - 1
    if not count:
        return []
    shorter = allocated(count)
    copy_items(shorter, 0, items, 0, place)
    copy_items(shorter, place, items, place + 1, count - place)
    return shorter


@inlined
def is_list(value: Any) -> bool:
    return bool(value >> 56 == LIST >> 56)
