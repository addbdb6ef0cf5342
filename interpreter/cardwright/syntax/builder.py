"""Lark's parse tree to nodes: one method for each named alternative of the grammar."""

import re
from typing import Any

from attrs import evolve
from lark import Token
from lark.tree import Meta
from lark.visitors import Transformer_NonRecursive

from cardwright.diagnostics import Span, failure
from cardwright.syntax import nodes as n
from cardwright.syntax.ability_text import AbilityText
from cardwright.syntax.look_builder import LookBuilder
from cardwright.syntax.rule_text import ESCAPE, Body

_CELL = re.compile(r"\|((?:\\.?|[^\\|])*)")
#: The first word of a line below `cards ... from`, and the text and names after it.
_ReadingLine = tuple[str, list[Any]]


class _Declarations(AbilityText, LookBuilder):
    """Builds declarations."""

    def game(self, span: Span, title: Any, doc: str | None, *settings: Any) -> n.Header:
        return n.Header("game", _name(title), None, doc or "", settings, span=span)

    def variant(self, span: Span, title: Any, base: Any, doc: str | None) -> n.Header:
        return n.Header("variant", _name(title), _name(base), doc or "", span=span)

    def library(self, span: Span, title: Any, doc: str | None) -> n.Header:
        return n.Header("library", _name(title), None, doc or "", span=span)

    def use(self, span: Span, *modules: n.Name | n.String) -> n.Use:
        return n.Use(modules, span=span)

    def patch(self, span: Span, verb: Token, definition: Any) -> n.Declaration:
        if isinstance(definition, n.Face | n.TableLook):
            return evolve(definition, verb=str(verb), span=span)
        return n.Patch(str(verb), definition, span=span)

    def remove(self, span: Span, kind: n.Name, title: Any, *parts: Any) -> n.Remove:
        return n.Remove(kind, _name(title), *parts, span=span)

    def face(self, span: Span, subject: Any, *lines: n.FaceLine) -> n.Face:
        return n.Face(subject, lines, span=span)

    def remove_face(self, span: Span, subject: Any) -> n.Face:
        return n.Face(subject, (), "remove", span=span)

    def face_line(self, span: Span, key: n.Name, about: Any, *values: Any) -> n.FaceLine:
        return n.FaceLine(key, about, values, span=span)

    def players(self, span: Span, fewest: n.Number, most: Any, usual: Any) -> n.Players:
        return n.Players(fewest.value, (most or fewest).value, (usual or fewest).value, span=span)

    def goal(self, span: Span, *phrases: n.Name) -> n.Goal:
        return n.Goal(phrases, span=span)

    def phrase(self, span: Span, *words: Token) -> n.Name:
        return n.Name(" ".join(words), span=span)

    def option(self, span: Span, name: n.Name, kind: Any, value: n.Expr, doc: Any) -> n.Option:
        return n.Option(name, kind, value, doc or "", span=span)

    def enum(self, span: Span, name: n.Name, *rest: Any) -> n.Enum:
        values = tuple(value for value, _ in rest[:-1])
        printed = tuple((value.text, text) for value, text in rest[:-1] if text)
        return n.Enum(name, values, rest[-1] or "", printed, span=span)

    def enum_value(self, span: Span, *parts: Any) -> tuple[Any, ...]:
        return parts

    def card_type(self, span: Span, name: n.Name, *rest: Any) -> n.CardType:
        return n.CardType(name, tuple(filter(None, rest[:-1])), rest[-1] or "", span=span)

    def field(self, span: Span, *parts: Any) -> n.Field:
        return n.Field(*parts, span=span)

    def zone(self, span: Span, *parts: Any) -> n.Zone:
        name, per, number, traits, seen, more, doc = parts
        if more and more.text != "may be face down":
            hint = 'only "may be face down" can follow a comma; the other words take none'
            raise failure(f'"{more.text}" means nothing here', more.span, hint)
        return n.Zone(name, per, number, traits, seen and seen[1], doc or "", more, span=span)

    def variable(self, span: Span, *parts: Any) -> n.Variable:
        name, per, number, kind, value, *rest, doc = parts
        said: dict[str, Any] = dict(
            part if isinstance(part, tuple) else ("traits", part) for part in rest
        )
        if len(said) < len(rest):
            raise failure("this variable says the same kind of thing twice", span, "keep one")
        traits, seen, drawn = (said.get(key) for key in ("traits", "seen", "drawn"))
        return n.Variable(name, per, kind, value, traits, seen, drawn, doc or "", number, span=span)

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
                    raise failure(f"this card states its {key} twice", node.span, "keep one")
        return n.Card(n.Name("", span=span), values=values, span=span, **said)

    def card(self, span: Span, title: n.String, settings: Any, doc: Any, *members: Any) -> n.Card:
        card = settings or n.Card(_name(title), span=span)
        declared = tuple(each for each in members if isinstance(each, n.Zone | n.Variable))
        blocks = tuple(each for each in members if not isinstance(each, n.Zone | n.Variable))
        card = evolve(card, members=blocks, declarations=declared)
        return evolve(card, name=_name(title), doc=doc or "", span=span)

    def table(self, span: Span, shared: n.Card, only_if: n.Expr | None, *rest: Any) -> n.Table:
        shared = evolve(shared, only_if=only_if)
        if isinstance(rest[0], n.String):
            return n.Table(shared, (), rest[0], _reading(span, rest[1:]), span=span)
        return n.Table(shared, rest, None, n.Reading(span=span), span=span)

    def reading(self, span: Span, word: Token, *parts: Any) -> _ReadingLine:
        return str(word), [part for part in parts if isinstance(part, n.Node)]

    def row(self, span: Span, token: Token) -> tuple[n.Cell, ...]:
        found = list(_CELL.finditer(token))
        if found[-1][1].strip()[:1] in "#":
            found.pop()
        cells = []
        for cell in found:
            text = cell[1].strip()
            start = span.column + cell.start(1) + (cell[1].find(text) if text else 0)
            place = evolve(span, column=start, end=start + len(text))
            cells.append(n.Cell(ESCAPE.sub(r"\1", text), span=place))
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

    def live_face_down(self, span: Span, *zones: n.Name) -> tuple[n.Name, ...]:
        return tuple(evolve(zone, text=zone.text + n.FACE_DOWN) for zone in zones)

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
        span = self.at(meta.line, meta.column, 0)
        return evolve(span, end=len(span.line_text.rstrip()) + 1, through=self._end(meta, span))

    def _end(self, meta: Meta, start: Span) -> tuple[int, int]:
        """Lark's end of a block takes in the blank lines, comments and indentation after it."""
        lines = self._source.lines
        last = min(self._line + meta.end_line - 1, len(lines))
        text = lines[last - 1][: meta.end_column - 1]
        while last > start.line and text.lstrip()[:1] in "#":
            last -= 1
            text = lines[last - 1]
        return last, len(text.rstrip()) + 1


class Transformer(Transformer_NonRecursive[Token, Any]):
    """Hands each branch of the tree, with its place, to the builder's method of that name."""

    def __init__(self, builder: Builder) -> None:
        super().__init__(visit_tokens=False)
        self._builder = builder

    def __default__(self, data: str, children: list[Any], meta: Meta) -> Any:
        return getattr(self._builder, data)(self._builder.span(meta), *children)


def _reading(span: Span, lines: tuple[_ReadingLine, ...]) -> n.Reading:
    reading = n.Reading(span=span)
    for word, parts in lines:
        if word == "column":
            reading = evolve(reading, columns=(*reading.columns, (parts[0], parts[1])))
        elif word == "ignore" and parts:
            reading = evolve(reading, ignored=(*reading.ignored, *parts))
        elif word == "ignore":
            reading = evolve(reading, ignores_others=True)
        elif getattr(reading, word):
            hint = 'keep one; each "cards" line reads one table'
            raise failure(f"this table states its {word} twice", parts[0].span, hint)
        else:
            reading = evolve(reading, **{word: parts[0]})
    return reading


def _name(title: n.Name | n.String) -> n.Name:
    return n.Name(title.text, span=title.span)
