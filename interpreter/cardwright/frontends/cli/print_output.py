"""What `cards` and `rules` share: the choice of paper, and writing their files with care."""

import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from cardwright.diagnostics import Diagnostic
from cardwright.disk import insist_on_replaceable
from cardwright.game import Game, sources_of
from cardwright.text import printable

paper_option = click.option(
    "--paper", type=click.Choice(["a4", "letter"], case_sensitive=False),
    help="The paper of a PDF. It is A4 unless set.",
)  # fmt: skip


def show_warnings(warnings: Iterable[Diagnostic]) -> None:
    for warning in warnings:
        click.echo(f"{warning}\n", err=True)


def insist_on_writable(output: Path, game: Game) -> None:
    """Comes before the work, which may take a while."""
    if os.path.realpath(output) in map(os.path.realpath, sources_of(game)[0].files):
        name = printable(str(output))
        raise click.ClickException(f"{name} is part of the game, so it is not overwritten")
    with writing(output):
        insist_on_replaceable(output)
        if not output.parent.is_dir():
            raise OSError(errno.ENOENT, "its folder does not exist")


@contextmanager
def writing(output: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        name = Path(error.filename or output)
        is_within = name.parent == output and not name.name.startswith(".")
        message = f"{name if is_within else output} was not written: {error.strerror or error}"
        raise click.ClickException(printable(message)) from None
