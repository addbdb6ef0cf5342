"""Matching the moves of two games, and choosing among them."""

from collections.abc import Collection, Sequence
from random import Random

from cardwright.engine.moves import Move, option_of, phrases
from cardwright.engine.position import Position


def matched(
    leader: Position, follower: Position, same_ids: bool
) -> tuple[list[tuple[Move, Move]], list[Move], list[Move]]:
    """The moves that both have, in pairs; then those of the leader alone, and of the follower."""
    if same_ids and _raw(leader) == _raw(follower):
        return [*zip(leader.legal, follower.legal, strict=True)], [], []
    mine, theirs = ({_key(move): move for move in s.legal} for s in (leader, follower))
    return (
        [(move, theirs[key]) for key, move in mine.items() if key in theirs],
        [move for key, move in mine.items() if key not in theirs],
        [move for key, move in theirs.items() if key not in mine],
    )


def _raw(s: Position) -> list[object]:
    return [(move._option.verb, move._values, move._labels) for move in s.legal]


def _key(move: Move) -> tuple[object, ...]:
    """Its text, but for the order within a selection, which follows that of the declarations."""
    verb, *parts = phrases(move)
    words = (pick.word for pick in option_of(move).picks)
    picks = (part.removeprefix(next(words, "")).strip().split(", ") for part in parts)
    return verb, *(tuple(sorted(pick)) for pick in picks)


def in_the_order_of(model: Move, move: Move, s: Position) -> Move:
    """The move, made legal with each selection in the model's order.

    Selected cards go onto a pile in the order of their declarations. That is not a rule of the
    game, so a table with its rows sorted must not count as a difference.
    """
    layout, values = option_of(model).layout, [*move._values]
    for place, pick in enumerate(option_of(model).picks):
        if pick.type.depth and pick.type == option_of(move).picks[place].type:
            order = [layout.show(pick.type.item, item) for item in model._values[place]]
            shown = {item: s.layout.show(pick.type.item, item) for item in values[place]}
            if sorted(order) == sorted(shown.values()) and order != [*shown.values()]:
                ranks = {item: order.index(name) for item, name in shown.items()}
                values[place] = tuple(sorted(ranks, key=ranks.__getitem__))
    if (*values,) != move._values:
        move = Move(option_of(move), (*values,), move._labels)
        s.legal = (move,)
    return move


def any_move(moves: Sequence[Move], rng: Random, favoured: Collection[str] = ()) -> Move:
    """An action at random and then one of its moves, so that forty ways to discard do not drown
    out the one way to build. Half the time, a move with a favoured card comes first."""
    if favoured and rng.random() < 0.5:
        moves = [move for move in moves if any(c in favoured for c in move.cards)] or moves
    by_action: dict[str, list[Move]] = {}
    for move in moves:
        by_action.setdefault(move.action, []).append(move)
    return rng.choice(by_action[rng.choice(sorted(by_action))])
