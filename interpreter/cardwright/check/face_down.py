"""Cards that lie face down in an open zone.

Each zone that allows them has a second zone, a pile that only its owner sees. So all that the
engine knows of hidden cards holds for these too, and turning a card over is a move between the two.
Rules see one zone: here its cards are joined, and the second zone is given the first one's name.
"""

from collections.abc import Callable

from attrs import evolve

from cardwright import ir
from cardwright.check.context import Context
from cardwright.check.scope import Scope
from cardwright.diagnostics import Span
from cardwright.engine import values as t
from cardwright.ir import operations as ops


def may_hold_some(context: Context, zone: ir.Expr) -> bool:
    """Whether the zone may be one that allows face-down cards."""
    allowing, zones = context.layout.face_down_zones, context.zones_behind(zone)
    return bool(allowing) and (not zones or any(each in allowing for each in zones))


def _by_zone(context: Context, zone: ir.Expr, other: Callable[[int], int]) -> ir.Expr:
    """Where it is plain which zones it can be, that stays plain."""
    match zone:
        case ir.Const(number, t.ZONE):
            return ir.Const(other(number), t.ZONE)
        case ir.Op(ops.LOOKUP, (ir.Const(table), owner), t.ZONE) if owner.type != t.ZONE:
            return ir.op(ops.LOOKUP, t.ZONE, ir.Const((*map(other, table),), t.NOTHING), owner)
    table = tuple(map(other, range(len(context.layout.zones))))
    return ir.op(ops.LOOKUP, t.ZONE, ir.Const(table, t.NOTHING), zone)


def underside(context: Context, zone: ir.Expr) -> ir.Expr:
    """Where that zone's face-down cards are kept. It is nothing for a zone that allows none."""
    return _by_zone(context, zone, lambda each: context.layout.face_down_zones.get(each, 0))


def as_named(context: Context, zone: ir.Expr) -> ir.Expr:
    """The zone that rules take it for."""
    zones = context.layout.zones
    if not context.layout.face_down_zones:
        return zone
    named = _by_zone(context, zone, lambda each: zones[each].face_down_in or each)
    # The table lists every zone, which must not be taken for those that this one is likely to be.
    return ir.op(ops.ITSELF, t.ZONE, named)


def is_face_down(context: Context, card: ir.Expr) -> ir.Expr:
    table = ir.Const(tuple(bool(zone.face_down_in) for zone in context.layout.zones), t.NOTHING)
    return ir.op(ops.LOOKUP, t.TRUTH, table, ir.op(ops.ZONE_OF, t.ZONE, card))


def face_up_part(context: Context, cards: ir.Expr) -> ir.Expr:
    """Leaves out the zones that plainly hold only face-down cards. A test on the rest is then seen
    to give none of those away."""
    match cards:
        case ir.Op(ops.CARDS_IN, (zone,)) if zones := context.zones_behind(zone):
            if all(context.layout.zones[each].face_down_in for each in zones):
                return ir.blank(t.CARDS)
        case ir.Op(ops.JOIN | ops.LIST, parts):
            return evolve(cards, operands=tuple(face_up_part(context, part) for part in parts))
        case ir.Each(ir.Fold.LIST) if cards.value.type == t.CARDS:
            return evolve(cards, value=face_up_part(context, cards.value))
    return cards


def insist_on_some(scope: Scope, span: Span, zone: ir.Expr | None = None) -> bool:
    """Reports it if no card can be face down there, or with no zone, anywhere."""
    if may_hold_some(scope.checker, zone) if zone else scope.checker.layout.face_down_zones:
        return True
    hint = 'end the declaration of an open zone with ", may be face down"'
    scope.error(f"no card can be face down in {'this zone' if zone else 'this game'}", span, hint)
    return False


def stated_underside(scope: Scope, zone: ir.Expr, span: Span) -> ir.Expr:
    """Where a rule asks for it, the zone must allow face-down cards."""
    if zone.type != t.ZONE or not insist_on_some(scope, span, zone):
        return ir.BAD
    return underside(scope.checker, zone)


def turning(scope: Scope, span: Span, cards: ir.Expr, down: bool) -> ir.Block:
    """It is no event: the cards stay in their zones. Attachments stay behind, face up."""
    if not insist_on_some(scope, span):
        return []
    checker, card, target = scope.checker, ir.Local(t.CARD), ir.Local(t.ZONE)
    zones, zone = checker.layout.zones, ir.op(ops.ZONE_OF, t.ZONE, card)
    turned: ir.Block = [ir.Do(span, ops.MOVE, (card, target))]
    if down:
        other, attached = ir.Local(t.CARD), ir.op(ops.ATTACHED, t.CARDS, card)
        turned.insert(0, ir.For(span, other, attached, [ir.Do(span, ops.MOVE, (other, zone))]))
        other_side = underside(checker, zone)
    else:
        other_side = _by_zone(checker, zone, lambda each: zones[each].face_down_in)
    each: ir.Block = [ir.Assign(span, target, other_side), ir.If(span, target, turned)]
    return [ir.For(span, card, cards, each)]
