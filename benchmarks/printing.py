"""How the time of `cards` grows from 50 different cards to 500: `python -m benchmarks.printing`.

Each run is a whole command in a fresh process, and is measured in CPU time. The start of Python and
its libraries is also timed, and a second ratio leaves it out.
"""

import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

GAME = """game Many
    players 1
type Hero: cost, attack, health
zone deck: hidden pile
play
    shuffle deck
"""
CARD = '''card "Hero {0}": Hero in deck, cost {0}, attack 2, health 3
    """When this enters, draw {0} cards, and then discard as many."""
'''


def seconds(*arguments: str) -> tuple[float, int]:
    """With the most memory that any command has taken so far, in megabytes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "cardwright", "cards", *arguments]
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    taken = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return taken, after.ru_maxrss // 1024


def main() -> None:
    start, _ = seconds("--help")
    print(f"Starting takes {start:.2f} s.")
    with TemporaryDirectory() as folder:
        for form in sys.argv[1:] or ("pdf", "tts", "png"):
            times = []
            for count in (50, 500):
                game = Path(folder, "many.rules")
                game.write_text(GAME + "".join(map(CARD.format, range(count))), encoding="utf-8")
                output = Path(folder, f"{count}.pdf" if form == "pdf" else f"{form}{count}")
                taken, memory = seconds(str(game), "--format", form, "--output", str(output))
                times.append(taken)
            few, many = times
            print(
                f"{form}: {few:.1f} s for 50, {many:.1f} s for 500: {many / few:.1f} times, or "
                f"{(many - start) / (few - start):.1f} without the start. Memory: {memory} MB."
            )


if __name__ == "__main__":
    main()
