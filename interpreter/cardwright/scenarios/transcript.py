"""A scenario's transcript: writing it as play goes on, and reading back its moves and chance.

It holds only what the rules did. Cards are listed by name, and no card is mentioned before it
moves, so the order of a rulebook's lines and a card that stays in the deck leave no trace.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from attrs import frozen

from cardwright.engine import readings, view
from cardwright.engine.layout import Per, Variable
from cardwright.engine.narration import line_of
from cardwright.engine.observation import (
    REFEREE,
    Attached,
    CardsMoved,
    CardsShown,
    Event,
    Outcome,
    Said,
    SeenCard,
    Shuffled,
    Table,
    TurnBegan,
    Value,
)
from cardwright.engine.observer import EventReader, bookmark, table_of
from cardwright.engine.state import State
from cardwright.text import printable

TITLE = "Scenario: "
AUTOPLAY, AUTOPLAY_ENDS = "Autoplay", "Autoplay ends"
_CHANCE = "Chance, kept so that later runs can reuse it:"
_TOP_CARDS_TOLD = 5
_MOVE = re.compile(r"Seat \d+: (.*)")
_OUTCOME = re.compile(r" +(shuffle|pick) (\d{1,9}) in (.*?): (\[.*\])")


@frozen
class Recording:
    """A transcript, read back."""

    #: All but the outcomes of chance, which are input to a run and are not compared.
    lines: list[str]
    #: The moves of each autoplay.
    moves: list[list[str]]
    chance: list[Outcome]


def read(text: str) -> Recording:
    story, _, luck = text.partition(f"\n{_CHANCE}")
    lines = [line.rstrip() for line in story.rstrip().split("\n")]
    moves: list[list[str]] = []
    inside = False
    for line in lines:
        if line in (AUTOPLAY, AUTOPLAY_ENDS):
            inside = line == AUTOPLAY
            if inside:
                moves.append([])
        elif inside and (move := _MOVE.fullmatch(line)):
            moves[-1].append(move[1])
    return Recording(lines, moves, [*_outcomes(luck.split("\n"))])


def _outcomes(lines: Iterable[str]) -> Iterator[Outcome]:
    for found in filter(None, (_OUTCOME.fullmatch(line.rstrip()) for line in lines)):
        try:
            rule, names = json.loads(f'"{found[3]}"'), json.loads(found[4])
        except (ValueError, RecursionError):
            # A damaged outcome is drawn from the seed again, and any difference then shows.
            continue
        yield Outcome(rule, int(found[2]), found[1], tuple(map(str, names)))


class Transcript:
    def __init__(self, state: State, title: str, setting: str) -> None:
        self._state, self._layout = state, readings.layout_of(state)
        self.lines = [printable(TITLE + title), printable(setting), ""]
        self._reader = EventReader(state, REFEREE)
        self._values = _values(table_of(state, REFEREE))
        self._scores = [0] * self._layout.seats

    def heading(self, text: str) -> None:
        self.lines.append(printable(text))

    def event(self, text: str) -> None:
        self.lines.append(f"    {printable(text)}".rstrip())

    def catch_up(self) -> None:
        """Tells what has happened since the last time."""
        routes: dict[tuple[str, str], list[str]] = defaultdict(list)
        under_way: set[tuple[str, int]] = set()
        for event in self._reader.read(bookmark(self._state)):
            for before, after, card in self._passages(event):
                if (before, card.number) in under_way:
                    self._tell(routes, under_way)
                routes[before, after].append(card.name)
                under_way.add((before, card.number))
            if text := self._words(event):
                self._tell(routes, under_way)
                self.event(text)
        self._tell(routes, under_way)
        self._tell_variables()

    def arranged(self, zones: Iterable[int]) -> None:
        """Tells the outcome of an arrangement, and none of the moves by which it came about."""
        self.heading("Arranged")
        table = table_of(self._state, REFEREE)
        for each in sorted(map(table.zone, zones), key=lambda each: each.zone.label):
            names = [view.listed(card) for card in each.cards]
            if not each.zone.pile:
                names.sort()
            elif len(names) > _TOP_CARDS_TOLD:
                names[_TOP_CARDS_TOLD:] = ["..."]
            self.event(f"{each.zone.label}: {', '.join(names) or 'nothing'}")
        self._reader = EventReader(self._state, REFEREE, from_now=True)
        self._tell_variables()

    def settled(self) -> None:
        """At a decision or the end, when the scores have a meaning."""
        self.catch_up()
        scores = [*readings.measured(self._state, "score").values()]
        if scores and scores != self._scores:
            self._scores = scores
            self.event(f"Scores: {', '.join(map(str, scores))}")

    def text(self) -> str:
        state = self._state
        ending = f"Seat {state.seat} is to decide."
        if state.result:
            winners = ", ".join(f"seat {seat}" for seat in state.result.winners)
            ending = f"The game is over, won by {winners or 'nobody'}."
        luck = [
            f"    {o.kind} {o.occurrence} in {_json(o.rule)[1:-1]}: {_json(o.result)}"
            for o in readings.outcomes(state)
        ]
        return "\n".join([*self.lines, ending, *(["", _CHANCE, *luck] if luck else []), ""])

    def _passages(self, event: Event) -> Iterator[tuple[str, str, SeenCard]]:
        """The cards of an event, each with the words that go before and after its name."""
        if isinstance(event, CardsMoved):
            route = f": {event.source.label} -> {event.target.label}"
            yield from (("", route, card) for card in event.cards)
        elif isinstance(event, CardsShown):
            verb, place = f"Shown{self._audience(event.audience)}: ", f" ({event.zone.label})"
            yield from ((verb, place, card) for card in event.cards)

    def _tell(
        self, routes: dict[tuple[str, str], list[str]], under_way: set[tuple[str, int]]
    ) -> None:
        for (before, after), names in routes.items():
            self.event(f"{before}{', '.join(sorted(names))}{after}")
        routes.clear()
        under_way.clear()

    def _words(self, event: Event) -> str:
        match event:
            case TurnBegan() | Shuffled() | Attached() | Outcome(kind="pick"):
                return line_of(event).text
            case Said(text, audience):
                return f"Said{self._audience(audience)}: {text}"
        return ""

    def _audience(self, seats: int) -> str:
        if seats == self._layout.everyone:
            return ""
        hearing = [f"seat {n}" for n in range(1, self._layout.seats + 1) if seats >> n & 1]
        return f" to {', '.join(hearing) or 'nobody'}"

    def _tell_variables(self) -> None:
        layout = self._layout
        if not layout.variables:
            return
        before, self._values = self._values, _values(table_of(self._state, REFEREE))
        changes = []
        for key in before | self._values:
            (variable, owner), now = key, self._values.get(key, key[0].initial)
            if now != before.get(key, variable.initial):
                name = f"{variable.name}[{owner}]" if owner else variable.name
                if variable.per is Per.CARD:
                    name = f"{layout.names[owner]}.{variable.name}"
                changes.append(f"{name} = {view.in_words(layout, variable.type, now)}")
        for change in sorted(changes):
            self.event(change)


def _values(table: Table) -> dict[tuple[Variable, int], Value]:
    """By variable and owner. A card's variable that has its first value is left out."""
    values = {(each.variable, each.owner): each.value for each in table.variables}
    if table.layout.card_variables:
        for card in (*(card for _, card in table.cards()), *table.aside):
            values.update(((variable, card.number), value) for variable, value in card.variables)
    return values


def _json(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(value)


def first_difference(old: list[str], new: list[str]) -> int | None:
    pairs = enumerate(zip_longest(old, new))
    return next((place for place, (one, other) in pairs if one != other), None)
