"""A message from a page. Nothing in it is taken on trust."""

import json
import unicodedata
from typing import Any, TypeVar

from cardwright.session.declined import Declined

Json = dict[str, Any]
_Value = TypeVar("_Value")
#: Control characters, lone surrogates, and the marks that turn the text after them round.
_UNFIT_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
_DIRECTION_MARKS = {*range(0x202A, 0x202F), *range(0x2066, 0x206A)}


class Message:
    def __init__(self, text: str | bytes) -> None:
        try:
            self._data = json.loads(text)
        except (ValueError, RecursionError):
            self._data = None
        if not isinstance(self._data, dict):
            raise Declined("That message cannot be read.")
        self.kind = self.get("do", str)
        #: Its reply has the same.
        self.number = self.get("id", int, 0)

    def get(self, key: str, kind: type[_Value], default: _Value | None = None) -> _Value:
        value = self._data.get(key)
        value = default if value is None else value
        if not isinstance(value, kind) or type(value) is not kind:
            raise Declined(f'That message has no proper "{key}".')
        return value

    def texts(self, key: str, most: int) -> tuple[str, ...]:
        items = self.get(key, list, [])
        if len(items) > most or any(type(item) is not str for item in items):
            raise Declined(f'That message has no proper "{key}".')
        return tuple(items)

    def words(self, key: str, what: str, most: int, in_lines: bool = False) -> str:
        """What a person has typed, fit to be stored and shown."""
        lines = unicodedata.normalize("NFC", self.get(key, str)).splitlines()
        tidy = (" ".join("".join(map(_fit, line)).split()) for line in lines)
        text = ("\n" if in_lines else " ").join(tidy).strip()
        if not text:
            raise Declined(f"Type {what} first.")
        if len(text) > most:
            raise Declined(f"{what.capitalize()} can be at most {most:,} letters long.")
        return text


def _fit(letter: str) -> str:
    is_unfit = unicodedata.category(letter) in _UNFIT_CATEGORIES or ord(letter) in _DIRECTION_MARKS
    return " " if is_unfit else letter
