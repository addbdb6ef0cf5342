"""One place where two games went different ways, as data."""

from enum import Enum
from typing import NamedTuple

from attrs import frozen

from cardwright.diagnostics import Span
from cardwright.engine import values as t
from cardwright.engine.layout import Layout
from cardwright.engine.observation import (
    SeenCard,
)
from cardwright.engine.values import Type
from cardwright.syntax.scenario_builder import quoted


class Kind(Enum):
    """In the order that they are reported. Each value is a heading."""

    ERROR = "A rule {}"
    ILLEGAL = "No longer legal: {}"
    LEGAL = "Newly legal: {}"
    DEALT = "Newly dealt: {}"
    SETUP = "Another set-up"
    OUTCOME = "Another outcome"
    END = "The game ends {}"
    TURN = "Another seat decides"
    QUESTION = "Another question"
    SCORE = "Another score"
    WINNERS = "Another winner"
    SIGHT = "A seat sees {}"
    MESSAGE = "Another message"


class Fact(NamedTuple):
    """Something that holds on one side and not on the other."""

    words: str
    #: The scenario step that checks it.
    claim: str
    #: The line that refused the move, or that failed.
    span: Span | None = None


@frozen
class Finding:
    kind: Kind
    #: Fills the gap in the heading.
    about: str
    old: Fact
    new: Fact
    #: The cards concerned, and names that it depends on though no line uses them.
    cards: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()
    #: The move that only one side allows.
    move: str = ""
    #: The variable that differs, where the cards do not.
    variable: str = ""
    #: A card that acts here: the move plays it, or its own lines made the outcome.
    acting: str = ""
    #: What that move answers, if it is a bare answer.
    question: str = ""


def written(layout: Layout, kind: Type, value: object) -> str:
    """A value as a scenario states it."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(written(layout, kind.item, item) for item in value)}]"
    if isinstance(value, SeenCard):
        return quoted(value.name)
    if kind.kind == t.Kind.TEXT or (value and kind.kind in (t.Kind.CARD, t.Kind.NAME)):
        return quoted(layout.show(kind, value))
    return str(value) if value and kind.kind == t.Kind.SEAT else layout.show(kind, value)
