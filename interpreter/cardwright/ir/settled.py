"""What an operation gives when its operands are known before play."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from cardwright import limits
from cardwright.ir import operations as ops
from cardwright.ir.properties import Operation

#: A longer range is not worth writing out.
_LONGEST_RANGE = 100


def _range(low: int, high: int) -> tuple[int, ...] | None:
    return tuple(range(low, high + 1)) if high - low < _LONGEST_RANGE else None


def _without(items: Sequence[Any], unwanted: Sequence[Any]) -> tuple[Any, ...]:
    left = [*items]
    for item in unwanted:
        if item in left:
            left.remove(item)
    return tuple(left)


def _joined(lists: Sequence[Sequence[Any]]) -> tuple[Any, ...] | None:
    is_short = sum(map(len, lists)) <= limits.CARDS
    return tuple(item for items in lists for item in items) if is_short else None


#: These are left for play by the compiler, where they are charged for and may fail.
_BEYOND_FOLDING: dict[Operation, Callable[..., Any]] = {
    ops.ADD: operator.add,
    ops.SUBTRACT: operator.sub,
    ops.MULTIPLY: lambda a, b: a * b if abs(a * b) <= limits.NUMBER else None,
    ops.DIVIDE: lambda a, b: a // b if b else None,
    ops.REMAINDER: lambda a, b: a % b if b else None,
    ops.AS_SEAT: lambda number, seats: number if 0 < number <= seats else 0,
    ops.LIST: lambda *items: items,
    ops.SOME: bool,
    ops.FIRST: lambda items, blank: items[0] if items else blank,
    ops.LAST: lambda items, blank: items[-1] if items else blank,
    ops.NTH: lambda items, place, blank: items[place - 1] if 0 < place <= len(items) else blank,
    ops.IN: lambda item, items: item in items,
    ops.MIN: lambda items, blank: min(items, default=blank),
    ops.MAX: lambda items, blank: max(items, default=blank),
    ops.SUM: sum,
    ops.RANGE: _range,
    ops.JOIN: _joined,
    ops.WITHOUT: _without,
}


def settled(operation: Operation, operands: Sequence[Any]) -> Any:
    """None stands for what is not known, among the operands and as the result."""
    work_out = operation.fold or _BEYOND_FOLDING.get(operation)
    if work_out is None or any(operand is None for operand in operands):
        return None
    return work_out(*operands)
