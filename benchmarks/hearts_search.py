"""`search` and OpenSpiel's C++ IS-MCTS at one table of Hearts, with equal time for a decision.

Each has two seats, facing each other, and each deal is played twice with the seats exchanged. The
hand is played in both engines at once. Both budgets are in iterations, set by timing a few hands,
and the CPU time that each really took is printed. All seats pass cards at random, since OpenSpiel's
bot crashes when it is asked to pass.
"""

import argparse
import random
import time

import pyspiel

import cardwright
from cardwright.engine.editor import Editor
from cardwright.game import unstarted
from cardwright.tools.balance.intervals import Sums, mean
from harness.openspiel.comparison import pair
from harness.openspiel.records import Record, card
from harness.openspiel.tricks import hearts_luck

OURS, THEIRS = 0, 1


class Table:
    def __init__(self, exploration):
        # It is a hand of a match, so our bots want few points, and not just to win the hand.
        self._ours, self._theirs = pair("hearts", options={"limit": 100})
        self._exploration = exploration
        self.budgets = [1000, 200]
        self.reset_clocks()

    def reset_clocks(self):
        self._seconds, self._decisions = [0.0, 0.0], [0, 0]

    def milliseconds(self, side):
        return 1000 * self._seconds[side] / self._decisions[side]

    def hand(self, seed, first):
        """Our two seats' points, less those of the other two."""
        rng, theirs, record = random.Random(seed), self._theirs.new_initial_state(), Record(4)
        while theirs.is_chance_node():
            record.chance.append(rng.choice(theirs.legal_actions()))
            theirs.apply_action(record.chance[-1])
        luck, state = hearts_luck(record), unstarted(self._ours, seed)
        editor = Editor(state)
        editor.oversee(lambda outcome, options: luck.pop(0) if luck else None)
        editor.begin()
        bots = [cardwright.make_bot(f"search:{self.budgets[OURS]}", 4 * seed + x) for x in range(4)]
        rival = pyspiel.ISMCTSBot(
            seed, pyspiel.RandomRolloutEvaluator(1, seed), self._exploration, self.budgets[THEIRS],
            -1, pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT, False, False,
        )  # fmt: skip
        while not theirs.is_terminal():
            actions = {card(action): action for action in theirs.legal_actions()}
            moves = {move.cards[0]: move for move in state.moves()}
            assert actions.keys() == moves.keys()
            side, start = (state.seat + first) % 2, time.process_time()
            is_choice = len(moves) > 1 and state.moves()[0].action == "play"
            if not is_choice:
                name = rng.choice(sorted(moves))
            elif side == OURS:
                name = bots[state.seat - 1].choose(cardwright.Decision(state)).cards[0]
            else:
                name = card(rival.step(theirs))
            self._seconds[side] += time.process_time() - start
            self._decisions[side] += is_choice
            state.play(moves[name])
            theirs.apply_action(actions[name])
        scores = enumerate((round(26 - each) for each in theirs.returns()), 1)
        return sum(-points if (seat + first) % 2 else points for seat, points in scores)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--milliseconds", type=float, default=10)
    parser.add_argument("--uct-c", type=float, default=13)
    given = parser.parse_args()
    table = Table(given.uct_c)
    table.hand(-1, 0)
    for _ in range(3):
        table.reset_clocks()
        for seed in range(4):
            table.hand(10**6 + seed, seed % 2)
        table.budgets = [
            max(round(budget * given.milliseconds / table.milliseconds(side)), 2)
            for side, budget in enumerate(table.budgets)
        ]
    table.reset_clocks()
    lead = Sums()
    for seed in range(given.deals):
        lead.add(table.hand(seed, 0) + table.hand(seed, 1))
    for side, name in enumerate(("search", "IS-MCTS")):
        print(f"{name}: {table.budgets[side]} iterations, {table.milliseconds(side):.1f} ms")
    found = mean(lead)
    print(
        f"A seat's points a hand, search less IS-MCTS, over {2 * given.deals} hands: "
        f"{found.value / 4:+.2f} ({found.low / 4:+.2f} to {found.high / 4:+.2f})"
    )


if __name__ == "__main__":
    main()
