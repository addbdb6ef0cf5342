"""What each name in a rulebook stands for: its declaration, and every mention of it.

The checker records these as it goes, so an editor and `check` can never disagree about a name.
"""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto

from attrs import frozen

from cardwright.diagnostics import Span
from cardwright.engine.values import UNKNOWN, Type
from cardwright.syntax import nodes as n

_WORD = re.compile(r'["“„]([^"“”]*)["“”]?|#.*|([^\W\d]\w*)')


class Namespace(Enum):
    """One name may stand for a different thing in each of these."""

    VALUE = auto()
    ROUTINE = auto()
    FIELD = auto()
    CARD = auto()
    RULE = auto()


class SymbolKind(Enum):
    OPTION = auto()
    ENUM = auto()
    ENUM_VALUE = auto()
    TYPE = auto()
    FIELD = auto()
    ZONE = auto()
    VARIABLE = auto()
    CARD = auto()
    DEFINE = auto()
    EFFECT = auto()
    ACTION = auto()
    PLAY = auto()
    RULE = auto()
    #: A parameter, a pick, a loop's item or a name made by `let`.
    LOCAL = auto()


_DECLARES: dict[type, tuple[Namespace, SymbolKind]] = {
    n.Option: (Namespace.VALUE, SymbolKind.OPTION),
    n.Enum: (Namespace.VALUE, SymbolKind.ENUM),
    n.CardType: (Namespace.VALUE, SymbolKind.TYPE),
    n.Zone: (Namespace.VALUE, SymbolKind.ZONE),
    n.Variable: (Namespace.VALUE, SymbolKind.VARIABLE),
    n.Card: (Namespace.CARD, SymbolKind.CARD),
    n.Rule: (Namespace.RULE, SymbolKind.RULE),
}


@frozen(eq=False)
class Symbol:
    name: str
    kind: SymbolKind
    #: Its name where it is declared, and the whole declaration with its block.
    span: Span
    block: Span
    doc: str = ""


@frozen
class Reference:
    span: Span
    symbol: Symbol
    #: The type of the value there, if it is a value and the checker could tell.
    type: Type | None = None


class SymbolTable:
    def __init__(self) -> None:
        self._named: dict[tuple[Namespace, str], Symbol] = {}
        #: By the place of its name. A rule that is checked for several types has each local once.
        self._declared: dict[tuple[Span, SymbolKind], Symbol] = {}
        self._references: dict[Span, Reference] = {}

    def symbols(self) -> list[Symbol]:
        return [*self._declared.values()]

    def references(self) -> list[Reference]:
        return [*self._references.values()]

    def declare(self, node: n.Node) -> None:
        """The first declaration of a name stands. A later one patches it, and so mentions it."""
        if isinstance(node, n.Routine):
            kind = SymbolKind[node.kind.upper()]
            space = Namespace.RULE if kind is SymbolKind.PLAY else Namespace.ROUTINE
            self._declare(space, kind, node.name, node.span, node.doc)
        elif isinstance(
            node, n.Option | n.Enum | n.CardType | n.Zone | n.Variable | n.Card | n.Rule
        ):
            self._declare(*_DECLARES[type(node)], node.name, node.span, node.doc)
        for value in node.values if isinstance(node, n.Enum) else ():
            self._declare(Namespace.VALUE, SymbolKind.ENUM_VALUE, value, value.span)
        for field in node.fields if isinstance(node, n.CardType) else ():
            self._declare(Namespace.FIELD, SymbolKind.FIELD, field.name, field.span)

    def _declare(
        self, space: Namespace, kind: SymbolKind, name: n.Name, block: Span, doc: str = ""
    ) -> None:
        first = self._named.get((space, name.text))
        if first is None:
            symbol = Symbol(name.text, kind, name.span, block, doc)
            self._named[space, name.text] = self._declared[name.span, kind] = symbol
        elif first.span != name.span:
            self.refer_to(first, name.span)

    def declare_local(self, name: n.Name) -> Symbol:
        symbol = Symbol(name.text, SymbolKind.LOCAL, name.span, name.span)
        return self._declared.setdefault((name.span, SymbolKind.LOCAL), symbol)

    def refer(self, space: Namespace, name: str, span: Span, kind: Type | None = None) -> None:
        """A name that nothing declares, such as `me`, is passed over."""
        if symbol := self._named.get((space, name)):
            self.refer_to(symbol, span, kind)

    def refer_to(self, symbol: Symbol, span: Span, kind: Type | None = None) -> None:
        known = self._references.get(span)
        if span != symbol.span and not (known and known.type):
            self._references[span] = Reference(span, symbol, None if kind == UNKNOWN else kind)

    def read_unparsed(self, blocks: Iterable[n.Broken]) -> None:
        """Binds the words of lines that do not parse by spelling alone, so that a line which is
        being typed is not blank to an editor."""
        for block in blocks:
            own = [
                symbol
                for symbol in self._declared.values()
                if symbol.kind is SymbolKind.LOCAL
                and symbol.span.source is block.span.source
                and symbol.span.line >= block.span.line
            ]
            for span, word, spaces in _words(block):
                above = [x for x in own if x.name == word and x.span.line < span.line]
                named = [self._named[s, word] for s in spaces if (s, word) in self._named]
                if found := above[-1:] or named:
                    self.refer_to(found[0], span)


def _words(block: n.Broken) -> Iterator[tuple[Span, str, tuple[Namespace, ...]]]:
    source = block.span.source
    for line in block.lines:
        for found in _WORD.finditer(source.lines[line - 1]):
            span = Span(source, line, found.start() + 1, found.end() + 1)
            if found[1]:
                yield span, found[1], (Namespace.CARD,)
            elif found[2]:
                yield span, found[2], (Namespace.VALUE, Namespace.ROUTINE, Namespace.FIELD)
