"""Fitting a value to the type that is wanted, and the typed building blocks of expressions."""

from collections.abc import Callable, Sequence

from cardwright import ir, limits
from cardwright.check import face_down
from cardwright.check.scope import Scope
from cardwright.diagnostics import Span
from cardwright.engine import values as t
from cardwright.engine.layout import Variable
from cardwright.engine.values import Kind, Type
from cardwright.ir import operations as ops

_HINTS = {
    (Kind.CARD, Kind.TRUTH): 'write "is not nothing" after it',
    (Kind.SEAT, Kind.TRUTH): 'write "is not nothing" after it',
    (Kind.NUMBER, Kind.TRUTH): 'compare it, as in "> 0"',
    (Kind.ZONE, Kind.TRUTH): 'write "is not empty" after it',
    (Kind.ZONE, Kind.NUMBER): "write count(...) round it",
    (Kind.ZONE, Kind.CARD): "take one with top(...), random(...) or choose",
    (Kind.SEAT, Kind.ZONE): "name one of its zones, as in me.hand",
    (Kind.CARD, Kind.NUMBER): "name one of its fields, after a dot",
    (Kind.ENUM, Kind.NUMBER): "write number(...) round it",
    **{
        (kind, Kind.TRUTH): 'to compare with several, repeat the "is", or write "in [...]"'
        for kind in (Kind.TEXT, Kind.NAME, Kind.TYPE, Kind.ENUM)
    },
    (Kind.TEXT, Kind.ZONE): "leave out the quotes",
    (Kind.TEXT, Kind.NUMBER): "leave out the quotes",
    (Kind.TEXT, Kind.ENUM): "leave out the quotes",
    (Kind.TYPE, Kind.CARD): 'pick out cards of that type, as in "me.hand where it is ..."',
    (Kind.NUMBER, Kind.CARD): "for so many cards, write top(deck, 2), or choose them first",
    (Kind.CARD, Kind.SEAT): "for the seat that holds it, write .owner after it",
    (Kind.CARD, Kind.ZONE): "for the zone where it lies, write .zone after it",
    (Kind.SEAT, Kind.NUMBER): "write number(...) round it",
}


def is_bad(*values: ir.Expr) -> bool:
    return any(value.type.kind == Kind.UNKNOWN for value in values)


def convert(scope: Scope, value: ir.Expr, wanted: Type, span: Span) -> ir.Expr | None:
    """The value as that type, if it can be one."""
    kind = value.type
    if kind == wanted or Kind.UNKNOWN in (kind.kind, wanted.kind):
        return value
    if kind.kind == Kind.NOTHING and kind.depth <= wanted.depth:
        return ir.blank(wanted)
    if t.TARGET in (kind.item, wanted.item) and kind.item != wanted.item:
        return _to_or_from_targets(scope, value, wanted, span)
    if kind.kind == Kind.ZONE and wanted == t.CARDS and kind.depth < 2:
        if kind.depth:
            return flattened(mapped(value, lambda zone: contents(scope, zone, span)))
        return contents(scope, value, span)
    if (
        kind.kind in (Kind.TEXT, Kind.NAME)
        and wanted.kind in (Kind.NAME, Kind.CARD)
        and isinstance(value, ir.Const)
    ):
        return _named(scope, value, wanted, span)
    if kind.kind == Kind.TEXT and isinstance(value, ir.Op) and value.operation is ops.IF:
        test, *branches = value.operands
        one, other = (convert(scope, branch, wanted, span) for branch in branches)
        if one and other:
            return ir.op(ops.IF, wanted, test, one, other)
    if kind == t.NAME and wanted == t.TEXT:
        return lookup(scope.checker.table("names"), value, t.TEXT)
    if {kind.kind, wanted.kind} == {Kind.NUMBER, Kind.OPTIONAL} and kind.depth == wanted.depth:
        return _repacked(scope, value, wanted, span)
    if kind == t.NUMBER and wanted == t.SEAT:
        return as_seat(scope, value)
    if kind == t.NUMBER.listed and wanted == t.SEATS:
        return mapped(value, lambda item: as_seat(scope, item))
    if wanted.depth == 1 and not kind.depth and (item := convert(scope, value, wanted.item, span)):
        return _alone(item, wanted)
    return None


def as_plain_number(scope: Scope, value: ir.Expr, span: Span) -> ir.Expr:
    """Where sizes are compared, `nothing` counts as 0. A value of any other kind stays as it is."""
    if value.type.kind != Kind.OPTIONAL:
        return value
    return _repacked(scope, value, t.NUMBER._replace(depth=value.type.depth), span)


def _repacked(scope: Scope, value: ir.Expr, wanted: Type, span: Span) -> ir.Expr:
    """From a number to one that may be absent, or back: `t.packed` and `t.unpacked`."""
    if wanted.depth:
        return mapped(value, lambda item: _repacked(scope, item, wanted.item, span))
    packs = wanted == t.OPTIONAL
    if isinstance(value, ir.Const):
        return ir.Const((t.packed if packs else t.unpacked)(value.value), wanted)

    def shifted(number: ir.Expr) -> ir.Expr:
        plain = ir.op(ops.ITSELF, t.NUMBER, number)
        moves = ir.op(ops.AT_LEAST if packs else ops.MORE_THAN, t.TRUTH, plain, ir.blank(t.NUMBER))
        moved = ir.op(ops.OFFSET, wanted, plain, ir.Const(1 if packs else -1, t.NUMBER))
        return ir.op(ops.IF, wanted, moves, moved, ir.op(ops.ITSELF, wanted, number))

    return formula(scope, span, shifted, value)


def formula(scope: Scope, span: Span, body: Callable[..., ir.Expr], *operands: ir.Expr) -> ir.Expr:
    """An expression in which each operand is worked out once, however often it is mentioned."""
    if is_bad(*operands):
        return ir.BAD
    parameters = tuple(ir.Local(operand.type) for operand in operands)
    value = body(*parameters)
    rule = ir.Rule(scope.rule, span, parameters, [ir.Return(span, value)], value.type)
    return ir.Call(rule, operands, value.type)


def slot_of(variable: Variable, owner: ir.Expr) -> ir.Expr:
    if variable.holders and not is_bad(owner):
        owner = lookup(ir.Const(variable.holders, t.NOTHING), owner, t.SEAT)
    return ir.op(ops.OFFSET, t.NUMBER, ir.Const(variable.slot, t.NUMBER), owner)


def _to_or_from_targets(scope: Scope, value: ir.Expr, wanted: Type, span: Span) -> ir.Expr | None:
    """A target that is not of the kind wanted becomes nothing, and drops out of a list."""
    if value.type.kind == Kind.ZONE and wanted.depth:
        value = convert(scope, value, t.CARDS, span) or value
    if value.type == t.NUMBER:
        value = as_seat(scope, value)
    tables = {
        (t.SEAT, t.TARGET): "stand-ins",
        (t.CARD, t.TARGET): "cards behind",
        (t.TARGET, t.SEAT): "seats behind",
        (t.TARGET, t.CARD): "cards behind",
    }
    name = tables.get((value.type.item, wanted.item))
    if not name or not value.type.depth <= wanted.depth <= 1:
        return None

    def one(item: ir.Expr) -> ir.Expr:
        if item.type == t.CARD:
            return ir.op(ops.ITSELF, t.TARGET, item)
        return lookup(scope.checker.table(name), item, wanted.item)

    if not value.type.depth:
        return _alone(one(value), wanted) if wanted.depth else one(value)
    found = mapped(value, one)
    if wanted.item == t.TARGET:
        return found
    return filtered(
        found, lambda item: ir.negated(ir.op(ops.IS, t.TRUTH, item, ir.blank(item.type)))
    )


def _alone(item: ir.Expr, kind: Type) -> ir.Expr:
    """A list of the one item, which is empty if that is nothing."""
    listed = ir.op(ops.LIST, kind, item)
    if kind.kind in (Kind.NUMBER, Kind.TRUTH, Kind.TEXT):
        return listed
    if isinstance(item, ir.Const | ir.Local):
        return ir.op(ops.IF, kind, item, listed, ir.blank(kind))
    # Anything else must be worked out only once: it may be drawn at random.
    return ir.op(ops.WITHOUT, kind, listed, ir.Const((0,), kind))


def _named(scope: Scope, value: ir.Const, wanted: Type, span: Span) -> ir.Expr | None:
    """Text in quotes as a card's name, or as the one card that has it."""
    checker = scope.checker
    if value.type.depth == 0 and wanted.depth == 1:
        item = _named(scope, value, wanted.item, span)
        return item and _alone(item, wanted)
    if value.type.depth > 1 or value.type.depth != wanted.depth:
        return None
    found = list(value.value if wanted.depth else [value.value])
    if value.type.kind == Kind.TEXT:
        found = [checker.constants.face(name, span) for name in found]
    if wanted.kind == Kind.CARD:
        faces = [checker.layout.faces[face] for face in found]
        for face in (face for face in faces if len(face.cards) > 1):
            hint = f'say which, as in first(ZONE where it is "{face.name}")'
            scope.error(f"there are {len(face.cards)} cards called {face.name}", span, hint)
        found = [face.cards[0] if face.cards else 0 for face in faces]
    return ir.Const(tuple(found) if wanted.depth else found[0], wanted)


def fit(scope: Scope, value: ir.Expr, wanted: Type, span: Span, role: str = "this") -> ir.Expr:
    if fitted := convert(scope, value, wanted, span):
        return fitted
    hint = _HINTS.get((value.type.kind, wanted.kind), "")
    if value.type.kind == wanted.kind == Kind.ZONE:
        hint = "say which of them, as in [1], or choose one"
    elif value.type.depth > wanted.depth:
        hints = {Kind.NUMBER: "sum(...) or count(...)", Kind.TRUTH: "any(...) or all(...)"}
        hint = f"make one value of it with {hints.get(wanted.kind, 'first(...) or choose')}"
    elif value.type.depth:
        hint = ""
    what = {t.CARDS: "cards", t.SEATS: "one or more seats"}.get(wanted, wanted)
    return scope.error(
        f"{role} must be {what}, but it is {value.type}", span, hint, *scope.origin(value)
    )


def common(
    scope: Scope, values: Sequence[ir.Expr], span: Span, what: str = "this"
) -> list[ir.Expr]:
    """The values, all as the one type that suits them."""
    if is_bad(*values) or not values:
        return [ir.BAD] * len(values)

    def preference(kind: Type) -> tuple[bool, int, int]:
        weak = {Kind.TEXT: 2, Kind.NUMBER: 2, Kind.NAME: 1, Kind.ZONE: 1}.get(kind.kind, 0)
        return kind.kind == Kind.NOTHING, -kind.depth, weak - (kind.item == t.TARGET)

    kinds = sorted(dict.fromkeys(value.type for value in values), key=preference)
    if any(kind.item == t.TARGET for kind in kinds) and kinds[0].depth:
        kinds.insert(0, t.TARGET.listed)
    for kind in kinds:
        converted = [convert(scope, value, kind, span) for value in values]
        if all(converted):
            return [value for value in converted if value]
    hint = "write count(...) round the zone" if {*kinds} == {t.ZONE, t.NUMBER} else ""
    return [scope.error(f"{what} mixes {kinds[0]} with {kinds[-1]}", span, hint)] * len(values)


def as_items(scope: Scope, value: ir.Expr, span: Span, role: str = "this") -> ir.Expr:
    """A list, or a zone's cards."""
    if value.type == t.ZONE:
        return contents(scope, value, span)
    if value.type.depth or is_bad(value):
        return value
    hint = 'for a run of numbers, write "1 to N"' if value.type == t.NUMBER else ""
    return scope.error(
        f"{role} must be a zone or a list, but it is {value.type}", span, hint, *scope.origin(value)
    )


def settled(scope: Scope, value: ir.Expr) -> ir.Expr:
    """A value that is to be passed on: text that is a card's name stays that card's name."""
    if value.type.kind == Kind.TEXT and isinstance(value, ir.Op) and value.operation is ops.IF:
        test, one, other = (settled(scope, operand) for operand in value.operands)
        if one.type == other.type:
            return ir.op(ops.IF, one.type, test, one, other)
    if isinstance(value, ir.Const) and value.type.kind == Kind.TEXT and value.type.depth < 2:
        faces = scope.checker.constants.faces
        names = value.value if value.type.depth else [value.value]
        if names and all(name in faces for name in names):
            found = tuple(faces[name] for name in names)
            return ir.Const(
                found if value.type.depth else found[0], t.NAME._replace(depth=value.type.depth)
            )
    return value


def within_depth(scope: Scope, value: ir.Expr, span: Span) -> ir.Expr:
    if value.type.depth > limits.LIST_DEPTH:
        return scope.error(f"lists go at most {limits.LIST_DEPTH} deep", span)
    return value


def as_seat(scope: Scope, number: ir.Expr) -> ir.Expr:
    seats = scope.checker.layout.seats
    if isinstance(number, ir.Const):
        return ir.Const(number.value if 0 < number.value <= seats else 0, t.SEAT)
    return ir.op(ops.AS_SEAT, t.SEAT, number, ir.Const(seats, t.NUMBER))


def cards_in(zone: ir.Expr) -> ir.Expr:
    return ir.op(ops.CARDS_IN, t.CARDS, zone)


def contents(scope: Scope, zone: ir.Expr, span: Span) -> ir.Expr:
    """A zone's cards as rules see them: those that lie face down come last."""

    def both(place: ir.Expr) -> ir.Expr:
        sides = place, face_down.underside(scope.checker, place)
        return flattened(ir.op(ops.LIST, t.CARDS.listed, *map(cards_in, sides)))

    if not face_down.may_hold_some(scope.checker, zone):
        return cards_in(zone)
    is_plain = not any(isinstance(x, ir.Op) and x.operation.writes for x in ir.walk(zone))
    if is_plain and scope.checker.zones_behind(zone):
        return both(zone)
    return formula(scope, span, both, zone)


def lookup(table: ir.Const, index: ir.Expr, kind: Type) -> ir.Expr:
    if isinstance(index, ir.Const) and not is_bad(index):
        return ir.Const(table.value[index.value], kind)
    return ir.op(ops.LOOKUP, kind, table, index)


def mapped(items: ir.Expr, change: Callable[[ir.Local], ir.Expr]) -> ir.Expr:
    item = ir.Local(items.type.item)
    value = change(item)
    return (
        ir.BAD
        if is_bad(value)
        else ir.Each(ir.Fold.LIST, item, items, None, value, value.type.listed)
    )


def filtered(items: ir.Expr, test: Callable[[ir.Local], ir.Expr]) -> ir.Expr:
    item = ir.Local(items.type.item)
    return ir.Each(ir.Fold.LIST, item, items, test(item), item, items.type)


def flattened(lists: ir.Expr) -> ir.Expr:
    return ir.op(ops.JOIN, lists.type.item, lists)


def some(items: ir.Expr) -> ir.Expr:
    return ir.op(ops.SOME, t.TRUTH, items)
