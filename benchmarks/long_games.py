"""What a late move costs against an early one, in the commands that follow a game step by step.

The game's table stays the same size, so only its length differs. It takes about half a minute.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import cardwright

MOVES, SAMPLE = 4000, 200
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
    """Types the line again and again, and times each up to the next prompt."""
    command = [sys.executable, "-m", "cardwright", *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    times = []
    with subprocess.Popen(command, **pipes) as process:
        for _ in range(MOVES):
            start = time.perf_counter()
            if not any(prompt in printed for printed in process.stdout):
                sys.exit(f"this ended early: {' '.join(command)}")
            times.append(time.perf_counter() - start)
            process.stdin.write(line)
        process.communicate()
    return median(times[:SAMPLE]), median(times[-SAMPLE:])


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
        play = ["play", rules, "--seats", "human,human"]
        found = {
            "play, piped": answer_times(play, "walk\n", "Your move"),
            "play --save": answer_times([*play, "--save", file], "walk\n", "Your move"),
            "replay --step": answer_times(["replay", file, "--step"], "\n", "Step "),
            "cardwright.save": save_times(rules, file),
        }
    for name, (early, late) in found.items():
        print(f"{name:16} {early * 1e3:.2f} ms, and {late * 1e3:.2f} ms late: {late / early:.2f}")
    return all(late / early <= MOST_RATIO for early, late in found.values())


if __name__ == "__main__":
    sys.exit(not main())
