"""A card in a few plain words, for any screen: its name, its figures, and what has befallen it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from cardwright.engine.layout import Face, Layout
from cardwright.engine.observation import Clue, LaidCard, SeenCard
from cardwright.engine.values import KIND, NUMBER, OPTIONAL, TRUTH
from cardwright.present.wording import Wording, as_state, spoken
from cardwright.text import fold

_LONGEST_CODE = 3


def unmistakable(layout: Layout, name: str) -> str:
    """In quotes, if it would otherwise read as one card that is attached to another."""
    words = name.split(" on ")
    halves = ((" on ".join(words[:at]), " on ".join(words[at:])) for at in range(1, len(words)))
    is_ambiguous = any(card in layout.names and host in layout.names for card, host in halves)
    return f'"{name}"' if is_ambiguous else name


class Fact(NamedTuple):
    """One of a card's fields, as it is now."""

    name: str
    #: As in `Enchanted`, `attack 3`, and where it is not as printed, `attack 3->4`.
    text: str
    #: Of a number: just that, with a star if it is not as printed.
    number: str = ""


def facts(layout: Layout, card: SeenCard) -> list[Fact]:
    """The fields that have a value, but for those that the name gives away: `Scout Head`, `QS`."""
    face = card.copy_of or card.face
    if face is None:
        return []
    live = {each.name: each.value for each in card.altered}
    shown = (name for name in face.values if name not in layout.looks.hidden_fields)
    found = (_fact(layout, face, name, live.get(name, face.values[name])) for name in shown)
    return [fact for fact in found if fact.text]


def figures(layout: Layout, card: SeenCard) -> str:
    return ", ".join(fact.text for fact in facts(layout, card))


def _fact(layout: Layout, face: Face, name: str, value: Any) -> Fact:
    kind, printed, word = layout.fields[name], face.values[name], spoken(name)

    def in_words(value: Any) -> str:
        if kind.depth and value:
            return "+".join(layout.show(kind.item, item) for item in value)
        return layout.show(kind, value)

    text, is_number = in_words(value), kind in (NUMBER, OPTIONAL)
    if text != in_words(printed):
        if kind == TRUTH:
            return Fact(name, f"now {word}" if value else f"no longer {word}")
        change = f"{in_words(printed)}->{text}"
        return Fact(name, f"{word} {change}", f"{text}*") if is_number else Fact(name, change)
    if kind == NUMBER or (is_number and value):
        return Fact(name, "" if name in _numbers_in_names(layout) else f"{word} {text}", text)
    is_code = len(face.name) <= _LONGEST_CODE and face.name == face.name.upper()
    is_in_name = kind.name and not kind.depth and (is_code or fold(text) in fold(face.name).split())
    return Fact(name, "" if not value or is_in_name else word if kind == TRUTH else text)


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
        found.append(as_state(*reasons) if len(reasons) == 1 else "sideways")
    if laid.card.is_silenced:
        found.append("no abilities")
    if laid.card.first_owner:
        found.append(f"from {wording.seat(laid.card.first_owner)}")
    for variable, value in laid.card.variables:
        name = as_state(variable.name)
        found.append(name if value is True else f"{name} {wording.value(variable.type, value)}")
    if laid.card.clues:
        found += clues_in_words(wording.layout, laid.card.clues)
    return found


def clues_in_words(layout: Layout, clues: Sequence[Clue]) -> list[str]:
    """What a field is not is said once for all its values: `Red`, `not number 1/4`."""
    found = []
    for (field, _), alike in groupby(clues, lambda clue: (clue.field, clue.holds)):
        first, *more = alike
        others = (layout.show(layout.fields.get(field, KIND), clue.value) for clue in more)
        found.append("/".join([first.text, *others]))
    return found
