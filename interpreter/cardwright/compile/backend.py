"""Turns rules into Python functions as they are needed, and links them for the engine.

A rule has up to three forms. `direct` is an ordinary function, for a rule that cannot pause.
`framed` takes a frame, and can. `quiet` fires no trigger and stops at a question, for trials.
"""

import ast
from collections import deque
from collections.abc import Callable
from functools import cache, partial
from itertools import count
from threading import RLock
from typing import Any

from cardwright.check import ir
from cardwright.check.program import Program
from cardwright.compile import templates
from cardwright.compile.blocks import Blocks
from cardwright.compile.costs import Costs, is_leaf, surely_compiles
from cardwright.compile.expressions import ExpressionWriter, name_of
from cardwright.compile.operations import NAMES
from cardwright.compile.simplify import Simplifier
from cardwright.compile.statements import StatementWriter
from cardwright.diagnostics import Span, failure
from cardwright.engine import flow
from cardwright.engine.cards import mask_of
from cardwright.engine.code import GENERATED, Block, Code, Function, Mark
from cardwright.engine.position import Position
from cardwright.engine.values import NOTHING

#: A rule this light, with no loop or call, is covered by what its caller is charged.
_FREE_WEIGHT = 60


class Backend:
    def __init__(self, program: Program, traced: bool) -> None:
        """With `traced`, every line reports to the position's `watch`."""
        self.layout, self.traced, self.code = program.layout, traced, Code()
        self.room_for_moves = 20_000
        self.has_groups = bool(program.groups)
        self.costs = Costs(program.abandons, len(program.layout.names), inlines=not traced)
        self.simplify = Simplifier(self.layout, self.costs, inlines=not traced)
        self._globals: dict[str, Any] = dict(NAMES)
        self._shared: dict[int, str] = {}
        self._functions: dict[tuple[ir.Rule, str], str] = {}
        self._lines: dict[tuple[int, str, int], int] = {}
        self._numbers = count()
        self._to_write: deque[Callable[[], object]] = deque()
        self._written: list[ast.stmt] = []
        self._to_link: list[Callable[[], object]] = []
        self._lock = RLock()
        self._program = program
        self._settle_sight(program)
        # Checking a game needs no code, so where nothing can go wrong it waits for the first start.
        if not surely_compiles([*program.entries.values(), *program.domains.values()]):
            self.link()

    def _settle_sight(self, program: Program) -> None:
        layout, code = self.layout, self.code
        self.line_of(program.components.book.header.span, "")
        for rule, places in program.sights:
            seats = self.compiled(rule)
            for kind, number, owner in places:
                seeing = flow.evaluate(Position(layout, code), seats, owner)
                mask = layout.everyone if len({*seeing} - {0}) == layout.seats else mask_of(seeing)
                (layout.sees if kind == "zone" else layout.slot_sees)[number] = mask
        layout.finish()

    def link(self) -> None:
        """Compiles what the engine starts from, and all that it leads to."""
        with self._lock:
            self.code.domains = {
                name: self.compiled(x) for name, x in self._program.domains.items()
            }
            self.code.entries = {
                name: self.compiled(rule, "framed" if name in ("setup", "play") else "direct")
                for name, rule in self._program.entries.items()
            }

    def compiled(self, rule: ir.Rule, form: str = "direct") -> Function:
        return self._build(self.function(rule, form))

    def lazily(self, write: Callable[[str], None]) -> Function:
        """A function that is written, under the name it is given, when it is first called."""

        @cache
        def build() -> Function:
            with self._lock:
                self.later(partial(write, name := self.fresh("lazy")))
                return self._build(name)

        return lambda *values: build()(*values)

    def _build(self, name: str) -> Function:
        try:
            while self._to_write:
                self._to_write.popleft()()
            module, self._written = ast.Module(self._written, []), []
            exec(compile(module, GENERATED, "exec"), self._globals)
        except (SyntaxError, RecursionError) as error:
            mark = self.code.marks[(getattr(error, "lineno", 0) or 0) - 1]
            hint = "move the inner part to an effect or a define"
            raise failure(
                "there are too many loops and choices within one another here", mark.span, hint
            ) from None
        while self._to_link:
            self._to_link.pop()()
        return self._globals[name]  # type: ignore[no-any-return]

    # What the writers call on

    def fresh(self, prefix: str) -> str:
        return f"{prefix}{next(self._numbers)}"

    def line_of(self, span: Span, rule: str, caller: Mark | None = None) -> int:
        key = id(span), rule, id(caller)
        if key not in self._lines:
            self.code.marks.append(Mark(span, rule, caller=caller))
            self._lines[key] = len(self.code.marks)
        return self._lines[key]

    def share(self, value: Any) -> str:
        """The global name under which generated code finds this object."""
        if id(value) not in self._shared:
            name = self._shared[id(value)] = self.fresh("shared")
            self._globals[name] = value
        return self._shared[id(value)]

    def later(self, write: Callable[[], object]) -> None:
        self._to_write.append(write)

    def define(self, name: str, parameters: list[str], writer: ExpressionWriter) -> None:
        self._written.append(templates.function(name, parameters, writer.body, writer.line))

    def once_defined(self, name: str, use: Callable[[Function], object]) -> None:
        self._to_link.append(lambda: use(self._globals[name]))

    def describe(self, name: str, block: Block) -> None:
        self.once_defined(name, lambda function: self.code.blocks.update({function: block}))

    def function(self, rule: ir.Rule, form: str) -> str:
        while form != "commit" and (inner := self._only_runs(rule)):
            rule = inner
        if (rule, form) not in self._functions:
            name = self._functions[rule, form] = self.fresh(form)
            self.later(partial(self._write, rule, form, name))
        return self._functions[rule, form]

    def functions(self, rules: dict[int, ir.Rule], form: str) -> str:
        table: dict[int, Function] = {}
        for key, rule in rules.items():
            self.once_defined(self.function(rule, form), partial(table.__setitem__, key))
        return self.share(table)

    def _only_runs(self, rule: ir.Rule) -> ir.Rule | None:
        """The rule that this glue does nothing but hand on to."""
        match rule.body:
            case [ir.Invoke(_, {0: inner}, operands, None, "" | "action") as call] if (
                not rule.name and operands == rule.parameters and not self.costs.is_action(call)
            ):
                return inner
        return None

    def _write(self, rule: ir.Rule, form: str, name: str) -> None:
        if form == "framed" and (self.costs.needs_frames(rule) or not rule.parameters):
            Blocks(self, rule, name)
            return
        writer = StatementWriter(self, rule.name, rule.span, quiet=form == "quiet")
        if form in ("framed", "commit"):
            pattern = "F(s, *f[2:])\nreturn f[1]" if form == "framed" else "return commit(s, F, f)"
            writer.rule = ""
            writer.at(rule.span)
            writer.write(pattern, F=self.function(rule, "direct" if form == "framed" else "quiet"))
            self.define(name, ["s", "f"], writer)
            self.describe(
                name, Block(tuple(x.type for x in rule.parameters), Mark(rule.span, rule.name))
            )
            return
        writer.pure, writer.heading = rule.result != NOTHING, rule.span
        weight = self.costs.weight(rule.body)
        if weight > _FREE_WEIGHT or not is_leaf(rule.body):
            writer.spend(writer.constant(weight))
        writer.statements(rule.body)
        self.define(name, ["s", *map(name_of, rule.parameters)], writer)
