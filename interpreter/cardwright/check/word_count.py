"""Refusing a game whose rules are too long as they stand, before the slow work of parsing them.

Most words of a rule are one part each (see `size`). This leaves out every word that might not be,
and every block that a patch might take away, so it never refuses a game that is within the limit.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from cardwright import limits
from cardwright.check.size import too_many_parts
from cardwright.diagnostics import RulebookError, Source, Span
from cardwright.project.loader import Loader
from cardwright.syntax.tables import column_key

#: No pattern insists on closing quotes, so none goes over the same text twice.
_STRING = r'"(?:\\.|[^"\\\n])*"?|[“”„](?:\\.|[^"“”\\\n])*["“”]?'
_DESCRIPTION = r'["“”]{3}[\s\S]*?(?:["“”]{3}(?!["“”])|\Z)'
_TITLE = rf"(?:{_STRING}|\w+)"
_QUOTES = '"“”„'
_QUOTE = re.compile(f"[{_QUOTES}]")
#: Strings are matched only so that a `#` in one starts no comment.
_PROSE = re.compile(rf"(?=[{_QUOTES}#])(?:{_DESCRIPTION}|#.*|({_STRING}))")
_HEADER = re.compile(rf"\s*(?:game|variant)[ \t]+({_TITLE})(?:[ \t]+of[ \t]+({_TITLE}))?")
_USE = re.compile(r"\nuse[ \t](.*)")
_BLOCK = re.compile(r"\n(?=[^\s)\]])")
_FIRST_LINE = re.compile(rf"(?:(change|replace|remove|wrap)[ \t]+)?(\w*)[ \t]*({_TITLE})?")
_RULES = ("define", "effect", "action", "setup", "play", "before", "after", "instead")
_HEADING = re.compile(r"define[^\n(]*\([^)]*\)[ \t]*=|[^\n(\[]*(?:\([^)]*\)|\[[^]]*\])?.*")

_TEXT = re.compile(rf"(?:\b(say|may|asking|because|else|as)[ \t]*)?({_STRING})")
_WORD = re.compile(r"\w+|[-+*/<>:]")
#: These are no parts, or go with a name that may be none.
_FILLER_WORDS = (
    "to from then else in has of for times while until openly under out the action game won by"
    " repeating secretly asking because where not empty run require act acts list"
)
#: Neither these nor the words that they go with are parts.
_DECLARING_WORDS = "let choose chooses each more :"
_DISCOUNTS = dict.fromkeys(_FILLER_WORDS.split(), 1) | dict.fromkeys(_DECLARING_WORDS.split(), 2)


def refuse_if_too_long(loader: Loader) -> None:
    texts = _texts(loader)
    if sum(map(len, texts.values())) <= limits.PROGRAM_SIZE:
        return
    total = 0
    for span, text in _lasting_rules(texts):
        total += _words_in(text)
        if total > limits.PROGRAM_SIZE:
            raise too_many_parts(span)


def _texts(loader: Loader) -> dict[Source, str]:
    """The designer's files, without descriptions or comments. There are none if one cannot be
    found, which is reported when they are gathered."""
    texts: dict[Source, str] = {}
    visited: set[Source] = set()

    def text_of(source: Source) -> str:
        if source not in texts:
            # Every line keeps its number.
            texts[source] = _PROSE.sub(lambda x: x[1] or "\n" * x[0].count("\n"), source.text)
        return texts[source]

    def visit(source: Source) -> None:
        visited.add(source)
        for title in re.findall(_TITLE, " ".join(_USE.findall(f"\n{text_of(source)}"))):
            request = f"{'file' if title[0] in _QUOTES else 'use'} {title.strip(_QUOTES)}"
            if (used := loader.follow(request, Span(source))) not in visited:
                visit(used)

    with suppress(RulebookError):
        files = [loader.game()]
        header = _HEADER.match(text_of(files[0]))
        if header and header[2]:
            base = column_key(header[2].strip(_QUOTES))
            files.insert(0, loader.follow(f"game {base}", Span(files[0])))
            header = _HEADER.match(text_of(files[0]))
        if header:
            for source in (*files, *loader.variants(column_key(header[1].strip(_QUOTES)))):
                visit(source)
            return {source: text for source, text in texts.items() if not source.library}
    return {}


def _lasting_rules(texts: dict[Source, str]) -> Iterator[tuple[Span, str]]:
    """The lines of each rule that no patch takes away."""
    blocks = []
    patched: Counter[str] = Counter()
    for source, whole in texts.items():
        line = 1
        for text in _BLOCK.split(whole):
            first = _FIRST_LINE.match(text)
            assert first
            verb, kind, name = first.groups("")
            name = kind if kind in ("setup", "play", "cards") else column_key(name.strip(_QUOTES))
            takes_away = verb not in ("", "wrap")
            patched[name] += takes_away
            blocks.append((Span(source, line), kind, name, takes_away, text))
            line += text.count("\n") + 1
    for span, kind, name, takes_away, text in blocks:
        if patched[name] > takes_away or (kind == "card" and patched["cards"]):
            continue
        heading = _HEADING.match(text)
        assert heading
        body = text[heading.end() :]
        if kind in _RULES:
            yield span, body
        elif kind in ("card", "rule") and (indent := re.search(r"\n([ \t]+)\S", body)):
            # The lines that are least indented are the headings of its blocks.
            yield span, re.sub(rf"\n{indent[1]}\S.*", "", body)


def _words_in(text: str) -> int:
    """No more than the parts of these lines."""
    words = _WORD.findall(_TEXT.sub(_values_in, text) if _QUOTE.search(text) else text)
    return len(words) - sum(filter(None, map(_DISCOUNTS.get, words)))


def _values_in(text: re.Match[str]) -> str:
    """A string is one value, and a message has those that stand in its braces."""
    if not text[1]:
        return " 0 "
    values = re.findall(r"\{([^{}]*)\}", re.sub(r"\\.", "", text[2])) if text[1] != "as" else []
    return f"{'' if text[1] == 'as' else text[1]}, {', '.join(values)} "
