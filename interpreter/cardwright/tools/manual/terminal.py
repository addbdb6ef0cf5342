"""The manual as plain text of a given width."""

import io
import textwrap
from collections.abc import Iterator
from itertools import zip_longest
from typing import assert_never

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from cardwright.game import Game
from cardwright.tools.manual import document as d
from cardwright.tools.manual.contents import manual_of

_NARROWEST = 40


def manual_lines(game: Game, width: int = 80, brief: bool = False) -> list[str]:
    """Printable lines, with no markup in them."""
    manual, width = manual_of(game, brief), max(width, _NARROWEST)
    blocks = [_underlined(manual.title, "=", width)]
    blocks += ([*_lines(part, width)] for part in manual.opening)
    for section in manual.every_section():
        blocks.append(_underlined(section.title, "-", width))
        for part, following in zip_longest(section.parts, section.parts[1:]):
            # A heading with no entries under it is set as an entry is.
            if isinstance(part, d.Heading) and not isinstance(following, d.Entry):
                part = d.Entry(part.text, ())
            blocks.append([*_lines(part, width)])
    return [line.rstrip() for block in blocks if block for line in ("", *block)][1:]


def _underlined(text: str, mark: str, width: int) -> list[str]:
    return [*textwrap.wrap(text, width), mark * min(cell_len(text), width)]


def _lines(part: d.Part, width: int) -> Iterator[str]:
    match part:
        case d.Heading(text):
            yield from textwrap.wrap(f"{text}:", width)
        case d.Entry(title, parts):
            yield from textwrap.wrap(f"* {title}", width)
            yield from (line for each in parts for line in _lines(each, width))
        case d.Paragraph(text) | d.Remark(text):
            yield from textwrap.wrap(text, width)
        case d.Points(points):
            for point in points:
                text = f"{point.term}: {point.text}" if point.term else point.text
                yield from _hanging(f"- {text}", 2 + 2 * point.depth, 2, width)
        case d.Usage(text):
            yield from _hanging(f"Type: {text}", 0, 4, width)
        case d.Steps(steps):
            for step in steps:
                yield from _hanging(step.lstrip(), 4 + len(step) - len(step.lstrip()), 8, width)
        case d.Table():
            yield from _table(part, width)
        case d.Gallery():
            pass
        case _:
            assert_never(part)


def _hanging(text: str, indent: int, further: int, width: int) -> list[str]:
    """Lines after the first are indented further."""
    margin = min(indent, width // 2 - 8) * " "
    rest = margin + further * " "
    return textwrap.wrap(
        text, width, initial_indent=margin, subsequent_indent=rest, break_on_hyphens=False
    )


def _table(table: d.Table, width: int) -> list[str]:
    if len(table.titles) > width // 10:
        return [line for row in table.rows for line in _as_sentence(table, row, width)]
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for title in table.titles:
        grid.add_column(Text(title), overflow="fold")
    for row in table.rows:
        grid.add_row(*map(Text, row))
    page = io.StringIO()
    Console(file=page, width=width, color_system=None, legacy_windows=False).print(grid)
    return page.getvalue().replace("─", "-").splitlines()


def _as_sentence(table: d.Table, row: tuple[str, ...], width: int) -> list[str]:
    """For a table with more columns than fit side by side."""
    cells = [f"{title} {cell}" for title, cell in zip(table.titles, row, strict=True) if cell]
    return _hanging(f"{row[0]}: {'; '.join(cells[1:])}", 0, 4, width)
