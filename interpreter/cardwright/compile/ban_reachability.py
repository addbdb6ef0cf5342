"""Whether a move could lead straight to a ban, so that only such moves are tried before they are
offered.

The rules are followed with what is known of each value before play: a constant, or the zones that
it can be or lie in. A discard from a hand then turns out to touch no zone that a ban looks at.
"""

from cardwright import ir
from cardwright.compile.simplify import Simplifier, substituted
from cardwright.compile.tables import as_lookup
from cardwright.engine import values as t
from cardwright.engine.layout import Layout
from cardwright.engine.values import Kind
from cardwright.ir import operations as ops
from cardwright.ir.properties import Origin, Part

#: For a zone, those it can be. For cards, where they can lie. None when it could be anything.
Zones = frozenset[int] | None
Facts = dict[ir.Expr, ir.Const | Zones]

_DEEPEST = 40


def may_be_banned(option: ir.Option, layout: Layout, simplify: Simplifier) -> bool:
    if not any(isinstance(n, ir.Allowed) for n in ir.reach(option.ahead, (ir.Triggers, ir.Ask))):
        return False
    return _Search(layout, simplify).finds_ban(option)


class _Search:
    def __init__(self, layout: Layout, simplify: Simplifier) -> None:
        self._layout, self._simplify = layout, simplify
        #: Where the move sends cards. Any card may lie there by the time it is looked at.
        self._targets: Zones = frozenset()
        self._followed: set[object] = set()

    def finds_ban(self, option: ir.Option) -> bool:
        facts: Facts = {}
        for line in option.leading:
            if isinstance(line, ir.Pick):
                facts[line.item] = self._zones(line.items, facts)
        while True:
            targets, self._followed = self._targets, set()
            if self._body(option.ahead, facts, 0):
                return True
            if targets == self._targets:
                return False

    def _body(self, body: ir.Block, facts: Facts, depth: int) -> bool:
        changing = {n.local for n in ir.walk(body) if isinstance(n, ir.Assign) and not n.declares}
        facts = {local: fact for local, fact in facts.items() if local not in changing}
        for node in _in_order(body):
            match node:
                case ir.Assign(_, local, value) if local not in changing:
                    facts[local] = self._fact(value, facts)
                case ir.For(_, item, items):
                    facts[item] = self._zones(items, facts)
                case ir.Do(_, operation, (_, target, *_)) if Part.PLACES in operation.writes:
                    self._targets = _union(self._targets, self._zones(target, facts))
                case ir.If(_, test) if self._asks_a_ban(test, facts, depth):
                    return True
                case ir.Require(_, test) if not self._holds(test, facts):
                    return True
                case ir.Invoke(_, rules, operands) if node.manner is ir.Manner.PROBE or any(
                    self._rule(rule, operands, facts, depth) for rule in rules.values()
                ):
                    return True
        return False

    def _rule(self, rule: ir.Rule, operands: tuple[ir.Expr, ...], facts: Facts, depth: int) -> bool:
        given = [self._fact(operand, facts) for operand in operands]
        key = rule, *((fact.value,) if isinstance(fact, ir.Const) else fact for fact in given)
        if key in self._followed:
            return False
        self._followed.add(key)
        inner: Facts = dict(zip(rule.parameters, given, strict=True))
        return depth > _DEEPEST or self._body(rule.body, inner, depth + 1)

    def _asks_a_ban(self, test: ir.Expr, facts: Facts, depth: int) -> bool:
        match test:
            case ir.Allowed(rule, operands):
                return self._rule(rule, operands, facts, depth)
            case ir.Op(ops.OR, (safe, ir.Allowed() as rest)):
                return not self._holds(safe, facts) and self._asks_a_ban(rest, facts, depth)
        return any(isinstance(node, ir.Allowed) for node in ir.walk(test))

    def _holds(self, test: ir.Expr, facts: Facts) -> bool:
        return self._truth(self._settled(test, facts), facts) is True

    def _truth(self, test: ir.Expr, facts: Facts) -> bool | None:
        match test:
            case ir.Const(value):
                return bool(value)
            case ir.Op(ops.NOT, (part,)):
                truth = self._truth(part, facts)
                return None if truth is None else not truth
            case ir.Op(ops.AND, parts):
                truths = {self._truth(part, facts) for part in parts}
                return False if False in truths else None if None in truths else True
            case ir.Op(ops.IS, (one, other)) if one.type == t.CARD:
                here, there = (
                    self._zones(ir.op(ops.ZONE_OF, t.ZONE, x), facts) for x in (one, other)
                )
                return False if here and there and here.isdisjoint(there) else None
        if (found := as_lookup(test)) and found[1].type == t.ZONE:
            zones = self._zones(found[1], facts)
            return True if zones is not None and all(found[0][zone] for zone in zones) else None
        return None

    def _settled(self, value: ir.Expr, facts: Facts) -> ir.Expr:
        constants: dict[ir.Expr, ir.Expr] = {
            local: fact for local, fact in facts.items() if isinstance(fact, ir.Const)
        }
        return self._simplify(substituted(value, constants))

    def _fact(self, value: ir.Expr, facts: Facts) -> ir.Const | Zones:
        value = self._settled(value, facts)
        is_scalar = (
            isinstance(value, ir.Const) and not value.type.depth and value.type.kind != Kind.NUMBER
        )
        return value if isinstance(value, ir.Const) and is_scalar else self._zones(value, facts)

    def _zones(self, value: ir.Expr, facts: Facts) -> Zones:
        if isinstance(value, ir.Local):
            fact = facts.get(value)
            return self._zones(fact, facts) if isinstance(fact, ir.Const) else fact
        match self._simplify(value):
            case ir.Const(zones, kind) if kind.kind == Kind.ZONE and kind.depth < 2:
                return frozenset(zones if kind.depth else [zones])
            case ir.Op(ops.LOOKUP, (ir.Const(table), _), t.ZONE):
                return frozenset(table)
            case ir.Op(ops.ZONE_OF, (card,)):
                return _union(self._zones(card, facts), self._targets)
            case ir.Op(operation) if operation.origin is Origin.LISTENERS:
                return frozenset().union(*self._layout.listeners.values())
            case ir.Op(operation, (source, *_)) if operation.origin is Origin.FIRST:
                return self._zones(source, facts)
            case ir.Each(ir.Fold.LIST | ir.Fold.FIRST, item, items, _, each) if each is item:
                return self._zones(items, facts)
        return None


def _union(one: Zones, other: Zones) -> Zones:
    return None if one is None or other is None else one | other


def _in_order(body: ir.Block) -> list[ir.Statement]:
    """The statements that a trial can reach, those inside others too."""
    found: list[ir.Statement] = []
    for node in body:
        if isinstance(node, ir.Ask):
            break
        found.append(node)
        if isinstance(node, ir.If):
            found += _in_order(node.body) + _in_order(node.otherwise)
        elif isinstance(node, ir.For | ir.Loop):
            found += _in_order(node.body)
    return found
