"""A run's totals as figures with intervals. The JSON, the tables and the plots all show these."""

from collections import Counter
from typing import Any

from attrs import evolve, frozen

from cardwright.engine.values import Kind
from cardwright.text import shell_command
from cardwright.tools.balance.games import MAX_TURNS, Job, Version
from cardwright.tools.balance.intervals import FEW, Estimate, Rate, change_of_rate, mean, wilson
from cardwright.tools.balance.tally import Changes, Measure, Tally, Totals, by_question

RATES = ("seat", "first", "bot", "draws", "unfinished")
_MEASURES = {
    "seat": "wins of seat {}",
    "first": "wins of the first to play",
    "bot": "wins of {}",
    "draws": "draws",
    "unfinished": "games not finished",
    "turns": "turns a game",
    "margin": "gap from top to bottom score",
    "score": "score of seat {}",
    "action": '"{}" a game',
}


@frozen
class Length:
    mean: Estimate | None
    least: int
    median: int
    most: int
    #: How many games took each number of turns.
    counts: dict[int, int]


@frozen
class CardUse:
    card: str
    type: str
    #: The move's words before the card, such as `play` or `capture ... with`.
    use: str
    times: int
    #: Of the seats that used it so in a game. This is a correlation.
    users_won: Rate
    #: How many of those wins were draws.
    users_drew: int


@frozen
class Answer:
    """A bare answer, such as `yes`, to one question. The question's values are left blank."""

    action: str
    question: str
    times: int


@frozen
class Skip:
    """An `act` at which a seat had no legal move."""

    file: str
    line: int
    times: int
    games: int
    seed: int
    replay: str


@frozen
class Problem:
    message: str
    games: int
    seed: int
    replay: str


@frozen
class Figures:
    name: str
    variants: tuple[str, ...]
    options: dict[str, Any]
    games: int
    unfinished: int
    errors: int
    wins: dict[int, int]
    shared_wins: int
    draws: int
    draw_rate: Rate
    by_seat: dict[int, Rate]
    by_order: dict[int, Rate]
    by_bot: dict[str, Rate]
    turns: Length | None
    scores: dict[int, Estimate | None]
    margin: Estimate | None
    actions: dict[str, int]
    answers: list[Answer]
    skipped_turns: int
    skips: list[Skip]
    cards: list[CardUse]
    #: Each card that no move named, with its type.
    unused: dict[str, str]
    faults: list[Problem]
    replay_unfinished: str | None

    @property
    def par(self) -> float:
        """What each seat would win if none were favoured. Teams and ties raise it."""
        return sum(self.wins.values()) / max(1, self.games * len(self.wins))


@frozen
class Difference:
    measure: str
    kind: str
    before: float
    after: float
    change: Estimate
    #: `within noise`; `borderline` if it might be the one fluke among so many measures; `clear`.
    verdict: str


@frozen
class Comparison:
    version: Figures
    #: Pairs of games with the same result, length and use of cards.
    alike: int
    differences: list[Difference]
    #: The same as people are shown them. See `as_shown`.
    shown: list[Difference]


@frozen
class Summary:
    game: str
    seats: tuple[str, ...]
    rotate: bool
    seed: int
    max_turns: int
    #: How many games were asked for. Fewer were played if the run was cut short.
    wanted: int
    baseline: Figures
    comparisons: list[Comparison]

    @property
    def versions(self) -> list[Figures]:
        return [self.baseline, *(comparison.version for comparison in self.comparisons)]


def summarise(run: Totals) -> Summary:
    job = run.job
    baseline, *others = (
        _figures(job, version, tally)
        for version, tally in zip(job.versions, run.tallies, strict=True)
    )
    among = sum(_tests(pairs.changes) for pairs in run.pairs)
    among_shown = sum(_tests(pairs.shown) for pairs in run.pairs)
    comparisons = [
        Comparison(
            figures,
            pairs.alike,
            _differences(pairs.changes, pairs.count, among),
            _differences(pairs.shown, pairs.count, among_shown),
        )
        for figures, pairs in zip(others, run.pairs, strict=True)
    ]
    name = job.versions[0].game.name
    return Summary(
        name, job.bots, job.rotate, run.seed, job.max_turns, run.wanted, baseline, comparisons
    )


def as_shown(summary: Summary) -> Summary:
    """For people, a draw is nobody's win, and each bare answer has its question. Programs get the
    summary as it is, in which a draw is among the wins of every seat."""
    comparisons = [
        evolve(each, version=_shown(each.version), differences=each.shown)
        for each in summary.comparisons
    ]
    return evolve(summary, baseline=_shown(summary.baseline), comparisons=comparisons)


def _shown(figures: Figures) -> Figures:
    def outright(rate: Rate) -> Rate:
        # A bot that has several seats is counted once for each.
        return wilson(rate.count - figures.draws * rate.of // max(1, figures.games), rate.of)

    answers = (((each.action, each.question), each.times) for each in figures.answers)
    return evolve(
        figures,
        wins={seat: wins - figures.draws for seat, wins in figures.wins.items()},
        shared_wins=figures.shared_wins - figures.draws,
        by_seat={seat: outright(rate) for seat, rate in figures.by_seat.items()},
        by_order={place: outright(rate) for place, rate in figures.by_order.items()},
        by_bot={bot: outright(rate) for bot, rate in figures.by_bot.items()},
        actions=by_question(figures.actions, answers),
        cards=[
            evolve(use, users_won=wilson(use.users_won.count - use.users_drew, use.users_won.of))
            for use in figures.cards
        ],
    )


def _figures(job: Job, version: Version, tally: Tally) -> Figures:
    game, games = version.game, tally.games
    seats = range(1, game.players + 1)
    types = {name: card["type"] for name, card in game.cards.items()}
    places = {name: place for place, name in enumerate(types)}
    used = {card for card, _ in tally.cards}
    cards = [
        CardUse(
            card, types[card], use, usage.times, wilson(usage.winners, usage.users), usage.drawers
        )
        for (card, use), usage in tally.cards.items()
    ]
    return Figures(
        name=version.name,
        variants=game.variants,
        options=game.options,
        games=games,
        unfinished=tally.statuses["unfinished"],
        errors=tally.statuses["error"],
        wins={seat: tally.wins[seat] for seat in seats},
        shared_wins=tally.shared_wins,
        draws=tally.draws,
        draw_rate=wilson(tally.draws, games),
        by_seat={seat: wilson(tally.wins[seat], games) for seat in seats},
        by_order={place: wilson(tally.wins_by_order[place], games) for place in seats},
        by_bot={
            bot: wilson(tally.wins_by_bot[bot], games * held)
            for bot, held in Counter(job.bots).items()
        },
        turns=_length(tally),
        scores={seat: mean(tally.scores[seat]) for seat in seats},
        margin=mean(tally.margin),
        actions=dict(sorted(tally.actions.items(), key=lambda item: (-item[1], item[0]))),
        answers=[Answer(*answer, times) for answer, times in sorted(tally.answers.items())],
        skipped_turns=sum(each.times for each in tally.skips.values()),
        skips=[
            Skip(*place, each.times, each.games, each.seed, _replay(job, version, each.seed))
            for place, each in sorted(tally.skips.items(), key=lambda item: -item[1].times)
        ],
        cards=sorted(cards, key=lambda each: (places[each.card], -each.times, each.use)),
        unused={name: kind for name, kind in types.items() if name not in used},
        faults=[
            Problem(each.fault.text, each.games, each.seed, _replay(job, version, each.seed))
            for each in tally.troubles.values()
        ],
        replay_unfinished=(
            _replay(job, version, tally.first_unfinished) if tally.first_unfinished else None
        ),
    )


def _length(tally: Tally) -> Length | None:
    counts = dict(sorted(tally.lengths.items()))
    passed = 0
    for turns, games in counts.items():
        passed += games
        if 2 * passed >= tally.turns.count:
            return Length(mean(tally.turns), min(counts), turns, max(counts), counts)
    return None


def _replay(job: Job, version: Version, seed: int) -> str:
    words = ["cardwright", "simulate", *version.arguments, "--seats", ",".join(job.seating(seed))]
    if job.max_turns != MAX_TURNS:
        words += ["--max-turns", str(job.max_turns)]
    return shell_command(*words, "--replay", str(seed))


def _tests(changes: Changes) -> int:
    """Where no game is drawn, the draws are not one more thing that could stand out by luck."""
    draws = Measure("draws")
    is_idle = draws in changes.sums and not (changes.before[draws] or changes.sums[draws].squares)
    return len(changes.sums) - is_idle


def _differences(changes: Changes, pairs: int, among: int) -> list[Difference]:
    found = []
    for measure in sorted(changes.sums, key=_place):
        sums = changes.sums[measure]
        if measure.kind == "action":
            # A pair in which neither game had the action changed by nought.
            sums = evolve(sums, count=pairs)
        estimate = change_of_rate if measure.kind in RATES else mean
        change, cautious = estimate(sums), estimate(sums, among)
        before = changes.before[measure] / sums.count
        if not change or not cautious or not (before or sums.squares or measure.kind == Kind.SEAT):
            continue
        verdict = "borderline" if change.excludes(0) else "within noise"
        if cautious.excludes(0) and sums.count >= FEW:
            verdict = "clear"
        words = _MEASURES[measure.kind].format(measure.name)
        found.append(
            Difference(words, measure.kind, before, before + change.value, change, verdict)
        )
    return found


def _place(measure: Measure) -> tuple[int, str]:
    return [*_MEASURES].index(measure.kind), measure.name.zfill(2)
