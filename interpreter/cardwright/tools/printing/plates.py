"""The drawings that one job prints from. Each side is drawn once, however many copies it has."""

from base64 import b64encode
from math import ceil

from cardwright.diagnostics import Diagnostic, RulebookError, failure
from cardwright.present.faces import Faces
from cardwright.present.faces.canvas import Addresses, Drawing
from cardwright.present.faces.drawing import drawn
from cardwright.present.faces.fonts import Typeface
from cardwright.present.faces.pictures import LONGEST_SIDE, Picture
from cardwright.tools.printing.proofs import Side, proofread

#: In pixels to the inch. More would only make files larger.
_AMPLE = 400


class Plates:
    """Every drawing has its bleed. Whoever lays it out crops what is not wanted of that."""

    def __init__(self, faces: Faces, addresses: Addresses) -> None:
        self._faces, self._addresses = faces, addresses
        self._drawings: dict[Side, Drawing] = {}
        #: For each picture that is in use: how many pixels its longer side needs.
        self.pictures: dict[Picture, int] = {}

    def of(self, side: Side) -> Drawing:
        if side not in self._drawings:
            drawing = self._drawings[side] = drawn(side, self._addresses, bleed=True)
            for picture, density in drawing.pictures.items():
                needed = ceil(max(picture.width, picture.height) / density * _AMPLE)
                self.pictures[picture] = max(needed, self.pictures.get(picture, 0))
        return self._drawings[side]

    def typefaces(self) -> list[Typeface]:
        used = {each for drawing in self._drawings.values() for each in drawing.typefaces}
        return sorted(used, key=lambda typeface: typeface.name)

    def content(self, picture: Picture) -> bytes:
        """No larger than the drawings so far need it."""
        try:
            return picture.content(self.pictures.get(picture, LONGEST_SIDE))
        except ValueError as error:
            raise self.refusal(picture, str(error)) from None

    def refusal(self, picture: Picture, reason: str) -> RulebookError:
        fault, _, hint = reason.partition(": ")
        return failure(f'"{picture.path.name}" {fault}', self._faces.files.places[picture], hint)

    def warnings(self) -> list[Diagnostic]:
        return proofread(self._drawings, self._faces.files.places.__getitem__)


def data_address(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"
