"""What a line of a rule can see and may do."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from attrs import Factory, define, evolve

from cardwright.check import ir
from cardwright.check.components import BUILT_IN_NAMES
from cardwright.diagnostics import Note, Span
from cardwright.engine import values as t
from cardwright.syntax import nodes as n

if TYPE_CHECKING:
    from cardwright.check.program import Program


@define
class Scope:
    program: Program
    #: The rule or card, as messages and recorded chance call it.
    rule: str
    #: The locals, and those of `me`, `this`, `it` and so on that have a meaning here.
    names: dict[str, ir.Expr] = Factory(dict)
    #: The card that is behind whatever this rule does.
    cause: ir.Expr = Factory(lambda: ir.blank(t.CARD))
    #: For a rule of the library: the designer's line that called it.
    caller: Span | None = None
    #: In a `define`: its answers. It may change nothing.
    answers: list[ir.Return] | None = None
    may_be_random: bool = False
    may_cancel: bool = False
    settable: frozenset[ir.Expr] = frozenset()
    #: Locals that hold cards from a zone that is not open, until they are moved or shown.
    concealed: set[ir.Expr] = Factory(set)
    #: What must still run on `stop`, and on `stop repeating` (None outside a loop).
    on_stop: tuple[ir.Statement, ...] = ()
    on_break: tuple[ir.Statement, ...] | None = None
    #: In a wrapper: the rule inside, and this one's arguments.
    original: tuple[n.Routine, tuple[ir.Expr, ...]] | None = None
    #: In `instead of`: the event, which now runs without triggers when it is called.
    instead_of: str = ""
    #: In an action that plays a card: the card's action, and the picks made for it.
    card_action: tuple[str, ir.Rule, tuple[ir.Expr, ...]] | None = None

    @property
    def me(self) -> ir.Expr:
        return self.names.get("me") or ir.blank(t.SEAT)

    def inner(self, **changes: Any) -> Scope:
        return evolve(self, **{"names": self.names.copy(), **changes})

    def bind(self, name: n.Name, value: ir.Expr) -> None:
        if name.text in BUILT_IN_NAMES and name.text not in ("players", "owner"):
            self.error(f'"{name.text}" is a built-in name', name.span, "pick another")
        self.names[name.text] = value

    def error(self, message: str, span: Span, hint: str = "") -> ir.Const:
        if span.source.library and self.caller:
            note = Note(f"in {self.rule}", span)
            self.program.report.error(
                f"{self.rule} cannot use these values", self.caller, message, note
            )
        else:
            self.program.report.error(message, span, hint)
        return ir.BAD

    def blame(self, span: Span) -> Span:
        """The designer's line that is behind this one."""
        return self.caller if span.source.library and self.caller else span
