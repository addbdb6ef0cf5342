"""Between the checker's places and an editor's.

The checker reads a tidied text: accents are composed, invisible spaces are dropped, and more signs
end a line. It counts letters from 1. An editor has the text as it was typed, and counts from 0, in
the units of the encoding that was agreed.
"""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types as lsp

from cardwright.diagnostics import RulebookError
from cardwright.syntax.decoding import plain

_EDITORS_LINE_END = re.compile(r"\r\n|\r|\n")
_TABLES_LINE_END = re.compile(r"\r{1,3}\n|\r|\n")
_RULES_LINE_END = re.compile(r"\r{1,3}\n|[\r\n\u2028\u2029]")
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Place(NamedTuple):
    """A stretch of one line, counted as the checker counts. `end` is the column after it."""

    path: Path
    line: int
    column: int
    end: int

    def holds(self, line: int, column: int) -> bool:
        """A cursor just after it counts."""
        return self.line == line and self.column <= column <= self.end


def is_rule_file(path: Path) -> bool:
    return path.suffix.lower() == ".rules"


class Document:
    def __init__(self, path: Path, typed: str, encoding: str) -> None:
        self.path, self.typed = path, typed
        self._codec, self._unit = _UNITS[encoding]
        ends = [*(_RULES_LINE_END if is_rule_file(path) else _TABLES_LINE_END).finditer(typed)]
        #: Where each of the checker's lines starts in the typed text, and each of the editor's.
        self._starts = [0, *(end.end() for end in ends)]
        self._editors_starts = [0, *(end.end() for end in _EDITORS_LINE_END.finditer(typed))]
        self._typed_lines = [
            typed[start:end].rstrip("\r\n\u2028\u2029")
            for start, end in pairwise([*self._starts, len(typed)])
        ]
        #: As the checker reads them.
        self.lines = [*map(_tidied, self._typed_lines)]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def line_end(self) -> str:
        return "\r\n" if "\r\n" in self.typed else "\n"

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def range(self, line: int, column: int, end: int, last_line: int = 0) -> lsp.Range:
        return lsp.Range(self.position(line, column), self.position(last_line or line, end))

    def position(self, line: int, column: int) -> lsp.Position:
        offset = self._offset(line, column)
        row = bisect_right(self._editors_starts, offset) - 1
        return lsp.Position(row, self._width(self.typed[self._editors_starts[row] : offset]))

    def cursor(self, position: lsp.Position) -> tuple[int, int]:
        """The checker's line and column."""
        row = min(position.line, len(self._editors_starts) - 1)
        start, *following = self._editors_starts[row : row + 2]
        typed = self.typed[start : following[0] if following else None].rstrip("\r\n")
        letters = _longest_start(typed, position.character, self._width)
        line = bisect_right(self._starts, start + letters)
        return line, len(_tidied(self.typed[self._starts[line - 1] : start + letters])) + 1

    def edited(self, changes: list[tuple[Place, str]]) -> str:
        """The typed text, with new text in these places, which must not overlap."""
        parts, done = [], 0
        for place, new in sorted(changes):
            parts += [self.typed[done : self._offset(place.line, place.column)], new]
            done = self._offset(place.line, place.end)
        return "".join([*parts, self.typed[done:]])

    def edit(self, place: Place, new: str) -> lsp.TextEdit:
        span = self.range(place.line, place.column, place.end)
        return lsp.TextEdit(span, new.replace("\n", self.line_end))

    def _offset(self, line: int, column: int) -> int:
        if line > len(self.lines):
            return len(self.typed)
        typed, letters = self._typed_lines[line - 1], max(column - 1, 0)
        if typed != self.lines[line - 1]:
            letters = _longest_start(typed, letters, lambda start: len(_tidied(start)))
        return self._starts[line - 1] + min(letters, len(typed))

    def _width(self, text: str) -> int:
        return len(text.encode(self._codec, "surrogatepass")) // self._unit


def _tidied(line: str) -> str:
    try:
        return line if line.isascii() and "\f" not in line else plain(line, "")
    except RulebookError:
        return line


def _longest_start(text: str, most: int, measure: Callable[[str], int]) -> int:
    """How many of the first letters measure no more than that."""
    return bisect_right(range(len(text) + 1), most, key=lambda count: measure(text[:count])) - 1
