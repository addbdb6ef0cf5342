"""The names that every rule of a game can use."""

from cardwright import ir
from cardwright.check.components import Components
from cardwright.diagnostics import Note, Report
from cardwright.engine import values as t
from cardwright.engine.layout import Per
from cardwright.ir import operations as ops
from cardwright.project.patches import Rulebook
from cardwright.syntax import nodes as n
from cardwright.syntax.foreign_syntax import STATEMENT_WORDS

#: No rule may be named like one of these. The list is closed: a function that is added later gives
#: way to a rule of that name, so that it breaks no rulebook.
_RESERVED_FUNCTIONS = (
    *("count", "sum", "any", "all", "top", "bottom", "first", "last", "min", "max", "highest"),
    *("lowest", "sorted", "unique", "reversed", "subsets", "matching", "position", "random"),
    *("number", "seat", "left", "right", "around"),
)


def values(components: Components) -> dict[str, ir.Expr]:
    layout = components.layout
    found: dict[str, ir.Expr] = {
        **components.constants.named,
        "seats": ir.Const(tuple(range(1, layout.seats + 1)), t.SEATS),
        "all_cards": ir.Const(tuple(range(1, len(layout.names))), t.CARDS),
        "active": ir.op(ops.ACTIVE, t.SEAT),
        "turn_number": ir.op(ops.TURN_NUMBER, t.NUMBER),
    }
    if not all(layout.start[1:]):
        card = ir.Local(t.CARD)
        in_a_zone = ir.op(ops.IS_IN_THE_GAME, t.TRUTH, card)
        found["all_cards"] = ir.Each(
            ir.Fold.LIST, card, found["all_cards"], in_a_zone, card, t.CARDS
        )
    for name, (written, zones) in components.zones.items():
        if written.number and not written.per:
            found[name] = ir.Const(tuple(zones), t.ZONE.listed)
        elif not written.per:
            found[name] = ir.Const(zones[0], t.ZONE)
    for name, variable in components.variables.items():
        if variable.per == Per.GAME and name not in components.rows:
            found[name] = ir.op(ops.VARIABLE, variable.type, ir.Const(variable.slot, t.NUMBER))
    return found | {
        name: ir.BAD for name, value in components.constants.named.items() if value is ir.BAD
    }


def routines(book: Rulebook, report: Report) -> dict[str, n.Routine]:
    found: dict[str, n.Routine] = {}
    for routine in book.all(n.Routine):
        name, span = routine.name.text, routine.name.span
        if routine.kind == "play":
            continue
        reserved = {
            "define": ("original", "move", "turn", "setup", *_RESERVED_FUNCTIONS),
            "effect": ("original", *_RESERVED_FUNCTIONS, *STATEMENT_WORDS),
            "action": ("setup",),
        }[routine.kind]
        if name in reserved:
            report.error(f'"{name}(...)" has a meaning already', span, "pick another name")
            book.broken.add(name)
        elif (first := found.setdefault(name, routine)) is routine:
            pass
        elif first.kind == routine.kind == "action":
            # They belong to different phases, and are one event.
            found[f"{name} {len(found)}"] = routine
        else:
            note = Note(f"the {first.kind} of that name", first.name.span)
            report.error(f'the name "{name}" is taken', span, "pick another", note)
    return found
