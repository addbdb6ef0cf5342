"""`is`, `in` and `has`, under which a card is also its name and its type."""

from cardwright import ir
from cardwright.check import face_down, names, zero
from cardwright.check.conversions import (
    as_items,
    common,
    convert,
    filtered,
    fit,
    formula,
    is_bad,
    some,
)
from cardwright.check.expressions import lower
from cardwright.check.scope import Scope
from cardwright.diagnostics import Span
from cardwright.engine import values as t
from cardwright.engine.values import Kind
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n


def lower_is(scope: Scope, subject: n.Expr, right: n.Expr) -> ir.Expr:
    left = lower(scope, subject)
    if isinstance(right, n.Name) and right.text == "empty":
        if left.type.depth or left.type in (t.ZONE, t.UNKNOWN):
            return ir.negated(some(as_items(scope, left, right.span)))
        hint = 'write "is 0"' if left.type == t.NUMBER else 'write "is nothing"'
        return scope.error(f"only a zone or a list can be empty, not {left.type}", right.span, hint)
    other = lower(scope, right)
    zero.warn_if_listed(scope.warn, (subject, right), (left.type, other.type))
    return equal(scope, left, other, right.span)


def equal(scope: Scope, left: ir.Expr, right: ir.Expr, span: Span) -> ir.Expr:
    """A card is also its name and its type."""
    for card, other in ((left, right), (right, left)):
        if (
            card.type.kind in (Kind.CARD, Kind.NAME)
            and not card.type.depth
            and card.type != other.type
        ):
            part = {t.KIND: "type", t.NAME: "name", t.TEXT: "name"}.get(other.type)
            if part == "type" or (part and card.type.kind == Kind.CARD):
                return equal(scope, names.member(scope, card, n.Name(part, span=span)), other, span)
    if is_bad(left, right):
        return ir.Const(False, t.TRUTH)
    one, two = left.type, right.type
    if {one, two} == {t.NUMBER, t.NOTHING}:
        zero.warn_of_zero(scope.warn, span)
    unlike = one.depth != two.depth and not {one.kind, two.kind} & {Kind.NOTHING, Kind.ZONE}
    if unlike or not (convert(scope, left, two, span) or convert(scope, right, one, span)):
        hint = 'to look in a list, write "in" or "has"' if unlike else ""
        if t.CARD in (one, two) and not unlike:
            fields = [
                name for name, kind in scope.checker.layout.fields.items() if kind in (one, two)
            ]
            hint = f"compare its field, as in it.{fields[0]}" if fields else ""
        elif t.TEXT in (one, two) and not unlike:
            hint = "leave out the quotes"
        elif {one, two} == {t.ZONE, t.NUMBER}:
            hint = 'write count(...) round the zone, or "is empty"'
        if one == t.ZONE and two in (t.KIND, t.TEXT, t.NAME):
            hint = 'to look in a zone, write "has"'
        if {one, two} == {t.CARD, t.ZONE}:
            hint = 'to ask where a card lies, write "in"'
        return scope.error(f"{one} is never the same as {two}", span, hint)
    left, right = common(scope, [left, right], span)
    return ir.op(ops.SAME_LISTS if left.type.depth else ops.IS, t.TRUTH, left, right)


def lower_in(scope: Scope, subject: n.Expr, source: n.Expr) -> ir.Expr:
    sought = lower(scope, subject)
    zones = names.zones_named(scope, source) if sought.type in (t.ZONE, t.UNKNOWN) else None
    among = zones or lower(scope, source, t.CARDS)
    if among.type != t.NOTHING.listed:
        zero.warn_if_listed(scope.warn, (subject, source), (sought.type, among.type))
    return contains(scope, among, sought, source.span)


def contains(scope: Scope, source: ir.Expr, sought: ir.Expr, span: Span) -> ir.Expr:
    if sought.type == t.CARD and source.type == t.ZONE:
        return _lies_in(scope, ir.op(ops.ZONE_OF, t.ZONE, sought), source, span)
    if source.type.kind == Kind.ZONE and (sought.type != t.ZONE or not source.type.depth):
        source = fit(scope, source, t.CARDS, span)
    source = as_items(scope, source, span)
    if sought.type == t.ZONE and source.type == t.CARDS:
        sought = as_items(scope, sought, span)
    if is_bad(source, sought):
        return ir.Const(False, t.TRUTH)
    if sought.type.depth == source.type.depth:
        if source.type == t.CARDS and sought.type.kind in (Kind.NAME, Kind.TEXT, Kind.TYPE):
            part = "type" if sought.type.kind == Kind.TYPE else "name"
            source = names.member(scope, source, n.Name(part, span=span))
        pair = common(scope, [sought, source], span)
        return ir.negated(some(ir.op(ops.WITHOUT, pair[0].type, *pair)))
    if source.type == sought.type.listed and not sought.type.depth:
        return ir.op(ops.IN, t.TRUTH, sought, source)
    source = (
        convert(scope, source, t.NAME.listed, span) or source if sought.type == t.CARD else source
    )
    return some(filtered(source, lambda item: equal(scope, item, sought, span)))


def _lies_in(scope: Scope, place: ir.Expr, zone: ir.Expr, span: Span) -> ir.Expr:
    """A face-down card is in its zone, and among that zone's face-down cards."""

    def in_either(place: ir.Expr, zone: ir.Expr) -> ir.Expr:
        ways = place, face_down.as_named(scope.checker, place)
        return ir.combined(ops.OR, [ir.op(ops.IS, t.TRUTH, way, zone) for way in ways])

    if face_down.may_hold_some(scope.checker, zone):
        return formula(scope, span, in_either, place, zone)
    return ir.op(ops.IS, t.TRUTH, place, zone)
