"""Colours, as semantic tokens. They cover the whole file, so an editor needs no grammar."""

from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types as lsp

from cardwright.check.components import BUILT_IN_NAMES
from cardwright.check.symbols import SymbolKind
from cardwright.frontends.lsp.hover import BUILT_IN
from cardwright.frontends.lsp.names import mentions_in
from cardwright.frontends.lsp.workspace import Workspace
from cardwright.syntax.highlighting import Piece, Role, pieces

_OF_ROLE = {
    Role.KEYWORD: "keyword",
    Role.NUMBER: "number",
    Role.TEXT: "string",
    Role.DESCRIPTION: "comment",
    Role.COMMENT: "comment",
    Role.SIGN: "operator",
    Role.DATA: "string",
}
_OF_SYMBOL = {
    SymbolKind.OPTION: "macro",
    SymbolKind.ENUM: "enum",
    SymbolKind.ENUM_VALUE: "enumMember",
    SymbolKind.TYPE: "type",
    SymbolKind.FIELD: "property",
    SymbolKind.ZONE: "namespace",
    SymbolKind.VARIABLE: "variable",
    SymbolKind.CARD: "class",
    SymbolKind.DECK: "class",
    SymbolKind.DEFINE: "function",
    SymbolKind.EFFECT: "function",
    SymbolKind.ACTION: "method",
    SymbolKind.BLOCK: "method",
    SymbolKind.PLAY: "keyword",
    SymbolKind.RULE: "event",
    SymbolKind.PHASE: "event",
    SymbolKind.LOCAL: "parameter",
}
_TYPES = sorted({*_OF_ROLE.values(), *_OF_SYMBOL.values()})
LEGEND = lsp.SemanticTokensLegend(_TYPES, ["defaultLibrary"])


def semantic_tokens(workspace: Workspace, path: Path) -> lsp.SemanticTokens:
    document, data, before = workspace.document(path), list[int](), lsp.Position(0, 0)
    for piece, kind, is_built_in in _coloured(workspace, path):
        span = document.range(piece.line, piece.column, piece.column + len(piece.text))
        start, down = span.start, span.start.line - before.line
        across = start.character - (0 if down else before.character)
        length = span.end.character - start.character
        data += [down, across, length, _TYPES.index(kind), int(is_built_in)]
        before = start
    return lsp.SemanticTokens(data)


def _coloured(workspace: Workspace, path: Path) -> Iterator[tuple[Piece, str, bool]]:
    document = workspace.document(path)
    named = {each.place[1:]: each.symbol for each in mentions_in(workspace, path)}
    for piece in pieces(document.text):
        end = piece.column + len(piece.text)
        quotes = piece.role is Role.TEXT
        symbol = named.get((piece.line, piece.column + quotes, end - quotes))
        if symbol and piece.role is not Role.KEYWORD:
            yield piece, _OF_SYMBOL[symbol.kind], symbol.span.source.library
        elif piece.role is not Role.NAME:
            yield piece, _OF_ROLE[piece.role], False
        elif document.line(piece.line)[end - 1 : end] == "(":
            yield piece, "function", True
        elif piece.text in (*BUILT_IN, *BUILT_IN_NAMES):
            yield piece, "variable", True
