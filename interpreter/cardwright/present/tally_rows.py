"""Tallies as text: one after another, or in a grid with a column for each seat."""

from collections.abc import Sequence

from rich.cells import cell_len

from cardwright.present.styled_text import FAINT, StyledLine, padded, styled, width_of
from cardwright.present.tallies import Tally
from cardwright.present.wording import Wording

#: A longer text would crowd out the other seats.
_WIDEST_CELL = 16


def in_line(tally: Tally, wording: Wording, is_brief: bool = False) -> StyledLine:
    """`Pot: 12`, `stack: 98 (you), 99 (seat 2)`, or in brief `stack: 98, 99`."""
    label, texts = tally.label, tally.texts
    if 0 in texts or wording.layout.seats == 1:
        return styled(label if tally.is_flag else f"{label}: {', '.join(texts.values())}")
    if tally.is_flag:
        return styled(f"{label}: {', '.join(map(wording.seat, texts))}")
    has_lists = any("," in text for text in texts.values())
    if is_brief and len(texts) == wording.layout.seats and not has_lists:
        return styled(f"{label}: {', '.join(texts.values())}")
    each = (f"{text} ({wording.seat(seat)})" for seat, text in texts.items())
    return styled(f"{label}: {('; ' if has_lists else ', ').join(each)}")


def suits_grid(tally: Tally) -> bool:
    return 0 not in tally.texts and max(map(cell_len, tally.texts.values())) <= _WIDEST_CELL


def grid(tallies: Sequence[Tally], wording: Wording, width: int, gutter: int) -> list[StyledLine]:
    """Empty if it does not fit."""
    seats = range(1, wording.layout.seats + 1)
    labels = [StyledLine(), *(styled(tally.label) for tally in tallies)]
    gutter = max(gutter, *(width_of(label) + 2 for label in labels))
    for is_brief in (False, True):
        headings = [wording.seat(seat) for seat in seats]
        if is_brief:
            headings = [heading.removeprefix("seat ") for heading in headings]
        cells = [
            [styled(heading, FAINT) for heading in headings],
            *([styled(tally.texts.get(seat, "-")) for seat in seats] for tally in tallies),
        ]
        widths = [max(map(width_of, column)) + 2 for column in zip(*cells, strict=True)]
        if gutter + len(seats) * max(widths) <= width:
            widths = [max(widths)] * len(seats)
        if gutter + sum(widths) - 2 <= width:
            return [
                padded(label, gutter)
                + [x for cell in zip(row, widths, strict=True) for x in padded(*cell)]
                for label, row in zip(labels, cells, strict=True)
            ]
    return []
