"""The two bots that do not search."""

from random import Random
from statistics import fmean

from cardwright.bots.decision import Decision
from cardwright.bots.standing import outcome, standing
from cardwright.diagnostics import RulebookError
from cardwright.engine.moves import Move
from cardwright.engine.state import State

_SAMPLES = 3
#: Decisions after which a turn counts as over, for games that have no turns.
_LONGEST_TURN = 20


def pick(rng: Random, count: int) -> int:
    """Only `random()` is promised to stay the same from one Python version to the next."""
    return int(rng.random() * count)


class RandomBot:
    def __init__(self, seed: int) -> None:
        self._rng = Random(seed)

    def choose(self, decision: Decision) -> Move:
        return decision.moves[pick(self._rng, len(decision.moves))]


class GreedyBot:
    """Takes the move after which it stands best on the score when this turn ends."""

    def __init__(self, seed: int) -> None:
        self._rng = Random(seed)

    def choose(self, decision: Decision) -> Move:
        moves = decision.moves
        if len(moves) == 1:
            return moves[0]
        tries: list[list[tuple[int, float]]] = [[] for _ in moves]
        unsure = [*range(len(moves))]
        while unsure:
            sample = decision.sample(pick(self._rng, 2**48))
            for index in unsure.copy():
                end, settled = self._try(sample, index)
                seat = decision.seat
                tries[index].append((outcome(end, seat), standing(end, "score")[seat]))
                if settled or len(tries[index]) == _SAMPLES:
                    unsure.remove(index)
        worth = [tuple(map(fmean, zip(*each, strict=True))) for each in tries]
        most = max(worth)
        best = [move for move, value in zip(moves, worth, strict=True) if value == most]
        return best[pick(self._rng, len(best))]

    def _try(self, sample: State, index: int) -> tuple[State, bool]:
        """Plays out the turn. Says too whether the move alone ended it, with the game going on:
        such a move is seldom a gamble, so one try will do."""
        state = sample.copy()
        try:
            for step in range(_LONGEST_TURN):
                moves = state.moves()
                state.play(moves[index % len(moves)])
                if state.result or state.turn != sample.turn:
                    return state, not step and not state.result
                index = pick(self._rng, len(state.moves()))
        except RulebookError:
            # The fault is reported if play really gets there. Until then the move is as any other.
            return sample, True
        return state, False
