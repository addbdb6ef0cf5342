"""The protocol: each message, and the feature that answers it."""

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from cardwright.frontends.lsp import colours, formatting, navigation, rename
from cardwright.frontends.lsp.completion import complete
from cardwright.frontends.lsp.connection import Connection
from cardwright.frontends.lsp.documents import is_rule_file
from cardwright.frontends.lsp.fixes import fixes
from cardwright.frontends.lsp.hover import hover
from cardwright.frontends.lsp.outline import outline

#: Each costs a check or several, and a whole file may be selected.
_MOST_MISTAKES_FIXED = 3

server = Connection()


@server.feature(lsp.INITIALIZE)
def initialize(params: lsp.InitializeParams) -> None:
    server.take_folders()


@server.feature(lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def folders_changed(params: lsp.DidChangeWorkspaceFoldersParams) -> None:
    server.take_folders()
    server.publisher.refresh(server.files)


@server.feature(lsp.SHUTDOWN)
def shutdown(params: None) -> None:
    server.publisher.stop()


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def opened(params: lsp.DidOpenTextDocumentParams) -> None:
    server.take_text(params.text_document.uri, params.text_document.text)


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def changed(params: lsp.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    server.take_text(uri, server.workspace.get_text_document(uri).source)


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: lsp.DidCloseTextDocumentParams) -> None:
    server.take_text(params.text_document.uri, None)


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
def saved(params: lsp.DidSaveTextDocumentParams) -> None:
    server.publisher.refresh(server.files, server.path_of(params.text_document.uri))


@server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def files_changed(params: lsp.DidChangeWatchedFilesParams) -> None:
    server.publisher.refresh(server.files)


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=[*'."{']))
def completion(params: lsp.CompletionParams) -> lsp.CompletionList:
    path = server.path_of(params.text_document.uri)
    return lsp.CompletionList(False, complete(server.files, path, params.position))


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def hovered(params: lsp.HoverParams) -> lsp.Hover | None:
    return hover(server.files, server.path_of(params.text_document.uri), params.position)


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def definition(params: lsp.DefinitionParams) -> lsp.Location | None:
    cursor = server.cursor(params.text_document, params.position)
    place = navigation.definition(*cursor)
    return server.location(cursor[0], place) if place else None


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
def references(params: lsp.ReferenceParams) -> list[lsp.Location]:
    cursor = server.cursor(params.text_document, params.position)
    return [
        server.location(cursor[0], each.place)
        for each in navigation.references(*cursor)
        if params.context.include_declaration or not each.is_declaration
    ]


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT)
def highlights(params: lsp.DocumentHighlightParams) -> list[lsp.DocumentHighlight]:
    cursor = server.cursor(params.text_document, params.position)
    places = sorted({each.place for each in navigation.in_same_file(*cursor)})
    return [lsp.DocumentHighlight(server.location(cursor[0], place).range) for place in places]


@server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def prepare_rename(params: lsp.PrepareRenameParams) -> lsp.PrepareRenamePlaceholder:
    cursor = server.cursor(params.text_document, params.position)
    try:
        mention = rename.renamable(*cursor)
    except rename.Refused as reason:
        raise _refusal(reason) from None
    span = server.location(cursor[0], mention.place).range
    return lsp.PrepareRenamePlaceholder(span, mention.symbol.name)


@server.feature(lsp.TEXT_DOCUMENT_RENAME)
def renamed(params: lsp.RenameParams) -> lsp.WorkspaceEdit:
    cursor = server.cursor(params.text_document, params.position)
    try:
        renaming = rename.rename(*cursor, params.new_name)
    except rename.Refused as reason:
        raise _refusal(reason) from None
    if renaming.warnings:
        warning = lsp.ShowMessageParams(lsp.MessageType.Warning, " ".join(renaming.warnings))
        server.window_show_message(warning)
    return server.edit(cursor[0], renaming.changes)


def _refusal(reason: rename.Refused) -> JsonRpcException:
    return JsonRpcException(str(reason), lsp.LSPErrorCodes.RequestFailed.value)


@server.feature(
    lsp.TEXT_DOCUMENT_CODE_ACTION,
    lsp.CodeActionOptions(code_action_kinds=[lsp.CodeActionKind.QuickFix]),
)
def quick_fixes(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    files, path, first, _ = server.cursor(params.text_document, params.range.start)
    lines = range(first, files.document(path).cursor(params.range.end)[0] + 1)
    mistakes = [*server.publisher.mistakes_at(files, path, lines)][:_MOST_MISTAKES_FIXED]
    return [
        lsp.CodeAction(
            fix.title,
            lsp.CodeActionKind.QuickFix,
            [server.publisher.shown(files, mistake)],
            is_preferred=number == 0,
            edit=server.edit(files, {fix.place.path: [(fix.place, fix.text)]}),
        )
        for root, mistake in mistakes
        for number, fix in enumerate(fixes(files, root, mistake))
    ]


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def symbols(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    path = server.path_of(params.text_document.uri)
    return outline(server.files, path) if is_rule_file(path) else []


@server.feature(lsp.TEXT_DOCUMENT_FORMATTING)
def laid_out(params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit]:
    path = server.path_of(params.text_document.uri)
    return formatting.edits(server.files.document(path)) if is_rule_file(path) else []


@server.feature(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, colours.LEGEND)
def coloured(params: lsp.SemanticTokensParams) -> lsp.SemanticTokens | None:
    path = server.path_of(params.text_document.uri)
    return colours.semantic_tokens(server.files, path) if is_rule_file(path) else None
