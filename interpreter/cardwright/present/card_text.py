"""A card in a few plain words, for any screen: its name, its figures, and what has befallen it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from cardwright.engine.layout import Face, Layout
from cardwright.engine.observation import Clue, LaidCard
from cardwright.engine.values import KIND, Kind
from cardwright.present.wording import Wording, spoken
from cardwright.text import fold

_LONGEST_CODE = 3


def unmistakable(layout: Layout, name: str) -> str:
    """In quotes, if it would otherwise read as one card that is attached to another."""
    words = name.split(" on ")
    halves = ((" on ".join(words[:at]), " on ".join(words[at:])) for at in range(1, len(words)))
    is_ambiguous = any(card in layout.names and host in layout.names for card, host in halves)
    return f'"{name}"' if is_ambiguous else name


def figures(layout: Layout, face: Face | None, but_for: str = "") -> str:
    """The fields that have a value, but for those that the name gives away: `Scout Head`, `QS`.
    `but_for` is one that the screen has said already, such as `tier 3`."""
    if face is None:
        return ""
    found = (figure(layout, face, name) for name in face.values)
    return ", ".join(text for text in found if text and text != but_for)


def figure(layout: Layout, face: Face, name: str) -> str:
    kind, value = layout.fields[name], face.values[name]
    if name in layout.looks.hidden_fields:
        return ""
    text = layout.show(kind, value)
    if kind.kind == Kind.NUMBER and not kind.depth:
        return "" if name in _numbers_in_names(layout) else f"{spoken(name)} {text}"
    if not value:
        return ""
    if kind.depth:
        return "+".join(layout.show(kind.item, item) for item in value)
    if kind.kind == Kind.TRUTH:
        return spoken(name)
    is_code = len(face.name) <= _LONGEST_CODE and face.name == face.name.upper()
    return "" if kind.name and (is_code or fold(text) in fold(face.name).split()) else text


@lru_cache(maxsize=16)
def _numbers_in_names(layout: Layout) -> frozenset[str]:
    """The fields that every card has in its name, as in `Blue 3`. One card may do so by chance."""
    said: dict[str, list[bool]] = {}
    for face in layout.faces:
        for name, value in face.values.items():
            said.setdefault(name, []).append(str(value) in face.name.split())
    return frozenset(name for name, each in said.items() if each[2:] and all(each))


def marks(wording: Wording, laid: LaidCard) -> list[str]:
    """What is so of this one card now, and is not printed on it: `tapped`, `damage 2`, and
    the clues that have been given."""
    found = []
    if laid.is_sideways:
        reasons = wording.layout.looks.sideways
        found.append(spoken(*reasons) if len(reasons) == 1 else "sideways")
    for variable, value in laid.card.variables:
        name = spoken(variable.name)
        found.append(name if value is True else f"{name} {wording.value(variable.type, value)}")
    return [*found, *clues_in_words(wording.layout, laid.card.clues)]


def clues_in_words(layout: Layout, clues: Sequence[Clue]) -> list[str]:
    """What a field is not is said once for all its values: `Red`, `not number 1/4`."""
    found = []
    for (field, _), alike in groupby(clues, lambda clue: (clue.field, clue.holds)):
        first, *more = alike
        others = (layout.show(layout.fields.get(field, KIND), clue.value) for clue in more)
        found.append("/".join([first.text, *others]))
    return found
