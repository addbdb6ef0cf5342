"""Art for a card that has no picture: a pattern for its colour, and a rosette from its name."""

from collections.abc import Iterator
from colorsys import hls_to_rgb, rgb_to_hls
from hashlib import sha256
from math import ceil, cos, hypot, pi, sin
from xml.etree.ElementTree import Element

from cardwright.present.faces import shapes as s
from cardwright.present.faces.shapes import Box
from cardwright.project.face_words import mixed

#: Each points upwards from the centre, and is 100 long and about 100 wide.
_PETALS = (
    "M0 0C-70-45-45-80 0-100C45-80 70-45 0 0Z",
    "M0 0L-48-58L0-100L48-58Z",
    "M0 0C-30-30-55-55-50-75C-44-108 44-108 50-75C55-55 30-30 0 0Z",
    "M-60-20L0-100L60-20Z",
    "M0 0L-52-100L0-78L52-100Z",
    "M-12 0V-62H-48L0-100L48-62H12V0Z",
    "M0 0C-10-40-70-50-50-72C-38-84-8-80 0-100C8-80 38-84 50-72C70-50 10-40 0 0Z",
    "M0 0L-46-92Q0-108 46-92Z",
    "M0 0C-80-40-30-85 45-100C5-70 55-45 0 0Z",
)
#: Three or four petals can make a warning sign, or a cross that stands for something.
_EVEN_COUNTS, _ODD_COUNTS = (6, 8, 10, 12), (5, 5, 7, 9)


class _Dice:
    """The same name always gets the same emblem, on any machine."""

    def __init__(self, name: str) -> None:
        self._rolls = iter(sha256(name.encode()).digest())

    def roll(self, sides: int) -> int:
        return next(self._rolls) % sides


def backdrop(box: Box, colour: str, pattern: int) -> Element:
    ground, figure = mixed(s.lighter(colour, 0.55), s.PAPER, 0.2), s.lighter(colour, 0.74)
    if s.contrast(ground, figure) < 1.12:
        ground = mixed(ground, s.darker(colour, 0.3), 0.2)
    reach = hypot(box.width, box.height) / 2
    steps, stroke = _PATTERNS[pattern % len(_PATTERNS)](reach)
    drawn = (
        s.path(steps, "none", stroke=figure, stroke_width=stroke)
        if stroke
        else s.path(steps, figure)
    )
    return s.clipped([s.rect(box, ground), s.moved([drawn], *box.centre)], box)


def medallion(box: Box, name: str, colour: str) -> list[Element]:
    """A plaque that fills the square box, with a dark field for an emblem to lie on."""
    outline = _OUTLINES[_Dice(f"outline of {name}").roll(len(_OUTLINES))]
    x, y = box.centre
    scale, field = box.width / 200, field_colour(colour)
    rim = s.path(outline, s.PAPER, stroke=field, stroke_width=3, stroke_linejoin="round")
    return [
        s.moved([s.path(outline, field, opacity=0.25)], x, y + 5 * scale, scale),
        s.moved([rim], x, y, scale),
        s.moved([s.path(outline, field)], x, y, scale * 0.91),
    ]


def halo(box: Box, name: str, colour: str) -> Element:
    """Petals that show round a plaque, so that two cards with one symbol still differ."""
    dice = _Dice(f"halo of {name}")
    count, petal = (16, 20, 28)[dice.roll(3)], _PETALS[dice.roll(2)]
    inks = (colour, mixed(s.GOLD, s.PAPER, 0.15))
    petals = []
    for each in (*range(1, count, 2), *range(0, count, 2)):
        turn, width = s.number(each * 360 / count), s.number(6 / count)
        place = f"rotate({turn}) scale({width} {0.9 if each % 2 else 1})"
        petals.append(s.path(petal, inks[each % 2], transform=place))
    edged = s.element("g", petals, stroke=field_colour(colour), stroke_width=1.5)
    return s.moved([edged], *box.centre, box.width / 200)


def field_colour(colour: str) -> str:
    return s.legible_on(s.PAPER, s.darker(colour, 0.4), 7)


def rosette(box: Box, name: str, colour: str, is_even: bool = False) -> Element:
    """Three rings of petals round a boss. Their shapes, number and colours come from the name."""
    dice, field = _Dice(name), field_colour(colour)
    count = (*_EVEN_COUNTS, *_ODD_COUNTS)[dice.roll(4 if is_even else 8)]
    accent = _turned(colour, (0.08, -0.08, 0.5, 0.42, -0.16, 0.16)[dice.roll(6)])
    inks = [s.GOLD, s.PAPER, accent]
    inks = [inks.pop(dice.roll(len(inks))) for _ in range(3)]
    rings = []
    for place, (length, ink) in enumerate(zip((100, 88 - dice.roll(14), 46), inks, strict=True)):
        petal = _PETALS[dice.roll(len(_PETALS))]
        width = min(length / 100 * (3.9 + dice.roll(4) * 0.35) / count, length / 110)
        for each in range(count):
            turn = s.number((each + place % 2 / 2) * 360 / count)
            place_of = f"rotate({turn}) scale({s.number(width)} {s.number(length / 100)})"
            rings.append(s.path(petal, ink, transform=place_of))
    boss = [s.circle(0, 0, 15, field), s.circle(0, 0, 9, inks[dice.roll(2)])]
    outlined = s.element("g", rings, stroke=field, stroke_width=4, stroke_linejoin="round")
    return s.moved([outlined, *boss], *box.centre, box.width / 200)


def _turned(colour: str, share: float) -> str:
    """A bright colour, that far round the wheel."""
    hue, _, _ = rgb_to_hls(*(level / 255 for level in bytes.fromhex(colour[1:])))
    return (
        "#" + bytes(round(255 * level) for level in hls_to_rgb((hue + share) % 1, 0.64, 0.6)).hex()
    )


def _point(turn: float, radius: float) -> str:
    return f"{radius * sin(2 * pi * turn):.1f} {-radius * cos(2 * pi * turn):.1f}"


def _polygon(corners: int, inner: float = 100, turned: float = 0) -> str:
    points = (
        _point((each + turned) / corners, inner if each % 2 else 100) for each in range(corners)
    )
    return f"M{'L'.join(points)}Z"


def _scalloped(lobes: int, radius: float, bulge: float) -> str:
    arcs = (f"A{bulge} {bulge} 0 0 1 {_point((each + 1) / lobes, radius)}" for each in range(lobes))
    return f"M{_point(0, radius)}{''.join(arcs)}Z"


_OUTLINES = (
    _scalloped(4, 97, 97),
    _polygon(8, turned=0.5),
    _polygon(6),
    _polygon(32, 90),
    _scalloped(12, 90, 32),
    _scalloped(8, 86, 41),
    _polygon(16, 86),
)


def _grid(reach: float, step: int) -> range:
    return range(-ceil(reach / step) * step, ceil(reach) + step, step)


def _cells(reach: float, step: int) -> Iterator[tuple[int, int]]:
    """Every other square of a chessboard."""
    across = _grid(min(reach, 140), step)
    return ((x, y) for y in _grid(reach, step) for x in across if (x + y) // step % 2 == 0)


def _rays(reach: float) -> tuple[str, float]:
    edges = (
        (_point(each / 18, 2 * reach), _point((each + 0.5) / 18, 2 * reach)) for each in range(18)
    )
    return "".join(f"M0 0L{first}L{second}Z" for first, second in edges), 0


def _rings(reach: float) -> tuple[str, float]:
    radii = range(10, ceil(reach) + 20, 20)
    return "".join(f"M0 {r}A{r} {r} 0 0 0 0 -{r}A{r} {r} 0 0 0 0 {r}" for r in radii), 9


def _chevrons(reach: float) -> tuple[str, float]:
    return "".join(f"M-150 {y + 45}L0 {y - 45}L150 {y + 45}" for y in _grid(reach + 45, 28)), 11


def _dots(reach: float) -> tuple[str, float]:
    return "".join(f"M{x} {y - 8}a8 8 0 0 0 0 16a8 8 0 0 0 0-16" for x, y in _cells(reach, 20)), 0


def _waves(reach: float) -> tuple[str, float]:
    return "".join(f"M-150 {y}q15-14 30 0{'t30 0' * 9}" for y in _grid(reach, 22)), 8


def _lozenges(reach: float) -> tuple[str, float]:
    return "".join(f"M{x} {y - 17}l17 17-17 17-17-17Z" for x, y in _cells(reach, 22)), 0


def _stripes(reach: float) -> tuple[str, float]:
    return "".join(f"M-150 {y + 150}l300-300" for y in _grid(reach + 150, 32)), 11


def _lattice(reach: float) -> tuple[str, float]:
    lines = (f"M-150 {at}h300M{at} -300v600" for at in _grid(reach, 26))
    return "".join(lines), 5


_PATTERNS = (_rays, _rings, _chevrons, _dots, _waves, _lozenges, _stripes, _lattice)
