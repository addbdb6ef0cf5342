"""Who plays with whom, worked out before play for whatever is declared `per team`."""

from collections.abc import Sequence
from typing import Any

from cardwright import ir
from cardwright.check import operators, routines, statements
from cardwright.check.components import Components
from cardwright.check.scope import Checker
from cardwright.diagnostics import Report
from cardwright.engine import values as t
from cardwright.ir.settled import settled
from cardwright.syntax import nodes as n

_STEPS = 100_000


class _Unsettled(Exception):
    """The rule goes by something that is not known before play."""


def settle_teams(components: Components, report: Report) -> None:
    """Zones and variables do not exist yet, so `team` can go only by seats and options."""
    book = components.book
    shared = [each.per for each in book.all(n.Zone)] + [each.per for each in book.all(n.Variable)]
    place = next((per.span for per in shared if per and per.text == "team"), None)
    routine = book.definitions.get(("define", "team"))
    if place is None or "team" in book.broken or "team" in components.layout.enums:
        return
    if not isinstance(routine, n.Routine) or len(routine.parameters) != 1:
        hint = 'add "use teams", and "replace define team(player) = ..."'
        report.error("the game does not say who is on a team", place, hint)
        return
    seats = range(1, components.layout.seats + 1)
    checker = Checker(components, Report(), True, operators.expression, statements.block).aside()
    rule = routines.definition(checker, routine, [t.SEAT], None, routine.span)
    try:
        if not rule or checker.report.errors or rule.result not in (t.SEATS, t.NUMBER.listed):
            raise _Unsettled
        teams = {seat: tuple(sorted({*_Evaluator().call(rule, [seat])})) for seat in seats}
    except _Unsettled:
        hint = "list the seats of a team, going only by seats and options"
        report.error('for "per team", teams must be known before play', routine.name.span, hint)
        return
    for seat, team in teams.items():
        if seat not in team or any(teams.get(other) != team for other in team):
            message = f"the teams do not fit together at seat {seat}"
            hint = "a seat is on its own team, and partners give the same seats"
            report.error(message, routine.name.span, hint)
            return
    components.teams = teams


class _Evaluator:
    def __init__(self) -> None:
        self._locals: dict[ir.Expr, Any] = {}
        self._steps = _STEPS

    def call(self, rule: ir.Rule, values: Sequence[Any]) -> Any:
        self._locals |= zip(rule.parameters, values, strict=True)
        return self._run(rule.body)

    def _run(self, block: ir.Block) -> Any:
        """The answer, or None if the block gives none."""
        for node in block:
            answer = None
            match node:
                case ir.Return(_, value) if value:
                    answer = self._value(value)
                case ir.Assign(_, local, value):
                    self._locals[local] = self._value(value)
                case ir.If(_, test, body, otherwise):
                    answer = self._run(body if self._value(test) else otherwise)
                case ir.For(_, item, items, body):
                    for each in self._value(items):
                        self._locals[item] = each
                        if (answer := self._run(body)) is not None:
                            break
                case _:
                    raise _Unsettled
            if answer is not None:
                return answer
        return None

    def _value(self, node: ir.Expr) -> Any:
        self._steps -= 1
        found = None
        match node:
            case _ if self._steps < 0:
                pass
            case ir.Const(value):
                found = value
            case ir.Local():
                found = self._locals[node]
            case ir.Call(rule, operands):
                found = self.call(rule, [*map(self._value, operands)])
            case ir.Op(operation, operands):
                found = settled(operation, [*map(self._value, operands)])
            case ir.Each(ir.Fold.LIST, item, items, test, value):
                kept = []
                for each in self._value(items):
                    self._locals[item] = each
                    if self._value(test or ir.YES):
                        kept.append(self._value(value))
                found = tuple(kept)
        if found is None:
            raise _Unsettled
        return found
