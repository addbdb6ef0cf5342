"""Events: binding triggers and bans to each effect, action, turn and move of a card.

All binding happens here, before play, so an event that nothing listens to costs nothing. The rules
made for an event take the acting seat, the card that caused it, and then its arguments.
"""

from collections.abc import Sequence

from attrs import frozen

from cardwright import ir
from cardwright.check import face_down, stages, triggers
from cardwright.check.ability_table import Happening
from cardwright.check.conversions import lookup
from cardwright.check.features import CROSSINGS
from cardwright.check.hooks import Event, Stage
from cardwright.check.ledgers import NewRow
from cardwright.check.scope import Checker, Scope
from cardwright.diagnostics import Span
from cardwright.engine import values as t
from cardwright.ir import operations as ops
from cardwright.ir.properties import Operation, Part

#: The triggers on `leaves` are also given who listened just before: cards, their zones and faces.
_LEAVERS = (t.CARDS, t.ZONE.listed, t.NAME.listed)


@frozen
class Placement:
    """How cards are put down. When they are attached, the target is a card and not a zone."""

    attaches: bool = False
    under: bool = False
    openly: bool = False


def bind_hooks(checker: Checker) -> None:
    """Files the triggers and bans under their events, and lowers the bans on positions."""
    table = checker.events
    for hook in triggers.hooks(checker):
        table.hooks.setdefault(hook.event, []).append(hook)
    if hooks := table.hooks.pop("", []):
        table.positions = stages.stage_rule(checker, hooks, (), hooks[0].node.span)
        _note_reads(checker, table.positions)


def _note_reads(checker: Checker, rule: ir.Rule) -> None:
    """Only a change to what the bans on positions read need be tried against them."""
    zones: list[Sequence[int]] = []
    slots: list[Sequence[int]] = []
    for read in (node for node in ir.reach(rule.body) if isinstance(node, ir.Op)):
        if Part.PLACES in read.operation.reads:
            zones.append(())
        if Part.ZONE in read.operation.reads:
            zones.append(checker.zones_behind(read.operands[0]))
        if Part.VARIABLE in read.operation.reads:
            slots.append(_first_slot(read.operands[0]))
    unfilled = {*checker.abilities.figures.values(), *checker.abilities.last_values.values()}
    if any(isinstance(node, ir.Call) and node.rule in unfilled for node in ir.reach(rule.body)):
        zones, slots = [()], [()]
    # A read that could not be narrowed down is empty, and may be of anything.
    checker.events.zones_read, checker.events.slots_read = (
        {each for read in reads for each in read} if all(reads) and checker.optimises else None
        for reads in (zones, slots)
    )


def _first_slot(slot: ir.Expr) -> Sequence[int]:
    match slot:
        case ir.Const(first) | ir.Op(ops.OFFSET, (ir.Const(first), _)):
            return [first]
    return ()


def event(checker: Checker, name: str, types: Sequence[t.Type], span: Span) -> Event:
    table, key = checker.events, (name, tuple(types))
    if key not in table.lowered:
        hooks = table.hooks.get(name, [])
        table.raised.add(name)
        is_crossing = triggers.is_added(checker, name, *CROSSINGS)
        is_timed = name != "turn" and any(hook.lasting for hook in hooks)
        more = [t.NUMBER] if is_timed or is_crossing else []
        more += _LEAVERS if triggers.is_added(checker, name, "leaves") else ()
        bans, before, after = (
            stages.stage_rule(checker, of_stage, types, span, () if stage is Stage.FORBID else more)
            if (of_stage := [hook for hook in hooks if hook.stage is stage])
            else None
            for stage in (Stage.FORBID, Stage.BEFORE, Stage.AFTER)
        )
        record = _recorder(checker, name, types, span)
        is_cards_only = all(hook.card and not hook.is_reaction for hook in hooks)
        is_cards_only &= checker.optimises and not is_crossing and not record
        clock = checker.abilities.clock if is_timed else None
        table.lowered[key] = Event(bans, before, after, is_cards_only, record, clock)
    return table.lowered[key]


def added_event(checker: Checker, name: str, types: Sequence[t.Type], span: Span) -> Event:
    """One of `triggers.ADDED`. If the game has a rule by that name, nothing listens to this."""
    if triggers.is_added(checker, name, name):
        return event(checker, name, types, span)
    return Event(None, None, None, False)


def _recorder(checker: Checker, name: str, types: Sequence[t.Type], span: Span) -> ir.Rule | None:
    table, row = checker.abilities, NewRow()
    if name not in table.features.counted or table.is_finished:
        return None
    actor, cause, *values = map(ir.Local, (t.SEAT, t.CARD, *types))
    cells = tuple(row.keep(x) if x.type.depth < 2 else None for x in (actor, *values))
    table.kinds_of_happening += 1
    happening = Happening(table.kinds_of_happening, cells)
    checker.later(lambda: table.happenings.add(name, happening))
    return ir.Rule(
        "", span, (actor, cause, *values), [table.happened.add(span, happening.kind, row)]
    )


def move(
    scope: Scope, span: Span, cards: ir.Expr, target: ir.Expr, placement: Placement
) -> ir.Block:
    checker = scope.checker
    moving = event(checker, "move", (t.CARD, t.ZONE, t.ZONE), span)
    is_plain = placement == Placement() and not checker.events.positions
    if is_plain and not moving:
        return [ir.Do(span, ops.MOVE_ALL if cards.type.depth else ops.MOVE, (cards, target))]
    if scope.instead_of == "move":
        moving = Event(moving.bans, None, None, False)
    rule = _move_rule(checker, moving, placement, span)
    held, place, card = ir.Local(cards.type), ir.Local(target.type), ir.Local(t.CARD)
    one = card if cards.type.depth else held
    each: ir.Statement = ir.invoke(span, rule, scope.actor, scope.cause, one, place)
    each = ir.For(span, card, held, [each]) if cards.type.depth else each
    if not (is_plain and moving.is_cards_only):
        return [ir.Assign(span, held, cards), ir.Assign(span, place, target), each]
    # The compiler has quick ways with a known target and a whole zone, if it can see them.
    first, unheard = ir.Block(), _unheard_move(checker, cards, target)
    cards, target = _once(span, cards, first), _once(span, target, first)
    is_heard = ir.op(ops.ANY_HAS_LISTENER if cards.type.depth else ops.HAS_LISTENER, t.TRUTH, cards)
    heard = [ir.Assign(span, held, cards), ir.Assign(span, place, target), each]
    return [*first, ir.If(span, is_heard, heard, [ir.Do(span, unheard, (cards, target))])]


def _unheard_move(checker: Checker, cards: ir.Expr, target: ir.Expr) -> Operation:
    """What seats know afterwards must not tell them whether some card was listening."""
    if not cards.type.depth:
        return ops.MOVE
    is_open = checker.zones_behind(target) and not checker.is_closed(target)
    return ops.MOVE_ALL if is_open else ops.MOVE_ONE_BY_ONE


def _move_rule(checker: Checker, moving: Event, placement: Placement, span: Span) -> ir.Rule:
    rules, key = checker.events.moves, (placement, bool(moving.before or moving.after))
    if key in rules:
        return rules[key]
    me, cause, card, source, zone = map(ir.Local, (t.SEAT, t.CARD, t.CARD, t.ZONE, t.ZONE))
    target = ir.Local(t.CARD if placement.attaches else t.ZONE)
    change: ir.Block = [ir.Do(span, ops.ATTACH if placement.attaches else ops.MOVE, (card, target))]
    if placement.under or placement.openly:
        manner = (ir.Const(each, t.TRUTH) for each in (placement.under, placement.openly))
        change = [ir.Do(span, ops.PLACE, (card, target, *manner))]
    # As with other bans, the position is judged again after the `before` triggers.
    allowed = _leaves_no_ban(checker, span, change, source, zone)
    last: ir.Block = [ir.If(span, allowed, change)] if allowed and moving.before else change
    ends = (face_down.as_named(checker, each) for each in (source, zone))
    rest = moving.around(span, (me, cause, card, *ends), last)
    if allowed:
        judged: ir.Statement = ir.If(span, allowed, [], [ir.Return(span)])
        rest = [ir.Triggers(span, [judged]) if moving.before else judged, *rest]
    rules[key] = ir.Rule("", span, (me, cause, card, target), [
        ir.Assign(span, source, ir.op(ops.ZONE_OF, t.ZONE, card)),
        ir.Assign(span, zone, ir.op(ops.ZONE_OF, t.ZONE, target) if placement.attaches else target),
        ir.If(span, ir.op(ops.AND, t.TRUTH, source, zone), rest, change),
    ])  # fmt: skip
    return rules[key]


def _leaves_no_ban(
    checker: Checker, span: Span, change: ir.Block, source: ir.Expr, target: ir.Expr
) -> ir.Expr | None:
    """None if no position is forbidden."""
    read = checker.events.zones_read
    if not checker.events.positions:
        return None
    if read is None:
        return _probe(span, change)
    unread = ir.Const(
        tuple(zone.number not in read for zone in checker.layout.zones), t.TRUTH.listed
    )
    safe = ir.op(ops.AND, t.TRUTH, lookup(unread, source, t.TRUTH), lookup(unread, target, t.TRUTH))
    return ir.op(ops.OR, t.TRUTH, safe, _probe(span, change))


def set_variable(checker: Checker, span: Span, slot: ir.Expr, value: ir.Expr) -> ir.Block:
    first, *owner = slot.operands if isinstance(slot, ir.Op) else (slot,)
    assert isinstance(first, ir.Const)
    operation, read = ops.SET_OWNED if owner else ops.SET, checker.events.slots_read
    if read is not None and first.value not in read:
        return [ir.Do(span, operation, (first, *owner, value))]
    held = ir.Local(value.type)
    change: ir.Block = [ir.Do(span, operation, (first, *owner, held))]
    return [ir.Assign(span, held, value), ir.If(span, _probe(span, change), change)]


def unless_forbidden(
    checker: Checker, span: Span, change: ir.Block, *also: ir.Statement
) -> ir.Block:
    """The change and what goes with it, unless it would bring about a forbidden position."""
    if not checker.events.positions:
        return [*also, *change]
    return [ir.If(span, _probe(span, change), [*also, *change])]


def _once(span: Span, value: ir.Expr, first: ir.Block) -> ir.Expr:
    """The value, to be used twice. Unless that is cheap and safe, a line in `first` holds it."""
    if all(
        node.operation in (ops.CARDS_IN, ops.LOOKUP)
        if isinstance(node, ir.Op)
        else isinstance(node, ir.Const | ir.Local)
        for node in ir.walk(value)
    ):
        return value
    first.append(ir.Assign(span, local := ir.Local(value.type), value))
    return local


def _probe(span: Span, change: ir.Block) -> ir.Expr:
    """Whether the change leaves no forbidden position."""
    operands = tuple(ir.free_locals(change))
    trial = ir.invoke(span, ir.Rule("", span, operands, change), *operands, manner=ir.Manner.PROBE)
    return ir.Allowed(ir.Rule("", span, operands, [trial]), operands)
