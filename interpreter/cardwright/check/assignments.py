"""Changing a variable or a local: `set`, `add` and `subtract`."""

from cardwright import ir
from cardwright.check import events, expressions, live_values, names
from cardwright.check.conversions import is_bad
from cardwright.check.scope import Scope
from cardwright.engine import values as t
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n


def assignment(scope: Scope, node: n.Command) -> ir.Block:
    span, (written, given) = node.span, node.arguments
    if isinstance(written, n.Name) and not names.is_known(scope, written.text):
        hint = f'to make a new name, write "let {written.text} = ..."'
        target: ir.Expr = scope.missing(
            "no variable", written, [*scope.names, *scope.checker.globals], hint
        )
    else:
        target = expressions.lower(scope.inner(may_be_random=False), written)
        target = live_values.without_changes(scope.checker, target)
    if is_bad(target):
        expressions.lower(scope, given)
        return []
    sign = {"add": "+", "subtract": "-"}.get(node.words)
    if sign and target.type not in (t.NUMBER, t.OPTIONAL) and not target.type.depth:
        hint = 'for cards, write "move ... to ..."' if target.type == t.ZONE else ""
        scope.error(f"this must be a number or a list, but it is {target.type}", written.span, hint)
        return []
    if sign and target.type == t.NUMBER:
        operation = ops.ADD if sign == "+" else ops.SUBTRACT
        value: ir.Expr = ir.op(
            operation, t.NUMBER, target, expressions.typed(scope, given, t.NUMBER)
        )
    else:
        given = n.Operation(sign, (written, given), span=given.span) if sign else given
        value = expressions.typed(scope, given, target.type, "the new value")
    if isinstance(target, ir.Local) and target in scope.settable:
        scope.checker.ranges.lets.pop(target, None)
        return [ir.Assign(span, target, value, declares=False)]
    if _is_variable(scope, target) and scope.answers is None:
        assert isinstance(target, ir.Op)
        return events.set_variable(scope.checker, span, target.operands[0], value)
    hint = 'only a variable, or a name made by "let" in this rule, can change'
    match written:
        case n.Member(_, name) if name.text in scope.checker.layout.fields:
            hint = f"a field is printed on the card; {_as_a_change(node, written)}"
        case n.Name(text) if text in scope.checker.components.options and text not in scope.names:
            hint = 'an option stays the same all game; for what changes, use a "variable"'
        case _ if target.type == t.ZONE:
            hint = 'for cards, write "move ... to ..."'
    if scope.answers is not None:
        hint = "a define changes only its own names"
    scope.error("this cannot be changed", written.span, hint)
    return []


def _is_variable(scope: Scope, target: ir.Expr) -> bool:
    """The engine keeps some things in slots too, such as the face that a card shows."""
    match target:
        case ir.Op(ops.VARIABLE, (ir.Const(slot) | ir.Op(ops.OFFSET, (ir.Const(slot), _)),)):
            return slot not in scope.checker.layout.abilities.open_slots
    return isinstance(target, ir.Op) and target.operation is ops.VARIABLE


def _as_a_change(node: n.Command, figure: n.Member) -> str:
    sign = {"add": "+", "subtract": "-"}.get(node.words, "=")
    owner, amount = (_as_written(each) for each in (figure.owner, node.arguments[1]))
    return (
        f'write "{owner} gets {figure.name.text} {sign} {amount}", or use a "variable ... per card"'
    )


def _as_written(node: n.Expr) -> str:
    span = node.span
    return span.line_text[span.column - 1 : span.end - 1] if span.end else "..."
