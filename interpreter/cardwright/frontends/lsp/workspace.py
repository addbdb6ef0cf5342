"""The files as they stand at one moment, unsaved text included, and what has been made of them.

Whatever is worked out is kept with the stamps of the files that it read. It holds for as long as
those do, so nothing need be told of a change.
"""

import os
from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar, cast

from attrs import Factory, define, field, frozen

from cardwright.diagnostics import Source
from cardwright.frontends.lsp.documents import Document
from cardwright.project.bundled import HOME, PREFIX
from cardwright.project.file_system import FileSystem
from cardwright.project.watching import StampingFileSystem, stamp_of
from cardwright.syntax import encodings, workbooks

_T = TypeVar("_T")

#: Enough for a game with all its variants and scenarios. The largest take a few megabytes each.
_MOST_KEPT = 200


class Outdated(Exception):
    """The work was for a workspace that has been edited since."""


def real(path: str | Path) -> Path:
    """One file has one path in the server, whichever links lead to it."""
    return Path(os.path.realpath(str(path).replace("\0", "")))


def path_of(source: Source) -> Path:
    name = source.name
    return real(HOME / name.removeprefix(PREFIX) if name.startswith(PREFIX) else name)


@frozen
class _Kept:
    value: Any
    #: For each file that was asked for: its unsaved text, or else its stamp.
    versions: dict[Path, object]


@define
class Memory:
    """Outlasts edits, and is shared with the thread that checks dependent files."""

    kept: dict[Hashable, _Kept] = Factory(dict)
    lock: Lock = Factory(Lock)


@define
class Workspace:
    #: By real path.
    unsaved: Mapping[Path, str] = Factory(dict)
    folders: tuple[Path, ...] = ()
    encoding: str = "utf-16"
    memory: Memory = Factory(Memory)
    #: Set from another thread, to end long work early.
    is_outdated: bool = False
    _documents: dict[Path, Document] = field(factory=dict, init=False)

    def with_texts(self, texts: Mapping[Path, str]) -> "Workspace":
        """For trying out an edit. What it works out is forgotten with it."""
        with self.memory.lock:
            memory = Memory(dict(self.memory.kept))
        return Workspace({**self.unsaved, **texts}, self.folders, self.encoding, memory)

    def document(self, path: Path) -> Document:
        """Empty if the file is no text, or cannot be read."""
        if path not in self._documents:
            self._documents[path] = Document(path, self.text(path), self.encoding)
        return self._documents[path]

    def text(self, path: Path) -> str:
        if path in self.unsaved:
            return self.unsaved[path]
        if workbooks.is_workbook(path.name) or not os.path.isfile(path):
            return ""
        try:
            data = FileSystem().read(path)
        except OSError:
            return ""
        return data.decode(encodings.guess(data, None).codec, "replace")

    def remembered(
        self,
        key: Hashable,
        make: Callable[[StampingFileSystem], _T],
        within: StampingFileSystem | None = None,
    ) -> _T:
        """What `make` gives. If it is part of some larger work, `within` is that work's disk."""
        if self.is_outdated:
            raise Outdated
        kept = self.memory.kept.get(key)
        if not kept or any(self._version(path) != old for path, old in kept.versions.items()):
            disk = StampingFileSystem(self.unsaved)
            value = make(disk)
            versions = {real(path): stamp for path, stamp in disk.stamps.items()}
            kept = _Kept(value, {p: self.unsaved.get(p, stamp) for p, stamp in versions.items()})
        with self.memory.lock:
            self.memory.kept.pop(key, None)
            self.memory.kept[key] = kept
            if len(self.memory.kept) > _MOST_KEPT:
                del self.memory.kept[next(iter(self.memory.kept))]
        if within:
            for path in kept.versions:
                within.is_file(path)
        return cast(_T, kept.value)

    def earlier(self, key: Hashable) -> Any:
        """What was last remembered under this key, though it may no longer hold. Else None."""
        kept = self.memory.kept.get(key)
        return kept and kept.value

    def _version(self, path: Path) -> object:
        return self.unsaved[path] if path in self.unsaved else stamp_of(path)
