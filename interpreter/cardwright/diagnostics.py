"""Mistakes as data, and the one renderer that prints them."""

from collections.abc import Callable, Iterable
from typing import Any, Literal
from unicodedata import combining, east_asian_width

from attrs import evolve, field, frozen

from cardwright import limits
from cardwright.text import counted, printable

_EXCERPT_WIDTH = 160
#: A hint that would end past this column gets a line of its own.
_HINT_WIDTH = 100
_REPEATS_SHOWN = 4
#: The note at each further place of a repeated mistake.
SAME_HERE = "the same here"


@frozen(eq=False)
class Source:
    """The text of one file, under the name by which messages call it."""

    name: str
    text: str = field(repr=False)
    library: bool = False
    lines: list[str] = field(init=False, repr=False)

    @lines.default
    def _split(self) -> list[str]:
        return self.text.split("\n")


@frozen
class Span:
    """A stretch of text. Lines and columns count from 1, and `end` is the column after it."""

    source: Source
    line: int = 1
    column: int = 1
    end: int = 0
    #: Where a spreadsheet shows it, such as `row 4, column C`.
    place: str = field(default="", eq=False)
    #: Where a block or a continued line ends, as its last line and the column after it.
    #: A message shows the first line alone.
    through: tuple[int, int] | None = field(default=None, eq=False)

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"

    @property
    def last_line(self) -> int:
        return self.through[0] if self.through else self.line

    @property
    def line_text(self) -> str:
        lines = self.source.lines
        return lines[self.line - 1] if self.line <= len(lines) else ""


@frozen
class Note:
    text: str
    span: Span | None = None
    #: It says how to make a fault happen again. A tool that has a better way leaves it out.
    is_recipe: bool = False


@frozen
class Diagnostic:
    message: str
    span: Span
    hint: str = ""
    notes: tuple[Note, ...] = ()
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        lines = _shown(self.severity, self.message, self.span, self.hint)
        for note in self.notes:
            lines += _shown("note", note.text, note.span) if note.span else [f"note: {note.text}"]
        return "\n".join(printable(line) for line in lines)

    def as_json(self) -> dict[str, Any]:
        notes = [_as_json(note.text, note.span) for note in self.notes]
        body = _as_json(self.message, self.span)
        return {"severity": self.severity, **body, "hint": self.hint, "notes": notes}


class RulebookError(Exception):
    """A rulebook is faulty. It carries every diagnostic, and prints as `check` does."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


def failure(message: str, span: Span, hint: str = "", *notes: Note) -> RulebookError:
    return RulebookError([Diagnostic(message, span, hint, notes)])


class Report:
    """Collects the diagnostics of one run, each once."""

    def __init__(self) -> None:
        self._found: dict[tuple[Span, str], Diagnostic] = {}
        #: For a mistake that may be made over and over: its diagnostic, and all its places.
        self._repeated: dict[str, tuple[Diagnostic, dict[Span, None]]] = {}
        self.errors = 0

    def add(self, diagnostic: Diagnostic) -> None:
        key = diagnostic.span, diagnostic.message
        if key not in self._found:
            self._count(diagnostic)
            self._found[key] = diagnostic

    def add_repeated(self, key: str, span: Span, make: Callable[[], Diagnostic]) -> None:
        """One diagnostic, made for the first of them, stands for all the places with this key."""
        diagnostic, spans = self._repeated.get(key) or (None, {})
        if diagnostic is None:
            self._count(diagnostic := make())
        elif _reading_order(span) < _reading_order(diagnostic.span):
            diagnostic = make()
        spans[span] = None
        self._repeated[key] = diagnostic, spans

    def _count(self, diagnostic: Diagnostic) -> None:
        if diagnostic.severity == "error" and self.errors == limits.ERRORS:
            message = f"checking stops here, after {limits.ERRORS} errors"
            raise self.ended_by(failure(message, diagnostic.span, "mend those, and check again"))
        self.errors += diagnostic.severity == "error"

    def error(self, message: str, span: Span, hint: str = "", *notes: Note) -> None:
        self.add(Diagnostic(message, span, hint, notes))

    def warn(self, message: str, span: Span, hint: str = "") -> None:
        warning = Diagnostic(message, span, hint, severity="warning")
        self.add_repeated(message, span, lambda: warning)

    def diagnostics(self) -> list[Diagnostic]:
        """In reading order, file by file."""
        repeated = [_at_all(diagnostic, spans) for diagnostic, spans in self._repeated.values()]
        return sorted([*self._found.values(), *repeated], key=lambda d: _reading_order(d.span))

    def ended_by(self, error: RulebookError) -> RulebookError:
        """An error that ends the run, with all that was found before it."""
        found = {(d.span, d.message): d for d in (*self.diagnostics(), *error.diagnostics)}
        return RulebookError(found.values())

    def stop_on_errors(self) -> None:
        if self.errors:
            raise RulebookError(self.diagnostics())


def _reading_order(span: Span) -> tuple[str, int, int]:
    return span.source.name, span.line, span.column


def _at_all(diagnostic: Diagnostic, spans: Iterable[Span]) -> Diagnostic:
    others = sorted(spans, key=_reading_order)[1:]
    notes = [Note(SAME_HERE, span) for span in others[:_REPEATS_SHOWN]]
    if more := others[_REPEATS_SHOWN:]:
        notes.append(Note(f"and the same in {counted(len(more), 'more place')}"))
    return evolve(diagnostic, notes=(*diagnostic.notes, *notes))


def _placed(text: str, span: Span) -> str:
    return f"{span.place}: {text}" if span.place else text


def _as_json(text: str, span: Span | None) -> dict[str, Any]:
    if span is None:
        return {"message": text}
    place = {"file": span.source.name, "line": span.line, "column": span.column}
    return {"message": _placed(text, span), **place, "end_column": max(span.end, span.column + 1)}


def _shown(label: str, message: str, span: Span, hint: str = "") -> list[str]:
    head, text = f"{span}: {label}: {_placed(message, span)}", span.line_text.replace("\t", " ")
    apart = [f"      = {hint}"] if hint else []
    if not text.strip():
        return [head, *apart]
    start = span.column - 1
    skipped = max(0, start - _EXCERPT_WIDTH // 2) if len(text) > _EXCERPT_WIDTH else 0
    shown = text[skipped : skipped + _EXCERPT_WIDTH]
    before = shown[: start - skipped]
    marked = shown[start - skipped : max(span.end - 1, start + 1) - skipped]
    line = f"{span.line:5} | {shown}"
    pointer = f"      | {' ' * _width(before)}{'^' * max(1, _width(marked))}"
    if len(pointer) + len(hint) >= _HINT_WIDTH:
        return [head, line, pointer, *apart]
    return [head, line, f"{pointer} {hint}".rstrip()]


def _width(text: str) -> int:
    return sum(
        0 if combining(letter) else 2 if east_asian_width(letter) in "WF" else 1
        for letter in printable(text)
    )
