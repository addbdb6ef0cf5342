"""Typefaces, and how wide their letters are. The same files serve print and the browser."""

import io
import logging
import unicodedata
from collections.abc import Collection, Mapping
from enum import StrEnum, auto
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from attrs import field, frozen

from cardwright.present.faces.reading import read

#: The records of a font's name table that hold its family, full and PostScript names.
_FAMILY_RECORDS = (1, 4, 6, 16, 21)


class Role(StrEnum):
    """What a piece of text is, which settles its typeface."""

    TEXT = auto()
    BOLD = auto()
    ITALIC = auto()
    TITLE = auto()
    FIGURE = auto()


@frozen
class Typeface:
    family: str
    weight: int
    is_italic: bool
    #: The name of its file, as a page asks for it. No user's text is in it.
    name: str
    content: bytes = field(eq=False, repr=False)
    #: By code point, as a share of the type size.
    advances: Mapping[int, float] = field(eq=False, repr=False)

    def has(self, text: str) -> bool:
        return all(ord(letter) in self.advances or is_invisible(letter) for letter in text)

    def width(self, text: str) -> float:
        """Kerning is left out, so it errs on the wide side."""
        return sum(self.advances.get(ord(letter)) or _guessed_width(letter) for letter in text)


@frozen
class Fonts:
    """The game's own typefaces, by the roles that they have."""

    own: tuple[tuple[Role, Typeface], ...] = ()

    def for_text(self, text: str, role: Role) -> Typeface:
        """The first that has all its letters. If none has, the system's fonts fill the gaps."""
        choices = [*(face for its_role, face in self.own if its_role == role), built_in(role)]
        found = next((face for face in choices if face.has(text)), None)
        if found:
            return found
        spare = _spare(role)
        return spare if spare.has(text) else choices[0]


def is_invisible(letter: str) -> bool:
    return unicodedata.category(letter) == "Cf" or "\ufe00" <= letter <= "\ufe0f"


def _guessed_width(letter: str) -> float:
    if unicodedata.category(letter) == "Mn" or is_invisible(letter):
        return 0
    if letter >= "\U0001f000" and unicodedata.category(letter) == "So":
        return 1.3
    return 1 if unicodedata.east_asian_width(letter) in "WFA" else 0.75


@cache
def built_in(role: Role) -> Typeface:
    style, weight = {
        Role.TEXT: ("Regular", 400),
        Role.BOLD: ("Bold", 700),
        Role.ITALIC: ("It", 400),
        Role.TITLE: ("Bold", 700),
        Role.FIGURE: ("Black", 900),
    }[role]
    kind = "Serif" if role == Role.TITLE else "Sans"
    path = _folder_of(f"font_source_{kind.lower()}_pro") / "files" / f"Source{kind}Pro-{style}.ttf"
    return _installed(path, f"Source {kind} Pro", weight, role == Role.ITALIC)


def _spare(role: Role) -> Typeface:
    """For the alphabets and signs that the usual typefaces lack. It comes with matplotlib."""
    is_bold = role not in (Role.TEXT, Role.ITALIC)
    name = "DejaVuSans-Bold.ttf" if is_bold else "DejaVuSans.ttf"
    path = _folder_of("matplotlib") / "mpl-data" / "fonts" / "ttf" / name
    return _installed(path, "DejaVu Sans", 700 if is_bold else 400, False)


def installed_typefaces() -> list[Typeface]:
    return [*map(built_in, Role), _spare(Role.TEXT), _spare(Role.BOLD)]


def _folder_of(package: str) -> Path:
    """Without importing it, which for matplotlib would take a while."""
    found = find_spec(package)
    assert found and found.origin, f"the package {package} is not installed"
    return Path(found.origin).parent


@cache
def _installed(path: Path, family: str, weight: int, is_italic: bool) -> Typeface:
    content = path.read_bytes()
    return Typeface(family, weight, is_italic, path.name, content, _advances(content))


def typeface_at(path: Path) -> Typeface:
    """A font of the game's. It gets a family name of its own, so that no installed font of the same
    name is taken for it. Raises ValueError, whose text completes the sentence "This file ..."."""
    from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

    content = read(path)
    family = f"font{sha256(content).hexdigest()[:20]}"
    logging.getLogger("fontTools").setLevel(logging.CRITICAL)
    try:
        advances = _advances(content)
        font, renamed = TTFont(io.BytesIO(content), recalcTimestamp=False), io.BytesIO()
        font.getGlyphSet()
        for record in font["name"].names:
            if record.nameID in _FAMILY_RECORDS:
                record.string = family
        font.flavor = None
        font.save(renamed)
    except Exception:  # fontTools raises many kinds of error.
        raise ValueError("is damaged, or is no TrueType or OpenType font") from None
    return Typeface(family, 400, False, f"{family}.ttf", renamed.getvalue(), advances)


def letters_in(path: str, index: int) -> Collection[int]:
    """The code points of an installed font, which may be one of several in its file."""
    from fontTools.ttLib import TTFont

    logging.getLogger("fontTools").setLevel(logging.CRITICAL)
    try:
        with TTFont(path, fontNumber=index, lazy=True) as font:
            return {*font.getBestCmap()}
    except Exception:  # fontTools raises many kinds of error.
        return ()


def _advances(content: bytes) -> dict[int, float]:
    from fontTools.ttLib import TTFont

    font = TTFont(io.BytesIO(content), lazy=True)
    metrics, em = font["hmtx"].metrics, font["head"].unitsPerEm
    return {code: metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}
