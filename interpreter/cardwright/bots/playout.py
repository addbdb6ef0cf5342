"""One iteration of the search: down the tree, on by the rollout policy, and then a judgement.

A playout seldom reaches the end of the game. The standing is read after each turn, and its changes
are added up, a later one counting for less. It stops at the horizon, or after that as soon as
the standing has changed at all.
"""

from itertools import pairwise
from random import Random

from cardwright.bots.rollout_policy import RolloutPolicy
from cardwright.bots.standing import Standing, outcome, standing
from cardwright.bots.tree import Node, Tree
from cardwright.diagnostics import RulebookError
from cardwright.engine.moves import Move
from cardwright.engine.readings import has_measure, is_out_of_steps, layout_of
from cardwright.engine.state import State

#: Rounds that are played after this turn. `progress` already looks ahead, so it needs fewer.
_ROUNDS = {"progress": 0, "score": 1}
#: Each of these budgets adds a round. Below them, a longer view brings more noise than news.
_DEEPER = (200, 800)
#: What a change counts for, against the same change a round earlier.
_PATIENCE = 0.7
#: Decisions that count as a turn, where turns are long or the game has none.
_LONGEST_TURN = 12
_LONGEST_PLAYOUT = 200


class Playouts:
    """The playouts of one decision."""

    def __init__(self, policy: RolloutPolicy, expected: int) -> None:
        self.count = 0
        #: A rule has run away. Each further playout might take as long.
        self.stuck = False
        self._policy, self._tree = policy, Tree()
        self._rounds = sum(expected >= budget for budget in _DEEPER)
        self._start: tuple[State, Standing] | None = None

    def run(self, sample: State, index: int, luck: int) -> float:
        """Makes that move in a copy of the sample. Gives what it was worth to its seat."""
        self.count += 1
        policy, rng, state = self._policy, Random(luck), sample.copy()
        layout = layout_of(state)
        seat, measure = state.seat or 0, "progress" if has_measure(state, "progress") else "score"
        horizon = 1 + (_ROUNDS[measure] + self._rounds) * layout.seats
        if layout.goal.amount and measure == "score":
            horizon = _LONGEST_PLAYOUT  # Chips in a pot are nobody's score yet.
        if not self._start or self._start[0] is not sample:
            self._start = sample, standing(state, measure)
        readings = [self._start[1]]
        made: list[tuple[int, Move]] = []
        #: For each reading after the first: how many moves had been made.
        ends: list[int] = []
        path: list[tuple[Node, int, int]] = []
        turn, latest, moved = state.turn, _LONGEST_TURN, False
        while True:
            made.append((state.seat or 0, state.moves()[index % len(state.moves())]))
            try:
                state.play(made[-1][1])
            except RulebookError:
                # The fault is reported if play really gets there. Here the playout just ends.
                self.stuck |= is_out_of_steps(state)
                return readings[-1][seat] - readings[0][seat]
            if state.result or state.turn != turn or len(made) >= latest:
                turn, latest = state.turn, len(made) + _LONGEST_TURN
                readings.append(standing(state, measure))
                ends.append(len(made))
                moved = moved or readings[-1] != readings[0]
                if (
                    state.result
                    or (moved and len(ends) >= horizon)
                    or len(made) >= _LONGEST_PLAYOUT
                ):
                    break
            index = policy.pick(state.moves(), rng)
            if len(state.moves()) > 1 and (not path or path[-1][0].visits):
                node = self._tree.node(state, made)
                index = node.best(policy.swing or 1) if node.ripe else index
                path.append((node, index, state.seat or 0))
        worth = self._worth(state, readings)
        for node, index, mover in path:
            node.add(index, worth[mover])
        for before, after, (start, end) in zip(readings, readings[1:], pairwise([0, *ends])):  # noqa: B905
            after = readings[-1] if layout.goal.amount else after
            for mover, move in made[start:end]:
                policy.learn(move, after[mover] - before[mover])
        return worth[seat]

    def _worth(self, state: State, readings: list[Standing]) -> Standing:
        layout = layout_of(state)
        policy, seats = self._policy, range(layout.seats + 1)
        whole = [readings[-1][seat] - readings[0][seat] for seat in seats]
        policy.swing = max(policy.swing, *map(abs, whole))
        if state.result and layout.goal.amount:
            return whole
        worth, weight = [0.0] * len(whole), 1.0
        for before, after in pairwise(readings):
            if before != after:
                worth = [worth[seat] + weight * (after[seat] - before[seat]) for seat in seats]
            weight *= _PATIENCE ** (1 / layout.seats)
        # A win outweighs any change of standing.
        prize = 2 * policy.swing or 1
        return [each + prize * outcome(state, seat) for seat, each in enumerate(worth)]
