"""Every mention of every name in a study's files, or in a scenario.

What the checker has bound stands. But it never sees a rule that was replaced or that nothing calls,
and stops early at some mistakes, while a rename must find every use. So the trees are walked too,
and each name that is left is bound by its spelling and its place in its node. The walk knows few
kinds of node, so that a new one needs no line here.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from attrs import fields

from cardwright.check.symbols import Namespace, Symbol, SymbolKind
from cardwright.diagnostics import Report, RulebookError, Source, Span
from cardwright.engine.values import Type
from cardwright.frontends.lsp.documents import Place
from cardwright.frontends.lsp.mentions import Key, Mention, spelling, stretches
from cardwright.frontends.lsp.studies import Study
from cardwright.frontends.lsp.workspace import path_of
from cardwright.project.card_tables import CardTables
from cardwright.project.loader import StoredLoader
from cardwright.syntax import nodes as n
from cardwright.syntax import scenario_nodes as sn
from cardwright.text import fold

_Spaces = tuple[Namespace, ...]
_Locals = dict[str, Symbol]

_VALUE: _Spaces = (Namespace.VALUE, Namespace.CARD)
_FIELD: _Spaces = (Namespace.FIELD, Namespace.VALUE, Namespace.BLOCK)
_EVENT: _Spaces = (Namespace.ROUTINE, Namespace.BLOCK, *_VALUE)
_ANY: _Spaces = (*_VALUE, Namespace.FIELD, Namespace.ROUTINE, Namespace.RULE, Namespace.BLOCK)
#: By the name of a node's part: where its names are looked up. Other parts go by their type.
_SPACES: dict[str, _Spaces] = {
    **dict.fromkeys(("per", "traits", "phrases", "key", "shape", "word", "label", "title"), ()),
    **dict.fromkeys(("file", "sheet", "encoding", "ignored", "modules", "base", "game"), ()),
    **dict.fromkeys(("figure", "part", "columns"), (Namespace.FIELD, Namespace.VALUE)),
    "event": _EVENT,
    "phase": (Namespace.PHASE,),
}
#: The parts that mean something else in one kind of node.
_SPACES_IN: dict[tuple[type, str], _Spaces] = {
    (n.Header, "name"): (),
    (n.Remove, "kind"): (),
    (n.Decks, "name"): (),
    (n.Member, "name"): _FIELD,
    (n.Call, "name"): (Namespace.ROUTINE, Namespace.BLOCK),
    (n.Forbid, "subject"): _EVENT,
    (n.FaceLine, "values"): (Namespace.FIELD,),
    (n.FaceLine, "about"): (),
    (sn.Attempt, "move"): (),
    (sn.Attempt, "reason"): (),
}
VERBS = (SymbolKind.ACTION, SymbolKind.BLOCK)
IN_MOVES = (SymbolKind.CARD, SymbolKind.ZONE, SymbolKind.ENUM_VALUE, SymbolKind.TYPE)


class Binding:
    def __init__(self, study: Study, knowing: "Binding | None" = None) -> None:
        """With `knowing`, a binding of the same study, it starts with that one's names alone."""
        self.study = study
        self.named: dict[tuple[Namespace, str], Symbol] = dict(knowing.named) if knowing else {}
        self._found: dict[tuple[Place, Key], Mention] = {}
        #: Where each span that has been bound starts, and the locals that are declared there.
        self._bound: set[tuple[Path, int, int]] = set()
        self._locals: dict[tuple[Path, int, int], Symbol] = {}
        self._path_of = cache(path_of)
        self._declarations = [d for file in study.analysis.files for d in file.declarations]
        self._routines = [x for x in map(_unpatched, self._declarations) if type(x) is n.Routine]
        #: The words after `as`, with which a move may start though a zone has the same name.
        self.pick_words: re.Pattern[str] = (
            knowing.pick_words if knowing else _pick_words(self._declarations)
        )
        if not knowing:
            self._bind_rules()

    @property
    def mentions(self) -> list[Mention]:
        return [*self._found.values()]

    def _bind_rules(self) -> None:
        analysis, cards = self.study.analysis, [*self._rows()]
        for symbol in analysis.symbols:
            if symbol.kind is SymbolKind.LOCAL:
                self._locals[self._start(symbol.span)] = symbol
            else:
                self.named[symbol.namespace, symbol.name] = symbol
        # A variant may have removed a row, or listed it anew. The first row declares it.
        for card in reversed([card for card, is_patch in cards if not is_patch]):
            name = card.name
            self.named[Namespace.CARD, name.text] = Symbol(
                name.text, SymbolKind.CARD, name.span, card.span, card.doc
            )
        self._declare_blocks_and_phases()
        for symbol in (*self.named.values(), *self._locals.values()):
            self._add(symbol.span, symbol)
        for symbol in self.study.fuller.analysis.symbols if self.study.fuller else ():
            if symbol.kind is not SymbolKind.LOCAL:
                self.named.setdefault((symbol.namespace, symbol.name), symbol)
        for reference in analysis.references:
            self._add(reference.span, reference.symbol, reference.type, is_checked=True)
        self._folded = {(space, fold(name)): each for (space, name), each in self.named.items()}
        for declaration in self._declarations:
            self._walk(declaration, _ANY, {})
        for card, _ in cards:
            self._bind_loosely(card.name, Namespace.CARD)
            self._bind_loosely(card.kind, Namespace.VALUE)

    def _rows(self) -> Iterator[tuple[n.Card, bool]]:
        files = self.study.analysis.files
        tables = CardTables(files, StoredLoader(self.study.sources), Report(), {})
        for declaration in self._declarations:
            if isinstance(table := _unpatched(declaration), n.Table):
                with suppress(RulebookError):
                    yield from ((card, table is not declaration) for card in tables.cards(table))

    def _declare_blocks_and_phases(self) -> None:
        """Neither has a declaration of its own, so the first to name one declares it."""
        for node in map(_unpatched, self._declarations):
            members = node.members if isinstance(node, n.Card) else ()
            for block in (each for each in members if isinstance(each, n.Routine)):
                if block.name.text != "action":
                    self._declare(SymbolKind.BLOCK, block.name, block)
            for routine in (each for each in (node, *members) if isinstance(each, n.Routine)):
                if routine.phase:
                    self._declare(SymbolKind.PHASE, routine.phase, routine)

    def _declare(self, kind: SymbolKind, name: n.Name, routine: n.Routine) -> None:
        doc = routine.doc if kind is SymbolKind.BLOCK else ""
        symbol = Symbol(name.text, kind, name.span, routine.span, doc)
        self._add(name.span, self.named.setdefault((symbol.namespace, name.text), symbol))

    def bind_scenario(self, scenario: sn.Scenario, settings: Iterable[sn.Setting]) -> None:
        for setting in settings:
            if setting.word == "deck":
                for name in (each for each in setting.values if isinstance(each, n.String)):
                    self._bind(name.text, name.span, (Namespace.DECK,))
            elif setting.word != "variants":
                self._walk(setting.values, _VALUE, {})
        self._walk(scenario.steps, _ANY, {})
        for node in n.walk(scenario.steps):
            match node:
                case sn.Attempt(_, move, reason):
                    self._bind_spoken(move.span, is_move=True)
                    self._bind_quotation(reason)
                case sn.Contents(n.Name("moves")):
                    for text in (x for x in n.walk(node.entries) if isinstance(x, n.String)):
                        self._bind_spoken(text.span, is_move=True)
                case n.String() if self._start(node.span) not in self._bound:
                    self._bind_quotation(node)

    def bind_unparsed(self, source: Source, lines: Iterable[int]) -> None:
        for number in lines:
            for word in re.finditer(r'["“„]([^"“”]*)|#.*|(\w+)', source.lines[number - 1]):
                group = 1 if word[1] else 2
                span = Span(source, number, word.start(group) + 1, word.end(group) + 1)
                if word[group]:
                    self._bind(word[group], span, (Namespace.CARD,) if word[1] else _ANY)

    def _walk(self, node: object, spaces: _Spaces, scope: _Locals) -> None:
        match node:
            case tuple():
                for item in node:
                    self._walk(item, spaces, scope)
            case n.Name(text) if text in scope and spaces in (_VALUE, _EVENT):
                if self._start(node.span) not in self._bound:
                    self._add(node.span, scope[text])
            case n.Name(text) | n.TypeName(text):
                if declared := self._locals.get(self._start(node.span)):
                    scope[text] = declared
                # Only a title, such as that after `remove card`, names a card without quotes.
                bare = (x for x in spaces if spaces is _ANY or x is not Namespace.CARD)
                self._bind(text, node.span, tuple(bare))
            case n.String(text) if Namespace.CARD in spaces:
                self._bind(text, node.span, (Namespace.CARD,))
            case n.Node():
                self._walk_parts(node, scope)

    def _walk_parts(self, node: n.Node, scope: _Locals) -> None:
        parts = _parts(type(node))  # type: ignore[arg-type]
        if isinstance(node, n.Comprehension | n.Forbid) or "body" in parts:
            scope = dict(scope)
        match node:
            case n.Call(name, arguments):
                self._bind_named_values(name.text, arguments)
            case n.Operation("named", (_, value)):
                self._walk(value, _VALUE, scope)
                return
            case n.Card(values=values):
                self._walk(tuple(name for name, _ in values), (Namespace.FIELD,), scope)
            case n.Zone(per=n.Name(per) as name) | n.Variable(per=n.Name(per) as name):
                owners = self.named.get((Namespace.VALUE, per))
                if owners and owners.kind is SymbolKind.ENUM:
                    self._add(name.span, owners)
            case n.FaceLine(_, about):
                self._bind_loosely(about, Namespace.FIELD, Namespace.VALUE)
        declares = _declares_local(node) and getattr(node, "name", None)
        # A name is in reach in the blocks of its node and after it, but not in its own value.
        late = [part for part in parts if part == "body" or isinstance(node, n.Comprehension)]
        late = [part for part in late if part != "items"]
        for part in (part for part in parts if part not in late):
            if not (declares and part == "name"):
                self._walk(getattr(node, part), parts[part], scope)
        if isinstance(declares, n.Name):
            scope[declares.text] = self._local(declares)
        for part in late:
            self._walk(getattr(node, part), parts[part], scope)

    def _local(self, name: n.Name) -> Symbol:
        start = self._start(name.span)
        symbol = Symbol(name.text, SymbolKind.LOCAL, name.span, name.span)
        if start not in self._bound:
            self._add(name.span, self._locals.setdefault(start, symbol))
        return self._locals.get(start, symbol)

    def _bind_named_values(self, called: str, arguments: tuple[n.Expr, ...]) -> None:
        operations = (each for each in arguments if isinstance(each, n.Operation))
        named = [each.operands[0] for each in operations if each.operator == "named"]
        for routine in (each for each in self._routines if named and each.name.text == called):
            for parameter in routine.parameters:
                for name in (each for each in named if each == parameter.name):
                    self._add(name.span, self._local(parameter.name))

    def _bind(self, text: str, span: Span, spaces: _Spaces) -> None:
        found = (self.named.get((space, text)) for space in spaces)
        if self._start(span) not in self._bound and (symbol := next(filter(None, found), None)):
            self._add(span, symbol)

    def _bind_loosely(self, name: n.Name | n.String | None, *spaces: Namespace) -> None:
        """In any letter case, as a cell is read."""
        if name:
            self._bind(name.text, name.span, spaces)
            for space in spaces:
                if symbol := self._folded.get((space, fold(name.text))):
                    self._bind(symbol.name, name.span, (space,))

    def _bind_quotation(self, text: n.String | None) -> None:
        """Words that a scenario expects the game to say. Those that a rule spells out stay."""
        rules = self.study.sources.files.values()
        if text and not any(text.text in file for file in rules):
            self._bind_spoken(text.span, is_move=False)

    def _bind_spoken(self, span: Span, is_move: bool) -> None:
        line, start = span.line_text, span.column - 1
        start += line[start : start + 1] in '"“„'
        self._bound.add(self._start(span))
        for found, symbol in self.spoken(line, start, span.end - 1, is_move):
            place = Place(self._path_of(span.source), span.line, found.start() + 1, found.end() + 1)
            key = symbol.namespace, symbol.name
            self._found[place, key] = Mention(place, key, symbol, is_spoken=True)

    def spoken(
        self, line: str, start: int, end: int, is_move: bool
    ) -> Iterator[tuple[re.Match[str], Symbol]]:
        """The names in a part of a line that is a move, or a sentence of the game's."""
        verbs = [each for each in self.named.values() if is_move and each.kind in VERBS]
        verb = next(_spoken(verbs, line, start, end), None)
        if verb and verb[0].start() == start:
            yield verb
            start = verb[0].end()
        elif is_move and (word := self.pick_words.match(line, start, end)):
            start = word.end()
        # In a sentence, a zone or a type is as likely to be an ordinary word.
        kinds = IN_MOVES if is_move else (SymbolKind.CARD, SymbolKind.ENUM_VALUE)
        yield from _spoken([x for x in self.named.values() if x.kind in kinds], line, start, end)

    def _add(
        self, span: Span, symbol: Symbol, kind: Type | None = None, is_checked: bool = False
    ) -> None:
        key: Key
        if symbol.kind is SymbolKind.LOCAL:
            key = Place(*self._start(symbol.span), symbol.span.end)
        else:
            key = symbol.namespace, symbol.name
            symbol = self.named.get(key, symbol)
        path, found = self._path_of(span.source), [*stretches(span, symbol.name)]
        # The checker records neither of these, so any mention must be taken to count.
        is_checked |= symbol.kind in (SymbolKind.BLOCK, SymbolKind.PHASE)
        declares = self._start(span) == self._start(symbol.span)
        if not (found or span.place):
            return  # The checker makes some names up, and finds some cards far from their names.
        self._bound.add(self._start(span))
        for column, end in found or [(span.column, span.end)]:
            place = Place(path, span.line, column, end)
            mention = Mention(place, key, symbol, kind, declares, is_checked, not found)
            self._found.setdefault((place, key), mention)

    def _start(self, span: Span) -> tuple[Path, int, int]:
        return self._path_of(span.source), span.line, span.column


def _pick_words(declarations: Iterable[n.Node]) -> re.Pattern[str]:
    words = (getattr(node, "word", None) for node in n.walk(tuple(declarations)))
    texts = sorted({word.text for word in words if isinstance(word, n.String)}, key=len)
    return re.compile(rf"(?:{'|'.join(map(spelling, reversed(texts)))})(?!\w)", re.IGNORECASE)


def _unpatched(declaration: n.Node) -> n.Node:
    return declaration.definition if isinstance(declaration, n.Patch) else declaration


def _declares_local(node: n.Node) -> bool:
    """A statement that has a name gives it to a value, and so does a parameter."""
    return isinstance(node, n.Statement | n.Comprehension | n.Field | sn.Keep)


@cache
def _parts(kind: type) -> dict[str, _Spaces]:
    def spaces(name: str, annotation: str) -> _Spaces:
        is_value = any(word in annotation for word in ("Expr", "TypeName"))
        return _SPACES_IN.get((kind, name), _SPACES.get(name, _VALUE if is_value else _ANY))

    return {x.name: spaces(x.name, str(x.type)) for x in fields(kind) if x.name != "span"}


def _spoken(
    symbols: list[Symbol], line: str, start: int, end: int
) -> Iterator[tuple[re.Match[str], Symbol]]:
    """Where two names start alike, the longer is meant."""
    said = _as_typed(line[start:end])
    present = sorted((x for x in symbols if _as_typed(x.name) in said), key=lambda x: -len(x.name))
    choices = "|".join(f"({spelling(symbol.name)})" for symbol in present)
    pattern = re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE)
    for found in pattern.finditer(line, start, end) if present else ():
        yield found, present[(found.lastindex or 1) - 1]


@lru_cache(maxsize=20_000)
def _as_typed(text: str) -> str:
    return fold(text).replace("_", " ").replace("\\", "")
