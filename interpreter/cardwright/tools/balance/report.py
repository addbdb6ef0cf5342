"""A run as one HTML page that needs no network and no script."""

from collections.abc import Iterator
from pathlib import Path

from attrs import evolve, field, frozen
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from cardwright.text import printable
from cardwright.tools.balance import plots, tables, wording
from cardwright.tools.balance.figures import Figures, Summary, as_shown
from cardwright.tools.balance.findings import findings
from cardwright.tools.balance.tables import Table
from cardwright.tools.balance.terms import Goal

_ROWS_PLOTTED = 14
_EFFECTS_PLOTTED = 24
#: A longer table is folded away.
_MOST_ROWS = 40


def _inline(svg: str) -> Markup:
    """matplotlib has escaped its texts."""
    return Markup(svg[svg.find("<svg") :])


@frozen
class _Section:
    title: str
    table: Table | None = None
    plot: Markup = field(default=Markup(), converter=_inline)
    #: Of the plot, for those who cannot see it.
    description: str = ""
    is_wide: bool = False
    most_rows: int = _MOST_ROWS


def page(summary: Summary) -> str:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        undefined=StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    return templates.get_template("report.html").render(
        title=wording.title(summary),
        setting=wording.setting(summary),
        findings=findings(summary),
        faults=[fault for version in summary.versions for fault in version.faults],
        sections=[*_sections(as_shown(summary))] if summary.baseline.games else [],
    )


def _sections(summary: Summary) -> Iterator[_Section]:
    """What was asked for comes first."""
    figures, suffix = summary.baseline, " (baseline)" if summary.comparisons else ""
    yield from _compared(summary)
    for section in (*_causes(figures), *_decks(figures), *_overall(figures), *_cards(figures)):
        yield evolve(section, title=section.title + suffix)
    for version in summary.versions[1:]:
        if version.decks:
            yield _Section(f"Decks with {version.name}", tables.decks(version), is_wide=True)
        yield _Section(
            f"Cards with {version.name}", tables.cards(version), is_wide=True, most_rows=0
        )


def _compared(summary: Summary) -> Iterator[_Section]:
    if not summary.comparisons:
        return
    baseline, versions = summary.baseline, summary.versions
    is_contest = baseline.goal is Goal.CONTEST
    if baseline.by_score and not is_contest:
        scores = {each.name: score for each in versions if (score := each.scores[1])}
        plot = plots.intervals(scores, "mean score", rates=False)
        yield _Section("The score, by version", None, plot, "The mean score in each version")
    else:
        first = {each.name: each.by_order[1] for each in versions}
        plot = plots.intervals(first, "share of games won", baseline.par if is_contest else None)
        title = "The first to play, by version" if is_contest else "Wins, by version"
        yield _Section(title, None, plot, "The share of games won in each version")
    if turns := {v.name: v.turns.mean for v in versions if v.turns and v.turns.mean}:
        plot = plots.intervals(turns, "mean turns", rates=False)
        yield _Section("Length, by version", None, plot, "Mean turns in each version")
    for table in map(tables.differences, summary.comparisons):
        yield _Section(table.title, table, is_wide=True)


def _causes(figures: Figures) -> Iterator[_Section]:
    if figures.causes:
        effects, table = tables.ends(figures.causes, _EFFECTS_PLOTTED)[0], tables.causes(figures)
        rows = {each.name: each.score if figures.by_score else each.wins for each in effects}
        label = f"change in its seat's {'score' if figures.by_score else 'wins'}"
        clear = [each.name for each in effects if each.verdict == "clear"]
        plot = plots.intervals(rows, label, 0, not figures.by_score, clear)
        yield _Section(table.title, table, plot, "What being dealt each card does", is_wide=True)


def _decks(figures: Figures) -> Iterator[_Section]:
    if figures.decks:
        table, plot = tables.decks(figures), plots.matrix(figures.decks)
        yield _Section(table.title, table, plot, "Each deck's wins against each", is_wide=True)


def _overall(figures: Figures) -> Iterator[_Section]:
    wins, score = tables.wins(figures), figures.scores[1]
    if figures.goal is Goal.CONTEST:
        plot = plots.intervals(tables.winners(figures), "wins (dashed: an even share)", figures.par)
        yield _Section("Wins", wins, plot, "Shares of wins")
    elif score and figures.joint_scores:
        plot = plots.histogram(figures.joint_scores, score.value, "score (the line is the mean)")
        yield _Section("Results", wins if wins.rows else None, plot, "How the scores are spread")
    else:
        yield _Section("Results", wins)
    if turns := figures.turns:
        table, plot = tables.lengths_and_scores(figures), ""
        if turns.least < turns.most:
            plot = plots.histogram(turns.counts, turns.median, "turns (the line is the median)")
        yield _Section(table.title, table, plot, "How many games took how many turns")
    for table in (tables.flow(figures), tables.counts(figures)):
        if table.rows:
            yield _Section(table.title, table)
    if len(figures.actions) > 1:
        often = [*figures.actions.items()][:_ROWS_PLOTTED]
        plot = plots.bars({name: times / figures.games for name, times in often}, "times a game")
        table, description = tables.actions(figures), "How often each action was taken"
        yield _Section("Actions", table, plot, description, most_rows=_ROWS_PLOTTED // 2)


def _cards(figures: Figures) -> Iterator[_Section]:
    if notable := tables.notable_cards(figures, _ROWS_PLOTTED):
        rows = {row.card: tables.fortunes(figures, row) for row in notable}
        label = f"a seat's {'score' if figures.by_score else 'wins'}: a correlation"
        plot = plots.with_and_without(rows, label, rates=not figures.by_score)
        description = "How seats fared with the cards that stand out most, and without them"
        yield _Section("Cards", tables.cards(figures), plot, description, True, 2 * _MOST_ROWS)
