"""The two bots that do not search."""

from random import Random

from cardwright.bots.decision import Decision
from cardwright.bots.standing import outcome, standing
from cardwright.diagnostics import RulebookError
from cardwright.engine.moves import Move
from cardwright.engine.state import State, position_of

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
        totals = [(0, 0.0)] * len(moves)
        for _ in range(_SAMPLES):
            sample = decision.sample(pick(self._rng, 2**48))
            for index, (wins, points) in enumerate(totals):
                won, lead = self._try(sample, index, decision.seat)
                totals[index] = wins + won, points + lead
        most = max(totals)
        best = [move for move, total in zip(moves, totals, strict=True) if total == most]
        return best[pick(self._rng, len(best))]

    def _try(self, sample: State, index: int, seat: int) -> tuple[int, float]:
        state = sample.copy()
        try:
            for _ in range(_LONGEST_TURN):
                moves = state.moves()
                state.play(moves[index % len(moves)])
                if state.result or state.turn != sample.turn:
                    break
                index = pick(self._rng, len(state.moves()))
        except RulebookError:
            # The fault is reported if play really gets there. Until then the move is as any other.
            state = sample
        s = position_of(state)
        return outcome(s, seat), standing(s, "score")[seat]
