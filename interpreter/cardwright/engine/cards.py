"""Moving, attaching and showing cards, and keeping track of who knows each one.

Knowledge is a bit mask of seats for each card. A seat learns a card when it is shown, or lies in a
zone that the seat sees, and keeps knowing it wherever it goes: a card taken from the table stays
known in a hand. Four things undo that, because each would otherwise give something away:

- A shuffle.
- A card leaves an unordered zone unseen. It might have been any of them, so all are blurred.
- A card leaves an unordered zone in view, and the seat knew of an identical one there. For all the
  seat can tell this was that one, so it no longer knows of the one that stays.
- Cards go onto a closed pile in an order that goes by their faces, and the seat does not know them
  all. Where its own card lies among them would tell it of the others.
"""

from collections.abc import Iterable, Sequence

from cardwright.engine import clues, ledgers, log
from cardwright.engine.lists import spend, spend_on
from cardwright.engine.position import Position, find_live_listeners
from cardwright.engine.signals import RuleFault, Unforeseeable, unforeseeable
from cardwright.engine.values import Template

_STEPS_A_WORD = 100


def move(s: Position, card: int, target: int) -> None:
    layout = s.layout
    source = s.at[card]
    care = layout.care_leaving[source] + layout.care_entering[target] + layout.care_of_card[card]
    if care > 1 or (s.hosts and (card in s.hosts or card in s.hosts.values())):
        return place(s, card, target)
    zones = s.zones
    zones[source].remove(card)
    zones[target].append(card)
    s.at[card] = target
    s.known[card] |= layout.sees[target]
    s.log = (s.log, 0, target, card)  # log.MOVED, spelled out on the engine's hottest line
    return None


def move_zone(s: Position, source: int, target: int) -> None:
    """Moves all of a zone. With no card left behind, there is nothing to blur."""
    layout, cards = s.layout, s.zones[source]
    listens = layout.listening and not layout.listening.isdisjoint(cards)
    if layout.in_one_piece[source] >> target & 1 and not (s.hosts or (listens and s.as_released)):
        if cards:
            _put(s, cards, source, target)
            cards.clear()
        if listens:
            s.live_listeners = find_live_listeners(s)
    else:
        for card in cards.copy():
            move(s, card, target)


def move_all(s: Position, cards: Sequence[int], target: int) -> None:
    """Moves cards in order. Those from one zone go in one piece."""
    if not cards:
        return None
    layout, cards = s.layout, [*cards]
    source = s.at[cards[0]]
    left = s.zones[source]
    leaving, entering = layout.care_leaving[source], layout.care_entering[target]
    listens = layout.listening and not layout.listening.isdisjoint(cards)
    plain = leaving < 2 > entering and not s.hosts and not listens
    if plain and leaving + entering < 2 and left[-len(cards) :] == cards:
        del left[-len(cards) :]
    elif left == cards:
        return move_zone(s, source, target)
    elif plain and len(cards) < 9 and (rest := _without(left, cards)) is not None:
        if leaving and (blind := layout.everyone & ~layout.sees[source] & ~layout.sees[target]):
            _blur(s, source, blind)
        left[:] = rest
    else:
        for card in cards:
            move(s, card, target)
        return None
    return _put(s, cards, source, target)


def move_one_by_one(s: Position, cards: Sequence[int], target: int) -> None:
    """As `move_all`, but seats lose track of a whole zone's cards just as if each went alone."""
    if len(cards) > 1 and not s.as_released:
        layout, source = s.layout, s.at[cards[0]]
        blind = layout.everyone & ~layout.sees[source] & ~layout.sees[target]
        if blind and not layout.zones[source].pile and s.zones[source] == [*cards]:
            _blur(s, source, blind)
    move_all(s, cards, target)


def move_all_plainly(s: Position, cards: Sequence[int], target: int) -> None:
    """What `move_all` means, for the reference build. Only a whole zone may go in one piece."""
    source = s.at[cards[0]] if cards else 0
    if s.layout.care_leaving[source] == 1 and s.zones[source] == [*cards]:
        move_zone(s, source, target)
    else:
        for card in [*cards]:
            place(s, card, target)


def end_mixing(s: Position, listed: Sequence[int]) -> None:
    """After these cards have moved in an order that goes by their faces."""
    layout, entry, depth = s.layout, s.log, 1
    by_pile: dict[int, dict[int, None]] = {}
    while entry and depth and entry[1] not in (log.TURN, log.PLAYED):
        if entry[1] == log.MIXING:
            depth += 1 if entry[2] is None else -1
        elif entry[1] == log.MOVED and layout.zones[entry[2]].pile:
            by_pile.setdefault(entry[2], {}).update(dict.fromkeys(entry[3:]))
        entry = entry[0]
    s.log = (s.log, log.MIXING, None)
    if not by_pile or s.as_released or s.chance_override is unforeseeable:
        return
    unaware = _blind_to_some(s, filter(None, listed))
    for pile, arrivals in by_pile.items():
        moved = [card for card in arrivals if s.at[card] == pile]
        if len(moved) > 1 and (blind := unaware & _blind_to_some(s, moved)):
            for card in moved:
                s.known[card] &= ~blind
            s.log = (s.log, log.MIXED, blind, moved)
            clues.end_clues(s, moved, blind)


def _blind_to_some(s: Position, cards: Iterable[int]) -> int:
    knowing = s.layout.everyone
    for card in cards:
        knowing &= s.known[card]
    return s.layout.everyone & ~knowing


def _without(zone: list[int], cards: list[int]) -> list[int] | None:
    """None unless each of the cards is in the zone, and is named once."""
    rest = zone.copy()
    try:
        for card in cards:
            rest.remove(card)
    except ValueError:
        return None
    return rest


def _put(s: Position, cards: list[int], source: int, target: int) -> None:
    at, sees = s.at, s.layout.sees
    s.zones[target] += cards
    if newcomers := sees[target] & ~sees[source]:
        known = s.known
        for card in cards:
            at[card] = target
            known[card] |= newcomers
    else:
        for card in cards:
            at[card] = target
    s.log = (s.log, log.MOVED, target, *cards)


def place(s: Position, card: int, target: int, under: bool = False, openly: bool = False) -> None:
    """A move with everything that it can involve."""
    layout, source = s.layout, s.at[card]
    if not source and s.chance_override is unforeseeable:
        raise Unforeseeable
    if not source or not target:
        return
    if openly:
        show(s, card, layout.everyone)
    lift(s, card, layout.everyone if openly else layout.sees[target])
    if under and source == target:
        s.log = (s.log, log.TUCKED)
    cards = s.zones[target]
    cards.insert(0 if under else len(cards), card)
    arrive(s, card, target)
    if s.hosts and card in s.hosts.values():
        for follower in attached(s, card):
            if layout.loose[target]:
                lift(s, follower, layout.everyone)
                cards.insert(0 if under else len(cards), follower)
            arrive(s, follower, target)


def attach(s: Position, card: int, host: int) -> None:
    source, target, names = s.at[card], s.at[host], s.layout.names
    if not source or not target:
        return
    if s.layout.loose[target]:
        zone = s.layout.zones[target].label
        raise RuleFault(f"nothing can be attached to a card in {zone}: it is a pile, or not open")
    if card == host or host in s.hosts or attached(s, card):
        raise RuleFault(
            f"{names[card]} cannot be attached to {names[host]}: attachments go one card deep"
        )
    lift(s, card, s.layout.everyone)
    s.hosts = s.hosts | {card: host}
    arrive(s, card, target)
    s.log = (s.log, log.ATTACHED, card, host)


def attached(s: Position, host: int) -> list[int]:
    return [card for card, its_host in s.hosts.items() if its_host == host] if s.hosts else []


def reveal(s: Position, cards: Sequence[int], seats: Iterable[int] | None) -> None:
    if s.chance_override is unforeseeable:
        return
    mask = s.layout.everyone if seats is None else mask_of(seats)
    for card in cards:
        if s.at[card]:
            show(s, card, mask, cards)


def show(s: Position, card: int, seats: int, among: Sequence[int] = ()) -> None:
    if len(s.zones[s.at[card]]) > 1:
        if s.layout.has_twins:
            _confuse_twins(s, card, seats, among)
        if s.layout.clue_slot is not None and not s.layout.zones[s.at[card]].pile:
            clues.end_clues(s, s.zones[s.at[card]], seats)
    s.known[card] |= seats
    s.log = (s.log, log.SHOWN, seats, card)


def show_tops(s: Position, piles: Sequence[int]) -> None:
    """A top card is shown when play pauses or it is taken, so one dealt over is never seen."""
    everyone = s.layout.everyone
    for pile in piles:
        if (cards := s.zones[pile]) and s.known[cards[-1]] != everyone:
            show(s, cards[-1], everyone)


def say(s: Position, seats: Iterable[int] | None, template: Template, *values: object) -> None:
    # The words are put together only when they are read, but this is when they can be refused.
    steps = _STEPS_A_WORD * (len(template) + len(values)) + sum(map(len, template))
    for value in values:
        if type(value) is str:
            steps += len(value)
        elif type(value) is not int and isinstance(value, list | tuple | range):
            spend_on(s, value, _STEPS_A_WORD)
    spend(s, steps)
    s.log = (
        s.log,
        log.SAID,
        s.layout.everyone if seats is None else mask_of(seats),
        template,
        values,
    )


def mask_of(seats: Iterable[int]) -> int:
    return sum({1 << seat for seat in seats if seat})


def listening(s: Position) -> Sequence[int]:
    """The live listeners in the order that their triggers fire: by seat from the active one, then
    those that belong to no seat; and within each, by name."""
    if len(s.live_listeners) < 2:
        return s.live_listeners
    layout = s.layout

    def order(card: int) -> tuple[int, str]:
        owner = layout.zones[s.at[card]].owner
        return (owner - s.active) % layout.seats if owner else layout.seats, layout.names[card]

    return sorted(s.live_listeners, key=order)


def lift(s: Position, card: int, watchers: int) -> None:
    if card in s.hosts:
        s.hosts = {other: host for other, host in s.hosts.items() if other != card}
        return
    layout, source = s.layout, s.at[card]
    cards = s.zones[source]
    if layout.zones[source].top_shown and cards[-1] == card:
        show_tops(s, [source])
    if layout.has_twins and watchers & ~s.known[card]:
        _confuse_twins(s, card, watchers)
    blind = layout.everyone & ~layout.sees[source] & ~watchers
    if blind and len(cards) > 1 and not layout.zones[source].pile:
        _blur(s, source, blind)
    if layout.clue_slot is not None and len(cards) > 1 and not layout.zones[source].pile:
        clues.end_clues(s, cards)
    cards.remove(card)


def _blur(s: Position, zone: int, blind: int) -> None:
    if s.chance_override is unforeseeable:
        return
    known = s.known
    for card in s.zones[zone]:
        if known[card] & blind:
            known[card] &= ~blind
    s.log = (s.log, log.BLURRED, zone, blind)


def _confuse_twins(s: Position, card: int, seats: int, among: Sequence[int] = ()) -> None:
    layout, zone = s.layout, s.at[card]
    learners = seats & ~s.known[card]
    if not learners or layout.zones[zone].pile:
        return
    for twin in layout.faces[layout.face_of[card]].cards:
        if s.at[twin] == zone and twin not in among and (confused := learners & s.known[twin]):
            s.known[twin] &= ~confused
            s.known[card] |= confused
            s.log = (s.log, log.CONFUSED, confused, card, twin)
            learners &= ~confused


def arrive(s: Position, card: int, target: int) -> None:
    layout, source = s.layout, s.at[card]
    s.at[card] = target
    s.known[card] |= layout.sees[target]
    s.log = (s.log, log.MOVED, target, card)
    if layout.clue_slot is not None and (not target or layout.sees[target] == layout.everyone):
        clues.end_clues(s, [card])
    if s.layout.loose[target]:
        for variable in layout.card_variables:
            s.slots[variable.slot + card] = variable.initial
    if card in layout.listeners:
        others = {*s.live_listeners} - {card}
        s.live_listeners = (
            *sorted(others | {card} if target in layout.listeners[card] else others),
        )
    if layout.abilities.ages is None:
        return
    if layout.zones[source].name != layout.zones[target].name:
        ledgers.end_stays(s, [card])
    elif layout.abilities.shown is not None:
        s.live_listeners = find_live_listeners(s)
