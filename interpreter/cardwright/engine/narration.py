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
        match found[-1] if found else None, event:
            case _, Outcome():
                pass
            case CardsMoved() as last, CardsMoved(source, target, cards, unseen) if (
                last.source is source and last.target is target
            ):
                found[-1] = CardsMoved(source, target, last.cards + cards, last.unseen + unseen)
            case CardsShown() as last, CardsShown(zone, cards) if last.zone is zone:
                found[-1] = CardsShown(zone, last.cards + cards)
            case _:
                found.append(event)
    return found


def line_of(event: Event) -> LogLine:
    match event:
        case CardsMoved():
            names = [card.name for card in event.cards]
            return LogLine(LineKind.CARDS, 0, passage(names, event))
        case MoveMade(seat, move):
            deed = f": {move.text}" if move else " chooses in secret"
            return LogLine(LineKind.MOVE, seat, f"Seat {seat}{deed}")
        case TurnBegan(seat, number):
            return LogLine(LineKind.TURN, seat, f"Turn {number}: seat {seat}")
        case CardsShown(zone, cards):
            shown = ", ".join(card.name for card in cards)
            return LogLine(LineKind.CARDS, 0, f"Shown: {shown} ({zone.label})")
        case Shuffled(zone):
            return LogLine(LineKind.CARDS, 0, f"Shuffled: {zone.label}")
        case Attached(card, host):
            return LogLine(LineKind.CARDS, 0, f"{card.name} is attached to {host.name}")
        case Said(text):
            return LogLine(LineKind.SAY, 0, text)
        case Outcome():
            return LogLine(LineKind.CARDS, 0, f"Picked by chance: {', '.join(event.result)}")
        case _:
            assert_never(event)


def passage(names: Sequence[str], moved: CardsMoved) -> str:
    """`names` stands for the cards that were seen."""
    if moved.unseen:
        names = [*names, "a card" if moved.unseen == 1 else counted(moved.unseen, "card")]
    return f"{', '.join(names)}: {moved.source.label} -> {moved.target.label}"
