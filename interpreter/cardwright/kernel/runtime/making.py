"""Cards that are made in play, and cards that vanish."""

from cardwright.kernel.runtime.arena import is_list, with_last
from cardwright.kernel.runtime.cards import arrive, attached, lift, place, show, zone_of
from cardwright.kernel.runtime.lists import equal, fails
from cardwright.kernel.runtime.position import NO_SLOT, game, s
from cardwright.kernel.subset import Ints, inlined


@inlined
def is_in_the_game(card: int) -> bool:
    return s.at[card] != 0


def spare_copy(face: int) -> int:
    oldest = 0
    for card in game.cards_of[face]:
        age = s.slots[game.ages_slot + card]
        if not s.at[card] and (not oldest or age < s.slots[game.ages_slot + oldest]):
            oldest = card
    if face and not oldest:
        fails()
    return oldest


def make(card: int, zone: int, maker: int) -> None:
    if not card or not zone or s.signal:
        return
    for variable in game.card_variables:
        s.slots[variable.first_slot + card] = variable.initial
    if game.owners_slot != NO_SLOT:
        s.slots[game.owners_slot + card] = game.owner[zone] or maker
    s.zones[zone] = with_last(s.zones[zone], card)
    arrive(card, zone)


def vanish(card: int) -> None:
    zone = zone_of(card)
    if not zone:
        return
    for follower in attached(card):
        place(follower, zone, False, False)
    if s.known[card] != game.everyone:
        show(card, game.everyone, [])
    lift(card, game.everyone)
    arrive(card, 0)
    for slot in game.card_slots:
        if is_list(s.slots[slot]):
            kept: Ints = []
            for other in s.slots[slot]:
                if not equal(other, card):
                    kept.append(other)
            s.slots[slot] = kept
        elif equal(s.slots[slot], card):
            s.slots[slot] = 0
