"""What kind of file each is, and which files may build on it.

Checking every file of a folder to find out would be slow. But a file can only build on another by
naming it, so a look at the words gives a short list, which checking then settles.
"""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum, auto
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from cardwright.diagnostics import Source
from cardwright.frontends.lsp.documents import is_rule_file
from cardwright.frontends.lsp.workspace import Workspace, real
from cardwright.project.bundled import LIBRARY, RULEBOOKS
from cardwright.project.watching import Stamp, files_in, stamp_of
from cardwright.scenarios.files import game_folder
from cardwright.syntax.scenario_nodes import holds_scenarios
from cardwright.text import fold

_HEADING = re.compile(r"^(game|variant)\b", re.MULTILINE)
#: A rule file names others at its left edge, and a scenario file in its settings too.
_NAMING_LINE = re.compile(
    r"^(?:use|variant|scenarios?[ \t]+of|[ \t]+variants?)\b.*|^.*\.[A-Za-z]{3,5}[\"“”].*",
    re.MULTILINE,
)
#: How far above a file its game's folder may lie.
_LEVELS_UP = 3
_GAMES_FOLDERS = ("variants", "scenarios")


class FileKind(IntEnum):
    """In the order in which a file's mistakes are best found."""

    GAME = auto()
    VARIANT = auto()
    SCENARIOS = auto()
    #: Rules for other files to use, or a file whose first line is not yet typed.
    LIBRARY = auto()
    SHEET = auto()


def kind_of(workspace: Workspace, path: Path) -> FileKind:
    return _glance(workspace, path)[0] if is_rule_file(path) else FileKind.SHEET


def dependents(workspace: Workspace, paths: Iterable[Path]) -> list[Path]:
    """The games, variants and scenario files that are among these, or may build on them."""
    found = [*dict.fromkeys(paths)]
    kinds = {path: kind_of(workspace, path) for path in found}
    others = {file: _glance(workspace, file) for file in _rule_files_near(workspace, found)}
    for path in found:
        name = _words(path.stem)
        for file, (kind, words) in others.items() if kinds[path] != FileKind.SCENARIOS else ():
            if name in words and file not in kinds:
                kinds[file] = kind
                found.append(file)
    roots = (path for path in found if kinds[path] < FileKind.LIBRARY)
    return sorted(roots, key=lambda path: (kinds[path], path not in workspace.unsaved))


def _rule_files_near(workspace: Workspace, paths: list[Path]) -> Iterator[Path]:
    """All in the editor's folders. Elsewhere, only those where a game keeps its files."""
    homes = {home for path in paths for home in (path.parent, _home(workspace, path))}
    trees = {*workspace.folders, *(home / part for home in homes for part in _GAMES_FOLDERS)}
    if LIBRARY in homes:
        trees.add(RULEBOOKS)
    yield from filter(is_rule_file, workspace.unsaved)
    for home in sorted(homes):
        yield from _within(home, home.glob("*.rules"))
    for tree in sorted(each for each in trees if trees.isdisjoint(each.parents)):
        yield from _within(tree, files_in(tree, (".rules",)))


def _within(folder: Path, files: Iterable[Path]) -> list[Path]:
    return sorted(file for file in map(real, files) if file.is_relative_to(folder))


def _home(workspace: Workspace, path: Path) -> Path:
    """The folder of the game that a file belongs to. One in `cards/` is named by such a path."""
    home = game_folder(path)
    if kind_of(workspace, path) >= FileKind.LIBRARY:
        for below, folder in pairwise(path.parents[:_LEVELS_UP]):
            files = _within(folder, folder.glob("*.rules"))
            if any(_words(below.name) in _glance(workspace, file)[1] for file in files):
                return folder
    return home.parent if home.name == "variants" else home


def _glance(workspace: Workspace, path: Path) -> tuple[FileKind, str]:
    """Its kind, and the words by which it may name other files."""
    if path in workspace.unsaved:
        return _of_text(path, workspace.unsaved[path])
    return _of_saved(path, stamp_of(path))


@lru_cache(maxsize=4_096)
def _of_saved(path: Path, stamp: Stamp) -> tuple[FileKind, str]:
    return _of_text(path, Workspace().text(path))


def _of_text(path: Path, text: str) -> tuple[FileKind, str]:
    text = text.replace("\r", "\n").removeprefix("\ufeff")
    words = _words(" ".join(_NAMING_LINE.findall(text)))
    if holds_scenarios(Source("", text)):
        # With no first line, it tests the game whose folder it lies in.
        return FileKind.SCENARIOS, words + _words(" ".join(path.parts[-4:-1]))
    heading = _HEADING.search(text)
    return FileKind[heading[1].upper()] if heading else FileKind.LIBRARY, words


def _words(text: str) -> str:
    """With a space at each end, so that one can be looked for in another."""
    return " {} ".format(" ".join(re.findall(r"[^\W_]+", fold(text))))
