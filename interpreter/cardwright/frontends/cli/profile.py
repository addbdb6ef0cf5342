"""`cardwright profile`."""

import json
import sys
import textwrap
from collections.abc import Iterator
from contextlib import redirect_stdout
from math import isnan
from pathlib import PurePath

import click

from cardwright.bots.own import BotError
from cardwright.diagnostics import Span
from cardwright.engine.stopwatch import Work, heading
from cardwright.frontends.cli.bot_seats import bot_names, players_for
from cardwright.frontends.cli.options import game_options
from cardwright.game import Game, load
from cardwright.text import counted, printable
from cardwright.tools.profile import Profile, SlowLine, profile

_LINES, _RULES, _LEAST_SHARE = 8, 5, 0.01
#: A game whose moves take less than this, in seconds, needs no mending.
_QUICK = 0.001
_FEW_TICKS = 100
_WHY = {
    Work.PLAY: "",
    Work.COMBINATIONS: "to find which combinations may be picked",
    Work.TRIAL: "to try each move against the bans",
    Work.SCORE: "to work out how the seats stand",
}
_ADVICE = {
    Work.PLAY: 'Start with the first line. Work a value out once, with "let", outside any "for" or '
    '"where" that uses it, and put an action\'s cheapest "require" first.',
    Work.COMBINATIONS: "Most of the time goes on finding which combinations may be picked. Offer "
    'fewer things, with "where", limit how many are picked, as in "1 to 4", or test them by '
    '"count" and "sum" alone.',
    Work.TRIAL: 'Most of the time goes on bans: each move that could meet a "forbid" is tried out '
    'before it is offered. A "require" in the action costs far less.',
    Work.SCORE: 'Most of the time goes on the score or "progress", which bots ask for after each '
    "move that they imagine. Keep the slow part in a variable, and set it when it changes.",
}


@click.command("profile")
@click.argument("game")
@game_options
@click.option(
    "--seats", "bots", default="random", metavar="BOT,BOT,...", callback=bot_names,
    help="Who plays: a bot for each seat, or one for all.  [default: random]",
)  # fmt: skip
@click.option(
    "--seconds", type=click.FloatRange(0.1, 3600), default=3, metavar="N",
    help="How long to play.  [default: 3]",
)  # fmt: skip
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def profile_command(
    game: str,
    players: int | None,
    variants: tuple[str, ...],
    options: dict[str, str],
    bots: tuple[str, ...],
    seconds: float,
    as_json: bool,
) -> None:
    """Play GAME for a few seconds, and show which lines of its rules take the time."""
    if isnan(seconds):
        raise click.BadParameter("nan is no length of time", param_hint="'--seconds'")
    loaded = load(game, players_for(bots, players), variants, options)
    try:
        with redirect_stdout(sys.stderr):
            found = profile(loaded, bots if bots[1:] else bots * loaded.players, seconds)
    except BotError as error:
        click.echo(f"error: {error}", err=True)
        raise SystemExit(1) from None
    click.echo(_as_json(found) if as_json else "\n".join(map(printable, _told(loaded, found))))
    if found.fault:
        click.echo(f"\n{found.fault}", err=True)
        raise SystemExit(1)


def _told(game: Game, found: Profile) -> Iterator[str]:
    each = found.seconds / max(1, found.moves)
    yield (
        f"{' + '.join((game.name, *game.variants))}: {counted(found.moves, 'move')} in "
        f"{counted(found.games, 'game')}. The rules take {_duration(each)} a move."
    )
    if lines := [line for line in found.lines[:_LINES] if line.share >= _LEAST_SHARE]:
        yield from ("", "The slowest lines")
        for line in lines:
            yield f"{line.share:5.0%}  {_place(line.span)}, in {line.rule}{_cause(line)}"
            yield f"         {textwrap.shorten(line.span.line_text, 90, placeholder=' ...')}"
        yield from ("", "The slowest rules, each with all that it sets off")
        yield from (f"{share:5.0%}  {rule}" for rule, share in [*found.rules.items()][:_RULES])
    yield ""
    yield from textwrap.wrap(_verdict(found, each), 80)


def _verdict(found: Profile, seconds_a_move: float) -> str:
    if found.fault:
        return "A rule failed, so these figures are of the play up to there."
    if found.ticks < _FEW_TICKS:
        return "The rules ran too little for these shares to be sure. Give more --seconds."
    if seconds_a_move < _QUICK:
        return "That is quick enough for the bots: nothing here needs mending."
    work, share = next(iter(found.work.items()))
    return f"That slows the bots. {_ADVICE[work if share > 0.5 else Work.PLAY]}"


def _cause(line: SlowLine) -> str:
    caller = line.caller and f"for {heading(line.caller)} ({_place(line.caller.span)})"
    return f", {why}" if (why := _WHY[line.work] or caller) else ""


def _place(span: Span) -> str:
    name = PurePath(span.source.name).name
    return f"{'the library: ' if span.source.library else ''}{name}:{span.line}"


def _duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{float(f'{1000 * seconds:.2g}'):g} ms"


def _as_json(found: Profile) -> str:
    lines = [
        {"file": x.span.source.name, "line": x.span.line, "rule": x.rule, "share": x.share}
        for x in found.lines
    ]
    totals = {"games": found.games, "moves": found.moves, "seconds": found.seconds}
    return json.dumps(totals | {"lines": lines, "rules": found.rules}, indent=2)
