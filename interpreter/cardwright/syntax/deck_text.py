"""The lines of a deck list as people save it: `3 Moss Rat` on each line, or a spreadsheet."""

import re
from collections.abc import Container, Iterator

from cardwright import limits
from cardwright.diagnostics import Source, Span, failure
from cardwright.syntax import nodes as n
from cardwright.syntax import tables
from cardwright.text import fold

_NAME_TITLES = ("name", "card", "card name", "title", "cards")
_COUNT_TITLES = ("copies", "count", "qty", "quantity", "amount", "number", "n", "#")
_COUNT = r"(?P<count>[0-9]{1,9})(?:[.,]00?)?"
_NAME = r"""["“]?(?P<name>.*?)["”]?"""
#: The ways to write a line. The last fits any line.
_SHAPES = [
    re.compile(shape, re.IGNORECASE)
    for shape in (
        rf'"?{_COUNT}"?(?: ?[x×] |[ \t]*[,;\t]+| )[ \t]*{_NAME}',
        rf'{_NAME}(?:[ \t]*[,;\t]+[ \t]*| [x×] ?)"?{_COUNT}"?',
        _NAME,
    )
]
_REMARK = re.compile(rf"(?!{tables.FAILED.pattern})#|//|sep=.?$")


def deck_lines(source: Source, cards: Container[str]) -> tuple[n.DeckLine, ...]:
    """`cards` has the names as they are typed. They settle whether a number is part of a name."""
    dialect = tables.Dialect(lambda cells: _likeness(cells, cards))
    rows = tables.read_spreadsheet(source, dialect)
    lines = tuple(_of_rows(*rows) if rows else _of_lines(source, cards))
    if not lines:
        raise failure("this deck list has no cards", Span(source), 'write lines such as "3 Name"')
    return lines


def _likeness(cells: list[str], cards: Container[str]) -> tuple[int, ...]:
    titles = [fold(cell) for cell in cells if fold(cell) not in cards]
    found = tuple(any(x in wanted for x in titles) for wanted in (_NAME_TITLES, _COUNT_TITLES))
    return found if found[0] else ()


def _of_rows(header: tables.Row, *rows: tables.Row) -> Iterator[n.DeckLine]:
    titles = [fold(cell.text) for cell in header]
    named, counted = (
        next((titles.index(title) for title in wanted if title in titles), None)
        for wanted in (_NAME_TITLES, _COUNT_TITLES)
    )
    if counted is None and any(cell.text.isdigit() for row in rows for cell in row):
        message = "no column says how many copies there are of each card"
        raise failure(message, header[0].span, 'give that column the title "copies"')
    for row in rows:
        name, count = (
            row[at] if at is not None and at < len(row) else None for at in (named, counted)
        )
        if name is None or not name.text:
            if count and count.text:
                raise failure("this row has a number, but no card", count.span)
            continue
        if row is rows[-1] and fold(name.text).rstrip(":") == "total":
            return
        found = re.fullmatch(_COUNT, count.text) if count else None
        if counted is not None and not found:
            raise failure(
                f"how many copies of {name.text} is not a whole number", (count or name).span
            )
        copies = int(found["count"]) if found else 1
        yield n.DeckLine(copies, n.String(name.text, span=name.span), span=name.span)


def _of_lines(source: Source, cards: Container[str]) -> Iterator[n.DeckLine]:
    has_numbers = bool(re.search(r"\d", source.text))
    for number, line in enumerate(source.lines, 1):
        text = line.strip(" \t,;")
        if not text or (_REMARK.match(text) and fold(text) not in cards):
            continue
        if number > limits.CARDS:
            raise failure(f"a table can have at most {limits.CARDS:,} rows", Span(source, number))
        readings = [found for shape in _SHAPES if (found := shape.fullmatch(text))]
        known = (x for x in reversed(readings) if fold(x["name"].replace('""', '"')) in cards)
        found = next(known, readings[0])
        start = line.index(text) + found.start("name") + 1
        span = Span(source, number, start, start + len(found["name"]))
        name = n.String(found["name"].replace('""', '"'), span=span)
        count = found.groupdict().get("count")
        if count is None and has_numbers and re.search("^[,;]|[,;]$", line.strip()):
            raise failure(f"how many copies of {name.text} is not a whole number", span)
        yield n.DeckLine(int(count or 1), name, span=span)
