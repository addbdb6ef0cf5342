"""The components of a game: the tables that never change, which all its states share."""

from collections.abc import Sequence
from typing import Any

from attrs import Factory, define, field, frozen

from cardwright.diagnostics import Span
from cardwright.engine.values import Template, Type


@frozen
class Face:
    """What is printed on every copy of one card."""

    name: str
    kind: str
    #: Field values as the engine holds them. `Layout.fields` has their types.
    values: dict[str, Any]
    text: str = ""
    note: str = ""
    span: Span | None = None
    cards: range = range(0)


@frozen
class Zone:
    name: str
    #: As players type it: `deck`, `hand[2]`.
    label: str
    owner: int = 0
    pile: bool = False
    top_shown: bool = False
    text: str = ""


@frozen
class Variable:
    name: str
    type: Type
    #: `game`, `player` or `card`.
    per: str
    #: Its place in a state's variables. One per player or card adds that number.
    slot: int
    initial: Any


@frozen
class Goal:
    lowest_wins: bool = False
    #: Players want the amount, as in poker, and not just the win.
    amount: bool = False
    #: `open`, `secret` (each seat sees its own) or `hidden`.
    scores: str = "open"


@define(eq=False)
class Layout:
    """Sets of seats are bit masks. Bit 0 stands for an onlooker, who sees what everyone sees."""

    seats: int
    goal: Goal = Goal()
    enums: dict[str, tuple[str, ...]] = Factory(dict)
    kinds: list[str] = Factory(lambda: ["nothing"])
    fields: dict[str, Type] = Factory(dict)
    faces: list[Face] = Factory(lambda: [Face("nothing", "nothing", {})])
    zones: list[Zone] = Factory(lambda: [Zone("nothing", "nothing")])
    variables: list[Variable] = Factory(list)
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

    everyone: int = field(init=False)
    listening: frozenset[int] = field(init=False)
    has_twins: bool = field(init=False)
    card_variables: list[Variable] = field(init=False)
    top_piles: list[int] = field(init=False)
    #: By zone: in a pile, or out of sight, a card has no attachments and its variables are reset.
    loose: list[bool] = field(init=False)
    #: A move needs no more than its bookkeeping when these add up to less than 2. See `cards`.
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
        self.card_variables = [v for v in self.variables if v.per == "card"]
        self.care_of_card = [2 * (card in self.listeners) for card in range(len(self.names))]
        self.top_piles = [number for number, zone in enumerate(self.zones) if zone.top_shown]
        self.care_leaving, self.care_entering, self.loose = [2], [2], [True]
        for zone, sees in zip(self.zones[1:], self.sees[1:], strict=True):
            closed = sees != self.everyone
            blurs = closed and not zone.pile
            self.loose.append(closed or zone.pile)
            resets = bool(self.card_variables) and self.loose[-1]
            self.care_leaving.append(2 if zone.top_shown or (blurs and self.has_twins) else blurs)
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

    def show(self, kind: Type, value: Any) -> str:
        """A value as players read it."""
        if kind.depth:
            return ", ".join(self.show(kind.item, item) for item in value) or "nothing"
        match kind.kind:
            case "number" | "text":
                return str(value)
            case "truth":
                return "yes" if value else "no"
            case _ if not value:
                return "nothing"
            case "card":
                return self.names[value]  # type: ignore[no-any-return]
            case "name":
                return self.faces[value].name  # type: ignore[no-any-return]
            case "type":
                return self.kinds[value]  # type: ignore[no-any-return]
            case "zone":
                return self.zones[value].label  # type: ignore[no-any-return]
            case "seat":
                return f"seat {value}"
        return self.enums[kind.name][value - 1]  # type: ignore[no-any-return]

    def as_data(self, kind: Type, value: Any) -> Any:
        """A value as JSON-ready data: numbers and seats stay numbers, and `nothing` is None."""
        if kind.depth:
            return [self.as_data(kind.item, item) for item in value]
        if kind.kind in ("number", "text", "truth"):
            return value
        return (value if kind.kind == "seat" else self.show(kind, value)) if value else None

    def say(self, template: Template, values: Sequence[Any]) -> str:
        rest = iter(values)
        parts = [p if isinstance(p, str) else self.show(p, next(rest)) for p in template]
        text = "".join(parts)
        opens_with_seat = bool(template) and template[0] == Type("seat")
        return text[0].upper() + text[1:] if opens_with_seat else text
