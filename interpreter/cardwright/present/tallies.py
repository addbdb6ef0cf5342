"""The variables and worked-out figures of a table in words, for any screen."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from cardwright.engine.observation import Display
from cardwright.engine.values import NUMBER
from cardwright.present.wording import Wording, spoken


class Tally(NamedTuple):
    label: str
    #: By seat, or under 0 for the game. A seat that has nothing to show is left out.
    texts: dict[int, str]
    #: It is a yes or a no, so its label says it all.
    is_flag: bool = False
    is_figure: bool = False


def tallies(display: Display, wording: Wording) -> list[Tally]:
    """A variable that is `no` or `nothing` says too little to take room."""
    return [tally for tally in _all(display, wording) if tally.texts]


def _all(display: Display, wording: Wording) -> Iterator[Tally]:
    for label, figures in groupby(display.figures, lambda each: each.label):
        yield Tally(label, {each.owner: each.text for each in figures if each.text}, is_figure=True)
    for variable, seen in groupby(display.variables, lambda each: each.variable):
        values = {each.owner: each.value for each in seen if each.value or variable.type == NUMBER}
        texts = {owner: wording.value(variable.type, value) for owner, value in values.items()}
        yield Tally(spoken(variable.name), texts, any(value is True for value in values.values()))
