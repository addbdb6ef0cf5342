"""Cards that are made in play, and cards that vanish.

A game that makes a card has spare copies of it, which lie in no zone. Everybody knows them, so a
made card is public, and deduction can start from it. A card that vanishes joins them.
"""

from cardwright.engine import cards, log
from cardwright.engine.position import Position
from cardwright.engine.signals import RuleFault
from cardwright.engine.values import Kind


def is_in_the_game(s: Position, card: int) -> bool:
    # In a trial, an unseen card's zone is no number.
    return type(zone := s.at[card]) is not int or zone != 0


def spare_copy(s: Position, face: int) -> int:
    """The one that has been out of the game longest, which no rule is likely still to hold."""
    described, ages = s.layout.faces[face], s.layout.abilities.ages
    spare = [card for card in described.cards if not is_in_the_game(s, card)]
    if face and not spare:
        message = f"all {len(described.cards)} copies of {described.name} are in the game already"
        hint = 'is it made without end? If not, let old ones "vanish", or give the card more copies'
        raise RuleFault(message, hint)
    assert ages is not None
    return min(spare, key=lambda card: s.slots[ages + card], default=0)


def make(s: Position, card: int, zone: int, maker: int) -> None:
    if not card or not zone:
        return
    layout = s.layout
    for variable in layout.card_variables:
        s.slots[variable.slot + card] = variable.initial
    if (owners := layout.abilities.first_owners) is not None:
        s.slots[owners + card] = layout.zones[zone].owner or maker
    s.zones[zone].append(card)
    cards.arrive(s, card, zone)
    s.log = (s.log, log.MADE, card, 0, zone)


def vanish(s: Position, card: int) -> None:
    """Its attachments come loose where it lay, and variables that held it hold nothing."""
    layout, zone = s.layout, s.at[card]
    if not zone:
        return
    for follower in cards.attached(s, card):
        cards.place(s, follower, zone)
    if s.known[card] != layout.everyone:
        cards.show(s, card, layout.everyone)
    cards.lift(s, card, layout.everyone)
    cards.arrive(s, card, 0)
    s.log = (s.log, log.MADE, card, zone, 0)
    for variable in layout.variables:
        if variable.type.kind == Kind.CARD and variable.type.depth < 2:
            for slot in (variable.slot + owner for owner in layout.owners_of(variable)):
                if variable.type.depth:
                    s.slots[slot] = [other for other in s.slots[slot] if other != card]
                elif s.slots[slot] == card:
                    s.slots[slot] = 0
