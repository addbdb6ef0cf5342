"""The kernel's speed, as ratios of CPU time in one run: `python -m benchmarks.kernel [GAMES]`.

Bots play whole two-player games here and at the release, in turn. The two choose differently and
so play games of other lengths, and each figure is the time for a decision with a real choice, the
referee's work included. Compiling is left out, and is given by itself.
"""

import json
import sys
import time

import pyspiel

import cardwright
from benchmarks import bot_process, earlier
from cardwright.game import unstarted
from cardwright.kernel.access import kernel_for
from cardwright.kernel.handover import Handover
from harness.openspiel.comparison import pair

#: For each of the release's games, this checkout plays so many.
MORE_GAMES = 5
HANDS, ROUNDS = 2000, 9


def call(side, *words):
    return json.loads(earlier.ask(side, json.dumps(words)))


def against_the_release(games):
    script = bot_process.__file__
    with earlier.process(script, earlier.RELEASE) as then, earlier.process(script) as now:
        for name, theirs, ours in (
            ("cardtropolis", "search:50", "search:50"),
            ("capek", "search:50", "search:50"),
            ("cardtropolis", "greedy", "search"),
            ("capek", "greedy", "search"),
        ):
            for side in (then, now):
                call(side, "timed_game", name, 0, "greedy")
            slow, fast = [], []
            for seed in range(1, games + 1):
                slow.append(call(then, "timed_game", name, seed, theirs))
                for other in range(seed, MORE_GAMES * games + 1, games):
                    fast.append(call(now, "timed_game", name, other, ours))
            before, after = (sum(x for x, _ in xs) / sum(n for _, n in xs) for xs in (slow, fast))
            print(
                f"{name}: {ours} {after * 1000:.2f} ms, the release's {theirs} "
                f"{before * 1000:.2f} ms: {before / after:.1f} times the speed",
                flush=True,
            )


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def random_hearts():
    ours, theirs = pair("hearts")
    state = unstarted(ours, 0)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]

    def in_openspiel():
        for seed in range(HANDS):
            pyspiel.evaluate_bots(theirs.new_initial_state(), bots, seed)

    with kernel_for(state).machine() as machine:
        handover = Handover(machine)
        position = handover.position(state._position, [0] * len(state._position.at))  # noqa: SLF001
        machine.write(handover.image)

        def in_the_kernel():
            assert machine.call("play_at_random", position, HANDS, 1) >= 52 * HANDS

        rounds = [(seconds(in_the_kernel), seconds(in_openspiel)) for _ in range(ROUNDS)]
    here, there = (min(times) / HANDS * 1e6 for times in zip(*rounds, strict=True))
    print(
        f"A random hand of Hearts: {here:.1f} µs, OpenSpiel's evaluate_bots {there:.1f} µs: "
        f"{there / here:.2f} times the speed"
    )


def compiling():
    for name in ("kuhn_poker", "cardtropolis", "capek", "ember_duel"):
        state = cardwright.load(name).start(1)
        what = "the runtime and kuhn_poker" if name == "kuhn_poker" else name
        print(f"Compiling {what}: {seconds(lambda state=state: kernel_for(state)):.2f} s")


if __name__ == "__main__":
    compiling()
    random_hearts()
    against_the_release(int(sys.argv[1]) if sys.argv[1:] else 6)
