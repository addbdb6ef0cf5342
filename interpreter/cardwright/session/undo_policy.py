"""Whether taking moves back would let a seat keep knowledge that it did not have when it moved.

Every test here goes by what the seat knows, so a refusal itself gives nothing away.
"""

from collections.abc import Sequence
from typing import Any

from cardwright.diagnostics import RulebookError
from cardwright.engine import readings
from cardwright.engine.observer import bookmark
from cardwright.engine.signals import IllegalMove
from cardwright.engine.state import State
from cardwright.session.saves.format import Step

_SAMPLES = 24


def learnt(before: State, steps: Sequence[Step], now: State, seat: int) -> str | None:
    """What the seat has learnt in the steps from `before` to `now`, if anything."""
    if readings.has_seen_a_card(now, seat, bookmark(before)):
        return "a hidden card has been seen"
    if any(step.seat != seat for step in steps) and readings.has_secrets_from(before, seat):
        return "another player's move has been seen, and it may tell of their cards"
    if _might_have_gone_otherwise(before, steps, now, seat):
        return "something hidden, or left to chance, has been seen"
    return None


def _might_have_gone_otherwise(before: State, steps: Sequence[Step], now: State, seat: int) -> bool:
    """A secret can also come out by a message, a number or a question. So the steps are played in
    positions that the seat could not tell from the real one, and all must look the same after."""
    real = _outlook(now, seat)
    for seed in range(_SAMPLES):
        try:
            imagined = before.sample(seat, seed)
            for step in steps:
                imagined.play(str(step.deed))
            if _outlook(imagined, seat) != real:
                return True
        except (IllegalMove, RulebookError):
            return True
    return False


def _outlook(state: State, seat: int) -> dict[str, Any]:
    view = state.view(seat)
    # A sample starts its log afresh, so it may break the same passage of cards into other lines.
    return view | {"log": [line for line in view["log"] if line["kind"] != "cards"]}
