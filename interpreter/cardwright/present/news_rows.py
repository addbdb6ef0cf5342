"""The news packed into few rows of a terminal, and the log as a transcript."""

from collections.abc import Sequence
from itertools import groupby

from cardwright.engine.narration import LineKind
from cardwright.engine.observation import Event, Table
from cardwright.present.news import NewsLine, news
from cardwright.present.styled_text import FAINT, STRONG, StyledLine, flowed, styled

_STYLES = {LineKind.MOVE: STRONG, LineKind.SAY: "fg:ansiyellow", LineKind.TURN: FAINT}
_INDENTS = {LineKind.TURN: 0, LineKind.MOVE: 2}


def news_forms(
    table: Table, events: Sequence[Event], width: int, read: int = 0
) -> list[list[StyledLine]]:
    """Ever shorter accounts: all of it; its gist; the moves and messages alone."""
    lines = news(table, events, read=read)
    gist = [line._replace(text=line.gist) for line in lines]
    barest = [line for line in gist if line.kind is not LineKind.CARDS]
    return [_packed(each, width) for each in (lines, gist, barest)]


def fitted(forms: list[list[StyledLine]], most: int) -> list[StyledLine]:
    """The fullest account that fits, and failing that the end of the shortest."""
    for rows in forms[:2]:
        if len(rows) <= most:
            return rows
    rows = forms[-1][max(len(forms[-1]) - most + 1, 0) :]
    return [*rows, styled('(there is more: type "log")', FAINT)][: max(most, 0)]


def log_rows(table: Table, events: Sequence[Event]) -> list[StyledLine]:
    """A sentence to a row."""
    return [
        styled(" " * _INDENTS.get(line.kind, 4) + line.text, _STYLES.get(line.kind, ""))
        for line in news(table, events, in_full=True)
    ]


def _packed(lines: Sequence[NewsLine], width: int) -> list[StyledLine]:
    """A paragraph for each seat's turn, or run of moves."""
    paragraphs: list[list[NewsLine]] = [[]]
    seat = 0
    for line, same in groupby(lines):
        if line.seat and line.seat != seat:
            seat = line.seat
            paragraphs.append([])
        if line.text and line.kind is not LineKind.TURN:
            times = len([*same])
            text = f"{line.text.removesuffix('.')} ({times} times)" if times > 1 else line.text
            paragraphs[-1].append(line._replace(text=text))
    return [
        [("", "  " if number else ""), *row]
        for paragraph in paragraphs
        for number, row in enumerate(flowed(_sentences(paragraph), width - 2, " "))
    ]


def _sentences(lines: Sequence[NewsLine]) -> list[StyledLine]:
    """A seat's moves in a row share its name, and a full stop parts a move from what follows."""
    texts: list[str] = []
    speaker = ""
    for line in lines:
        name, colon, move = line.text.partition(": ")
        is_quoted = line.kind is LineKind.MOVE and bool(colon)
        goes_on = is_quoted and name == speaker
        if texts and not texts[-1].endswith((".", "!", "?")):
            texts[-1] += ";" if goes_on else "."
        texts.append(move if goes_on else line.text)
        speaker = name if is_quoted else ""
    return [styled(text, _STYLES.get(x.kind, "")) for text, x in zip(texts, lines, strict=True)]
