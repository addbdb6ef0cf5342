"""The Python module that a game is compiled into, as it is being written.

The writers ask it for names: of shared objects, and of other rules' functions. A function that is
asked for is written later, by the `write_rule` that the back end supplies, so the writers need not
import one another.
"""

import ast
from collections import deque
from collections.abc import Callable
from enum import StrEnum, auto
from functools import cache, partial
from itertools import count
from threading import RLock
from typing import Any

from cardwright import ir
from cardwright.compile import templates
from cardwright.compile.builds import Build
from cardwright.compile.costs import Costs
from cardwright.compile.runtime import NAMES
from cardwright.compile.simplify import Simplifier
from cardwright.diagnostics import Span, failure
from cardwright.engine.code import GENERATED, SOURCES, Block, Code, Function, Mark
from cardwright.ir.properties import Part


class Form(StrEnum):
    """What a rule can be compiled as."""

    #: An ordinary function, for a rule that cannot pause.
    DIRECT = auto()
    #: A function of a frame, which can pause.
    FRAMED = auto()
    #: For trials: it fires no trigger, and stops at a question.
    QUIET = auto()
    #: The frame that carries out a `together`, once its `before` triggers have run.
    COMMIT = auto()


class Module:
    def __init__(
        self,
        program: ir.Program,
        build: Build,
        write_rule: Callable[["Module", ir.Rule, Form, str], None],
    ) -> None:
        self.layout, self.build, self.code = program.layout, build, Code()
        #: The lines of the bans on positions.
        self.positions = program.entries["positions"].body if "positions" in program.entries else []
        self.has_groups = bool(program.groups)
        self.code.group_luck = _luck_slots([group.body for group in program.groups])
        #: How many more moves may be made once, for all states to share.
        self.room_for_moves = 20_000 if build.optimises else 0
        self.costs = Costs(program.abandons, len(program.layout.names), build)
        self.simplify = Simplifier(self.layout, self.costs, build)
        #: The order of moves follows from the lines as the fast build has them, in every build.
        self.simplify_fully = self.simplify
        if build is not Build.FAST:
            self.simplify_fully = Simplifier(self.layout, self.costs, Build.FAST)
        #: Where a trial meets something hidden can depend on how its lines are rewritten. So every
        #: build takes its trials from the fast one.
        self.for_trials: Module = self
        self.lock = RLock()
        self._write_rule = write_rule
        self._globals: dict[str, Any] = {**NAMES, SOURCES: {}}
        self._shared: dict[int, str] = {}
        self._functions: dict[tuple[ir.Rule, Form], str] = {}
        self._lines: dict[tuple[int, str, int], int] = {}
        self._numbers = count()
        self._to_write: deque[Callable[[], object]] = deque()
        self._written: list[ast.stmt] = []
        self._to_link: list[Callable[[], object]] = []

    def compiled(self, rule: ir.Rule, form: Form = Form.DIRECT) -> Function:
        with self.lock:
            return self._build(self.function(rule, form))

    def lazily(self, write: Callable[[str], None]) -> Function:
        """A function that is written, under the name it is given, when it is first called."""

        @cache
        def build() -> Function:
            with self.lock:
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

    def define(self, name: str, parameters: list[str], body: list[ast.stmt], line: int) -> None:
        self._written.append(templates.function(name, parameters, body, line))
        self._globals[SOURCES][name] = self._written[-1]

    def once_defined(self, name: str, use: Callable[[Function], object]) -> None:
        self._to_link.append(lambda: use(self._globals[name]))

    def describe(self, name: str, block: Block) -> None:
        self.once_defined(name, lambda function: self.code.blocks.update({function: block}))

    def function(self, rule: ir.Rule, form: Form) -> str:
        while form is not Form.COMMIT and self.build.optimises and (inner := self._only_runs(rule)):
            rule = inner
        if (rule, form) not in self._functions:
            name = self._functions[rule, form] = self.fresh(form)
            self.later(partial(self._write_rule, self, rule, form, name))
        return self._functions[rule, form]

    def functions(self, rules: dict[int, ir.Rule], form: Form) -> str:
        table: dict[int, Function] = {}
        for key, rule in rules.items():
            self.once_defined(self.function(rule, form), partial(table.__setitem__, key))
        return self.share(table)

    def _only_runs(self, rule: ir.Rule) -> ir.Rule | None:
        """The rule that this glue does nothing but hand on to."""
        match rule.body:
            case [
                ir.Invoke(_, {0: inner}, operands, None, ir.Manner.PLAIN | ir.Manner.ACTION) as call
            ] if not rule.name and operands == rule.parameters and not self.costs.is_action(call):
                return inner
        return None


def _luck_slots(bodies: list[ir.Block]) -> frozenset[int]:
    slots = (
        node.operands[-1]
        for node in ir.reach(bodies, (ir.Triggers,))
        if isinstance(node, ir.Op | ir.Do) and Part.CHANCE in node.operation.writes
    )
    return frozenset(slot.value for slot in slots if isinstance(slot, ir.Const))
