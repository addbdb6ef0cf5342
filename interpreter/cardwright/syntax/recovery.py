"""Going on after a line that does not parse, to find the other mistakes in the same block.

The faulty line gives way to a harmless stand-in, and the block is parsed again. The words of that
line are kept as Broken, so the checker says nothing about names that the line may have declared.
Where no stand-in is sure to be harmless, the whole block is Broken.
"""

import re
from collections.abc import Callable

from cardwright.diagnostics import Diagnostic, Report, RulebookError, Source, Span
from cardwright.syntax import nodes as n
from cardwright.syntax.foreign_syntax import DECLARATION_WORDS, FIRST_WORDS, STATEMENT_WORDS
from cardwright.syntax.hints import without_text
from cardwright.text import nearest

#: Each attempt parses the whole block again, so only so many are made, on blocks only so long.
_ATTEMPTS = 12
_BLOCK_LETTERS = 20_000

_CARRIES_ON = re.compile(r'\s+((and|or|where|then|because|asking) |else +["“”„])')
_FIRST_WORD = re.compile(r"\s*(?:(?:change|replace|wrap) +)?(\w*)")
_WORDS = re.compile(r'["“„]([^"“”]*)|(\w+)')
_CELLS = re.compile(r"\|([^|]*)")
_DESCRIPTION = re.compile('["“”]{3}')
_BRANCHES = ("if", "else", "elif", "elsif", "elseif", "otherwise", "may")
_OPENERS = {
    **dict.fromkeys(_BRANCHES, "if yes"),
    **dict.fromkeys(("for", "foreach", "each", "repeat", "while", "until"), "repeat"),
    "turn": "turn of 1",
    "together": "together",
}
_FIRST_LINES = {
    **dict.fromkeys(("effect", "define", "action", "setup", "play", "def", "function"), "setup"),
    **dict.fromkeys(("before", "after", "instead", "when", "whenever", "on"), "setup"),
    "card": 'card "_"',
    "rule": "rule _",
}


def parse_block(
    source: Source,
    first: int,
    lines: list[str],
    attempt: Callable[[list[str]], n.Declaration],
    report: Report,
) -> list[n.Declaration]:
    """The block that starts at line `first`. `attempt` parses lines, or raises RulebookError."""
    block, faulty = _Block(lines), lines[:1]
    last = first + max((place for place, line in enumerate(lines) if _has_code(line)), default=0)
    span = Span(source, first, through=(last, len(lines[last - first].rstrip()) + 1))
    for _ in range(_ATTEMPTS):
        try:
            declaration = attempt(block.lines)
        except RulebookError as error:
            mistake = error.diagnostics[0]
            place = mistake.span.line - first
            if block.is_to_blame(place):
                break
            report.add(mistake)
            faulty += lines[place : place + 1]
            if not block.mend(place, mistake):
                break
        else:
            if not block.replaced:
                return [declaration]
            if block.faithful:
                faulty += [lines[place] for place in sorted(block.replaced)]
                lacking = tuple(first + place for place in sorted(block.replaced))
                return [declaration, n.Broken(_names(faulty), lacking, span=span)]
            break
    return [n.Broken((*_declared(lines), *_names(faulty)), (*range(first, last + 1),), span=span)]


class _Block:
    def __init__(self, lines: list[str]) -> None:
        self.lines = [*lines]
        self.replaced: set[int] = set()
        #: Whether the stand-ins leave the meaning of the other lines as it was.
        self.faithful = True

    def is_to_blame(self, place: int) -> bool:
        """Whether an error at this line may come from a stand-in, and not from the designer."""
        is_description = _DESCRIPTION.search("".join(self.lines[place : place + 1]))
        return place in self.replaced or bool(self.replaced and is_description)

    def mend(self, place: int, mistake: Diagnostic) -> bool:
        lines = self.lines
        if not 0 <= place < len(lines) or sum(map(len, lines)) > _BLOCK_LETTERS:
            return False
        bare = without_text(lines[place]).rstrip()
        if bare.endswith(":") and mistake.span.column == len(bare):
            lines[place] = bare and lines[place][: len(bare) - 1]
            return True
        start, end = self._extent(place)
        stand_in = self._stand_in(start, end)
        if not stand_in or _DESCRIPTION.search("".join(lines[start:end])):
            return False
        lines[start:end] = [_indent(lines[start]) + stand_in, *[""] * (end - start - 1)]
        self.replaced.update(range(start, end))
        return True

    def _extent(self, place: int) -> tuple[int, int]:
        """The lines that make one statement with this one."""
        start, depth = 0, 0
        for number, line in enumerate(self.lines):
            # A bracket that was never closed must not take the following statements with it.
            deeper = len(_indent(line)) > len(_indent(self.lines[start]))
            inside = depth > 0 and (deeper or line.lstrip()[:1] in "#)]")
            if not inside and not _CARRIES_ON.match(line):
                if number > place:
                    return start, number
                start, depth = number, 0
            depth += sum((mark in "([") - (mark in ")]") for mark in without_text(line))
        return start, len(self.lines)

    def _stand_in(self, start: int, end: int) -> str:
        word, kind = _first_word(self.lines[start]), _first_word(self.lines[0])
        below = next(filter(_has_code, self.lines[end:]), "")
        opens = len(_indent(below)) > len(_indent(self.lines[start]))
        if start == 0:
            self.faithful = False
            return _FIRST_LINES.get(word, "")
        second = next(filter(_has_code, self.lines[1:]), "")
        if kind in ("card", "rule") and _indent(self.lines[start]) == _indent(second):
            self.faithful = False
            if word in STATEMENT_WORDS or word.startswith("card"):
                return ""
            return "after _" if opens else 'forbid _ because ""'
        if word in DECLARATION_WORDS:
            return ""
        if opens:
            return _OPENERS.get(word, "")
        if word in _BRANCHES:
            return f"if yes then let _{start} = 0"
        self.faithful &= word not in _OPENERS
        return f"let _{start} = 0"


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _has_code(line: str) -> bool:
    return line.lstrip()[:1] not in "#"


def _first_word(line: str) -> str:
    found = _FIRST_WORD.match(line)
    return found[1].lower() if found else ""


def _names(lines: list[str]) -> tuple[str, ...]:
    return tuple(quoted or word for line in lines for quoted, word in _WORDS.findall(line))


def _declared(lines: list[str]) -> tuple[str, ...]:
    """All that the block may have named. A misspelt first word counts as the word it is like."""
    first = _first_word(lines[0])
    meant = "" if first in DECLARATION_WORDS else nearest(first, DECLARATION_WORDS)
    heads = [line for line in lines if _first_word(line) in (*DECLARATION_WORDS, "players")]
    rows = (line for line in lines if line.lstrip().startswith("|"))
    cells = (cell.strip() for row in rows for cell in _CELLS.findall(row))
    return meant or FIRST_WORDS.get(first, first), *_names([lines[0], *heads]), *cells
