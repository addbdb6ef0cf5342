"""`let`: naming a value."""

from cardwright import ir
from cardwright.check import expressions
from cardwright.check.conversions import fit, settled
from cardwright.check.scope import Scope
from cardwright.engine import values as t
from cardwright.engine.values import Kind
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n


def let(scope: Scope, node: n.Let) -> ir.Assign:
    value = expressions.lower(scope.inner(may_be_random=scope.answers is None), node.value)
    if node.type:
        value = fit(scope, value, scope.checker.constants.type(node.type), node.value.span)
    elif value.type.kind == Kind.NOTHING:
        kind = "list of " * value.type.depth + "card"
        hint = f'say what it will hold, as in "let {node.name.text}: {kind} = ..."'
        value = scope.error("it is not clear what kind of value this is", node.value.span, hint)
    if node.name.text in scope.names:
        hint = "pick another name"
        if scope.names[node.name.text] in scope.settable:
            hint = f'to change it, write "set {node.name.text} = ..."'
        scope.error(
            f'there is already something called "{node.name.text}" here', node.name.span, hint
        )
    if not node.type and scope.answers is None and _names_a_zone(node.value, value):
        name = node.name.text
        hint = f'to keep the cards there now, write "let {name}: list of card"; else "{name}: zone"'
        scope.warn(f"{name} is the zone itself, so its cards will change", node.value.span, hint)
    value = value if node.type else settled(scope, value)
    local = ir.Local(value.type)
    scope.bind(node.name, local)
    scope.settable |= {local}
    scope.secrets.hold(local, value)
    scope.checker.ranges.lets[local] = value
    return ir.Assign(node.span, local, value)


def _names_a_zone(node: n.Expr, value: ir.Expr) -> bool:
    """`me.hand` may be meant as a place or as its cards. `card.zone` can only be a place."""
    is_named = isinstance(value, ir.Const) or (
        isinstance(value, ir.Op) and value.operation is ops.LOOKUP
    )
    return value.type == t.ZONE and is_named and not isinstance(node, n.Call)
