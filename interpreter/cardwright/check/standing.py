"""`whenever`: standing conditions, and the rule that looks at them all.

All that are due are found first, and then all run. That is repeated until nothing new is due. Each
runs once for each thing in one such look, unless its test has been false in between.
"""

from typing import NamedTuple

from cardwright import ir, limits
from cardwright.check import crossings, expressions, live_values, live_zones, rewrites
from cardwright.check.conversions import filtered, lookup, some
from cardwright.check.ledgers import NUMBERS, all_of, appended, number, read, same
from cardwright.check.scope import Checker, Scope
from cardwright.engine import values as t
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n

#: The rules that are due in so many last rounds are named in the error.
_LAST_ROUNDS = 20


class _Condition(NamedTuple):
    #: The things for which it holds now.
    due: ir.Expr
    #: It takes one of them.
    rule: ir.Rule


def fill(checker: Checker) -> None:
    table, span = checker.abilities, checker.abilities.span
    if not table.features.has_standing:
        return
    conditions = [
        _lower(checker, node, name, face)
        for node, name, _, face in live_zones.members(checker, n.Trigger, "whenever")
    ]
    slot = number(table.is_checking)
    table.check_standing.body = [
        ir.If(span, read(table.is_checking, t.TRUTH), [ir.Return(span)]),
        ir.Do(span, ops.SET, (slot, ir.YES)),
        *rewrites.afresh(checker, span, _rounds(checker, conditions)),
        ir.Do(span, ops.SET, (slot, ir.NO)),
    ]


def _lower(checker: Checker, node: n.Trigger, name: str, face: int) -> _Condition:
    scope, test, span = Scope(checker, name), node.event, node.span
    items: ir.Expr = ir.Const((1,), NUMBERS)
    word: n.Name | None = None
    if isinstance(test, n.Comprehension):
        if face:
            hint = 'test for "any(... where ...)", and go through them with "for" in the block'
            scope.error('a card\'s "whenever" cannot go through a list', test.items.span, hint)
        items, word, test = expressions.items(scope, test.items), test.name, test.value
    zones = live_zones.listen(checker, node, face) if face else frozenset()

    def about(item: ir.Local) -> Scope:
        inner = scope.inner()
        if word:
            inner.bind(word, ir.BAD if face else item)
        if face:
            owner = lookup(checker.table("owners"), ir.op(ops.ZONE_OF, t.ZONE, item), t.SEAT)
            inner.names |= {"this": item, "me": owner}
            inner.cause = item
        return inner

    def holds(item: ir.Local) -> ir.Expr:
        found = expressions.test(about(item), test)
        if not face:
            return found
        zone = ir.op(ops.ZONE_OF, t.ZONE, item)
        is_live = ir.op(ops.IN, t.TRUTH, zone, ir.Const(zones, t.ZONE.listed))
        is_its = same(live_values.acting_face(checker, item), ir.Const(face, t.NAME))
        return all_of(is_its, is_live, found)

    items = ir.op(ops.LISTENERS_IN_ORDER, t.CARDS) if face else items
    rule = ir.Rule(name, span, (item := ir.Local(items.type.item),))
    inner = about(item)
    if face:
        rule.body.append(ir.Assign(span, me := ir.Local(t.SEAT), inner.me))
        inner.names["me"] = me
    rule.body += inner.block(node.body)
    return _Condition(filtered(items, holds), rule)


def _rounds(checker: Checker, conditions: list[_Condition]) -> ir.Block:
    table, span = checker.abilities, checker.abilities.span
    began, rounds, names = map(ir.Local, (t.NUMBER, t.NUMBER, t.TEXT.listed))
    start: ir.Block = [ir.Assign(span, x, ir.blank(x.type)) for x in (rounds, names)]
    find, run, fresh = ir.Block(), ir.Block(), list[ir.Expr]()
    last_rounds = number(limits.STANDING_ROUNDS - _LAST_ROUNDS)
    for due, rule in conditions:
        done, now, new = (ir.Local(due.type) for _ in range(3))
        start.append(ir.Assign(span, done, ir.blank(due.type)))
        find += [
            ir.Assign(rule.span, now, due),
            ir.Assign(span, new, ir.op(ops.IF, due.type, now, _without(now, done), now)),
            ir.Assign(span, done, now, declares=False),
        ]
        fresh.append(new)
        item = ir.Local(due.type.item)
        noted = appended(names, ir.Const((rule.name,), names.type))
        each: ir.Block = [
            ir.If(span, ir.op(ops.MORE_THAN, t.TRUTH, rounds, last_rounds), [
                ir.Assign(span, names, noted, declares=False),
            ]),
            ir.If(span, ir.op(ops.MORE_THAN, t.TRUTH, rounds, number(limits.STANDING_ROUNDS)), [
                ir.invoke(span, _giving_up(rule), names),
            ]),
            ir.invoke(span, rule, item),
        ]  # fmt: skip
        if item.type == t.CARD:
            each = [ir.If(span, table.has_stayed(item, began), each)]
        run.append(ir.For(span, item, new, each))
    cards = appended(ir.blank(t.CARDS), *(each for each in fresh if each.type == t.CARDS))
    return [*start, ir.Loop(span, [
        *find,
        ir.If(span, ir.combined(ops.OR, [*map(some, fresh)]), [], [ir.Break(span)]),
        ir.Assign(span, rounds, ir.op(ops.OFFSET, t.NUMBER, rounds, number(1)), declares=False),
        ir.Assign(span, began, table.clock),
        *crossings.opening(Scope(checker, ""), span, cards),
        *run,
        *crossings.closing(checker, span),
    ])]  # fmt: skip


def _without(items: ir.Expr, unwanted: ir.Expr) -> ir.Expr:
    return ir.op(ops.WITHOUT, items.type, items, unwanted)


def _giving_up(condition: ir.Rule) -> ir.Rule:
    """It has the condition's name and place, so that the error stands there."""
    names = ir.Local(t.TEXT.listed)
    body: ir.Block = [ir.Do(condition.span, ops.GIVE_UP, (names,))]
    return ir.Rule(condition.name, condition.span, (names,), body)
