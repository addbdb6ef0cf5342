"""The cards that lie where one of their triggers or bans is live."""

from cardwright.kernel.runtime.arena import zeros
from cardwright.kernel.runtime.lists import sorted_by
from cardwright.kernel.runtime.position import NO_SLOT, game, s
from cardwright.kernel.subset import UNKNOWN, Ints


def listening() -> Ints:
    cards = s.live_listeners
    if len(cards) < 2:
        return cards
    keys = zeros(len(cards))
    for index in range(len(cards)):
        owner = game.owner[s.at[cards[index]]]
        order = (owner - s.active) % game.seats if owner else game.seats
        keys[index] = order << 32 | game.name_rank[cards[index]]
    return sorted_by(cards, keys)


def find_live_listeners() -> None:
    found: Ints = []
    if game.shown_slot == NO_SLOT:
        for card in game.listeners:
            if s.at[card] != UNKNOWN and game.live_in[card][s.at[card]]:
                found.append(card)
    else:
        for card in range(len(s.at)):
            face = s.slots[game.shown_slot + card]
            live = game.live_in[card] if face == game.face_of[card] else game.copy_live_in[face]
            if live and s.at[card] != UNKNOWN and live[s.at[card]]:
                found.append(card)
    s.live_listeners = found
