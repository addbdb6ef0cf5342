"""The record of a bare state that a program holds, which knows only where it started."""

from cardwright.engine import readings
from cardwright.engine.state import State
from cardwright.game import Game
from cardwright.session.saves.record import Origin, Record, digest


def retraced(state: State) -> Record:
    """The record of a state that was played without one."""
    start = readings.origin_of(state)
    if not isinstance(start, Origin | Game):
        raise ValueError("a sample cannot be saved, because no seed and moves lead to it")
    origin = start if isinstance(start, Origin) else Origin(start)
    moves = [*map(str, state.history())]
    record = origin.record(readings.seed_of(state), readings.outcomes(state), moves)
    if record.failed is None and record.steps[-1].digest != digest(state):
        raise ValueError("this state cannot be saved: its moves do not lead to it")
    return record
