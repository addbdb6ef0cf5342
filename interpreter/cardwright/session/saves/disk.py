"""Reading and writing save files. A write either happens whole, or leaves the old file."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

from cardwright.disk import Protected, replace_file
from cardwright.session.saves.format import (
    MOST_BYTES,
    Encoder,
    Save,
    SaveError,
    Unusable,
    claims_to_be_save,
    decode,
)
from cardwright.session.saves.locks import locked

FilePath = str | os.PathLike[str]


class SaveProtected(SaveError):
    """The file is read-only, or holds another's work. Trying again will not help."""


class SaveFile:
    """A file that one game is kept in. No other game can take it until it is closed."""

    def __init__(self, path: FilePath) -> None:
        """Raises SaveError if it is in use. Whatever it holds now may be replaced, if a save."""
        self.path = os.fspath(path)
        self._encoder = Encoder()
        with _explained(path, "this file cannot be opened"), ExitStack() as lock:
            _insist_on_file(path)
            lock.enter_context(locked(path))
            #: What the file may hold, unless something else has written to it.
            self._known = [_content(path) if is_taken(path) else b""]
            self._is_foreign = is_taken(path) and not claims_to_be_save(self._known[0])
            self._lock = lock.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._lock.close()

    def write(self, save: Save) -> None:
        """Replaces an earlier save, and no other kind of file. Raises SaveError."""
        with _explained(self.path, "the game was not saved"):
            if self._is_foreign:
                raise Unusable("this file is not a saved game, so it is not overwritten")
            content = self._encoder.encode(save)
            if len(content) > MOST_BYTES:
                raise Unusable(f"the game was not saved: it comes to over {MOST_BYTES:,} bytes")
            # Ctrl-C may come just before the rename or just after, so either content is ours.
            self._known.append(content)
            try:
                replace_file(Path(self.path), content, self._known)
            except OSError:
                self._known.pop()
                raise
            self._known = [content]


def read(path: FilePath) -> Save:
    with _explained(path, "this file cannot be read"):
        _insist_on_file(path)
        try:
            return decode(_content(path))
        except FileNotFoundError:
            raise Unusable("there is no such file") from None


def write(save: Save, path: FilePath) -> None:
    with SaveFile(path) as file:
        file.write(save)


def is_taken(path: FilePath) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0


def holds_save(path: FilePath) -> bool:
    with suppress(OSError):
        if is_taken(path):
            return claims_to_be_save(_content(path))
    return False


def _content(path: FilePath) -> bytes:
    with open(path, "rb") as file:
        return file.read(MOST_BYTES + 1)


@contextmanager
def _explained(path: FilePath, outcome: str) -> Iterator[None]:
    """Whatever goes wrong becomes a SaveError that names the file."""
    try:
        yield
    except (OSError, ValueError) as error:
        placed = Unusable(f"{outcome}: {_cause(error)}").placed(path)
        raise SaveProtected(str(placed)) if isinstance(error, Protected) else placed from None
    except Unusable as flaw:
        raise flaw.placed(path) from None


def _insist_on_file(path: FilePath) -> None:
    # Reading a pipe could wait for ever, and a rename would put a file in a device's place.
    if os.path.exists(path) and not os.path.isfile(path):
        raise Unusable("this is a folder" if os.path.isdir(path) else "this is no ordinary file")


def _cause(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return "its folder does not exist"
    return str(getattr(error, "strerror", None) or error).lower()
