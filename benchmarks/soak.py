"""Plays seeded random games of Cardtropolis and Capek, and checks the table at every decision.

It also plays each set of the four published Cardtropolis variants in every stacking order.

Usage: python -m benchmarks.soak [--games 1000]
"""

import statistics
from itertools import permutations

import click

import cardwright
from harness.published import COMBINATIONS, PLAYERS, check_orders, checked_game


def soak(name, games):
    loaded = [cardwright.load(name, players=players) for players in PLAYERS[name]]
    turns = {players: [] for players in PLAYERS[name]}
    for seed in range(games):
        game = loaded[seed % len(loaded)]
        try:
            turns[game.players].append(checked_game(game, seed).turn)
        except Exception as error:
            error.add_note(f"in {game} with seed {seed}")
            raise
    for players, counts in turns.items():
        if counts:
            print(
                f"{name}, {players} players: {len(counts)} games, "
                f"median {statistics.median(counts):g} turns, longest {max(counts)}"
            )


@click.command()
@click.option("--games", type=click.IntRange(min=1), default=1000, help="Of each game.")
def main(games):
    for name in PLAYERS:
        soak(name, games)
    for seed, chosen in enumerate(COMBINATIONS):
        check_orders(permutations(chosen), seed)
    print(f"cardtropolis: {len(COMBINATIONS)} sets of variants play alike in every order")


if __name__ == "__main__":
    main()
