"""The checked game: one small typed form, from which any back end starts.

Expressions change nothing and always have a value, apart from `random`, which the checker allows
only where its moment is plain. Each operation is described in `operations`.
"""

from __future__ import annotations

from enum import Enum, auto
from itertools import count
from typing import Any

from attrs import Factory, define, field

from cardwright.diagnostics import Span
from cardwright.engine.layout import Layout
from cardwright.engine.values import NOTHING, TRUTH, UNKNOWN, Template, Type
from cardwright.ir.operations import AND, NOT
from cardwright.ir.properties import Operation

_numbers = count()


@define(eq=False, repr=False)
class Const:
    value: Any
    type: Type


@define(eq=False, repr=False)
class Local:
    type: Type
    number: int = field(factory=_numbers.__next__, init=False)


@define(eq=False, repr=False)
class Op:
    operation: Operation
    operands: tuple[Expr, ...]
    type: Type


class Fold(Enum):
    """What a pass over a list makes of the items' values."""

    LIST = auto()
    SUM = auto()
    COUNT = auto()
    ANY = auto()
    FIRST = auto()
    #: These two give the item that has that value.
    HIGHEST = auto()
    LOWEST = auto()


@define(eq=False, repr=False)
class Each:
    """A pass over the items that meet the test."""

    result: Fold
    item: Local
    items: Expr
    test: Expr | None
    value: Expr
    type: Type


@define(eq=False, repr=False)
class Call:
    """The answer of a `define`."""

    rule: Rule
    operands: tuple[Expr, ...]
    type: Type


@define(eq=False, repr=False)
class Allowed:
    """Whether a rule of bans lets something happen. In a trial, a ban ends the trial instead."""

    rule: Rule
    operands: tuple[Expr, ...]
    type: Type = TRUTH


Expr = Const | Local | Op | Each | Call | Allowed

BAD = Const(0, UNKNOWN)
YES = Const(True, TRUTH)
NO = Const(False, TRUTH)


def op(operation: Operation, kind: Type, *operands: Expr) -> Op:
    return Op(operation, operands, kind)


def blank(kind: Type) -> Const:
    return Const(kind.blank, kind)


def negated(test: Expr) -> Expr:
    return op(NOT, TRUTH, test)


def combined(operator: Operation, tests: list[Expr]) -> Expr:
    """The tests joined by `and` or `or`."""
    if len(tests) > 1:
        return op(operator, TRUTH, *tests)
    return tests[0] if tests else Const(operator is AND, TRUTH)


@define(eq=False, repr=False)
class Message:
    template: Template
    operands: tuple[Expr, ...] = ()


@define(eq=False, repr=False)
class Assign:
    span: Span
    local: Local
    value: Expr
    declares: bool = True


@define(eq=False, repr=False)
class Do:
    span: Span
    operation: Operation
    operands: tuple[Expr, ...] = ()


@define(eq=False, repr=False)
class If:
    span: Span
    test: Expr
    body: Block
    otherwise: Block = Factory(list)


@define(eq=False, repr=False)
class For:
    span: Span
    item: Local
    items: Expr
    body: Block


@define(eq=False, repr=False)
class Loop:
    span: Span
    body: Block


@define(eq=False, repr=False)
class Break:
    span: Span


@define(eq=False, repr=False)
class Return:
    span: Span
    value: Expr | None = None


class Manner(Enum):
    PLAIN = auto()
    #: `abandon` unwinds to here.
    ACTION = auto()
    #: All of the rule happens, or none of it.
    TOGETHER = auto()
    #: The rule is only tried, to see whether it would bring about a forbidden position.
    PROBE = auto()


@define(eq=False, repr=False)
class Invoke:
    """Runs a rule, or with a key the one of several that it picks, if any."""

    span: Span
    rules: dict[int, Rule]
    operands: tuple[Expr, ...]
    key: Expr | None = None
    manner: Manner = Manner.PLAIN


def invoke(span: Span, rule: Rule, *operands: Expr, manner: Manner = Manner.PLAIN) -> Invoke:
    return Invoke(span, {0: rule}, operands, manner=manner)


@define(eq=False, repr=False)
class Triggers:
    """Statements that a trial leaves out."""

    span: Span
    body: Block


@define(eq=False, repr=False)
class Happens:
    """An event happens here. `together` keeps it, to run its triggers outside the group."""

    span: Span
    before: Rule | None
    after: Rule | None
    operands: tuple[Expr, ...]


@define(eq=False, repr=False)
class Require:
    """Turns a move or an event down, unless the test holds."""

    span: Span
    test: Expr
    reason: Message


@define(eq=False, repr=False)
class Pick:
    span: Span
    item: Local
    items: Expr
    name: str
    word: str = ""
    #: The fewest and the most of a selection.
    amount: tuple[Expr, ...] = ()
    #: With too few on offer, take what there is.
    lenient: bool = False
    #: Where the action goes on to run the picked card's own: the faces that have one.
    playable: frozenset[int] | None = None
    #: A selection of one thing, or of none where there is none to pick.
    is_if_able: bool = False
    #: Some of its cards stand for seats.
    is_of_targets: bool = False
    #: Of a selection: it keeps the order in which it is picked.
    is_ordered: bool = False

    @property
    def is_of_lists(self) -> bool:
        """It takes one of several lists."""
        return self.items.type.depth > 1


LeadingLine = Pick | Assign | Require


@define(eq=False, repr=False)
class Option:
    """One kind of answer. Its leading lines give its moves, and the reasons against others."""

    span: Span
    action: str
    verb: str
    leading: list[LeadingLine] = Factory(list)
    body: Block = Factory(list)
    #: What a move leads straight to. It is not offered if that is forbidden.
    ahead: Block = Factory(list)
    text: str = ""
    secret: bool = False
    luck: tuple[str, int] = ("", 0)
    #: The action or card whose leading lines these are, if not the rule that asks.
    rule: str = ""


@define(eq=False, repr=False)
class Ask:
    span: Span
    seat: Expr
    options: list[Option]
    prompt: Message
    #: For when nothing is on offer.
    otherwise: Block = Factory(list)


Statement = (
    Assign | Do | If | For | Loop | Break | Return | Invoke | Triggers | Happens | Require | Ask
)
Block = list[Statement]


@define(eq=False, repr=False)
class Rule:
    #: The rule or card, as messages call it. Empty for the glue that the checker adds.
    name: str
    span: Span
    parameters: tuple[Local, ...]
    body: Block = Factory(list)
    result: Type = NOTHING


Node = Expr | Statement | Message | Pick | Option


@define(eq=False, repr=False)
class Sight:
    """A `seen by`: the rule that gives the seats for an owner, and what it applies to."""

    rule: Rule
    #: Each zone, and each variable's slot, with its owner.
    zones: dict[int, int]
    slots: dict[int, int]


@define(eq=False, repr=False)
class Program:
    """All that a back end is given."""

    layout: Layout
    #: The game's first line.
    span: Span
    #: The rules that the engine starts from: `setup`, `play`, `score`, `progress`, `positions`.
    entries: dict[str, Rule] = Factory(dict)
    #: By a secret variable's name: the rule that lists what it could be.
    domains: dict[str, Rule] = Factory(dict)
    #: For what the table shows: see `engine.looks`.
    formulas: list[Rule] = Factory(list)
    sights: list[Sight] = Factory(list)
    #: The body of each `together`.
    groups: list[Rule] = Factory(list)
    #: Whether any rule says `abandon the action`.
    abandons: bool = False
