"""Running totals of a run. Their size depends on the game, and not on how many are played."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from attrs import Factory, define, evolve

from cardwright.engine.narration import answering
from cardwright.engine.observation import SkippedTurn
from cardwright.tools.balance.games import Fault, GameRecord, Job
from cardwright.tools.balance.intervals import Sums
from cardwright.tools.balance.shared_goal import has_shared_goal

_FAULTS_KEPT = 20


class Measure(NamedTuple):
    """Something that a comparison looks at in each game."""

    #: `seat`, `first`, `bot`, `draws`, `unfinished`, `turns`, `score`, `margin` or `action`.
    kind: str
    #: Which seat, bot or action.
    name: str = ""


@define
class Usage:
    times: int = 0
    #: One for each seat in each game that used the card so, and how many of those won.
    users: int = 0
    winners: int = 0
    #: Those of the winners whose game was a draw.
    drawers: int = 0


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

    #: The seats play together, so it is no draw when all of them win.
    is_goal_shared: bool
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
    cards: defaultdict[tuple[str, str], Usage] = Factory(lambda: defaultdict(Usage))
    troubles: dict[str, Trouble] = Factory(dict)
    first_unfinished: int | None = None

    def is_draw(self, record: GameRecord) -> bool:
        return len(record.winners) == len(record.bots) > 1 and not self.is_goal_shared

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
            self.turns.add(record.turns)
            self.lengths[record.turns] += 1
            self.margin.add(margin(record))
            for seat, score in enumerate(record.scores, 1):
                self.scores[seat].add(score)
        elif record.fault is None:
            self.first_unfinished = self.first_unfinished or record.seed
        elif record.fault.place in self.troubles or len(self.troubles) < _FAULTS_KEPT:
            trouble = Trouble(record.fault, record.seed)
            self.troubles.setdefault(record.fault.place, trouble).games += 1
        for action, times in record.actions:
            self.actions[action] += times
        self.answers.update(dict(record.answers))
        for place, times in record.skips:
            skips = self.skips.setdefault(place, Skips(record.seed))
            skips.times += times
            skips.games += 1
        for (card, use, seat), times in record.cards:
            usage = self.cards[card, use]
            usage.times += times
            usage.users += 1
            usage.winners += seat in record.winners
            usage.drawers += is_draw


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
        self.tallies = [Tally(has_shared_goal(version.game)) for version in job.versions]
        self.pairs = [Pairs() for _ in job.versions[1:]]

    def add(self, records: Sequence[GameRecord]) -> None:
        for tally, record in zip(self.tallies, records, strict=True):
            tally.add(record)
        draws = [tally.is_draw(each) for tally, each in zip(self.tallies, records, strict=True)]
        for place, pairs in enumerate(self.pairs, 1):
            pairs.add((records[0], records[place]), (draws[0], draws[place]))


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
    for action, times in record.actions:
        yield Measure("action", action), times
