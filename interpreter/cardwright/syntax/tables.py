"""The text of a saved table, as rows of cells that know where a spreadsheet shows them."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from attrs import evolve, frozen

from cardwright import limits
from cardwright.diagnostics import Source, Span, failure
from cardwright.syntax import nodes as n
from cardwright.text import fold

Row = tuple[n.Cell, ...]

_ROWS_ABOVE_HEADER = 50
#: As many as Excel has.
_COLUMNS = 16_384
#: What a spreadsheet saves for a formula that failed, or for a number too wide for its column.
FAILED = re.compile(r"#(N/A|[A-ZÜ¡¿/0]{3,12}[!?]|#{2,})|Err:5\d\d")
#: Stands in a workbook's text for a formula whose value the file does not hold.
UNCALCULATED = "#UNCALCULATED!"
_BREAKS_IN_CELLS = str.maketrans("\u2028\u2029", "\n\n")


@frozen
class Dialect:
    """How one table is to be cut into cells."""

    #: How much a row with these cells looks like the header. Nothing if it cannot be the header.
    likeness: Callable[[list[str]], tuple[int, ...]]
    separators: str = "\t;,"
    #: The name of the sheet, if messages should give it.
    sheet: str = ""
    #: Whether a cell may hold a tab within its quotes, and line breaks other than the plain one.
    rich_cells: bool = True


@frozen
class _SheetRow:
    #: Its row in the spreadsheet, and its offset and line in the text.
    number: int
    start: int
    line: int
    cells: list[re.Match[str]]
    #: How many blank cells follow them.
    blanks: int


def column_key(title: str) -> str:
    """`Hit Points` is the column for the field `hit_points`."""
    return fold(title).replace(" ", "_")


def place_of(sheet: str, row: int, index: int) -> str:
    """As a spreadsheet shows it. Rows count from 1, and the index of a column from 0."""
    cell = f"row {row}, column {letters(index)}"
    return f'sheet "{sheet}", {cell}' if sheet else cell


def letters(index: int) -> str:
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def read_spreadsheet(source: Source, dialect: Dialect) -> list[Row]:
    """The header, and the rows below it that are not blank. No rows if there is no header."""
    found = [
        (likeness, -record.number, -order, separator)
        for order, separator in enumerate(dialect.separators)
        for record in islice(_records(source.text, separator, dialect), _ROWS_ABOVE_HEADER)
        if (likeness := dialect.likeness([_content(c, dialect) for c in record.cells if c[0]]))
    ]
    if not found:
        return []
    _, above, _, separator = max(found)
    rows: list[Row] = []
    for record in _records(source.text, separator, dialect):
        if record.number >= -above:
            rows.append(_row(source, separator, dialect, record, rows[0] if rows else ()))
        if record.number == -above:
            # Columns with no title may hold remarks further down.
            rows[0] += (evolve(rows[0][-1], text=""),) * record.blanks
        if len(rows) > limits.CARDS + 1:
            raise failure(f"a table can have at most {limits.CARDS:,} rows", rows[-1][0].span)
    return rows


def _records(text: str, separator: str, dialect: Dialect) -> Iterator[_SheetRow]:
    """Each row that is not blank.

    The csv module tells no places, and cannot read both kinds of TSV: Excel quotes its cells, and
    Google Sheets never does, even one that starts with a quote. So a tab between two quotes is
    part of a cell, unless the row is as wide as those above only when that tab ends a cell.
    """
    insides = ['[^"]']
    if separator == "\t":
        insides = ['[^"]', r'[^"\t]'] if dialect.rich_cells else [r'[^"\t]']
    cells = [
        re.compile(rf' *+(?:"((?:{inside}|"")*+)" *+(?![^{separator}\n])|([^{separator}\n]*))')
        for inside in insides
    ]
    # A sheet that was formatted to its last row is saved with a million blank ones.
    blank = re.compile(rf'(?:(?:[ \t{separator}]|""(?!"))*+(?:\n|\Z))*+')
    unused = re.compile(rf"[ {separator}]*+(?:\n|\Z)")

    def cut(cell: re.Pattern[str], at: int) -> tuple[list[re.Match[str]], int, int]:
        row: list[re.Match[str]] = []
        while len(row) <= _COLUMNS and (found := cell.match(text, at)):
            row.append(found)
            at = found.end() + 1
            may_end = found[1] or found[2] or text[found.end() : at] != separator
            if may_end and (rest := unused.match(text, found.end())):
                at = rest.end()
                break
        return row, text.count(separator, row[-1].end(), at), at

    at, number, line, width = 0, 1, 1, 0
    while (skipped := blank.match(text, at)) and (start := skipped.end()) < len(text):
        number += text.count("\n", at, start)
        line += text.count("\n", at, start)
        for cell in (*cells, cells[0]) if cells[1:] else cells:
            row, blanks, at = cut(cell, start)
            if len(row) + blanks == width:
                break
        width = max(width, len(row) + blanks)
        yield _SheetRow(number, start, line, row, min(blanks, _COLUMNS))
        number += 1
        line += text.count("\n", start, at)


def _content(cell: re.Match[str], dialect: Dialect) -> str:
    text = (cell[2] if cell[1] is None else cell[1].replace('""', '"')).strip()
    return text.translate(_BREAKS_IN_CELLS) if dialect.rich_cells else text


def _row(source: Source, separator: str, dialect: Dialect, record: _SheetRow, header: Row) -> Row:
    row: list[n.Cell] = []
    number, start, line = record.number, record.start, record.line
    for index, cell in enumerate(record.cells):
        if not cell[0] and 0 < index < min(len(header), _COLUMNS) and not header[index].text:
            # No message points into a gap between columns, and a sheet can hold millions.
            row.append(header[index])
            continue
        written = cell[0].strip(" ")
        column = cell.start() + cell[0].find(written) - start + 1
        end = column + len(written.partition("\n")[0])
        span = Span(source, line, column, end, place_of(dialect.sheet, number, index))
        row.append(n.Cell(_content(cell, dialect), span=span))
        if index == _COLUMNS:
            raise failure(f"a table can have at most {_COLUMNS:,} columns", span)
        if cell[1] is None and written.startswith('"') and separator != "\t":
            hint = 'a cell that starts with a quote must end with one; write "" for one inside it'
            raise failure("the quotes do not match", span, hint)
        if "\n" in written:
            line += written.count("\n")
            start = cell.start() + cell[0].rindex("\n") + 1
    return tuple(row)
