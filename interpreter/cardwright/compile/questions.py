"""Writes a decision. The same leading lines become the code that lists an option's legal moves,
and the code that reads a typed one and says why it is refused."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from cardwright.check import ir
from cardwright.compile import templates
from cardwright.compile.expressions import detached, name_of
from cardwright.compile.foresight import may_be_banned
from cardwright.compile.pieces import Piece
from cardwright.compile.planning import Line, changed, declared_by, planned
from cardwright.compile.simplify import substituted
from cardwright.compile.tables import domain_size
from cardwright.engine import moves
from cardwright.engine import values as t
from cardwright.engine.code import Function
from cardwright.engine.selection import Steps
from cardwright.engine.signals import unforeseeable

if TYPE_CHECKING:
    from cardwright.compile.blocks import Blocks, BlockWriter


class Question:
    def __init__(self, blocks: Blocks, piece: Piece) -> None:
        assert isinstance(piece.end, ir.Ask)
        self._blocks, self._piece, self._ask = blocks, piece, piece.end
        pairs = zip(self._ask.options, piece.following, strict=False)
        self._answers = [_Answer(blocks, piece, self._ask, option, then) for option, then in pairs]

    def offer(self, w: BlockWriter) -> None:
        """Pauses play, unless nothing is on offer."""
        seat = w.value(self._ask.seat)
        w.write("s.seat = A or nobody()\nout = []", A=seat)
        if piles := w.backend.layout.top_piles:
            w.write("show_tops(s, A)", A=w.constant(piles))
        if any(answer.trial for answer in self._answers):
            w.write("veiled = None")
        with w.sharing_zones([answer.plan for answer in self._answers]):
            for answer in self._answers:
                answer.offer(w)
        with w.inside("if out: BODY"):
            w.write("s.frame = f\ns.legal = tuple(out)")
            selects = any(pick.amount for answer in self._answers for pick in answer.picks)
            w.write("return pose(s)" if selects else "return None")

    def for_people(self) -> tuple[Function, tuple[Function, ...]]:
        """The prompt and the readers. Bots need neither, so they are compiled when first used."""
        lazily = self._blocks.backend.lazily
        return lazily(self._prompt), tuple(lazily(answer.reader) for answer in self._answers)

    def _prompt(self, name: str) -> None:
        w = self._blocks.writer(self._piece)
        w.write("return (ALL,)", ALL=w.message(self._ask.prompt))
        w.backend.define(name, ["s", "f"], w)


class _Answer:
    def __init__(
        self, blocks: Blocks, piece: Piece, ask: ir.Ask, option: ir.Option, then: Piece
    ) -> None:
        backend = self._backend = blocks.backend
        self._blocks, self._piece, self._seat, self._option = blocks, piece, ask.seat, option
        self._lines = [changed(line, backend.simplify) for line in option.leading]
        self.picks = [line for line in self._lines if isinstance(line, ir.Pick)]
        self.plan = planned(self._lines, backend.analysis)
        #: The picks whose cards may be twins or unseen, and so need labels.
        self._labelled = {pick.item for pick in self.picks if not self._is_plain(pick)}
        self.trial = None
        if may_be_banned(option, backend.layout, backend.simplify):
            self.trial = ir.Rule(
                blocks.rule.name, option.span, (*ir.free_locals(option.ahead),), option.ahead
            )
        described = tuple(moves.Pick(pick.name, pick.word, pick.item.type) for pick in self.picks)
        self._made = moves.Option(
            backend.layout, option.action, option.verb, described, unforeseeable,
            option.text, option.secret, option.luck,
        )  # fmt: skip
        self._shared = self._shared_moves()
        verb = "pick" if option.rule else option.verb
        self._steps = {
            pick.item: Steps(self._made, described[place], len(self._before(pick)), verb)
            for place, pick in enumerate(self.picks)
            if pick.amount
        }
        backend.later(partial(self._resume, then))

    def _before(self, pick: ir.Pick) -> list[ir.Pick]:
        """The picks that are made before this one. They are always the first ones of the move."""
        order = [line.item for line in self.plan if isinstance(line, ir.Pick)]
        return self.picks[: order.index(pick.item)]

    def _is_plain(self, pick: ir.Pick) -> bool:
        layout = self._backend.layout
        if pick.items.type != t.CARDS:
            return True
        match _zone_behind(pick.items):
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
            return moves.Move(self._made, ())
        kind = self.picks[0].item.type
        count = domain_size(layout, kind)
        if len(self.picks) > 1 or self._labelled or not 1 < count <= self._backend.room_for_moves:
            return None
        self._backend.room_for_moves -= count
        return [moves.Move(self._made, (item,)) for item in range(count)]

    def _resume(self, then: Piece) -> None:
        w, name = self._blocks.writer(self._piece), self._backend.fresh("resume")
        if self.picks:
            items = [
                ast.Name(name_of(p.item), ast.Store(), lineno=1, col_offset=0) for p in self.picks
            ]
            w.write("(ALL,) = settle(s, m)" if self._labelled else "(ALL,) = m._values", ALL=items)
        w.resume(then)
        self._backend.define(name, ["s", "f", "m"], w)
        self._backend.once_defined(name, partial(setattr, self._made, "resume"))

    def offer(self, w: BlockWriter) -> None:
        asker, w.rule = w.rule, self._option.rule or w.rule
        self._offer(w, self.plan)
        w.rule = asker

    def _offer(self, w: BlockWriter, lines: Sequence[Line]) -> None:
        for place, line in enumerate(lines):
            w.at(line.span)
            w.trace(line.span, "test")
            rest = lines[place + 1 :]
            if isinstance(line, ir.Assign):
                w.assign(line.local, detached(line.value))
            elif isinstance(line, ir.Require):
                with w.inside("if A: BODY", A=w.plain(line.test)):
                    return self._offer(w, rest)
            else:
                return (self._offer_selection if line.amount else self._offer_pick)(w, line, rest)
        if self.trial:
            w.write("veiled = veiled or veil(s, s.seat)")
            w.write("if not A: out.append(M)", A=self._foreseen(w), M=self._move(w))
        else:
            w.write("out.append(M)", M=self._move(w))
        return None

    def _hoisted(self, w: BlockWriter, pick: ir.Pick, rest: Sequence[Line]) -> list[Line]:
        varying = {local for line in (pick, *rest) if (local := declared_by(line))}
        before: list[tuple[ir.Local, ir.Expr]] = []
        rest = [
            changed(line, lambda value: w.backend.simplify.hoisted(value, varying, before))
            for line in rest
        ]
        w.settle((local, detached(value) if self._steps else value) for local, value in before)
        return rest

    def _offer_pick(self, w: BlockWriter, pick: ir.Pick, rest: Sequence[Line]) -> None:
        items, simplify = pick.items, self._backend.simplify
        sifts = isinstance(items, ir.Each) and items.test and items.value is items.item
        # A pick of one card by name mostly finds none, and then nothing more is worked out.
        found = (
            simplify(ir.op("some", t.TRUTH, items))
            if sifts and pick.item in self._labelled
            else None
        )
        with w.inside("if A: BODY", A=w.plain(found if isinstance(found, ir.Op) else ir.YES)):
            if pick.item in self._labelled:
                self._offer_labelled(w, pick, rest)
                return
            if isinstance(items, ir.Each) and items.test and sifts:
                # The filter joins the loop, and no list is built for it.
                test = simplify(substituted(items.test, {items.item: pick.item}))
                items, rest = items.items, [ir.Require(pick.span, test, ir.Message(())), *rest]
            rest = self._hoisted(w, pick, rest)
            tree = w.charged(items, rest)
            if not _is_free_of_repeats(items):
                tree = w.tree("each_once(A, B)", A=tree, B=w.constant(pick.item.type))
            with w.inside("for X in A: BODY", X=name_of(pick.item), A=tree):
                self._offer(w, rest)

    def _offer_labelled(self, w: BlockWriter, pick: ir.Pick, rest: Sequence[Line]) -> None:
        cards = w.held(w.charged(pick.items, rest))
        with w.inside("if A: BODY", A=cards):
            rest = self._hoisted(w, pick, rest)
            offered = w.backend.fresh("t")
            w.write("T, L = distinct(s, s.seat, A)", T=offered, L=_labels(pick), A=cards)
            with w.inside("for X in T: BODY", X=name_of(pick.item), T=offered):
                self._offer(w, rest)

    def _offer_selection(self, w: BlockWriter, pick: ir.Pick, rest: Sequence[Line]) -> None:
        fresh = w.backend.fresh
        rest = self._hoisted(w, pick, rest)
        if self.trial:
            w.write("veiled = veiled or veil(s, s.seat)")
        with w.aside() as body, w.sharing_zones([]):
            w.spend(w.constant(20 + w.backend.analysis.weight(rest)))
            self._offer(w, rest)
        parameters, finish = ["s", "out", name_of(pick.item), _labels(pick)], fresh("finish")
        w.body.append(
            templates.function(finish, parameters, body, w.line, _outer_names(body, parameters))
        )
        pool, groups, labels = fresh("t"), fresh("t"), _labels(pick)
        if pick.item not in self._labelled and _is_free_of_repeats(pick.items):
            w.write("P = (*A,)\nG = L = None", P=pool, G=groups, L=labels, A=w.plain(pick.items))
        else:
            w.write("P, G = pooled(A)", P=pool, G=groups, A=self._groups(w, pick))
        fewest, most = self._amount(w, pick, w.tree("len(P)", P=pool))
        free = not self.trial and all(isinstance(line, ir.Assign) for line in rest)
        earlier = self._before(pick)
        with w.inside("if P and B > 0: BODY" if pick.lenient else "if True: BODY", P=pool, B=most):
            w.write(
                "select(s, out, Selection(STEPS, P, G, L, A, B, F, FREE), (VALUES,), (LABELS,))",
                STEPS=w.constant(self._steps[pick.item]), P=pool, G=groups, L=labels, A=fewest,
                B=most, F=finish, FREE=w.constant(free), **self._made_of(w, earlier),
            )  # fmt: skip

    def _groups(self, w: BlockWriter, pick: ir.Pick) -> ast.expr:
        """Also sets the pick's labels."""
        groups, items = w.backend.fresh("t"), w.plain(pick.items)
        if pick.item in self._labelled:
            w.write("G, L = alike(s, s.seat, A)", G=groups, L=_labels(pick), A=items)
        else:
            kind = w.constant(pick.item.type.item)
            w.write(
                "G = [(x,) for x in each_once(A, B)]\nL = None",
                G=groups,
                L=_labels(pick),
                A=items,
                B=kind,
            )
        return w.name(groups)

    def _amount(
        self, w: BlockWriter, pick: ir.Pick, available: ast.expr
    ) -> tuple[ast.expr, ast.expr]:
        fewest, most = (w.held(w.plain(each)) for each in pick.amount)
        most = w.held(w.tree("min(A, B)", A=most, B=available))
        return (w.tree("min(A, B)", A=fewest, B=most) if pick.lenient else fewest), most

    def _made_of(self, w: BlockWriter, picks: Sequence[ir.Pick]) -> dict[str, templates.Hole]:
        labels = [
            w.name(_labels(p)) if p.item in self._labelled else w.constant(None) for p in picks
        ]
        return {
            "VALUES": [w.plain(p.item) for p in picks],
            "LABELS": labels if self._labelled else [],
        }

    def _move(self, w: BlockWriter) -> ast.expr:
        if isinstance(self._shared, list):
            return w.tree("A[B]", A=w.constant(self._shared), B=w.plain(self.picks[0].item))
        if self._shared:
            return w.constant(self._shared)
        return w.tree(
            "Move(A, (VALUES,), (LABELS,))",
            A=w.constant(self._made),
            **self._made_of(w, self.picks),
        )

    def _foreseen(self, w: BlockWriter) -> ast.expr:
        assert self.trial
        values = [
            w.tree("in_sight(veiled, A)", A=w.plain(x)) if x.type.kind == "card" else w.plain(x)
            for x in self.trial.parameters
        ]
        return w.tree(
            "foresee(s, veiled, F, ALL)", F=w.backend.function(self.trial, "quiet"), ALL=values
        )

    def reader(self, name: str) -> None:
        w = self._blocks.writer(self._piece)
        w.rule = self._option.rule or w.rule
        w.write("if not typed.verb(A): return None", A=w.constant(self._made))
        described = iter(self._made.picks)
        for line in self._lines:
            w.at(line.span)
            if isinstance(line, ir.Assign):
                w.assign(line.local, line.value)
            elif isinstance(line, ir.Require):
                w.refuse_unless(line)
            else:
                zone, groups = _zone_behind(line.items), self._groups(w, line)
                given = [
                    w.constant(next(described)),
                    groups,
                    w.name(_labels(line)),
                    w.plain(zone or ir.blank(t.ZONE)),
                ]
                if line.amount:
                    given += self._amount(w, line, w.tree("deep_size(G) - len(G)", G=groups))
                w.write(
                    "X = typed.several(ALL)" if line.amount else "X = typed.one(ALL)",
                    X=name_of(line.item),
                    ALL=given,
                )
        w.write("typed.end()")
        if self.trial:
            w.write(
                "veiled = veil(s, s.seat)\nT = A\nif T: raise T",
                T=w.backend.fresh("t"),
                A=self._foreseen(w),
            )
        w.write("return M", M=self._move(w))
        w.backend.define(name, ["s", "f", "typed"], w)


def _labels(pick: ir.Pick) -> str:
    return f"{name_of(pick.item)}_labels"


def _zone_behind(items: ir.Expr) -> ir.Expr | None:
    """The zone, when the items are some of its cards."""
    while isinstance(items, ir.Each) and items.value is items.item and items.result == "list":
        items = items.items
    return items.operands[0] if isinstance(items, ir.Op) and items.name == "cards" else None


def _is_free_of_repeats(items: ir.Expr) -> bool:
    if isinstance(items, ir.Const):
        return len({*items.value}) == len(items.value) and all(items.value)
    return bool(_zone_behind(items)) or (isinstance(items, ir.Op) and items.name == "range")


def _outer_names(body: list[ast.stmt], parameters: list[str]) -> list[str]:
    """The enclosing function's locals that the statements read."""
    names = [node for line in body for node in ast.walk(line) if isinstance(node, ast.Name)]
    own = {node.id for node in names if isinstance(node.ctx, ast.Store)} - {"veiled"}
    read = {
        node.id
        for node in names
        if node.id == "veiled" or (node.id[0] in "vt" and node.id[1:2].isdigit())
    }
    return sorted(read - own - {*parameters} - _inner_parameters(body))


def _inner_parameters(body: list[ast.stmt]) -> set[str]:
    inner = [node for line in body for node in ast.walk(line) if isinstance(node, ast.FunctionDef)]
    return {arg.arg for node in inner for arg in node.args.args[: -len(node.args.defaults) or None]}
