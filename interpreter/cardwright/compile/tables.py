"""Working out at compile time whatever depends only on what is printed on a card.

`penalty(card) > 0` becomes one look in a table by card, and `any(hand where it.suit is X)` one
test of a set, which Python runs at the speed of C.
"""

from collections.abc import Sequence, Sized
from itertools import repeat
from typing import Any

from cardwright import ir
from cardwright.engine import values as t
from cardwright.engine.layout import Layout
from cardwright.engine.values import Kind
from cardwright.ir import operations as ops

#: A larger table would cost more to build, for every rule, than it saves.
_ROWS = 2000


def as_lookup(value: ir.Expr | None) -> tuple[tuple[Any, ...], ir.Expr] | None:
    """The table and the key, if this is a look in a fixed table."""
    match value:
        case ir.Op(ops.LOOKUP, (ir.Const(tuple() as table), key)) if len(table) <= _ROWS:
            return table, key
    return None


def tabulated(value: ir.Op) -> ir.Expr:
    """An operation on constants, and on looks in tables by one and the same key, done now."""
    work, key, columns = value.operation.fold, None, []
    if work is None:
        return value
    for operand in value.operands:
        if isinstance(operand, ir.Const):
            columns.append(repeat(operand.value))
        elif (found := as_lookup(operand)) and key in (None, found[1]):
            key = found[1]
            columns.append(found[0])  # type: ignore[arg-type]
        else:
            return value
    if key is None:
        return ir.Const(next(map(work, *columns)), value.type)
    table = tuple(map(work, *columns))
    if value.type == t.TRUTH and len({*table}) == 1:
        return ir.Const(table[0], t.TRUTH)
    return ir.op(ops.LOOKUP, value.type, ir.Const(table, t.NOTHING), key)


def passing(
    each: ir.Each, layout: Layout, among: Sequence[int] | None, kind: type
) -> ir.Expr | None:
    """The items that pass the test, `among` those given or all, as a constant or a look-up."""
    test, sought = each.test, None
    if isinstance(test, ir.Op) and test.operation is ops.IS:
        test, sought = test.operands[:: 1 if each.item in ir.free_locals(test.operands[0]) else -1]
    found = as_lookup(test)
    if not found or found[1] is not each.item:
        return None
    table = found[0]
    items = range(len(table)) if among is None else among
    if sought is None:
        return ir.Const(kind(item for item in items if table[item]), each.items.type)
    size = domain_size(layout, sought.type)
    if not size or each.item in ir.free_locals(sought):
        return None
    index: list[list[int]] = [[] for _ in range(size)]
    for item in items:
        index[table[item]].append(item)
    return ir.op(ops.LOOKUP, each.items.type, ir.Const(tuple(map(kind, index)), t.NOTHING), sought)


def domain_size(layout: Layout, kind: t.Type) -> int:
    """How many values a type has, `nothing` included. 0 if they are not counted off from 0."""
    if kind.kind == Kind.ENUM and not kind.depth:
        return len(layout.enums[kind.name]) + 1
    sized: dict[t.Type, Sized] = {
        t.CARD: layout.names,
        t.NAME: layout.faces,
        t.KIND: layout.kinds,
        t.ZONE: layout.zones,
    }
    return layout.seats + 1 if kind == t.SEAT else len(sized.get(kind, ()))
