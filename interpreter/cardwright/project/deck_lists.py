"""Which deck list each seat brings, as that is kept among a game's settings.

The key is `deck 1`, which no option can be called. The value is the name of one of the rulebook's
lists, or else a file's name and, below it, the file's text. So a save or a pickle needs no file.
"""

import os
from collections.abc import Mapping
from pathlib import Path

from cardwright.diagnostics import Source, Span, failure
from cardwright.project.file_system import FileSystem
from cardwright.project.loader import TABLE_SUFFIXES
from cardwright.syntax import nodes as n
from cardwright.syntax import workbooks
from cardwright.syntax.decoding import decode_with_doubts
from cardwright.text import suggestion

#: The name of a list, a file, or how many there are of each card.
GivenDeck = str | os.PathLike[str] | Mapping[str, int]
_PREFIX = "deck "


def deck_key(seat: object) -> str:
    return f"{_PREFIX}{seat}"


def seat_in(key: str) -> str | None:
    """None if the setting is an option."""
    return key.removeprefix(_PREFIX) if key.startswith(_PREFIX) else None


def as_setting(deck: GivenDeck) -> str:
    """Raises RulebookError for a file that cannot be read."""
    if isinstance(deck, Mapping):
        if not all(type(name) is str and type(count) is int for name, count in deck.items()):
            raise TypeError(f"a deck must map card names to whole numbers, not {deck!r}")
        return "".join(["the given deck\n", *(f"{count} {name}\n" for name, count in deck.items())])
    name = os.fspath(deck)
    if isinstance(deck, str) and not name.lower().endswith(TABLE_SUFFIXES):
        return " ".join(name.split())
    return f"{' '.join(name.splitlines())}\n{_text_of(name)}"


def as_source(setting: str) -> Source | None:
    """None if it is the name of one of the rulebook's lists."""
    name, is_file, text = setting.partition("\n")
    return Source(name, text) if is_file else None


def _text_of(name: str) -> str:
    place, path, disk = Span(Source(name, "")), Path(name), FileSystem()
    if not disk.is_file(path):
        near = suggestion(
            path.name, [x.name for x in path.parent.glob("*.*")] if "\0" not in name else ()
        )
        raise failure("there is no such file", place, near)
    try:
        data = disk.read(path)
    except OSError as error:
        raise failure(f"this file cannot be read: {error.strerror}", place) from None
    reading = n.Reading(span=place)
    if workbooks.is_workbook(name):
        return workbooks.sheet_text(data, name, reading)[0]
    return decode_with_doubts(data, name, reading)[0]
