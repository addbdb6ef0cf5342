"""The usual face: a coloured frame with the name and figures, a picture, and a panel of text."""

from xml.etree.ElementTree import Element

from attrs import evolve

from cardwright.present.faces import emblems
from cardwright.present.faces import shapes as s
from cardwright.present.faces.canvas import Canvas, symbols
from cardwright.present.faces.description import CardFace, Figure, Icon, Paragraph, Words
from cardwright.present.faces.fonts import Role
from cardwright.present.faces.pictures import Picture
from cardwright.present.faces.shapes import Box
from cardwright.present.faces.typesetting import Text

_BADGE, _SMALL_BADGE = 42, 80
_HEADER, _RIBBON, _PADDING = 39, 18, 9
#: A picture's height gives way to long text, down to this share of the room that the two have.
_USUAL_ART, _LEAST_ART = 0.64, 0.3
_RAISED, _LOWERED = "#136b34", "#b3161f"


def draw_framed(canvas: Canvas, face: CardFace) -> None:
    safe, corners = canvas.safe, {figure.corner: figure for figure in face.figures}
    has_foot = "bottom left" in corners or "bottom right" in corners
    top = safe.y + (_HEADER if face.title else 0)
    window = Box(safe.x, top, safe.width, safe.bottom - top - (_BADGE / 2 if has_foot else 0))
    canvas.ground(face.colour)
    art = _draw_window(canvas, face, window, _BADGE / 2 if has_foot else _PADDING)
    _draw_border(canvas, face, window)
    _draw_ribbon(
        canvas, face, art.bottom - (0 if face.body else _RIBBON), has_foot and not face.body
    )
    left = _BADGE + 5 if "top left" in corners else 2
    right = _BADGE + 5 if "top right" in corners else 2
    _draw_title(canvas, face, Box(safe.x + left, safe.y, safe.width - left - right, _HEADER - 4))
    for figure in face.figures:
        x = safe.x if "left" in figure.corner else safe.right - _BADGE
        y = safe.y if "top" in figure.corner else safe.bottom - _BADGE
        draw_badge(canvas, figure, Box(x, y, _BADGE, _BADGE), face.colour)
        _draw_label(canvas, figure, Box(x, y, _BADGE, _BADGE), face.colour)


def draw_framed_small(canvas: Canvas, face: CardFace) -> None:
    """For a card about 60 pixels wide: the name at the top left, large figures, and no text."""
    inner, ink = canvas.card.inset(9), s.ink_on(face.colour)
    heading = Box(inner.x + 4, inner.y - 2, inner.width - 6, 84)
    foot = Box(inner.x, inner.bottom - 40, inner.width, 44)
    window = Box(inner.x, heading.bottom, inner.width, foot.y - heading.bottom)
    canvas.ground(face.colour)
    draw_art(canvas, face, window, is_small=True)
    _draw_border(canvas, face, window)
    name = canvas.words(face.name, Role.BOLD, 0.98).fitted(heading.width, heading.height, 50, 32)
    canvas.add(canvas.text(name, heading, ink, face.colour, at_left=True))
    if face.traits:
        trait = Text(face.traits[-1:], face.fonts, 1).fitted(foot.width, foot.height, 38, 30)
        canvas.add(canvas.text(trait, foot, ink, face.colour))
    side = min(_SMALL_BADGE, window.height / 2 + 6)
    for figure in face.figures:
        x = inner.x - 5 if "left" in figure.corner else inner.right + 5 - side
        y = window.y - 2 if "top" in figure.corner else window.bottom + 2 - side
        draw_badge(canvas, figure, Box(x, y, side, side), face.colour)


def draw_art(
    canvas: Canvas, face: CardFace, box: Box, covered: float = 0, is_small: bool = False
) -> None:
    """`covered` is how much of its foot lies under the ribbon."""
    canvas.add(emblems.backdrop(box, face.colour, face.pattern))
    if face.picture:
        canvas.add(canvas.picture(face.picture, box))
        return
    x, y = box.centre
    side = min(box.width * 0.82, (box.height - covered) * 0.88)
    plaque = s.square_round(x, y - covered / 2, side)
    if not face.emblem:
        canvas.add(*emblems.medallion(plaque, face.name, face.colour))
        canvas.add(emblems.rosette(plaque.inset(side * 0.13), face.name, face.colour))
        return
    if not is_small:
        halo = emblems.halo(plaque.inset(-side * 0.17), face.name, face.colour)
        canvas.add(s.clipped([halo], box))
    canvas.add(*emblems.medallion(plaque, face.name, face.colour))
    own = face.emblem.colour if face.emblem.colour != face.colour else ""
    colour = s.legible_on(emblems.field_colour(face.colour), own or s.PAPER, 7)
    symbol = plaque.inset(side * 0.22)
    if isinstance(face.emblem.image, str):
        shadow = symbol._replace(x=symbol.x + side * 0.012, y=symbol.y + side * 0.018)
        canvas.add(canvas.icon(face.emblem, shadow, s.darker(face.colour, 0.8)))
    canvas.add(canvas.icon(face.emblem, symbol, colour))


def _draw_window(canvas: Canvas, face: CardFace, window: Box, foot: float) -> Box:
    """The picture, and the text below it. Gives the picture's box."""
    if not face.body:
        draw_art(canvas, face, window, _RIBBON if face.traits else 0)
        return window
    text, head = Text(face.body, face.fonts), _RIBBON / 2 + 4 if face.traits else _PADDING
    width, largest = window.width - 2 * _PADDING, max(canvas.points(8), 14.5)
    wanted = text.at(max(canvas.points(7), 12.5), width).height + head + foot
    height = min(max(wanted, window.height * (1 - _USUAL_ART)), window.height * (1 - _LEAST_ART))
    art = window._replace(height=window.height - height)
    room = Box(window.x + _PADDING, art.bottom + head, width, height - head - foot + 0.01)
    draw_art(canvas, face, art, _RIBBON / 2 if face.traits else 0)
    canvas.add(s.rect(Box(window.x, art.bottom, window.width, height), s.PAPER))
    canvas.add(
        s.rect(Box(window.x, art.bottom - 1, window.width, 2), emblems.field_colour(face.colour))
    )
    canvas.add(canvas.text(canvas.fit(text, room, largest, "text"), room, s.INK, s.PAPER))
    return art


def _draw_border(canvas: Canvas, face: CardFace, window: Box) -> None:
    """The first line rounds the window's corners, by painting the frame over them."""
    canvas.add(
        s.rect(window.inset(-2.5), "none", rx=10.5, stroke=face.colour, stroke_width=5),
        s.rect(window, "none", rx=8, stroke=emblems.field_colour(face.colour), stroke_width=2),
    )


def _draw_title(canvas: Canvas, face: CardFace, box: Box) -> None:
    if face.title:
        block = canvas.fit(canvas.words(face.title, Role.TITLE, 1), box, 23, "name")
        canvas.add(canvas.text(block, box, s.ink_on(face.colour), face.colour))


def _draw_ribbon(canvas: Canvas, face: CardFace, middle: float, is_narrow: bool) -> None:
    pieces: list[Words | Icon] = []
    for trait in face.traits:
        pieces += [Words(" · ", Role.BOLD), *trait] if pieces else trait
    if not pieces:
        return
    room = canvas.safe.width - (2 * _BADGE + 30 if is_narrow else 34)
    box = Box(canvas.card.centre[0] - room / 2, middle - _RIBBON / 2, room, _RIBBON)
    block = canvas.fit(Text([(*pieces,)], face.fonts, 1), box, 12, "type")
    half, fill = block.width / 2 + 7, emblems.field_colour(face.colour)
    outline = f"M{-half:.1f} -9H{half:.1f}l8 9-8 9H{-half:.1f}l-8-9Z"
    canvas.add(s.moved([s.path(outline, fill, stroke=s.PAPER, stroke_width=1.2)], *box.centre))
    canvas.add(canvas.text(block, box, s.WHITE, fill))


def draw_badge(canvas: Canvas, figure: Figure, box: Box, colour: str) -> None:
    """The value lies on its icon if that has room for it, and otherwise on a disc."""
    (x, y), side, dark = box.centre, box.width, emblems.field_colour(colour)
    drawn: list[Element] = []
    if figure.icon and (room := _room_on(figure.icon)):
        fill = figure.icon.colour or s.PAPER
        for edge, width in ((dark, 15), (s.PAPER, 8)) if figure.icon.colour else ((dark, 10),):
            outline = canvas.icon(figure.icon, box, edge)
            outline.attrib |= {
                "stroke": edge,
                "stroke-width": str(width),
                "stroke-linejoin": "round",
            }
            drawn.append(outline)
        drawn.append(canvas.icon(figure.icon, box, fill))
        y, width_of_value = box.y + room[0] * side, room[1] * side
    else:
        fill = figure.colour or s.PAPER
        drawn.append(s.circle(x, y, side / 2, dark))
        drawn.append(s.circle(x, y, side * 0.43, fill, stroke=s.PAPER, stroke_width=side * 0.045))
        width_of_value = side * 0.68
    ink = s.ink_on(fill)
    if figure.change and fill == s.PAPER:
        ink = _RAISED if figure.change > 0 else _LOWERED
    value = canvas.line(figure.value, Role.FIGURE, side * 0.66, width_of_value)
    canvas.note_size(value, figure.label or figure.field)
    drawn.append(canvas.text(value, s.square_round(x, y, side), ink, fill))
    if figure.change:
        drawn.append(_arrow(figure, box))
    canvas.add(s.element("g", drawn, class_="figure", data_field=figure.field))


def _room_on(icon: Icon) -> tuple[float, float] | None:
    """How far down a symbol a number goes, and how wide it may be, as shares of the symbol."""
    if isinstance(icon.image, Picture) or "data-room" not in symbols()[icon.image].attrib:
        return None
    down, across = symbols()[icon.image].attrib["data-room"].split()
    return int(down) / 100, int(across) / 100


def _arrow(figure: Figure, box: Box) -> Element:
    """Says that a live value is not the printed one, by its shape as well as its colour."""
    steps = "M0-17L18 13H-18Z" if figure.change > 0 else "M0 17L18-13H-18Z"
    fill = _RAISED if figure.change > 0 else _LOWERED
    arrow = s.path(steps, fill, stroke=s.WHITE, stroke_width=5, stroke_linejoin="round")
    x = box.right if "left" in figure.corner else box.x
    return s.moved([arrow], x, box.y + box.height * 0.22, box.width / 90)


def _draw_label(canvas: Canvas, figure: Figure, badge: Box, colour: str) -> None:
    """Below a badge at the top, and beside one at the bottom."""
    pieces: Paragraph = (Words(figure.label.upper(), Role.BOLD),) if figure.label else ()
    size, is_top = canvas.points(6), "top" in figure.corner
    room = canvas.safe.width / 2 - (10 if is_top else _BADGE + 8)
    if figure.icon and not _room_on(figure.icon):
        icon = evolve(figure.icon, colour="")
        both = (icon, Words("\xa0"), *pieces)
        has_room = Text([both], canvas.fonts, 1).at(size, float("inf")).width <= room
        pieces = both if pieces and has_room else (icon,)
    if not pieces:
        return
    block = canvas.fit(
        Text([pieces], canvas.fonts, 1), Box(0, 0, room, size * 2), size, figure.label
    )
    width, height = block.width + 9, block.height + 4
    if is_top:
        indent, y = max(0, (_BADGE - width) / 2), badge.bottom - 2
    else:
        indent, y = _BADGE + 1, badge.bottom - 8 - height / 2
    x = badge.x + indent if "left" in figure.corner else badge.right - indent - width
    box, fill = Box(x, y, width, height), emblems.field_colour(colour)
    canvas.add(s.rect(box, fill, rx=size / 2 + 2), canvas.text(block, box, s.WHITE, fill))
