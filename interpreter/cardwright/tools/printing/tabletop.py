"""For Tabletop Simulator: sheets of faces, their backs, and a saved object that holds the decks.

The format follows the program's knowledge base. A card's number is that of its sheet times 100,
plus its place on the sheet.
"""

import json
from collections.abc import Callable, Sequence
from hashlib import sha256
from math import ceil
from pathlib import Path
from typing import Any

from PIL import Image

from cardwright.disk import replace_file
from cardwright.present.faces.description import Back, CardFace
from cardwright.present.faces.drawing import in_words
from cardwright.project.face_words import SIZES
from cardwright.tools.printing.folders import FileNames, make_ready
from cardwright.tools.printing.order import Item, every_copy, merged
from cardwright.tools.printing.press import MARK, Press, as_png

_LONGEST_SIDE, _MOST_COLUMNS, _MOST_ROWS = 4096, 10, 7
#: The program takes no sheet with fewer columns or rows.
_FEWEST = 2
_PIXELS_AN_INCH = 200
#: A card of scale 1 is as long as a poker card, and is about three of the program's units wide.
_USUAL_LENGTH, _DECK_SPACING = 3.5, 3.0

_Json = dict[str, Any]


def write_decks(
    press: Press,
    items: Sequence[Item],
    title: str,
    folder: Path,
    base_address: str,
    advance: Callable[[], None],
) -> list[str]:
    """The cards of one pile make a deck, or one for each back that they have. Gives the names of
    the files, the object's last."""
    name = FileNames().stem_for(title) + ".json"
    make_ready(folder, [name])
    sheets = _Sheets(press, folder, base_address, advance)
    faces: dict[Back, list[CardFace]] = {}
    for item in merged(items):
        faces.setdefault(item.face.back, []).append(item.face)
    for back, alike in faces.items():
        sheets.add(back, alike)
    piles: dict[tuple[str, Back], list[Item]] = {}
    for item in items:
        piles.setdefault((item.pile, item.face.back), []).append(item)
    decks = [_deck(pile, sheets, place) for place, pile in enumerate(piles.values())]
    saved = {"Note": f"Made with {MARK}.", "SaveName": _as_text(title), "ObjectStates": decks}
    replace_file(folder / name, json.dumps(saved, indent=2).encode())
    return [*sheets.files, name]


class _Sheets:
    def __init__(
        self, press: Press, folder: Path, base_address: str, advance: Callable[[], None]
    ) -> None:
        self._press, self._folder, self._advance = press, folder, advance
        self._base_address = base_address
        self._count = 0
        self.files: list[str] = []
        #: For each face: its number, and its sheet as the entry `CustomDeck` has it.
        self.places: dict[CardFace, tuple[int, _Json]] = {}

    def add(self, back: Back, faces: list[CardFace]) -> None:
        width, height = (round(side * _PIXELS_AN_INCH) for side in SIZES[back.size].inches)
        most_columns = min(_MOST_COLUMNS, _LONGEST_SIDE // width)
        room = most_columns * min(_MOST_ROWS, _LONGEST_SIDE // height)
        back_address = self._stored("back", self._image(back, width, height))
        for start in range(0, len(faces), room):
            self._count += 1
            on_sheet = faces[start : start + room]
            sheet = self._sheet(on_sheet, width, height, most_columns) | {"BackURL": back_address}
            for at, face in enumerate(on_sheet):
                self.places[face] = self._count * 100 + at, {str(self._count): sheet}

    def _sheet(self, faces: list[CardFace], width: int, height: int, most_columns: int) -> _Json:
        rows = max(_FEWEST, ceil(len(faces) / most_columns))
        columns = max(_FEWEST, ceil(len(faces) / rows))
        sheet = Image.new("RGB", (columns * width, rows * height), "white")
        for at, face in enumerate(faces):
            corner = at % columns * width, at // columns * height
            sheet.paste(self._image(face, width, height), corner)
        return {
            "FaceURL": self._stored("faces", sheet),
            "NumWidth": columns,
            "NumHeight": rows,
            # A card in another player's hand shows its back, so the last cell is free for a face.
            "BackIsHidden": True,
            "UniqueBack": False,
            "Type": 0,
        }

    def _image(self, side: CardFace | Back, width: int, height: int) -> Image.Image:
        image = self._press.image(side, width, height, with_bleed=False)
        self._advance()
        return image

    def _stored(self, kind: str, image: Image.Image) -> str:
        """Gives its address. The program caches by address, so the name goes by the content."""
        content = as_png(image)
        name = f"{kind}-{sha256(content).hexdigest()[:16]}.png"
        make_ready(self._folder, [name])
        replace_file(self._folder / name, content)
        self.files.append(name)
        if self._base_address:
            return f"{self._base_address.rstrip('/')}/{name}"
        return f"file:///{(self._folder / name).resolve().as_posix().lstrip('/')}"


def _deck(items: list[Item], sheets: _Sheets, place: int) -> _Json:
    back = items[0].face.back
    transform = _transform(place, SIZES[back.size].inches[1] / _USUAL_LENGTH)
    cards = [
        _card(face, *sheets.places[face]) | {"Transform": transform} for face in every_copy(items)
    ]
    if not cards[1:]:
        return cards[0] | {"Name": "CardCustom"}
    return {
        "Name": "DeckCustom",
        "Nickname": _as_text(items[0].pile or back.title),
        "Transform": transform,
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": {key: sheet for card in cards for key, sheet in card["CustomDeck"].items()},
        "ContainedObjects": cards,
    }


def _card(face: CardFace, number: int, sheet: _Json) -> _Json:
    description = in_words(face).removeprefix(face.name).removeprefix(", ")
    return {
        "Name": "Card",
        "CardID": number,
        "Nickname": _as_text(face.name),
        "Description": _as_text(description),
        "CustomDeck": sheet,
    }


def _transform(place: int, scale: float) -> _Json:
    """Face down, and beside the decks before it."""
    position = {"posX": place * _DECK_SPACING, "posY": 1, "posZ": 0}
    rotation = {"rotX": 0, "rotY": 180, "rotZ": 180}
    return position | rotation | {"scaleX": round(scale, 3), "scaleY": 1, "scaleZ": round(scale, 3)}


def _as_text(text: str) -> str:
    """The program obeys tags such as `[b]` and `[ff0000]`. Full-width brackets open none."""
    return text.replace("[", "［").replace("]", "］")
