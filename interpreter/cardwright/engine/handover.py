"""Giving a position the stays and lasting effects of another, under slightly different rules."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence

from cardwright.engine import abilities, ledgers
from cardwright.engine.abilities import Line
from cardwright.engine.layout import Layout
from cardwright.engine.position import Position


def hand_over(source: Position, s: Position, cards: Mapping[int, int]) -> bool:
    """`cards` gives this position's card for each of the other's. False if it cannot be done."""
    theirs, ours = source.layout.abilities, s.layout.abilities
    rows = [*ledgers.lasting_rows(source)]
    kinds = {key: kind for kind, key in enumerate(_keys(ours.lines))}
    keys = dict(zip(theirs.lines, _keys(theirs.lines), strict=True))
    if rows and (_words(source.layout) != _words(s.layout)):
        return False
    if any(keys[row.line] not in kinds for row in rows):
        return False
    for by_theirs, by_ours in ((theirs.ages, ours.ages), (theirs.first_owners, ours.first_owners)):
        if by_theirs is not None and by_ours is not None:
            for card, own in cards.items():
                s.slots[by_ours + own] = source.slots[by_theirs + card]
    if theirs.clock is not None and ours.clock is not None:
        s.slots[ours.clock] = max(s.slots[ours.clock], source.slots[theirs.clock])
    if ours.lasting is None:
        return True
    held = [
        tuple(tuple(cards[card] for card in cell if card in cards) for cell in row.cards)
        for row in rows
    ]
    if any(not cells[x] for row, cells in zip(rows, held, strict=True) for x in row.line.needs):
        return False
    s.slots[ours.lasting + abilities.KINDS] = tuple(kinds[keys[row.line]] for row in rows)
    s.slots[ours.lasting + abilities.AGES] = tuple(row.age for row in rows)
    s.slots[ours.lasting + abilities.CARDS] = tuple(held)
    s.slots[ours.lasting + abilities.OTHERS] = tuple(row.others for row in rows)
    ledgers.settle_faces(s)
    return True


def _keys(lines: Sequence[Line]) -> list[Hashable]:
    """A line goes by its rule, what its rows hold, and how many such lines come before it."""
    times, found = Counter[Hashable](), list[Hashable]()
    for line in lines:
        key = line.rule, line.role, line.needs, line.shape
        times[key] += 1
        found.append((key, times[key]))
    return found


def _words(layout: Layout) -> tuple[object, ...]:
    """A row holds names, zones and enum values by number, so those must be numbered alike."""
    faces, zones = [x.name for x in layout.faces], [x.label for x in layout.zones]
    return faces, zones, layout.kinds, layout.enums
