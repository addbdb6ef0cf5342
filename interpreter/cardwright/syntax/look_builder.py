"""The part of the builder that makes the `table` block."""

from typing import Any

from lark import Token

from cardwright.diagnostics import Span
from cardwright.syntax import nodes as n
from cardwright.syntax.rule_text import RuleText

_Names = tuple[n.Name, ...]


class LookBuilder(RuleText):
    def table_look(self, span: Span, doc: str | None, *lines: Any) -> n.TableLook:
        return n.TableLook(lines, span=span)

    def figure_word(self, span: Span, word: Token) -> str:
        return str(word)

    def figure(self, span: Span, verb: str, label: n.String, *parts: Any) -> n.Figure:
        per, value, test = parts
        if isinstance(value, n.String):
            written = value.span.line_text[value.span.column - 1 : value.span.end - 1]
            value = self.message(value.span, Token("STRING", written))
        return n.Figure(verb, label, per, value, test, span=span)

    def names(self, span: Span, *names: n.Name) -> _Names:
        return names

    def hide(self, span: Span, *subjects: n.Name | n.String) -> n.Look:
        return n.Look("hide", subjects, span=span)

    def unhide(self, span: Span, subjects: _Names) -> n.Look:
        return n.Look("show", subjects, span=span)

    def lay(self, span: Span, zones: _Names, shape: n.Name, *parts: Any) -> n.Look:
        spread, over, *key = parts
        return n.Look("lay", zones, (*filter(None, key),), shape, spread, over, span=span)

    def sort(self, span: Span, zones: _Names, *keys: n.Expr) -> n.Look:
        return n.Look("sort", zones, keys, span=span)

    def sideways(self, span: Span, variables: _Names) -> n.Look:
        return n.Look("turn", variables, span=span)

    def mark(self, span: Span, zones: _Names) -> n.Look:
        return n.Look("mark", zones, span=span)
