"""Finding the moves of cards whose order goes by their faces, as that of `all_cards` does.

Told in that order, such moves would say which hidden card is which. So each is put between two
marks, by which the engine and the log's reader know to keep the order to themselves.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from cardwright.engine.values import CARDS, Kind
from cardwright.ir import nodes as ir
from cardwright.ir import operations as ops
from cardwright.ir.properties import Part
from cardwright.ir.traversal import blocks_in, reach, rules_run_by, walk

#: Stands for every list that is in such an order from the start.
_BY_FACE = "by face"


def mark_mixed_moves(program: ir.Program) -> None:
    rules = {*program.entries.values()}
    #: From each holder of a list (a local, a variable's slot, a define) to those that it reaches.
    flows: dict[Hashable, list[Hashable]] = defaultdict(list)
    blocks: list[ir.Block] = []
    pending = [*rules]
    while pending:
        rule = pending.pop()
        blocks.append(rule.body)
        for node in walk(rule.body):
            if isinstance(node, ir.Const | ir.Local | ir.Op):
                continue
            blocks += blocks_in(node)
            for holder, value in _handed_on(node, rule):
                for origin in _origins(value):
                    flows[origin].append(holder)
            pending += [each for each in rules_run_by(node) if each not in rules]
            rules.update(rules_run_by(node))
    mixed: set[Hashable] = {_BY_FACE}
    queue = [*mixed]
    for holder in queue:
        queue += [each for each in flows[holder] if each not in mixed]
        mixed.update(flows[holder])
    for block in {id(block): block for block in blocks}.values():
        block[:] = [each for node in block for each in _marked(node, mixed)]


def _handed_on(node: ir.Node, rule: ir.Rule) -> Iterator[tuple[Hashable, ir.Expr]]:
    match node:
        case ir.Assign(_, local, value) | ir.For(_, local, value) | ir.Each(_, local, value):
            yield local, value
        case ir.Pick(_, local) if local.type.depth:
            # What is picked is listed by name.
            yield local, ir.Const((1, 2), local.type)
        case ir.Return(_, value) if value:
            yield rule, value
        case ir.Do(_, operation, (ir.Const(slot), *_, value)) if Part.VARIABLE in operation.writes:
            yield slot, value
        case ir.Call() | ir.Invoke():
            for called in rules_run_by(node):
                yield from zip(called.parameters, node.operands, strict=False)
        case ir.Happens():
            for stage in filter(None, (node.before, node.after)):
                yield from zip(stage.parameters, node.operands, strict=True)


def _origins(value: ir.Expr) -> Iterator[Hashable]:
    """The holders from which a list of cards can have its order."""
    if value.type.kind != Kind.CARD or not value.type.depth:
        return
    match value:
        case ir.Const(cards) if len(cards) > 1:
            yield _BY_FACE
        case ir.Op(ops.SORTED | ops.LOOKUP | ops.SECRETS | ops.GROUPS | ops.RUNS):
            yield _BY_FACE
        case ir.Op(ops.VARIABLE, (ir.Const(slot) | ir.Op(_, (ir.Const(slot), _)),)):
            yield slot
        case ir.Op(ops.WITHOUT, (items, _)):
            yield from _origins(items)
        case ir.Op(_, operands):
            for operand in operands:
                yield from _origins(operand)
        case ir.Each():
            yield from (*_origins(value.items), *_origins(value.value))
        case ir.Call():
            yield value.rule
        case ir.Local():
            yield value


def _marked(node: ir.Statement, mixed: set[Hashable]) -> ir.Block:
    moving: ir.Statement
    match node:
        case ir.Do(span, ops.MOVE_ALL | ops.MOVE_ONE_BY_ONE, (cards, target)):
            # A whole zone could go in one piece only if it happened to lie in this order.
            moving = ir.Do(span, ops.MOVE_ONE_BY_ONE, (held := ir.Local(cards.type), target))
        case ir.For(span, card, cards, body) if cards.type == CARDS:
            moving = ir.For(span, card, held := ir.Local(cards.type), body)
        case _:
            return [node]
    if mixed.isdisjoint(_origins(cards)) or not any(map(_moves_cards, reach(moving))):
        return [node]
    begin, end = (ir.Do(span, mark, (held,)) for mark in (ops.BEGIN_MIXING, ops.END_MIXING))
    return [ir.Assign(span, held, cards), begin, moving, end]


def _moves_cards(node: ir.Node) -> bool:
    return isinstance(node, ir.Do) and Part.PLACES in node.operation.writes
