"""This checkout's speed beside that of an earlier commit, in one run.

Usage: python -m benchmarks.against REVISION

Each side is a process of its own that uses only the public API. They take turns in short rounds,
and each figure is that side's best round in CPU time.
"""

import io
import os
import random
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import cardwright

ROOT = Path(__file__).resolve().parent.parent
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
        lambda n: cardwright.make_bot("search", n).choose(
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


def seconds(side, job):
    print(job, file=side.stdin, flush=True)
    return float(side.stdout.readline())


def main(revision):
    with tempfile.TemporaryDirectory() as earlier, ExitStack() as stack:
        archive = subprocess.check_output(["git", "archive", revision], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(earlier, filter="data")
        sides = [
            stack.enter_context(
                subprocess.Popen(
                    [sys.executable, __file__, "--serve"],
                    env=os.environ | {"PYTHONPATH": str(Path(root, "interpreter"))},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
            for root in (earlier, ROOT)
        ]
        for job in JOBS:
            rounds = [[seconds(side, job) for side in sides] for _ in range(ROUNDS)]
            then, now = map(min, zip(*rounds, strict=True))
            print(f"{job}: {now / then:.2f}x the time of {revision}", flush=True)


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main(*sys.argv[1:])
