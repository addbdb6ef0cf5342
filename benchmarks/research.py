"""The cost of `last()` and `step()`, and CFR on Leduc poker beside OpenSpiel's own game.

PettingZoo's `leduc_holdem` needs `pip install rlcard pygame-ce`.
"""

from random import Random
from statistics import median
from time import thread_time

import numpy as np
import pyspiel
from pettingzoo.classic.rlcard_envs import leduc_holdem

import cardwright
from cardwright.research import openspiel_game, pettingzoo_env

ROUNDS = 7


def environment_seconds(env, games):
    """For each `last()` and `step()` of a live agent, and for each move that those made up."""
    rng, spent, steps, moves = Random(1), 0.0, 0, 0
    for seed in range(games):
        env.reset(seed=seed)
        while True:
            start = thread_time()
            seen, _, ended, cut_off, _ = env.last()
            spent += thread_time() - start
            if ended or cut_off:
                break
            action = int(rng.choice(np.flatnonzero(seen["action_mask"])))
            start = thread_time()
            env.step(action)
            spent += thread_time() - start
            steps += 1
        moves += len(env.game_state.history()) if hasattr(env, "game_state") else 0
    return spent / steps, spent / max(1, moves)


def bare_seconds(game, games):
    """For each `moves()` and `play()`, of moves that were chosen beforehand."""
    rng, spent, moves = Random(1), 0.0, 0
    for seed in range(games):
        state, places = game.start(seed), []
        again = state.copy()
        while not state.result:
            places.append(rng.randrange(len(state.moves())))
            state.play(state.moves()[places[-1]])
        start = thread_time()
        for place in places:
            again.play(again.moves()[place])
        spent += thread_time() - start
        moves += len(places)
    return spent / moves


def exploitability(game, iterations):
    solver = pyspiel.CFRSolver(game)
    for _ in range(iterations):
        solver.evaluate_and_update_policy()
    return pyspiel.exploitability(game, solver.average_policy())


def compare(label, ours, theirs):
    pairs = [(ours(), theirs()) for _ in range(ROUNDS)]
    one, other = (1e6 * median(side) for side in zip(*pairs, strict=True))
    print(f"{label}: {one:.1f} and {other:.1f} µs, ratio {median(a / b for a, b in pairs):.2f}")


def main():
    leduc, hearts = cardwright.load("leduc_poker"), cardwright.load("hearts")
    ours, theirs, tricks = pettingzoo_env(leduc), leduc_holdem.raw_env(), pettingzoo_env(hearts)
    compare(
        "A step of Leduc, and of leduc_holdem",
        lambda: environment_seconds(ours, 300)[0],
        lambda: environment_seconds(theirs, 300)[0],
    )
    compare(
        "A move of Hearts through the environment, and a bare one",
        lambda: environment_seconds(tricks, 3)[1],
        lambda: bare_seconds(hearts, 10),
    )
    for game in (openspiel_game(leduc), pyspiel.load_game("leduc_poker")):
        start, found = thread_time(), exploitability(game, 5)
        name = game.get_type().short_name
        print(f"{name}, 5 rounds of CFR: exploitability {found:.9f}, {thread_time() - start:.1f} s")


if __name__ == "__main__":
    main()
