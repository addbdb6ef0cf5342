"""What a rulebook says of how its table looks. Play never goes by any of it."""

from enum import StrEnum, auto

from attrs import Factory, define, frozen

from cardwright.engine.values import Template, Type


class Shape(StrEnum):
    ROW = auto()
    FAN = auto()
    COLUMN = auto()
    HEAP = auto()
    COUNT = auto()
    ROWS = auto()


@frozen
class Wording:
    """Text, and the number of the formula that gives a list of the values in it."""

    template: Template
    formula: int


@frozen
class Figure:
    label: str
    is_per_player: bool
    #: Its formula takes a seat, and gives None while the figure's `if` does not hold.
    wording: Wording


@frozen
class Keys:
    """The formula that gives a list of keys for a card, and the type of the first of them."""

    formula: int
    type: Type


@frozen
class Lie:
    shape: Shape | None = None
    #: How many cards at the top are spread out. 0 is all of them.
    spread: int = 0
    #: The zone that is drawn beneath it.
    over: int = 0
    rows: Keys | None = None


@define(eq=False)
class Looks:
    hidden_zones: frozenset[int] = frozenset()
    hidden_variables: frozenset[str] = frozenset()
    hidden_fields: frozenset[str] = frozenset()
    #: By zone.
    lies: dict[int, Lie] = Factory(dict)
    orders: dict[int, Keys] = Factory(dict)
    #: The zones that show who played each card.
    marked: frozenset[int] = frozenset()
    #: The yes/no variables for which a card is turned sideways.
    sideways: frozenset[str] = frozenset()
    #: By label: those for the table, and those for reports.
    figures: dict[str, Figure] = Factory(dict)
    counts: dict[str, Figure] = Factory(dict)
