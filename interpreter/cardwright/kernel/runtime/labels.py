"""Which cards on offer a chooser can tell apart.

There are no words here. Labels are just the groups of cards that the chooser cannot see, and twins
are ordered by the ranks that their labels' words have.
"""

from typing import Any

from cardwright.kernel.runtime.arena import allocated, is_list, sliced, trimmed, zeros
from cardwright.kernel.runtime.cards import attached, host_of, is_hosted
from cardwright.kernel.runtime.chance import pick
from cardwright.kernel.runtime.clues import clue_wording
from cardwright.kernel.runtime.ledgers import marks_on
from cardwright.kernel.runtime.lists import (
    hashed,
    index_in,
    same_lists,
    sorted_by,
    spend_on,
    unique,
    without,
)
from cardwright.kernel.runtime.position import (
    IS_LIST,
    IS_NUMBER,
    KEEPS_BLANK,
    OF_CARDS,
    CardVariable,
    Move,
    game,
    s,
)
from cardwright.kernel.subset import Ints, Values

#: Sorts a card that the chooser cannot see after every face.
_UNSEEN = 1 << 32


def unseen_group(move: Move, index: int, card: int) -> Ints:
    """Empty unless that pick of the move takes the card unseen."""
    for group in move.labels[index] if move.labels else []:
        if index_in(card, group) >= 0:
            return group
    return []


def settle(move: Move) -> Values:
    values = move.values
    for index in range(len(move.labels)):
        if move.labels[index]:
            values = sliced(values, 0, len(values))
            if move.option.picks[index] & IS_LIST:
                values[index] = _settled(move, index, values[index])
            else:
                values[index] = _settled(move, index, [values[index]])[0]
    return values


def _settled(move: Move, index: int, cards: Ints) -> Ints:
    taken: Ints = []
    for card in cards:
        pool = [] if game.is_pile[s.at[card]] else without(unseen_group(move, index, card), taken)
        taken.append(pick(pool, 0, move.option.luck_rule, move.option.luck_slot) if pool else card)
    return taken


def alike(seat: int, offered: Ints, earlier: Values) -> Values:
    """Gives the groups and the labels."""
    cards = each_once(offered, 0)
    keys = allocated(len(cards) + 1)
    for index in range(len(cards)):
        card = cards[index]
        # A card with no face stands for a seat.
        seen = game.face_of[card] or card - _UNSEEN
        keys[index] = seen if s.known[card] >> seat & 1 else _UNSEEN + s.at[card]
    keys = trimmed(keys, len(cards))
    cards = sorted_by(cards, keys)
    keys = sorted_by(keys, keys)
    groups: list[Ints] = []
    labels: list[Ints] = []
    start = 0
    while start < len(cards):
        end = start + 1
        while end < len(cards) and keys[end] == keys[start]:
            end += 1
        group = sliced(cards, start, end)
        if keys[start] >= _UNSEEN:
            labels.append(group)
        if len(group) == 1:
            groups.append(group)
        else:
            is_seen = keys[start] < _UNSEEN
            for part in _told_apart(seat, group, earlier) if is_seen else _by_places(group):
                groups.append(part)
        start = end
    return [groups, labels]


def distinct(seat: int, offered: Ints, earlier: Values) -> Values:
    if len(offered) == 1 and s.known[offered[0]] >> seat & 1:
        return [offered, 0]
    groups, labels = alike(seat, offered, earlier)
    for index in range(len(groups)):
        groups[index] = groups[index][0]
    return [groups, labels]


def distinct_lots(seat: int, lots: list[Ints], earlier: Values) -> Values:
    spend_on(lots, 5)
    cards: Ints = []
    for lot in lots:
        for card in lot:
            cards.append(card)
    groups, labels = alike(seat, cards, earlier)
    group_of = allocated(len(s.at))
    for number in range(len(groups)):
        for card in groups[number]:
            group_of[card] = number
    found: list[Ints] = []
    keys: list[Ints] = []
    for lot in lots:
        kept: Ints = []
        key: Ints = []
        for card in lot:
            if card:
                kept.append(card)
                key.append(group_of[card])
        if key:
            found.append(kept)
            keys.append(sorted_by(key, key))
    found, keys = sorted_by(found, keys), sorted_by(keys, keys)
    firsts: list[Ints] = []
    for index in range(len(found)):
        if not index or not same_lists(keys[index], keys[index - 1]):
            firsts.append(found[index])
    return [firsts, labels]


def each_once(items: Values, flags: int) -> Values:
    items = unique(items)
    return items if flags & KEEPS_BLANK or index_in(0, items) < 0 else without(items, [0])


def singly(items: Values) -> list[Values]:
    groups = zeros(len(items))
    for index in range(len(items)):
        groups[index] = [items[index]]
    return groups


def _by_places(cards: Ints) -> list[Ints]:
    """Unseen cards of a pile are told apart by their places, from the top down."""
    zone = s.at[cards[0]]
    if not game.is_pile[zone]:
        return [cards]
    groups: list[Ints] = []
    for index in range(len(s.zones[zone]) - 1, -1, -1):
        if index_in(s.zones[zone][index], cards) >= 0:
            groups.append([s.zones[zone][index]])
    return groups


def _told_apart(seat: int, twins: Ints, earlier: Values) -> list[Ints]:
    groups: list[Ints] = []
    for group in [twins] if _are_plainly_alike(twins) else _by_looks(twins):
        if len(group) == 1 or not game.sees[s.at[group[0]]] >> seat & 1:
            groups.append(group)
            continue
        pointers = allocated(len(group))
        for index in range(len(group)):
            pointers[index] = _pointers_to(group[index], earlier)
        for part in _by_keys(group, pointers):
            groups.append(part)
    return groups


def _by_keys(cards: Ints, keys: Values) -> list[Ints]:
    """The cards with the same keys, in the order in which those first come."""
    kinds = unique(keys)
    if len(kinds) == 1:
        return [cards]
    groups: list[Ints] = []
    for kind in kinds:
        group: Ints = []
        for index in range(len(cards)):
            if same_lists(keys[index], kind):
                group.append(cards[index])
        groups.append(group)
    return groups


def _are_plainly_alike(twins: Ints) -> bool:
    first = twins[0]
    marks = marks_on(first)
    for card in twins:
        if s.at[card] != s.at[first] or game.has_clues or (s.hosts and is_hosted(card)):
            return False
        if not same_lists(marks_on(card), marks):
            return False
        for variable in game.card_variables:
            if s.slots[variable.first_slot + card] != s.slots[variable.first_slot + first]:
                return False
    return True


def _by_looks(twins: Ints) -> list[Ints]:
    looks = allocated(len(twins))
    for index in range(len(twins)):
        looks[index] = _looks(twins[index])
    return _by_keys(sorted_by(twins, looks), sorted_by(looks, looks))


def _looks(card: int) -> Values:
    carried: Ints = []
    for other in attached(card):
        carried.append(game.name_rank[other])
    host = host_of(card)
    looks: Values = []
    looks.append(game.label_rank[s.at[card]])
    looks.append(game.name_rank[host] if host else 0)
    looks.append(sorted_by(carried, carried))
    looks.append(clue_wording(card))
    looks.append(marks_on(card))
    for variable in game.card_variables:
        looks.append(_wording(variable, s.slots[variable.first_slot + card]))
    return looks


def _wording(variable: CardVariable, value: Any) -> Any:
    """Something that sorts as the value's words do."""
    words: Values = []
    if is_list(value):
        for item in value:
            words.append(_wording(variable, item))
    elif variable.flags & IS_LIST and not value:
        return 0
    elif variable.flags & IS_NUMBER:
        words = _digits(value)
    elif variable.flags & OF_CARDS and value and not s.known[value] & 1:
        return variable.ranks[len(variable.ranks) - 1]
    else:
        return variable.ranks[value] if variable.ranks else value
    return words


def _digits(number: int) -> Ints:
    digits: Ints = []
    if number < 0:
        digits.append(-1)
    unit = 1
    while unit * 10 <= abs(number):
        unit *= 10
    while unit:
        digits.append(abs(number) // unit % 10)
        unit //= 10
    return digits


def _mentions(value: Any, card: int) -> int:
    if not is_list(value):
        return int(value == card)
    count = 0
    for item in value:
        count += _mentions(item, card)
    return count


def _pointers_to(card: int, earlier: Values) -> int:
    """A hash of what points at it: open variables, this move's picks, and picks in use."""
    found = 0
    for held in game.open_card_slots:
        count = _mentions(s.slots[held[0]], card) if s.slots[held[0]] else 0
        if count and (not held[1] or s.known[held[1]] == game.everyone):
            found = hashed(hashed(found, held[0]), count)
    for index in range(len(earlier)):
        if _mentions(earlier[index], card):
            found = hashed(found, -1 - index)
    frame = s.frame if -s.touched[card] > s.turn_began else []
    while frame:
        for index in game.card_places[frame[0]]:
            if _mentions(frame[index], card):
                return hashed(hashed(found, 1), s.touched[card])
        frame = frame[1]
    return found
