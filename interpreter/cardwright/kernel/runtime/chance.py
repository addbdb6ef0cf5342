"""Chance. As in the engine, an outcome follows from the seed, the rule and how often it has drawn.

The search has a cheap generator. To be compared with the engine, the kernel has the engine draw.
"""

from typing import Any

from cardwright.kernel.runtime.arena import sliced
from cardwright.kernel.runtime.clues import end_clues
from cardwright.kernel.runtime.lists import hashed
from cardwright.kernel.runtime.position import UNFORESEEABLE, game, raise_signal, s
from cardwright.kernel.search.luck import below, next_luck
from cardwright.kernel.subset import Ints, Values, imported


@imported
def engine_shuffle(rule: int, occurrence: int, cards: Ints) -> None:
    """Puts them in the engine's order."""


@imported
def engine_pick(rule: int, occurrence: int, options: Values) -> int:
    """Gives the place of the engine's pick."""
    raise NotImplementedError


def shuffle(zone: int, rule: int, slot: int) -> None:
    if s.is_trial:
        raise_signal(UNFORESEEABLE)
        return
    s.slots[slot] += 1
    cards = sliced(s.zones[zone], 0, len(s.zones[zone]))
    if game.is_exact:
        engine_shuffle(rule, s.slots[slot], cards)
    else:
        luck = hashed(hashed(s.seed, slot), s.slots[slot])
        for place in range(1, len(cards)):
            luck = next_luck(luck)
            other = below(luck, place + 1)
            card = cards[place]
            cards[place] = cards[other]
            cards[other] = card
    s.zones[zone] = cards
    for card in cards:
        s.known[card] = game.sees[zone]
    end_clues(cards, -1)


def pick(options: Values, flags: int, rule: int, slot: int) -> Any:
    s.slots[slot] += 1
    if not options:
        return 0
    if s.is_trial:
        return raise_signal(UNFORESEEABLE)
    if game.is_exact:
        return options[engine_pick(rule, s.slots[slot], options)]
    return options[below(next_luck(hashed(hashed(s.seed, slot), s.slots[slot])), len(options))]
