"""`target`: a pick that raises the event `targeted`, and that lets go of a card which leaves."""

from collections.abc import Callable, Sequence

from cardwright import ir
from cardwright.check.conversions import convert, filtered
from cardwright.check.ledgers import appended
from cardwright.check.scope import Checker, Scope
from cardwright.diagnostics import Span
from cardwright.engine import values as t
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n


def can_be_targets(kind: t.Type) -> bool:
    return kind.item in (t.CARD, t.SEAT, t.TARGET, t.UNKNOWN) and kind.depth < 2


def _operands(scope: Scope, item: ir.Expr, span: Span) -> tuple[ir.Expr, ...]:
    return scope.me, scope.cause, convert(scope, item, t.TARGET, span) or ir.BAD


def is_allowed(scope: Scope, item: ir.Expr, span: Span) -> ir.Expr:
    event = scope.checker.abilities.targeted
    return ir.Allowed(event.bans, _operands(scope, item, span)) if event and event.bans else ir.YES


def _each(span: Span, picked: ir.Expr, lines: Callable[[ir.Expr], ir.Block]) -> ir.Statement:
    if picked.type.depth:
        return ir.For(span, item := ir.Local(picked.type.item), picked, lines(item))
    return ir.If(span, picked, lines(picked))


def bans_on(scope: Scope, picked: ir.Expr, span: Span) -> ir.Statement:
    """For a trial, which may stop at a question before the event itself comes."""
    return _each(span, picked, lambda item: [ir.If(span, is_allowed(scope, item, span), [])])


def aim(scope: Scope, node: n.Command) -> ir.Block:
    """Raises the event for each target. From here on, the name is those for which it happened."""
    span, name, event = node.span, node.arguments[0], scope.checker.abilities.targeted
    assert isinstance(name, n.Name)
    picked, lines = scope.names.get(name.text, ir.BAD), ir.Block()
    if not can_be_targets(picked.type) or picked.type.kind == t.Kind.UNKNOWN:
        return []
    if event:
        hit = ir.Local(picked.type)

        def raised(item: ir.Expr) -> ir.Block:
            now = appended(hit, ir.op(ops.LIST, hit.type, item)) if hit.type.depth else item
            happens: ir.Block = [ir.Assign(span, hit, now, declares=False)]
            return event.around(span, _operands(scope, item, span), happens)

        lines += [ir.Assign(span, hit, ir.blank(hit.type)), _each(span, picked, raised)]
        scope.names[name.text] = picked = hit
    if node.words == "aim or stop" and not picked.type.depth:
        lines.append(ir.If(span, picked, [], [*scope.on_stop, ir.Return(span)]))
    return lines


def still_there(
    checker: Checker, rule: ir.Rule, picks: Sequence[ir.Expr], since: ir.Expr | None
) -> list[ir.Expr]:
    """The picks for a card's action, without the targets that have left since it was played."""
    table, found = checker.abilities, [*picks]
    for place, is_target in enumerate(table.aimed.get(rule, ())):
        picked = picks[place]
        if not (since and is_target and picked.type.kind == t.Kind.CARD):
            continue
        if picked.type.depth:
            found[place] = filtered(picked, lambda card: table.has_stayed(card, since))
        else:
            has_stayed = table.has_stayed(picked, since)
            found[place] = ir.op(ops.IF, picked.type, has_stayed, picked, ir.blank(picked.type))
    return found
