"""Between records and the bare states that programs hold, which know only where they started."""

from collections import defaultdict
from collections.abc import Iterator

from attrs import evolve, frozen

from cardwright.diagnostics import RulebookError
from cardwright.engine import readings
from cardwright.engine.editor import Editor
from cardwright.engine.state import State
from cardwright.game import Game
from cardwright.session.saves.format import Gift
from cardwright.session.saves.record import Record, corrected, digest, forcing


@frozen
class _Origin:
    """What a state's moves and chance do not say about how it came to be."""

    game: Game
    scenario: str | None = None
    #: Each after the number of moves that came before it.
    gifts: tuple[tuple[int, Gift], ...] = ()
    released_steps: int = 0


def playable_states(record: Record) -> Iterator[State]:
    """The state after each step, to be played on and saved again."""
    origin = _Origin(record.game, record.scenario)
    for count, (step, state) in enumerate(zip(record.steps, record.states(), strict=True), 1):
        origin = evolve(origin, released_steps=min(count, record.released_steps))
        if isinstance(step.deed, Gift):
            gift = len(state.history()), step.deed
            origin = evolve(origin, gifts=(*origin.gifts, gift))
        own = corrected(state)
        Editor(own).set_origin(origin)
        yield own


def retraced(state: State) -> Record:
    """The record of a state that was played without one."""
    start = readings.origin_of(state)
    if not isinstance(start, _Origin | Game):
        raise ValueError("a sample cannot be saved, because no seed and moves lead to it")
    origin = start if isinstance(start, _Origin) else _Origin(start)
    outcomes, moves = readings.outcomes(state), state.history()
    record = Record(
        origin.game, readings.seed_of(state), origin.scenario, outcomes, origin.released_steps
    )
    chance, gifts = forcing(outcomes), defaultdict(list)
    for made, gift in origin.gifts:
        gifts[made].append(gift)
    for made in range(len(moves) + 1):
        for gift in gifts.get(made, ()):
            record.add(gift, chance)
        try:
            for move in moves[made : made + 1]:
                record.add(str(move), chance)
        except RulebookError:
            return record
    if record.steps[-1].digest != digest(state):
        raise ValueError("this state cannot be saved: its moves do not lead to it")
    return record
