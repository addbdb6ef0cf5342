"""Seeded random rulebooks that use the whole language. Each is free of mistakes, and ends.

A new feature of the language gets a line in `values` or `steps`, or a declaration in `books`. The
tests check that every keyword, function and operation turns up.
"""

from pathlib import Path

from cardwright.game import Build, Game
from cardwright.project.file_system import FileSystem
from cardwright.project.loader import DiskLoader
from harness.random_rulebooks.abilities import FILES
from harness.random_rulebooks.books import rulebook

__all__ = ["loaded", "rulebook"]


def loaded(text, build=Build.FAST):
    disk = FileSystem({Path(name): x for name, x in {"random.rules": text, **FILES}.items()})
    return Game(DiskLoader("random.rules", [], disk), None, {}, build)
