"""The warning for a range that is empty because it is written from high to low."""

from collections.abc import Mapping

from cardwright import ir
from cardwright.diagnostics import Report
from cardwright.ir.settled import settled
from cardwright.syntax import nodes as n

#: How many nodes of one end are looked at, counting those of the names and defines that it uses.
_EFFORT = 200


class Ranges:
    """A name made by `let` may be changed further down, so the judging waits until the end."""

    def __init__(self) -> None:
        #: The value of each name that is made by `let` and never changed.
        self.lets: dict[ir.Expr, ir.Expr] = {}
        self._ranges: list[tuple[tuple[n.Expr, ...], list[ir.Expr], bool]] = []

    def note(self, ends: tuple[n.Expr, ...], values: list[ir.Expr], is_amount: bool) -> None:
        self._ranges.append((ends, values, is_amount))

    def warn(self, report: Report) -> None:
        for ends, values, is_amount in self._ranges:
            low, high = (_known(value, self.lets) for value in values)
            if low is not None and high is not None:
                warn_if_backwards(report, ends, low, high, can_reverse=not is_amount)


def warn_if_backwards(
    report: Report, ends: tuple[n.Expr, ...], low: int, high: int, can_reverse: bool
) -> None:
    first, last = ends
    if low <= high or first.span.source.library:
        return
    # `1 to jokers` with no jokers, and `3 to players` with two, are ways to say "none".
    named = n.names_in(last)
    if named and isinstance(first, n.Number) and (high == low - 1 or "players" in named):
        return
    upwards = f"{_written(last, high)} to {_written(first, low)}"
    hint = f'write "{upwards}"'
    if can_reverse:
        hint += f', or to count down, "{_written(first, low)} down to {_written(last, high)}"'
    report.warn(f"a range only counts upwards, so {low} to {high} is empty", first.span, hint)


def _written(end: n.Expr, value: int) -> str:
    span = end.span
    text = span.line_text[span.column - 1 : span.end - 1]
    if span.through or not text or text.count("(") != text.count(")"):
        return str(value)
    return f"({text})" if isinstance(end, n.Operation) and end.operator == "if" else text


def _known(value: ir.Expr, lets: Mapping[ir.Expr, ir.Expr]) -> int | None:
    effort = _EFFORT

    def worked_out(node: ir.Expr, given: Mapping[ir.Expr, object]) -> object:
        nonlocal effort
        effort -= 1
        match node:
            case _ if effort < 0:
                return None
            case ir.Const(constant):
                return None if node is ir.BAD else constant
            case ir.Local():
                return worked_out(lets[node], given) if node in lets else given.get(node)
            case ir.Op(operation, operands):
                return settled(operation, [worked_out(each, given) for each in operands])
            case ir.Call(ir.Rule(parameters=parameters, body=[ir.Return(_, answer)]), operands):
                values = (worked_out(each, given) for each in operands)
                return answer and worked_out(answer, dict(zip(parameters, values, strict=True)))
        return None

    found = worked_out(value, {})
    return found if isinstance(found, int) else None
