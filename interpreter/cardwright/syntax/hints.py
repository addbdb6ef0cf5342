"""A parse error in the designer's words, with habits from other languages recognised."""

import re
from collections.abc import Callable
from itertools import takewhile

from attrs import evolve
from lark import Lark, UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from cardwright.diagnostics import Diagnostic, Span
from cardwright.syntax.foreign_syntax import (
    DECLARATION_WORDS,
    FIRST_WORDS,
    IDIOMS,
    PHRASES,
    STATEMENT_WORDS,
    SYMBOLS,
    VERB_WORDS,
)
from cardwright.text import listing, suggestion

_TERMINALS = {
    "NAME": "a name",
    "NUMBER": "a number",
    "STRING": "text in quotes",
    "ROW": "a table row",
    "_NL": "the end of the line",
    "_INDENT": "an indented line",
}
_OPERATORS = {
    *("and", "or", "is", "not", "in", "has", "mod", "where"),
    *("<", "<=", ">", ">=", "+", "-", "*", "/", ".", "[", "("),
}
#: Text in quotes, or a comment. The group is there if the text is never closed.
_TEXT = re.compile(r'"(?:\\.|[^"\\])*+"|[“”„](?:\\.|[^"“”„\\])*+["“”]|#.*|(["“”„].*)')
_DESCRIPTION = re.compile(r'["“”]{3}[\s\S]*?["“”]{3}(?!["“”])')
_PATCH = r"\s*(?:(?:change|replace|wrap) +)?"
#: A name of several words, up to whatever follows a name in that kind of line.
_LONG_NAME = re.compile(
    _PATCH + r"(?:zone|variable|option|effect|define|enum|type|let|choose|variant|action|rule) +"
    r"(\w+(?:[ -](?!(?:per|during|of|from|open|secret|hidden|top|seen)\b)\w+)+)"
)


def first_word_hint(word: str) -> str:
    """What to write in place of a word that cannot start a statement."""
    if word.lower() in FIRST_WORDS:
        return f'write "{FIRST_WORDS[word.lower()]}"'
    if word.lower() in VERB_WORDS:
        return f'write "{VERB_WORDS[word.lower()]}"'
    if word in ("endif", "endfor", "done", "fi"):
        return "leave it out: a block ends where its indentation ends"
    return suggestion(word, STATEMENT_WORDS)


def explain(
    error: UnexpectedInput, parser: Lark, text: str, at: Callable[[int, int, int], Span]
) -> Diagnostic:
    if isinstance(error, UnexpectedToken):
        kind, found = error.token.type, str(error.token)
        accepted = error.accepts or error.expected
    else:
        assert isinstance(error, UnexpectedCharacters)
        kind, found, accepted = "", error.char, error.allowed or set()
    words = sorted(_spelling(parser, name) for name in accepted if name not in _TERMINALS)
    words = [word for word in words if word]
    line, column = max(error.line, 1), max(error.column, 1)
    if kind in ("_INDENT", "_DEDENT", "$END"):
        early = Diagnostic("this stops too early", at(line, column, 0), _expected(words, accepted))
        return _layout(kind, accepted, text, line, column, at) or early
    span = at(line, column, 0 if "\n" in found else column + len(found))
    if unclosed := _unclosed_bracket(text, line, at):
        return unclosed
    if known := _habit(span, words, accepted):
        return known
    if "_INDENT" in accepted and not span.line_text[: span.column - 1].strip():
        return Diagnostic("the line above needs an indented block", span, "indent this line")
    if kind == "_NL":
        return Diagnostic("this line stops too early", span, _expected(words, accepted))
    shown = found if found[0] in '"“' else f'"{found}"'
    hint = suggestion(found, [word for word in words if len(word) > 2]) if found.isalpha() else ""
    message = f"{shown.splitlines()[0][:40]} does not fit here"
    return Diagnostic(message, span, hint or _expected(words, accepted))


def _habit(span: Span, words: list[str], accepted: set[str]) -> Diagnostic | None:
    for recognise in (_quotes, _idiom, _first_word, _symbol, _shape):
        if found := recognise(span, words, accepted):
            return found
    return None


def _at(span: Span, found: re.Match[str], group: int = 0) -> Span:
    return Span(span.source, span.line, found.start(group) + 1, found.end(group) + 1)


def _quotes(span: Span, words: list[str], accepted: set[str]) -> Diagnostic | None:
    line, start = span.line_text, span.column - 1
    if three := next(
        (q for q in re.finditer('["“”]{3}', line) if q.start() <= start < q.end()), None
    ):
        below = takewhile(lambda text: text[:1] in " \t", span.source.lines[span.line :])
        if not _DESCRIPTION.match("\n".join([line[three.start() :], *below])):
            return Diagnostic(
                "this description is never closed", _at(span, three), 'end it with """'
            )
        hint = "it goes on the first indented line of a card or a rule"
        return Diagnostic("a description cannot stand here", _at(span, three), hint)
    if line.lstrip().startswith("|"):
        return None
    if quote := re.search('["“”„]', without_text(line)):
        hint = "text needs a quote at each end, on the same line"
        return Diagnostic("a quote is missing in this line", _at(span, quote), hint)
    if re.search(r'\{[^{}]*"$', line[:start]):
        hint = 'write \\" for a quote inside braces, or name the value with "let" first'
        return Diagnostic("this quote ends the message", evolve(span, column=start, end=0), hint)
    if "DOC" in accepted and line[start : start + 1] in tuple('"“”„'):
        return Diagnostic("a description has three quotes at each end", span, 'write """..."""')
    if "STRING" in accepted and "NAME" not in accepted and line[start : start + 1].isalnum():
        return Diagnostic("this needs quotes round it", span, 'write it "like this"')
    return None


def _idiom(span: Span, words: list[str], accepted: set[str]) -> Diagnostic | None:
    for pattern, hint in IDIOMS:
        if found := re.search(pattern, without_text(span.line_text)):
            return Diagnostic("this is said another way here", _at(span, found), found.expand(hint))
    return None


def _first_word(span: Span, words: list[str], accepted: set[str]) -> Diagnostic | None:
    line, start = span.line_text, span.column - 1
    first = re.match(r"\s*([^\W\d]\w*)\s*", line)
    if not first:
        if line.lstrip()[:1] == "|" and not line[:start].strip():
            hint = 'rows go under a line such as "cards Hero in deck", indented'
            return Diagnostic("this row belongs to no table", span, hint)
        return None
    word, place, rest = first[1], _at(span, first, 1), line[first.end() :]
    is_first, message = start == first.start(1), f'a line cannot start with "{word}"'
    if word == "else" and (is_first or start <= first.end()) and "chooses" in words:
        return _stray_else(place)
    if word == "end" and re.fullmatch(r"(if|for|repeat)?\s*", without_text(rest)):
        hint = 'a block ends where its indentation ends; to finish play, write "end the game"'
        return Diagnostic('"end" cannot stand alone', place, hint)
    if word.lower() in FIRST_WORDS and word not in words and (is_first or "chooses" in words):
        return Diagnostic(message, place, first_word_hint(word))
    if "chooses" in words and re.match("=[^=]", line[start:]):
        hint = f'write "set {line[:start].strip()} = ...", or "let" for a new name'
        return Diagnostic('a line that gives a value starts with "set" or "let"', span, hint)
    is_indented = first.start(1) > 0 and word not in words
    if (
        is_indented
        and word in DECLARATION_WORDS
        and not re.match(r"\d", rest)
        and start <= first.end()
        and re.match(r'[\w"“]', rest)
    ):
        return Diagnostic(f'"{word}" cannot be indented here', place, "start it at the left edge")
    if "chooses" in words and first.end() == start and re.match(r'[\w"“]', rest):
        hint = first_word_hint(word)
        if not hint or word in VERB_WORDS:
            hint = ", or ".join(filter(None, (hint, f"to run an effect, write {word}(...)")))
        return Diagnostic(message, place, hint)
    if is_first and start == 0 and "zone" in words:
        hint = suggestion(word, words) or "expected card, zone, action, effect or the like"
        if word in STATEMENT_WORDS or rest[:1] == "(":
            hint = "indent it under the action, effect or trigger that it belongs to"
        elif rest[:1] == "=":
            hint = f'write "variable {word} = ..." or "option {word} = ..."'
        return Diagnostic(f'a declaration cannot start with "{word}"', span, hint)
    if is_first and "forbid" in words and "option" not in words:
        hint = suggestion(word, words) or 'put it under a trigger, such as "after move(...)"'
        if "action" in words and not suggestion(word, words):
            hint = 'put it under "action", or under a trigger such as "in hand, after ..."'
        return Diagnostic(f'here, a line cannot start with "{word}"', span, hint)
    return None


def _stray_else(span: Span) -> Diagnostic:
    hint = 'line it up with its "if", straight after the lines under that'
    return Diagnostic('this "else" belongs to no "if"', span, hint)


def _symbol(span: Span, words: list[str], accepted: set[str]) -> Diagnostic | None:
    line, start = without_text(span.line_text).rstrip(), span.column - 1
    for pattern, hint in (*SYMBOLS, *PHRASES):
        for found in re.finditer(pattern, line):
            at_its_end = start >= found.end() == len(line)
            if found.start() <= start < found.end() or at_its_end:
                group = found.lastindex or 0
                return Diagnostic(
                    f'"{found[group]}" has no meaning here', _at(span, found, group), hint
                )
    return None


def _shape(span: Span, words: list[str], accepted: set[str]) -> Diagnostic | None:
    line, start = without_text(span.line_text), span.column - 1
    before, after = line[:start], line[start:]
    if after[:1] == "=" and "is" in words:
        return Diagnostic('"=" gives a value, and cannot compare', span, 'write "is"')
    if after[:1] in tuple("<>") and "and" in words:
        hint = 'write two, with "and" between them'
        return Diagnostic("one comparison cannot follow another", span, hint)
    if re.match(r"else\b", after) and re.search(r"\bthen\b", before):
        hint = 'line it up under its "if"'
        return Diagnostic('after a statement, "else" starts a line of its own', span, hint)
    if ":" in words and re.match(r"(open|secret|hidden|top|seen)\b", after):
        return Diagnostic("a colon is missing", span, "put one before who sees it")
    is_misspelt = suggestion(after.partition(" ")[0], [word for word in words if len(word) > 2])
    if (name := _LONG_NAME.match(line)) and name.start(1) < start < name.end(1) and not is_misspelt:
        hint = f"write {re.sub('[ -]', '_', name[1])}"
        return Diagnostic("a name is one word", _at(span, name, 1), hint)
    if re.match(_PATCH + r"game +\w+ +$", before):
        return Diagnostic("a title of several words needs quotes", span, 'write it "like this"')
    if after[:1] in tuple(":=") and (field := re.match(_PATCH + r"cards?\b.*?(\w+) *$", before)):
        value = re.split("[,#]", span.line_text[start + 1 :])[0].strip() or "3"
        return Diagnostic(f'"{after[0]}" has no meaning here', span, f"write: {field[1]} {value}")
    if (routine := re.fullmatch(_PATCH + r"(?:effect|define) +(\w+) *", before)) and "(" in words:
        hint = f"write {routine[1]}(), with the names of any values inside"
        return Diagnostic("this name needs brackets after it", _at(span, routine, 1), hint)
    if after[:1] == "(" and re.fullmatch(_PATCH + r"action +\w+ *", before):
        return Diagnostic("an action takes no values", span, 'its player picks them, with "choose"')
    if "because" in words and not after.strip():
        hint = 'add what players are told: because "..."'
        return Diagnostic("a ban needs its reason", span, hint)
    if used := re.match(r"use\b.*?(\w+\.rules)", line):
        hint = f"write {used[1].removesuffix('.rules')} alone, or the whole path in quotes"
        return Diagnostic("a file's name needs quotes", _at(span, used, 1), hint)
    return None


def _layout(
    kind: str,
    accepted: set[str],
    text: str,
    line: int,
    column: int,
    at: Callable[[int, int, int], Span],
) -> Diagnostic | None:
    """Errors at an indentation, or at the end. Lark places them at the line break before."""
    if kind == "_INDENT":
        lines = text.split("\n")
        below = next(i for i in range(line, len(lines)) if lines[i].strip()[:1] not in "#")
        if word := re.fullmatch(r"\s*(\w+)\s*", without_text(lines[line - 1])):
            if word[1] == "else":
                return _stray_else(_at(at(line, 1, 0), word, 1))
            if word[1] not in STATEMENT_WORDS and (hint := first_word_hint(word[1])):
                place = _at(at(line, 1, 0), word, 1)
                return Diagnostic(f'a line cannot start with "{word[1]}"', place, hint)
        span = at(below + 1, len(lines[below]) - len(lines[below].lstrip()) + 1, 0)
        hint = "line it up with the line above"
        return Diagnostic("this line is indented, but the line above opens no block", span, hint)
    if "_INDENT" in accepted:
        hint = "write what happens on the next lines, indented"
        return Diagnostic("this line needs an indented block below it", at(line, column, 0), hint)
    return _unclosed_bracket(text, line + 1, at)


def _unclosed_bracket(
    text: str, line: int, at: Callable[[int, int, int], Span]
) -> Diagnostic | None:
    """A bracket that opens above this line and never closes: the parser only trips later."""
    opened: list[tuple[int, int, str]] = []
    text = _DESCRIPTION.sub(lambda doc: re.sub(".", " ", doc[0]), text)
    for number, content in enumerate(text.split("\n"), 1):
        if content.lstrip().startswith("|"):
            continue
        for bracket in re.finditer(r"[][()]", without_text(content)):
            if bracket[0] in "([":
                opened.append((number, bracket.start() + 1, bracket[0]))
            elif opened:
                opened.pop()
    if not opened or opened[-1][0] >= line:
        return None
    number, column, mark = opened[-1]
    hint = f'close it with "{")" if mark == "(" else "]"}"'
    return Diagnostic("this bracket is never closed", at(number, column, 0), hint)


def _spelling(parser: Lark, terminal: str) -> str:
    pattern = next((t.pattern for t in parser.terminals if t.name == terminal), None)
    return str(pattern.value) if pattern and pattern.type == "str" else ""


def _expected(words: list[str], accepted: set[str]) -> str:
    if {"NAME", "NUMBER", "STRING"} <= accepted:
        return "expected a statement" if "let" in words else "expected a value"
    if "chooses" in words:
        return 'a line does something, as in "move ...", "set ..." or "say ..."'
    wanted = [f'"{word}"' for word in words if word not in _OPERATORS or "." not in words]
    wanted += [description for name, description in _TERMINALS.items() if name in accepted]
    return f"expected {listing(wanted, 'or', 8)}" if wanted else ""


def without_text(line: str) -> str:
    """The line with its quoted text and its comment blanked out."""
    return _TEXT.sub(lambda text: text[1] or " " * len(text[0]), line)
