"""What can be said of a selection that is half made, so that hopeless ones are not searched.

All that is known is that it will hold every item of `least`, and none outside `most`. A count or a
sum over it then has bounds, and a test that fails even at its best bound can never pass. Whatever
has no such bound is taken to pass, so no legal combination is ever ruled out.
"""

from attrs import evolve

from cardwright import ir
from cardwright.compile.costs import Costs
from cardwright.engine import values as t
from cardwright.ir import operations as ops
from cardwright.ir.properties import Operation

#: How often the names made by `let` may be written out, since each may use the last twice.
_LETS_FOLLOWED = 200
_OPPOSITE = {
    ops.LESS: ops.AT_LEAST,
    ops.AT_MOST: ops.MORE_THAN,
    ops.MORE_THAN: ops.AT_MOST,
    ops.AT_LEAST: ops.LESS,
}
_ZERO = ir.Const(0, t.NUMBER)


class Bounds:
    def __init__(self, selection: ir.Local, costs: Costs) -> None:
        self._selection, self._costs = selection, costs
        self.least, self.most = ir.Local(selection.type), ir.Local(selection.type)
        #: How many more must be picked, and how many more may be.
        self.room = ir.Local(t.NUMBER), ir.Local(t.NUMBER)
        #: The locals that are not settled, each with its value if it has one.
        self._unsettled: dict[ir.Expr, ir.Expr | None] = {selection: None}
        self._followed = 0

    def is_settled(self, value: ir.Expr | None, item: ir.Local | None = None) -> bool:
        """It can be worked out as it stands, for any `item`."""
        if value is None:
            return True
        used = (local for local in ir.free_locals(value) if local is not item)
        return self._unsettled.keys().isdisjoint(used) and self._costs.is_movable(value)

    def unsettle(self, local: ir.Local, value: ir.Expr | None = None) -> None:
        self._unsettled[local] = value

    def could_be(self, test: ir.Expr, wanted: bool = True) -> ir.Expr:
        """A test that holds whenever this one could still come out as wanted."""
        match test := self._written_out(test):
            case _ if self.is_settled(test):
                return _as(wanted, test)
            case ir.Op(ops.NOT, (part,)):
                return self.could_be(part, not wanted)
            case ir.Op(ops.AND | ops.OR as operation, parts):
                operation = ops.AND if (operation is ops.AND) == wanted else ops.OR
                return ir.combined(operation, [self.could_be(part, wanted) for part in parts])
            case ir.Op(ops.IS, (one, other)) if wanted and one.type == t.NUMBER:
                return ir.combined(
                    ops.AND, [self._compared(x, one, other) for x in (ops.AT_MOST, ops.AT_LEAST)]
                )
            case ir.Op(operation, (one, other)) if operation in _OPPOSITE and one.type == t.NUMBER:
                return self._compared(operation if wanted else _OPPOSITE[operation], one, other)
            case ir.Op(ops.SOME | ops.EMPTY | ops.MISSES | ops.IN as operation, parts):
                place = 1 if operation is ops.IN else 0
                grows = operation in (ops.SOME, ops.IN)
                items = self._items(parts[place], wanted == grows)
                if items and all(map(self.is_settled, parts[:place] + parts[place + 1 :])):
                    parts = (*parts[:place], items, *parts[place + 1 :])
                    return _as(wanted, evolve(test, operands=parts))
            case ir.Each(ir.Fold.ANY) if found := self._pass(test, wanted):
                return _as(wanted, found)
        return ir.YES

    def _compared(self, operation: Operation, one: ir.Expr, other: ir.Expr) -> ir.Expr:
        rises = operation in (ops.MORE_THAN, ops.AT_LEAST)
        left, right = self._number(one, rises), self._number(other, not rises)
        return ir.op(operation, t.TRUTH, left, right) if left and right else ir.YES

    def _number(self, value: ir.Expr, upper: bool) -> ir.Expr | None:
        match value := self._written_out(value):
            case _ if self.is_settled(value):
                return value
            case ir.Op(ops.ADD | ops.OFFSET | ops.SUBTRACT as operation, (one, other)):
                left, right = (
                    self._number(one, upper),
                    self._number(other, upper == (operation is not ops.SUBTRACT)),
                )
                return left and right and ir.op(operation, t.NUMBER, left, right)
            case ir.Op(ops.COUNT, (items,)) if found := self._items(items, upper):
                return ir.op(ops.COUNT, t.NUMBER, found)
            case ir.Op(ops.SUM, (items,)):
                item = ir.Local(t.NUMBER)
                return self._number(ir.Each(ir.Fold.SUM, item, items, None, item, t.NUMBER), upper)
            case ir.Each(ir.Fold.COUNT | ir.Fold.SUM) if (
                self._written_out(value.items) is self._selection
            ):
                return self._total(value, upper)
        return None

    def _total(self, each: ir.Each, upper: bool) -> ir.Expr | None:
        """What is picked already, and the best or the worst that the other picks could add."""
        term = each.value if each.result is ir.Fold.SUM else ir.Const(1, t.NUMBER)
        term = ir.op(ops.IF, t.NUMBER, each.test, term, _ZERO) if each.test else term
        if not self.is_settled(term, each.item):
            return None
        others = ir.op(ops.WITHOUT, self.most.type, self.most, self.least)
        terms = ir.Each(ir.Fold.LIST, each.item, others, None, term, t.NUMBER.listed)
        more = ir.op(ops.BEST_SUM, t.NUMBER, terms, *self.room, ir.Const(upper, t.TRUTH))
        return ir.op(ops.OFFSET, t.NUMBER, evolve(each, items=self.least), more)

    def _items(self, value: ir.Expr, upper: bool) -> ir.Expr | None:
        match value := self._written_out(value):
            case _ if value is self._selection:
                return self.most if upper else self.least
            case _ if self.is_settled(value):
                return value
            case ir.Each(ir.Fold.LIST):
                return self._pass(value, upper)
            case ir.Op(ops.UNIQUE, (items,)) if found := self._items(items, upper):
                return evolve(value, operands=(found,))
            case ir.Op(ops.WITHOUT, (items, unwanted)):
                kept, gone = self._items(items, upper), self._items(unwanted, not upper)
                return kept and gone and evolve(value, operands=(kept, gone))
        return None

    def _pass(self, each: ir.Each, upper: bool) -> ir.Expr | None:
        settled = all(self.is_settled(part, each.item) for part in (each.test, each.value))
        items = self._items(each.items, upper) if settled else None
        return items and evolve(each, items=items)

    def _written_out(self, value: ir.Expr) -> ir.Expr:
        while (meaning := self._unsettled.get(value)) and self._followed < _LETS_FOLLOWED:
            value, self._followed = meaning, self._followed + 1
        return value


def _as(wanted: bool, test: ir.Expr) -> ir.Expr:
    return test if wanted else ir.negated(test)
