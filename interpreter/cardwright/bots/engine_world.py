"""The search on the engine, for a game or a decision that the kernel cannot take."""

from array import array
from collections.abc import Hashable
from typing import cast
from zlib import crc32

from cardwright.bots.decision import Decision
from cardwright.diagnostics import RulebookError
from cardwright.engine.moves import Move, category, option_of, picked_cards
from cardwright.engine.readings import is_out_of_steps, measured, outlook_hash
from cardwright.engine.state import State
from cardwright.kernel.search.greedy import Greedy
from cardwright.kernel.search.halving import Search
from cardwright.kernel.search.policy import Policy
from cardwright.kernel.search.task import Task
from cardwright.kernel.search.world import DONE, FAILED, GOING, OVER, STUCK

_NEVER = 1 << 60


class EngineWorld:
    """See `kernel.search.world`."""

    _sample: State
    _state: State
    _unsupposed: State

    def __init__(self, decision: Decision) -> None:
        self._decision, self._fault = decision, GOING
        self._made: list[tuple[int, Move]] = []
        self._kinds: dict[Hashable, int] = {}
        self._outlooks: dict[int, int] = {}
        self._points: dict[int, int] = {}

    def redeal(self, luck: int) -> None:
        self._sample = self._decision.sample(luck)
        self.rewind()

    def rewind(self) -> None:
        self._state, self._made, self._fault = self._sample.copy(), [], GOING

    def index_of(self, move: int) -> int:
        return move % len(self._state.moves())

    def count_moves(self) -> int:
        return len(self._state.moves()) if self.status() == GOING else 0

    def kind_of(self, index: int) -> int:
        move = self._state.moves()[index]
        if (kind := category(move)) not in self._kinds:
            # Python's own hashes differ from one process to the next.
            option = option_of(move)
            words = f"{option.verb} {option.text} {cast(tuple[object, ...], kind)[1]}"
            self._kinds[kind] = crc32(words.encode(errors="replace"))
        return self._kinds[kind]

    def allows(self, index: int) -> bool:
        return True

    def make_move(self, index: int, may_be_last: bool) -> None:
        state = self._state
        self._made.append((self.deciding(), state.moves()[index]))
        try:
            state.play(self._made[-1][1])
        except RulebookError:
            # The fault is reported if play really gets there. Here the playout just ends.
            self._fault = STUCK if is_out_of_steps(state) else FAILED

    def is_blind(self, index: int) -> bool:
        return not all(label.named for _, label in picked_cards(self._state.moves()[index]))

    def suppose(self, index: int, luck: int) -> None:
        self._unsupposed = self._state
        self._state = self._state.sample(self.deciding(), luck)
        self.make_move(self.index_of(index), True)

    def take_back(self) -> None:
        self._state, self._fault = self._unsupposed, GOING
        self._made.pop()

    def status(self) -> int:
        return self._fault or (OVER if self._state.result else GOING)

    def deciding(self) -> int:
        return self._state.seat or 0

    def turn_now(self) -> int:
        return self._state.turn

    def points_of(self, seat: int, by_progress: bool) -> int:
        """The seats are asked for in order. A fault in the sample itself is reported."""
        if seat == 1:
            try:
                self._points = measured(self._state, "progress" if by_progress else "score")
            except RulebookError:
                if not self._made:
                    raise
                self._fault = STUCK if is_out_of_steps(self._state) else FAILED
        return self._points.get(seat, 0)

    def winning(self) -> int:
        result = self._state.result
        return sum(1 << seat for seat in result.winners) if result else 0

    def outlook(self) -> int:
        seen = outlook_hash(self._state, self._made)
        return self._outlooks.setdefault(seen, len(self._outlooks))

    def is_tired(self) -> bool:
        return True


class EngineThinking:
    """As `kernel.thinking.Thinking`."""

    def __init__(self, decision: Decision, task: Task, gains: "array[int]") -> None:
        self._world, self._task = EngineWorld(decision), task
        self._mind = Greedy(task) if task.is_greedy else Search(task, Policy(gains))

    @property
    def count(self) -> int:
        return self._mind.spent if isinstance(self._mind, Search) else 0

    @property
    def choice(self) -> int:
        mind = self._mind
        return mind.best_found() if isinstance(mind, Search) else mind.best_tried()

    def think(self, budget: int, seconds: float) -> bool:
        if isinstance(self._mind, Search):
            return self._mind.search_on(self._world, self._task, budget, _NEVER) == DONE
        return self._mind.try_on(self._world, self._task, _NEVER) == DONE
