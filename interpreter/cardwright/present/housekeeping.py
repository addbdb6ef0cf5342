"""Telling what happened to cards from the steps by which the rules brought it about.

All of it works on the events that one viewer may know of, so it can give nothing away.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest

from attrs import evolve, frozen

from cardwright.engine.layout import Zone
from cardwright.engine.narration import joined
from cardwright.engine.observation import (
    Attached,
    CardsMoved,
    CardsShown,
    Event,
    MoveMade,
    Said,
    Shuffled,
    TurnBegan,
)
from cardwright.present.wording import Wording


@frozen
class Reshuffled:
    """Cards were gathered from these zones, and shuffled in."""

    zone: Zone
    sources: tuple[Zone, ...]


Happening = Event | Reshuffled


def in_full(events: Iterable[Event]) -> list[Happening]:
    """Everything, with the cards that went the same way in one run of moves told together."""
    found: list[Happening] = []
    for is_cards, grouped in groupby(joined(events), lambda event: isinstance(event, CardsMoved)):
        run = [*grouped]
        found += _together([x for x in run if isinstance(x, CardsMoved)]) if is_cards else run
    return found


def newsworthy(events: Iterable[Event], wording: Wording, is_whole: bool) -> list[Happening]:
    """What a player at a real table would remark on. Where the events are of whole steps, any
    that come before the first move are the set-up."""
    found: list[Happening] = []
    for step in _steps(joined(events)):
        happenings = _reshuffles(in_full(_without_stopovers(_shown_once(step), wording)))
        if isinstance(first := step[0], MoveMade):
            happenings = [*_beyond_the_move(first, happenings, wording)]
        elif is_whole and not found:
            happenings = [each for each in happenings if not _lays_the_table(each)]
        found += (
            each
            for each, following in zip_longest(happenings, happenings[1:])
            if not _goes_unnoticed(each, wording) and not _is_announced(each, following)
        )
    return found


def _steps(events: Sequence[Event]) -> Iterator[list[Event]]:
    """Cut before each move and each turn. Secret choices take effect together, so they are one."""
    step: list[Event] = []
    for event in events:
        is_secret = isinstance(event, MoveMade) and not event.move
        joins = is_secret and bool(step) and isinstance(step[-1], MoveMade)
        if step and isinstance(event, MoveMade | TurnBegan) and not joins:
            yield step
            step = []
        step.append(event)
    if step:
        yield step


def _together(run: Sequence[CardsMoved]) -> list[CardsMoved]:
    """A deal that goes round the table becomes one event for each seat."""
    found: list[CardsMoved] = []
    places: dict[Zone, dict[Zone, int]] = {}
    for moved in run:
        # Cards that come in now cannot have left earlier.
        places.pop(moved.target, None)
        place = places.setdefault(moved.source, {}).setdefault(moved.target, len(found))
        if place == len(found):
            found.append(moved)
        else:
            cards, unseen = found[place].cards + moved.cards, found[place].unseen + moved.unseen
            found[place] = evolve(moved, cards=cards, unseen=unseen)
    return found


def _shown_once(step: Sequence[Event]) -> list[Event]:
    """Cards that are shown as they change hands are named by that move alone."""

    def is_handed_over(shown: Event, moved: Event | None) -> bool:
        if not (isinstance(shown, CardsShown) and isinstance(moved, CardsMoved)):
            return False
        is_between_seats = bool(moved.source.owner and moved.target.owner)
        return is_between_seats and (shown.zone, shown.cards) == (moved.source, moved.cards)

    return [each for each, after in zip_longest(step, step[1:]) if not is_handed_over(each, after)]


def _without_stopovers(step: Sequence[Event], wording: Wording) -> list[Event]:
    """Cards that enter a zone, and are the next to leave it, go straight to where they end up.
    Not so a card that is drawn or turned up, since that is an event of its own."""
    found: list[Event | None] = []
    arrivals: dict[Zone, tuple[int, CardsMoved]] = {}
    for event in step:
        if isinstance(event, Shuffled):
            arrivals.pop(event.zone, None)
        elif isinstance(event, CardsMoved):
            place, arrival = arrivals.pop(event.source, (0, None))
            if arrival and _is_stopover(arrival, event, wording):
                found[place], event = None, evolve(event, source=arrival.source)
            arrivals[event.target] = len(found), event
        found.append(event)
    return [event for event in found if event]


def _is_stopover(arrival: CardsMoved, departure: CardsMoved, wording: Wording) -> bool:
    if wording.is_stock(arrival.source) or arrival.source is departure.target:
        return False
    if arrival.cards and departure.cards:
        return _faces(arrival) == _faces(departure) and arrival.unseen == departure.unseen
    # Unseen cards that leave a pile or a full hand may well be others.
    is_passed_on = arrival.source.name == departure.target.name != departure.source.name
    return is_passed_on and not arrival.cards and _size(arrival) == _size(departure)


def _reshuffles(happenings: Iterable[Happening]) -> list[Happening]:
    found: list[Happening] = []
    for each in happenings:
        sources: list[Zone] = []
        while isinstance(each, Shuffled) and found and isinstance(last := found[-1], CardsMoved):
            if last.target is not each.zone:
                break
            sources.insert(0, last.source)
            found.pop()
        found.append(Reshuffled(each.zone, (*sources,)) if isinstance(each, Shuffled) else each)
    return found


def _beyond_the_move(
    made: MoveMade, happenings: Sequence[Happening], wording: Wording
) -> Iterator[Happening]:
    """Leaves out what the move's own words have said. Where a card goes after that is news."""
    items = [*made.move.items] if made.move else []
    faces = {item.face for item in items if item.face}
    unmoved = Counter[object](item.face for item in items if item.face)
    unseen = sum(item.label == "a card" for item in items)
    labels = {item.label for item in items}
    for each in happenings:
        if isinstance(each, Attached) and {each.card.face, each.host.face} <= faces:
            continue
        if isinstance(each, CardsMoved) and _faces(each) <= unmoved and each.unseen <= unseen:
            unmoved -= _faces(each)
            unseen -= each.unseen
            owners = {each.source.owner, each.target.owner}
            is_own_affair = owners - {0} == {made.seat} or wording.layout.seats == 1
            if is_own_affair or each.target.label in labels or _attaches(each, happenings):
                continue
        yield each


def _attaches(moved: CardsMoved, happenings: Iterable[Happening]) -> bool:
    return any(isinstance(x, Attached) and moved.cards == (x.card,) for x in happenings)


def _lays_the_table(happening: Happening) -> bool:
    if isinstance(happening, CardsMoved):
        return not happening.target.owner or happening.target.pile
    return isinstance(happening, Reshuffled)


def _goes_unnoticed(happening: Happening, wording: Wording) -> bool:
    """Cards that go between zones of the middle of the table, unseen or out of sight."""
    if not isinstance(happening, CardsMoved) or happening.source.owner or happening.target.owner:
        return False
    is_cleared_away = happening.target.number in wording.layout.looks.hidden_zones
    return not happening.cards or (is_cleared_away and wording.is_open(happening.source))


def _is_announced(happening: Happening, following: Happening | None) -> bool:
    """Cards are turned up in the middle of the table, and the rules go on to name them all."""
    if not (isinstance(happening, CardsMoved) and isinstance(following, Said)):
        return False
    if happening.unseen or happening.source.owner or happening.target.owner:
        return False
    names = (rf"(?<!\w){re.escape(card.name)}(?!\w)" for card in happening.cards)
    return all(re.search(name, following.text) for name in names)


def _faces(moved: CardsMoved) -> Counter[object]:
    return Counter(card.face for card in moved.cards)


def _size(moved: CardsMoved) -> int:
    return len(moved.cards) + moved.unseen
