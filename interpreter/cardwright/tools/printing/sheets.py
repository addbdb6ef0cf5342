"""A PDF to print at home: sheets of cards with cut marks, each followed by its backs.

The cards of a sheet touch, so one cut serves two of them. The grid lies in the very middle of the
paper, and so a sheet of backs is the mirror image of its fronts.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import frozen

from cardwright.present.faces.description import CardFace
from cardwright.project.face_words import SIZES
from cardwright.tools.printing.order import Item, by_size, every_copy
from cardwright.tools.printing.press import POINTS_AN_INCH, TEMPLATES, Press
from cardwright.tools.printing.proofs import Side

_MILLIMETRE = POINTS_AN_INCH / 25.4
#: Every length here is in points.
PAPERS = {"a4": (210 * _MILLIMETRE, 297 * _MILLIMETRE), "letter": (612.0, 792.0)}
_LEAST_MARGIN = POINTS_AN_INCH / 4
#: How far a design goes on past an outer cut. Backs get more, as printers shift the second side.
_FRONT_BLEED, _BACK_BLEED = 1 * _MILLIMETRE, 2.5 * _MILLIMETRE
#: A mark that came nearer to the paper's edge would make some viewers shrink the page.
_MARK_LENGTH, _MARK_CLEARANCE = 4 * _MILLIMETRE, 3 * _MILLIMETRE
#: Without it, a hair of bare paper can show between two cards, and would mark their backs.
_OVERLAP = 0.3
_CAPTION_HEIGHT = 9

#: A column and a row.
_Cell = tuple[int, int]
_Line = tuple[float, float, float, float]


@frozen
class _Grid:
    columns: int
    rows: int
    #: Of one card.
    width: float
    height: float
    #: The margins, which are the same at the right and at the foot.
    left: float
    top: float

    def corner(self, column: int, row: int) -> tuple[float, float]:
        return self.left + column * self.width, self.top + row * self.height


def sheets_pdf(
    press: Press, items: Sequence[Item], title: str, paper: str, with_backs: bool
) -> tuple[bytes, int]:
    """With the number of sheets of paper that it takes."""
    sheets = [*_filled(items, paper)]
    pages = []
    for number, (grid, cards) in enumerate(sheets, 1):
        fronts = {(at % grid.columns, at // grid.columns): card for at, card in enumerate(cards)}
        caption = f"Print at actual size · Sheet {number} of {len(sheets)}"
        pages.append(
            _page(press, grid, {**fronts}, _FRONT_BLEED, f"{caption} · {title}")
            | {"cuts": _cuts(grid, [*fronts]), "marks": _marks(grid, [*fronts])}
        )
        if with_backs:
            backs = {(grid.columns - 1 - x, y): card.back for (x, y), card in fronts.items()}
            caption = f"Back of sheet {number} · Flip on the long edge, and cut from the front"
            pages.append(_page(press, grid, {**backs}, _BACK_BLEED, caption))
    width, height = PAPERS[paper]
    job = {"title": title, "width": width, "height": height, "sheets": pages}
    return press.pdf(TEMPLATES / "sheets.typ", job), len(sheets)


def _filled(items: Sequence[Item], paper: str) -> Iterator[tuple[_Grid, list[CardFace]]]:
    for size, group in by_size(items).items():
        grid, cards = _grid(size, paper), every_copy(group)
        room = grid.columns * grid.rows
        for start in range(0, len(cards), room):
            yield grid, cards[start : start + room]


def _grid(size: str, paper: str) -> _Grid:
    if paper == "letter":
        width, height = (side * POINTS_AN_INCH for side in SIZES[size].inches)
    else:
        width, height = (side * _MILLIMETRE for side in SIZES[size].millimetres)
    across, down = PAPERS[paper]
    columns = int((across - 2 * _LEAST_MARGIN) // width)
    rows = int((down - 2 * _LEAST_MARGIN) // height)
    left, top = (across - columns * width) / 2, (down - rows * height) / 2
    return _Grid(columns, rows, width, height, left, top)


def _page(
    press: Press, grid: _Grid, sides: dict[_Cell, Side], bleed: float, caption: str
) -> dict[str, Any]:
    cells = []
    for (column, row), side in sides.items():
        x, y = grid.corner(column, row)
        around = ((column - 1, row), (column, row - 1), (column + 1, row), (column, row + 1))
        kept = [_OVERLAP if neighbour in sides else bleed for neighbour in around]
        place = {"x": x, "y": y, "width": grid.width, "height": grid.height}
        cells.append({"card": press.card(side), "kept": kept, **place})
    # The caption runs up the left margin, between two cut marks.
    x, y = grid.corner(0, 1)
    where = {"x": x - bleed - _CAPTION_HEIGHT - 1, "y": y - 4, "length": grid.height - 8}
    return {"cells": cells, "cuts": [], "marks": [], "caption": {"text": caption, **where}}


def _cuts(grid: _Grid, cells: list[_Cell]) -> list[_Line]:
    """A hairline round each card, to guide scissors."""
    edges = {
        edge: None
        for x, y in cells
        for step in (0, 1)
        for edge in (((x, y + step), (x + 1, y + step)), ((x + step, y), (x + step, y + 1)))
    }
    return [(*grid.corner(*start), *grid.corner(*end)) for start, end in edges]


def _marks(grid: _Grid, cells: list[_Cell]) -> list[_Line]:
    """In the margins, at both ends of each cut, to guide a ruler or a guillotine."""
    columns, rows = (max(each) + 1 for each in zip(*cells, strict=True))
    right, bottom = grid.corner(columns, rows)
    gap = _FRONT_BLEED + 1
    across = min(gap + _MARK_LENGTH, grid.left - _MARK_CLEARANCE)
    down = min(gap + _MARK_LENGTH, grid.top - _MARK_CLEARANCE)
    marks: list[_Line] = []
    for column in range(columns + 1):
        x, _ = grid.corner(column, 0)
        marks += [(x, grid.top - down, x, grid.top - gap), (x, bottom + gap, x, bottom + down)]
    for row in range(rows + 1):
        _, y = grid.corner(0, row)
        marks += [(grid.left - across, y, grid.left - gap, y), (right + gap, y, right + across, y)]
    return marks
