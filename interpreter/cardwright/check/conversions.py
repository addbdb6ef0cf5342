"""Fitting a value to the type that is wanted, and the typed building blocks of expressions."""

from collections.abc import Callable, Sequence

from cardwright import limits
from cardwright.check import ir
from cardwright.check.scope import Scope
from cardwright.diagnostics import Span
from cardwright.engine import values as t
from cardwright.engine.values import Type

_HINTS = {
    ("card", "truth"): 'write "is not nothing" after it',
    ("seat", "truth"): 'write "is not nothing" after it',
    ("number", "truth"): 'compare it, as in "> 0"',
    ("zone", "truth"): 'write "is not empty" after it',
    ("zone", "number"): "write count(...) round it",
    ("zone", "card"): "take one with top(...), random(...) or choose",
    ("seat", "zone"): "name one of its zones, as in me.hand",
    ("card", "number"): "name one of its fields, after a dot",
    ("enum", "number"): "write number(...) round it",
    **{
        (kind, "truth"): 'to compare with several, repeat the "is", or write "in [...]"'
        for kind in ("text", "name", "type", "enum")
    },
    ("text", "zone"): "leave out the quotes",
    ("text", "number"): "leave out the quotes",
    ("text", "enum"): "leave out the quotes",
    ("type", "card"): 'pick out cards of that type, as in "me.hand where it is ..."',
    ("number", "card"): "for so many cards, write top(deck, 2), or choose them first",
    ("card", "seat"): "for the seat that holds it, write .owner after it",
    ("card", "zone"): "for the zone where it lies, write .zone after it",
    ("seat", "number"): "write number(...) round it",
}


def is_bad(*values: ir.Expr) -> bool:
    return any(value.type.kind == "unknown" for value in values)


def convert(scope: Scope, value: ir.Expr, wanted: Type, span: Span) -> ir.Expr | None:
    """The value as that type, if it can be one."""
    kind = value.type
    if kind == wanted or "unknown" in (kind.kind, wanted.kind):
        return value
    if kind.kind == "nothing" and kind.depth <= wanted.depth:
        return ir.blank(wanted)
    if kind.kind == "zone" and wanted == t.CARDS and kind.depth < 2:
        return flattened(mapped(value, cards_in)) if kind.depth else cards_in(value)
    if (
        kind.kind in ("text", "name")
        and wanted.kind in ("name", "card")
        and isinstance(value, ir.Const)
    ):
        return _named(scope, value, wanted, span)
    if kind.kind == "text" and isinstance(value, ir.Op) and value.name == "if":
        test, *branches = value.operands
        one, other = (convert(scope, branch, wanted, span) for branch in branches)
        if one and other:
            return ir.op("if", wanted, test, one, other)
    if kind == t.NAME and wanted == t.TEXT:
        return lookup(scope.program.table("names"), value, t.TEXT)
    if kind == t.NUMBER and wanted == t.SEAT:
        return as_seat(scope, value)
    if kind == t.NUMBER.listed and wanted == t.SEATS:
        return mapped(value, lambda item: as_seat(scope, item))
    if wanted.depth == 1 and not kind.depth and (item := convert(scope, value, wanted.item, span)):
        return _alone(item, wanted)
    return None


def _alone(item: ir.Expr, kind: Type) -> ir.Expr:
    """A list of the one item, which is empty if that is nothing."""
    listed = ir.op("list", kind, item)
    if kind.kind in ("number", "truth", "text"):
        return listed
    if isinstance(item, ir.Const | ir.Local):
        return ir.op("if", kind, item, listed, ir.blank(kind))
    # Anything else must be worked out only once: it may be drawn at random.
    return ir.op("without", kind, listed, ir.Const((0,), kind))


def _named(scope: Scope, value: ir.Const, wanted: Type, span: Span) -> ir.Expr | None:
    """Text in quotes as a card's name, or as the one card that has it."""
    program = scope.program
    if value.type.depth == 0 and wanted.depth == 1:
        item = _named(scope, value, wanted.item, span)
        return item and _alone(item, wanted)
    if value.type.depth > 1 or value.type.depth != wanted.depth:
        return None
    found = list(value.value if wanted.depth else [value.value])
    if value.type.kind == "text":
        found = [program.constants.face(name, span) for name in found]
    if wanted.kind == "card":
        faces = [program.layout.faces[face] for face in found]
        for face in (face for face in faces if len(face.cards) > 1):
            hint = f'say which, as in first(ZONE where it is "{face.name}")'
            scope.error(f"there are {len(face.cards)} cards called {face.name}", span, hint)
        found = [face.cards[0] if face.cards else 0 for face in faces]
    return ir.Const(tuple(found) if wanted.depth else found[0], wanted)


def fit(scope: Scope, value: ir.Expr, wanted: Type, span: Span, role: str = "this") -> ir.Expr:
    if fitted := convert(scope, value, wanted, span):
        return fitted
    hint = _HINTS.get((value.type.kind, wanted.kind), "")
    if value.type.kind == wanted.kind == "zone":
        hint = "say which of them, as in [1], or choose one"
    elif value.type.depth > wanted.depth:
        hints = {"number": "sum(...) or count(...)", "truth": "any(...) or all(...)"}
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
        weak = {"text": 2, "number": 2, "name": 1, "zone": 1}.get(kind.kind, 0)
        return kind.kind == "nothing", -kind.depth, weak

    kinds = sorted(dict.fromkeys(value.type for value in values), key=preference)
    for kind in kinds:
        converted = [convert(scope, value, kind, span) for value in values]
        if all(converted):
            return [value for value in converted if value]
    hint = "write count(...) round the zone" if {*kinds} == {t.ZONE, t.NUMBER} else ""
    return [scope.error(f"{what} mixes {kinds[0]} with {kinds[-1]}", span, hint)] * len(values)


def as_items(scope: Scope, value: ir.Expr, span: Span, role: str = "this") -> ir.Expr:
    """A list, or a zone's cards."""
    if value.type == t.ZONE:
        return cards_in(value)
    if value.type.depth or is_bad(value):
        return value
    hint = 'for a run of numbers, write "1 to N"' if value.type == t.NUMBER else ""
    return scope.error(
        f"{role} must be a zone or a list, but it is {value.type}", span, hint, *scope.origin(value)
    )


def settled(scope: Scope, value: ir.Expr) -> ir.Expr:
    """A value that is to be passed on: text that is a card's name stays that card's name."""
    if value.type.kind == "text" and isinstance(value, ir.Op) and value.name == "if":
        test, one, other = (settled(scope, operand) for operand in value.operands)
        if one.type == other.type:
            return ir.op("if", one.type, test, one, other)
    if isinstance(value, ir.Const) and value.type.kind == "text" and value.type.depth < 2:
        faces = scope.program.constants.faces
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
    seats = scope.program.layout.seats
    if isinstance(number, ir.Const):
        return ir.Const(number.value if 0 < number.value <= seats else 0, t.SEAT)
    return ir.op("within", t.SEAT, number, ir.Const(seats, t.NUMBER))


def cards_in(zone: ir.Expr) -> ir.Expr:
    return ir.op("cards", t.CARDS, zone)


def lookup(table: ir.Const, index: ir.Expr, kind: Type) -> ir.Expr:
    if isinstance(index, ir.Const) and not is_bad(index):
        return ir.Const(table.value[index.value], kind)
    return ir.op("lookup", kind, table, index)


def mapped(items: ir.Expr, change: Callable[[ir.Local], ir.Expr]) -> ir.Expr:
    item = ir.Local(items.type.item)
    value = change(item)
    return ir.BAD if is_bad(value) else ir.Each("list", item, items, None, value, value.type.listed)


def filtered(items: ir.Expr, test: Callable[[ir.Local], ir.Expr]) -> ir.Expr:
    item = ir.Local(items.type.item)
    return ir.Each("list", item, items, test(item), item, items.type)


def flattened(lists: ir.Expr) -> ir.Expr:
    return ir.op("join", lists.type.item, lists)


def some(items: ir.Expr) -> ir.Expr:
    return ir.op("some", t.TRUTH, items)
