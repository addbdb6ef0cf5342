"""What one viewer may know of a game, as typed data. All text and every screen is made from it.

A viewer is a seat, an onlooker or the referee. Nothing here that is given to a seat or an onlooker
depends on what is hidden from them: only the referee is told a card's number, or who knows it.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, Final, NamedTuple

from attrs import field, frozen

from cardwright.diagnostics import Span
from cardwright.engine.layout import Face, Layout, Variable, Zone
from cardwright.engine.looks import Shape
from cardwright.engine.values import Type

#: A seat's number, or one of the two below.
Viewer = int
ONLOOKER: Final = 0
REFEREE: Final = -1


@frozen
class Result:
    winners: tuple[int, ...]
    scores: dict[int, int]


@frozen
class Clue:
    """Something that has been told of a card: its field has this value, or has not."""

    field: str
    value: Any
    holds: bool
    #: As in `Red`, `not Red` and `rank 3`.
    text: str


@frozen
class SeenChange:
    """One thing that changes a figure."""

    #: The card or rule that does it.
    rule: str
    #: `=`, `+` or `-`, and the value after it.
    sign: str
    amount: Value
    #: As in `until the turn ends`. It may be empty.
    duration: str
    span: Span


@frozen
class Altered:
    """A field or a variable that lasting effects have changed."""

    name: str
    type: Type
    value: Value
    #: What it is without them.
    printed: Value
    #: In the order in which they apply. One by a card that the viewer cannot see is left out.
    changes: tuple[SeenChange, ...]


@frozen
class Lasting:
    """An `until` or `when` block that is in force."""

    rule: str
    seat: int
    duration: str
    description: str


@frozen
class SeenCard:
    #: None if the viewer does not know which card it is.
    face: Face | None
    #: The card that it is attached to.
    host: SeenCard | None = None
    #: Those of its variables that have left their first values.
    variables: tuple[tuple[Variable, Value], ...] = ()
    #: For the referee alone: which copy it is, and the seats that know it, as a mask.
    number: int = 0
    known_to: int = 0
    is_face_down: bool = False
    #: Those that the viewer has heard, whether or not it knows the card. What holds comes first.
    clues: tuple[Clue, ...] = ()
    #: The face that it has taken on, by which the rules now go.
    copy_of: Face | None = None
    is_silenced: bool = False
    #: Its changed fields and variables. `variables` has the changed values too.
    altered: tuple[Altered, ...] = ()
    #: The seat that brought it, if it lies with another. Else 0.
    first_owner: int = 0

    @property
    def name(self) -> str:
        return self.face.name if self.face else "a card"


#: As the engine holds it (see `values`), but that a card is given as it is seen.
Value = int | str | SeenCard | tuple["Value", ...]


@frozen
class SeenZone:
    zone: Zone
    #: A pile's from the top down. Others go by the rulebook's order, with unknown cards last.
    #: An attached card follows its host.
    cards: tuple[SeenCard, ...]
    #: It is the viewer's own, and not open.
    is_hand: bool = False
    #: For the referee alone: the numbers of its unattached cards, oldest first.
    order: tuple[int, ...] = ()


@frozen
class SeenVariable:
    variable: Variable
    #: A seat, or 0 for a variable of the game.
    owner: int
    value: Value
    altered: Altered | None = None

    @property
    def label(self) -> str:
        return self.variable.label(self.owner)


@frozen
class Table:
    """How things lie. Making one changes nothing, so it can be had even in the midst of a rule."""

    layout: Layout
    viewer: Viewer
    turn: int
    active: int
    #: 0 at the end.
    deciding: int
    zones: tuple[SeenZone, ...]
    variables: tuple[SeenVariable, ...]
    result: Result | None
    #: For the referee alone: the cards in no zone. They are spare, or a scenario left them out.
    aside: tuple[SeenCard, ...] = ()
    lasting: tuple[Lasting, ...] = ()
    #: The seats whose turn it is, if they take it at once. The first of them is `active`.
    sharing_turn: tuple[int, ...] = field(default=(), kw_only=True)

    @property
    def seat(self) -> int:
        """The viewer's seat, or 0 for a viewer who has none."""
        return max(self.viewer, 0)

    def zone(self, number: int) -> SeenZone:
        return self.zones[number - 1]

    def cards(self) -> Iterator[tuple[Zone, SeenCard]]:
        """Every card that lies in a zone."""
        return ((each.zone, card) for each in self.zones for card in each.cards)


@frozen
class LaidCard:
    #: Without the variables that are kept out of sight, or are shown by turning it.
    card: SeenCard
    is_sideways: bool = False
    #: In a zone that is marked with who played: the seat that it came from, or 0.
    played_by: int = 0


@frozen
class Row:
    #: Empty, unless the zone lies in rows by some value.
    label: str
    cards: tuple[LaidCard, ...]


@frozen
class LaidZone:
    zone: Zone
    is_hand: bool
    #: The cards go as in a `SeenZone`, unless the rulebook sorts them.
    rows: tuple[Row, ...]
    #: None where the rulebook leaves it to the front end.
    shape: Shape | None = None
    #: How many cards at the top are spread out. 0 is all of them.
    spread: int = 0
    #: The zone that is drawn beneath it, as one heap or column with it.
    over: Zone | None = None

    @property
    def cards(self) -> tuple[LaidCard, ...]:
        return tuple(card for row in self.rows for card in row.cards)


@frozen
class SeenFigure:
    label: str
    #: A seat, or 0 for a figure of the game.
    owner: int
    text: str


@frozen
class Display:
    """The table as the rulebook wants it drawn, without what it keeps out of sight."""

    zones: tuple[LaidZone, ...] = ()
    variables: tuple[SeenVariable, ...] = ()
    figures: tuple[SeenFigure, ...] = ()


@frozen
class Item:
    """One thing that a move picks."""

    #: As it is typed.
    label: str
    #: Of a card that the viewer can name.
    face: Face | None = None
    #: Where a card lies, in a move that is on offer.
    zone: Zone | None = None
    #: Of an enum value that is printed otherwise than it is named, such as `2`. It can be typed.
    printed: str = ""


@frozen
class Phrase:
    """One pick of a move, after the word that leads to it: `with Kid Canary, Mammoth`."""

    word: str
    items: tuple[Item, ...]
    is_selection: bool
    #: The same items in another order are another move.
    is_ordered: bool = False

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(item.label for item in self.items) or ("nothing",)


@frozen
class SeenMove:
    #: The whole of it, as it is typed.
    text: str
    action: str
    verb: str
    phrases: tuple[Phrase, ...]
    #: It ends in `...` when the rest of the move is asked card by card.
    ending: str
    description: str
    #: Its first card is played for that card's own rules.
    plays_a_card: bool
    #: For a bare answer that has been given, such as `yes`: as much of the question as the viewer
    #: may know.
    question: str = ""

    @property
    def items(self) -> Iterator[Item]:
        return (item for phrase in self.phrases for item in phrase.items)


@frozen
class Question:
    prompt: str
    moves: tuple[SeenMove, ...]


@frozen
class TurnBegan:
    seat: int
    number: int
    #: The seats that take it at once, if there are several. `seat` is the first.
    sharing: tuple[int, ...] = ()


@frozen
class MoveMade:
    seat: int
    #: None for another seat's secret choice. All its steps are one event.
    move: SeenMove | None


@frozen
class CardsMoved:
    """A card that is made comes from zone 0, and one that vanishes goes there."""

    source: Zone
    target: Zone
    #: Those that the viewer knows, and how many more there were.
    cards: tuple[SeenCard, ...]
    unseen: int = 0


@frozen
class CardsShown:
    zone: Zone
    cards: tuple[SeenCard, ...]
    #: For the referee alone: the seats that were shown, as a mask.
    audience: int = 0


@frozen
class Shuffled:
    zone: Zone


@frozen
class Attached:
    card: SeenCard
    host: SeenCard


@frozen
class Said:
    text: str
    #: For the referee alone: the seats that were told, as a mask.
    audience: int = 0


@frozen
class Outcome:
    """One shuffle or random pick: the `occurrence`-th in the rule or card of that name. As an
    event, it is for the referee alone."""

    rule: str
    occurrence: int
    #: `shuffle` or `pick`, as saves and snapshots spell them.
    kind: str
    #: The cards from the top down, or the one thing picked.
    result: tuple[str, ...]


class SkippedTurn(NamedTuple):
    """The `act` at which a seat had no legal move. It goes into the log unseen, after the values
    of the message that says so."""

    file: str
    line: int


Event = TurnBegan | MoveMade | CardsMoved | CardsShown | Shuffled | Attached | Said | Outcome


@frozen
class Observation:
    table: Table
    #: The running scores that the viewer sees, or the final ones.
    scores: Mapping[int, int]
    #: Only for the seat that is deciding, and the referee.
    question: Question | None
    #: The events since the step that was asked for.
    events: tuple[Event, ...] = ()
    #: How many moves the viewer has seen made. The set-up is step 0.
    step: int = 0
    #: These two are for front ends, and only an `Observer` fills them in.
    display: Display = Display()
    #: Those among the events, oldest first.
    pauses: tuple[Pause, ...] = ()


@frozen
class Pause:
    """A moment in the midst of a rule that is worth a look, such as the end of a trick."""

    text: str
    #: It has no question, and its events are the first ones of the observation that holds it.
    seen: Observation
