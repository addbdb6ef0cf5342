"""The log: all that has happened, as a chain of `(earlier entries, kind, *details)`.

Copies of a state share it, and adding to it costs one tuple. Nothing in it is text, and it hides
nothing: what a seat may read is worked out from it when somebody asks.
"""

from typing import Any, Final

Entry = tuple[Any, ...]
Log = Entry | None

MOVED: Final = 0  # zone, *cards
PLAYED: Final = 1  # seat, move
TURN: Final = 2  # seat, and the other seats if several take it at once
SHOWN: Final = 3  # seats, card
SHUFFLED: Final = 4  # zone
BLURRED: Final = 5  # zone, seats who lose track of its cards
CONFUSED: Final = 6  # seats, card, its twin: they took the one for the other
ATTACHED: Final = 7  # card, host
SAID: Final = 8  # seats, template, values
RULED_OUT: Final = 9  # zone, cards
CHANCE: Final = 10  # rule, occurrence, kind, type, values
SAMPLED: Final = 11  # the log sampled from, seat, new card by old card, zone by card, known by card
MIXING: Final = 12  # cards that start to move in the order of their faces, or None at the end
MIXED: Final = 13  # seats, cards: they no longer know which of these is which
TUCKED: Final = 14  # the next card goes under the pile that it is in
PAUSED: Final = 30  # a copy of the position, a wording or None, the values for its formula
RULED_IN: Final = 31  # zone, cards: it holds at least one of them
CLUED: Final = 32  # seats, zone, and for each card: its place from the top or 0, itself, the fact
MADE: Final = 50  # card, source, target: one of the two zones is 0


def entries(log: Log, since: Log = None) -> list[Entry]:
    """The entries after `since`, oldest first, each as `(kind, *details)`."""
    found = []
    while log is not None and log is not since:
        found.append(log[1:])
        log = log[0]
    return found[::-1]


def goes_on_from(log: Log, earlier: Log) -> bool:
    while log is not None and log is not earlier:
        log = log[0]
    return log is earlier
