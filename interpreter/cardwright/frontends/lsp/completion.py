"""What fits at the cursor: keywords by the grammar, names by the checker, moves by the game."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from lsprotocol import types as lsp

from cardwright.check import functions
from cardwright.check.components import BUILT_IN_NAMES
from cardwright.check.symbols import Namespace, Symbol, SymbolKind
from cardwright.diagnostics import RulebookError
from cardwright.engine.values import Kind, Type
from cardwright.frontends.lsp import gaps
from cardwright.frontends.lsp.documents import Document, Place, is_rule_file
from cardwright.frontends.lsp.gaps import Answer, Gap
from cardwright.frontends.lsp.hover import BUILT_IN, KINDS
from cardwright.frontends.lsp.mentions import TITLES
from cardwright.frontends.lsp.moves import moves_at
from cardwright.frontends.lsp.names import Names, names_at
from cardwright.frontends.lsp.relatives import FileKind, kind_of
from cardwright.frontends.lsp.workspace import Workspace
from cardwright.syntax.reading_ahead import grammar
from cardwright.syntax.scenario_builder import move_text, quoted

_Item = lsp.CompletionItemKind
_ICONS = {
    SymbolKind.OPTION: _Item.Constant,
    SymbolKind.ENUM: _Item.Enum,
    SymbolKind.ENUM_VALUE: _Item.EnumMember,
    SymbolKind.TYPE: _Item.Class,
    SymbolKind.FIELD: _Item.Field,
    SymbolKind.ZONE: _Item.Folder,
    SymbolKind.CARD: _Item.Value,
    SymbolKind.DEFINE: _Item.Function,
    SymbolKind.EFFECT: _Item.Function,
    SymbolKind.ACTION: _Item.Event,
}
_MOVE = re.compile(r'\s+(?:play|allow|refuse)\s+(["“„]?)(?!.*\sbecause\b)')
_LISTED_MOVE = re.compile(r"\s+expect\s+moves\s*:")
#: What comes before the cursor, up to a comment or to text that is still open.
_CODE = re.compile(r'(?:"(?:\\.|[^"\\])*"|[“„](?:\\.|[^"“”\\])*["”“]|[^"“„#])*')
_COMPARED = re.compile(r"\w(?=\s+(?:is\s+not|is|[<>]=?|=)\s+$)")
_MAY_HOLD_ANYTHING = (SymbolKind.LOCAL, SymbolKind.VARIABLE, SymbolKind.OPTION, SymbolKind.DEFINE)
_SCENARIO_WORDS = ("moves", "scores", "winners", "log", "question", "seat", "top")


def complete(workspace: Workspace, path: Path, position: lsp.Position) -> list[lsp.CompletionItem]:
    document = workspace.document(path)
    line, column = document.cursor(position)
    scenarios = kind_of(workspace, path) is FileKind.SCENARIOS
    gap = _gap(document, line, column, scenarios)
    if gap is None:
        return []
    typed = document.line(line)[: column - 1]
    if scenarios and (_MOVE.match(typed) or (_LISTED_MOVE.match(typed) and gap.closing)):
        items = [*_moves(workspace, gap)]
    else:
        items = [*_words(workspace, gap, scenarios)]
    found: dict[str, lsp.CompletionItem] = {}
    # The edit ends at the cursor, as not every editor takes one that goes further.
    span = document.range(line, gap.place.column, column)
    for rank, item in enumerate(items):
        item.text_edit = lsp.TextEdit(span, item.insert_text or item.label)
        item.filter_text, item.insert_text, item.sort_text = item.insert_text, None, f"{rank:05}"
        found.setdefault(item.label, item)
    return [*found.values()]


def _gap(document: Document, line: int, column: int, scenarios: bool) -> Gap | None:
    """None in a comment or a description."""
    text = document.line(line)
    typed, rest = text[: column - 1], text[column - 1 :]
    first, block = gaps.block_at(document, line) if is_rule_file(document.path) else (line, [])
    above = "".join(f"{each}\n" for each in block[: line - first])
    if len(re.findall('["“”]{3}', above + typed)) % 2:
        return None

    def gap(word: str, after: str, closing: str = "") -> Gap:
        start = len(typed) - len(re.findall(f"{word}$", typed)[0].lstrip())
        end = column + len(re.findall(f"^{after}", rest)[0].rstrip())
        return Gap(Place(document.path, line, start + 1, end), above + typed[:start], closing)

    if not is_rule_file(document.path) or typed.lstrip().startswith("|"):
        cell = "[^|,;]*" if is_rule_file(document.path) else '[^,;\t"]*'
        return gap(cell, cell)
    if scenarios and (move := _MOVE.match(typed)):
        return gap(f".{{{len(typed) - move.end()}}}", "", '"' if move[1] else "")
    code = _CODE.match(typed)
    opened = typed[code.end() :] if code else ""
    if opened.startswith("#"):
        return None
    if re.search(r"(?<!\\)\{[^{}]*$", opened):
        brackets = opened.count("(", opened.rindex("{")) - opened.count(")", opened.rindex("{"))
        return gap(r"\w*", r"\w*", ")" * brackets + '}"')
    if opened:
        return gap(f".{{{len(opened) - 1}}}", '(?:[^"“”]*(?=["“”]))?', '"')
    return gap(r"\w*", r"\w*")


def _moves(workspace: Workspace, gap: Gap) -> Iterator[lsp.CompletionItem]:
    with suppress(RulebookError):
        for move in moves_at(workspace, gap.place.path, gap.place.line):
            text = quoted(move)[1:-1] if gap.closing else move_text(move)
            yield lsp.CompletionItem(move, kind=_Item.Event, detail="legal here", insert_text=text)
        if not gap.before.rstrip().endswith("refuse"):
            return
    # The game cannot be played this far, or the move is to be one that it refuses.
    names = names_at(workspace, gap.place.path, gap.place.line)
    for symbol in names.rules.named.values() if names else ():
        if symbol.kind is SymbolKind.ACTION:
            yield _item(symbol.name.replace("_", " "), symbol)


def _words(workspace: Workspace, gap: Gap, scenarios: bool) -> Iterator[lsp.CompletionItem]:
    place, line = gap.place, gap.before.rpartition("\n")[2]
    is_text = gap.closing == '"' or line.lstrip().startswith("|") or not is_rule_file(place.path)
    in_braces = "}" in gap.closing
    expected = grammar(scenarios).expected(gap.before) if not (is_text or in_braces) else None
    if expected is None or expected.takes_name:
        answer = gaps.ask(workspace, gap)
        names = names_at(answer.trial, place.path, place.line)
        takes_value = expected.takes_value if expected else in_braces and line[-1] != "."
        if is_text:
            yield from (_in_text(word, names, gap) for word in answer.fillers)
        elif takes_value and line.strip():
            yield from _values(answer, names, gap)
        else:
            yield from _names(answer, names, gap, starts_statement=takes_value)
    if scenarios and line.split() == ["expect"]:
        yield from (lsp.CompletionItem(word, kind=_Item.Keyword) for word in _SCENARIO_WORDS)
    for word in expected.keywords if expected else ():
        yield lsp.CompletionItem(word, kind=_Item.Keyword)


def _in_text(word: str, names: Names | None, gap: Gap) -> lsp.CompletionItem:
    item = _item(word, _symbol(names, word, Namespace.CARD, Namespace.VALUE, Namespace.FIELD))
    item.insert_text = quoted(word)[1:-1] if gap.closing else word
    return item


def _names(
    answer: Answer, names: Names | None, gap: Gap, starts_statement: bool
) -> Iterator[lsp.CompletionItem]:
    """Where the grammar wants a name, and no other kind of value."""
    is_member = gap.before.endswith(".")
    spaces = (Namespace.FIELD, Namespace.VALUE) if is_member else tuple(Namespace)
    symbols = [*names.rules.named.values()] if names else []
    if starts_statement:
        effects = (each for each in symbols if each.kind is SymbolKind.EFFECT)
        yield from (_item(each.name, each) for each in effects if each.name != "setup")
    elif answer.fillers:
        for word in answer.fillers:
            symbol = _symbol(names, word, *spaces)
            is_title = symbol and symbol.kind in TITLES
            yield _item(quoted(word) if is_title else word, symbol)
    elif is_member:
        members = (each for each in symbols if _is_member(each))
        yield from (_item(each.name, each) for each in members)
    elif re.search(r"\b(during|acts?) +$", gap.before):
        yield from (_item(each.name, each) for each in symbols if each.kind is SymbolKind.PHASE)


def _is_member(symbol: Symbol) -> bool:
    is_owned = symbol.namespace is Namespace.VALUE and re.search(r"\bper\b", symbol.span.line_text)
    return bool(is_owned) or symbol.kind in (SymbolKind.FIELD, SymbolKind.BLOCK)


def _values(answer: Answer, names: Names | None, gap: Gap) -> Iterator[lsp.CompletionItem]:
    """Where any expression may stand, but one kind of value may be wanted."""
    if not names:
        return
    named, near = names.rules.named, _locals(names, gap.place)
    words = answer.fillers or (*near, *BUILT_IN_NAMES, *(name for _, name in named))
    spaces = Namespace.VALUE, Namespace.ROUTINE
    if not re.search(r"nothing|no zone|no effect", answer.message) and answer.fillers:
        # The checker wants one of a closed list, such as the events.
        yield from (_item(word, _symbol(names, word, *reversed(spaces))) for word in words)
        return
    found = {word: near.get(word) or _symbol(names, word, *spaces) for word in words}
    found = {
        word: symbol
        for word, symbol in found.items()
        if (symbol and symbol.kind not in (SymbolKind.EFFECT, SymbolKind.ACTION))
        or (not symbol and (answer.fillers or word in BUILT_IN_NAMES))
    }
    if "no zone" in answer.message:
        fitting = (word for word, symbol in found.items() if _may_give_zone(word, symbol, names))
        ranked = sorted(
            fitting, key=lambda word: getattr(found[word], "kind", 0) != SymbolKind.ZONE
        )
        yield from (_item(word, found[word]) for word in ranked)
        yield from _own_zones(found)
        if "or list" not in answer.message:
            return
    compared, components = _compared_with(names, gap), names.study.analysis.components
    if compared and compared.kind is Kind.ENUM and components:
        values = components.layout.enums[compared.name]
        yield from (_item(word, found.get(word)) for word in values)
        found = {w: s for w, s in found.items() if not s or s.kind in _MAY_HOLD_ANYTHING}
    if compared and compared.kind in (Kind.CARD, Kind.NAME):
        yield from (_item(w, s) for w, s in found.items() if s and s.kind is SymbolKind.TYPE)
        cards = (each for each in named.values() if each.kind is SymbolKind.CARD)
        yield from (_item(quoted(each.name), each) for each in cards)
    yield from (_item(word, symbol) for word, symbol in found.items())
    for name, function in functions.built_in().items():
        yield lsp.CompletionItem(name, kind=_Item.Function, detail=function.usage)


def _may_give_zone(word: str, symbol: Symbol | None, names: Names) -> bool:
    if symbol is None:
        return word in ("me", "active", "actor")
    if symbol.kind not in _MAY_HOLD_ANYTHING:
        return symbol.kind is SymbolKind.ZONE
    kinds = {each.type.kind for each in names.mentions if each.symbol is symbol and each.type}
    return bool(kinds & {Kind.ZONE, Kind.SEAT}) or (not kinds and symbol.kind is SymbolKind.LOCAL)


def _own_zones(found: dict[str, Symbol | None]) -> Iterator[lsp.CompletionItem]:
    for word, symbol in found.items() if "me" in found else ():
        if symbol and symbol.kind is SymbolKind.ZONE and _is_member(symbol):
            yield _item(f"me.{word}", symbol)


def _locals(names: Names, place: Place) -> dict[str, Symbol]:
    """Those declared in the same block, as far as the gap's line."""
    found = {}
    for mention in names.mentions:
        at, lines = mention.place, mention.symbol.span.source.lines
        is_local = mention.is_declaration and mention.symbol.kind is SymbolKind.LOCAL
        is_above = is_local and at.path == place.path and at.line <= place.line
        if is_above and all(line[:1] in " \t#" for line in lines[at.line : place.line]):
            found[mention.symbol.name] = mention.symbol
    return found


def _compared_with(names: Names, gap: Gap) -> Type | None:
    """The type of the name before `is`, or before another sign that wants its like."""
    line = gap.before.rpartition("\n")[2]
    if re.search(r"\b(?:(?:it|this|cause)\s+is(?:\s+not)?|has)\s+$", line):
        return Type(Kind.CARD)
    last = _COMPARED.search(line)
    place = gap.place
    before = (m for m in names.mentions if m.place[:2] == place[:2])
    return next((m.type for m in before if last and m.place.end == last.end() + 1), None)


def _symbol(names: Names | None, word: str, *spaces: Namespace) -> Symbol | None:
    named = names.rules.named if names else {}
    return next((named[space, word] for space in spaces if (space, word) in named), None)


def _item(label: str, symbol: Symbol | None) -> lsp.CompletionItem:
    if symbol is None:
        return lsp.CompletionItem(label, kind=_Item.Constant, documentation=BUILT_IN.get(label))
    icon = _ICONS.get(symbol.kind, _Item.Variable)
    detail, doc = KINDS[symbol.kind], symbol.doc or None
    return lsp.CompletionItem(label, kind=icon, detail=detail, documentation=doc)
