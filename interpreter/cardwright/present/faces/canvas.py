"""The surface of one card, and putting text, symbols and pictures on it.

Every card is 250 units wide, whatever its size, with its top left corner at 0, 0 once it is cut.
"""

from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import cache
from importlib.resources import files
from xml.etree.ElementTree import Element, fromstring, tostring

from attrs import frozen

from cardwright.present.faces import shapes as s
from cardwright.present.faces.description import Icon, Words
from cardwright.present.faces.fonts import Fonts, Role, Typeface
from cardwright.present.faces.pictures import Picture
from cardwright.present.faces.shapes import Box
from cardwright.present.faces.typesetting import PARAGRAPH_GAP, Block, Run, Text, TextLine
from cardwright.project.face_words import SIZES

WIDTH = 250.0
#: In inches: how far the design goes on past the cut, and how far inside it all text stays.
BLEED = 0.125
#: The smallest type, in points, that counts as readable.
READABLE = 6
_CORNER_RADIUS = 13
#: A capital letter's height, as a share of the type size.
_CAPITAL = 0.66

#: Where a page finds a picture. An address that starts with `#` is that of an element of the page.
Addresses = Callable[[Picture], str]


@frozen
class Drawing:
    svg: str
    typefaces: frozenset[Typeface]
    #: The letters that none of those has.
    strange_letters: frozenset[str]
    #: Each picture, with the pixels that it has to an inch of the card.
    pictures: dict[Picture, float]
    #: What had to be cut short or set too small to read: "name", "text" and the like.
    cramped: tuple[str, ...]


@cache
def symbols() -> dict[str, Element]:
    """Each is drawn in a square of 100 units, in the current colour."""
    text = files(__package__).joinpath("symbols.svg").read_text(encoding="utf-8")
    root = fromstring(text.replace(' xmlns="http://www.w3.org/2000/svg"', ""))
    for each in root.iter():
        each.text = each.tail = None
    return {group.attrib["id"]: group for group in root}


class Canvas:
    def __init__(self, size: str, fonts: Fonts, addresses: Addresses, has_bleed: bool) -> None:
        across, down = SIZES[size].inches
        self._inch = WIDTH / across
        self.fonts, self._addresses, self._has_bleed = fonts, addresses, has_bleed
        self.card = Box(0, 0, WIDTH, down * self._inch)
        self.safe = self.card.inset(BLEED * self._inch)
        #: All that is drawn, which is more than the card if it has a bleed.
        self.whole = self.card.inset(-BLEED * self._inch if has_bleed else 0)
        self._elements: list[Element] = []
        self._typefaces: set[Typeface] = set()
        self._strange: set[str] = set()
        self._pictures: dict[Picture, float] = {}
        self._cramped: dict[str, None] = {}

    def points(self, points: float) -> float:
        return points * self._inch / 72

    def add(self, *elements: Element) -> None:
        self._elements += elements

    def ground(self, colour: str) -> None:
        """With a bleed, the corners are left for the cutter to round."""
        self.add(s.rect(self.whole, colour, rx=0 if self._has_bleed else _CORNER_RADIUS))

    def finished(self, label: str, kind: str) -> Drawing:
        view = " ".join(map(s.number, self.whole))
        root = s.element("svg", self._elements, xmlns="http://www.w3.org/2000/svg", viewBox=view)
        root.attrib |= {"class": kind, "role": "img", "aria-label": label}
        # Otherwise a browser rounds each letter's width to whole pixels, and lines drift apart.
        root.set("text-rendering", "geometricPrecision")
        used = frozenset(self._typefaces), frozenset(self._strange), self._pictures
        return Drawing(tostring(root, encoding="unicode"), *used, (*self._cramped,))

    def fit(self, text: Text, box: Box, largest: float, what: str) -> Block:
        """Text may get too small to read before any of it is left out. Both are noted."""
        readable = self.points(READABLE)
        block = text.fitted(box.width, box.height, max(largest, readable), readable)
        if block.is_cut:
            self._cramped[what] = None
            block = text.fitted(box.width, box.height, readable, self.points(4))
        return block

    def note_size(self, block: Block, what: str) -> None:
        if block.size < self.points(READABLE):
            self._cramped[what] = None

    def words(self, text: str, role: Role, leading: float = 1.05) -> Text:
        return Text([(Words(text, role),)], self.fonts, leading)

    def line(self, text: str, role: Role, size: float, width: float) -> Block:
        """On one line, and as much smaller as that takes."""
        whole = self.words(text, role).at(size, float("inf"))
        return Block(whole.lines, size * min(1, width / (whole.width or 1)), whole.leading)

    def text(self, block: Block, box: Box, ink: str, ground: str, at_left: bool = False) -> Element:
        """In the middle of the box, or of its left side."""
        top = box.y + (box.height - block.height) / 2
        drawn: list[Element] = []
        for place, line in enumerate(block.lines):
            top += PARAGRAPH_GAP * block.size if place and line.opens_paragraph else 0
            middle = top + block.leading * block.size / 2
            left = box.x + (0 if at_left else (box.width - line.width * block.size) / 2)
            drawn += self._line(line, left, middle, block.size, ink, ground)
            top += block.leading * block.size
        return s.element("g", drawn, fill=ink, font_size=block.size, text_anchor="middle")

    def _line(
        self, line: TextLine, left: float, middle: float, size: float, ink: str, ground: str
    ) -> Iterator[Element]:
        for run in line.runs[:: -1 if line.is_right_to_left else 1]:
            if isinstance(run.content, Icon):
                colour = s.legible_on(
                    ground, run.content.colour or ink, 6 if ink == s.WHITE else 2.5
                )
                box = s.square_round(left + run.width * size / 2, middle, size * 1.05)
                yield self.icon(run.content, box, colour)
            elif run.content.strip():
                yield self._run(run, left, middle, size, line.is_right_to_left)
            left += run.width * size

    def _run(self, run: Run, left: float, middle: float, size: float, backwards: bool) -> Element:
        text, typeface = run.content, run.typeface
        assert isinstance(text, str) and typeface
        self._typefaces.add(typeface)
        self._strange.update(letter for letter in text if not typeface.has(letter))
        # SVG drops the spaces at either end of a text, so the rest is placed without them.
        before = typeface.width(text[: len(text) - len(text.lstrip())])
        after = typeface.width(text[len(text.rstrip()) :])
        shift = after - before if backwards else before - after
        made = s.element(
            "text",
            x=left + (run.width + shift) * size / 2,
            y=middle + _CAPITAL * size / 2,
            font_family=f"'{typeface.family}', sans-serif",
            font_weight=typeface.weight,
            font_style="italic" if typeface.is_italic else "normal",
        )
        made.text = f"\u202b{text.strip()}\u202c" if backwards else text.strip()
        return made

    def icon(self, icon: Icon, box: Box, colour: str) -> Element:
        if isinstance(icon.image, Picture):
            return self.picture(icon.image, box, fills=False)
        drawn = s.moved(deepcopy(symbols()[icon.image]), box.x, box.y, box.width / 100)
        drawn.attrib |= {"fill": colour, "color": colour, "fill-rule": "evenodd"}
        return drawn

    def picture(self, picture: Picture, box: Box, fills: bool = True) -> Element:
        """Cropped to fill the box, or else whole within it."""
        scales = box.width / picture.width, box.height / picture.height
        scale = max(scales) if fills else min(scales)
        self._pictures[picture] = min(self._inch / scale, self._pictures.get(picture, float("inf")))
        width, height = picture.width * scale, picture.height * scale
        # What matters in a tall picture, such as a head, is more often above the middle.
        x, y = box.centre[0] - width / 2, box.y + (box.height - height) * (0.35 if fills else 0.5)
        address = self._addresses(picture)
        tag = "use" if address.startswith("#") else "image"
        image = s.element(tag, href=address, x=x, y=y, width=width, height=height)
        return s.clipped([image], box) if fills else image
