"""How well each seat stands in a position, by the rulebook's own measure."""

from cardwright.engine import flow
from cardwright.engine.position import Position

#: A number for each seat, where more is better. Place 0 is unused.
Standing = list[float]


def standing(s: Position, measure: str) -> Standing:
    """By `score` or `progress`. It is a lead over the table's average, unless players want the
    amount. Team-mates share a score, so they share a lead, and nobody need know who they are."""
    goal = s.layout.goal
    points = s.result.scores if s.result and measure == "score" else flow.scores(s, measure)
    if not points:
        return [0.0] * (s.layout.seats + 1)
    sign = -1 if goal.lowest_wins and measure == "score" and "score" in s.code.entries else 1
    par = 0 if goal.amount or len(points) == 1 else sum(points.values()) / len(points)
    return [0.0, *(sign * (each - par) for each in points.values())]


def outcome(s: Position, seat: int) -> int:
    """1 for a win and -1 for a loss. It is 0 before the end, in a draw, and where only the amount
    counts."""
    if not s.result or s.layout.goal.amount:
        return 0
    winners, seats = s.result.winners, s.layout.seats
    if seats > 1 and len(winners) == seats:
        # Equal scores are a draw, but a game that everyone wins together is worth winning.
        return 1 if "score" not in s.code.entries else 0
    return 1 if seat in winners else -1
