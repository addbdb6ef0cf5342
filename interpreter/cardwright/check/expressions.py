"""Expressions, checked and lowered."""

from cardwright.check import calls, functions, ir, names
from cardwright.check.conversions import (
    as_items,
    common,
    convert,
    filtered,
    fit,
    is_bad,
    mapped,
    settled,
    some,
    within_depth,
)
from cardwright.check.scope import Scope
from cardwright.diagnostics import Span
from cardwright.engine import values as t
from cardwright.syntax import nodes as n


def lower(scope: Scope, node: n.Expr, wanted: t.Type | None = None) -> ir.Expr:
    """`wanted` only sharpens a message. `typed` enforces it."""
    scope.program.grow(node.span)
    match node:
        case n.Number(number):
            return ir.Const(number, t.NUMBER)
        case n.String(text):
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


def typed(scope: Scope, node: n.Expr, wanted: t.Type, role: str = "this") -> ir.Expr:
    return fit(scope, lower(scope, node, wanted), wanted, node.span, role)


def test(scope: Scope, node: n.Expr) -> ir.Expr:
    return typed(scope, node, t.TRUTH, "a condition")


def items(scope: Scope, node: n.Expr) -> ir.Expr:
    return as_items(scope, settled(scope, lower(scope, node, t.CARDS)), node.span)


def message(scope: Scope, node: n.Message, reader: ir.Expr | None = None) -> ir.Message:
    """With `reader`, it warns of a card that this seat would be shown and cannot see."""
    calm = scope.inner(may_be_random=False)
    template: list[str | t.Type] = []
    values = []
    for part in node.parts:
        if isinstance(part, str):
            template.append(part)
            continue
        values.append(value := lower(calm, part))
        template.append(value.type)
        if reader and scope.secrets.told_to(reader, value):
            hint = "leave it out, or reveal it first"
            scope.warn("this shows the player a card that is hidden from them", part.span, hint)
    return ir.Message(tuple(template), tuple(values))


def for_item(scope: Scope, item: ir.Expr, name: n.Name | None = None) -> Scope:
    """The scope in which something is worked out for each item of a list."""
    inner = scope.inner(may_be_random=False)
    if name:
        inner.bind(name, item)
    else:
        inner.names["it"] = item
    return inner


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
            return filtered(
                items(scope, source), lambda item: test(for_item(scope, item), condition)
            )
        case "by", _:
            return scope.error(
                '"by" has no meaning here', span, "it goes in highest, lowest or sorted"
            )
        case "named", _:
            hint = "only an effect or a define takes its values by name"
            return scope.error("this value cannot have a name", operands[0].span, hint)
        case "and" | "or" | "not", _:
            return ir.op(operator, t.TRUTH, *(test(scope, operand) for operand in operands))
        case "if", (condition, one, other):
            branches = common(scope, [lower(scope, one), lower(scope, other)], span)
            return ir.op("if", branches[0].type, test(scope, condition), *branches)
        case "list", _:
            return _list(scope, common(scope, [lower(scope, item) for item in operands], span))
        case "index", (owner, index):
            return _index(scope, owner, index)
        case "to", _:
            return ir.op("range", t.NUMBER.listed, *(typed(scope, x, t.NUMBER) for x in operands))
        case "is" | "is not", (left, right):
            found = _is(scope, lower(scope, left), right)
            return ir.negated(found) if operator == "is not" else found
        case "in" | "not in" | "has", _:
            sought, source = operands[::-1] if operator == "has" else operands
            found = _is_in(scope, lower(scope, sought), source)
            return ir.negated(found) if operator == "not in" else found
        case "<" | "<=" | ">" | ">=", _:
            pair = common(scope, [lower(scope, operand) for operand in operands], span)
            if not functions.is_ordered(kind := pair[0].type):
                hint = "compare one of their fields" if kind == t.CARD else ""
                if kind == t.ZONE or kind.depth:
                    hint = "make one number of it with count(...), sum(...) or max(...)"
                return scope.error(f"{kind} is not higher or lower than another", span, hint)
            return ir.op(operator, t.TRUTH, *pair)
    return _arithmetic(scope, node)


def _list(scope: Scope, values: list[ir.Expr]) -> ir.Expr:
    kind = values[0].type.listed if values else t.NOTHING.listed
    constants = [value.value for value in values if isinstance(value, ir.Const)]
    return (
        ir.Const(tuple(constants), kind)
        if len(constants) == len(values)
        else ir.op("list", kind, *values)
    )


def _index(scope: Scope, owner: n.Expr, index: n.Expr) -> ir.Expr:
    parts = scope.program.components
    if isinstance(owner, n.Name) and owner.text not in scope.names:
        variable = parts.variables.get(owner.text)
        if names.zones_named(scope, owner) or (variable and variable.per == "player"):
            if index == n.Number(0, span=index.span):
                return scope.error("there is no seat 0", index.span, "seats count from 1")
            return names.member(scope, typed(scope, index, t.SEAT), owner)
    found = items(scope, owner)
    if index == n.Number(0, span=index.span):
        return scope.error("there is no item 0", index.span, "the first item is [1]")
    return ir.op(
        "nth", found.type.item, found, typed(scope, index, t.NUMBER), ir.blank(found.type.item)
    )


def _arithmetic(scope: Scope, node: n.Operation) -> ir.Expr:
    values = [lower(scope, operand) for operand in node.operands]
    if (
        len(values) == 2
        and node.operator in "+-"
        and any(v.type.depth or v.type == t.ZONE for v in values)
    ):
        kinds = {value.type for value in values}
        if t.CARD in kinds or (t.ZONE in kinds and t.ZONE.listed not in kinds):
            values = [convert(scope, value, t.CARDS, node.span) or value for value in values]
        left, right = common(scope, values, node.span)
        if is_bad(left):
            return ir.BAD
        if node.operator == "-":
            return ir.op("without", left.type, left, right)
        return ir.op("join", left.type, ir.op("list", left.type.listed, left, right))
    if is_bad(*values):
        return ir.BAD
    pairs = zip(values, node.operands, strict=True)
    if node.operator == "+" and any(value.type == t.TEXT for value in values):
        hint = 'put values into a message with braces: "You have {pot}."'
        return scope.error("text cannot be added to anything", node.span, hint)
    numbers = [fit(scope, value, t.NUMBER, operand.span) for value, operand in pairs]
    return ir.op(node.operator if len(numbers) == 2 else "negative", t.NUMBER, *numbers)


def _is(scope: Scope, left: ir.Expr, right: n.Expr) -> ir.Expr:
    if isinstance(right, n.Name) and right.text == "empty":
        if left.type.depth or left.type in (t.ZONE, t.UNKNOWN):
            return ir.negated(some(as_items(scope, left, right.span)))
        hint = 'write "is 0"' if left.type == t.NUMBER else 'write "is nothing"'
        return scope.error(f"only a zone or a list can be empty, not {left.type}", right.span, hint)
    return equal(scope, left, lower(scope, right), right.span)


def equal(scope: Scope, left: ir.Expr, right: ir.Expr, span: Span) -> ir.Expr:
    """A card is also its name and its type."""
    for card, other in ((left, right), (right, left)):
        if card.type.kind in ("card", "name") and not card.type.depth and card.type != other.type:
            part = {t.KIND: "type", t.NAME: "name", t.TEXT: "name"}.get(other.type)
            if part == "type" or (part and card.type == t.CARD):
                return equal(scope, names.member(scope, card, n.Name(part, span=span)), other, span)
    if is_bad(left, right):
        return ir.Const(False, t.TRUTH)
    one, two = left.type, right.type
    unlike = one.depth != two.depth and not {one.kind, two.kind} & {"nothing", "zone"}
    if unlike or not (convert(scope, left, two, span) or convert(scope, right, one, span)):
        hint = 'to look in a list, write "in" or "has"' if unlike else ""
        if t.CARD in (one, two) and not unlike:
            fields = [
                name for name, kind in scope.program.layout.fields.items() if kind in (one, two)
            ]
            hint = f"compare its field, as in it.{fields[0]}" if fields else ""
        elif t.TEXT in (one, two) and not unlike:
            hint = "leave out the quotes"
        elif {one, two} == {t.ZONE, t.NUMBER}:
            hint = 'write count(...) round the zone, or "is empty"'
        if one == t.ZONE and two in (t.KIND, t.TEXT, t.NAME):
            hint = 'to look in a zone, write "has"'
        if {one, two} == {t.CARD, t.ZONE}:
            hint = 'to ask where a card lies, write "in"'
        return scope.error(f"{one} is never the same as {two}", span, hint)
    left, right = common(scope, [left, right], span)
    return ir.op("same lists" if left.type.depth else "is", t.TRUTH, left, right)


def _is_in(scope: Scope, sought: ir.Expr, source: n.Expr) -> ir.Expr:
    zones = names.zones_named(scope, source) if sought.type == t.ZONE else None
    return contains(scope, zones or lower(scope, source, t.CARDS), sought, source.span)


def contains(scope: Scope, source: ir.Expr, sought: ir.Expr, span: Span) -> ir.Expr:
    if sought.type == t.CARD and source.type == t.ZONE:
        return ir.op("is", t.TRUTH, ir.op("zone", t.ZONE, sought), source)
    if source.type.kind == "zone" and (sought.type != t.ZONE or not source.type.depth):
        source = fit(scope, source, t.CARDS, span)
    source = as_items(scope, source, span)
    if sought.type == t.ZONE and source.type == t.CARDS:
        sought = as_items(scope, sought, span)
    if is_bad(source, sought):
        return ir.Const(False, t.TRUTH)
    if sought.type.depth == source.type.depth:
        if source.type == t.CARDS and sought.type.kind in ("name", "text", "type"):
            part = "type" if sought.type.kind == "type" else "name"
            source = names.member(scope, source, n.Name(part, span=span))
        pair = common(scope, [sought, source], span)
        return ir.negated(some(ir.op("without", pair[0].type, *pair)))
    if source.type == sought.type.listed and not sought.type.depth:
        return ir.op("in", t.TRUTH, sought, source)
    source = (
        convert(scope, source, t.NAME.listed, span) or source if sought.type == t.CARD else source
    )
    return some(filtered(source, lambda item: equal(scope, item, sought, span)))
