"""Comparing the variables that two games share."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from cardwright.engine import view
from cardwright.engine.layout import Layout, Per, Variable, Zone
from cardwright.engine.observation import (
    SeenCard,
    Table,
)
from cardwright.syntax.scenario_builder import quoted
from cardwright.tools.diff.findings import Fact, written


class _Counted(NamedTuple):
    """A card whose variable has left its first value."""

    #: Where a scenario finds it.
    among: str
    name: str
    shown: str
    stated: str


def shared(old: Layout, new: Layout) -> list[tuple[Variable, Variable]]:
    def key(variable: Variable) -> tuple[object, ...]:
        return variable.name, variable.per, variable.holders

    theirs = {key(variable): variable for variable in new.variables}
    return [(mine, theirs[key(mine)]) for mine in old.variables if key(mine) in theirs]


def holder(zone: Zone, card: SeenCard) -> str:
    """The list in which a scenario finds the card."""
    return f"{zone.label}.attached" if card.host else zone.label


def contrast(
    a: Table, mine: Variable, b: Table, theirs: Variable, names: set[str]
) -> tuple[Fact, Fact] | None:
    """How one variable differs. Of cards, only those with these names count."""
    if mine.per == Per.CARD:
        was, now = _counted(a, mine, names), _counted(b, theirs, names)
        return None if was == now else (_card_fact(mine, was, now), _card_fact(mine, now, was))
    for before, after in zip(_facts(a, mine), _facts(b, theirs), strict=True):
        if before.words != after.words:
            return before, after
    return None


def _facts(table: Table, variable: Variable) -> Iterator[Fact]:
    layout, kind = table.layout, variable.type
    for each in table.variables:
        if each.variable is variable:
            words = f"{each.label} is {view.in_words(layout, kind, each.value)}"
            yield Fact(words, f"expect {each.label} is {written(layout, kind, each.value)}")


def _counted(table: Table, variable: Variable, names: set[str]) -> Counter[_Counted]:
    layout, kind = table.layout, variable.type
    return Counter(
        _Counted(
            holder(zone, card),
            card.name,
            view.in_words(layout, kind, value),
            written(layout, kind, value),
        )
        for zone, card in table.cards()
        for changed, value in card.variables
        if changed is variable and card.name in names
    )


def _card_fact(variable: Variable, mine: Counter[_Counted], theirs: Counter[_Counted]) -> Fact:
    own = mine - theirs
    card = next(iter(own or theirs - mine))
    no = "" if own else "not "
    values = f"({card.among} where it is {quoted(card.name)}).{variable.name}"
    words = f"{variable.name} of {card.name} is {no}{card.shown}"
    return Fact(words, f"expect {card.stated} {no}in {values}")
