"""The log in words, as one seat or the referee may read it."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from cardwright.engine import log
from cardwright.engine.layout import Layout
from cardwright.engine.memory import Memory
from cardwright.engine.moves import Move, phrases, picked_cards
from cardwright.text import counted


class Line(NamedTuple):
    #: `turn`, `move` (a decision), `cards` (they moved, or were shown or shuffled) or `say`.
    kind: str
    #: Whose turn or decision it is; otherwise 0.
    seat: int
    text: str


class _Passage(NamedTuple):
    """Cards going one way, before neighbours that go the same way are joined."""

    verb: str
    route: str
    name: str | None


def narrate(layout: Layout, history: log.Log, seat: int | None) -> list[Line]:
    """With no seat it is the referee's account, in which nothing is hidden."""
    lines: list[Line] = []
    told = _Narrator(layout, seat).tell(history)
    for key, group in groupby(told, lambda item: item[:2] if isinstance(item, _Passage) else None):
        items: list[Any] = [*group]
        if key is None:
            lines += items
            continue
        names = [item.name for item in items if item.name]
        if unseen := len(items) - len(names):
            names.append("a card" if unseen == 1 else counted(unseen, "card"))
        lines.append(Line("cards", 0, f"{key[0]}{', '.join(names)}{key[1]}"))
    return lines


class _Narrator:
    def __init__(self, layout: Layout, seat: int | None) -> None:
        self._layout, self._seat = layout, seat
        self._memory = Memory(layout, seat or 0)
        self._told: list[Line | _Passage] = []
        self._turn = 0
        #: The last move: its place, its seat, and which of its cards this seat has seen since.
        self._move: tuple[int, int, Move, dict[int, bool]] | None = None
        #: Those of its cards that have not moved yet.
        self._pending: set[int] = set()

    def tell(self, history: log.Log) -> list[Line | _Passage]:
        for entry in log.entries(history):
            if entry[0] == log.MOVED:
                for card in entry[2:]:
                    self._card_moved(card, entry[1])
            else:
                self._memory.apply(entry)
                self._told += self._lines(entry)
        self._word_move()
        return self._told

    def _sees(self, card: int) -> bool:
        return self._seat is None or self._memory.seen[card]

    def _hears(self, seats: int) -> bool:
        return self._seat is None or bool(seats >> self._seat & 1)

    def _card_moved(self, card: int, target: int) -> None:
        zones, source = self._layout.zones, self._memory.at[card]
        self._memory.apply((log.MOVED, target, card))
        if not source or not target:
            return  # A scenario is arranging the position.
        route = f": {zones[source].label} -> {zones[target].label}"
        self._told.append(_Passage("", route, self._glimpse(card)))

    def _glimpse(self, card: int) -> str | None:
        if self._move and card in self._move[3]:
            # Only the card's first appearance counts: after that it may have been shuffled away.
            self._move[3][card] |= self._sees(card) and card in self._pending
            self._pending.discard(card)
        return self._layout.names[card] if self._sees(card) else None

    def _lines(self, entry: tuple[Any, ...]) -> Iterator[Line | _Passage]:
        layout = self._layout
        match entry:
            case (log.PLAYED, seat, move):
                self._word_move()
                if self._seat not in (seat, None) and move._option.secret:
                    # One line for all its steps, or they would tell how many things were picked.
                    line = Line("move", seat, f"Seat {seat} chooses in secret")
                    yield from [line] * (self._told[-1:] != [line])
                    return
                seen = {card: self._sees(card) for card, _ in picked_cards(move)}
                for card in seen:
                    # Naming a card in an unordered zone would tell which of its twins was taken.
                    zone = self._memory.at[card]
                    seen[card] &= layout.zones[zone].pile or self._hears(layout.sees[zone])
                self._move, self._pending = (len(self._told), seat, move, seen), set(seen)
                yield Line("move", seat, "")
            case (log.TURN, seat):
                self._turn += 1
                yield Line("turn", seat, f"Turn {self._turn}: seat {seat}")
            case (log.SHOWN, seats, card) if self._hears(seats) and self._memory.at[card]:
                zone = layout.zones[self._memory.at[card]].label
                yield _Passage("Shown: ", f" ({zone})", self._glimpse(card))
            case (log.SHUFFLED, zone):
                yield Line("cards", 0, f"Shuffled: {layout.zones[zone].label}")
            case (log.ATTACHED, card, host):
                yield Line("cards", 0, f"{layout.names[card]} is attached to {layout.names[host]}")
            case (log.SAID, seats, template, values) if self._hears(seats):
                yield Line("say", 0, layout.say(template, values))
            case (log.SAMPLED, earlier, sampler, *_):
                # A sample holds no secrets of the past but its own seat's.
                before = _Narrator(layout, sampler if self._seat in (sampler, None) else 0)
                yield from before.tell(earlier)
                self._turn = before._turn

    def _word_move(self) -> None:
        """A move is put into words last, since playing it may show the cards that it picked."""
        if not self._move:
            return
        place, seat, move, seen = self._move
        if self._seat in (seat, None):
            text = f"Seat {seat}: {move}"
        else:
            text = f"Seat {seat}: {' '.join(phrases(move, seen.__getitem__))}"
        self._told[place] = Line("move", seat, text)
        self._move = None
