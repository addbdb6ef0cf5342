"""Card tables, written in a rule file or saved from a spreadsheet, as one card a row."""

import re
from collections.abc import Sequence
from functools import partial

from attrs import evolve

from cardwright import limits
from cardwright.diagnostics import Report, Span, failure
from cardwright.project.columns import BELOW, Columns, columns_of, unfit_cell
from cardwright.project.files import File
from cardwright.project.loader import Loader
from cardwright.project.looks import Faces, add_face
from cardwright.project.released_tables import ReleasedTitles
from cardwright.project.titles import Titles, squeezed
from cardwright.syntax import nodes as n
from cardwright.syntax import tables, workbooks
from cardwright.syntax.tables import Row, column_key
from cardwright.text import counted, fold

_TOTALS = ("total", "totals", "grand total")
_NOT_APPLICABLE = ("", "-", "–", "—", "n/a", "N/A")
_RULED_LINE = re.compile(r":?-{2,}:?")
_COUNT = re.compile(r"\+?([0-9]{1,5})(?:[.,]00?)?")


class CardTables:
    def __init__(self, files: Sequence[File], loader: Loader, report: Report, faces: Faces) -> None:
        """Cells that say how a card looks are added to `faces`, and are no part of the card."""
        self._loader, self._report, self._faces = loader, report, faces
        #: The keys of each type's fields. A file that is applied after a table may declare them.
        self._fields: dict[str, dict[str, None]] = {}
        for declaration in (each for file in files for each in file.declarations):
            kind = declaration.definition if isinstance(declaration, n.Patch) else declaration
            if isinstance(kind, n.CardType):
                keys = (column_key(field.name.text) for field in kind.fields)
                self._fields.setdefault(kind.name.text, {}).update(dict.fromkeys(keys))
        self._all_fields = {key: None for keys in self._fields.values() for key in keys}
        self._folded_types = {*map(fold, self._fields)}
        self._squeezed_types: dict[str, list[str]] = {}
        for name in self._fields:
            self._squeezed_types.setdefault(squeezed(name), []).append(name)

    def cards(self, table: n.Table) -> list[n.Card]:
        header, *body = self._rows(table, table.file) if table.file else table.rows
        titles = self._titles(table, [cell.text for cell in header])
        columns = columns_of(table, header, titles, self._report)
        if columns is None:
            return []
        cards = []
        named = next(i for i in columns.read if columns.kept[i].text == "name")
        read = sorted((*columns.read, *columns.looks))
        for row in filter(None, body):
            cells = {index: _cell(row, index) for index in (*columns.kept, *columns.looks)}
            texts = [cell.text for cell in cells.values() if cell.text]
            repeats_header = all(fold(cells[i].text) == fold(header[i].text) for i in cells)
            if all(map(_RULED_LINE.fullmatch, texts)) or repeats_header:
                continue
            name = cells[named]
            if table.file and row is body[-1] and fold(name.text).rstrip(":") in _TOTALS:
                message = "this row looks like a sum, so it is left out"
                self._report.warn(message, name.span, "if it is a card, move it up a row")
            elif problem := _misfit(row, header, name, [cells[index] for index in read]):
                self._report.error(*problem)
            else:
                cards.append(self._card(table, columns, cells))
        if table.file and not body:
            self._report.warn("this table has a header, but no cards", header[0].span)
        return cards

    def _titles(self, table: n.Table, header: list[str]) -> Titles:
        """A table of one type knows only that type's fields, and one with a type column all."""
        make = ReleasedTitles if self._loader.sources.as_released else Titles
        kind = table.shared.kind.text if table.shared.kind else ""
        stated = [name.text for _, name in table.reading.columns]
        is_mixed = kind not in self._fields or "type" in map(squeezed, (*header, *stated))
        return make(self._all_fields if is_mixed else self._fields[kind], kind)

    def _rows(self, table: n.Table, file: n.String) -> Sequence[Row]:
        # An error here ends the run, or every mention of the table's cards would be reported too.
        reading = table.reading
        source = self._loader.table(file, reading)
        for doubt in self._loader.doubts(source):
            self._report.add(doubt)
        titles = self._titles(table, [])
        stated = {squeezed(t.text) or t.text: column_key(name.text) for t, name in reading.columns}
        dialect = tables.Dialect(
            partial(titles.likeness, stated=stated),
            sheet=reading.sheet.text if reading.sheet else "",
            rich_cells=titles.rich_cells,
        )
        if workbooks.is_workbook(file.text):
            dialect = evolve(dialect, separators=",")
        if rows := tables.read_spreadsheet(source, dialect):
            return rows
        for title, name in reading.columns:
            if column_key(name.text) == "name":
                message = f'this table has no column titled "{title.text}"'
                raise failure(message, title.span, f"look at the first rows of {file.text}")
        hint = (
            'one of its first rows must hold the column titles, with "name" among them; '
            f'or {BELOW}: column "Monster" is name'
        )
        place = dialect.sheet and f'sheet "{dialect.sheet}"'
        raise failure("this table has no header row", Span(source, place=place), hint)

    def _card(self, table: n.Table, columns: Columns, cells: dict[int, n.Cell]) -> n.Card:
        card = table.shared
        values: list[tuple[n.Name, n.Cell]] = []
        for index, column in columns.kept.items():
            cell, role = cells[index], column.text if index in columns.read else ""
            words = n.Name(" ".join(cell.text.split()), span=cell.span)
            if role == "name":
                card = evolve(card, name=words, span=cell.span)
            elif role == "text":
                card = evolve(card, doc=cell.text)
            elif role not in ("type", "copies"):
                values.append(
                    (column if table.file else n.Name(column.text, span=column.span), cell)
                )
            elif not cell.text:
                continue
            elif table.file and column.is_loose and not self._fits(role, cell.text):
                self._report.warn(*unfit_cell(column, cell))
            elif role == "type":
                card = evolve(card, kind=evolve(words, text=self._type_called(words.text)))
            else:
                card = evolve(card, copies=cell)
        self._add_looks(card.name, columns, cells)
        return evolve(card, values=(*card.values, *values))

    def _add_looks(self, name: n.Name, columns: Columns, cells: dict[int, n.Cell]) -> None:
        lines = tuple(
            n.FaceLine(key, None, (n.String(cell.text, span=cell.span),), span=cell.span)
            for index, key in columns.looks.items()
            if (cell := cells[index]).text not in _NOT_APPLICABLE
        )
        if lines:
            subject = n.String(name.text, span=name.span)
            add_face(self._faces, n.Face(subject, lines, span=name.span), self._report)

    def _type_called(self, text: str) -> str:
        """`Night Bird` is the type `Night_Bird`, or else `NightBird`."""
        alike = self._squeezed_types.get(squeezed(text), [])
        if alike[1:]:
            alike = [name for name in alike if column_key(name) == column_key(text)]
        return alike[0] if len(alike) == 1 and fold(text) not in self._folded_types else text

    def _fits(self, role: str, text: str) -> bool:
        if role == "type":
            return fold(self._type_called(text)) in self._folded_types
        return bool((count := _COUNT.fullmatch(text)) and int(count[1]) <= limits.CARDS)


def _cell(row: Row, index: int) -> n.Cell:
    if index < len(row):
        return row[index]
    last = next((cell for cell in reversed(row) if cell.text), row[0]).span
    place = last.place and f"{last.place.rpartition(' ')[0]} {tables.letters(index)}"
    return n.Cell("", span=evolve(last, column=last.end, end=0, place=place))


def _misfit(
    row: Row, header: Row, name: n.Cell, read: list[n.Cell]
) -> tuple[str, Span, str] | None:
    saved = bool(row[0].span.place)
    extra = [cell for cell in row[len(header) :] if cell.text]
    if extra or (len(row) < len(header) and not saved):
        sizes = f"{counted(len(row), 'cell')}, and the header has {len(header)}"
        hint = "give this column a title, or put quotes round a cell with the separator in it"
        return f"this row has {sizes}", (extra or row)[0].span, (hint if saved else "")
    if not name.text:
        return "this row has no name", name.span, ""
    for cell in read if saved else ():
        if cell.text == tables.UNCALCULATED:
            hint = "open the file in a spreadsheet program, and save it again"
            return "the file holds this cell's formula, but not its value", cell.span, hint
        if tables.FAILED.fullmatch(cell.text):
            message = f"the spreadsheet saved {cell.text} in place of a value"
            return message, cell.span, "mend the formula, or widen the column"
    return None
