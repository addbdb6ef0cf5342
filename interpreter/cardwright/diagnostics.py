"""Mistakes as data, and the one renderer that prints them."""

from collections.abc import Iterable
from typing import Any, Literal
from unicodedata import combining, east_asian_width

from attrs import field, frozen

from cardwright import limits
from cardwright.text import printable

_EXCERPT_WIDTH = 160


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
    """A stretch of one line. Lines and columns count from 1, and `end` is the column after it."""

    source: Source
    line: int = 1
    column: int = 1
    end: int = 0

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"

    @property
    def line_text(self) -> str:
        lines = self.source.lines
        return lines[self.line - 1] if self.line <= len(lines) else ""


@frozen
class Note:
    text: str
    span: Span | None = None


@frozen
class Diagnostic:
    message: str
    span: Span
    hint: str = ""
    notes: tuple[Note, ...] = ()
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        lines = [f"{self.span}: {self.severity}: {self.message}", *_excerpt(self.span, self.hint)]
        for note in self.notes:
            if note.span:
                lines += [f"{note.span}: note: {note.text}", *_excerpt(note.span, "")]
            else:
                lines.append(f"note: {note.text}")
        return "\n".join(printable(line) for line in lines)

    def as_json(self) -> dict[str, Any]:
        notes = [{"message": note.text, **_place(note.span)} for note in self.notes]
        head = {"severity": self.severity, "message": self.message, "hint": self.hint}
        return {**head, **_place(self.span), "notes": notes}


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
        self.errors = 0

    def add(self, diagnostic: Diagnostic) -> None:
        key = (diagnostic.span, diagnostic.message)
        if key in self._found:
            return
        self._found[key] = diagnostic
        self.errors += diagnostic.severity == "error"
        if self.errors > limits.ERRORS:
            last = Diagnostic(f"stopped after {limits.ERRORS} errors", diagnostic.span)
            del self._found[key]
            raise RulebookError([*self.diagnostics(), last])

    def error(self, message: str, span: Span, hint: str = "", *notes: Note) -> None:
        self.add(Diagnostic(message, span, hint, notes))

    def warn(self, message: str, span: Span, hint: str = "") -> None:
        self.add(Diagnostic(message, span, hint, severity="warning"))

    def diagnostics(self) -> list[Diagnostic]:
        """In reading order, file by file."""
        return sorted(
            self._found.values(), key=lambda d: (d.span.source.name, d.span.line, d.span.column)
        )

    def stop_on_errors(self) -> None:
        if self.errors:
            raise RulebookError(self.diagnostics())


def _place(span: Span | None) -> dict[str, Any]:
    if span is None:
        return {}
    end = max(span.end, span.column + 1)
    return {"file": span.source.name, "line": span.line, "column": span.column, "end_column": end}


def _excerpt(span: Span, hint: str) -> list[str]:
    text = span.line_text.replace("\t", " ")
    if not text.strip():
        return [f"      = {hint}"] if hint else []
    start = span.column - 1
    skipped = max(0, start - _EXCERPT_WIDTH // 2) if len(text) > _EXCERPT_WIDTH else 0
    shown = text[skipped : skipped + _EXCERPT_WIDTH]
    before = shown[: start - skipped]
    marked = shown[start - skipped : max(span.end - 1, start + 1) - skipped]
    pointer = " " * _width(before) + "^" * max(1, _width(marked))
    return [f"{span.line:5} | {shown}", f"      | {pointer} {hint}".rstrip()]


def _width(text: str) -> int:
    return sum(
        0 if combining(letter) else 2 if east_asian_width(letter) in "WF" else 1
        for letter in printable(text)
    )
