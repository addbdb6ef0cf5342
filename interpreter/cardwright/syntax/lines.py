"""A rule file that parses, cut into lines and words as it was written, comments included.

The tree has lost the comments, brackets and line breaks that the formatter and the manual keep.
"""

import re
from collections.abc import Iterator
from typing import Literal

from attrs import frozen

_PIECE = re.compile(
    r"""(?P<comment>\#.*)
    | (?P<description>["“”]{3}[\s\S]*?["“”]{3}(?!["“”]))
    | (?P<word>"(?:\\.|[^"\\\n])*" | [“”„](?:\\.|[^"“”\\\n])*["“”] | \w+ | [<>=!]= | [^ \t\n])
    | (?P<end>\n|\Z)""",
    re.VERBOSE,
)
_INDENT = re.compile(r"[ \t]*")
_CARRIES_ON = re.compile(r'(and|or|where|then|because|asking) |else +["“”„]')
_ROW = re.compile(r"\|.*")
_MOVE = re.compile(r"(play|allow|refuse)[ \t]+.*")

Kind = Literal["blank", "comment", "code", "continued", "description", "row", "move"]


@frozen
class Word:
    text: str
    column: int


@frozen
class SourceLine:
    number: int
    kind: Kind
    #: How many blocks it is in. A comment that ends a block counts as in it.
    depth: int
    #: A description, a row and a scenario's move are one word each.
    words: tuple[Word, ...] = ()
    comment: str = ""
    #: How many brackets are open where it starts.
    brackets: int = 0


def lines_of(text: str, scenarios: bool = False) -> Iterator[SourceLine]:
    margins, brackets, start, number = [0], 0, 0, 1
    while start < len(text):
        indent = _INDENT.match(text, start)
        assert indent
        margin = len(indent[0].replace("\t", "    "))
        kind, words, comment, end = _scan(text, start, indent.end(), scenarios and not brackets)
        is_else = words and words[0].text == "else" and margin > margins[-1]
        carries_on = is_else or (margin and _CARRIES_ON.match(text, indent.end()))
        if kind == "code" and (brackets or carries_on):
            kind = "continued"
        depth = len(margins) - 1
        if kind != "continued":
            depth = sum(margin >= each for each in margins) - 1
        if kind not in ("blank", "comment", "continued"):
            margins = [*(each for each in margins if each < margin), margin]
            depth = len(margins) - 1
        yield SourceLine(number, kind, depth, words, comment, brackets)
        brackets += sum((word.text in ("(", "[")) - (word.text in (")", "]")) for word in words)
        number += text.count("\n", start, end)
        start = end


def _scan(text: str, start: int, at: int, moves: bool) -> tuple[Kind, tuple[Word, ...], str, int]:
    """One line's kind, words and comment, and where the next line starts."""
    if whole := _ROW.match(text, at) or (moves and _MOVE.match(text, at)):
        word = Word(whole[0].rstrip(), at - start + 1)
        return "row" if text[at] == "|" else "move", (word,), "", whole.end() + 1
    words, comment, described = [], "", False
    for piece in _PIECE.finditer(text, at):
        if piece.lastgroup == "end":
            break
        if piece.lastgroup == "comment":
            comment = piece[0].rstrip()
        else:
            described = piece.lastgroup == "description"
            words.append(Word(piece[0], piece.start() - start + 1))
    kind: Kind = "description" if described else "code" if words else "blank"
    return "comment" if comment and not words else kind, tuple(words), comment, piece.end()
