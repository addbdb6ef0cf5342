"""A designer's pictures: checked, and put into a form that every browser and printer takes."""

import io
import re
import warnings
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING
from xml.parsers import expat

from attrs import field, frozen

from cardwright.present.faces.reading import read

if TYPE_CHECKING:
    from PIL import Image

PIXELS = 50_000_000
SVG_ELEMENTS, SVG_DEPTH = 100_000, 100
#: The largest card is 1,500 pixels long at 300 dpi, with its bleed.
LONGEST_SIDE = 2_000
#: A PNG file of flat colours, which JPEG would smudge, is seldom larger than this.
_FLAT_ART_BYTES = 300_000
_MEDIA_TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".svg": "image/svg+xml"}
_SVG = "http://www.w3.org/2000/svg"
_ORIENTATION = 0x0112
DAMAGED = "is damaged, or is no picture: open it and save it again"


@frozen
class Picture:
    #: A hash of the file, and the suffix of `content()`. No user's text is in it.
    name: str
    #: In pixels, the right way up. For a drawing only their ratio matters.
    width: float
    height: float
    path: Path = field(eq=False)

    @property
    def is_drawing(self) -> bool:
        return self.name.endswith(".svg")

    @property
    def media_type(self) -> str:
        return _MEDIA_TYPES[Path(self.name).suffix]

    def content(self, longest_side: int = LONGEST_SIDE) -> bytes:
        """Read anew, as a game's pictures may not all fit in memory. Raises ValueError."""
        content = read(self.path)
        if not self.name.startswith(_digest(content)):
            raise ValueError("has changed since it was first read")
        if self.is_drawing:
            return content
        try:
            return _plain_bitmap(content, self.name.endswith(".jpg"), longest_side)
        except Exception:  # Pillow's decoders raise many kinds of error.
            raise ValueError(DAMAGED) from None


def picture_at(path: Path) -> Picture:
    """Raises ValueError, whose text completes the sentence "This file ..."."""
    content = read(path)
    if path.suffix.lower() == ".svg":
        return Picture(f"{_digest(content)}.svg", *_Drawing().size_of(content), path)
    suffix, width, height = _bitmap_facts(content)
    return Picture(_digest(content) + suffix, width, height, path)


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:20]


def _bitmap_facts(content: bytes) -> tuple[str, int, int]:
    from PIL import Image

    too_large = ValueError(f"is too large: it can have at most {PIXELS:,} pixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "WEBP", "GIF"))
            width, height = image.size
            if width * height <= PIXELS:
                image.draft(None, (64, 64))
                image.load()
                is_photograph = _is_like_a_photograph(image, len(content))
                if image.getexif().get(_ORIENTATION) in (5, 6, 7, 8):
                    width, height = height, width
    except Image.DecompressionBombError:
        raise too_large from None
    except Exception:  # Pillow's decoders raise many kinds of error.
        raise ValueError(DAMAGED) from None
    if width * height > PIXELS:
        raise too_large
    return ".jpg" if is_photograph else ".png", width, height


def _is_like_a_photograph(image: "Image.Image", file_bytes: int) -> bool:
    """Such a picture is passed on as JPEG, which is many times smaller, and which a PDF takes in
    without packing it anew for every card."""
    if image.has_transparency_data and image.convert("RGBA").getchannel("A").getextrema()[0] != 255:
        return False
    return image.format in ("JPEG", "MPO", "WEBP") or file_bytes > _FLAT_ART_BYTES


def _plain_bitmap(content: bytes, is_photograph: bool, longest_side: int) -> bytes:
    """Upright, in sRGB, no larger than is asked for, and without the camera's notes."""
    from PIL import Image, ImageCms, ImageOps

    with warnings.catch_warnings(action="ignore"):
        opened = Image.open(io.BytesIO(content))
        profile = opened.info.get("icc_profile")
        opened.draft(None, (longest_side, longest_side))
        image = ImageOps.exif_transpose(opened)
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda level: level / 257)
    mode = "RGBA" if image.has_transparency_data and not is_photograph else "RGB"
    if image.mode == "RGBA":
        image = image.convert(mode)
    if profile and image.mode in ("RGB", "RGBA", "CMYK"):
        try:
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode)
        except (ImageCms.PyCMSError, OSError):
            converted = None
        image = converted or image
    image = image.convert(mode)
    image.thumbnail((longest_side, longest_side))
    image.info.clear()
    saved = io.BytesIO()
    if is_photograph:
        image.save(saved, "JPEG", quality=95, subsampling=0)
    else:
        image.save(saved, "PNG", compress_level=2)
    return saved.getvalue()


class _Drawing:
    """Reads an SVG file through. It must stand alone: whatever it linked to could lie anywhere."""

    def __init__(self) -> None:
        self._root: dict[str, str] | None = None
        self._elements = self._depth = 0

    def size_of(self, content: bytes) -> tuple[float, float]:
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.EntityDeclHandler = self._entity
        try:
            content.decode()
            parser.Parse(content, True)
        except UnicodeDecodeError:
            raise ValueError("is not in UTF-8: save it again in that encoding") from None
        except (expat.ExpatError, LookupError):
            raise ValueError(DAMAGED) from None
        root = self._root or {}
        box = root.get("viewBox", "").replace(",", " ").split()[2:]
        sides = box or [root.get(side, "").rstrip("ptxmcin") for side in ("width", "height")]
        try:
            width, height = map(float, sides)
        except ValueError:
            width = height = 0
        if not (0 < width < 1e9 and 0 < height < 1e9):
            raise ValueError('does not say how large it is: give its <svg> a "viewBox"')
        return width, height

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._root is None:
            if tag != f"{_SVG} svg":
                raise ValueError(f'is no SVG drawing: it must start with <svg xmlns="{_SVG}">')
            self._root = attributes
        self._elements += 1
        self._depth += 1
        if self._elements > SVG_ELEMENTS or self._depth > SVG_DEPTH:
            limit = f"{SVG_ELEMENTS:,} parts, {SVG_DEPTH} deep"
            raise ValueError(f"is too large: it can have at most {limit}")
        for key, value in attributes.items():
            is_link = key.split()[-1] == "href" and tag != f"{_SVG} a"
            if is_link and not re.match(r"\s*(#|data:image/(png|jpe?g|gif|webp)[;,])", value):
                raise ValueError("links to another file: embed that file in it, or save it as PNG")

    def _end(self, tag: str) -> None:
        self._depth -= 1

    def _entity(self, name: str, is_parameter: bool, value: str | None, *_: str | None) -> None:
        # Illustrator abbreviates its namespaces with entities. No other kind is needed.
        if value is None or len(value) > 100 or "&" in value or "<" in value:
            raise ValueError("declares entities: save it as plain SVG")
