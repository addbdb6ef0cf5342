"""Styled lines, and fitting them to a width. Text and style stay apart, so no text is markup."""

import re
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len, chop_cells

from cardwright.text import printable

#: Stretches of text, each after its prompt_toolkit style.
StyledLine = list[tuple[str, str]]

FAINT, STRONG = "fg:ansibrightblack", "bold"


def styled(text: str, style: str = "") -> StyledLine:
    return [(style, printable(text))]


def bare(line: StyledLine) -> str:
    return "".join(text for _, text in line).rstrip()


def width_of(line: StyledLine) -> int:
    return sum(cell_len(text) for _, text in line)


def padded(line: StyledLine, width: int) -> StyledLine:
    return [*line, ("", " " * (width - width_of(line)))]


def flowed(
    pieces: Sequence[StyledLine], width: int, between: str = ", ", keeps_whole: bool = False
) -> list[StyledLine]:
    """The pieces one after another. A line ends within a piece only if that is a long one, or with
    `keeps_whole`, longer than a line."""
    longest = width if keeps_whole else width * 2 // 3
    # A comma stays at the end of a line, and a bar between spaces does not.
    mark = between.partition(" ")[0]
    gap = between.removeprefix(mark)
    lines: list[StyledLine] = []
    left = 0
    for number, piece in enumerate(pieces, 1):
        whole = [*piece, ("", (mark if number < len(pieces) else ""))]
        space = gap
        for bit in [whole] if width_of(whole) <= longest else _clauses(whole, width):
            size = cell_len(bare(bit))
            if not lines or len(space) + size > left:
                lines.append([])
                left, space = width, ""
            lines[-1] += [(FAINT if space.strip() else "", space), *_trimmed(bit)]
            left -= len(space) + size
            space = " " if width_of(bit) > size else ""
    return lines


def paragraph(text: str, width: int, style: str = "") -> list[StyledLine]:
    return flowed([styled(" ".join(text.split()), style)], width) if text.strip() else []


def hanging(label: StyledLine, gutter: int, lines: Iterable[StyledLine]) -> list[StyledLine]:
    """The lines, indented, with the label in front of the first."""
    rows = [[("", " " * gutter), *line] for line in lines]
    if not rows or width_of(label) >= gutter:
        return [label, *rows]
    return [[*padded(label, gutter), *rows[0][1:]], *rows[1:]]


def clipped(line: StyledLine, width: int) -> StyledLine:
    if cell_len(bare(line)) <= width:
        return line
    kept: StyledLine = []
    for style, text in line:
        if text and (left := width - 3 - width_of(kept)) > 0:
            kept.append((style, chop_cells(text, left)[0]))
    return [*kept, (FAINT, "...")]


def _clauses(line: StyledLine, width: int) -> Iterator[StyledLine]:
    """Cut between the items of a list, so that a name stays whole, or else into words."""
    clauses: list[StyledLine] = [[]]
    for style, text in line:
        first, *more = re.split(r"(?<=, )|(?<= and )", text)
        clauses[-1].append((style, first))
        clauses += [[(style, clause)] for clause in more]
    for clause in clauses:
        yield from [clause] if width_of(clause) <= width // 2 else _words(clause, width)


def _words(line: StyledLine, width: int) -> Iterator[StyledLine]:
    word: StyledLine = []
    for style, text in line:
        for part in re.findall(r"[^ ]+ *| +", text):
            for bit in chop_cells(part, max(width, 2)):
                if word and (word[-1][1].endswith(" ") or width_of(word) + cell_len(bit) > width):
                    yield word
                    word = []
                word.append((style, bit))
    yield word


def _trimmed(line: StyledLine) -> StyledLine:
    return [*line[:-1], (line[-1][0], line[-1][1].rstrip())] if line else line
