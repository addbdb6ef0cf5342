"""What `search` and OpenSpiel's IS-MCTS bot each earn against a random player in Leduc poker.

Each plays in its own engine, with the same number of iterations, and changes seat every hand.
"""

import argparse
import random
import sys
from math import hypot

import pyspiel

import cardwright
from cardwright.tools.balance.games import Job, Version, records, seeds
from cardwright.tools.balance.intervals import Sums, mean

#: OpenSpiel's bot has a constant for exploration. It is given the best of these.
EXPLORATION = (2, 5, 13)


def ours(iterations, hands):
    bot = f"search:{iterations}"
    job = Job((Version("", cardwright.load("leduc_poker")),), (bot, "random"), rotate=True)
    chips = Sums()
    for seed in seeds(0, hands):
        (record,) = records(job, seed)
        chips.add(record.scores[record.bots.index(bot)])
    return mean(chips)


def theirs(iterations, hands, exploration):
    game, rng, chips = pyspiel.load_game("leduc_poker"), random.Random(1), Sums()
    policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    rollouts = pyspiel.RandomRolloutEvaluator(1, 1)
    bot = pyspiel.ISMCTSBot(1, rollouts, exploration, iterations, -1, policy, False, False)
    for hand in range(hands):
        state, seat = game.new_initial_state(), hand % 2
        while not state.is_terminal():
            # Every chance outcome in Leduc is as likely as any other.
            thinks = state.current_player() == seat
            state.apply_action(bot.step(state) if thinks else rng.choice(state.legal_actions()))
        chips.add(round(state.returns()[seat]))
    return mean(chips)


def show(name, earned):
    print(f"{name}: {earned.value:+.2f} ({earned.low:+.2f} to {earned.high:+.2f})", flush=True)
    return earned


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=2000)
    parser.add_argument("--iterations", type=int, default=50)
    given = parser.parse_args()
    print(f"Chips a hand, over {given.hands:,} hands at {given.iterations} iterations")
    mine = show("search", ours(given.iterations, given.hands))
    rivals = [
        show(f"OpenSpiel, uct_c {each}", theirs(given.iterations, given.hands, each))
        for each in EXPLORATION
    ]
    best = max(rivals, key=lambda earned: earned.value)
    lead, reach = mine.value - best.value, hypot(mine.high - mine.value, best.high - best.value)
    print(
        f"search less the best of those: {lead:+.2f} ({lead - reach:+.2f} to {lead + reach:+.2f})"
    )
    sys.exit(lead + reach < 0)
