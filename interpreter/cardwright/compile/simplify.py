"""Rewrites that make expressions cheaper and leave their values as they are."""

from collections.abc import Callable
from typing import TypeGuard

from attrs import evolve

from cardwright import ir
from cardwright.compile.builds import Build
from cardwright.compile.costs import INLINED_NESTING, Costs, is_leaf, nesting, size
from cardwright.compile.tables import as_lookup, passing, tabulated
from cardwright.engine import values as t
from cardwright.engine.layout import Layout
from cardwright.ir import operations as ops
from cardwright.ir.properties import Operation

_INLINED_SIZE = 80
_FUSED = {
    ops.COUNT: ir.Fold.COUNT,
    ops.SOME: ir.Fold.ANY,
    ops.SUM: ir.Fold.SUM,
    ops.FIRST: ir.Fold.FIRST,
}


def rebuilt(value: ir.Expr, change: Callable[[ir.Expr], ir.Expr]) -> ir.Expr:
    """The same node over changed parts."""
    match value:
        case ir.Op(operation, operands, kind):
            return ir.Op(operation, tuple(map(change, operands)), kind)
        case ir.Call(rule, operands, kind) | ir.Allowed(rule, operands, kind):
            return type(value)(rule, tuple(map(change, operands)), kind)
        case ir.Each(result, item, items, test, each, kind):
            return ir.Each(result, item, change(items), test and change(test), change(each), kind)
    return value


def substituted(value: ir.Expr, meanings: dict[ir.Expr, ir.Expr]) -> ir.Expr:
    if isinstance(value, ir.Local):
        return meanings.get(value, value)
    if not isinstance(value, ir.Each):
        return rebuilt(value, lambda part: substituted(part, meanings))
    # Each copy gets an item of its own, since it may end up inside another copy.
    item = ir.Local(value.item.type)
    inner = meanings | {value.item: item}
    test = value.test and substituted(value.test, inner)
    items = substituted(value.items, meanings)
    return ir.Each(value.result, item, items, test, substituted(value.value, inner), value.type)


class Simplifier:
    def __init__(self, layout: Layout, costs: Costs, build: Build) -> None:
        self._layout, self._costs, self._build = layout, costs, build
        self._formulas: dict[ir.Rule, ir.Expr | None] = {}

    def __call__(self, value: ir.Expr) -> ir.Expr:
        if isinstance(value, ir.Const | ir.Local) or not self._build.optimises:
            return value
        value = rebuilt(value, self)
        if isinstance(value, ir.Call):
            return self._inlined(value)
        if isinstance(value, ir.Op):
            value = _folded(value)
        return self._each(value) if isinstance(value, ir.Each) else value

    def _each(self, each: ir.Each) -> ir.Expr:
        if fused := _fused(each):
            test = fused.test and self(fused.test)
            return self._each(evolve(fused, test=test, value=self(fused.value)))
        if each.result is ir.Fold.ANY and (wanted := passing(each, self._layout, None, frozenset)):
            return ir.negated(ir.op(ops.MISSES, t.TRUTH, each.items, wanted))
        if (
            each.result is ir.Fold.LIST
            and each.value is each.item
            and isinstance(each.items, ir.Const)
        ):
            return passing(each, self._layout, each.items.value, tuple) or each
        return each

    def _inlined(self, call: ir.Call) -> ir.Expr:
        rule = call.rule
        if rule not in self._formulas:
            first = rule.body[0]
            found = (
                isinstance(first, ir.Return)
                and self._build.inlines
                and first.value
                and self(first.value)
            )
            # One that can fail keeps its own function, so that the error stands at its line.
            fits = found and size(found) <= _INLINED_SIZE and self._costs.is_movable(found)
            fits = fits and nesting(found) <= INLINED_NESTING
            self._formulas[rule] = found if found and fits else None
        formula = self._formulas[rule]
        if formula is None:
            return call
        uses = [*ir.walk(formula)]
        looped = [n for e in uses if isinstance(e, ir.Each) for n in ir.walk([e.test, e.value])]
        for parameter, operand in zip(rule.parameters, call.operands, strict=True):
            once = uses.count(parameter) == 1 and parameter not in looped
            cheap = size(operand) <= 8 and self._costs.is_movable(operand)
            if not cheap and not (once and not _changes_anything(operand)):
                return call
        return self(substituted(formula, dict(zip(rule.parameters, call.operands, strict=True))))

    def hoisted(
        self, value: ir.Expr, varying: set[ir.Local], before: list[tuple[ir.Local, ir.Expr]]
    ) -> ir.Expr:
        """Takes what does not vary out of a loop's expression, to be worked out `before` it."""
        if isinstance(value, ir.Const | ir.Local) or not self._build.optimises:
            return value
        if self._is_steady(value, varying):
            before.append((ir.Local(value.type), value))
            return before[-1][0]
        if isinstance(value, ir.Each):
            varying = varying | {value.item}
        elif (
            isinstance(value, ir.Op)
            and value.operation in (ops.AND, ops.OR)
            and value.type == t.TRUTH
        ):
            steady = [part for part in value.operands if self._is_steady(part, varying)]
            if steady:
                settled = self.hoisted(ir.combined(value.operation, steady), varying, before)
                rest = ir.combined(value.operation, [p for p in value.operands if p not in steady])
                needed: list[tuple[ir.Local, ir.Expr]] = []
                rest = self.hoisted(rest, varying, needed)
                for local, part in needed:
                    unneeded = ir.blank(part.type)
                    branches = (unneeded, part) if value.operation is ops.OR else (part, unneeded)
                    before.append((local, ir.op(ops.IF, part.type, settled, *branches)))
                return ir.combined(value.operation, [settled, rest])
        return rebuilt(value, lambda part: self.hoisted(part, varying, before))

    def _is_steady(self, value: ir.Expr, varying: set[ir.Local]) -> bool:
        return varying.isdisjoint(ir.free_locals(value)) and self._costs.is_movable(value)


def _changes_anything(value: ir.Expr) -> bool:
    return any(isinstance(node, ir.Op) and node.operation.writes for node in ir.walk(value))


def _folded(value: ir.Op) -> ir.Expr:
    operation, operands, kind = value.operation, value.operands, value.type
    match operation, operands:
        case ops.IF, (ir.Const(test), one, other):
            return one if test else other
        case ops.NOT, (ir.Op(ops.NOT, (test,)),) if test.type == t.TRUTH:
            return test
        case ops.NOT, (ir.Op(ops.SOME, (items,)),) if not isinstance(items, ir.Const):
            return ir.op(ops.EMPTY, kind, items)
        case ops.NOT, (ir.Op(ops.EMPTY, (items,)),):
            return ir.op(ops.SOME, kind, items)
        case ((ops.ADD | ops.SUBTRACT), (one, ir.Const(step))) if abs(step) <= 1000:
            # No game is long enough for such small steps to make a number unwieldy.
            step = step if operation is ops.ADD else -step
            value = ir.op(ops.OFFSET, kind, one, ir.Const(step, kind))
        case ops.DIVIDE, (_, ir.Const(divisor)) if divisor:
            value = ir.op(ops.DIVIDE_BY_CONSTANT, kind, *operands)
        case ops.REMAINDER, (_, ir.Const(divisor)) if divisor:
            value = ir.op(ops.REMAINDER_BY_CONSTANT, kind, *operands)
        case ops.JOIN, (ir.Op(ops.LIST, (only,)),):
            return only
        case ops.JOIN, (ir.Each(ir.Fold.LIST, item, ir.Const((only,)), None, each),):
            return substituted(each, {item: ir.Const(only, item.type)})
        case ((ops.AND | ops.OR), _) if kind == t.TRUTH:
            flat = _flattened(operation, operands)
            return tabulated(flat) if _is_made_by(flat, operation) else flat
        case _, (ir.Each(ir.Fold.LIST, item, items, test, each), *_) if operation in _FUSED:
            return ir.Each(_FUSED[operation], item, items, test, each, kind)
    return tabulated(value)


def _is_made_by(value: ir.Expr, operation: Operation) -> TypeGuard[ir.Op]:
    return isinstance(value, ir.Op) and value.operation is operation


def _flattened(joint: Operation, operands: tuple[ir.Expr, ...]) -> ir.Expr:
    parts: list[ir.Expr] = []
    for part in operands:
        if isinstance(part, ir.Const) and bool(part.value) == (joint is ops.OR):
            return part
        if not isinstance(part, ir.Const):
            parts += part.operands if _is_made_by(part, joint) else [part]
    return ir.combined(joint, parts)


def _fused(outer: ir.Each) -> ir.Each | None:
    """A pass over the result of another is one pass, where that repeats no real work."""
    inner = outer.items
    if not isinstance(inner, ir.Each) or inner.result is not ir.Fold.LIST:
        return None
    if inner.value is not inner.item:
        uses = sum(node is outer.item for node in ir.walk([outer.test, outer.value]))
        unused = outer.result in (ir.Fold.ANY, ir.Fold.COUNT) and outer.value is outer.item
        gives_item = outer.result in (ir.Fold.HIGHEST, ir.Fold.LOWEST)
        if gives_item or not (
            as_lookup(inner.value) or (uses - unused == 1 and is_leaf(outer.test))
        ):
            return None
    same: dict[ir.Expr, ir.Expr] = {outer.item: inner.value}
    tests = [test for test in (inner.test, outer.test and substituted(outer.test, same)) if test]
    test = _flattened(ops.AND, (*tests,)) if tests else None
    value = (
        inner.item
        if outer.result in (ir.Fold.ANY, ir.Fold.COUNT)
        else substituted(outer.value, same)
    )
    return ir.Each(outer.result, inner.item, inner.items, test, value, outer.type)
