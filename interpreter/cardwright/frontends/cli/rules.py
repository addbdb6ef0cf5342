"""`cardwright rules`."""

import shutil
import sys
from pathlib import Path

import click

from cardwright.disk import replace_file
from cardwright.frontends.cli.options import game_options
from cardwright.frontends.cli.print_output import (
    insist_on_writable,
    paper_option,
    show_warnings,
    writing,
)
from cardwright.game import Game, load
from cardwright.text import listing, printable
from cardwright.tools.manual.contents import full_name
from cardwright.tools.manual.markdown import markdown_manual
from cardwright.tools.manual.terminal import manual_lines

_FORMATS = {".txt": "text", ".md": "markdown", ".html": "html", ".pdf": "pdf"}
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
    help="Write to a .txt, .md, .html or .pdf file.",
)  # fmt: skip
@paper_option
def rules_command(
    game: str,
    players: int | None,
    variants: tuple[str, ...],
    options: dict[str, str],
    form: str | None,
    cards: bool,
    output: Path | None,
    paper: str | None,
) -> None:
    """Print the manual of GAME, as its variants and options make it, with every card."""
    form = _format(form, cards, output)
    if paper and form != "pdf":
        raise click.UsageError("--paper is for a PDF")
    on_screen = output is None and sys.stdout.isatty()
    if on_screen and form in ("html", "pdf"):
        name = f"{'cards' if cards else 'manual'}.{form}"
        raise click.UsageError(f'add "--output {name}", and open that file in a browser')
    loaded = load(game, players, variants, options)
    show_warnings(loaded.warnings)
    if output:
        insist_on_writable(output, loaded)
        with writing(output):
            replace_file(output, _content(loaded, form, cards, paper, _PLAIN_WIDTH))
        click.echo(printable(f"Wrote {output}."))
    elif on_screen:
        width = min(shutil.get_terminal_size().columns, _WIDEST)
        click.echo_via_pager(_content(loaded, form, cards, paper, width).decode())
    else:
        click.echo(_content(loaded, form, cards, paper, _PLAIN_WIDTH), nl=False)


def _content(game: Game, form: str, cards: bool, paper: str | None, width: int) -> bytes:
    if form == "text":
        return ("\n".join(manual_lines(game, width)) + "\n").encode()
    if form == "markdown":
        return markdown_manual(game).encode()
    from cardwright.tools.manual.illustrated import manual_page, manual_pdf
    from cardwright.tools.printing.pages import cards_page

    if form == "pdf":
        content, warnings = manual_pdf(game, paper or "a4")
        show_warnings(warnings)
        return content
    if not cards:
        return manual_page(game).encode()
    page, warnings = cards_page(game, full_name(game))
    show_warnings(warnings)
    return page.encode()


def _format(given: str | None, cards: bool, output: Path | None) -> str:
    named = output and _FORMATS.get(output.suffix.lower())
    if output and not named:
        raise click.UsageError(f"the name after --output must end in {listing(_FORMATS, 'or')}")
    if given and named and given != named:
        raise click.UsageError(f"--format says {given}, but the name after --output says {named}")
    form = given or named or ("html" if cards else "text")
    if cards and form != "html":
        raise click.UsageError(
            '--cards makes an HTML page: write "--output cards.html". '
            'For a PDF, use "cardwright cards".'
        )
    return form
