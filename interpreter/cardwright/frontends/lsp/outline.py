"""A file's outline: one entry for each top-level block, whether or not it parses."""

from pathlib import Path

from lsprotocol import types as lsp

from cardwright.check.symbols import SymbolKind
from cardwright.diagnostics import Source
from cardwright.frontends.lsp.documents import Document
from cardwright.frontends.lsp.hover import KINDS
from cardwright.frontends.lsp.mentions import Mention
from cardwright.frontends.lsp.names import mentions_in
from cardwright.frontends.lsp.workspace import Workspace
from cardwright.syntax.parser import blocks

_ICONS = {
    SymbolKind.OPTION: lsp.SymbolKind.Constant,
    SymbolKind.ENUM: lsp.SymbolKind.Enum,
    SymbolKind.ENUM_VALUE: lsp.SymbolKind.EnumMember,
    SymbolKind.TYPE: lsp.SymbolKind.Class,
    SymbolKind.FIELD: lsp.SymbolKind.Field,
    SymbolKind.ZONE: lsp.SymbolKind.Array,
    SymbolKind.VARIABLE: lsp.SymbolKind.Variable,
    SymbolKind.CARD: lsp.SymbolKind.Object,
    SymbolKind.DECK: lsp.SymbolKind.Package,
    SymbolKind.DEFINE: lsp.SymbolKind.Function,
    SymbolKind.EFFECT: lsp.SymbolKind.Function,
    SymbolKind.ACTION: lsp.SymbolKind.Method,
    SymbolKind.BLOCK: lsp.SymbolKind.Method,
    SymbolKind.PLAY: lsp.SymbolKind.Function,
    SymbolKind.RULE: lsp.SymbolKind.Event,
}
_PARTS = (SymbolKind.ENUM_VALUE, SymbolKind.FIELD, SymbolKind.BLOCK)


def outline(workspace: Workspace, path: Path) -> list[lsp.DocumentSymbol]:
    document, declared = workspace.document(path), dict[int, list[Mention]]()
    for mention in sorted(mentions_in(workspace, path), key=lambda each: each.place):
        if mention.is_declaration and mention.symbol.kind in _ICONS:
            declared.setdefault(mention.place.line, []).append(mention)
    entries = []
    for first, lines in blocks(Source("", document.text)):
        code = [number for number, line in enumerate(lines, first) if line.strip()[:1] not in "#"]
        if code:
            whole = document.range(first, 1, len(document.line(code[-1])) + 1, code[-1])
            inside = [mention for number in code for mention in declared.get(number, ())]
            entries.append(_of_block(document, first, whole, inside))
    return entries


def _of_block(
    document: Document, first: int, whole: lsp.Range, inside: list[Mention]
) -> lsp.DocumentSymbol:
    heading = document.line(first).strip()
    if inside and inside[0].place.line == first and inside[0].symbol.kind not in _PARTS:
        entry = _of_name(document, inside.pop(0))
    else:
        title = heading.removeprefix("scenario ").strip('"“”„ ')
        span = document.range(first, 1, len(document.line(first)) + 1)
        name = title if heading.startswith("scenario ") and title else heading
        entry = lsp.DocumentSymbol(
            name=name, kind=lsp.SymbolKind.Module, range=span, selection_range=span
        )
    entry.range, entry.children = whole, [_of_name(document, each) for each in inside]
    return entry


def _of_name(document: Document, mention: Mention) -> lsp.DocumentSymbol:
    symbol, place = mention.symbol, mention.place
    span = document.range(place.line, place.column, place.end)
    return lsp.DocumentSymbol(
        name=symbol.name.strip() or '""',
        detail=KINDS[symbol.kind],
        kind=_ICONS[symbol.kind],
        range=span,
        selection_range=span,
    )
