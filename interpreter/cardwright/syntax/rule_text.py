"""The part of the builder that makes expressions and statements."""

import inspect
import re
from collections.abc import Callable
from typing import Any

from attrs import evolve
from lark import Token

from cardwright import limits
from cardwright.diagnostics import Source, Span, failure
from cardwright.syntax import nodes as n

ESCAPE = re.compile(r"\\([\\\"“”{}|])")
_MESSAGE_PART = re.compile(r"((?:\\.|[^\\{}])+)|\{([^{}]*)\}|(.)")

Body = tuple[str, n.Block]


class RuleText:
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
        return n.String(ESCAPE.sub(r"\1", token[1:-1]), span=span)

    def doc(self, span: Span, token: Token) -> str:
        return inspect.cleandoc(token[3:-3]).strip()

    def message(self, span: Span, token: Token) -> n.Message:
        parts: list[str | n.Expr] = []
        for part in _MESSAGE_PART.finditer(token[1:-1]):
            start = span.column + 1 + part.start()
            if part[1]:
                parts.append(ESCAPE.sub(r"\1", part[1]))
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

    def facing(self, span: Span, card: n.Expr, *words: Token) -> n.Operation:
        is_down = ("down" in words) != ("not" in words)
        return n.Operation("is face down" if is_down else "is face up", (card,), span=span)

    def underside(self, span: Span, zone: n.Expr) -> n.Operation:
        return n.Operation("face down", (zone,), span=span)

    def countdown(self, span: Span, *ends: n.Expr) -> n.Operation:
        return n.Operation("down to", ends, span=span)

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

    def optional_type(self, span: Span, name: n.Name, other: n.Name) -> n.TypeName:
        if other.text != "nothing":
            raise failure("a value has only one kind", other.span, 'only "or nothing" can follow')
        return n.TypeName(name.text, is_optional=True, span=name.span)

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

    def pause(self, span: Span, message: n.Message) -> n.Command:
        return n.Command("pause", (), message, span=span)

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

    def choice(self, span: Span, name: n.Name, amount: Any, *rest: Any) -> n.Choose:
        (fewest, most), (in_order, items, word, prompt) = amount or (None, None), rest
        if in_order and not amount:
            hint = f'say how many, as in "{name.text}: 2 in order"'
            raise failure("one thing has no order", name.span, hint)
        return n.Choose(name, items, fewest, most, word, prompt, in_order=bool(in_order), span=span)

    def in_order(self, span: Span) -> bool:
        return True

    until_done = in_order

    def choose(self, span: Span, *parts: Any) -> n.Choose:
        choice: n.Choose = parts[-1]
        return evolve(choice, seat=parts[0] if len(parts) > 1 else None, span=span)

    def may_choose(self, span: Span, seat: n.Expr | None, choice: n.Choose) -> n.Choose:
        return evolve(choice, seat=seat, optional=True, span=span)

    def act(self, span: Span, *parts: Any) -> n.Act:
        return self.other_acts(span, None, *parts)

    def other_acts(self, span: Span, seat: n.Expr | None, *parts: Any) -> n.Act:
        phase, until_done, prompt = parts
        return n.Act(seat, phase, bool(until_done), prompt, span=span)
