"""A choice of several things that is being made card by card. `selection` has the rules for it."""

from collections.abc import Callable
from typing import Any

from attrs import define

from cardwright import limits
from cardwright.engine.moves import Labels, Move, Option


class PlainPicks(dict[Any, Move]):
    """The move that picks each item, made when first wanted and then shared by all states."""

    def __init__(self, option: Option) -> None:
        self._option = option

    def __missing__(self, item: Any) -> Move:
        move = Move(self._option, (item,))
        if len(self) < limits.CARDS:
            self[item] = move
        return move


@define(eq=False)
class SelectionMoves:
    """The moves by which one selection of one option is asked card by card."""

    open: Option
    add: Option
    done: Move
    plain: PlainPicks


@define(eq=False)
class Selection:
    steps: SelectionMoves
    #: One after another, with twins side by side.
    pool: tuple[Any, ...]
    #: For each item, its group's number. None when there are no twins.
    group_of: dict[Any, int] | None
    labels: Labels | None
    fewest: int
    most: int
    #: Given the position, a list, a combination and its labels, adds the moves that it allows.
    finish: Callable[..., None]
    #: See `compile.bounds`. None when no later line can turn a combination down.
    hopeful: Callable[..., bool] | None


@define(eq=False)
class Picking:
    """A selection under way. Copies of a state share it, so each step makes a new one."""

    selection: Selection
    picked: tuple[Any, ...]
    #: The moves made since the question was asked.
    moves: tuple[Move, ...]
