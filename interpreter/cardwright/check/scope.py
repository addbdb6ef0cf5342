"""What a line of a rule can see and may do, and the core through which it is lowered.

Statements hold expressions, and expressions call defines that hold statements. So that the modules
need not import one another in a circle, each goes back up through the `Checker`'s two functions.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from attrs import Factory, define

from cardwright import ir, limits
from cardwright.check.components import BUILT_IN_NAMES, Components
from cardwright.check.context import Context
from cardwright.check.secrecy import Secrets
from cardwright.check.symbols import Symbol
from cardwright.diagnostics import Diagnostic, Note, Report, Span, failure
from cardwright.engine import values as t
from cardwright.project.bundled import library_homes
from cardwright.syntax import nodes as n


class Checker(Context):
    def __init__(
        self,
        components: Components,
        report: Report,
        optimises: bool,
        expression: Callable[[Scope, n.Expr, t.Type | None], ir.Expr],
        block: Callable[[Scope, n.Block], ir.Block],
    ) -> None:
        """Unless it `optimises`, every change is shown to all triggers and bans."""
        super().__init__(components, report)
        self.optimises, self.expression, self.block = optimises, expression, block


@define(slots=False)
class Scope:
    checker: Checker
    #: The rule or card, as messages and recorded chance call it.
    rule: str
    #: The locals, and those of `me`, `this`, `it` and so on that have a meaning here.
    names: dict[str, ir.Expr] = Factory(dict)
    #: The card that is behind whatever this rule does.
    cause: ir.Expr = Factory(lambda: ir.blank(t.CARD))
    #: The designer's line that called this rule.
    caller: Span | None = None
    #: The parameters that take their kinds from that call.
    inferred: tuple[ir.Expr, ...] = ()
    #: In a `define`: its answers. It may change nothing.
    answers: list[ir.Return] | None = None
    may_be_random: bool = False
    may_cancel: bool = False
    #: In what an action or a reaction does, after its leading lines.
    is_move: bool = False
    settable: frozenset[ir.Expr] = frozenset()
    secrets: Secrets = Factory(lambda self: Secrets(self.checker), takes_self=True)
    #: What must still run on `stop`, and on `stop repeating` (None outside a loop).
    on_stop: tuple[ir.Statement, ...] = ()
    on_break: tuple[ir.Statement, ...] | None = None
    #: In a reaction's own lines: what `abandon the action` does, to get past the reaction itself.
    on_abandon: tuple[ir.Statement, ...] = ()
    #: In a wrapper: the rule inside, and this one's arguments.
    original: tuple[n.Routine, tuple[ir.Expr, ...]] | None = None
    #: In `instead of`: the event, which now runs without triggers when it is called.
    instead_of: str = ""
    #: The declaration of each local that the designer named.
    declared: dict[str, Symbol] = Factory(dict)
    #: In an action that plays a card: the card's action, and the picks made for it.
    card_action: tuple[str, ir.Rule, tuple[ir.Expr, ...]] | None = None
    #: In such an action: the clock as it began, by which it is known which targets have left.
    began: ir.Expr | None = None
    #: In a trigger of an `until` block: the age of its lasting row.
    row_age: ir.Expr | None = None
    #: In a `would`: the seat behind the event, which is behind what takes its place too.
    acts_for: ir.Expr | None = None

    @property
    def actor(self) -> ir.Expr:
        """The seat behind the events that this rule raises."""
        return self.acts_for or self.me

    @property
    def me(self) -> ir.Expr:
        return self.names.get("me") or ir.blank(t.SEAT)

    def inner(self, **changes: Any) -> Scope:
        inner = object.__new__(Scope)
        vars(inner).update(vars(self), **{"names": self.names.copy(), **changes})
        return inner

    def block(self, statements: n.Block) -> ir.Block:
        return self.checker.block(self, statements)

    def luck(self) -> tuple[ir.Const, ir.Const]:
        """The operands that tell chance which rule draws, and which slot counts its draws."""
        name, slot = self.checker.luck_of(self.rule)
        return ir.Const(name, t.TEXT), ir.Const(slot, t.NUMBER)

    def bind(self, name: n.Name, value: ir.Expr) -> None:
        if name.text in BUILT_IN_NAMES and name.text not in ("players", "owner"):
            self.error(f'"{name.text}" is a built-in name', name.span, "pick another")
        self.names[name.text] = value
        self.declared = self.declared | {name.text: self.checker.symbols.declare_local(name)}
        if len(self.names) > limits.NAMES:
            hint = "split it into effects"
            raise failure(f"a rule can have at most {limits.NAMES} names in use", name.span, hint)

    def error(self, message: str, span: Span, hint: str = "", *notes: Note) -> ir.Const:
        game = self.checker.components.book.header.span.source
        is_misused = span.source is game and any(x.span == self.caller for x in notes)
        if self.caller and (span.source.library or (is_misused and self.caller.source is not game)):
            # However many of its lines fail, the designer has one call to mend.
            whose = "library" if span.source.library else "game"
            caller, note = self.caller, Note(f"in the {whose}'s {self.rule}", span)
            found = Diagnostic(f"{self.rule} does not work here: {message}", caller, "", (note,))
            self.checker.report.add_repeated(f"call {caller}", caller, lambda: found)
        else:
            self.checker.report.error(message, span, hint, *notes)
        return ir.BAD

    def missing(self, what: str, name: n.Name, known: Iterable[str], hint: str = "") -> ir.Const:
        """Reports a name that stands for nothing. If the library needs it, the game is at fault."""
        constants = self.checker.constants
        if name.span.source.library and self.caller:
            note = Note(f"the library's {self.rule} needs it here", name.span)
            hint = f'declare "{name.text}", or write a rule of your own for this'
            constants.missing(what, name.text, self.caller, (), hint, note)
        elif not hint and (home := self._home_in_library(name.text)):
            # All that one module would supply is mended by one line, so it is one error.
            hint = f'it is in the library: add "use {home}"'
            found = Diagnostic(f'there is {what} called "{name.text}"', name.span, hint)
            self.checker.report.add_repeated(hint, name.span, lambda: found)
        else:
            constants.missing(what, name.text, name.span, known, hint)
        return ir.BAD

    def _home_in_library(self, name: str) -> str | None:
        book, home = self.checker.components.book, library_homes().get(name)
        is_in_use = any(file.source.library and file.stem == home for file in book.files)
        return None if is_in_use or name in book.broken or name in book.removed else home

    def origin(self, value: ir.Expr) -> list[Note]:
        """Where a value got its kind, if that was in another rule."""
        if self.caller and value in self.inferred:
            return [Note(f"{self.rule} is given {value.type} here", self.caller)]
        return []

    def warn(self, message: str, span: Span, hint: str = "") -> None:
        # A block with a line left out says too little to warn by.
        if not span.source.library and not self.checker.components.book.broken:
            self.checker.report.warn(message, span, hint)

    def blame(self, span: Span) -> Span:
        """The designer's line that is behind this one."""
        return self.caller if span.source.library and self.caller else span
