"""Writes statements that cannot pause, as ordinary Python."""

import ast
from typing import assert_never

from cardwright import ir
from cardwright.compile import card_moves
from cardwright.compile.builds import Build
from cardwright.compile.expressions import ExpressionWriter, detached, name_of
from cardwright.compile.module import Form
from cardwright.diagnostics import Span
from cardwright.engine.code import Mark, MarkKind
from cardwright.ir import operations as ops
from cardwright.ir.properties import Cost


class StatementWriter(ExpressionWriter):
    #: How the function hands back: in a block of a pausing rule, it is `return up`.
    leave = "return"
    #: It only works out values, so a list may be a zone's own.
    pure = False
    #: The line of a trigger's or a ban's condition, which is tested and not carried out.
    heading: Span | None = None
    _loops = 0

    def statements(self, statements: ir.Block) -> None:
        for statement in statements:
            self.statement(statement)

    def trace(self, span: Span, kind: MarkKind) -> None:
        if self.module.build is Build.TRACED and self.rule:
            self.write("if s.watch: s.watch(M)", M=self.constant(Mark(span, self.rule, kind)))

    def statement(self, node: ir.Statement) -> None:
        self.at(node.span)
        is_charge = isinstance(node, ir.Do) and node.operation is ops.SPEND
        if not isinstance(node, ir.Triggers | ir.Happens) and not is_charge:
            is_test = self.pure or node.span is self.heading
            self.trace(node.span, MarkKind.TEST if is_test else MarkKind.LINE)
        match node:
            case ir.Assign(_, local, value):
                self.write(
                    "X = V",
                    X=name_of(local),
                    V=self.value(value) if self.pure else self.emit_copy(value),
                )
            case ir.Do():
                self._do(node)
            case ir.If():
                self._if(node)
            case ir.For(_, item, items, body):
                items = self.module.simplify(items)
                tree = self.charged(items if self.pure else detached(items), body)
                with self.inside("for X in A: BODY", X=name_of(item), A=tree):
                    self._loop(body)
            case ir.Loop(_, body):
                with self.inside("while True: BODY"):
                    self.spend(self.constant(10 + self.module.costs.weight(body)))
                    self._loop(body)
            case ir.Break():
                self.write("break" if self._loops else self.leave)
            case ir.Return(_, value):
                self.write("return V", V=self.value(value)) if value else self.write(self.leave)
            case ir.Invoke():
                self._invoke(node)
            case ir.Triggers(_, body):
                self.statements([] if self.quiet else body)
            case ir.Happens() if not (self.quiet and self.module.has_groups):
                pass
            case ir.Happens():
                stages = [
                    self.name(self.module.function(rule, Form.FRAMED))
                    if rule
                    else self.constant(None)
                    for rule in (node.before, node.after)
                ]
                self.write(
                    "if s.noted is not None: s.noted.append((ALL,))",
                    ALL=stages + self.operands(node),
                )
            case ir.Require():
                self.refuse_unless(node)
            case ir.Ask():
                self.write("raise Unforeseeable")
            case _:
                assert_never(node)

    def operands(self, node: ir.Invoke | ir.Happens | ir.Do) -> list[ast.expr]:
        return [self.emit_copy(operand) for operand in node.operands]

    def refuse_unless(self, node: ir.Require) -> None:
        with self.inside("if not A: BODY", A=self.value(node.test)):
            mark = self.constant(Mark(node.span, self.rule, MarkKind.REFUSAL))
            self.write("raise Refused(M, ALL)", M=mark, ALL=self.message(node.reason))

    def message(self, message: ir.Message) -> list[ast.expr]:
        values = self.tree("[ALL]", ALL=[self.emit_copy(operand) for operand in message.operands])
        return [self.constant(message.template), values]

    def _loop(self, body: ir.Block) -> None:
        self._loops += 1
        self.statements(body)
        self._loops -= 1

    def _do(self, node: ir.Do) -> None:
        optimises = self.module.build.optimises
        left = card_moves.write_quickly(self, node) if optimises else node
        if left is None or not left.operation.python:
            return
        operation, operands = left.operation, left.operands
        trees = [(self.emit_copy if operation.shares else self.value)(x) for x in operands]
        is_each = operation.cost is Cost.CHANGE_EACH and operands[0].type.depth
        if is_each and not self.is_short(operands[0]):
            trees[0], weight = self.in_temporary(trees[0]), self.module.costs.weight(left)
            self.spend(self.tree("len(A) * B", A=trees[0], B=self.constant(weight)))
        pattern = operation.python
        if not optimises:
            pattern = card_moves.GENERAL.get(operation, pattern)
        self.write(pattern, **self.holes(pattern, trees))

    def _if(self, node: ir.If) -> None:
        test = self.module.simplify(node.test)
        if isinstance(test, ir.Const):
            return self.statements(node.body if test.value else node.otherwise)
        tree = self.emit(test)
        with self.aside() as body:
            self.statements(node.body)
        with self.aside() as otherwise:
            self.statements(node.otherwise)
        return self.write(
            "if A: BODY\nelse: OTHER" if otherwise else "if A: BODY",
            A=tree,
            BODY=body,
            OTHER=otherwise,
        )

    def _write_out(self, node: ir.Invoke) -> None:
        rule, outer = node.rules[0], (self.rule, self.caller, self.aliases)
        aliases = self.aliases.copy()
        for parameter, operand in zip(rule.parameters, node.operands, strict=True):
            if not isinstance(operand, ir.Const | ir.Local):
                self.write("X = V", X=name_of(parameter), V=self.emit_copy(operand))
            elif operand is not parameter:
                aliases[parameter] = operand
        self.rule, self.caller = rule.name, self.module.code.marks[self.line - 1]
        self.aliases = aliases
        self.statements(rule.body)
        self.rule, self.caller, self.aliases = outer

    def _invoke(self, node: ir.Invoke) -> None:
        module, is_probe = self.module, node.manner is ir.Manner.PROBE
        if module.costs.is_inlined(node):
            self._write_out(node)
            return
        form = Form.QUIET if self.quiet or is_probe else Form.DIRECT
        change = node.rules[0].body[0] if is_probe and module.build.optimises else None
        operands = self.operands(node)
        if isinstance(change, ir.Do) and change.operation is ops.MOVE:
            self.write("probe_move(s, ALL)", ALL=self.operands(change))
        elif node.key:
            table, found = module.functions(node.rules, form), module.fresh("t")
            pattern = "F = A.get(K)\nif F: F(s, ALL)"
            self.write(pattern, F=found, A=table, K=self.value(node.key), ALL=operands)
        else:
            self.write(_call_in(node.manner), F=module.function(node.rules[0], form), ALL=operands)


def _call_in(manner: ir.Manner) -> str:
    match manner:
        case ir.Manner.PLAIN | ir.Manner.ACTION:
            return "F(s, ALL)"
        case ir.Manner.PROBE:
            return "probe(s, F, ALL)"
        case ir.Manner.TOGETHER:
            return "group_quietly(s, F, ALL)"
        case _:
            assert_never(manner)
