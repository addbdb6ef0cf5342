"""A first look at a file, for those who must not load the parser to take it."""

import os
import re
from functools import cache
from pathlib import Path

from cardwright.limits import FILE_BYTES

#: `scenarios of GAME` as a line of its own, or of a quoted path, perhaps after a byte order mark.
_HEADING = re.compile(
    rb"(?:^|\r)[\xef\xbb\xbf\xfe\xff]*scenarios?\s+of\s+(?:\S+[ \t]*(?:$|[\r#])|\W.*\.rules)",
    re.MULTILINE | re.IGNORECASE,
)


def may_hold_scenarios(path: Path) -> bool:
    """For a file that cannot be read as text: whether to report that."""
    return path.absolute().parent.name == "scenarios" or b"scenario" in _start_of(path).lower()


def belongs_to_a_game(path: Path) -> bool:
    """A stricter test, for any project that pytest runs in: other programs have .rules files too,
    and scenarios. A file with no sound heading counts only among a game's other scenarios."""
    if _has_heading(path):
        return True
    return may_hold_scenarios(path) and _holds_a_heading(path.absolute().parent)


@cache
def _holds_a_heading(folder: Path) -> bool:
    return any(_has_heading(file) for file in folder.glob("*.rules") if os.path.isfile(file))


def _has_heading(path: Path) -> bool:
    return bool(_HEADING.search(_start_of(path)))


def _start_of(path: Path) -> bytes:
    """Without its zero bytes, UTF-16 reads as ASCII."""
    try:
        with path.open("rb") as file:
            return file.read(FILE_BYTES).replace(b"\0", b"")
    except OSError:
        return b""
