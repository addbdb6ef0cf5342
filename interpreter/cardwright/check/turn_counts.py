"""`times_this_turn(EVENT)`: how often an event has happened since the turn began."""

from cardwright import ir
from cardwright.check import comparisons, expressions, triggers
from cardwright.check.ability_table import Happening
from cardwright.check.hooks import Hook
from cardwright.check.ledgers import all_of, number, same
from cardwright.check.scope import Scope
from cardwright.engine import values as t
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n


def times_this_turn(scope: Scope, written: n.Expr) -> ir.Expr:
    checker, table, span = scope.checker, scope.checker.abilities, written.span
    event, actor = written, None
    if isinstance(written, n.Operation) and written.operator == "by":
        event, actor = written.operands
    pattern = n.Trigger((), "after", event, None, "", (), span=span)
    name = triggers.event_of(checker, pattern)
    if not name or name in checker.components.book.broken:
        return ir.BAD
    if name not in table.features.counted:
        return scope.error(f"no rule counts {name}, so the game keeps no count of it", span)
    mentioned = n.names_in(written)
    given = {word: value for word, value in scope.names.items() if word in mentioned}
    own: dict[str, ir.Expr] = {word: ir.Local(value.type) for word, value in given.items()}
    total, row = ir.Local(t.NUMBER), ir.Local(t.NUMBER)
    each_row = ir.Block()
    rule = ir.Rule(scope.rule, span, tuple(ir.free_locals([*own.values()])), [
        ir.Assign(span, total, number(0)),
        ir.For(span, row, table.happened.every_row, each_row),
        ir.Return(span, total),
    ], t.NUMBER)  # fmt: skip
    outer = scope.inner(may_be_random=False, names=own)

    def count(happening: Happening) -> None:
        inner = outer.inner()
        who, *values = (table.happened.value(row, x) if x else ir.BAD for x in happening.cells)
        tests = triggers.conditions(inner, Hook(pattern, name, scope.rule), values)
        if actor:
            seats = expressions.typed(inner, actor, t.SEATS)
            tests.append(comparisons.contains(inner, seats, who, actor.span))
        more = ir.Assign(span, total, ir.op(ops.OFFSET, t.NUMBER, total, number(1)), declares=False)
        is_its = same(table.happened.kind(row), number(happening.kind))
        each_row.append(ir.If(span, is_its, [ir.If(span, all_of(*tests), [more])]))

    table.happenings.for_each(name, count)
    return ir.Call(rule, (*given.values(),), t.NUMBER)
