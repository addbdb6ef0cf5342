"""The back of a card. Unless it has a picture or a symbol, it looks the same either way up."""

from copy import deepcopy

from cardwright.present.faces import emblems
from cardwright.present.faces import shapes as s
from cardwright.present.faces.canvas import Canvas
from cardwright.present.faces.description import Back, Icon
from cardwright.present.faces.fonts import Role
from cardwright.present.faces.shapes import Box
from cardwright.project.face_words import mixed


def draw_back(canvas: Canvas, back: Back, is_small: bool) -> None:
    canvas.ground(back.colour)
    if back.picture:
        canvas.add(canvas.picture(back.picture, canvas.whole))
        return
    ink, panel = s.legible_on(back.colour, "#f3e2b3", 4.5), canvas.safe.inset(3)
    x, y = panel.centre
    step = 40 if is_small else 20
    starts = range(-24 * 20, 24 * 20 + 1, step)
    lattice = "".join(f"M-130 {at - 182}l260 364M130 {at - 182}l-260 364" for at in starts)
    lines = s.path(lattice, "none", stroke=mixed(back.colour, ink, 0.24), stroke_width=step / 16)
    canvas.add(
        s.clipped([s.moved([lines], x, y)], panel.inset(5)),
        s.rect(panel, "none", rx=7, stroke=ink, stroke_width=5 if is_small else 2.4),
        s.rect(panel.inset(5), "none", rx=3, stroke=ink, stroke_width=0.8),
    )
    plaque = s.square_round(x, y, min(150, panel.height - 100))
    field = emblems.field_colour(back.colour)
    canvas.add(
        s.circle(x, y, plaque.width / 2, field, stroke=ink, stroke_width=2.4),
        s.circle(x, y, plaque.width / 2 - 5, "none", stroke=s.GOLD, stroke_width=0.8),
    )
    if back.symbol:
        canvas.add(canvas.icon(Icon(back.symbol), plaque.inset(plaque.width * 0.2), s.GOLD))
    else:
        canvas.add(emblems.rosette(plaque.inset(10), back.title, back.colour, is_even=True))
    if not is_small:
        middle = (panel.y + 5 + plaque.y) / 2
        room = Box(panel.x + 22, middle - 14, panel.width - 44, 28)
        block = canvas.words(back.title, Role.TITLE, 1).fitted(room.width, room.height, 20, 9)
        plate = Box(x - block.width / 2 - 12, room.y - 1, block.width + 24, room.height + 2)
        title = [
            s.rect(plate, back.colour, rx=15, stroke=ink, stroke_width=1),
            canvas.text(block, room, ink, back.colour),
        ]
        canvas.add(*title, s.upside_down(deepcopy(title), x, y))
