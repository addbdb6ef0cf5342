"""Reading the file of a picture or a font."""

from pathlib import Path

FILE_BYTES = 30_000_000


def read(path: Path) -> bytes:
    """Raises ValueError, whose text completes the sentence "This file ..."."""
    try:
        with path.open("rb") as file:
            content = file.read(FILE_BYTES + 1)
    except OSError as error:
        raise ValueError(f"cannot be read: {error.strerror}") from None
    if len(content) > FILE_BYTES:
        raise ValueError(f"is too large: it can have at most {FILE_BYTES:,} bytes")
    if content.startswith(b"version https://git-lfs"):
        raise ValueError('only stands for a file that git has not fetched: run "git lfs pull"')
    return content
