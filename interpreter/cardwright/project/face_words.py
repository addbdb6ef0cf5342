"""The words that a `face` block may use: its lines, sizes, colours and symbols."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from cardwright.syntax import nodes as n
from cardwright.text import fold


class Size(NamedTuple):
    """Each as width and height. Cards cut from metric paper have the nearest usual metric size."""

    inches: tuple[float, float]
    millimetres: tuple[int, int]


SIZES = {
    "poker": Size((2.5, 3.5), (63, 88)),
    "bridge": Size((2.25, 3.5), (57, 88)),
    "mini": Size((1.75, 2.5), (44, 63)),
    "tarot": Size((2.75, 4.75), (70, 120)),
    "square": Size((2.5, 2.5), (63, 63)),
}
CORNERS = ("top left", "top right", "bottom left", "bottom right")
#: The lines that a column of a table can stand for.
COLUMNS = ("picture", "flavour", "colour", "emblem", "back")
COLOURS = {
    "blue": "#245a9e",
    "red": "#b8262d",
    "green": "#2c7247",
    "purple": "#67409a",
    "orange": "#c2571a",
    "teal": "#14707d",
    "pink": "#b23a76",
    "brown": "#7a5133",
    "navy": "#1f2f56",
    "olive": "#66702a",
    "grey": "#58616c",
    "gold": "#d9a227",
    "yellow": "#f0c93a",
    "black": "#1c1d22",
    "white": "#f1eee6",
}
#: The browser and print draw these from `present/faces/symbols.svg`.
SYMBOLS = (
    "acorn", "airship", "anchor", "anvil", "armour", "arrow", "axe", "bear", "bell", "bird",
    "bolt", "bomb", "book", "boot", "bottle", "brain", "bulb", "burst", "cake", "cannon", "card",
    "chip", "cloud", "club", "coin", "compass", "crab", "cross", "crown", "cup", "dagger",
    "diamond", "door", "dragon", "drop", "egg", "eye", "feather", "fish", "flag", "flame",
    "flower", "frog", "gear", "ghost", "hammer", "hand", "heart", "helmet", "hen", "hexagon",
    "hourglass", "house", "jack", "jester", "key", "king", "lantern", "leaf", "legs", "lens",
    "lizard", "lock", "mask", "moon", "moth", "mountain", "net", "note", "paw", "people", "person",
    "plate", "plug", "plus", "potion", "purse", "queen", "question", "rat", "robot", "scales",
    "screw", "scroll", "shield", "skull", "snake", "snowflake", "spade", "spring", "star", "sun",
    "swap", "sword", "target", "teapot", "tower", "tree", "wand", "wave", "wind", "wing", "wolf",
    "wrench",
)  # fmt: skip
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg")
FONT_SUFFIXES = (".ttf", ".otf")
NOTHING = "nothing"

_HEX = re.compile(r"#?([0-9a-f]{6})|#([0-9a-f]{3})")


def colour_called(text: str) -> str:
    """As `#rrggbb`, or empty if the text is no colour."""
    words = fold(text).replace("gray", "grey")
    if found := _HEX.fullmatch(words):
        return "#" + (found[1] or "".join(digit * 2 for digit in found[2]))
    shade, _, name = words.rpartition(" ")
    if name not in COLOURS or shade not in ("", "light", "dark"):
        return ""
    towards = {"light": "#ffffff", "dark": "#000000"}.get(shade, COLOURS[name])
    return mixed(COLOURS[name], towards, 0.45)


def mixed(colour: str, other: str, share: float) -> str:
    """The colour with that share of the other in it."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def is_file_name(text: str) -> bool:
    """No colour or symbol has a dot or a slash in it."""
    return any(sign in text for sign in "./\\")


def names_files(faces: Iterable[n.Face]) -> bool:
    return any(
        line.key.text.startswith(("picture", "font", "title font"))
        or any(isinstance(value, n.String) and is_file_name(value.text) for value in line.values)
        for face in faces
        for line in face.lines
    )


def word_key(text: str) -> str:
    """How the word in `icon "Hit points"` is matched with a field, a value or a name."""
    return fold(text.replace("_", " "))


def text_of(value: n.Name | n.String | n.Number) -> str:
    return str(value.value) if isinstance(value, n.Number) else value.text
