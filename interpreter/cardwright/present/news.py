"""What has happened since the viewer last moved, packed into few rows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from cardwright.engine.narration import Line as Event
from cardwright.present.sight import Sight
from cardwright.present.styled_text import FAINT, STRONG, StyledLine, flowed, styled

_STYLES = {"move": STRONG, "say": "fg:ansiyellow", "turn": FAINT}
_PASSAGE = re.compile(r"(?P<cards>.+): (?P<route>\S+ -> (?P<target>\S+))", re.DOTALL)
_UNSEEN = re.compile(r"a card|[0-9,]+ cards")
#: In the gist, more different cards than this going one way are only counted.
_MOST_NAMED = 4


def news_forms(sight: Sight, width: int) -> list[list[StyledLine]]:
    """Ever shorter accounts: all of it; its gist; the moves and messages alone."""
    events = [event for event in _latest(sight) if event.kind != "turn"]
    # A card's name may hold a comma, so those names are matched before the commas are.
    awkward = [re.escape(face.name) for face in sight.layout.faces if ", " in face.name]
    name = re.compile(f"({'|'.join([*sorted(awkward, key=len, reverse=True), '.+?'])})(?:, |$)")
    tellings = (
        [*_retold(events, name, gist=False)],
        [*_retold(events, name, gist=True)],
        [event for event in events if event.kind != "cards"],
    )
    return [_packed(told, width) for told in tellings]


def fitted(forms: list[list[StyledLine]], most: int) -> list[StyledLine]:
    """The fullest account that fits, and failing that the end of the shortest."""
    for rows in forms[:2]:
        if len(rows) <= most:
            return rows
    rows = forms[-1][max(len(forms[-1]) - most + 1, 0) :]
    return [*rows, styled('(there is more: type "log")', FAINT)][: max(most, 0)]


def log_rows(events: Sequence[Event]) -> list[StyledLine]:
    """An event to a row, as a transcript."""
    depth = {"turn": 0, "move": 2}
    return [
        styled(" " * depth.get(event.kind, 4) + event.text, _STYLES.get(event.kind, ""))
        for event in events
    ]


def _latest(sight: Sight) -> list[Event]:
    """From the viewer's last move on, since what came of it is news too. For somebody without a
    seat: from the last move of all."""
    moves = [
        number
        for number, event in enumerate(sight.log)
        if event.kind == "move" and (event.seat == sight.viewer or not sight.viewer)
    ]
    return sight.log[moves[-1] if moves else 0 :]


def _retold(events: Sequence[Event], name: re.Pattern[str], gist: bool) -> Iterator[Event]:
    """Twins are counted. The gist leaves out cards that go unseen, that the move before has named,
    or that are gathered up for a shuffle."""
    move = ""
    for number, event in enumerate(events):
        move = event.text if event.kind == "move" else move
        passage = _PASSAGE.fullmatch(event.text) if event.kind == "cards" else None
        if not passage:
            yield event
            continue
        names = name.findall(passage["cards"])
        seen = [each for each in names if not _UNSEEN.fullmatch(each)]
        if gist and all(each in move for each in seen):
            for each in seen:
                move = move.replace(each, "", 1)  # Where the card goes next is news again.
            continue
        if gist and _ends_in_shuffle(events[number:], passage["target"]):
            continue
        cards = ", ".join(each + f" x{n}" * (n > 1) for each, n in Counter(names).items())
        if gist and len({*seen}) > _MOST_NAMED and seen == names:
            cards = f"{len(names)} cards"
        yield event._replace(text=f"{cards}: {passage['route']}")


def _ends_in_shuffle(events: Sequence[Event], zone: str) -> bool:
    others = (event.text for event in events if not event.text.endswith(f" -> {zone}"))
    return next(others, "") == f"Shuffled: {zone}"


def _packed(events: Sequence[Event], width: int) -> list[StyledLine]:
    """A paragraph for each seat's run of moves."""
    paragraphs: list[list[StyledLine]] = [[]]
    mover = 0
    for event, same in groupby(events):
        text, times = event.text, len([*same])
        if event.kind == "say":
            text = text.removesuffix(".")
        elif event.kind == "move" and event.seat == mover:
            text = text.removeprefix(f"Seat {mover}: ")
        elif event.kind == "move":
            mover = event.seat
            paragraphs.append([])
        again = times > 1 and not text.endswith("in secret")
        paragraphs[-1].append(
            styled(text + f" ({times} times)" * again, _STYLES.get(event.kind, ""))
        )
    return [
        [("", "  " * bool(number)), *row]
        for pieces in paragraphs
        for number, row in enumerate(flowed(pieces, width - 2, "; "))
    ]
