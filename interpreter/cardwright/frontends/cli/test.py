"""`cardwright test`."""

import os
import time
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import click

from cardwright.diagnostics import RulebookError
from cardwright.frontends.cli.contents import INTERRUPTED
from cardwright.project.bundled import RULEBOOKS, bundled_games
from cardwright.project.loader import TABLE_SUFFIXES
from cardwright.project.watching import POLL_SECONDS, Stamp, Watch, files_in, stamp_of
from cardwright.scenarios.coverage import Coverage
from cardwright.scenarios.files import Games, game_folder, read_source, scenario_files
from cardwright.scenarios.plugin.collection import SharedState
from cardwright.scenarios.plugin.front import Front
from cardwright.scenarios.testing import Tester
from cardwright.text import counted, printable, shell_command


@click.command("test")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--update", is_flag=True, help="Record missing snapshots, and accept changed ones.")
@click.option("--coverage", is_flag=True, help="List the rules and cards that nothing reached.")
@click.option(
    "-k", "words", default="", metavar="TEXT", help="Only scenarios with this in their title."
)
@click.option("--watch", is_flag=True, help="Run them again whenever a file is saved.")
def test_command(
    paths: tuple[str, ...], update: bool, coverage: bool, words: str, watch: bool
) -> None:
    """Run the scenarios in PATH, and compare them with their snapshots.

    PATH is a folder, a scenario file or a bundled game. Unless given, it is the current folder.
    """
    if not watch:
        raise SystemExit(_run(paths, update, coverage, words))
    if update:
        raise click.UsageError("with --watch, --update would accept every change unseen")
    folders = {game_folder(file) for file in _all_files(paths)}
    files = Watch(lambda: _watched(folders, paths))
    while True:
        try:
            if _run(paths, update, coverage, words) == INTERRUPTED:
                raise SystemExit(INTERRUPTED)
        except click.ClickException as error:
            error.show()
        click.echo("Waiting for a file to be saved. Ctrl-C stops.", err=True)
        while not files.were_saved():
            time.sleep(POLL_SECONDS)
        click.clear()


def _run(paths: tuple[str, ...], update: bool, coverage: bool, words: str) -> int:
    """Gives the exit status."""
    command = shell_command(
        "cardwright", "test", *paths, *(["-k", words] if words else []), "--update"
    )
    session = SharedState(Tester(Games(coverage), Coverage() if coverage else None), command)
    front = Front(_all_files(paths), session, words)
    front.run(update)
    for report in front.reports:
        click.echo(f"{report}\n")
    if not (front.passed or front.failed or front.interrupted):
        raise click.ClickException(printable(f'no scenario has "{words}" in its title'))
    if session.tester.coverage and not front.interrupted:
        click.echo("\n".join(session.tester.coverage.report()))
    click.echo(printable(_summary(front, update)))
    return INTERRUPTED if front.interrupted else 1 if front.failed else 0


def _watched(folders: set[Path], paths: tuple[str, ...]) -> Iterator[Path]:
    """All that the scenarios can read, with their snapshots, and any new scenario file."""
    for folder in {*folders, *(Path(path) for path in paths or ["."] if os.path.isdir(path))}:
        files = [*files_in(folder, (".rules", *TABLE_SUFFIXES))]
        rules = [(file, stamp_of(file)) for file in files if file.suffix.lower() == ".rules"]
        for file in files:
            # Other text files are no part of the game, and one may hold this very output.
            is_text = file.suffix.lower() == ".txt" and "snapshots" not in file.parts
            if not is_text or any(file.name in _text_of(*each) for each in rules):
                yield file


@lru_cache(maxsize=1_024)
def _text_of(path: Path, stamp: Stamp) -> str:
    try:
        return read_source(path).text
    except RulebookError:
        return ""


def _all_files(paths: tuple[str, ...]) -> list[Path]:
    files = {os.path.realpath(file): file for path in paths or ["."] for file in _files(path)}
    return [*files.values()]


def _files(given: str) -> list[Path]:
    path = Path(given)
    if not os.path.exists(path) and given.lower() in bundled_games():
        path = RULEBOOKS / given.lower()
    if not os.path.exists(path):
        raise click.ClickException(printable(f'there is no file or folder "{given}"'))
    found = scenario_files(path)
    if not found and path.suffix.lower() == ".rules":
        # A rulebook or a variant stands for the scenarios of its folder.
        folder = game_folder(path)
        found = scenario_files(
            (folder.parent if folder.name == "variants" else folder) / "scenarios"
        )
    if not found:
        where = "this folder" if given == "." else f'"{given}"'
        hint = 'A scenario file ends in .rules, and starts with "scenarios of GAME".'
        raise click.ClickException(printable(f"there are no scenarios in {where}. {hint}"))
    return found


def _summary(front: Front, update: bool) -> str:
    session = front.session
    outcome = f"{counted(front.passed, 'scenario')} passed"
    parts = [f"{outcome}, {front.failed} failed." if front.failed else f"{outcome}."]
    stale = "removed" if update else "without a scenario, which --update removes"
    for number, what in (
        (session.recorded, "recorded"),
        (session.rewritten, "changed"),
        (len(session.stale), stale),
    ):
        if number:
            parts.append(f"{counted(number, 'snapshot')} {what}.")
    return " ".join((["Interrupted."] if front.interrupted else []) + parts)
