"""Statements, checked and lowered. Those that ask somebody are in `decisions`."""

from cardwright import ir
from cardwright.check import (
    actions,
    assignments,
    calls,
    clues,
    crossings,
    decisions,
    events,
    expressions,
    face_down,
    lasting,
    leading,
    lets,
    live_values,
    looks,
    making,
    once,
    targets,
    turns,
)
from cardwright.check.conversions import cards_in, convert, fit, is_bad, settled
from cardwright.check.features import ONCE
from cardwright.check.ledgers import number
from cardwright.check.scope import Scope
from cardwright.diagnostics import Span
from cardwright.engine import values as t
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n
from cardwright.syntax.hints import first_word_hint
from cardwright.text import suggestion

_IN_A_DEFINE = ("set", "add", "subtract", "answer", "stop repeating")
_LEAVING = ("stop", "abandon the action", *ONCE)


def block(scope: Scope, nodes: n.Block) -> ir.Block:
    scope, lowered = scope.inner(), ir.Block()
    last_choice = None
    for node in (each for line in nodes for each in (line, *leading.aiming(line, True))):
        statements = statement(scope, node)
        lowered += statements
        if last_choice:
            last_choice.ahead += statements
        if isinstance(node, n.Choose | n.May | n.Act | n.Secretly | n.Modes):
            asks = isinstance(node, n.Choose) and statements and statements[-1]
            last_choice = asks.options[0] if isinstance(asks, ir.Ask) else None
    return lowered


def statement(scope: Scope, node: n.Statement) -> ir.Block:
    scope.checker.grow(node.span)
    if scope.answers is not None and not _changes_nothing(node):
        stops = isinstance(node, n.Command) and node.words == "stop"
        hint = 'leave it with "answer ..."' if stops else 'to do things, make it an "effect"'
        scope.error("a define only works out a value", node.span, hint)
        if isinstance(node, n.Choose):
            scope.bind(node.name, ir.BAD)
        return []
    match node:
        case n.Let():
            return [lets.let(scope, node)]
        case n.If(test, body, otherwise):
            condition = expressions.test(scope, test)
            return [ir.If(node.span, condition, block(scope, body), block(scope, otherwise))]
        case n.Compound():
            return _compound(scope, node)
        case n.Alter():
            return lasting.alter(scope, node)
        case n.Lasting():
            return lasting.block(scope, node)
        case n.Create():
            return making.create(scope, node)
        case n.Command("aim" | "aim or stop"):
            return targets.aim(scope, node)
        case n.Command():
            return _command(scope.inner(may_be_random=scope.answers is None), node)
    return decisions.decision(scope, node)


def _changes_nothing(node: n.Statement) -> bool:
    if isinstance(node, n.Compound):
        return node.words not in ("turn", "together", "as a cost")
    return isinstance(node, n.Let | n.If) or (
        isinstance(node, n.Command) and node.words in _IN_A_DEFINE
    )


def _compound(scope: Scope, node: n.Compound) -> ir.Block:
    span, subject = node.span, node.subject
    if node.words == "together":
        return _together(scope, node)
    if node.words == "as a cost":
        hint = "put it straight after the leading lines of a card's action"
        scope.error("a cost cannot stand here", span, hint)
        return block(scope, node.body)
    looping = scope.inner(on_break=())
    if subject is None:
        return [ir.Loop(span, block(looping, node.body))]
    match node.words:
        case "turn":
            return turns.turn(scope, subject, node)
        case "for":
            items = expressions.items(scope, subject)
            item = ir.Local(items.type.item)
            assert node.name
            looping.bind(node.name, item)
            scope.secrets.hold(item, items)
            if not crossings.is_one_batch(scope, items, node.body):
                return [ir.For(span, item, items, block(looping, node.body))]
            held, close = ir.Local(items.type), crossings.closing(scope.checker, span)
            looping.on_stop = (*close, *scope.on_stop)
            loop = ir.For(span, item, held, block(looping, node.body))
            return [
                ir.Assign(span, held, items),
                *crossings.opening(scope, span, held),
                loop,
                *close,
            ]
        case "repeat times":
            times = ir.op(ops.TIMES, t.NUMBER.listed, expressions.typed(scope, subject, t.NUMBER))
            return [ir.For(span, ir.Local(t.NUMBER), times, block(looping, node.body))]
    test = expressions.test(scope, subject)
    done = test if node.words == "repeat until" else ir.negated(test)
    return [ir.Loop(span, [ir.If(span, done, [ir.Break(span)]), *block(looping, node.body)])]


def _together(scope: Scope, node: n.Compound) -> ir.Block:
    span = node.span
    inner = scope.inner(settable=frozenset(), on_break=None, may_cancel=False)
    if not any(map(_leaves_the_rule, n.walk(node.body))):
        return _group(inner, node)
    # The group is a rule of its own, so `stop` leaves a mark, which is read once the group is over.
    # Its triggers may run this same group meanwhile, and so each run puts back what it found.
    slot = ir.Const(len(scope.checker.layout.slots), t.NUMBER)
    scope.checker.layout.slots.append(False)
    mark, found, stopped = ir.op(ops.VARIABLE, t.TRUTH, slot), ir.Local(t.TRUTH), ir.Local(t.TRUTH)
    as_released = ir.op(ops.AS_RELEASED, t.TRUTH)
    inner.on_stop = (ir.Do(span, ops.SET, (slot, ir.negated(as_released))),)
    if scope.on_abandon:
        abandon: ir.Block = [ir.Do(span, ops.ABANDON)]
        inner.on_abandon = (ir.If(span, as_released, abandon, [*scope.on_abandon]),)
    return [
        ir.Assign(span, found, mark),
        ir.Do(span, ops.SET, (slot, ir.NO)),
        *_group(inner, node),
        ir.Assign(span, stopped, mark),
        ir.Do(span, ops.SET, (slot, found)),
        ir.If(span, stopped, [*scope.on_stop, ir.Return(span)]),
    ]


def _leaves_the_rule(node: n.Node) -> bool:
    return isinstance(node, n.Command) and node.words in _LEAVING


def _group(scope: Scope, node: n.Compound) -> ir.Block:
    span, body = node.span, block(scope, node.body)
    group = ir.Rule(scope.rule, node.span, tuple(ir.free_locals(body)), body)
    scope.checker.program.groups.append(group)
    return [
        *crossings.opening(scope, span, ir.blank(t.CARDS)),
        ir.invoke(span, group, *group.parameters, manner=ir.Manner.TOGETHER),
        *crossings.closing(scope.checker, span),
    ]


def _command(scope: Scope, node: n.Command) -> ir.Block:
    span, given, words = node.span, node.arguments, node.words.split()

    def argument(place: int, kind: t.Type, role: str = "this") -> ir.Expr:
        return expressions.typed(scope, given[place], kind, role)

    match words[0]:
        case "reveal" if "whether" in words:
            return clues.clue(scope, node)
        case "turn":
            cards = argument(0, t.CARDS, "what is turned")
            if "up" in words:
                scope.secrets.revealed(cards)
            return [] if is_bad(cards) else face_down.turning(scope, span, cards, "down" in words)
        case "move" | "attach" | "reveal":
            return _with_cards(scope, node)
        case "set" | "add" | "subtract":
            return assignments.assignment(scope, node)
        case "call" if given[1:]:
            cause, held = argument(1, t.CARD, "what it is done by"), ir.Local(t.CARD)
            return [ir.Assign(span, held, cause), *_call(scope.inner(cause=held), given[0])]
        case "call":
            return _call(scope, given[0])
        case "run":
            return _run(scope, given[0])
        case "shuffle":
            return _shuffle(scope, span, argument(0, t.ZONE, "what is shuffled"))
        case "vanish":
            return making.vanish(scope, node)
        case "use":
            return [once.use(scope, node)]
        case "costs":
            return _costs(scope, span, given[0])
        case "once" | "only":
            leave = [*scope.on_stop, ir.Return(span)]
            return [ir.If(span, once.is_unused(scope, node), [once.use(scope, node)], leave)]
        case "rule" if words[1] == "that":
            zone = argument(0, t.ZONE)
            return [ir.Do(span, ops.RULE_IN, (argument(1, t.CARDS), zone))]
        case "rule":
            return [ir.Do(span, ops.RULE_OUT, (argument(0, t.CARDS), argument(1, t.ZONE)))]
        case "say":
            return [_say(scope, node)]
        case "pause":
            return looks.pause(scope, node)
        case "end":
            return [
                ir.Do(
                    span,
                    ops.END_GAME,
                    (argument(0, t.SEATS, "the winner") if given else ir.Const(None, t.NOTHING),),
                )
            ]
        case "abandon":
            scope.checker.program.abandons = True
            if scope.on_abandon:
                return [*scope.on_stop, *scope.on_abandon, ir.Return(span)]
            return [ir.Do(span, ops.ABANDON)]
        case "stop" if node.words == "stop":
            return [*scope.on_stop, ir.Return(span)]
        case "stop" if scope.on_break is not None:
            return [*scope.on_break, ir.Break(span)]
        case "cancel" if scope.may_cancel:
            return [*scope.on_stop, ir.Do(span, ops.CANCEL), ir.Return(span)]
        case "answer" if scope.answers is not None:
            scope.answers.append(
                ir.Return(span, settled(scope, expressions.lower(scope, given[0])))
            )
            return [scope.answers[-1]]
    late = words[0] == "require" and scope.is_move
    message, hint = _OUT_OF_PLACE["late" if late else words[0]]
    scope.error(message, span, hint)
    return []


_OUT_OF_PLACE = {
    "stop": ("there is no loop here to stop", 'to leave the rule, write "stop" alone'),
    "cancel": ("there is no event here to cancel", 'only a "before" trigger can cancel'),
    "answer": ("only a define gives an answer", 'to leave the rule, write "stop"'),
    "require": ("there is no move here to refuse", 'only an action or a reaction can; use "if"'),
    "late": (
        "this require comes too late to refuse the move",
        'put it among the first lines, with only "choose" and "let" above it, or use "if"',
    ),
}


def _with_cards(scope: Scope, node: n.Command) -> ir.Block:
    span, (verb, *rest), (what, *where) = node.span, node.words.split(), node.arguments
    cards = expressions.lower(scope, what)
    if verb == "reveal" and clues.is_part(scope, what, cards):
        return clues.clue(scope, node)
    if verb == "reveal":
        cards = fit(scope, cards, t.CARDS, what.span, "what is revealed")
        seats = expressions.typed(scope, where[0], t.SEATS) if where else ir.Const(None, t.NOTHING)
        scope.secrets.revealed(cards)
        return [ir.Do(span, ops.REVEAL, (cards, seats))]
    cards = convert(scope, cards, t.CARD, what.span) or fit(
        scope, cards, t.CARDS, what.span, f"what you {verb}"
    )
    if verb == "attach":
        target = expressions.typed(scope, where[0], t.CARD, "the host")
    else:
        target = expressions.typed(scope, where[0], t.ZONE, "where cards go")
    if "down" in rest:
        target = face_down.stated_underside(scope, target, where[0].span)
    placement = events.Placement(verb == "attach", "under" in rest, "openly" in rest)
    if "openly" in rest or not scope.checker.is_closed(target):
        scope.secrets.shown(cards)
    if is_bad(cards, target):
        return []
    if not scope.checker.abilities.features.crossings:
        return events.move(scope, span, cards, target, placement)
    held = ir.Local(cards.type)
    return [
        ir.Assign(span, held, cards),
        *crossings.opening(scope, span, held),
        *events.move(scope, span, held, target, placement),
        *crossings.closing(scope.checker, span),
    ]


def _shuffle(scope: Scope, span: Span, zone: ir.Expr) -> ir.Block:
    checker, held = scope.checker, ir.Local(t.ZONE)
    event, ages = (
        events.added_event(checker, "shuffle", [t.ZONE], span),
        checker.layout.abilities.ages,
    )
    mixed: ir.Expr = held
    if face_down.may_hold_some(checker, zone):
        # Only its face-down cards can be mixed up.
        mixed = ir.op(ops.OR, t.ZONE, face_down.underside(checker, held), held)
    elif not event and ages is None:
        return [ir.Do(span, ops.SHUFFLE, (zone, *scope.luck()))]
    body: ir.Block = [ir.Do(span, ops.SHUFFLE, (mixed, *scope.luck()))]
    if ages is not None:
        body.append(ir.Do(span, ops.END_STAYS, (number(ages), cards_in(mixed))))
    operands = scope.actor, scope.cause, held
    return [ir.Assign(span, held, zone), *event.around(span, operands, body)]


def _say(scope: Scope, node: n.Command) -> ir.Statement:
    assert node.message
    said = expressions.message(scope, node.message)
    seats: ir.Expr = ir.Const(None, t.NOTHING)
    if node.arguments:
        seats = expressions.typed(scope, node.arguments[0], t.SEATS)
    else:
        parts = [part for part in node.message.parts if not isinstance(part, str)]
        for part, value in zip(parts, said.operands, strict=True):
            if scope.secrets.told_to_all(value):
                hint = 'reveal it first, or say who is told, as in "to me"'
                scope.warn("this tells everyone a hidden card", part.span, hint)
    return ir.Do(node.span, ops.SAY, (seats, ir.Const(said.template, t.NOTHING), *said.operands))


def _call(scope: Scope, node: n.Expr) -> ir.Block:
    hint = ""
    match node:
        case n.Call():
            return calls.statement(scope, node)
        case n.Name(text) if text in scope.checker.routines:
            hint = f"to run it, write {text}()"
        case n.Name(text):
            hint = first_word_hint(text) or suggestion(text, scope.checker.routines)
        case n.String():
            hint = 'to tell the players, start it with "say"; a description has three quotes'
        case n.Member(_, name):
            hint = f'to run a card\'s block, write "run card.{name.text}"'
    scope.error("this line does nothing", node.span, hint)
    return []


def _costs(scope: Scope, span: Span, played: n.Expr) -> ir.Block:
    assert scope.card_action
    _, rule, picks = scope.card_action
    card = expressions.typed(scope, played, t.CARD)
    return [ir.invoke(span, scope.checker.abilities.costs[rule], scope.me, card, *picks)]


def _run(scope: Scope, node: n.Expr) -> ir.Block:
    if not isinstance(node, n.Member):
        scope.error(
            "this must name a card and one of its blocks", node.span, "as in run card.action"
        )
        return []
    card = expressions.typed(scope, node.owner, t.CARD)
    is_action = node.name.text == "action"
    manner = ir.Manner.ACTION if is_action else ir.Manner.PLAIN
    if (
        is_action
        and scope.card_action
        and node.owner == n.Name(scope.card_action[0], span=node.span)
    ):
        _, rule, given = scope.card_action
        picks = targets.still_there(scope.checker, rule, given, scope.began)
        return [ir.invoke(node.span, rule, scope.me, card, *picks, manner=manner)]
    rules = actions.card_blocks(scope.checker, node.name)
    if not rules or is_bad(card):
        return []
    held = ir.Local(t.CARD)
    face = live_values.acting_face(scope.checker, held)
    return [
        ir.Assign(node.span, held, card),
        ir.Invoke(node.span, rules, (scope.me, held), face, manner),
    ]
