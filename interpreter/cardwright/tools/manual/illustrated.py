"""The manual with pictures of its cards: as a web page that needs no other file, and as a PDF."""

import json
from collections.abc import Callable, Iterable
from importlib.resources import files
from typing import Any

from attrs import asdict
from pygments import token

from cardwright.diagnostics import Diagnostic
from cardwright.game import Game, components_of
from cardwright.present.faces import Faces
from cardwright.present.faces.description import CardFace
from cardwright.present.faces.fonts import installed_typefaces
from cardwright.present.faces.shapes import PAPER, legible_on
from cardwright.syntax.pygments_lexer import CardwrightLexer
from cardwright.tools.manual import document as d
from cardwright.tools.manual.contents import manual_of
from cardwright.tools.printing.box import copies_in_box
from cardwright.tools.printing.order import insist_on_sound_files
from cardwright.tools.printing.pages import Page
from cardwright.tools.printing.proofs import in_no_font, lack_of

#: A game with more different cards than this shows only the first few of each type.
_MOST_PICTURED, _FEW = 200, 16
_ON_THE_COVER = 3
_STYLES = {token.Keyword: "keyword", token.String: "quoted"}


def manual_page(game: Game) -> str:
    faces = Faces(game)
    page = Page(faces)
    return page.rendered("manual/manual.html", **_Illustrator(game, faces, page.card).manual())


def manual_pdf(game: Game, paper: str) -> tuple[bytes, list[Diagnostic]]:
    """With a warning if it has letters that no font has."""
    from cardwright.tools.printing.press import press_for

    faces = Faces(game)
    with press_for(faces) as press:
        job = _Illustrator(game, faces, press.card).manual() | {"paper": paper}
        content = press.pdf(files(__package__) / "templates" / "manual.typ", job)
    letters, fonts = {*json.dumps(job, ensure_ascii=False)}, installed_typefaces()
    missing = in_no_font({each for each in letters if not any(font.has(each) for font in fonts)})
    if not missing:
        return content, []
    hint = "install a font that does on this computer"
    span = components_of(game).book.header.name.span
    return content, [Diagnostic(lack_of(missing, "the leaflet"), span, hint, severity="warning")]


class _Illustrator:
    """Puts the manual into plain data, which the templates of both forms read."""

    def __init__(self, game: Game, faces: Faces, draw: Callable[[CardFace], object]) -> None:
        self._game, self._faces, self._draw = game, faces, draw
        self._cards = {face.name: face for face in components_of(game).layout.faces[1:]}
        self._copies = copies_in_box(game)
        self._shown: list[list[CardFace]] = []

    def manual(self) -> dict[str, Any]:
        manual = manual_of(self._game)
        *sections, appendix = (
            {"title": each.title, "parts": self._parts(each.parts)}
            for each in manual.every_section()
        )
        insist_on_sound_files(self._faces)
        return {
            "title": manual.title,
            "colour": legible_on(PAPER, self._faces.back.colour, 5),
            "cover": [*map(self._draw, self._cover())],
            "opening": self._parts(manual.opening),
            "sections": sections,
            "appendix": appendix,
        }

    def _parts(self, parts: Iterable[d.Part]) -> list[dict[str, Any]]:
        return [{"kind": type(part).__name__.lower(), **self._part(part)} for part in parts]

    def _part(self, part: d.Part) -> dict[str, Any]:
        match part:
            case d.Entry(title, parts):
                return {"title": title, "parts": self._parts(parts)}
            case d.Steps(lines):
                depths = ((len(line) - len(line.lstrip())) // 4 for line in lines)
                return {"lines": [*zip(depths, _highlighted(lines), strict=True)]}
            case d.Gallery(names):
                shown = names if len(self._copies) <= _MOST_PICTURED else names[:_FEW]
                self._shown.append([self._faces.of(self._cards[name]) for name in shown])
                return {"cards": [*map(self._draw, self._shown[-1])]}
        return asdict(part)

    def _cover(self) -> list[CardFace]:
        """Cards from the ends of equal stretches of the game, which gives a fair mix."""
        every = [face for gallery in self._shown for face in gallery]
        count = min(_ON_THE_COVER, len(every))
        step = max(1, len(every) // (count + 1))
        return every[::-1][::step][:count][::-1]


def _highlighted(lines: tuple[str, ...]) -> list[list[tuple[str, str]]]:
    """Each line without its indentation, in pieces: a style, which may be empty, and its text."""
    found: list[list[tuple[str, str]]] = [[]]
    for kind, text in CardwrightLexer(stripnl=False, ensurenl=False).get_tokens("\n".join(lines)):
        for place, piece in enumerate(text.split("\n")):
            if place:
                found.append([])
            if piece := piece if found[-1] else piece.lstrip():
                found[-1].append((_STYLES.get(kind, ""), piece))
    return found
