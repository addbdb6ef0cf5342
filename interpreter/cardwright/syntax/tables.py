"""Card tables, written in a rule file or saved from a spreadsheet, as one card a row."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from attrs import evolve, frozen

from cardwright import limits
from cardwright.diagnostics import Report, Source, Span, failure
from cardwright.syntax import nodes as n
from cardwright.text import counted, fold

Row = tuple[n.Cell, ...]

_SEPARATORS = "\t;,"
_ROWS_ABOVE_HEADER = 50
#: As many as Excel has.
_COLUMNS = 16_384
_TITLED_COLUMNS = 100
_NAME_TITLES = ("name", "card_name", "card")
_REMARKS = {"", "notes", "comment", "comments", "remark", "remarks"}
_TOTALS = ("total", "totals", "grand total")
_RULED_LINE = re.compile(r":?-{2,}:?")
#: What a spreadsheet saves for a formula that failed, or for a number too wide for its column.
_FAILED = re.compile(r"#(N/A|[A-ZÜ¡¿/0]{3,12}[!?]|#{2,})|Err:5\d\d")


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


def read_spreadsheet(source: Source) -> list[Row]:
    """The header, and the rows below it that are not blank."""
    separator, header = _find_header(source)
    rows: list[Row] = []
    for record in _records(source.text, separator):
        if record.number >= header:
            rows.append(_row(source, separator, record, rows[0] if rows else ()))
        if record.number == header:
            # Columns with no title may hold remarks further down.
            rows[0] += (evolve(rows[0][-1], text=""),) * record.blanks
        if len(rows) > limits.CARDS + 1:
            raise failure(f"a table can have at most {limits.CARDS:,} rows", rows[-1][0].span)
    return rows


def _find_header(source: Source) -> tuple[str, int]:
    """The separator and the row number of the fullest early row that has a title for the name."""
    found = [
        (sum(map(bool, keys)), -record.number, -_SEPARATORS.index(separator), separator)
        for separator in _SEPARATORS
        for record in islice(_records(source.text, separator), _ROWS_ABOVE_HEADER)
        if _name_column(keys := [column_key(_content(cell)) for cell in record.cells if cell[0]])
        is not None
    ]
    if not found:
        hint = 'one of its first rows must hold the column titles, with "name" among them'
        raise failure("this table has no header row", Span(source), hint)
    _, above, _, separator = max(found)
    return separator, -above


def _name_column(keys: list[str]) -> int | None:
    return next((keys.index(title) for title in _NAME_TITLES if title in keys), None)


def _records(text: str, separator: str) -> Iterator[_SheetRow]:
    """Each row that is not blank.

    The csv module tells no places, and cannot read both kinds of TSV: Excel quotes its cells, and
    Google Sheets never does, even one that starts with a quote.
    """
    inside = r'[^"\t]' if separator == "\t" else '[^"]'
    cell = re.compile(rf' *+(?:"((?:{inside}|"")*+)" *+(?![^{separator}\n])|([^{separator}\n]*))')
    # A sheet that was formatted to its last row is saved with a million blank ones.
    blank = re.compile(rf'(?:(?:[ \t{separator}]|""(?!"))*+(?:\n|\Z))*+')
    unused = re.compile(rf"[ {separator}]*+(?:\n|\Z)")
    at, number, line = 0, 1, 1
    while (skipped := blank.match(text, at)) and (start := skipped.end()) < len(text):
        number += text.count("\n", at, start)
        line += text.count("\n", at, start)
        at, cells = start, list[re.Match[str]]()
        while len(cells) <= _COLUMNS and (found := cell.match(text, at)):
            cells.append(found)
            at = found.end() + 1
            may_end = found[1] or found[2] or text[found.end() : at] != separator
            if may_end and (rest := unused.match(text, found.end())):
                at = rest.end()
                break
        blanks = text.count(separator, cells[-1].end(), at)
        yield _SheetRow(number, start, line, cells, min(blanks, _COLUMNS))
        number += 1
        line += text.count("\n", start, at)


def _content(cell: re.Match[str]) -> str:
    return (cell[2] if cell[1] is None else cell[1].replace('""', '"')).strip()


def _row(source: Source, separator: str, record: _SheetRow, header: Row) -> Row:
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
        span = Span(source, line, column, end, f"row {number}, column {_letters(index)}")
        row.append(n.Cell(_content(cell), span=span))
        if index == _COLUMNS:
            raise failure(f"a table can have at most {_COLUMNS:,} columns", span)
        if cell[1] is None and written.startswith('"') and separator != "\t":
            hint = 'a cell that starts with a quote must end with one; write "" for one inside it'
            raise failure("the quotes do not match", span, hint)
        if "\n" in written:
            line += written.count("\n")
            start = cell.start() + cell[0].rindex("\n") + 1
    return tuple(row)


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def cards_of(table: n.Table, rows: Sequence[Row], report: Report) -> list[n.Card]:
    header, *body = rows
    columns = _columns(table, header, report)
    if not columns:
        return []
    cards = []
    titles = {key: header[index].span for key, index in columns.items()}
    for row in filter(None, body):
        cells = {key: _cell(row, index) for key, index in columns.items()}
        texts = [cell.text for cell in cells.values() if cell.text]
        repeats_header = all(
            fold(cells[k].text) == fold(header[i].text) for k, i in columns.items()
        )
        if all(map(_RULED_LINE.fullmatch, texts)) or repeats_header:
            continue
        name = cells["name"]
        if table.file and row is body[-1] and fold(name.text).rstrip(":") in _TOTALS:
            message = "this row looks like a sum, so it is left out"
            report.warn(message, name.span, "if it is a card, move it up a row")
        elif problem := _misfit(row, header, cells):
            report.error(*problem)
        else:
            cards.append(_card(table.shared, titles, cells))
    if table.file and not body:
        report.warn("this table has a header, but no cards", header[0].span)
    return cards


def _columns(table: n.Table, header: Row, report: Report) -> dict[str, int]:
    """The place of each column that counts, by its key. None at all if the header is faulty."""
    keys = [column_key(cell.text) for cell in header]
    name = _name_column(keys)
    if name is None:
        report.error('this table has no "name" column', header[0].span if header else table.span)
        return {}
    keys[name] = "name"
    columns: dict[str, int] = {}
    for index, key in enumerate(keys):
        if key not in _REMARKS and columns.setdefault(key, index) != index:
            report.error(f'there are two columns called "{key}"', header[index].span)
            return {}
        if len(columns) > _TITLED_COLUMNS:
            message = f"a table can have at most {_TITLED_COLUMNS} columns with titles"
            raise failure(message, header[index].span)
    return columns


def _cell(row: Row, index: int) -> n.Cell:
    if index < len(row):
        return row[index]
    last = next((cell for cell in reversed(row) if cell.text), row[0]).span
    place = last.place and f"{last.place.rpartition(' ')[0]} {_letters(index)}"
    return n.Cell("", span=evolve(last, column=last.end, end=0, place=place))


def _misfit(row: Row, header: Row, cells: dict[str, n.Cell]) -> tuple[str, Span, str] | None:
    saved = bool(row[0].span.place)
    extra = [cell for cell in row[len(header) :] if cell.text]
    if extra or (len(row) < len(header) and not saved):
        sizes = f"{counted(len(row), 'cell')}, and the header has {len(header)}"
        hint = "give this column a title, or put quotes round a cell with the separator in it"
        return f"this row has {sizes}", (extra or row)[0].span, (hint if saved else "")
    if not cells["name"].text:
        return "this row has no name", cells["name"].span, ""
    for cell in cells.values() if saved else ():
        if _FAILED.fullmatch(cell.text):
            message = f"the spreadsheet saved {cell.text} in place of a value"
            return message, cell.span, "mend the formula, or widen the column"
    return None


def _card(shared: n.Card, titles: dict[str, Span], cells: dict[str, n.Cell]) -> n.Card:
    def named(cell: n.Cell) -> n.Name:
        return n.Name(" ".join(cell.text.split()), span=cell.span)

    stated = {key: cell for key, cell in cells.items() if cell.text}
    values = tuple(
        (n.Name(key, span=titles[key]), cell)
        for key, cell in cells.items()
        if key not in ("name", "type", "copies", "text")
    )
    return evolve(
        shared,
        name=named(cells["name"]),
        kind=named(cells["type"]) if "type" in stated else shared.kind,
        copies=stated.get("copies", shared.copies),
        values=shared.values + values,
        doc=cells["text"].text if "text" in cells else "",
        span=cells["name"].span,
    )
