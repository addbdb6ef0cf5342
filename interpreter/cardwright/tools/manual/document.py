"""What a manual is made of. All text is plain: each renderer escapes it in its own way."""

import re

from attrs import frozen

from cardwright.text import printable


@frozen
class Heading:
    text: str
    #: 1 is the title, 2 a part, and 3 one entry of a part.
    level: int


@frozen
class Paragraph:
    text: str


@frozen
class Usage:
    """How a move is typed."""

    text: str


@frozen
class Steps:
    """Rule text, as the designer wrote it."""

    lines: tuple[str, ...]


@frozen
class Table:
    titles: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


Part = Heading | Paragraph | Usage | Steps | Table


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def paragraphs(text: str) -> list[Paragraph]:
    """A description's line breaks only fit it to its file. A blank line parts two paragraphs."""
    return [Paragraph(one_line(each)) for each in re.split(r"\n\s*\n", text) if each.strip()]


def table(titles: list[str], rows: list[list[str]]) -> list[Table]:
    """Without the columns that no row fills, and nothing at all if there are no rows."""
    filled = [index for index in range(len(titles)) if any(row[index] for row in rows)]
    head, *body = (tuple(one_line(row[index]) for index in filled) for row in (titles, *rows))
    return [Table(head, tuple(body))] if rows else []


def title_of(name: str) -> str:
    """`fire_and_ice` as `Fire and ice`."""
    words = one_line(name.replace("_", " "))
    return words[:1].upper() + words[1:]
