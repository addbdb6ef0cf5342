"""Writes statements that cannot pause, as ordinary Python."""

import ast

from cardwright.check import ir
from cardwright.compile.expressions import ExpressionWriter, detached, name_of
from cardwright.compile.operations import CHANGES, QUICK_MOVE, QUICK_SWEEP
from cardwright.diagnostics import Span
from cardwright.engine.code import Mark

#: The changes that read their lists before they move any card.
_READ_AT_ONCE = ("move all", "reveal", "end")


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

    def trace(self, span: Span, kind: str) -> None:
        if self.backend.traced and self.rule:
            self.write("if s.watch: s.watch(M)", M=self.constant(Mark(span, self.rule, kind)))

    def statement(self, node: ir.Statement) -> None:
        self.at(node.span)
        if not isinstance(node, ir.Triggers | ir.Happens) and getattr(node, "name", "") != "spend":
            self.trace(node.span, "test" if self.pure or node.span is self.heading else "line")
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
                items = self.backend.simplify(items)
                tree = self.charged(items if self.pure else detached(items), body)
                with self.inside("for X in A: BODY", X=name_of(item), A=tree):
                    self._loop(body)
            case ir.Loop(_, body):
                with self.inside("while True: BODY"):
                    self.spend(self.constant(10 + self.backend.costs.weight(body)))
                    self._loop(body)
            case ir.Break():
                self.write("break" if self._loops else self.leave)
            case ir.Return(_, value):
                self.write("return V", V=self.value(value)) if value else self.write(self.leave)
            case ir.Invoke():
                self._invoke(node)
            case ir.Triggers(_, body):
                self.statements([] if self.quiet else body)
            case ir.Happens() if self.quiet and self.backend.has_groups:
                stages = [
                    self.name(self.backend.function(rule, "framed"))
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

    def operands(self, node: ir.Invoke | ir.Happens | ir.Do) -> list[ast.expr]:
        return [self.emit_copy(operand) for operand in node.operands]

    def refuse_unless(self, node: ir.Require) -> None:
        with self.inside("if not A: BODY", A=self.value(node.test)):
            mark = self.constant(Mark(node.span, self.rule, "refusal"))
            self.write("raise Refused(M, ALL)", M=mark, ALL=self.message(node.reason))

    def message(self, message: ir.Message) -> list[ast.expr]:
        values = self.tree("[ALL]", ALL=[self.emit_copy(operand) for operand in message.operands])
        return [self.constant(message.template), values]

    def _loop(self, body: ir.Block) -> None:
        self._loops += 1
        self.statements(body)
        self._loops -= 1

    def _do(self, node: ir.Do) -> None:
        if node.name == "pass" or (node.name == "move" and self._quick_move(*node.operands)):
            return
        match node:
            case ir.Do(span, "move all", (ir.Op("cards", (source,)) as cards, target)) if (
                self.is_short(cards)
            ):
                if self._quick_sweep(source, target):
                    return
                node = ir.Do(span, "move zone", (source, target))
        write = self.value if node.name in _READ_AT_ONCE else self.emit_copy
        trees = [write(operand) for operand in node.operands]
        if (
            node.name in _READ_AT_ONCE
            and not self.is_short(node.operands[0])
            and node.operands[0].type.depth
        ):
            trees[0] = self.in_temporary(trees[0])
            self.spend(
                self.tree(
                    "len(A) * B", A=trees[0], B=self.constant(self.backend.costs.weight(node))
                )
            )
        self.write(CHANGES[node.name], **self.holes(CHANGES[node.name], trees))

    def _quick_move(self, card: ir.Expr, target: ir.Expr) -> bool:
        layout, zone = self.backend.layout, self.backend.simplify(target)
        if not isinstance(zone, ir.Const) or layout.care_entering[zone.value]:
            return False
        moved = self.in_temporary(self.value(card))
        listens = self.tree("A[B]", A=self.constant(layout.care_of_card), B=moved)
        self.write(
            QUICK_MOVE, A=moved, B=self.emit(zone), C=self.constant(layout.careful_to_open),
            D=listens if layout.listeners else [], T=self.backend.fresh("t"),
            EVERYONE=self.constant(layout.everyone),
        )  # fmt: skip
        return True

    def _quick_sweep(self, source: ir.Expr, target: ir.Expr) -> bool:
        layout, zone, fresh = self.backend.layout, self.backend.simplify(source), self.backend.fresh
        if not isinstance(zone, ir.Const) or layout.sees[zone.value] != layout.everyone:
            return False
        whole, cards = layout.in_one_piece[zone.value], fresh("t")
        careful = tuple(not whole >> each & 1 for each in range(len(layout.zones)))
        listens = self.tree("not A.isdisjoint(T)", A=self.constant(layout.listening), T=cards)
        self.write(
            QUICK_SWEEP, A=self.emit(zone), B=self.in_temporary(self.value(target)),
            C=self.constant(careful), D=listens if layout.listeners else [], T=cards,
            CARD=fresh("t"),
        )  # fmt: skip
        return True

    def _if(self, node: ir.If) -> None:
        test = self.backend.simplify(node.test)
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
        self.rule, self.caller = rule.name, self.backend.code.marks[self.line - 1]
        self.aliases = aliases
        self.statements(rule.body)
        self.rule, self.caller, self.aliases = outer

    def _invoke(self, node: ir.Invoke) -> None:
        form = "quiet" if self.quiet or node.manner == "probe" else "direct"
        if self.backend.costs.is_inlined(node):
            self._write_out(node)
            return
        operands = self.operands(node)
        change = node.rules[0].body[0] if node.manner == "probe" else None
        if isinstance(change, ir.Do) and change.name == "move":
            self.write("probe_move(s, ALL)", ALL=self.operands(change))
        elif node.key:
            table, found = self.backend.functions(node.rules, form), self.backend.fresh("t")
            self.write(
                "F = A.get(K)\nif F: F(s, ALL)",
                F=found,
                A=table,
                K=self.value(node.key),
                ALL=operands,
            )
        else:
            patterns = {"probe": "probe(s, F, ALL)", "together": "group_quietly(s, F, ALL)"}
            self.write(
                patterns.get(node.manner, "F(s, ALL)"),
                F=self.backend.function(node.rules[0], form),
                ALL=operands,
            )
