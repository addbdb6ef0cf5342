"""Compares many random games of each classic with OpenSpiel, move by move.

Usage: python -m benchmarks.agreement [GAMES]
"""

import sys

import click

from harness.openspiel import CLASSICS, Disagreement, compare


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
