"""A scenario's transcript: writing it as play goes on, and reading back its moves and chance.

It holds only what the rules did. Cards are listed by name, and no card is mentioned before it
moves, so the order of a rulebook's lines and a card that stays in the deck leave no trace.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any

from attrs import frozen

from cardwright.engine import chance, flow, log, view
from cardwright.engine.chance import Outcome
from cardwright.engine.position import Position
from cardwright.scenarios.steps.terms import apart
from cardwright.text import printable

TITLE = "Scenario: "
AUTOPLAY, AUTOPLAY_ENDS = "Autoplay", "Autoplay ends"
_CHANCE = "Chance, kept so that later runs can reuse it:"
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
            moves += [[]] * inside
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
    def __init__(self, s: Position, title: str, setting: str) -> None:
        self._s, self._layout = s, s.layout
        self.lines = [printable(TITLE + title), printable(setting), ""]
        self._told, self._at, self._slots = s.log, s.at[:], s.slots.copy()
        self._turn = 0
        self._scores = [0] * s.layout.seats

    def heading(self, text: str) -> None:
        self.lines.append(printable(text))

    def event(self, text: str) -> None:
        self.lines.append(f"    {printable(text)}".rstrip())

    def catch_up(self) -> None:
        """Tells what has happened since the last time."""
        s = self._s
        routes: dict[tuple[str, str], list[int]] = defaultdict(list)
        under_way: set[tuple[str, int]] = set()
        for entry in log.entries(s.log, self._told):
            for before, after, card in self._passages(entry):
                if (before, card) in under_way:
                    self._tell(routes, under_way)
                routes[before, after].append(card)
                under_way.add((before, card))
            if text := self._words(entry):
                self._tell(routes, under_way)
                self.event(text)
        self._tell(routes, under_way)
        self._told = s.log
        self._tell_variables()

    def arranged(self, zones: Iterable[int]) -> None:
        """Tells the outcome of an arrangement, and none of the moves by which it came about."""
        s = self._s
        self.heading("Arranged")
        contents = view.zones(s, None)
        for zone in sorted(zones, key=lambda zone: self._layout.zones[zone].label):
            described = self._layout.zones[zone]
            names = [str(name) for name in contents[described.label]]
            if described.pile:
                names[5:] = ["..."] * (len(names) > 5)
            listed = ", ".join(names if described.pile else sorted(names))
            self.event(f"{described.label}: {listed or 'nothing'}")
        self._told, self._at = s.log, s.at[:]
        self._tell_variables()

    def settled(self) -> None:
        """At a decision or the end, when the scores have a meaning."""
        self.catch_up()
        s = self._s
        scores = [*((s.result.scores if s.result else flow.scores(s)) or {}).values()]
        if scores and scores != self._scores:
            self._scores = scores
            self.event(f"Scores: {', '.join(map(str, scores))}")

    def text(self) -> str:
        s = self._s
        ending = f"Seat {s.seat} is to decide."
        if s.result:
            winners = ", ".join(f"seat {seat}" for seat in s.result.winners)
            ending = f"The game is over, won by {winners or 'nobody'}."
        luck = [
            f"    {o.kind} {o.occurrence} in {_json(o.rule)[1:-1]}: {_json(o.result)}"
            for o in chance.outcomes(s)
        ]
        return "\n".join([*self.lines, ending, *(["", _CHANCE, *luck] if luck else []), ""])

    def _passages(self, entry: tuple[Any, ...]) -> Iterator[tuple[str, str, int]]:
        """The cards of an entry, each with the words that go before and after its name."""
        zones = self._layout.zones
        if entry[0] == log.MOVED:
            for card in entry[2:]:
                source, self._at[card] = self._at[card], entry[1]
                yield "", f": {zones[source].label} -> {zones[entry[1]].label}", card
        elif entry[0] == log.SHOWN:
            label = zones[self._at[entry[2]]].label
            yield f"Shown{self._audience(entry[1])}: ", f" ({label})", entry[2]

    def _tell(self, routes: dict[tuple[str, str], list[int]], under_way: set[Any]) -> None:
        for (before, after), cards in routes.items():
            names = ", ".join(sorted(self._layout.names[card] for card in cards))
            self.event(f"{before}{names}{after}")
        routes.clear()
        under_way.clear()

    def _words(self, entry: tuple[Any, ...]) -> str:
        layout = self._layout
        match entry:
            case (log.TURN, seat):
                self._turn += 1
                return f"Turn {self._turn}: seat {seat}"
            case (log.SHUFFLED, zone):
                return f"Shuffled: {layout.zones[zone].label}"
            case (log.CHANCE, _, _, "pick", kind, (value,)):
                return f"Picked by chance: {layout.show(kind, value)}"
            case (log.ATTACHED, card, host):
                return f"{layout.names[card]} is attached to {layout.names[host]}"
            case (log.SAID, seats, template, values):
                return f"Said{self._audience(seats)}: {layout.say(template, values)}"
        return ""

    def _audience(self, seats: int) -> str:
        if seats == self._layout.everyone:
            return ""
        hearing = [f"seat {n}" for n in range(1, self._layout.seats + 1) if seats >> n & 1]
        return f" to {', '.join(hearing) or 'nobody'}"

    def _tell_variables(self) -> None:
        layout, slots, changes = self._layout, self._s.slots, []
        owners = {"player": range(1, layout.seats + 1), "card": range(1, len(layout.names))}
        for variable in layout.variables if slots != self._slots else ():
            for owner in owners.get(variable.per, [0]):
                now, before = slots[variable.slot + owner], self._slots[variable.slot + owner]
                if now is before or apart(variable.type, now) == apart(variable.type, before):
                    continue
                name = f"{variable.name}[{owner}]" if owner else variable.name
                if variable.per == "card":
                    name = f"{layout.names[owner]}.{variable.name}"
                changes.append(f"{name} = {layout.show(variable.type, now)}")
        for change in sorted(changes):
            self.event(change)
        self._slots = slots.copy()


def _json(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(value)


def first_difference(old: list[str], new: list[str]) -> int | None:
    pairs = enumerate(zip_longest(old, new))
    return next((place for place, (one, other) in pairs if one != other), None)
