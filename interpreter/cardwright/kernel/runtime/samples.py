"""Dealing samples from the one that Python handed over.

Cards change places at random, wherever each could be in the other's place. So every deal suits
what the seat has deduced, and in the long run all such deals are equally likely.
"""

from typing import Any

from cardwright.kernel.runtime.arena import allocated, is_list, sliced, zeros
from cardwright.kernel.runtime.cards import find_live_listeners
from cardwright.kernel.runtime.clues import rename_clues
from cardwright.kernel.runtime.flow import ask_again
from cardwright.kernel.runtime.lists import deeply_hashed, first_places, hashed
from cardwright.kernel.runtime.position import OF_CARDS, OPENS, Move, Option, game, s
from cardwright.kernel.runtime.selection import answer
from cardwright.kernel.runtime.trials import listing
from cardwright.kernel.search.luck import below, next_luck
from cardwright.kernel.subset import Ints, Values, inlined, record

_SWEEPS = 2


@record
class Handed:
    """See `kernel.handover`."""

    base: Values
    #: The moves of the selection under way, and those of the decision.
    picks_made: list[Values]
    wanted: list[Values]
    #: By unknown place: its card in the base, its stand-in now, and the set that could be there.
    held: Ints
    stand_ins: Ints
    could: list[Ints]
    #: Whether the kernel must find every one of the decision's moves.
    is_strict: bool


@inlined
def _is_in(members: Ints, card: int) -> bool:
    return bool(members[card >> 6] >> (card & 63) & 1)


def exchange(handed: Handed, luck: int) -> None:
    dealt, could = handed.stand_ins, handed.could
    for _ in range(_SWEEPS):
        is_free = True
        for one in range(1, len(dealt)):
            luck = next_luck(luck)
            other = below(luck, one + 1)
            card = dealt[one]
            if _is_in(could[one], dealt[other]) and _is_in(could[other], card):
                dealt[one] = dealt[other]
                dealt[other] = card
            else:
                is_free = False
        if is_free:
            return


def rename(handed: Handed, real: Ints) -> None:
    """Puts the cards of the latest deal in the places of the base's."""
    renamed = first_places(len(s.at))
    for index in range(len(handed.held)):
        renamed[handed.held[index]] = real[handed.stand_ins[index]]
    _carry(s.at, 0, handed.held, renamed)
    _carry(s.known, 0, handed.held, renamed)
    for variable in game.card_variables:
        _carry(s.slots, variable.first_slot, handed.held, renamed)
    for zone in range(len(s.zones)):
        if not game.sees[zone] >> s.seat & 1:
            s.zones[zone] = _renamed(s.zones[zone], renamed)
    for held in game.open_card_slots:
        s.slots[held[0]] = _renamed(s.slots[held[0]], renamed)
    s.frame = _renamed_stack(s.frame, renamed)
    secrets: list[Values] = []
    for secret in s.secrets:
        seat, value, flags = secret
        secrets.append([seat, _renamed(value, renamed) if flags & OF_CARDS else value, flags])
    s.secrets = secrets
    if game.has_clues:
        rename_clues(renamed)
    if game.listeners:
        find_live_listeners()


def _carry(table: Values, first: int, cards: Ints, renamed: Ints) -> None:
    """What belongs to a place goes to the card that is there now."""
    before = allocated(len(cards) + 1)
    for index in range(len(cards)):
        before[index] = table[first + cards[index]]
    for index in range(len(cards)):
        table[first + renamed[cards[index]]] = before[index]


def _renamed(value: Any, renamed: Ints) -> Any:
    if not is_list(value):
        return renamed[value]
    items = allocated(len(value))
    for index in range(len(value)):
        item = value[index]
        items[index] = _renamed(item, renamed) if is_list(item) else renamed[item]
    return items


def _renamed_stack(top: Values, renamed: Ints) -> Values:
    top = frame = sliced(top, 0, len(top))
    while frame:
        for index in game.card_places[frame[0]]:
            frame[index] = _renamed(frame[index], renamed)
        frame[1] = sliced(frame[1], 0, len(frame[1]))
        frame = frame[1]
    return top


def _as_known_to(seat: int, value: Any) -> int:
    """Twins that the seat knows of in a zone that it does not see lie in no order."""
    if is_list(value):
        found = 0
        for item in value:
            found = hashed(found, _as_known_to(seat, item))
        return found
    if not s.known[value] >> seat & 1:
        return 0
    zone = s.at[value]
    is_placed = game.is_pile[zone] or game.sees[zone] >> seat & 1
    return value if is_placed else -game.face_of[value]  # type: ignore[no-any-return]


def _signature(option: Option, values: Values, first: int) -> int:
    found = option.number
    for index in range(len(option.picks)):
        value = values[first + index]
        is_cards = option.picks[index] & OF_CARDS
        found = deeply_hashed(found + 1, _as_known_to(s.seat, value) if is_cards else value)
    return found


def places_of(wanted: list[Values]) -> Ints:
    """Where each of these moves is among the legal ones, or -1."""
    signatures = zeros(len(s.legal))
    for index in range(len(s.legal)):
        signatures[index] = _signature(s.legal[index].option, s.legal[index].values, 0)
    found = zeros(len(wanted))
    start = 0
    for number in range(len(wanted)):
        signature = _signature(wanted[number][0], wanted[number], 1)
        found[number] = -1
        for step in range(len(signatures)):
            index = start + step - (len(signatures) if start + step >= len(signatures) else 0)
            if signatures[index] == signature:
                signatures[index] = -1
                found[number] = index
                start = index
                break
    return found


def ask_as_before(picks_made: list[Values]) -> bool:
    """Asks the question, and makes the picks so far. False if that cannot be done here."""
    frame = s.frame
    listing.is_lazy = False
    ask_again()
    if s.signal or s.frame != frame or not s.legal:
        return False
    for made in picks_made:
        index = places_of([made])[0]
        if index < 0 or answer(s.legal[index]) or s.signal or not s.selection:
            return False
    return True


def holds_for_every_deal(moves: list[Move]) -> bool:
    """Whether the moves hold on to nothing that another deal would change."""
    for move in moves:
        if move.option.step == OPENS:
            return False
        for labels in move.labels:
            if labels:
                return False
    return not s.selection
