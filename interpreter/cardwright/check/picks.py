"""Picks and leading lines, lowered: what actions, reactions and `choose` have in common."""

from functools import partial

from cardwright import ir
from cardwright.check import expressions, leading, lets, live_values, once, targets
from cardwright.check.conversions import filtered, is_bad
from cardwright.check.scope import Scope
from cardwright.diagnostics import Span
from cardwright.engine import values as t
from cardwright.engine.values import Kind
from cardwright.ir import operations as ops
from cardwright.ir.properties import Part
from cardwright.syntax import nodes as n

Leading = list[ir.LeadingLine]


def pick(scope: Scope, node: n.Choose, word: str) -> ir.Pick:
    """Lowers a `choose`, and gives its name a meaning in the scope."""
    items = expressions.items(scope, node.items)
    if items.type.depth > (1 if node.fewest else 2) or items.type.kind == Kind.NOTHING:
        hint = "one list can be picked from several, but no more" if items.type.depth > 1 else ""
        items = scope.error(f"there is no choosing from {items.type}", node.items.span, hint)
    elif items.type.depth > 1:
        items = ir.op(ops.FREEZE, items.type, items)
    amount = [expressions.typed(scope, x, t.NUMBER) for x in (node.fewest, node.most) if x]
    if node.fewest and node.most and node.fewest is not node.most:
        scope.checker.ranges.note((node.fewest, node.most), amount, is_amount=True)
    if len(amount) == 1:
        amount.append(ir.op(ops.COUNT, t.NUMBER, items))
    if node.is_target and not targets.can_be_targets(items.type):
        hint = 'write "choose"'
        items = scope.error(f"a target is a card or a seat, not {items.type.item}", node.span, hint)
    is_if_able = node.if_able and not amount and not is_bad(items)
    if node.if_able and not is_bad(items):
        fewest, most = amount or [ir.Const(1, t.NUMBER)] * 2
        allowed = filtered(items, lambda each: targets.is_allowed(scope, each, node.span))
        amount = [ir.op(ops.LESSER, t.NUMBER, fewest, ir.op(ops.COUNT, t.NUMBER, allowed)), most]
    if is_of_targets := items.type.item == t.TARGET:
        items = ir.op(ops.ITSELF, t.CARDS, items)
    item = ir.Local(items.type if amount or is_bad(items) else items.type.item)
    if node.name.text in scope.names:
        scope.error(
            f'there is already something called "{node.name.text}" here',
            node.name.span,
            "pick another name",
        )
    made = ir.Pick(
        node.span, item, items, node.name.text, word, (*amount,), is_ordered=node.in_order
    )
    made.is_if_able, made.is_of_targets = is_if_able, is_of_targets
    scope.bind(node.name, picked_by(made))
    scope.secrets.hold(item, items)
    return made


def picked_by(pick: ir.Pick) -> ir.Expr:
    """What the pick's name stands for."""
    value: ir.Expr = pick.item
    if pick.is_if_able:
        value = ir.op(ops.FIRST, value.type.item, value, ir.blank(value.type.item))
    if pick.is_of_targets:
        value = ir.op(ops.ITSELF, t.TARGET._replace(depth=value.type.depth), value)
    return value


def warn_if_hidden(scope: Scope, seat: ir.Expr, value: ir.Expr, span: Span) -> None:
    if scope.secrets.turns_on_hidden(seat, value):
        hint = 'reveal it first, or test it with "if" once the choice is made'
        scope.warn("the moves on offer would give a hidden card away", span, hint)


def passing(span: Span, body: ir.Block) -> ir.Option:
    return ir.Option(span, "pass", "pass", body=body, text="Do nothing.")


def lower_leading(scope: Scope, lines: n.Block, picks_before: int = 0) -> Leading:
    lowered: Leading = []
    for line in lines:
        if isinstance(line, n.Let):
            lowered.append(lets.let(scope, line))
        elif isinstance(line, n.Choose):
            if line.prompt and scope.rule not in scope.checker.components.book.broken:
                hint = "it is part of the move: describe the action instead"
                scope.error(
                    "an action's leading choice is not asked by itself", line.prompt.span, hint
                )
            word = "" if not picks_before else "on" if line.is_target else "with"
            word = line.word.text if line.word else word
            lowered.append(made := pick(scope, line, " ".join(word.split())))
            warn_if_hidden(scope, scope.me, made.items, line.items.span)
            _leave_out_this(scope, made)
            picks_before += 1
        elif leading.is_once(line):
            lowered.append(ir.Require(line.span, once.is_unused(scope, line), once.reason(line)))
        else:
            assert isinstance(line, n.Command)
            written = line.span.line_text[line.span.column - 1 :].removeprefix("require").strip()
            reason = ir.Message((f"The rule is: {written}",))
            if line.message:
                reason = expressions.message(scope, line.message, scope.me)
            test = expressions.test(scope, line.arguments[0])
            warn_if_hidden(scope, scope.me, test, line.arguments[0].span)
            lowered.append(ir.Require(line.span, test, reason))
    return lowered


def _leave_out_this(scope: Scope, pick: ir.Pick) -> None:
    """A card is still in the hand while its picks are made, and must not pay for itself."""
    this = scope.names.get("this")
    reads = (node for node in ir.walk(pick.items) if isinstance(node, ir.Op))
    zones = (read.operands[0] for read in reads if Part.ZONE in read.operation.reads)
    if this and pick.items.type.kind == Kind.CARD and any(map(scope.checker.is_closed, zones)):
        test = ops.IN if pick.is_of_lists else ops.IS
        pick.items = filtered(pick.items, lambda item: ir.negated(ir.op(test, t.TRUTH, this, item)))


def picks_of(lines: Leading) -> tuple[ir.Expr, ...]:
    return tuple(picked_by(line) for line in lines if isinstance(line, ir.Pick))


def with_face(scope: Scope, cards: ir.Expr, face: int) -> ir.Expr:
    """Those that have that face's blocks now."""
    faces, wanted = partial(live_values.acting_face, scope.checker), ir.Const(face, t.NAME)
    return filtered(cards, lambda card: ir.op(ops.IS, t.TRUTH, faces(card), wanted))
