"""What follows every action, in a game with abilities that need it.

`abandon` unwinds to the end of an action, and so skips the lines that would have closed whatever
was under way within it. Each such thing is a count, which is put back here.
"""

from cardwright import ir
from cardwright.check import crossings
from cardwright.check.ledgers import number, read
from cardwright.check.scope import Checker
from cardwright.engine import values as t
from cardwright.ir import operations as ops
from cardwright.ir.traversal import blocks_in


def finish_actions(checker: Checker) -> None:
    table, features = checker.abilities, checker.abilities.features
    if not (features.has_standing or features.rewrites or features.crossings):
        return
    rules = {*checker.program.entries.values(), table.check_standing, table.fire_crossings}
    blocks = [
        block for node in ir.reach([x.body for x in rules], (), rules) for block in blocks_in(node)
    ]
    blocks += [rule.body for rule in rules]
    for block in {id(block): block for block in blocks}.values():
        block[:] = [each for node in block for each in _finished(checker, node)]


def _finished(checker: Checker, node: ir.Statement) -> ir.Block:
    if not isinstance(node, ir.Invoke) or node.manner is not ir.Manner.ACTION:
        return [node]
    table, span, before, after = checker.abilities, node.span, ir.Block(), ir.Block()

    def saved(value: ir.Expr) -> ir.Local:
        before.append(ir.Assign(span, held := ir.Local(value.type), value))
        return held

    if checker.program.abandons:
        if table.features.rewrites:
            after.append(table.rewrites.keep(span, saved(table.rewrites.count)))
        if table.features.has_standing:
            was_checking = saved(read(table.is_checking, t.TRUTH))
            after.append(ir.Do(span, ops.SET, (number(table.is_checking), was_checking)))
        if table.features.crossings:
            after.append(table.left.keep(span, saved(table.left.count)))
            after += crossings.resuming(table, span, saved(read(table.open_batches, t.NUMBER)))
    return [*before, node, *after, *table.checkpoint(span)]
