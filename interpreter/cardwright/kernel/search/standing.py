"""How well each seat stands, by the rulebook's own measure."""

from cardwright.kernel.search.task import Task
from cardwright.kernel.search.world import OVER, World
from cardwright.kernel.subset import Ints

#: A standing counts in these, so that it can be discounted in whole numbers.
UNIT = 64
_MOST_POINTS = 1 << 30


def read_standing(world: World, task: Task, by_progress: bool, into: Ints, at: int) -> None:
    """Writes it for each seat, after `at`. More is better. It is a lead over the table's average,
    unless players want the amount, or play together for the table's total. Team-mates share a
    score, so they share a lead, and nobody need know who they are."""
    seats, total = task.seat_count, 0
    for seat in range(1, seats + 1):
        into[at + seat] = max(min(world.points_of(seat, by_progress), _MOST_POINTS), -_MOST_POINTS)
        total += into[at + seat]
    unit = -UNIT if task.wants_lowest and task.has_score and not by_progress else UNIT
    par = 0 if task.wants_amount or seats == 1 else total
    for seat in range(1, seats + 1):
        into[at + seat] = unit * (total if task.is_shared else seats * into[at + seat] - par)


def outcome_for(world: World, task: Task, seat: int) -> int:
    """1 for a win and -1 for a loss. It is 0 before the end, in a draw, and where only the amount
    counts."""
    if world.status() != OVER or task.wants_amount:
        return 0
    winners = world.winning()
    if task.seat_count > 1 and winners == (2 << task.seat_count) - 2 and not task.is_shared:
        # Equal scores are a draw, but a game that everyone wins together is worth winning.
        return 0 if task.has_score else 1
    return 1 if winners >> seat & 1 else -1
