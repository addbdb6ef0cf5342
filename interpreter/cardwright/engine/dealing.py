"""Dealing the cards that a seat does not know into the places that they could be in."""

from collections.abc import Sequence
from typing import NamedTuple

from cardwright.engine import blends, log
from cardwright.engine.chance import numbers, shuffled
from cardwright.engine.memory import Deduction

_BLEND_TRIES = 60


class Unknowns(NamedTuple):
    history: log.Log
    seat: int
    deduction: Deduction
    #: The cards now in the unknown places, and for each place what it could hold.
    places: list[int]
    could: list[int]
    #: Wider reckonings, for when that cannot be met.
    fallbacks: list[list[int]]
    #: Each blend that matters: the numbers of its places in that list, and its masks.
    blends: list[tuple[list[int], list[int]]]
    stand_ins: list[int]
    #: The real card that each stand-in is dealt as.
    real: dict[int, int]


def deal(unknowns: Unknowns, key: str) -> list[int]:
    """A deal that suits the blends too. One that is broken shares out its masks at random among
    its places, and the cards are dealt again."""
    dealt = _match(unknowns, unknowns.could, unknowns.fallbacks, key)
    if not unknowns.blends or not _suits(dealt, unknowns.could):
        return dealt
    narrowed, best = unknowns.could, dealt
    for attempt in range(_BLEND_TRIES):
        broken = _broken_blend(unknowns, dealt)
        if not broken and _suits(dealt, unknowns.could):
            return dealt
        places, masks = broken or unknowns.blends[0]
        shares = shuffled(range(1, len(places) + 1), f"{key}:{attempt}:blend")
        fitting = [
            sum(1 << n for n, at in enumerate(places, 1) if narrowed[at] & mask) for mask in masks
        ]
        trying = [*narrowed]
        for mask, share in zip(masks, blends.pair_off(shares, fitting), strict=True):
            trying[places[share - 1]] &= mask if share else 0
        dealt = _match(unknowns, trying, [unknowns.could, *unknowns.fallbacks], f"{key}:{attempt}")
        narrowed = trying if _suits(dealt, trying) else unknowns.could
    return best


def _suits(dealt: Sequence[int], could: Sequence[int]) -> bool:
    return all(mask >> card & 1 for card, mask in zip(dealt, could, strict=True))


def _broken_blend(unknowns: Unknowns, dealt: list[int]) -> tuple[list[int], list[int]] | None:
    for places, masks in unknowns.blends:
        if not all(blends.pair_off([dealt[at] for at in places], masks)):
            return places, masks
    return None


def _match(unknowns: Unknowns, could: list[int], fallbacks: list[list[int]], key: str) -> list[int]:
    """A random card for each place, within what the place could hold."""
    deck = shuffled(unknowns.stand_ins, key)
    count = len(deck)
    if all(mask.bit_count() == count for mask in could):
        return deck
    dealt = [0] * count
    left = deck.copy()
    for place in sorted(range(count), key=lambda place: could[place].bit_count()):
        mask = could[place]
        for index, card in enumerate(left):
            if mask >> card & 1:
                dealt[place] = left.pop(index)
                break
    for masks in (could, *fallbacks):
        for place in range(count) if left else ():
            if not dealt[place]:
                blends.make_way(place, masks, dealt, left)
    # Filling the narrowest places first is biased, and random exchanges wear that down.
    for place, number in enumerate(numbers(f"{key}:exchange", 2 * count)):
        one, other = place % count, number % count
        if could[one] >> dealt[other] & 1 and could[other] >> dealt[one] & 1:
            dealt[one], dealt[other] = dealt[other], dealt[one]
    return dealt
