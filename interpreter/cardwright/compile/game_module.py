"""The module of a whole game, with what can be told only from all of its rules together."""

import ast
from collections.abc import Callable
from functools import cached_property

from cardwright import ir
from cardwright.compile.builds import Build
from cardwright.compile.deep_loops import with_shallow_loops
from cardwright.compile.module import Form, Module
from cardwright.ir.dependence import Dependence
from cardwright.ir.secret_flow import SecretFlow, TooIntricate


class GameModule(Module):
    def __init__(
        self,
        program: ir.Program,
        build: Build,
        write_rule: Callable[[Module, ir.Rule, Form, str], None],
    ) -> None:
        super().__init__(program, build, write_rule)
        self._entries = program.entries
        #: Until some rule may need it, no function is searched for deep loops.
        self.has_deep_loops = False

    def define(self, name: str, parameters: list[str], body: list[ast.stmt], line: int) -> None:
        if self.has_deep_loops:
            body = with_shallow_loops(parameters, body, self.fresh)
        super().define(name, parameters, body, line)

    def in_public(self, ask: ir.Ask) -> tuple[bool, ...] | None:
        """Which of a question's values everyone may be told. None if it is itself a secret."""
        return self._questions.get(ask)

    @cached_property
    def _questions(self) -> dict[ir.Ask, tuple[bool, ...] | None]:
        """Bots never need this, so it waits until a seat reads another's answer."""
        layout = self.layout
        flow = SecretFlow(Dependence(layout, layout.sees, layout.slot_sees, is_wary=True))
        try:
            flow.follow([self._entries["setup"], self._entries["play"]])
        except TooIntricate:
            return {}
        return flow.questions
