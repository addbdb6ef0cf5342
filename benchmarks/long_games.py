"""What a late move costs against an early one, in the commands that follow a game step by step.

The game's table stays the same size, so only its length differs. It takes about 20 seconds.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import cardwright

MOVES, SAMPLE = 1000, 100
MOST_RATIO = 1.5
RULES = f"""game Treadmill
    players 2
type Stone
zone bag: hidden pile
card "Flint": Stone in bag
card "Jade": Stone in bag
variable paces per player = 0
play
    repeat {MOVES} times
        for player in seats
            turn of player
                act
action walk
    shuffle bag
    add 1 to paces[me]
action rest
    say "A rest."
define score(player) = paces[player]
"""


def answer_times(arguments, line, prompt):
    """Types the line again and again, and gives the time from each to the next prompt."""
    command = [sys.executable, "-m", "cardwright", *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(command, **pipes) as process:
        try:
            start = time.perf_counter()
            for printed in process.stdout:
                if prompt in printed:
                    yield time.perf_counter() - start
                    start = time.perf_counter()
                    process.stdin.write(line)
        finally:
            process.communicate()


def early_and_late(early, late):
    """The two games take turns, so that whatever else the machine does slows both alike."""
    with closing(early), closing(late):
        for _ in range(MOVES - SAMPLE):
            next(late)
        pairs = [(next(early), next(late)) for _ in range(SAMPLE)]
    return [*map(median, zip(*pairs, strict=True))]


def save_times(rules, file):
    """For each move of a short game, and of a long one."""
    times = []
    for moves in (1, SAMPLE, MOVES):
        state = cardwright.load(rules).start(1)
        for _ in range(moves):
            state.play("walk")
        start = time.perf_counter()
        cardwright.save(state, file)
        times.append((time.perf_counter() - start) / moves)
    return times[1:]


def main():
    with tempfile.TemporaryDirectory() as folder:
        rules, file = str(Path(folder, "treadmill.rules")), str(Path(folder, "long.json"))
        Path(rules).write_text(RULES)

        def play(*more, seats="human,human"):
            return answer_times(["play", rules, "--seats", seats, *more], "walk\n", "Your move")

        def replay():
            return answer_times(["replay", file, "--step"], "\n", "Step ")

        found = {
            "play, piped": early_and_late(play(), play()),
            "against greedy": early_and_late(*(play(seats="human,greedy") for _ in range(2))),
            "play --save": early_and_late(play("--save", f"{file}.short"), play("--save", file)),
            "replay --step": early_and_late(replay(), replay()),
            "cardwright.save": save_times(rules, file),
        }
    for name, (early, late) in found.items():
        print(f"{name:16} {early * 1e3:.2f} ms, and {late * 1e3:.2f} ms late: {late / early:.2f}")
    return all(late / early <= MOST_RATIO for early, late in found.values())


if __name__ == "__main__":
    sys.exit(not main())
