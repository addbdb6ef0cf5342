"""SVG elements, boxes and colours. Text enters a drawing only as the text of an element.

Drawings have no `style`, `id` or script, so a page with a strict policy can hold many of them.
"""

from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element

from cardwright.project.face_words import mixed

INK, PAPER, WHITE, GOLD = "#1c1d22", "#fbf6ea", "#ffffff", "#e9b949"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)


def square_round(x: float, y: float, side: float) -> Box:
    return Box(x - side / 2, y - side / 2, side, side)


def number(value: float) -> str:
    return f"{round(value, 3):g}"


def element(tag: str, children: Iterable[Element] = (), **attributes: str | float) -> Element:
    """`stroke_width` stands for `stroke-width`, and `class_` for `class`."""
    made = Element(tag)
    for key, value in attributes.items():
        made.set(
            key.rstrip("_").replace("_", "-"), value if isinstance(value, str) else number(value)
        )
    made.extend(children)
    return made


def rect(box: Box, fill: str, **attributes: str | float) -> Element:
    return element(
        "rect", (), x=box.x, y=box.y, width=box.width, height=box.height, fill=fill, **attributes
    )


def circle(x: float, y: float, radius: float, fill: str, **attributes: str | float) -> Element:
    return element("circle", (), cx=x, cy=y, r=radius, fill=fill, **attributes)


def path(steps: str, fill: str, **attributes: str | float) -> Element:
    return element("path", (), d=steps, fill=fill, **attributes)


def moved(children: Iterable[Element], x: float, y: float, scale: float = 1) -> Element:
    place = f"translate({number(x)} {number(y)}) scale({number(scale)})"
    return element("g", children, transform=place)


def upside_down(children: Iterable[Element], x: float, y: float) -> Element:
    return element("g", children, transform=f"rotate(180 {number(x)} {number(y)})")


def clipped(children: Iterable[Element], box: Box) -> Element:
    view = " ".join(map(number, box))
    return element(
        "svg", children, x=box.x, y=box.y, width=box.width, height=box.height, viewBox=view
    )


def lighter(colour: str, share: float) -> str:
    return mixed(colour, WHITE, share)


def darker(colour: str, share: float) -> str:
    return mixed(colour, "#08080f", share)


def contrast(colour: str, other: str) -> float:
    """The ratio that the Web Content Accessibility Guidelines define, from 1 to 21."""
    low, high = sorted(map(_luminance, (colour, other)))
    return (high + 0.05) / (low + 0.05)


def ink_on(colour: str) -> str:
    return max((WHITE, INK), key=lambda ink: contrast(ink, colour))


def legible_on(ground: str, colour: str, ratio: float = 3) -> str:
    """The colour, or the nearest shade of it that stands out from the ground."""
    shades = (mixed(colour, ink_on(ground), step / 10) for step in range(10))
    return next((shade for shade in shades if contrast(shade, ground) >= ratio), ink_on(ground))


def _luminance(colour: str) -> float:
    levels = (level / 255 for level in bytes.fromhex(colour[1:]))
    red, green, blue = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
