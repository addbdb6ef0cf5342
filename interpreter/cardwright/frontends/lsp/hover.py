"""What a name stands for: its declaration, its kind, its description, and a card's figures."""

import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from lsprotocol import types as lsp

from cardwright.check import functions
from cardwright.check.components import Components
from cardwright.check.symbols import Symbol, SymbolKind
from cardwright.engine.values import Type
from cardwright.frontends.lsp.documents import Document
from cardwright.frontends.lsp.mentions import Mention
from cardwright.frontends.lsp.names import Names, mention_at, names_at
from cardwright.frontends.lsp.workspace import Workspace, path_of
from cardwright.syntax import nodes as n
from cardwright.syntax.highlighting import Role, pieces
from cardwright.syntax.lines import lines_of
from cardwright.text import fold, listing

KINDS = {
    **{kind: kind.name.lower().replace("_", " ") for kind in SymbolKind},
    SymbolKind.TYPE: "card type",
    SymbolKind.DECK: "deck list",
    SymbolKind.BLOCK: "card's block",
    SymbolKind.LOCAL: "name in this rule",
    SymbolKind.PLAY: "rule",
}
BUILT_IN = {
    "me": "The seat that is acting.",
    "active": "The seat whose turn it is.",
    "seats": "All seats.",
    "players": "How many seats there are.",
    "turn_number": "How many turns have begun.",
    "all_cards": "Every card in the game.",
    "it": "Each item in turn.",
    "this": "The card that these lines belong to.",
    "actor": "The seat behind the event.",
    "cause": "The card whose block the event came from, or nothing.",
    "owner": "The seat whose zone it lies in.",
    "nothing": "No card, seat or value. Its fields are 0, no or nothing.",
    "first_owner": "The seat that brought or made it, or whose zone it started in.",
    "host": "The card that it is attached to.",
    "attached": "The cards that are attached to it.",
}
_MARKUP = re.compile(r"[\\`*\[\]<>|&~#$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)")
_MOST_LINES = 6


def hover(workspace: Workspace, path: Path, position: lsp.Position) -> lsp.Hover | None:
    document = workspace.document(path)
    line, column = document.cursor(position)
    mention, names = mention_at(workspace, path, line, column), names_at(workspace, path, line)
    if not (mention and names):
        return _of_built_in(document, line, column)
    place = mention.place
    text = "\n\n".join(filter(None, _paragraphs(mention, names)))
    return _hover(text, document.range(line, place.column, place.end))


def _hover(text: str, span: lsp.Range) -> lsp.Hover:
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, text), span)


def _of_built_in(document: Document, line: int, column: int) -> lsp.Hover | None:
    for piece in takewhile(lambda piece: piece.line <= line, pieces(document.text)):
        end = piece.column + len(piece.text)
        if piece.role is Role.NAME and piece.line == line and piece.column <= column <= end:
            function = functions.built_in().get(piece.text)
            text = BUILT_IN.get(piece.text)
            if function and document.line(line)[end - 1 : end] == "(":
                text = f"{_code(function.usage)}\n\nA built-in function."
            return _hover(text, document.range(line, piece.column, end)) if text else None
    return None


def _paragraphs(mention: Mention, names: Names) -> Iterator[str]:
    symbol, study = mention.symbol, names.study
    components = (study.fuller or study).analysis.components
    doc = _patched_doc(symbol, components) or symbol.doc
    if symbol.kind is SymbolKind.CARD and components:
        yield from _of_card(symbol, components, names)
        return
    if symbol.kind is not SymbolKind.LOCAL:
        yield _code(_declaration(symbol))
    kind = _type_of(mention, names, components)
    facts = f"**{_escaped(symbol.name)}**: {KINDS[symbol.kind]}"
    if symbol.kind is SymbolKind.OPTION and components and symbol.name in components.options:
        value = components.options[symbol.name]
        facts += f", which is {_escaped(components.layout.show(value.type, value.value))} here"
    elif kind and symbol.kind not in (SymbolKind.ZONE, SymbolKind.TYPE, SymbolKind.ENUM):
        facts += f", {_escaped(str(kind))}"
    yield facts
    yield _escaped(doc)
    yield _origin(symbol, mention.place.path, names)


def _of_card(symbol: Symbol, components: Components, names: Names) -> Iterator[str]:
    layout = components.layout
    face = next((each for each in layout.faces[1:] if each.name == symbol.name), None)
    if face is None:
        yield f"**{_escaped(symbol.name)}**: a card that is removed here"
        return
    zones = listing(dict.fromkeys(layout.zones[layout.start[card]].name for card in face.cards))
    copies = "1 copy" if len(face.cards) == 1 else f"{len(face.cards)} copies"
    start = f"{face.kind} card, {copies}{f' in {zones}' if zones else ''}"
    yield f"**{_escaped(face.name)}**: {_escaped(start)}"
    figures = (f"{name} {layout.show(layout.fields[name], x)}" for name, x in face.values.items())
    yield _escaped(", ".join(figures))
    yield _escaped(face.text)
    yield _escaped(face.note)
    yield _origin(symbol, None, names)


def _type_of(mention: Mention, names: Names, components: Components | None) -> Type | None:
    symbol = mention.symbol
    if components and symbol.kind is SymbolKind.FIELD:
        return components.layout.fields.get(symbol.name)
    if components and symbol.kind is SymbolKind.VARIABLE and symbol.name in components.variables:
        return components.variables[symbol.name].type
    others = (each.type for each in names.mentions if each.key == mention.key)
    return mention.type or next(filter(None, others), None)


def _patched_doc(symbol: Symbol, components: Components | None) -> str:
    key = symbol.kind.name.lower(), symbol.name
    return getattr(components.book.definitions.get(key), "doc", "") if components else ""


def _declaration(symbol: Symbol) -> str:
    """Its first line, with the lines that carry it on."""
    span = symbol.span
    lines = span.source.lines[span.line - 1 :][:_MOST_LINES]
    for first in lines_of("\n".join(lines)):
        if first.number > 1 and first.kind != "continued":
            return "\n".join(lines[: first.number - 1]).strip()
    return "\n".join(lines).strip()


def _origin(symbol: Symbol, here: Path | None, names: Names) -> str:
    """Where it is declared, if that is elsewhere, and which files patch it."""
    patches = {
        path_of(file.source).name: None
        for file in names.study.analysis.files
        for patch in file.declarations
        if isinstance(patch, n.Patch) and _patches(patch, symbol)
    }
    source, parts = symbol.span.source, []
    if source.library:
        parts.append(f"From the library's {path_of(source).stem}.")
    elif here and path_of(source) != here:
        parts.append(f"From {path_of(source).name}.")
    if patches:
        parts.append(f"Changed in {listing(patches)}.")
    return _escaped(" ".join(parts))


def _patches(patch: n.Patch, symbol: Symbol) -> bool:
    if isinstance(table := patch.definition, n.Table):
        return any(fold(cell.text) == fold(symbol.name) for row in table.rows for cell in row)
    return getattr(patch.definition, "name", None) == n.Name(symbol.name, span=symbol.span)


def _code(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}cardwright\n{text}\n{fence}"


def _escaped(text: str) -> str:
    """A designer's text stays text: no link in it is live, and no picture is fetched."""
    return _MARKUP.sub(r"\\\g<0>", text)
