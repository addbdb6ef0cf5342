"""Clues. Their slot holds, for each, a card, the seats that were told, and the fact."""

from typing import Any

from cardwright.kernel.runtime.arena import sliced
from cardwright.kernel.runtime.lists import (
    index_in,
    mask_of,
    place_in,
    same_lists,
    sorted_by,
    unique,
)
from cardwright.kernel.runtime.position import game, s
from cardwright.kernel.subset import ABSENT, Ints, Values, untyped


def _printed(field: int, card: int) -> Any:
    return game.field_values[index_in(field, game.field_names)][game.face_of[card]]


def give_clue(cards: Ints, asked: Any, seats: Ints, field: int) -> None:
    if s.is_trial or not game.has_clues:
        return
    audience = game.everyone if untyped(seats) == ABSENT else mask_of(seats)
    cards = unique(cards)
    zones: Ints = []
    for card in cards:
        zones.append(s.at[card])
    told: list[Values] = []
    for clue in s.slots[game.clue_slot]:
        told.append(clue)
    for card in sorted_by(cards, zones):
        if s.at[card] and game.sees[s.at[card]] != game.everyone:
            value = _printed(field, card) if asked == ABSENT else asked
            fact = [field, value, same_lists(_printed(field, card), value)]
            index = 0
            while index < len(told) and not (
                told[index][0] == card and same_lists(told[index][2], fact)
            ):
                index += 1
            if index < len(told):
                told[index] = [card, told[index][1] | audience, fact]
            else:
                told.append([card, audience, fact])
    s.slots[game.clue_slot] = told
    s.fuel -= len(told)


def end_clues(cards: Ints, seats: int) -> None:
    if not game.has_clues or s.is_trial:
        return
    left: list[Values] = []
    for clue in s.slots[game.clue_slot]:
        if index_in(clue[0], cards) < 0:
            left.append(clue)
        elif clue[1] & ~seats:
            left.append([clue[0], clue[1] & ~seats, clue[2]])
    s.slots[game.clue_slot] = left
    s.fuel -= len(left)


def facts_about(card: int, seat: int) -> list[Values]:
    facts: list[Values] = []
    for clue in s.slots[game.clue_slot] if game.has_clues else []:
        if clue[0] == card and clue[1] >> seat & 1:
            facts.append(clue[2])
    return facts


def fits_facts(card: int, facts: list[Values]) -> bool:
    index = 0
    while index < len(facts):
        field, value, is_so = facts[index]
        if same_lists(_printed(field, card), value) != is_so:
            return False
        index += 1
    return True


def clue_wording(card: int) -> Values:
    """Something that sorts as the words of its clues do, for the deciding seat."""
    facts = facts_about(card, s.seat)
    settled: Ints = []
    for fact in facts:
        if fact[2]:
            settled.append(fact[0])
    words: Values = []
    keys: Values = []
    for fact in facts:
        if fact[2] or fact[0] not in settled:
            words.append([place_in(fact, game.facts_by_words), fact])
            keys.append([not fact[2], index_in(fact[0], game.field_names), fact[1]])
    return sorted_by(words, keys)


def rename_clues(renamed: Ints) -> None:
    clues = sliced(s.slots[game.clue_slot], 0, len(s.slots[game.clue_slot]))
    for index in range(len(clues)):
        card, seats, fact = clues[index]
        clues[index] = [renamed[card], seats, fact]
    s.slots[game.clue_slot] = clues
