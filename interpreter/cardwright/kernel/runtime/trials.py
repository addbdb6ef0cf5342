"""Listing moves, and trying them for bans on the position as the mover knows it.

Few moves meet a ban, so a playout lists each with its trial still to come, and tries only the one
that it has chosen.
"""

from typing import Any

from cardwright.engine.abilities import CARDS
from cardwright.kernel.runtime.arena import allocated, arena, is_list, release, sliced
from cardwright.kernel.runtime.position import (
    REFUSED,
    Move,
    board,
    game,
    restore,
    s,
    spend,
)
from cardwright.kernel.subset import UNKNOWN, Ints, Values, call, inlined, single

_LOOK_AHEAD_STEPS = 100_000
#: The trial of a move that has met a ban.
BANNED = -1


@single
class Listing:
    #: The moves found so far are the first of these.
    found: list[Move]
    found_count: int
    #: Whether trials wait until a move is chosen.
    is_lazy: bool
    #: The board as the deciding seat knows it and as it is, once a trial has needed them.
    veiled: Values
    unveiled: Values
    unseen: int
    #: A selection was searched that the engine would have judged by its totals.
    skipped_totals: bool


listing = Listing()


@inlined
def offer(move: Move) -> None:
    count = listing.found_count
    if count < len(listing.found):
        listing.found[count] = move
        listing.found_count = count + 1


def offer_unless_banned(move: Move, trial: Values) -> None:
    """A trial is its rule, a mask of those of its values that are cards, and the values."""
    if listing.is_lazy:
        offer(Move(move.option, move.values, move.labels, trial))
    elif not _meets_a_ban(trial):
        offer(move)


def is_legal(move: Move) -> bool:
    if move.trial > 0:
        move.trial = BANNED if _meets_a_ban(move.trial) else 0
    return not move.trial


def has_found_any(since: int) -> bool:
    for index in range(since, listing.found_count):
        if not listing.found[index].trial:
            return True
    index = listing.found_count - 1
    while index >= since and not is_legal(listing.found[index]):
        index -= 1
    return index >= since


def taken_since(since: int) -> list[Move]:
    moves = sliced(listing.found, since, listing.found_count)
    listing.found_count = since
    return moves


def _meets_a_ban(trial: Values) -> bool:
    if s.signal:
        return True
    if listing.veiled:
        restore(listing.veiled)
    else:
        _veil()
    mark = arena.top
    fuel = s.fuel
    values = sliced(trial, 0, len(trial))
    for index in range(2, len(values)):
        if trial[1] >> index & 1:
            values[index] = _in_sight(values[index])
    s.fuel = _LOOK_AHEAD_STEPS
    call(trial[0], values)
    signal = s.signal
    used = _LOOK_AHEAD_STEPS - (s.fuel_left if signal else s.fuel)
    s.signal = 0
    s.fuel = fuel
    restore(listing.unveiled)
    release(mark)
    spend(used + (len(s.at) >> 2))
    return signal == REFUSED


def _veil() -> None:
    listing.unveiled = board()
    bit = 1 << s.seat
    s.is_trial = True
    listing.unseen = 0
    s.cancelled = False
    for zone in range(len(s.zones)):
        if s.zones[zone] and not game.sees[zone] & bit:
            s.zones[zone] = _with_stand_ins(s.zones[zone], zone, bit)
    live: Ints = []
    for card in s.live_listeners:
        if s.at[card] != UNKNOWN:
            live.append(card)
    s.live_listeners = live
    for held in game.open_card_slots:
        if s.slots[held[0]] != UNKNOWN:
            s.slots[held[0]] = _in_sight(s.slots[held[0]])
    for ledger in game.ledgers:
        s.slots[ledger + CARDS] = _with_unseen(s.slots[ledger + CARDS])
    for secret in game.secret_slots:
        if not secret[1] & bit:
            s.slots[secret[0]] = UNKNOWN
    listing.veiled = board()
    arena.kept = arena.top


def _with_stand_ins(cards: Ints, zone: int, bit: int) -> Ints:
    """In a zone that is no pile, the stand-ins come first."""
    seen = allocated(len(cards))
    count = 0
    for card in cards:
        if not s.known[card] & bit:
            seen[count] = UNKNOWN + (card << 32)
            count += 1
            s.at[card] = UNKNOWN
            for variable in game.card_variables:
                s.slots[variable.first_slot + card] = UNKNOWN
        elif game.is_pile[zone]:
            seen[count] = card
            count += 1
    for card in cards if count < len(cards) else []:
        if s.known[card] & bit:
            seen[count] = card
            count += 1
    return seen


def _with_unseen(cells: Values) -> Values:
    """Each stand-in here is like no other."""
    cells = sliced(cells, 0, len(cells))
    for index in range(len(cells)):
        if is_list(cells[index]):
            cells[index] = _with_unseen(cells[index])
        elif s.at[cells[index]] == UNKNOWN:
            listing.unseen += 1
            cells[index] = UNKNOWN + (len(s.at) + listing.unseen << 32)
    return cells


def _in_sight(value: Any) -> Any:
    if not is_list(value):
        return UNKNOWN if s.at[value] == UNKNOWN else value
    items = allocated(len(value))
    for index in range(len(value)):
        items[index] = _in_sight(value[index])
    return items
