"""Each form of expression, checked and lowered."""

from cardwright import ir
from cardwright.check import calls, face_down, functions, names, rows, turn_counts, zero
from cardwright.check.comparisons import lower_in, lower_is
from cardwright.check.conversions import (
    as_plain_number,
    common,
    convert,
    filtered,
    fit,
    is_bad,
    lookup,
    mapped,
    within_depth,
)
from cardwright.check.expressions import for_item, items, lower, test, typed
from cardwright.check.scope import Scope
from cardwright.check.symbols import Namespace
from cardwright.engine import values as t
from cardwright.engine.layout import Per
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n

_OPERATIONS = {
    "and": ops.AND, "or": ops.OR, "not": ops.NOT,
    "<": ops.LESS, "<=": ops.AT_MOST, ">": ops.MORE_THAN, ">=": ops.AT_LEAST,
    "+": ops.ADD, "-": ops.SUBTRACT, "*": ops.MULTIPLY, "/": ops.DIVIDE, "mod": ops.REMAINDER,
}  # fmt: skip


def expression(scope: Scope, node: n.Expr, wanted: t.Type | None) -> ir.Expr:
    scope.checker.grow(node.span)
    match node:
        case n.Number(number):
            return ir.Const(number, t.NUMBER)
        case n.String(text):
            scope.checker.symbols.refer(Namespace.CARD, text, node.span, t.NAME)
            return ir.Const(text, t.TEXT)
        case n.Name():
            return names.resolve(scope, node, wanted)
        case n.Member(owner, name):
            return names.member(scope, lower(scope, owner), name)
        case n.Call():
            return within_depth(scope, calls.value(scope, node), node.span)
        case n.Comprehension(value, name, source):
            return within_depth(scope, _comprehension(scope, value, name, source), node.span)
    return within_depth(scope, _operation(scope, node), node.span)


def _comprehension(scope: Scope, value: n.Expr, name: n.Name, source: n.Expr) -> ir.Expr:
    condition = None
    if isinstance(source, n.Operation) and source.operator == "where":
        source, condition = source.operands
    found = items(scope, source)
    if condition:
        found = filtered(
            found, lambda item: test(for_item(for_item(scope, item), item, name), condition)
        )
    return mapped(found, lambda item: lower(for_item(scope, item, name), value))


def _operation(scope: Scope, node: n.Operation) -> ir.Expr:
    operator, operands, span = node.operator, node.operands, node.span
    match operator, operands:
        case "where", (source, condition):
            found = items(scope, source)
            if _wants_face_up(condition):
                found = face_down.face_up_part(scope.checker, found)
            return filtered(found, lambda item: test(for_item(scope, item), condition))
        case "face down", (zone,):
            return face_down.stated_underside(scope, typed(scope, zone, t.ZONE), zone.span)
        case "is face down" | "is face up", (card,):
            face_down.insist_on_some(scope, span)
            found = face_down.is_face_down(scope.checker, typed(scope, card, t.CARD))
            return found if operator == "is face down" else ir.negated(found)
        case "this turn", (event,):
            return turn_counts.times_this_turn(scope, event)
        case "by", _:
            return scope.error(
                '"by" has no meaning here', span, "it goes in highest, lowest or sorted"
            )
        case "named", _:
            hint = "only an effect or a define takes its values by name"
            return scope.error("this value cannot have a name", operands[0].span, hint)
        case "and" | "or" | "not", _:
            return ir.op(
                _OPERATIONS[operator], t.TRUTH, *(test(scope, operand) for operand in operands)
            )
        case "if", (condition, one, other):
            branches = common(scope, [lower(scope, one), lower(scope, other)], span)
            return ir.op(ops.IF, branches[0].type, test(scope, condition), *branches)
        case "list", _:
            return _list(scope, common(scope, [lower(scope, item) for item in operands], span))
        case "index", (owner, index):
            return _index(scope, owner, index)
        case "down to", _:
            high, low = (typed(scope, operand, t.NUMBER) for operand in operands)
            return ir.op(
                ops.REVERSED, t.NUMBER.listed, ir.op(ops.RANGE, t.NUMBER.listed, low, high)
            )
        case "to", _:
            ends = [typed(scope, operand, t.NUMBER) for operand in operands]
            scope.checker.ranges.note(operands, ends, is_amount=False)
            return ir.op(ops.RANGE, t.NUMBER.listed, *ends)
        case "is" | "is not", (left, right):
            found = lower_is(scope, left, right)
            return ir.negated(found) if operator == "is not" else found
        case "in" | "not in" | "has", _:
            sought, source = operands[::-1] if operator == "has" else operands
            found = lower_in(scope, sought, source)
            return ir.negated(found) if operator == "not in" else found
        case "<" | "<=" | ">" | ">=", _:
            sides = [as_plain_number(scope, lower(scope, operand), span) for operand in operands]
            pair = common(scope, sides, span)
            if pair[0].type == t.NUMBER and any(map(zero.is_nothing, operands)):
                zero.warn_of_zero(scope.warn, span)
            if not functions.is_ordered(kind := pair[0].type):
                hint = "compare one of their fields" if kind == t.CARD else ""
                if kind == t.ZONE or kind.depth:
                    hint = "make one number of it with count(...), sum(...) or max(...)"
                return scope.error(f"{kind} is not higher or lower than another", span, hint)
            return ir.op(_OPERATIONS[operator], t.TRUTH, *pair)
    return _arithmetic(scope, node)


def _wants_face_up(condition: n.Expr) -> bool:
    while isinstance(condition, n.Operation) and condition.operator == "and":
        condition = condition.operands[0]
    it = n.Name("it", span=condition.span)
    return condition == n.Operation("is face up", (it,), span=condition.span)


def _list(scope: Scope, values: list[ir.Expr]) -> ir.Expr:
    kind = values[0].type.listed if values else t.NOTHING.listed
    constants = [value.value for value in values if isinstance(value, ir.Const)]
    return (
        ir.Const(tuple(constants), kind)
        if len(constants) == len(values)
        else ir.op(ops.LIST, kind, *values)
    )


def _index(scope: Scope, owner: n.Expr, index: n.Expr) -> ir.Expr:
    parts = scope.checker.components
    if in_row := _in_row(scope, owner, index):
        return in_row
    if isinstance(owner, n.Name) and owner.text not in scope.names:
        variable = parts.variables.get(owner.text)
        if names.zones_named(scope, owner) or (variable and variable.per == Per.PLAYER):
            if index == n.Number(0, span=index.span):
                return scope.error("there is no seat 0", index.span, "seats count from 1")
            return names.member(scope, typed(scope, index, t.SEAT), owner)
    found = items(scope, owner)
    if index == n.Number(0, span=index.span):
        return scope.error("there is no item 0", index.span, "the first item is [1]")
    return ir.op(
        ops.NTH, found.type.item, found, typed(scope, index, t.NUMBER), ir.blank(found.type.item)
    )


def _in_row(scope: Scope, owner: n.Expr, index: n.Expr) -> ir.Expr | None:
    """One of a row of variables, which can be set, or the zone for an enum's value."""
    parts = scope.checker.components
    whose: n.Expr | None = None
    match owner:
        case n.Member(_, name):
            whose = owner.owner
        case n.Operation("index", (n.Name() as name, _)) if name.text not in scope.names:
            whose = owner.operands[1]
        case n.Name() as name if name.text not in scope.names:
            pass
        case _:
            return None
    row, variable = parts.rows.get(name.text), parts.variables.get(name.text)
    if row is None or bool(whose) != bool(variable and variable.per is Per.PLAYER):
        return None
    scope.checker.symbols.refer(Namespace.VALUE, name.text, name.span)
    if variable:
        seat = typed(scope, whose, t.SEAT) if whose else ir.blank(t.SEAT)
        return rows.element(scope, variable, seat, typed(scope, index, row.key), name.span)
    place = typed(scope, index, row.key)
    return (
        ir.BAD
        if is_bad(place)
        else lookup(scope.checker.table(f"zones {name.text}"), place, t.ZONE)
    )


def _arithmetic(scope: Scope, node: n.Operation) -> ir.Expr:
    values = [lower(scope, operand) for operand in node.operands]
    if (
        len(values) == 2
        and node.operator in "+-"
        and any(v.type.depth or v.type == t.ZONE for v in values)
    ):
        kinds = {value.type for value in values}
        sorts = {kind.kind for kind in kinds}
        if t.Kind.SEAT in sorts and sorts & {t.Kind.CARD, t.Kind.ZONE}:
            if not scope.checker.abilities.features.has_targets:
                hint = 'to pick either, write "target NAME from ..."'
                return scope.error("this mixes cards with seats", node.span, hint)
            values = [convert(scope, x, t.TARGET.listed, node.span) or x for x in values]
        elif t.TARGET.listed not in kinds and (
            t.CARD in kinds or (t.ZONE in kinds and t.ZONE.listed not in kinds)
        ):
            values = [convert(scope, value, t.CARDS, node.span) or value for value in values]
        left, right = common(scope, values, node.span)
        if is_bad(left):
            return ir.BAD
        if node.operator == "-":
            return ir.op(ops.WITHOUT, left.type, left, right)
        return ir.op(ops.JOIN, left.type, ir.op(ops.LIST, left.type.listed, left, right))
    if is_bad(*values):
        return ir.BAD
    pairs = zip(values, node.operands, strict=True)
    if node.operator == "+" and any(value.type == t.TEXT for value in values):
        hint = 'put values into a message with braces: "You have {pot}."'
        return scope.error("text cannot be added to anything", node.span, hint)
    numbers = [fit(scope, value, t.NUMBER, operand.span) for value, operand in pairs]
    return ir.op(
        _OPERATIONS[node.operator] if len(numbers) == 2 else ops.NEGATIVE, t.NUMBER, *numbers
    )
