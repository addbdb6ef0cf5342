"""The order in which an option's leading lines are worked through to list its moves.

The order of the picks can be seen: it is the order of the moves, and it says what is asked first
when a selection goes card by card. So it is settled once, from the lines as the fast build has
them. Where the tests stand among the picks cannot be seen, and refusals still come as written.
"""

from collections.abc import Callable, Sequence

from attrs import evolve, frozen

from cardwright import ir
from cardwright.compile.module import Module
from cardwright.engine import values as t
from cardwright.engine.layout import Layout
from cardwright.ir import operations as ops

_Needs = dict[ir.LeadingLine, set[ir.Local]]


@frozen
class Plan:
    #: The lines as this build has them: as they are written, and as they are worked through.
    written: Sequence[ir.LeadingLine]
    steps: Sequence[ir.LeadingLine]
    #: The picks whose cards may be twins or unseen. These get labels, and are listed by name.
    labelled: set[ir.Local]
    #: For each pick: the zone that it is made from, if it is just one. A refusal names it.
    zones: dict[ir.Local, ir.Expr | None]


def plan(option: ir.Option, seat: ir.Expr, module: Module) -> Plan:
    fast = [changed(line, module.simplify_fully) for line in option.leading]
    lines = fast
    if module.simplify is not module.simplify_fully:
        lines = [changed(line, module.simplify) for line in option.leading]
    picks = [line for line in fast if isinstance(line, ir.Pick)]
    labelled = {pick.item for pick in picks if not _is_plain(pick, seat, module.layout)}
    zones = {pick.item: zone_behind(pick.items) for pick in picks}
    order = [pick.item for pick in picks]
    first = _selection_first(fast) if all(map(module.costs.is_movable, fast)) else None
    steps = [evolve(x, reason=ir.Message(())) if isinstance(x, ir.Require) else x for x in lines]
    if first and first is not order[0]:
        order.sort(key=lambda item: item is not first)
        needs = _picks_needed(steps)
        if any(declared_by(line) is first and needs[line] for line in steps):
            # Only once it is simplified is it plain that this selection needs no earlier pick.
            steps = [*fast]
    elif not (module.build.optimises and all(map(module.costs.is_movable, steps))):
        return Plan(lines, steps, labelled, zones)
    return Plan(lines, _tests_early(steps, order), labelled, zones)


def changed(line: ir.LeadingLine, change: Callable[[ir.Expr], ir.Expr]) -> ir.LeadingLine:
    if isinstance(line, ir.Pick):
        return evolve(line, items=change(line.items), amount=tuple(map(change, line.amount)))
    if isinstance(line, ir.Assign):
        return evolve(line, value=change(line.value))
    return evolve(line, test=change(line.test))


def declared_by(line: ir.LeadingLine) -> ir.Local | None:
    if isinstance(line, ir.Require):
        return None
    return line.item if isinstance(line, ir.Pick) else line.local


def zone_behind(items: ir.Expr) -> ir.Expr | None:
    """The zone, when the items are some of its cards."""
    while isinstance(items, ir.Each) and items.value is items.item and items.result is ir.Fold.LIST:
        items = items.items
    if isinstance(items, ir.Op) and items.operation is ops.CARDS_IN:
        return items.operands[0]
    return None


def _is_plain(pick: ir.Pick, seat: ir.Expr, layout: Layout) -> bool:
    """Whether the chooser can surely tell every item on offer by its name."""
    if pick.items.type != t.CARDS:
        return pick.items.type.kind != t.Kind.CARD
    match zone_behind(pick.items):
        case _ if layout.has_twins:
            return False
        case ir.Const(zone):
            return bool(layout.sees[zone] == layout.everyone)
        case ir.Op(ops.LOOKUP, (ir.Const(zones), owner)) if owner.type == t.SEAT:
            needs = [1 << each if owner is seat else layout.everyone for each in range(len(zones))]
            pairs = zip(zones[1:], needs[1:], strict=True)
            return all(layout.sees[zone] & need == need for zone, need in pairs)
    return False


def _picks_needed(lines: Sequence[ir.LeadingLine]) -> _Needs:
    behind: dict[ir.Local | None, set[ir.Local]] = {}
    needs: _Needs = {}
    for line in lines:
        needs[line] = {pick for local in ir.free_locals(line) for pick in behind.get(local, ())}
        own = {line.item} if isinstance(line, ir.Pick) else set()
        behind[declared_by(line)] = needs[line] | own
    return needs


def _selection_first(lines: Sequence[ir.LeadingLine]) -> ir.Local | None:
    """A lone selection that can be judged by itself goes first, so that its combinations are
    sifted once and not for every earlier pick."""
    needs = _picks_needed(lines)
    tested = [needs[line] for line in lines if isinstance(line, ir.Require)]
    selections = [line for line in lines if isinstance(line, ir.Pick) and line.amount]
    if len(selections) == 1 and not needs[selections[0]] and {selections[0].item} in tested:
        return selections[0].item
    return None


def _tests_early(
    lines: Sequence[ir.LeadingLine], picks: Sequence[ir.Local]
) -> list[ir.LeadingLine]:
    """The picks in that order, and each other line as soon as its picks are made."""
    needs, place = _picks_needed(lines), {pick: number for number, pick in enumerate(picks)}

    def order(line: ir.LeadingLine) -> tuple[int, bool]:
        if isinstance(line, ir.Pick):
            return place[line.item], False
        return max((place[pick] for pick in needs[line]), default=-1), True

    return sorted(lines, key=order)
