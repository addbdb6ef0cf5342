"""The `face` lines in force for one card, and the colours, icons, fonts and back they give."""

import unicodedata
from collections import ChainMap

from cardwright.present.faces.description import Back, Icon
from cardwright.present.faces.files import Files
from cardwright.present.faces.fonts import Fonts, Role
from cardwright.present.faces.pictures import Picture
from cardwright.project import face_words as words
from cardwright.project.face_words import colour_called, is_file_name, text_of, word_key
from cardwright.syntax import nodes as n
from cardwright.text import fold, printable

Value = n.Name | n.String | n.Number
#: By the words of a line, and the word in quotes after them if there is one.
Lines = dict[tuple[str, str], tuple[Value, ...]]


def plain(text: str) -> str:
    """On one line, with nothing in it that XML cannot hold."""
    line = printable(unicodedata.normalize("NFC", " ".join(text.split())))
    return line.replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")


class Look:
    """The lines in force for one card: its own, then its type's, then the game's."""

    def __init__(self, lines: ChainMap[tuple[str, str], tuple[Value, ...]], files: Files) -> None:
        self.lines, self.files = lines, files

    def values(self, key: str, word: str = "") -> list[Value]:
        found = self.lines.get((key, word_key(word)), ())
        return [each for each in found if each != n.Name(words.NOTHING, span=each.span)]

    def text(self, key: str, word: str = "") -> str:
        return next(map(text_of, self.values(key, word)), "")

    def label(self, word: str, usual: str) -> str:
        return plain(self.text("label", word)) if ("label", word_key(word)) in self.lines else usual

    def colour_of(self, word: str) -> str:
        return colour_called(self.text("colour", word)) if word else ""

    def icon_of(self, word: str) -> Icon | None:
        found = self.values("icon", word) if word else []
        return self.icon(found[0], self.colour_of(word)) if found else None

    def icon(self, value: Value, colour: str = "") -> Icon | None:
        text = text_of(value)
        if is_file_name(text):
            picture = self.files.picture(n.String(text, span=value.span))
            return Icon(picture) if picture else None
        return Icon(fold(text), colour) if fold(text) in words.SYMBOLS else None

    def size(self) -> str:
        return fold(self.text("size")) or "poker"

    def fonts(self) -> Fonts:
        text = [self.files.typeface(v) for v in self.values("font") if isinstance(v, n.String)]
        title = [
            self.files.typeface(v) for v in self.values("title font") if isinstance(v, n.String)
        ]
        regular, bold, italic = (*text, None, None, None)[:3]
        heading = next(filter(None, (*title, bold, regular)), None)
        roles = {
            Role.TEXT: regular,
            Role.BOLD: bold or regular,
            Role.ITALIC: italic or regular,
            Role.TITLE: heading,
            Role.FIGURE: heading,
        }
        return Fonts(tuple((role, face) for role, face in roles.items() if face))

    def back(self, title: str, fonts: Fonts) -> Back:
        colour, symbol, picture = words.COLOURS["navy"], "", None
        for value in self.values("back"):
            icon = self.icon(value)
            colour = colour_called(text_of(value)) or colour
            if icon and isinstance(icon.image, Picture):
                picture = icon.image
            elif icon and isinstance(icon.image, str):
                symbol = icon.image
        return Back(self.size(), colour, title, fonts, symbol, picture)
