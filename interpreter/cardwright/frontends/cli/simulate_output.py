"""What `simulate` shows in the terminal, and the writing of its report."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from cardwright.disk import replace_file
from cardwright.text import counted, printable
from cardwright.tools.balance import tables, wording
from cardwright.tools.balance.figures import Summary, as_shown
from cardwright.tools.balance.findings import findings

_ROWS = 12
_STYLES = {"fault": "bold red", "notice": "bold yellow", "plain": "bold"}


@contextmanager
def progress(total: int, hidden: bool) -> Iterator[Callable[[], None]]:
    """Gives the function to call after each game."""
    if hidden or not sys.stderr.isatty():
        yield lambda: None
        return
    columns = ("Playing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    console = _console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, refresh_per_second=4
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda: bar.advance(task)


def show(summary: Summary) -> None:
    """The findings come last, where they are still on the screen."""
    console, found, summary = _console(), findings(summary), as_shown(summary)
    figures = summary.baseline
    console.print(_text(f"{wording.title(summary)}: {wording.setting(summary)}", "bold"))
    shown = [tables.wins(figures), tables.lengths_and_scores(figures)] if figures.games else []
    if figures.games and not summary.comparisons:
        shown += [tables.flow(figures), tables.counts(figures), tables.actions(figures, _ROWS)]
        shown += [] if figures.causes else [tables.cards(figures, _ROWS)]
    shown += [tables.decks(figures), tables.causes(figures, _ROWS)]
    shown += map(tables.differences, summary.comparisons)
    for table in shown:
        if table.rows:
            _print(console, table)
    console.print("\nFindings", style="bold")
    for finding in found:
        console.print(_text(f"- {finding.headline}", _STYLES[finding.level]))
        if "cardwright simulate" in finding.detail:
            # A command must stay on one line to be copied.
            console.print(_text(f"  {finding.detail}"), soft_wrap=True)
        elif finding.detail:
            for line in _text(finding.detail).wrap(console, max(1, console.width - 2)):
                console.print(_text(f"  {line.plain.rstrip()}"))


def show_new(notices: Iterable[str], told: set[str]) -> None:
    """Each worker gives a notice of its own, and they may differ in their figures."""
    for notice in notices:
        if (gist := re.sub(r"[0-9]", "", notice)) not in told:
            told.add(gist)
            print(printable(notice), file=sys.stderr)


def show_faults(summary: Summary) -> None:
    for version in summary.versions:
        for fault in version.faults:
            replay = f"this ended {counted(fault.games, 'game')}; to replay one: {fault.replay}"
            click.echo(f"\n{fault.message}\nnote: {printable(replay)}", err=True)


def write_report(summary: Summary, path: Path) -> None:
    from cardwright.tools.balance.report import page

    try:
        replace_file(path, page(summary).encode())
    except OSError as error:
        reason = f"{path}: error: the report cannot be written: {error.strerror}"
        click.echo(printable(reason), err=True)
        raise SystemExit(1) from None
    click.echo(printable(f"The report is in {path}."), err=True)


def _print(console: Console, table: tables.Table) -> None:
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    for place, column in enumerate(table.columns):
        words = place < table.words
        grid.add_column(
            _text(column), justify="left" if words else "right", no_wrap=not words, overflow="fold"
        )
    for row in table.rows:
        grid.add_row(*map(_text, row), style="bold" if row[-1] == "clear" else None)
    console.print()
    console.print(_text(table.title, "bold"))
    console.print(grid)
    if table.note:
        for line in _text(table.note).wrap(console, console.width):
            console.print(_text(line.plain.rstrip(), "dim"))


def _console(stderr: bool = False) -> Console:
    plain = bool(os.environ.get("NO_COLOR"))
    piped = not (sys.stderr if stderr else sys.stdout).isatty()
    return Console(
        stderr=stderr, color_system=None if plain else "auto", width=100 if piped else None
    )


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)
