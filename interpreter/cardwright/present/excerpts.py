"""The text of a rule, from the file that had the last word on it."""

from bisect import bisect_left
from itertools import islice, takewhile

from attrs import evolve

from cardwright.diagnostics import Source
from cardwright.project.patches import Rulebook
from cardwright.syntax import nodes as n
from cardwright.syntax.formatter import laid_out
from cardwright.syntax.lines import SourceLine, lines_of
from cardwright.text import printable

#: Rule text, line by line.
Lines = tuple[str, ...]


class Excerpts:
    def __init__(self, book: Rulebook) -> None:
        self._trees = {file.source: file.declarations for file in book.files}
        self._files: dict[Source, list[tuple[SourceLine, str]]] = {}
        self._base = {file.source for file in book.files if file.base}
        #: The blocks that a variant gave to a card, with no new description.
        self._unannounced = {
            id(block)
            for file in book.files
            for patch in (() if file.base else file.declarations)
            if isinstance(patch, n.Patch) and isinstance(card := patch.definition, n.Card)
            for block in (() if card.doc else card.members)
        }

    def undescribed(self, card: n.Card) -> list[Lines]:
        """A card's blocks that its text may not cover: all if it has none, or else those that a
        variant gave to one of the game's own cards."""
        is_patched = card.span.source in self._base
        return [
            self.whole(block)
            for block in card.members
            if not card.doc or (is_patched and id(block) in self._unannounced)
        ]

    def whole(self, node: n.Node) -> Lines:
        """Its first line and its block, without comments, descriptions and the word `replace`."""
        first, *rest = self._lines(node)
        return (first.removeprefix("replace ").removeprefix("change "), *rest)

    def block(self, routine: n.Routine) -> Lines:
        """Its steps alone. Those of `define f() = VALUE` are just the value."""
        first, *rest = self._lines(routine)
        if routine.body[0].span.line == routine.span.line:
            return (first.partition(") = ")[2], *rest)
        return tuple(line.removeprefix("    ") for line in rest)

    def _lines(self, node: n.Node) -> list[str]:
        lines = self._file(node.span.source)
        start = bisect_left(lines, node.span.line, key=lambda each: each[0].number)
        depth = lines[start][0].depth
        below = takewhile(
            lambda each: each[0].depth > depth or each[0].kind == "continued",
            islice(lines, start + 1, None),
        )
        return [printable(text.removeprefix("    " * depth)) for _, text in (lines[start], *below)]

    def _file(self, source: Source) -> list[tuple[SourceLine, str]]:
        if source not in self._files:
            code = (line for line in lines_of(source.text) if line.kind in ("code", "continued"))
            lines = [evolve(line, comment="") for line in code]
            self._files[source] = [*laid_out(lines, self._trees[source])]
        return self._files[source]
