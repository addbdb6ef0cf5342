"""A game's drawn cards, pictures, fonts and leaflet. Tables with the same rules share them."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from hashlib import sha256
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from cardwright.engine.layout import Face
from cardwright.frontends.web.message import Json
from cardwright.game import Game, components_of, sources_of
from cardwright.present.faces import Faces, font_rule
from cardwright.present.faces.drawing import in_words
from cardwright.present.faces.fonts import installed_typefaces
from cardwright.tools.manual.illustrated import manual_page

#: Addresses are relative, so that they hold behind a proxy that adds a path.
_PREFIX = "art/"
_MOST_DRAWINGS = 1024
_SUIT_SIGNS = {"club": "♣", "diamond": "♦", "heart": "♥", "spade": "♠"}

_galleries = WeakValueDictionary[str, "Gallery"]()
_lock = Lock()


class Gallery:
    def __init__(self, game: Game, faces: Faces, name: str) -> None:
        self._game, self._faces, self.name = game, faces, name
        self._stylesheet_name, self._rules_name = f"{name}.css", f"{name}.html"
        self._drawn = lru_cache(_MOST_DRAWINGS)(self._draw)
        #: By name, for playing cards of the usual suits.
        self.signs = {
            look.name: look.rank + _SUIT_SIGNS[look.suit.image]
            for look in map(faces.of, components_of(game).layout.faces[1:])
            if look.rank and look.suit and isinstance(look.suit.image, str)
            if look.suit.image in _SUIT_SIGNS
        }
        #: What a page needs before it can show any card.
        self.art: Json = {
            "back": str(faces.back_svg(_PREFIX, small=True)),
            "stylesheet": _PREFIX + self._stylesheet_name,
            "rules": _PREFIX + self._rules_name,
        }

    def face(self, face: Face, live: Mapping[str, Any]) -> Json:
        """`live` has the figures that differ from the printed ones."""
        return self._drawn(face.number, tuple(live.items()))

    def file(self, name: str) -> tuple[bytes, str] | None:
        if name == self._stylesheet_name:
            return self._faces.stylesheet("").encode(), "text/css"
        if name == self._rules_name:
            return self._rules, "text/html"
        return self._faces.file(name) if name in self._faces.files.by_name else None

    @cached_property
    def _rules(self) -> bytes:
        return manual_page(self._game).encode()

    def _draw(self, number: int, live: tuple[tuple[str, Any], ...]) -> Json:
        face = components_of(self._game).layout.faces[number]
        return {
            "name": face.name,
            "title": self.signs.get(face.name, face.name),
            "spoken": in_words(self._faces.of(face, dict(live))),
            "text": " ".join(face.text.split()),
            "isPlain": bool(self._faces.of(face).rank),
            "small": str(self._faces.face_svg(face, _PREFIX, True, dict(live))),
            "large": str(self._faces.face_svg(face, _PREFIX, False, dict(live))),
        }


def gallery_of(game: Game) -> Gallery:
    """Its name comes from the rules and the pictures, so only those who have them can guess it."""
    faces = Faces(game)
    faces.faults()  # This reads every picture and font.
    sources, options = sources_of(game)
    makings = sources.files, sources.variants, options, game.players, sorted(faces.files.by_name)
    name = sha256(ascii(makings).encode()).hexdigest()[:32]
    with _lock:
        gallery = _galleries.get(name) or Gallery(game, faces, name)
        _galleries[name] = gallery
    return gallery


def file_called(name: str) -> tuple[bytes, str] | None:
    """The content and the media type of a file of any gallery that is in use."""
    if name == "fonts.css":
        rules = (font_rule(typeface, typeface.name) for typeface in installed_typefaces())
        return "".join(rules).encode(), "text/css"
    for typeface in installed_typefaces():
        if typeface.name == name:
            return typeface.content, "font/ttf"
    with _lock:
        galleries = [*_galleries.values()]
    return next(filter(None, (gallery.file(name) for gallery in galleries)), None)
