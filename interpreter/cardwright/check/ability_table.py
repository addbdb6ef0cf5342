"""What the checker keeps for cards' abilities: slots, ledgers, and rules that are filled in last.

A figure's rule needs every line that changes it, and those turn up only as the game is lowered. So
such rules start empty, others call them freely, and `whole_game` has them filled at the end.
"""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import Factory, define

from cardwright import ir
from cardwright.check.components import Components
from cardwright.check.hooks import Event
from cardwright.check.ledgers import Captured, Cell, Ledger, Meetings, read
from cardwright.diagnostics import Span
from cardwright.engine import values as t
from cardwright.engine.abilities import Line
from cardwright.engine.layout import Per
from cardwright.ir import operations as ops

#: Read of a card like a field: the face whose blocks work.
ACTING = "acting face"


class Reading(NamedTuple):
    """Something that is read after a dot, of a card or of a seat."""

    name: str
    of: t.Type


class Contribution(NamedTuple):
    """One line's part in a figure. It is written in terms of the figure's three locals."""

    line: int
    span: Span
    #: It comes from each live card with this face, or each lasting row of this kind, or neither.
    face: int
    row_kind: int | None
    setup: ir.Block
    test: ir.Expr
    sign: str = "="
    amount: ir.Expr = ir.BAD


class Happening(NamedTuple):
    """A kind of row for an event that is counted: its actor, and then its values."""

    kind: int
    cells: tuple[Cell | None, ...]


@define
class FigureParts:
    subjects: dict[t.Type, ir.Local] = Factory(lambda: {x: ir.Local(x) for x in (t.CARD, t.SEAT)})
    holder: ir.Local = Factory(lambda: ir.Local(t.CARD))
    row: ir.Local = Factory(lambda: ir.Local(t.NUMBER))
    contributions: dict[Reading, list[Contribution]] = Factory(dict)


class AbilityTable:
    def __init__(self, components: Components) -> None:
        self.features = features = components.features
        self._layout, self.span = components.layout, components.book.header.span
        self._known = known = self._layout.abilities
        by_card = [0] * len(self._layout.names)
        if features.has_stays:
            known.clock, known.ages = self._slots([0]), self._slots(by_card)
        if features.changes_faces:
            known.shown = self._slots(self._layout.face_of)
            known.acting = self._slots(self._layout.face_of)
        if features.asks_first_owner:
            owners = [self._layout.zones[zone].owner for zone in self._layout.start]
            known.first_owners = self._slots(owners)
        #: A ledger or a slot that the game does not need is never used, and has the slot 0.
        self.lasting = self._ledger(features.has_rows)
        known.lasting = self.lasting.slot if features.has_rows else None
        self.happened = self._ledger(bool(features.counted))
        self.rewrites = self._ledger(features.rewrites)
        #: The cards that may be about to leave, and those whose `leaves` triggers are under way.
        self.leaving, self.left = (self._ledger(bool(features.crossings)) for _ in range(2))
        self.open_batches = self._slots([0]) if features.crossings else 0
        self.is_checking = self._slots([False]) if features.has_standing else 0

        #: The rules that work out changed figures, and those that first look for a last value.
        self.figures = {x: self._reader(components, x) for x in self._changed(components)}
        self.last_values = {x: self._reader(components, x) for x in self._remembered(components)}
        self.parts = FigureParts()
        self.open_batch = self._empty(t.SEAT, t.CARD, t.CARDS)
        self.fire_crossings, self.check_standing = self._empty(), self._empty()
        self.turn_starts, self.turn_ends = self._empty(t.SEAT), self._empty(t.SEAT)

        #: By the identity of a line that makes lasting rows, and by an event's name.
        self.captures, self.happenings = Meetings[Captured](), Meetings[Happening]()
        self.kinds_of_happening = 0
        #: By a lasting row's kind: the moments at which it ends.
        self.endings: dict[int, tuple[str, ...]] = {}
        #: The kind of the row that each `once each turn` leaves, and a number for each `would`.
        self.numbered: dict[Span, int] = {}
        #: Rules that are made once, when first needed.
        self.shared: dict[str, ir.Rule] = {}
        self.targeted: Event | None = None
        #: For the rule of a card's action: which of its picks are targets.
        self.aimed: dict[ir.Rule, tuple[bool, ...]] = {}
        #: For the same: the rule of its costs, which takes the same values.
        self.costs: dict[ir.Rule, ir.Rule] = {}
        #: All that the game runs has been lowered, so what comes now is only checked.
        self.is_finished = False

    def _slots(self, values: Sequence[object]) -> int:
        first = len(self._layout.slots)
        self._layout.slots += values
        self._known.open_slots.add(first)
        return first

    def _ledger(self, is_needed: bool) -> Ledger:
        if not is_needed:
            return Ledger(0)
        first, *_ = (self._slots([()]) for _ in range(4))
        self._known.ledgers.append(first)
        return Ledger(first)

    def _empty(self, *kinds: t.Type) -> ir.Rule:
        return ir.Rule("", self.span, tuple(map(ir.Local, kinds)))

    def _changed(self, components: Components) -> list[Reading]:
        found = []
        for name in self.features.changed:
            variable = components.variables.get(name)
            if variable and (variable.holders or name in components.rows):
                variable = None
            if name in self._layout.fields or (variable and variable.per is Per.CARD):
                found.append(Reading(name, t.CARD))
            if variable and variable.per is Per.PLAYER:
                found.append(Reading(name, t.SEAT))
        return found

    def _remembered(self, components: Components) -> list[Reading]:
        if "leaves" not in self.features.crossings:
            return []
        names = ["owner", *(x.name for x in self.figures if x.of == t.CARD)]
        names += [x.name for x in components.variables.values() if x.per is Per.CARD]
        names += ["name", ACTING] if self.features.changes_faces else []
        readings = dict.fromkeys(Reading(name, t.CARD) for name in names)
        return [each for each in readings if type_of(components, each).depth < 2]

    def _reader(self, components: Components, reading: Reading) -> ir.Rule:
        subject = ir.Local(reading.of)
        return ir.Rule("", self.span, (subject,), result=type_of(components, reading))

    def is_reader(self, rule: ir.Rule) -> bool:
        """Whether it gives a field, or the face, of the card that it takes."""
        return any(
            each is rule
            and (reading.name in self._layout.fields or reading.name in ("name", ACTING))
            for reading, each in (*self.figures.items(), *self.last_values.items())
        )

    def new_line(self, line: Line) -> int:
        self._known.lines.append(line)
        return len(self._known.lines) - 1

    @property
    def clock(self) -> ir.Expr:
        assert self._known.clock is not None
        return read(self._known.clock, t.NUMBER)

    def age_of(self, card: ir.Expr) -> ir.Expr:
        assert self._known.ages is not None
        return read(self._known.ages, t.NUMBER, card)

    def has_stayed(self, card: ir.Expr, since: ir.Expr) -> ir.Expr:
        return ir.op(ops.AT_MOST, t.TRUTH, self.age_of(card), since)

    def checkpoint(self, span: Span) -> ir.Block:
        """Where standing conditions are looked at."""
        if not self.features.has_standing:
            return []
        return [ir.Triggers(span, [ir.invoke(span, self.check_standing)])]


def type_of(components: Components, reading: Reading) -> t.Type:
    if reading.of == t.CARD:
        built_in = {"name": t.NAME, ACTING: t.NAME, "type": t.KIND, "owner": t.SEAT}
        if found := built_in.get(reading.name) or components.layout.fields.get(reading.name):
            return found
    return components.variables[reading.name].type
