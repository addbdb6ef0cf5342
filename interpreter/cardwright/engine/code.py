"""What the compiler hands to the engine: functions, and where in the rulebook each came from.

How play pauses. A rule that can reach a decision is cut into blocks, each a function of the
position and a frame. A frame is a tuple `(block, caller's frame, *locals)`, so the frames that are
pending form an immutable stack that copies of a state share. A block returns the frame to run
next. One that asks a question stores its own frame and the legal moves, and returns None; the
chosen move's `resume` takes that frame and goes on. Running the stored frame again asks again.
"""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import Any

from attrs import Factory, define, field, frozen

from cardwright.diagnostics import Span
from cardwright.engine.values import Kind, Type

Frame = tuple[Any, ...]
Function = Callable[..., Any]

#: The file name of generated code. Its line numbers are places in `Code.marks`.
GENERATED = "<rulebook>"
#: The global of generated code that holds each function's `ast`, by name, for the kernel.
SOURCES = "__sources__"


class MarkKind(Enum):
    #: The line is carried out.
    LINE = auto()
    #: It is only worked out: a condition, a define, an action's leading line.
    TEST = auto()
    #: A `require` or a `forbid` turns something down.
    REFUSAL = auto()


@frozen
class Mark:
    """A line of the rulebook, with the rule or card that it belongs to."""

    span: Span
    rule: str
    kind: MarkKind = MarkKind.LINE
    #: The line that runs this rule, where the compiler wrote the rule out in that line's place.
    caller: "Mark | None" = field(default=None, eq=False)


@frozen
class Block:
    #: The types of the locals in its frame, by which a sample finds the cards among them.
    types: tuple[Type, ...]
    mark: Mark
    #: For a block that asks: its question, and a reader of typed moves for each kind of answer.
    prompt: Function | None = None
    readers: tuple[Function, ...] = ()
    #: The places in its frame that hold cards, or lists of them.
    card_places: tuple[int, ...] = field(init=False)

    @card_places.default
    def _find_card_places(self) -> tuple[int, ...]:
        return tuple(place for place, kind in enumerate(self.types, 2) if kind.kind == Kind.CARD)


@define(eq=False)
class Code:
    marks: list[Mark] = Factory(list)
    blocks: dict[Function, Block] = Factory(dict)
    #: `setup` and `play` as blocks; `score`, `progress` and `positions` as plain functions.
    entries: dict[str, Function] = Factory(dict)
    #: By a secret variable's name: what its value could be.
    domains: dict[str, Function] = Factory(dict)
    #: `positions` as the fast build has it.
    positions_in_trials: Function | None = None
    #: Gives the formula of that number, among those for what the table shows. See `looks`.
    formula: Callable[[int], Function] = field(init=False)
    #: The slots that count the chance which a `together` can draw.
    group_luck: frozenset[int] = frozenset()
    #: The same code for the bots' kernel, once a bot has asked for it.
    kernel: Any = None


def stack_of(frame: Frame | None) -> Iterator[Frame]:
    """The frame and those of its callers, innermost first."""
    while frame:
        yield frame
        frame = frame[1]
