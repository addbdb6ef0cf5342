"""Actions, the game's and the cards', as the options of a question."""

from collections.abc import Iterator, Sequence

from cardwright import ir
from cardwright.check import leading, live_zones, modes, names, routines, targets
from cardwright.check.conversions import cards_in, flattened, mapped
from cardwright.check.picks import Leading, lower_leading, picks_of, with_face
from cardwright.check.scope import Checker, Scope
from cardwright.diagnostics import Span
from cardwright.engine import values as t
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n

_NO_CARD: list[tuple[int, n.Card | None, n.Routine | None]] = [(0, None, None)]


def options(scope: Scope, phase: n.Name | None, seat: ir.Expr, span: Span) -> list[ir.Option]:
    checker = scope.checker
    chosen = checker.actions.get(phase, [])
    named = checker.named_actions.get(phase, [])
    if not (chosen or named) and phase:
        phases = [each.text for each in (*checker.actions, *checker.named_actions) if each]
        hint = f'start one with "action NAME during {phase.text}"'
        checker.constants.missing("no group of actions", phase.text, phase.span, phases, hint)
    elif not (chosen or named) and "action" not in checker.components.book.broken:
        scope.error("there is no action to take", span, 'declare one with "action NAME"')
    found = [option for routine in chosen for option in options_of(scope, routine, seat)]
    return found + [option for each in named for option in named_options(checker, seat, *each)]


def named_options(
    checker: Checker, seat: ir.Expr, face: int, card: n.Card, action: n.Routine
) -> Iterator[ir.Option]:
    """An action that a card offers to its owner, or to anybody where it lies with no seat."""
    live_zones.zones_of(checker, action)
    span, name = action.span, action.name.text
    for block in modes.ways(checker, action):
        scope, this = Scope(checker, card.name.text, {"me": seat}), ir.Local(t.CARD)
        known = (zone for zone in action.zones if zone.text in checker.components.zones)
        lying = [_cards_within_reach(scope, zone) for zone in known]
        held = with_face(scope, flattened(ir.op(ops.LIST, t.CARDS.listed, *lying)), face)
        scope.names["this"] = scope.names["cause"] = scope.cause = this
        lowered = [
            ir.Pick(span, this, held, "card", playable=frozenset([face])),
            *lower_leading(scope, leading.lines_of(block), 1),
        ]
        picks = picks_of(lowered)[1:]
        rule = routines.card_rule(checker, card, block, [pick.type for pick in picks])
        body: ir.Block = [ir.invoke(span, rule, seat, this, *picks, manner=ir.Manner.ACTION)]
        verb, text, luck = (
            name.replace("_", " "),
            block.doc or card.doc,
            checker.luck_of(scope.rule),
        )
        yield ir.Option(span, name, verb, lowered, body, body, text, luck=luck, rule=scope.rule)


def _cards_within_reach(scope: Scope, zone: n.Name) -> ir.Expr:
    checker = scope.checker
    is_own = bool(checker.components.zones[zone.text][0].per)
    found = names.member(scope, scope.me, zone) if is_own else names.resolve(scope, zone)
    if not is_own and any(
        checker.layout.sees[x] != checker.layout.everyone
        for x in checker.components.zones[zone.text][1]
    ):
        hint = "name an open zone, or a zone per player"
        scope.error("the moves on offer would give this hidden card away", zone.span, hint)
    return flattened(mapped(found, cards_in)) if found.type.depth else cards_in(found)


def options_of(outer: Scope, routine: n.Routine, seat: ir.Expr) -> Iterator[ir.Option]:
    """One option, or for an action that plays a card, one for each card with an action."""
    checker, name = outer.checker, routine.name.text
    checker.reached.add(id(routine))
    lines = leading.lines_of(routine)
    played = leading.played_card(routine)
    cards: Sequence[tuple[int, n.Card | None, n.Routine | None]]
    cards = checker.cards_with_block("action") if played else []
    playable = frozenset(face for face, _, _ in cards)
    cards = [(face, card, way) for face, card, x in cards if x for way in modes.ways(checker, x)]
    for face, card, block in [*cards] or _NO_CARD:
        scope = Scope(checker, name, {"me": seat})
        lowered = lower_leading(scope, lines)
        own, text = picks_of(lowered), routine.doc
        extra: tuple[ir.Expr, ...] = ()
        bans = ir.Block()
        card_action = None
        if played and card and block:
            this = _only_face(scope, lowered, played, face, playable)
            inner = Scope(checker, card.name.text, {"me": seat, "this": this, "cause": this}, this)
            lowered += lower_leading(inner, leading.lines_of(block), len(own))
            extra, text = picks_of(lowered)[len(own) :], card.doc
            picked = (line for line in leading.lines_of(block) if isinstance(line, n.Choose))
            aimed = [x for x, line in zip(extra, picked, strict=True) if line.is_target]
            bans = [targets.bans_on(inner, each, block.span) for each in aimed]
            card_action = (
                played.text,
                routines.played_rule(checker, card, block, [pick.type for pick in extra]),
            )
        rule = routines.action(
            checker, routine, [p.type for p in own], card_action, [p.type for p in extra]
        )
        body: ir.Block = [ir.invoke(routine.span, rule, seat, ir.blank(t.CARD), *own, *extra)]
        if cards or not played:
            verb, luck = name.replace("_", " "), checker.luck_of(name)
            owner, ahead = card.name.text if card else name, [*bans, *body] if bans else body
            yield ir.Option(
                routine.span, name, verb, lowered, body, ahead, text, luck=luck, rule=owner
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
