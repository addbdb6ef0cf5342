"""Holds the fast and the traced build to the reference one, on many random rulebooks.

Usage: python -m benchmarks.builds [COUNT] [FIRST]
"""

import sys

from cardwright.game import Build
from harness import random_rulebooks
from harness.builds import Difference, compare


def main(count=1000, first=0):
    decisions = differing = 0
    for seed in range(first, first + count):
        text = random_rulebooks.rulebook(seed)
        reference = random_rulebooks.loaded(text, Build.REFERENCE)
        for build in (Build.FAST, Build.TRACED):
            game = random_rulebooks.loaded(text, build)
            try:
                decisions += sum(compare(game, reference, deal) for deal in range(3))
            except Difference as difference:
                differing += 1
                print(f"rulebook {seed}, {build.name.lower()} build: {difference}", flush=True)
    print(f"{count} rulebooks, {decisions:,} decisions, {differing} differences")
    return differing > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
