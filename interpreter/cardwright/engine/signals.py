"""The exceptions by which a rule's work is cut short."""

from collections.abc import Sequence
from typing import Any, NoReturn

from cardwright.engine.code import Mark
from cardwright.engine.values import Template


class IllegalMove(ValueError):
    """The move is not legal now. Its text is the reason, and nothing has changed."""

    def __init__(self, reason: str = "", gist: str = "") -> None:
        super().__init__(reason)
        #: The reason without the advice on what else could be played.
        self._gist = gist or reason


class RuleFault(Exception):
    """A rule cannot go on. It holds a message and maybe a hint, and the engine adds its place."""


class OutOfSteps(RuleFault):
    pass


class Refused(Exception):
    """A `require` or a `forbid` turns something down."""

    def __init__(self, mark: Mark | None, template: Template, values: Sequence[Any] = ()) -> None:
        self.mark, self.template, self.values = mark, template, values


class Abandoned(Exception):
    """`abandon the action`."""


class GameOver(Exception):
    """`end the game`, with the winners if it names them."""

    def __init__(self, winners: Sequence[int] | None = None) -> None:
        self.winners = winners


class Unforeseeable(Exception):
    """A look ahead has reached a choice, chance or a hidden card."""


def unforeseeable(*_: object) -> NoReturn:
    raise Unforeseeable


def gist_of(refusal: IllegalMove) -> str:
    return refusal._gist
