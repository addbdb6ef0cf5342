"""Following secrets through the rules: into a define's answer, and into the questions asked.

The rules are run on what is known of each value (see `dependence`), down both sides of each test,
and round each loop until nothing more is learnt. A secret also flows into all that happens only
because of it: the lines under its test, and those after a `stop` that it decides.

Other seats hear an answer and not the question. So after a question that is theirs to guess at,
they cannot be told of the next one with the same answers either: that would tell them whether the
first was put. The start of a turn, or an action, lets them find their place again.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from attrs import Factory, define

from cardwright import limits
from cardwright.engine.values import SEAT, Kind
from cardwright.ir import nodes as ir
from cardwright.ir import operations as ops
from cardwright.ir.dependence import (
    ANYWHERE,
    LISTENING,
    NO_SECRETS,
    UNTOLD,
    Basis,
    Dependence,
    Secrets,
    either,
    exactly,
    secrets_of,
)
from cardwright.ir.traversal import reach, walk

#: How many nodes may be looked at. It takes a second or two.
_EFFORT = 150_000
_MOVES = (ops.MOVE, ops.MOVE_ALL, ops.MOVE_ONE_BY_ONE, ops.PLACE, ops.ATTACH)


class TooIntricate(Exception):
    """The rules could not be followed to their end, so nothing is known of them."""


class _Path(NamedTuple):
    """What holds along one way through a rule."""

    values: dict[ir.Local, Basis]
    #: The origins of the values that everyone has been shown.
    shown: frozenset[ir.Local] = frozenset()
    #: The answers that could be to a question which other seats were not told.
    untold: frozenset[str] = frozenset()


@define
class _Call:
    """One run of a rule. Each set of secrets is those that decide whether that has happened."""

    path: _Path
    answers: list[Basis] = Factory(list)
    returned: Secrets = NO_SECRETS
    left_loop: Secrets = NO_SECRETS
    abandoned: Secrets = NO_SECRETS
    cancelled: Secrets = NO_SECRETS


class SecretFlow:
    def __init__(self, dependence: Dependence) -> None:
        self._dependence, self._layout = dependence, dependence.layout
        self._card_names = {face.name for face in self._layout.faces[1:]}
        self._effort: float = _EFFORT
        self._calls: dict[object, _Call] = {}
        self._eventful: dict[ir.Rule, bool] = {}
        self._moves: dict[ir.Rule, ir.Do | None] = {}
        #: For each question that was reached: which of its values everyone may be told. It is None
        #: if they may not even be told that it was asked.
        self.questions: dict[ir.Ask, tuple[bool, ...] | None] = {}

    def answer(self, rule: ir.Rule, seat: int) -> Basis:
        """Of a define that takes a seat. Raises TooIntricate."""
        try:
            return self._answer(rule, [exactly(seat, SEAT)])
        except RecursionError:
            raise TooIntricate from None

    def follow(self, rules: Iterable[ir.Rule]) -> None:
        """Runs one after another, and fills in the questions. Raises TooIntricate."""
        call = _Call(_Path({}))
        try:
            for rule in rules:
                self._run(rule, [], call, NO_SECRETS)
        except RecursionError:
            raise TooIntricate from None

    def _answer(self, rule: ir.Rule, operands: Sequence[Basis]) -> Basis:
        answers = self._call(rule, operands, NO_SECRETS, frozenset()).answers
        return either(*answers) if answers else Basis()

    def _call(
        self, rule: ir.Rule, operands: Sequence[Basis], control: Secrets, untold: frozenset[str]
    ) -> _Call:
        key = rule, *operands, control, untold
        if key not in self._calls:
            # A rule that comes round to itself finds the call that is under way.
            call = self._calls[key] = _Call(_Path({}, untold=untold))
            for parameter, operand in zip(rule.parameters, operands, strict=False):
                self._bind(parameter, operand, call)
            self._block(rule.body, call, control)
        return self._calls[key]

    # Values

    def _value(self, node: ir.Expr, call: _Call) -> Basis:
        self._spend(1)
        match node:
            case ir.Const(value, kind):
                return exactly(value, kind)
            case ir.Local():
                return _as_it_stands(call.path.values.get(node, Basis()), call.path)
            case ir.Call(rule, operands) | ir.Allowed(rule, operands):
                return self._answer(rule, [self._value(each, call) for each in operands])
            case ir.Each():
                return self._each(node, call)
        return self._operation(node, call)

    def _operation(self, node: ir.Op, call: _Call) -> Basis:
        match node:
            case ir.Op(ops.IS_CANCELLED):
                return Basis().given(call.cancelled)
            case ir.Op(ops.IF, (test, one, other)):
                found = self._value(test, call)
                ways = (one, other) if found.value is None else (one if found.value else other,)
                return either(*(self._value(way, call) for way in ways)).given(found.secrets)
            case ir.Op(ops.AND | ops.OR) if node.type.kind == Kind.TRUTH:
                return self._logic(node, call)
            case ir.Op(ops.IS | ops.IN, (ir.Op(ops.ZONE_OF, (card,)), zone)) | ir.Op(
                ops.IS, (zone, ir.Op(ops.ZONE_OF, (card,)))
            ):
                place = self._value(zone, call)
                lying = self._dependence.lying_in(self._value(card, call), place.could_be)
                return Basis().given(place.secrets | lying)
            case ir.Op(ops.LOOKUP, (ir.Const(table), ir.Op(ops.ZONE_OF, (card,)))):
                marked = [zone for zone, row in enumerate(table) if row]
                return Basis().given(self._dependence.lying_in(self._value(card, call), marked))
        return self._dependence.of(node, [self._value(each, call) for each in node.operands])

    def _logic(self, node: ir.Op, call: _Call) -> Basis:
        decisive, found = node.operation is ops.OR, []
        for operand in node.operands:
            found.append(part := self._value(operand, call))
            if part.value is not None and bool(part.value) is decisive:
                return Basis(value=decisive).given(part.secrets)
        is_settled = all(part.value is not None for part in found)
        return Basis(value=not decisive if is_settled else None).given(secrets_of(found))

    def _each(self, node: ir.Each, call: _Call) -> Basis:
        items = self._value(node.items, call)
        length, values, kept = items.length, [], []
        for item in self._items(items, node.item):
            call.path.values[node.item] = item
            test = self._value(node.test, call) if node.test else Basis(value=True)
            length |= test.secrets
            if test.value is None or test.value:
                values.append(self._value(node.value, call))
                kept.append(values[-1].value if test.value else None)
        found = either(*values) if values else Basis(could_be=frozenset())
        secrets = found.secrets | length
        if node.result is not ir.Fold.LIST:
            source = items if node.result in (ir.Fold.HIGHEST, ir.Fold.LOWEST) else found
            return Basis(zones=source.zones, could_be=source.could_be).given(secrets)
        if node.type.depth > 1:
            length |= found.length
        is_settled = self._is_written_out(items, node.item) and None not in kept
        value = tuple(kept) if is_settled else None
        return Basis(secrets | items.secrets, length, found.zones, value, found.could_be)

    def _is_written_out(self, items: Basis, item: ir.Local) -> bool:
        """Seats and zones are taken one at a time, since each has secrets of its own."""
        is_few = items.value is not None and len(items.value) <= limits.PLAYERS
        return is_few and item.type.kind in (Kind.SEAT, Kind.ZONE, Kind.NUMBER)

    def _items(self, items: Basis, item: ir.Local) -> list[Basis]:
        if self._is_written_out(items, item):
            return [exactly(each, item.type).given(items.secrets) for each in items.value]
        return [items._replace(value=None, origin=None)]

    # Statements

    def _block(self, block: ir.Block, call: _Call, control: Secrets) -> None:
        """`control` has the secrets that decide whether the block runs."""
        for node in block:
            self._spend(1)
            self._statement(node, call, control | call.returned | call.left_loop | call.abandoned)

    def _statement(self, node: ir.Statement, call: _Call, control: Secrets) -> None:
        match node:
            case ir.Assign(_, local, value, True):
                self._bind(local, self._value(value, call), call)
            case ir.Assign(_, local, value):
                call.path.values[local] = self._value(value, call).given(control)
            case ir.Do():
                self._do(node, call, control)
            case ir.If(_, test, body, otherwise):
                found = self._value(test, call)
                ways = [body, otherwise]
                if found.value is not None:
                    ways = [body if found.value else otherwise]
                under = control | found.secrets
                self._branch(call, [partial(self._block, way, call, under) for way in ways])
            case ir.For():
                self._for(node, call, control)
            case ir.Loop(_, body):
                self._repeat(call, partial(self._block, body, call, control))
            case ir.Break():
                call.left_loop |= control
            case ir.Return(_, value):
                call.answers += [self._value(value, call).given(control)] if value else []
                call.returned |= control
            case ir.Require(_, test):
                call.answers.append(Basis().given(control | self._value(test, call).secrets))
            case ir.Triggers(_, body):
                self._block(body, call, control)
            case ir.Invoke():
                self._invoke(node, call, control)
            case ir.Happens(_, before, after, operands):
                given = [self._value(each, call) for each in operands]
                # In a `together` the triggers run apart from the lines that stand for them.
                for rule in filter(None, (before, after)):
                    self._run(rule, given, _Call(call.path), control)
            case ir.Ask():
                self._ask(node, call, control)

    def _bind(self, local: ir.Local, basis: Basis, call: _Call) -> None:
        if not basis.origin and (basis.secrets or basis.zones):
            basis = basis._replace(origin=local)
            call.path = call.path._replace(shown=call.path.shown - {local})
        call.path.values[local] = basis

    def _show(self, basis: Basis, call: _Call) -> None:
        if basis.origin:
            call.path = call.path._replace(shown=call.path.shown | {basis.origin})

    def _branch(self, call: _Call, ways: Sequence[Callable[[], object]]) -> None:
        start, ends = call.path, []
        for way in ways:
            call.path = start._replace(values=start.values.copy())
            way()
            ends.append(call.path)
        call.path = self._joined(ends)

    def _joined(self, paths: Sequence[_Path]) -> _Path:
        values: dict[ir.Local, Basis] = {}
        for path in paths:
            self._spend(len(path.values) // 20)
            for local, basis in path.values.items():
                if values.setdefault(local, basis) is not basis:
                    values[local] = either(values[local], basis)
        shown = frozenset.intersection(*(path.shown for path in paths))
        return _Path(values, shown, frozenset[str]().union(*(path.untold for path in paths)))

    def _repeat(self, call: _Call, once: Callable[[], None]) -> None:
        outer, before = call.left_loop, None
        while before != (now := (call.path, call.returned, call.left_loop, call.abandoned)):
            before = now
            self._branch(call, [once, lambda: None])
        call.left_loop = outer

    def _for(self, node: ir.For, call: _Call, control: Secrets) -> None:
        items = self._value(node.items, call)
        shows_each = []

        def once() -> None:
            self._bind(node.item, items._replace(value=None, origin=None), call)
            self._block(node.body, call, control | items.length)
            shows_each.append(node.item in call.path.shown)

        self._repeat(call, once)
        if all(shows_each) and not any(isinstance(x, ir.Break) for x in walk(node.body)):
            self._show(items, call)

    def _do(self, node: ir.Do, call: _Call, control: Secrets) -> None:
        operation, operands = node.operation, node.operands
        given = [self._value(each, call) for each in operands]
        if operation in _MOVES:
            self._moved(node, given[0], given[1], call)
        elif operation is ops.REVEAL and _is_everyone(operands[1]):
            self._show(given[0], call)
        elif operation is ops.SAY and _is_everyone(operands[0]):
            for value in given[2:]:
                self._show(value, call)
        elif operation is ops.BEGIN_TURN:
            self._show(given[0], call)
            call.path = call.path._replace(untold=frozenset())
        elif operation is ops.ABANDON:
            call.abandoned |= control
        elif operation is ops.CANCEL:
            call.cancelled |= control
        elif operation is ops.UNCANCEL:
            call.cancelled = NO_SECRETS

    def _moved(self, move: ir.Do, cards: Basis, target: Basis, call: _Call) -> None:
        match move:
            case ir.Do(_, ops.ATTACH) | ir.Do(_, ops.PLACE, (*_, ir.Const(True))):
                self._show(cards, call)
            case _ if self._dependence.is_open(target):
                self._show(cards, call)

    def _invoke(self, node: ir.Invoke, call: _Call, control: Secrets) -> None:
        given = [self._value(each, call) for each in node.operands]
        if node.manner is ir.Manner.PROBE:
            return
        if node.key is None:
            rule = node.rules[0]
            if node.manner is ir.Manner.ACTION and rule.name in self._card_names:
                control = control.union(*map(self._dependence.faces, given[1:2]))
            # The checker's rule for a move with triggers and bans has the card and its target last.
            if rule not in self._moves:
                self._moves[rule] = None if rule.name else _move_in(rule)
            if move := self._moves[rule]:
                self._moved(move, given[-2], given[-1], call)
                given = [_as_it_stands(each, call.path) for each in given]
            self._run(rule, given, call, control, node.manner)
            return
        control |= self._value(node.key, call).secrets
        ways: list[Callable[[], object]] = [lambda: None]
        for face, rule in node.rules.items():
            operands, under = given, control
            if LISTENING in given[0].zones:
                cards = self._layout.faces[face].cards
                live = self._layout.listeners.get(cards[0], ()) if cards else ()
                operands = [this := given[0]._replace(zones=frozenset(live)), *given[1:]]
                under |= self._dependence.faces(this)
            ways.append(partial(self._run, rule, operands, call, under, node.manner))
        self._branch(call, ways)

    def _run(
        self,
        rule: ir.Rule,
        operands: Sequence[Basis],
        call: _Call,
        control: Secrets,
        manner: ir.Manner = ir.Manner.PLAIN,
    ) -> None:
        path, control = call.path, _still_secret(control, call.path)
        # No showing of a card can undo a secret like this one, so the others make no difference.
        control = UNTOLD if control >= UNTOLD else control
        origins = {operand.origin for operand in operands} | {secret.card for secret in control}
        if not self._is_eventful(rule):
            if not any(origins):
                return
            control = NO_SECRETS
        done = self._call(rule, operands, control, path.untold)
        shown = path.shown | {origin for origin in done.path.shown if origin in origins}
        call.path = _Path(path.values, shown, done.path.untold)
        # A ban's answer comes up through the rules that try each of its lines.
        call.answers += done.answers[:1] and [either(*done.answers)]
        call.cancelled |= done.cancelled
        if manner is not ir.Manner.ACTION:
            call.abandoned |= done.abandoned

    def _is_eventful(self, rule: ir.Rule) -> bool:
        """Whether it can ask, refuse or stop anything."""
        if rule not in self._eventful:
            self._eventful[rule] = False
            for node in reach(rule.body):
                self._spend(0.1)
                stops = isinstance(node, ir.Do) and node.operation in (ops.ABANDON, ops.CANCEL)
                if stops or isinstance(node, ir.Ask | ir.Require):
                    self._eventful[rule] = True
                    break
        return self._eventful[rule]

    def _ask(self, node: ir.Ask, call: _Call, control: Secrets) -> None:
        verbs = frozenset(x.verb for x in node.options if not x.rule and not x.secret)
        untold = call.path.untold
        earlier = self.questions.get(node, (True,) * len(node.prompt.operands))
        self._show(self._value(node.seat, call), call)
        if _still_secret(control, call.path) or verbs & untold:
            self.questions[node], untold = None, untold | verbs
        elif earlier is not None:
            values = (self._value(each, call) for each in node.prompt.operands)
            self.questions[node] = tuple(
                was and not value.secrets for was, value in zip(earlier, values, strict=True)
            )
        else:
            untold |= verbs
        call.path = call.path._replace(untold=untold)
        ways = [partial(self._option, option, call, control) for option in node.options]
        self._branch(call, [*ways, partial(self._block, node.otherwise, call, control)])

    def _option(self, option: ir.Option, call: _Call, control: Secrets) -> None:
        if option.rule and option.action != "react":
            # The move names its action, so everyone knows which lines these are.
            control, call.path = NO_SECRETS, call.path._replace(untold=frozenset())
        for line in option.leading:
            if isinstance(line, ir.Assign):
                self._bind(line.local, self._value(line.value, call), call)
            elif isinstance(line, ir.Pick):
                # A move names what it picks, but for cards that are out of sight.
                items = self._value(line.items, call)
                zones = self._dependence.all_zones if ANYWHERE in items.zones else items.zones
                picked = Basis(zones=zones, could_be=self._copies_for(line) or items.could_be)
                is_unplaced = items.secrets and not zones and line.item.type.kind == Kind.CARD
                self._bind(line.item, picked.given(items.secrets) if is_unplaced else picked, call)
                if option.action == "react" and line is option.leading[0]:
                    control |= self._dependence.faces(call.path.values[line.item])
        stops = call.abandoned, call.cancelled
        self._block(option.body, call, control)
        if option.action == "react":
            # A reaction is made at the table, so it is no secret what stopped the event.
            call.abandoned, call.cancelled = stops

    def _copies_for(self, pick: ir.Pick) -> frozenset[int] | None:
        """An action that plays a card has an option for each face."""
        match pick.items:
            case ir.Each(test=ir.Op(ops.IS, (_, ir.Const(face)))) if pick.playable:
                return frozenset(self._layout.faces[face].cards)
        return None

    def _spend(self, effort: float) -> None:
        self._effort -= effort
        if self._effort < 0:
            raise TooIntricate


def _as_it_stands(basis: Basis, path: _Path) -> Basis:
    """Without the secrets that have come out since."""
    if basis.origin in path.shown:
        return Basis(value=basis.value, could_be=basis.could_be)
    if not basis.secrets:
        return basis
    secrets = _still_secret(basis.secrets, path)
    return basis._replace(secrets=secrets, length=basis.length & secrets)


def _still_secret(secrets: Secrets, path: _Path) -> Secrets:
    return frozenset(secret for secret in secrets if secret.card not in path.shown)


def _is_everyone(seats: ir.Expr) -> bool:
    return isinstance(seats, ir.Const) and seats.value is None


def _move_in(rule: ir.Rule) -> ir.Do | None:
    moves = (x for x in walk(rule.body) if isinstance(x, ir.Do) and x.operation in _MOVES)
    return next((move for move in moves if move.operands[:2] == rule.parameters[-2:]), None)
