"""Reactions: all the offers on one event, as one question to each seat."""

from collections.abc import Sequence

from cardwright import ir
from cardwright.check import functions, leading, names, picks
from cardwright.check.conversions import cards_in, filtered, flattened, lookup, mapped, some
from cardwright.check.hooks import Hook, Stage
from cardwright.check.scope import Checker, Scope
from cardwright.check.triggers import conditions, scope_of
from cardwright.engine import values as t
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n


def ask_each_seat(
    checker: Checker, offers: list[Hook], operands: Sequence[ir.Local], stop: ir.Block
) -> ir.Statement:
    """Each seat in turn gets one question. For a card that it could be holding unseen, it is asked
    whether it holds one or not. A seat that is out of play is not asked."""
    span, seat = offers[0].node.span, ir.Local(t.SEAT)
    asked, options = zip(
        *(_reaction(checker, hook, seat, operands) for hook in offers), strict=True
    )
    ask = ir.Ask(
        span, seat, [*options, picks.passing(span, [])], _question(offers[0], seat, operands)
    )
    order = lookup(checker.table("around"), ir.op(ops.ACTIVE, t.SEAT), t.SEATS)
    is_asked = ir.combined(ops.OR, [*asked])
    if checker.components.out_of_play:
        # This is tested seat by seat, since an earlier reaction may put a seat out.
        is_in = some(functions.still_in(checker, ir.op(ops.LIST, t.SEATS, seat)))
        is_asked = ir.combined(ops.AND, [is_in, is_asked])
    return ir.For(span, seat, order, [ir.If(span, is_asked, [ask, *stop])])


def _reaction(
    checker: Checker, hook: Hook, seat: ir.Local, operands: Sequence[ir.Local]
) -> tuple[ir.Expr, ir.Option]:
    node, span = hook.node, hook.node.span
    assert isinstance(node, n.Trigger) and hook.card
    scope = scope_of(checker, hook, operands)
    scope.names["me"] = seat
    zones = [
        names.member(scope, seat, name)
        for name in node.zones
        if name.text in checker.components.zones
    ]
    cards = flattened(ir.op(ops.LIST, t.CARDS.listed, *map(_cards_of, zones)))
    held = picks.with_face(scope, cards, hook.face)
    if any(map(checker.is_closed, zones)):
        asked = ir.combined(ops.AND, conditions(scope, hook, operands[2:]))
        if node.zones[0].text.endswith(n.FACE_DOWN):
            # Everybody can see whether there is any such card.
            asked = ir.combined(ops.AND, [some(cards), asked])
        held = ir.op(ops.IF, t.CARDS, asked, held, ir.blank(t.CARDS))
    else:

        def applies(card: ir.Local) -> ir.Expr:
            inner = scope.inner(names=scope.names | {"this": card})
            tests = conditions(inner, hook, operands[2:])
            scope.names |= inner.names
            scope.declared = inner.declared
            return ir.combined(ops.AND, tests)

        held = filtered(held, applies)
        asked = some(held)
    scope.names["this"] = scope.cause = this = ir.Local(t.CARD)
    scope.is_move = True
    lines, rest = leading.split(node.body)
    lowered = [ir.Pick(span, this, held, "reaction"), *picks.lower_leading(scope, lines, 1)]
    for line in (line for line in lines if isinstance(line, n.Let)):
        scope.names.pop(line.name.text, None)
    run = _as_an_action(scope, hook, leading.after_leading(lines, rest))
    luck = checker.luck_of(hook.name)
    return asked, ir.Option(
        span, "react", "play", lowered, run, run, hook.card.doc, luck=luck, rule=hook.name
    )


def _as_an_action(scope: Scope, hook: Hook, lines: n.Block) -> ir.Block:
    """What fires within a reaction abandons that reaction. Its own lines mean the action that it
    answers, so they leave a mark in a slot, which is read once the reaction is over."""
    span, slots, afterwards = hook.node.span, scope.checker.layout.slots, ir.Block()
    if any(isinstance(x, n.Command) and x.words.startswith("abandon") for x in n.walk(lines)):
        slot = ir.Const(len(slots), t.NUMBER)
        slots.append(False)
        scope.on_abandon = (ir.Do(span, ops.SET, (slot, ir.YES)),)
        abandon: ir.Block = [ir.Do(span, ops.SET, (slot, ir.NO)), ir.Do(span, ops.ABANDON)]
        afterwards.append(ir.If(span, ir.op(ops.VARIABLE, t.TRUTH, slot), abandon))
    body = scope.block(lines)
    rule = ir.Rule(hook.name, span, tuple(ir.free_locals(body)), body)
    return [ir.invoke(span, rule, *rule.parameters, manner=ir.Manner.ACTION), *afterwards]


def _question(hook: Hook, seat: ir.Expr, operands: Sequence[ir.Expr]) -> ir.Message:
    actor, cause, *arguments = operands

    def glimpse(value: ir.Expr) -> ir.Expr:
        return ir.op(ops.GLIMPSE, t.TEXT, seat, ir.Const(value.type, t.NOTHING), value)

    source = ir.op(ops.IF, t.TEXT, cause, glimpse(cause), glimpse(actor))
    when = "is about to" if hook.stage is Stage.BEFORE else "did"
    joints = (" ", " from ", " to ") if hook.event == "move" else (": ", *[", "] * len(arguments))
    told = [part for joint, _ in zip(joints, arguments, strict=False) for part in (joint, t.TEXT)]
    template = ("React? ", t.TEXT, f" {when} {hook.event.replace('_', ' ')}", *told, ".")
    return ir.Message(template, (source, *map(glimpse, arguments)))


def _cards_of(zones: ir.Expr) -> ir.Expr:
    """Of a zone or a row of them. A face-down card is live only where it says so."""
    return flattened(mapped(zones, cards_in)) if zones.type.depth else cards_in(zones)
