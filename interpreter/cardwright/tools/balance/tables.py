"""The figures as tables of text, which the terminal and the report each lay out their own way."""

from collections.abc import Mapping
from math import inf

from attrs import frozen

from cardwright.text import counted, listing
from cardwright.tools.balance import wording
from cardwright.tools.balance.card_figures import CardRow
from cardwright.tools.balance.effects import Effect
from cardwright.tools.balance.figures import Comparison, Figures
from cardwright.tools.balance.intervals import FEW, Estimate, Rate
from cardwright.tools.balance.terms import Goal
from cardwright.tools.balance.wording import number, number_range, percent, rate_range

_INTERVAL = "95% interval"
_MARKS = {"drawn": "", "gained": "*"}


@frozen
class Table:
    title: str
    columns: tuple[str, ...]
    rows: list[tuple[str, ...]]
    note: str = ""
    #: How many columns, from the left, hold words. The rest are figures.
    words: int = 1
    #: The titles of the columns that a phone leaves out.
    details: tuple[str, ...] = ()


def winners(figures: Figures) -> dict[str, Rate]:
    if figures.goal is not Goal.CONTEST:
        return {"won together" if figures.goal is Goal.SHARED else "won": figures.by_seat[1]}
    rates = {f"seat {seat}": rate for seat, rate in figures.by_seat.items()}
    if figures.by_order != figures.by_seat:
        rates |= {f"{wording.ordinal(n)} to play": rate for n, rate in figures.by_order.items()}
    return rates | (figures.by_bot if len(figures.by_bot) > 1 else {})


def wins(figures: Figures) -> Table:
    rates = [*winners(figures).items(), *([("draws", figures.draw_rate)] if figures.draws else [])]
    rows: list[tuple[str, ...]] = [
        (who, f"{rate.count:,}", percent(rate.value), rate_range(rate)) for who, rate in rates
    ]
    notes = [f"{figures.unfinished:,} unfinished"] if figures.unfinished else []
    notes += [f"{figures.errors:,} ended in an error"] if figures.errors else []
    if figures.shared_wins and figures.goal is Goal.CONTEST:
        notes.append(f"{figures.shared_wins:,} had several winners")
    if figures.goal is not Goal.CONTEST and figures.by_score and figures.wins[1]:
        # No game of this kind is lost.
        rows = []
    note = f"Of {counted(figures.games, 'game')}: {listing(notes)}." if notes else ""
    return Table("Wins", ("", "games" if figures.draws else "wins", "share", _INTERVAL), rows, note)


def lengths_and_scores(figures: Figures) -> Table:
    scores = {"score": figures.scores[1]} if figures.joint_scores else {}
    if figures.goal is Goal.CONTEST:
        scores = {f"score of seat {seat}": score for seat, score in figures.scores.items()}
        scores["gap from top to bottom score"] = figures.margin
    means: Mapping[str, Estimate | None] = {
        "turns": figures.turns.mean if figures.turns and figures.turns.most else None,
        **scores,
    }
    rows: list[tuple[str, ...]] = [
        (name, number(mean.value), number_range(mean)) for name, mean in means.items() if mean
    ]
    note = "Of the games that finished." if figures.unfinished or figures.errors else ""
    return Table("Length and scores", ("", "mean", _INTERVAL), rows, note)


def actions(figures: Figures, most: int | None = None) -> Table:
    """With `most`, only that many rows."""
    rows: list[tuple[str, ...]] = [
        (action, f"{times:,}", number(times / figures.games))
        for action, times in figures.actions.items()
    ]
    note = f"These are the commonest of {len(rows):,}." if most and len(rows) > most else ""
    return Table("Actions", ("", "times", "a game"), rows[:most], note)


def flow(figures: Figures) -> Table:
    rows, skill = list[tuple[str, ...]](), figures.skill
    if decisions := figures.decisions:
        rows.append(("decisions with only one move", percent(decisions.forced), ""))
        rows.append(("moves to choose from", number(decisions.choices), ""))
    if leads := figures.leads:
        rows.append(("changes of lead a game", *_with_range(leads.changes)))
    if leads and leads.held.of:
        rows.append(("the leader at half-way wins", *_with_range(leads.held)))
    note = ""
    if skill:
        change = skill.score if figures.by_score else skill.wins
        what = "score" if figures.by_score else "wins"
        rows.append((f"skill adds to the {what}", *wording.signed(change, not figures.by_score)))
        where = "in one seat" if figures.goal is Goal.CONTEST else "in every seat"
        note = (
            f"Skill is from {counted(skill.pairs, 'pair')} of games: one of random play, and one "
            f"with {skill.name} {where}."
        )
    return Table("Choices and skill", ("", "", _INTERVAL), rows, note)


def counts(figures: Figures) -> Table:
    rows: list[tuple[str, ...]] = [
        (f"{each.label}, seat {each.seat}" if each.seat else each.label, *_with_range(each.mean))
        for each in figures.counts
        if each.mean
    ]
    return Table("The game's own counts", ("", "a game", _INTERVAL), rows)


def decks(figures: Figures) -> Table:
    names = [deck.name for deck in figures.decks]
    rows: list[tuple[str, ...]] = [
        (
            deck.name,
            *(percent(deck.against[x].value) if x in deck.against else "" for x in names),
            *_with_range(deck.won),
        )
        for deck in figures.decks
    ]
    met = [rate for deck in figures.decks for rate in deck.against.values()]
    reach = max((50 * (rate.high - rate.low) for rate in met), default=0)
    note = (
        "How often the deck on the left won, with both orders of seats. Each meeting is known to "
        f"within about {reach:.0f} points."
    )
    return Table("Decks against decks", ("", *names, "in all", _INTERVAL), rows, note)


def causes(figures: Figures, most: int | None = None) -> Table:
    effects, note = ends(figures.causes, most)
    rows: list[tuple[str, ...]] = []
    for each in effects:
        values = percent(each.won_with.value), percent(each.won_without.value)
        change = wording.signed(each.wins, is_rate=True)
        if figures.by_score:
            values = number(each.score_with), number(each.score_without)
            change = wording.signed(each.score, is_rate=False)
        rows.append((each.name, *values, *change, each.verdict))
    what = "score" if figures.by_score else "won"
    return Table(
        "What a card causes",
        ("card", f"{what} with", "without", "change", _INTERVAL, "verdict"),
        rows,
        f"Pairs of games in which a seat is dealt the card, or another in its place.{note}",
        details=(f"{what} with", "without"),
    )


def fortunes(figures: Figures, row: CardRow) -> tuple[Estimate | None, Estimate | None]:
    """How the seats fared that had the card, and those that did not, if they are not few."""
    if figures.by_score:
        return row.score_with, row.score_without
    had, lacked = row.won_with, row.won_without
    return had if had.of else None, lacked if lacked.of >= FEW else None


def ranked_cards(figures: Figures) -> list[CardRow]:
    """Those that some seat had, from the one whose seats did best."""
    sign = -1 if figures.by_score and figures.lowest_wins else 1
    had = {row: found for row in figures.by_card if (found := fortunes(figures, row)[0])}
    return sorted(had, key=lambda row: -sign * had[row].value)


def notable_cards(figures: Figures, most: int) -> list[CardRow]:
    """Those whose seats most surely did better or worse than the others, still ranked."""

    def sureness(row: CardRow) -> float:
        had, lacked = fortunes(figures, row)
        if not (had and lacked):
            return -inf
        return max(had.low - lacked.high, lacked.low - had.high)

    ranked = ranked_cards(figures)
    chosen = sorted(ranked, key=lambda row: -sureness(row))[:most]
    return [row for row in ranked if row in chosen]


def cards(figures: Figures, most: int | None = None) -> Table:
    """With `most`, only that many rows."""
    shown, note = ranked_cards(figures), ""
    if most and len(shown) > most:
        note = f" These stand out most, of {len(shown):,}; --json and --report have them all."
        shown = notable_cards(figures, most)
    rows: list[tuple[str, ...]] = []
    for row in shown:
        had, lacked = fortunes(figures, row)
        share = f"{row.had.value:.0%}{_MARKS[row.basis]}" if row.basis != "used" else ""
        played = f"{row.played.value:.0%}"
        others = _with_range(lacked)[0]
        rows.append(
            (
                f"{row.card} +" if row.is_common else row.card,
                row.use,
                share,
                played,
                *_with_range(had),
                others,
            )
        )
    if any(row.basis == "gained" for row in shown):
        note += " A * marks a card that is gained rather than drawn."
    if not all(row[-1] for row in rows):
        note += f' "Without" is blank where under {FEW} seats lacked the card.'
    if any(row.is_common for row in shown):
        note += " Nearly all seats have a card marked +, so it goes by who played it most."
    if unused := [row.card for row in figures.by_card if not row.use]:
        note += f" No move picked {listing(unused, 'or', most or len(unused))}."
    what = "score" if figures.by_score else "won"
    return Table(
        "Cards",
        ("card", "for", "drawn", "played", f"{what} with", _INTERVAL, "without"),
        rows,
        "Shares of seats that drew a card in a game, and that played it. How they fared is a "
        f"correlation; --cause tests a card.{note}",
        words=2,
        details=("for", _INTERVAL),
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


def _with_range(estimate: Estimate | None) -> tuple[str, str]:
    if isinstance(estimate, Rate):
        return percent(estimate.value), rate_range(estimate)
    return (number(estimate.value), number_range(estimate)) if estimate else ("", "")


def ends(effects: list[Effect], most: int | None) -> tuple[list[Effect], str]:
    if not most or len(effects) <= most:
        return effects, ""
    note = f" These are the best and worst of {len(effects):,}; --json and --report have them all."
    return effects[: most - most // 2] + effects[-(most // 2) :], note
