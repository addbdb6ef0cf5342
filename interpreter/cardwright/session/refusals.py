"""Why a card cannot be picked, for a player who points at it and types no move."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardwright.diagnostics import RulebookError
from cardwright.engine import pending, readings
from cardwright.engine.code import Mark, MarkKind
from cardwright.engine.signals import IllegalMove
from cardwright.engine.state import State

#: How many attempts are read at most, so that a crowded table answers as quickly as any other.
_MOST_ATTEMPTS = 60
_MOST_REASONS = 3


class Refusal(NamedTuple):
    attempt: str
    #: A rule's own words against it, and that rule's line.
    reason: str
    mark: Mark


def refusals(state: State, attempts: Sequence[str]) -> list[Refusal]:
    """What the rules say against these moves. Those that are merely misspelt are passed over."""
    found: dict[Mark, Refusal] = {}
    for attempt in attempts[:_MOST_ATTEMPTS]:
        marks: list[Mark] = []
        try:
            readings.read_move(state, attempt, marks.append)
        except IllegalMove as reason:
            if marks and marks[-1].kind is MarkKind.REFUSAL:
                found.setdefault(marks[-1], Refusal(attempt, str(reason), marks[-1]))
        except RulebookError:
            pass
    return [*found.values()][:_MOST_REASONS]


def attempts_alone(state: State, card: str) -> Iterator[str]:
    """Moves that start with the card. They cover the actions that are not on offer too, since
    those have the most to explain."""
    for option in pending.options_of(state):
        if option.picks:
            yield _sentence(option.verb, option.picks[0].word, card)


def attempts_with(state: State, card: str, partners: Sequence[str]) -> Iterator[str]:
    """The same with each partner as a second pick."""
    options = [option for option in pending.options_of(state) if len(option.picks) > 1]
    for partner in partners:
        for option in options:
            first, second = option.picks[:2]
            yield _sentence(option.verb, first.word, card, second.word, partner)


def _sentence(*words: str) -> str:
    return " ".join(filter(None, words))
