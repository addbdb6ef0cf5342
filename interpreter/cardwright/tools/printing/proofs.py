"""Warnings about what will not come out well on paper. Each names its card."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from math import ceil

from cardwright.diagnostics import Diagnostic, Span
from cardwright.present.faces.canvas import READABLE, Drawing
from cardwright.present.faces.description import Back, CardFace
from cardwright.present.faces.fonts import is_invisible, letters_in
from cardwright.present.faces.pictures import Picture
from cardwright.text import listing

#: In pixels to the inch: what print shops ask for, and below what a picture looks blurred.
SHARP, _COARSE = 300, 150

Side = CardFace | Back


def proofread(
    drawings: Mapping[Side, Drawing], place_of: Callable[[Picture], Span]
) -> list[Diagnostic]:
    missing = in_no_font({each for drawn in drawings.values() for each in drawn.strange_letters})
    found = []
    bearers: dict[Back, CardFace] = {}
    for face in drawings:
        if isinstance(face, CardFace):
            bearers.setdefault(face.back, face)
    for side, drawing in drawings.items():
        card = side if isinstance(side, CardFace) else bearers.get(side)
        if card is None or card.span is None:
            continue
        subject = f'"{card.name}"' if card is side else f'the back of "{card.name}"'
        remarks = (
            *_cramped(subject, drawing, card.span),
            *_unprintable(subject, drawing.strange_letters & missing, card.span),
            *_coarse(subject, drawing, place_of),
        )
        found += [Diagnostic(*remark, severity="warning") for remark in remarks]
    return found


def _cramped(subject: str, drawing: Drawing, span: Span) -> Iterator[tuple[str, Span, str]]:
    for what in drawing.cramped:
        message = f"the {what} of {subject} does not fit at a readable size ({READABLE} points)"
        yield message, span, 'shorten it, or give the card a larger "size"'


def _unprintable(
    subject: str, letters: frozenset[str], span: Span
) -> Iterator[tuple[str, Span, str]]:
    if letters:
        hint = 'put a font that does in the game\'s folder, and name it in a face: font: "NAME.ttf"'
        yield lack_of(letters, subject), span, hint


def lack_of(letters: Iterable[str], subject: str) -> str:
    named = [f'"{letter}" (U+{ord(letter):04X})' for letter in sorted(letters)]
    return f"no font has {listing(named, 'or', 5)}, which {subject} needs"


def _coarse(
    subject: str, drawing: Drawing, place_of: Callable[[Picture], Span]
) -> Iterator[tuple[str, Span, str]]:
    for picture, density in drawing.pictures.items():
        if density < _COARSE and not picture.is_drawing:
            width, height = (
                ceil(side * SHARP / density) for side in (picture.width, picture.height)
            )
            yield (
                f'"{picture.path.name}" is too coarse to print on {subject}: '
                f"it has {int(density)} pixels to the inch",
                place_of(picture),
                f"for {SHARP}, use one of {width:,} by {height:,} pixels",
            )


def in_no_font(letters: set[str]) -> set[str]:
    """Of the letters that our own fonts lack, those that this computer's lack too."""
    missing = {letter for letter in letters if not is_invisible(letter)}
    if missing:
        import typst

        installed = typst.Fonts(include_embedded_fonts=False).fonts()
        for font in {font.family: font for font in installed}.values():
            if missing and font.path and "lastresort" not in font.family.lower().replace(" ", ""):
                present = letters_in(font.path, font.index)
                missing = {letter for letter in missing if ord(letter) not in present}
    return missing
