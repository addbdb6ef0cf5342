"""How a game has gone for a seat."""

from cardwright.engine.readings import has_measure, layout_of
from cardwright.engine.state import State


def outcome(state: State, seat: int) -> int:
    """1 for a win and -1 for a loss. It is 0 before the end, in a draw, and where only the amount
    counts."""
    if not state.result or layout_of(state).goal.amount:
        return 0
    winners, seats = state.result.winners, layout_of(state).seats
    if seats > 1 and len(winners) == seats and not layout_of(state).goal.together:
        # Equal scores are a draw, but a game that everyone wins together is worth winning.
        return 0 if has_measure(state, "score") else 1
    return 1 if seat in winners else -1
