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
    BLOCK = auto()
    PHASE = auto()
    DECK = auto()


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
    DECK = auto()
    #: A card's named effect or action.
    BLOCK = auto()
    #: What follows `during`.
    PHASE = auto()
    #: A parameter, a pick, a loop's item or a name made by `let`.
    LOCAL = auto()


_DECLARES: dict[type, SymbolKind] = {
    n.Option: SymbolKind.OPTION,
    n.Enum: SymbolKind.ENUM,
    n.CardType: SymbolKind.TYPE,
    n.Zone: SymbolKind.ZONE,
    n.Variable: SymbolKind.VARIABLE,
    n.Card: SymbolKind.CARD,
    n.Rule: SymbolKind.RULE,
    n.Deck: SymbolKind.DECK,
}
#: Any other kind of symbol is a value.
_NAMESPACES = {
    **dict.fromkeys((SymbolKind.DEFINE, SymbolKind.EFFECT, SymbolKind.ACTION), Namespace.ROUTINE),
    **dict.fromkeys((SymbolKind.PLAY, SymbolKind.RULE), Namespace.RULE),
    SymbolKind.FIELD: Namespace.FIELD,
    SymbolKind.CARD: Namespace.CARD,
    SymbolKind.BLOCK: Namespace.BLOCK,
    SymbolKind.PHASE: Namespace.PHASE,
    SymbolKind.DECK: Namespace.DECK,
}


@frozen(eq=False)
class Symbol:
    name: str
    kind: SymbolKind
    #: Its name where it is declared, and the whole declaration with its block.
    span: Span
    block: Span
    doc: str = ""

    @property
    def namespace(self) -> Namespace:
        return _NAMESPACES.get(self.kind, Namespace.VALUE)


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
        #: One cell can list several names.
        self._references: dict[tuple[Span, Symbol], Reference] = {}

    def symbols(self) -> list[Symbol]:
        return [*self._declared.values()]

    def references(self) -> list[Reference]:
        return [*self._references.values()]

    def declare(self, node: n.Node) -> None:
        """The first declaration of a name stands. A later one patches it, and so mentions it."""
        if isinstance(node, n.Routine):
            self._declare(SymbolKind[node.kind.upper()], node.name, node.span, node.doc)
        elif isinstance(
            node, n.Option | n.Enum | n.CardType | n.Zone | n.Variable | n.Card | n.Rule | n.Deck
        ):
            self._declare(_DECLARES[type(node)], node.name, node.span, node.doc)
        for declared in node.declarations if isinstance(node, n.Card) else ():
            self.declare(declared)
        for value in node.values if isinstance(node, n.Enum) else ():
            self._declare(SymbolKind.ENUM_VALUE, value, value.span)
        for field in node.fields if isinstance(node, n.CardType) else ():
            self._declare(SymbolKind.FIELD, field.name, field.span)

    def _declare(self, kind: SymbolKind, name: n.Name, block: Span, doc: str = "") -> None:
        space = _NAMESPACES.get(kind, Namespace.VALUE)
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
        known = self._references.get((span, symbol))
        if span != symbol.span and not (known and known.type):
            kind = None if kind == UNKNOWN else kind
            self._references[span, symbol] = Reference(span, symbol, kind)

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
