"""What a manual is made of. All text is plain: each renderer escapes it in its own way."""

import re
from collections.abc import Iterable

from attrs import frozen

from cardwright.text import printable


@frozen
class Heading:
    """Within a section."""

    text: str


@frozen
class Paragraph:
    text: str


@frozen
class Remark:
    """A paragraph that matters less."""

    text: str


@frozen
class Point:
    #: What the text is about, if it has a name.
    term: str
    text: str
    depth: int = 0


@frozen
class Points:
    points: tuple[Point, ...]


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


@frozen
class Gallery:
    """The faces of the cards with these names. The forms that have no pictures leave it out."""

    cards: tuple[str, ...]


@frozen
class Entry:
    """One action or rule."""

    title: str
    parts: "tuple[Part, ...]"


Part = Heading | Paragraph | Remark | Points | Usage | Steps | Table | Gallery | Entry


@frozen
class Section:
    title: str
    parts: tuple[Part, ...]


@frozen
class Manual:
    title: str
    opening: tuple[Part, ...]
    sections: tuple[Section, ...]
    appendix: Section | None

    def every_section(self) -> list[Section]:
        return [*self.sections, *filter(None, [self.appendix])]


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def paragraphs(text: str) -> list[Paragraph]:
    """A description's line breaks only fit it to its file. A blank line parts two paragraphs."""
    return [Paragraph(one_line(each)) for each in re.split(r"\n\s*\n", text) if each.strip()]


def points(every: Iterable[Point]) -> list[Points]:
    """Nothing at all if there are none."""
    found = (*every,)
    return [Points(found)] if found else []


def table(titles: list[str], rows: list[list[str]]) -> list[Table]:
    """Without the columns that no row fills, and nothing at all if there are no rows."""
    filled = [index for index in range(len(titles)) if any(row[index] for row in rows)]
    head, *body = (tuple(one_line(row[index]) for index in filled) for row in (titles, *rows))
    return [Table(head, tuple(body))] if rows else []


def title_of(name: str) -> str:
    """`fire_and_ice` as `Fire and ice`."""
    words = one_line(name.replace("_", " "))
    return words[:1].upper() + words[1:]
