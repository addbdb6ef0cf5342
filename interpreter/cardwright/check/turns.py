"""`turn of`: one seat's turn, or one that several take at once."""

from cardwright import ir
from cardwright.check import crossings, events, expressions
from cardwright.check.conversions import convert, filtered, fit
from cardwright.check.scope import Scope
from cardwright.diagnostics import Span
from cardwright.engine import values as t
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n


def turn(scope: Scope, seat: n.Expr, node: n.Compound) -> ir.Block:
    span, me, who = node.span, ir.Local(t.SEAT), expressions.lower(scope, seat, t.SEAT)
    if who.type.depth == 1 and (seats := convert(scope, who, t.SEATS, seat.span)):
        return _shared_turn(scope, seats, node)
    event = events.event(scope.checker, "turn", [t.SEAT], span)
    operands = (me, ir.blank(t.CARD), me)
    opening, closing = _edges(scope, span, ir.Do(span, ops.BEGIN_TURN, (me,)), me)
    inner = _within(scope, [*event.after_triggers(span, operands), *closing])
    inner.names["me"] = me
    body = [*scope.checker.abilities.checkpoint(span), *inner.block(node.body)]
    start = ir.Assign(span, me, fit(scope, who, t.SEAT, seat.span))
    return [start, *opening, *event.around(span, operands, body), *closing]


def _shared_turn(scope: Scope, seats: ir.Expr, node: n.Compound) -> ir.Block:
    """One turn, whose triggers come for each of its seats. None of them can call it off."""
    span, held, seat = node.span, ir.Local(t.SEATS), ir.Local(t.SEAT)
    event = events.event(scope.checker, "turn", [t.SEAT], span)
    scope.checker.layout.has_shared_turns = True
    listed = ir.op(ops.UNIQUE, t.SEATS, filtered(seats, lambda each: each))
    opening, closing = _edges(scope, span, ir.Do(span, ops.BEGIN_SHARED_TURN, (held,)), held)
    start, operands = [ir.Assign(span, held, listed), *opening], (seat, ir.blank(t.CARD), seat)
    if event.before:
        fire: ir.Block = [ir.invoke(span, event.before, *operands), ir.Do(span, ops.UNCANCEL)]
        start.append(ir.Triggers(span, [ir.For(span, seat, held, fire)]))
    if event.after:
        closing.insert(0, ir.For(span, seat, held, event.after_triggers(span, operands)))
    inner = _within(scope, closing)
    inner.names.pop("me", None)
    return [*start, *scope.checker.abilities.checkpoint(span), *inner.block(node.body), *closing]


def _within(scope: Scope, after: ir.Block) -> Scope:
    """However the turn's block is left, these lines still run."""
    on_break = None if scope.on_break is None else (*after, *scope.on_break)
    on_stop = (*after, *scope.on_stop)
    return scope.inner(on_stop=on_stop, on_break=on_break, cause=ir.blank(t.CARD), acts_for=None)


def _edges(scope: Scope, span: Span, begin: ir.Do, who: ir.Expr) -> tuple[ir.Block, ir.Block]:
    """What comes ahead of the turn's `before` triggers, and what follows its `after` triggers."""
    checker, table = scope.checker, scope.checker.abilities
    pause, go_on = crossings.interlude(checker, span)
    opening, closing = [*pause, begin], ir.Block()
    if table.features.has_rows or table.features.counted:
        for lines, rule in ((opening, table.turn_starts), (closing, table.turn_ends)):
            seat = ir.Local(t.SEAT)
            each = ir.For(span, seat, who, [ir.invoke(span, rule, seat)])
            lines.append(each if who.type.depth else ir.invoke(span, rule, who))
    if slots := checker.repetition_slots:
        opening.append(ir.Do(span, ops.NOTE_REPETITION, slots))
    return opening, [*closing, *table.checkpoint(span), *go_on]
