"""What a seat knows of several places together, and no longer of each.

A hand with two cards that are no spades draws a third, and is mixed. Each of its places could then
hold a spade, and yet only one of them can. A blend keeps what the places could hold before.
Sets of cards are bit masks.
"""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import or_

from attrs import define

#: Older blends are forgotten, which can only allow more.
_MOST = 8


@define(eq=False)
class Blend:
    places: set[int]
    #: One for each place, as how often each comes. The places' cards can be paired off with these.
    masks: dict[int, int]


def masks_of(blend: Blend, free: int) -> list[int]:
    masks: list[int] = []
    for mask, count in blend.masks.items():
        masks += [mask & free] * count
    return sorted(masks)


def narrow(blend: Blend, free: int) -> None:
    masks, blend.masks = blend.masks, {}
    for mask, count in masks.items():
        blend.masks[mask & free] = blend.masks.get(mask & free, 0) + count


def _count_into(masks: dict[int, int], places: set[int], could: Sequence[int], free: int) -> None:
    for place in places:
        mask = could[place] & free
        masks[mask] = masks.get(mask, 0) + 1


def after_mixing(blends: list[Blend], places: set[int], could: Sequence[int], free: int) -> None:
    """`could` is what each place could hold just before."""
    for blend in blends:
        if not blend.places.isdisjoint(places):
            _count_into(blend.masks, places - blend.places, could, free)
            blend.places |= places
    masks: dict[int, int] = {}
    _count_into(masks, places, could, free)
    if len(masks) > 1:
        blends.append(Blend(places, masks))
        del blends[:-_MOST]


def require_one(blends: list[Blend], places: set[int], wanted: int, free: int) -> None:
    """One of the places holds one of the wanted cards. What a blend says already is not repeated,
    and one over the same places takes it in, if it is about other cards."""
    for blend in blends:
        narrow(blend, free)
        if blend.places <= places and any(not mask & ~wanted for mask in blend.masks):
            return
    for blend in blends:
        if blend.places == places and [mask for mask in blend.masks if mask & wanted] == [free]:
            blend.masks = Counter(blend.masks) - Counter([free]) + Counter([wanted])
            return
    blends.append(Blend(places, Counter([wanted, *[free] * (len(places) - 1)])))
    del blends[:-_MOST]


def take_out(blend: Blend, place: int, card: int, free: int) -> bool:
    """The place turns out to hold that card. False if the blend had no room for it."""
    fitting = [mask for mask in blend.masks if mask >> card & 1]
    if not fitting:
        return False
    # The narrowest is used up. If the card really was another's, that one stands in for it.
    used = fitting[0]
    if len(fitting) > 1:
        used = min(fitting, key=lambda mask: ((mask & free).bit_count(), mask & free))
    masks = blend.masks
    masks[used] -= 1
    for mask, count in [((mask | used) & free, masks.pop(mask)) for mask in fitting]:
        if count:
            masks[mask] = masks.get(mask, 0) + count
    blend.places.remove(place)
    return True


def is_implied(blend: Blend, could: dict[int, int], free: int) -> bool:
    """Whether every deal that suits each place also suits the blend. It may fail to notice."""
    inside = reduce(or_, {*map(could.__getitem__, blend.places)}, 0)
    outside = reduce(or_, {*map(could.__getitem__, could.keys() - blend.places)}, 0)
    narrow(blend, free)
    counts, settled = {**blend.masks}, 0
    for mask, count in [*counts.items()]:
        if mask.bit_count() == count and not mask & (outside | settled):
            settled |= mask
            del counts[mask]
    return all(inside & ~settled & ~mask == 0 for mask in counts)


def can_be_met(places: Sequence[int], masks: Sequence[int], could: Sequence[int]) -> bool:
    """False only if no deal suits both the blend and each place. That can be, where a wrong twin
    was guessed."""
    inside = reduce(or_, {*map(could.__getitem__, places)}, 0)
    outside = reduce(or_, {*map(could.__getitem__, {*range(len(could))}.difference(places))}, 0)
    bound = inside & ~outside
    # The masks that allow all of these cards can take whichever are left.
    choosy = [mask for mask in masks if bound & ~mask]
    needed = bound.bit_count() - (len(masks) - len(choosy))
    if needed <= 0:
        return True
    cards = [card for card in range(bound.bit_length()) if bound >> card & 1]
    return sum(map(bool, pair_off(cards, choosy))) >= needed


def pair_off(cards: Sequence[int], masks: Sequence[int]) -> list[int]:
    """For each mask a different one of the cards that it allows, or 0 if none is left for it."""
    dealt, left = [0] * len(masks), [*cards]
    for place in range(len(masks)):
        make_way(place, masks, dealt, left)
    return dealt


def make_way(start: int, masks: Sequence[int], dealt: list[int], left: list[int]) -> None:
    """Fills a place by the shortest chain of cards that can each move over."""
    came_from, queue = {start: start}, [start]
    for place in queue:
        card = next((card for card in left if masks[place] >> card & 1), 0)
        if card:
            left.remove(card)
            while card:
                dealt[place], card, place = card, dealt[place], came_from[place]
            return
        for other, held in enumerate(dealt):
            if held and other not in came_from and masks[place] >> held & 1:
                came_from[other] = place
                queue.append(other)
