"""What must be said of every operation. No property has a default, so none can be forgotten."""

from collections.abc import Callable
from enum import Enum, Flag, auto
from typing import Any

from attrs import field, frozen

from cardwright.engine.values import Type


class Generic(Enum):
    """Stands in a signature where no one type would do."""

    #: Any value. Within one signature it is the same type throughout.
    ITEM = auto()
    #: A list of those.
    ITEMS = auto()
    #: A value of any type at all.
    ANY = auto()
    #: Something that the compiler made, such as a table or a template. Reading it costs nothing.
    DATA = auto()
    #: Any number of further operands like the one before.
    MORE = auto()


class Part(Flag):
    """The parts of a position."""

    NONE = 0
    #: The cards of one zone: the first operand.
    ZONE = auto()
    #: Where any card lies. An operation that writes this takes its destination second.
    PLACES = auto()
    #: One variable: the first operand is its slot.
    VARIABLE = auto()
    TURN = auto()
    KNOWLEDGE = auto()
    #: An operation that writes this takes, last, the slot that counts its draws.
    CHANCE = auto()
    LOG = auto()
    #: What the engine keeps while a rule is under way: cancelling, secret choices, steps.
    FLOW = auto()


class Fails(Enum):
    NEVER = auto()
    #: Only on a number or a list that has all but reached its limit. This does not pin it down.
    AT_LIMITS = auto()
    #: On ordinary values, so it is worked out only where and when it is written.
    SOMETIMES = auto()


class Cost(Enum):
    """What an operation is charged against the budget of steps. See `compile.costs`."""

    #: One step, and whatever the engine's function charges by itself.
    WORD = auto()
    #: A step for each item of its lists.
    PASS = auto()
    #: A change to the position.
    CHANGE = auto()
    #: One such change for each item of its first operand.
    CHANGE_EACH = auto()
    SHUFFLE = auto()
    DRAW = auto()


class Origin(Enum):
    """What is known of the cards or zones that an operation gives."""

    UNKNOWN = auto()
    #: They lie where those of its first operand do, or in that zone, and are no more in number.
    FIRST = auto()
    #: They are on the table, and none comes twice.
    TABLE = auto()
    #: They lie where one of their triggers or bans is live.
    LISTENERS = auto()


@frozen(eq=False, repr=False)
class Operation:
    takes: tuple[Type | Generic, ...]
    #: None for a statement.
    gives: Type | Generic | None
    #: The Python that it becomes. `A` to `D` are the operands, `ALL` is all of them, `T` is a free
    #: name and `s` is the position. It may call the functions of `compile.runtime`.
    python: str
    reads: Part = field(kw_only=True)
    writes: Part = field(kw_only=True)
    fails: Fails = field(kw_only=True)
    cost: Cost = field(kw_only=True)
    origin: Origin = field(kw_only=True)
    #: Whether it gives, or keeps, a list that may be a zone's own and so will change with it.
    shares: bool = field(kw_only=True)
    #: Works it out from constants at compile time. None leaves it for play.
    fold: Callable[..., Any] | None = field(kw_only=True)
    #: An example of its call, such as `count(hand)`, if rulebooks may call it as a function.
    written: str | None = field(kw_only=True)

    @property
    def is_pinned(self) -> bool:
        """It must not be worked out earlier than written, or when it would not have been."""
        return self.fails is Fails.SOMETIMES or bool(self.writes)
