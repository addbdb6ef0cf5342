"""What one seat may know of a position, as a fixed run of numbers in named parts.

It says what `sight` says. These parts are read straight from the position, because a learner asks
at every step. `research.marks` adds rarer ones, from the seat's table.
"""

from __future__ import annotations

from collections.abc import Iterator, MutableSequence, Sequence
from math import prod
from typing import Any, NamedTuple

from cardwright.engine import flow, sight
from cardwright.engine.layout import Layout, Per, Variable
from cardwright.engine.observation import SeenCard, Value
from cardwright.engine.position import Position
from cardwright.engine.spelling import values_of
from cardwright.engine.state import State
from cardwright.engine.values import Kind, Template, Type, unpacked

Numbers = MutableSequence[float]
#: Of a list of numbers, this many are given, after its length.
_LISTED_NUMBERS = 15


class Part(NamedTuple):
    start: int
    shape: tuple[int, ...]


class _Plan(NamedTuple):
    """For one seat: where each variable that it sees goes, and the slot that holds it."""

    plain: list[tuple[int, int]]
    one_hot: list[tuple[int, int]]
    #: Lists of such values, each also with how many values there are.
    lists: list[tuple[int, int, int]]
    others: list[tuple[int, int, Type]]
    #: For each zone: its number, and where its counts and its order start.
    zones: list[tuple[int, int, int | None]]


class Encoding:
    def __init__(self, layout: Layout, questions: Sequence[Template], texts: Sequence[str]) -> None:
        """`questions` has the wording of each question, and `texts` each text in the rules."""
        self.parts: dict[str, Part] = {}
        self.size = 0
        self._layout = layout
        self._questions = {template: place for place, template in enumerate(questions)}
        self._texts = {text: place for place, text in enumerate(texts)}
        self._named = {face.name: face.number for face in layout.faces[1:]}
        self._asked: dict[object, int | None] = {}
        seats, zones, faces = layout.seats, len(layout.zones) - 1, len(layout.faces) - 1
        self._faces, self._piles = faces, [zone.number for zone in layout.zones if zone.pile]
        self._seat, self._active, self._deciding, self._scores = (
            self.add(name, seats) for name in ("seat", "active", "deciding", "scores")
        )
        self._turn = self.add("turn", 1)
        self._cards = self.add("cards", zones, faces + 1)
        self._order = self.add("order", len(self._piles), faces)
        own = (variable for variable in layout.variables if variable.per is not Per.CARD)
        self._variables = {variable: self._add_variable(variable) for variable in own}
        self._question = self.add("question", len(questions))
        mentions = any(isinstance(part, Type) for each in questions for part in each)
        self._mentions = self.add("mentions", (faces + seats + 1) * mentions)
        self._plans = [self._plan(seat) for seat in range(seats + 1)]

    def add(self, name: str, *shape: int) -> int:
        """Makes room for a part, unless it is empty, and gives its start."""
        start = self.size
        if size := prod(shape):
            self.parts[name], self.size = Part(start, shape), start + size
        return start

    def write(self, state: State, seat: int, out: Numbers) -> None:
        """`out` holds zeros. Seat 0 is an onlooker."""
        s, plan = state._position, self._plans[seat]
        out[self._active + s.active - 1], out[self._turn] = 1, s.turn
        if seat:
            out[self._seat + seat - 1] = 1
        if s.seat:
            out[self._deciding + s.seat - 1] = 1
        if s.seat or s.result:
            for owner, score in sight.scores(s, seat).items():
                out[self._scores + owner - 1] = score
        self._write_zones(s, 1 << seat, plan, out)
        slots = s.slots
        for place, slot in plan.plain:
            out[place] = slots[slot]
        for before, slot in plan.one_hot:
            if slots[slot]:
                out[before + slots[slot]] = 1
        for before, slot, count in plan.lists:
            for place, item in enumerate(slots[slot], 1):
                if item:
                    out[before + item] += 1
                    out[before + count + item] = place
        for place, slot, kind in plan.others:
            seen = sight._value(s, kind, slots[slot], seat, is_told=slot in s.layout.slot_sees)
            self.write_value(kind, seen, place, out)
        for card in s.hosts:
            row = self._cards + (s.at[card] - 1) * (self._faces + 1)
            out[row + s.layout.face_of[card] - 1] += 1
        for sharer in sight._sharing_turn(s) if s.layout.has_shared_turns else ():
            out[self._active + sharer - 1] = 1
        if s.seat == seat != 0:
            self._write_question(s, out)

    def _add_variable(self, variable: Variable) -> int:
        width, owners = self.width(variable.type), len(self._layout.owners_of(variable))
        shape = [width] if variable.per is Per.GAME else [owners] if width == 1 else [owners, width]
        return self.add(f"variable {variable.name}", *shape)

    def width(self, kind: Type) -> int:
        if kind.kind in (Kind.NUMBER, Kind.TRUTH):
            return 1 + _LISTED_NUMBERS * bool(kind.depth)
        if kind.kind == Kind.OPTIONAL:
            return 2 * (_LISTED_NUMBERS if kind.depth else 1)
        if kind.kind == Kind.CARD:
            count = self._faces + 1
        elif kind.kind == Kind.TEXT:
            count = len(self._texts) + 1
        else:
            count = len(values_of(self._layout, kind))
        return count * (2 if kind.depth else 1)

    def _plan(self, seat: int) -> _Plan:
        layout, plan = self._layout, _Plan([], [], [], [], [])
        for variable, start in self._variables.items():
            kind = variable.type
            for row, owner in enumerate(layout.owners_of(variable)):
                place, slot = start + row * self.width(kind), variable.slot + owner
                if not layout.slot_sees.get(slot, -1) >> seat & 1:
                    continue
                is_plain = kind.kind in (Kind.NUMBER, Kind.TRUTH)
                if kind.depth + is_plain > 1 or kind.kind in (Kind.CARD, Kind.TEXT, Kind.OPTIONAL):
                    plan.others.append((place, slot, kind))
                elif is_plain:
                    plan.plain.append((place, slot))
                elif kind.depth:
                    plan.lists.append((place - 1, slot, self.width(kind) // 2))
                else:
                    plan.one_hot.append((place - 1, slot))
        orders = {zone: self._order + row * self._faces - 1 for row, zone in enumerate(self._piles)}
        for zone in range(1, len(layout.zones)):
            before = self._cards + (zone - 1) * (self._faces + 1) - 1
            plan.zones.append((zone, before, orders.get(zone)))
        return plan

    def _write_zones(self, s: Position, bit: int, plan: _Plan, out: Numbers) -> None:
        zones, known, face_of, unseen = s.zones, s.known, s.layout.face_of, self._faces + 1
        for zone, counts, order in plan.zones:
            if not (cards := zones[zone]):
                continue
            hidden = len(cards)
            for card in cards:
                if known[card] & bit:
                    out[counts + face_of[card]] += 1
                    hidden -= 1
            out[counts + unseen] = hidden
            if order is not None and hidden < len(cards):
                for place, card in enumerate(cards, -len(cards)):
                    if known[card] & bit:
                        out[order + face_of[card]] = -place

    def write_value(self, kind: Type, value: Value, start: int, out: Numbers) -> None:
        """A list has a count of each value, and then the last place of each."""
        items = [*_flattened(value)]
        if kind.kind in (Kind.NUMBER, Kind.TRUTH):
            numbers = [len(items), *items[:_LISTED_NUMBERS]] if kind.depth else items
            for place, number in enumerate(numbers, start):
                out[place] += number
            return
        if kind.kind == Kind.OPTIONAL:
            for place, item in enumerate(items[:_LISTED_NUMBERS]):
                out[start + 2 * place] += bool(item)
                out[start + 2 * place + 1] += unpacked(item)
            return
        for place, item in enumerate(items, 1):
            if item:
                column = start + self._column(item)
                out[column] += 1
                if kind.depth:
                    column += self.width(kind) // 2
                    out[column] = max(out[column], place)

    def _column(self, item: Value) -> int:
        if isinstance(item, SeenCard):
            return item.face.number - 1 if item.face and item.face.number else self._faces
        if isinstance(item, str):
            return self._texts.get(item, len(self._texts))
        assert isinstance(item, int)
        return item - 1

    def _write_question(self, s: Position, out: Numbers) -> None:
        """By its words alone. Which line asks may depend on what is hidden."""
        block = s.frame[0]
        if (place := self._asked.get(block)) is None:
            prompt = s.code.blocks[block].prompt
            assert prompt
            template, values = flow.evaluate(s, prompt, s.frame)
            place = self._questions[template]
            self._asked[block] = None if values else place
            kinds = (part for part in template if isinstance(part, Type))
            for kind, value in zip(kinds, values, strict=True):
                self._write_mention(kind, value, out)
        out[self._question + place] = 1

    def _write_mention(self, kind: Type, value: Any, out: Numbers) -> None:
        """A count for each card name and seat, and the sum of the numbers."""
        layout, start = self._layout, self._mentions
        if kind.kind in (Kind.NUMBER, Kind.OPTIONAL):
            numbers = map(int if kind.kind == Kind.NUMBER else unpacked, _flattened(value))
            out[start + self._faces + layout.seats] += sum(numbers)
            return
        seats = {f"seat {seat}": self._faces + seat for seat in range(1, layout.seats + 1)}
        text = layout.show(kind, value)
        for name in [text] if text in self._named else text.split(", "):
            if column := self._named.get(name) or seats.get(name):
                out[start + column - 1] += 1


def _flattened(value: Any) -> Iterator[Any]:
    if isinstance(value, tuple | list | range):
        for item in value:
            yield from _flattened(item)
    else:
        yield value
