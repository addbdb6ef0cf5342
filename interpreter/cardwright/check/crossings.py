"""`enters` and `leaves`: a card's crossing from one stay to the next.

The crossings of one statement are a batch. As it opens, the cards that may move are noted with
their figures. As the outermost batch closes, those whose stays have ended fire their triggers, all
of them seeing the others go. Meanwhile a card that has left reads as it was noted.
"""

from collections.abc import Sequence

from cardwright import ir
from cardwright.check import events, face_down, live_values
from cardwright.check.ability_table import AbilityTable
from cardwright.check.conversions import filtered, flattened, mapped
from cardwright.check.ledgers import NUMBERS, Cell, NewRow, all_of, appended, number, read, same
from cardwright.check.scope import Checker, Scope
from cardwright.diagnostics import Span
from cardwright.engine import abilities
from cardwright.engine import values as t
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n

#: The first cells of a noted card's row. Its figures follow, if it lay in the open.
_CARD, _CAUSE = Cell(0, t.CARD), Cell(1, t.CARD)
_ACTOR, _SOURCE, _FACE, _AGE, _IS_OPEN = (
    Cell(place, kind) for place, kind in enumerate((t.SEAT, t.ZONE, t.NAME, t.NUMBER, t.TRUTH))
)
_VALUES = (t.CARD, t.ZONE, t.ZONE)
_MOVERS = ("move", "attach", "call", "run", "vanish")


def opening(scope: Scope, span: Span, cards: ir.Expr) -> ir.Block:
    table = scope.checker.abilities
    if not table.features.crossings:
        return []
    listed = cards if cards.type.depth else ir.op(ops.LIST, t.CARDS, cards)
    return [ir.invoke(span, table.open_batch, scope.actor, scope.cause, listed)]


def closing(checker: Checker, span: Span) -> ir.Block:
    table = checker.abilities
    if not table.features.crossings:
        return []
    fewer = ir.op(ops.OFFSET, t.NUMBER, read(table.open_batches, t.NUMBER), number(-1))
    return resuming(table, span, fewer)


def resuming(table: AbilityTable, span: Span, batches: ir.Expr) -> ir.Block:
    """From here on so many batches are open. If that is none, their triggers fire."""
    is_due = all_of(same(read(table.open_batches, t.NUMBER), number(0)), table.leaving.count)
    fire = ir.Triggers(span, [ir.If(span, is_due, [ir.invoke(span, table.fire_crossings)])])
    return [ir.Do(span, ops.SET, (number(table.open_batches), batches)), fire]


def interlude(checker: Checker, span: Span) -> tuple[ir.Block, ir.Block]:
    """What goes before and after a turn or an `act`, which no batch may hold up."""
    table, held = checker.abilities, ir.Local(t.NUMBER)
    if not table.features.crossings:
        return [], []
    save = ir.Assign(span, held, read(table.open_batches, t.NUMBER))
    restore = ir.Do(span, ops.SET, (number(table.open_batches), held))
    return [save, *resuming(table, span, number(0))], [restore]


def is_one_batch(scope: Scope, items: ir.Expr, body: n.Block) -> bool:
    """Of a loop: whether it goes over cards, and may move some."""
    if not scope.checker.abilities.features.crossings or scope.answers is not None:
        return False
    commands = (each for each in n.walk(body) if isinstance(each, n.Command))
    return items.type == t.CARDS and any(each.words.startswith(_MOVERS) for each in commands)


def fill(checker: Checker) -> None:
    if checker.abilities.features.crossings:
        _fill_last_values(checker, _fill_opening(checker))
        _fill_firing(checker)


def _fill_opening(checker: Checker) -> list[Cell]:
    """Gives the cells of the figures."""
    table, span = checker.abilities, checker.abilities.span
    actor, cause, cards = table.open_batch.parameters
    card, row, ledger = ir.Local(t.CARD), ir.Local(t.NUMBER), table.leaving

    def noted(is_open: ir.Expr) -> NewRow:
        new = NewRow()
        zone, face = ir.op(ops.ZONE_OF, t.ZONE, card), live_values.acting_face(checker, card)
        for value in (card, cause, actor, zone, face, table.age_of(card), is_open):
            new.keep(value)
        return new

    in_full = noted(ir.YES)
    cells = [in_full.keep(live_values.value(checker, card, each)) for each in table.last_values]
    note = ir.If(
        span,
        live_values.lies_open(checker, card),
        [ledger.add(span, 0, in_full)],
        [ledger.add(span, 0, noted(ir.NO))],
    )
    is_noted = ir.Each(
        ir.Fold.ANY, row, ledger.every_row, same(ledger.value(row, _CARD), card), row, t.TRUTH
    )
    carried = flattened(mapped(cards, lambda host: ir.op(ops.ATTACHED, t.CARDS, host)))
    more = ir.op(ops.OFFSET, t.NUMBER, read(table.open_batches, t.NUMBER), number(1))
    table.open_batch.body = [
        ir.Do(span, ops.SET, (number(table.open_batches), more)),
        ir.For(span, card, appended(cards, carried), [
            ir.If(span, all_of(card, ir.negated(is_noted)), [note]),
        ]),
    ]  # fmt: skip
    return cells


def _fill_last_values(checker: Checker, cells: Sequence[Cell]) -> None:
    """A row of `left` speaks for its card until that card's next stay ends too."""
    table, span, ledger = checker.abilities, checker.abilities.span, checker.abilities.left
    for (reading, rule), cell in zip(table.last_values.items(), cells, strict=True):
        (card,), row = rule.parameters, ir.Local(t.NUMBER)
        is_its = all_of(
            same(ledger.value(row, _CARD), card),
            ledger.value(row, _IS_OPEN),
            table.has_stayed(card, ledger.age(row)),
        )
        found = ir.If(span, is_its, [ir.Return(span, ledger.value(row, cell))])
        search = ir.For(span, row, ledger.every_row, [found])
        current = live_values.current(checker, card, reading)
        searching = ir.Rule("", span, (card,), [search, ir.Return(span, current)], rule.result)
        last = ir.Call(searching, (card,), rule.result)
        rule.body = [ir.Return(span, ir.op(ops.IF, rule.result, ledger.count, last, current))]


def _fill_firing(checker: Checker) -> None:
    table, span = checker.abilities, checker.abilities.span
    leaving, left = table.leaving, table.left
    began, earlier, row = (ir.Local(t.NUMBER) for _ in range(3))
    has_crossed = ir.op(
        ops.MORE_THAN, t.TRUTH, table.age_of(leaving.value(row, _CARD)), leaving.value(row, _AGE)
    )
    cells = (leaving.cells(row, column) for column in (abilities.CARDS, abilities.OTHERS))
    carry_over = ir.Do(span, ops.ADD_ROW, (number(left.slot), number(0), *cells))
    body: ir.Block = [
        ir.Assign(span, began, table.clock),
        ir.Assign(span, earlier, left.count),
        ir.For(span, row, leaving.every_row, [ir.If(span, has_crossed, [carry_over])]),
        leaving.keep(span, number(0)),
    ]

    def named(value: ir.Expr) -> ir.Local:
        body.append(ir.Assign(span, local := ir.Local(value.type), value))
        return local

    crossed = named(filtered(left.every_row, lambda x: ir.op(ops.AT_LEAST, t.TRUTH, x, earlier)))
    actors, causes, cards, sources, faces = (
        named(mapped(crossed, lambda x, cell=cell: left.value(x, cell)))  # type: ignore[misc]
        for cell in (_ACTOR, _CAUSE, _CARD, _SOURCE, _FACE)
    )
    targets = named(mapped(cards, lambda card: ir.op(ops.ZONE_OF, t.ZONE, card)))

    def firing(name: str, zones: Sequence[ir.Expr], *listeners: ir.Expr) -> ir.Block:
        event, place = events.event(checker, name, _VALUES, span), ir.Local(t.NUMBER)
        columns = (actors, causes, cards, *zones)
        given = [ir.op(ops.LOOKUP, x.type.item, x, place) for x in columns]
        operands = (*given[:3], *(face_down.as_named(checker, zone) for zone in given[3:]))
        fire = event.recording(span, operands)
        fire += event.after_triggers(span, operands, began, *listeners)
        each = ir.op(ops.TIMES, NUMBERS, ir.op(ops.COUNT, t.NUMBER, cards))
        return [ir.For(span, place, each, [ir.If(span, operands[3], fire)])] if fire else []

    if "leaves" in table.features.crossings:
        others = named(ir.op(ops.WITHOUT, t.CARDS, ir.op(ops.LISTENERS_IN_ORDER, t.CARDS), cards))
        their_zones = mapped(others, lambda card: ir.op(ops.ZONE_OF, t.ZONE, card))
        their_faces = mapped(others, lambda card: live_values.acting_face(checker, card))
        pairs = (cards, others), (sources, their_zones), (faces, their_faces)
        listeners = [named(appended(*pair)) for pair in pairs]
        body += firing("leaves", (sources, targets), *listeners)
    body.append(left.keep(span, earlier))
    if "enters" in table.features.crossings:
        body += firing("enters", (targets, sources))
    table.fire_crossings.body = body
