"""What Python calls. A call is dear, so what it asks for is left in these fields."""

from cardwright.kernel.runtime.arena import allocated, arena, zeros
from cardwright.kernel.runtime.flow import begin, pause, play
from cardwright.kernel.runtime.lists import index_in
from cardwright.kernel.runtime.position import restore, s
from cardwright.kernel.runtime.samples import Handed, ask_as_before
from cardwright.kernel.runtime.trials import is_legal, listing
from cardwright.kernel.runtime.world import NEVER, KernelWorld
from cardwright.kernel.search.greedy import Greedy
from cardwright.kernel.search.halving import Search
from cardwright.kernel.search.luck import below, next_luck, scrambled
from cardwright.kernel.search.policy import POLICY_SIZE, Policy
from cardwright.kernel.search.standing import read_standing
from cardwright.kernel.search.task import Task
from cardwright.kernel.search.world import GOING, PAUSED
from cardwright.kernel.subset import Ints, Values, exported, single, untyped

#: Besides the search's own answers: the moves are not the engine's, or a measure has a fault.
DIFFERS, FAILS = 3, 4
_MOST_MOVES = 100_000


@single
class Request:
    #: Each is 0 unless there is a new one.
    new_task: Task
    handover: Handed
    budget: int
    #: The playouts, or for `greedy` the samples, after which a new handover is wanted.
    next_sample: int
    gains: Ints
    #: The answer so far.
    choice: int
    playouts: int
    task: Task
    search: Search
    greedy: Greedy
    world: KernelWorld
    #: Where the arena starts, and where it does after what the search keeps.
    bottom: int
    search_top: int


request = Request()


@exported
def prepare() -> None:
    listing.found = allocated(_MOST_MOVES)
    request.gains = zeros(POLICY_SIZE)
    request.bottom = arena.top


@exported
def advance() -> int:
    world = request.world
    if request.new_task:
        _start_task(request.new_task)
    task = request.task
    if handed := request.handover:
        arena.top = request.search_top
        if not world.take_over(handed, scrambled(task.task_seed + request.playouts)):
            return FAILS if handed.is_dealt and not handed.is_strict else DIFFERS
        is_same = len(s.legal) == len(handed.wanted) and index_in(-1, world.base_places) < 0
        if handed.is_strict and not is_same:
            return DIFFERS
        by_progress = task.has_progress and not task.is_greedy
        read_standing(world, task, by_progress, zeros(task.seat_count + 1), 0)
        if world.status() != GOING:
            return FAILS
        request.handover = untyped(0)
    world.slice_effort = 0
    if task.is_greedy:
        status = request.greedy.try_on(world, task, request.next_sample)
        request.choice = request.greedy.best_tried() if not status else 0
    else:
        status = request.search.search_on(world, task, request.budget, request.next_sample)
        request.choice = request.search.best_found()
        request.playouts = request.search.spent
    return status


def _start_task(given: Task) -> None:
    """The inbox will be written over, so the task is copied out of it."""
    arena.top = arena.kept = request.bottom
    task: Task = untyped(_copied(untyped(given)))
    task.repeats = _copied(task.repeats)
    request.task = task
    request.playouts = 0
    request.new_task = untyped(0)
    if task.is_greedy:
        request.greedy = Greedy(task)
    else:
        request.search = Search(task, Policy(request.gains))
    request.search_top = arena.top


def _copied(items: Values) -> Values:
    copy = zeros(len(items))
    for index in range(len(items)):
        copy[index] = items[index]
    return copy


@exported
def after_trap() -> int:
    """A playout has filled the arena or the stack."""
    world = request.world
    world.sampled = world.asked
    world.sampled_places = world.base_places
    world.sampled_top = world.base_top
    if request.task.is_greedy:
        request.greedy.give_up_move()
    else:
        request.search.give_up_playout(world, request.task, request.budget)
    return PAUSED


# The rest is for comparing the kernel with the engine, and for timing it.


@exported
def stand_at(position: Values, picks_made: list[Values]) -> bool:
    """With no frame, the position is one before the set-up."""
    restore(position)
    arena.top = arena.kept = request.bottom
    s.signal = 0
    pause.last_turn = NEVER
    if s.frame:
        return ask_as_before(picks_made)
    begin()
    return not s.signal


@exported
def play_move(index: int) -> bool:
    play(s.legal[index])
    return not s.signal


@exported
def play_at_random(position: Values, games: int, luck: int) -> int:
    """Whole games, from before the set-up. Gives the number of moves."""
    moves = 0
    listing.is_lazy = True
    pause.last_turn = NEVER
    for _ in range(games):
        restore(position)
        arena.top = arena.kept = request.bottom
        s.seed = luck = scrambled(luck)
        begin()
        while s.legal and not s.signal:
            luck = next_luck(luck)
            move = s.legal[below(luck, len(s.legal))]
            if is_legal(move):
                play(move)
                moves += 1
    return moves
