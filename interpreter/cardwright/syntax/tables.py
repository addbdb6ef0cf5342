"""Card tables, written in a rule file or saved from a spreadsheet, as one card a row."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from attrs import evolve

from cardwright import limits
from cardwright.diagnostics import Report, Source, Span, failure
from cardwright.syntax import nodes as n
from cardwright.text import counted, fold

Row = tuple[n.Cell, ...]

_ROWS_ABOVE_HEADER = 50
_REMARKS = {"", "notes", "comment", "comments", "remark", "remarks"}
_RULED_LINE = re.compile(r":?-{2,}:?")


def column_key(title: str) -> str:
    """`Hit Points` is the column for the field `hit_points`."""
    return fold(title).replace(" ", "_")


def read_spreadsheet(source: Source) -> list[Row]:
    """The rows from the header on. The header is the fullest early row with a `name` cell."""
    headers = []
    for delimiter in "\t;,":
        for index, (_, cells) in enumerate(islice(_records(source, delimiter), _ROWS_ABOVE_HEADER)):
            if "name" in map(column_key, cells):
                headers.append((sum(bool(cell.strip()) for cell in cells), -index, delimiter))
    if not headers:
        hint = 'one of its first rows must hold the column titles, with "name" among them'
        raise failure("this table has no header row", Span(source), hint)
    _, above, delimiter = max(headers)
    records = islice(enumerate(_records(source, delimiter, True), 1), -above, None)
    return [_row(source, number, line, cells, delimiter) for number, (line, cells) in records]


def _records(
    source: Source, delimiter: str, strict: bool = False
) -> Iterator[tuple[int, list[str]]]:
    # Spaces round a quoted cell are people's, and the csv module would take them for content.
    between = re.escape(delimiter)
    text = re.sub(f'(?<=") +(?={between}|$)', "", source.text, flags=re.MULTILINE)
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        if strict:
            hint = (
                'a cell that starts with a quote must end with one; write "" for a quote inside it'
            )
            raise failure("this row's quotes do not match", Span(source, line), hint) from None


def _row(source: Source, number: int, line: int, cells: list[str], delimiter: str) -> Row:
    text, start, row = source.lines[line - 1], 0, []
    for index, cell in enumerate(cells):
        content = cell.strip()
        start = max(text.find(content, start), start)
        span = Span(source, line, start + 1, start + 1 + len(content))
        row.append(n.Cell(content, f"row {number}, column {_letters(index)}", span=span))
        start = text.find(delimiter, start + len(content)) + 1 or len(text)
    return tuple(row)


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def cards_of(table: n.Table, rows: Sequence[Row], report: Report) -> list[n.Card]:
    header, *body = rows
    keys = [column_key(cell.text) for cell in header]
    if "name" not in keys:
        report.error('this table has no "name" column', header[0].span if header else table.span)
        return []
    for index, key in enumerate(keys):
        if key not in _REMARKS and keys.index(key) < index:
            report.error(f'there are two columns called "{key}"', header[index].span)
            return []
    if len(body) > limits.CARDS * 2:
        raise failure(f"this table has more than {limits.CARDS:,} cards", table.span)
    cards = []
    for row in body:
        cells = {key: cell for key, cell in zip(keys, row, strict=False) if key not in _REMARKS}
        texts = [cell.text for cell in cells.values() if cell.text]
        if not texts or all(map(_RULED_LINE.fullmatch, texts)):
            continue
        if [column_key(cell.text) for cell in row] == keys:
            continue
        if problem := _misfit(row, header, cells):
            report.error(*problem)
        else:
            cards.append(_card(table.shared, header, row, cells))
    return cards


def _misfit(row: Row, header: Row, cells: dict[str, n.Cell]) -> tuple[str, Span, str] | None:
    extra = [cell for cell in row[len(header) :] if cell.text]
    if extra or (len(row) < len(header) and not header[0].place):
        sizes = f"{counted(len(row), 'cell')}, and the header has {len(header)}"
        hint = "put quotes round a cell with the separator in it" if header[0].place else ""
        return f"this row has {sizes}", (extra or row)[0].span, hint
    if "name" not in cells or not cells["name"].text:
        cell = cells.get("name", row[0])
        return f"this row has no name{cell.place and f' ({cell.place})'}", cell.span, ""
    return None


def _card(shared: n.Card, header: Row, row: Row, cells: dict[str, n.Cell]) -> n.Card:
    def named(key: str) -> n.Name | None:
        cell = cells.get(key)
        return n.Name(" ".join(cell.text.split()), span=cell.span) if cell and cell.text else None

    blank = n.Cell("", row[0].place.partition(",")[0], span=row[-1].span)
    values = tuple(
        (n.Name(key, span=title.span), cells.get(key, blank))
        for title in header
        if (key := column_key(title.text)) not in {*_REMARKS, "name", "type", "copies", "text"}
    )
    name = named("name")
    assert name
    return evolve(
        shared,
        name=name,
        kind=named("type") or shared.kind,
        copies=cells["copies"] if named("copies") else shared.copies,
        values=shared.values + values,
        doc=cells["text"].text if "text" in cells else "",
        span=name.span,
    )
