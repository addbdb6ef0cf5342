"""`would`: each applies once to an event, and to all that its own lines lead straight to.

The ledger of rewrites is a stack. A `would` puts its row on it while its block runs. Any other
trigger starts afresh, so a barrier goes on the stack while those run.
"""

from cardwright import ir
from cardwright.check.ledgers import Cell, NewRow, all_of, number, own_rule, same
from cardwright.check.scope import Checker
from cardwright.diagnostics import Span
from cardwright.engine import values as t

_BARRIER = 0
#: Who rewrites: a card, or a lasting row by its age. For a rule of the game both are blank.
_CARD, _AGE = Cell(0, t.CARD), Cell(0, t.NUMBER)


def once_only(
    checker: Checker, name: str, span: Span, card: ir.Expr, age: ir.Expr, body: ir.Block
) -> tuple[ir.Expr, ir.Block]:
    """Whether this `would` is yet to apply, and its block as it runs."""
    table, row = checker.abilities, NewRow()
    kind = table.numbered.setdefault(span, len(table.numbered) + 1)
    row.keep(card)
    row.keep(age)
    is_new = ir.Call(_is_new(checker), (number(kind), card, age), t.TRUTH)
    return is_new, _within(checker, span, [table.rewrites.add(span, kind, row)], name, body)


def afresh(checker: Checker, span: Span, body: ir.Block) -> ir.Block:
    table = checker.abilities
    if not table.features.rewrites or not body:
        return body
    barrier = table.rewrites.add(span, _BARRIER, NewRow())
    is_empty = same(table.rewrites.count, number(0))
    return _within(checker, span, [ir.If(span, is_empty, [], [barrier])], "", body)


def _within(checker: Checker, span: Span, push: ir.Block, name: str, body: ir.Block) -> ir.Block:
    ledger, count = checker.abilities.rewrites, ir.Local(t.NUMBER)
    run = own_rule(name, span, body)
    return [ir.Assign(span, count, ledger.count), *push, run, ledger.keep(span, count)]


def _is_new(checker: Checker) -> ir.Rule:
    table, span = checker.abilities, checker.abilities.span
    if "is new" not in table.shared:
        ledger = table.rewrites
        kind, card, age, row, is_new = map(
            ir.Local, (t.NUMBER, t.CARD, t.NUMBER, t.NUMBER, t.TRUTH)
        )
        is_its = all_of(
            same(ledger.kind(row), kind),
            same(ledger.value(row, _CARD), card),
            same(ledger.value(row, _AGE), age),
        )
        is_barrier = same(ledger.kind(row), number(_BARRIER))
        table.shared["is new"] = ir.Rule("", span, (kind, card, age), [
            ir.Assign(span, is_new, ir.YES),
            ir.For(span, row, ledger.every_row, [
                ir.If(span, is_barrier, [ir.Assign(span, is_new, ir.YES, declares=False)]),
                ir.If(span, is_its, [ir.Assign(span, is_new, ir.NO, declares=False)]),
            ]),
            ir.Return(span, is_new),
        ], t.TRUTH)  # fmt: skip
    return table.shared["is new"]
