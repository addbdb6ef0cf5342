"""A card in a few words: its name, its colour and its figures."""

from cardwright.engine.layout import Face, Layout
from cardwright.engine.observation import (
    SeenCard,
)
from cardwright.engine.values import Kind
from cardwright.engine.view import in_words
from cardwright.present.styled_text import StyledLine, styled
from cardwright.present.wording import spoken
from cardwright.text import fold

_COLOURS = ("ansigreen", "ansibrightblue", "ansired", "ansiyellow", "ansimagenta", "ansicyan")
_LONGEST_CODE = 3


def named(layout: Layout, card: SeenCard, copies: int = 1) -> StyledLine:
    if card.face is None:
        return styled(f"{copies} unseen")
    line = styled(_unmistakable(layout, card.name), colour_of(layout, card.face))
    if copies > 1:
        line += styled(f" x{copies}")
    if card.host:
        line += styled(f" on {_unmistakable(layout, card.host.name)}")
    if card.variables:
        changed = (f"{spoken(v.name)} {in_words(layout, v.type, x)}" for v, x in card.variables)
        line += styled(f" [{', '.join(changed)}]")
    return line


def _unmistakable(layout: Layout, name: str) -> str:
    """In quotes, if it would otherwise read as one card that is attached to another."""
    words = name.split(" on ")
    halves = ((" on ".join(words[:at]), " on ".join(words[at:])) for at in range(1, len(words)))
    is_ambiguous = any(card in layout.names and host in layout.names for card, host in halves)
    return f'"{name}"' if is_ambiguous else name


def figures(layout: Layout, face: Face | None) -> str:
    """The fields that have a value, but for those that the name gives away: `Scout Head`, `QS`."""
    if face is None:
        return ""
    words = fold(face.name).split()
    is_code = len(face.name) <= _LONGEST_CODE and face.name == face.name.upper()
    found = []
    for name, value in face.values.items():
        kind = layout.fields[name]
        text = layout.show(kind, value)
        if kind.kind == Kind.NUMBER and not kind.depth:
            found.append(f"{spoken(name)} {text}")
        elif not value:
            continue
        elif kind.depth:
            found.append("+".join(layout.show(kind.item, item) for item in value))
        elif kind.kind == Kind.TRUTH:
            found.append(spoken(name))
        elif not (kind.name and (is_code or fold(text) in words)):
            found.append(text)
    return ", ".join(found)


def colour_of(layout: Layout, face: Face) -> str:
    """By its first enum, such as the suit, or else by its type."""
    kinds = ((layout.fields[name], value) for name, value in face.values.items())
    number = next((value for kind, value in kinds if kind.name and not kind.depth and value), None)
    return f"fg:{_COLOURS[((number or -layout.kinds.index(face.kind)) - 1) % len(_COLOURS)]}"
