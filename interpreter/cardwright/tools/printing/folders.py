"""A folder of output: naming its files, and leaving the user's own files alone."""

import errno
import re
import sys
import unicodedata
from collections.abc import Collection, Iterable
from pathlib import Path

from cardwright.disk import Protected, insist_on_replaceable
from cardwright.tools.printing.press import MARK

_LONGEST_STEM = 40
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
#: Our files have their mark within this many bytes of their start.
_HEAD = 200


class FileNames:
    """Names that every system takes, and that differ even where letter case does not count."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {*taken}
        self._last_number: dict[str, int] = {}

    def stem_for(self, text: str) -> str:
        letters = unicodedata.normalize("NFKC", text).casefold()
        encoding = sys.getfilesystemencoding()
        letters = letters.encode(encoding, "replace").decode(encoding)
        kept = (each if unicodedata.category(each)[0] in "LMN" else " " for each in letters)
        wanted = "-".join("".join(kept).split())[:_LONGEST_STEM].rstrip("-") or "card"
        stem = wanted
        while stem in self._taken or _DEVICES.fullmatch(stem):
            self._last_number[wanted] = self._last_number.get(wanted, 1) + 1
            stem = f"{wanted}-{self._last_number[wanted]}"
        self._taken.add(stem)
        return stem


def make_ready(folder: Path, names: Iterable[str], start_of_list: bytes = b"") -> None:
    """Raises OSError unless those files can be written with nothing lost."""
    if folder.exists() and not folder.is_dir():
        raise Protected(errno.ENOTDIR, "this is a file, and a folder is needed", str(folder))
    for path in (folder / name for name in names):
        try:
            insist_on_replaceable(path)
        except Protected as error:
            raise Protected(error.errno, error.strerror, str(path)) from None
        if path.is_symlink() or (path.exists() and not _is_ours(path, start_of_list)):
            reason = f"{MARK} did not make this file, so move it or choose another folder"
            raise Protected(errno.EEXIST, reason, str(path))
    folder.mkdir(parents=True, exist_ok=True)


def left_over(folder: Path, written: Collection[str]) -> list[str]:
    """The images of earlier runs that this one did not replace."""
    others = (path for path in folder.glob("*.png") if path.name not in written)
    return sorted(path.name for path in others if path.is_file() and _is_ours(path))


def _is_ours(path: Path, start_of_list: bytes = b"") -> bool:
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD)
    except OSError:
        return False
    return MARK.encode() in head or bool(start_of_list and head.startswith(start_of_list))
