"""The typed form for writing and reading the rows of a ledger. See `engine.abilities`."""

from collections.abc import Callable, Mapping
from typing import Generic, NamedTuple, TypeVar

from attrs import Factory, define, frozen

from cardwright import ir
from cardwright.check.symbols import Symbol
from cardwright.diagnostics import Span
from cardwright.engine import abilities
from cardwright.engine import values as t
from cardwright.ir import operations as ops

NUMBERS = t.NUMBER.listed
_T = TypeVar("_T")


def number(value: int) -> ir.Const:
    return ir.Const(value, t.NUMBER)


def read(slot: int, kind: t.Type, owner: ir.Expr | None = None) -> ir.Op:
    place = ir.op(ops.OFFSET, t.NUMBER, number(slot), owner) if owner else number(slot)
    return ir.op(ops.VARIABLE, kind, place)


def same(one: ir.Expr, other: ir.Expr) -> ir.Expr:
    return ir.op(ops.IS, t.TRUTH, one, other)


def all_of(*tests: ir.Expr) -> ir.Expr:
    return ir.combined(ops.AND, [*tests])


def appended(items: ir.Expr, *more: ir.Expr) -> ir.Expr:
    return ir.op(ops.JOIN, items.type, ir.op(ops.LIST, items.type.listed, items, *more))


def own_rule(name: str, span: Span, body: ir.Block) -> ir.Statement:
    """Runs the lines as a rule of their own, so that leaving them early skips nothing after."""
    rule = ir.Rule(name, span, tuple(ir.free_locals(body)), body)
    return ir.invoke(span, rule, *rule.parameters)


class Cell(NamedTuple):
    """Where a row keeps one value."""

    place: int
    type: t.Type

    @property
    def column(self) -> int:
        return abilities.CARDS if self.type.kind == t.Kind.CARD else abilities.OTHERS


@define
class NewRow:
    cards: list[ir.Expr] = Factory(list)
    others: list[ir.Expr] = Factory(list)
    cells: list[Cell] = Factory(list)

    def keep(self, value: ir.Expr) -> Cell:
        """The value is a single one, or a list of those."""
        is_card = value.type.kind == t.Kind.CARD
        cells, kind = (self.cards, t.CARDS) if is_card else (self.others, NUMBERS)
        cells.append(value if value.type.depth else ir.op(ops.LIST, kind, value))
        self.cells.append(Cell(len(cells) - 1, value.type))
        return self.cells[-1]


@frozen
class Ledger:
    slot: int

    @property
    def ages(self) -> ir.Expr:
        return read(self.slot + abilities.AGES, NUMBERS)

    @property
    def count(self) -> ir.Expr:
        return ir.op(ops.COUNT, t.NUMBER, read(self.slot, NUMBERS))

    @property
    def every_row(self) -> ir.Expr:
        """Their places, from 0."""
        return ir.op(ops.TIMES, NUMBERS, self.count)

    def kind(self, row: ir.Expr) -> ir.Expr:
        return ir.op(ops.LOOKUP, t.NUMBER, read(self.slot, NUMBERS), row)

    def age(self, row: ir.Expr) -> ir.Expr:
        return ir.op(ops.LOOKUP, t.NUMBER, self.ages, row)

    def place_of(self, age: ir.Expr) -> ir.Expr:
        """-1 if that row has gone."""
        return ir.op(
            ops.OFFSET, t.NUMBER, ir.op(ops.POSITION, t.NUMBER, age, self.ages), number(-1)
        )

    def cells(self, row: ir.Expr, column: int) -> ir.Expr:
        kind = (t.CARDS if column == abilities.CARDS else NUMBERS).listed
        return ir.op(ops.LOOKUP, kind, read(self.slot + column, kind.listed), row)

    def value(self, row: ir.Expr, cell: Cell) -> ir.Expr:
        listed = cell.type if cell.type.depth else cell.type.listed
        held = ir.op(ops.LOOKUP, listed, self.cells(row, cell.column), number(cell.place))
        return held if cell.type.depth else ir.op(ops.FIRST, cell.type, held, ir.blank(cell.type))

    def add(self, span: Span, kind: int, row: NewRow) -> ir.Statement:
        cards = ir.op(ops.LIST, t.CARDS.listed, *row.cards)
        others = ir.op(ops.LIST, NUMBERS.listed, *row.others)
        return ir.Do(span, ops.ADD_ROW, (number(self.slot), number(kind), cards, others))

    def drop(self, span: Span, age: ir.Expr) -> ir.Statement:
        return ir.Do(span, ops.DROP_ROW, (number(self.slot), age))

    def keep(self, span: Span, count: ir.Expr) -> ir.Statement:
        return ir.Do(span, ops.KEEP_ROWS, (number(self.slot), count))

    def for_each(self, span: Span, age: ir.Local, row: ir.Local, body: ir.Block) -> ir.Statement:
        """Oldest first. The body may drop rows, and those that it adds are left out."""
        is_there = ir.op(ops.AT_LEAST, t.TRUTH, row, number(0))
        return ir.For(span, age, self.ages, [
            ir.Assign(span, row, self.place_of(age)),
            ir.If(span, is_there, body),
        ])  # fmt: skip


#: The first cells of every lasting row.
SOURCE = Cell(abilities.SOURCE, t.CARD)
SUBJECT = Cell(abilities.SUBJECT, t.CARD)
SEAT = Cell(abilities.SEAT, t.SEAT)
TURN = Cell(abilities.TURN, t.NUMBER)


TURN_ENDS, NEXT_STARTS, NEXT_ENDS = "the turn ends", "my next turn starts", "my next turn ends"


def lasting_row(source: ir.Expr, seat: ir.Expr) -> NewRow:
    row = NewRow()
    for value, kind in ((source, t.CARD), (seat, t.SEAT)):
        row.keep(value if value.type == kind else ir.blank(kind))
    row.keep(ir.op(ops.TURN_NUMBER, t.NUMBER))
    return row


def is_next_turn(ledger: Ledger, row: ir.Expr, player: ir.Expr) -> ir.Expr:
    """Whether this turn of that player is a later one of the seat that made the lasting row."""
    is_later = ir.op(ops.LESS, t.TRUTH, ledger.value(row, TURN), ir.op(ops.TURN_NUMBER, t.NUMBER))
    return all_of(same(ledger.value(row, SEAT), player), is_later)


@frozen(eq=False)
class Captured:
    """One lowering of a line that makes lasting rows: what its block takes along."""

    kind: int
    rule: str
    caller: Span | None
    names: Mapping[str, Cell | ir.Const]
    declared: Mapping[str, Symbol]
    #: The card whose leaving it waits for.
    anchor: Cell | None = None

    def restored(
        self, span: Span, ledger: Ledger, row: ir.Expr
    ) -> tuple[dict[str, ir.Expr], ir.Block]:
        """The names with their values, and the lines that fetch those."""
        names: dict[str, ir.Expr] = {}
        lines = ir.Block()
        for name, held in self.names.items():
            if isinstance(held, Cell):
                names[name] = local = ir.Local(held.type)
                lines.append(ir.Assign(span, local, ledger.value(row, held)))
            else:
                names[name] = held
        return names, lines


@define
class Meetings(Generic[_T]):
    """Kinds of row and their readers both turn up as rules are lowered, in any order. This hands
    each kind to each reader that has the same key."""

    _kinds: dict[object, list[_T]] = Factory(dict)
    _readers: dict[object, list[Callable[[_T], None]]] = Factory(dict)

    def add(self, key: object, kind: _T) -> None:
        self._kinds.setdefault(key, []).append(kind)
        for reader in [*self._readers.get(key, ())]:
            reader(kind)

    def for_each(self, key: object, reader: Callable[[_T], None]) -> None:
        self._readers.setdefault(key, []).append(reader)
        for kind in [*self._kinds.get(key, ())]:
            reader(kind)
