"""The pictures and fonts that a game's faces name. Each is read once, when it is first wanted."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from cardwright.diagnostics import Diagnostic, RulebookError, Span
from cardwright.present.faces.fonts import Typeface, typeface_at
from cardwright.present.faces.pictures import Picture, picture_at
from cardwright.project.artwork import Artwork
from cardwright.project.face_words import FONT_SUFFIXES, PICTURE_SUFFIXES
from cardwright.project.loader import Sources
from cardwright.syntax import nodes as n

_File = TypeVar("_File", Picture, Typeface)


class Files:
    """A file that is not fit gives None, and an entry in `faults`. The face then does without."""

    def __init__(self, sources: Sources) -> None:
        self._artwork = Artwork(sources)
        #: By path: the file, or what is wrong with it.
        self._pictures: dict[Path, Picture | str] = {}
        self._typefaces: dict[Path, Typeface | str] = {}
        self._paths: dict[tuple[Span, str], Path | None] = {}
        self.faults: dict[tuple[Span, str], Diagnostic] = {}
        #: Those that have been read, by the names under which a page asks for them.
        self.by_name: dict[str, Picture | Typeface] = {}
        #: Where each picture is first named.
        self.places: dict[Picture, Span] = {}

    def picture(self, named: n.String) -> Picture | None:
        found = self._read(named, PICTURE_SUFFIXES, self._pictures, picture_at)
        if found:
            self.places.setdefault(found, named.span)
        return found

    def picture_for(self, card: str, folder: n.String) -> Picture | None:
        try:
            name = self._artwork.picture_for(card, folder.text, folder.span)
        except RulebookError as error:
            self._note(*error.diagnostics)
            return None
        return self.picture(n.String(name, span=folder.span)) if name else None

    def typeface(self, named: n.String) -> Typeface | None:
        return self._read(named, FONT_SUFFIXES, self._typefaces, typeface_at)

    def _read(
        self,
        named: n.String,
        suffixes: tuple[str, ...],
        known: dict[Path, _File | str],
        reader: Callable[[Path], _File],
    ) -> _File | None:
        path = self._path(named, suffixes)
        if path is None:
            return None
        if path not in known:
            try:
                known[path] = reader(path)
            except ValueError as error:
                known[path] = str(error)
        found = known[path]
        if isinstance(found, str):
            fault, _, hint = found.partition(": ")
            self._note(Diagnostic(f'"{named.text}" {fault}', named.span, hint))
            return None
        self.by_name[found.name] = found
        return found

    def _path(self, named: n.String, suffixes: tuple[str, ...]) -> Path | None:
        key = named.span, named.text
        if key not in self._paths:
            try:
                self._paths[key] = self._artwork.find(named.text.strip(), named.span, suffixes)
            except RulebookError as error:
                self._paths[key] = None
                self._note(*error.diagnostics)
        return self._paths[key]

    def _note(self, fault: Diagnostic) -> None:
        self.faults[fault.span, fault.message] = fault
