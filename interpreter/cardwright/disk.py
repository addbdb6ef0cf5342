"""Writing a user's file so that a kill or a full disk leaves the old one whole."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


def replace_file(path: Path, content: bytes) -> None:
    """Keeps the file's permissions, and a link stays a link. Raises OSError."""
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".cardwright-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            with suppress(OSError):
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()
