"""A rulebook as a flat list of its lines, with the names that each line uses."""

from collections.abc import Iterable, Iterator

from attrs import evolve, frozen

from cardwright.diagnostics import Span
from cardwright.project.patches import Rulebook
from cardwright.syntax import nodes as n

#: A file's name and a line of it.
LineKey = tuple[str, int]
Behaviour = n.Routine | n.Trigger | n.Forbid | n.Change
_BLOCKS = ("body", "otherwise", "members", "modes")


@frozen
class RuleLine:
    """Two lines are equal when they say the same under the same blocks, however laid out."""

    #: The statement or heading, without its blocks and its description.
    node: n.Node
    #: For each block round it, whether that is an `else`.
    within: tuple[bool, ...]

    @property
    def runs(self) -> bool:
        return not isinstance(self.node, n.Routine)

    @property
    def heads_a_block(self) -> bool:
        return isinstance(self.node, n.Routine | n.Trigger | n.If | n.Compound | n.Lasting | n.Mode)

    @property
    def words(self) -> set[str]:
        return {part.text for part in n.walk(self.node) if isinstance(part, n.Name | n.String)}

    @property
    def spans(self) -> list[Span]:
        """One for each line of the file that it takes up."""
        span = self.node.span
        # A wrapper has taken parts, such as its phase, from the rule that it wraps.
        end = span.through[0] if span.through else span.line
        lines = (part.span.line for part in n.walk(self.node) if part.span.source is span.source)
        last = max(line for line in lines if line <= end)
        return [span, *(Span(span.source, line) for line in range(span.line + 1, last + 1))]


def line_key(span: Span) -> LineKey:
    return span.source.name, span.line


def lines_of(blocks: Iterable[Behaviour]) -> list[RuleLine]:
    return [line for block in blocks for line in _flattened(block, ())]


def _flattened(node: n.Node, within: tuple[bool, ...]) -> Iterator[RuleLine]:
    if isinstance(node, n.Routine) and node.wrapped:
        yield from _flattened(node.wrapped, within)
    blanks = {**dict.fromkeys(_BLOCKS, ()), "doc": "", "wrapped": None}
    yield RuleLine(evolve(node, **{k: v for k, v in blanks.items() if hasattr(node, k)}), within)  # type: ignore[arg-type]
    for block in _BLOCKS:
        for statement in getattr(node, block, ()):
            # A pause is a matter of looks, and no part of play.
            if getattr(statement, "words", "") != "pause":
                yield from _flattened(statement, (*within, block == "otherwise"))


def behaviour_of(definition: n.Definition) -> tuple[Behaviour, ...]:
    if isinstance(definition, n.Routine):
        return (definition,)
    return definition.members if isinstance(definition, n.Card | n.Rule) else ()


class Outline:
    def __init__(self, book: Rulebook) -> None:
        self._words: dict[LineKey, set[str]] = {}
        self._defines: dict[str, list[LineKey]] = {}
        for definition in book.definitions.values():
            lines = lines_of(behaviour_of(definition))
            for line in lines:
                self._words.setdefault(line_key(line.node.span), set()).update(line.words)
            if isinstance(definition, n.Routine) and definition.kind == "define":
                self._defines[definition.name.text] = [line_key(x.node.span) for x in lines]

    def words(self, places: Iterable[LineKey]) -> set[str]:
        return {word for place in places for word in self._words.get(place, ())}

    def behind(self, words: set[str]) -> set[LineKey]:
        """The lines of the defines among these names, and of those that they use in turn."""
        found: set[LineKey] = set()
        while more := {p for word in words for p in self._defines.get(word, ())} - found:
            found |= more
            words = self.words(more)
        return found
