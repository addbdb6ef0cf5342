"""The figures as tables of text, which the terminal and the report each lay out their own way."""

from collections.abc import Mapping

from attrs import frozen

from cardwright.text import counted, listing
from cardwright.tools.balance import wording
from cardwright.tools.balance.figures import CardUse, Comparison, Figures
from cardwright.tools.balance.intervals import Estimate, Rate
from cardwright.tools.balance.wording import number, number_range, percent, rate_range

_INTERVAL = "95% interval"


@frozen
class Table:
    title: str
    columns: tuple[str, ...]
    rows: list[tuple[str, ...]]
    note: str = ""
    #: How many columns, from the left, hold words. The rest are figures.
    words: int = 1


def winners(figures: Figures) -> dict[str, Rate]:
    rates = {f"seat {seat}": rate for seat, rate in figures.by_seat.items()}
    rates |= {f"{wording.ordinal(n)} to play": rate for n, rate in figures.by_order.items()}
    return rates | (figures.by_bot if len(figures.by_bot) > 1 else {})


def wins(figures: Figures) -> Table:
    rates = [*winners(figures).items(), *([("draws", figures.draw_rate)] if figures.draws else [])]
    rows: list[tuple[str, ...]] = [
        (who, f"{rate.count:,}", percent(rate.value), rate_range(rate)) for who, rate in rates
    ]
    notes = [f"{figures.unfinished:,} unfinished"] if figures.unfinished else []
    notes += [f"{figures.errors:,} ended in an error"] if figures.errors else []
    notes += [f"{figures.shared_wins:,} had several winners"] if figures.shared_wins else []
    note = f"Of {counted(figures.games, 'game')}: {listing(notes)}." if notes else ""
    return Table("Wins", ("", "games" if figures.draws else "wins", "share", _INTERVAL), rows, note)


def lengths_and_scores(figures: Figures) -> Table:
    means: Mapping[str, Estimate | None] = {
        "turns": figures.turns.mean if figures.turns else None,
        **{f"score of seat {seat}": score for seat, score in figures.scores.items()},
        "gap from top to bottom score": figures.margin,
    }
    rows: list[tuple[str, ...]] = [
        (name, number(mean.value), number_range(mean)) for name, mean in means.items() if mean
    ]
    note = "Of the games that finished." if figures.unfinished or figures.errors else ""
    return Table("Length and scores", ("", "mean", _INTERVAL), rows, note)


def actions(figures: Figures) -> Table:
    rows: list[tuple[str, ...]] = [
        (action, f"{times:,}", number(times / figures.games))
        for action, times in figures.actions.items()
    ]
    return Table("Actions", ("", "times", "a game"), rows)


def extremes(uses: list[CardUse], most: int) -> list[CardUse]:
    """Those whose users most surely did well, and a third as many that most surely did not."""
    ranked = sorted(uses, key=lambda use: -use.users_won.low)
    best = most - most // 4
    worst = sorted(ranked[best:], key=lambda use: use.users_won.high)[: most - best]
    return sorted(ranked[:best] + worst, key=lambda use: -use.users_won.value)


def cards(figures: Figures, most: int | None = None) -> Table:
    """With `most`, only that many rows."""
    uses, note = figures.cards, ""
    if most and len(uses) > most:
        note = f" These are the best and worst of {len(uses):,}; --json and --report have them all."
        uses = extremes(uses, most)
    rows: list[tuple[str, ...]] = [
        (
            use.card,
            use.use,
            number(use.times / figures.games),
            percent(use.users_won.value),
            rate_range(use.users_won),
        )
        for use in uses
    ]
    if figures.unused:
        note += f" No move named {listing(figures.unused, 'or', most or len(figures.unused))}."
    return Table(
        "Cards",
        ("card", "used for", "a game", "users won", _INTERVAL),
        rows,
        f'"Users won" is a correlation: a card may be used because its seat is winning.{note}',
        words=2,
    )


def differences(comparison: Comparison) -> Table:
    rows: list[tuple[str, ...]] = [
        (
            each.measure,
            *wording.before_and_after(each),
            *wording.change_and_range(each),
            each.verdict,
        )
        for each in comparison.differences
    ]
    note = "Borderline: outside its interval, but among so many measures it may be luck."
    return Table(
        f"With {comparison.version.name}",
        ("", "before", "after", "change", _INTERVAL, "verdict"),
        rows,
        (note if any(each.verdict == "borderline" for each in comparison.differences) else ""),
    )
