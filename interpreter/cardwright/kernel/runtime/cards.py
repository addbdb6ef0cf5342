"""Moving, attaching and showing cards. A trial keeps no track of who knows what."""

from cardwright.kernel.runtime.arena import chained, with_last, without_place
from cardwright.kernel.runtime.clues import end_clues
from cardwright.kernel.runtime.ledgers import end_stays
from cardwright.kernel.runtime.listeners import find_live_listeners
from cardwright.kernel.runtime.lists import fails, index_in, last_of, mask_of, sorted_by
from cardwright.kernel.runtime.position import NO_SLOT, UNFORESEEABLE, game, raise_signal, s, sure
from cardwright.kernel.subset import ABSENT, Ints, inlined, untyped


@inlined
def zone_of(card: int) -> int:
    zone: int = sure(s.at[sure(card)])
    return zone


def move(card: int, target: int) -> None:
    source = zone_of(card)
    if game.care_leaving[source] + game.care_entering[target] > 1 or game.live_in[card] or s.hosts:
        place(card, target, False, False)
        return
    cards = s.zones[source]
    s.zones[source] = without_place(cards, _index_from_top(card, cards))
    s.zones[target] = with_last(s.zones[target], card)
    s.at[card] = target
    if not s.is_trial:
        s.known[card] |= game.sees[target]
        s.touched[card] = s.clock


@inlined
def _index_from_top(card: int, cards: Ints) -> int:
    index = len(cards) - 1
    while index > 0 and cards[index] != card:
        index -= 1
    return index


def move_zone(source: int, target: int) -> None:
    cards = s.zones[source]
    leaving = game.care_leaving[source]
    entering = game.care_entering[target]
    is_telling = leaving and entering and game.is_pile[target]
    if leaving > 1 or entering > 1 or is_telling or source == target or s.hosts:
        for card in cards:
            move(sure(card), target)
        return
    s.zones[source] = []
    s.zones[target] = chained(s.zones[target], cards)
    has_listeners = False
    for card in cards:
        s.at[sure(card)] = target
        has_listeners = has_listeners or bool(game.live_in[card])
        if not s.is_trial:
            s.known[card] |= game.sees[target]
            s.touched[card] = s.clock
    if has_listeners:
        find_live_listeners()


def _is_whole_zone(cards: Ints, source: int) -> bool:
    zone = s.zones[source]
    if len(zone) != len(cards):
        return False
    index = 0
    while index < len(cards) and zone[index] == cards[index]:
        index += 1
    return index == len(cards)


def move_all(cards: Ints, target: int) -> None:
    if not cards:
        return
    source = zone_of(cards[0])
    if _is_whole_zone(cards, source):
        move_zone(source, target)
        return
    for card in cards:
        move(sure(card), target)


def move_one_by_one(cards: Ints, target: int) -> None:
    if len(cards) > 1:
        source = zone_of(cards[0])
        if not game.is_pile[source] and _is_whole_zone(cards, source):
            _blur(source, game.everyone & ~game.sees[source] & ~game.sees[target])
    move_all(cards, target)


def begin_turn() -> None:
    if not s.is_trial:
        begin_move()
        s.turn_began = s.clock


@inlined
def begin_move() -> None:
    s.clock += 1
    s.move_began = s.clock
    s.mixing = []


def begin_mixing() -> None:
    if not s.is_trial:
        s.clock += 1
        s.mixing = [s.clock, s.mixing]


def end_mixing(listed: Ints) -> None:
    if s.is_trial:
        return
    since = s.move_began
    if s.mixing:
        since, s.mixing = s.mixing
    unaware = 0
    for card in listed:
        if card:
            unaware |= game.everyone & ~s.known[card]
    for pile in range(len(s.zones) if unaware else 0):
        moved: Ints = []
        blind = 0
        for card in s.zones[pile] if game.is_pile[pile] else []:
            if s.touched[card] >= since:
                moved.append(card)
                blind |= unaware & ~s.known[card]
        if blind and len(moved) > 1:
            for card in moved:
                s.known[card] &= ~blind
            end_clues(moved, blind)


def place(card: int, target: int, under: bool, openly: bool) -> None:
    source = zone_of(card)
    if not source and s.is_trial:
        raise_signal(UNFORESEEABLE)
    if not source or not target:
        return
    if openly:
        show(card, game.everyone, [])
    lift(card, game.everyone if openly else game.sees[target])
    _lay(card, target, under)
    arrive(card, target)
    for follower in attached(card) if s.hosts else []:
        if game.is_loose[target]:
            lift(follower, game.everyone)
            _lay(follower, target, under)
        arrive(follower, target)


@inlined
def _lay(card: int, target: int, under: bool) -> None:
    cards = s.zones[target]
    s.zones[target] = chained([card], cards) if under else with_last(cards, card)


def attach(card: int, host: int) -> None:
    source = zone_of(card)
    target = zone_of(host)
    if not source or not target:
        return
    if game.is_loose[target] or card == host or host_of(host) or attached(card):
        fails()
        return
    lift(card, game.everyone)
    s.guests = with_last(s.guests, card)
    s.hosts = with_last(s.hosts, host)
    arrive(card, target)


def host_of(card: int) -> int:
    index = index_in(card, s.guests)
    return s.hosts[index] if index >= 0 else 0


def attached(host: int) -> Ints:
    found: Ints = []
    for index in range(len(s.hosts)):
        if s.hosts[index] == host:
            found.append(s.guests[index])
    return found


def is_hosted(card: int) -> bool:
    """It is attached, or has something attached to it."""
    return index_in(card, s.guests) >= 0 or index_in(card, s.hosts) >= 0


def reveal(cards: Ints, seats: Ints) -> None:
    if s.is_trial:
        return
    mask = game.everyone if untyped(seats) == ABSENT else mask_of(seats)
    for card in cards:
        if s.at[card]:
            show(card, mask, cards)


def show(card: int, seats: int, among: Ints) -> None:
    if not s.is_trial:
        _confuse_twins(card, seats, among)
        s.known[card] |= seats
        if game.has_clues and len(s.zones[s.at[card]]) > 1 and not game.is_pile[s.at[card]]:
            end_clues(s.zones[s.at[card]], seats)


def show_tops() -> None:
    for pile in game.top_piles:
        if s.zones[pile]:
            show(last_of(s.zones[pile]), game.everyone, [])


def lift(card: int, watchers: int) -> None:
    if s.hosts and (index := index_in(card, s.guests)) >= 0:
        s.guests = without_place(s.guests, index)
        s.hosts = without_place(s.hosts, index)
        return
    source = s.at[card]
    cards = s.zones[source]
    if not s.is_trial:
        if game.shows_top[source] and last_of(cards) == card:
            s.known[card] = game.everyone
        if not game.is_pile[source]:
            _confuse_twins(card, watchers, [])
            if len(cards) > 1:
                _blur(source, game.everyone & ~game.sees[source] & ~watchers)
                end_clues(cards, -1)
    s.zones[source] = without_place(cards, _index_from_top(card, cards))


def _blur(zone: int, blind: int) -> None:
    for card in s.zones[zone] if blind and not s.is_trial else []:
        s.known[card] &= ~blind


def _confuse_twins(card: int, seats: int, among: Ints) -> None:
    zone = s.at[card]
    learners = seats & ~s.known[card]
    if not learners or game.is_pile[zone]:
        return
    for twin in range(game.first_twin[card], game.past_twins[card]):
        confused = learners & s.known[twin]
        if confused and s.at[twin] == zone and index_in(twin, among) < 0:
            s.known[twin] &= ~confused
            s.known[card] |= confused
            learners &= ~confused


def arrive(card: int, target: int) -> None:
    source = s.at[card]
    s.at[card] = target
    if not s.is_trial:
        s.known[card] |= game.sees[target]
        s.touched[card] = s.clock
    if game.has_clues and game.sees[target] == game.everyone:
        end_clues([card], -1)
    if game.is_loose[target]:
        for variable in game.card_variables:
            s.slots[variable.first_slot + card] = variable.initial
    if game.live_in[card]:
        index = index_in(card, s.live_listeners)
        if index >= 0 and not game.live_in[card][target]:
            s.live_listeners = without_place(s.live_listeners, index)
        elif index < 0 and game.live_in[card][target]:
            live = with_last(s.live_listeners, card)
            s.live_listeners = sorted_by(live, live)
    if game.ages_slot != NO_SLOT and game.zone_name[source] != game.zone_name[target]:
        end_stays([card])
    elif game.shown_slot != NO_SLOT:
        find_live_listeners()
