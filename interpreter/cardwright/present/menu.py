"""The legal moves as a numbered list. A long one goes in steps: the action, then each target, and
among many combinations one card at a time."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from attrs import evolve, frozen

from cardwright.engine.layout import Face, Zone
from cardwright.engine.looks import Shape
from cardwright.engine.observation import Observation, Phrase, SeenMove

#: Up to this many moves are listed whole, and up to this many combinations.
_FEW_MOVES, _FEW_COMBINATIONS = 6, 8
_AMOUNT = re.compile(r"-?[0-9]{1,18}")
_Places = Mapping[tuple[Zone | None, Face | None], int]


class Part(NamedTuple):
    """One step of a move's text: `capture`, or `with` and its cards."""

    word: str
    items: tuple[str, ...] = ()
    #: The same items in another order make another move.
    is_ordered: bool = False
    #: Other ways to type an item, as pairs of its label and how it is printed.
    aliases: tuple[tuple[str, str], ...] = ()
    #: For each item, how early a sorted zone lists it. Below 0, or 0 if it lies in none.
    places: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"{self.word} {', '.join(self.items)}".strip()


class Choice(NamedTuple):
    text: str
    parts: tuple[Part, ...]

    def onward(self, depth: int) -> str:
        rest = " ".join(map(str, self.parts[depth:]))
        # A label that is a bare number could be taken for the number to type.
        return self.text if not rest or rest.lstrip("-").isdigit() else rest


def whole_menu(seen: Observation, takes_amounts: bool = True) -> Menu:
    """Within an action, cards come in the order in which the table sorts them, and otherwise in
    the rulebook's."""
    moves = seen.question.moves if seen.question else ()
    verbs = {verb: number for number, verb in enumerate(dict.fromkeys(m.verb for m in moves))}
    orders = seen.table.layout.looks.orders
    zones = (x for x in seen.display.zones if x.zone.number in orders or x.shape is Shape.ROWS)
    cards = [(place.zone, laid.card.face) for place in zones for laid in place.cards]
    places: _Places = {card: number for number, card in enumerate(cards, -len(cards))}

    def order(move: SeenMove) -> tuple[int, int]:
        first = move.phrases[0] if move.phrases else None
        item = first.items[0] if first and not first.is_selection else None
        place = item and item.face and places.get((item.zone, item.face), item.face.number)
        return verbs[move.verb], place or 0

    choices = [_choice_of(move, places) for move in sorted(moves, key=order)]
    return evolve(menu_of(choices), takes_amounts=takes_amounts)


def _choice_of(move: SeenMove, places: _Places) -> Choice:
    parts = [Part(move.verb), *(_part_of(phrase, places) for phrase in move.phrases)]
    return Choice(move.text, (*parts, Part(move.ending)) if move.ending else (*parts,))


def _part_of(phrase: Phrase, places: _Places) -> Part:
    aliases = tuple((item.label, item.printed) for item in phrase.items if item.printed)
    found = tuple(places.get((item.zone, item.face), 0) for item in phrase.items)
    return Part(phrase.word, phrase.labels, phrase.is_ordered, aliases, found)


@frozen(eq=False, slots=False)
class Menu:
    """The choices agree on their first `depth` parts, and all have `picked` in the next."""

    choices: Sequence[Choice]
    depth: int = 0
    picked: tuple[str, ...] = ()
    parent: Menu | None = None
    #: Of the root. Without it, amounts are numbered as other moves are, which scripts rely on.
    takes_amounts: bool = False

    @property
    def trail(self) -> str:
        """What has been settled, as it would be typed."""
        parts = self.choices[0].parts if self.choices else ()
        begun = [f"{Part(parts[self.depth].word, self.picked)},"] if self.picked else []
        return " ".join([*map(str, parts[: self.depth]), *begun])

    @property
    def root(self) -> Menu:
        return self.parent.root if self.parent else self

    @cached_property
    def amounts(self) -> dict[int, Choice]:
        """If all that is left to choose is a number. That is typed as it is, and no list is shown,
        in which 5 could be taken for the fifth entry."""
        found = {}
        for choice in self.choices if self.root.takes_amounts and self.choices[1:] else ():
            last = choice.parts[-1]
            if choice.parts[:-1] != self.choices[0].parts[:-1] or len(last.items) != 1:
                return {}
            if not _AMOUNT.fullmatch(last.items[0]):
                return {}
            found[int(last.items[0])] = choice
        return dict(sorted(found.items())) if len(found) == len(self.choices) else {}

    @cached_property
    def entries(self) -> list[tuple[str, Choice | Menu]]:
        depth = self.depth
        if len(self.choices) <= _FEW_MOVES:
            choices = sorted(self.choices, key=self._places) if self.picked else self.choices
            return [(self._rest_of(choice), choice) for choice in choices]
        groups = _by_part(self.choices, depth)
        if len(groups) > _FEW_COMBINATIONS and any(part.items[1:] for part in groups):
            return self._card_by_card(groups)
        return [self._entry(str(part), group, depth + 1) for part, group in groups.items()]

    def _places(self, choice: Choice) -> list[int]:
        return sorted(place for place in choice.parts[self.depth].places if place)

    def _rest_of(self, choice: Choice) -> str:
        """Without the cards that have been picked, if it adds any."""
        if self.picked:
            part, later = choice.parts[self.depth], choice.parts[self.depth + 1 :]
            left = [*part.items]
            for item in self.picked:
                left.remove(item)
            if left and not left[0].lstrip("-").isdigit():
                return " ".join([", ".join(left), *map(str, later)])
        return choice.onward(self.depth)

    def _card_by_card(self, groups: dict[Part, list[Choice]]) -> list[tuple[str, Choice | Menu]]:
        whole = []
        by_item: dict[str, list[Choice]] = {}
        for part, group in groups.items():
            left = [*(Counter(part.items) - Counter(self.picked))]
            if part.is_ordered:
                left = [*part.items[len(self.picked) :][:1]]
            if not left:
                whole.append(self._entry(str(part), group, self.depth + 1))
            for item in left:
                by_item.setdefault(item, []).extend(group)
        places = {x: at for part in groups for x, at in zip(part.items, part.places, strict=False)}
        onward = [
            self._entry(item, by_item[item], self.depth, (*self.picked, item))
            for item in sorted(by_item, key=lambda item: places.get(item, 0))
        ]
        return [*dict([*whole, *onward]).items()]

    def _entry(
        self, label: str, group: list[Choice], depth: int, picked: tuple[str, ...] = ()
    ) -> tuple[str, Choice | Menu]:
        if len(group) == 1:
            return self._rest_of(group[0]), group[0]
        onward = menu_of(group, self, depth, picked)
        span = f" ({amounts_in_words(onward.amounts)})" if onward.amounts else ""
        return f"{label} ...{span}", onward


def amounts_in_words(amounts: Iterable[int]) -> str:
    """In rising order: `2, 4 to 100`."""
    runs = [[x for _, x in run] for _, run in groupby(enumerate(amounts), lambda x: x[1] - x[0])]
    spans = [x for run in runs for x in ([f"{run[0]} to {run[-1]}"] if run[2:] else map(str, run))]
    return ", ".join(spans if len(spans) <= _FEW_MOVES else [*spans[:3], "...", spans[-1]])


def menu_of(
    choices: Sequence[Choice],
    parent: Menu | None = None,
    depth: int = 0,
    picked: tuple[str, ...] = (),
) -> Menu:
    """Passes over the steps that leave no choice."""
    while len(choices) > _FEW_MOVES and [*_by_part(choices, depth)] == [
        *choices[0].parts[depth : depth + 1]
    ]:
        depth, picked = depth + 1, ()
    return Menu(choices, depth, picked, parent)


def _by_part(choices: Sequence[Choice], depth: int) -> dict[Part, list[Choice]]:
    groups: dict[Part, list[Choice]] = {}
    for choice in choices:
        part = choice.parts[depth] if depth < len(choice.parts) else Part(choice.text)
        groups.setdefault(part, []).append(choice)
    return groups
