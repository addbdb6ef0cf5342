"""The expressions of a scenario: checked against its game, and compiled when first needed."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from attrs import frozen

from cardwright import ir, limits
from cardwright.check import expressions, names
from cardwright.check.conversions import fit, settled
from cardwright.check.scope import Scope
from cardwright.diagnostics import RulebookError, Span, failure
from cardwright.engine import readings
from cardwright.engine import values as t
from cardwright.engine.code import Function
from cardwright.engine.state import State
from cardwright.engine.values import Kind
from cardwright.game import Game, checker_for, compiled
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n
from cardwright.syntax import scenario_nodes as sn

_RULE = "the scenario"


@frozen
class Term:
    type: t.Type
    value: Callable[[State], Any]


class Listed(NamedTuple):
    """A card in a list. `card` is 0 when any copy will do, and `host` is a face."""

    face: int
    card: int
    host: int
    span: Span


class Terms:
    def __init__(self, game: Game) -> None:
        self._game, self._checker = game, checker_for(game)
        self.layout = self._checker.layout
        self.scope = Scope(self._checker, _RULE)
        self._kept: dict[ir.Local, Any] = {}

    def stop_on_errors(self) -> None:
        found = [each for each in self._checker.report.diagnostics() if each.severity == "error"]
        if found:
            raise RulebookError(found)

    def error(self, message: str, span: Span, hint: str = "") -> None:
        self.scope.error(message, span, hint)

    def is_free(self, node: n.Expr, word: str) -> bool:
        """Whether this is a word of scenarios that the game has not taken for itself."""
        return node == n.Name(word, span=node.span) and not names.is_known(self.scope, word)

    def lower(self, node: n.Expr) -> ir.Expr:
        return settled(self.scope, expressions.lower(self.scope, node))

    def term(self, node: n.Expr, wanted: t.Type, role: str = "this") -> Term:
        return self.compiled(expressions.typed(self.scope, node, wanted, role), node.span)

    def compiled(self, value: ir.Expr, span: Span) -> Term:
        if isinstance(value, ir.Const):
            constant = value.value
            return Term(value.type, lambda state: constant)
        locals_ = tuple(self._kept)

        @cache
        def function() -> Function:
            rule = ir.Rule(_RULE, span, locals_, [ir.Return(span, value)])
            rule.result = value.type
            return compiled(self._game, rule)

        return Term(
            value.type,
            lambda state: readings.evaluate(state, function(), *map(self._kept.get, locals_)),
        )

    def keep(self, step: sn.Keep) -> Callable[[State], None]:
        term = self.compiled(self.lower(step.value), step.value.span)
        local = ir.Local(term.type)
        self.scope.bind(step.name, local)
        self._kept[local] = term.type.blank
        return lambda state: self._kept.update({local: apart(term.type, term.value(state))})

    def variable(self, node: n.Expr) -> tuple[t.Type, Term] | None:
        """A variable's type and slot, if this is one."""
        found = self.lower(node)
        if isinstance(found, ir.Op) and found.operation is ops.VARIABLE:
            return found.type, self.compiled(found.operands[0], node.span)
        return None

    def face(self, name: n.String) -> int:
        return self._checker.constants.face(name.text, name.span)

    def cards(self, entries: Sequence[sn.Entry]) -> Callable[[State], list[Listed]]:
        parts = [self._entry(entry) for entry in entries]

        def listed(state: State) -> list[Listed]:
            found: list[Listed] = []
            for entry, part in zip(entries, parts, strict=True):
                found += part(state)
                if len(found) > limits.CARDS:
                    raise failure(f"a game has at most {limits.CARDS:,} cards", entry.span)
            return found

        return listed

    def _entry(self, entry: sn.Entry) -> Callable[[State], list[Listed]]:
        span, host = entry.span, self.face(entry.host) if entry.host else 0
        if entry.value is None:
            self.error('"the rest" has no meaning here', span, 'it goes in "given ZONE: ..."')
            return lambda state: []
        if isinstance(entry.value, n.Name) and entry.value.text in self._checker.constants.faces:
            self.error("a card's name goes in quotes", span, f'write "{entry.value.text}"')
            return lambda state: []
        if not 0 < entry.copies <= limits.CARDS:
            self.error(f"the number of copies must be from 1 to {limits.CARDS:,}", span)
        value = self.lower(entry.value)
        by_name = value.type.kind in (Kind.TEXT, Kind.NAME)
        wanted = t.NAME._replace(depth=min(value.type.depth, 1)) if by_name else t.CARDS
        term = self.compiled(fit(self.scope, value, wanted, span), span)
        face_of = self.layout.face_of
        return lambda state: [
            Listed(item, 0, host, span) if by_name else Listed(face_of[item], item, host, span)
            for item in ([*term.value(state)] if wanted.depth else [term.value(state)])
            * entry.copies
            if item
        ]


def apart(kind: t.Type, value: Any) -> Any:
    """A copy of a value. A zone's own list would go on changing with the game."""
    return tuple(apart(kind.item, item) for item in value) if kind.depth else value


def with_hosts(listed: list[Listed]) -> list[Listed]:
    """`"Stasis" on "Gridlock"` lists Gridlock too, unless it is listed by itself."""
    present = {card.face for card in listed if not card.host}
    missing = {card.host: card.span for card in listed if card.host and card.host not in present}
    return listed + [Listed(face, 0, 0, span) for face, span in missing.items()]
