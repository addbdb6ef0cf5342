"""Why a card cannot be picked, for a player who points at it and types no move."""

from collections.abc import Iterator, Sequence

from cardwright.diagnostics import RulebookError
from cardwright.engine import pending, readings
from cardwright.engine.code import Mark, MarkKind
from cardwright.engine.signals import IllegalMove
from cardwright.engine.state import State

#: How many attempts are read at most, so that a crowded table answers as quickly as any other.
_MOST_ATTEMPTS = 60
_MOST_REASONS = 3

#: A rule's own words against a move, and its line.
Refusal = tuple[str, Mark]


def refusals(state: State, attempts: Sequence[str]) -> list[Refusal]:
    """What the rules say against these moves. Those that are merely misspelt are passed over."""
    found: dict[Mark, str] = {}
    for attempt in attempts[:_MOST_ATTEMPTS]:
        marks: list[Mark] = []
        try:
            readings.read_move(state, attempt, marks.append)
        except IllegalMove as reason:
            if marks and marks[-1].kind is MarkKind.REFUSAL:
                found.setdefault(marks[-1], str(reason))
        except RulebookError:
            pass
    return [(reason, mark) for mark, reason in found.items()][:_MOST_REASONS]


def attempts_with(state: State, card: str, partners: Sequence[str]) -> Iterator[str]:
    """Moves that start with the card: alone, and failing that with each partner as a second pick.
    They cover the actions that are not on offer too, since those have the most to explain."""
    options = [option for option in pending.options_of(state) if option.picks]
    for option in options:
        yield f"{option.verb} {option.picks[0].word} {card}"
    for partner in partners:
        for option in options:
            if len(option.picks) > 1:
                first, second = option.picks[:2]
                yield f"{option.verb} {first.word} {card} {second.word} {partner}"
