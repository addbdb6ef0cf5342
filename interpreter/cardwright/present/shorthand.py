"""Moves typed in short: `cap mach kid, nin`.

Each typed word must begin a word of the move, in order. Steps at the end may be left out, but a
selection that is begun must be typed whole: otherwise a capture with too few cards, which should
be refused, would be taken for the start of a larger one.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardwright.engine.observation import Observation
from cardwright.present.menu import Choice, Part
from cardwright.text import fold

_WORD = r"""[^\s,;()\[\]#"]+"""
_MOST_WORDS = 100


class _Word(NamedTuple):
    text: str
    after_comma: bool


def words_of(text: str) -> tuple[str, ...]:
    return tuple(word for word in re.findall(_WORD, fold(text)) if word != "...")


def begins(typed: str, word: str) -> bool:
    """A number is never short for a larger one."""
    return typed == word if word.lstrip("-").isdigit() else word.startswith(typed)


def nearest(text: str, names: Iterable[str]) -> list[str]:
    """The name that the text is; or else those that it starts; or else those it is short for."""
    known, typed = [*names], Shorthand(text, ())
    return (
        [name for name in known if fold(name) == fold(text)]
        or [name for name in known if words_of(name) == words_of(text) != ()]
        or [name for name in known if text and fold(name).startswith(fold(text))]
        or [name for name in known if 0 < typed.reach(0, name) == len(words_of(text))]
    )


def card_not_held(text: str, seen: Observation) -> str:
    """The reason against a line that is just the name of a card which the seat lacks, or else "".
    It goes by the observation alone, so it cannot tell where a hidden card lies."""
    table, typed = seen.table, words_of(text)
    faces = [face for face in table.layout.faces if face.cards and words_of(face.name) == typed]
    own = [each for each in table.zones if each.zone.owner == table.seat != 0]
    moves = seen.question.moves if seen.question else ()
    in_reach = {card.face for each in own for card in each.cards}
    in_reach |= {item.face for move in moves for item in move.items if item.face}
    if not typed or not faces or not own or in_reach.intersection(faces):
        return ""
    # A seat that holds its cards facing away may have this one. A stock of its own is no hand.
    if any(not card.face for each in own if not each.zone.pile for card in each.cards):
        return f"{faces[0].name} is not among the cards of yours that you can see."
    return f"You do not hold {faces[0].name}."


class Shorthand:
    def __init__(self, text: str, names: Iterable[str]) -> None:
        """`names` has every card's. One that is typed in full stands for that card alone."""
        found = re.findall(f'(,?)[\\s"]*({_WORD})', fold(text))
        self._words = [_Word(word, bool(comma)) for comma, word in found if word != "..."]
        self._text = tuple(word.text for word in self._words)
        known = {words_of(name) for name in names}
        #: By word: the longest name that is typed in full from there.
        self._names: list[tuple[str, ...]] = []
        size = min(len(self._text), _MOST_WORDS)
        for at in range(size + 1):
            runs = (self._text[at:end] for end in range(size, at, -1))
            self._names.append(next((run for run in runs if run in known), ()))

    def matches(self, choices: Sequence[Choice]) -> list[Choice]:
        if not 0 < len(self._words) <= _MOST_WORDS:
            return []
        verbs = {choice.parts[0].word for choice in choices}
        whole = {verb for verb in verbs if words_of(verb)[:1] == self._text[:1]}
        begun = whole or {v for v in verbs if begins(self._text[0], (*words_of(v), "")[0])}
        found = [
            choice
            for choice in choices
            if choice.parts[0].word in begun and self._fits(choice.parts, 0)
        ]
        with_picks = [choice for choice in choices if choice.parts[1:]]
        if not found and not whole and len({choice.parts[0] for choice in with_picks}) == 1:
            # There is only one thing to do with a card, so naming the card is enough.
            return [choice for choice in with_picks if self._fits(choice.parts[1:], 0)]
        return found

    def spelt_out(self, verbs: Iterable[str], links: Iterable[str], names: Sequence[str]) -> str:
        """With the verb and the names in full where that is sure, for the engine to judge."""
        if not 0 < len(self._words) <= _MOST_WORDS:
            return ""
        kept = {word for link in links for word in words_of(link)}
        said: list[str] = []
        at = 0
        while at < len(self._words):
            ends = {name: self.reach(at, name) for name in (names if at else verbs)}
            furthest = max(ends.values(), default=at)
            best = [name for name, end in ends.items() if at < end == furthest]
            sure = len(best) == 1 and not (at and self._text[at] in kept)
            said.append(best[0] if sure else self._text[at])
            at = ends[best[0]] if sure else at + 1
        return " ".join(said)

    def reach(self, start: int, label: str, from_first: bool = False) -> int:
        """How far from `start` the typed words are short for this label."""
        words, name = words_of(label), self._names[start]
        if name and name not in (words, words_of(label.rpartition(" (")[0])):
            return start
        at = start
        for place, word in enumerate(words):
            if at == len(self._words) or (from_first and place and at == start):
                break
            if at > start and at >= start + len(name) and self._words[at].after_comma:
                break
            at += begins(self._text[at], word)
        return at

    def _fits(self, parts: Sequence[Part], at: int) -> bool:
        if at == len(self._words) or not parts:
            return at == len(self._words)
        # The word before a pick may be typed or not.
        starts = [at]
        for word in words_of(parts[0].word):
            if starts[-1] < len(self._words) and begins(self._text[starts[-1]], word):
                starts.append(starts[-1] + 1)
        ends = (self._past_items(parts[0], start) for start in starts)
        return any(end is not None and self._fits(parts[1:], end) for end in ends)

    def _past_items(self, part: Part, at: int) -> int | None:
        items, printed = part.items, dict(part.aliases)
        left = [*items] if at < len(self._words) else []
        while left:
            later = len(left) < len(items)
            at += later and self._text[at : at + 1] == ("and",)
            # With no comma, `scout head` must not be read as a Scout Torso and a Miner Head.
            strict = later and at < len(self._words) and not self._words[at].after_comma
            end, item = max(
                # The 2 of `play 2` is the place in `hand[1] #2`, and never the seat.
                (self.reach(at, spelling, strict or " #" in spelling), item)
                for item in (left[:1] if part.is_ordered else left)
                for spelling in (item, printed.get(item) or item.rpartition(" #")[2])
            )
            if end == at:
                return None
            left.remove(item)
            at = end
        return at
