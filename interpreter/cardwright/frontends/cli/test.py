"""`cardwright test`."""

import os
from pathlib import Path

import click

from cardwright.frontends.cli.contents import INTERRUPTED
from cardwright.project.bundled import RULEBOOKS, bundled_games
from cardwright.scenarios.coverage import Coverage
from cardwright.scenarios.files import Games, game_folder, scenario_files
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
def test_command(paths: tuple[str, ...], update: bool, coverage: bool, words: str) -> None:
    """Run the scenarios in PATH, and compare them with their snapshots.

    PATH is a folder, a scenario file or a bundled game. Unless given, it is the current folder.
    """
    files = {os.path.realpath(file): file for path in paths or ["."] for file in _files(path)}
    command = shell_command(
        "cardwright", "test", *paths, *(["-k", words] if words else []), "--update"
    )
    session = SharedState(Tester(Games(coverage), Coverage() if coverage else None), command)
    front = Front([*files.values()], session, words)
    front.run(update)
    for report in front.reports:
        click.echo(f"{report}\n")
    if not (front.passed or front.failed or front.interrupted):
        raise click.ClickException(printable(f'no scenario has "{words}" in its title'))
    if session.tester.coverage and not front.interrupted:
        click.echo("\n".join(session.tester.coverage.report()))
    click.echo(printable(_summary(front, update)))
    raise SystemExit(INTERRUPTED if front.interrupted else 1 if front.failed else 0)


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
