"""Matching the moves of two games, and choosing among them."""

from collections.abc import Collection, Sequence
from random import Random

from cardwright.engine.moves import Move, described, picks_the_same


def matched(
    leader: Sequence[Move], follower: Sequence[Move], same_ids: bool
) -> tuple[list[tuple[Move, Move]], list[Move], list[Move]]:
    """The moves that both have, in pairs; then those of the leader alone, and of the follower."""
    if same_ids and len(leader) == len(follower) and all(map(picks_the_same, leader, follower)):
        return [*zip(leader, follower, strict=True)], [], []
    mine, theirs = ({_key(move): move for move in moves} for moves in (leader, follower))
    return (
        [(move, theirs[key]) for key, move in mine.items() if key in theirs],
        [move for key, move in mine.items() if key not in theirs],
        [move for key, move in theirs.items() if key not in mine],
    )


def _key(move: Move) -> tuple[object, ...]:
    """Its parts, but for the order within a selection, which follows that of the declarations."""
    seen = described(move)
    return seen.verb, seen.ending, *(tuple(sorted(phrase.labels)) for phrase in seen.phrases)


def any_move(moves: Sequence[Move], rng: Random, favoured: Collection[str] = ()) -> Move:
    """An action at random and then one of its moves, so that forty ways to discard do not drown
    out the one way to build. Half the time, a move with a favoured card comes first."""
    if favoured and rng.random() < 0.5:
        moves = [move for move in moves if any(c in favoured for c in move.cards)] or moves
    by_action: dict[str, list[Move]] = {}
    for move in moves:
        by_action.setdefault(move.action, []).append(move)
    return rng.choice(by_action[rng.choice(sorted(by_action))])
