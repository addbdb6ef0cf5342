"""A state in a few lines of text, as the referee sees it."""

from collections.abc import Mapping

from cardwright.engine import view
from cardwright.engine.observation import REFEREE
from cardwright.engine.observer import table_of
from cardwright.engine.state import State


def sketch(state: State, undecided: Mapping[int, frozenset[int]] | None = None) -> str:
    """`undecided` has, by zone, the cards whose places chance has yet to decide."""
    table, lines = table_of(state, REFEREE), [repr(state)]
    for each in table.zones:
        open_to_chance = (undecided or {}).get(each.zone.number, ())
        names = ["?" if x.number in open_to_chance else view.listed(x) for x in each.cards]
        if names:
            lines.append(f"{each.zone.label}: {', '.join(names)}")
    lines += [
        f"{x.label} = {view.in_words(table.layout, x.variable.type, x.value)}"
        for x in table.variables
    ]
    return "\n".join(lines)
