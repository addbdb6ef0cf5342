"""Giving a name a value: `let`, `set`, `add` and `subtract`."""

from cardwright.check import expressions, ir, names
from cardwright.check.conversions import fit, is_bad, settled
from cardwright.check.scope import Scope
from cardwright.engine import values as t
from cardwright.syntax import nodes as n


def let(scope: Scope, node: n.Let) -> ir.Assign:
    value = expressions.lower(scope.inner(may_be_random=scope.answers is None), node.value)
    if node.type:
        value = fit(scope, value, scope.program.constants.type(node.type), node.value.span)
    elif value.type.kind == "nothing":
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
    return ir.Assign(node.span, local, value)


def _names_a_zone(node: n.Expr, value: ir.Expr) -> bool:
    """`me.hand` may be meant as a place or as its cards. `card.zone` can only be a place."""
    is_named = isinstance(value, ir.Const) or (isinstance(value, ir.Op) and value.name == "lookup")
    return value.type == t.ZONE and is_named and not isinstance(node, n.Call)


def assignment(scope: Scope, node: n.Command) -> ir.Block:
    span, (written, given) = node.span, node.arguments
    if isinstance(written, n.Name) and not names.is_known(scope, written.text):
        hint = f'to make a new name, write "let {written.text} = ..."'
        target: ir.Expr = scope.missing(
            "no variable", written, [*scope.names, *scope.program.globals], hint
        )
    else:
        target = expressions.lower(scope.inner(may_be_random=False), written)
    if is_bad(target):
        expressions.lower(scope, given)
        return []
    sign = {"add": "+", "subtract": "-"}.get(node.words)
    if sign and target.type != t.NUMBER and not target.type.depth:
        hint = 'for cards, write "move ... to ..."' if target.type == t.ZONE else ""
        scope.error(f"this must be a number or a list, but it is {target.type}", written.span, hint)
        return []
    if sign and target.type == t.NUMBER:
        value: ir.Expr = ir.op(sign, t.NUMBER, target, expressions.typed(scope, given, t.NUMBER))
    else:
        given = n.Operation(sign, (written, given), span=given.span) if sign else given
        value = expressions.typed(scope, given, target.type, "the new value")
    if isinstance(target, ir.Local) and target in scope.settable:
        return [ir.Assign(span, target, value, declares=False)]
    if isinstance(target, ir.Op) and target.name == "slot" and scope.answers is None:
        return scope.program.events.set(span, target.operands[0], value)
    hint = 'only a variable, or a name made by "let" in this rule, can change'
    match written:
        case n.Member(_, name) if name.text in scope.program.layout.fields:
            hint = 'a field is printed on the card; for what changes, use a "variable ... per card"'
        case n.Name(text) if text in scope.program.components.options and text not in scope.names:
            hint = 'an option stays the same all game; for what changes, use a "variable"'
        case _ if target.type == t.ZONE:
            hint = 'for cards, write "move ... to ..."'
    if scope.answers is not None:
        hint = "a define changes only its own names"
    scope.error("this cannot be changed", written.span, hint)
    return []
