"""The rule that runs all of an event's bans, or all its triggers before it, or all those after."""

from collections.abc import Sequence

from attrs import frozen

from cardwright import ir
from cardwright.check import live_values, reactions, rewrites, triggers
from cardwright.check.hooks import ANY_LISTENER, CANCELLED, Hook, Stage
from cardwright.check.ledgers import NUMBERS, Captured
from cardwright.check.scope import Checker
from cardwright.diagnostics import Span
from cardwright.engine import values as t
from cardwright.ir import operations as ops


@frozen
class _Stage:
    checker: Checker
    span: Span
    #: The actor, the cause and the event's values. See `events.event` for those that follow.
    operands: tuple[ir.Local, ...]
    more: tuple[ir.Local, ...]
    #: What follows each hook, to leave once the event is cancelled.
    stop: ir.Block

    def lowered(self, hook: Hook, captured: Captured | None = None) -> ir.Rule:
        return triggers.lower(self.checker, hook, [x.type for x in self.operands], captured)


def stage_rule(
    checker: Checker,
    hooks: list[Hook],
    types: Sequence[t.Type],
    span: Span,
    more: Sequence[t.Type] = (),
) -> ir.Rule:
    """In order: every `would`, the plain triggers, reactions, and last `instead of`."""
    operands = tuple(map(ir.Local, (t.SEAT, t.CARD, *types) if hooks[0].event else ()))
    stop = ir.Block()
    if hooks[0].stage is Stage.BEFORE:
        stop.append(ir.If(span, CANCELLED, [ir.Return(span)]))
    stage = _Stage(checker, span, operands, tuple(map(ir.Local, more)), stop)
    rule = ir.Rule("", span, (*operands, *stage.more))

    def fill() -> None:
        rule.body += _run_all(stage, [hook for hook in hooks if hook.is_rewrite])
        plain = [x for x in hooks if not (x.is_reaction or x.is_instead or x.is_rewrite)]
        rest = _run_all(stage, plain)
        if offers := [hook for hook in hooks if hook.is_reaction]:
            rest.append(reactions.ask_each_seat(checker, offers, operands, stop))
        rest += _run_all(stage, [hook for hook in hooks if hook.is_instead])
        rule.body += (
            rest if hooks[0].stage is Stage.FORBID else rewrites.afresh(checker, span, rest)
        )

    if hooks[0].event:
        checker.later(fill)
    else:
        fill()
    return rule


def _run_all(stage: _Stage, hooks: list[Hook]) -> ir.Block:
    """The game's, then those of cards, then those of lasting rows."""
    body = ir.Block()
    #: Each card's first hook on this event, each card's second, and so on.
    ranks: list[dict[int, ir.Rule]] = []
    for hook in (hook for hook in hooks if not hook.lasting):
        lowered = stage.lowered(hook)
        if not hook.card:
            body += [ir.invoke(stage.span, lowered, *stage.operands), *stage.stop]
            continue
        rank = next((rank for rank in ranks if hook.face not in rank), None)
        if rank is None:
            ranks.append(rank := {})
        rank[hook.face] = lowered
    if ranks:
        has_left = len(stage.more) > 1
        body.append(_of_leavers(stage, ranks) if has_left else _of_cards(stage, ranks, hooks[0]))
    if lasting := [hook for hook in hooks if hook.lasting]:
        body.append(_of_rows(stage, lasting))
    return body


def _each_rank(
    stage: _Stage, ranks: list[dict[int, ir.Rule]], key: ir.Expr, *first: ir.Expr
) -> ir.Block:
    given = (*first, *stage.operands)
    return [x for rank in ranks for x in (ir.Invoke(stage.span, rank, given, key), *stage.stop)]


def _of_cards(stage: _Stage, ranks: list[dict[int, ir.Rule]], hook: Hook) -> ir.Statement:
    span, card = stage.span, ir.Local(t.CARD)
    each = _each_rank(stage, ranks, live_values.acting_face(stage.checker, card), card)
    # Triggers fire in their documented order. Bans need none, and sorting takes time.
    listeners = ops.LISTENERS if hook.stage is Stage.FORBID else ops.LISTENERS_IN_ORDER
    return ir.If(span, ANY_LISTENER, [ir.For(span, card, ir.op(listeners, t.CARDS), each)])


def _of_leavers(stage: _Stage, ranks: list[dict[int, ir.Rule]]) -> ir.Statement:
    place = ir.Local(t.NUMBER)
    card, zone, face = (ir.op(ops.LOOKUP, x.type.item, x, place) for x in stage.more[1:])
    places = ir.op(ops.TIMES, NUMBERS, ir.op(ops.COUNT, t.NUMBER, stage.more[1]))
    return ir.For(stage.span, place, places, _each_rank(stage, ranks, face, card, zone))


def _of_rows(stage: _Stage, hooks: list[Hook]) -> ir.Statement:
    table, span = stage.checker.abilities, stage.span
    age, row, kind = (ir.Local(t.NUMBER) for _ in range(3))
    #: Each row's first hook on this event, each row's second, and so on.
    ranks: list[dict[int, ir.Rule]] = []
    taken: dict[int, int] = {}
    for hook in hooks:
        place = taken[id(hook.lasting)] = taken.get(id(hook.lasting), -1) + 1
        if place == len(ranks):
            ranks.append({})

        def attach(captured: Captured, hook: Hook = hook, place: int = place) -> None:
            lowered = stage.lowered(hook, captured)
            if not table.is_finished:
                ranks[place][captured.kind] = lowered

        table.captures.for_each(id(hook.lasting), attach)
    each = [ir.Assign(span, kind, table.lasting.kind(row)), *_each_rank(stage, ranks, kind, age)]
    if stage.more:
        each = [ir.If(span, ir.op(ops.AT_MOST, t.TRUTH, age, stage.more[0]), each)]
    return table.lasting.for_each(span, age, row, each)
