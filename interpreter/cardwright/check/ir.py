"""The checked game: one small typed form, from which any back end starts.

Expressions change nothing and always have a value, apart from `random`, which the checker allows
only where its moment is plain. The names of operations are listed in `compile.operations`.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from typing import Any

from attrs import Factory, define, field

from cardwright.diagnostics import Span
from cardwright.engine.values import NOTHING, TRUTH, UNKNOWN, Template, Type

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
    name: str
    operands: tuple[Expr, ...]
    type: Type


@define(eq=False, repr=False)
class Each:
    """A pass over the items that meet the test, which gives a `list` of the values, their `sum`,
    a `count`, whether there is `any`, the `first` value, or the item with the `highest` or
    `lowest` value."""

    result: str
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


def op(name: str, kind: Type, *operands: Expr) -> Op:
    return Op(name, operands, kind)


def blank(kind: Type) -> Const:
    return Const(kind.blank, kind)


def negated(test: Expr) -> Expr:
    return op("not", TRUTH, test)


def combined(operator: str, tests: list[Expr]) -> Expr:
    """The tests joined by `and` or `or`."""
    if len(tests) > 1:
        return op(operator, TRUTH, *tests)
    return tests[0] if tests else Const(operator == "and", TRUTH)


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
    name: str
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


@define(eq=False, repr=False)
class Invoke:
    """Runs a rule, or with a key the one of several that it picks, if any."""

    span: Span
    rules: dict[int, Rule]
    operands: tuple[Expr, ...]
    key: Expr | None = None
    #: `action`: `abandon` ends here. `together`: all or nothing.
    manner: str = ""


def invoke(span: Span, rule: Rule, *operands: Expr, manner: str = "") -> Invoke:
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


@define(eq=False, repr=False)
class Option:
    """One kind of answer. Its leading lines give its moves, and the reasons against others."""

    span: Span
    action: str
    verb: str
    leading: list[Pick | Assign | Require] = Factory(list)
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

_PARTS: dict[type, tuple[str, ...]] = {
    **dict.fromkeys((Const, Local, Break), ()),
    **dict.fromkeys((Op, Call, Allowed, Message, Do, Happens), ("operands",)),
    **dict.fromkeys((Loop, Triggers), ("body",)),
    Each: ("items", "test", "value"),
    Assign: ("local", "value"),
    If: ("test", "body", "otherwise"),
    For: ("items", "body"),
    Return: ("value",),
    Invoke: ("operands", "key"),
    Require: ("test", "reason"),
    Pick: ("items", "amount"),
    Option: ("leading", "body"),
    Ask: ("seat", "options", "prompt", "otherwise"),
}


def walk(root: Any, skip: tuple[type, ...] = ()) -> Iterator[Node]:
    """Every node in a node or a list of them, but for the insides of those to skip."""
    pending = [root]
    while pending:
        node = pending.pop()
        kind = type(node)
        if kind is list or kind is tuple:
            pending += node
        elif node is not None:
            yield node
            if kind not in skip:
                for part in _PARTS[kind]:
                    pending.append(getattr(node, part))


def rules_run_by(node: Node) -> Iterator[Rule]:
    if isinstance(node, Call | Allowed):
        yield node.rule
    elif isinstance(node, Invoke):
        yield from node.rules.values()


def reach(
    root: Any, skip: tuple[type, ...] = (), visited: set[Rule] | None = None
) -> Iterator[Node]:
    """Like `walk`, and on through every rule that is run and is not yet among the visited."""
    pending, visited = [root], set() if visited is None else visited
    while pending:
        for node in walk(pending.pop(), skip):
            yield node
            for rule in rules_run_by(node):
                if rule not in visited:
                    visited.add(rule)
                    pending.append(rule.body)


def free_locals(root: Any) -> list[Local]:
    """The locals that it uses and does not declare, oldest first."""
    used, declared = set(), set()
    for node in walk(root):
        if isinstance(node, Local):
            used.add(node)
        elif isinstance(node, Each | For | Pick):
            declared.add(node.item)
        elif isinstance(node, Assign) and node.declares:
            declared.add(node.local)
    return sorted(used - declared, key=lambda local: local.number)
