"""Every operation of the checked game, as a pattern of Python, and the names the patterns use.

`A`, `B` and so on are the operands in order, `ALL` is all of them, and `s` is the position.
"""

from typing import Any

from cardwright import limits
from cardwright.engine import bans, cards, chance, flow, lists, log, moves, selection, signals, view
from cardwright.engine.moves import Move
from cardwright.engine.position import Position


def _bounded(pattern: str) -> str:
    return f"T if {-limits.NUMBER} <= (T := {pattern}) <= {limits.NUMBER} else too_large()"


VALUES = {
    # The position
    "cards": "s.zones[A]",
    "zone": "s.at[A]",
    "slot": "s.slots[A]",
    "host": "s.hosts.get(A, 0)",
    "attached": "attached(s, A)",
    "active": "s.active",
    "turn": "s.turn",
    "awake": "s.live_listeners",
    "listening": "listening(s)",
    "stirs": "s.live_listeners or s.layout.care_of_card[A]",
    "stirs any": "s.live_listeners or not s.layout.listening.isdisjoint(A)",
    "cancelled": "s.cancelled",
    "secret seats": "[secret[0] for secret in s.secrets]",
    "secrets": "[secret[1] for secret in s.secrets]",
    "glimpse": "glimpse(s, A, B, C)",
    "random": "pick(s, A, B, C, D)",
    # Single values
    "lookup": "A[B]",
    "itself": "A",
    "offset": "A + B",
    "scaled": "A * B",
    "+": _bounded("A + B"),
    "-": _bounded("A - B"),
    "*": _bounded("A * B"),
    "/": "A // (B or divided_by_zero())",
    "mod": "A % (B or divided_by_zero())",
    "/ a constant": "A // B",
    "mod a constant": "A % B",
    "negative": "-A",
    "number": "int(A)",
    "within": "A if 0 < A <= B else 0",
    "min of two": "A if A < B else B",
    "max of two": "A if A > B else B",
    "not": "not A",
    "is": "A == B",
    "<": "A < B",
    "<=": "A <= B",
    ">": "A > B",
    ">=": "A >= B",
    # Lists
    "list": "[ALL]",
    "count": "len(A)",
    "some": "not not A",
    "empty": "not A",
    "first": "A[0] if A else B",
    "last": "A[-1] if A else B",
    "nth": "A[B - 1] if 0 < B <= len(A) else C",
    "times": "range(A)",
    "range": "numbers_between(s, A, B)",
    "join": "joined(s, A)",
    "subsets": "subsets(s, A, B)",
}
#: These take time in proportion to their lists, which is charged to the budget of steps.
PASSES = {
    "in": "A in B",
    "misses": "B.isdisjoint(A)",
    "position": "B.index(A) + 1 if A in B else 0",
    "same lists": "as_tuples(A) == as_tuples(B)",
    "first few": "A[:B] if B > 0 else ()",
    "last few": "A[-B:] if B > 0 else ()",
    "sum": _bounded("sum(A)"),
    "min": "min(A) if A else B",
    "max": "max(A) if A else B",
    "without": "without(A, B)",
    "unique": "[*dict.fromkeys(A)]",
    "reversed": "A[::-1]",
    "best sum": "best_sum(A, B, C, D)",
    "sorted": "sorted_by(A, B)",
    "matching": "matching(s, A, B)",
    "tuple": "as_tuples(A)",
    "copy": "[*A]",
}
#: These can fail or change something, so they are worked out only where they are written.
FIXED = {"random", "/", "mod", "*", "range", "subsets"}

CHANGES = {
    "move": "move(s, A, B)",
    "move all": "move_all(s, A, B)",
    "move zone": "move_zone(s, A, B)",
    "place": "place(s, A, B, C, D)",
    "attach": "attach(s, A, B)",
    "shuffle": "shuffle(s, A, B, C)",
    "reveal": "reveal(s, A, B)",
    "rule out": f"s.log = (s.log, {log.RULED_OUT}, B, A)",
    "say": "say(s, ALL)",
    "set": "s.slots[A] = B",
    "set owned": "if B: s.slots[A + B] = C",
    "begin turn": f"s.active = A or nobody()\ns.turn += 1\ns.log = (s.log, {log.TURN}, A)",
    "end": "raise GameOver(A)",
    "abandon": "raise Abandoned",
    "cancel": "s.cancelled = True",
    "uncancel": "s.cancelled = False",
    "keep secret": "s.secrets += ((A, B, C, s.frame),)",
    "keep no secret": "s.secrets += ((A, B, C, None),)",
    "open secrets": "s.secrets = ()",
    "spend": "s.fuel -= A\nif s.fuel < 0: raise OutOfSteps",
}
#: `move` to a known open zone, written out. C says by source whether more care is needed.
QUICK_MOVE = f"""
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
QUICK_SWEEP = f"""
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


def _nobody() -> None:
    hint = 'test it first, with "is not nothing"'
    raise signals.RuleFault("this needs a seat, and there is nothing in its place", hint)


def _allowed(s: Position, rule: Any, *values: Any) -> bool:
    try:
        rule(s, *values)
    except signals.Refused as refusal:
        if s.watch and refusal.mark:
            s.watch(refusal.mark)
        return False
    return True


_USED: tuple[Any, ...] = (
    *(len, int, range, min, max, sum, dict, tuple, Move),
    *(
        cards.move,
        cards.move_all,
        cards.move_zone,
        cards.place,
        cards.attach,
        cards.attached,
        cards.reveal,
    ),
    *(
        cards.listening,
        cards.say,
        cards.show_tops,
        chance.shuffle,
        chance.pick,
        view.glimpse,
        flow.action_over,
    ),
    *(lists.too_large, lists.divided_by_zero, lists.numbers_between, lists.joined, lists.subsets),
    *(
        lists.without,
        lists.sorted_by,
        lists.matching,
        lists.as_tuples,
        lists.spend_on,
        lists.best_sum,
    ),
    *(moves.alike, moves.distinct, moves.each_once, moves.settle),
    *(selection.Selection, selection.select, selection.pooled, selection.pose),
    *(
        bans.veil,
        bans.in_sight,
        bans.foresee,
        bans.probe,
        bans.probe_move,
        bans.group_quietly,
        bans.announce,
    ),
    *(bans.commit, signals.GameOver, signals.Abandoned, signals.OutOfSteps, signals.Refused),
    *(signals.Unforeseeable, _nobody, _allowed),
)
#: All that generated code can reach.
NAMES: dict[str, Any] = {"__builtins__": {}, **{f.__name__.lstrip("_"): f for f in _USED}}
