"""Following hidden cards through one rule, to warn of text, moves and values that give them away.

It goes by the order of the lines, and errs towards silence: once a rule reveals anything from a
zone, that zone's cards may be named for the rest of the rule.
"""

from collections.abc import Iterator
from typing import Any

from cardwright import ir
from cardwright.check.context import Context
from cardwright.engine.values import Kind
from cardwright.ir import operations as ops
from cardwright.ir.properties import Part


class Secrets:
    def __init__(self, context: Context) -> None:
        self._context = context
        #: For each local that holds hidden cards, the zones that they came from.
        self._held: dict[ir.Node, list[ir.Expr]] = {}
        self._revealed: set[int] = set()
        #: For each local that holds a plain value worked out from hidden cards: their zones.
        self._facts: dict[ir.Node, list[ir.Expr]] = {}
        #: Those that were held while a seat that cannot see the cards was asked something.
        self.exposed: set[ir.Node] = set()

    def hold(self, local: ir.Expr, value: ir.Expr) -> None:
        if zones := self._zones(value):
            self._held[local] = zones
        if local.type.kind not in (Kind.CARD, Kind.ZONE) and (zones := self._faces_read(value)):
            self._facts[local] = zones

    def asked(self, seat: ir.Expr) -> None:
        self.exposed |= {x for x, zones in self._facts.items() if self._any_hidden(seat, zones)}

    def turns_on_hidden(self, seat: ir.Expr, value: ir.Expr) -> bool:
        """Whether the value goes by the face of a card that this seat cannot see."""
        return self._any_hidden(seat, self._faces_read(value))

    def _faces_read(self, value: ir.Expr) -> list[ir.Expr]:
        zones: list[ir.Expr] = []
        for node in ir.walk(value):
            if isinstance(node, ir.Each) and (behind := self._zones(node.items)):
                self._held[node.item] = behind
            elif card := self._card_read_by(node):
                zones += self._zones(card)
            elif isinstance(node, ir.Local):
                zones += self._facts.get(node, ())
        return zones

    def _card_read_by(self, node: ir.Node) -> ir.Expr | None:
        """The card, if this reads something off its face."""
        table, known = self._context.abilities, self._context.layout.abilities
        match node:
            case ir.Op(ops.LOOKUP, (_, key)):
                is_face = key.type.kind == Kind.NAME and known.shown is not None
                return (
                    key
                    if key.type.kind == Kind.CARD
                    else self._card_read_by(key)
                    if is_face
                    else None
                )
            case ir.Call(rule, (card,)) if card.type.kind == Kind.CARD and table.is_reader(rule):
                return card
            case ir.Op(ops.VARIABLE, (ir.Op(ops.OFFSET, (ir.Const(slot), card)),)):
                return card if slot in (known.shown, known.acting) else None
        return None

    def _any_hidden(self, seat: ir.Expr, zones: list[ir.Expr]) -> bool:
        behind = self._context.zones_behind
        closed = (zone for zone in zones if self._revealed.isdisjoint(behind(zone)))
        return not all(self._may_see(seat, zone) for zone in closed)

    def shown(self, cards: Any) -> None:
        """Stops following these cards: they come into the open, or go to another rule."""
        self._facts.clear()
        for node in ir.walk(cards) if self._held else ():
            self._held.pop(node, None)

    def revealed(self, cards: ir.Expr) -> None:
        for zone in self._zones(cards):
            self._revealed.update(self._context.zones_behind(zone))
        self.shown(cards)

    def told_to_all(self, value: ir.Expr) -> bool:
        return bool(self._zones(value))

    def told_to(self, seat: ir.Expr, value: ir.Expr) -> bool:
        """Whether the value gives away a card that this seat cannot see."""
        return self._any_hidden(seat, self._zones(value))

    def _may_see(self, seat: ir.Expr, zone: ir.Expr) -> bool:
        layout, zones = self._context.layout, self._context.components.zones
        number = self._context.zones_behind(zone)[0]
        if zones[layout.zones[number].name][0].seen_by:
            return True
        is_own = isinstance(zone, ir.Op) and zone.operands[1] is seat
        return bool(layout.sees[number]) and is_own

    def _zones(self, value: ir.Expr) -> list[ir.Expr]:
        """The closed zones from which the value names a card, or something printed on one."""
        value = self._card_read_by(value) or value
        if value.type.kind not in (Kind.CARD, Kind.NAME):
            return []
        behind = self._context.zones_behind
        zones = dict.fromkeys(self._sources(value))
        return [zone for zone in zones if self._revealed.isdisjoint(behind(zone))]

    def _sources(self, value: ir.Expr) -> Iterator[ir.Expr]:
        match value:
            case ir.Local():
                yield from self._held.get(value, ())
            case ir.Op(operation, (zone, *_)) if (
                Part.ZONE in operation.reads and self._context.is_closed(zone)
            ):
                yield zone
            case ir.Op(operation, operands):
                # `a - b` has its cards from the first alone.
                for operand in operands[:1] if operation is ops.WITHOUT else operands:
                    if operand.type.kind in (Kind.CARD, Kind.NAME):
                        yield from self._sources(operand)
            case ir.Each(result, _, items, _, each):
                if items.type.kind in (Kind.CARD, Kind.NAME):
                    yield from self._sources(items)
                if result is ir.Fold.LIST:
                    yield from self._sources(each)
