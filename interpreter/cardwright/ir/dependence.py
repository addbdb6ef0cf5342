"""What a value depends on that not every seat sees, worked out before play.

Taking cards from a closed zone gives nothing away, for everyone can count them and tell their
places. It is reading what is printed on them that does. So a value has both the zones that its
cards came from, and the secrets that have gone into it.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final, NamedTuple

from cardwright.engine.layout import Layout, Per
from cardwright.engine.values import Kind, Type
from cardwright.ir import operations as ops
from cardwright.ir.nodes import Const, Local, Op
from cardwright.ir.properties import Part
from cardwright.ir.settled import settled


class Secret(NamedTuple):
    #: The zone or the variable. It is empty for chance and for a secret choice.
    name: str
    #: Who sees it, as a mask.
    seats: int
    #: It is only the face of the card in this local, so it is out once that card is shown.
    card: Local | None = None


Secrets = frozenset[Secret]
NO_SECRETS: Final[Secrets] = frozenset()
UNTOLD: Final = frozenset({Secret("", 0)})

#: In place of a zone: the card is named outright, so its face is public and its place is not.
ANYWHERE: Final = 0
#: In place of a zone: the card lies where one of its triggers is live.
LISTENING: Final = -1


class Basis(NamedTuple):
    """All that is known of a value. For a list, `could_be` and `zones` are of its items."""

    secrets: Secrets = NO_SECRETS
    #: Those of the secrets on which a list's length depends.
    length: Secrets = NO_SECRETS
    zones: frozenset[int] = frozenset()
    #: The value itself, if that is settled before play.
    value: Any = None
    #: For seats, zones and cards: those that it can be. None means any.
    could_be: frozenset[int] | None = None
    #: The local that first held this very value.
    origin: Local | None = None

    def given(self, secrets: Secrets) -> "Basis":
        """The same, where secrets decide that it is this value and not another."""
        if not secrets:
            return self
        return self._replace(secrets=self.secrets | secrets, length=self.length | secrets)


def either(*bases: Basis) -> Basis:
    first = bases[0]
    if all(basis == first for basis in bases):
        return first
    options = [basis.could_be for basis in bases if basis.could_be is not None]
    return Basis(
        secrets_of(bases),
        NO_SECRETS.union(*(basis.length for basis in bases)),
        frozenset[int]().union(*(basis.zones for basis in bases)),
        first.value if all(basis.value == first.value for basis in bases) else None,
        frozenset[int]().union(*options) if len(options) == len(bases) else None,
    )


def secrets_of(bases: Iterable[Basis]) -> Secrets:
    return NO_SECRETS.union(*(basis.secrets for basis in bases))


def exactly(value: Any, kind: Type) -> Basis:
    if kind.kind == Kind.CARD:
        return Basis(zones=frozenset({ANYWHERE} if value else ()))
    if kind.kind in (Kind.SEAT, Kind.ZONE):
        return Basis(value=value, could_be=frozenset(_items_in(value)))
    return Basis(value=value)


def _items_in(value: Any) -> list[int]:
    if isinstance(value, tuple | list):
        return [item for part in value for item in _items_in(part)]
    return [value] if value else []


#: These tell cards apart, which gives faces away if one of the cards is named outright.
_COMPARING = (ops.IS, ops.IN, ops.POSITION, ops.WITHOUT, ops.SAME_LISTS, ops.UNIQUE)
#: These have their items from the first operand alone.
_NARROWING = (ops.WITHOUT, ops.SORTED, ops.MATCHING, ops.RANDOM)


class Dependence:
    """The basis of each operation's result, from those of its operands."""

    def __init__(
        self, layout: Layout, sees: Sequence[int], slot_sees: Mapping[int, int], is_wary: bool
    ) -> None:
        """If it `is_wary`, a card that an open variable holds may be a hidden one, and all that
        matters of a secret is that somebody does not know it."""
        self.layout, self._sees, self._slot_sees, self._is_wary = layout, sees, slot_sees, is_wary
        self.all_zones = frozenset(range(1, len(layout.zones)))
        self._closed_zones = frozenset(x for x in self.all_zones if sees[x] != layout.everyone)
        self._variables = {variable.slot: variable for variable in layout.variables}
        self._variables |= layout.row_starts

    def is_open(self, zone: Basis) -> bool:
        return not self._closed(self._possible(zone))

    def faces(self, cards: Basis) -> Secrets:
        """What it takes to know which cards these are."""
        return cards.secrets | self._closed(cards.zones, cards.origin)

    def of(self, node: Op, operands: Sequence[Basis]) -> Basis:
        operation, secrets = node.operation, secrets_of(operands)
        value = settled(operation, [operand.value for operand in operands])
        if value is not None:
            return exactly(value, node.type).given(secrets)
        if operation.reads:
            return self._read(node, operands).given(secrets)
        match node:
            case Op(ops.COUNT | ops.SOME | ops.EMPTY):
                return Basis().given(operands[0].length)
            case Op(ops.LOOKUP, (Const(table), index)) if index.type.kind == Kind.CARD:
                printed = [table[card] for card in operands[1].could_be or ()]
                is_settled = printed and printed.count(printed[0]) == len(printed)
                found = exactly(printed[0], node.type) if is_settled else Basis()
                return found.given(self.faces(operands[1]))
            case Op(ops.OFFSET, (_, owner)) if owner.type.kind == Kind.CARD:
                return Basis().given(self.faces(operands[1]))
            case Op(ops.OFFSET):
                return Basis(could_be=operands[1].could_be).given(secrets)
            case Op(ops.LOOKUP, (Const(table), _)) if node.type.kind in (Kind.SEAT, Kind.ZONE):
                rows = operands[1].could_be
                cells = table if rows is None else [table[row] for row in rows]
                return Basis(could_be=frozenset(_items_in(cells))).given(secrets)
            case Op(ops.LAST, (Op(ops.CARDS_IN), _)) if all(
                self.layout.zones[zone].top_shown for zone in operands[0].zones
            ):
                return Basis().given(secrets)
        return self._combined(node, operands, secrets)

    def lying_in(self, card: Basis, zones: Iterable[int] | None) -> Secrets:
        """What it takes to know whether the card is in one of these zones, or with None, where."""
        if ANYWHERE not in card.zones:
            return card.secrets
        return card.secrets | self._closed(self.all_zones if zones is None else zones)

    def _combined(self, node: Op, operands: Sequence[Basis], secrets: Secrets) -> Basis:
        operation = node.operation
        is_named = any(ANYWHERE in operand.zones for operand in operands)
        if operation is ops.MATCHING or (is_named and operation in _COMPARING):
            secrets = secrets.union(*map(self.faces, operands))
        alike = [
            basis
            for operand, basis in zip(node.operands, operands, strict=True)
            if operand.type.kind == node.type.kind
        ]
        items = either(*(alike[:1] if operation in _NARROWING else alike)) if alike else Basis()
        length = secrets
        if operation in (ops.JOIN, ops.COPY, ops.REVERSED, ops.SORTED):
            length = operands[0].length
        elif operation is ops.LIST:
            length = items.length if node.type.depth > 1 else NO_SECRETS
        elif operation in (ops.FIRST_FEW, ops.LAST_FEW):
            length = operands[0].length | operands[1].secrets
        return Basis(secrets, length, items.zones, None, items.could_be)

    def _read(self, node: Op, operands: Sequence[Basis]) -> Basis:
        match node.operation:
            case ops.CARDS_IN:
                return Basis(zones=self._possible(operands[0]))
            case ops.ZONE_OF:
                return Basis().given(self.lying_in(operands[0], None))
            case ops.VARIABLE:
                return self._variable(node, operands[0])
            case ops.LISTENERS | ops.LISTENERS_IN_ORDER:
                return Basis(zones=frozenset({LISTENING}))
            case ops.GLIMPSE:
                seen = operands[2]
                return Basis().given(self.faces(seen) | self.lying_in(seen, None))
            case ops.RANDOM if node.type.kind == Kind.CARD and ANYWHERE not in operands[0].zones:
                # Which of them it is stays unknown even when all of them are in sight.
                return Basis(zones=operands[0].zones).given(UNTOLD)
            case ops.RANDOM | ops.SECRETS:
                return Basis(UNTOLD)
        if Part.ZONE in node.operation.reads:
            return Basis().given(self._closed(self._possible(operands[0])))
        return Basis()

    def _variable(self, node: Op, slot: Basis) -> Basis:
        place = node.operands[0]
        first = place.operands[0] if isinstance(place, Op) else place
        variable = self._variables.get(first.value) if isinstance(first, Const) else None
        if isinstance(first, Const) and first.value in self.layout.abilities.open_slots:
            is_unsure = self._is_wary and node.type.kind == Kind.CARD
            return Basis(zones=self.all_zones if is_unsure else frozenset())
        if variable is None:
            return Basis(UNTOLD, UNTOLD)
        owners: Iterable[int] = self.layout.owners_of(variable)
        if slot.value is not None:
            owners = [slot.value - variable.slot]
        elif variable.per is Per.PLAYER and slot.could_be is not None:
            owners = slot.could_be
        masks = {self._slot_sees.get(variable.slot + x, self.layout.everyone) for x in owners}
        secrets = {Secret(variable.name, seats) for seats in masks - {self.layout.everyone}}
        if secrets and self._is_wary:
            return Basis(UNTOLD, UNTOLD)
        is_unsure = self._is_wary and node.type.kind == Kind.CARD
        return Basis(zones=self.all_zones if is_unsure else frozenset()).given(frozenset(secrets))

    def _possible(self, zone: Basis) -> frozenset[int]:
        return self.all_zones if zone.could_be is None else zone.could_be

    def _closed(self, zones: Iterable[int], card: Local | None = None) -> Secrets:
        closed = self._closed_zones.intersection(zones)
        if closed and self._is_wary:
            return frozenset({Secret("", 0, card)})
        return frozenset(Secret(self.layout.zones[x].name, self._sees[x], card) for x in closed)
