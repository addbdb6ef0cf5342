"""A choice of several things that is being made card by card. `selection` has the rules for it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from attrs import define

from cardwright import limits
from cardwright.engine.moves import Labels, Move, Option


class PlainPicks(dict[Any, Move]):
    """The move that picks each item, made when first wanted and then shared by all states."""

    def __init__(self, option: Option) -> None:
        self.option = option

    def __missing__(self, item: Any) -> Move:
        move = Move(self.option, (item,))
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
    is_ordered: bool = False


class Trait(NamedTuple):
    """Something about a card that a ban may go by."""

    of: Callable[[int], Any]
    #: It is a number that is only added up. Otherwise each of its values is counted.
    is_added: bool


@define(eq=False)
class Totals:
    """The counts and sums by which a selection is judged. See `totals`."""

    #: Given the position and an item: what it adds to each total. The first is the count.
    terms: Callable[[Any, Any], Sequence[int]]
    #: Given the position, a total's number and its value: whether the tests on it alone pass.
    allows: Callable[[Any, int, int], bool]
    #: The totals that the other tests read.
    joint: tuple[int, ...]
    #: What the trial for bans reads. None if there is no trial.
    traits: tuple[Trait, ...] | None
    #: Whether combinations with the same totals and traits are all legal, or none.
    is_exact: bool
    #: Whether the trial is a `together`, so that bans see only the end of it.
    is_at_once: bool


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
    totals: Totals | None
    #: The `totals.Reckoning` of them, made when it is first needed.
    reckoning: Any = None


@define(eq=False)
class Picking:
    """A selection under way. Copies of a state share it, so each step makes a new one."""

    selection: Selection
    picked: tuple[Any, ...]
    #: The moves made since the question was asked.
    moves: tuple[Move, ...]
