"""Turns a program's rules into Python functions as needed, and links them for the engine."""

from functools import cache

from cardwright import ir
from cardwright.compile.blocks import Blocks
from cardwright.compile.builds import Build
from cardwright.compile.costs import is_leaf, surely_compiles
from cardwright.compile.expressions import name_of
from cardwright.compile.game_module import GameModule
from cardwright.compile.module import Form, Module
from cardwright.compile.statements import StatementWriter
from cardwright.engine import flow
from cardwright.engine.cards import mask_of
from cardwright.engine.code import Block, Function, Mark
from cardwright.engine.position import Position
from cardwright.engine.signals import Refused
from cardwright.engine.state import State
from cardwright.engine.values import NOTHING
from cardwright.ir.mixing import mark_mixed_moves

#: A rule this light, with no loop or call, is covered by what its caller is charged.
_FREE_WEIGHT = 60


class Backend:
    def __init__(self, program: ir.Program, build: Build) -> None:
        mark_mixed_moves(program)
        self._program, self._module = program, _module(program, build)
        self._code = self._module.code
        if build is not Build.FAST:
            self._module.for_trials = trials = _module(program, Build.FAST)
            trials.has_deep_loops = True
        self._code.formula = cache(self._formula)
        self._settle_sight()
        self._components = Position(program.layout, self._code)
        # Checking a game needs no code, so where nothing can go wrong it waits for the first start.
        if not surely_compiles([*program.entries.values(), *program.domains.values()]):
            self._module.has_deep_loops = True
            self._link()

    def state(self, seed: int, origin: object, begun: bool) -> State:
        """A new game, at its first decision or still before its set-up."""
        if not self._code.entries:
            self._link()
        position = self._components.copy()
        position.seed, position.origin = seed, origin
        if begun:
            flow.begin(position)
        return State(position)

    def compiled(self, rule: ir.Rule) -> Function:
        """For a rule that cannot pause."""
        self._module.has_deep_loops |= not surely_compiles([rule])
        return self._module.compiled(rule)

    def _formula(self, number: int) -> Function:
        """These are worked out on what a viewer knows, so like trials they are the fast build's."""
        rule = self._program.formulas[number]
        self._module.has_deep_loops |= not surely_compiles([rule])
        return self._module.for_trials.compiled(rule)

    def refusal(self, rule: ir.Rule, values: tuple[object, ...]) -> str | None:
        """Puts the values to a rule of `require` lines, before the set-up."""
        try:
            flow.evaluate(self._components.copy(), self.compiled(rule), *values)
        except Refused as refusal:
            return self._program.layout.say(refusal.template, refusal.values)
        return None

    def _settle_sight(self) -> None:
        layout = self._program.layout

        def audience(sight: ir.Sight, owner: int) -> int:
            seats = flow.evaluate(Position(layout, self._code), self.compiled(sight.rule), owner)
            return layout.everyone if len({*seats} - {0}) == layout.seats else mask_of(seats)

        for sight in self._program.sights:
            for zone, owner in sight.zones.items():
                layout.sees[zone] = audience(sight, owner)
            for slot, owner in sight.slots.items():
                layout.slot_sees[slot] = audience(sight, owner)
        layout.finish()

    def _link(self) -> None:
        """Compiles what the engine starts from, and all that it leads to."""
        module, program = self._module, self._program
        with module.lock:
            if "positions" in program.entries:
                self._code.positions_in_trials = module.for_trials.compiled(
                    program.entries["positions"]
                )
            self._code.domains = {name: module.compiled(x) for name, x in program.domains.items()}
            self._code.entries = {
                name: module.compiled(
                    rule, Form.FRAMED if name in ("setup", "play") else Form.DIRECT
                )
                for name, rule in program.entries.items()
            }


def _module(program: ir.Program, build: Build) -> GameModule:
    module = GameModule(program, build, _write)
    module.line_of(program.span, "")
    return module


def _write(module: Module, rule: ir.Rule, form: Form, name: str) -> None:
    if form is Form.FRAMED and (module.costs.needs_frames(rule) or not rule.parameters):
        Blocks(module, rule, name)
    elif form in (Form.FRAMED, Form.COMMIT):
        _write_frame_around(module, rule, form, name)
    else:
        writer = StatementWriter(module, rule.name, rule.span, quiet=form is Form.QUIET)
        writer.pure, writer.heading = rule.result != NOTHING, rule.span
        weight = module.costs.weight(rule.body)
        if weight > _FREE_WEIGHT or not is_leaf(rule.body):
            writer.spend(writer.constant(weight))
        writer.statements(rule.body)
        writer.define(name, ["s", *map(name_of, rule.parameters)])


def _write_frame_around(module: Module, rule: ir.Rule, form: Form, name: str) -> None:
    writer = StatementWriter(module, "", rule.span)
    if form is Form.COMMIT:
        writer.write("return commit(s, F, f)", F=module.function(rule, Form.QUIET))
    else:
        writer.write("F(s, *f[2:])\nreturn f[1]", F=module.function(rule, Form.DIRECT))
    writer.define(name, ["s", "f"])
    types = tuple(parameter.type for parameter in rule.parameters)
    module.describe(name, Block(types, Mark(rule.span, rule.name)))
