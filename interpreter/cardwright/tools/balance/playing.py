"""One game between bots."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from attrs import evolve, frozen

from cardwright.bots import Decision, make_bot
from cardwright.bots.decision import Bot
from cardwright.bots.own import BotError
from cardwright.diagnostics import RulebookError
from cardwright.engine import readings
from cardwright.engine.editor import ChanceOverride, Editor
from cardwright.engine.state import State
from cardwright.game import Game, unstarted

#: Decisions allowed for each turn of `max_turns`, since a game can also go on within one turn.
MOVES_A_TURN = 100


@frozen
class Fault:
    #: Faults with the same place are reported once.
    place: str
    text: str


class Played(NamedTuple):
    state: State
    fault: Fault | None
    #: How many moves were on offer at each decision.
    choices: list[int]
    #: The running scores after each round of turns, if they were to be kept.
    standings: list[dict[int, int]]


def play(
    game: Game,
    names: Sequence[str],
    seed: int,
    max_turns: int,
    chance: ChanceOverride | None = None,
    keeps_standings: bool = False,
) -> Played:
    """Plays until the game ends, runs too long or fails."""
    state, fault, choices, standings = unstarted(game, seed), None, list[int](), []
    seats, next_round = len(names), len(names)
    try:
        bots, roll = _bots(names, seed), Random(seed).random
        editor = Editor(state)
        editor.oversee(chance)
        editor.begin()
        for made in range(max_turns * MOVES_A_TURN):
            if state.result or (turn := state.turn) > max_turns:
                break
            if keeps_standings and (turn or made) > next_round:
                standings.append(_running_scores(state))
                next_round = (turn or made) + seats - 1
            moves = state.moves()
            choices.append(count := len(moves))
            if bots:
                decision = Decision(state)
                state.play(bots[decision.seat - 1].choose(decision))
            else:
                state.play(moves[int(roll() * count)])
    except RulebookError as error:
        fault = rule_fault(error)
    except BotError as error:
        fault = Fault(error.place, f"error: {error}")
    return Played(state, fault, choices, standings)


def _bots(names: Sequence[str], seed: int) -> list[Bot]:
    """None if all play at random. That is so quick that bots would add half to its time."""
    if {*names} == {"random"}:
        return []
    luck = (int(Random(f"{seed}:{seat}").random() * 2**48) for seat in range(1, len(names) + 1))
    return [*map(make_bot, names, luck)]


def rule_fault(error: RulebookError) -> Fault:
    # The lab gives a command that replays the game, in place of the engine's list of moves.
    first = error.diagnostics[0]
    notes = tuple(note for note in first.notes if not note.is_recipe)
    return Fault(str(first.span), str(evolve(first, notes=notes)))


def _running_scores(state: State) -> dict[int, int]:
    try:
        return readings.measured(state, "score")
    except RulebookError:
        # A hidden score need make no sense before the end.
        return {}
