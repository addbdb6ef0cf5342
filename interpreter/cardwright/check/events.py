"""Events: binding triggers and bans to each effect, action, turn and move of a card.

All binding happens here, before play, so an event that nothing listens to costs nothing. The rules
made for an event take the acting seat, the card that caused it, and then its arguments.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from attrs import frozen

from cardwright.check import ir, reactions, triggers
from cardwright.check.conversions import lookup
from cardwright.check.scope import Scope
from cardwright.check.triggers import Hook
from cardwright.diagnostics import Span
from cardwright.engine import values as t

if TYPE_CHECKING:
    from cardwright.check.program import Program

_AWAKE = ir.op("awake", t.TRUTH)
_CANCELLED = ir.op("cancelled", t.TRUTH)


@frozen
class Event:
    bans: ir.Rule | None
    before: ir.Rule | None
    after: ir.Rule | None
    #: Only cards listen, and only from where they lie. While none is awake, nothing need run.
    sleeps: bool

    def __bool__(self) -> bool:
        return bool(self.bans or self.before or self.after)

    def around(self, span: Span, operands: tuple[ir.Expr, ...], body: ir.Block) -> ir.Block:
        if self.before or self.after:
            body = [ir.Happens(span, self.before, self.after, operands), *body]
        body = self.unless_banned(span, operands, [*body, *self.after_triggers(span, operands)])
        if self.before:
            # The bans are asked twice, since a trigger may have changed what they go by.
            # A trial fires none, and so asks only once.
            first: ir.Block = [self._fire(span, self.before, operands)]
            if self.bans:
                test = ir.Allowed(self.bans, operands)
                first = [ir.Triggers(span, [ir.If(span, test, first, [ir.Do(span, "cancel")])])]
            body = [*first, ir.If(span, _CANCELLED, [ir.Do(span, "uncancel")], body)]
        return body

    def unless_banned(self, span: Span, operands: tuple[ir.Expr, ...], body: ir.Block) -> ir.Block:
        return [ir.If(span, ir.Allowed(self.bans, operands), body)] if self.bans else body

    def after_triggers(self, span: Span, operands: tuple[ir.Expr, ...]) -> ir.Block:
        return [self._fire(span, self.after, operands)] if self.after else []

    def _fire(self, span: Span, rule: ir.Rule, operands: tuple[ir.Expr, ...]) -> ir.Statement:
        run: ir.Block = [ir.invoke(span, rule, *operands)]
        return ir.Triggers(span, [ir.If(span, _AWAKE, run)] if self.sleeps else run)


class Events:
    def __init__(self, program: Program) -> None:
        self._program = program
        self.hooks: dict[str, list[Hook]] = {}
        for hook in triggers.hooks(program):
            self.hooks.setdefault(hook.event, []).append(hook)
        self._events: dict[tuple[str, tuple[t.Type, ...]], Event] = {}
        self._happened: set[str] = set()
        self._moves: dict[str, ir.Rule] = {}
        self.positions: ir.Rule | None = None
        #: What the bans on positions look at: zones (None for any), and variables' first slots.
        self._zones_read: set[int] | None = set()
        self._slots_read: set[int] = set()

    def ban_positions(self) -> None:
        if hooks := self.hooks.pop("", []):
            self.positions = self._rule(hooks, (), "forbid", hooks[0].node.span)
            self._note_reads(self.positions)

    def _note_reads(self, rule: ir.Rule) -> None:
        for node in ir.reach(rule.body):
            match node:
                case ir.Op("slot", (ir.Const(slot),)) | ir.Op("offset", (ir.Const(slot), _)):
                    self._slots_read.add(slot)
                case ir.Op("cards", (zone,)) if zones := self._program.zones_behind(zone):
                    self._zones_read = (
                        self._zones_read
                        if self._zones_read is None
                        else self._zones_read | {*zones}
                    )
                case ir.Op("cards" | "zone" | "host" | "attached" | "listening"):
                    self._zones_read = None

    def happened(self, name: str) -> bool:
        return name in self._happened

    def event(self, name: str, types: Sequence[t.Type], span: Span) -> Event:
        key = name, tuple(types)
        if key not in self._events:
            hooks = self.hooks.get(name, [])
            self._happened.add(name)
            bans, before, after = (
                self._rule(of_stage, types, stage, span)
                if (of_stage := [h for h in hooks if h.stage == stage])
                else None
                for stage in ("forbid", "before", "after")
            )
            sleeps = all(hook.card and not hook.is_reaction for hook in hooks)
            self._events[key] = Event(bans, before, after, sleeps)
        return self._events[key]

    def _rule(self, hooks: list[Hook], types: Sequence[t.Type], stage: str, span: Span) -> ir.Rule:
        """All of one stage, in order: the game's, cards', reactions, and last `instead of`."""
        kinds = (t.SEAT, t.CARD, *types) if hooks[0].event else ()
        rule = ir.Rule("", span, tuple(map(ir.Local, kinds)))
        stop: ir.Block = [ir.If(span, _CANCELLED, [ir.Return(span)])] if stage == "before" else []

        def fill() -> None:
            plain = [hook for hook in hooks if not hook.is_reaction and not hook.is_instead]
            rule.body += self._run_all(plain, rule, stop)
            if offers := [hook for hook in hooks if hook.is_reaction]:
                ask = reactions.ask_each_seat(self._program, offers, rule.parameters, stop)
                rule.body.append(ask)
            rule.body += self._run_all([hook for hook in hooks if hook.is_instead], rule, stop)

        if hooks[0].event:
            self._program.later(fill)
        else:
            fill()
        return rule

    def _run_all(self, hooks: list[Hook], rule: ir.Rule, stop: ir.Block) -> ir.Block:
        program, span, operands, body = self._program, rule.span, rule.parameters, ir.Block()
        types = [operand.type for operand in operands]
        #: Each card's first hook on this event, each card's second, and so on.
        ranks: list[dict[int, ir.Rule]] = []
        for hook in hooks:
            lowered = triggers.lower(program, hook, types)
            if not hook.card:
                body += [ir.invoke(span, lowered, *operands), *stop]
                continue
            rank = next((rank for rank in ranks if hook.face not in rank), None)
            if rank is None:
                ranks.append(rank := {})
            rank[hook.face] = lowered
        if ranks:
            card = ir.Local(t.CARD)
            face = lookup(program.table("card name"), card, t.NAME)
            each = [
                s for rank in ranks for s in (ir.Invoke(span, rank, (card, *operands), face), *stop)
            ]
            # Triggers fire in their documented order. Bans need none, and sorting takes time.
            cards = ir.op("awake" if hooks[0].stage == "forbid" else "listening", t.CARDS)
            body.append(ir.If(span, _AWAKE, [ir.For(span, card, cards, each)]))
        return body

    def move(
        self, scope: Scope, span: Span, cards: ir.Expr, target: ir.Expr, manner: str
    ) -> ir.Block:
        """`manner` is empty, `attach` (the target is then a card), or `under` and `openly`."""
        event = self.event("move", (t.CARD, t.ZONE, t.ZONE), span)
        verb = "move all" if cards.type.depth else "move"
        if not event and not self.positions and not manner:
            return [ir.Do(span, verb, (cards, target))]
        if scope.instead_of == "move":
            event = Event(event.bans, None, None, False)
        rule = self._move_rule(event, manner, span)
        held, place, card = ir.Local(cards.type), ir.Local(target.type), ir.Local(t.CARD)
        one = card if cards.type.depth else held
        each: ir.Statement = ir.invoke(span, rule, scope.me, scope.cause, one, place)
        each = ir.For(span, card, held, [each]) if cards.type.depth else each
        if not event.sleeps or self.positions or manner:
            return [ir.Assign(span, held, cards), ir.Assign(span, place, target), each]
        # The compiler has quick ways with a known target and a whole zone, if it can see them.
        first = ir.Block()
        cards, target = _once(span, cards, first), _once(span, target, first)
        stirs = ir.op("stirs any" if cards.type.depth else "stirs", t.TRUTH, cards)
        slow = [ir.Assign(span, held, cards), ir.Assign(span, place, target), each]
        return [*first, ir.If(span, stirs, slow, [ir.Do(span, verb, (cards, target))])]

    def _move_rule(self, event: Event, manner: str, span: Span) -> ir.Rule:
        key = f"{manner} {bool(event.before or event.after)}"
        if key in self._moves:
            return self._moves[key]
        me, cause, card, source, zone = map(ir.Local, (t.SEAT, t.CARD, t.CARD, t.ZONE, t.ZONE))
        target = ir.Local(t.CARD if manner == "attach" else t.ZONE)
        operands: tuple[ir.Expr, ...] = (card, target)
        name = "attach" if manner == "attach" else "place" if manner else "move"
        if name == "place":
            operands += tuple(ir.Const(word in manner, t.TRUTH) for word in ("under", "openly"))
        change: ir.Block = [ir.Do(span, name, operands)]
        # As with other bans, the position is judged again after the `before` triggers.
        allowed = self._leaves_no_ban(span, change, source, zone)
        last: ir.Block = [ir.If(span, allowed, change)] if allowed and event.before else change
        rest = event.around(span, (me, cause, card, source, zone), last)
        if allowed:
            judged: ir.Statement = ir.If(span, allowed, [], [ir.Return(span)])
            rest = [ir.Triggers(span, [judged]) if event.before else judged, *rest]
        self._moves[key] = ir.Rule("", span, (me, cause, card, target), [
            ir.Assign(span, source, ir.op("zone", t.ZONE, card)),
            ir.Assign(span, zone, ir.op("zone", t.ZONE, target) if manner == "attach" else target),
            ir.If(span, ir.op("and", t.TRUTH, source, zone), rest, change),
        ])  # fmt: skip
        return self._moves[key]

    def _leaves_no_ban(
        self, span: Span, change: ir.Block, source: ir.Expr, target: ir.Expr
    ) -> ir.Expr | None:
        """None if no position is forbidden."""
        if not self.positions:
            return None
        test = _probe(span, change)
        if self._zones_read is not None:
            zones = range(len(self._program.layout.zones))
            unread = ir.Const(tuple(zone not in self._zones_read for zone in zones), t.TRUTH.listed)
            safe = ir.op(
                "and", t.TRUTH, lookup(unread, source, t.TRUTH), lookup(unread, target, t.TRUTH)
            )
            test = ir.op("or", t.TRUTH, safe, test)
        return test

    def set(self, span: Span, slot: ir.Expr, value: ir.Expr) -> ir.Block:
        first, *owner = slot.operands if isinstance(slot, ir.Op) else (slot,)
        assert isinstance(first, ir.Const)
        name = "set owned" if owner else "set"
        if first.value not in self._slots_read:
            return [ir.Do(span, name, (first, *owner, value))]
        held = ir.Local(value.type)
        change: ir.Block = [ir.Do(span, name, (first, *owner, held))]
        return [ir.Assign(span, held, value), ir.If(span, _probe(span, change), change)]


def _once(span: Span, value: ir.Expr, first: ir.Block) -> ir.Expr:
    """The value, to be used twice. Unless that is cheap and safe, a line in `first` holds it."""
    parts = [*ir.walk(value)]
    if all(
        node.name in ("cards", "lookup")
        if isinstance(node, ir.Op)
        else isinstance(node, ir.Const | ir.Local)
        for node in parts
    ):
        return value
    first.append(ir.Assign(span, local := ir.Local(value.type), value))
    return local


def _probe(span: Span, change: ir.Block) -> ir.Expr:
    """Whether the change leaves no forbidden position."""
    operands = tuple(ir.free_locals(change))
    trial = ir.invoke(span, ir.Rule("", span, operands, change), *operands, manner="probe")
    return ir.Allowed(ir.Rule("", span, operands, [trial]), operands)
