"""Every operation of the typed form, with all that the checker and the back ends know of it.

Nothing else keeps a list of operations: what a ban reads, what may be lifted out of a loop and what
a line costs all follow from this table. `properties` says what each column means.
"""

import operator

from cardwright import limits
from cardwright.engine import log
from cardwright.engine import values as t
from cardwright.ir.properties import Cost, Fails, Generic, Operation, Origin, Part

ITEM, ITEMS, ANY, DATA, MORE = Generic.ITEM, Generic.ITEMS, Generic.ANY, Generic.DATA, Generic.MORE
NEVER, AT_LIMITS, SOMETIMES = Fails.NEVER, Fails.AT_LIMITS, Fails.SOMETIMES
WORD, PASS, DRAW, CHANGE, CHANGE_EACH = (
    Cost.WORD, Cost.PASS, Cost.DRAW, Cost.CHANGE, Cost.CHANGE_EACH,
)  # fmt: skip
NONE, UNKNOWN = Part.NONE, Origin.UNKNOWN


def _bounded(pattern: str) -> str:
    return f"T if {-limits.NUMBER} <= (T := {pattern}) <= {limits.NUMBER} else too_large()"


def _all_of(*parts: object) -> object:
    return next((part for part in parts if not part), parts[-1])


def _any_of(*parts: object) -> object:
    return next((part for part in parts if part), parts[-1])


def by_name() -> dict[str, Operation]:
    return {name: each for name, each in globals().items() if isinstance(each, Operation)}


# fmt: off

# Reading the position

CARDS_IN = Operation((t.ZONE,), t.CARDS, "s.zones[A]",
    reads=Part.ZONE, writes=NONE, fails=NEVER, cost=WORD, origin=Origin.FIRST, shares=True,
    fold=None, written=None)
ZONE_OF = Operation((t.CARD,), t.ZONE, "s.at[A]",
    reads=Part.PLACES, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
VARIABLE = Operation((t.NUMBER,), ANY, "s.slots[A]",
    reads=Part.VARIABLE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False,
    fold=None, written=None)
HOST = Operation((t.CARD,), t.CARD, "s.hosts.get(A, 0)",
    reads=Part.PLACES, writes=NONE, fails=NEVER, cost=WORD, origin=Origin.FIRST, shares=False,
    fold=None, written=None)
ATTACHED = Operation((t.CARD,), t.CARDS, "attached(s, A)",
    reads=Part.PLACES, writes=NONE, fails=NEVER, cost=WORD, origin=Origin.TABLE, shares=False,
    fold=None, written=None)
ACTIVE = Operation((), t.SEAT, "s.active",
    reads=Part.TURN, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
TURN_NUMBER = Operation((), t.NUMBER, "s.turn",
    reads=Part.TURN, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
LISTENERS = Operation((), t.CARDS, "s.live_listeners",
    reads=Part.PLACES, writes=NONE, fails=NEVER, cost=WORD, origin=Origin.LISTENERS, shares=False,
    fold=None, written=None)
LISTENERS_IN_ORDER = Operation((), t.CARDS, "listening(s)",
    reads=Part.PLACES | Part.TURN, writes=NONE, fails=NEVER, cost=WORD, origin=Origin.LISTENERS,
    shares=False, fold=None, written=None)
#: Whether any card could hear of this card's move, the card itself included.
HAS_LISTENER = Operation((t.CARD,), t.TRUTH, "s.live_listeners or s.layout.care_of_card[A]",
    reads=Part.PLACES, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
ANY_HAS_LISTENER = Operation((t.CARDS,), t.TRUTH,
    "s.live_listeners or not s.layout.listening.isdisjoint(A)",
    reads=Part.PLACES, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
IS_CANCELLED = Operation((), t.TRUTH, "s.cancelled",
    reads=Part.FLOW, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
#: Whether a step of an old save is being replayed. See `engine.released`.
AS_RELEASED = Operation((), t.TRUTH, "s.as_released",
    reads=Part.FLOW, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
SECRET_SEATS = Operation((), t.SEATS, "[secret[0] for secret in s.secrets]",
    reads=Part.FLOW, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
SECRETS = Operation((), ITEMS, "[secret[1] for secret in s.secrets]",
    reads=Part.FLOW, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
#: A value in words, as far as the seat may know it.
GLIMPSE = Operation((t.SEAT, DATA, ANY), t.TEXT, "glimpse(s, A, B, C)",
    reads=Part.KNOWLEDGE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False,
    fold=None, written=None)
RANDOM = Operation((ITEMS, DATA, t.TEXT, t.NUMBER), ITEM, "pick(s, A, B, C, D)",
    reads=Part.CHANCE, writes=Part.CHANCE | Part.LOG, fails=NEVER, cost=DRAW, origin=Origin.FIRST,
    shares=False, fold=None, written=None)
#: Whether it lies in any zone. Everybody knows that even of a hidden card.
IS_IN_THE_GAME = Operation((t.CARD,), t.TRUTH, "is_in_the_game(s, A)",
    reads=Part.PLACES, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
#: The copy of that face which is to be made next. See `engine.making`.
SPARE_COPY = Operation((t.NAME,), t.CARD, "spare_copy(s, A)",
    reads=Part.PLACES, writes=NONE, fails=SOMETIMES, cost=CHANGE, origin=UNKNOWN, shares=False,
    fold=None, written=None)

# Single values

LOOKUP = Operation((DATA, ANY), ANY, "A[B]",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False,
    fold=operator.getitem, written=None)
ITSELF = Operation((ANY,), t.NUMBER, "A",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False,
    fold=lambda value: value, written=None)
#: A sum or a product that the compiler knows to stay small.
OFFSET = Operation((t.NUMBER, ANY), t.NUMBER, "A + B",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False,
    fold=operator.add, written=None)
SCALED = Operation((t.NUMBER, t.NUMBER), t.NUMBER, "A * B",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
ADD = Operation((t.NUMBER, t.NUMBER), t.NUMBER, _bounded("A + B"),
    reads=NONE, writes=NONE, fails=AT_LIMITS, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
SUBTRACT = Operation((t.NUMBER, t.NUMBER), t.NUMBER, _bounded("A - B"),
    reads=NONE, writes=NONE, fails=AT_LIMITS, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
MULTIPLY = Operation((t.NUMBER, t.NUMBER), t.NUMBER, _bounded("A * B"),
    reads=NONE, writes=NONE, fails=SOMETIMES, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
DIVIDE = Operation((t.NUMBER, t.NUMBER), t.NUMBER, "A // (B or divided_by_zero())",
    reads=NONE, writes=NONE, fails=SOMETIMES, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
REMAINDER = Operation((t.NUMBER, t.NUMBER), t.NUMBER, "A % (B or divided_by_zero())",
    reads=NONE, writes=NONE, fails=SOMETIMES, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
DIVIDE_BY_CONSTANT = Operation((t.NUMBER, t.NUMBER), t.NUMBER, "A // B",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False,
    fold=operator.floordiv, written=None)
REMAINDER_BY_CONSTANT = Operation((t.NUMBER, t.NUMBER), t.NUMBER, "A % B",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False,
    fold=operator.mod, written=None)
NEGATIVE = Operation((t.NUMBER,), t.NUMBER, "-A",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False,
    fold=operator.neg, written=None)
AS_NUMBER = Operation((t.TRUTH,), t.NUMBER, "int(A)",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=int,
    written=None)
AS_SEAT = Operation((t.NUMBER, t.NUMBER), t.SEAT, "A if 0 < A <= B else 0",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
LESSER = Operation((ITEM, ITEM), ITEM, "A if A < B else B",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=min,
    written=None)
GREATER = Operation((ITEM, ITEM), ITEM, "A if A > B else B",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=max,
    written=None)
NOT = Operation((ANY,), t.TRUTH, "not A",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False,
    fold=operator.not_, written=None)
IS = Operation((ITEM, ITEM), t.TRUTH, "A == B",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=operator.eq,
    written=None)
LESS = Operation((ITEM, ITEM), t.TRUTH, "A < B",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=operator.lt,
    written=None)
AT_MOST = Operation((ITEM, ITEM), t.TRUTH, "A <= B",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=operator.le,
    written=None)
MORE_THAN = Operation((ITEM, ITEM), t.TRUTH, "A > B",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=operator.gt,
    written=None)
AT_LEAST = Operation((ITEM, ITEM), t.TRUTH, "A >= B",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=operator.ge,
    written=None)
#: In these three, a later operand is worked out only if it is needed.
AND = Operation((ANY, MORE), ANY, "A and B",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=_all_of,
    written=None)
OR = Operation((ANY, MORE), ANY, "A or B",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=_any_of,
    written=None)
IF = Operation((ANY, ITEM, ITEM), ITEM, "B if A else C",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=True,
    fold=lambda test, one, other: one if test else other, written=None)

# Lists

LIST = Operation((ITEM, MORE), ITEMS, "[ALL]",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
COUNT = Operation((ITEMS,), t.NUMBER, "len(A)",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=len,
    written="count(hand)")
SOME = Operation((ITEMS,), t.TRUTH, "not not A",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
EMPTY = Operation((ITEMS,), t.TRUTH, "not A",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
FIRST = Operation((ITEMS, ITEM), ITEM, "A[0] if A else B",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=Origin.FIRST, shares=True, fold=None,
    written=None)
LAST = Operation((ITEMS, ITEM), ITEM, "A[-1] if A else B",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=Origin.FIRST, shares=True, fold=None,
    written=None)
NTH = Operation((ITEMS, t.NUMBER, ITEM), ITEM, "A[B - 1] if 0 < B <= len(A) else C",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=Origin.FIRST, shares=True, fold=None,
    written=None)
TIMES = Operation((t.NUMBER,), t.NUMBER.listed, "range(A)",
    reads=NONE, writes=NONE, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
RANGE = Operation((t.NUMBER, t.NUMBER), t.NUMBER.listed, "numbers_between(s, A, B)",
    reads=NONE, writes=NONE, fails=SOMETIMES, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
JOIN = Operation((ITEMS,), ITEM, "joined(s, A)",
    reads=NONE, writes=NONE, fails=AT_LIMITS, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
SUBSETS = Operation((ITEMS, t.NUMBER), ANY, "subsets(s, A, B)",
    reads=NONE, writes=NONE, fails=SOMETIMES, cost=WORD, origin=UNKNOWN, shares=False, fold=None,
    written=None)
IN = Operation((ITEM, ITEMS), t.TRUTH, "A in B",
    reads=NONE, writes=NONE, fails=NEVER, cost=PASS, origin=UNKNOWN, shares=False, fold=None,
    written=None)
#: Whether none of the items is in a set.
MISSES = Operation((ITEMS, DATA), t.TRUTH, "B.isdisjoint(A)",
    reads=NONE, writes=NONE, fails=NEVER, cost=PASS, origin=UNKNOWN, shares=False, fold=None,
    written=None)
POSITION = Operation((ITEM, ITEMS), t.NUMBER, "B.index(A) + 1 if A in B else 0",
    reads=NONE, writes=NONE, fails=NEVER, cost=PASS, origin=UNKNOWN, shares=False, fold=None,
    written="position(card, trick)")
SAME_LISTS = Operation((ITEMS, ITEMS), t.TRUTH, "as_tuples(A) == as_tuples(B)",
    reads=NONE, writes=NONE, fails=NEVER, cost=PASS, origin=UNKNOWN, shares=False, fold=None,
    written=None)
FIRST_FEW = Operation((ITEMS, t.NUMBER), ITEMS, "A[:B] if B > 0 else ()",
    reads=NONE, writes=NONE, fails=NEVER, cost=PASS, origin=Origin.FIRST, shares=False, fold=None,
    written=None)
LAST_FEW = Operation((ITEMS, t.NUMBER), ITEMS, "A[-B:] if B > 0 else ()",
    reads=NONE, writes=NONE, fails=NEVER, cost=PASS, origin=Origin.FIRST, shares=False, fold=None,
    written=None)
SUM = Operation((t.NUMBER.listed,), t.NUMBER, _bounded("sum(A)"),
    reads=NONE, writes=NONE, fails=AT_LIMITS, cost=PASS, origin=UNKNOWN, shares=False, fold=None,
    written=None)
MIN = Operation((ITEMS, ITEM), ITEM, "min(A) if A else B",
    reads=NONE, writes=NONE, fails=NEVER, cost=PASS, origin=UNKNOWN, shares=False, fold=None,
    written=None)
MAX = Operation((ITEMS, ITEM), ITEM, "max(A) if A else B",
    reads=NONE, writes=NONE, fails=NEVER, cost=PASS, origin=UNKNOWN, shares=False, fold=None,
    written=None)
WITHOUT = Operation((ITEMS, ITEMS), ITEMS, "without(A, B)",
    reads=NONE, writes=NONE, fails=NEVER, cost=PASS, origin=UNKNOWN, shares=False, fold=None,
    written=None)
UNIQUE = Operation((ITEMS,), ITEMS, "[*dict.fromkeys(A)]",
    reads=NONE, writes=NONE, fails=NEVER, cost=PASS, origin=UNKNOWN, shares=False, fold=None,
    written=None)
REVERSED = Operation((ITEMS,), ITEMS, "A[::-1]",
    reads=NONE, writes=NONE, fails=NEVER, cost=PASS, origin=UNKNOWN, shares=False, fold=None,
    written="reversed(seats)")
BEST_SUM = Operation((t.NUMBER.listed, t.NUMBER, t.NUMBER, t.TRUTH), t.NUMBER,
    "best_sum(A, B, C, D)",
    reads=NONE, writes=NONE, fails=NEVER, cost=PASS, origin=UNKNOWN, shares=False, fold=None,
    written=None)
SORTED = Operation((ITEMS, ANY), ITEMS, "sorted_by(A, B)",
    reads=NONE, writes=NONE, fails=NEVER, cost=PASS, origin=UNKNOWN, shares=False, fold=None,
    written=None)
#: These three take, second, a key or a value for each item.
GROUPS = Operation((ITEMS, ANY), ANY, "grouped(A, B)",
    reads=NONE, writes=NONE, fails=NEVER, cost=PASS, origin=UNKNOWN, shares=False, fold=None,
    written=None)
RUNS = Operation((ITEMS, ANY, t.NUMBER), ANY, "runs_in(s, A, B, C)",
    reads=NONE, writes=NONE, fails=SOMETIMES, cost=PASS, origin=UNKNOWN, shares=False, fold=None,
    written=None)
BEST_SPLIT = Operation((ITEMS, t.NUMBER.listed), ITEMS, "best_split(s, A, B)",
    reads=NONE, writes=NONE, fails=SOMETIMES, cost=PASS, origin=UNKNOWN, shares=True, fold=None,
    written=None)
MATCHING = Operation((t.CARDS, t.NAME.listed), t.CARDS, "matching(s, A, B)",
    reads=NONE, writes=NONE, fails=NEVER, cost=PASS, origin=Origin.FIRST, shares=False, fold=None,
    written="matching(hand, names)")
#: A copy of every level of a list, which can be compared and hashed.
FREEZE = Operation((ITEMS,), ITEMS, "as_tuples(A)",
    reads=NONE, writes=NONE, fails=NEVER, cost=PASS, origin=UNKNOWN, shares=False, fold=None,
    written=None)
COPY = Operation((ITEMS,), ITEMS, "[*A]",
    reads=NONE, writes=NONE, fails=NEVER, cost=PASS, origin=Origin.FIRST, shares=False, fold=None,
    written=None)

# Statements

MOVE = Operation((t.CARD, t.ZONE), None, "move(s, A, B)",
    reads=Part.PLACES | Part.KNOWLEDGE, writes=Part.PLACES | Part.KNOWLEDGE | Part.LOG, fails=NEVER,
    cost=CHANGE, origin=UNKNOWN, shares=False, fold=None, written=None)
MOVE_ALL = Operation((t.CARDS, t.ZONE), None, "move_all(s, A, B)",
    reads=Part.PLACES | Part.KNOWLEDGE, writes=Part.PLACES | Part.KNOWLEDGE | Part.LOG, fails=NEVER,
    cost=CHANGE_EACH, origin=UNKNOWN, shares=False, fold=None, written=None)
#: The same, with seats losing track of the cards as if each had gone alone.
MOVE_ONE_BY_ONE = Operation((t.CARDS, t.ZONE), None, "move_one_by_one(s, A, B)",
    reads=Part.PLACES | Part.KNOWLEDGE, writes=Part.PLACES | Part.KNOWLEDGE | Part.LOG, fails=NEVER,
    cost=CHANGE_EACH, origin=UNKNOWN, shares=False, fold=None, written=None)
MOVE_ZONE = Operation((t.ZONE, t.ZONE), None, "move_zone(s, A, B)",
    reads=Part.PLACES | Part.KNOWLEDGE, writes=Part.PLACES | Part.KNOWLEDGE | Part.LOG, fails=NEVER,
    cost=CHANGE, origin=UNKNOWN, shares=False, fold=None, written=None)
#: A move that may be `under`, and may be `openly`.
PLACE = Operation((t.CARD, t.ZONE, t.TRUTH, t.TRUTH), None, "place(s, A, B, C, D)",
    reads=Part.PLACES | Part.KNOWLEDGE, writes=Part.PLACES | Part.KNOWLEDGE | Part.LOG, fails=NEVER,
    cost=CHANGE, origin=UNKNOWN, shares=False, fold=None, written=None)
ATTACH = Operation((t.CARD, t.CARD), None, "attach(s, A, B)",
    reads=Part.PLACES | Part.KNOWLEDGE, writes=Part.PLACES | Part.KNOWLEDGE | Part.LOG,
    fails=SOMETIMES, cost=CHANGE, origin=UNKNOWN, shares=False, fold=None, written=None)
#: The last operand is the seat that makes it.
MAKE = Operation((t.CARD, t.ZONE, t.SEAT), None, "make(s, A, B, C)",
    reads=Part.PLACES, writes=Part.PLACES | Part.KNOWLEDGE | Part.LOG, fails=NEVER, cost=CHANGE,
    origin=UNKNOWN, shares=False, fold=None, written=None)
#: Its zone is always nothing.
VANISH = Operation((t.CARD, t.ZONE), None, "vanish(s, A)",
    reads=Part.PLACES | Part.KNOWLEDGE, writes=Part.PLACES | Part.KNOWLEDGE | Part.LOG, fails=NEVER,
    cost=CHANGE, origin=UNKNOWN, shares=False, fold=None, written=None)
#: These four keep the ledgers. See `engine.abilities`. The first operand is a ledger's slot.
ADD_ROW = Operation((t.NUMBER, t.NUMBER, t.CARDS.listed, ANY), None, "add_row(s, A, B, C, D)",
    reads=Part.VARIABLE, writes=Part.VARIABLE, fails=SOMETIMES, cost=CHANGE, origin=UNKNOWN,
    shares=False, fold=None, written=None)
DROP_ROW = Operation((t.NUMBER, t.NUMBER), None, "drop_row(s, B)",
    reads=Part.VARIABLE, writes=Part.VARIABLE, fails=NEVER, cost=CHANGE, origin=UNKNOWN,
    shares=False, fold=None, written=None)
KEEP_ROWS = Operation((t.NUMBER, t.NUMBER), None, "keep_rows(s, A, B)",
    reads=Part.VARIABLE, writes=Part.VARIABLE, fails=NEVER, cost=CHANGE, origin=UNKNOWN,
    shares=False, fold=None, written=None)
END_STAYS = Operation((t.NUMBER, t.CARDS), None, "end_stays(s, B)",
    reads=Part.VARIABLE, writes=Part.VARIABLE, fails=NEVER, cost=CHANGE, origin=UNKNOWN,
    shares=False, fold=None, written=None)
SHUFFLE = Operation((t.ZONE, t.TEXT, t.NUMBER), None, "shuffle(s, A, B, C)",
    reads=Part.ZONE | Part.CHANCE, writes=Part.ZONE | Part.KNOWLEDGE | Part.CHANCE | Part.LOG,
    fails=NEVER, cost=Cost.SHUFFLE, origin=UNKNOWN, shares=False, fold=None, written=None)
REVEAL = Operation((t.CARDS, ANY), None, "reveal(s, A, B)",
    reads=Part.PLACES | Part.KNOWLEDGE, writes=Part.KNOWLEDGE | Part.LOG, fails=NEVER,
    cost=CHANGE_EACH, origin=UNKNOWN, shares=False, fold=None, written=None)
#: The cards, the value that is asked about or None, the seats that hear or None, and the field.
GIVE_CLUE = Operation((t.CARDS, ANY, ANY, t.TEXT), None, "give_clue(s, A, B, C, D)",
    reads=Part.PLACES, writes=Part.KNOWLEDGE | Part.LOG, fails=NEVER, cost=CHANGE_EACH,
    origin=UNKNOWN, shares=False, fold=None, written=None)
#: These two stand round moves whose order goes by the cards' faces. See `ir.mixing`.
BEGIN_MIXING = Operation((t.CARDS,), None, f"s.log = (s.log, {log.MIXING}, A)",
    reads=NONE, writes=Part.LOG, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=True, fold=None,
    written=None)
END_MIXING = Operation((t.CARDS,), None, "end_mixing(s, A)",
    reads=Part.PLACES | Part.KNOWLEDGE | Part.LOG, writes=Part.KNOWLEDGE | Part.LOG, fails=NEVER,
    cost=CHANGE, origin=UNKNOWN, shares=False, fold=None, written=None)
RULE_OUT = Operation((t.CARDS, t.ZONE), None, f"s.log = (s.log, {log.RULED_OUT}, B, A)",
    reads=NONE, writes=Part.LOG, fails=NEVER, cost=CHANGE, origin=UNKNOWN, shares=True, fold=None,
    written=None)
RULE_IN = Operation((t.CARDS, t.ZONE), None, f"s.log = (s.log, {log.RULED_IN}, B, A)",
    reads=NONE, writes=Part.LOG, fails=NEVER, cost=CHANGE, origin=UNKNOWN, shares=True, fold=None,
    written=None)
#: It takes the slots of the count, and of what earlier turns began with.
NOTE_REPETITION = Operation((t.NUMBER, t.NUMBER), None, "note_repetition(s, A, B)",
    reads=Part.PLACES | Part.KNOWLEDGE | Part.TURN, writes=Part.VARIABLE, fails=NEVER, cost=CHANGE,
    origin=UNKNOWN, shares=False, fold=None, written=None)
SAY = Operation((ANY, DATA, MORE), None, "say(s, ALL)",
    reads=NONE, writes=Part.LOG, fails=NEVER, cost=CHANGE, origin=UNKNOWN, shares=True, fold=None,
    written=None)
PAUSE = Operation((DATA, MORE), None, "if s.keeps_pauses: keep_pause(s, ALL)",
    reads=NONE, writes=Part.LOG, fails=NEVER, cost=WORD, origin=UNKNOWN, shares=True, fold=None,
    written=None)
SET = Operation((t.NUMBER, ANY), None, "s.slots[A] = B",
    reads=NONE, writes=Part.VARIABLE, fails=NEVER, cost=CHANGE, origin=UNKNOWN, shares=True,
    fold=None, written=None)
SET_OWNED = Operation((t.NUMBER, ANY, ANY), None, "if B: s.slots[A + B] = C",
    reads=NONE, writes=Part.VARIABLE, fails=NEVER, cost=CHANGE, origin=UNKNOWN, shares=True,
    fold=None, written=None)
BEGIN_TURN = Operation((t.SEAT,), None,
    f"s.active = A or nobody()\ns.turn += 1\ns.log = (s.log, {log.TURN}, A)",
    reads=Part.TURN, writes=Part.TURN | Part.LOG, fails=SOMETIMES, cost=CHANGE, origin=UNKNOWN,
    shares=False, fold=None, written=None)
BEGIN_SHARED_TURN = Operation((t.SEATS,), None,
    f"s.active = A[0] if A else nobody()\ns.turn += 1\ns.log = (s.log, {log.TURN}, *A)",
    reads=Part.TURN, writes=Part.TURN | Part.LOG, fails=SOMETIMES, cost=CHANGE, origin=UNKNOWN,
    shares=False, fold=None, written=None)
END_GAME = Operation((ANY,), None, "raise GameOver(A)",
    reads=NONE, writes=Part.FLOW, fails=NEVER, cost=CHANGE_EACH, origin=UNKNOWN, shares=False,
    fold=None, written=None)
ABANDON = Operation((), None, "raise Abandoned",
    reads=NONE, writes=Part.FLOW, fails=SOMETIMES, cost=CHANGE, origin=UNKNOWN, shares=False,
    fold=None, written=None)
#: It is given the names of the rules that keep setting one another off.
GIVE_UP = Operation((t.TEXT.listed,), None, "without_end(A)",
    reads=NONE, writes=Part.FLOW, fails=SOMETIMES, cost=CHANGE, origin=UNKNOWN, shares=False,
    fold=None, written=None)
CANCEL = Operation((), None, "s.cancelled = True",
    reads=NONE, writes=Part.FLOW, fails=NEVER, cost=CHANGE, origin=UNKNOWN, shares=False, fold=None,
    written=None)
UNCANCEL = Operation((), None, "s.cancelled = False",
    reads=NONE, writes=Part.FLOW, fails=NEVER, cost=CHANGE, origin=UNKNOWN, shares=False, fold=None,
    written=None)
KEEP_SECRET = Operation((t.SEAT, ANY, DATA), None, "s.secrets += ((A, B, C, s.frame),)",
    reads=Part.FLOW, writes=Part.FLOW, fails=NEVER, cost=CHANGE, origin=UNKNOWN, shares=True,
    fold=None, written=None)
#: The same, for a seat that had nothing to choose from.
KEEP_NO_SECRET = Operation((t.SEAT, ANY, DATA), None, "s.secrets += ((A, B, C, None),)",
    reads=Part.FLOW, writes=Part.FLOW, fails=NEVER, cost=CHANGE, origin=UNKNOWN, shares=True,
    fold=None, written=None)
OPEN_SECRETS = Operation((), None, "s.secrets = ()",
    reads=NONE, writes=Part.FLOW, fails=NEVER, cost=CHANGE, origin=UNKNOWN, shares=False, fold=None,
    written=None)
SPEND = Operation((t.NUMBER,), None, "s.fuel -= A\nif s.fuel < 0: raise OutOfSteps",
    reads=Part.FLOW, writes=Part.FLOW, fails=SOMETIMES, cost=CHANGE, origin=UNKNOWN, shares=False,
    fold=None, written=None)
#: It stands for a line that only leads on, so that a traced build reports it.
DO_NOTHING = Operation((), None, "",
    reads=NONE, writes=NONE, fails=NEVER, cost=CHANGE, origin=UNKNOWN, shares=False, fold=None,
    written=None)
