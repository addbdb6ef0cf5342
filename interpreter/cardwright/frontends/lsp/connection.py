"""The server's state: which documents are open, under which addresses, and with what text."""

import asyncio
from importlib.metadata import version
from pathlib import Path
from urllib.parse import unquote
from zlib import crc32

from attrs import evolve
from lsprotocol import types as lsp
from pygls.exceptions import PyglsError
from pygls.lsp.server import LanguageServer
from pygls.uris import from_fs_path, to_fs_path

from cardwright.frontends.lsp.aftermath import Changes
from cardwright.frontends.lsp.documents import Place
from cardwright.frontends.lsp.publishing import Publisher
from cardwright.frontends.lsp.workspace import Workspace, real
from cardwright.project.loader import TABLE_SUFFIXES

#: How often the files that are not open are looked at.
_WATCH_SECONDS = 0.4


class Connection(LanguageServer):
    def __init__(self) -> None:
        # Whole texts are small, and leave no doubt about which signs end a line.
        super().__init__("cardwright", version("cardwright"), lsp.TextDocumentSyncKind.Full)
        self.publisher = Publisher(self._send_diagnostics, self.uri_of, self._report)
        self._files = Workspace()
        self._uris: dict[Path, str] = {}
        #: Each folder of the editor's as it really is, and as the editor names it.
        self._folders: dict[Path, Path] = {}
        self._watching: asyncio.Task[None] | None = None

    @property
    def files(self) -> Workspace:
        """As they are now."""
        return evolve(self._files)

    def take_folders(self) -> None:
        uris = [folder.uri for folder in self.workspace.folders.values()]
        paths = filter(None, map(to_fs_path, uris or filter(None, [self.workspace.root_uri])))
        self._folders = {real(path): Path(path) for path in paths}
        encoding = self.workspace.position_encoding or lsp.PositionEncodingKind.Utf16
        name = lsp.PositionEncodingKind(encoding).value
        self._files = evolve(self._files, folders=(*self._folders,), encoding=name)

    def take_text(self, uri: str, text: str | None) -> None:
        """None when the document is closed."""
        path = self.path_of(uri)
        unsaved = {**self._files.unsaved, path: text or ""}
        self._uris[path] = uri
        if text is None:
            del unsaved[path]
        self._files = evolve(self._files, unsaved=unsaved)
        self.publisher.refresh(self.files, path)
        self._watching = self._watching or asyncio.create_task(self._watch())

    def path_of(self, uri: str) -> Path:
        """A document that has no file yet is taken to lie in the first folder."""
        path = to_fs_path(uri) if uri.startswith("file:") else None
        if path and path.lower().endswith((".rules", *TABLE_SUFFIXES)):
            return real(path)
        folder = real(path).parent if path else next(iter(self._folders), real("."))
        return folder / f"unsaved {crc32(unquote(uri).encode(errors='replace')):x}.rules"

    def uri_of(self, path: Path) -> str:
        if path in self._uris:
            return self._uris[path]
        for folder, named in self._folders.items():
            if path.is_relative_to(folder):
                return from_fs_path(str(named / path.relative_to(folder))) or ""
        return from_fs_path(str(path)) or ""

    def cursor(
        self, document: lsp.TextDocumentIdentifier, at: lsp.Position
    ) -> tuple[Workspace, Path, int, int]:
        files, path = self.files, self.path_of(document.uri)
        return files, path, *files.document(path).cursor(at)

    def location(self, files: Workspace, place: Place) -> lsp.Location:
        span = files.document(place.path).range(place.line, place.column, place.end)
        return lsp.Location(self.uri_of(place.path), span)

    def edit(self, files: Workspace, changes: Changes) -> lsp.WorkspaceEdit:
        return lsp.WorkspaceEdit(
            {
                self.uri_of(path): [files.document(path).edit(*each) for each in edits]
                for path, edits in changes.items()
            }
        )

    def _send_diagnostics(self, path: Path, diagnostics: list[lsp.Diagnostic]) -> None:
        uri = self.uri_of(path)
        number = self.workspace.get_text_document(uri).version
        self.text_document_publish_diagnostics(
            lsp.PublishDiagnosticsParams(uri, diagnostics, number)
        )

    def _report(self, error: Exception) -> None:
        self.report_server_error(error, PyglsError)

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            if self.publisher.files_were_saved():
                self.publisher.refresh(self.files)
