"""The manual as Markdown, with tables as GitHub reads them."""

import re
from collections.abc import Iterable, Iterator
from typing import assert_never

from cardwright.game import Game
from cardwright.tools.manual import document as d
from cardwright.tools.manual.contents import manual_of

#: What could start markup: anywhere, at the start of a paragraph, or as an automatic link.
_MARKUP = re.compile(r"[\\`*\[\]<>|&~#$@]|(?<![^\W_])_|_(?![^\W_])|^[-+=]|:(?=//)|(?<=www)\.")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def markdown_manual(game: Game) -> str:
    manual = manual_of(game)
    blocks = [f"# {_escaped(manual.title)}", *_blocks(manual.opening)]
    for section in manual.every_section():
        blocks += [f"## {_escaped(section.title)}", *_blocks(section.parts)]
    return "\n\n".join(blocks) + "\n"


def _blocks(parts: Iterable[d.Part]) -> Iterator[str]:
    level = "###"
    for part in parts:
        match part:
            case d.Heading(text):
                level = "####"
                yield f"### {_escaped(text)}"
            case d.Entry(title, inner):
                yield f"{level} {_escaped(title)}"
                yield from _blocks(inner)
            case d.Paragraph(text) | d.Remark(text):
                yield _escaped(text)
            case d.Points(points):
                yield "\n".join(map(_point, points))
            case d.Usage(text):
                yield f"Type: **{_escaped(text)}**"
            case d.Steps(lines):
                text = "\n".join(lines)
                fence = max(["``", *re.findall("`+", text)], key=len) + "`"
                yield f"{fence}cardwright\n{text}\n{fence}"
            case d.Table(titles, rows):
                head, *body = (f"| {' | '.join(map(_escaped, row))} |" for row in (titles, *rows))
                yield "\n".join((head, "|---" * len(titles) + "|", *body))
            case d.Gallery():
                pass
            case _:
                assert_never(part)


def _point(point: d.Point) -> str:
    term = f"**{_escaped(point.term)}:** " if point.term else ""
    return f"{'  ' * point.depth}- {term}{_escaped(point.text)}".rstrip()


def _escaped(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))
