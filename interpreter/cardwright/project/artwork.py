"""Finding the pictures and fonts that faces name, within the game's own folder."""

import os
import re
import unicodedata
from pathlib import Path, PurePosixPath

from cardwright.diagnostics import Span, failure
from cardwright.project.bundled import HOME, PREFIX, bundled_games
from cardwright.project.face_words import PICTURE_SUFFIXES
from cardwright.project.loader import Sources
from cardwright.project.titles import squeezed
from cardwright.text import fold, listing, suggestion

_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]+://|data:|www\.", re.IGNORECASE)


class Artwork:
    """Each method raises RulebookError at the line or cell that names a file which is not fit."""

    def __init__(self, sources: Sources) -> None:
        self._folders = sources.folders
        self._listings: dict[Path, dict[str, list[str]]] = {}
        self._pictures: dict[Path, dict[str, str]] = {}

    def find(self, name: str, span: Span, suffixes: tuple[str, ...]) -> Path:
        """The real path of a file, which is named from the folder of the file that holds `span`."""
        path = self._within_bounds(name, span)
        if not name.lower().endswith(suffixes):
            hint = f"its name must end in {listing(suffixes, 'or')}"
            raise failure(f'"{name}" is no kind of file that can be used here', span, hint)
        if not os.path.isfile(path):
            beside = [each for names in self._listing(path.parent).values() for each in names]
            hint = suggestion(path.name, beside) or f"save it beside {Path(span.source.name).name}"
            raise failure(f'there is no file "{name}"', span, hint)
        return path

    def picture_for(self, card: str, folder: str, span: Span) -> str:
        """The name of the picture in that folder which is called like the card, if there is one."""
        path = self._within_bounds(folder, span)
        if path not in self._pictures:
            if not os.path.isdir(path):
                hint = f"make it beside {Path(span.source.name).name}"
                raise failure(f'there is no folder "{folder}"', span, hint)
            files = sorted(Path(each) for names in self._listing(path).values() for each in names)
            self._pictures[path] = {
                form(file.stem): file.name
                for form in (squeezed, fold)
                for file in reversed(files)
                if file.suffix.lower() in PICTURE_SUFFIXES and not file.name.startswith(".")
            }
        known = self._pictures[path]
        found = known.get(fold(card)) or known.get(squeezed(card) or card)
        return f"{folder.rstrip('/')}/{found}" if found else ""

    def _within_bounds(self, name: str, span: Span) -> Path:
        if _ADDRESS.match(name):
            hint = "save the file in the game's folder, and give its name"
            raise failure("nothing is fetched from a network", span, hint)
        place = self._folders.get(span.source.name) or _bundled_folders(span.source.name)
        if place is None:
            raise failure(f'the stored rules do not hold "{name}"', span)
        path, root = place
        written = PurePosixPath(name.replace("\\", "/"))
        outside = failure(
            f'"{name}" is outside the game\'s folder',
            span,
            "copy it into the folder, in place of any link to it",
        )
        if written.is_absolute() or re.match(r"[A-Za-z]:", name):
            raise outside
        try:
            for part in written.parts:
                path /= self._as_on_disk(path, part)
            real = path.resolve()
        except (OSError, ValueError, RuntimeError):
            raise failure(f'there is no file "{name}"', span) from None
        if not real.is_relative_to(root.resolve()):
            raise outside
        return real

    def _as_on_disk(self, folder: Path, name: str) -> str:
        """Windows and macOS ignore letter case, so a game that was made there must work here."""
        alike = self._listing(folder).get(_loosely(name), [])
        return alike[0] if len(alike) == 1 else name

    def _listing(self, folder: Path) -> dict[str, list[str]]:
        if folder not in self._listings:
            found = self._listings[folder] = {}
            if os.path.isdir(folder) and os.access(folder, os.R_OK):
                for name in os.listdir(folder):
                    found.setdefault(_loosely(name), []).append(name)
        return self._listings[folder]


def _loosely(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _bundled_folders(file: str) -> tuple[Path, Path] | None:
    """A save of a bundled game finds that game's pictures where they are installed."""
    parts = PurePosixPath(file.removeprefix(PREFIX)).parts
    is_bundled = file.startswith(f"{PREFIX}rulebooks/") and len(parts) > 2
    if not is_bundled or parts[1] not in bundled_games():
        return None
    return HOME.joinpath(*parts[:-1]), HOME.joinpath(*parts[:2])
