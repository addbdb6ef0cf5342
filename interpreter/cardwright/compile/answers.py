"""One option of a decision: what listing its moves and reading a typed one have in common."""

import ast
from collections.abc import Sequence

from cardwright import ir
from cardwright.compile import templates
from cardwright.compile.ban_reachability import may_be_banned
from cardwright.compile.expressions import name_of
from cardwright.compile.module import Form, Module
from cardwright.compile.planning import plan
from cardwright.compile.statements import StatementWriter
from cardwright.compile.tables import domain_size
from cardwright.engine import moves
from cardwright.engine.picking import PlainPicks
from cardwright.engine.selection import selection_moves
from cardwright.engine.signals import unforeseeable
from cardwright.engine.values import NUMBER, Kind
from cardwright.ir import operations as ops


class Answer:
    def __init__(self, module: Module, rule: str, seat: ir.Expr, option: ir.Option) -> None:
        """`rule` is the one that asks."""
        self._module, self.option = module, option
        planned = plan(option, seat, module)
        self.lines, self.plan, self.labelled = planned.written, planned.steps, planned.labelled
        self.zones = planned.zones
        self.picks = [line for line in self.lines if isinstance(line, ir.Pick)]
        #: What a move leads straight to, if it must be tried against the bans.
        self.trial = None
        if not module.build.optimises or may_be_banned(option, module.layout, module.simplify):
            self.trial = ir.Rule(rule, option.span, (*ir.free_locals(option.ahead),), option.ahead)
        described = tuple(
            moves.Pick(p.name, p.word, p.item.type, p.playable, p.is_ordered, p.is_if_able)
            for p in self.picks
        )
        self.made = moves.Option(
            module.layout, option.action, option.verb, described, unforeseeable,
            option.text, option.secret, option.luck,
        )  # fmt: skip
        self._shared = self._shared_moves()
        verb = "pick" if option.rule else option.verb
        self.steps = {
            pick.item: selection_moves(self.made, described[place], len(self.before(pick)), verb)
            for place, pick in enumerate(self.picks)
            if pick.amount
        }

    def before(self, pick: ir.Pick) -> list[ir.Pick]:
        """The picks that are made before this one. They are always the first ones of the move."""
        order = [line.item for line in self.plan if isinstance(line, ir.Pick)]
        return self.picks[: order.index(pick.item)]

    def cards_before(self, w: StatementWriter, pick: ir.Pick) -> list[ast.expr]:
        """The cards picked before this pick, both as it is written and as its moves are listed."""
        order = [line.item for line in self.plan if isinstance(line, ir.Pick)]
        listed = order[: order.index(pick.item)]
        written = [each.item for each in self.picks]
        return [
            w.emit(item)
            for item in written[: written.index(pick.item)]
            if item in listed and item.type.kind == Kind.CARD
        ]

    def _shared_moves(self) -> moves.Move | list[moves.Move] | PlainPicks | None:
        """The moves of an option with no pick, or one plain one, are made once for all states."""
        layout = self._module.layout
        if not self.picks:
            return moves.Move(self.made, ())
        kind = self.picks[0].item.type
        if kind == NUMBER and len(self.picks) == 1:
            return PlainPicks(self.made)
        count = domain_size(layout, kind)
        if len(self.picks) > 1 or self.labelled or not 1 < count <= self._module.room_for_moves:
            return None
        self._module.room_for_moves -= count
        return [moves.Move(self.made, (item,)) for item in range(count)]

    def groups(self, w: StatementWriter, pick: ir.Pick) -> ast.expr:
        """Also sets the pick's labels."""
        groups, items = w.module.fresh("t"), w.emit(pick.items)
        if pick.is_of_lists:
            items = w.tree(ops.JOIN.python, A=items)
        if pick.item in self.labelled:
            pattern = "G, L = alike(s, s.seat, A, ALL)"
            w.write(pattern, G=groups, L=labels_of(pick), A=items, ALL=self.cards_before(w, pick))
        else:
            kind = w.constant(pick.item.type.item)
            w.write(
                "G = [(x,) for x in each_once(A, B)]\nL = None",
                G=groups,
                L=labels_of(pick),
                A=w.in_temporary(items),
                B=kind,
            )
        return w.name(groups)

    def lists(self, w: StatementWriter, pick: ir.Pick) -> ast.expr:
        """Those that a pick of one among lists has on offer."""
        if pick.item in self.labelled:
            earlier = self.cards_before(w, pick)
            return w.tree("distinct_lots(s, s.seat, A, ALL)[0]", A=w.emit(pick.items), ALL=earlier)
        return w.tree("each_once(A, B)", A=w.emit(pick.items), B=w.constant(pick.item.type))

    def amount(
        self, w: StatementWriter, pick: ir.Pick, available: ast.expr
    ) -> tuple[ast.expr, ast.expr]:
        fewest, most = (w.in_temporary(w.emit(each)) for each in pick.amount)
        least = ops.LESSER.python
        most = w.in_temporary(w.tree(least, A=most, B=w.in_temporary(available)))
        return (w.tree(least, A=fewest, B=most) if pick.lenient else fewest), most

    def made_of(self, w: StatementWriter, picks: Sequence[ir.Pick]) -> dict[str, templates.Hole]:
        labels = [
            w.name(labels_of(p)) if p.item in self.labelled else w.constant(None) for p in picks
        ]
        return {
            "VALUES": [w.emit(p.item) for p in picks],
            "LABELS": labels if self.labelled else [],
        }

    def move(self, w: StatementWriter) -> ast.expr:
        if isinstance(self._shared, list | PlainPicks):
            return w.tree("A[B]", A=w.constant(self._shared), B=w.emit(self.picks[0].item))
        if self._shared:
            return w.constant(self._shared)
        return w.tree(
            "Move(A, (VALUES,), (LABELS,))",
            A=w.constant(self.made),
            **self.made_of(w, self.picks),
        )

    def foreseen(self, w: StatementWriter) -> ast.expr:
        assert self.trial
        values = [
            w.tree("in_sight(veiled, A)", A=w.emit(x)) if x.type.kind == Kind.CARD else w.emit(x)
            for x in self.trial.parameters
        ]
        trials = w.module.for_trials
        ahead: templates.Hole = (
            trials.function(self.trial, Form.QUIET)
            if trials is w.module
            else w.constant(trials.compiled(self.trial, Form.QUIET))
        )
        return w.tree("foresee(s, veiled, F, ALL)", F=ahead, ALL=values)


def labels_of(pick: ir.Pick) -> str:
    return f"{name_of(pick.item)}_labels"
