"""A run as one HTML page that needs no network and no script."""

from collections.abc import Iterator
from html import escape
from pathlib import Path

from cardwright.text import printable
from cardwright.tools.balance import plots, tables, wording
from cardwright.tools.balance.figures import Figures, Summary, as_shown
from cardwright.tools.balance.findings import findings
from cardwright.tools.balance.tables import Table

_ROWS_PLOTTED = 14
_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}: balance report</title>
<style>
{style}</style>
</head>
<body>
<header><h1>{title}: balance report</h1><p>{setting}</p></header>
<main>
{sections}
</main>
<footer>Each line through a dot is a 95% interval: the true figure lies on it 19 times in 20.
These figures describe how the bots play, and people may play otherwise.
Made by Cardwright.</footer>
</body>
</html>
"""


def page(summary: Summary) -> str:
    return _PAGE.format(
        title=_text(wording.title(summary)),
        setting=_text(wording.setting(summary)),
        style=Path(__file__).with_suffix(".css").read_text(encoding="utf-8"),
        sections="\n".join(_sections(summary)),
    )


def _sections(summary: Summary) -> Iterator[str]:
    items = (
        f'<li class="{each.level}"><strong>{_text(each.headline)}</strong> '
        f"<span>{_text(each.detail)}</span></li>"
        for each in findings(summary)
    )
    yield _section("Findings", f'<ul class="findings">{"".join(items)}</ul>', wide=True)
    faults = [
        "\n".join(map(_text, [*fault.message.split("\n"), f"To replay it: {fault.replay}"]))
        for version in summary.versions
        for fault in version.faults
    ]
    if faults:
        yield _section("Errors", *(f"<pre>{fault}</pre>" for fault in faults), wide=True)
    if summary.baseline.games:
        summary = as_shown(summary)
        yield from _compared(summary)
        yield from _of_one(summary.baseline, (" (baseline)" if summary.comparisons else ""))
        for version in summary.versions[1:]:
            yield _section(f"Cards with {version.name}", _folded(tables.cards(version)), wide=True)


def _compared(summary: Summary) -> Iterator[str]:
    if not summary.comparisons:
        return
    first = {each.name: each.by_order[1] for each in summary.versions}
    plot = plots.intervals(first, "share of games won", summary.baseline.par)
    yield _section("The first to play, by version", _figure(plot, "The first player's wins"))
    turns = {v.name: v.turns.mean for v in summary.versions if v.turns and v.turns.mean}
    if turns:
        plot = plots.intervals(turns, "mean turns", rates=False)
        yield _section("Length, by version", _figure(plot, "Mean turns in each version"))
    for table in map(tables.differences, summary.comparisons):
        yield _section(table.title, _table(table), wide=True)


def _of_one(figures: Figures, suffix: str) -> Iterator[str]:
    plot = plots.intervals(tables.winners(figures), "wins (dashed: an even share)", figures.par)
    yield _section(f"Wins{suffix}", _figure(plot, "Shares of wins"), _table(tables.wins(figures)))
    if figures.turns:
        plot = _figure(plots.lengths(figures.turns), "How many games took how many turns")
        table = tables.lengths_and_scores(figures)
        yield _section(f"{table.title}{suffix}", plot, _table(table))
    if figures.cards:
        rows = {
            f"{use.card} ({use.use})": use.users_won
            for use in tables.extremes(figures.cards, _ROWS_PLOTTED)
        }
        plot = plots.intervals(rows, "its users' wins: a correlation", figures.par)
        plot = _figure(plot, "The cards whose users did best and worst")
        yield _section(f"Cards{suffix}", plot, _folded(tables.cards(figures)))
    if figures.actions:
        often = [*figures.actions.items()][:_ROWS_PLOTTED]
        plot = plots.bars({name: times / figures.games for name, times in often}, "times a game")
        plot = _figure(plot, "How often each action was taken")
        yield _section(f"Actions{suffix}", plot, _folded(tables.actions(figures)))


def _section(title: str, *parts: str, wide: bool = False) -> str:
    kind = ' class="wide"' if wide else ""
    return "\n".join((f"<section{kind}><h2>{_text(title)}</h2>", *parts, "</section>"))


def _figure(svg: str, description: str) -> str:
    return f'<figure role="img" aria-label="{description}">{svg[svg.index("<svg") :]}</figure>'


def _table(table: Table) -> str:
    return _grid(table) + _note(table)


def _folded(table: Table) -> str:
    summary = f"<summary>The whole table ({len(table.rows):,} rows)</summary>"
    return f"{_note(table)}<details>{summary}{_grid(table)}</details>"


def _grid(table: Table) -> str:
    def row(cells: tuple[str, ...], tag: str) -> str:
        kinds = [' class="words"'] * table.words + [""] * len(cells)
        inner = (f"<{tag}{k}>{_text(cell)}</{tag}>" for cell, k in zip(cells, kinds, strict=False))
        kind = ' class="clear"' if cells[-1] == "clear" else ""
        return f"<tr{kind}>{''.join(inner)}</tr>\n"

    rows = row(table.columns, "th") + "".join(row(cells, "td") for cells in table.rows)
    return f'<div class="scroll"><table>{rows}</table></div>'


def _note(table: Table) -> str:
    return f'<p class="note">{_text(table.note)}</p>' if table.note else ""


def _text(text: str) -> str:
    return escape(printable(text))
