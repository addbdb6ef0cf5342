"""Faces that have a rank: indices in two corners, and pips or a court figure between them."""

from copy import deepcopy
from xml.etree.ElementTree import Element

from cardwright.present.faces import shapes as s
from cardwright.present.faces.canvas import Canvas, symbols
from cardwright.present.faces.description import CardFace, Icon, Words
from cardwright.present.faces.fonts import Role
from cardwright.present.faces.framed import draw_badge
from cardwright.present.faces.shapes import Box
from cardwright.present.faces.typesetting import Text

_INDEX_WIDTH, _BADGE = 33, 34
#: For each rank: how far down the pips of the two side columns lie, and those of the middle one.
_THIRDS = (0, 1 / 3, 2 / 3, 1)
_PIPS: dict[str, tuple[tuple[float, ...], tuple[float, ...]]] = {
    "2": ((), (0, 1)),
    "3": ((), (0, 0.5, 1)),
    "4": ((0, 1), ()),
    "5": ((0, 1), (0.5,)),
    "6": ((0, 0.5, 1), ()),
    "7": ((0, 0.5, 1), (0.25,)),
    "8": ((0, 0.5, 1), (0.25, 0.75)),
    "9": (_THIRDS, (0.5,)),
    "10": (_THIRDS, (1 / 6, 5 / 6)),
}


def draw_playing(canvas: Canvas, face: CardFace) -> None:
    safe, ink = canvas.safe, _ink(face)
    canvas.ground(s.WHITE)
    index = _index(canvas, face, Box(safe.x, safe.y, _INDEX_WIDTH, 38), 46, 27)
    canvas.add(*index, s.upside_down(deepcopy(index), *canvas.card.centre))
    middle = safe.inset(_INDEX_WIDTH + 4, 20)
    title = [(Words(face.title, Role.BOLD),)] if face.title else []
    if body := [*title, *face.traits, *face.body]:
        text, room = Text(body, face.fonts), middle._replace(height=middle.height / 2)
        block = canvas.fit(text, room, 13, "text")
        room = Box(middle.x, safe.bottom - block.height - 4, middle.width, block.height)
        canvas.add(canvas.text(block, room, s.INK, s.WHITE))
        middle = middle._replace(height=room.y - middle.y - 8)
    if face.picture:
        canvas.add(canvas.picture(face.picture, middle), _outline(middle, ink))
    elif face.emblem and _is_court(face.emblem):
        _draw_court(canvas, face, face.emblem, middle)
    elif face.emblem:
        canvas.add(canvas.icon(face.emblem, s.square_round(*middle.centre, 130), ink))
    elif face.suit and face.rank in _PIPS:
        _draw_pips(canvas, face.suit, face.rank, middle, ink)
    else:
        _draw_single(canvas, face, middle)
    _draw_figures(canvas, face, _BADGE)


def draw_playing_small(canvas: Canvas, face: CardFace) -> None:
    """For a card about 60 pixels wide. Its left edge alone tells what it is, as does its top."""
    card, ink = canvas.card, _ink(face)
    canvas.ground(s.WHITE)
    canvas.add(s.rect(card.inset(2), "none", rx=12, stroke="#9a9ca5", stroke_width=4))
    canvas.add(*_index(canvas, face, Box(7, 7, 74, 80), 102, 64))
    if face.suit:
        canvas.add(canvas.icon(face.suit, Box(card.right - 78, 14, 64, 64), ink))
    side = min(158, card.height - 100)
    large = Box(card.right - side - 10, card.bottom - side - 14, side, side)
    if face.picture:
        canvas.add(canvas.picture(face.picture, large))
    elif icon := face.emblem or face.suit:
        canvas.add(canvas.icon(icon, large, ink))
    _draw_figures(canvas, face, 66)


def _ink(face: CardFace) -> str:
    return s.legible_on(s.WHITE, (face.suit and face.suit.colour) or face.colour)


def _is_court(icon: Icon) -> bool:
    return isinstance(icon.image, str) and "data-court" in symbols()[icon.image].attrib


def _outline(box: Box, ink: str) -> Element:
    return s.rect(box, "none", stroke=ink, stroke_width=1.6)


def _index(canvas: Canvas, face: CardFace, box: Box, size: float, pip: float) -> list[Element]:
    """The rank, with the suit below it. A rank that is a word is spelt downwards."""
    ink, x = _ink(face), box.centre[0]
    rows = [*face.rank[:8]] if len(face.rank) > 3 else [face.rank]
    if rows[1:]:
        box, size = box._replace(height=box.height * 0.56), size * 0.56
    drawn = []
    for row in rows:
        # Two digits are squeezed and not shrunk, so that all ranks are of one height.
        block = canvas.line(row, Role.TITLE, size, box.width * 1.5)
        squeeze = s.number(min(1, box.width / (block.width or 1)))
        text = canvas.text(block, box._replace(x=-box.width / 2), ink, s.WHITE)
        drawn.append(
            s.element("g", [text], transform=f"translate({s.number(x)}) scale({squeeze} 1)")
        )
        box = box._replace(y=box.bottom)
    if face.suit:
        # The gap leaves room for the tails of J and Q.
        drawn.append(canvas.icon(face.suit, Box(x - pip / 2, box.y + size / 7, pip, pip), ink))
    return drawn


def _draw_pips(canvas: Canvas, suit: Icon, rank: str, box: Box, ink: str) -> None:
    sides, middle = _PIPS[rank]
    side = min(52, box.height / 4.6)
    field = box.inset(box.width * 0.21, side * 0.72)
    places = [(across, down) for across in (0, 1) for down in sides]
    for across, down in (*places, *((0.5, down) for down in middle)):
        x, y = field.x + across * field.width, field.y + down * field.height
        pip = canvas.icon(suit, s.square_round(x, y, side), ink)
        canvas.add(s.upside_down([pip], x, y) if down > 0.5 else pip)


def _draw_single(canvas: Canvas, face: CardFace, box: Box) -> None:
    """One large pip in a ring, or with no suit the rank itself."""
    (x, y), ink, side = box.centre, _ink(face), min(box.width, box.height)
    canvas.add(
        s.circle(x, y, side / 2, "none", stroke=ink, stroke_width=1.4),
        s.circle(
            x,
            y,
            side / 2 - 5,
            "none",
            stroke=ink,
            stroke_width=2.6,
            stroke_dasharray="0.1 6.4",
            stroke_linecap="round",
        ),
    )
    if face.suit:
        canvas.add(canvas.icon(face.suit, s.square_round(x, y, side * 0.62), ink))
    else:
        block = canvas.line(face.rank, Role.TITLE, side * 0.6, side * 0.7)
        canvas.add(canvas.text(block, box, ink, s.WHITE))


def _draw_court(canvas: Canvas, face: CardFace, figure: Icon, box: Box) -> None:
    """The same half twice, so that the card has no wrong way up."""
    ink, half = _ink(face), box._replace(height=box.height / 2 + 0.2)
    side = min(box.width, half.height / 0.9)
    drawn = [
        canvas.icon(
            figure, Box(half.centre[0] - side / 2, half.bottom - side * 0.9, side, side), ink
        )
    ]
    if face.suit:
        drawn.append(canvas.icon(face.suit, Box(box.x + 5, box.y + 6, 30, 30), ink))
    top = s.clipped(drawn, half)
    x, y = box.centre
    canvas.add(s.rect(box, s.PAPER), top, s.upside_down([deepcopy(top)], x, y))
    sash = Box(box.x, y - 5, box.width, 10)
    beads = f"M{s.number(box.x + 5.5)} {s.number(y)}H{s.number(box.right)}"
    canvas.add(
        s.rect(sash, s.GOLD, stroke=s.INK, stroke_width=1.2),
        s.path(
            beads,
            "none",
            stroke=ink,
            stroke_width=4,
            stroke_dasharray="0.1 9.9",
            stroke_linecap="round",
        ),
        _outline(box, s.INK),
    )


def _draw_figures(canvas: Canvas, face: CardFace, side: float) -> None:
    """Any numbers that a game has added go down the right side, from the free corner."""
    for place, figure in enumerate(face.figures):
        box = Box(canvas.safe.right - side, canvas.safe.y + place * (side + 14), side, side)
        draw_badge(canvas, figure, box, _ink(face))
        label = canvas.line(figure.label.upper(), Role.BOLD, canvas.points(6), side)
        canvas.add(canvas.text(label, box._replace(y=box.bottom, height=12), s.INK, s.WHITE))
