"""The disk as a loader sees it, with an editor's unsaved text laid over it."""

import os
from collections.abc import Mapping
from pathlib import Path

from cardwright import limits


class FileSystem:
    def __init__(self, unsaved: Mapping[Path, str] | None = None) -> None:
        """A file in `unsaved` has that text, whether or not it is on the disk."""
        self._unsaved = {os.path.realpath(path): text for path, text in (unsaved or {}).items()}

    def is_file(self, path: Path) -> bool:
        """Unlike pathlib's test, this says no to a name that is too long or not allowed."""
        if os.path.isfile(path):
            return True
        return bool(self._unsaved) and "\0" not in str(path) and self._text(path) is not None

    def read(self, path: Path) -> bytes:
        """One byte more than the limit at most. Raises OSError."""
        if (text := self._text(path)) is not None:
            return text.encode(errors="replace")
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)

    def _text(self, path: Path) -> str | None:
        return self._unsaved.get(os.path.realpath(path))
