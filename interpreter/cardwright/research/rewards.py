"""What a game is worth to each seat, by its goal."""

from contextlib import suppress
from enum import Enum, auto
from random import Random
from statistics import fmean

from cardwright import limits
from cardwright.bots.simple import pick
from cardwright.bots.standing import outcome
from cardwright.diagnostics import RulebookError
from cardwright.engine.readings import has_measure, layout_of, measured
from cardwright.engine.state import State
from cardwright.game import Game, components_of
from cardwright.research.survey import Survey

#: Random play that is spent on finding out how the rewards add up.
_TRIAL_GAMES, _TRIAL_MOVES = 300, 3_000
#: If so many games are all cut off, more would tell nothing.
_UNENDED = 10


class Sum(Enum):
    ZERO = auto()
    #: Every seat gets the same.
    SHARED = auto()
    GENERAL = auto()


def rewards(state: State) -> list[float]:
    """For a game that has ended, or is cut off here."""
    layout = layout_of(state)
    seats = range(1, layout.seats + 1)
    if not goes_by_score(state):
        return [float(outcome(state, seat)) for seat in seats]
    scores, sign = measured(state, "score"), -1 if layout.goal.lowest_wins else 1
    own = [float(sign * scores.get(seat, 0)) for seat in seats]
    return [fmean(own)] * layout.seats if layout.goal.together else own


def goes_by_score(state: State) -> bool:
    layout = layout_of(state)
    has_no_rivals = layout.goal.together or layout.seats == 1
    return layout.goal.amount or (has_no_rivals and has_measure(state, "score"))


def widest_range(state: State) -> tuple[float, float]:
    most = float(limits.NUMBER if goes_by_score(state) else 1)
    return -most, most


def sum_of_rewards(game: Game, found: Survey, max_moves: int) -> Sum:
    """A rulebook does not say that chips only change hands, so that is judged by random games."""
    if game.players == 1:
        return Sum.GENERAL
    if components_of(game).layout.goal.together:
        return Sum.SHARED
    rng, moves_left, ended = Random(0), _TRIAL_MOVES, 0
    for seed in range(_TRIAL_GAMES):
        if seed == _UNENDED and not ended:
            break
        with suppress(RulebookError):
            state = game.start(seed)
            if _has_one_winner_of_two(state, found):
                return Sum.ZERO
            for _ in range(max_moves):
                if state.result:
                    break
                if not moves_left:
                    return Sum.ZERO if ended else Sum.GENERAL
                state.play(state.moves()[pick(rng, len(state.moves()))])
                moves_left -= 1
            if sum(rewards(state)):
                return Sum.GENERAL
            ended += bool(state.result) or layout_of(state).goal.amount
    return Sum.ZERO if ended else Sum.GENERAL


def _has_one_winner_of_two(state: State, found: Survey) -> bool:
    """Or else a draw."""
    layout = layout_of(state)
    is_settled_by_score = has_measure(state, "score") and not found.names_winners
    return layout.seats == 2 and is_settled_by_score and not layout.goal.amount
