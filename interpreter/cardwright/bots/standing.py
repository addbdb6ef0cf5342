"""How well each seat stands in a position, by the rulebook's own measure."""

from cardwright.engine.readings import has_measure, layout_of, measured
from cardwright.engine.state import State

#: A number for each seat, where more is better. Place 0 is unused.
Standing = list[float]


def standing(state: State, measure: str) -> Standing:
    """By `score` or `progress`. It is a lead over the table's average, unless players want the
    amount. Team-mates share a score, so they share a lead, and nobody need know who they are."""
    goal = layout_of(state).goal
    points = measured(state, measure)
    if not points:
        return [0.0] * (layout_of(state).seats + 1)
    sign = -1 if goal.lowest_wins and measure == "score" and has_measure(state, "score") else 1
    par = 0 if goal.amount or len(points) == 1 else sum(points.values()) / len(points)
    return [0.0, *(sign * (each - par) for each in points.values())]


def outcome(state: State, seat: int) -> int:
    """1 for a win and -1 for a loss. It is 0 before the end, in a draw, and where only the amount
    counts."""
    if not state.result or layout_of(state).goal.amount:
        return 0
    winners, seats = state.result.winners, layout_of(state).seats
    if seats > 1 and len(winners) == seats:
        # Equal scores are a draw, but a game that everyone wins together is worth winning.
        return 0 if has_measure(state, "score") else 1
    return 1 if seat in winners else -1
