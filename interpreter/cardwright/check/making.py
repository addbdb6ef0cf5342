"""`create` and `vanish`."""

from cardwright import ir
from cardwright.check import crossings, events, expressions, names
from cardwright.check.conversions import convert, fit, is_bad
from cardwright.check.ledgers import NUMBERS, appended
from cardwright.check.scope import Scope
from cardwright.engine import values as t
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n


def face_of(scope: Scope, node: n.Expr) -> ir.Expr:
    """Of a card, or of a card's name."""
    found = expressions.lower(scope, node)
    if found.type.kind != t.Kind.CARD and (name := convert(scope, found, t.NAME, node.span)):
        return name
    card = fit(scope, found, t.CARD, node.span, "what is copied")
    return names.member(scope, card, n.Name("name", span=node.span))


def create(scope: Scope, node: n.Create) -> ir.Block:
    span, drawing = node.span, scope.inner(may_be_random=True)
    face, zone, card, made = map(ir.Local, (t.NAME, t.ZONE, t.CARD, t.CARDS))
    given = face_of(drawing, node.model), expressions.typed(drawing, node.zone, t.ZONE)
    amount = expressions.typed(drawing, node.amount, t.NUMBER) if node.amount else None
    if node.name:
        scope.bind(node.name, made if amount else card)
    if is_bad(*given):
        return []
    start: ir.Block = [ir.Assign(span, face, given[0]), ir.Assign(span, zone, given[1])]
    spare = ir.op(ops.IF, t.CARD, zone, ir.op(ops.SPARE_COPY, t.CARD, face), ir.blank(t.CARD))
    none_made = ir.Assign(span, card, ir.blank(t.CARD), declares=False)
    one: ir.Block = [
        ir.Assign(span, card, spare),
        *crossings.opening(scope, span, card),
        *events.unless_forbidden(
            scope.checker, span, [ir.Do(span, ops.MAKE, (card, zone, scope.me))]
        ),
        ir.If(span, ir.op(ops.IS_IN_THE_GAME, t.TRUTH, card), [], [none_made]),
        *crossings.closing(scope.checker, span),
    ]
    if not amount:
        return [*start, *one]
    if node.name:
        start.append(ir.Assign(span, made, ir.blank(t.CARDS)))
        more = appended(made, ir.op(ops.LIST, t.CARDS, card))
        one.append(ir.If(span, card, [ir.Assign(span, made, more, declares=False)]))
    return [
        *start,
        *crossings.opening(scope, span, ir.blank(t.CARDS)),
        ir.For(span, ir.Local(t.NUMBER), ir.op(ops.TIMES, NUMBERS, amount), one),
        *crossings.closing(scope.checker, span),
    ]


def vanish(scope: Scope, node: n.Command) -> ir.Block:
    span, cards, card = node.span, ir.Local(t.CARDS), ir.Local(t.CARD)
    gone: ir.Block = [ir.Do(span, ops.VANISH, (card, ir.blank(t.ZONE)))]
    return [
        ir.Assign(
            span, cards, expressions.typed(scope, node.arguments[0], t.CARDS, "what vanishes")
        ),
        *crossings.opening(scope, span, cards),
        ir.For(span, card, cards, events.unless_forbidden(scope.checker, span, gone)),
        *crossings.closing(scope.checker, span),
    ]
