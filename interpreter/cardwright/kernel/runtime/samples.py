"""Dealing samples from the one that Python handed over.

Cards change places at random, wherever each could be in the other's place. So every deal suits
what the seat has deduced, and in the long run all such deals are equally likely.
"""

from typing import Any

from cardwright.engine.abilities import CARDS
from cardwright.kernel.runtime.arena import allocated, is_list, sliced, zeros
from cardwright.kernel.runtime.clues import facts_about, fits_facts, rename_clues
from cardwright.kernel.runtime.flow import ask_again
from cardwright.kernel.runtime.labels import unseen_group
from cardwright.kernel.runtime.ledgers import settle_faces
from cardwright.kernel.runtime.listeners import find_live_listeners
from cardwright.kernel.runtime.lists import deeply_hashed, first_places, hashed
from cardwright.kernel.runtime.position import NO_SLOT, OF_CARDS, OPENS, Move, Option, game, s
from cardwright.kernel.runtime.selection import answer
from cardwright.kernel.runtime.trials import listing
from cardwright.kernel.search.luck import below, next_luck, scrambled
from cardwright.kernel.subset import Ints, Values, inlined, record

_SWEEPS = 2
#: Among twins a deal may be impossible, so less time is spent on one.
_SWEEPS_TO_MEND, _AMONG_TWINS = 200, 20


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
    #: For each blend, by place: the set that is its share for now, or 0 outside the blend.
    shares: list[list[Ints]]
    #: Whether the kernel must find every one of the decision's moves.
    is_strict: bool
    #: Whether the base is the best deal there is, even if it does not suit every place.
    is_dealt: bool


@inlined
def _is_in(members: Ints, card: int) -> bool:
    return bool(members[card >> 6] >> (card & 63) & 1)


def _unmet(handed: Handed, place: int) -> int:
    """A bit for the place's own set, and for each of its shares, that its card is not in."""
    card = handed.stand_ins[place]
    unmet = int(not _is_in(handed.could[place], card))
    for shares in handed.shares:
        unmet = unmet << 1 | (bool(shares[place]) and not _is_in(shares[place], card))
    return unmet


def _faults(handed: Handed, place: int) -> int:
    count, unmet = 0, _unmet(handed, place)
    while unmet:
        count, unmet = count + 1, unmet & unmet - 1
    return count


def _swap(handed: Handed, one: int, other: int, luck: int) -> None:
    """By luck, the cards take their shares of a blend along."""
    handed.stand_ins[one], handed.stand_ins[other] = handed.stand_ins[other], handed.stand_ins[one]
    for shares in handed.shares:
        luck >>= 1
        if shares[one] and shares[other] and luck >> 20 & 1:
            shares[one], shares[other] = shares[other], shares[one]


def mend(handed: Handed, luck: int) -> bool:
    """Makes a deal suit every place, by exchanging cards. False if it fails."""
    for _ in range(_AMONG_TWINS if game.has_twins else _SWEEPS_TO_MEND):
        is_sound = True
        for place in range(len(handed.stand_ins)):
            if not _unmet(handed, place):
                continue
            is_sound = False
            luck = scrambled(luck)
            _trade_shares(handed, place, luck)
            if _unmet(handed, place) and not _exchange_for(handed, place, luck, False):
                _exchange_for(handed, place, luck, True)
        if is_sound:
            return True
    return False


def _trade_shares(handed: Handed, one: int, luck: int) -> None:
    """Its card may suit another share of a blend. That one's card may then have to move."""
    dealt = handed.stand_ins
    for shares in handed.shares:
        for other in range(len(dealt)):
            if not shares[one] or _is_in(shares[one], dealt[one]):
                break
            luck = next_luck(luck)
            is_fair = _is_in(shares[one], dealt[other]) or not below(luck, 8)
            if shares[other] and _is_in(shares[other], dealt[one]) and is_fair:
                shares[one], shares[other] = shares[other], shares[one]


def _exchange_for(handed: Handed, one: int, luck: int, at_any_cost: bool) -> bool:
    """Makes the first exchange that does good, or at any cost, the first that mends any fault."""
    count, unmet = len(handed.stand_ins), _unmet(handed, one)
    other = below(luck, count)
    for _ in range(count):
        luck = 0 if at_any_cost else next_luck(luck)
        other = other + 1 if other + 1 < count else 0
        before = _faults(handed, one) + _faults(handed, other)
        _swap(handed, one, other, luck)
        if at_any_cost and unmet & ~_unmet(handed, one):
            return True
        if _faults(handed, one) + _faults(handed, other) < before:
            return True
        _swap(handed, one, other, luck)
    return False


def exchange(handed: Handed, luck: int) -> None:
    dealt, could = handed.stand_ins, handed.could
    for _ in range(_SWEEPS):
        is_free = True
        for one in range(1, len(dealt)):
            luck = next_luck(luck)
            other = below(luck, one + 1)
            if not _is_in(could[one], dealt[other]) or not _is_in(could[other], dealt[one]):
                is_free = False
            elif not handed.shares:
                dealt[one], dealt[other] = dealt[other], dealt[one]
            else:
                _swap(handed, one, other, luck)
                if _unmet(handed, one) or _unmet(handed, other):
                    _swap(handed, one, other, luck)
                    is_free = False
        if is_free:
            return


def lay_out(handed: Handed, real: Ints) -> None:
    """Puts the cards of the latest deal in the places of the base's."""
    renamed = first_places(len(s.at))
    for index in range(len(handed.held)):
        renamed[handed.held[index]] = real[handed.stand_ins[index]]
    _rename(handed.held, renamed)


def with_guess(move: Move, luck: int) -> Move:
    """Exchanges each card that the move picks unseen for one that, by its clues, it could be."""
    renamed = first_places(len(s.at))
    cards: Ints = []
    values = sliced(move.values, 0, len(move.values))
    for index in range(len(move.labels)):
        if not move.labels[index]:
            continue
        for card in values[index] if is_list(values[index]) else [values[index]]:
            luck = next_luck(luck)
            other = _guess(card, luck) if unseen_group(move, index, card) else card
            if other != card and renamed[card] == card and renamed[other] == other:
                renamed[card], renamed[other] = other, card
                cards.append(card)
                cards.append(other)
        values[index] = _renamed(values[index], renamed)
    _rename(cards, renamed)
    return Move(move.option, values, _renamed(move.labels, renamed), 0)


def _guess(card: int, luck: int) -> int:
    facts = facts_about(card, s.seat)
    for _ in range(4 * len(s.at)):
        luck = next_luck(luck)
        other = below(luck, len(s.at))
        if s.at[other] and not s.known[other] >> s.seat & 1 and fits_facts(other, facts):
            return other
    return card


def _rename(cards: Ints, renamed: Ints) -> None:
    _carry(s.at, 0, cards, renamed)
    _carry(s.known, 0, cards, renamed)
    for variable in game.card_variables:
        _carry(s.slots, variable.first_slot, cards, renamed)
    for zone in range(len(s.zones)):
        if s.zones[zone] and not game.sees[zone] >> s.seat & 1:
            s.zones[zone] = _renamed(s.zones[zone], renamed)
    for held in game.open_card_slots:
        if s.slots[held[0]]:
            s.slots[held[0]] = _renamed(s.slots[held[0]], renamed)
    s.frame = _renamed_stack(s.frame, renamed)
    secrets: list[Values] = []
    for secret in s.secrets:
        seat, value, flags = secret
        secrets.append([seat, _renamed(value, renamed) if flags & OF_CARDS else value, flags])
    s.secrets = secrets
    if game.ages_slot != NO_SLOT:
        _carry(s.slots, game.ages_slot, cards, renamed)
        for ledger in game.ledgers:
            s.slots[ledger + CARDS] = _renamed(s.slots[ledger + CARDS], renamed)
        settle_faces()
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
    is_placed = not zone or game.is_pile[zone] or game.sees[zone] >> seat & 1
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
