"""`cardwright simulate`."""

import csv
import os
import sys
from contextlib import closing
from pathlib import Path
from time import monotonic

import click
from attrs import evolve

from cardwright.engine.observation import REFEREE
from cardwright.engine.observer import events_of, table_of
from cardwright.frontends.cli import simulate_output as output
from cardwright.frontends.cli.bot_seats import bot_names, players_for
from cardwright.frontends.cli.contents import INTERRUPTED
from cardwright.frontends.cli.options import game_options
from cardwright.frontends.cli.signals import uninterrupted
from cardwright.present.news_rows import log_rows
from cardwright.present.styled_text import bare
from cardwright.text import counted, printable
from cardwright.tools.balance import exports, versions
from cardwright.tools.balance.cluster import ClusterError, on_cluster
from cardwright.tools.balance.figures import summarise
from cardwright.tools.balance.games import GameRecord
from cardwright.tools.balance.job import MAX_TURNS, Job, seeds
from cardwright.tools.balance.playing import play
from cardwright.tools.balance.tally import Totals
from cardwright.tools.balance.workers import Records, on_cores

#: On so many seeds the bots are tried against random play, and games are followed closely.
_SKILL_GAMES, _FOLLOWED_GAMES = 100, 500
#: Games that end within this many seconds of each other are added to the totals together.
_BATCH_SECONDS = 0.02


def _sweep(
    ctx: click.Context, param: click.Parameter, given: tuple[str, ...]
) -> tuple[str, list[str]] | None:
    if given[1:]:
        raise click.BadParameter("sweep one option at a time, or one field")
    try:
        return versions.swept(given[0]) if given else None
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def _report(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
    """A mistake here is found before the games are played, and not after."""
    if path is None:
        return None
    folder = os.path.dirname(os.path.realpath(path))
    if not os.path.isdir(folder) or not os.access(folder, os.W_OK):
        raise click.BadParameter(f"there is no folder {printable(folder)} to write in")
    if os.path.exists(path) and path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(f"{printable(str(path))} exists, and is no HTML page to replace")
    return path


@click.command("simulate")
@click.argument("game")
@game_options
@click.option(
    "--games", "count", type=click.IntRange(1, 10**9), default=200, metavar="N",
    help="How many games to play.  [default: 200]",
)  # fmt: skip
@click.option(
    "--seats", "bots", default="search", metavar="BOT,BOT,...", callback=bot_names,
    help="A bot for each seat, or one for all: random, greedy, search (the default), search:500, "
    "search:1s or module:Class.",
)  # fmt: skip
@click.option("--rotate", is_flag=True, help="Move the bots round the seats from game to game.")
@click.option(
    "--seed", type=click.IntRange(0, 10**20), default=0, metavar="N",
    help="Another number gives another set of games.",
)  # fmt: skip
@click.option(
    "--max-turns", type=click.IntRange(1, 10**9), default=MAX_TURNS, metavar="N",
    help=f"A longer game counts as unfinished.  [default: {MAX_TURNS}]",
)  # fmt: skip
@click.option(
    "--compare", "compared", multiple=True, metavar="VARIANT",
    help="Play each seed again with this variant, or this other rulebook. It can be repeated.",
)  # fmt: skip
@click.option(
    "--sweep", multiple=True, metavar="OPTION=3..7", callback=_sweep,
    help="Play each seed again with each of these values: a range, or a list with commas. "
    "CARD.FIELD=3..7 sweeps a card's field.",
)  # fmt: skip
@click.option(
    "--cause", "causes", multiple=True, metavar="CARD",
    help="Measure what this card causes, by dealing it to a seat or not. It can be repeated, and "
    'can be a type of card or "all".',
)  # fmt: skip
@click.option(
    "--decks", "meeting", multiple=True, metavar="LIST,LIST,...",
    help='Let these deck lists, or "all" those of the rulebook, meet each other in turn.',
)  # fmt: skip
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a row of CSV for each game.")
@click.option(
    "--report", type=click.Path(dir_okay=False, path_type=Path), callback=_report,
    help="Also write an HTML page with the findings and plots.",
)  # fmt: skip
@click.option("--replay", type=int, metavar="SEED", help="Show the one game that has this seed.")
@click.option(
    "--jobs", type=click.IntRange(1, 1000), metavar="N",
    help="How many processes to use.  [default: all cores]",
)  # fmt: skip
@click.option("--scheduler", metavar="ADDRESS", help="Play the games on this Dask cluster.")
def simulate_command(
    game: str,
    players: int | None,
    variants: tuple[str, ...],
    options: dict[str, str],
    count: int,
    bots: tuple[str, ...],
    rotate: bool,
    seed: int,
    max_turns: int,
    compared: tuple[str, ...],
    sweep: tuple[str, list[str]] | None,
    causes: tuple[str, ...],
    meeting: tuple[str, ...],
    as_json: bool,
    as_csv: bool,
    report: Path | None,
    replay: int | None,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Let bots play GAME many times, and report on its balance."""
    if as_json and as_csv:
        raise click.UsageError("give --json or --csv, not both")
    if scheduler is not None and (jobs or not scheduler.strip()):
        raise click.UsageError("give --scheduler an address, and no --jobs: the cluster sets those")
    if replay is not None and (as_json or as_csv or report):
        raise click.UsageError("--replay shows one game, so it takes no --json, --csv or --report")
    players = players_for(bots, players)
    if causes and as_csv:
        raise click.UsageError("--cause gives figures and no rows, so it takes no --csv")
    decks = [name.strip() for each in meeting for name in each.split(",") if name.strip()]
    try:
        played = versions.versions(game, players, variants, options, compared, sweep, decks)
        cards = versions.cards_named(played[0], causes)
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    job = Job(played, bots if bots[1:] else bots * played[0].game.players, rotate, max_turns)
    if replay is not None:
        raise SystemExit(_replay(job, replay))

    own = seeds(seed, count)
    has_skill = len({*bots}) == 1 and bots[0] != "random" and (report or not as_csv)
    tried = own[: _SKILL_GAMES if has_skill else 0]
    job = evolve(job, skill_seeds=tried, followed_seeds=own[:_FOLLOWED_GAMES], causes=cards)
    run = Totals(job, seed, count)
    records = on_cluster(job, own, scheduler.strip()) if scheduler else on_cores(job, own, jobs)
    status = _gather(run, records, as_csv)
    summary = summarise(run)
    try:
        if summary.baseline.games or status == INTERRUPTED:
            if as_json:
                click.echo(exports.as_json(summary))
            elif not as_csv:
                output.show(summary)
        output.show_faults(summary)
    finally:
        # The games are not thrown away because their figures could not be printed.
        if report and summary.baseline.games:
            output.write_report(summary, report)
    raise SystemExit(status or int(any(version.errors for version in summary.versions)))


def _gather(run: Totals, records: Records, as_csv: bool) -> int:
    """Adds the games to the run as they come. Gives an exit status if it was cut short."""
    rows = csv.writer(sys.stdout, lineterminator="\n")
    if as_csv:
        rows.writerow(exports.csv_header(run.job))
    waiting, told = list[tuple[GameRecord, ...]](), set[str]()

    def add_those_waiting() -> float:
        with uninterrupted():
            for each in waiting:
                run.add(each)
                output.show_new(each[0].notices, told)
                if as_csv:
                    rows.writerows(exports.csv_rows(run.job, each))
            waiting.clear()
            sys.stdout.flush()
        return monotonic() + _BATCH_SECONDS

    try:
        # Rows that scroll by in the terminal are their own sign of progress.
        with output.progress(run.wanted, as_csv and sys.stdout.isatty()) as step, closing(records):
            try:
                due = 0.0
                for each in records:
                    waiting.append(each)
                    due = add_those_waiting() if monotonic() > due else due
                    step()
            finally:
                add_those_waiting()
    except KeyboardInterrupt:
        click.echo(f"Stopped after {counted(run.tallies[0].games, 'game')}.", err=True)
        return INTERRUPTED
    except ClusterError as error:
        click.echo(f"error: {error}", err=True)
        return 1
    return 0


def _replay(job: Job, seed: int) -> int:
    status = 0
    for version in job.versions:
        pairing = version.pairing(seed)
        state, fault, *_ = play(pairing.game, job.seating(seed), seed, job.max_turns)
        name = f"{version.game.name} ({version.name})" if job.versions[1:] else version.game.name
        lines = [f"{name}, seed {seed}: {', '.join(job.seating(seed))}"]
        lines += [f"Decks: {', '.join(pairing.decks)}"] if pairing.decks else []
        lines += map(bare, log_rows(table_of(state, REFEREE), events_of(state, REFEREE)))
        if state.result:
            winners = ", ".join(f"seat {seat}" for seat in state.result.winners) or "nobody"
            is_draw = version.terms.is_draw(state.result.winners)
            scores = ", ".join(map(str, state.result.scores.values()))
            lines.append(f"{'A draw' if is_draw else f'Won by {winners}'}. Scores: {scores}.")
        elif not fault:
            lines.append(f"Unfinished, in turn {state.turn:,}.")
        click.echo("\n".join(map(printable, lines)))
        if fault:
            click.echo(fault.text, err=True)
            status = 1
    return status
