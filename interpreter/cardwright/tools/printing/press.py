"""Turning drawings into PDF and PNG, with Typst.

Typst is given a temporary folder that holds only our templates, the drawings, and copies of the
pictures and fonts under names of our own. Users' text reaches it as JSON, never as markup.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from importlib.resources.abc import Traversable
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import typst
from PIL import Image, PngImagePlugin

from cardwright.present.faces import Faces
from cardwright.present.faces.canvas import BLEED
from cardwright.present.faces.fonts import Typeface, installed_typefaces
from cardwright.present.faces.pictures import DAMAGED, Picture
from cardwright.project.face_words import SIZES
from cardwright.tools.printing.plates import Plates, data_address
from cardwright.tools.printing.proofs import Side

#: Stands near the start of each file in a folder of output, which tells it from a user's own.
MARK = "Cardwright"
POINTS_AN_INCH = 72
TEMPLATES = files(__package__) / "templates"


class Press:
    def __init__(self, faces: Faces, folder: Path) -> None:
        self.plates = Plates(faces, self._address)
        self._folder = folder
        self._files: dict[Side, str] = {}
        self._addresses: dict[Picture, str] = {}
        self._copied: dict[Picture, int] = {}
        self._typefaces: set[Typeface] = set()
        self._compiler: typst.Compiler | None = None
        (folder / "fonts").mkdir()
        self._install(*installed_typefaces())
        (folder / "card.typ").write_bytes((TEMPLATES / "card.typ").read_bytes())

    def card(self, side: Side) -> dict[str, Any]:
        """What the function `card` of the templates takes."""
        if side not in self._files:
            drawing = self.plates.of(side)
            self._files[side] = f"side{len(self._files)}.svg"
            (self._folder / self._files[side]).write_text(drawing.svg, encoding="utf-8")
            self._install(*drawing.typefaces)
            for picture in drawing.pictures:
                self._copy(picture)
        across, down = SIZES[side.size].inches
        return {"file": self._files[side], "ratio": down / across, "bleed": BLEED / across}

    def pdf(self, template: Traversable, job: object) -> bytes:
        return self._compiled(template, job, "pdf")

    def image(self, side: Side, width: int, height: int, with_bleed: bool) -> Image.Image:
        """The size is in pixels, and takes in the bleed if there is one."""
        job = {"card": self.card(side), "width": width, "height": height, "bleed": with_bleed}
        return Image.open(BytesIO(self._compiled(TEMPLATES / "image.typ", job, "png"))).convert(
            "RGB"
        )

    def _compiled(self, template: Traversable, job: object, form: Literal["pdf", "png"]) -> bytes:
        main = self._folder / template.name
        if not main.exists():
            main.write_bytes(template.read_bytes())
        if self._compiler is None:
            self._compiler = typst.Compiler(root=self._folder, font_paths=[self._folder / "fonts"])
        made = self._compiler.compile(
            main, format=form, ppi=POINTS_AN_INCH, sys_inputs={"job": json.dumps(job)}
        )
        assert isinstance(made, bytes)
        return made

    def _install(self, *typefaces: Typeface) -> None:
        for typeface in {*typefaces} - self._typefaces:
            (self._folder / "fonts" / typeface.name).write_bytes(typeface.content)
            self._typefaces.add(typeface)
            # A compiler looks for fonts only when it is made.
            self._compiler = None

    def _copy(self, picture: Picture) -> None:
        """Once, or again if a later card shows it larger."""
        needed = self.plates.pictures[picture]
        if not picture.is_drawing and needed > self._copied.get(picture, 0):
            (self._folder / picture.name).write_bytes(self.plates.content(picture))
            self._copied[picture] = needed

    def _address(self, picture: Picture) -> str:
        """Typst follows no link from one SVG to another, so a drawing goes within its card. One
        that Typst cannot read would then be left out without a word, so it is tried first."""
        if not picture.is_drawing:
            return picture.name
        if picture not in self._addresses:
            content = self.plates.content(picture)
            (self._folder / picture.name).write_bytes(content)
            try:
                self._compiled(TEMPLATES / "trial.typ", picture.name, "png")
            except typst.TypstError:
                raise self.plates.refusal(picture, DAMAGED) from None
            self._addresses[picture] = data_address(content, picture.media_type)
        return self._addresses[picture]


@contextmanager
def press_for(faces: Faces) -> Iterator[Press]:
    with TemporaryDirectory(prefix="cardwright-", ignore_cleanup_errors=True) as folder:
        yield Press(faces, Path(folder).resolve())


def as_png(image: Image.Image, density: int | None = None) -> bytes:
    notes, saved = PngImagePlugin.PngInfo(), BytesIO()
    notes.add_text("Software", MARK)
    image.save(saved, "PNG", pnginfo=notes, dpi=density and (density, density), compress_level=3)
    return saved.getvalue()
