"""`cardwright list`."""

import textwrap
from pathlib import Path

import click

from cardwright.diagnostics import Report, Source
from cardwright.project.bundled import RULEBOOKS, bundled_games, bundled_variants
from cardwright.syntax import nodes as n
from cardwright.syntax.parser import parse

_NAME_WIDTH = 20


@click.command("list")
def list_command() -> None:
    """Show the bundled games, and under each its variants."""
    for game in bundled_games():
        header = _header(RULEBOOKS / game / f"{game}.rules")
        seats = next(each for each in header.settings if isinstance(each, n.Players))
        most = f" to {seats.most}" if seats.most > seats.fewest else ""
        players = "player" if seats.most == 1 else "players"
        _entry(game, f"{seats.fewest}{most} {players}. {header.doc}")
        for variant in bundled_variants(game):
            _entry(f"  {variant}", _header(RULEBOOKS / game / "variants" / f"{variant}.rules").doc)


def _header(path: Path) -> n.Header:
    first_block = path.read_text(encoding="utf-8").partition("\n\n")[0]
    header = parse(Source(path.name, first_block), Report())[0]
    assert isinstance(header, n.Header)
    return header


def _entry(name: str, text: str) -> None:
    indents = {"initial_indent": name.ljust(_NAME_WIDTH), "subsequent_indent": " " * _NAME_WIDTH}
    click.echo(textwrap.fill(" ".join(text.split()), 79, **indents))  # type: ignore[arg-type]
