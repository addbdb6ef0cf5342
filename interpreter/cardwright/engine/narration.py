"""Events as the lines of the log. Their wording is released, and does not change."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple, assert_never

from cardwright.engine.observation import (
    Attached,
    CardsMoved,
    CardsShown,
    Event,
    MoveMade,
    Outcome,
    Said,
    Shuffled,
    TurnBegan,
)
from cardwright.text import counted


class LineKind(StrEnum):
    TURN = auto()
    MOVE = auto()
    #: Cards were moved, shown, attached or shuffled.
    CARDS = auto()
    SAY = auto()


#: Finding a member of an enum is slow.
_CARDS, _MOVE = LineKind.CARDS, LineKind.MOVE


class LogLine(NamedTuple):
    kind: LineKind
    #: Whose turn or decision it is; otherwise 0.
    seat: int
    text: str


def narrate(events: Iterable[Event]) -> list[LogLine]:
    return [line_of(event) for event in joined(events)]


def joined(events: Iterable[Event]) -> list[Event]:
    """Without the outcomes of chance, and with neighbours that go the same way as one event."""
    found: list[Event] = []
    for event in events:
        last = found[-1] if found else None
        if type(event) is not type(last):
            if not isinstance(event, Outcome):
                found.append(event)
        elif (
            isinstance(event, CardsMoved)
            and isinstance(last, CardsMoved)
            and last.source is event.source
            and last.target is event.target
        ):
            found[-1] = CardsMoved(
                event.source, event.target, last.cards + event.cards, last.unseen + event.unseen
            )
        elif (
            isinstance(event, CardsShown)
            and isinstance(last, CardsShown)
            and last.zone is event.zone
        ):
            found[-1] = CardsShown(event.zone, last.cards + event.cards)
        else:
            found.append(event)
    return found


def line_of(event: Event) -> LogLine:
    # A view words every event of the game, and these tests are twice as quick as a `match`.
    if isinstance(event, CardsMoved):
        return LogLine(_CARDS, 0, passage([card.name for card in event.cards], event))
    if isinstance(event, MoveMade):
        deed = f": {event.move.text}" if event.move else " chooses in secret"
        return LogLine(_MOVE, event.seat, f"Seat {event.seat}{deed}")
    if isinstance(event, TurnBegan):
        who = (
            f"seats {', '.join(map(str, event.sharing))}" if event.sharing else f"seat {event.seat}"
        )
        return LogLine(LineKind.TURN, event.seat, f"Turn {event.number}: {who}")
    if isinstance(event, Said):
        return LogLine(LineKind.SAY, 0, event.text)
    if isinstance(event, CardsShown):
        text = f"Shown: {', '.join(card.name for card in event.cards)} ({event.zone.label})"
    elif isinstance(event, Shuffled):
        text = f"Shuffled: {event.zone.label}"
    elif isinstance(event, Attached):
        text = f"{event.card.name} is attached to {event.host.name}"
    elif isinstance(event, Outcome):
        text = f"Picked by chance: {', '.join(event.result)}"
    else:
        assert_never(event)
    return LogLine(_CARDS, 0, text)


def answering(answer: str, question: str) -> str:
    """For tables and reports. The log's own line has the answer alone."""
    return f"{answer} ({' '.join(question.split())})" if question else answer


def passage(names: Sequence[str], moved: CardsMoved) -> str:
    """`names` stands for the cards that were seen."""
    if moved.unseen:
        names = [*names, "a card" if moved.unseen == 1 else counted(moved.unseen, "card")]
    return f"{', '.join(names)}: {moved.source.label} -> {moved.target.label}"
