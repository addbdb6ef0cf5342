"""How a partner is imagined to play cards that it cannot see.

In the searcher's sample such a card is what it really is. A partner who went by that would never
need a clue. So each such move is tried with the card dealt anew, from what the partner knows.
"""

from cardwright.kernel.search.luck import next_luck
from cardwright.kernel.search.policy import Policy
from cardwright.kernel.search.standing import read_standing
from cardwright.kernel.search.task import Task
from cardwright.kernel.search.world import OVER, World
from cardwright.kernel.subset import Ints, single

_GUESSES = 8
_WORST = -(1 << 50)


@single
class Partner:
    guessed: Ints

    def __init__(self, task: Task) -> None:
        self.guessed = [0] * (task.seat_count + 1)

    def considered(self, world: World, task: Task, policy: Policy, count: int, luck: int) -> int:
        """The move that the deciding seat expects most of, or -1 if it sees all that it picks."""
        blind = 0
        for index in range(count):
            blind += world.is_blind(index)
        if not blind or count == 1:
            return -1
        best, most = -1, _WORST
        if blind < count:
            best = policy.favoured(world, count, luck, True)
            most = self._expected(world, task, best, luck, _WORST)
        # The oldest cards come last, and are the first to be given up.
        for index in range(count - 1, -1, -1):
            if world.is_blind(index) and world.allows(index):
                standing = self._expected(world, task, index, luck, most)
                if standing > most:
                    best, most = index, standing
        return best

    def _expected(self, world: World, task: Task, index: int, luck: int, to_beat: int) -> int:
        """The mean standing after the move. It gives up as soon as that falls short."""
        total, guesses = 0, _GUESSES if world.is_blind(index) else 1
        for guess in range(1, guesses + 1):
            luck = next_luck(luck)
            world.suppose(index, luck)
            total += self._standing_now(world, task)
            world.take_back()
            if total <= to_beat * guess:
                return _WORST
        return total // guesses

    def _standing_now(self, world: World, task: Task) -> int:
        if world.status() <= OVER:
            read_standing(world, task, task.has_progress, self.guessed, 0)
        return self.guessed[1] if world.status() <= OVER else _WORST
