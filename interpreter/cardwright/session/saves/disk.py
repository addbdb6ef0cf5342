"""Reading and writing save files. A write either happens whole, or leaves the old file."""

import os
from contextlib import suppress
from pathlib import Path

from cardwright.disk import replace_file
from cardwright.session.saves.format import (
    MOST_BYTES,
    Save,
    Unusable,
    claims_to_be_save,
    decode,
    encode,
)

FilePath = str | os.PathLike[str]


def read(path: FilePath) -> Save:
    try:
        _insist_on_file(path)
        with open(path, "rb") as file:
            return decode(file.read(MOST_BYTES + 1))
    except FileNotFoundError:
        raise Unusable("there is no such file").placed(path) from None
    except (OSError, ValueError) as error:
        raise Unusable(f"this file cannot be read: {_cause(error)}").placed(path) from None
    except Unusable as flaw:
        raise flaw.placed(path) from None


def write(save: Save, path: FilePath) -> None:
    """Replaces an earlier save, and no other kind of file."""
    try:
        _insist_on_file(path)
        if is_taken(path) and not holds_save(path):
            raise Unusable("this file is not a saved game, so it is not overwritten")
        content = encode(save)
        if len(content) > MOST_BYTES:
            raise Unusable(f"the game was not saved: it comes to over {MOST_BYTES:,} bytes")
        replace_file(Path(path), content)
    except (OSError, ValueError) as error:
        raise Unusable(f"the game was not saved: {_cause(error)}").placed(path) from None
    except Unusable as flaw:
        raise flaw.placed(path) from None


def is_taken(path: FilePath) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0


def holds_save(path: FilePath) -> bool:
    with suppress(OSError):
        if is_taken(path):
            with open(path, "rb") as file:
                return claims_to_be_save(file.read(MOST_BYTES))
    return False


def _insist_on_file(path: FilePath) -> None:
    # Reading a pipe could wait for ever, and a rename would put a file in a device's place.
    if os.path.exists(path) and not os.path.isfile(path):
        raise Unusable("this is a folder" if os.path.isdir(path) else "this is no ordinary file")


def _cause(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return "its folder does not exist"
    return str(getattr(error, "strerror", None) or error).lower()
