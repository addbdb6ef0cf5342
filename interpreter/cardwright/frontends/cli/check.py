"""`cardwright check`."""

import atexit
import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from cardwright.diagnostics import Diagnostic, RulebookError
from cardwright.frontends.cli.options import game_options
from cardwright.game import Game, components_of, load
from cardwright.project.face_words import names_files
from cardwright.scenarios.files import is_scenario_file
from cardwright.text import counted, printable


@click.command("check")
@click.argument("game")
@game_options
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON, for editors.")
def check_command(
    game: str,
    players: int | None,
    variants: tuple[str, ...],
    options: dict[str, str],
    as_json: bool,
) -> None:
    """Find the mistakes in GAME: a bundled name, a rulebook, a variant or a scenario file."""
    try:
        with _garbage_ignored():
            summary, found = _scenarios(game) or _rules(load(game, players, variants, options))
    except RulebookError as error:
        summary, found = "", list(error.diagnostics)
    errors = sum(diagnostic.severity == "error" for diagnostic in found)
    if as_json:
        click.echo(json.dumps({"ok": not errors, "diagnostics": [d.as_json() for d in found]}))
    else:
        for diagnostic in found:
            click.echo(f"{diagnostic}\n", err=True)
        warnings = f", {counted(len(found) - errors, 'warning')}" if len(found) > errors else ""
        if not errors:
            click.echo(printable(f"{summary}, no errors{warnings}."))
        else:
            click.echo(f"{counted(errors, 'error')}{warnings}.", err=True)
    raise SystemExit(1 if errors else 0)


@contextmanager
def _garbage_ignored() -> Iterator[None]:
    """Loading makes a great many objects and frees few, so looking for garbage only takes time."""
    gc.disable()
    try:
        yield
    finally:
        # This files them all as old without a look at them. At exit they are spared one too.
        gc.freeze()
        gc.unfreeze()
        gc.enable()
        atexit.register(gc.freeze)


def _rules(game: Game) -> tuple[str, list[Diagnostic]]:
    cards = counted(sum(card["copies"] for card in game.cards.values()), "card")
    return f"{' + '.join((game.name, *game.variants))}: {cards}", [*game.warnings, *_artwork(game)]


def _artwork(game: Game) -> list[Diagnostic]:
    """The game loads and plays whatever is wrong with its pictures, so they are looked at here."""
    if not names_files(components_of(game).book.faces.values()):
        return []
    from cardwright.present.faces import Faces

    return Faces(game).faults()


def _scenarios(path: str) -> tuple[str, list[Diagnostic]] | None:
    if not is_scenario_file(Path(path)):
        return None
    from cardwright.scenarios.testing import mistakes

    count, found = mistakes(path)
    return f"{path}: {counted(count, 'scenario')}", found
