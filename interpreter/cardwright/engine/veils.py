"""A position as one seat knows it, on which that seat's moves are tried.

Whatever the seat does not know is replaced by a stand-in. A rule may pass a stand-in on, and count
a zone that holds some. As soon as it asks one anything, Unforeseeable ends the trial.
"""

from contextvars import ContextVar
from functools import lru_cache
from typing import Any

from attrs import define

from cardwright.engine import ledgers, released
from cardwright.engine.position import Position
from cardwright.engine.signals import Unforeseeable, unforeseeable


class _Unknown:
    """Any value at all. Each is an object of its own, since `in` takes one to equal itself."""

    __slots__ = ()

    __bool__ = __index__ = __hash__ = __neg__ = __abs__ = __len__ = __iter__ = unforeseeable
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __getitem__ = unforeseeable
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = unforeseeable
    __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = __rlshift__ = __rrshift__ = unforeseeable


class _UnseenCard(_Unknown):
    """The card at one place in a zone. It is none of those that the seat knows."""

    __slots__ = ()

    def __bool__(self) -> bool:  # type: ignore[override]
        return True

    def __eq__(self, other: Any) -> bool:  # type: ignore[override]
        if type(other) is _UnseenCard:
            return other is self
        if type(on_trial.get().at[other]) is not int:
            raise Unforeseeable
        return False

    def __ne__(self, other: Any) -> bool:  # type: ignore[override]
        return not self == other

    __hash__ = unforeseeable


#: The veiled position on which a move is being tried. It says which cards the seat knows.
on_trial = ContextVar[Position]("on_trial")
#: Stand-ins hold nothing, so each card's are made once, for all games.
_UNSEEN_CARDS: list[Any] = []
_UNKNOWN_ZONES: list[Any] = []


@define(eq=False)
class Veiled:
    position: Position
    #: The zones of the last trial. A large one that it did not change need not be copied again.
    spare: list[list[int]] | None = None


def veil(s: Position, seat: int) -> Veiled:
    veiled = Veiled(s.copy())
    veiled.position.chance_override, veiled.position.keeps_pauses = unforeseeable, False
    if s.as_released:
        released.blank_out(veiled.position, seat)
        return veiled
    unseen = _hide_cards(veiled.position, seat)
    _hide_variables(veiled, seat, unseen)
    return veiled


def _hide_cards(s: Position, seat: int) -> list[int]:
    """Gives the cards that it hid."""
    layout, bit, known = s.layout, 1 << seat, s.known
    at: list[Any] = list(s.at)
    while len(_UNKNOWN_ZONES) < len(at):
        _UNSEEN_CARDS.append(_UnseenCard())
        _UNKNOWN_ZONES.append(_Unknown())
    unseen: list[int] = []
    for zone in layout.closed_to[seat]:
        if not (cards := s.zones[zone]):
            continue
        hidden = [card for card in cards if not known[card] & bit]
        stand_ins = _UNSEEN_CARDS[len(unseen) : len(unseen) + len(hidden)]
        unseen += hidden
        if len(hidden) == len(cards):
            cards[:] = stand_ins
        elif layout.zones[zone].pile:
            cards[:] = [card if known[card] & bit else stand_ins.pop() for card in cards]
        else:
            # A seat that is shown a card of a hand is not shown where in the hand it lies.
            cards[:] = stand_ins + [card for card in cards if known[card] & bit]
    for card in unseen:
        at[card] = _UNKNOWN_ZONES[card]
    s.at = at
    # Nobody reads who learns what in a trial, so nobody is left to learn anything.
    known[0] = layout.everyone
    s.known = known[:1] * len(at)
    if s.live_listeners:
        s.live_listeners = tuple([card for card in s.live_listeners if type(at[card]) is int])
    return unseen


def _hide_variables(veiled: Veiled, seat: int, unseen: list[int]) -> None:
    layout, slots = veiled.position.layout, veiled.position.slots
    for _, _, slot in layout.open_card_slots:
        if slots[slot]:
            slots[slot] = in_sight(veiled, slots[slot])
    for place, variable in enumerate(layout.card_variables):
        first, unknowns = variable.slot, _unknown_values(place, len(layout.names))
        for card in unseen:
            slots[first + card] = unknowns[card]
    if layout.abilities.ledgers:
        ledgers.replace_cards(veiled.position, lambda x: _UnseenCard() if x in unseen else x)
    for slot, sees in layout.slot_sees.items():
        if not sees >> seat & 1:
            slots[slot] = _Unknown()


@lru_cache(maxsize=64)
def _unknown_values(variable: int, cards: int) -> list[_Unknown]:
    """A stand-in for each card's value of one variable. They too are made once."""
    return [_Unknown() for _ in range(cards)]


def in_sight(veiled: Veiled, value: Any) -> Any:
    """A card, or lists of cards, with stand-ins for those that the seat does not know."""
    if not isinstance(value, int):
        return [in_sight(veiled, item) for item in value]
    zone = veiled.position.at[value]
    if veiled.position.as_released:
        return value if zone else 0
    return value if type(zone) is int else _Unknown()


def has_stand_ins(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return any(map(has_stand_ins, value))
    return isinstance(value, _Unknown)


def without_stand_ins(value: Any) -> Any:
    """For a ban's reason, which names an unknown card as `nothing`."""
    if isinstance(value, list | tuple):
        return [*map(without_stand_ins, value)]
    return 0 if isinstance(value, _Unknown) else value
