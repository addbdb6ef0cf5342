"""Cuts a rule that can pause into pieces, and finds the locals that each needs to start."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import Factory, define

from cardwright import ir
from cardwright.compile.costs import Costs
from cardwright.diagnostics import Span
from cardwright.engine import values as t
from cardwright.ir import operations as ops


@define(eq=False)
class Piece:
    """Statements that cannot pause, and then one way on: a jump to the only piece that follows, a
    test between two, a call, or a question with a piece for each answer and one for none."""

    span: Span
    body: ir.Block = Factory(list)
    end: ir.If | ir.Invoke | ir.Ask | None = None
    following: list[Piece] = Factory(list)
    live: Sequence[ir.Local] = ()
    ways_in: int = 0


def cut(rule: ir.Rule, costs: Costs) -> Piece:
    cutter = _Cutter(costs)
    first = cutter.piece(rule.span)
    first.body.append(cutter.spending(rule.span, rule.body))
    cutter.block(rule.body, first, None)
    _find_live_locals(cutter.pieces)
    first.live = rule.parameters
    return first


class _Cutter:
    def __init__(self, costs: Costs) -> None:
        self._costs = costs
        self.pieces: list[Piece] = []

    def piece(self, span: Span) -> Piece:
        self.pieces.append(Piece(span))
        return self.pieces[-1]

    def spending(self, span: Span, body: ir.Block, times: ir.Expr | None = None) -> ir.Statement:
        steps = ir.Const(40 + self._costs.weight(body, (ir.Ask,)), t.NUMBER)
        return ir.Do(
            span, ops.SPEND, (ir.op(ops.SCALED, t.NUMBER, times, steps) if times else steps,)
        )

    def block(self, body: ir.Block, piece: Piece, loop_exit: Piece | None) -> Piece:
        """Adds the statements from this piece on, and gives the piece where they end."""
        for node in body:
            pauses = any(map(self._costs.pauses, ir.walk(node)))
            breaks = any(isinstance(n, ir.Break) for n in ir.walk(node, (ir.For, ir.Loop)))
            if pauses or breaks:
                piece = self._statement(node, piece, loop_exit)
            else:
                piece.body.append(node)
        return piece

    def _statement(self, node: ir.Statement, piece: Piece, loop_exit: Piece | None) -> Piece:
        if isinstance(node, ir.Triggers):
            return self.block(node.body, piece, loop_exit)
        span = node.span
        after = self.piece(span)
        piece.body.append(ir.Do(span, ops.DO_NOTHING))
        match node:
            case ir.Break():
                assert loop_exit
                _link(piece, loop_exit)
            case ir.Invoke():
                _link(piece, after, end=node)
            case ir.If(_, _, body, otherwise):
                self._branch(piece, node, [body, otherwise], after, loop_exit)
            case ir.Ask(_, _, options, _, otherwise):
                _link(piece, asking := self.piece(span))
                self._branch(
                    asking, node, [*(o.body for o in options), otherwise], after, loop_exit
                )
            case ir.For():
                self._for(node, piece, after)
            case ir.Loop(_, body):
                _link(piece, head := self.piece(span))
                head.body.append(self.spending(span, body))
                _link(self.block(body, head, after), head)
        return after

    def _for(self, node: ir.For, piece: Piece, after: Piece) -> None:
        span, items, place = node.span, node.items, ir.Local(t.NUMBER)
        if isinstance(items, ir.Op) and items.operation is ops.TIMES:
            items, held = items.operands[0], ir.Local(t.NUMBER)
            count: ir.Expr = held
            item: ir.Expr = place
        else:
            held = ir.Local(items.type)
            count = ir.op(ops.COUNT, t.NUMBER, held)
            item = ir.op(ops.LOOKUP, node.item.type, held, place)
        piece.body += [ir.Assign(span, held, items), ir.Assign(span, place, ir.Const(0, t.NUMBER))]
        head, each = self.piece(span), self.piece(span)
        _link(piece, head)
        _link(head, each, after, end=ir.If(span, ir.op(ops.LESS, t.TRUTH, place, count), []))
        if items.type == t.SEATS:
            # A round of the table is paid for at once, which is cheaper than seat by seat.
            piece.body.append(self.spending(span, node.body, count))
        else:
            each.body.append(self.spending(span, node.body))
        step = ir.op(ops.OFFSET, t.NUMBER, place, ir.Const(1, t.NUMBER))
        each.body += [ir.Assign(span, node.item, item), ir.Assign(span, place, step, False)]
        _link(self.block(node.body, each, after), head)

    def _branch(
        self,
        piece: Piece,
        end: ir.If | ir.Ask,
        bodies: list[ir.Block],
        after: Piece,
        loop_exit: Piece | None,
    ) -> None:
        starts = [self.piece(end.span) for _ in bodies]
        _link(piece, *starts, end=end)
        for body, start in zip(bodies, starts, strict=True):
            _link(self.block(body, start, loop_exit), after)


def _link(piece: Piece, *following: Piece, end: ir.If | ir.Invoke | ir.Ask | None = None) -> None:
    piece.end, piece.following = end, [*following]
    for each in following:
        each.ways_in += 1


def _find_live_locals(pieces: list[Piece]) -> None:
    live: dict[Piece, set[ir.Local]] = {}
    declared: dict[Piece, set[ir.Local]] = {}
    earlier: dict[Piece, list[Piece]] = {piece: [] for piece in pieces}
    for piece in pieces:
        end, lines = piece.end, list[object](piece.body)
        used: set[ir.Local] = set()
        if isinstance(end, ir.Ask):
            lines += [line for option in end.options for line in option.leading]
            used = {local for option in end.options for local in ir.free_locals(option.ahead)}
        read = (
            [end.test]
            if isinstance(end, ir.If)
            else [end.seat, end.prompt]
            if isinstance(end, ir.Ask)
            else [end]
        )
        declared[piece] = {line.item for line in lines if isinstance(line, ir.Pick)}
        declared[piece] |= {
            line.local for line in lines if isinstance(line, ir.Assign) and line.declares
        }
        live[piece] = {*used, *ir.free_locals([lines, read])} - declared[piece]
        for each in piece.following:
            earlier[each].append(piece)
    changed = pieces.copy()
    while changed:
        piece = changed.pop()
        for other in earlier[piece]:
            if more := live[piece] - declared[other] - live[other]:
                live[other] |= more
                changed.append(other)
    for piece in pieces:
        piece.live = sorted(live[piece], key=lambda local: local.number)
