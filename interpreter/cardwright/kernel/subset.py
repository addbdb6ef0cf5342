"""The subset of Python in which the runtime and the search are written.

Every value is a 64-bit integer. A list is the address of its length, which its items follow, and a
record is a list of its fields. The empty list, None and False are all 0, so truth needs no types.
Lists, stand-ins and texts (`engine.hashing`) carry a tag above the range of any number.
All that is made lives in one arena, which is given back by `release` and never item by item.

Names are flat. A function, a method or a field is found by its last name alone, so no two may share
one. A class marked `single` has one instance, whose fields lie at fixed addresses.

The functions below are the translator's own. The search uses none of them, and so runs as plain
Python too.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")
Ints = list[int]
Values = list[Any]

WORD = 8
LIST = 1 << 56
#: In a trial: any value that the seat does not know. Stand-ins for cards lie above it.
UNKNOWN = 1 << 58
#: Python's None, where it must differ from 0.
ABSENT = -(1 << 62)


@dataclass_transform()
def record(kind: type[T]) -> type[T]:
    return dataclass(kind, eq=False, repr=False)


def single(kind: type[T]) -> type[T]:
    return kind


def inlined(function: T) -> T:
    """It is written out wherever it is called."""
    return function


def block(function: T) -> T:
    """It can stand in a frame, as the blocks of a rule do."""
    return function


def exported(function: T) -> T:
    """Python calls it."""
    return function


def imported(function: T) -> T:
    """Python supplies it."""
    return function


def call(function: Callable[..., Any] | int, *values: Any) -> Any:
    """Calls a function that is held as a value."""
    raise NotImplementedError


def address(field: object) -> int:
    """Where a field of a single class lies."""
    raise NotImplementedError


def start_of(items: Values) -> int:
    """Where a list's first item lies."""
    raise NotImplementedError


def store(at: int, value: Any) -> None:
    raise NotImplementedError


def copy_bytes(target: int, source: int, count: int) -> None:
    raise NotImplementedError


def fill_bytes(target: int, byte: int, count: int) -> None:
    raise NotImplementedError


def untyped(value: Any) -> Any:
    """The same 64 bits, as whatever is wanted."""
    raise NotImplementedError


def truncated(number: int, divisor: int) -> int:
    """The quotient, rounded towards zero."""
    raise NotImplementedError
