"""For a print shop: one PNG for each card and each back, and a list of how many to print."""

import csv
import io
from collections.abc import Callable, Sequence
from pathlib import Path

from cardwright.disk import replace_file
from cardwright.present.faces.canvas import BLEED
from cardwright.present.faces.description import Back
from cardwright.project.face_words import SIZES
from cardwright.tools.printing.folders import FileNames, make_ready
from cardwright.tools.printing.order import Item, backs_of
from cardwright.tools.printing.press import Press, as_png
from cardwright.tools.printing.proofs import SHARP, Side

LIST = "cards.csv"
_TITLES = ("Card", "Copies", "Size", "Front", "Back")
#: With the mark by which a spreadsheet knows UTF-8.
_ENCODING = "utf-8-sig"


def write_images(
    press: Press, items: Sequence[Item], folder: Path, advance: Callable[[], None]
) -> list[str]:
    """Gives the names of the files. `advance` is called after each image."""
    names, backs = FileNames(), backs_of(items)
    files: dict[Side, str] = {back: names.stem_for(_called(back, backs)) + ".png" for back in backs}
    files |= {item.face: names.stem_for(item.face.name) + ".png" for item in items}
    make_ready(folder, (*files.values(), LIST), ",".join(_TITLES).encode(_ENCODING))
    for side, name in files.items():
        width, height = (round((length + 2 * BLEED) * SHARP) for length in SIZES[side.size].inches)
        replace_file(folder / name, as_png(press.image(side, width, height, True), SHARP))
        advance()
    text = io.StringIO()
    rows = (
        (_as_text(face.name), item.copies, face.size, files[face], files[face.back])
        for item in items
        for face in [item.face]
    )
    csv.writer(text).writerows((_TITLES, *rows))
    replace_file(folder / LIST, text.getvalue().encode(_ENCODING))
    return [*files.values(), LIST]


def _called(back: Back, backs: list[Back]) -> str:
    """By whatever tells it from the others."""
    title = back.title if any(other.title != back.title for other in backs) else ""
    size = back.size if any(other.size != back.size for other in backs) else ""
    return f"back {title} {size}"


def _as_text(name: str) -> str:
    """A spreadsheet would take `=1+1` for a formula."""
    return f"'{name}" if name.startswith(("=", "+", "-", "@")) else name
