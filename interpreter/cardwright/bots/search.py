"""The two bots that think. How they do it is in `kernel.search`."""

from array import array
from random import Random
from time import perf_counter, thread_time
from typing import Protocol

from cardwright.bots.decision import Decision, state_behind
from cardwright.bots.engine_world import EngineThinking
from cardwright.bots.notices import note_decision
from cardwright.bots.simple import pick
from cardwright.engine.circles import repeats_of
from cardwright.engine.moves import Move
from cardwright.engine.readings import has_measure, layout_of
from cardwright.engine.state import State
from cardwright.kernel.access import thinking_in_kernel
from cardwright.kernel.refusals import CannotStart
from cardwright.kernel.search.policy import POLICY_SIZE
from cardwright.kernel.search.task import Task

ITERATIONS = 200
#: First guesses, which set how far a bot on the clock looks at its first decision.
_ITERATIONS_A_SECOND = 20_000
_ON_THE_ENGINE = 500
_NO_BUDGET = 1 << 40
_LOOKS_AT_THE_CLOCK = 20
#: The longest that the kernel runs before Ctrl-C can be answered, in seconds.
_MOMENT = 0.03


class _Thinking(Protocol):
    @property
    def count(self) -> int: ...

    @property
    def choice(self) -> int: ...

    def think(self, budget: int, seconds: float) -> bool: ...


class SearchBot:
    is_greedy = False

    def __init__(self, seed: int, iterations: int = ITERATIONS, seconds: float = 0) -> None:
        self._rng, self._iterations, self._seconds = Random(seed), iterations, seconds
        #: For a bot on the clock: the playouts of its last decision.
        self._last_count = 0
        self._gains = array("q", bytes(8 * POLICY_SIZE))

    def choose(self, decision: Decision) -> Move:
        if len(decision.moves) == 1:
            return decision.moves[0]
        state, seed = state_behind(decision), pick(self._rng, 2**48)
        task = self._task(state, seed, _ITERATIONS_A_SECOND)
        try:
            with thinking_in_kernel(state, task, self._gains) as thinking:
                index = self._think(state, thinking, task)
        except CannotStart:
            task = self._task(state, seed, _ON_THE_ENGINE)
            index = self._think(state, EngineThinking(decision, task, self._gains), task)
        return decision.moves[index]

    def _task(self, state: State, seed: int, pace: int) -> Task:
        layout, expected = layout_of(state), self._iterations
        if self._seconds:
            expected = self._last_count or int(self._seconds * pace) + 1
        repeats = [0] * len(state.moves()) if self.is_greedy else repeats_of(state)
        goal = layout.goal
        return Task(
            self.is_greedy, seed, expected, state.seat or 0, layout.seats, repeats,
            goal.lowest_wins, goal.amount, goal.together,
            has_measure(state, "score"), has_measure(state, "progress"),
        )  # fmt: skip

    def _think(self, state: State, thinking: _Thinking, task: Task) -> int:
        start, worked = perf_counter(), thread_time()
        if self._seconds:
            budget = _NO_BUDGET
            while not thinking.think(budget, min(self._seconds / _LOOKS_AT_THE_CLOCK, _MOMENT)):
                # As many playouts as there will be time for, at the pace so far.
                budget = int(thinking.count * self._seconds / (perf_counter() - start))
            self._last_count = thinking.count
        else:
            while not thinking.think(task.expected, _MOMENT):
                pass
        note_decision(state, thread_time() - worked, thinking.count)
        return thinking.choice


class GreedyBot(SearchBot):
    is_greedy = True
