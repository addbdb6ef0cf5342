"""The record that is kept of each game."""

import logging
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve, field, frozen

from cardwright.diagnostics import RulebookError
from cardwright.engine import readings
from cardwright.engine.observation import SkippedTurn
from cardwright.engine.usage import Use, usage_of
from cardwright.tools.balance import trials
from cardwright.tools.balance.job import Job, Pairing, Version, seeds
from cardwright.tools.balance.playing import Fault, Played, play, rule_fault
from cardwright.tools.balance.trials import Trial

__all__ = ["Fault", "GameRecord", "Job", "Lead", "Version", "records", "seeds"]

#: A shorter game has no half-way to speak of.
_FEWEST_ROUNDS = 3


class Lead(NamedTuple):
    changes: int
    #: Whether whoever led at half-way won. None if nobody led then.
    held: bool | None


@frozen
class GameRecord:
    """Two are equal if the games had the same result, length and use of cards."""

    seed: int
    bots: tuple[str, ...]
    #: `finished`, `unfinished` or `error`.
    status: str
    turns: int = 0
    moves: int = 0
    #: The seats in the order of their first turns.
    order: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()
    actions: tuple[tuple[str, int], ...] = ()
    #: By seat: each use of a card.
    uses: Sequence[Sequence[Use]] = ()
    fault: Fault | None = None
    #: By seat: the cards that came into its hand, and into its other zones.
    drawn: Sequence[frozenset[str]] = field(default=(), eq=False)
    gained: Sequence[frozenset[str]] = field(default=(), eq=False)
    #: How often each bare answer was given, as `((action, question), count)`.
    answers: tuple[tuple[tuple[str, str], int], ...] = field(default=(), eq=False)
    #: How often a seat had no legal move at each `act`.
    skips: tuple[tuple[SkippedTurn, int], ...] = field(default=(), eq=False)
    #: The decisions that had one answer, and the answers to all of them.
    forced: int = field(default=0, eq=False)
    choices: int = field(default=0, eq=False)
    #: None unless somebody led before the end.
    lead: Lead | None = field(default=None, eq=False)
    #: The rulebook's own counts, by label and then by seat, or under 0 for the game.
    counts: dict[str, dict[int, int]] = field(factory=dict, eq=False)
    decks: tuple[str, ...] = ()
    #: By seat, the names in its deck list, if it has one.
    listed: Sequence[frozenset[str]] = field(default=(), eq=False)
    is_followed: bool = field(default=False, eq=False)
    #: The baseline's record also holds the other games that were played on its seed.
    skill: Trial | None = field(default=None, eq=False)
    causes: tuple[tuple[str, Trial], ...] = field(default=(), eq=False)
    #: And what the bots had to say meanwhile, such as which rule slows them.
    notices: tuple[str, ...] = field(default=(), eq=False)


class _Notices(logging.Handler):
    """Keeps what the bots have to tell the user, since a worker has nobody to tell."""

    def __init__(self) -> None:
        super().__init__()
        self.texts: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.texts.append(record.getMessage())


_LOGGER = logging.getLogger("cardwright")


def records(job: Job, seed: int) -> tuple[GameRecord, ...]:
    """Of each version."""
    if {*job.bots} == {"random"}:
        return _records(job, seed)
    _LOGGER.addHandler(notices := _Notices())
    try:
        first, *others = _records(job, seed)
    finally:
        _LOGGER.removeHandler(notices)
    return evolve(first, notices=tuple(notices.texts)), *others


def _records(job: Job, seed: int) -> tuple[GameRecord, ...]:
    found: list[GameRecord] = []
    for version in job.versions:
        pairing, is_followed = version.pairing(seed), seed in job.followed_seeds
        played = play(pairing.game, job.seating(seed), seed, job.max_turns, None, is_followed)
        record = _record(job, version, pairing, seed, played)
        if not found and seed in job.skill_seeds:
            record = evolve(record, skill=trials.skill(job, seed, played))
        if not found and job.causes:
            record = evolve(record, causes=tuple(trials.causes(job, seed, played)))
        found.append(record)
    return tuple(found)


def _record(job: Job, version: Version, pairing: Pairing, seed: int, played: Played) -> GameRecord:
    state, fault, choices, standings = played
    usage, seats, counts = usage_of(state), len(job.bots), {}
    try:
        counts = readings.counts(state) if state.result and not fault else {}
    except RulebookError as error:
        fault = rule_fault(error)
    order = usage.starters or [1]
    order += [(order[0] + step) % seats + 1 for step in range(seats)]
    result = None if fault else state.result
    return GameRecord(
        seed,
        job.seating(seed),
        "error" if fault else "finished" if result else "unfinished",
        state.turn,
        len(usage.actions),
        tuple(dict.fromkeys(order)),
        result.winners if result else (),
        tuple(result.scores.values()) if result else (),
        tuple(Counter(usage.actions).items()),
        usage.uses,
        fault,
        usage.drawn,
        usage.gained,
        tuple(Counter(usage.answers).items()) if usage.answers else (),
        tuple(Counter(usage.skips).items()) if usage.skips else (),
        choices.count(1),
        sum(choices),
        _lead(standings, result.winners, version.terms.lowest_wins) if result else None,
        counts,
        pairing.decks,
        pairing.listed,
        seed in job.followed_seeds,
    )


def _lead(standings: list[dict[int, int]], winners: Sequence[int], lowest: bool) -> Lead | None:
    """A seat keeps the lead for as long as it shares it, so team-mates never take it from each
    other, and to draw level is no change."""
    leaders, halfway, changes, before = list[int](), list[int](), 0, None
    best_of = min if lowest else max
    middle = (len(standings) - 1) // 2 if len(standings) >= _FEWEST_ROUNDS else None
    for place, scores in enumerate(standings):
        if scores and scores != before:
            best, before = best_of(scores.values()), scores
            if len(leaders) != 1 or scores[leaders[0]] != best:
                ahead = [seat for seat in scores if scores[seat] == best]
                if len(ahead) < len(scores):
                    kept = [seat for seat in leaders if seat in ahead]
                    changes += bool(leaders) and not kept
                    leaders = kept or ahead
        if place == middle:
            halfway = leaders
    if not leaders:
        return None
    changes += bool(winners) and {*leaders}.isdisjoint(winners)
    return Lead(changes, not {*halfway}.isdisjoint(winners) if halfway else None)
