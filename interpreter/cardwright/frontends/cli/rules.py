"""`cardwright rules`."""

import os
import shutil
import sys
from pathlib import Path

import click

from cardwright.disk import replace_file
from cardwright.frontends.cli.options import game_options
from cardwright.game import Game, load, sources_of
from cardwright.text import listing, printable
from cardwright.tools.manual.markdown import markdown_manual
from cardwright.tools.manual.pages import cards_page, manual_page
from cardwright.tools.manual.terminal import manual_lines

_FORMATS = {".txt": "text", ".md": "markdown", ".html": "html"}
_PLAIN_WIDTH, _WIDEST = 80, 110


@click.command("rules")
@click.argument("game")
@game_options
@click.option(
    "--format", "form", type=click.Choice([*_FORMATS.values()], case_sensitive=False),
    help="The form of the manual. It is text, unless the name of --output says otherwise.",
)  # fmt: skip
@click.option("--cards", is_flag=True, help="Make an HTML page of cards to print and cut out.")
@click.option(
    "--output", metavar="FILE", type=click.Path(dir_okay=False, path_type=Path),
    help="Write to a .txt, .md or .html file.",
)  # fmt: skip
def rules_command(
    game: str,
    players: int | None,
    variants: tuple[str, ...],
    options: dict[str, str],
    form: str | None,
    cards: bool,
    output: Path | None,
) -> None:
    """Print the manual of GAME, as its variants and options make it, with every card."""
    form = _format(form, cards, output)
    on_screen = output is None and sys.stdout.isatty()
    if on_screen and form == "html":
        name = "cards.html" if cards else "manual.html"
        raise click.UsageError(f'add "--output {name}", and open that file in a browser')
    loaded = load(game, players, variants, options)
    for warning in loaded.warnings:
        click.echo(f"{warning}\n", err=True)
    if form == "text":
        width = min(shutil.get_terminal_size().columns, _WIDEST) if on_screen else _PLAIN_WIDTH
        text = "\n".join(manual_lines(loaded, width)) + "\n"
    else:
        render = cards_page if cards else manual_page if form == "html" else markdown_manual
        text = render(loaded)
    if output:
        _write(output, text, loaded)
    elif on_screen:
        click.echo_via_pager(text)
    else:
        click.echo(text.encode(), nl=False)


def _format(given: str | None, cards: bool, output: Path | None) -> str:
    named = output and _FORMATS.get(output.suffix.lower())
    if output and not named:
        raise click.UsageError(f"the name after --output must end in {listing(_FORMATS, 'or')}")
    if given and named and given != named:
        raise click.UsageError(f"--format says {given}, but the name after --output says {named}")
    form = given or named or ("html" if cards else "text")
    if cards and form != "html":
        raise click.UsageError('--cards makes an HTML page: write "--output cards.html"')
    return form


def _write(output: Path, text: str, game: Game) -> None:
    name = printable(str(output))
    if os.path.realpath(output) in map(os.path.realpath, sources_of(game)[0].files):
        raise click.ClickException(f"{name} is part of the game, so it is not overwritten")
    try:
        replace_file(output, text.encode())
    except FileNotFoundError:
        raise click.ClickException(f"{name} was not written: its folder does not exist") from None
    except OSError as error:
        raise click.ClickException(f"{name} was not written: {error.strerror}") from None
    click.echo(f"Wrote {name}.")
