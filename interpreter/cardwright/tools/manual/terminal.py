"""The manual as plain text of a given width."""

import io
import textwrap
from collections.abc import Iterator

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from cardwright.game import Game
from cardwright.tools.manual.contents import manual_of
from cardwright.tools.manual.document import Heading, Paragraph, Part, Steps, Table, Usage

_INDENT = "    "
_NARROWEST = 40


def manual_lines(game: Game, width: int = 80, brief: bool = False) -> list[str]:
    """Printable lines, with no markup in them."""
    lines: list[str] = []
    above = None
    for part in manual_of(game, brief):
        joined = isinstance(above, Usage) or (isinstance(above, Heading) and above.level == 3)
        lines += [""] if above is not None and (not joined or isinstance(part, Heading)) else []
        lines += (line.rstrip() for line in _lines(part, max(width, _NARROWEST)))
        above = part
    return lines


def _lines(part: Part, width: int) -> Iterator[str]:
    match part:
        case Heading(text, 3):
            yield from textwrap.wrap(f"* {text}", width)
        case Heading(text, level):
            yield from textwrap.wrap(text, width)
            yield ("=" if level == 1 else "-") * min(cell_len(text), width)
        case Paragraph(text):
            yield from textwrap.wrap(text, width)
        case Usage(text):
            yield from textwrap.wrap(f"Type: {text}", width, subsequent_indent=_INDENT)
        case Steps(steps):
            for step in steps:
                margin = min(len(step) - len(step.lstrip()), width // 2 - 12) * " " + _INDENT
                yield from textwrap.wrap(
                    step.lstrip(),
                    width,
                    initial_indent=margin,
                    subsequent_indent=margin + _INDENT * 2,
                    break_on_hyphens=False,
                )
        case Table():
            yield from _table(part, width)


def _table(table: Table, width: int) -> list[str]:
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


def _as_sentence(table: Table, row: tuple[str, ...], width: int) -> list[str]:
    """For a table with more columns than fit side by side."""
    cells = [f"{title} {cell}" for title, cell in zip(table.titles, row, strict=True) if cell]
    return textwrap.wrap(f"{row[0]}: {'; '.join(cells[1:])}", width, subsequent_indent=_INDENT)
