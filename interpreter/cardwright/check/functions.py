"""The built-in functions."""

from collections.abc import Callable, Sequence

from cardwright.check import expressions, ir
from cardwright.check.conversions import (
    as_items,
    as_seat,
    common,
    filtered,
    fit,
    lookup,
    settled,
    some,
)
from cardwright.check.scope import Scope
from cardwright.engine import values as t
from cardwright.syntax import nodes as n
from cardwright.text import counted, listing


class _Arguments:
    """The arguments of a built-in function, lowered as they are asked for."""

    def __init__(self, scope: Scope, call: n.Call) -> None:
        self.scope, self.name, self.nodes, self.span = (
            scope,
            call.name.text,
            call.arguments,
            call.span,
        )

    def value(self, place: int) -> ir.Expr:
        return settled(self.scope, expressions.lower(self.scope, self.nodes[place]))

    def typed(self, place: int, kind: t.Type) -> ir.Expr:
        return expressions.typed(self.scope, self.nodes[place], kind, f"what {self.name} is given")

    def items(self, place: int = 0) -> ir.Expr:
        return as_items(
            self.scope, self.value(place), self.nodes[place].span, f"what {self.name} is given"
        )

    def keyed(self) -> tuple[ir.Expr, ir.Local, ir.Expr]:
        """`ITEMS by KEY`, or plain items that are their own keys."""
        node, key = self.nodes[0], None
        if isinstance(node, n.Operation) and node.operator == "by":
            node, key = node.operands
        items = expressions.items(self.scope, node)
        item = ir.Local(items.type.item)
        value = expressions.lower(expressions.for_item(self.scope, item), key) if key else item
        if not is_ordered(value.type.item):
            hint = f"say what to go by, as in {self.name}(hand by it.rank)"
            self.scope.error(f"{value.type} is not higher or lower than another", self.span, hint)
        if value.type.depth:
            value = ir.op("tuple", value.type, value)
        return items, item, value


def is_ordered(kind: t.Type) -> bool:
    return not kind.depth and kind.kind in ("number", "enum", "seat", "truth", "unknown")


def _any(a: _Arguments) -> ir.Expr:
    items = a.items()
    return some(filtered(items, lambda item: item) if items.type == t.TRUTH.listed else items)


def _end(a: _Arguments) -> ir.Expr:
    source = a.value(0)
    if a.name in ("top", "bottom") and a.scope.program.is_unordered(source):
        hint = 'declare it as a "pile", or take random(...)'
        return a.scope.error(
            f"this zone has no order, so it has no {a.name}", a.nodes[0].span, hint
        )
    items = as_items(a.scope, source, a.nodes[0].span, f"what {a.name} is given")
    end = "last" if a.name in ("top", "last") else "first"
    if len(a.nodes) == 2:
        return ir.op(f"{end} few", items.type, items, a.typed(1, t.NUMBER))
    return ir.op(end, items.type.item, items, ir.blank(items.type.item))


def _extreme(a: _Arguments) -> ir.Expr:
    if len(a.nodes) == 2:
        values = common(a.scope, [a.value(0), a.value(1)], a.span)
        found = ir.op(f"{a.name} of two", values[0].type, *values)
    else:
        items = a.items()
        found = ir.op(a.name, items.type.item, items, ir.blank(items.type.item))
    if not is_ordered(found.type):
        hint = f"write {'highest' if a.name == 'max' else 'lowest'}(... by it.FIELD)"
        return a.scope.error(f"{found.type} is not higher or lower than another", a.span, hint)
    return found


def _best(a: _Arguments) -> ir.Expr:
    items, item, key = a.keyed()
    return ir.Each(a.name, item, items, None, key, item.type)


def _sorted(a: _Arguments) -> ir.Expr:
    items, item, key = a.keyed()
    return ir.op(
        "sorted", items.type, items, ir.Each("list", item, items, None, key, key.type.listed)
    )


def _reordered(a: _Arguments) -> ir.Expr:
    items = a.items()
    if a.name == "unique" and items.type.depth > 1:
        items = ir.op("tuple", items.type, items)
    return ir.op(a.name, items.type, items)


def _subsets(a: _Arguments) -> ir.Expr:
    items = a.items()
    size = a.typed(1, t.NUMBER) if a.nodes[1:] else ir.Const(None, t.NUMBER)
    return ir.op("subsets", items.type.listed, items, size)


def _position(a: _Arguments) -> ir.Expr:
    items = a.items(1)
    return ir.op("position", t.NUMBER, a.typed(0, items.type.item), items)


def _random(a: _Arguments) -> ir.Expr:
    items, scope = a.items(), a.scope
    if not scope.may_be_random:
        hint = (
            'draw it on a line of its own, as in "let card = random(...)", in an effect or action'
        )
        return scope.error("nothing can be drawn at random here", a.span, hint)
    if items.type.depth > 1:
        return scope.error(
            "random cannot pick a whole list", a.span, "pick a number, and use it in [...]"
        )
    return ir.op(
        "random",
        items.type.item,
        items,
        ir.Const(items.type.item, t.NOTHING),
        *scope.program.luck(scope),
    )


def _number(a: _Arguments) -> ir.Expr:
    value = a.value(0)
    if not is_ordered(value.type):
        return a.scope.error(
            f"{value.type} has no number", a.span, "only seats, enum values and yes/no have"
        )
    return ir.op("number" if value.type == t.TRUTH else "itself", t.NUMBER, value)


def _neighbours(a: _Arguments) -> ir.Expr:
    kind = t.SEATS if a.name == "around" else t.SEAT
    return lookup(a.scope.program.table(a.name), a.typed(0, t.SEAT), kind)


#: How each is written, the numbers of arguments that it takes, and its lowering.
BUILT_IN: dict[str, tuple[str, Sequence[int], Callable[[_Arguments], ir.Expr]]] = {
    "count": ("count(hand)", [1], lambda a: ir.op("count", t.NUMBER, a.items())),
    "sum": ("sum(hand.power)", [1], lambda a: ir.op("sum", t.NUMBER, _numbers(a))),
    "any": ("any(hand where ...)", [1], _any),
    "all": (
        "all(... for card in hand)",
        [1],
        lambda a: ir.negated(some(filtered(a.typed(0, t.TRUTH.listed), ir.negated))),
    ),
    **{
        name: (f"{name}(deck) or {name}(deck, 3)", [1, 2], _end)
        for name in ("top", "bottom", "first", "last")
    },
    **{name: (f"{name}(hand.power) or {name}(a, b)", [1, 2], _extreme) for name in ("min", "max")},
    **{name: (f"{name}(hand by it.power)", [1], _best) for name in ("highest", "lowest")},
    "sorted": ("sorted(hand by it.power)", [1], _sorted),
    **{name: (f"{name}(seats)", [1], _reordered) for name in ("unique", "reversed")},
    "subsets": ("subsets(hand) or subsets(hand, 2)", [1, 2], _subsets),
    "matching": (
        "matching(hand, names)",
        [2],
        lambda a: ir.op("matching", t.CARDS, a.typed(0, t.CARDS), a.typed(1, t.NAME.listed)),
    ),
    "position": ("position(card, trick)", [2], _position),
    "random": ("random(hand)", [1], _random),
    "number": ("number(me)", [1], _number),
    "seat": ("seat(1)", [1], lambda a: as_seat(a.scope, a.typed(0, t.NUMBER))),
    **{name: (f"{name}(me)", [1], _neighbours) for name in ("left", "right", "around")},
}


def _numbers(a: _Arguments) -> ir.Expr:
    items = a.items()
    if items.type == t.CARDS:
        return a.scope.error(
            "cards cannot be added up", a.span, "name a field, as in sum(hand.power)"
        )
    return fit(a.scope, items, t.NUMBER.listed, a.nodes[0].span, "what sum is given")


def call(scope: Scope, node: n.Call) -> ir.Expr:
    name = node.name.text
    usage, counts, lowering = BUILT_IN[name]
    if len(node.arguments) not in counts:
        wanted = f"{listing(map(str, counts[:-1]))} or " * (len(counts) > 1)
        message = f"{name} takes {wanted}{counted(counts[-1], 'value')}, not {len(node.arguments)}"
        return scope.error(message, node.span, f"as in {usage}")
    return lowering(_Arguments(scope, node))
