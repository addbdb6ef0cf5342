"""Lays a rule file out: indentation, spaces, blank lines, quotes and the columns of tables.

No line is split or joined. The result is parsed again, and must give the same tree.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, zip_longest

from attrs import evolve
from rich.cells import cell_len

from cardwright.diagnostics import Report, Source, Span, failure
from cardwright.syntax import nodes as n
from cardwright.syntax.lines import SourceLine, Word, lines_of
from cardwright.syntax.parser import holds_scenarios, parse, parse_scenarios

_INDENT = "    "
_CELL = re.compile(r"\|((?:\\.?|[^\\|])*)")
#: A longer cell sticks out, so that one long description does not pad every other row.
_WIDEST_COLUMN = 80
_ASIDES = ("blank", "comment")


def formatted(source: Source) -> str:
    """Raises RulebookError if the file does not parse."""
    report = Report()
    tree = _tree(source, report)
    report.stop_on_errors()
    lines = _with_blank_lines(_with_comments_placed(source))
    text = "".join(f"{text}\n" for _, text in laid_out(lines, tree))
    for old, new in zip_longest(tree, _tree(Source(source.name, text), Report())):
        if old != new:
            span = old.span if old else Span(source)
            message = "this cannot be laid out without changing what it means"
            raise failure(message, span, "the file was left as it is")
    return text


def laid_out(
    lines: Sequence[SourceLine], tree: Sequence[n.Node]
) -> Iterator[tuple[SourceLine, str]]:
    """Each line with its new text. The tree tells a call from a bracket, and a sign from a sum."""
    spacing = _Spacing(tree)
    rows = _rows(lines)
    for line, depth in zip(lines, _depths(lines), strict=True):
        margin = _INDENT * depth
        match line.kind:
            case "row":
                text = rows[line.number]
            case "move":
                text = " ".join(line.words[0].text.split(maxsplit=1))
            case "description":
                text = _description(line.words[0].text, margin)
            case _:
                text = spacing.joined(line)
        text = "  ".join(filter(None, (text, line.comment)))
        yield line, text and margin + text


def _tree(source: Source, report: Report) -> Sequence[n.Node]:
    return parse_scenarios(source, report) if holds_scenarios(source) else parse(source, report)


def _with_comments_placed(source: Source) -> list[SourceLine]:
    """A comment is indented at least as far as the line that it stands over."""
    lines, below = [], 0
    for line in reversed([*lines_of(source.text, holds_scenarios(source))]):
        if line.kind == "comment":
            line = evolve(line, depth=max(line.depth, below))
        if line.kind != "blank":
            below = line.depth
        lines.append(line)
    return lines[::-1]


def _with_blank_lines(lines: list[SourceLine]) -> list[SourceLine]:
    """Never two in a row, and always one round a declaration that has a block."""
    starts, above = [], None
    for index, line in enumerate(lines):
        at_edge = line.kind in ("code", "comment") and not line.depth and not line.brackets
        if at_edge and not (above and above.kind == "comment" and not above.depth):
            starts.append(index)
        above = line
    kept: list[SourceLine] = []
    had_block = False
    for start, end in pairwise([*starts, len(lines)]):
        has_block = any(x.depth and x.kind in ("code", "row", "move") for x in lines[start:end])
        gap = [SourceLine(0, "blank", 0)] if kept and (had_block or has_block) else []
        for line in (*gap, *lines[start:end]):
            if line.kind != "blank" or kept[-1].kind != "blank":
                kept.append(line)
        had_block = has_block
    return kept[:-1] if kept and kept[-1].kind == "blank" else kept


def _depths(lines: Sequence[SourceLine]) -> list[int]:
    """A line that carries on goes one level in, or two where a block follows at one level."""
    depths, next_depth, block_follows = [], 0, False
    for line in reversed(lines):
        depth = line.depth
        if line.kind == "continued":
            closes = line.words[0].text in (")", "]")
            block_follows = next_depth > depth
            depth += line.brackets - 1 if closes else max(line.brackets, 1) + block_follows
        elif line.kind == "comment" and line.brackets:
            depth += line.brackets + block_follows
        elif line.kind not in _ASIDES:
            next_depth = 0 if line.kind == "description" else depth
        depths.append(depth)
    return depths[::-1]


class _Spacing:
    def __init__(self, tree: Sequence[n.Node]) -> None:
        self._names: set[tuple[int, int]] = set()
        self._openers: set[tuple[int, int]] = set()
        for node in n.walk(tuple(tree)):
            match node:
                case n.Name():
                    self._names.add((node.span.line, node.span.column))
                case n.Number() | n.Operation("list") | n.Operation("-", (_,)):
                    self._openers.add((node.span.line, node.span.column))
                case n.Operation("face down"):
                    start = node.span.line_text.rfind("(", 0, node.span.end - 1)
                    self._openers.add((node.span.line, start + 1))

    def joined(self, line: SourceLine) -> str:
        parts = [_straight(word.text) for word in line.words[:1]]
        for left, right in pairwise(line.words):
            parts += [" " * self._apart(line.number, left, right), _straight(right.text)]
        return "".join(parts)

    def _apart(self, number: int, left: Word, right: Word) -> bool:
        if left.text in ("(", "[", ".") or right.text in (")", "]", ".", ",", ":"):
            return False
        if left.text == "-" and (number, left.column) in self._openers:
            return False
        if right.text == "[":
            return (number, right.column) in self._openers or not self._ends_value(number, left)
        if right.text == "(" and (number, right.column) in self._openers:
            return True
        return right.text != "(" or (number, left.column) not in self._names

    def _ends_value(self, number: int, word: Word) -> bool:
        return word.text in (")", "]") or (number, word.column) in self._names


def _straight(word: str) -> str:
    return f'"{word[1:-1]}"' if len(word) > 1 and word[0] in "“”„" else word


def _description(written: str, margin: str) -> str:
    first, *rest = written[3:-3].expandtabs().split("\n")
    shared = min((len(line) - len(line.lstrip()) for line in rest if line.strip()), default=0)
    lines = [first, *(line[shared:] and margin + line[shared:] for line in rest)]
    if rest and not rest[-1].strip():
        lines[-1] = margin
    return '"""' + "\n".join(lines) + '"""'


def _rows(lines: Sequence[SourceLine]) -> dict[int, str]:
    """The text of each table row, by its line number."""
    texts = {}
    content = (line for line in lines if line.kind not in _ASIDES)
    for is_table, table in groupby(content, lambda line: line.kind == "row"):
        rows = {line.number: _cells(line.words[0].text) for line in table if is_table}
        widths = [
            max((size for size in map(cell_len, column) if size <= _WIDEST_COLUMN), default=0)
            for column in zip_longest(*(cells for cells, _ in rows.values()), fillvalue="")
        ]
        for number, (cells, comment) in rows.items():
            sized = zip(cells, widths, strict=False)
            text = "".join(f"| {cell}{' ' * (width - cell_len(cell))} " for cell, width in sized)
            texts[number] = f"{text}|  {comment}".rstrip()
    return texts


def _cells(row: str) -> tuple[list[str], str]:
    """The cells with their escapes, and the comment after the last bar."""
    cells = [cell.strip() for cell in _CELL.findall(row)]
    comment = cells[-1][:1] in "#"
    return (cells[:-1], cells[-1]) if comment else (cells, "")
