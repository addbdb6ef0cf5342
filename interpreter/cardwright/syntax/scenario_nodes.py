"""The tree of a scenario file, and how to tell such a file from a rulebook."""

import re

from attrs import frozen

from cardwright.diagnostics import Source
from cardwright.syntax.nodes import Expr, Name, Node, String

_TELLING_LINE = re.compile(
    r'^(?:(game|variant|library)[ \t]|scenarios?[ \t]+(?:of\b|["“”„]))', re.MULTILINE | re.I
)


def holds_scenarios(source: Source) -> bool:
    """Any line can tell, so that a slip in the first one does not hide a file from the tests."""
    found = _TELLING_LINE.search(source.text)
    return bool(found and not found[1])


@frozen(repr=False)
class Setting(Node):
    """`players`, `seed`, `variants`, `option` or `deck`. The last two have a key and a value."""

    word: str
    values: tuple[Expr, ...]


@frozen(repr=False)
class Entry(Node):
    """One item of a list after a colon. With no value it is `the rest`."""

    value: Expr | None
    copies: int = 1
    host: String | None = None


@frozen(repr=False)
class Contents(Node):
    subject: Expr
    #: `all` that the subject holds, its `top` cards, or `some` of its cards.
    part: str
    entries: tuple[Entry, ...]


@frozen(repr=False)
class GivenCards(Node):
    contents: Contents


@frozen(repr=False)
class GivenValue(Node):
    variable: Expr
    value: Expr


@frozen(repr=False)
class Force(Node):
    #: `shuffle` or `pick`.
    kind: str
    entries: tuple[Entry, ...]


@frozen(repr=False)
class Keep(Node):
    name: Name
    value: Expr


@frozen(repr=False)
class Attempt(Node):
    #: `play`, `allow` or `refuse`.
    verb: str
    move: String
    reason: String | None = None


@frozen(repr=False)
class Autoplay(Node):
    moves: int | None
    until: Expr | None


@frozen(repr=False)
class Expect(Node):
    subject: Expr | Contents


@frozen(repr=False)
class ExpectOfSeat(Node):
    seat: int
    #: `decides`, `sees` or `reads`.
    verb: str
    holds: bool
    subject: Expr | None


Given = GivenCards | GivenValue
ScenarioStep = Given | Force | Keep | Attempt | Autoplay | Expect | ExpectOfSeat


@frozen(repr=False)
class Suite(Node):
    """The first line of a scenario file, with the settings under it."""

    game: Name | String
    doc: str
    settings: tuple[Setting, ...]


@frozen(repr=False)
class Scenario(Node):
    title: String
    doc: str
    settings: tuple[Setting, ...]
    steps: tuple[ScenarioStep, ...]
