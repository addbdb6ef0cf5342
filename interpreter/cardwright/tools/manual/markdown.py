"""The manual as Markdown, with tables as GitHub reads them."""

import re

from cardwright.game import Game
from cardwright.tools.manual.contents import manual_of
from cardwright.tools.manual.document import Heading, Paragraph, Part, Steps, Table, Usage

#: What could start markup: anywhere, at the start of a paragraph, or as an automatic link.
_MARKUP = re.compile(r"[\\`*\[\]<>|&~#$@]|(?<![^\W_])_|_(?![^\W_])|^[-+=]|:(?=//)|(?<=www)\.")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def markdown_manual(game: Game) -> str:
    return "\n\n".join(map(_markdown, manual_of(game))) + "\n"


def _markdown(part: Part) -> str:
    match part:
        case Heading(text, level):
            return f"{'#' * level} {_escaped(text)}"
        case Paragraph(text):
            return _NUMBERED.sub(r"\1\\\2", _escaped(text))
        case Usage(text):
            return f"Type: **{_escaped(text)}**"
        case Steps(lines):
            text = "\n".join(lines)
            fence = max(["``", *re.findall("`+", text)], key=len) + "`"
            return f"{fence}text\n{text}\n{fence}"
        case Table(titles, rows):
            head, *body = (f"| {' | '.join(map(_escaped, row))} |" for row in (titles, *rows))
            return "\n".join((head, "|---" * len(titles) + "|", *body))


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
