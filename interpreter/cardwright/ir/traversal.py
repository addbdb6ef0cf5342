"""Walking the typed form."""

from collections.abc import Iterator
from typing import Any

from cardwright.ir.nodes import (
    Allowed,
    Ask,
    Assign,
    Block,
    Break,
    Call,
    Const,
    Do,
    Each,
    For,
    Happens,
    If,
    Invoke,
    Local,
    Loop,
    Message,
    Node,
    Op,
    Option,
    Pick,
    Require,
    Return,
    Rule,
    Triggers,
)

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


def walk(root: object, skip: tuple[type, ...] = ()) -> Iterator[Node]:
    """Every node in a node or a list of them, but for the insides of those to skip."""
    pending: list[Any] = [root]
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
    root: object, skip: tuple[type, ...] = (), visited: set[Rule] | None = None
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


def free_locals(root: object) -> list[Local]:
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


def blocks_in(node: Node) -> list[Block]:
    match node:
        case If():
            return [node.body, node.otherwise]
        case For() | Loop() | Triggers() | Option():
            return [node.body]
        case Ask():
            return [node.otherwise]
    return []
