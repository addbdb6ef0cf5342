"""`once each turn` and `only once`: for each lasting effect or card, and else for each seat."""

from cardwright import ir
from cardwright.check import ledgers
from cardwright.check.ledgers import Cell, all_of, number, same
from cardwright.check.scope import Checker, Scope
from cardwright.engine import abilities
from cardwright.engine import values as t
from cardwright.engine.abilities import Line, Role
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n

#: In a mark's row: the age of the lasting row that it is for, or 0.
_AGE = Cell(abilities.TURN + 1, t.NUMBER)


def _is_for_good(line: n.Statement) -> bool:
    return isinstance(line, n.Command) and line.words.endswith("only once")


def reason(line: n.Statement) -> ir.Message:
    return ir.Message((f"That can be done only once{'' if _is_for_good(line) else ' each turn'}.",))


def is_unused(scope: Scope, line: n.Statement) -> ir.Expr:
    given = number(_kind(scope, line)), _card(scope), scope.me, scope.row_age or number(0)
    return ir.Call(_is_unused(scope.checker), given, t.TRUTH)


def use(scope: Scope, line: n.Statement) -> ir.Statement:
    """A lasting effect that works only once is then over."""
    ledger, row = scope.checker.abilities.lasting, ledgers.lasting_row(scope.cause, scope.me)
    if scope.row_age and _is_for_good(line):
        return ledger.drop(line.span, scope.row_age)
    row.keep(_card(scope))
    row.keep(scope.row_age or number(0))
    return ledger.add(line.span, _kind(scope, line), row)


def _card(scope: Scope) -> ir.Expr:
    return (None if scope.row_age else scope.names.get("this")) or ir.blank(t.CARD)


def _kind(scope: Scope, line: n.Statement) -> int:
    table, span = scope.checker.abilities, line.span
    if span not in table.numbered:
        needs = () if isinstance(_card(scope), ir.Const) else (abilities.SUBJECT,)
        table.numbered[span] = table.new_line(Line(Role.USED, scope.rule, "", span, needs=needs))
        table.endings[table.numbered[span]] = () if _is_for_good(line) else (ledgers.TURN_ENDS,)
    return table.numbered[span]


def _is_unused(checker: Checker) -> ir.Rule:
    table, span = checker.abilities, checker.abilities.span
    if "is unused" not in table.shared:
        ledger, row = table.lasting, ir.Local(t.NUMBER)
        given = kind, card, seat, age = (*map(ir.Local, (t.NUMBER, t.CARD, t.SEAT, t.NUMBER)),)
        by_card, by_seat, by_age = (
            same(ledger.value(row, cell), value)
            for cell, value in ((ledgers.SUBJECT, card), (ledgers.SEAT, seat), (_AGE, age))
        )
        is_its = ir.op(ops.IF, t.TRUTH, age, by_age, ir.op(ops.IF, t.TRUTH, card, by_card, by_seat))
        found = ir.If(span, all_of(same(ledger.kind(row), kind), is_its), [ir.Return(span, ir.NO)])
        body: ir.Block = [ir.For(span, row, ledger.every_row, [found]), ir.Return(span, ir.YES)]
        table.shared["is unused"] = ir.Rule("", span, given, body, t.TRUTH)
    return table.shared["is unused"]
