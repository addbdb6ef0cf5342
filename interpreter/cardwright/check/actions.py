"""Actions: their leading lines give the moves, and the rest is what a move does."""

from collections.abc import Iterator, Sequence

from cardwright.check import assignments, decisions, expressions, ir
from cardwright.check.conversions import filtered, lookup
from cardwright.check.scope import Scope
from cardwright.diagnostics import Span
from cardwright.engine import values as t
from cardwright.syntax import nodes as n

Leading = list[ir.Pick | ir.Assign | ir.Require]


def split(body: n.Block) -> tuple[n.Block, n.Block]:
    """The leading `choose`, `let` and `require` lines, and the rest."""
    count = 0
    for place, line in enumerate(body, 1):
        if isinstance(line, n.Let):
            if any(
                isinstance(node, n.Call) and node.name.text == "random" for node in n.walk(line)
            ):
                break
        elif _is_pick(line) or (isinstance(line, n.Command) and line.words == "require"):
            count = place
        else:
            break
    return body[:count], body[count:]


def _is_pick(line: n.Statement) -> bool:
    return isinstance(line, n.Choose) and not line.optional and line.seat is None


def layers(routine: n.Routine) -> list[n.Routine]:
    """The routine and those that it wraps, innermost first."""
    return [*layers(routine.wrapped), routine] if routine.wrapped else [routine]


def leading_lines(routine: n.Routine) -> n.Block:
    return tuple(line for layer in layers(routine) for line in split(layer.body)[0])


def picked_names(lines: n.Block) -> list[n.Name]:
    return [line.name for line in lines if isinstance(line, n.Choose)]


def after_leading(lines: n.Block, rest: n.Block) -> n.Block:
    """What a move does: the rest, with those leading `let` lines that it needs worked out anew."""
    lets = [line for line in lines if isinstance(line, n.Let)]
    used = n.names_in(rest) if lets else set()
    for line in reversed(lets):
        if line.name.text in used:
            rest = (line, *rest)
            used |= n.names_in(line)
    return rest


def lower_leading(scope: Scope, lines: n.Block, picks_before: int = 0) -> Leading:
    lowered: Leading = []
    for line in lines:
        if isinstance(line, n.Let):
            lowered.append(assignments.let(scope, line))
        elif isinstance(line, n.Choose):
            if line.prompt and scope.rule not in scope.program.components.book.broken:
                hint = "it is part of the move: describe the action instead"
                scope.error(
                    "an action's leading choice is not asked by itself", line.prompt.span, hint
                )
            word = line.word.text if line.word else "with" if picks_before else ""
            lowered.append(pick := decisions.pick(scope, line, " ".join(word.split())))
            decisions.warn_if_hidden(scope, scope.me, pick.items, line.items.span)
            _leave_out_this(scope, pick)
            picks_before += 1
        else:
            assert isinstance(line, n.Command)
            written = line.span.line_text[line.span.column - 1 :].removeprefix("require").strip()
            reason = ir.Message((f"The rule is: {written}",))
            if line.message:
                reason = expressions.message(scope, line.message, scope.me)
            test = expressions.test(scope, line.arguments[0])
            decisions.warn_if_hidden(scope, scope.me, test, line.arguments[0].span)
            lowered.append(ir.Require(line.span, test, reason))
    return lowered


def _leave_out_this(scope: Scope, pick: ir.Pick) -> None:
    """A card is still in the hand while its picks are made, and must not pay for itself."""
    this = scope.names.get("this")
    reads = (node for node in ir.walk(pick.items) if isinstance(node, ir.Op))
    zones = (read.operands[0] for read in reads if read.name == "cards")
    if this and pick.items.type == t.CARDS and any(map(scope.program.is_closed, zones)):
        pick.items = filtered(pick.items, lambda card: ir.negated(ir.op("is", t.TRUTH, card, this)))


def picks_of(leading: Leading) -> tuple[ir.Local, ...]:
    return tuple(line.item for line in leading if isinstance(line, ir.Pick))


def options(scope: Scope, phase: n.Name | None, seat: ir.Expr, span: Span) -> list[ir.Option]:
    program = scope.program
    chosen = program.actions.get(phase, [])
    if not chosen and phase:
        phases = [each.text for each in program.actions if each]
        hint = f'start one with "action NAME during {phase.text}"'
        program.constants.missing("no group of actions", phase.text, phase.span, phases, hint)
    elif not chosen and "action" not in program.components.book.broken:
        scope.error("there is no action to take", span, 'declare one with "action NAME"')
    return [option for routine in chosen for option in options_of(scope, routine, seat)]


def options_of(outer: Scope, routine: n.Routine, seat: ir.Expr) -> Iterator[ir.Option]:
    """One option, or for an action that plays a card, one for each card with an action."""
    program, name = outer.program, routine.name.text
    program.reached.add(id(routine))
    lines = leading_lines(routine)
    played = _played_card(routine, lines)
    cards: Sequence[tuple[int, n.Card | None, n.Routine | None]]
    cards = program.cards_with_block("action") if played else []
    playable = frozenset(face for face, _, _ in cards)
    for face, card, block in cards or [(0, None, None)]:
        scope = Scope(program, name, {"me": seat})
        leading = lower_leading(scope, lines)
        own, text = picks_of(leading), routine.doc
        extra: tuple[ir.Local, ...] = ()
        card_action = None
        if played and card and block:
            this = _only_face(scope, leading, played, face, playable)
            inner = Scope(program, card.name.text, {"me": seat, "this": this, "cause": this}, this)
            leading += lower_leading(inner, leading_lines(block), len(own))
            extra, text = picks_of(leading)[len(own) :], card.doc
            card_action = played.text, program.card_rule(card, block, [pick.type for pick in extra])
        rule = program.action(routine, [p.type for p in own], card_action, [p.type for p in extra])
        body: ir.Block = [ir.invoke(routine.span, rule, seat, ir.blank(t.CARD), *own, *extra)]
        if cards or not played:
            verb, luck = name.replace("_", " "), program.luck_of(name)
            owner = card.name.text if card else name
            yield ir.Option(
                routine.span, name, verb, leading, body, body, text, luck=luck, rule=owner
            )


def _played_card(routine: n.Routine, lines: n.Block) -> n.Name | None:
    """The leading pick whose own action this one runs."""
    singles = [line.name for line in lines if isinstance(line, n.Choose) and not line.fewest]
    for node in n.walk(tuple(layer.body for layer in layers(routine))):
        match node:
            case n.Command("run", (n.Member(n.Name() as card, n.Name("action")),)) if (
                card in singles
            ):
                return card
    return None


def _only_face(
    scope: Scope, leading: Leading, name: n.Name, face: int, playable: frozenset[int]
) -> ir.Expr:
    pick = next(line for line in leading if isinstance(line, ir.Pick) and line.name == name.text)
    if pick.item.type != t.CARD:
        return ir.BAD
    pick.items, pick.playable = with_face(scope, pick.items, face), playable
    return pick.item


def with_face(scope: Scope, cards: ir.Expr, face: int) -> ir.Expr:
    faces, wanted = scope.program.table("card name"), ir.Const(face, t.NAME)
    return filtered(cards, lambda card: ir.op("is", t.TRUTH, lookup(faces, card, t.NAME), wanted))


def standalone(scope: Scope, card: n.Card, block: n.Routine) -> ir.Block:
    """A card's action that some rule runs in passing. Its picks are then a question."""
    leading = lower_leading(scope, leading_lines(block))
    picks = picks_of(leading)
    rule = scope.program.card_rule(card, block, [pick.type for pick in picks])
    body: ir.Block = [ir.invoke(block.span, rule, scope.me, scope.cause, *picks)]
    if picks:
        luck = scope.program.luck_of(scope.rule)
        option = ir.Option(block.span, "choose", "choose", leading, body, body, card.doc, luck=luck)
        return [
            ir.Ask(block.span, scope.me, [option], ir.Message((f"Choose for {card.name.text}.",)))
        ]
    return [*_as_tests(leading), *body]


def _as_tests(leading: Sequence[ir.Pick | ir.Assign | ir.Require]) -> Iterator[ir.Statement]:
    for line in leading:
        if isinstance(line, ir.Require):
            yield ir.If(line.span, line.test, [], [ir.Return(line.span)])
        elif isinstance(line, ir.Assign):
            yield line
