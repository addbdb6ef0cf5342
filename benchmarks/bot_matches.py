"""How well the bots play. All the matches take about an hour.

Usage: python -m benchmarks.bot_matches [--games N] [GAME:OPPONENT]...

The opponent is a bot's name, `released` for `search:50` here against the release's, or `alone` for
a game that the bots win or lose together. Seats are rotated. Budgets are in iterations, so the
counts are the same on any machine.
"""

import argparse
import json
import time
from contextlib import ExitStack

import cardwright
from benchmarks import bot_process, earlier
from cardwright.tools.balance.intervals import Sums, mean, wilson

MATCHES = {
    "cardtropolis:greedy": 1000,
    "capek:greedy": 200,
    "cardtropolis:released": 200,
    "capek:released": 200,
    "spades:greedy": 40,
    "gin_rummy:greedy": 100,
    "signal_fires:alone": 100,
    "klondike:alone": 100,
}
MOST_MOVES = 5000


class Released:
    """The release's bot, which follows the game in a process of its own."""

    def __init__(self, side, name, seed):
        self._side = side
        self._call("start", name, seed, "search:50")

    def _call(self, *words):
        return json.loads(earlier.ask(self._side, json.dumps(words)))

    def choose(self, decision):
        return self._call("choose")

    def follow(self, move):
        self._call("play", str(move))


def played(game, seed, ours, opponent, released=None):
    """The result, if the game ends, and our first seat. We have every other seat."""
    state, first = game.start(seed), seed % min(game.players, 2) + 1
    bots = {
        seat: cardwright.make_bot(ours, 100 * seed + seat)
        if (seat - first) % 2 == 0 or opponent == "alone"
        else released or cardwright.make_bot(opponent, 100 * seed + seat)
        for seat in range(1, game.players + 1)
    }
    for _ in range(MOST_MOVES):
        if state.result:
            break
        move = bots[state.seat].choose(cardwright.Decision(state))
        state.play(move)
        if released:
            released.follow(move)
    return state.result, first


def match(name, opponent, games):
    game = cardwright.load(name, 2 if name in ("cardtropolis", "capek") else None)
    ours = "search:50" if opponent == "released" else "search"
    won, unfinished, scores, start = 0, 0, Sums(), time.process_time()
    with ExitStack() as stack:
        if opponent == "released":
            side = stack.enter_context(earlier.process(bot_process.__file__, earlier.RELEASE))
        for seed in range(1, games + 1):
            released = Released(side, name, seed) if opponent == "released" else None
            result, seat = played(game, seed, ours, opponent, released)
            unfinished += result is None
            if result:
                won += seat in result.winners
                scores.add(result.scores[seat])
    rate, score = wilson(won, games), mean(scores)
    print(
        f"{name}, {ours} against {opponent}: {won} of {games} ({rate.low:.1%} to {rate.high:.1%}), "
        f"score {score.value:.1f} ({score.low:.1f} to {score.high:.1f}), {unfinished} not "
        f"finished, {(time.process_time() - start) / games:.2f} CPU seconds a game",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int)
    parser.add_argument("matches", nargs="*", metavar="GAME:OPPONENT")
    given = parser.parse_args()
    for each in given.matches or MATCHES:
        match(*each.split(":", 1), given.games or MATCHES.get(each, 100))
