"""One trigger or ban, checked against its event and lowered."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import PurePath

from cardwright import ir
from cardwright.check import (
    comparisons,
    expressions,
    functions,
    leading,
    names,
)
from cardwright.check.conversions import lookup
from cardwright.check.hooks import Hook, Stage
from cardwright.check.scope import Checker, Scope
from cardwright.check.symbols import Namespace
from cardwright.engine import values as t
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n
from cardwright.text import counted, suggestion

#: The events that every game has, with the names of their arguments.
BUILT_IN = {"move": ("card", "source", "target"), "turn": ("player",), "setup": ()}


def hooks(checker: Checker) -> Iterator[Hook]:
    book = checker.components.book
    for rule in book.all(n.Rule):
        for node in rule.members:
            if (event := _event_of(checker, node)) is not None:
                unnamed = f"{getattr(node, 'timing', 'forbid')} {event}".strip()
                unnamed += f" ({PurePath(node.span.source.name).stem})"
                hook = Hook(
                    node, event, rule.name.text if rule.name.text.isidentifier() else unnamed
                )
                if node.zones or hook.is_reaction:
                    hint = 'put it under a card; to offer a choice to any seat, use "may"'
                    checker.report.error(
                        "only a card can react, or be live in a zone", node.span, hint
                    )
                else:
                    yield hook
    for face, card in enumerate(book.all(n.Card), 1):
        for member in card.members:
            if (
                not isinstance(member, n.Routine)
                and (event := _event_of(checker, member)) is not None
            ):
                yield from _card_hook(checker, Hook(member, event, card.name.text, card, face))


def _event_of(checker: Checker, node: n.Trigger | n.Forbid) -> str | None:
    """Empty for a ban on a position. An unknown event is reported, and its name kept, so that the
    rest of the block is still checked."""
    subject = node.event if isinstance(node, n.Trigger) else node.subject
    name = subject.name if isinstance(subject, n.Call) else subject
    hint = "an event is an effect, an action, move, turn or setup"
    if not isinstance(name, n.Name):
        if isinstance(node, n.Forbid):
            return ""
        checker.report.error("this is not an event", subject.span, hint)
        return None
    routine = checker.routines.get(name.text)
    checker.symbols.refer(Namespace.ROUTINE, name.text, name.span)
    if name.text in BUILT_IN or (routine and routine.kind != "define"):
        return name.text
    is_value = routine or name.text in (
        functions.built_in() if subject is not name else checker.globals
    )
    if isinstance(node, n.Forbid) and (is_value or subject is name):
        return ""
    if routine:
        checker.report.error(f"{name.text} is a define, so it never happens", name.span, hint)
    else:
        events = (key for key, each in checker.routines.items() if each.kind != "define")
        known = chain(BUILT_IN, events, checker.routines if isinstance(node, n.Forbid) else ())
        checker.constants.missing("no event", name.text, name.span, known, hint)
    checker.components.book.broken.add(name.text)
    return name.text


def _card_hook(checker: Checker, hook: Hook) -> Iterator[Hook]:
    known, layout, node = checker.components.zones, checker.layout, hook.node
    if not node.zones:
        hint = 'start the line with its zone, as in "in hand, after ..."'
        checker.report.error("a card must say where it lies for this to count", node.span, hint)
    for name in node.zones:
        checker.symbols.refer(Namespace.VALUE, name.text.partition(" ")[0], name.span, t.ZONE)
        if name.text not in known and name.text.removesuffix(n.FACE_DOWN) in known:
            hint = 'end its declaration with ", may be face down"'
            checker.report.error("no card can be face down in this zone", name.span, hint)
        elif name.text not in known:
            checker.constants.missing("no zone", name.text, name.span, known)
        elif hook.is_reaction and not known[name.text][0].per:
            hint = 'name a zone per player, or use "may" in a plain trigger'
            message = f"no seat owns {name.text}, so none can react from it"
            checker.report.error(message, name.span, hint)
            return
    zones = frozenset(
        zone for name in node.zones if name.text in known for zone in known[name.text][1]
    )
    for card in () if hook.is_reaction else layout.faces[hook.face].cards:
        layout.listeners[card] = layout.listeners.get(card, frozenset()) | zones
    yield Hook(node, hook.event, hook.name, hook.card, hook.face, zones)


def argument_names(checker: Checker, event: str) -> Sequence[str]:
    routine = checker.routines.get(event)
    if event in BUILT_IN or routine is None:
        return BUILT_IN.get(event, ())
    if routine.kind == "action":
        return [name.text for name in leading.picked_names(leading.lines_of(routine))]
    return [parameter.name.text for parameter in routine.parameters]


def lower(checker: Checker, hook: Hook, types: Sequence[t.Type]) -> ir.Rule:
    """A rule that takes the event's operands, after the card itself if it is a card's."""
    node, span = hook.node, hook.node.span
    operands = tuple(map(ir.Local, types))
    rule = ir.Rule(hook.name, span, operands)
    scope = scope_of(checker, hook, operands)
    tests: list[ir.Expr] = []
    if hook.card:
        this, me = ir.Local(t.CARD), ir.Local(t.SEAT)
        rule.parameters = (this, *operands)
        zone = ir.op(ops.ZONE_OF, t.ZONE, this)
        owner = lookup(checker.table("owners"), zone, t.SEAT)
        rule.body.append(ir.Assign(span, me, ir.op(ops.OR, t.SEAT, owner, scope.me)))
        tests.append(ir.op(ops.IN, t.TRUTH, zone, ir.Const(hook.zones, t.ZONE.listed)))
        scope.names |= {"this": this, "me": me}
        scope.cause = this
    tests += conditions(scope, hook, operands[2:])
    if isinstance(node, n.Forbid):
        allowed = ir.negated(ir.combined(ops.AND, tests))
        rule.body.append(ir.Require(span, allowed, expressions.message(scope, node.reason)))
    else:
        cancel: ir.Block = [ir.Do(span, ops.CANCEL)] if hook.is_instead else []
        scope.on_stop = tuple(cancel)
        body = [*scope.block(node.body), *cancel]
        rule.body.append(ir.If(span, ir.combined(ops.AND, tests), body))
    return rule


def scope_of(checker: Checker, hook: Hook, operands: Sequence[ir.Expr]) -> Scope:
    scope = Scope(checker, hook.name, may_cancel=hook.stage is Stage.BEFORE)
    scope.instead_of = hook.event if hook.is_instead else ""
    if operands:
        scope.names = {"me": operands[0], "actor": operands[0], "cause": operands[1]}
        scope.cause = operands[1]
    return scope


def conditions(scope: Scope, hook: Hook, arguments: Sequence[ir.Expr]) -> list[ir.Expr]:
    """In the event's brackets a new name takes that value, and anything else must match it."""
    subject, tests = hook.subject, []
    if not hook.event:
        tests.append(expressions.test(scope, subject))
    elif isinstance(subject, n.Call):
        if hook.event in scope.checker.components.book.broken:
            arguments = [ir.BAD] * len(subject.arguments)
        elif len(subject.arguments) != len(arguments):
            usage = f"as in {hook.event}({', '.join(argument_names(scope.checker, hook.event))})"
            message = (
                f"{hook.event} has {counted(len(arguments), 'value')}, not {len(subject.arguments)}"
            )
            scope.error(message, subject.span, f'{usage}; write "_" for any that do not matter')
            arguments = [ir.BAD] * len(subject.arguments)
        for pattern, argument in zip(subject.arguments, arguments, strict=True):
            if isinstance(pattern, n.Name) and not names.is_known(scope, pattern.text):
                if pattern.text != "_":
                    _warn_of_misspelling(scope, hook, pattern)
                    scope.bind(pattern, argument)
                continue
            wanted = names.zones_named(scope, pattern) or expressions.lower(scope, pattern)
            if wanted.type.depth > argument.type.depth:
                tests.append(comparisons.contains(scope, wanted, argument, pattern.span))
            elif wanted.type.depth < argument.type.depth:
                tests.append(comparisons.contains(scope, argument, wanted, pattern.span))
            else:
                tests.append(comparisons.equal(scope, argument, wanted, pattern.span))
    return [*tests, expressions.test(scope, hook.node.test)] if hook.node.test else tests


def _warn_of_misspelling(scope: Scope, hook: Hook, name: n.Name) -> None:
    """A misspelt zone or type in an event's brackets is a new name, and so matches everything."""
    parts = scope.checker.components
    if name.text in argument_names(scope.checker, hook.event):
        return
    if sum(node == name for node in n.walk(hook.node)) == 1 and (
        hint := suggestion(name.text, chain(parts.zones, parts.layout.kinds[1:], ["this"]), 0.75)
    ):
        scope.warn(f'"{name.text}" is a new name, so it matches anything', name.span, hint)
