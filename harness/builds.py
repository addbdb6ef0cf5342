"""Plays two builds of one game side by side, and insists that nobody could tell them apart."""

from random import Random

import cardwright
from cardwright.engine.signals import IllegalMove


class Difference(AssertionError):
    pass


def compare(one, other, seed, most=200):
    """One random game. Gives the number of decisions that were compared."""
    rng, made = Random(seed), []
    states = _both(made, "the set-up", lambda game: game.start(seed), (one, other), key=bool)
    while states and len(made) < most:
        for seat in range(1, one.players + 1):
            _both(made, f"seat {seat}'s view", lambda x, seat=seat: x.view(seat, log=False), states)
        _both(made, "the zones", lambda state: state.zones(), states)
        if states[0].result:
            break
        moves = [str(move) for move in states[0].moves()]
        move = any_move(states[0], rng)
        # An earlier move, or one cut short, is mostly refused. The reasons must agree too.
        for slip in (rng.choice(made or moves), move.rpartition(",")[0] or move[:-1]):
            if slip not in moves:
                _both(made, f'"{slip}"', lambda state, slip=slip: state.copy().play(slip), states)
        if not _both(made, f'"{move}"', lambda state, move=move: state.play(move), states):
            return len(made)
        made.append(move)
    for seat in range(1, one.players + 1) if states else ():
        _both(made, f"seat {seat}'s log", lambda x, seat=seat: x.view(seat)["log"], states)
    return len(made)


def any_move(state, rng):
    """An action first, so that one with many moves does not crowd out the others."""
    action = rng.choice(sorted({move.action for move in state.moves()}))
    return str(rng.choice([move for move in state.moves() if move.action == action]))


def _both(made, what, ask, pair, key=lambda answer: answer):
    """Both answers, or None if both were refused or failed, in the same words."""
    answers, told = [], []
    for each in pair:
        try:
            answers.append(ask(each))
            told.append(key(answers[-1]))
        except IllegalMove as reason:
            told.append(f"refused: {reason}")
        except cardwright.RulebookError as error:
            told.append(f"failed: {error.diagnostics[0].message}")
    if told[0] != told[1]:
        if all(isinstance(each, dict) for each in told):
            told = [{k: v for k, v in x.items() if told[0][k] != told[1][k]} for x in told]
        raise Difference(f"{what} after {made}:\n{told[0]}\n{told[1]}")
    return answers or None
