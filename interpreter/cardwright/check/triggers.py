"""One trigger or ban, checked against its event and lowered."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Literal

from attrs import evolve

from cardwright import ir
from cardwright.check import (
    comparisons,
    expressions,
    functions,
    leading,
    ledgers,
    live_zones,
    names,
    once,
    rewrites,
)
from cardwright.check.conversions import lookup
from cardwright.check.features import CROSSINGS, TARGETED
from cardwright.check.hooks import Hook, Stage
from cardwright.check.scope import Checker, Scope
from cardwright.check.symbols import Namespace
from cardwright.engine import values as t
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n
from cardwright.text import counted, suggestion

#: The events that every game has, with the names of their arguments.
BUILT_IN = {"move": ("card", "source", "target"), "turn": ("player",), "setup": ()}
#: These give way to a rule of the same name. Values at the end of their brackets may be left out.
ADDED = {
    "enters": ("card", "zone", "source"),
    "leaves": ("card", "zone", "target"),
    "shuffle": ("zone",),
    TARGETED: ("target",),
}


def hooks(checker: Checker) -> Iterator[Hook]:
    book = checker.components.book
    for rule in book.all(n.Rule):
        for node, event in _on_events(checker, rule.members):
            heading = f"{getattr(node, 'timing', 'forbid')} {event}".strip()
            if live_zones.is_free_of_zones(checker, node):
                yield Hook(node, event, live_zones.name_of(rule, heading))
    for face, card in enumerate(book.all(n.Card), 1):
        for member, event in _on_events(checker, card.members):
            yield from _card_hook(checker, Hook(member, event, card.name.text, card, face))
    for line, name in checker.abilities.features.timed:
        yield from _lasting_hooks(checker, line, name)


def _on_events(
    checker: Checker, members: Sequence[n.Node]
) -> Iterator[tuple[n.Trigger | n.Forbid, str]]:
    for node in members:
        is_hook = isinstance(node, n.Trigger | n.Forbid) and not _is_standing(node)
        if isinstance(node, n.Trigger | n.Forbid) and is_hook:
            event = event_of(checker, node)
            yield from [] if event is None else [(node, event)]


def _is_standing(node: n.Node) -> bool:
    return isinstance(node, n.Trigger) and node.timing == "whenever"


def _lasting_hooks(checker: Checker, line: n.Lasting | n.Alter, name: str) -> Iterator[Hook]:
    members, body = (line.members, line.body) if isinstance(line, n.Lasting) else ((), ())
    for node in filter(_is_standing, members):
        checker.report.error('"whenever" cannot stand in an "until" block', node.span)
    for node, event in _on_events(checker, members):
        if not event:
            hint = "forbid the event that would bring it about"
            checker.report.error("a position cannot be forbidden for a while", node.span, hint)
        elif live_zones.is_free_of_zones(checker, node):
            yield Hook(node, event, name, lasting=line)
    when = line.when if isinstance(line, n.Lasting) else None
    for moment in (*filter(None, [when]), *line.ends):
        for trigger in _triggers_for(checker, moment, body if moment is when else None):
            for node, event in _on_events(checker, [trigger]):
                yield Hook(node, event, name, lasting=line, moment=moment)


def _triggers_for(checker: Checker, moment: n.Moment, body: n.Block | None) -> Iterator[n.Trigger]:
    """With no body, the moment ends a row. For most such moments that takes no trigger."""
    span, names = moment.span, ["leaves"] if moment.kind == "leaves" else ["turn"]
    if moment.subject and moment.kind == "event":
        yield n.Trigger((), "after", moment.subject, moment.test, "", body or (), span=span)
        return
    if body is None and not moment.zone:
        return
    if "leaves" in names and "leaves" in checker.routines:
        message = 'this waits for a card to leave, but the game has a "leaves" of its own'
        checker.report.error(message, span, "rename that rule")
        return
    names += ["shuffle"] if moment.zone and "shuffle" not in checker.routines else []
    timing: Literal["before", "after"] = "before" if moment.kind == ledgers.NEXT_STARTS else "after"
    for name in names:
        yield n.Trigger((), timing, n.Name(name, span=span), None, "", body or (), span=span)


def event_of(checker: Checker, node: n.Trigger | n.Forbid) -> str | None:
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
    if _is_later_event(checker, node, name):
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
        known = chain(
            BUILT_IN, ADDED, events, checker.routines if isinstance(node, n.Forbid) else ()
        )
        checker.constants.missing("no event", name.text, name.span, known, hint)
    checker.components.book.broken.add(name.text)
    return name.text


def _is_later_event(checker: Checker, node: n.Trigger | n.Forbid, name: n.Name) -> bool:
    if name.text not in ADDED or name.text in checker.routines:
        return False
    if isinstance(node, n.Forbid) and name.text in checker.globals and node.subject is name:
        return False
    if name.text in CROSSINGS and not getattr(node, "timing", "").endswith("after"):
        hint = 'to step in earlier, go by "move(card, source, target)"'
        checker.report.error(f'only an "after" trigger hears of "{name.text}"', node.span, hint)
        checker.components.book.broken.add(name.text)
    return True


def _card_hook(checker: Checker, hook: Hook) -> Iterator[Hook]:
    known, layout, node = checker.components.zones, checker.layout, hook.node
    for name in (name for name in node.zones if name.text in known):
        closed = any(layout.sees[zone] != layout.everyone for zone in known[name.text][1])
        if hook.is_reaction and not known[name.text][0].per:
            hint = 'name a zone per player, or use "may" in a plain trigger'
            message = f"no seat owns {name.text}, so none can react from it"
            checker.report.error(message, name.span, hint)
            return
        if closed and hook.stage is Stage.FORBID and is_added(checker, hook.event, TARGETED):
            hint = f'write "would {TARGETED}", or name an open zone'
            message = "the targets on offer would give this hidden card away"
            checker.report.error(message, name.span, hint)
    if hook.is_reaction:
        yield evolve(hook, zones=live_zones.zones_of(checker, node))
    else:
        yield evolve(hook, zones=live_zones.listen(checker, node, hook.face))


def is_added(checker: Checker, event: str, *names: str) -> bool:
    """Whether it is one of those events, and not a rule of the game's by the same name."""
    return event in names and event not in checker.routines


def argument_names(checker: Checker, event: str) -> Sequence[str]:
    routine = checker.routines.get(event)
    if event in BUILT_IN or routine is None:
        return (BUILT_IN | ADDED).get(event, ())
    if routine.kind == "action":
        return [name.text for name in leading.picked_names(leading.lines_of(routine))]
    return [parameter.name.text for parameter in routine.parameters]


def lower(
    checker: Checker, hook: Hook, types: Sequence[t.Type], captured: ledgers.Captured | None = None
) -> ir.Rule:
    """A rule that takes the event's operands. Before them, a card's takes the card and the zone
    that counts for it, and a lasting row's takes that row's age."""
    hook = evolve(hook, name=captured.rule) if captured else hook
    node, span = hook.node, hook.node.span
    operands = tuple(map(ir.Local, types))
    rule = ir.Rule(hook.name, span, operands)
    scope = scope_of(checker, hook, operands)
    tests: list[ir.Expr] = []
    this: ir.Expr = ir.blank(t.CARD)
    age: ir.Expr = ledgers.number(0)
    if hook.card:
        this, me = ir.Local(t.CARD), ir.Local(t.SEAT)
        zone: ir.Expr = ir.op(ops.ZONE_OF, t.ZONE, this)
        rule.parameters = (this, *operands)
        if is_added(checker, hook.event, "leaves"):
            rule.parameters = (this, zone := ir.Local(t.ZONE), *operands)
        owner = lookup(checker.table("owners"), zone, t.SEAT)
        rule.body.append(ir.Assign(span, me, ir.op(ops.OR, t.SEAT, owner, scope.me)))
        tests.append(ir.op(ops.IN, t.TRUTH, zone, ir.Const(hook.zones, t.ZONE.listed)))
        scope.names |= {"this": this, "me": me}
        scope.cause = this
    elif captured:
        rule.parameters = (age := ir.Local(t.NUMBER), *operands)
        tests += _within_a_row(scope, hook, captured, rule)
    tests += conditions(scope, hook, operands[2:])
    if isinstance(node, n.Forbid):
        allowed = ir.negated(ir.combined(ops.AND, tests))
        rule.body.append(ir.Require(span, allowed, expressions.message(scope, node.reason)))
        return rule
    lines, body = node.body, ir.Block()
    if lines and leading.is_once(lines[0]):
        tests.append(once.is_unused(scope, lines[0]))
        lines = leading.after_leading(lines[:1], lines[1:])
    if hook.moment:
        body.append(checker.abilities.lasting.drop(span, age))
    cancel: ir.Block = [ir.Do(span, ops.CANCEL)] if hook.is_instead or hook.is_rewrite else []
    if hook.is_rewrite:
        scope.acts_for, scope.cause = operands[:2]
        is_new, body = rewrites.once_only(checker, hook.name, span, this, age, scope.block(lines))
        tests.append(is_new)
    else:
        scope.on_stop = tuple(cancel)
        body += scope.block(lines)
    rule.body.append(ir.If(span, ir.combined(ops.AND, tests), [*body, *cancel]))
    return rule


def _within_a_row(
    scope: Scope, hook: Hook, captured: ledgers.Captured, rule: ir.Rule
) -> list[ir.Expr]:
    """Starts the rule by fetching what the row took along. It gives the tests of its moment."""
    ledger, span, (age, actor, *_) = scope.checker.abilities.lasting, rule.span, rule.parameters
    row, source = ir.Local(t.NUMBER), ir.Local(t.CARD)
    given, fetch = captured.restored(span, ledger, row)
    rule.body += [
        ir.Assign(span, row, ledger.place_of(age)),
        ir.If(span, ir.op(ops.LESS, t.TRUTH, row, ledgers.number(0)), [ir.Return(span)]),
        ir.Assign(span, source, ledger.value(row, ledgers.SOURCE)),
        *fetch,
    ]
    scope.names |= {name: x for name, x in given.items() if name not in ("actor", "cause")}
    scope.cause, scope.caller, scope.declared = source, captured.caller, {**captured.declared}
    scope.row_age, moment = age, hook.moment
    if moment and moment.zone:
        return [_is_out_of_reach(scope, hook.event, moment.zone, source, rule.parameters[3:])]
    if moment and moment.kind == "leaves" and captured.anchor:
        return [ledgers.same(ledger.value(row, captured.anchor), ir.blank(t.CARD))]
    if moment and moment.kind in (ledgers.NEXT_STARTS, ledgers.NEXT_ENDS):
        return [ledgers.is_next_turn(ledger, row, actor)]
    return []


def _is_out_of_reach(
    scope: Scope, event: str, name: n.Name, card: ir.Expr, values: Sequence[ir.Expr]
) -> ir.Expr:
    """For `until it leaves ZONE`: the card has left that zone, or vanished, or been shuffled."""
    if event == "shuffle":
        return ledgers.same(ir.op(ops.ZONE_OF, t.ZONE, card), values[0])
    numbers = scope.checker.components.zones.get(name.text, (None, ()))[1]
    has_left = ir.op(ops.IN, t.TRUTH, values[1], ir.Const((*numbers,), t.ZONE.listed))
    has_vanished = ledgers.same(values[2], ir.blank(t.ZONE))
    return ledgers.all_of(
        ledgers.same(values[0], card), ir.combined(ops.OR, [has_left, has_vanished])
    )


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
        elif is_added(scope.checker, hook.event, *ADDED) and len(subject.arguments) < len(
            arguments
        ):
            arguments = arguments[: len(subject.arguments)]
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
