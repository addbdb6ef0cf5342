"""The colour of a card's name in a terminal: as on its face, or else one for each suit or type."""

import colorsys
from collections.abc import Mapping

from attrs import Factory, frozen

from cardwright.engine.layout import Face, Layout
from cardwright.game import Game, components_of
from cardwright.project.face_words import colour_called, word_key
from cardwright.syntax import nodes as n

_IN_TURN = ("ansigreen", "ansibrightblue", "ansired", "ansiyellow", "ansimagenta", "ansicyan")
#: Each after the hue, in degrees, up to which it is the nearest that every terminal has.
_BY_HUE = (
    (15, "ansired"),
    (75, "ansiyellow"),
    (165, "ansigreen"),
    (200, "ansicyan"),
    (250, "ansibrightblue"),
    (340, "ansimagenta"),
    (360, "ansired"),
)
_LEAST_SATURATION = 0.25


@frozen
class Palette:
    #: By a card's name, its type or a value: the `#rrggbb` that a `face` block gives it.
    stated: Mapping[str, str] = Factory(dict)

    def style(self, layout: Layout, face: Face) -> str:
        enums = [
            (layout.show(kind, value), value)
            for name, value in face.values.items()
            if (kind := layout.fields[name]).name and not kind.depth and value
        ]
        values = [word for word, _ in enums]
        colours = [self.stated.get(word_key(word)) for word in (face.name, *values, face.kind)]
        if colour := next(filter(None, (*colours, *map(colour_called, values))), ""):
            return _nearest_style(colour)
        number = enums[0][1] if enums else -layout.kinds.index(face.kind)
        return f"fg:{_IN_TURN[(number - 1) % len(_IN_TURN)]}"


def palette_of(game: Game) -> Palette:
    stated = {}
    for subject, face in components_of(game).book.faces.items():
        for line in face.lines:
            about, value = line.about or subject, next(iter(line.values), None)
            if line.key.text == "colour" and about and isinstance(value, n.Name | n.String):
                stated[word_key(about.text)] = colour_called(value.text)
    return Palette(stated)


def _nearest_style(colour: str) -> str:
    """Black, white and grey get the terminal's own ink, which shows on any background."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*(byte / 255 for byte in bytes.fromhex(colour[1:])))
    if saturation < _LEAST_SATURATION:
        return ""
    return "fg:" + next(name for limit, name in _BY_HUE if hue * 360 <= limit)
