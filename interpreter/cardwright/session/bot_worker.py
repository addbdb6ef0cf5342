"""A bot's work in a process of its own, which keeps a copy of the games that it has lately seen."""

from typing import NamedTuple

from cardwright.diagnostics import RulebookError
from cardwright.engine import pending
from cardwright.session.declined import Declined
from cardwright.session.levels import Level, whole_answer
from cardwright.session.saves.format import Save
from cardwright.session.saves.record import Record, forcing, replayed

_MOST_KEPT = 32
#: By table, the least lately used first.
_records: dict[str, Record] = {}


class Job(NamedTuple):
    #: The same for as long as a table and its rules are.
    table: str
    save: Save
    seat: int
    level: Level
    seed: int


def think(job: Job) -> tuple[str, ...]:
    """Raises Declined if a rule fails on the way."""
    try:
        record = _records[job.table] = _caught_up(_records.pop(job.table, None), job.save)
        if len(_records) > _MOST_KEPT:
            del _records[next(iter(_records))]
        state = record.live
        if state.seat != job.seat:
            state = next(x for x in pending.later_choosers(record.state) if x.seat == job.seat)
        return whole_answer(state, job.level, job.seed)
    except RulebookError as fault:
        raise Declined(str(fault)) from None


def _caught_up(record: Record | None, save: Save) -> Record:
    if record is None:
        return replayed(save)
    pairs = zip(record.steps, save.steps, strict=False)
    shared = next((n for n, (ours, theirs) in enumerate(pairs) if ours != theirs), len(save.steps))
    if shared < len(record.steps):
        record.take_back(shared)
    for step in save.steps[len(record.steps) :]:
        assert step.deed is not None
        record.add(step.deed, forcing(step.chance))
    return record
