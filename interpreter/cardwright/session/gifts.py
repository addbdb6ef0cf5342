"""Practice: which copy of a card is given, and where a seat's cards go."""

from cardwright.engine.layout import Face, Zone
from cardwright.engine.observation import Table
from cardwright.session.declined import Declined
from cardwright.session.saves.format import Gift


def gift_of(table: Table, face: Face, target: Zone) -> Gift:
    """`table` is the referee's. A spare copy is taken before one that is in the game."""
    copies = sorted((card.number, zone.number) for zone, card in table.cards() if card.face is face)
    sources = [table.layout.zones[zone] for _, zone in copies]
    if face.spare and any(card.face is face for card in table.aside):
        return Gift(face.name, table.layout.zones[0].label, target.label)
    if not sources:
        raise Declined(f"{face.name} is in no zone, so it is not in this game.")
    if not (others := [zone for zone in sources if zone != target]):
        raise Declined(f"{target.label} has every {face.name} already.")
    # The copy that is least missed: from a face-down pile if it can be, and last from a player.
    source = min(others, key=lambda zone: (bool(zone.owner), bool(table.layout.sees[zone.number])))
    return Gift(face.name, source.label, target.label)


def hand_of(table: Table, seat: int) -> Zone:
    """The interpreter knows no zone by name. A hand is the one that its owner sees and others do
    not, and that is not empty at every seat."""
    layout = table.layout
    if not 1 <= seat <= layout.seats:
        raise Declined(f"The seats are 1 to {layout.seats}.")
    in_use = {each.zone.name for each in table.zones if each.cards}

    def unlike_a_hand(zone: Zone) -> tuple[bool, ...]:
        sees = layout.sees[zone.number]
        return not sees >> seat & 1, sees == layout.everyone, zone.pile, zone.name not in in_use

    own = [zone for zone in layout.zones if zone.owner == seat]
    if not own:
        raise Declined('No zone belongs to a seat here, so say where: "give CARD to ZONE".')
    return min(own, key=unlike_a_hand)
