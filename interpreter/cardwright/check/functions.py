"""The built-in functions."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from attrs import evolve, frozen

from cardwright import ir
from cardwright.check import expressions, face_down, live_values
from cardwright.check.conversions import (
    as_items,
    as_plain_number,
    as_seat,
    cards_in,
    common,
    filtered,
    fit,
    formula,
    is_bad,
    lookup,
    settled,
    slot_of,
    some,
)
from cardwright.check.scope import Checker, Scope
from cardwright.engine import values as t
from cardwright.engine.values import Kind
from cardwright.ir import operations as ops
from cardwright.ir.properties import Generic, Operation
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

    def keyed(self, others: Sequence[Kind] = ()) -> tuple[ir.Expr, ir.Local, ir.Expr]:
        """`ITEMS by KEY`, or plain items that are their own keys. A key has an order, or is of one
        of the other kinds."""
        node, key = self.nodes[0], None
        if isinstance(node, n.Operation) and node.operator == "by":
            node, key = node.operands
        items = expressions.items(self.scope, node)
        item = ir.Local(items.type.item)
        value = expressions.lower(expressions.for_item(self.scope, item), key) if key else item
        value = as_plain_number(self.scope, value, node.span)
        if not is_ordered(value.type.item) and value.type.kind not in others:
            hint = f"say what to go by, as in {self.name}(hand by it.rank)"
            self.scope.error(f"{value.type} is not higher or lower than another", self.span, hint)
        if value.type.depth:
            value = ir.op(ops.FREEZE, value.type, value)
        return items, item, value


def is_ordered(kind: t.Type) -> bool:
    return not kind.depth and kind.kind in (
        Kind.NUMBER,
        Kind.ENUM,
        Kind.SEAT,
        Kind.TRUTH,
        Kind.UNKNOWN,
    )


def _any(a: _Arguments) -> ir.Expr:
    items = a.items()
    return some(filtered(items, lambda item: item) if items.type == t.TRUTH.listed else items)


def _end(a: _Arguments) -> ir.Expr:
    source = a.value(0)
    if a.name in ("top", "bottom") and a.scope.checker.is_unordered(source):
        hint = 'declare it as a "pile", or take random(...)'
        return a.scope.error(
            f"this zone has no order, so it has no {a.name}", a.nodes[0].span, hint
        )
    items = as_items(a.scope, source, a.nodes[0].span, f"what {a.name} is given")
    is_last = a.name in ("top", "last")
    if len(a.nodes) == 2:
        return ir.op(
            ops.LAST_FEW if is_last else ops.FIRST_FEW, items.type, items, a.typed(1, t.NUMBER)
        )
    return ir.op(
        ops.LAST if is_last else ops.FIRST, items.type.item, items, ir.blank(items.type.item)
    )


def _extreme(a: _Arguments) -> ir.Expr:
    if len(a.nodes) == 2:
        pair = [as_plain_number(a.scope, a.value(place), a.span) for place in (0, 1)]
        values = common(a.scope, pair, a.span)
        found = ir.op(ops.GREATER if a.name == "max" else ops.LESSER, values[0].type, *values)
    else:
        items = as_plain_number(a.scope, a.items(), a.span)
        extreme = ops.MAX if a.name == "max" else ops.MIN
        found = ir.op(extreme, items.type.item, items, ir.blank(items.type.item))
    if not is_ordered(found.type):
        hint = f"write {'highest' if a.name == 'max' else 'lowest'}(... by it.FIELD)"
        return a.scope.error(f"{found.type} is not higher or lower than another", a.span, hint)
    return found


def _best(a: _Arguments) -> ir.Expr:
    items, item, key = a.keyed()
    return ir.Each(
        ir.Fold.HIGHEST if a.name == "highest" else ir.Fold.LOWEST,
        item,
        items,
        None,
        key,
        item.type,
    )


def _sorted(a: _Arguments) -> ir.Expr:
    items, keys = _with_keys(a)
    found = _by_keys(ops.SORTED, items.type, keys)
    if any(map(_is_random, ir.walk(items))):
        drawn_twice = ir.op(ops.SORTED, items.type, items, keys)
        return ir.op(ops.IF, items.type, ir.op(ops.AS_RELEASED, t.TRUTH), drawn_twice, found)
    return found


def _by_keys(operation: Operation, kind: t.Type, keys: ir.Each, *more: ir.Expr) -> ir.Expr:
    """An operation on a list and its keys. Unless that list is plain, it is worked out only once:
    as the one item of a pass."""
    items, parts = keys.items, ir.walk(keys.items)
    if not any(isinstance(x, ir.Each | ir.Call) or _is_random(x) for x in parts):
        return ir.op(operation, kind, items, keys, *more)
    held, alone = ir.Local(items.type), ir.op(ops.LIST, items.type.listed, items)
    found = ir.op(operation, kind, held, evolve(keys, items=held), *more)
    return ir.op(
        ops.FIRST,
        kind,
        ir.Each(ir.Fold.LIST, held, alone, None, found, kind.listed),
        ir.blank(kind),
    )


def _is_random(node: ir.Node) -> bool:
    return isinstance(node, ir.Op) and node.operation is ops.RANDOM


def _with_keys(a: _Arguments, others: Sequence[Kind] = ()) -> tuple[ir.Expr, ir.Each]:
    items, item, key = a.keyed(others)
    return items, ir.Each(ir.Fold.LIST, item, items, None, key, key.type.listed)


def _groups(a: _Arguments) -> ir.Expr:
    items, keys = _with_keys(a, (Kind.NAME, Kind.TYPE, Kind.TEXT, Kind.ZONE))
    return ir.BAD if is_bad(items) else _by_keys(ops.GROUPS, items.type.listed, keys)


def _runs(a: _Arguments) -> ir.Expr:
    (items, keys), fewest = _with_keys(a), a.typed(1, t.NUMBER)
    if keys.type.depth > 1:
        return a.scope.error("a run goes by one number or enum value, and not by a list", a.span)
    return ir.BAD if is_bad(items) else _by_keys(ops.RUNS, items.type.listed, keys, fewest)


def _best_split(a: _Arguments) -> ir.Expr:
    lists, values = _with_keys(a, [*Kind])
    if is_bad(lists, values):
        return ir.BAD
    if lists.type.depth != 2 or values.type != t.NUMBER.listed:
        hint = "as in best_split(runs(hand by it.rank, 3) by count(it))"
        return a.scope.error("best_split takes lists, and a number for each", a.span, hint)
    return _by_keys(ops.BEST_SPLIT, lists.type, values)


def _above(a: _Arguments) -> ir.Expr:
    piles = ir.Const(tuple(zone.pile for zone in a.scope.checker.layout.zones), t.TRUTH.listed)

    def cards_above(card: ir.Expr) -> ir.Expr:
        zone = ir.op(ops.ZONE_OF, t.ZONE, card)
        pile = cards_in(zone)
        count, place = ir.op(ops.COUNT, t.NUMBER, pile), ir.op(ops.POSITION, t.NUMBER, card, pile)
        found = ir.op(ops.LAST_FEW, t.CARDS, pile, ir.op(ops.SUBTRACT, t.NUMBER, count, place))
        return ir.op(ops.IF, t.CARDS, lookup(piles, zone, t.TRUTH), found, ir.blank(t.CARDS))

    return formula(a.scope, a.span, cards_above, a.typed(0, t.CARD))


def _face_down(a: _Arguments) -> ir.Expr:
    return face_down.stated_underside(a.scope, a.typed(0, t.ZONE), a.nodes[0].span)


def _quotient(a: _Arguments) -> ir.Expr:
    def towards_zero(one: ir.Expr, other: ir.Expr) -> ir.Expr:
        signs = (ir.op(ops.LESS, t.TRUTH, each, ir.blank(t.NUMBER)) for each in (one, other))
        flipped = ir.op(ops.DIVIDE, t.NUMBER, ir.op(ops.NEGATIVE, t.NUMBER, one), other)
        ways = ir.op(ops.DIVIDE, t.NUMBER, one, other), ir.op(ops.NEGATIVE, t.NUMBER, flipped)
        return ir.op(ops.IF, t.NUMBER, ir.op(ops.IS, t.TRUTH, *signs), *ways)

    return formula(a.scope, a.span, towards_zero, a.typed(0, t.NUMBER), a.typed(1, t.NUMBER))


def prepare_repetitions(checker: Checker) -> None:
    """Turns are compared only in a game that asks about them."""
    book, slots = checker.components.book, checker.layout.slots
    files = (file for file in book.files if "repetitions" in file.source.text)
    calls = (x for file in files for x in n.walk((*file.declarations,)) if isinstance(x, n.Call))
    if any(x.name.text == "repetitions" and is_meant(checker, x.name) for x in calls):
        checker.repetition_slots = tuple(ir.Const(len(slots) + x, t.NUMBER) for x in (0, 1))
        slots += [0, ()]


def _repetitions(a: _Arguments) -> ir.Expr:
    """Only a scenario can ask in a game that does not compare its turns."""
    slots = a.scope.checker.repetition_slots
    if not slots:
        return a.scope.missing("no effect or function", n.Name(a.name, span=a.span), ())
    return ir.op(ops.VARIABLE, t.NUMBER, slots[0])


def _unique(a: _Arguments) -> ir.Expr:
    items = a.items()
    if items.type.depth > 1:
        items = ir.op(ops.FREEZE, items.type, items)
    return ir.op(ops.UNIQUE, items.type, items)


def _subsets(a: _Arguments) -> ir.Expr:
    items = a.items()
    size = a.typed(1, t.NUMBER) if a.nodes[1:] else ir.Const(None, t.NUMBER)
    return ir.op(ops.SUBSETS, items.type.listed, items, size)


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
        ops.RANDOM,
        items.type.item,
        items,
        ir.Const(items.type.item, t.NOTHING),
        *scope.luck(),
    )


def _number(a: _Arguments) -> ir.Expr:
    value = as_plain_number(a.scope, a.value(0), a.span)
    if not is_ordered(value.type):
        return a.scope.error(
            f"{value.type} has no number", a.span, "only seats, enum values and yes/no have"
        )
    return ir.op(ops.AS_NUMBER if value.type == t.TRUTH else ops.ITSELF, t.NUMBER, value)


def _neighbours(a: _Arguments) -> ir.Expr:
    kind = t.SEATS if a.name == "around" else t.SEAT
    return lookup(a.scope.checker.table(a.name), a.typed(0, t.SEAT), kind)


def still_in(checker: Checker, seats: ir.Expr) -> ir.Expr:
    """Those of the seats that no `out of play` variable marks."""

    def is_in(seat: ir.Local) -> ir.Expr:
        slots = (slot_of(mark, seat) for mark in marks)
        return ir.negated(ir.combined(ops.OR, [ir.op(ops.VARIABLE, t.TRUTH, x) for x in slots]))

    marks = checker.components.out_of_play
    return filtered(seats, is_in) if marks else seats


def _all(a: _Arguments) -> ir.Expr:
    return ir.negated(some(filtered(a.typed(0, t.TRUTH.listed), ir.negated)))


def _printed(a: _Arguments) -> ir.Expr:
    figure = a.value(0)
    if not isinstance(a.nodes[0], n.Member | n.Operation):
        return a.scope.error("printed takes a figure", a.span, "as in printed(card.attack)")
    return live_values.without_changes(a.scope.checker, figure)


def _times_this_turn(a: _Arguments) -> ir.Expr:
    return expressions.lower(a.scope, n.Operation("this turn", a.nodes, span=a.span))


def _by_signature(operation: Operation, a: _Arguments) -> ir.Expr:
    """A function that is one operation. Its list says what type its items have."""
    takes = operation.takes
    lists = {place: a.items(place) for place, kind in enumerate(takes) if kind is Generic.ITEMS}
    listed = next((items.type for items in lists.values()), t.UNKNOWN)

    def settled_type(kind: t.Type | Generic | None) -> t.Type:
        if isinstance(kind, t.Type):
            return kind
        return listed if kind is Generic.ITEMS else listed.item

    operands = [lists.get(at) or a.typed(at, settled_type(kind)) for at, kind in enumerate(takes)]
    return ir.op(operation, settled_type(operation.gives), *operands)


@frozen
class _Function:
    usage: str
    #: The numbers of arguments that it takes.
    counts: Sequence[int]
    lowering: Callable[[_Arguments], ir.Expr]


def _each(
    names: str, usage: str, counts: list[int], lowering: Callable[[_Arguments], ir.Expr]
) -> dict[str, _Function]:
    return {name: _Function(usage.format(name), counts, lowering) for name in names.split()}


#: The functions that are spelt out in other forms, or that choose among operations.
_COMPOSITE = {
    **_each("sum", "{0}(hand.power)", [1], lambda a: ir.op(ops.SUM, t.NUMBER, _numbers(a))),
    **_each("any", "{0}(hand where ...)", [1], _any),
    **_each("all", "{0}(... for card in hand)", [1], _all),
    **_each("top bottom first last", "{0}(deck) or {0}(deck, 3)", [1, 2], _end),
    **_each("min max", "{0}(hand.power) or {0}(a, b)", [1, 2], _extreme),
    **_each("highest lowest", "{0}(hand by it.power)", [1], _best),
    **_each("sorted", "{0}(hand by it.power)", [1], _sorted),
    **_each("groups", "{0}(hand by it.rank)", [1], _groups),
    **_each("runs", "{0}(hand by it.rank, 3)", [2], _runs),
    **_each("best_split", "{0}(melds by count(it))", [1], _best_split),
    **_each("above", "{0}(card)", [1], _above),
    **_each("face_down", "{0}(me.field)", [1], _face_down),
    **_each("quotient", "{0}(a, b)", [2], _quotient),
    **_each("repetitions", "{0}()", [0], _repetitions),
    **_each("unique", "{0}(seats)", [1], _unique),
    **_each("subsets", "{0}(hand) or {0}(hand, 2)", [1, 2], _subsets),
    **_each("random", "{0}(hand)", [1], _random),
    **_each("printed", "{0}(card.attack)", [1], _printed),
    **_each("times_this_turn", "{0}(draw(me))", [1], _times_this_turn),
    **_each("number", "{0}(me)", [1], _number),
    **_each("seat", "{0}(1)", [1], lambda a: as_seat(a.scope, a.typed(0, t.NUMBER))),
    **_each("left right around", "{0}(me)", [1], _neighbours),
    **_each(
        "still_in", "{0}(seats)", [1], lambda a: still_in(a.scope.checker, a.typed(0, t.SEATS))
    ),
}


#: Older games may have rules of their own by these names, which the library must not run.
_KEPT_FOR_THE_LIBRARY = ("still_in", "groups", "runs", "best_split", "above", "quotient")


@cache
def built_in() -> dict[str, _Function]:
    """Every function, by its name."""
    return _COMPOSITE | {
        each.written.partition("(")[0]: _Function(
            each.written, [len(each.takes)], partial(_by_signature, each)
        )
        for each in ops.by_name().values()
        if each.written
    }


def is_meant(checker: Checker, name: n.Name) -> bool:
    """Whether a call of this name is the built-in function, and not a rule of the game's."""
    routine = checker.routines.get(name.text)
    is_free = routine is None or routine.kind == "action"
    is_kept = name.span.source.library and name.text in _KEPT_FOR_THE_LIBRARY
    return name.text in built_in() and (is_free or is_kept)


def _numbers(a: _Arguments) -> ir.Expr:
    items = a.items()
    if items.type == t.CARDS:
        return a.scope.error(
            "cards cannot be added up", a.span, "name a field, as in sum(hand.power)"
        )
    return fit(a.scope, items, t.NUMBER.listed, a.nodes[0].span, "what sum is given")


def call(scope: Scope, node: n.Call) -> ir.Expr:
    name = node.name.text
    function = built_in()[name]
    counts = function.counts
    if len(node.arguments) not in counts:
        wanted = f"{listing(map(str, counts[:-1]))} or " if counts[1:] else ""
        message = f"{name} takes {wanted}{counted(counts[-1], 'value')}, not {len(node.arguments)}"
        return scope.error(message, node.span, f"as in {function.usage}")
    return function.lowering(_Arguments(scope, node))
