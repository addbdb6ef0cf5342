"""What listens to an event: its triggers and bans as written, and the rules made of them."""

from enum import Enum, auto

from attrs import Factory, define, frozen

from cardwright import ir
from cardwright.diagnostics import Span
from cardwright.engine import values as t
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n

ANY_LISTENER = ir.op(ops.LISTENERS, t.TRUTH)
CANCELLED = ir.op(ops.IS_CANCELLED, t.TRUTH)


class Stage(Enum):
    FORBID = auto()
    BEFORE = auto()
    AFTER = auto()


@frozen(eq=False)
class Hook:
    node: n.Trigger | n.Forbid
    #: Empty for a ban on a position.
    event: str
    #: The rule or card that it belongs to.
    name: str
    card: n.Card | None = None
    face: int = 0
    #: The zones in which a card's hook is live.
    zones: frozenset[int] = frozenset()
    #: The line whose lasting rows hold it, and the moment that it stands for, if it ends them.
    lasting: n.Lasting | n.Alter | None = None
    moment: n.Moment | None = None

    @property
    def subject(self) -> n.Expr:
        return self.node.event if isinstance(self.node, n.Trigger) else self.node.subject

    @property
    def stage(self) -> Stage:
        if isinstance(self.node, n.Forbid):
            return Stage.FORBID
        return Stage.AFTER if self.node.timing.endswith("after") else Stage.BEFORE

    @property
    def is_reaction(self) -> bool:
        return isinstance(self.node, n.Trigger) and self.node.timing.startswith("react")

    @property
    def is_rewrite(self) -> bool:
        return isinstance(self.node, n.Trigger) and self.node.timing == "would"

    @property
    def is_instead(self) -> bool:
        return isinstance(self.node, n.Trigger) and self.node.timing == "instead of"


@frozen
class Event:
    bans: ir.Rule | None
    before: ir.Rule | None
    after: ir.Rule | None
    #: Only cards listen, and only from where they lie. While none is live, nothing need run.
    is_cards_only: bool
    #: Notes it down, where `times_this_turn` counts it.
    record: ir.Rule | None = None
    #: Where lasting rows listen, the triggers also take this as it was when the event began. So a
    #: row does not hear the event that made it.
    clock: ir.Expr | None = None

    def __bool__(self) -> bool:
        return bool(self.bans or self.before or self.after or self.record)

    def around(self, span: Span, operands: tuple[ir.Expr, ...], body: ir.Block) -> ir.Block:
        began = [ir.Local(t.NUMBER)] if self.clock else []
        body = [*self.recording(span, operands), *body]
        if self.before or self.after:
            body = [ir.Happens(span, self.before, self.after, (*operands, *began)), *body]
        after = self.after_triggers(span, operands, *began)
        body = self.unless_banned(span, operands, [*body, *after])
        if self.before:
            # The bans are asked twice, since a trigger may have changed what they go by.
            # A trial fires none, and so asks only once.
            first: ir.Block = [self._fire(span, self.before, (*operands, *began))]
            if self.bans:
                test = ir.Allowed(self.bans, operands)
                first = [ir.Triggers(span, [ir.If(span, test, first, [ir.Do(span, ops.CANCEL)])])]
            body = [*first, ir.If(span, CANCELLED, [ir.Do(span, ops.UNCANCEL)], body)]
        return [ir.Assign(span, began[0], self.clock), *body] if self.clock else body

    def recording(self, span: Span, operands: tuple[ir.Expr, ...]) -> ir.Block:
        return [ir.invoke(span, self.record, *operands)] if self.record else []

    def unless_banned(self, span: Span, operands: tuple[ir.Expr, ...], body: ir.Block) -> ir.Block:
        return [ir.If(span, ir.Allowed(self.bans, operands), body)] if self.bans else body

    def after_triggers(self, span: Span, operands: tuple[ir.Expr, ...], *more: ir.Expr) -> ir.Block:
        return [self._fire(span, self.after, (*operands, *more))] if self.after else []

    def _fire(self, span: Span, rule: ir.Rule, operands: tuple[ir.Expr, ...]) -> ir.Statement:
        run: ir.Block = [ir.invoke(span, rule, *operands)]
        return ir.Triggers(span, [ir.If(span, ANY_LISTENER, run)] if self.is_cards_only else run)


@define
class EventTable:
    #: By the event's name.
    hooks: dict[str, list[Hook]] = Factory(dict)
    #: The events that some rule raises, and their rules for each mix of argument types.
    raised: set[str] = Factory(set)
    lowered: dict[tuple[str, tuple[t.Type, ...]], Event] = Factory(dict)
    #: The rule that moves one card, for each way of moving it.
    moves: dict[object, ir.Rule] = Factory(dict)
    #: The bans on positions, and what they look at: zones, and variables' first slots.
    #: None stands for all of them.
    positions: ir.Rule | None = None
    zones_read: set[int] | None = Factory(set)
    slots_read: set[int] | None = Factory(set)
