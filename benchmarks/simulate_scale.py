"""How `simulate` scales: its speed on two processes against one, and its memory over many games.

Run it on an idle machine with two cores or more. It takes about three minutes.
"""

import os
import subprocess
import sys
import time

SPEED_UP = 1.7
#: How long the run on one process should take, so that starting the workers (a second) and the
#: last long game count for little.
SECONDS = 90


def simulate(game, bot, games, jobs):
    """The whole command's output, its time on the clock, and its peak memory."""
    command = [sys.executable, "-m", "cardwright", "simulate", game, "--json"]
    command += ["--seats", bot, "--games", str(games), "--jobs", str(jobs)]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"this failed: {' '.join(command)}")
    return output, time.perf_counter() - start, usage.ru_maxrss


def speed():
    idle = simulate("cardtropolis", "greedy", 1, 1)[1]
    games = round(SECONDS * 10 / (simulate("cardtropolis", "greedy", 11, 1)[1] - idle))
    (alone, one, _), (shared, two, _) = (
        simulate("cardtropolis", "greedy", games, n) for n in (1, 2)
    )
    print(f"{games} games: {one:.1f} s on one process, {two:.1f} s on two: {one / two:.2f} times")
    print(f"The results are {'the same' if alone == shared else 'DIFFERENT'}.")
    return alone == shared and one / two >= SPEED_UP


def memory():
    few, many = (simulate("kuhn_poker", "random", games, 2)[2] for games in (5_000, 50_000))
    print(f"Peak memory over 50,000 games is {many / few:.2f} times that over 5,000.")
    return many / few < 1.1


if __name__ == "__main__":
    parts = {"speed": speed, "memory": memory}
    sys.exit(not all([parts[name]() for name in sys.argv[1:] or parts]))  # noqa: C419
