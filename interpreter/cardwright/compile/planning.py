"""The order in which an option's leading lines are worked through to list its moves.

The moves are the same in any order. Reasons for refusals still come in the order written.
"""

from collections.abc import Callable, Sequence

from attrs import evolve

from cardwright.check import ir
from cardwright.compile.costs import Costs

LeadingLine = ir.Pick | ir.Assign | ir.Require


def changed(line: LeadingLine, change: Callable[[ir.Expr], ir.Expr]) -> LeadingLine:
    if isinstance(line, ir.Pick):
        return evolve(line, items=change(line.items), amount=tuple(map(change, line.amount)))
    if isinstance(line, ir.Assign):
        return evolve(line, value=change(line.value))
    return evolve(line, test=change(line.test))


def declared_by(line: LeadingLine) -> ir.Local | None:
    return line.item if isinstance(line, ir.Pick) else getattr(line, "local", None)


def planned(lines: Sequence[LeadingLine], costs: Costs) -> list[LeadingLine]:
    """Each test comes as soon as its picks are made. A selection that can be judged by itself
    goes first, so that its combinations are sifted once and not for every earlier pick."""
    lines = [evolve(x, reason=ir.Message(())) if isinstance(x, ir.Require) else x for x in lines]
    if not all(map(costs.is_movable, lines)):
        return [*lines]
    needs: dict[ir.Local | None, set[ir.Local]] = {}
    needs_of = {}
    for line in lines:
        picks = {pick for local in ir.free_locals(line) for pick in needs.get(local, ())}
        needs_of[line] = picks
        needs[declared_by(line)] = picks | {line.item} if isinstance(line, ir.Pick) else picks
    tested = [needs_of[line] for line in lines if isinstance(line, ir.Require)]
    picks_in_order = [line for line in lines if isinstance(line, ir.Pick)]
    selections = [pick for pick in picks_in_order if pick.amount]
    if len(selections) == 1 and not needs_of[selections[0]] and {selections[0].item} in tested:
        picks_in_order.sort(key=lambda pick: not pick.amount)
    place = {pick.item: number for number, pick in enumerate(picks_in_order)}

    def order(line: LeadingLine) -> tuple[int, bool]:
        if isinstance(line, ir.Pick):
            return place[line.item], False
        return max((place[pick] for pick in needs_of[line]), default=-1), True

    return sorted(lines, key=order)
