"""`once each turn`: for each card where the line is a card's, and else for each seat."""

from cardwright import ir
from cardwright.check import ledgers
from cardwright.check.ledgers import all_of, number, same
from cardwright.check.scope import Checker, Scope
from cardwright.diagnostics import Span
from cardwright.engine import abilities
from cardwright.engine import values as t
from cardwright.engine.abilities import Line, Role
from cardwright.ir import operations as ops

REASON = ir.Message(("That can be done only once each turn.",))


def is_unused(scope: Scope, span: Span) -> ir.Expr:
    given = number(_kind(scope, span)), _card(scope), scope.me
    return ir.Call(_is_unused(scope.checker), given, t.TRUTH)


def use(scope: Scope, span: Span) -> ir.Statement:
    row = ledgers.lasting_row(scope.cause, scope.me)
    row.keep(_card(scope))
    return scope.checker.abilities.lasting.add(span, _kind(scope, span), row)


def _card(scope: Scope) -> ir.Expr:
    return scope.names.get("this") or ir.blank(t.CARD)


def _kind(scope: Scope, span: Span) -> int:
    table = scope.checker.abilities
    if span not in table.numbered:
        needs = (abilities.SUBJECT,) if "this" in scope.names else ()
        table.numbered[span] = table.new_line(Line(Role.USED, scope.rule, "", span, needs=needs))
        table.endings[table.numbered[span]] = ledgers.TURN_ENDS
    return table.numbered[span]


def _is_unused(checker: Checker) -> ir.Rule:
    table, span = checker.abilities, checker.abilities.span
    if "is unused" not in table.shared:
        ledger = table.lasting
        kind, card, seat, row = map(ir.Local, (t.NUMBER, t.CARD, t.SEAT, t.NUMBER))
        by_card, by_seat = (
            same(ledger.value(row, cell), value)
            for cell, value in ((ledgers.SUBJECT, card), (ledgers.SEAT, seat))
        )
        is_its = all_of(
            same(ledger.kind(row), kind), ir.op(ops.IF, t.TRUTH, card, by_card, by_seat)
        )
        search = ir.For(
            span, row, ledger.every_row, [ir.If(span, is_its, [ir.Return(span, ir.NO)])]
        )
        body: ir.Block = [search, ir.Return(span, ir.YES)]
        table.shared["is unused"] = ir.Rule("", span, (kind, card, seat), body, t.TRUTH)
    return table.shared["is unused"]
