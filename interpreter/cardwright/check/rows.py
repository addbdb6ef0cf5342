"""Zones and variables that come in a row: one for each number, or for each value of an enum."""

from cardwright import ir
from cardwright.check.conversions import formula, is_bad, lookup, mapped
from cardwright.check.scope import Scope
from cardwright.diagnostics import Span
from cardwright.engine import values as t
from cardwright.engine.layout import Per, Variable
from cardwright.ir import operations as ops


def element(scope: Scope, variable: Variable, seat: ir.Expr, index: ir.Expr, span: Span) -> ir.Expr:
    """One variable of a row. An index or a seat that is not there leads to the blank slot."""
    if is_bad(seat, index):
        return ir.BAD
    count, seats = scope.checker.components.rows[variable.name].size, scope.checker.layout.seats
    offset = index
    if index.type == t.NUMBER:
        offset = ir.op(ops.AS_SEAT, t.NUMBER, index, ir.Const(count, t.NUMBER))
    if variable.per is Per.PLAYER:

        def in_seats_row(owner: ir.Expr, place: ir.Expr) -> ir.Expr:
            before = ir.op(ops.OFFSET, t.NUMBER, place, ir.Const(-1, t.NUMBER))
            start = ir.op(ops.SCALED, t.NUMBER, before, ir.Const(seats + 1, t.NUMBER))
            found = ir.op(ops.OFFSET, t.NUMBER, start, owner)
            exists = ir.op(ops.AND, t.NUMBER, ir.op(ops.ITSELF, t.NUMBER, owner), place)
            return ir.op(ops.IF, t.NUMBER, exists, found, ir.blank(t.NUMBER))

        if variable.holders:
            seat = lookup(ir.Const(variable.holders, t.NOTHING), seat, t.SEAT)
        offset = formula(scope, span, in_seats_row, seat, offset)
    slot = ir.op(ops.OFFSET, t.NUMBER, ir.Const(variable.slot, t.NUMBER), offset)
    return ir.op(ops.VARIABLE, variable.type, slot)


def whole(scope: Scope, variable: Variable, seat: ir.Expr, span: Span) -> ir.Expr:
    """The row's values, as a list."""
    row = scope.checker.components.rows[variable.name]
    places = ir.Const(tuple(range(1, row.size + 1)), row.key.listed)
    return mapped(places, lambda place: element(scope, variable, seat, place, span))
