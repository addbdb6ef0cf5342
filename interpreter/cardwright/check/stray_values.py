"""Values that a card cannot hold: a mistake in a rule file, but often a spare column in a sheet."""

from contextlib import suppress

from cardwright.check.components import Components
from cardwright.check.symbols import SymbolTable
from cardwright.diagnostics import Diagnostic, Report, RulebookError, Span
from cardwright.engine import values as t
from cardwright.project import face_words
from cardwright.project.columns import BELOW, unfit_cell
from cardwright.project.titles import COUNTS
from cardwright.syntax import nodes as n
from cardwright.syntax.tables import column_key
from cardwright.text import listing, suggestion

_TEXTS = ("text", "description", "effect", "ability")
#: What people put in a cell that does not apply to its row.
_NOT_APPLICABLE = ("-", "–", "—", "n/a")


class StrayValues:
    def __init__(self, components: Components, report: Report) -> None:
        self._components, self._report = components, report
        #: By the place of its title: each column that is left out, and the types that lack it.
        self._columns: dict[Span, tuple[n.Column, dict[str, None]]] = {}
        self._spellings: dict[tuple[Span, str], str] = {}
        self._of_any_type = {*map(column_key, components.layout.fields)}

    def add(self, name: n.Name, value: n.Node, kind: str, fields: list[str]) -> bool:
        """Takes a value for a field that the type lacks. True if that is an error."""
        if not isinstance(name, n.Column) or not isinstance(value, n.Cell):
            self._error(name, kind, _hint(name, value, kind, fields))
            return True
        if name.is_spare or value.text.casefold() in _NOT_APPLICABLE:
            return False
        if (name.span, kind) not in self._spellings:
            lacking = [field for field in fields if column_key(field) not in name.beside]
            is_known = name.text in self._of_any_type or name.text in (*_TEXTS, *COUNTS)
            self._spellings[name.span, kind] = "" if is_known else suggestion(name.text, lacking)
        if hint := self._spellings[name.span, kind]:
            self._error(name, kind, f"{hint} If not, add the line: ignore {name.quoted}")
            return True
        self._columns.setdefault(name.span, (name, {}))[1][kind] = None
        return False

    def is_unfit(self, name: n.Name, cell: n.Cell, wanted: t.Type) -> bool:
        """Whether a cell is left out, as its column's title only resembles the field."""
        if not isinstance(name, n.Column) or not name.is_loose:
            return False
        trial = Report()
        with suppress(RulebookError):
            constants = self._components.constants.reporting_to(trial, SymbolTable())
            constants.cell(cell, wanted, name.text)
        if trial.errors:
            self._report.warn(*unfit_cell(name, cell))
        return bool(trial.errors)

    def warn_of_columns(self) -> None:
        """Once for each column, however many types and rows it is left out for."""
        for column, kinds in self._columns.values():
            lack = f"{listing(kinds, most=4)} {'has' if len(kinds) == 1 else 'have'}"
            message = f'{lack} no field called "{column.text}", so this column is left out'
            hint = f"{BELOW}: ignore {column.quoted}"
            if column.text in _TEXTS and "text" not in column.beside:
                hint = f"{BELOW}: column {column.quoted} is text"
            elif column.text in self._of_any_type:
                message += " for those cards"
                hint = 'leave those cells blank, or add the line "ignore other columns"'
            elif column.text in face_words.COLUMNS:
                hint += f", or to print it: column {column.quoted} is {column.text}"
            self._report.warn(message, column.span, hint)

    def _error(self, name: n.Name, kind: str, hint: str) -> None:
        message = f'{kind} has no field called "{name.text}"'
        # A misspelt title is one mistake, however many types its table holds.
        key = f"column {name.text}" if isinstance(name, n.Column) else message
        self._report.add_repeated(key, name.span, lambda: Diagnostic(message, name.span, hint))


def _hint(name: n.Name, value: n.Node, kind: str, fields: list[str]) -> str:
    in_table = isinstance(value, n.Cell)
    if name.text in COUNTS:
        return 'keep one column, titled "copies"' if in_table else 'write it as "2 copies"'
    if name.text in _TEXTS:
        below = 'a description goes on the next line, indented, in """three quotes"""'
        return 'title it "text"' if in_table else below
    add = f'add one to the type ("change type {kind}: ..." in a variant)'
    return suggestion(name.text, fields) or (
        f'it has {listing(fields) or "none"}; {add}, or for a counter use a "variable ... per card"'
    )
