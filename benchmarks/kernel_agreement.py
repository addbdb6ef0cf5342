"""The kernel against the engine, over every bundled game and variant and many random rulebooks.

Usage: python -m benchmarks.kernel_agreement [GAMES OF EACH] [RANDOM RULEBOOKS]

A game that has no kernel counts as a failure.
"""

import sys

import cardwright
from cardwright.project.bundled import RULEBOOKS, bundled_games
from harness import kernel
from harness.random_rulebooks import loaded, rulebook


def games(rulebooks):
    for name in bundled_games():
        yield name, cardwright.load(name)
        for path in sorted((RULEBOOKS / name / "variants").glob("*.rules")):
            yield f"{name} + {path.stem}", cardwright.load(name, None, [path])
    for seed in range(rulebooks):
        yield f"random rulebook {seed}", loaded(rulebook(seed))


def main(each=10, rulebooks=200):
    compared = decisions = failures = 0
    for name, game in games(rulebooks):
        compared += 1
        try:
            if lack := kernel.lack(game):
                raise kernel.Disagreement(lack)
            decisions += sum(kernel.compare(game, seed) for seed in range(each))
        except kernel.Disagreement as difference:
            failures += 1
            print(f"{name}: {difference}", flush=True)
    print(f"{compared} rulebooks, {decisions:,} decisions, {failures} failures")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
