"""Replacing a user's file so that nothing is lost to a kill, a full disk or another writer."""

import errno
import os
import shutil
import stat
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from zlib import crc32


class Protected(OSError):
    """The file that is there must stay as it is. `strerror` says why."""


def replace_file(path: Path, content: bytes, expected: Collection[bytes] | None = None) -> None:
    """Keeps the file's owner and permissions, and a link stays a link. With `expected`, a file is
    replaced only if it still has one of those contents. Raises OSError."""
    path = Path(os.path.realpath(path))
    insist_on_replaceable(path)
    draft = path.with_name(f"{_draft_prefix(path)}{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            _copy_rights(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        # This comes after the slow part, to leave another writer the least time to slip in.
        if expected is not None:
            _insist_on_content(path, expected)
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def insist_on_replaceable(path: Path) -> None:
    """A rename asks only for the folder's permission, so the file's own is checked here."""
    if not os.path.exists(path):
        return
    mode = os.stat(path).st_mode
    if not stat.S_ISREG(mode):
        raise Protected(errno.EINVAL, "this is no ordinary file")
    if not (mode & 0o222 and os.access(path, os.W_OK)):
        raise Protected(errno.EACCES, "this file is read-only")


def remove_drafts(path: Path) -> None:
    """Clears up after a kill in mid-write. It is for a caller that is the file's only writer."""
    path = Path(os.path.realpath(path))
    with suppress(OSError):
        for draft in path.parent.glob(f"{_draft_prefix(path)}*.tmp"):
            draft.unlink()


def _draft_prefix(path: Path) -> str:
    # The file's own name may be too long to add to.
    return f".cardwright-{crc32(os.fsencode(path.name)):08x}-"


def _copy_rights(path: Path, draft: Path) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            old = path.stat()
            # Anyone may keep the group, and only the administrator may keep another's ownership.
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)
    with suppress(OSError):
        shutil.copymode(path, draft)


def _insist_on_content(path: Path, expected: Collection[bytes]) -> None:
    with suppress(FileNotFoundError), open(path, "rb") as file:
        if file.read(max(map(len, expected), default=0) + 1) not in expected:
            raise Protected(errno.EEXIST, "something else has changed this file")
