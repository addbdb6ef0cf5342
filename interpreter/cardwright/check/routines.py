"""Defines, effects and actions, lowered on demand: once for each mix of argument types.

That is how types are inferred, and how one library rule serves every game.
"""

from collections.abc import Sequence

from attrs import evolve

from cardwright import ir, limits
from cardwright.check import events, leading
from cardwright.check.conversions import common
from cardwright.check.scope import Checker, Scope
from cardwright.diagnostics import Note, Span, failure
from cardwright.engine import values as t
from cardwright.syntax import nodes as n

#: The pick whose own action is run, and that action's rule.
_CardAction = tuple[str, ir.Rule]


def definition(
    checker: Checker, routine: n.Routine, types: Sequence[t.Type], caller: Scope | None, span: Span
) -> ir.Rule | None:
    key = id(routine), *types
    if key in checker.rules:
        return checker.rules[key]
    name = routine.name.text
    if any(routine is other for other in checker.defining):
        hint = 'use "repeat" or "for"'
        if routine.wrapped:
            hint = "for what it gave before, write original()"
        checker.report.error(f"{name} is defined in terms of itself", span, hint)
        return None
    if len(checker.defining) >= limits.CALL_DEPTH:
        message = f"defines use one another more than {limits.CALL_DEPTH} deep"
        raise failure(message, span, "keep a value in between in a variable")
    rule = ir.Rule(name, routine.span, tuple(map(ir.Local, types)))
    answers: list[ir.Return] = []
    scope = Scope(checker, name, caller=caller.blame(span) if caller else None, answers=answers)
    _enter(checker, scope, routine, [p.name for p in routine.parameters], rule.parameters, span)
    checker.defining.append(routine)
    rule.body = scope.block(routine.body)
    checker.defining.pop()
    if name in checker.components.book.broken:
        answers.append(ir.Return(span, ir.BAD))
    elif not answers:
        scope.error(f"{name} gives no answer", routine.name.span, 'add a line "answer ..."')
        answers.append(ir.Return(span, ir.BAD))
    values = common(
        scope,
        [answer.value or ir.BAD for answer in answers],
        routine.name.span,
        f"the answer of {name}",
    )
    for answer, value in zip(answers, values, strict=True):
        answer.value, rule.result = value, value.type
    if not rule.body or not isinstance(rule.body[-1], ir.Return):
        rule.body.append(ir.Return(routine.span, ir.blank(rule.result)))
    checker.rules[key] = rule
    return rule


def effect(
    checker: Checker,
    routine: n.Routine,
    types: Sequence[t.Type],
    caller: Scope,
    span: Span,
    plain: bool,
) -> ir.Rule:
    """With `plain`, its triggers are left out. A wrapped routine is no event at all."""
    played = caller.card_action if routine.kind == "action" else None
    own = len(types) - len(played[2]) if played else len(types)
    card_action = played[:2] if played else None
    body = _body(checker, routine, types[:own], card_action, types[own:], caller.blame(span))
    if checker.routines.get(routine.name.text) is not routine:
        return body
    return _as_event(checker, routine, body, own, plain)


def action(
    checker: Checker,
    routine: n.Routine,
    types: Sequence[t.Type],
    card: _CardAction | None,
    extra: Sequence[t.Type],
) -> ir.Rule:
    body = _body(checker, routine, types, card, extra, routine.span, is_outermost=True)
    return _as_event(checker, routine, body, len(types), False)


def _as_event(
    checker: Checker, routine: n.Routine, body: ir.Rule, own: int, plain: bool
) -> ir.Rule:
    key, span = (body, plain), routine.span
    if key not in checker.rules:
        rule = checker.rules[key] = ir.Rule(
            "", span, tuple(ir.Local(p.type) for p in body.parameters)
        )
        operands = rule.parameters[: 2 + own]
        name = routine.name.text
        # An action may share its name with a built-in event, whose triggers are not for it.
        name = f"action {name}" if name in ("move", "turn") else name
        event = events.event(checker, name, [operand.type for operand in operands[2:]], span)
        manner = ir.Manner.ACTION if routine.kind == "action" else ir.Manner.PLAIN
        run: ir.Block = [ir.invoke(span, body, *rule.parameters, manner=manner)]
        rule.body = (event.unless_banned if plain else event.around)(span, operands, run)
        if manner is ir.Manner.ACTION and event.before:
            inner = ir.Rule("", span, rule.parameters, rule.body)
            rule.body = [ir.invoke(span, inner, *rule.parameters, manner=manner)]
    return checker.rules[key]


def _body(
    checker: Checker,
    routine: n.Routine,
    types: Sequence[t.Type],
    card: _CardAction | None,
    extra: Sequence[t.Type],
    caller: Span,
    is_outermost: bool = False,
) -> ir.Rule:
    key = id(routine), card and card[1], *types
    if key in checker.rules:
        return checker.rules[key]
    name = routine.name.text
    me, cause, *arguments = map(ir.Local, (t.SEAT, t.CARD, *types, *extra))
    rule = checker.rules[key] = ir.Rule(name, routine.span, (me, cause, *arguments))
    scope = Scope(checker, name, cause=cause, caller=caller)
    if routine.kind != "play" and name != "setup":
        scope.names = {"me": me, "cause": cause}
    names, lines = [parameter.name for parameter in routine.parameters], routine.body
    if routine.kind == "action":
        leading_lines, scope.is_move = leading.lines_of(routine), True
        names = leading.picked_names(leading_lines)
        rest = leading.split(routine.body)[1]
        if card and is_outermost and card[1] in checker.abilities.costs:
            played = leading.played_card(routine)
            assert played
            rest = (n.Command("costs", (played,), span=routine.span), *rest)
        lines = leading.after_leading(leading_lines, rest)
        scope.card_action = card and (*card, tuple(arguments[len(types) :]))
        if card and any(checker.abilities.aimed.get(card[1], ())):
            scope.began = began = ir.Local(t.NUMBER)
            rule.body.append(ir.Assign(routine.span, began, checker.abilities.clock))
    _enter(checker, scope, routine, names, arguments, caller, counts=card is None)
    checker.later(lambda: rule.body.extend(scope.block(lines)))
    return rule


def _enter(
    checker: Checker,
    scope: Scope,
    routine: n.Routine,
    names: Sequence[n.Name],
    arguments: Sequence[ir.Local],
    span: Span,
    counts: bool = True,
) -> None:
    checker.reached.add(id(routine))
    checker.signatures[id(routine)] += counts
    if checker.signatures[id(routine)] > limits.SIGNATURES:
        message = f"{scope.rule} is used with more than {limits.SIGNATURES} mixes of kinds"
        raise failure(message, span, "state the kinds of its values")
    if checker.forecast:
        checker.forecast.count(routine, [argument.type for argument in arguments])
    for name, argument in zip(names, arguments, strict=False):
        if (
            name.text in scope.names
            and routine.kind != "action"
            and name.text not in ("me", "cause")
        ):
            scope.error(f'two values are called "{name.text}"', name.span, "rename one")
        scope.bind(name, argument)
    if scope.caller != routine.span:
        stated = zip(routine.parameters, arguments, strict=False)
        scope.inferred = tuple(argument for field, argument in stated if not field.type)
    if inner := routine.wrapped:
        scope.original = inner, tuple(arguments)
        if len(inner.parameters) != len(routine.parameters):
            usage = ", ".join(parameter.name.text for parameter in inner.parameters)
            message = "a wrapper takes the same values as what it wraps"
            note = Note("it wraps this", inner.span)
            scope.error(message, routine.span, f"write ({usage})", note)
            scope.original = inner, (ir.BAD,) * len(inner.parameters)


def card_rule(checker: Checker, card: n.Card, block: n.Routine, types: Sequence[t.Type]) -> ir.Rule:
    """A card's block. It takes the acting seat, the card and its leading lines' picks."""
    key = id(block), *types
    if key not in checker.rules:
        scope, rule = card_scope(checker, card, block, types)
        checker.rules[key] = rule
        scope.is_move = block.kind == "action"
        leading_lines, rest = leading.split(block.body) if scope.is_move else ((), block.body)
        costs, rest = leading.costs_in(rest) if scope.is_move else ((), rest)
        rest = (*costs, *rest)
        picks, lines = (
            leading.picked_names(leading_lines),
            leading.after_leading(leading_lines, rest),
        )
        picked = (line for line in leading_lines if isinstance(line, n.Choose))
        checker.abilities.aimed[rule] = tuple(line.is_target for line in picked)
        _enter(checker, scope, block, picks, rule.parameters[2:], block.span)
        checker.later(lambda: rule.body.extend(scope.block(lines)))
    return checker.rules[key]


def played_rule(
    checker: Checker, card: n.Card, block: n.Routine, types: Sequence[t.Type]
) -> ir.Rule:
    """A card's action that joins a move. Its costs are a rule apart, which the move runs first."""
    start, rest = leading.split(block.body)
    costs, others = leading.costs_in(rest)
    if not costs:
        return card_rule(checker, card, block, types)
    if id(block) not in checker.with_costs:
        plain = (x for x in start if not leading.is_once(x))
        picks = (evolve(x, is_target=False) if isinstance(x, n.Choose) else x for x in plain)
        # Nothing that follows a cost may be taken for a leading line.
        free = n.Compound("as a cost", None, (), span=block.span)
        checker.with_costs[id(block)] = (
            evolve(block, body=(*picks, *rest[: len(rest) - len(others)])),
            evolve(block, body=(*start, free, *others)),
        )
        checker.reached.add(id(block))
    paying, doing = (card_rule(checker, card, x, types) for x in checker.with_costs[id(block)])
    checker.abilities.costs[doing] = paying
    return doing


def card_scope(
    checker: Checker, card: n.Card, block: n.Routine, types: Sequence[t.Type]
) -> tuple[Scope, ir.Rule]:
    me, this, *picks = map(ir.Local, (t.SEAT, t.CARD, *types))
    scope = Scope(checker, card.name.text, {"me": me, "this": this, "cause": this}, this)
    return scope, ir.Rule(card.name.text, block.span, (me, this, *picks))
