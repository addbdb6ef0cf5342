"""The part of the layout for what cards do beyond triggers: lasting changes, copies and the like.

A card's **stay** lasts until it enters a zone of another name, or is shuffled. So a stolen creature
keeps what was done to it, and one that leaves and comes back is a new card.

A **ledger** is a table that grows and shrinks in play, held in four slots side by side: the kind of
each row, its age, its cells of cards and its cells of other values. Each cell is a tuple. Ages come
from one clock, which also times the stays. Rules read a ledger like any other variables.
"""

from enum import Enum, auto
from typing import Final

from attrs import Factory, define, frozen

from cardwright.diagnostics import Span
from cardwright.engine.values import Type

#: A ledger's slots, counted from its first.
KINDS: Final = 0
AGES: Final = 1
CARDS: Final = 2
OTHERS: Final = 3

#: The first cells of a lasting row. Of cards: the one that made it, which it never lets go of, and
#: the one that it changes. Of others: the seat, the turn in which it was made, and a copied face.
SOURCE: Final = 0
SUBJECT: Final = 1
SEAT: Final = 0
TURN: Final = 1
FACE: Final = 2


class Role(Enum):
    """What a lasting row is for."""

    #: An `until` or `when` block.
    BLOCK = auto()
    FIGURES = auto()
    COPY = auto()
    SILENCE = auto()
    #: The mark that `once each turn` leaves.
    USED = auto()


@frozen(eq=False)
class Line:
    """A line of the rulebook that makes lasting rows, or that changes figures."""

    role: Role
    #: The rule or card that it belongs to, and that one's description.
    rule: str
    text: str
    span: Span
    #: How long it lasts, as players read it: `until the turn ends`. It may be empty.
    duration: str = ""
    #: The cells of cards without which a row ends.
    needs: tuple[int, ...] = ()
    #: What a row's cells hold. Rows of two rulebooks can stand for each other only if this agrees.
    shape: tuple[object, ...] = ()
    #: The card that it changes is a row's source, and so stays changed from one zone to the next.
    follows_its_card: bool = False


@frozen(eq=False)
class Changeable:
    """A field or a variable that some rule changes with `get`."""

    name: str
    type: Type
    is_of_seats: bool
    #: The names of two entries of the program. Each takes a card or a seat. One gives the value.
    #: The other lists the changes, each as its line, sign, amount and age, and the card behind it.
    value: str
    changes: str
    #: What can change it: live cards with these faces, 0 for the game itself, and such rows.
    faces: frozenset[int]
    row_kinds: frozenset[int]


#: The signs, as that second entry numbers them.
SIGNS: Final = ("=", "+", "-")


@define(eq=False)
class Abilities:
    """Each number is a slot, or the first of one for each card. None where the game has no need."""

    clock: int | None = None
    #: By card: when its stay began.
    ages: int | None = None
    #: By card: the face that rules see, and the face whose blocks work, which silence makes 0.
    shown: int | None = None
    acting: int | None = None
    first_owners: int | None = None
    #: The ledger whose rows let go of a card when its stay ends, and all the ledgers.
    lasting: int | None = None
    ledgers: list[int] = Factory(list)
    #: The first slots of all the above, and of the counters that rules keep. Nothing in them is
    #: secret, but for which cards the ledgers hold.
    open_slots: set[int] = Factory(set)
    #: A lasting row's kind is its place here.
    lines: list[Line] = Factory(list)
    changeables: list[Changeable] = Factory(list)
    #: By face: the zones in which any of its blocks is live.
    live_zones: dict[int, frozenset[int]] = Factory(dict)
    #: So that one pick can take a card or a seat, each seat has a card that stands for it. It has
    #: no face and lies in no zone. This gives the seat for each such card.
    seat_of: dict[int, int] = Factory(dict)
