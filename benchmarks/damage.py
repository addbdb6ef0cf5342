"""Damages the bundled rulebooks thousands of times: `python -m benchmarks.damage [COUNT] [FIRST]`.

Each result must load and play, or get a located message. A traceback, or a try that takes more
than 20 seconds of CPU time, is printed with its seed and the damage, and the exit status is 1.
"""

import difflib
import signal
import sys
import traceback
from collections import Counter

from cardwright.project.bundled import RULEBOOKS
from harness.damage import damaged, outcome

SECONDS = 20


class Hang(BaseException):
    pass


def interrupt(*_):
    raise Hang


def show(seed):
    sources, name = damaged(seed)
    sound = (RULEBOOKS.parent / name.removeprefix("cardwright/")).read_text(encoding="utf-8")
    changes = difflib.unified_diff(sound.split("\n"), sources.files[name].split("\n"), n=0)
    print(f"seed {seed}: {name}", *[*changes][2:], traceback.format_exc(-3), sep="\n", flush=True)


def main(count=3000, first=0):
    signal.signal(signal.SIGVTALRM, interrupt)
    outcomes, sizes = Counter(), Counter()
    for seed in range(first, first + count):
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
        try:
            found, errors = outcome(seed)
        except (Exception, Hang):
            found, errors = "BROKE", []
            show(seed)
        outcomes[found] += 1
        sizes[min(len(errors), 4)] += found == "refused"
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    print(", ".join(f"{found}: {times}" for found, times in outcomes.most_common()))
    print("refused with 1, 2, 3, and 4 or more errors:", *(sizes[size] for size in range(1, 5)))
    return outcomes["BROKE"] > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
