"""Noticing that files have been saved, by looking at them now and then.

A game has few files, so asking after each is cheap. Unlike the system's notices, it works on any
drive, needs no thread, and is not misled by an editor that saves by renaming a new file.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from cardwright.project.file_system import FileSystem

#: How often to look.
POLL_SECONDS = 0.15
#: A search takes the nearest folders first and stops after so many, since it may start at home.
_MOST_FOLDERS = 2_000
_NOT_SEARCHED = ("node_modules", "site-packages", "__pycache__")

#: It differs whenever a file has been written. None if there is no such file.
Stamp = tuple[int, ...] | None


def stamp_of(path: Path) -> Stamp:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def files_in(folder: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    """In the folder and below. It follows no link to a folder, and passes over hidden names and
    the lock files of spreadsheet programs."""
    folders = [folder]
    for each in islice(folders, _MOST_FOLDERS):
        with suppress(OSError), os.scandir(each) as entries:
            for entry in entries:
                if entry.name.startswith((".", "~$")) or entry.name in _NOT_SEARCHED:
                    continue
                if entry.is_dir(follow_symlinks=False):
                    folders.append(Path(entry.path))
                elif entry.name.lower().endswith(suffixes):
                    yield Path(entry.path)


class StampingFileSystem(FileSystem):
    """Keeps the stamp of each file that it is asked for, whether or not that file is there."""

    def __init__(self, unsaved: Mapping[Path, str] | None = None) -> None:
        super().__init__(unsaved)
        self.stamps: dict[Path, Stamp] = {}

    def is_file(self, path: Path) -> bool:
        self._note(path)
        return super().is_file(path)

    def read(self, path: Path) -> bytes:
        self._note(path)
        return super().read(path)

    def _note(self, path: Path) -> None:
        if (whole := path.absolute()) not in self.stamps:
            self.stamps[whole] = stamp_of(whole)


class Watch:
    def __init__(
        self, paths: Callable[[], Iterable[Path]], stamps: Mapping[Path, Stamp] | None = None
    ) -> None:
        """`stamps` are those that the files had when they were read, if that was earlier."""
        self._paths = paths
        self._settled = self._latest = self._look() if stamps is None else dict(stamps)

    def were_saved(self) -> bool:
        """True once for each change, when a second look finds that the writing has stopped."""
        before, self._latest = self._latest, self._look()
        if self._latest != before or self._latest == self._settled:
            return False
        self._settled = self._latest
        return True

    def _look(self) -> dict[Path, Stamp]:
        return {path: stamp_of(path) for path in self._paths()}
