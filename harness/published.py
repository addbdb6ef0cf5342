"""Random games of Cardtropolis and Capek, with the table checked at every decision."""

import random
from collections import Counter
from itertools import combinations

import cardwright

PLAYERS = {"cardtropolis": (2, 3, 4, 5), "capek": (2, 3, 4)}
VARIANTS = ("team_play", "mystery_start", "simple_scoring", "menace")
COMBINATIONS = [chosen for size in range(5) for chosen in combinations(VARIANTS, size)]
MOST_TURNS = 5000


def cardtropolis_holds(game, zones):
    hand_size = game.options["hand_size"]
    for seat in range(1, game.players + 1):
        assert not {"Sister Blister", "Pennie 2020"} <= {*zones[f"captured[{seat}]"]}, "Fire & Ice"
        assert len(zones[f"hand[{seat}]"]) <= hand_size, "too many cards in a hand"


def capek_holds(game, zones, cards):
    assert len(zones["removed"]) == 1 and zones["removed"] != ["Recycling Day"], "removed"
    for seat in range(1, game.players + 1):
        assert all(cards[name]["type"] != "Crisis" for name in zones[f"hand[{seat}]"]), "crisis"
        slots = [cards[name]["slot"] for name in zones[f"robot[{seat}]"] if name in cards]
        assert len(slots) == len({*slots}), "two parts in a slot"


def checked_game(game, seed):
    """Plays one game to its end, and gives the final state."""
    cards, rng, state = game.cards, random.Random(seed), game.start(seed)
    box = Counter({name: card["copies"] for name, card in cards.items()})
    while True:
        zones = state.zones()
        names = (name for zone in zones.values() for name in zone)
        found = Counter(name if name in box else name.partition(" on ")[0] for name in names)
        assert found == box, f"lost {box - found}, doubled {found - box}"
        if game.name == "Capek":
            capek_holds(game, zones, cards)
        else:
            cardtropolis_holds(game, zones)
        if state.result:
            return state
        assert state.moves(), "no legal move"
        assert state.turn < MOST_TURNS, "the game does not end"
        state.play(rng.choice(state.moves()))


def check_orders(orders, seed):
    """A random game with the variants in the first order must go the same way in the others."""
    first, *others = [cardwright.load("cardtropolis", players=4, variants=o) for o in orders]
    assert not first.warnings
    end = checked_game(first, seed)
    for game in others:
        state = game.start(seed)
        for move in end.history():
            state.play(str(move))
        assert (state.result, state.view(1)["log"]) == (end.result, end.view(1)["log"]), game
