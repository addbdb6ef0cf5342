"""Breaking text into lines that fit a box. Widths are in ems, so each word is measured once."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve, frozen

from cardwright.present.faces.description import Icon, Paragraph, Words
from cardwright.present.faces.fonts import Fonts, Role, Typeface

ICON_WIDTH = 1.15
#: The room between two paragraphs, in ems.
PARAGRAPH_GAP = 0.45
#: Chinese and Japanese may be broken after any letter, but not before closing punctuation.
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_TOKENS = re.compile(rf" |[{_WIDE}][、。，．！？：；」』）ー]*|[^ {_WIDE}-]+-*|-+")
_BREAKS_AFTER = re.compile(rf"(?:[{_WIDE}]|\w-)$")


@frozen
class Run:
    """A stretch of a line in one typeface, or an icon."""

    content: str | Icon
    width: float
    typeface: Typeface | None = None
    role: Role = Role.TEXT


@frozen
class TextLine:
    runs: tuple[Run, ...]
    is_right_to_left: bool
    opens_paragraph: bool

    @property
    def width(self) -> float:
        return sum(run.width for run in self.runs)


@frozen
class Block:
    lines: tuple[TextLine, ...]
    size: float
    leading: float
    #: Some of the text is left out, as it does not fit even at the smallest size.
    is_cut: bool = False

    @property
    def height(self) -> float:
        gaps = sum(line.opens_paragraph for line in self.lines[1:])
        return (len(self.lines) * self.leading + gaps * PARAGRAPH_GAP) * self.size

    @property
    def width(self) -> float:
        return max((line.width for line in self.lines), default=0) * self.size


@frozen
class _Word:
    runs: tuple[Run, ...]
    width: float
    #: The space before it, if there is one.
    space: Run | None


class Text:
    def __init__(self, paragraphs: Iterable[Paragraph], fonts: Fonts, leading: float = 1.2) -> None:
        self._fonts, self._leading = fonts, leading
        self._paragraphs = [
            ([*self._words(each, backwards)], backwards)
            for each in paragraphs
            for backwards in [_is_right_to_left(each)]
        ]
        every = (word.width for words, _ in self._paragraphs for word in words)
        self._widest_word = max(every, default=0)

    def at(self, size: float, width: float) -> Block:
        lines = [
            TextLine(runs, backwards, place == 0)
            for words, backwards in self._paragraphs
            for place, runs in enumerate(_wrapped(words, width / size))
        ]
        return Block((*lines,), size, self._leading)

    def fitted(self, width: float, height: float, largest: float, smallest: float) -> Block:
        """At the largest size that fits with no word broken, or else cut short at the smallest."""
        size = max(min(largest, width / (self._widest_word or 1) * 0.999), smallest)
        while (block := self.at(size, width)).height > height:
            if size <= smallest:
                return self._cut(block, height)
            size = max(size * 0.95, smallest)
        return self._balanced(block, width)

    def _balanced(self, block: Block, width: float) -> Block:
        """As narrow as it can be with no more lines, so that no word is left alone on the last."""
        while len(block.lines) > len(self._paragraphs):
            width = min(width, block.width) * 0.97
            narrower = self.at(block.size, width)
            if len(narrower.lines) > len(block.lines) or width < self._widest_word * block.size:
                break
            block = narrower
        return block

    def _cut(self, block: Block, height: float) -> Block:
        lines = block.lines[: max(1, int(height / block.size / self._leading))]
        while lines[1:] and evolve(block, lines=lines).height > height:
            lines = lines[:-1]
        letters = [*_letters(lines[-1].runs)]
        dots = self._run("…", letters[-1].role)
        removed = 0.0
        while letters[1:] and removed < dots.width:
            removed += letters.pop().width
        last = evolve(lines[-1], runs=_merged([*letters, dots]))
        return evolve(block, lines=(*lines[:-1], last), is_cut=True)

    def _words(self, paragraph: Paragraph, is_right_to_left: bool) -> Iterator[_Word]:
        runs: list[Run] = []
        space = None
        for run in self._runs(paragraph, is_right_to_left):
            last = runs[-1].content if runs else ""
            if runs and (
                run.content == " " or (isinstance(last, str) and _BREAKS_AFTER.search(last))
            ):
                yield _Word((*runs,), sum(each.width for each in runs), space)
                runs, space = [], None
            if run.content == " ":
                space = run
            else:
                runs.append(run)
        if runs:
            yield _Word((*runs,), sum(each.width for each in runs), space)

    def _runs(self, paragraph: Paragraph, is_right_to_left: bool) -> Iterator[Run]:
        for piece in paragraph:
            if isinstance(piece, Icon):
                yield Run(piece, ICON_WIDTH)
                continue
            # Whoever draws a run puts its words in order, so those that run backwards share one.
            typeface = self._fonts.for_text(piece.text if is_right_to_left else " ", piece.role)
            for token in _TOKENS.findall(piece.text):
                if token != " " and not is_right_to_left:
                    typeface = self._fonts.for_text(token, piece.role)
                yield Run(token, typeface.width(token), typeface, piece.role)

    def _run(self, text: str, role: Role) -> Run:
        typeface = self._fonts.for_text(text, role)
        return Run(text, typeface.width(text), typeface, role)


def _is_right_to_left(paragraph: Paragraph) -> bool:
    letters = (letter for piece in paragraph if isinstance(piece, Words) for letter in piece.text)
    directions = map(unicodedata.bidirectional, letters)
    return next((each for each in directions if each in ("L", "R", "AL")), "L") != "L"


def _wrapped(words: Sequence[_Word], width: float) -> Iterator[tuple[Run, ...]]:
    line: list[Run] = []
    used = 0.0
    for word in words:
        gap = word.space.width if word.space else 0
        if line and used + gap + word.width > width:
            yield _merged(line)
            line, used = [], 0
        if line and word.space:
            line.append(word.space)
            used += gap
        for run in word.runs if word.width <= width else _letters(word.runs):
            if line and used + run.width > width + 1e-6:
                yield _merged(line)
                line, used = [], 0
            line.append(run)
            used += run.width
    if line:
        yield _merged(line)


def _letters(runs: Iterable[Run]) -> Iterator[Run]:
    for run in runs:
        if isinstance(run.content, str) and run.typeface:
            for letter in run.content:
                yield Run(letter, run.typeface.width(letter), run.typeface, run.role)
        else:
            yield run


def _merged(runs: Sequence[Run]) -> tuple[Run, ...]:
    merged = [runs[0]]
    for run in runs[1:]:
        last = merged[-1]
        is_alike = last.typeface is run.typeface and last.role == run.role
        if is_alike and isinstance(last.content, str) and isinstance(run.content, str):
            merged[-1] = Run(
                last.content + run.content, last.width + run.width, run.typeface, run.role
            )
        else:
            merged.append(run)
    return (*merged,)
