"""Comparing the variables that two games share."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from cardwright.engine.layout import Layout, Variable
from cardwright.engine.position import Position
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
    theirs = {(variable.name, variable.per): variable for variable in new.variables}
    return [
        (mine, theirs[key]) for mine in old.variables if (key := (mine.name, mine.per)) in theirs
    ]


def labels(variable: Variable, seats: int) -> Iterator[tuple[str, int]]:
    """For a variable of the game or per player: each name that it goes by, and its slot."""
    if variable.per == "game":
        yield variable.name, variable.slot
    elif variable.per == "player":
        for seat in range(1, seats + 1):
            yield f"{variable.name}[{seat}]", variable.slot + seat


def holder(s: Position, card: int) -> str:
    """The list in which a scenario finds the card."""
    return s.layout.zones[s.at[card]].label + ".attached" * (card in s.hosts)


def contrast(
    a: Position, mine: Variable, b: Position, theirs: Variable, names: set[str]
) -> tuple[Fact, Fact] | None:
    """How one variable differs. Of cards, only those with these names count."""
    if mine.per == "card":
        was, now = _counted(a, mine, names), _counted(b, theirs, names)
        return None if was == now else (_card_fact(mine, was, now), _card_fact(mine, now, was))
    for label, slot in labels(mine, a.layout.seats):
        sides = (
            (a, mine.type, a.slots[slot]),
            (b, theirs.type, b.slots[slot - mine.slot + theirs.slot]),
        )
        shown = [s.layout.show(kind, value) for s, kind, value in sides]
        if shown[0] != shown[1]:
            before, after = (
                Fact(f"{label} is {words}", f"expect {label} is {written(s.layout, kind, value)}")
                for words, (s, kind, value) in zip(shown, sides, strict=True)
            )
            return before, after
    return None


def _counted(s: Position, variable: Variable, names: set[str]) -> Counter[_Counted]:
    layout, kind = s.layout, variable.type
    values = s.slots[variable.slot + 1 : variable.slot + len(s.at)]
    return Counter(
        _Counted(
            holder(s, card), layout.names[card], layout.show(kind, v), written(layout, kind, v)
        )
        for card, v in enumerate(values, 1)
        if v != variable.initial and layout.names[card] in names
    )


def _card_fact(variable: Variable, mine: Counter[_Counted], theirs: Counter[_Counted]) -> Fact:
    own = mine - theirs
    card = next(iter(own or theirs - mine))
    no = "" if own else "not "
    values = f"({card.among} where it is {quoted(card.name)}).{variable.name}"
    words = f"{variable.name} of {card.name} is {no}{card.shown}"
    return Fact(words, f"expect {card.stated} {no}in {values}")
