"""What the trial of a move can read of the cards that it picked."""

from collections.abc import Iterator
from typing import NamedTuple

from cardwright import ir
from cardwright.compile.module import Module
from cardwright.engine import values as t
from cardwright.engine.picking import Trait
from cardwright.engine.values import Kind
from cardwright.ir import operations as ops
from cardwright.ir.properties import Part

_VALUES = ir.Op, ir.Each, ir.Call, ir.Allowed
_ORDERS = (ops.LESS, ops.AT_MOST, ops.MORE_THAN, ops.AT_LEAST)
_SUMS = (ops.ADD, ops.SUBTRACT, ops.OFFSET)
#: These can tell a card from another that is printed alike.
_BY_IDENTITY = (
    ops.IS,
    ops.IN,
    ops.MISSES,
    ops.POSITION,
    ops.WITHOUT,
    ops.SAME_LISTS,
    ops.HOST,
    ops.ATTACHED,
)


class Tried(NamedTuple):
    #: All that is printed on a card and can bear on a ban.
    traits: tuple[Trait, ...] | None
    #: Whether the totals of those traits settle the trial.
    is_exact: bool
    is_at_once: bool


def tried_by(trial: ir.Rule, picked: t.Type, module: Module) -> Tried:
    is_at_once = _is_at_once(trial)
    if picked != t.CARDS:
        return Tried(None, False, is_at_once)
    traits: dict[tuple[object, bool], Trait] = {}
    is_exact, has_gaps = True, False
    for value in _values_that_matter(trial, module):
        for node in ir.walk(value):
            match node:
                case ir.Op(ops.LOOKUP, (ir.Const(table), key)) if key.type == t.CARD:
                    is_added = node.type == t.NUMBER and _is_added(node, value)
                    traits[repr(table), is_added] = Trait(table.__getitem__, is_added)
                case ir.Op(ops.MISSES, (items, ir.Const(among))) if items.type == t.CARDS:
                    traits[among, False] = Trait(among.__contains__, False)
                case ir.Op(operation, (first, *_)) if first.type.kind == Kind.CARD:
                    is_exact &= operation not in _BY_IDENTITY
                case ir.Op():
                    has_gaps |= _leaves_gaps(node)
    # Cards move one by one, and whether a sum steps over a gap depends on their order.
    is_exact &= is_at_once or not (has_gaps and traits)
    return Tried(tuple(traits.values()), is_exact, is_at_once)


def _leaves_gaps(test: ir.Op) -> bool:
    """Whether totals that grow could meet this test, and then fail it again."""
    if test.operation in (ops.AND, ops.SUBTRACT, *_ORDERS):
        return sum(any(map(_may_grow, ir.walk(operand))) for operand in test.operands) > 1
    return test.operation is ops.IS and test.operands[0].type == t.NUMBER


def _may_grow(node: ir.Node) -> bool:
    is_counted = isinstance(node, ir.Op) and node.operation in (ops.COUNT, ops.MISSES, *_ORDERS)
    return is_counted or isinstance(node, ir.Each)


def _is_at_once(trial: ir.Rule) -> bool:
    """Whether no ban is asked outside a `together`."""
    pending, visited = [trial.body], set[ir.Rule]()
    while pending:
        for node in ir.walk(pending.pop(), (ir.Triggers, ir.Ask)):
            if isinstance(node, ir.Allowed):
                return False
            if not (isinstance(node, ir.Invoke) and node.manner is ir.Manner.TOGETHER):
                pending += _bodies_run_by(node, visited)
    return True


def _is_added(term: ir.Expr, within: ir.Expr) -> bool:
    return any(
        (isinstance(node, ir.Each) and node.result is ir.Fold.SUM and node.value is term)
        or (isinstance(node, ir.Op) and node.operation in _SUMS and term in node.operands)
        for node in ir.walk(within)
    )


def _values_that_matter(trial: ir.Rule, module: Module) -> Iterator[ir.Expr]:
    """Those of the trial and the bans on positions, but for what is only said, or is only kept in
    a variable that nothing else reads."""
    pending: list[object] = [trial.body, module.positions]
    visited: set[ir.Rule] = set()
    stored: dict[int | None, list[ir.Expr]] = {}
    read: set[int | None] = set()
    while pending:
        for node in ir.walk(
            pending.pop(), (ir.Triggers, ir.Ask, ir.Message, *_VALUES, ir.Do, ir.Invoke)
        ):
            if isinstance(node, ir.Do) and Part.VARIABLE in node.operation.writes:
                stored.setdefault(_slot(node.operands[0]), []).append(node.operands[-1])
            elif isinstance(node, ir.Do) and node.operation.writes != Part.LOG:
                pending.append(node.operands)
            elif isinstance(node, _VALUES):
                yield (value := module.simplify_fully(node))
                for part in ir.walk(value):
                    if isinstance(part, ir.Op) and Part.VARIABLE in part.operation.reads:
                        read.add(_slot(part.operands[0]))
                    pending += _bodies_run_by(part, visited)
            elif isinstance(node, ir.Invoke):
                # Its key is a listener's face, or that of a card whose own block is run.
                is_ban = node.key and not any(
                    rule.parameters[0].type == t.SEAT for rule in node.rules.values()
                )
                pending += (node.operands, None if is_ban else node.key)
                pending += _bodies_run_by(node, visited)
        if not pending:
            pending += [stored.pop(slot) for slot in [*stored] if slot in read or None in read]


def _bodies_run_by(node: ir.Node, visited: set[ir.Rule]) -> list[ir.Block]:
    rules = [rule for rule in ir.rules_run_by(node) if rule not in visited]
    visited.update(rules)
    return [rule.body for rule in rules]


def _slot(slot: ir.Expr) -> int | None:
    match slot:
        case ir.Const(first) | ir.Op(ops.OFFSET, (ir.Const(first), _)):
            return int(first)
    return None
