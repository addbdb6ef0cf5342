"""Noticing that a turn begins just as an earlier one did, by what an onlooker sees."""

from typing import Any

from cardwright.kernel.runtime.arena import is_list, with_last
from cardwright.kernel.runtime.lists import deeply_hashed, hashed, last_few
from cardwright.kernel.runtime.position import (
    OF_CARDS,
    UNFORESEEABLE,
    game,
    raise_signal,
    s,
    spend,
)
from cardwright.kernel.subset import inlined

_MEMORY = 1000


def note_repetition(count_slot: int, history_slot: int) -> None:
    if s.is_trial:
        raise_signal(UNFORESEEABLE)
        return
    spend(200 + 4 * (len(s.at) + len(s.slots)))
    now, count = _as_onlookers_see(), 0
    for earlier in s.slots[history_slot]:
        count += earlier == now
    s.slots[count_slot] = count
    s.slots[history_slot] = with_last(last_few(s.slots[history_slot], _MEMORY - 1), now)


def _in_the_open(value: Any) -> int:
    if not is_list(value):
        return game.face_of[value] if s.known[value] & 1 else -int(value > 0)
    found = 0
    for item in value:
        found = hashed(found, _in_the_open(item))
    return found


@inlined
def _term(place: int, value: int) -> int:
    return hashed(hashed(0, place), value) >> 8


def _as_onlookers_see() -> int:
    found = s.active
    for zone in range(len(s.zones)):
        place = zone << 32
        for card in s.zones[zone]:
            place += game.is_pile[zone]
            found += _term(place, game.face_of[card] if s.known[card] & 1 else -1)
    for index in range(len(s.guests)):
        card = s.guests[index]
        found += _term(-s.at[card] << 32, game.face_of[card] << 16 | game.face_of[s.hosts[index]])
    for slot in game.open_slots:
        found += deeply_hashed(hashed(1, slot), s.slots[slot]) >> 8
    for held in game.open_card_slots:
        if not held[1]:
            found += hashed(hashed(1, held[0]), _in_the_open(s.slots[held[0]])) >> 8
    for variable in game.card_variables:
        for card in range(1, len(s.at)):
            if s.known[card] & 1:
                value = s.slots[variable.first_slot + card]
                value = _in_the_open(value) if variable.flags & OF_CARDS else value
                place = variable.first_slot << 32 | s.at[card] << 16 | game.face_of[card]
                found += deeply_hashed(hashed(1, place), value) >> 8
    return hashed(0, found)
