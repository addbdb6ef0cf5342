"""Telling a keyword from a name, so that a new keyword takes nobody's names away.

Where only one of the two can stand, the word is that. Where both can, both readings are followed
along the line until one of them fails. If neither does, the word is a name. So whatever parsed
before a keyword was added still parses, and means the same.

Likewise `else` at the start of a line is a statement's, unless it is indented further than a line
that cannot end without it.
"""

import re
from collections.abc import Iterator
from copy import copy
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput
from lark.parsers.lalr_analysis import Shift

#: These have always been keywords wherever they can stand. The list is closed. To give one of
#: them a new place in which a name could stand too, take it out: then the name has the last word.
_FIRST_CHOICE = frozenset({
    "abandon", "act", "add", "answer", "attach", "cancel", "choose", "drawn", "each", "else", "end",
    "for", "if", "in", "let", "list", "may", "more", "move", "not", "repeat", "require", "reveal",
    "rule", "run", "say", "seen", "set", "shuffle", "stop", "subtract", "the", "together",
    "while", "copies", "copy",
})  # fmt: skip
#: Likewise the second of these, after the first.
_FIRST_CHOICE_PAIR = ("repeat", "until")
#: After so many words in which both readings hold, the word is a name.
_FURTHEST = 100
_ELSE = re.compile(r"else\b")
_BRACKETS = {"LPAR": 1, "LSQB": 1, "RPAR": -1, "RSQB": -1}
#: The states of the parser, oldest first.
_Stack = tuple[int, ...]


def parse(parser: Lark, text: str, start: str) -> Tree[Token]:
    running: Any = parser.parse_interactive(text, start)
    running.parser_state.lexer = _Lexer(running.parser_state, text)
    return running.resume_parse()  # type: ignore[no-any-return]


class _Lexer:
    """Stands between Lark's lexer and its parser."""

    #: Lark makes tokens with this, to find out what could have stood at a mistake.
    _Token = Token

    def __init__(self, parser: Any, text: str) -> None:
        self.state, self._text, connector = parser.lexer.state, text, parser.lexer.lexer
        self._lexer, self._indenter = connector.lexer, connector.postlexer
        self._table, self._start = parser.parse_conf.states, parser.parse_conf.start

    def __copy__(self) -> "_Lexer":
        return self

    def lex(self, parser: Any) -> Iterator[Token]:
        return self._indenter.process(self._tokens(parser))  # type: ignore[no-any-return]

    def _tokens(self, parser: Any) -> Iterator[Token]:
        brackets, margin, last = 0, 0, ""
        for token in self._lexer.lex(self.state, parser):
            brackets += _BRACKETS.get(token.type, 0)
            may_be_name = _is_keyword(token) and (last, token) != _FIRST_CHOICE_PAIR
            if may_be_name and self._is_name(token, (*parser.state_stack,), brackets):
                token = token.update("NAME")
            elif token.type == "_NL" and not brackets:
                if _margin(token) > margin and self._needs_else(token, (*parser.state_stack,)):
                    continue
                margin = _margin(token)
            last = str(token) if _is_keyword(token) else ""
            yield token

    def _needs_else(self, line_break: Token, stack: _Stack) -> bool:
        if not _ELSE.match(self._text, line_break.end_pos or 0):
            return False
        return bool(self._after(stack, "ELSE")) and not self._after(stack, "_NL")

    def _is_name(self, word: Token, stack: _Stack, brackets: int) -> bool:
        as_name = self._after(stack, "NAME")
        as_keyword = as_name and self._after(stack, word.type)
        if not as_name or not as_keyword:
            return bool(as_name)
        if word in _FIRST_CHOICE:
            return False
        names, keywords = (self._follow(each, word, brackets) for each in (as_name, as_keyword))
        for _ in range(_FURTHEST):
            if not next(keywords, False):
                break
            if not next(names, False):
                return False
        return True

    def _follow(self, stack: _Stack, word: Token, brackets: int) -> Iterator[bool]:
        """Yields once for each further word of the line that fits, and for a block below it."""
        stacks, place = {stack}, copy(self.state)
        while token := self._next(stacks, place):
            brackets += _BRACKETS.get(token.type, 0)
            if token.type == "_NL" and brackets > 0:
                continue
            stacks = self._fed(stacks, [token.type, "NAME"] if _is_keyword(token) else [token.type])
            if not stacks:
                return
            yield True
            if token.type == "_NL":
                if self._opens_block(word, token) and self._fed(stacks, ["_INDENT"]):
                    yield True
                return

    def _next(self, stacks: set[_Stack], place: Any) -> Token | None:
        """Each state has a lexer of its own, which knows only the words that it could take."""
        found = []
        for stack in sorted(stacks):
            try:
                found.append(
                    (self._lexer.lexers[stack[-1]].next_token(after := copy(place)), after)
                )
            except (UnexpectedInput, EOFError):
                continue
        if not found:
            return None
        token, after = min(found, key=lambda each: each[0].type == "NAME")
        place.line_ctr = after.line_ctr
        return token  # type: ignore[no-any-return]

    def _opens_block(self, word: Token, line_break: Token) -> bool:
        start = word.start_pos or 0
        line = self._text[self._text.rfind("\n", 0, start) + 1 : start]
        return _margin(line_break) > len(line) - len(line.lstrip())

    def _fed(self, stacks: set[_Stack], terminals: list[str]) -> set[_Stack]:
        fed = (self._after(stack, terminal) for stack in stacks for terminal in terminals)
        return {stack for stack in fed if stack}

    def _after(self, stack: _Stack, terminal: str) -> _Stack | None:
        return stack_after(self._table, self._start, stack, terminal)


def stack_after(table: Any, start: str, stack: _Stack, terminal: str) -> _Stack | None:
    """The stack once the parser has taken that terminal, or None if it cannot."""
    while step := table[stack[-1]].get(terminal):
        action, target = step
        if action is Shift:
            return (*stack, target)
        if target.origin.name == start and len(stack) == len(target.expansion) + 1:
            break
        stack = stack[: len(stack) - len(target.expansion)]
        stack = (*stack, table[stack[-1]][target.origin.name][1])
    return None


def _is_keyword(token: Token) -> bool:
    return token.type.lower() == token and token.type not in ("NAME", "MOVE")


def _margin(line_break: Token) -> int:
    return len(line_break.rpartition("\n")[2])
