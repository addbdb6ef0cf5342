"""Cards in a web page that needs no other file, and the page of cards to cut out."""

from typing import Any

from jinja2 import Environment, PackageLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup

from cardwright.diagnostics import Diagnostic
from cardwright.game import Game
from cardwright.present.faces import Faces, font_rule
from cardwright.present.faces.canvas import BLEED
from cardwright.project.face_words import SIZES
from cardwright.text import counted
from cardwright.tools.printing.order import by_size, every_copy, insist_on_sound_files, items_of
from cardwright.tools.printing.plates import Plates, data_address
from cardwright.tools.printing.proofs import Side

#: In inches: the part of a sheet that both A4 and Letter have within their margins.
_ROOM = (7.75, 10.5)
_NAMESPACE = ' xmlns="http://www.w3.org/2000/svg"'


class Page:
    """Each picture and font is stored in it once, however many cards have it."""

    def __init__(self, faces: Faces) -> None:
        self.plates = Plates(faces, lambda picture: f"#{picture.name}")

    def card(self, side: Side) -> dict[str, Any]:
        """What the macro `card` of the templates takes."""
        across, down = SIZES[side.size].inches
        svg = Markup(self.plates.of(side).svg.replace(_NAMESPACE, "", 1))
        return {"svg": svg, "across": across, "down": down, "bleed": BLEED}

    def rendered(self, template: str, **values: object) -> str:
        """The template is `printing/NAME` or `manual/NAME`."""
        plates = self.plates
        folders = {
            name: PackageLoader(f"cardwright.tools.{name}") for name in ("printing", "manual")
        }
        environment = Environment(
            loader=PrefixLoader(folders),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        fonts = (font_rule(f, data_address(f.content, "font/ttf")) for f in plates.typefaces())
        pictures = [(p, data_address(plates.content(p), p.media_type)) for p in plates.pictures]
        return environment.get_template(template).render(
            fonts=Markup("".join(fonts)), pictures=pictures, **values
        )


def cards_page(game: Game, title: str) -> tuple[str, list[Diagnostic]]:
    """With the warnings about its cards."""
    faces = Faces(game)
    items = items_of(game, faces)
    insist_on_sound_files(faces)
    page, sheets = Page(faces), []
    for size, group in by_size(items).items():
        across, down = SIZES[size].inches
        columns, cards = int(_ROOM[0] // across), [*map(page.card, every_copy(group))]
        room = columns * int(_ROOM[1] // down)
        for start in range(0, len(cards), room):
            sheets.append(
                {"columns": columns, "across": across, "cards": cards[start : start + room]}
            )
    summary = f"{counted(len(every_copy(items)), 'card')} on {counted(len(sheets), 'sheet')}"
    text = page.rendered("printing/cards.html", title=title, summary=summary, sheets=sheets)
    return text, page.plates.warnings()
