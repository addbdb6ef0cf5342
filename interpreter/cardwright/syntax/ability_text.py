"""The part of the builder that makes changes, durations, made cards, targets and decks."""

from typing import Any

from attrs import evolve

from cardwright.diagnostics import Span, failure
from cardwright.syntax import nodes as n
from cardwright.syntax.rule_text import Body, RuleText


class AbilityText(RuleText):
    def always(self, span: Span) -> tuple[n.Name, ...]:
        return ()

    def standing_change(self, span: Span, zones: tuple[n.Name, ...], change: n.Change) -> n.Change:
        return evolve(change, zones=zones, span=span)

    def live_change(self, span: Span, subjects: n.Expr, *rest: Any) -> n.Change:
        return n.Change((), subjects, rest[:-1], rest[-1], span=span)

    def alteration(self, span: Span, written: n.Expr, value: n.Expr | None = None) -> n.Alteration:
        if isinstance(written, n.Name):
            return n.Alteration(written, "=", value, span=span)
        match written:
            case n.Operation("+" | "-" as sign, (n.Name() as figure, amount)):
                return n.Alteration(figure, sign, amount, span=span)
            case n.Operation("+" | "-" as sign, (n.Operation() as start, more)):
                # `attack - 1 + 2` takes off 1 - 2.
                first = self.alteration(start.span, start)
                assert first.amount
                joint = "+" if sign == first.sign else "-"
                amount = n.Operation(joint, (first.amount, more), span=span)
                return evolve(first, amount=amount, span=span)
        hint = 'name it first, as in "attack + 1", "attack = 0" or "flying"'
        if isinstance(written, n.Operation) and isinstance(name := written.operands[0], n.Name):
            hint = f'to double it, write "{name.text} + printed(it.{name.text})"'
        raise failure("a figure can be set, added to or taken from", span, hint)

    def change(self, span: Span, subjects: n.Expr, *rest: Any) -> n.Alter:
        return n.Alter("get", subjects, rest[-1] or (), rest[:-1], span=span)

    def become(self, span: Span, subjects: n.Expr, model: n.Expr, until: Any) -> n.Alter:
        return n.Alter("become", subjects, until or (), model=model, span=span)

    def silence(self, span: Span, subjects: n.Expr, until: Any) -> n.Alter:
        return n.Alter("lose", subjects, until or (), span=span)

    def turn_ends(self, span: Span) -> n.Moment:
        return n.Moment("the turn ends", span=span)

    def next_turn_starts(self, span: Span) -> n.Moment:
        return n.Moment("my next turn starts", span=span)

    def next_turn_ends(self, span: Span) -> n.Moment:
        return n.Moment("my next turn ends", span=span)

    def departure(self, span: Span, card: n.Expr, zone: n.Name | None) -> n.Moment:
        return n.Moment("leaves", card, zone=zone, span=span)

    def next_event(self, span: Span, event: n.Expr, test: n.Expr | None = None) -> n.Moment:
        return n.Moment("event", event, test, span=span)

    def ends(self, span: Span, *moments: n.Moment) -> tuple[n.Moment, ...]:
        return moments

    def until_block(self, span: Span, ends: tuple[n.Moment, ...], *members: Any) -> n.Lasting:
        return n.Lasting(None, ends, members, span=span)

    def when(self, span: Span, moment: n.Moment, ends: Any, body: n.Block) -> n.Lasting:
        return n.Lasting(moment, ends or (), body=body, span=span)

    def only_once(self, span: Span) -> n.Command:
        return n.Command("only once", (), span=span)

    def call_by(self, span: Span, call: n.Expr, card: n.Expr) -> n.Command:
        return n.Command("call", (call, card), span=span)

    def effects(self, span: Span, *calls: n.Expr) -> n.Block:
        return tuple(self.call_statement(call.span, call) for call in calls)

    def cost(self, span: Span, body: n.Block) -> n.Compound:
        return n.Compound("as a cost", None, body, span=span)

    def once(self, span: Span) -> n.Command:
        return n.Command("once each turn", (), span=span)

    def whenever(self, span: Span, zones: Any, test: n.Expr, *rest: Any) -> n.Trigger:
        name, items, (doc, body) = rest
        if name:
            test = n.Comprehension(test, name, items, span=test.span)
        return n.Trigger(zones or (), "whenever", test, None, doc, body, span=span)

    def named_action(
        self, span: Span, zones: Any, name: n.Name, phase: n.Name | None, body: Body
    ) -> n.Routine:
        if not zones:
            hint = f'start the line with its zone, as in "in hand, action {name.text}"'
            raise failure("a card must say where it lies for this to be offered", span, hint)
        return n.Routine("action", name, (), *body, phase, zones=zones, span=span)

    def vanish(self, span: Span, cards: n.Expr) -> n.Command:
        return n.Command("vanish", (cards,), span=span)

    def made(self, span: Span, *parts: n.Expr) -> tuple[n.Expr | None, n.Expr]:
        return parts[0] if len(parts) > 1 else None, parts[-1]

    def create(self, span: Span, made: Any, zone: n.Expr, name: n.Name | None) -> n.Create:
        return n.Create(made[0], made[1], zone, name, span=span)

    def able(self, span: Span) -> bool:
        return True

    def target(self, span: Span, choice: n.Choose, if_able: bool | None) -> n.Choose:
        return evolve(choice, is_target=True, if_able=bool(if_able), span=span)

    def mode(self, span: Span, word: n.String, body: n.Block) -> n.Mode:
        return n.Mode(word, body, span=span)

    def modes(self, span: Span, *modes: n.Mode) -> n.Modes:
        return n.Modes(modes, span=span)

    def decks(self, span: Span, zone: n.Name, *rest: Any) -> n.Decks:
        doc, *rules = rest or (None,)
        name = n.Name("decks", span=evolve(span, end=span.column + len("decks"), through=None))
        return n.Decks(name, zone, doc or "", tuple(filter(None, rules)), span=span)

    def deck(self, span: Span, title: n.String, doc: str | None, *lines: n.DeckLine) -> n.Deck:
        return n.Deck(n.Name(title.text, span=title.span), doc or "", lines, span=span)

    def deck_file(self, span: Span, title: n.String, file: n.String, doc: str | None) -> n.Deck:
        return evolve(self.deck(span, title, doc), file=file)

    def deck_line(self, span: Span, copies: n.Number, card: n.String) -> n.DeckLine:
        return n.DeckLine(copies.value, card, span=span)
