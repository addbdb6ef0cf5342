"""What has happened since the viewer last moved, packed into few rows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from cardwright.engine.narration import LineKind, answering, joined, line_of, passage
from cardwright.engine.observation import CardsMoved, Event, MoveMade, Said, Shuffled, TurnBegan
from cardwright.present.styled_text import FAINT, STRONG, StyledLine, flowed, styled

_STYLES = {LineKind.MOVE: STRONG, LineKind.SAY: "fg:ansiyellow", LineKind.TURN: FAINT}
#: In the gist, more different cards than this going one way are only counted.
_MOST_NAMED = 4

#: An event, and how it is told.
_Told = tuple[Event, str]


def news_forms(events: Iterable[Event], width: int) -> list[list[StyledLine]]:
    """Ever shorter accounts: all of it; its gist; the moves and messages alone."""
    news = [event for event in joined(events) if not isinstance(event, TurnBegan)]
    tellings = (
        [_told(event) for event in news],
        [*_gist(news)],
        [_told(event) for event in news if isinstance(event, MoveMade | Said)],
    )
    return [_packed(told, width) for told in tellings]


def fitted(forms: list[list[StyledLine]], most: int) -> list[StyledLine]:
    """The fullest account that fits, and failing that the end of the shortest."""
    for rows in forms[:2]:
        if len(rows) <= most:
            return rows
    rows = forms[-1][max(len(forms[-1]) - most + 1, 0) :]
    return [*rows, styled('(there is more: type "log")', FAINT)][: max(most, 0)]


def log_rows(events: Iterable[Event]) -> list[StyledLine]:
    """An event to a row, as a transcript."""
    depth = {LineKind.TURN: 0, LineKind.MOVE: 2}
    kinds = ((event, line_of(event).kind) for event in joined(events))
    return [
        styled(" " * depth.get(kind, 4) + _text_of(event), _STYLES.get(kind, ""))
        for event, kind in kinds
    ]


def _text_of(event: Event) -> str:
    question = event.move.question if isinstance(event, MoveMade) and event.move else ""
    return answering(line_of(event).text, question)


def _told(event: Event) -> _Told:
    """Twins are counted."""
    if not isinstance(event, CardsMoved):
        return event, _text_of(event)
    counts = Counter(card.name for card in event.cards)
    return event, passage([f"{name} x{n}" if n > 1 else name for name, n in counts.items()], event)


def _gist(events: Sequence[Event]) -> Iterator[_Told]:
    """Leaves out cards that go unseen, that the move before has named, or that are gathered up for
    a shuffle."""
    named: Counter[object] = Counter()
    for number, event in enumerate(events):
        if isinstance(event, MoveMade):
            named = Counter(item.face for item in event.move.items) if event.move else Counter()
        if not isinstance(event, CardsMoved):
            yield _told(event)
        elif (faces := Counter[object](card.face for card in event.cards)) <= named:
            named -= faces  # Where the card goes next is news again.
        elif _ends_in_shuffle(events[number:], event):
            continue
        elif len(faces) > _MOST_NAMED and not event.unseen:
            yield event, passage([f"{len(event.cards)} cards"], event)
        else:
            yield _told(event)


def _ends_in_shuffle(events: Sequence[Event], moved: CardsMoved) -> bool:
    others = (x for x in events if not (isinstance(x, CardsMoved) and x.target is moved.target))
    return next(others, None) == Shuffled(moved.target)


def _packed(tellings: Sequence[_Told], width: int) -> list[StyledLine]:
    """A paragraph for each seat's run of moves."""
    paragraphs: list[list[StyledLine]] = [[]]
    mover = 0
    for (event, text), same in groupby(tellings):
        if isinstance(event, Said):
            text = text.removesuffix(".")
        elif isinstance(event, MoveMade) and event.seat != mover:
            mover = event.seat
            paragraphs.append([])
        elif isinstance(event, MoveMade) and event.move:
            text = answering(event.move.text, event.move.question)
        if (times := len([*same])) > 1:
            text += f" ({times} times)"
        paragraphs[-1].append(styled(text, _STYLES.get(line_of(event).kind, "")))
    return [
        [("", "  " if number else ""), *row]
        for pieces in paragraphs
        for number, row in enumerate(flowed(pieces, width - 2, "; "))
    ]
