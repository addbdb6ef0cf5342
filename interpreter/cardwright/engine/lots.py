"""Choosing one of several lists of cards, such as the melds in a hand."""

from collections.abc import Sequence
from typing import Any

from cardwright.engine.labels import alike
from cardwright.engine.lists import spend_on
from cardwright.engine.moves import Labels
from cardwright.engine.position import Position


def distinct_lots(
    s: Position, seat: int, lots: Sequence[Sequence[int]], *earlier: Any
) -> tuple[list[tuple[int, ...]], Labels]:
    """Of lists that the seat cannot tell apart, in whatever order they are, the first stands for
    all. They come in an order that gives nothing away."""
    spend_on(s, lots, 5)
    groups, labels = alike(s, seat, [card for lot in lots for card in lot], *earlier)
    group_of = {card: number for number, group in enumerate(groups) for card in group}
    found: dict[tuple[int, ...], tuple[int, ...]] = {}
    for lot in lots:
        if cards := tuple(filter(None, lot)):
            found.setdefault(tuple(sorted([group_of[card] for card in cards])), cards)
    return [found[key] for key in sorted(found)], labels
