"""The variables and worked-out figures of a table in words, for any screen."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from cardwright.engine.observation import Display, SeenVariable
from cardwright.engine.values import NUMBER, SEAT
from cardwright.present.wording import Wording, as_state, spoken


class Tally(NamedTuple):
    label: str
    #: By seat, or under 0 for the game. A seat that has nothing to show is left out.
    texts: dict[int, str]
    #: It is a yes or a no, so its label says it all.
    is_flag: bool = False
    is_figure: bool = False


def tallies(display: Display, wording: Wording) -> list[Tally]:
    """A variable that is `no` or `nothing` says too little to take room."""
    return [tally for tally in _all(display, wording) if tally.texts]


def _all(display: Display, wording: Wording) -> Iterator[Tally]:
    for label, figures in groupby(display.figures, lambda each: each.label):
        yield Tally(label, {each.owner: each.text for each in figures if each.text}, is_figure=True)
    for name, row in groupby(display.variables, lambda each: each.variable.name.partition("[")[0]):
        seen = [each for each in row if each.value or each.variable.type == NUMBER]
        if len(seen) == 1 and seen[0].variable.name == name and (seats := _roll_call(seen[0])):
            yield Tally(spoken(name), dict.fromkeys(seats, "yes"), is_flag=True)
            continue
        texts: dict[int, list[str]] = {}
        for each in seen:
            texts.setdefault(each.owner, []).append(_in_words(each, wording))
        is_flag = any(each.value is True and each.variable.name == name for each in seen)
        yield Tally(as_state(name), {owner: ", ".join(x) for owner, x in texts.items()}, is_flag)


def _roll_call(seen: SeenVariable) -> list[int]:
    """The seats of a list that goes round the table, and so says only who is in it."""
    if seen.owner or seen.variable.type != SEAT.listed or not isinstance(seen.value, tuple):
        return []
    seats = [seat for seat in seen.value if isinstance(seat, int)]
    rising, start = sorted({*seats} - {0}), seats.index(min(seats))
    return rising if seats[start:] + seats[:start] == rising else []


def _in_words(seen: SeenVariable, wording: Wording) -> str:
    """One of a row of variables comes after its place: `Hearts 3`, `2: seat 1`."""
    text = wording.value(seen.variable.type, seen.value)
    if seen.altered and seen.value is not True and seen.altered.printed != seen.value:
        text = f"{wording.value(seen.variable.type, seen.altered.printed)}->{text}"
    place = seen.variable.name.partition("[")[2].removesuffix("]")
    if not place or (place.isdecimal() and seen.variable.type == NUMBER):
        return text
    if seen.value is True:
        return place
    return f"{place}: {text}" if place.isdecimal() else f"{place} {text}"
