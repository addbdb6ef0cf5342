"""Reading a card's or a seat's figure: as it is printed, as changes make it, or as it last was."""

from attrs import evolve

from cardwright import ir
from cardwright.check.ability_table import ACTING, Reading, type_of
from cardwright.check.conversions import lookup, slot_of
from cardwright.check.ledgers import read
from cardwright.check.scope import Checker
from cardwright.engine import values as t
from cardwright.ir import operations as ops


def value(checker: Checker, subject: ir.Expr, reading: Reading) -> ir.Expr:
    """What a rule gets. While a card's `leaves` triggers run, that is its last value."""
    if rule := checker.abilities.last_values.get(reading):
        return ir.Call(rule, (subject,), rule.result)
    return current(checker, subject, reading)


def current(checker: Checker, subject: ir.Expr, reading: Reading) -> ir.Expr:
    if rule := checker.abilities.figures.get(reading):
        return ir.Call(rule, (subject,), rule.result)
    return unchanged(checker, subject, reading)


def unchanged(checker: Checker, subject: ir.Expr, reading: Reading) -> ir.Expr:
    """What is printed on the face that the card shows, or what was put into the variable."""
    name, kind, known = reading.name, type_of(checker.components, reading), checker.layout.abilities
    is_printed = name in ("name", "type", ACTING) or name in checker.layout.fields
    if reading.of == t.CARD and name == "owner":
        return lookup(checker.table("owners"), ir.op(ops.ZONE_OF, t.ZONE, subject), t.SEAT)
    if reading.of == t.SEAT or not is_printed:
        return ir.op(ops.VARIABLE, kind, slot_of(checker.components.variables[name], subject))
    if known.shown is None or known.acting is None:
        return lookup(checker.table(f"card {'name' if name == ACTING else name}"), subject, kind)
    if name in ("name", ACTING):
        return read(known.shown if name == "name" else known.acting, kind, subject)
    face = value(checker, subject, Reading("name", t.CARD))
    return lookup(checker.table(f"face {name}"), face, kind)


def acting_face(checker: Checker, card: ir.Expr) -> ir.Expr:
    """The face whose blocks the card has now."""
    return value(checker, card, Reading(ACTING, t.CARD))


def without_changes(checker: Checker, figure: ir.Expr) -> ir.Expr:
    """The same reading, or the same list of readings, with no change counted."""
    table = checker.abilities
    if isinstance(figure, ir.Each) and figure.result is ir.Fold.LIST:
        return evolve(figure, value=without_changes(checker, figure.value))
    if isinstance(figure, ir.Call):
        for reading, rule in (*table.figures.items(), *table.last_values.items()):
            if rule is figure.rule:
                return unchanged(checker, figure.operands[0], reading)
    return figure


def lies_open(checker: Checker, card: ir.Expr) -> ir.Expr:
    """Whether it is in a zone that everybody sees."""
    layout = checker.layout
    is_open = ir.Const(tuple(sees == layout.everyone for sees in layout.sees), t.NOTHING)
    return lookup(is_open, ir.op(ops.ZONE_OF, t.ZONE, card), t.TRUTH)
