"""Lark's parse tree to nodes: one method for each named alternative of the grammar."""

import inspect
import re
from collections.abc import Callable
from typing import Any

from attrs import evolve
from lark import Token
from lark.tree import Meta
from lark.visitors import Transformer_NonRecursive

from cardwright import limits
from cardwright.diagnostics import Source, Span, failure
from cardwright.syntax import nodes as n

_ESCAPE = re.compile(r"\\([\\\"“”{}|])")
_MESSAGE_PART = re.compile(r"((?:\\.|[^\\{}])+)|\{([^{}]*)\}|(.)")
_CELL = re.compile(r"\|((?:\\.?|[^\\|])*)")

Body = tuple[str, n.Block]


class _Lines:
    """Builds expressions and statements."""

    def __init__(
        self, source: Source, line: int, column: int, parse: Callable[[str, Span], n.Expr]
    ) -> None:
        self._source, self._line, self._column, self._parse = source, line, column, parse

    def name(self, span: Span, token: Token) -> n.Name:
        return n.Name(str(token), span=span)

    def number(self, span: Span, token: Token) -> n.Number:
        if len(token) > 20 or int(token) > limits.NUMBER:
            raise failure(f"a number can be at most {limits.NUMBER:,}", span)
        return n.Number(int(token), span=span)

    def negative(self, span: Span, number: n.Number) -> n.Number:
        return n.Number(-number.value, span=span)

    def string(self, span: Span, token: Token) -> n.String:
        return n.String(_ESCAPE.sub(r"\1", token[1:-1]), span=span)

    def doc(self, span: Span, token: Token) -> str:
        return inspect.cleandoc(token[3:-3]).strip()

    def message(self, span: Span, token: Token) -> n.Message:
        parts: list[str | n.Expr] = []
        for part in _MESSAGE_PART.finditer(token[1:-1]):
            start = span.column + 1 + part.start()
            if part[1]:
                parts.append(_ESCAPE.sub(r"\1", part[1]))
            elif part[2] and part[2].strip():
                code = part[2].replace('\\"', '"')
                parts.append(self._parse(code, evolve(span, column=start + 1)))
            else:
                hint = "write {name} to show a value, or \\{ for the brace itself"
                raise failure("this brace holds no value", evolve(span, column=start, end=0), hint)
        return n.Message(tuple(parts), span=span)

    def binary(self, span: Span, left: n.Expr, *rest: Any) -> n.Operation:
        return n.Operation(" ".join(rest[:-1]), (left, rest[-1]), span=span)

    def unary(self, span: Span, operator: Token, operand: n.Expr) -> n.Expr:
        if operator == "-" and isinstance(operand, n.Number):
            return n.Number(-operand.value, span=span)
        return n.Operation(str(operator), (operand,), span=span)

    def range(self, span: Span, *ends: n.Expr) -> n.Operation:
        return n.Operation("to", ends, span=span)

    def if_else(self, span: Span, *parts: n.Expr) -> n.Operation:
        return n.Operation("if", parts, span=span)

    def list(self, span: Span, *items: n.Expr) -> n.Operation:
        return n.Operation("list", items, span=span)

    def index(self, span: Span, *parts: n.Expr) -> n.Operation:
        return n.Operation("index", parts, span=span)

    def call(self, span: Span, name: n.Name, *arguments: n.Expr) -> n.Call:
        return n.Call(name, arguments, span=span)

    def named(self, span: Span, name: n.Name, value: n.Expr) -> n.Operation:
        return n.Operation("named", (name, value), span=span)

    def member_of(self, span: Span, owner: n.Expr, name: n.Name) -> n.Member:
        return n.Member(owner, name, span=span)

    def comprehension(self, span: Span, *parts: Any) -> n.Comprehension:
        return n.Comprehension(*parts, span=span)

    def type(self, span: Span, name: n.Name) -> n.TypeName:
        return n.TypeName(name.text, span=span)

    def list_type(self, span: Span, item: n.TypeName) -> n.TypeName:
        return evolve(item, depth=item.depth + 1)

    def body(self, span: Span, doc: str | None, *statements: n.Statement) -> Body:
        return doc or "", statements

    def block(self, span: Span, *statements: n.Statement) -> n.Block:
        return statements

    def conditional(self, span: Span, test: n.Expr, body: n.Block, other: n.Block | None) -> n.If:
        return n.If(test, body, other or (), span=span)

    def for_each(self, span: Span, name: n.Name, items: n.Expr, body: n.Block) -> n.Compound:
        return n.Compound("for", items, body, name, span=span)

    def repeat(self, span: Span, times: n.Expr | None, body: n.Block) -> n.Compound:
        return n.Compound("repeat times" if times else "repeat", times, body, span=span)

    def repeat_while(self, span: Span, test: n.Expr, body: n.Block) -> n.Compound:
        return n.Compound("repeat while", test, body, span=span)

    def repeat_until(self, span: Span, test: n.Expr, body: n.Block) -> n.Compound:
        return n.Compound("repeat until", test, body, span=span)

    def turn(self, span: Span, seat: n.Expr, body: n.Block) -> n.Compound:
        return n.Compound("turn", seat, body, span=span)

    def together(self, span: Span, body: n.Block) -> n.Compound:
        return n.Compound("together", None, body, span=span)

    def may(self, span: Span, seat: Any, offer: n.Message, body: n.Block, other: Any) -> n.May:
        return n.May(seat, offer, body, other or (), span=span)

    def secretly(self, span: Span, *parts: Any) -> n.Secretly:
        return n.Secretly(*parts, span=span)

    def let(self, span: Span, *parts: Any) -> n.Let:
        return n.Let(*parts, span=span)

    def call_statement(self, span: Span, call: n.Expr) -> n.Command:
        return n.Command("call", (call,), span=span)

    def set(self, span: Span, target: n.Expr, value: n.Expr) -> n.Command:
        return n.Command("set", (target, value), span=span)

    def add(self, span: Span, value: n.Expr, target: n.Expr) -> n.Command:
        return n.Command("add", (target, value), span=span)

    def subtract(self, span: Span, value: n.Expr, target: n.Expr) -> n.Command:
        return n.Command("subtract", (target, value), span=span)

    def require(self, span: Span, test: n.Expr, reason: n.Message | None) -> n.Command:
        return n.Command("require", (test,), reason, span=span)

    def say(self, span: Span, message: n.Message, seats: n.Expr | None) -> n.Command:
        return n.Command("say", (seats,) if seats else (), message, span=span)

    def command(self, span: Span, *parts: Any) -> n.Command:
        words = " ".join(part for part in parts if isinstance(part, Token))
        return n.Command(words, tuple(p for p in parts if not isinstance(p, str)), span=span)

    def amount(self, span: Span, fewest: n.Expr, most: n.Expr | None) -> tuple[n.Expr, n.Expr]:
        return fewest, most or fewest

    def open_amount(self, span: Span, fewest: n.Expr) -> tuple[n.Expr, None]:
        return fewest, None

    def choice(self, span: Span, name: n.Name, amount: Any, items: n.Expr, *rest: Any) -> n.Choose:
        fewest, most = amount or (None, None)
        return n.Choose(name, items, fewest, most, *rest, span=span)

    def choose(self, span: Span, *parts: Any) -> n.Choose:
        choice: n.Choose = parts[-1]
        return evolve(choice, seat=parts[0] if len(parts) > 1 else None, span=span)

    def may_choose(self, span: Span, seat: n.Expr | None, choice: n.Choose) -> n.Choose:
        return evolve(choice, seat=seat, optional=True, span=span)

    def act(self, span: Span, phase: n.Name | None) -> n.Act:
        return n.Act(None, phase, span=span)

    def other_acts(self, span: Span, seat: n.Expr, phase: n.Name | None) -> n.Act:
        return n.Act(seat, phase, span=span)


class _Declarations(_Lines):
    """Builds declarations."""

    def game(self, span: Span, title: Any, doc: str | None, *settings: Any) -> n.Header:
        return n.Header("game", _name(title), None, doc or "", settings, span=span)

    def variant(self, span: Span, title: Any, base: Any, doc: str | None) -> n.Header:
        return n.Header("variant", _name(title), _name(base), doc or "", span=span)

    def library(self, span: Span, title: Any, doc: str | None) -> n.Header:
        return n.Header("library", _name(title), None, doc or "", span=span)

    def use(self, span: Span, *modules: n.Name | n.String) -> n.Use:
        return n.Use(modules, span=span)

    def patch(self, span: Span, verb: Token, definition: Any) -> n.Patch:
        return n.Patch(str(verb), definition, span=span)

    def remove(self, span: Span, kind: n.Name, title: Any, part: n.Name | None) -> n.Remove:
        return n.Remove(kind, _name(title), part, span=span)

    def players(self, span: Span, fewest: n.Number, most: Any, usual: Any) -> n.Players:
        return n.Players(fewest.value, (most or fewest).value, (usual or fewest).value, span=span)

    def goal(self, span: Span, *phrases: n.Name) -> n.Goal:
        return n.Goal(phrases, span=span)

    def phrase(self, span: Span, *words: Token) -> n.Name:
        return n.Name(" ".join(words), span=span)

    def option(self, span: Span, name: n.Name, kind: Any, value: n.Expr, doc: Any) -> n.Option:
        return n.Option(name, kind, value, doc or "", span=span)

    def enum(self, span: Span, name: n.Name, *rest: Any) -> n.Enum:
        return n.Enum(name, rest[:-1], rest[-1] or "", span=span)

    def card_type(self, span: Span, name: n.Name, *rest: Any) -> n.CardType:
        return n.CardType(name, tuple(filter(None, rest[:-1])), rest[-1] or "", span=span)

    def field(self, span: Span, *parts: Any) -> n.Field:
        return n.Field(*parts, span=span)

    def zone(self, span: Span, *parts: Any) -> n.Zone:
        name, per, number, traits, seen, doc = parts
        return n.Zone(name, per, number, traits, seen and seen[1], doc or "", span=span)

    def variable(self, span: Span, *parts: Any) -> n.Variable:
        name, per, kind, value, *rest, doc = parts
        said: dict[str, Any] = dict(
            part if isinstance(part, tuple) else ("traits", part) for part in rest
        )
        if len(said) < len(rest):
            raise failure("this variable says the same kind of thing twice", span)
        traits, seen, drawn = (said.get(key) for key in ("traits", "seen", "drawn"))
        return n.Variable(name, per, kind, value, traits, seen, drawn, doc or "", span=span)

    def seen_by(self, span: Span, seats: n.Expr) -> tuple[str, n.Expr]:
        return "seen", seats

    def drawn_from(self, span: Span, items: n.Expr) -> tuple[str, n.Expr]:
        return "drawn", items

    def kind_setting(self, span: Span, kind: n.Name, zone: n.Name | None) -> dict[str, Any]:
        return {"kind": kind, "zone": zone} if zone else {"kind": kind}

    def zone_setting(self, span: Span, zone: n.Name) -> dict[str, Any]:
        return {"zone": zone}

    def copies_setting(self, span: Span, copies: n.Expr) -> dict[str, Any]:
        return {"copies": copies}

    def field_setting(self, span: Span, name: n.Name, value: n.Expr) -> dict[str, Any]:
        return {"values": ((name, value),)}

    def settings(self, span: Span, *settings: dict[str, Any]) -> n.Card:
        values = tuple(pair for setting in settings for pair in setting.pop("values", ()))
        said: dict[str, Any] = {}
        for setting in settings:
            for key, node in setting.items():
                if key == "kind" and key in said:
                    hint = f'a field needs its value after it, as in "{node.text} 3"'
                    raise failure(f'"{node.text}" stands alone', node.span, hint)
                if said.setdefault(key, node) is not node:
                    raise failure(f"this card states its {key} twice", node.span)
        return n.Card(n.Name("", span=span), values=values, span=span, **said)

    def card(self, span: Span, title: n.String, settings: Any, doc: Any, *members: Any) -> n.Card:
        card = settings or n.Card(_name(title), span=span)
        return evolve(card, name=_name(title), doc=doc or "", members=members, span=span)

    def table(self, span: Span, shared: n.Card, only_if: n.Expr | None, *rest: Any) -> n.Table:
        shared = evolve(shared, only_if=only_if)
        if isinstance(rest[0], n.String):
            return n.Table(shared, (), rest[0], span=span)
        return n.Table(shared, rest, None, span=span)

    def row(self, span: Span, token: Token) -> tuple[n.Cell, ...]:
        found = list(_CELL.finditer(token))
        if found[-1][1].strip()[:1] in "#":
            found.pop()
        cells = []
        for cell in found:
            text = cell[1].strip()
            start = span.column + cell.start(1) + (cell[1].find(text) if text else 0)
            place = evolve(span, column=start, end=start + len(text))
            cells.append(n.Cell(_ESCAPE.sub(r"\1", text), span=place))
        return tuple(cells)

    def parameters(self, span: Span, *fields: n.Field) -> tuple[n.Field, ...]:
        return fields

    def formula(self, span: Span, name: n.Name, fields: Any, value: n.Expr, doc: Any) -> n.Routine:
        answer = n.Command("answer", (value,), span=value.span)
        return n.Routine("define", name, fields, doc or "", (answer,), span=span)

    def define(self, span: Span, name: n.Name, fields: Any, body: Body) -> n.Routine:
        return n.Routine("define", name, fields, *body, span=span)

    def effect(self, span: Span, name: n.Name, fields: Any, body: Body) -> n.Routine:
        return n.Routine("effect", name, fields, *body, span=span)

    def action(self, span: Span, name: n.Name, phase: n.Name | None, body: Body) -> n.Routine:
        return n.Routine("action", name, (), *body, phase, span=span)

    def setup(self, span: Span, body: Body) -> n.Routine:
        return self.effect(span, n.Name("setup", span=span), (), body)

    def play(self, span: Span, body: Body) -> n.Routine:
        return n.Routine("play", n.Name("play", span=span), (), *body, span=span)

    def card_action(self, span: Span, body: Body) -> n.Routine:
        return n.Routine("action", n.Name("action", span=span), (), *body, span=span)

    def card_effect(self, span: Span, name: n.Name, body: Body) -> n.Routine:
        return n.Routine("effect", name, (), *body, span=span)

    def rule(self, span: Span, name: n.Name, doc: str | None, *members: Any) -> n.Rule:
        return n.Rule(name, doc or "", members, span=span)

    def live(self, span: Span, *zones: n.Name) -> tuple[n.Name, ...]:
        return zones

    def timing(self, span: Span, *words: Token) -> str:
        return " ".join(words)

    def trigger(self, span: Span, zones: Any, *parts: Any) -> n.Trigger:
        timing, event, test, (doc, body) = parts
        return n.Trigger(zones or (), timing, event, test, doc, body, span=span)

    def forbid(self, span: Span, zones: Any, *parts: Any) -> n.Forbid:
        return n.Forbid(zones or (), *parts, span=span)


class Builder(_Declarations):
    """Builds the nodes of a piece of text that starts at a given line and column of its file."""

    def at(self, line: int, column: int, end: int) -> Span:
        shift = self._column - 1
        return Span(self._source, self._line + line - 1, column + shift, end and end + shift)

    def span(self, meta: Meta) -> Span:
        if meta.empty:
            return self.at(1, 1, 0)
        if meta.end_line == meta.line:
            return self.at(meta.line, meta.column, meta.end_column)
        # Lark's end overshoots on a block, and one line is all that a message shows.
        span = self.at(meta.line, meta.column, 0)
        return evolve(span, end=len(span.line_text.rstrip()) + 1)


class Transformer(Transformer_NonRecursive[Token, Any]):
    """Hands each branch of the tree, with its place, to the builder's method of that name."""

    def __init__(self, builder: Builder) -> None:
        super().__init__(visit_tokens=False)
        self._builder = builder

    def __default__(self, data: str, children: list[Any], meta: Meta) -> Any:
        return getattr(self._builder, data)(self._builder.span(meta), *children)


def _name(title: n.Name | n.String) -> n.Name:
    return n.Name(title.text, span=title.span)
