"""What the figures mean, in a designer's words.

A run holds many figures, and at 95% one in twenty would stand out by luck. So nothing is called a
finding unless it stands out by an interval widened for the number of figures of its kind.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import median

from attrs import evolve, frozen

from cardwright.text import counted, listing
from cardwright.tools.balance import wording
from cardwright.tools.balance.figures import (
    RATES,
    CardUse,
    Comparison,
    Difference,
    Figures,
    Summary,
    as_shown,
)
from cardwright.tools.balance.intervals import FEW, Rate, wilson
from cardwright.tools.balance.wording import percent, rate_range

_CARDS_NAMED = 3
_PLACES_NAMED = 5
#: A share of draws past which they deserve a look.
_MANY_DRAWS = 0.2
#: Uses of a typical card of its type, past which a card's having none is no longer bad luck.
_OFTEN = 10


@frozen
class Finding:
    #: `fault` must be mended, `notice` deserves a look, and `plain` is for the record.
    level: str
    headline: str
    detail: str = ""


def findings(summary: Summary) -> list[Finding]:
    summary = as_shown(summary)
    baseline = summary.baseline
    found = [*_gaps(summary), *_skips(summary)]
    if baseline.games > baseline.errors + baseline.unfinished:
        for comparison in summary.comparisons:
            found += _changes(comparison)
            added = _names(comparison.version) - _names(baseline)
            label = f"With {comparison.version.name}: "
            found += _labelled(label, _cards(comparison.version, added))
        cards = _cards(baseline, _names(baseline))
        own = (*_draws(baseline), *_seats(summary), *cards, *_length(baseline))
        found += _labelled("Baseline: ", own) if summary.comparisons else own
    return found


def _labelled(label: str, found: Iterable[Finding]) -> Iterator[Finding]:
    return (evolve(each, headline=label + each.headline) for each in found)


def _names(figures: Figures) -> set[str]:
    return {*figures.unused, *(use.card for use in figures.cards)}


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
        )


def _seats(summary: Summary) -> Iterator[Finding]:
    figures = summary.baseline
    if figures.draws and not any(figures.wins.values()):
        return
    mixed = len(figures.by_bot) > 1
    if mixed:
        bots = {f"The bot {bot}": rate for bot, rate in figures.by_bot.items()}
        yield _favoured(bots, figures.par) or Finding("plain", "No bot is clearly the best.")
    if mixed and not summary.rotate:
        detail = "Different bots kept the same seats. Add --rotate to tell the two apart."
        yield Finding("notice", "A seat's advantage may be its bot's.", detail)
    elif len(figures.wins) > 1:
        seats = {f"Seat {seat}": rate for seat, rate in figures.by_seat.items()}
        order = {f"Whoever plays {wording.ordinal(n)}": r for n, r in figures.by_order.items()}
        tables = [seats] if figures.by_seat == figures.by_order else [seats, order]
        found = [each for table in tables if (each := _favoured(table, figures.par, len(tables)))]
        reach = max((rate.high - rate.low) / 2 for rate in seats.values())
        detail = f"A lead of under about {100 * reach:.0f} points would not show in so few games."
        if reach < 0.02:
            detail = f"Each seat's wins are known to within {100 * reach:.1f} points."
        yield from found or [Finding("plain", "No seat has a clear advantage.", detail)]


def _favoured(rates: dict[str, Rate], par: float, tables: int = 1) -> Finding | None:
    """The one furthest from par, if any is clear of it. Two rates that mirror are one test."""
    among = tables * (len(rates) if len(rates) > 2 else 1)
    clear = {who: r for who, r in rates.items() if wilson(r.count, r.of, among).excludes(par)}
    if not clear:
        return None
    who, rate = max(clear.items(), key=lambda item: (item[1].value > par, abs(item[1].value - par)))
    return Finding(
        "notice",
        f"{who} {'has an advantage' if rate.value > par else 'is at a disadvantage'}.",
        f"It wins {percent(rate.value)} of games ({rate_range(rate)}), where an even share is "
        f"{percent(par)}.",
    )


def _cards(figures: Figures, names: set[str]) -> Iterator[Finding]:
    """Of the cards with those names, each set beside the rest of its type in the same use."""
    groups: dict[tuple[str, str], list[CardUse]] = defaultdict(list)
    for use in figures.cards:
        groups[use.type, use.use].append(use)
    yield from _strong(figures, groups, names)
    types = figures.unused | {use.card: use.type for use in figures.cards}
    named = set()
    for (kind, way), uses in groups.items():
        busy = {use.card for use in uses}
        idle = [card for card in types if types[card] == kind and card not in busy]
        usual = len(uses) >= len(idle) and median(use.times for use in uses) >= _OFTEN
        idle = [card for card in idle if card in names and card not in named]
        if usual and idle and "..." not in way:
            named |= {*idle}
            never = "never used" if {*idle} <= {*figures.unused} else f'never used for "{way}"'
            yield Finding(
                "notice",
                f"{listing(idle, most=6)} {'were' if idle[1:] else 'was'} {never}.",
                f'Other {kind} cards were used for "{way}" {sum(u.times for u in uses):,} times. '
                "Either the rules never allow it, or these bots see no gain in it.",
            )


def _strong(
    figures: Figures, groups: dict[tuple[str, str], list[CardUse]], names: set[str]
) -> Iterator[Finding]:
    strong: dict[str, tuple[float, Finding]] = {}
    for (kind, way), uses in groups.items():
        won, users = (sum(getattr(u.users_won, part) for u in uses) for part in ("count", "of"))
        for use in uses:
            rate = use.users_won
            others = wilson(won - rate.count, users - rate.of)
            bar, peers = others.high, f"{percent(others.value)} for other {kind} cards"
            if others.of < FEW:
                bar, peers = figures.par, f"an even share of {percent(figures.par)}"
            lead = wilson(rate.count, rate.of, len(figures.cards)).low - max(bar, figures.par)
            if use.card in names and lead > strong.get(use.card, (0,))[0]:
                detail = (
                    f'Seats that used it for "{way}" won {percent(rate.value)} of their games '
                    f"({rate_range(rate)}), against {peers}. That is a correlation: to test the "
                    "card, weaken it in a variant and use --compare."
                )
                finding = Finding("notice", f"{use.card} may be too strong.", detail)
                strong[use.card] = lead, finding
    for _, finding in sorted(strong.values(), key=lambda each: -each[0])[:_CARDS_NAMED]:
        yield finding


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
