"""Foreseeing that the rules will come to too many parts, without the work of checking them.

A part is a statement or an expression, each time that it is checked. The forecast counts only
parts that are sure to be checked, so it never refuses a game that is within the limit.
"""

from collections.abc import Iterator, Mapping, Sequence

from attrs import Factory, define

from cardwright import ir, limits
from cardwright.check import leading
from cardwright.diagnostics import RulebookError, Span, failure
from cardwright.engine import values as t
from cardwright.project.patches import Rulebook
from cardwright.syntax import nodes as n

_Mix = tuple[t.Type, ...]


def too_many_parts(span: Span) -> RulebookError:
    return failure(f"the rules come to more than {limits.PROGRAM_SIZE:,} parts", span)


@define
class _Weight:
    """Of some lines, when they are checked once."""

    parts: int = 0
    calls: list[n.Call] = Factory(list)
    #: The names that they give a meaning of their own.
    names: set[str] = Factory(set)


class Forecast:
    def __init__(
        self, book: Rulebook, routines: Mapping[str, n.Routine], values: Mapping[str, ir.Expr]
    ) -> None:
        self._book, self._routines, self._values = book, routines, values
        self._total = 0
        self._card_actions = [
            member
            for card in book.all(n.Card)
            for member in card.members
            if isinstance(member, n.Routine) and member.name.text == "action"
        ]
        self._hooks: dict[str, list[n.Trigger | n.Forbid]] = {}
        self._weights: dict[int, _Weight] = {}
        self._acts: dict[n.Name | None, int] = {}
        #: By a routine's identity: the mixes of types that it is sure to be checked for.
        self._mixes: dict[int, set[_Mix]] = {}

    def count_every_rule(self) -> None:
        """Each is checked at least once, even if nothing runs it."""
        members = [member for card in self._book.all(n.Card) for member in card.members]
        members += [member for rule in self._book.all(n.Rule) for member in rule.members]
        rules = [member for member in members if not isinstance(member, n.Change)]
        rules += [layer for each in self._book.all(n.Routine) for layer in leading.layers(each)]
        rules = [rule for rule in rules if not rule.span.source.library]
        for rule in rules:
            event = rule.event if isinstance(rule, n.Trigger) else getattr(rule, "subject", None)
            event = event.name if isinstance(event, n.Call) else event
            if isinstance(event, n.Name) and not isinstance(rule, n.Routine):
                self._hooks.setdefault(event.text, []).append(rule)
            self._pay(self._weight(rule).parts, rule.span)
        for action in (x for x in self._routines.values() if x.kind == "action"):
            # What an action does is checked anew for each card that it can play.
            if action.span.source.library or not leading.played_card(action):
                continue
            self._pay(self._weight(action).parts * len(self._card_actions[1:]), action.span)
        for rule in rules:
            for called, types in self._evident_calls(rule, {}):
                self.count(called, types)

    def count(self, routine: n.Routine, types: Sequence[t.Type]) -> None:
        """A define or an effect is to be checked for these types. So are the rules that it hands
        them on to, and an effect's triggers."""
        pending = [(routine, types)]
        while pending:
            routine, types = pending.pop()
            given = zip(routine.parameters, types, strict=False)
            inferred = {field.name.text: kind for field, kind in given if not field.type}
            mix, mixes = (*inferred.values(),), self._mixes.setdefault(id(routine), set())
            if not mix or mix in mixes or len(mixes) == limits.SIGNATURES:
                continue
            if mixes:
                rules: list[n.Routine | n.Trigger | n.Forbid] = [routine]
                if routine.kind == "effect" and self._routines.get(routine.name.text) is routine:
                    rules += self._hooks.get(routine.name.text, ())
                self._pay(sum(self._weight(rule).parts for rule in rules), routine.span)
            mixes.add(mix)
            pending += self._evident_calls(routine, inferred)

    def _pay(self, parts: int, span: Span) -> None:
        self._total += parts
        if self._total > limits.PROGRAM_SIZE:
            raise too_many_parts(span)

    def _evident_calls(
        self, rule: n.Routine | n.Trigger | n.Forbid, given: Mapping[str, t.Type]
    ) -> Iterator[tuple[n.Routine, Sequence[t.Type]]]:
        """The calls whose types can be read off the page."""
        weight = self._weight(rule)

        def type_of(node: n.Expr) -> t.Type | None:
            match node:
                case n.Number():
                    return t.NUMBER
                case n.Name(name) if name in given and name not in weight.names:
                    return given[name]
                case n.Name(name) if name in self._values and name not in shadowed:
                    # Text may turn out to be a card's name.
                    kind = self._values[name].type
                    return None if kind.kind == t.Kind.TEXT else kind
                case n.Operation("list", (item,)) if only := type_of(item):
                    return None if only.kind == t.Kind.UNKNOWN else only.listed
            return None

        shadowed = weight.names | {x.name.text for x in getattr(rule, "parameters", ())}
        inner = getattr(rule, "wrapped", None)
        for call in weight.calls:
            called, arguments = self._routines.get(call.name.text), call.arguments
            if call.name.text == "original" and inner and isinstance(rule, n.Routine):
                called, arguments = inner, arguments or tuple(x.name for x in rule.parameters)
            # A score's value is always made a seat.
            if not called or called.kind == "action" or called.name.text in ("score", "progress"):
                continue
            types = [kind for each in arguments if (kind := type_of(each))]
            if len(types) == len(arguments) == len(called.parameters):
                yield called, types

    def _weight(self, rule: n.Routine | n.Trigger | n.Forbid) -> _Weight:
        if id(rule) not in self._weights:
            weight = self._weights[id(rule)] = _Weight()
            if isinstance(rule, n.Forbid):
                self._add(weight, [rule.test, rule.reason])
            elif isinstance(rule, n.Trigger):
                self._add(weight, [rule.test, rule.body])
                if rule.timing.startswith("react"):
                    weight.parts -= len(leading.split(rule.body)[0])
            elif rule.kind == "action":
                # Its leading lines are counted where it is offered.
                self._add(weight, [leading.split(rule.body)[1]])
                lines = leading.lines_of(rule)
                weight.names |= {x.name.text for x in lines if isinstance(x, n.Choose | n.Let)}
            else:
                self._add(weight, [rule.body])
        return self._weights[id(rule)]

    def _add(self, weight: _Weight, pending: list[object]) -> None:
        while pending:
            node = pending.pop()
            if isinstance(node, tuple):
                pending += node
            elif isinstance(node, n.Message):
                pending += node.parts
            elif isinstance(node, n.Node):
                is_part, inner = _inside(node)
                weight.parts += is_part
                pending += inner
                if isinstance(node, n.Call):
                    weight.calls.append(node)
                    weight.parts += self._defaults(node)
                elif isinstance(node, n.Act):
                    weight.parts += self._act(node.phase)
                elif isinstance(node, _NAMING) and node.name:
                    weight.names.add(node.name.text)
                    if isinstance(node, n.Secretly):
                        weight.names.add(node.choice.name.text)

    def _parts(self, node: object) -> int:
        self._add(weight := _Weight(), [node])
        return weight.parts

    def _defaults(self, call: n.Call) -> int:
        """A default is checked at each call that leaves it out."""
        called = self._routines.get(call.name.text)
        if not called or len(call.arguments) >= len(called.parameters):
            return 0
        named = {
            each.operands[0]
            for each in call.arguments
            if isinstance(each, n.Operation) and each.operator == "named"
        }
        total = 0
        for field in called.parameters[len(call.arguments) - len(named) :]:
            if field.default and field.name not in named:
                if id(field) not in self._weights:
                    weight = self._weights[id(field)] = _Weight()
                    weight.parts = self._parts(field.default)
                total += self._weights[id(field)].parts
        return total

    def _act(self, phase: n.Name | None) -> int:
        """Each `act` holds a copy of the leading lines of every action that it offers."""
        if phase not in self._acts:
            total = 0
            for action in self._routines.values():
                if action.kind == "action" and action.phase == phase:
                    own = self._leading(action)
                    cards = self._card_actions if leading.played_card(action) else []
                    total += sum(own + self._leading(card) for card in cards) or own
            self._acts[phase] = total
        return self._acts[phase]

    def _leading(self, action: n.Routine) -> int:
        lines = leading.lines_of(action)
        return self._parts(lines) - len(lines)


_NAMING = n.Let | n.Compound | n.Choose | n.Secretly | n.Comprehension


def _inside(node: n.Node) -> tuple[bool, Sequence[object]]:
    """Whether the node is a part, and those within it that are surely checked."""
    match node:
        case n.Name() | n.Number() | n.String():
            return True, ()
        case n.Operation("is" | "is not", (left, n.Name("empty"))):
            return True, (left,)
        case n.Operation("in" | "not in", (other, n.Name())):
            # A zone per player may be named alone here, and is then no expression.
            return True, (other,)
        case n.Operation("index" | "has", (n.Name(), other)):
            return True, (other,)
        case n.Operation("named", (_, value)):
            return False, (value,)
        case n.Operation(operator, operands):
            return operator != "by", operands
        case n.Member(owner):
            return True, (owner,)
        case n.Call(_, arguments):
            return True, arguments
        case n.Comprehension(value, _, n.Operation("where", operands)):
            return True, (value, operands)
        case n.Comprehension(value, _, items):
            return True, (value, items)
        case n.Command("call" | "run", arguments):
            # The line and its one expression are one part.
            return False, arguments
        case n.Command(_, arguments, message):
            return True, (arguments, message)
        case n.Let(_, _, value):
            return True, (value,)
        case n.If(test, body, otherwise):
            return True, (test, body, otherwise)
        case n.Compound(_, subject, body):
            return True, (subject, body)
        case n.Choose(_, items, fewest, most, _, prompt, seat):
            return True, (items, fewest, most, prompt, seat)
        case n.Secretly(_, seats, choice, body):
            return False, (seats, choice, body)
        case n.May(seat, offer, body, otherwise):
            return True, (seat, offer, body, otherwise)
        case n.Act(seat):
            return True, (seat,)
    return False, ()
