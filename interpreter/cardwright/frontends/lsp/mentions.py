"""Where a name is written, and what it stands for there."""

import re
from collections.abc import Iterator

from attrs import frozen

from cardwright.check.symbols import Namespace, Symbol, SymbolKind
from cardwright.diagnostics import Span
from cardwright.engine.values import Type
from cardwright.frontends.lsp.documents import Place

#: Tells one symbol from another: by its name, or if it is local, by the place of its declaration.
Key = tuple[Namespace, str] | Place

#: The kinds of name that stand in quotes.
TITLES = (SymbolKind.CARD, SymbolKind.DECK)

#: In a message, each quote within braces puts the checker's columns one further out.
_MOST_SHIFT = 8


@frozen
class Mention:
    #: Just the name, without its quotes.
    place: Place
    key: Key
    symbol: Symbol
    type: Type | None = None
    is_declaration: bool = False
    #: The checker has bound it. Otherwise it lies where the checker does not go.
    is_checked: bool = False
    #: It is written in other words, as a column's title may be.
    is_paraphrase: bool = False
    #: It lies in a move or a quotation, as a player would type or read it.
    is_spoken: bool = False


def spelling(name: str) -> str:
    """A pattern for a name as a cell or a move may have it. It needs `re.IGNORECASE`."""
    parts = (
        "[ _]+" if part.isspace() or part == "_" else re.escape(part)
        for part in re.findall(r"\s+|.", name)
    )
    return re.sub('["“”]', r'\\\\?["“”]{1,2}', "".join(parts)).replace("'", "['’]")


def stretches(span: Span, name: str) -> Iterator[tuple[int, int]]:
    """The columns at which a span holds the name. A cell can list it several times."""
    line, start, end = span.line_text, span.column - 1, max(span.end - 1, span.column)
    if line[start:end] == name and '\\"' not in line:
        yield start + 1, end + 1
        return
    if '\\"' in line[:end]:
        for at in range(start, start + _MOST_SHIFT):
            if re.compile(rf"(?<!\w){re.escape(name)}(?!\w)").match(line, at):
                yield at + 1, at + 1 + len(name)
                return
    as_item = rf'(?:^|(?<=[,;"“”„]))\s*({spelling(name)})\s*(?=$|[,;"“”])'
    loosely = r"[\W_]*".join(map(re.escape, re.findall(r"[^\W_]", name))) or as_item
    for pattern in (as_item, rf"(?<!\w)({loosely})(?!\w)"):
        if found := [*re.finditer(pattern, line[start:end], re.IGNORECASE)]:
            yield from ((start + each.start(1) + 1, start + each.end(1) + 1) for each in found)
            return
