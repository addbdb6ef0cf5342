"""Rewrites that make expressions cheaper and leave their values as they are."""

from collections.abc import Callable
from typing import Any

from cardwright.check import ir
from cardwright.compile.analysis import Analysis, size
from cardwright.engine import values as t

_INLINED_SIZE = 80
_FUSED = {"count": "count", "some": "any", "sum": "sum", "first": "first"}


def rebuilt(value: ir.Expr, change: Callable[[ir.Expr], ir.Expr]) -> ir.Expr:
    """The same node over changed parts."""
    match value:
        case ir.Op(name, operands, kind):
            return ir.Op(name, tuple(map(change, operands)), kind)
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
    def __init__(self, analysis: Analysis, inlines: bool) -> None:
        self._analysis, self._inlines = analysis, inlines
        self._formulas: dict[ir.Rule, ir.Expr | None] = {}

    def __call__(self, value: ir.Expr) -> ir.Expr:
        if isinstance(value, ir.Const | ir.Local):
            return value
        value = rebuilt(value, self)
        if isinstance(value, ir.Call):
            return self._inlined(value)
        if isinstance(value, ir.Each):
            return _indexed(_fused(value))
        return _folded(value) if isinstance(value, ir.Op) else value

    def _inlined(self, call: ir.Call) -> ir.Expr:
        rule = call.rule
        if rule not in self._formulas:
            first = rule.body[0]
            found = (
                isinstance(first, ir.Return) and self._inlines and first.value and self(first.value)
            )
            self._formulas[rule] = found if found and size(found) <= _INLINED_SIZE else None
        formula = self._formulas[rule]
        if formula is None:
            return call
        uses = [*ir.walk(formula)]
        looped = [n for e in uses if isinstance(e, ir.Each) for n in ir.walk([e.test, e.value])]
        for parameter, operand in zip(rule.parameters, call.operands, strict=True):
            once = uses.count(parameter) == 1 and parameter not in looped
            cheap = size(operand) <= 8 and self._analysis.is_movable(operand)
            if not cheap and not (once and "random" not in _operations(operand)):
                return call
        return self(substituted(formula, dict(zip(rule.parameters, call.operands, strict=True))))

    def hoisted(
        self, value: ir.Expr, varying: set[ir.Local], before: list[tuple[ir.Local, ir.Expr]]
    ) -> ir.Expr:
        """Takes what does not vary out of a loop's expression, to be worked out `before` it."""
        if isinstance(value, ir.Const | ir.Local):
            return value
        if self._is_steady(value, varying):
            before.append((ir.Local(value.type), value))
            return before[-1][0]
        if isinstance(value, ir.Each):
            varying = varying | {value.item}
        elif isinstance(value, ir.Op) and value.name in ("and", "or") and value.type == t.TRUTH:
            steady = [part for part in value.operands if self._is_steady(part, varying)]
            if steady:
                settled = self.hoisted(ir.combined(value.name, steady), varying, before)
                rest = ir.combined(value.name, [p for p in value.operands if p not in steady])
                needed: list[tuple[ir.Local, ir.Expr]] = []
                rest = self.hoisted(rest, varying, needed)
                for local, part in needed:
                    branches = (ir.blank(part.type), part)[:: 1 if value.name == "or" else -1]
                    before.append((local, ir.op("if", part.type, settled, *branches)))
                return ir.combined(value.name, [settled, rest])
        return rebuilt(value, lambda part: self.hoisted(part, varying, before))

    def _is_steady(self, value: ir.Expr, varying: set[ir.Local]) -> bool:
        return varying.isdisjoint(ir.free_locals(value)) and self._analysis.is_movable(value)


def _operations(value: ir.Expr) -> set[str]:
    return {node.name for node in ir.walk(value) if isinstance(node, ir.Op)}


def _folded(value: ir.Op) -> ir.Expr:
    name, operands, kind = value.name, value.operands, value.type
    match name, operands:
        case "itself", (ir.Const(constant),):
            return ir.Const(constant, kind)
        case "lookup", (ir.Const(table), ir.Const(index)):
            return ir.Const(table[index], kind)
        case "is", (ir.Const(one), ir.Const(other)):
            return ir.Const(one == other, kind)
        case "not", (ir.Const(constant),):
            return ir.Const(not constant, kind)
        case "count", (ir.Const(items),):
            return ir.Const(len(items), kind)
        case "if", (ir.Const(test), one, other):
            return one if test else other
        case (("+" | "-"), (one, ir.Const(step))) if abs(step) <= 1000:
            # No game is long enough for such small steps to make a number unwieldy.
            return ir.op("offset", kind, one, ir.Const(step if name == "+" else -step, kind))
        case "join", (ir.Op("list", (only,)),):
            return only
        case (("and" | "or"), _) if kind == t.TRUTH:
            return _flattened(name, operands)
        case _, (ir.Each("list", item, items, test, each), *_) if name in _FUSED:
            return ir.Each(_FUSED[name], item, items, test, each, kind)
    return value


def _flattened(name: str, operands: tuple[ir.Expr, ...]) -> ir.Expr:
    parts: list[ir.Expr] = []
    for part in operands:
        if isinstance(part, ir.Const) and bool(part.value) == (name == "or"):
            return part
        if not isinstance(part, ir.Const):
            parts += part.operands if isinstance(part, ir.Op) and part.name == name else [part]
    return ir.combined(name, parts)


def _fused(outer: ir.Each) -> ir.Each:
    """A pass over the result of a filter is one pass."""
    inner = outer.items
    if not isinstance(inner, ir.Each) or inner.result != "list" or inner.value is not inner.item:
        return outer
    same: dict[ir.Expr, ir.Expr] = {outer.item: inner.item}
    tests = [test for test in (inner.test, outer.test and substituted(outer.test, same)) if test]
    test = _flattened("and", (*tests,)) if tests else None
    return ir.Each(
        outer.result, inner.item, inner.items, test, substituted(outer.value, same), outer.type
    )


def _indexed(value: ir.Each) -> ir.Expr:
    """`all_cards where it.suit is X` is looked up in an index that is made now."""
    match value:
        case ir.Each(
            "list",
            item,
            ir.Const(items),
            ir.Op("is", (ir.Op("lookup", (ir.Const(table), key)), sought)),
        ) if key is item is value.value and item not in ir.free_locals(sought) and len(items) > 8:
            index = _Index()
            for each in items:
                index.setdefault(table[each], []).append(each)
            return ir.op("lookup", value.type, ir.Const(index, t.NOTHING), sought)
    return value


class _Index(dict[Any, Any]):
    def __missing__(self, key: Any) -> tuple[()]:
        return ()
