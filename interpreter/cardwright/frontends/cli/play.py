"""`cardwright play`."""

import os
from pathlib import Path
from secrets import randbits

import click

from cardwright import limits
from cardwright.diagnostics import Source
from cardwright.frontends.cli.options import game_options
from cardwright.frontends.cli.seating import seating, seats_option
from cardwright.frontends.terminal.console import is_attended
from cardwright.frontends.terminal.hosting import host, save_errors
from cardwright.game import Build, load, rebuilt
from cardwright.session.autosave import Autosave, newest
from cardwright.session.saves import disk
from cardwright.session.saves.format import Save
from cardwright.session.saves.record import Record
from cardwright.session.seats import usual_seats
from cardwright.session.session import Session
from cardwright.syntax.decoding import decode
from cardwright.syntax.parser import holds_scenarios
from cardwright.text import printable

#: People at one machine retype a seed, and can read it in the save anyway, so it is a short one.
_SEED_BITS = 32

practice_option = click.option(
    "--practice", is_flag=True, help="Allow give, peek, why and any undo, to try cards out."
)


@click.command("play")
@click.argument("game")
@seats_option
@game_options
@click.option("--seed", type=int, metavar="N", help="Decides every shuffle.")
@click.option("--save", "path", metavar="FILE", help="Keep the game here, after every move.")
@practice_option
@click.option("--watch", is_flag=True, help="Follow the rule files as they are saved.")
@click.option("--scenario", "title", metavar="TITLE", help="Which one, if GAME is a scenario file.")
def play_command(
    game: str,
    seats: tuple[str, ...] | None,
    players: int | None,
    variants: tuple[str, ...],
    options: dict[str, str],
    seed: int | None,
    path: str | None,
    practice: bool,
    watch: bool,
    title: str | None,
) -> None:
    """Play GAME: a bundled name, a rulebook, a variant file, or a file of scenarios.

    You take seat 1, and the search bot takes the others, unless --seats says otherwise. Type
    "help" at the table. Moves can be piped in, one to a line.
    """
    if seats and players is not None and players != len(seats):
        raise click.UsageError(f"--players is {players}, but --seats names {len(seats)}")
    if title is not None or _is_scenario_file(game):
        if variants or options or players is not None:
            raise click.UsageError("a scenario states its own players, variants and options")
        record = _from_scenario(game, title, seed, practice)
    else:
        loaded = load(game, len(seats) if seats else players, variants, options)
        seed = randbits(_SEED_BITS) if seed is None else seed
        record = Record(rebuilt(loaded, Build.TRACED) if practice else loaded, seed)
    human = record.state.seat if record.scenario else 1
    seated = seating(seats or usual_seats(record.game.players, human or 1, is_attended()), record)
    if watch and not seated.humans:
        raise click.UsageError('--watch needs a "human" among the --seats')
    autosave = Autosave(record.game.name, unasked=is_attended() and bool(seated.humans))
    session = Session(record, seated, practice)
    with save_errors(), autosave:
        if path is not None:
            keep_in(path, autosave, session.saved())
        host(session, autosave, watch)


def named_or_newest(file: str | None) -> str:
    try:
        return newest() if file is None else file
    except FileNotFoundError as error:
        raise click.UsageError(f"name a FILE: {error}") from None


def keep_in(path: str, autosave: Autosave, save: Save) -> None:
    if is_attended() and disk.holds_save(path) and not autosave.is_at(path):
        click.confirm(f"{printable(path)} holds a saved game. Replace it?", abort=True)
    autosave.move_to(path, save)


def _is_scenario_file(game: str) -> bool:
    if not os.path.isfile(game):
        return False
    try:
        with open(game, "rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError:
        return False
    if disk.holds_save(game):
        raise click.UsageError(f'{printable(game)} is a saved game: use "cardwright resume"')
    return holds_scenarios(Source(game, decode(data, game)))


def _from_scenario(file: str, title: str | None, seed: int | None, practice: bool) -> Record:
    from cardwright.scenarios.files import find, game_of

    scenario = find(Path(file), title)
    game = game_of(scenario)
    seed = scenario.seed if seed is None else seed
    return Record(rebuilt(game, Build.TRACED) if practice else game, seed, scenario.text)
