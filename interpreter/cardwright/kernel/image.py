"""Python's values as words of the kernel's memory."""

from collections.abc import Callable, Sequence
from typing import Any

from cardwright.engine.hashing import text_code
from cardwright.engine.values import NUMBER, TRUTH, Kind, Type
from cardwright.kernel.runtime.position import IS_LIST, IS_NUMBER, KEEPS_BLANK, OF_CARDS
from cardwright.kernel.subset import LIST, WORD


def flags_of(kind: Type) -> int:
    flags = {
        OF_CARDS: kind.kind == Kind.CARD,
        IS_LIST: kind.depth > 0,
        KEEPS_BLANK: kind in (NUMBER, TRUTH),
        IS_NUMBER: kind.kind == Kind.NUMBER,
    }
    return sum(flag for flag, holds in flags.items() if holds)


class Image:
    """Words that are to lie from one address on."""

    def __init__(self, start: int, other: Callable[[Any], int]) -> None:
        """`other` gives the word for anything but a number, a text or a plain list."""
        self.start, self._first, self._other = start, LIST + start - WORD, other
        self.words: list[int] = []
        self.texts: set[str] = set()

    @property
    def end(self) -> int:
        return self.start + WORD * len(self.words)

    def listed(self, words: Sequence[int]) -> int:
        """A list or a record, of items that are words already."""
        if not words:
            return 0
        own = self.words
        own.append(len(words))
        at = self._first + WORD * len(own)
        own += words
        return at

    def value(self, value: Any) -> int:
        kind = type(value)
        if kind is int or kind is bool:
            return value  # type: ignore[no-any-return]
        if kind is list or kind is tuple or kind is range:
            return self.listed(self.values(value))
        if isinstance(value, str):
            self.texts.add(value)
            return text_code(value)
        return 0 if value is None else self._other(value)

    def values(self, values: Sequence[Any]) -> list[int]:
        return [each if type(each) is int else self.value(each) for each in values]
