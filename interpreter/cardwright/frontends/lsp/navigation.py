"""Going to a declaration or a file, and finding all the mentions of a name."""

import re
from pathlib import Path

from cardwright.diagnostics import Source
from cardwright.frontends.lsp.documents import Place
from cardwright.frontends.lsp.mentions import Mention, stretches
from cardwright.frontends.lsp.names import (
    host_of,
    is_in_library,
    mention_at,
    mentions_in,
    names_at,
    uses_of,
)
from cardwright.frontends.lsp.workspace import Workspace, path_of
from cardwright.syntax.tables import column_key


def definition(workspace: Workspace, path: Path, line: int, column: int) -> Place | None:
    if mention := mention_at(workspace, path, line, column):
        span = mention.symbol.span
        found = next(stretches(span, mention.symbol.name), (span.column, span.end))
        return Place(path_of(span.source), span.line, *found)
    file = _file_named_at(workspace, path, line, column)
    return Place(file, 1, 1, 1) if file else None


def _file_named_at(workspace: Workspace, path: Path, line: int, column: int) -> Path | None:
    names = names_at(workspace, path, line)
    words = re.finditer(r'["“„]([^"“”]*)["“”]|#.*|(\w+)', workspace.document(path).line(line))
    word = next((each for each in words if each.start() < column <= each.end() + 1), None)
    if not (names and word and word.lastindex):
        return None
    wanted = column_key(re.split(r"[/\\]", word[word.lastindex])[-1])
    read = (path_of(Source(name, "")) for name in names.study.sources.folders)
    fitting = (file for file in read if wanted in (column_key(file.name), column_key(file.stem)))
    return next((file for file in fitting if file != path), None)


def references(workspace: Workspace, path: Path, line: int, column: int) -> list[Mention]:
    mention, host = mention_at(workspace, path, line, column), host_of(workspace, path)
    if not (mention and host):
        return []
    found = uses_of(workspace, mention, host).mentions
    # A rule of the library that this game never runs does not use its names.
    is_own = not mention.symbol.span.source.library
    return [x for x in found if x.is_checked or not (is_own and is_in_library(x.place))]


def in_same_file(workspace: Workspace, path: Path, line: int, column: int) -> list[Mention]:
    mention = mention_at(workspace, path, line, column)
    return [each for each in mentions_in(workspace, path) if mention and each.key == mention.key]
