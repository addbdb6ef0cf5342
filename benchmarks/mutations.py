"""Counts how many one-line changes to Cardtropolis and Capek their scenarios catch.

It lists every change of four kinds: a number one up or down, a comparison altered, a logical word
turned round, a line dropped. Comments, descriptions and text in quotes are left alone. The list is
shuffled with a seed, and changes are tried from its start, each on a copy of the game's folder,
until enough have loaded. A change is caught if a scenario or a snapshot then fails.

Usage: python -m benchmarks.mutations [--count 200] [--seed 1]
"""

import random
import re
import shutil
import sys
import tempfile
from pathlib import Path

import click
from attrs import frozen

import cardwright
from cardwright.scenarios.testing import first_failure

RULEBOOKS = Path(__file__).resolve().parent.parent / "rulebooks"
GAMES = ("cardtropolis", "capek")
TARGET = 0.95
NOT_RULES = re.compile(r'""".*?"""|"[^"\n]*"|#[^\n]*', re.DOTALL)
SWAPS = {
    ">=": ">", ">": ">=", "<=": "<", "<": "<=", "is not": "is", "is": "is not", "not in": "in",
    "and": "or", "or": "and", "yes": "no", "no": "yes", "min": "max", "max": "min",
}  # fmt: skip
TOKEN = re.compile(r"[<>]=?|\b(?:\d+|is not|not in|is|and|or|yes|no|min|max)\b")


@frozen
class Mutation:
    game: str
    #: Counted from 1.
    line: int
    old: str
    #: None if the line is dropped.
    new: str | None

    def applied_to(self, text):
        lines = text.splitlines()
        lines[self.line - 1] = self.new or ""
        return "\n".join(lines) + "\n"

    def __str__(self):
        change = "(dropped)" if self.new is None else self.new.strip()
        return f"{self.game}.rules:{self.line}\n    - {self.old.strip()}\n    + {change}"


def mutations(game, text):
    masked = NOT_RULES.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), text)
    for number, (line, bare) in enumerate(
        zip(text.splitlines(), masked.splitlines(), strict=True), 1
    ):
        if bare.strip():
            yield Mutation(game, number, line, None)
        for token in TOKEN.finditer(bare):
            word = token[0]
            for other in (int(word) + 1, int(word) - 1) if word.isdigit() else (SWAPS[word],):
                new = f"{line[: token.start()]}{other}{line[token.end() :]}"
                yield Mutation(game, number, line, new)


def loads(path):
    try:
        cardwright.load(path)
    except cardwright.RulebookError:
        return False
    return True


def verdicts(copies, seed):
    """Each change that loads, and whether it was caught."""
    paths = {game: copies / game / f"{game}.rules" for game in GAMES}
    texts = {game: path.read_text(encoding="utf-8") for game, path in paths.items()}
    every = [mutation for game in GAMES for mutation in mutations(game, texts[game])]
    random.Random(seed).shuffle(every)
    for mutation in every:
        path = paths[mutation.game]
        path.write_text(mutation.applied_to(texts[mutation.game]), encoding="utf-8")
        if loads(path):
            yield mutation, first_failure(path.parent) is not None


@click.command()
@click.option("--count", type=click.IntRange(min=1), default=200, help="Changes that must load.")
@click.option("--seed", default=1)
def main(count, seed):
    tried = caught = 0
    with tempfile.TemporaryDirectory() as folder:
        for game in GAMES:
            shutil.copytree(RULEBOOKS / game, Path(folder, game))
            if failure := first_failure(Path(folder, game)):
                raise click.ClickException(f"{game} fails with no change made:\n{failure}")
        for mutation, was_caught in verdicts(Path(folder), seed):
            tried, caught = tried + 1, caught + was_caught
            if not was_caught:
                click.echo(f"Survived: {mutation}")
            if tried == count:
                break
    click.echo(f"Caught {caught} of {tried} changes ({caught / tried:.1%}), with seed {seed}.")
    sys.exit(0 if caught >= TARGET * tried else 1)


if __name__ == "__main__":
    main()
