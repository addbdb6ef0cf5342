"""This checkout's speed beside that of an earlier commit, in one run.

Usage: python -m benchmarks.against REVISION

Each side is a process of its own that uses only the public API. They take turns in short rounds,
and each figure is that side's best round in CPU time.
"""

import random
import sys
import time
from functools import cache

import cardwright

ROUNDS = 25
SHORT = {"hearts": ["single_hand"], "crazy_eights": ["benchmark"]}


@cache
def loaded(name):
    return cardwright.load(name, None, SHORT.get(name, []))


@cache
def midgame(name, moves):
    state, rng = loaded(name).start(1), random.Random(1)
    for _ in range(moves):
        state.play(rng.choice(state.moves()))
    return state


def games(name, count):
    choice = random.Random(1).choice
    for seed in range(count):
        state = loaded(name).start(seed)
        while state.result is None:
            state.play(choice(state.moves()))


def often(times, work):
    return lambda: [work(number) for number in range(times)]


JOBS = {
    "Random Hearts": lambda: games("hearts", 400),
    "Random Crazy Eights": lambda: games("crazy_eights", 300),
    "Random Leduc": lambda: games("leduc_poker", 4000),
    "Random Cardtropolis": lambda: games("cardtropolis", 4),
    "Random Capek": lambda: games("capek", 8),
    "copy() in Hearts": often(20_000, lambda _: midgame("hearts", 38).copy() and None),
    "sample() in Cardtropolis": often(
        100, lambda n: midgame("cardtropolis", 40).copy().sample(1, n)
    ),
    "view() in Cardtropolis": often(100, lambda _: midgame("cardtropolis", 40).view(1)),
    "view() in Capek": often(100, lambda _: midgame("capek", 40).view(1)),
    "search in Capek": often(
        3,
        lambda n: cardwright.make_bot("search:50", n).choose(
            cardwright.Decision(midgame("capek", 40))
        ),
    ),
    "Loading and starting Capek": lambda: cardwright.load("capek").start(1),
}


def serve():
    for line in sys.stdin:
        start = time.process_time()
        JOBS[line.strip()]()
        print(time.process_time() - start, flush=True)


def main(revision):
    # The processes that this starts cannot import `benchmarks`.
    from benchmarks import earlier

    with earlier.process(__file__, revision) as before, earlier.process(__file__) as after:
        for job in JOBS:
            rounds = [[float(earlier.ask(x, job)) for x in (before, after)] for _ in range(ROUNDS)]
            then, now = map(min, zip(*rounds, strict=True))
            print(f"{job}: {now / then:.2f}x the time of {revision}", flush=True)


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main(*sys.argv[1:])
