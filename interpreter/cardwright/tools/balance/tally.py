"""Running totals of a run. Their size depends on the game, and not on how many are played."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from attrs import Factory, define, evolve

from cardwright.engine.narration import answering
from cardwright.engine.observation import SkippedTurn
from cardwright.tools.balance.card_figures import CardTally
from cardwright.tools.balance.decks import DeckTally
from cardwright.tools.balance.effects import Trials
from cardwright.tools.balance.games import Fault, GameRecord, Job
from cardwright.tools.balance.intervals import Sums
from cardwright.tools.balance.terms import Goal, Terms

_FAULTS_KEPT = 20


class Measure(NamedTuple):
    """Something that a comparison looks at in each game."""

    #: `seat`, `first`, `bot`, `draws`, `unfinished`, `turns`, `score`, `margin`, `count`,
    #: `deck` or `action`.
    kind: str
    #: Which seat, bot, count, deck or action.
    name: str = ""


@define
class Skips:
    """At one `act`."""

    #: The first game in which a seat had no legal move there.
    seed: int
    times: int = 0
    games: int = 0


@define
class Trouble:
    fault: Fault
    #: The first game that met it.
    seed: int
    games: int = 0


@define
class Tally:
    """Of one version. Length and scores are of finished games; all else is of every game."""

    terms: Terms
    cards: CardTally
    games: int = 0
    statuses: Counter[str] = Factory(Counter)
    wins: Counter[int] = Factory(Counter)
    wins_by_order: Counter[int] = Factory(Counter)
    wins_by_bot: Counter[str] = Factory(Counter)
    shared_wins: int = 0
    draws: int = 0
    turns: Sums = Factory(Sums)
    lengths: Counter[int] = Factory(Counter)
    scores: defaultdict[int, Sums] = Factory(lambda: defaultdict(Sums))
    margin: Sums = Factory(Sums)
    actions: Counter[str] = Factory(Counter)
    answers: Counter[tuple[str, str]] = Factory(Counter)
    skips: dict[SkippedTurn, Skips] = Factory(dict)
    troubles: dict[str, Trouble] = Factory(dict)
    first_unfinished: int | None = None
    #: Where the seats have one score between them: how many games ended on each.
    joint_scores: Counter[int] = Factory(Counter)
    decisions: int = 0
    forced: int = 0
    choices: int = 0
    lead_changes: Sums = Factory(Sums)
    leads_held: Sums = Factory(Sums)
    counts: defaultdict[tuple[str, int], Sums] = Factory(lambda: defaultdict(Sums))
    decks: DeckTally = Factory(DeckTally)
    skill: Trials = Factory(Trials)
    causes: defaultdict[str, Trials] = Factory(lambda: defaultdict(Trials))

    def is_draw(self, record: GameRecord) -> bool:
        return self.terms.is_draw(record.winners)

    def add(self, record: GameRecord) -> None:
        is_draw = self.is_draw(record)
        self.games += 1
        self.draws += is_draw
        self.statuses[record.status] += 1
        for seat in record.winners:
            self.wins[seat] += 1
            self.wins_by_order[record.order.index(seat) + 1] += 1
            self.wins_by_bot[record.bots[seat - 1]] += 1
        self.shared_wins += len(record.winners) > 1
        if record.status == "finished":
            self._add_finished(record)
        elif record.fault is None:
            self.first_unfinished = self.first_unfinished or record.seed
        elif record.fault.place in self.troubles or len(self.troubles) < _FAULTS_KEPT:
            trouble = Trouble(record.fault, record.seed)
            self.troubles.setdefault(record.fault.place, trouble).games += 1
        for action, times in record.actions:
            self.actions[action] += times
        for answer, times in record.answers:
            self.answers[answer] += times
        for place, times in record.skips:
            skips = self.skips.setdefault(place, Skips(record.seed))
            skips.times += times
            skips.games += 1
        self.cards.add(record)
        self.decisions += record.moves
        self.forced += record.forced
        self.choices += record.choices
        if record.decks:
            self.decks.add(record, is_draw)
        if record.skill:
            self.skill.add(record.skill)
        for card, trial in record.causes:
            self.causes[card].add(trial)

    def _add_finished(self, record: GameRecord) -> None:
        self.turns.add(record.turns)
        self.lengths[record.turns] += 1
        self.margin.add(margin(record))
        for seat, score in enumerate(record.scores, 1):
            self.scores[seat].add(score)
        if self.terms.goal is not Goal.CONTEST:
            self.joint_scores[record.scores[0]] += 1
        elif record.lead:
            self.lead_changes.add(record.lead.changes)
            if record.lead.held is not None:
                self.leads_held.add(record.lead.held)
        for label, values in record.counts.items():
            for owner, value in values.items():
                self.counts[label, owner].add(value)


@define
class Changes:
    #: The baseline's values, and each pair's change from them.
    before: Counter[Measure] = Factory(Counter)
    sums: defaultdict[Measure, Sums] = Factory(lambda: defaultdict(Sums))

    def add(self, was: Mapping[Measure, int], now: Mapping[Measure, int]) -> None:
        for measure in {**was, **now}:
            self.before[measure] += was.get(measure, 0)
            self.sums[measure].add(now.get(measure, 0) - was.get(measure, 0))


@define
class Pairs:
    """One version against the baseline, seed by seed."""

    count: int = 0
    #: Pairs with the same result, length and use of cards.
    alike: int = 0
    changes: Changes = Factory(Changes)
    #: The same for people to read: a draw is no win, and each bare answer has its question.
    shown: Changes = Factory(Changes)

    def add(self, records: Sequence[GameRecord], draws: Sequence[bool]) -> None:
        old, new = records
        self.count += 1
        self.alike += old == new
        ended, sides = old.status == new.status == "finished", [*zip(records, draws, strict=True)]
        self.changes.add(*(dict(_measures(each, drawn, ended)) for each, drawn in sides))
        self.shown.add(*(dict(_measures(_as_shown(x, drawn), drawn, ended)) for x, drawn in sides))


class Totals:
    """The totals of all versions."""

    def __init__(self, job: Job, seed: int, wanted: int) -> None:
        self.job, self.seed, self.wanted = job, seed, wanted
        self.tallies = [Tally(each.terms, CardTally(each.terms)) for each in job.versions]
        self.pairs = [Pairs() for _ in job.versions[1:]]

    def add(self, records: Sequence[GameRecord]) -> None:
        for tally, record in zip(self.tallies, records, strict=True):
            tally.add(record)
        for place, pairs in enumerate(self.pairs, 1):
            draws = [self.tallies[each].is_draw(records[each]) for each in (0, place)]
            pairs.add((records[0], records[place]), draws)


def by_question(
    actions: Mapping[str, int], answers: Iterable[tuple[tuple[str, str], int]]
) -> dict[str, int]:
    """The actions, with each bare answer parted by its questions. The commonest come first."""
    counts = Counter(actions)
    for (action, question), times in answers:
        counts[action] -= times
        counts[answering(action, question)] += times
    return dict(sorted((+counts).items(), key=lambda item: (-item[1], item[0])))


def _as_shown(record: GameRecord, is_draw: bool) -> GameRecord:
    actions = tuple(by_question(dict(record.actions), record.answers).items())
    return evolve(record, winners=() if is_draw else record.winners, actions=actions)


def margin(record: GameRecord) -> int:
    return max(record.scores) - min(record.scores)


def _measures(record: GameRecord, is_draw: bool, ended: bool) -> Iterator[tuple[Measure, int]]:
    for seat in range(1, len(record.bots) + 1):
        yield Measure("seat", str(seat)), seat in record.winners
    yield Measure("first"), any(seat in record.winners for seat in record.order[:1])
    winning = {record.bots[seat - 1] for seat in record.winners}
    for bot in sorted({*record.bots}) if len({*record.bots}) > 1 else ():
        yield Measure("bot", bot), bot in winning
    yield Measure("draws"), is_draw
    yield Measure("unfinished"), record.status != "finished"
    if ended:
        yield Measure("turns"), record.turns
        yield Measure("margin"), margin(record)
        for seat, score in enumerate(record.scores, 1):
            yield Measure("score", str(seat)), score
        for label, values in record.counts.items():
            yield Measure("count", label), sum(values.values())
    for deck in dict.fromkeys(record.decks):
        yield Measure("deck", deck), any(record.decks[x - 1] == deck for x in record.winners)
    for action, times in record.actions:
        yield Measure("action", action), times
