"""The commonest moves of cards, written out in the generated code in place of a call.

Each pattern is the plain case of a function in `engine.cards`, and falls back on that function.
The reference build uses neither, so the tests notice if the two drift apart.
"""

from cardwright import ir
from cardwright.compile.expressions import ExpressionWriter
from cardwright.engine import log
from cardwright.ir import operations as ops

#: `move` to a known open zone, written out. C says by source whether more care is needed.
_QUICK_MOVE = f"""
T = s.at[A]
if C[T] or s.hosts or D:
    place(s, A, B)
else:
    s.zones[T].remove(A)
    s.zones[B].append(A)
    s.at[A] = B
    s.known[A] = EVERYONE
    s.log = (s.log, {log.MOVED}, B, A)
"""
#: The same for all the cards of a known open zone. C says by target whether more care is needed.
_QUICK_SWEEP = f"""
T = s.zones[A]
if C[B] or s.hosts or D:
    move_zone(s, A, B)
elif T:
    s.zones[B] += T
    for CARD in T:
        s.at[CARD] = B
    s.log = (s.log, {log.MOVED}, B, *T)
    T.clear()
"""

#: For the reference build: each move by the engine's most general way.
GENERAL = {ops.MOVE: "place(s, A, B)", ops.MOVE_ALL: "move_all_plainly(s, A, B)"}


def write_quickly(w: ExpressionWriter, node: ir.Do) -> ir.Do | None:
    """Gives what is left to write: nothing, a cheaper statement, or the statement as it was."""
    match node:
        case ir.Do(_, ops.MOVE, (card, target)) if _quick_move(w, card, target):
            return None
        case ir.Do(span, ops.MOVE_ALL, (ir.Op(ops.CARDS_IN, (source,)) as cards, target)) if (
            w.is_short(cards)
        ):
            if _quick_sweep(w, source, target):
                return None
            return ir.Do(span, ops.MOVE_ZONE, (source, target))
    return node


def _quick_move(w: ExpressionWriter, card: ir.Expr, target: ir.Expr) -> bool:
    layout, zone = w.module.layout, w.module.simplify(target)
    if not isinstance(zone, ir.Const) or layout.care_entering[zone.value]:
        return False
    moved = w.in_temporary(w.value(card))
    listens = w.tree("A[B]", A=w.constant(layout.care_of_card), B=moved)
    w.write(
        _QUICK_MOVE, A=moved, B=w.emit(zone), C=w.constant(layout.careful_to_open),
        D=listens if layout.listeners else [], T=w.module.fresh("t"),
        EVERYONE=w.constant(layout.everyone),
    )  # fmt: skip
    return True


def _quick_sweep(w: ExpressionWriter, source: ir.Expr, target: ir.Expr) -> bool:
    layout, zone, fresh = w.module.layout, w.module.simplify(source), w.module.fresh
    if not isinstance(zone, ir.Const) or layout.sees[zone.value] != layout.everyone:
        return False
    whole, cards = layout.in_one_piece[zone.value], fresh("t")
    careful = tuple(not whole >> each & 1 for each in range(len(layout.zones)))
    listens = w.tree("not A.isdisjoint(T)", A=w.constant(layout.listening), T=cards)
    w.write(
        _QUICK_SWEEP, A=w.emit(zone), B=w.in_temporary(w.value(target)),
        C=w.constant(careful), D=listens if layout.listeners else [], T=cards,
        CARD=fresh("t"),
    )  # fmt: skip
    return True
