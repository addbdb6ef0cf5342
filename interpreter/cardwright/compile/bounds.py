"""What can be said of a selection that is half made, so that hopeless ones are not searched.

All that is known is that it will hold every item of `least`, and none outside `most`. A count or a
sum over it then has bounds, and a test that fails even at its best bound can never pass. Whatever
has no such bound is taken to pass, so no legal combination is ever ruled out.
"""

from attrs import evolve

from cardwright.check import ir
from cardwright.compile.costs import Costs
from cardwright.engine import values as t

#: How often the names made by `let` may be written out, since each may use the last twice.
_LETS_FOLLOWED = 200
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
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
            case ir.Op("not", (part,)):
                return self.could_be(part, not wanted)
            case ir.Op("and" | "or" as name, parts):
                name = "and" if (name == "and") == wanted else "or"
                return ir.combined(name, [self.could_be(part, wanted) for part in parts])
            case ir.Op("is", (one, other)) if wanted and one.type == t.NUMBER:
                return ir.combined("and", [self._compared(x, one, other) for x in ("<=", ">=")])
            case ir.Op(name, (one, other)) if name in _OPPOSITE and one.type == t.NUMBER:
                return self._compared(name if wanted else _OPPOSITE[name], one, other)
            case ir.Op("some" | "empty" | "misses" | "in" as name, parts):
                place = int(name == "in")
                grows = name in ("some", "in")
                items = self._items(parts[place], wanted == grows)
                if items and all(map(self.is_settled, parts[:place] + parts[place + 1 :])):
                    parts = (*parts[:place], items, *parts[place + 1 :])
                    return _as(wanted, evolve(test, operands=parts))
            case ir.Each("any") if found := self._pass(test, wanted):
                return _as(wanted, found)
        return ir.YES

    def _compared(self, name: str, one: ir.Expr, other: ir.Expr) -> ir.Expr:
        left, right = self._number(one, ">" in name), self._number(other, "<" in name)
        return ir.op(name, t.TRUTH, left, right) if left and right else ir.YES

    def _number(self, value: ir.Expr, upper: bool) -> ir.Expr | None:
        match value := self._written_out(value):
            case _ if self.is_settled(value):
                return value
            case ir.Op("+" | "offset" | "-" as name, (one, other)):
                left, right = self._number(one, upper), self._number(other, upper == (name != "-"))
                return left and right and ir.op(name, t.NUMBER, left, right)
            case ir.Op("count", (items,)) if found := self._items(items, upper):
                return ir.op("count", t.NUMBER, found)
            case ir.Op("sum", (items,)):
                item = ir.Local(t.NUMBER)
                return self._number(ir.Each("sum", item, items, None, item, t.NUMBER), upper)
            case ir.Each("count" | "sum") if self._written_out(value.items) is self._selection:
                return self._total(value, upper)
        return None

    def _total(self, each: ir.Each, upper: bool) -> ir.Expr | None:
        """What is picked already, and the best or the worst that the other picks could add."""
        term = each.value if each.result == "sum" else ir.Const(1, t.NUMBER)
        term = ir.op("if", t.NUMBER, each.test, term, _ZERO) if each.test else term
        if not self.is_settled(term, each.item):
            return None
        others = ir.op("without", self.most.type, self.most, self.least)
        terms = ir.Each("list", each.item, others, None, term, t.NUMBER.listed)
        more = ir.op("best sum", t.NUMBER, terms, *self.room, ir.Const(upper, t.TRUTH))
        return ir.op("offset", t.NUMBER, evolve(each, items=self.least), more)

    def _items(self, value: ir.Expr, upper: bool) -> ir.Expr | None:
        match value := self._written_out(value):
            case _ if value is self._selection:
                return self.most if upper else self.least
            case _ if self.is_settled(value):
                return value
            case ir.Each("list"):
                return self._pass(value, upper)
            case ir.Op("unique", (items,)) if found := self._items(items, upper):
                return evolve(value, operands=(found,))
            case ir.Op("without", (items, unwanted)):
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
