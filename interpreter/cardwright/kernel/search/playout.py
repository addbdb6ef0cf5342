"""One iteration of the search: down the tree, on by the policy, and then a judgement.

A playout seldom reaches the end of the game. The standing is read after each turn, and its changes
are added up, a later one counting for less. It stops at the horizon, or after that as soon as
the standing has changed at all.
"""

from cardwright.kernel.search.luck import next_luck
from cardwright.kernel.search.partner import Partner
from cardwright.kernel.search.policy import Policy
from cardwright.kernel.search.standing import UNIT, outcome_for, read_standing
from cardwright.kernel.search.task import Task
from cardwright.kernel.search.tree import Tree
from cardwright.kernel.search.world import GOING, OVER, STUCK, World
from cardwright.kernel.subset import Ints, single

#: A longer view brings more noise, which only more playouts can outweigh. So to look N rounds ahead
#: takes this many playouts for each move, times N squared.
_PLAYOUTS_TO_SEE = 5
_MOST_ROUNDS = 14
#: What a change at the horizon counts for, against the same change now, in 1024ths. With a horizon
#: of one round it is the second.
_PATIENCE, _SHORT_PATIENCE = 512, 717
#: The turns that count as a round in a game for one.
_TURNS_ALONE = 10
#: Decisions that count as a turn, where turns are long or the game has none.
_LONGEST_TURN = 12
_LONGEST_PLAYOUT = 200
#: Each time that a move has led round in a circle, it is marked down by this share of the swing.
_CIRCLES = 8
#: What is noted of each move: who made it, its kind, the reading before it, its node and its place.
_MOVER, _KIND, _READING, _NODE, _INDEX, _NOTED = range(6)


@single
class Playouts:
    """The playouts of one decision."""

    policy: Policy
    tree: Tree
    partner: Partner
    #: In turns.
    horizon: int
    #: What a change counts for, against the same change a turn earlier.
    discount: int
    #: The standing after each turn, seat by seat, and how many such readings there are.
    readings: Ints
    read: int
    made: Ints
    made_count: int
    worths: Ints

    def __init__(self, task: Task, policy: Policy) -> None:
        self.policy = policy
        self.tree = Tree(task.expected)
        self.partner = Partner(task)
        rounds, each = 1, task.expected // len(task.repeats)
        while rounds < _MOST_ROUNDS and each >= _PLAYOUTS_TO_SEE * (rounds + 1) * (rounds + 1):
            rounds += 1
        if task.has_progress:
            # It already looks ahead. But help shows only once it has been used.
            rounds = max((rounds - 1) // 2, task.is_shared or task.seat_count == 1)
        # Alone, nothing comes between one turn and the next, so there is less noise to fear.
        round_turns = task.seat_count if task.seat_count > 1 else _TURNS_ALONE
        self.horizon = 1 + rounds * round_turns
        if task.wants_amount and not task.has_progress:
            self.horizon = _LONGEST_PLAYOUT  # Chips in a pot are nobody's score yet.
        patience = _PATIENCE if rounds > 1 else _SHORT_PATIENCE
        self.discount = _nth_root(patience, max(rounds, 1) * round_turns)
        self.readings = [0] * ((_LONGEST_PLAYOUT + 3) * (task.seat_count + 1))
        self.made = [0] * (_LONGEST_PLAYOUT * _NOTED)
        self.worths = [0] * (task.seat_count + 1)
        self.read, self.made_count = 1, 0

    def start_from(self, world: World, task: Task) -> None:
        """For each new sample."""
        read_standing(world, task, task.has_progress, self.readings, 0)

    def play_out(self, world: World, task: Task, move: int, luck: int) -> int:
        """Makes that move in the sample. Gives what it was worth to its seat."""
        world.rewind()
        index, node, is_in_tree = world.index_of(move), 0, True
        turn, latest, has_moved = world.turn_now(), _LONGEST_TURN, False
        while True:
            self._note_move(world, index, node)
            world.make_move(index, self.read >= self.horizon)
            is_last = self.made_count == _LONGEST_PLAYOUT
            if world.turn_now() != turn or self.made_count >= latest or is_last:
                turn, latest = world.turn_now(), self.made_count + _LONGEST_TURN
                has_moved = self._take_reading(world, task) or has_moved
                if is_last or (has_moved and self.read > self.horizon):
                    break
            count = world.count_moves()
            if not count:
                self._take_reading(world, task)
                break
            luck = next_luck(luck)
            index, node = -1, 0
            if task.is_shared and task.seat_count > 1:
                index = self.partner.considered(world, task, self.policy, count, luck)
            if index < 0 and is_in_tree and count > 1:
                node = self.tree.node_for(world.outlook(), count)
            # Until a node has had visits enough to try its moves, the policy guides better.
            if node and self.tree.visits_of(node) >= 2 * count:
                index = self.tree.most_promising(world, node, count, self.policy.swing() or UNIT)
            elif index < 0:
                index = self.policy.favoured(world, count, luck, False)
            if count > 1:
                is_in_tree = node > 0 and self.tree.visits_of(node) > 0
        return self.worth_of(world, task, move, world.status() == STUCK)

    def worth_of(self, world: World, task: Task, move: int, is_stuck: bool) -> int:
        """For a playout that has ended, in whatever way."""
        if is_stuck and self.made_count:
            self.policy.shun(self.made[(self.made_count - 1) * _NOTED + _KIND])
        has_gained = self.readings[task.seat_count + 1 + task.chooser] > self.readings[task.chooser]
        circles = 0 if has_gained and self.read > 1 else task.repeats[move]
        self._judge(world, task)
        self.read, self.made_count = 1, 0
        return self.worths[task.chooser] - circles * (self.policy.swing() // _CIRCLES + 1)

    def _note_move(self, world: World, index: int, node: int) -> None:
        at = self.made_count * _NOTED
        self.made[at + _MOVER] = world.deciding()
        self.made[at + _KIND] = world.kind_of(index)
        self.made[at + _READING] = self.read - 1
        self.made[at + _NODE] = node
        self.made[at + _INDEX] = index
        self.made_count += 1

    def _take_reading(self, world: World, task: Task) -> bool:
        """Whether it differs from the first. After a fault there is none to take."""
        at = self.read * (task.seat_count + 1)
        if world.status() <= OVER:
            read_standing(world, task, task.has_progress, self.readings, at)
        if world.status() > OVER:
            return False
        self.read += 1
        for seat in range(1, task.seat_count + 1):
            if self.readings[at + seat] != self.readings[seat]:
                return True
        return False

    def _judge(self, world: World, task: Task) -> None:
        """Works out each seat's worth, and learns from it. Each reading is turned into what the
        moves that followed it led to: the next change that there was."""
        width, last = task.seat_count + 1, self.read - 1
        for seat in range(1, width):
            self.policy.widen(self.readings[last * width + seat] - self.readings[seat])
        # A win outweighs any change of standing.
        prize = 2 * self.policy.swing() or UNIT * task.seat_count
        is_whole = task.wants_amount and world.status() != GOING
        discount = 1024 if is_whole else self.discount
        for seat in range(1, width):
            first, worth = self.readings[seat], 0
            later = self.readings[last * width + seat]
            ending = gain = prize * outcome_for(world, task, seat)
            self.readings[last * width + seat] = gain
            for reading in range(last - 1, -1, -1):
                standing = self.readings[reading * width + seat]
                worth = later - standing + (worth * discount >> 10)
                if task.wants_amount or reading == last - 1:
                    gain += later - standing
                elif later != standing:
                    gain = later - standing
                self.readings[reading * width + seat] = gain
                later = standing
            self.worths[seat] = worth + ending
            self.readings[seat] = first
            self.readings[(_LONGEST_PLAYOUT + 2) * width + seat] = gain
        for move in range(self.made_count):
            at = move * _NOTED
            mover = self.made[at + _MOVER]
            reading = self.made[at + _READING] or _LONGEST_PLAYOUT + 2
            self.policy.learn(self.made[at + _KIND], self.readings[reading * width + mover])
            if node := self.made[at + _NODE]:
                self.tree.add_visit(node, self.made[at + _INDEX], self.worths[mover])


def _nth_root(share: int, count: int) -> int:
    """In 1024ths, as the share is."""
    low, high = 0, 1024
    while low + 1 < high:
        middle, power = (low + high) >> 1, 1 << 20
        for _ in range(count):
            power = power * middle >> 10
        if power > share << 10:
            high = middle
        else:
            low = middle
    return low
