"""`cardwright check`."""

import gc
import json

import click

from cardwright.cli.options import game_options
from cardwright.diagnostics import RulebookError
from cardwright.game import load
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
    """Find the mistakes in GAME: a bundled name, a rulebook, or a variant file."""
    # Loading makes a great many objects and frees few, so looking for garbage only takes time.
    gc.disable()
    try:
        loaded = load(game, players, variants, options)
        found = loaded.warnings
    except RulebookError as error:
        loaded, found = None, list(error.diagnostics)
    finally:
        gc.enable()
    errors = sum(diagnostic.severity == "error" for diagnostic in found)
    if as_json:
        click.echo(json.dumps({"ok": not errors, "diagnostics": [d.as_json() for d in found]}))
    else:
        for diagnostic in found:
            click.echo(f"{diagnostic}\n", err=True)
        warnings = f", {counted(len(found) - errors, 'warning')}" * (len(found) > errors)
        if loaded:
            title = printable(" + ".join((loaded.name, *loaded.variants)))
            cards = counted(sum(card["copies"] for card in loaded.cards.values()), "card")
            click.echo(f"{title}: {cards}, no errors{warnings}.")
        else:
            click.echo(f"{counted(errors, 'error')}{warnings}.", err=True)
    raise SystemExit(1 if errors else 0)
