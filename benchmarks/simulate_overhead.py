"""The CPU time of `simulate` on random hands of Hearts, against the same number through the API."""

import json
from random import Random
from statistics import median
from time import process_time

from click.testing import CliRunner

import cardwright
from cardwright.frontends.cli.main import main

HANDS, ROUNDS = 4000, 5
COMMAND = ["simulate", "hearts", "--set", "limit=1", "--seats", "random", "--jobs", "1", "--json"]


def bare():
    game, rng = cardwright.load("hearts", options={"limit": 1}), Random(1)
    for seed in range(1, HANDS + 1):
        state = game.start(seed)
        while state.result is None:
            state.play(rng.choice(state.moves()))


def simulated():
    done = CliRunner().invoke(main, [*COMMAND, "--games", str(HANDS)], catch_exceptions=False)
    assert json.loads(done.stdout)["actions"]["play"] == 52 * HANDS


def seconds(work):
    start = process_time()
    work()
    return process_time() - start


if __name__ == "__main__":
    pairs = [(seconds(simulated), seconds(bare)) for _ in range(ROUNDS)]
    ours, theirs = (1e6 * median(side) / HANDS for side in zip(*pairs, strict=True))
    ratio = median(one / other for one, other in pairs)
    print(f"A hand takes {ours:.0f} µs in simulate, and {theirs:.0f} µs bare: {ratio:.2f} times.")
