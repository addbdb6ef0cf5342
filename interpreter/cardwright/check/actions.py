"""Actions, the game's and the cards', as the options of a question."""

from collections.abc import Iterator, Sequence

from cardwright import ir
from cardwright.check import leading, routines
from cardwright.check.picks import Leading, lower_leading, picks_of, with_face
from cardwright.check.scope import Checker, Scope
from cardwright.diagnostics import Span
from cardwright.engine import values as t
from cardwright.syntax import nodes as n


def options(scope: Scope, phase: n.Name | None, seat: ir.Expr, span: Span) -> list[ir.Option]:
    checker = scope.checker
    chosen = checker.actions.get(phase, [])
    if not chosen and phase:
        phases = [each.text for each in checker.actions if each]
        hint = f'start one with "action NAME during {phase.text}"'
        checker.constants.missing("no group of actions", phase.text, phase.span, phases, hint)
    elif not chosen and "action" not in checker.components.book.broken:
        scope.error("there is no action to take", span, 'declare one with "action NAME"')
    return [option for routine in chosen for option in options_of(scope, routine, seat)]


def options_of(outer: Scope, routine: n.Routine, seat: ir.Expr) -> Iterator[ir.Option]:
    """One option, or for an action that plays a card, one for each card with an action."""
    checker, name = outer.checker, routine.name.text
    checker.reached.add(id(routine))
    lines = leading.lines_of(routine)
    played = leading.played_card(routine)
    cards: Sequence[tuple[int, n.Card | None, n.Routine | None]]
    cards = checker.cards_with_block("action") if played else []
    playable = frozenset(face for face, _, _ in cards)
    for face, card, block in cards or [(0, None, None)]:
        scope = Scope(checker, name, {"me": seat})
        lowered = lower_leading(scope, lines)
        own, text = picks_of(lowered), routine.doc
        extra: tuple[ir.Local, ...] = ()
        card_action = None
        if played and card and block:
            this = _only_face(scope, lowered, played, face, playable)
            inner = Scope(checker, card.name.text, {"me": seat, "this": this, "cause": this}, this)
            lowered += lower_leading(inner, leading.lines_of(block), len(own))
            extra, text = picks_of(lowered)[len(own) :], card.doc
            card_action = (
                played.text,
                routines.card_rule(checker, card, block, [pick.type for pick in extra]),
            )
        rule = routines.action(
            checker, routine, [p.type for p in own], card_action, [p.type for p in extra]
        )
        body: ir.Block = [ir.invoke(routine.span, rule, seat, ir.blank(t.CARD), *own, *extra)]
        if cards or not played:
            verb, luck = name.replace("_", " "), checker.luck_of(name)
            owner = card.name.text if card else name
            yield ir.Option(
                routine.span, name, verb, lowered, body, body, text, luck=luck, rule=owner
            )


def _only_face(
    scope: Scope, lowered: Leading, name: n.Name, face: int, playable: frozenset[int]
) -> ir.Expr:
    pick = next(line for line in lowered if isinstance(line, ir.Pick) and line.name == name.text)
    if pick.item.type != t.CARD:
        return ir.BAD
    pick.items, pick.playable = with_face(scope, pick.items, face), playable
    return pick.item


def _standalone(scope: Scope, card: n.Card, block: n.Routine) -> ir.Block:
    """A card's action that some rule runs in passing. Its picks are then a question."""
    lowered = lower_leading(scope, leading.lines_of(block))
    picks = picks_of(lowered)
    rule = routines.card_rule(scope.checker, card, block, [pick.type for pick in picks])
    body: ir.Block = [ir.invoke(block.span, rule, scope.me, scope.cause, *picks)]
    if picks:
        luck = scope.checker.luck_of(scope.rule)
        option = ir.Option(block.span, "choose", "choose", lowered, body, body, card.doc, luck=luck)
        return [
            ir.Ask(block.span, scope.me, [option], ir.Message((f"Choose for {card.name.text}.",)))
        ]
    return [*_as_tests(lowered), *body]


def _as_tests(lowered: Sequence[ir.LeadingLine]) -> Iterator[ir.Statement]:
    for line in lowered:
        if isinstance(line, ir.Require):
            yield ir.If(line.span, line.test, [], [ir.Return(line.span)])
        elif isinstance(line, ir.Assign):
            yield line


def card_blocks(checker: Checker, name: n.Name) -> dict[int, ir.Rule]:
    """Every card's block of this name, by face."""
    if name.text not in checker.card_blocks:
        rules = checker.card_blocks[name.text] = {}
        for face, card, block in checker.cards_with_block(name.text):
            rules[face] = card_block(checker, card, block)
    if not checker.card_blocks[name.text] and name.text != "action":
        hint = f'write "effect {name.text}" under a card'
        what, known = "no card with a block", checker.cards_by_block
        checker.constants.missing(what, name.text, name.span, known, hint)
    return checker.card_blocks[name.text]


def card_block(checker: Checker, card: n.Card, block: n.Routine) -> ir.Rule:
    if block.kind != "action":
        return routines.card_rule(checker, card, block, ())
    scope, rule = routines.card_scope(checker, card, block, ())
    checker.later(lambda: rule.body.extend(_standalone(scope, card, block)))
    return rule
