"""A parse error in the designer's words, with habits from other languages recognised."""

import re
from collections.abc import Callable

from lark import Lark, UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from cardwright.diagnostics import Diagnostic, Span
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
#: What stands at the error, and what to write in its place.
_SYMBOLS = (
    (r"===?", 'write "is" to compare two things'),
    (r"!==?|<>", 'write "is not"'),
    (r"&&?", 'write "and"'),
    (r"\|\|", 'write "or"'),
    (r"!", 'write "not"'),
    (r"%", 'write "mod" for the remainder'),
    (r"=>|≥", 'write ">="'),
    (r"=<|≤", 'write "<="'),
    (r"\+=|\+\+", 'write "add 1 to NAME"'),
    (r"-=|--", 'write "subtract 1 from NAME"'),
    (r"//|/\*", 'a comment starts with "#"'),
    (r";", "put each statement on a line of its own, with no semicolon"),
    (r"[{}]", "indent the lines of a block, with no braces"),
    (r"['‘’]", 'text goes in double quotes, "like this"'),
    (r":(?=\s*(#|$))", "leave out the colon: the indentation marks the block"),
    (r"[–—−]", 'write a plain minus sign, "-"'),
    (r"(?<=\d)\.\d+|(?<=\d\.)\d+", "numbers are whole: count in halves or tenths instead"),
)
#: The first word of a line, and the word that this language has for it.
_FIRST_WORDS = {
    **dict.fromkeys(("elif", "elsif", "elseif"), "else if"),
    **dict.fromkeys(("def", "function", "func", "fn"), 'effect" or "define'),
    **dict.fromkeys(("import", "include"), "use"),
    **dict.fromkeys(("when", "whenever", "on"), 'after" or "before'),
    **dict.fromkeys(("print", "log"), "say"),
    **dict.fromkeys(("var", "const"), 'variable" or "let'),
    "while": "repeat while",
    "until": "repeat until",
    "foreach": "for",
    "return": 'answer" or "stop',
    "break": "stop repeating",
    "class": "type",
    "otherwise": "else",
}
STATEMENT_WORDS = (
    *("let", "set", "add", "subtract", "choose", "may", "require", "act", "say", "move", "attach"),
    *("shuffle", "reveal", "rule", "run", "answer", "stop", "cancel", "abandon", "end", "if"),
    *("else", "for", "repeat", "turn", "together", "each"),
)
_CLOSED_TEXT = re.compile(r'"(\\.|[^"\\])*"|[“”„][^"“”]*["“”]|#.*')


def first_word_hint(word: str) -> str:
    """What to write in place of a word that cannot start a statement."""
    if word in _FIRST_WORDS:
        return f'write "{_FIRST_WORDS[word]}"'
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
        return _layout(kind, accepted, text, line, column, at) or Diagnostic(
            "this stops too early", at(line, column, 0), _expected(words, accepted)
        )
    span = at(line, column, 0 if "\n" in found else column + len(found))
    if known := _habit(span, words, accepted):
        return known
    if "_INDENT" in accepted and not span.line_text[: span.column - 1].strip():
        return Diagnostic("the line above needs an indented block", span, "indent this line")
    if unclosed := _unclosed_bracket(text, line, at):
        return unclosed
    if kind == "_NL":
        return Diagnostic("this line stops too early", span, _expected(words, accepted))
    shown = found if found[0] in '"“' else f'"{found}"'
    hint = suggestion(found, [word for word in words if len(word) > 2]) if found.isalpha() else ""
    message = f"{shown.splitlines()[0][:40]} does not fit here"
    return Diagnostic(message, span, hint or _expected(words, accepted))


def _habit(span: Span, words: list[str], accepted: set[str]) -> Diagnostic | None:
    line, start = span.line_text, span.column - 1

    def stretch(begin: int, end: int) -> Span:
        return Span(span.source, span.line, begin + 1, end + 1)

    if re.match('["“”]{3}', line[start:]) or (start >= 2 and line[start - 2 : start + 1] == '"""'):
        if "DOC" in accepted or line[start - 2 : start] == '""':
            return Diagnostic("this description is never closed", span, 'end it with """')
        hint = "it goes on the first indented line of a card or a rule"
        return Diagnostic("a description cannot stand here", span, hint)
    bare = _CLOSED_TEXT.sub(lambda text: " " * len(text[0]), line)
    if not line.lstrip().startswith("|") and (quote := re.search('["“”„]', bare)):
        hint = "text needs a quote at each end, on the same line"
        return Diagnostic("a quote is missing in this line", stretch(*quote.span()), hint)
    first = re.match(r"\s*([^\W\d]\w*)\s*", line)
    if first and first[1] in _FIRST_WORDS and first[1] not in words:
        message = f'a line cannot start with "{first[1]}"'
        return Diagnostic(message, stretch(*first.span(1)), first_word_hint(first[1]))
    for pattern, hint in _SYMBOLS:
        for symbol in re.finditer(pattern, line):
            if symbol.start() <= start < symbol.end():
                return Diagnostic(
                    f'"{symbol[0]}" has no meaning here', stretch(*symbol.span()), hint
                )
    if line[start : start + 1] == "=" and "is" in words:
        return Diagnostic('"=" gives a value, and cannot compare', span, 'write "is"')
    if first and "chooses" in words:
        if line[start : start + 1] == "=":
            hint = f'write "set {line[:start].strip()} = ...", or "let" for a new name'
            return Diagnostic('a line that gives a value starts with "set" or "let"', span, hint)
        if first.end() == start:
            hint = first_word_hint(first[1]) or f"to run an effect, write {first[1]}(...)"
            return Diagnostic(
                f'a line cannot start with "{first[1]}"', stretch(*first.span(1)), hint
            )
    if start == 0 and line[:1] == "|":
        return Diagnostic("a table's rows are indented under its first line", span, "indent this")
    if first and start == 0 and "zone" in words:
        hint = suggestion(first[1], words) or "expected card, zone, action, effect or the like"
        if first[1] in STATEMENT_WORDS:
            hint = "indent it under the action, effect or trigger that it belongs to"
        return Diagnostic(f'a declaration cannot start with "{first[1]}"', span, hint)
    if "STRING" in accepted and "NAME" not in accepted and line[start : start + 1].isalnum():
        return Diagnostic("this needs quotes round it", span, 'write it "like this"')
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
    for number, content in enumerate(text.split("\n"), 1):
        if content.lstrip().startswith("|"):
            continue
        for bracket in re.finditer(r"[][()]", _CLOSED_TEXT.sub(lambda t: " " * len(t[0]), content)):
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
    wanted = [f'"{word}"' for word in words if word not in _OPERATORS or "." not in words]
    wanted += [description for name, description in _TERMINALS.items() if name in accepted]
    return f"expected {listing(wanted, 'or', 8)}" if wanted else ""


def without_text(line: str) -> str:
    """The line with its quoted text and its comment blanked out."""
    return _CLOSED_TEXT.sub(lambda text: " " * len(text[0]), line)
