"""Calls of effects and defines: what is called, and which value goes to which parameter."""

from itertools import chain

from cardwright import ir
from cardwright.check import expressions, functions, routines
from cardwright.check.conversions import fit, is_bad, settled
from cardwright.check.scope import Scope
from cardwright.check.symbols import Namespace
from cardwright.diagnostics import Note, Span
from cardwright.engine import values as t
from cardwright.syntax import nodes as n
from cardwright.syntax.foreign_syntax import FUNCTION_WORDS, VERB_WORDS
from cardwright.text import counted, suggestion

#: The defines that the engine asks of each seat.
MEASURES = ("score", "progress")
#: The effects and defines that count though no rule calls them.
READ_BY_THE_ENGINE = ("setup", *MEASURES)

#: A value in a call's brackets: the name that it was given, if any, the value and its place.
_Given = tuple[n.Name | None, ir.Expr, Span]


def value(scope: Scope, node: n.Call) -> ir.Expr:
    name = node.name.text
    if functions.is_meant(scope.checker, node.name):
        return functions.call(scope, node)
    found = routine_and_arguments(scope, node)
    if found is None:
        return ir.BAD
    routine, arguments = found
    if routine.kind != "define":
        hint = 'run it on a line of its own; for a value, write a "define"'
        return scope.error(f"{name} does something, and gives no value", node.span, hint)
    rule = routines.definition(
        scope.checker, routine, [a.type for a in arguments], scope, node.span
    )
    return ir.BAD if rule is None or is_bad(*arguments) else ir.Call(rule, arguments, rule.result)


def statement(scope: Scope, node: n.Call) -> ir.Block:
    name, span = node.name.text, node.span
    is_function = functions.is_meant(scope.checker, node.name)
    if is_function and name in scope.checker.components.book.broken:
        return []
    found = None if is_function else routine_and_arguments(scope, node)
    if is_function or (found and found[0].kind == "define"):
        scope.error(f"{name} only gives a value", span, 'keep it with "let", or use it in a line')
    elif found and found[0].kind == "action" and name != "original":
        hint = "move what it does into an effect, and run that from both places"
        scope.error(f"{name} is an action, which only a player can take", span, hint)
    elif found:
        routine, arguments = found
        scope.secrets.shown(arguments)
        plain = name in ("original", scope.instead_of)
        rule = routines.effect(
            scope.checker, routine, [a.type for a in arguments], scope, span, plain
        )
        return [ir.invoke(span, rule, scope.actor, scope.cause, *arguments)]
    return []


def routine_and_arguments(
    scope: Scope, node: n.Call
) -> tuple[n.Routine, tuple[ir.Expr, ...]] | None:
    """What a call names, with its arguments fitted to the parameters."""
    name, given = node.name.text, [_given(scope, each) for each in node.arguments]
    routine = scope.checker.routines.get(name)
    scope.checker.symbols.refer(Namespace.ROUTINE, name, node.name.span)
    if name == "original" and scope.original:
        routine, same = scope.original
        if routine.kind == "action" and given:
            hint = "write original(): the player has made the picks already"
            scope.error("a wrapped action takes no values", node.span, hint)
        if routine.kind == "action" or not given:
            return routine, same
    if routine is None:
        _report_unknown(scope, node.name)
        return None
    if routine.kind == "action":
        return routine, ()
    if routine.wrapped and len(routine.wrapped.parameters) != len(routine.parameters):
        # The wrapper is at fault, and is reported when it is checked, so its callers are not.
        return None
    matched = _matched(scope, node, routine, given)
    if matched is None:
        return None
    arguments = []
    for parameter in routine.parameters:
        found, span = matched.get(parameter.name.text) or _default(scope, parameter)
        if kind := _stated_kind(scope, routine, parameter):
            found = fit(scope, found, kind, span, f"{name}'s {parameter.name.text}")
        arguments.append(found)
    return routine, tuple(arguments)


def _stated_kind(scope: Scope, routine: n.Routine, parameter: n.Field) -> t.Type | None:
    if parameter.type:
        return scope.checker.constants.type(parameter.type)
    # Of several seats, most scores would quietly give their sum.
    return t.SEAT if routine.name.text in MEASURES and len(routine.parameters) == 1 else None


def _given(scope: Scope, node: n.Expr) -> _Given:
    name = None
    if isinstance(node, n.Operation) and node.operator == "named":
        name, node = node.operands
    assert name is None or isinstance(name, n.Name)
    return name, settled(scope, expressions.lower(scope, node)), node.span


def _matched(
    scope: Scope, node: n.Call, routine: n.Routine, given: list[_Given]
) -> dict[str, tuple[ir.Expr, Span]] | None:
    names = [parameter.name.text for parameter in routine.parameters]
    needed = [parameter.name.text for parameter in routine.parameters if not parameter.default]
    called, usage = node.name.text, f"as in {node.name.text}({', '.join(names)})"
    origin = Note(f"{routine.name.text} is defined here", routine.name.span)
    matched: dict[str, tuple[ir.Expr, Span]] = {}
    if len(given) > len(names):
        message = f"{called} takes {counted(len(names), 'value')}, not {len(given)}"
        scope.error(message, node.span, usage, origin)
        return None
    for place, (name, found, span) in enumerate(given):
        key, span_of_key = (name.text, name.span) if name else (names[place], span)
        if key not in names:
            hint = suggestion(key, names) or usage
            scope.error(f'{called} takes no value called "{key}"', span_of_key, hint, origin)
        elif not name and place and given[place - 1][0]:
            hint = f'write "{key}: ...", or move it before those with names'
            scope.error("this value needs its name, like the one before it", span, hint)
        elif key in matched:
            scope.error(f"{called} is given its {key} twice", span_of_key, usage)
        else:
            matched[key] = found, span
            continue
        return None
    if lacking := next((name for name in needed if name not in matched), None):
        scope.error(f'{called} needs a value for "{lacking}"', node.span, usage, origin)
        return None
    return matched


def _default(scope: Scope, parameter: n.Field) -> tuple[ir.Expr, Span]:
    """It is worked out at each call, from the game's own names alone."""
    node, under_way = parameter.default, scope.checker.defaults_under_way
    assert node
    if id(node) in under_way:
        return scope.error("this default depends on itself", node.span), node.span
    under_way.add(id(node))
    found = expressions.lower(Scope(scope.checker, scope.rule, caller=scope.caller), node)
    under_way.remove(id(node))
    return settled(scope, found), node.span


def _report_unknown(scope: Scope, name: n.Name) -> None:
    checker, text = scope.checker, name.text
    hint = f'write "{FUNCTION_WORDS[text]}"' if text in FUNCTION_WORDS else ""
    if text in VERB_WORDS and not suggestion(text, checker.routines):
        hint = f'write "{VERB_WORDS[text]}", or declare it as an effect'
    elif text == "original":
        hint = 'only a "wrap" has it'
    elif text in scope.names or text in checker.globals:
        hint = f"{text} is a value: leave out the brackets"
    known = () if hint else chain(checker.routines, functions.built_in())
    scope.missing("no effect or function", name, known, hint)
