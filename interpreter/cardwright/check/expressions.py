"""The ways to ask for an expression: as any value, as one type, as a list or as a message."""

from cardwright import ir
from cardwright.check.conversions import (
    as_items,
    fit,
    settled,
)
from cardwright.check.scope import Scope
from cardwright.engine import values as t
from cardwright.syntax import nodes as n


def lower(scope: Scope, node: n.Expr, wanted: t.Type | None = None) -> ir.Expr:
    """`wanted` only sharpens a message. `typed` enforces it."""
    return scope.checker.expression(scope, node, wanted)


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
