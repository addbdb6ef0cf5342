"""Sending mistakes to the editor: those of the edited file at once, and its dependents' at leisure.

The edited rule file is checked on the main loop, where the requests that follow an edit find the
analysis waiting. Everything else is checked in a thread, which gives up at the next edit.
"""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from attrs import evolve
from lsprotocol import types as lsp

from cardwright.diagnostics import SAME_HERE, Diagnostic, Span
from cardwright.frontends.lsp.names import host_of
from cardwright.frontends.lsp.relatives import FileKind, dependents, kind_of
from cardwright.frontends.lsp.studies import Findings, findings
from cardwright.frontends.lsp.workspace import Outdated, Workspace, path_of
from cardwright.project.bundled import LIBRARY
from cardwright.project.watching import Watch
from cardwright.syntax import workbooks

#: Edits that have queued up are taken together. Dependents wait for a pause in the typing.
_QUEUE_SECONDS = 0.005
_PAUSE_SECONDS = 0.8
_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}


class Publisher:
    def __init__(
        self,
        send: Callable[[Path, list[lsp.Diagnostic]], None],
        uri_of: Callable[[Path], str],
        report: Callable[[Exception], None],
    ) -> None:
        self._send, self._uri_of, self._report = send, uri_of, report
        #: By the file that was checked.
        self._found: dict[Path, Findings] = {}
        self._sent: dict[Path, list[lsp.Diagnostic]] = {}
        #: Edited files, which get an answer even if it is the same as before.
        self._edited: dict[Path, None] = {}
        self._task: asyncio.Task[None] | None = None
        self._background = Workspace()
        self._watched: set[Path] = set()
        self._saved = Watch(lambda: ())

    def refresh(self, workspace: Workspace, edited: Path | None = None) -> None:
        if self._task:
            self._task.cancel()
        if edited:
            self._edited[edited] = None
        self._background.is_outdated = True
        self._background = evolve(workspace)
        self._task = asyncio.create_task(self._check(workspace, self._background))
        self._task.add_done_callback(self._ended)

    def _ended(self, task: asyncio.Task[None]) -> None:
        """A fault of the server's own is told, and must not keep other files from their turn."""
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            self._edited.clear()
            self._report(error)

    def files_were_saved(self) -> bool:
        """By another program, such as a spreadsheet."""
        return self._saved.were_saved()

    def stop(self) -> None:
        self._background.is_outdated = True

    def mistakes_at(
        self, workspace: Workspace, path: Path, lines: range
    ) -> Iterator[tuple[Path, Diagnostic]]:
        """As they are now, each with the file whose check finds it."""
        seen = set()
        blaming = (
            root
            for root, found in self._found.items()
            if any(path_of(each.span.source) == path for each in found.diagnostics)
        )
        for root in dict.fromkeys(filter(None, [host_of(workspace, path), *blaming])):
            for each in _at_each_place(findings(workspace, root).diagnostics):
                key = each.span.line, each.span.column, each.message
                is_here = path_of(each.span.source) == path and each.span.line in lines
                if is_here and key not in seen:
                    seen.add(key)
                    yield root, each

    async def _check(self, workspace: Workspace, background: Workspace) -> None:
        await asyncio.sleep(_QUEUE_SECONDS)
        with suppress(Outdated):
            for path in [*self._edited]:
                if path in workspace.unsaved and (host := host_of(workspace, path)):
                    if kind_of(workspace, host) is FileKind.SCENARIOS:
                        await asyncio.to_thread(findings, background, host)
                    self._lead_with(host, findings(workspace, host), path)
                self._publish(workspace, path)
                del self._edited[path]
            await asyncio.sleep(_PAUSE_SECONDS)
            roots = await asyncio.to_thread(_roots, background)
            self._found = {root: self._found[root] for root in roots if root in self._found}
            self._publish(workspace)
            for root in roots:
                self._found[root] = await asyncio.to_thread(findings, background, root)
                if self._found[root].paths.isdisjoint(workspace.unsaved):
                    del self._found[root]  # It names another file of the same name.
                self._publish(workspace)

    def _lead_with(self, host: Path, found: Findings, edited: Path) -> None:
        """What other files' checks said of these files may be out of date, so it goes."""
        others = {
            root: evolve(old, diagnostics=tuple(_outside(old, found.paths)))
            if edited in old.paths
            else old
            for root, old in self._found.items()
            if root != host
        }
        self._found = {host: found, **others}

    def _publish(self, workspace: Workspace, edited: Path | None = None) -> None:
        by_path: dict[Path, dict[object, lsp.Diagnostic]] = {}
        for root in sorted(self._found, key=lambda root: kind_of(workspace, root)):
            for path, each in self._placed(workspace, root):
                by_path.setdefault(path, {}).setdefault((str(each.range), each.data), each)
        for path in dict.fromkeys([*filter(None, [edited]), *by_path, *self._sent]):
            diagnostics = [*by_path.get(path, {}).values()]
            if path == edited or diagnostics != self._sent.get(path, []):
                self._send(path, diagnostics)
            self._sent[path] = diagnostics
        read = {path for found in self._found.values() for path in found.paths}
        if (saved := read - workspace.unsaved.keys()) != self._watched:
            self._watched, self._saved = saved, Watch(lambda: saved)

    def _placed(self, workspace: Workspace, root: Path) -> Iterator[tuple[Path, lsp.Diagnostic]]:
        pointed = set()
        for mistake in _at_each_place(self._found[root].diagnostics):
            path, shown = path_of(mistake.span.source), self.shown(workspace, mistake)
            if path == root:
                yield path, shown
            elif workbooks.is_workbook(path.name) or not (
                path in workspace.unsaved or path.is_file()
            ):
                shown.range = _line_naming(workspace, root, path)
                shown.message = f"{path.name}: {shown.message}"
                yield root, shown
            else:
                if kind_of(workspace, root) is not FileKind.GAME:
                    shown.message += f"\n(found when checking {root.name})"
                yield path, shown
                is_unseen = root in workspace.unsaved and path not in workspace.unsaved
                if is_unseen and mistake.severity == "error" and path not in pointed:
                    pointed.add(path)
                    yield root, self._pointer(workspace, root, mistake)

    def _pointer(self, workspace: Workspace, root: Path, mistake: Diagnostic) -> lsp.Diagnostic:
        """An editor may show nothing of a file that is not open."""
        path = path_of(mistake.span.source)
        message = f"{path.name} has a mistake in line {mistake.span.line}: {mistake.message}"
        return lsp.Diagnostic(
            _line_naming(workspace, root, path),
            message,
            lsp.DiagnosticSeverity.Information,
            source="cardwright",
            related_information=[self._related(workspace, mistake.message, mistake.span)],
            data=message,
        )

    def shown(self, workspace: Workspace, mistake: Diagnostic) -> lsp.Diagnostic:
        span, notes = mistake.span, mistake.notes
        head = f"{span.place}: {mistake.message}" if span.place else mistake.message
        lines = [head, mistake.hint, *(note.text for note in notes if not note.span)]
        related = [self._related(workspace, note.text, note.span) for note in notes if note.span]
        return lsp.Diagnostic(
            _range(workspace, span),
            "\n".join(filter(None, lines)),
            _SEVERITIES[mistake.severity],
            source="cardwright",
            related_information=related or None,
            data=head,
        )

    def _related(
        self, workspace: Workspace, text: str, span: Span
    ) -> lsp.DiagnosticRelatedInformation:
        place = lsp.Location(self._uri_of(path_of(span.source)), _range(workspace, span))
        return lsp.DiagnosticRelatedInformation(place, text)


def _roots(workspace: Workspace) -> list[Path]:
    """Whatever is open, and what builds on it. To read the library is not to change it."""
    hosts = filter(None, (host_of(workspace, path) for path in workspace.unsaved))
    own = [path for path in workspace.unsaved if not path.is_relative_to(LIBRARY)]
    return [*dict.fromkeys([*hosts, *dependents(workspace, own)])]


def _outside(found: Findings, paths: frozenset[Path]) -> Iterator[Diagnostic]:
    return (each for each in found.diagnostics if path_of(each.span.source) not in paths)


def _at_each_place(mistakes: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
    """`check` tells of a repeated mistake once. An editor marks it wherever it is."""
    for mistake in mistakes:
        again = [note.span for note in mistake.notes if note.span and note.text == SAME_HERE]
        notes = tuple(note for note in mistake.notes if note.text != SAME_HERE)
        yield from (evolve(mistake, span=span, notes=notes) for span in (mistake.span, *again))


def _range(workspace: Workspace, span: Span) -> lsp.Range:
    document = workspace.document(path_of(span.source))
    length = len(document.line(span.line))
    if span.end > span.column:
        return document.range(span.line, span.column, span.end)
    if span.column == 1:
        return document.range(span.line, 1, length + 1)
    # Past the end of its line, a mark could not be seen.
    column = max(min(span.column, length), 1)
    return document.range(span.line, column, column + 1)


def _line_naming(workspace: Workspace, root: Path, other: Path) -> lsp.Range:
    document = workspace.document(root)
    for name in (other.name.lower(), other.stem.lower()):
        for number, line in enumerate(document.lines, 1):
            if name in line.lower() and not line.lstrip().startswith("#"):
                return document.range(number, 1, len(line) + 1)
    return document.range(1, 1, len(document.line(1)) + 1)
