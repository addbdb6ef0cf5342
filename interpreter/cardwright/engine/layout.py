"""The components of a game: the tables that never change, which all its states share."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Any, assert_never

from attrs import Factory, define, field, frozen

from cardwright.diagnostics import Span
from cardwright.engine.abilities import Abilities
from cardwright.engine.looks import Looks
from cardwright.engine.values import CARD, Kind, Template, Type, unpacked


@frozen(eq=False)
class Face:
    """What is printed on every copy of one card."""

    number: int
    name: str
    kind: str
    #: Field values as the engine holds them. `Layout.fields` has their types.
    values: dict[str, Any]
    text: str = ""
    note: str = ""
    span: Span | None = None
    cards: range = range(0)
    #: How many of those, the last ones, start in no zone, to be made in play.
    spare: int = 0

    @property
    def copies(self) -> int:
        """How many are in the game when it starts."""
        return len(self.cards) - self.spare


@frozen
class Zone:
    number: int
    name: str
    #: As players type it: `deck`, `hand[2]`.
    label: str
    owner: int = 0
    pile: bool = False
    top_shown: bool = False
    text: str = ""
    #: The open zone whose face-down cards it holds, or 0. It has that zone's name and owner.
    face_down_in: int = 0


class Per(StrEnum):
    """Who has a copy of a zone or a variable."""

    GAME = auto()
    PLAYER = auto()
    CARD = auto()


@frozen(eq=False)
class Variable:
    name: str
    type: Type
    per: Per
    #: Its place in a state's variables. One per player or card adds that number.
    slot: int
    initial: Any
    #: Of a variable per team, by seat: the first seat of its team. Only those have a copy.
    holders: tuple[int, ...] = ()

    def label(self, owner: int) -> str:
        """As a rule would write it: `pot`, `chips[2]`, or of a row for each seat, `slot[2][3]`."""
        name, bracket, place = self.name.partition("[")
        return f"{name}[{owner}]{bracket}{place}" if owner else self.name


class ScoreSight(StrEnum):
    """Who sees the running scores."""

    OPEN = auto()
    #: Each seat sees its own.
    SECRET = auto()
    HIDDEN = auto()


@frozen
class Goal:
    lowest_wins: bool = False
    #: Players want the amount, as in poker, and not just the win.
    amount: bool = False
    scores: ScoreSight = ScoreSight.OPEN
    #: All seats win or lose as one.
    together: bool = False


@define(eq=False)
class Layout:
    """Sets of seats are bit masks. Bit 0 stands for an onlooker, who sees what everyone sees."""

    seats: int
    goal: Goal = Goal()
    enums: dict[str, tuple[str, ...]] = Factory(dict)
    kinds: list[str] = Factory(lambda: ["nothing"])
    fields: dict[str, Type] = Factory(dict)
    faces: list[Face] = Factory(lambda: [Face(0, "nothing", "nothing", {})])
    zones: list[Zone] = Factory(lambda: [Zone(0, "nothing", "nothing")])
    variables: list[Variable] = Factory(list)
    #: A row of variables is one for each place, such as `height[2]`, behind a slot that stays
    #: blank. By that slot: the first of them.
    row_starts: dict[int, Variable] = Factory(dict)
    #: By an enum's name and a value: how that is printed, if not as it is named.
    printed: dict[tuple[str, int], str] = Factory(dict)
    #: By card: its face, its name, and the zone where it starts.
    face_of: list[int] = Factory(lambda: [0])
    names: list[str] = Factory(lambda: ["nothing"])
    start: list[int] = Factory(lambda: [0])
    #: The first value of each slot. Counts of chance outcomes have slots too.
    slots: list[Any] = Factory(list)
    #: By zone, and by the slot of each variable that is not open: who sees it.
    sees: list[int] = Factory(lambda: [0])
    slot_sees: dict[int, int] = Factory(dict)
    #: The cards with triggers or bans, and the zones in which any of them is live.
    listeners: dict[int, frozenset[int]] = Factory(dict)
    looks: Looks = Factory(Looks)
    #: For each zone that allows face-down cards: the zone that holds them.
    face_down_zones: dict[int, int] = Factory(dict)
    #: In a game that gives clues: their slot, and a cache of the cards that fit each. See `clues`.
    clue_slot: int | None = None
    clue_masks: dict[Any, int] = Factory(dict)
    #: Whether any turn is that of several seats at once.
    has_shared_turns: bool = False
    abilities: Abilities = Factory(Abilities)

    everyone: int = field(init=False)
    listening: frozenset[int] = field(init=False)
    has_twins: bool = field(init=False)
    card_variables: list[Variable] = field(init=False)
    top_piles: list[int] = field(init=False)
    #: By seat: the zones that it does not see.
    closed_to: list[list[int]] = field(init=False)
    #: Each variable that holds cards in the open, with an owner of it and that owner's slot.
    open_card_slots: list[tuple[Variable, int, int]] = field(init=False)
    #: By zone: in a pile, or out of sight, a card has no attachments and its variables are reset.
    loose: list[bool] = field(init=False)
    #: By source, by target and by card: how much a move can do to knowledge, variables and
    #: listeners. When the three add up to less than 2 it does nothing, and `cards.move` is quick.
    care_leaving: list[int] = field(init=False)
    care_entering: list[int] = field(init=False)
    care_of_card: list[int] = field(init=False)
    #: By source: whether a move even to a plain open zone needs more.
    careful_to_open: list[bool] = field(init=False)
    #: By source, as a mask: the zones to which all its cards can go with no more than bookkeeping.
    in_one_piece: list[int] = field(init=False)

    def __attrs_post_init__(self) -> None:
        self.everyone = (2 << self.seats) - 1

    def finish(self) -> None:
        """Works out the derived tables, once it is known who sees what."""
        self.listening = frozenset(self.listeners)
        self.has_twins = any(len(face.cards) > 1 for face in self.faces)
        self.card_variables = [v for v in self.variables if v.per == Per.CARD]
        self.care_of_card = [
            (2 if card in self.listeners else 0) for card in range(len(self.names))
        ]
        self.top_piles = [number for number, zone in enumerate(self.zones) if zone.top_shown]
        self.closed_to = [
            [zone for zone, sees in enumerate(self.sees) if not sees >> seat & 1]
            for seat in range(self.seats + 1)
        ]
        self.open_card_slots = [
            (variable, owner, variable.slot + owner)
            for variable in self.variables
            if variable.type.kind == Kind.CARD
            for owner in self.owners_of(variable)
            if variable.slot + owner not in self.slot_sees
        ]
        self.care_leaving, self.care_entering, self.loose = [2], [2], [True]
        for zone, sees in zip(self.zones[1:], self.sees[1:], strict=True):
            closed = sees != self.everyone
            blurs = closed and not zone.pile
            self.loose.append(closed or zone.pile)
            resets = bool(self.card_variables) and self.loose[-1]
            resets |= self.abilities.ages is not None
            is_careful = zone.top_shown or (closed and self.clue_slot is not None)
            self.care_leaving.append(2 if is_careful or (blurs and self.has_twins) else blurs)
            self.care_entering.append(2 if resets else closed)
        self.careful_to_open = [care > 1 for care in self.care_leaving]
        entering = [*enumerate(self.care_entering)]
        plain = sum(1 << zone for zone, care in entering if care < 2)
        # In a closed pile, a known card's place would tell the order of the hand that it came from.
        telling = sum(1 << zone for zone, care in entering if care and self.zones[zone].pile)
        self.in_one_piece = [
            (plain, plain & ~telling, 0)[care] & ~(1 << source)
            for source, care in enumerate(self.care_leaving)
        ]

    def first_known(self) -> list[int]:
        """By card: who knows it at the start. Everybody knows those that lie in no zone."""
        return [0, *(self.sees[zone] if zone else self.everyone for zone in self.start[1:])]

    def owners_of(self, variable: Variable) -> Sequence[int]:
        """The seats or cards that have a copy of it. A variable of the game has the owner 0."""
        match variable.per:
            case Per.GAME:
                return range(1)
            case Per.PLAYER:
                return (
                    sorted({*variable.holders[1:]})
                    if variable.holders
                    else range(1, self.seats + 1)
                )
            case Per.CARD:
                return range(1, len(self.names))
            case _:
                assert_never(variable.per)

    def show(self, kind: Type, value: Any) -> str:
        """A value as players read it."""
        if kind.depth:
            return ", ".join(self.show(kind.item, item) for item in value) or "nothing"
        if kind.kind == CARD.kind:
            return self.names[value]  # type: ignore[no-any-return]
        if kind.kind == Kind.TRUTH:
            return "yes" if value else "no"
        if kind.kind in (Kind.NUMBER, Kind.TEXT):
            return str(value)
        return self._name_of(kind, value) if value else "nothing"

    def _name_of(self, kind: Type, number: int) -> str:
        match kind.kind:
            case Kind.CARD:
                return self.names[number]
            case Kind.NAME:
                return self.faces[number].name
            case Kind.TYPE:
                return self.kinds[number]
            case Kind.ZONE:
                return self.zones[number].label
            case Kind.SEAT:
                return f"seat {number}"
            case Kind.ENUM:
                return self.enums[kind.name][number - 1]
            case Kind.OPTIONAL:
                return str(unpacked(number))
            case Kind.NUMBER | Kind.TRUTH | Kind.TEXT | Kind.NOTHING | Kind.UNKNOWN:
                return str(number)
            case _:
                assert_never(kind.kind)

    def as_data(self, kind: Type, value: Any) -> Any:
        """A value as JSON-ready data: numbers and seats stay numbers, and `nothing` is None."""
        if kind.depth:
            return [self.as_data(kind.item, item) for item in value]
        if kind.kind in (Kind.NUMBER, Kind.TEXT, Kind.TRUTH):
            return value
        if kind.kind == Kind.OPTIONAL and value:
            return unpacked(value)
        return (value if kind.kind == Kind.SEAT else self.show(kind, value)) if value else None

    def say(self, template: Template, values: Sequence[Any]) -> str:
        rest = iter(values)
        parts = [p if isinstance(p, str) else self.show(p, next(rest)) for p in template]
        text = "".join(parts)
        opens_with_seat = bool(template) and template[0] == Type(Kind.SEAT)
        return text[0].upper() + text[1:] if opens_with_seat else text
