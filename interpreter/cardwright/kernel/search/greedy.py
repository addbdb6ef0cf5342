"""Taking the move after which the seat stands best on the score when this turn ends."""

from cardwright.kernel.search.luck import below, next_luck, scrambled
from cardwright.kernel.search.standing import outcome_for, read_standing
from cardwright.kernel.search.task import Task
from cardwright.kernel.search.world import DONE, GOING, OVER, PAUSED, WANTS_SAMPLE, World
from cardwright.kernel.subset import Ints, single

_SAMPLES = 3
#: Every count of samples divides this, so means can be compared in whole numbers.
_COMMON = 6
#: Decisions after which a turn counts as over, for games that have no turns.
_LONGEST_TURN = 20
#: A win counts for more than any standing.
_WIN = 1 << 52


@single
class Greedy:
    dice: int
    #: By move: its total worth, its tries, and whether it needs no more.
    sums: Ints
    tries: Ints
    is_settled: Ints
    #: The sample that is being tried, from 1, and the next move to try on it.
    sample_number: int
    next_move: int
    standings: Ints
    #: How the seat stands in the sample.
    at_first: int

    def __init__(self, task: Task) -> None:
        self.dice = scrambled(task.task_seed)
        self.sums = [0] * len(task.repeats)
        self.tries = [0] * len(task.repeats)
        self.is_settled = [0] * len(task.repeats)
        self.standings = [0] * (task.seat_count + 1)
        self.sample_number = 0
        self.next_move = len(task.repeats)

    def try_on(self, world: World, task: Task, next_sample: int) -> int:
        while True:
            if self.next_move == len(self.sums):
                if self.sample_number == _SAMPLES or 0 not in self.is_settled:
                    return DONE
                if self.sample_number >= next_sample:
                    return WANTS_SAMPLE
                self.sample_number += 1
                self.next_move = 0
                self.dice = scrambled(self.dice)
                world.redeal(self.dice)
                self.at_first = self._stands(world, task)
            if self.is_settled[self.next_move]:
                self.next_move += 1
            else:
                self._try_move(world, task)
                if world.is_tired():
                    return PAUSED

    def _stands(self, world: World, task: Task) -> int:
        read_standing(world, task, False, self.standings, 0)
        return self.standings[task.chooser] + _WIN * outcome_for(world, task, task.chooser)

    def _try_move(self, world: World, task: Task) -> None:
        """Plays out the turn. A move that ends it at once, with the game going on, is seldom a
        gamble, so one try will do."""
        world.rewind()
        turn, made = world.turn_now(), 1
        world.make_move(world.index_of(self.next_move), True)
        while world.turn_now() == turn and made < _LONGEST_TURN and (count := world.count_moves()):
            self.dice = next_luck(self.dice)
            index = below(self.dice, count)
            while world.status() == GOING and not world.allows(index):
                self.dice = next_luck(self.dice)
                index = below(self.dice, count)
            world.make_move(index, True)
            made += 1
        worth = self._stands(world, task) if world.status() <= OVER else 0
        if world.status() > OVER:
            self.give_up_move()
        else:
            self._count_try(worth, made == 1 and world.status() == GOING)

    def give_up_move(self) -> None:
        """The fault is reported if play really gets there. Until then the move is as any other."""
        self._count_try(self.at_first, True)

    def _count_try(self, worth: int, is_settled: bool) -> None:
        if self.next_move < len(self.sums):
            self.sums[self.next_move] += worth
            self.tries[self.next_move] += 1
            self.is_settled[self.next_move] = is_settled
            self.next_move += 1

    def best_tried(self) -> int:
        """Ties go by chance."""
        best, most, ties = 0, -(1 << 62), 0
        for move in range(len(self.sums)):
            mean = self.sums[move] * (_COMMON // max(self.tries[move], 1))
            if mean > most:
                most, ties = mean, 0
            if mean == most:
                ties += 1
                self.dice = next_luck(self.dice)
                if not below(self.dice, ties):
                    best = move
        return best
