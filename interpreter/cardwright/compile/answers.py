"""One option of a decision: what listing its moves and reading a typed one have in common."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from cardwright.check import ir
from cardwright.compile import templates
from cardwright.compile.ban_reachability import may_be_banned
from cardwright.compile.expressions import name_of
from cardwright.compile.operations import VALUES
from cardwright.compile.pieces import Piece
from cardwright.compile.planning import changed, planned
from cardwright.compile.tables import domain_size
from cardwright.engine import moves
from cardwright.engine import values as t
from cardwright.engine.selection import SelectionMoves
from cardwright.engine.signals import unforeseeable

if TYPE_CHECKING:
    from cardwright.compile.blocks import Blocks, BlockWriter


class Answer:
    def __init__(
        self, blocks: Blocks, piece: Piece, ask: ir.Ask, option: ir.Option, then: Piece
    ) -> None:
        backend = self._backend = blocks.backend
        self._blocks, self._piece, self._seat, self.option = blocks, piece, ask.seat, option
        self.lines = [changed(line, backend.simplify) for line in option.leading]
        self.picks = [line for line in self.lines if isinstance(line, ir.Pick)]
        self.plan = planned(self.lines, backend.costs)
        #: The picks whose cards may be twins or unseen, and so need labels.
        self.labelled = {pick.item for pick in self.picks if not self._is_plain(pick)}
        self.trial = None
        if may_be_banned(option, backend.layout, backend.simplify):
            self.trial = ir.Rule(
                blocks.rule.name, option.span, (*ir.free_locals(option.ahead),), option.ahead
            )
        described = tuple(moves.Pick(p.name, p.word, p.item.type, p.playable) for p in self.picks)
        self.made = moves.Option(
            backend.layout, option.action, option.verb, described, unforeseeable,
            option.text, option.secret, option.luck,
        )  # fmt: skip
        self._shared = self._shared_moves()
        verb = "pick" if option.rule else option.verb
        self.steps = {
            pick.item: SelectionMoves(self.made, described[place], len(self.before(pick)), verb)
            for place, pick in enumerate(self.picks)
            if pick.amount
        }
        backend.later(partial(self._resume, then))

    def before(self, pick: ir.Pick) -> list[ir.Pick]:
        """The picks that are made before this one. They are always the first ones of the move."""
        order = [line.item for line in self.plan if isinstance(line, ir.Pick)]
        return self.picks[: order.index(pick.item)]

    def _is_plain(self, pick: ir.Pick) -> bool:
        layout = self._backend.layout
        if pick.items.type != t.CARDS:
            return True
        match zone_behind(pick.items):
            case _ if layout.has_twins:
                return False
            case ir.Const(zone):
                return layout.sees[zone] == layout.everyone  # type: ignore[no-any-return]
            case ir.Op("lookup", (ir.Const(zones), owner)) if owner.type == t.SEAT:
                needs = [
                    1 << seat if owner is self._seat else layout.everyone
                    for seat in range(len(zones))
                ]
                return all(
                    layout.sees[z] & need == need
                    for z, need in zip(zones[1:], needs[1:], strict=True)
                )
        return False

    def _shared_moves(self) -> moves.Move | list[moves.Move] | None:
        """The moves of an option with no pick, or one plain one, are made once for all states."""
        layout = self._backend.layout
        if not self.picks:
            return moves.Move(self.made, ())
        kind = self.picks[0].item.type
        count = domain_size(layout, kind)
        if len(self.picks) > 1 or self.labelled or not 1 < count <= self._backend.room_for_moves:
            return None
        self._backend.room_for_moves -= count
        return [moves.Move(self.made, (item,)) for item in range(count)]

    def _resume(self, then: Piece) -> None:
        w, name = self._blocks.writer(self._piece), self._backend.fresh("resume")
        if self.picks:
            items = [
                ast.Name(name_of(p.item), ast.Store(), lineno=1, col_offset=0) for p in self.picks
            ]
            w.write("(ALL,) = settle(s, m)" if self.labelled else "(ALL,) = m._values", ALL=items)
        w.resume(then)
        self._backend.define(name, ["s", "f", "m"], w)
        self._backend.once_defined(name, partial(setattr, self.made, "resume"))

    def groups(self, w: BlockWriter, pick: ir.Pick) -> ast.expr:
        """Also sets the pick's labels."""
        groups, items = w.backend.fresh("t"), w.emit(pick.items)
        if pick.item in self.labelled:
            w.write("G, L = alike(s, s.seat, A)", G=groups, L=labels_of(pick), A=items)
        else:
            kind = w.constant(pick.item.type.item)
            w.write(
                "G = [(x,) for x in each_once(A, B)]\nL = None",
                G=groups,
                L=labels_of(pick),
                A=items,
                B=kind,
            )
        return w.name(groups)

    def amount(
        self, w: BlockWriter, pick: ir.Pick, available: ast.expr
    ) -> tuple[ast.expr, ast.expr]:
        fewest, most = (w.in_temporary(w.emit(each)) for each in pick.amount)
        least = VALUES["min of two"]
        most = w.in_temporary(w.tree(least, A=most, B=w.in_temporary(available)))
        return (w.tree(least, A=fewest, B=most) if pick.lenient else fewest), most

    def made_of(self, w: BlockWriter, picks: Sequence[ir.Pick]) -> dict[str, templates.Hole]:
        labels = [
            w.name(labels_of(p)) if p.item in self.labelled else w.constant(None) for p in picks
        ]
        return {
            "VALUES": [w.emit(p.item) for p in picks],
            "LABELS": labels if self.labelled else [],
        }

    def move(self, w: BlockWriter) -> ast.expr:
        if isinstance(self._shared, list):
            return w.tree("A[B]", A=w.constant(self._shared), B=w.emit(self.picks[0].item))
        if self._shared:
            return w.constant(self._shared)
        return w.tree(
            "Move(A, (VALUES,), (LABELS,))",
            A=w.constant(self.made),
            **self.made_of(w, self.picks),
        )

    def foreseen(self, w: BlockWriter) -> ast.expr:
        assert self.trial
        values = [
            w.tree("in_sight(veiled, A)", A=w.emit(x)) if x.type.kind == "card" else w.emit(x)
            for x in self.trial.parameters
        ]
        return w.tree(
            "foresee(s, veiled, F, ALL)", F=w.backend.function(self.trial, "quiet"), ALL=values
        )


def labels_of(pick: ir.Pick) -> str:
    return f"{name_of(pick.item)}_labels"


def zone_behind(items: ir.Expr) -> ir.Expr | None:
    """The zone, when the items are some of its cards."""
    while isinstance(items, ir.Each) and items.value is items.item and items.result == "list":
        items = items.items
    return items.operands[0] if isinstance(items, ir.Op) and items.name == "cards" else None
