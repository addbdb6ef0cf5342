"""Plays a classic game in OpenSpiel, then here with the same deal and moves, and compares them.

OpenSpiel goes first and picks every move, so the rulebook has no say in what it is asked. For each
game, a `Classic` puts OpenSpiel's chance, actions and returns into the rulebook's words.
"""

from harness.openspiel.comparison import CLASSICS, Disagreement, compare, pair

__all__ = ["CLASSICS", "Disagreement", "compare", "pair"]
