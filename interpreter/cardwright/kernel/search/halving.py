"""Information-set Monte Carlo tree search, made to be useful on small budgets too.

An iteration plays one of the seat's moves in a sample, and then on from there: see `playout`.
At the root, moves are compared by sequential halving. All that are left are tried on the same
sample with the same luck, so that the difference between two of them is down to the moves; and
each time a share of the budget is spent, the worse half drops out.
"""

from cardwright.kernel.search.luck import below, next_luck, scrambled
from cardwright.kernel.search.playout import Playouts
from cardwright.kernel.search.policy import Policy
from cardwright.kernel.search.task import Task
from cardwright.kernel.search.world import DONE, PAUSED, STUCK, WANTS_SAMPLE, World
from cardwright.kernel.subset import Ints, single

#: A rule that runs away takes this share of the budget, since it takes so long.
_RUNAWAYS = 3


@single
class Search:
    runs: Playouts
    stream: int
    #: The moves that are still in the running come first.
    left: Ints
    left_count: int
    totals: Ints
    #: The round under way: each move's worth in it, and how many have been tried.
    latest: Ints
    tried: int
    rounds: int
    #: The playouts so far, and how many there were at the last halving.
    spent: int
    halved_at: int

    def __init__(self, task: Task, policy: Policy) -> None:
        self.runs = Playouts(task, policy)
        self.stream = scrambled(task.task_seed)
        count = self.left_count = len(task.repeats)
        self.left = [0] * count
        self.totals = [0] * count
        self.latest = [0] * count
        self.tried = self.rounds = self.spent = self.halved_at = 0
        # Ties, and a budget too small to try every move, must not favour the first in the list.
        for move in range(count):
            self.stream = next_luck(self.stream)
            other = below(self.stream, move + 1)
            self.left[move] = self.left[other]
            self.left[other] = move

    def search_on(self, world: World, task: Task, budget: int, next_sample: int) -> int:
        """The budget may change from one call to the next."""
        while self.spent < budget and self.left_count > 1:
            if not self.tried:
                if self.spent >= next_sample:
                    return WANTS_SAMPLE
                self.stream = scrambled(self.stream)
                world.redeal(self.stream)
                self.runs.start_from(world, task)
            worth = self.runs.play_out(world, task, self.left[self.tried], next_luck(self.stream))
            self._count_playout(worth, world.status() == STUCK, budget)
            if world.is_tired():
                return PAUSED
        if self.tried and not self.rounds:
            self.left_count = self.tried
            self._end_round()
        self._rank()
        return DONE

    def give_up_playout(self, world: World, task: Task, budget: int) -> None:
        """It was cut off where it stood."""
        self._count_playout(
            self.runs.worth_of(world, task, self.left[self.tried], True), True, budget
        )

    def _count_playout(self, worth: int, is_stuck: bool, budget: int) -> None:
        self.latest[self.tried] = worth
        self.tried += 1
        self.spent += 1 + (budget // _RUNAWAYS if is_stuck else 0)
        if self.tried < self.left_count:
            return
        self._end_round()
        halvings = 0
        while (self.left_count - 1) >> halvings:
            halvings += 1
        if (self.spent - self.halved_at) * halvings >= budget - self.halved_at:
            self._rank()
            self.left_count = (self.left_count + 1) >> 1
            self.halved_at = self.spent

    def _end_round(self) -> None:
        for place in range(self.tried):
            self.totals[self.left[place]] += self.latest[place]
        self.tried = 0
        self.rounds += 1

    def _rank(self) -> None:
        """A stable sort, with the best first."""
        for place in range(1, self.left_count):
            move = self.left[place]
            while place and self.totals[self.left[place - 1]] < self.totals[move]:
                self.left[place] = self.left[place - 1]
                place -= 1
            self.left[place] = move

    def best_found(self) -> int:
        return self.left[0]
