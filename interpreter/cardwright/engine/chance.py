"""The one point through which all chance passes, to be seeded, recorded and forced.

The generator is SHAKE-128 of `"SEED:OCCURRENCE:RULE"` in UTF-8, read as little-endian 32-bit
numbers. A shuffle lists the cards in the order they were declared, gives each the next number, and
sorts by it, highest on top. A pick takes the first two numbers as one, modulo the count of its
sorted options. So an outcome depends on no Python version, and on no other rule's luck.
"""

import operator
import os
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from hashlib import shake_128
from struct import Struct
from typing import Any

from cardwright.engine import clues, log
from cardwright.engine.layout import Layout
from cardwright.engine.observation import Outcome
from cardwright.engine.position import Position
from cardwright.engine.values import CARD, Type

_EMPTY = shake_128()


class Dealer(ABC):
    """A position's `chance_override` that takes the generator's place altogether. An occasion is
    a rule's name, and how often that rule has drawn."""

    def __call__(self, drawn: Outcome, options: Sequence[str]) -> None:
        return None

    @abstractmethod
    def shuffled(self, s: Position, zone: int, occasion: tuple[str, int]) -> list[int]:
        """Shuffles the zone, so that seats lose track of its cards. Gives the order to log."""

    @abstractmethod
    def picked(self, options: list[Any], kind: Type, occasion: tuple[str, int]) -> Any:
        """One of the options, which are sorted."""


def seed_from(given: int | None) -> int:
    """A fresh seed has 128 bits. One of 32 could be searched for from a player's own hand."""
    return int.from_bytes(os.urandom(16)) if given is None else int(operator.index(given))


def numbers(key: str, count: int) -> tuple[int, ...]:
    # Copying an empty hash is quicker than making one.
    stream = _EMPTY.copy()
    stream.update(key.encode())
    return _unpacker(count)(stream.digest(4 * count))


@lru_cache(maxsize=256)
def _unpacker(count: int) -> Callable[[bytes], tuple[int, ...]]:
    return Struct(f"<{count}I").unpack


def shuffled(items: Sequence[int], key: str) -> list[int]:
    # `sorted` asks for each item's key once, in order, so each is given the next number.
    return sorted(items, key=partial(next, iter(numbers(key, len(items)))))


def shuffle(s: Position, zone: int, rule: str, slot: int) -> None:
    occurrence = s.slots[slot] = s.slots[slot] + 1
    if s.chance_override and isinstance(s.chance_override, Dealer):
        order = s.chance_override.shuffled(s, zone, (rule, occurrence))
    else:
        order = shuffled(sorted(s.zones[zone]), f"{s.seed}:{occurrence}:{rule}")
        if s.chance_override:
            order = _forced(s, rule, occurrence, "shuffle", CARD, order[::-1])[::-1]
        s.zones[zone][:] = order
        known, sees = s.known, s.layout.sees[zone]
        for card in order:
            known[card] = sees
    if s.layout.clue_slot is not None:
        clues.end_clues(s, s.zones[zone])
    s.log = ((s.log, log.CHANCE, rule, occurrence, "shuffle", CARD, order), log.SHUFFLED, zone)


def pick(s: Position, options: Sequence[Any], kind: Type, rule: str, slot: int) -> Any:
    occurrence = s.slots[slot] = s.slots[slot] + 1
    if not options:
        return kind.blank
    options = sorted(options)
    low, high = numbers(f"{s.seed}:{occurrence}:{rule}", 2)
    picked = options[(high << 32 | low) % len(options)]
    if s.chance_override and isinstance(s.chance_override, Dealer):
        picked = s.chance_override.picked(options, kind, (rule, occurrence))
    elif s.chance_override:
        picked = _forced(s, rule, occurrence, "pick", kind, [picked, *options])[0]
    s.log = (s.log, log.CHANCE, rule, occurrence, "pick", kind, (picked,))
    return picked


def outcomes(s: Position, since: log.Log = None) -> list[Outcome]:
    drawn = (entry for entry in log.entries(s.log, since) if entry[0] == log.CHANCE)
    return [outcome_of(s.layout, entry) for entry in drawn]


def outcome_of(layout: Layout, entry: log.Entry) -> Outcome:
    _, rule, occurrence, what, kind, values = entry
    return Outcome(rule, occurrence, what, tuple(layout.show(kind, v) for v in reversed(values)))


def _forced(
    s: Position, rule: str, occurrence: int, what: str, kind: Type, drawn: list[Any]
) -> list[Any]:
    """The drawn values, led by those that the override names. Names that do not apply drop out."""
    assert s.chance_override
    names = tuple(s.layout.show(kind, value) for value in drawn)
    result, options = (names, names) if what == "shuffle" else (names[:1], names[1:])
    wanted = s.chance_override(Outcome(rule, occurrence, what, result), options) or ()
    places = defaultdict(list)
    for place in reversed(range(len(names))):
        places[names[place]].append(place)
    front = dict.fromkeys(places[name].pop() for name in wanted if places[name])
    return [drawn[place] for place in (*front, *(p for p in range(len(drawn)) if p not in front))]
