"""A first look at a file, for those who must not load the parser to take it."""

import os
import re
from functools import cache
from pathlib import Path

from cardwright.limits import FILE_BYTES

#: A line may start with a byte order mark, or after a bare carriage return.
_LINE_START = rb"(?:^|\r)[\xef\xbb\xbf\xfe\xff]*"
#: `scenarios of` and a game: one word that ends the line, or anything in quotes.
_HEADING = re.compile(_LINE_START + rb"scenarios? +of +(?:\S+ *(?:$|[\r#])|[^\w\s])", re.M | re.I)
_GAME_HEADING = re.compile(_LINE_START + rb"(?:game|variant) ", re.M)


def may_hold_scenarios(path: Path) -> bool:
    """For a file that cannot be read as text: whether to report that."""
    return path.absolute().parent.name == "scenarios" or b"scenario" in _start_of(path).lower()


def belongs_to_a_game(path: Path) -> bool:
    """A stricter test, for any project that pytest runs in: other programs have .rules files too,
    and scenarios. A file with no sound heading counts only where it lies with a game's files."""
    if _HEADING.search(_start_of(path)):
        return True
    if not may_hold_scenarios(path):
        return False
    has_snapshots = any((path.parent / "snapshots" / path.stem).glob("*.txt"))
    return has_snapshots or _is_a_games_folder(path.absolute().parent)


@cache
def _is_a_games_folder(folder: Path) -> bool:
    """It holds other scenario files, or a rulebook named after it, or is in its `scenarios`."""
    homes = (folder, *(each.parent for each in (folder, folder.parent) if each.name == "scenarios"))
    if any(_GAME_HEADING.search(_start_of(home / f"{home.name}.rules")) for home in homes):
        return True
    return any(_HEADING.search(_start_of(file)) for file in folder.glob("*.rules"))


def _start_of(path: Path) -> bytes:
    """Without its zero bytes, UTF-16 reads as ASCII. Tabs are given as spaces."""
    if not os.path.isfile(path):
        return b""
    try:
        with path.open("rb") as file:
            return file.read(FILE_BYTES).replace(b"\0", b"").replace(b"\t", b" ")
    except OSError:
        return b""
