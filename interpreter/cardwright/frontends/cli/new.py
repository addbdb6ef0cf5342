"""`cardwright new`."""

import os
import re
import shutil
from contextlib import ExitStack, suppress
from pathlib import Path

import click

from cardwright.frontends.cli.starters import Starter, game_starter, is_bundled, variant_starter
from cardwright.game import load
from cardwright.scenarios.testing import Failed, record
from cardwright.syntax.tables import column_key
from cardwright.text import printable, shell_command


@click.command("new")
@click.argument("name", type=click.Path(path_type=Path))
@click.option("--of", "base", metavar="GAME", help="Start a variant of this game.")
def new_command(name: Path, base: str | None) -> None:
    """Start a small playable game in the folder NAME, or a variant. No file is overwritten."""
    starter = _starter(name, base)
    snapshots = starter.scenarios.parent / "snapshots" / starter.scenarios.stem
    paths = (starter.rules, starter.scenarios, snapshots)
    if taken := next(filter(os.path.lexists, paths), None):
        raise click.ClickException(f"{_shown(taken)} exists already; pick another name")
    try:
        _create(starter, snapshots)
    except OSError as error:
        place = _shown(error.filename or starter.rules)
        raise click.ClickException(f"{place} cannot be created: {error.strerror}") from None
    except Failed as failed:
        click.echo(str(failed), err=True)
        raise click.ClickException("the game fails in its first moves; mend that first") from None
    for path in paths:
        click.echo(f"Created {_shown(path)}")
    game = _shown(shell_command(*starter.arguments))
    click.echo(f"\nOpen {_shown(starter.rules)} in a text editor. After a change:")
    click.echo(f"    cardwright check {game}\n    cardwright play {game} --practice")
    click.echo(f"    cardwright test {_shown(shell_command(str(starter.scenarios)))}")


def _starter(path: Path, base: str | None) -> Starter:
    title = " ".join(path.name.removesuffix(".rules").replace("-", " ").split())
    name = column_key(title)
    if not (name.isidentifier() and re.fullmatch(r"\w+", name)):
        raise click.UsageError("NAME must start with a letter, and hold only letters, digits and _")
    if base is None:
        return game_starter(path.parent, name, title)
    game = load(base)
    if game.variants:
        problem = f"{_shown(base)} is itself a variant: name its game after --of"
        raise click.UsageError(f'{problem}, and build on it with "use {_shown(game.variants[-1])}"')
    if path.parent != Path() and not is_bundled(game):
        raise click.UsageError("a variant of your own game goes in its folder: give just a name")
    return variant_starter(path.parent, name, game)


def _create(starter: Starter, snapshots: Path) -> None:
    """All of it, or else nothing is left behind."""
    with ExitStack() as undo:
        for folder in (*starter.rules.parents[::-1], *snapshots.parents[::-1]):
            if not folder.is_dir():
                folder.mkdir()
                undo.callback(_remove_folder, folder)
        for path, text in zip((starter.rules, starter.scenarios), starter.texts, strict=True):
            with path.open("x", encoding="utf-8") as file:
                undo.callback(path.unlink)
                file.write(text)
        undo.callback(shutil.rmtree, snapshots, ignore_errors=True)
        record(starter.scenarios)
        undo.pop_all()


def _remove_folder(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _shown(path: object) -> str:
    return printable(str(path))
