"""`reveal` of part of a card: `reveal card.colour`, and `reveal whether cards.colour is Red`."""

from cardwright import ir
from cardwright.check import expressions
from cardwright.check.conversions import convert, fit, is_bad
from cardwright.check.scope import Scope
from cardwright.check.symbols import Namespace
from cardwright.diagnostics import Span
from cardwright.engine import values as t
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n


def is_part(scope: Scope, node: n.Expr, value: ir.Expr) -> bool:
    """Whether `reveal` is given a printed field, and not cards."""
    is_field = isinstance(node, n.Member) and _kind_of(scope, node.name.text)
    return bool(is_field) and not convert(scope, value, t.CARDS, node.span)


def clue(scope: Scope, node: n.Command) -> ir.Block:
    written, *seats = node.arguments
    asked: n.Expr | None = None
    if "whether" in node.words and isinstance(written, n.Operation) and written.operator == "is":
        written, asked = written.operands
    kind = _kind_of(scope, written.name.text) if isinstance(written, n.Member) else None
    if not isinstance(written, n.Member) or not kind or ("whether" in node.words and not asked):
        hint = "write: reveal whether CARDS.FIELD is VALUE"
        scope.error("a clue is about one thing that is printed on the cards", written.span, hint)
        return []
    if kind.depth:
        scope.error("a clue cannot be about a list", written.name.span, "use a yes/no field")
        return []
    scope.checker.symbols.refer(Namespace.FIELD, written.name.text, written.name.span, kind)
    owner = written.owner
    cards = fit(scope, expressions.lower(scope, owner), t.CARDS, owner.span, "what is revealed")
    value = expressions.typed(scope, asked, kind) if asked else ir.Const(None, t.NOTHING)
    told = expressions.typed(scope, seats[0], t.SEATS) if seats else ir.Const(None, t.NOTHING)
    scope.secrets.revealed(cards)
    return [] if is_bad(cards, value) else [_giving(scope, node.span, written, cards, value, told)]


def _giving(scope: Scope, span: Span, written: n.Member, *operands: ir.Expr) -> ir.Statement:
    layout = scope.checker.layout
    if layout.clue_slot is None:
        layout.clue_slot = len(layout.slots)
        layout.slots.append(())
    return ir.Do(span, ops.GIVE_CLUE, (*operands, ir.Const(written.name.text, t.TEXT)))


def _kind_of(scope: Scope, field: str) -> t.Type | None:
    return t.KIND if field == "type" else scope.checker.layout.fields.get(field)
