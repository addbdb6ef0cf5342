"""A card in a few words: its name, its colour and its figures."""

from typing import Any

from cardwright.engine.layout import Face, Layout
from cardwright.present.sight import Card
from cardwright.present.styled_text import StyledLine, styled
from cardwright.text import fold

_COLOURS = ("ansigreen", "ansibrightblue", "ansired", "ansiyellow", "ansimagenta", "ansicyan")
_LONGEST_CODE = 3


def named(layout: Layout, card: Card, copies: int = 1) -> StyledLine:
    if card.face is None:
        return styled(f"{copies} unseen")
    line = styled(card.face.name, colour_of(layout, card.face))
    line += styled(f" x{copies}" * (copies > 1) + f" on {card.host}" * bool(card.host))
    seats = {variable.name for variable in layout.card_variables if variable.type.kind == "seat"}
    changed = ", ".join(f"{spoken(n)} {shown(value, n in seats)}" for n, value in card.variables)
    return line + styled(f" [{changed}]" * bool(changed))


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
        if kind.kind == "number" and not kind.depth:
            found.append(f"{spoken(name)} {text}")
        elif not value:
            continue
        elif kind.depth:
            found.append("+".join(layout.show(kind.item, item) for item in value))
        elif kind.kind == "truth":
            found.append(spoken(name))
        elif not (kind.name and (is_code or fold(text) in words)):
            found.append(text)
    return ", ".join(found)


def colour_of(layout: Layout, face: Face) -> str:
    """By its first enum, such as the suit, or else by its type."""
    kinds = ((layout.fields[name], value) for name, value in face.values.items())
    number = next((value for kind, value in kinds if kind.name and not kind.depth and value), None)
    return f"fg:{_COLOURS[((number or -layout.kinds.index(face.kind)) - 1) % len(_COLOURS)]}"


def spoken(name: str) -> str:
    return name.replace("_", " ")


def shown(value: Any, seat: bool = False) -> str:
    """A value from a view, in words."""
    if isinstance(value, list):
        return ", ".join(shown(item, seat) for item in value) or "nothing"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "nothing" if value is None else f"{'seat ' * seat}{value}"
