"""How often `search`, at its default strength, beats the simpler bots. It takes half an hour.

Two seats, rotated. The budget is in iterations, so the counts are the same on any machine.
"""

import argparse
import sys
import time

import cardwright
from cardwright.tools.balance.games import Job, Version, records, seeds
from cardwright.tools.balance.intervals import wilson

#: The share of games that `search` must pass.
TARGETS = {"greedy": 0.5, "random": 0.7}


def match(name, opponent, games):
    job = Job((Version(name, cardwright.load(name, players=2)),), ("search", opponent), rotate=True)
    won = unfinished = 0
    start = time.process_time()
    for played, seed in enumerate(seeds(0, games), 1):
        (record,) = records(job, seed)
        won += record.bots.index("search") + 1 in record.winners
        unfinished += record.status != "finished"
        if played % 10 == 0:
            print(f"  {won} of {played}, {time.process_time() - start:.0f} s", file=sys.stderr)
    rate, seconds = wilson(won, games), time.process_time() - start
    print(
        f"{name} against {opponent}: {won} of {games} ({rate.low:.1%} to {rate.high:.1%}), "
        f"{unfinished} not finished, {seconds / games:.2f} CPU seconds a game",
        flush=True,
    )
    return rate.value > TARGETS[opponent]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("matches", nargs="*", metavar="GAME:OPPONENT")
    given = parser.parse_args()
    every = [f"{game}:{opponent}" for game in ("cardtropolis", "capek") for opponent in TARGETS]
    passed = [match(*each.split(":"), given.games) for each in given.matches or every]
    sys.exit(not all(passed))
