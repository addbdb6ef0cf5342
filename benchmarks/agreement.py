"""Compares many random games of each classic with OpenSpiel, move by move.

Usage: python benchmarks/agreement.py [GAMES]
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

import click

from reference import CLASSICS, Disagreement, compare


@click.command()
@click.argument("games", type=click.IntRange(min=1), default=2000)
def main(games: int) -> None:
    agreed = True
    for name in CLASSICS:
        try:
            click.echo(f"{name:<14}{games:,} games agree, in {compare(name, games):,} decisions")
        except Disagreement as disagreement:
            click.echo(f"{name:<14}{disagreement}")
            agreed = False
    sys.exit(0 if agreed else 1)


if __name__ == "__main__":
    main()
