"""The rules of a game, lowered on demand: once for each mix of argument types they are used with.

That is how types are inferred, and how one library rule serves every game.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Sequence
from typing import Any

from cardwright import limits
from cardwright.check import actions, ir, lookups, namespace, statements
from cardwright.check.components import Components
from cardwright.check.conversions import common
from cardwright.check.events import Events
from cardwright.check.scope import Scope
from cardwright.diagnostics import Note, Report, Span, failure
from cardwright.engine import values as t
from cardwright.syntax import nodes as n

_CardAction = tuple[str, ir.Rule]


class Program:
    def __init__(self, components: Components, report: Report) -> None:
        self.components, self.report = components, report
        self.layout, self.constants = components.layout, components.constants
        self.globals = namespace.values(components)
        self.routines = namespace.routines(components.book, report)
        #: The rules that the engine starts from, and those of each `together`.
        self.entries: dict[str, ir.Rule] = {}
        self.domains: dict[str, ir.Rule] = {}
        self.sights: list[tuple[ir.Rule, list[tuple[str, int, int]]]] = []
        self.groups: list[ir.Rule] = []
        self.abandons = False
        #: The identities of the routines that have been lowered.
        self.reached: set[int] = set()
        #: The actions by when they are offered, and the cards' blocks by name.
        self.actions: dict[n.Name | None, list[n.Routine]] = {}
        self._cards_by_block: dict[str, list[tuple[int, n.Card, n.Routine]]] = {}
        self.defaults_under_way: set[int] = set()
        self._rules: dict[Any, ir.Rule] = {}
        self._signatures: Counter[int] = Counter()
        #: The defines that are being lowered, outermost first.
        self.defining: list[n.Routine] = []
        self._tables: dict[str, ir.Const] = {}
        self._luck: dict[str, int] = {}
        self._blocks: dict[str, dict[int, ir.Rule]] = {}
        self._waiting: deque[Callable[[], None]] = deque()
        self._size = 0
        self._index()
        self.events = Events(self)

    def _index(self) -> None:
        for routine in self.routines.values():
            if routine.kind == "action":
                self.actions.setdefault(routine.phase, []).append(routine)
        for face, card in enumerate(self.components.book.all(n.Card), 1):
            for block in card.members:
                if isinstance(block, n.Routine):
                    cards = self._cards_by_block.setdefault(block.name.text, [])
                    if cards and cards[-1][0] == face:
                        message = f"this card has two blocks called {block.name.text}"
                        self.report.error(message, block.span, "join them into one")
                    else:
                        cards.append((face, card, block))

    def later(self, work: Callable[[], None]) -> None:
        """Bodies wait their turn, so that a long chain of calls needs no deep recursion."""
        self._waiting.append(work)

    def settle(self) -> None:
        while self._waiting:
            self._waiting.popleft()()

    def grow(self, span: Span) -> None:
        self._size += 1
        if self._size > limits.PROGRAM_SIZE:
            raise failure(f"the rules come to more than {limits.PROGRAM_SIZE:,} parts", span)

    def definition(
        self, routine: n.Routine, types: Sequence[t.Type], caller: Scope | None, span: Span
    ) -> ir.Rule | None:
        key = id(routine), *types
        if key in self._rules:
            return self._rules[key]
        name = routine.name.text
        if any(routine is other for other in self.defining):
            hint = 'use "repeat" or "for"'
            if routine.wrapped:
                hint = "for what it gave before, write original()"
            self.report.error(f"{name} is defined in terms of itself", span, hint)
            return None
        if len(self.defining) >= limits.CALL_DEPTH:
            message = f"defines use one another more than {limits.CALL_DEPTH} deep"
            raise failure(message, span, "keep a value in between in a variable")
        rule = ir.Rule(name, routine.span, tuple(map(ir.Local, types)))
        answers: list[ir.Return] = []
        scope = Scope(self, name, caller=caller.blame(span) if caller else None, answers=answers)
        self._enter(scope, routine, [p.name for p in routine.parameters], rule.parameters, span)
        self.defining.append(routine)
        rule.body = statements.block(scope, routine.body)
        self.defining.pop()
        if name in self.components.book.broken:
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
        self._rules[key] = rule
        return rule

    def effect(
        self, routine: n.Routine, types: Sequence[t.Type], caller: Scope, span: Span, plain: bool
    ) -> ir.Rule:
        """With `plain`, its triggers are left out. A wrapped routine is no event at all."""
        played = caller.card_action if routine.kind == "action" else None
        own = len(types) - len(played[2]) if played else len(types)
        card_action = played[:2] if played else None
        body = self._body(routine, types[:own], card_action, types[own:], caller.blame(span))
        if self.routines.get(routine.name.text) is not routine:
            return body
        return self._as_event(routine, body, own, plain)

    def action(
        self,
        routine: n.Routine,
        types: Sequence[t.Type],
        card: _CardAction | None,
        extra: Sequence[t.Type],
    ) -> ir.Rule:
        body = self._body(routine, types, card, extra, routine.span)
        return self._as_event(routine, body, len(types), False)

    def _as_event(self, routine: n.Routine, body: ir.Rule, own: int, plain: bool) -> ir.Rule:
        key, span = (body, plain), routine.span
        if key not in self._rules:
            rule = self._rules[key] = ir.Rule(
                "", span, tuple(ir.Local(p.type) for p in body.parameters)
            )
            operands = rule.parameters[: 2 + own]
            name = routine.name.text
            # An action may share its name with a built-in event, whose triggers are not for it.
            name = f"action {name}" if name in ("move", "turn") else name
            event = self.events.event(name, [operand.type for operand in operands[2:]], span)
            manner = "action" if routine.kind == "action" else ""
            run: ir.Block = [ir.invoke(span, body, *rule.parameters, manner=manner)]
            rule.body = (event.unless_banned if plain else event.around)(span, operands, run)
            if manner and event.before:
                inner = ir.Rule("", span, rule.parameters, rule.body)
                rule.body = [ir.invoke(span, inner, *rule.parameters, manner=manner)]
        return self._rules[key]

    def _body(
        self,
        routine: n.Routine,
        types: Sequence[t.Type],
        card: _CardAction | None,
        extra: Sequence[t.Type],
        caller: Span,
    ) -> ir.Rule:
        key = id(routine), card and card[1], *types
        if key in self._rules:
            return self._rules[key]
        name = routine.name.text
        me, cause, *arguments = map(ir.Local, (t.SEAT, t.CARD, *types, *extra))
        rule = self._rules[key] = ir.Rule(name, routine.span, (me, cause, *arguments))
        scope = Scope(self, name, cause=cause, caller=caller)
        if routine.kind != "play" and name != "setup":
            scope.names = {"me": me, "cause": cause}
        names, lines = [parameter.name for parameter in routine.parameters], routine.body
        if routine.kind == "action":
            leading, scope.is_move = actions.leading_lines(routine), True
            names = actions.picked_names(leading)
            lines = actions.after_leading(leading, actions.split(routine.body)[1])
            scope.card_action = card and (*card, tuple(arguments[len(types) :]))
        self._enter(scope, routine, names, arguments, caller, counts=card is None)
        self.later(lambda: rule.body.extend(statements.block(scope, lines)))
        return rule

    def _enter(
        self,
        scope: Scope,
        routine: n.Routine,
        names: Sequence[n.Name],
        arguments: Sequence[ir.Local],
        span: Span,
        counts: bool = True,
    ) -> None:
        self.reached.add(id(routine))
        self._signatures[id(routine)] += counts
        if self._signatures[id(routine)] > limits.SIGNATURES:
            message = f"{scope.rule} is used with more than {limits.SIGNATURES} mixes of kinds"
            raise failure(message, span, "state the kinds of its values")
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

    def cards_with_block(self, name: str) -> list[tuple[int, n.Card, n.Routine]]:
        return self._cards_by_block.get(name, [])

    def card_rule(self, card: n.Card, block: n.Routine, types: Sequence[t.Type]) -> ir.Rule:
        """A card's block. It takes the acting seat, the card and its leading lines' picks."""
        key = id(block), *types
        if key not in self._rules:
            scope, rule = self._card_scope(card, block, types)
            self._rules[key] = rule
            scope.is_move = block.kind == "action"
            leading, rest = actions.split(block.body) if scope.is_move else ((), block.body)
            picks, lines = actions.picked_names(leading), actions.after_leading(leading, rest)
            self._enter(scope, block, picks, rule.parameters[2:], block.span)
            self.later(lambda: rule.body.extend(statements.block(scope, lines)))
        return self._rules[key]

    def _card_scope(
        self, card: n.Card, block: n.Routine, types: Sequence[t.Type]
    ) -> tuple[Scope, ir.Rule]:
        me, this, *picks = map(ir.Local, (t.SEAT, t.CARD, *types))
        scope = Scope(self, card.name.text, {"me": me, "this": this, "cause": this}, this)
        return scope, ir.Rule(card.name.text, block.span, (me, this, *picks))

    def card_blocks(self, name: n.Name) -> dict[int, ir.Rule]:
        """Every card's block of this name, by face."""
        if name.text not in self._blocks:
            rules = self._blocks[name.text] = {}
            for face, card, block in self.cards_with_block(name.text):
                rules[face] = self.card_block(card, block)
        if not self._blocks[name.text] and name.text != "action":
            hint = f'write "effect {name.text}" under a card'
            what, known = "no card with a block", self._cards_by_block
            self.constants.missing(what, name.text, name.span, known, hint)
        return self._blocks[name.text]

    def card_block(self, card: n.Card, block: n.Routine) -> ir.Rule:
        if block.kind != "action":
            return self.card_rule(card, block, ())
        scope, rule = self._card_scope(card, block, ())
        self.later(lambda: rule.body.extend(actions.standalone(scope, card, block)))
        return rule

    def luck_of(self, rule: str) -> tuple[str, int]:
        """The name under which a rule's chance is recorded, and the slot that counts it."""
        if rule not in self._luck:
            self._luck[rule] = len(self.layout.slots)
            self.layout.slots.append(0)
        return rule, self._luck[rule]

    def luck(self, scope: Scope) -> tuple[ir.Const, ir.Const]:
        name, slot = self.luck_of(scope.rule)
        return ir.Const(name, t.TEXT), ir.Const(slot, t.NUMBER)

    def table(self, name: str) -> ir.Const:
        """A table by card, face, zone or seat, with a blank row for `nothing`."""
        if name not in self._tables:
            self._tables[name] = ir.Const(tuple(lookups.rows(self.components, name)), t.NOTHING)
        return self._tables[name]

    def zones_behind(self, zone: ir.Expr) -> Sequence[int]:
        """The zones that an expression can stand for, where that is plain. Otherwise none."""
        match zone:
            case ir.Const(number, t.ZONE):
                return [number]
            case ir.Op("lookup", (ir.Const(table), _), t.ZONE):
                return table[1:]  # type: ignore[no-any-return]
        return ()

    def is_unordered(self, zone: ir.Expr) -> bool:
        return any(each and not self.layout.zones[each].pile for each in self.zones_behind(zone))

    def is_closed(self, zone: ir.Expr) -> bool:
        layout = self.layout
        return any(
            layout.sees[each] != layout.everyone and not layout.zones[each].top_shown
            for each in self.zones_behind(zone)
        )
