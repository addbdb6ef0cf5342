"""Running totals of a run. Their size depends on the game, and not on how many are played."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import Factory, define

from cardwright.tools.balance.games import Fault, GameRecord, Job
from cardwright.tools.balance.intervals import Sums

_FAULTS_KEPT = 20


class Measure(NamedTuple):
    """Something that a comparison looks at in each game."""

    #: `seat`, `first`, `bot`, `unfinished`, `turns`, `score`, `margin` or `action`.
    kind: str
    #: Which seat, bot or action.
    name: str = ""


@define
class Usage:
    times: int = 0
    #: One for each seat in each game that used the card so, and how many of those won.
    users: int = 0
    winners: int = 0


@define
class Trouble:
    fault: Fault
    #: The first game that met it.
    seed: int
    games: int = 0


@define
class Tally:
    """Of one version. Length and scores are of finished games; all else is of every game."""

    games: int = 0
    statuses: Counter[str] = Factory(Counter)
    wins: Counter[int] = Factory(Counter)
    wins_by_order: Counter[int] = Factory(Counter)
    wins_by_bot: Counter[str] = Factory(Counter)
    shared_wins: int = 0
    turns: Sums = Factory(Sums)
    lengths: Counter[int] = Factory(Counter)
    scores: defaultdict[int, Sums] = Factory(lambda: defaultdict(Sums))
    margin: Sums = Factory(Sums)
    actions: Counter[str] = Factory(Counter)
    cards: defaultdict[tuple[str, str], Usage] = Factory(lambda: defaultdict(Usage))
    troubles: dict[str, Trouble] = Factory(dict)
    first_unfinished: int | None = None

    def add(self, record: GameRecord) -> None:
        self.games += 1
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
        for (card, use, seat), times in record.cards:
            usage = self.cards[card, use]
            usage.times += times
            usage.users += 1
            usage.winners += seat in record.winners


@define
class Pairs:
    """One version against the baseline, seed by seed."""

    count: int = 0
    #: Pairs with the same result, length and use of cards.
    alike: int = 0
    #: The baseline's values, and each pair's change from them.
    before: Counter[Measure] = Factory(Counter)
    changes: defaultdict[Measure, Sums] = Factory(lambda: defaultdict(Sums))

    def add(self, old: GameRecord, new: GameRecord) -> None:
        self.count += 1
        self.alike += old == new
        both_ended = old.status == new.status == "finished"
        was, now = dict(_measures(old, both_ended)), dict(_measures(new, both_ended))
        for measure in was | now:
            self.before[measure] += was.get(measure, 0)
            self.changes[measure].add(now.get(measure, 0) - was.get(measure, 0))


class Totals:
    """The totals of all versions."""

    def __init__(self, job: Job, seed: int, wanted: int) -> None:
        self.job, self.seed, self.wanted = job, seed, wanted
        self.tallies = [Tally() for _ in job.versions]
        self.pairs = [Pairs() for _ in job.versions[1:]]

    def add(self, records: Sequence[GameRecord]) -> None:
        for tally, record in zip(self.tallies, records, strict=True):
            tally.add(record)
        for pairs, record in zip(self.pairs, records[1:], strict=True):
            pairs.add(records[0], record)


def margin(record: GameRecord) -> int:
    return max(record.scores) - min(record.scores)


def _measures(record: GameRecord, ended: bool) -> Iterator[tuple[Measure, int]]:
    for seat in range(1, len(record.bots) + 1):
        yield Measure("seat", str(seat)), seat in record.winners
    yield Measure("first"), any(seat in record.winners for seat in record.order[:1])
    winning = {record.bots[seat - 1] for seat in record.winners}
    for bot in sorted({*record.bots}) if len({*record.bots}) > 1 else ():
        yield Measure("bot", bot), bot in winning
    yield Measure("unfinished"), record.status != "finished"
    if ended:
        yield Measure("turns"), record.turns
        yield Measure("margin"), margin(record)
        for seat, score in enumerate(record.scores, 1):
            yield Measure("score", str(seat)), score
    for action, times in record.actions:
        yield Measure("action", action), times
