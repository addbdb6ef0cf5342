"""What the figures mean, in a designer's words.

A run holds many figures, and at 95% one in twenty would stand out by luck. So nothing is called a
finding unless it stands out by an interval widened for the number of figures of its kind.
"""

from collections.abc import Iterable, Iterator

from attrs import evolve

from cardwright.text import counted, listing
from cardwright.tools.balance import wording
from cardwright.tools.balance.card_findings import of_cards, of_causes
from cardwright.tools.balance.differences import RATES, Difference
from cardwright.tools.balance.figures import Comparison, Figures, Summary, as_shown
from cardwright.tools.balance.finding import ALWAYS, Finding
from cardwright.tools.balance.intervals import Rate, wilson
from cardwright.tools.balance.terms import Goal
from cardwright.tools.balance.wording import number, number_range, percent, rate_range

#: There are no more than this, apart from those that are never left out.
_MOST = 5
_PLACES_NAMED = 5
#: Shares past which these deserve a look: of draws, of decisions that have one answer, and of
#: games that the leader at half-way wins.
_MANY_DRAWS, _MANY_FORCED, _RUNAWAY = 0.2, 0.5, 0.85
#: A smaller lead in wins is not worth a designer's time, however sure it is.
_LEAST_LEAD = 0.01


def findings(summary: Summary) -> list[Finding]:
    """What went wrong in the run, then what was asked for, then the rest by how much it matters."""
    summary = as_shown(summary)
    baseline, found = summary.baseline, list[Finding]()
    if baseline.games > baseline.errors + baseline.unfinished:
        for comparison in summary.comparisons:
            found += (evolve(each, weight=ALWAYS) for each in _changes(comparison))
            added = _names(comparison.version) - _names(baseline)
            label = f"With {comparison.version.name}: "
            found += _labelled(label, of_cards(comparison.version, added))
        found += _labelled("Baseline: " if summary.comparisons else "", _of_baseline(summary))
    found.sort(key=lambda each: -each.weight)
    kept = sum(each.weight >= ALWAYS for each in found)
    return [*_gaps(summary), *_skips(summary), *found[: kept + _MOST]]


def _of_baseline(summary: Summary) -> Iterator[Finding]:
    figures = summary.baseline
    yield from of_causes(figures)
    yield from _decks(figures)
    yield from _draws(figures)
    yield from _seats(summary) if figures.goal is Goal.CONTEST else _joint_result(figures)
    yield from of_cards(figures, _names(figures))
    yield from _skill(figures)
    yield from _flow(figures)
    yield from _length(figures)


def _labelled(label: str, found: Iterable[Finding]) -> Iterator[Finding]:
    return (evolve(each, headline=label + each.headline) for each in found)


def _names(figures: Figures) -> set[str]:
    return {row.card for row in figures.by_card}


def _gaps(summary: Summary) -> Iterator[Finding]:
    games = summary.baseline.games
    if games < summary.wanted:
        yield Finding("notice", f"The run was cut short, at {games:,} of {summary.wanted:,} games.")
    for each in summary.versions:
        which = "" if each is summary.baseline else f" with {each.name}"
        if each.errors:
            headline = f"{each.errors:,} of {counted(games, 'game')}{which} ended in an error."
            yield Finding("fault", headline, "They count as won by nobody.")
        if each.unfinished:
            yield Finding(
                "notice",
                f"{each.unfinished:,} of {counted(games, 'game')}{which} did not end within "
                f"{counted(summary.max_turns, 'turn')}.",
                f"They count as won by nobody. To see one: {each.replay_unfinished}",
            )


def _skips(summary: Summary) -> Iterator[Finding]:
    for each in summary.versions:
        label = "" if each is summary.baseline else f"With {each.name}: "
        for skip in each.skips[:_PLACES_NAMED]:
            yield Finding(
                "notice",
                f"{label}A seat had no legal move at {skip.file}:{skip.line}, and lost its turn.",
                f"That happened {counted(skip.times, 'time')}, in {skip.games:,} of "
                f"{counted(each.games, 'game')}. If it is meant, give the seat an action "
                f"that passes. To see one: {skip.replay}",
            )


def _draws(figures: Figures) -> Iterator[Finding]:
    if (rate := figures.draw_rate).value > _MANY_DRAWS:
        yield Finding(
            "notice",
            f"{figures.draws:,} of {counted(figures.games, 'game')} ended in a draw.",
            f"That is {percent(rate.value)} ({rate_range(rate)}). They count as won by nobody.",
            rate.low,
        )


def _seats(summary: Summary) -> Iterator[Finding]:
    figures = summary.baseline
    if figures.draws and not any(figures.wins.values()):
        return
    mixed = len(figures.by_bot) > 1
    if mixed:
        bots = {f"The bot {bot}": rate for bot, rate in figures.by_bot.items()}
        best = _favoured(bots, figures.par) or Finding("plain", "No bot is clearly the best.")
        yield evolve(best, weight=ALWAYS)
    if mixed and not summary.rotate:
        detail = "Different bots kept the same seats. Add --rotate to tell the two apart."
        yield Finding("notice", "A seat's advantage may be its bot's.", detail, ALWAYS)
    elif len({*summary.brought}) > 1:
        seats = {
            f"Seat {n}, with {x},": figures.by_seat[n] for n, x in enumerate(summary.brought, 1)
        }
        found = _favoured(seats, figures.par) or Finding(
            "plain", "No seat has a clear advantage.", _too_few([*seats.values()], "seat")
        )
        yield evolve(found, detail=f"{found.detail} To tell a deck from its seat, use --decks.")
    elif len(figures.wins) > 1:
        seats = {f"Seat {seat}": rate for seat, rate in figures.by_seat.items()}
        order = {f"Whoever plays {wording.ordinal(n)}": r for n, r in figures.by_order.items()}
        tables = [seats] if figures.by_seat == figures.by_order else [seats, order]
        clear = [each for table in tables if (each := _favoured(table, figures.par, len(tables)))]
        detail = _too_few([*seats.values()], "seat")
        yield from clear or [Finding("plain", "No seat has a clear advantage.", detail)]


def _too_few(rates: list[Rate], whose: str) -> str:
    reach = max((rate.high - rate.low) / 2 for rate in rates)
    if reach < 0.02:
        return f"Each {whose}'s wins are known to within {100 * reach:.1f} points."
    return f"A lead of under about {100 * reach:.0f} points would not show in so few games."


def _favoured(rates: dict[str, Rate], par: float, tables: int = 1) -> Finding | None:
    """The one furthest from par, if any is clear of it. Two rates that mirror are one test."""
    among = tables * (len(rates) if len(rates) > 2 else 1)
    cautious = {who: wilson(rate.count, rate.of, among) for who, rate in rates.items()}
    leads = {who: max(rate.low - par, par - rate.high) for who, rate in cautious.items()}
    clear = {
        who: rate
        for who, rate in rates.items()
        if leads[who] > 0 and abs(rate.value - par) > _LEAST_LEAD
    }
    if not clear:
        return None
    who, rate = max(clear.items(), key=lambda item: (item[1].value > par, abs(item[1].value - par)))
    return Finding(
        "notice",
        f"{who} {'has an advantage' if rate.value > par else 'is at a disadvantage'}.",
        f"It wins {percent(rate.value)} of games ({rate_range(rate)}), where an even share is "
        f"{percent(par)}.",
        abs(rate.value - par),
    )


def _joint_result(figures: Figures) -> Iterator[Finding]:
    who = "The table" if figures.goal is Goal.SHARED else "The bot"
    rate, score, scores = figures.by_seat[1], figures.scores[1], [*figures.joint_scores]
    spread = f"Scores run from {scores[0]:,} to {scores[-1]:,}." if scores else ""
    if figures.by_score and score:
        headline = f"{who} scores {number(score.value)} on average ({number_range(score)})."
        never = "" if rate.count or figures.games < 2 else " No game was won."
        yield Finding("plain", headline, spread + never, ALWAYS)
    else:
        headline = f"{who} wins {percent(rate.value)} of games ({rate_range(rate)})."
        yield Finding("notice" if rate.count in (0, rate.of) else "plain", headline, spread, ALWAYS)


def _decks(figures: Figures) -> Iterator[Finding]:
    decks = figures.decks
    if not decks:
        return
    par = sum(deck.won.count for deck in decks) / sum(deck.won.of for deck in decks)
    overall = _favoured({f"The deck {deck.name}": deck.won for deck in decks}, par)
    meetings = [(x.name, other, rate) for x in decks for other, rate in x.against.items()]
    one, other, rate = max(meetings, key=lambda each: each[2].low)
    is_lopsided = wilson(rate.count, rate.of, len(meetings) // 2).low > 0.5
    if overall:
        yield evolve(overall, weight=ALWAYS)
    if is_lopsided and (decks[2:] or not overall):
        detail = f"It wins {percent(rate.value)} of their games ({rate_range(rate)})."
        yield Finding("notice", f"The deck {one} beats {other}.", detail, ALWAYS)
    elif not overall:
        detail = _too_few([deck.won for deck in decks], "deck")
        yield Finding("plain", "No deck has a clear advantage.", detail, ALWAYS)


def _skill(figures: Figures) -> Iterator[Finding]:
    skill = figures.skill
    if not skill or figures.beats_chance is None:
        return
    does, chance = f"wins {percent(skill.won_with.value)}", percent(skill.won_without.value)
    if figures.by_score or (figures.beats_chance and not skill.wins.excludes(0)):
        does, chance = f"scores {number(skill.score_with)}", number(skill.score_without)
    where = "Against random play, " if figures.goal is Goal.CONTEST else ""
    detail = f"{where}{skill.name} {does}; random play in its place, {chance}."
    if figures.beats_chance:
        yield Finding("plain", "Skill matters.", detail)
    else:
        detail += " Either luck decides this game, or these bots cannot play it."
        yield Finding("notice", "The bots do little better than chance.", detail, 0.9)


def _flow(figures: Figures) -> Iterator[Finding]:
    leads, decisions = figures.leads, figures.decisions
    if leads and leads.held.low > _RUNAWAY and 2 * leads.held.of > figures.games:
        yield Finding(
            "notice",
            "Games are all but over by half-way.",
            f"Whoever leads then wins {percent(leads.held.value)} of them "
            f"({rate_range(leads.held)}).",
            leads.held.low - _RUNAWAY,
        )
    if decisions and decisions.forced > _MANY_FORCED:
        detail = f"{percent(decisions.forced)} of them have only one legal move."
        yield Finding("notice", "Most decisions are no choice.", detail, decisions.forced / 10)


def _length(figures: Figures) -> Iterator[Finding]:
    if (turns := figures.turns) and turns.most:
        detail = f"The shortest took {turns.least:,} and the longest {turns.most:,}."
        headline = f"A typical game takes {counted(turns.median, 'turn')}."
        yield Finding("plain", headline, detail if turns.least < turns.most else "")


def _changes(comparison: Comparison) -> Iterator[Finding]:
    name, games = comparison.version.name, comparison.version.games
    clear = [each for each in comparison.differences if each.verdict == "clear"]
    if comparison.alike == games:
        detail = f"All {counted(games, 'pair')} of games went the same way."
        yield Finding("plain", f"{name} makes no difference.", detail)
    elif not clear:
        near = [each for each in comparison.differences if each.verdict == "borderline"]
        detail = f"Every change is within noise, over {counted(games, 'pair')} of games."
        if near:
            detail = f"More games would settle whether it takes {_moved(near)}."
        verdict = "may make a difference" if near else "makes no clear difference"
        yield Finding("plain", f"{name} {verdict}.", detail)
    else:
        detail = f"It takes {_moved(clear)}."
        if not any(each.kind in ("seat", "first") for each in clear):
            detail += " It makes no clear difference to which seat wins."
        yield Finding("notice", f"{name} changes the game.", detail)


def _moved(differences: list[Difference]) -> str:
    main = [each for each in differences if each.kind in (*RATES, "turns")] or differences
    return listing(
        "{} from {} to {}".format(each.measure, *wording.before_and_after(each))
        for each in main[:4]
    )
