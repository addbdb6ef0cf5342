"""The games and the library that come with Cardwright."""

import re
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
#: In a wheel the two folders lie inside the package, and in the repository at its top.
HOME = _PACKAGE if (_PACKAGE / "stdlib").is_dir() else _PACKAGE.parent.parent
RULEBOOKS = HOME / "rulebooks"
LIBRARY = HOME / "stdlib"
#: A bundled file's name starts so in messages and saves, wherever it is installed.
PREFIX = "cardwright/"


def bundled_games() -> list[str]:
    return sorted(
        file.stem for file in RULEBOOKS.glob("*/*.rules") if file.stem == file.parent.name
    )


def bundled_variants(game: str) -> list[str]:
    return rule_names(RULEBOOKS / game / "variants")


def is_reserved(name: str, folder: Path) -> bool:
    """Whether this name means what the bundled folder holds, even if a user has a file of it."""
    return name.lower() in _reserved(folder)


@cache
def _reserved(folder: Path) -> list[str]:
    return (folder / "reserved.txt").read_text(encoding="utf-8").splitlines()


def files_called(game: str) -> list[Path]:
    """The user's rulebook and the bundled one that a bare name could mean, likeliest first."""
    own, name = Path(f"{game}.rules"), game.lower()
    if name not in bundled_games():
        return [own]
    bundled = RULEBOOKS / name / f"{name}.rules"
    return [bundled, own] if is_reserved(name, RULEBOOKS) else [own, bundled]


@cache
def library_homes() -> dict[str, str]:
    """For each rule, variable and enum of the library, the module that has it."""
    heading = re.compile(r"^(?:define|effect|variable|enum) (\w+)", re.MULTILINE)
    files = sorted(LIBRARY.glob("*.rules"), reverse=True)
    return {name: f.stem for f in files for name in heading.findall(f.read_text(encoding="utf-8"))}


def rule_names(folder: Path) -> list[str]:
    return sorted(file.stem for file in folder.glob("*.rules"))
