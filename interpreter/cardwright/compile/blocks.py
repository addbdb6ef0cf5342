"""Writes the pieces of a pausing rule as functions over frames. See `engine.code`."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from functools import partial

from cardwright import ir
from cardwright.compile import questions
from cardwright.compile.answers import Answer
from cardwright.compile.costs import size
from cardwright.compile.expressions import name_of
from cardwright.compile.module import Form, Module
from cardwright.compile.pieces import Piece, cut
from cardwright.compile.statements import StatementWriter
from cardwright.engine.code import Block, Mark

#: A jump is a trip through the engine's loop, so a small piece is written out in its place.
_COPIED_SIZE = 200
_COPIES = 14


class Blocks:
    """The functions of one rule, each written when something first leads to it."""

    def __init__(self, module: Module, rule: ir.Rule, name: str) -> None:
        self.module, self.rule = module, rule
        first = cut(rule, module.costs)
        self._names = {first: name}
        self._questions: dict[Piece, questions.Question] = {}
        self._write(first)

    def name_of(self, piece: Piece) -> str:
        if piece not in self._names:
            self._names[piece] = self.module.fresh("block")
            self.module.later(partial(self._write, piece))
        return self._names[piece]

    def writer(self, piece: Piece) -> BlockWriter:
        """Starts a function that is given the piece's frame."""
        writer = BlockWriter(self, piece)
        writer.write("(_, up, ALL) = f", ALL=_as_targets(piece.live))
        return writer

    def question(self, piece: Piece) -> questions.Question:
        if piece not in self._questions:
            assert isinstance(piece.end, ir.Ask)
            writer = partial(self.writer, piece)
            question = questions.Question(self.module, self.rule.name, piece.end, writer)
            self._questions[piece] = question
            for answer, then in zip(question.answers, piece.following, strict=False):
                self.module.later(partial(self._write_resume, piece, answer, then))
        return self._questions[piece]

    def _write_resume(self, piece: Piece, answer: Answer, then: Piece) -> None:
        """The function that takes a move of this answer, and goes on with its picks."""
        writer, name = self.writer(piece), self.module.fresh("resume")
        if answer.picks:
            pattern = "(ALL,) = settle(s, m)" if answer.labelled else "(ALL,) = m._values"
            writer.write(pattern, ALL=_as_targets(pick.item for pick in answer.picks))
        writer.resume(then)
        writer.define(name, ["s", "f", "m"])
        self.module.once_defined(name, partial(setattr, answer.made, "resume"))

    def _write(self, piece: Piece) -> None:
        writer = self.writer(piece)
        writer.piece(piece)
        writer.define(self._names[piece], ["s", "f"])
        asks = self.question(piece).for_people() if isinstance(piece.end, ir.Ask) else ()
        block = Block(tuple(x.type for x in piece.live), Mark(piece.span, self.rule.name), *asks)
        self.module.describe(self._names[piece], block)


class BlockWriter(StatementWriter):
    leave = "return up"

    def __init__(self, blocks: Blocks, piece: Piece) -> None:
        super().__init__(blocks.module, blocks.rule.name, piece.span)
        self._blocks, self._path, self._copies = blocks, [piece], 0
        self.heading = blocks.rule.span

    def frame(self, piece: Piece) -> ast.expr:
        if not (piece.body or piece.following or self.rule):
            return self.name("up")
        values = [self.emit(local) for local in piece.live]
        return self.tree("(F, up, ALL)", F=self._blocks.name_of(piece), ALL=values)

    def resume(self, piece: Piece) -> None:
        """Goes on from an answer. The path of copied pieces starts afresh, so that the question
        which was just answered can be written out again here, if a loop leads back to it."""
        self._path.clear()
        self.go_to(piece)

    def go_to(self, piece: Piece) -> None:
        asks = isinstance(piece.end, ir.Ask)
        alone = piece.ways_in == 1 and not asks
        if (
            piece in self._path
            or not self.module.build.optimises
            or self._copies >= _COPIES
            or not (alone or size([piece.body, _leading(piece)]) <= _COPIED_SIZE)
        ):
            return self.write("return F", F=self.frame(piece))
        self._copies += bool(piece.body or piece.end) or len(self._path) > _COPIES
        if asks:
            self.write("f = F", F=self.frame(piece))
        self._path.append(piece)
        self.piece(piece)
        self._path.pop()
        return None

    def piece(self, piece: Piece) -> None:
        self.statements(piece.body)
        end, following = piece.end, piece.following
        if end:
            self.at(end.span)
        if isinstance(end, ir.Ask):
            self._blocks.question(piece).offer(self)
            self.write("return F", F=self.frame(following[-1]))
        elif isinstance(end, ir.Invoke):
            self._call(end, following[0])
        elif end:
            test = self.module.simplify(end.test)
            if isinstance(test, ir.Const):
                return self.go_to(following[not test.value])
            with self.inside("if A: BODY", A=self.emit(test)):
                self.go_to(following[0])
            self.go_to(following[1])
        elif following:
            self.go_to(following[0])
        else:
            self.write(self.leave)
        return None

    def _call(self, call: ir.Invoke, after: Piece) -> None:
        module, operands, up = self.module, self.operands(call), self.frame(after)
        if module.costs.is_action(call):
            up = self.tree("(action_over, UP)", UP=up)
        if call.key:
            table, found = module.functions(call.rules, Form.FRAMED), module.fresh("t")
            pattern = "F = A.get(K)\nreturn (F, UP, ALL) if F else UP"
            self.write(
                pattern,
                F=found,
                A=table,
                K=self.value(call.key),
                UP=self.in_temporary(up),
                ALL=operands,
            )
        elif call.manner is ir.Manner.TOGETHER:
            quiet, commit = (
                module.function(call.rules[0], form) for form in (Form.QUIET, Form.COMMIT)
            )
            self.write(
                "return announce(s, Q, (F, UP, ALL))", Q=quiet, F=commit, UP=up, ALL=operands
            )
        else:
            self.write(
                "return (F, UP, ALL)",
                F=module.function(call.rules[0], Form.FRAMED),
                UP=up,
                ALL=operands,
            )


def _as_targets(locals_: Iterable[ir.Local]) -> list[ast.expr]:
    return [ast.Name(name_of(local), ast.Store(), lineno=1, col_offset=0) for local in locals_]


def _leading(piece: Piece) -> list[object]:
    return [option.leading for option in piece.end.options] if isinstance(piece.end, ir.Ask) else []
