"""Compares many games of each classic with OpenSpiel, move by move.

Usage: python -m benchmarks.agreement [GAMES] [NAME]... [--players N]
"""

import sys

import click

from harness.openspiel import CLASSICS, Disagreement, compare


@click.command()
@click.argument("games", type=click.IntRange(min=1), default=1000)
@click.argument("names", type=click.Choice(sorted(CLASSICS)), nargs=-1)
@click.option("--players", type=int, help="How many play, in the games that are named.")
def main(games: int, names: tuple[str, ...], players: int | None) -> None:
    agreed, parameters = True, {"players": players} if players else {}
    for name in names or CLASSICS:
        try:
            decisions, reached = compare(name, games, **parameters)
        except Disagreement as disagreement:
            click.echo(f"{name:<14}{disagreement}")
            agreed = False
            continue
        click.echo(f"{name:<14}{games:,} games agree, in {decisions:,} decisions")
        for landmark, count in reached.items():
            click.echo(f"{count:>20,} with {landmark}")
    sys.exit(0 if agreed else 1)


if __name__ == "__main__":
    main()
