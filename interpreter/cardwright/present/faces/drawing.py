"""A description as SVG. The browser shows these drawings, and print puts the same ones on paper."""

from cardwright.present.faces.backs import draw_back
from cardwright.present.faces.canvas import Addresses, Canvas, Drawing
from cardwright.present.faces.description import Back, CardFace, Words
from cardwright.present.faces.framed import draw_framed, draw_framed_small
from cardwright.present.faces.playing import draw_playing, draw_playing_small


def drawn(
    side: CardFace | Back, addresses: Addresses, small: bool = False, bleed: bool = False
) -> Drawing:
    """A small one is for cards under about 130 pixels wide."""
    canvas = Canvas(side.size, side.fonts, addresses, bleed)
    if isinstance(side, Back):
        draw_back(canvas, side, small)
        return canvas.finished("a face-down card", "card-back")
    if side.rank:
        (draw_playing_small if small else draw_playing)(canvas, side)
    else:
        (draw_framed_small if small else draw_framed)(canvas, side)
    return canvas.finished(in_words(side), "card-face")


def in_words(face: CardFace) -> str:
    """For those who cannot see it."""
    figures = (f"{figure.label or figure.field} {figure.value}" for figure in face.figures)
    texts = (
        "".join(piece.text if isinstance(piece, Words) else piece.word for piece in paragraph)
        for paragraph in (*face.traits, *face.body)
    )
    return ", ".join(filter(None, (face.name, *figures, *map(str.strip, texts))))
