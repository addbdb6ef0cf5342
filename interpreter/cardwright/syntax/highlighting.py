"""Rule text cut into pieces to colour. It takes any text: half-typed, or a few lines of a block."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from cardwright.diagnostics import Source
from cardwright.syntax.lines import SourceLine, Word, lines_of
from cardwright.syntax.parser import blocks, holds_scenarios
from cardwright.syntax.reading_ahead import grammar

_IN_BRACES = re.compile(r"\\.|(\{[^{}]*\})")
_IN_VALUE = re.compile(r'\\"[^"]*"|\w+|\S')
_IN_ROW = re.compile(r"\||(?:\\.?|[^\s\\|])(?:(?:\\.?|[^\\|])*[^\s|])?")
_MOVE = re.compile(
    r'(\w+)\s+("(?:\\.|[^"\\])*"|.*?)(?:\s+(because)\b\s*(["“„].*["“”])?)?\s*(#(?![0-9]).*)?'
)


class Role(Enum):
    KEYWORD = auto()
    NAME = auto()
    NUMBER = auto()
    TEXT = auto()
    DESCRIPTION = auto()
    COMMENT = auto()
    SIGN = auto()
    #: A cell of a table, or a scenario's move.
    DATA = auto()


class Piece(NamedTuple):
    """It lies within one line. Lines and columns count from 1."""

    line: int
    column: int
    text: str
    role: Role


def pieces(text: str) -> Iterator[Piece]:
    """In reading order."""
    source = Source("", text)
    scenarios = holds_scenarios(source)
    starts = sorted({1, *(first for first, _ in blocks(source)), len(source.lines) + 1})
    for first, end in pairwise(starts):
        written = source.lines[first - 1 : end - 1]
        block = "\n".join(written)
        keywords = grammar(scenarios).keyword_places(block)
        for line in lines_of(block, scenarios):
            for piece in _of_line(line, written[line.number - 1], keywords):
                yield piece._replace(line=piece.line + first - 1)


def _of_line(line: SourceLine, written: str, keywords: set[tuple[int, int]]) -> Iterator[Piece]:
    number = line.number
    for word in line.words:
        if line.kind == "row":
            for cell in _IN_ROW.finditer(word.text):
                role = Role.NUMBER if cell[0].lstrip("-").isdecimal() else Role.DATA
                role = Role.SIGN if cell[0] == "|" else role
                yield Piece(number, word.column + cell.start(), cell[0], role)
        elif line.kind == "move":
            yield from _of_move(number, word)
        elif re.match('["“”]{3}', word.text):
            for below, part in enumerate(word.text.split("\n")):
                column = len(part) - len(part.lstrip()) + 1 if below else word.column
                if part.strip():
                    yield Piece(number + below, column, part.strip(), Role.DESCRIPTION)
            if "\n" in word.text:
                return
        elif word.text[0] in '"“”„':
            yield from _of_text(number, word)
        else:
            role = Role.KEYWORD if (number, word.column) in keywords else _role_of(word.text)
            yield Piece(number, word.column, word.text, role)
    if line.comment:
        yield Piece(number, written.rindex(line.comment) + 1, line.comment, Role.COMMENT)


def _role_of(word: str) -> Role:
    return Role.NUMBER if word.isdecimal() else Role.NAME if word.isidentifier() else Role.SIGN


def _of_move(line: int, word: Word) -> Iterator[Piece]:
    parts = _MOVE.fullmatch(word.text)
    if parts is None:
        yield Piece(line, word.column, word.text, Role.KEYWORD)
        return
    roles = Role.KEYWORD, Role.DATA, Role.KEYWORD, Role.TEXT, Role.COMMENT
    for group, role in enumerate(roles, 1):
        if parts[group]:
            yield Piece(line, word.column + parts.start(group), parts[group], role)


def _of_text(line: int, word: Word) -> Iterator[Piece]:
    """What stands in braces is a value, and no text."""
    done = 0
    for braces in _IN_BRACES.finditer(word.text):
        if braces[1]:
            if braces.start() > done:
                yield Piece(line, word.column + done, word.text[done : braces.start()], Role.TEXT)
            for part in _IN_VALUE.finditer(word.text, braces.start(), braces.end()):
                role = Role.TEXT if part[0].startswith('\\"') else _role_of(part[0])
                yield Piece(line, word.column + part.start(), part[0], role)
            done = braces.end()
    if done < len(word.text):
        yield Piece(line, word.column + done, word.text[done:], Role.TEXT)
