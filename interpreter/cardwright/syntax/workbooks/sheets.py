"""Picks the sheet that a rulebook wants, and writes its values as a CSV export would."""

import re
from datetime import datetime, time
from decimal import Decimal
from io import BytesIO

from cardwright import limits
from cardwright.diagnostics import Diagnostic, Source, Span, failure
from cardwright.syntax import nodes as n
from cardwright.syntax.decoding import check_size, plain
from cardwright.syntax.tables import place_of
from cardwright.syntax.workbooks.archive import Archive, Unreadable, damaged
from cardwright.syntax.workbooks.ods import Ods, is_ods
from cardwright.syntax.workbooks.survey import Survey, Tab
from cardwright.syntax.workbooks.xlsx import Xlsx
from cardwright.text import fold, listing

_LINE_BREAK = re.compile("\r\n|[\r\n]")


def sheet_text(data: bytes, name: str, reading: n.Reading) -> tuple[str, list[Diagnostic]]:
    """The sheet with one line for each row, and a warning if another sheet may have been meant."""
    check_size(data, name)
    sheet = ""
    try:
        archive = Archive(data)
        book = Ods(archive) if is_ods(archive) else Xlsx(archive)
        if not book.tabs:
            raise damaged()
        tab, doubts = (_named(book, reading.sheet), []) if reading.sheet else _first(book, reading)
        sheet = tab.name
        alone, survey = book.alone(tab)
        return plain(_as_csv(_values(alone), survey), name), doubts
    except Unreadable as fault:
        row, column = fault.cell or (0, 0)
        place = place_of(sheet, row + 1, column) if fault.cell else ""
        span = Span(Source(name, ""), row + 1, place=place)
        raise failure(fault.message, span, fault.hint) from None


def _named(book: Ods | Xlsx, wanted: n.String) -> Tab:
    exact = [tab for tab in book.tabs if tab.name == wanted.text]
    found = exact or [tab for tab in book.tabs if fold(tab.name) == fold(wanted.text)]
    if not found:
        message = f'this workbook has no sheet called "{wanted.text}"'
        raise failure(message, wanted.span, f"it has {_listed(book.tabs)}")
    return found[0]


def _first(book: Ods | Xlsx, reading: n.Reading) -> tuple[Tab, list[Diagnostic]]:
    """The first sheet that shows anything."""
    filled = book.filled()
    tabs = [tab for tab in book.tabs if tab in filled] or book.tabs[:1]
    tabs = [tab for tab in tabs if not tab.is_hidden] or tabs
    if not tabs[1:]:
        return tabs[0], []
    message = f"this workbook has the sheets {_listed(tabs)}, and only the first is read"
    hint = f'say which, on an indented line below this one: sheet "{tabs[0].name}"'
    return tabs[0], [Diagnostic(message, reading.span, hint, severity="warning")]


def _listed(tabs: list[Tab]) -> str:
    return listing((f'"{tab.name}"' for tab in tabs), most=30)


def _values(workbook: bytes) -> list[list[object]]:
    from python_calamine import CalamineWorkbook

    try:
        sheet = CalamineWorkbook.from_filelike(BytesIO(workbook)).get_sheet_by_index(0)
        return [[*row] for row in sheet.to_python(skip_empty_area=False)]
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:
        # A panic in calamine is no Exception, and its class cannot be imported.
        raise damaged() from None


def _as_csv(values: list[list[object]], survey: Survey) -> str:
    for (row, column), fault in survey.faults.items():
        values += [[] for _ in range(row + 1 - len(values))]
        values[row] += [""] * (column + 1 - len(values[row]))
        values[row][column] = fault
    lines, size = [], 0
    for row, cells in enumerate(values):
        texts = [_quoted(_text(cell)) for cell in cells] if cells.count("") < len(cells) else []
        lines.append(",".join(texts))
        size += len(lines[-1]) + 1
        if len(lines[-1]) > limits.LINE:
            message = f"this row is longer than the limit of {limits.LINE:,} characters"
            raise Unreadable(message, "", (row, texts.index(max(texts, key=len))))
        if size > limits.FILE_BYTES:
            message = f"this sheet has more text than the limit of {limits.FILE_BYTES:,} characters"
            raise Unreadable(message, "", (row, 0))
    return "".join(f"{line}\n" for line in lines)


def _text(value: object) -> str:
    match value:
        case str():
            # This line break leaves the row on one line, so a message's line is the sheet's row.
            return _LINE_BREAK.sub("\u2028", value)
        case bool():
            return "TRUE" if value else "FALSE"
        case float():
            # A spreadsheet shows 15 digits, which hide the rounding errors of its sums.
            return format(Decimal(f"{value + 0.0:.15g}"), "f")
        case datetime() if value.time() == time():
            return str(value.date())
    return str(value)


def _quoted(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""')) if "," in text or '"' in text else text
