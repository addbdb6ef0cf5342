"""`cardwright cards`."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from cardwright.disk import replace_file
from cardwright.frontends.cli.options import game_options_for_printing
from cardwright.frontends.cli.print_output import (
    insist_on_writable,
    paper_option,
    show_warnings,
    writing,
)
from cardwright.game import Game, components_of, load
from cardwright.present.faces import Faces
from cardwright.text import counted, fold, listing, printable, suggestion
from cardwright.tools.manual.contents import full_name
from cardwright.tools.printing import order
from cardwright.tools.printing.folders import left_over
from cardwright.tools.printing.history import items_at
from cardwright.tools.printing.images import LIST, write_images
from cardwright.tools.printing.order import Item
from cardwright.tools.printing.press import Press, press_for
from cardwright.tools.printing.proofs import Side
from cardwright.tools.printing.sheets import sheets_pdf
from cardwright.tools.printing.tabletop import write_decks


@click.command("cards")
@click.argument("game")
@click.option(
    "--output", required=True, metavar="PATH", type=click.Path(path_type=Path, readable=False),
    help="A .pdf file, or a folder for png and tts.",
)  # fmt: skip
@click.option(
    "--format", "form", type=click.Choice(["pdf", "png", "tts"], case_sensitive=False),
    default="pdf",
    help="Sheets to print at home (the default), images for a print shop, or a Tabletop Simulator"
    " deck.",
)  # fmt: skip
@game_options_for_printing
@click.option("--type", "types", multiple=True, metavar="TYPE", help="Only the cards of this type.")
@click.option(
    "--changed-since", "revision", metavar="REVISION",
    help="Only the cards that are new, or look different, since this git revision.",
)  # fmt: skip
@paper_option
@click.option("--no-backs", is_flag=True, help="Leave the backs out of a PDF.")
@click.option(
    "--url", metavar="ADDRESS",
    help="Where you will put the images of a tts deck, so that other players can see them.",
)  # fmt: skip
def cards_command(
    game: str,
    output: Path,
    form: str,
    players: int | None,
    variants: tuple[str, ...],
    options: dict[str, str],
    types: tuple[str, ...],
    revision: str | None,
    paper: str | None,
    no_backs: bool,
    url: str | None,
) -> None:
    """Make the cards of GAME, as its variants and options make them.

    \b
      cardwright cards hearts --output hearts.pdf --paper letter
      cardwright cards hearts --output images --format png
      cardwright cards ember_duel --output deck --format tts --deck Embers
      cardwright cards snap.rules --output new.pdf --changed-since HEAD
    """
    _check_usage(form, output, bool(paper or no_backs), url)
    loaded = load(game, players, variants, options)
    show_warnings(loaded.warnings)
    if form == "pdf":
        insist_on_writable(output, loaded)
    _check_types(loaded, types)
    faces = Faces(loaded)
    items = order.items_of(loaded, faces, types)
    order.insist_on_sound_files(faces)
    if not items:
        raise click.ClickException("there are no such cards to print")
    if revision is not None:
        before = items_at(revision, game, variants, players, options, types)
        _tell_of_outdated(order.lacking(before, items))
        items = order.lacking(items, before)
        if not items:
            _say(f"No card is new or has changed since {revision}, so nothing was written.")
            return
    with writing(output), press_for(faces) as press:
        _draw(press, items, with_backs=not no_backs)
        if form == "pdf":
            _write_pdf(press, items, full_name(loaded), output, paper or "a4", not no_backs)
        elif form == "png":
            _write_png(press, items, output)
        else:
            _write_tts(press, items, full_name(loaded), output, url or "")


def _check_usage(form: str, output: Path, has_pdf_flags: bool, url: str | None) -> None:
    suffix = output.suffix.lower()
    if form == "pdf" and suffix != ".pdf":
        raise click.UsageError(
            'the name after --output must end in .pdf; for a folder, add "--format png" or "tts"'
        )
    if form != "pdf" and suffix in (".pdf", ".png", ".json") and not output.is_dir():
        raise click.UsageError(f"--format {form} writes a folder, so give --output a folder's name")
    if form != "pdf" and has_pdf_flags:
        raise click.UsageError("--paper and --no-backs are for a PDF")
    if url is not None and form != "tts":
        raise click.UsageError('--url is for "--format tts"')
    if url is not None and not re.fullmatch(r"https?://[^\s/?#][^\s?#]*", url):
        raise click.UsageError("give --url a folder's address, such as https://example.org/cards")


def _check_types(game: Game, types: Sequence[str]) -> None:
    known = components_of(game).layout.kinds[1:]
    for name in types:
        if fold(name) not in map(fold, known):
            hint = suggestion(name, known) or f"it can be {listing(known, 'or') or 'none'}"
            raise click.UsageError(printable(f'there is no type called "{name}": {hint}'))


def _draw(press: Press, items: Sequence[Item], with_backs: bool) -> None:
    sides = _sides(items, with_backs)
    with _progress("Drawing", len(sides)) as advance:
        for side in sides:
            press.card(side)
            advance()
    show_warnings(press.plates.warnings())


def _sides(items: Sequence[Item], with_backs: bool = True) -> list[Side]:
    backs = order.backs_of(items) if with_backs else []
    return [*(item.face for item in order.merged(items)), *backs]


def _write_pdf(
    press: Press, items: Sequence[Item], title: str, output: Path, paper: str, with_backs: bool
) -> None:
    click.echo("Laying out the sheets", err=True)
    content, sheets = sheets_pdf(press, items, title, paper, with_backs)
    replace_file(output, content)
    _say(f"Wrote {output}: {_total(items)} on {counted(sheets, 'sheet')} of {paper.title()}.")
    sides = ", on both sides, flipped on the long edge" if with_backs else ""
    _say(f"Print it at actual size{sides}.")


def _write_png(press: Press, items: Sequence[Item], folder: Path) -> None:
    with _progress("Making images", len(_sides(items))) as advance:
        written = write_images(press, order.merged(items), folder, advance)
    _say(f"Wrote {counted(len(written) - 1, 'image')} to {folder}, for {_total(items)}.")
    _say(f"{folder / LIST} has the copies and the back of each.")
    _tell_of_left_over(folder, written)


def _write_tts(press: Press, items: Sequence[Item], title: str, folder: Path, url: str) -> None:
    with _progress("Making images", len(_sides(items))) as advance:
        *images, saved = write_decks(press, items, title, folder, url, advance)
    _say(f"Wrote {folder / saved} and {counted(len(images), 'image')}, for {_total(items)}.")
    _say("Copy that file into Tabletop Simulator's folder Saves/Saved Objects.")
    if url:
        _say(f"Put the images at {url}")
    else:
        _say("Only you will see the images. For other players, put them online and give --url.")
    _tell_of_left_over(folder, images)


def _tell_of_outdated(items: Sequence[Item]) -> None:
    if items:
        names = [f"{item.copies} {item.face.name}" for item in items]
        _say(f"Take out of the old cards: {listing(names, most=len(names))}.")


def _tell_of_left_over(folder: Path, written: Sequence[str]) -> None:
    if names := left_over(folder, {*written}):
        _say(f"Left from an earlier run, and no part of this one: {listing(names)}.")


def _total(items: Sequence[Item]) -> str:
    return counted(sum(item.copies for item in items), "card")


def _say(text: str) -> None:
    click.echo(printable(text))


@contextmanager
def _progress(label: str, steps: int) -> Iterator[Callable[[], None]]:
    """A bar on a terminal, and elsewhere just its label."""
    with click.progressbar(length=steps, label=label, file=sys.stderr, show_pos=True) as bar:
        yield lambda: bar.update(1)
