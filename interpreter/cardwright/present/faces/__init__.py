"""How cards look. `Faces` describes a game's cards, and draws them as SVG."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from cardwright.diagnostics import Diagnostic, Report, RulebookError
from cardwright.engine.layout import Face
from cardwright.game import Game, components_of, sources_of
from cardwright.present.faces.describing import Describer
from cardwright.present.faces.description import Back, CardFace
from cardwright.present.faces.drawing import drawn
from cardwright.present.faces.files import Files
from cardwright.present.faces.fonts import Typeface, installed_typefaces
from cardwright.present.faces.pictures import Picture
from cardwright.project.loader import Sources

__all__ = ["Faces", "font_rule"]


class Faces:
    """Nothing here raises for a picture or a font that is not fit: see `faults`.

    `prefix` is the address at which a page's server offers what `file` gives, such as `/art/`.
    """

    def __init__(self, game: Game, on_disk: Sources | None = None) -> None:
        """A game from a save knows no folders. `on_disk`, the same game's files, lends it some."""
        self.files = Files(on_disk or sources_of(game)[0])
        self._layout, self._describer = components_of(game).layout, Describer(game, self.files)
        self._printed: dict[Face, CardFace] = {}
        #: The back that all cards share unless they have their own. A table that showed an unseen
        #: card's own back would give it away.
        self.back: Back = self._describer.common_back()

    def of(self, face: Face, live: Mapping[str, Any] | None = None) -> CardFace:
        """`live` holds fields' present values, as the engine holds them."""
        if live:
            return self._describer.face(face, live)
        if face not in self._printed:
            self._printed[face] = self._describer.face(face, {})
        return self._printed[face]

    def face_svg(
        self, face: Face, prefix: str, small: bool = False, live: Mapping[str, Any] | None = None
    ) -> Markup:
        return Markup(drawn(self.of(face, live), lambda each: prefix + each.name, small).svg)

    def back_svg(self, prefix: str, small: bool = False) -> Markup:
        return Markup(drawn(self.back, lambda each: prefix + each.name, small).svg)

    def stylesheet(self, prefix: str) -> str:
        """The fonts that a page with these drawings needs. A browser fetches only those in use."""
        own = (each for each in self._all_files().values() if isinstance(each, Typeface))
        every = (*installed_typefaces(), *own)
        return "".join(font_rule(typeface, prefix + typeface.name) for typeface in every)

    def file(self, name: str) -> tuple[bytes, str] | None:
        """A picture or font, with its media type. Its content never changes under that name."""
        found = self.files.by_name.get(name) or next(
            (each for each in installed_typefaces() if each.name == name), None
        )
        found = found or self._all_files().get(name)
        try:
            if isinstance(found, Picture):
                return found.content(), found.media_type
        except ValueError:
            return None
        return (found.content, "font/ttf") if found else None

    def faults(self) -> list[Diagnostic]:
        """An error for each picture or font that cannot be used, at the place that names it."""
        self._all_files()
        return self.faults_so_far()

    def faults_so_far(self) -> list[Diagnostic]:
        """Of the cards that have been described. No other card's files are opened."""
        report = Report()
        try:
            for fault in self.files.faults.values():
                report.add(fault)
        except RulebookError as too_many:
            return [*too_many.diagnostics]
        return report.diagnostics()

    def _all_files(self) -> dict[str, Picture | Typeface]:
        for face in self._layout.faces[1:]:
            self.of(face)
        return self.files.by_name


def font_rule(typeface: Typeface, address: str) -> str:
    style = "italic" if typeface.is_italic else "normal"
    return (
        f'@font-face {{ font-family: "{typeface.family}"; font-weight: {typeface.weight}; '
        f'font-style: {style}; font-display: swap; src: url("{address}"); }}\n'
    )
