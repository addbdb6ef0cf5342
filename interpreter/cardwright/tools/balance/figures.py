"""A run's totals as figures with intervals. The JSON, the tables and the plots all show these."""

from collections import Counter
from typing import Any

from attrs import evolve, frozen

from cardwright.game import Game, checker_for, components_of
from cardwright.syntax import nodes as n
from cardwright.text import shell_command
from cardwright.tools.balance.card_figures import CardRow, CardUse
from cardwright.tools.balance.decks import Deck
from cardwright.tools.balance.differences import Difference, differences, tests_in
from cardwright.tools.balance.effects import Effect, beats_chance, ranked
from cardwright.tools.balance.intervals import Estimate, Rate, mean, wilson
from cardwright.tools.balance.job import MAX_TURNS, Job, Version
from cardwright.tools.balance.tally import Tally, Totals, by_question
from cardwright.tools.balance.terms import Goal


@frozen
class Length:
    mean: Estimate | None
    least: int
    median: int
    most: int
    #: How many games took each number of turns.
    counts: dict[int, int]


@frozen
class Decisions:
    count: int
    #: The share that had one legal move, and the mean number of moves.
    forced: float
    choices: float


@frozen
class Leads:
    """Of the finished games in which somebody led before the end."""

    games: int
    changes: Estimate
    #: How often whoever led at half-way won.
    held: Rate


@frozen
class Count:
    """One of the rulebook's own. The seat is 0 for a count of the game."""

    label: str
    seat: int
    games: int
    mean: Estimate | None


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
    #: The cards that work where they lie, though others of their type have an action to play.
    passive: list[str]
    faults: list[Problem]
    replay_unfinished: str | None
    goal: Goal
    #: Cards and bots are judged by the score, and not by the wins.
    by_score: bool
    lowest_wins: bool
    #: Where the seats have one score between them: how many games ended on each.
    joint_scores: dict[int, int]
    by_card: list[CardRow]
    decisions: Decisions | None
    leads: Leads | None
    counts: list[Count]
    decks: list[Deck]
    skill: Effect | None
    beats_chance: bool | None
    causes: list[Effect]
    #: Those of the cards that were to be tried which no seat was dealt from a shuffle.
    undealt: list[str]

    @property
    def par(self) -> float:
        """What each seat would win if none were favoured. Teams and ties raise it."""
        return sum(self.wins.values()) / max(1, self.games * len(self.wins))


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
    #: The deck list of each seat, unless they change from game to game.
    brought: tuple[str, ...]

    @property
    def versions(self) -> list[Figures]:
        return [self.baseline, *(comparison.version for comparison in self.comparisons)]


def summarise(run: Totals) -> Summary:
    job = run.job
    baseline, *others = (
        _figures(job, version, tally)
        for version, tally in zip(job.versions, run.tallies, strict=True)
    )
    among = sum(tests_in(pairs.changes) for pairs in run.pairs)
    among_shown = sum(tests_in(pairs.shown) for pairs in run.pairs)
    comparisons = [
        Comparison(
            figures,
            pairs.alike,
            differences(pairs.changes, pairs.count, among),
            differences(pairs.shown, pairs.count, among_shown),
        )
        for figures, pairs in zip(others, run.pairs, strict=True)
    ]
    first = job.versions[0]
    settings = job.bots, job.rotate, run.seed, job.max_turns, run.wanted
    brought = () if first.pairings else tuple(first.game.decks.values())
    return Summary(first.game.name, *settings, baseline, comparisons, brought)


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
    terms, finished = version.terms, tally.statuses["finished"]
    types = {name: card["type"] for each in version.games for name, card in each.cards.items()}
    uses = tally.cards.uses(types)
    used = {use.card for use in uses}
    # Some games are never lost, and are played for the score.
    by_score = terms.may_go_by_score and (terms.by_amount or tally.wins[1] in (0, finished))
    skill, causes = tally.skill.effect(job.bots[0], by_score), ranked(tally.causes, terms, by_score)
    measured = {effect.name for effect in causes}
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
        cards=uses,
        unused={name: kind for name, kind in types.items() if name not in used},
        passive=_passive(game),
        faults=[
            Problem(each.fault.text, each.games, each.seed, _replay(job, version, each.seed))
            for each in tally.troubles.values()
        ],
        replay_unfinished=(
            _replay(job, version, tally.first_unfinished) if tally.first_unfinished else None
        ),
        goal=terms.goal,
        by_score=by_score,
        lowest_wins=terms.lowest_wins,
        joint_scores=dict(sorted(tally.joint_scores.items())) if terms.has_score else {},
        by_card=tally.cards.rows(types, _verbs(game)),
        decisions=_decisions(tally),
        leads=_leads(tally),
        counts=[Count(*key, sums.count, mean(sums)) for key, sums in tally.counts.items()],
        decks=tally.decks.decks(),
        skill=skill,
        beats_chance=beats_chance(skill, terms) if skill else None,
        causes=causes,
        undealt=[x for x in job.causes if x not in measured and version is job.versions[0]],
    )


def _verbs(game: Game) -> list[str]:
    """The words of its actions, in the rulebook's order."""
    names = (name for kind, name in components_of(game).book.definitions if kind == "action")
    return [name.replace("_", " ") for name in names]


def _passive(game: Game) -> list[str]:
    def is_played(card: n.Card) -> bool:
        return any(
            isinstance(each, n.Routine)
            or (isinstance(each, n.Trigger) and each.timing.startswith("react"))
            for each in card.members
        )

    cards = checker_for(game).cards_of_played_types()
    return [face.name for card, face in cards if card.members and not is_played(card)]


def _decisions(tally: Tally) -> Decisions | None:
    count = tally.decisions
    return Decisions(count, tally.forced / count, tally.choices / count) if count else None


def _leads(tally: Tally) -> Leads | None:
    changes, held = mean(tally.lead_changes), tally.leads_held
    if not changes:
        return None
    return Leads(tally.lead_changes.count, changes, wilson(held.total, held.count))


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
