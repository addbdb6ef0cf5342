"""`cardwright diff`."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from cardwright.frontends.cli.options import game_options
from cardwright.text import counted, printable
from cardwright.tools.diff import report, writing
from cardwright.tools.diff.edits import edits_between
from cardwright.tools.diff.examples import example_of
from cardwright.tools.diff.pair import Match
from cardwright.tools.diff.sides import games_to_compare, versions
from cardwright.tools.diff.survey import Survey, survey

_STYLES: dict[str, dict[str, Any]] = {
    "heading": {"bold": True},
    "old": {"fg": "red"},
    "new": {"fg": "green"},
    "place": {"fg": "cyan"},
}
_TICKS = 100


@click.command("diff")
@click.argument("old")
@click.argument("new", required=False)
@game_options
@click.option(
    "--games", type=click.IntRange(min=1), metavar="N",
    help="How many to play. Unless set, a few seconds' worth.",
)  # fmt: skip
@click.option("--seed", type=int, default=1, metavar="N", help="The first game's seed.")
@click.option(
    "--scenarios", "target", type=click.Path(path_type=Path), metavar="FILE",
    help="Write the examples to this new file, as scenarios.",
)  # fmt: skip
def diff_command(
    old: str,
    new: str | None,
    players: int | None,
    variants: tuple[str, ...],
    options: dict[str, str],
    games: int | None,
    seed: int,
    target: Path | None,
) -> None:
    """List the cards and rules that differ between OLD and NEW, then play both in step and show
    where play goes another way.

    \b
      cardwright diff before.rules after.rules
      cardwright diff cardtropolis house.rules        a game and its variant
      cardwright diff HEAD snap.rules                 a git revision and now
      cardwright diff cardtropolis --set hand_size=6  without and with

    With two games, --variant and --set apply to both. With one, they are the change. Without
    --players, it tries the numbers that both allow.
    """
    if new is None and not (variants or options):
        raise click.UsageError("give a second game, or a --variant or --set to compare with")
    before, after = versions(old, new, variants, options)
    pairs = games_to_compare(before, after, players)
    first_lines = writing.heading(pairs[0][1], target) if target else []
    if pairs[0][0].players != pairs[0][1].players:
        _show(report.of_edits(edits_between(*pairs[0])))
        click.echo("\nNo number of players suits both, so they cannot be played in step.")
        return
    matches = [Match(*pair) for pair in pairs]
    _show(report.of_edits(Survey(matches).edits))
    result = _surveyed(matches, games, seed)
    wanted = result.differences if target else result.differences[: report.IN_FULL]
    examples = {difference: example_of(difference) for difference in wanted}
    _show(report.of_play(result, examples))
    if target and (kept := writing.worth_keeping(examples)):
        writing.write(target, first_lines, kept)
        left_out = len(examples) - len(kept)
        rest = f" For {counted(left_out, 'difference')}, none would pass now." if left_out else ""
        click.echo(
            printable(f"Wrote {counted(len(kept), 'scenario')} to {target}.{rest}"), err=True
        )
    elif target:
        click.echo(
            printable(f"There is no example to keep, so {target} was not written."), err=True
        )
    if any(difference.is_fault_of_new for difference in result.differences):
        raise SystemExit(1)


def _surveyed(matches: list[Match], games: int | None, seed: int) -> Survey:
    hidden = not sys.stderr.isatty()
    with click.progressbar(length=_TICKS, label="Playing", file=sys.stderr, hidden=hidden) as bar:
        result = survey(matches, games, seed, lambda done: bar.update(int(done * _TICKS) - bar.pos))
    if not hidden:
        click.echo("\x1b[A\x1b[2K", err=True, nl=False)
    return result


def _show(lines: Iterable[report.Text]) -> None:
    for words, role in lines:
        plain = printable(words)
        click.echo(
            plain if not role or os.environ.get("NO_COLOR") else click.style(plain, **_STYLES[role])
        )
