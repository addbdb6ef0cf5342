"""Moves spelt in a fixed set of tokens, one choice at a time.

A move is its verb and then what it picks. A card is its name, a number its digits, and a selection
ends in `done`. Where names are not enough, a card goes on with its zone and then with digits that
count the things which still look the same. A token that every remaining move shares is skipped.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from itertools import takewhile
from typing import Any, Final, NamedTuple

from cardwright.engine import selection
from cardwright.engine.layout import Layout
from cardwright.engine.moves import Labels, Move, Option, label_of, picks_in
from cardwright.engine.state import State
from cardwright.engine.values import CARD, NAME, SEAT, TEXT, ZONE, Kind, Type, unpacked

DONE: Final = "done"
_REMEMBERED = 100_000


class _Number(NamedTuple):
    value: int


class Deed(NamedTuple):
    """What every seat sees of a move, whatever its cards."""

    tokens: tuple[int, ...] = ()
    #: The first that it picks.
    number: int = 0


#: A token, or what turns into digits once its rivals are known: a number, or a label to be counted.
_Symbol = int | _Number | str
_Spelt = tuple[_Symbol, ...]
#: Each move that is still possible, after its spelling.
_Candidates = Sequence[tuple[_Spelt, Move]]


class Alphabet:
    """The tokens of one game, by number."""

    def __init__(
        self,
        layout: Layout,
        verbs: Iterable[str],
        picked: Iterable[Type],
        texts: Iterable[str],
        has_digits: bool,
    ) -> None:
        """`picked` has the types of all that a move can pick, and `texts` the texts among them."""
        self.layout = layout
        self.names: list[str] = []
        self._tokens: dict[Hashable, int] = {}
        self._taken: set[str] = set()
        self._spelt: dict[tuple[Option, tuple[Any, ...]], _Spelt] = {}
        #: For the kinds of move that pick only cards, so that all of them look the same.
        self.deeds: dict[Option, Deed] = {}
        for verb in verbs:
            self._add(verb, verb)
        kinds = dict.fromkeys(CARD if kind.kind == Kind.CARD else kind.item for kind in picked)
        if kinds.pop(CARD, False) is None:
            kinds |= dict.fromkeys((NAME, ZONE, SEAT) if layout.abilities.seat_of else (NAME, ZONE))
        for kind in kinds:
            for value in texts if kind == TEXT else values_of(layout, kind):
                self._add((kind, value), layout.show(kind, value))
        if has_digits:
            self._add(DONE, DONE)
            for character in "0123456789" + "-" * any(map(is_number, kinds)):
                self._add((character,), character)
        self.digit_of = {self._tokens[(str(n),)]: n for n in range(10 * has_digits)}

    def token(self, kind: Type, value: Any) -> int | None:
        """A card has the token of its name, and a seat among targets that of the seat."""
        if kind.kind == Kind.CARD:
            seat = self.layout.abilities.seat_of.get(value)
            kind, value = (SEAT, seat) if seat else (NAME, self.layout.face_of[value])
        return self._tokens.get((kind, value))

    def word(self, verb: str) -> int:
        return self._tokens[verb]

    def digits(self, number: int, width: int) -> tuple[int, ...]:
        text = "-" * (number < 0) + str(abs(number)).zfill(width)
        return tuple([self._tokens[(character,)] for character in text])

    def spelt(self, move: Move, at: Sequence[int]) -> _Spelt:
        """`at` has each card's zone."""
        if any(move._labels):
            return self._spell(move, at)
        option = move._option
        key = option, move._values[: len(option.picks)]
        if (found := self._spelt.get(key)) is None:
            found = self._spell(move, at)
            if len(self._spelt) < _REMEMBERED:
                self._spelt[key] = found
        return found

    def _add(self, key: Hashable, name: str) -> None:
        if key not in self._tokens:
            while name in self._taken:
                name += "'"
            self._tokens[key] = len(self.names)
            self._taken.add(name)
            self.names.append(name)

    def _spell(self, move: Move, at: Sequence[int]) -> _Spelt:
        # Card by card, a selection is spelt just as it is when it is asked in one piece.
        option = move._option
        symbols: list[_Symbol] = [] if option.resume is selection._add else [self.word(option.verb)]
        for pick, items, labels in picks_in(move):
            for item in items:
                symbols += self._item(pick.type.item, item, labels, at)
            if pick.type.depth:
                symbols.append(self.word(DONE))
        return tuple(symbols)

    def _item(self, kind: Type, item: Any, labels: Labels, at: Sequence[int]) -> list[_Symbol]:
        if kind.kind == Kind.NUMBER and type(item) is int:
            return [_Number(item)]
        if kind.kind == Kind.OPTIONAL:
            return [_Number(unpacked(item))]
        label, token = label_of(self.layout, kind, item, labels), self.token(kind, item)
        if kind.kind == Kind.CARD and labels and at[item]:
            place: list[_Symbol] = [self._tokens[ZONE, at[item]], label.text]
            return [token, *place] if label.named and token is not None else place
        return [label.text if token is None else token]


def is_number(kind: Type) -> bool:
    return kind.kind in (Kind.NUMBER, Kind.OPTIONAL)


def values_of(layout: Layout, kind: Type) -> Sequence[int]:
    """All the values of a type that has few, without `nothing`."""
    counts = {
        Kind.NAME: len(layout.faces) - 1,
        Kind.TYPE: len(layout.kinds) - 1,
        Kind.ZONE: len(layout.zones) - 1,
        Kind.SEAT: layout.seats,
        Kind.ENUM: len(layout.enums.get(kind.name, ())),
    }
    return (False, True) if kind.kind == Kind.TRUTH else range(1, counts.get(kind.kind, 0) + 1)


class Spelling:
    """A move as far as it has been spelt. Each token makes a new one."""

    __slots__ = ("_alphabet", "_depth", "_following", "tokens")

    def __init__(self, alphabet: Alphabet, candidates: _Candidates, depth: int) -> None:
        self._alphabet = alphabet
        following = self._grouped(candidates, depth)
        while len(following) == 1 and len(candidates) > 1:
            (candidates,), depth = following.values(), depth + 1
            following = self._grouped(candidates, depth)
        self._following, self._depth = following, depth
        #: So far, with those that were skipped.
        self.tokens: tuple[Any, ...] = candidates[0][0][:depth]

    @property
    def choices(self) -> Iterable[int]:
        """The tokens that can come next."""
        return self._following

    def after(self, token: int) -> Spelling | Move:
        """The move, once no other begins so. Raises KeyError for a token that cannot come next."""
        left = self._following[token]
        return left[0][1] if len(left) == 1 else Spelling(self._alphabet, left, self._depth + 1)

    def number(self) -> tuple[int, int]:
        """Of a number that is being spelt: its size with zeros for the rest, and the digits to
        come."""
        digit_of, spelt = self._alphabet.digit_of, next(iter(self._following.values()))[0][0]
        if spelt[self._depth] not in digit_of:
            return 0, 0
        left = len([*takewhile(digit_of.__contains__, spelt[self._depth :])])
        given = takewhile(digit_of.__contains__, reversed(self.tokens))
        return sum(digit_of[x] * 10**place for place, x in enumerate(given, left)), left

    def _grouped(self, candidates: _Candidates, depth: int) -> dict[Any, _Candidates]:
        groups: dict[Any, Any] = {}
        try:
            for candidate in candidates:
                symbol = candidate[0][depth]
                if symbol in groups:
                    groups[symbol].append(candidate)
                else:
                    groups[symbol] = [candidate]
        except IndexError:
            return self._grouped(self._ended(candidates, depth), depth)
        for symbol in groups:
            if type(symbol) is not int:
                return self._grouped(self._in_digits(candidates, depth, groups), depth)
        return groups

    def _ended(self, candidates: _Candidates, depth: int) -> _Candidates:
        """A move that is the start of another ends in `done`. Moves spelt alike are counted."""
        done = self._alphabet.word(DONE)
        return [
            (spelt if len(spelt) > depth else (*spelt, done, str(place)), move)
            for place, (spelt, move) in enumerate(candidates)
        ]

    def _in_digits(
        self, candidates: _Candidates, depth: int, symbols: Iterable[_Symbol]
    ) -> _Candidates:
        """All get as many digits as the longest, so that none is the start of another."""
        labels = [symbol for symbol in symbols if isinstance(symbol, str)]
        numbers: dict[_Symbol, int] = {x: x.value for x in symbols if isinstance(x, _Number)}
        is_only_label = len(labels) == 1 and len([*symbols]) == 1 < len(candidates)
        numbers |= {label: count for count, label in enumerate(labels, 1)}
        width = len(str(max(map(abs, numbers.values()))))
        digits = {x: self._alphabet.digits(number, width) for x, number in numbers.items()}
        if is_only_label:
            digits[labels[0]] = ()
        return [
            (spelt[:depth] + digits.get(spelt[depth], (spelt[depth],)) + spelt[depth + 1 :], move)
            for spelt, move in candidates
        ]


def begin(alphabet: Alphabet, state: State) -> Spelling:
    """Nothing but what is forced is spelt yet. A question is put even when it has one answer, and
    then takes one token: the first thing that the move picks, or else its verb."""
    s, spelt = state._position, alphabet.spelt
    at = s.at
    candidates = [(spelt(move, at), move) for move in s.legal]
    only = len(candidates) == 1 and candidates[0]
    has_verb = only and len(only[0]) > 1 and only[1]._option.resume is not selection._add
    return Spelling(alphabet, candidates, int(bool(has_verb)))


def picked_so_far(alphabet: Alphabet, state: State) -> list[int]:
    """The tokens of the earlier steps of a selection that is asked card by card."""
    s = state._position
    steps = s.picking.moves if s.picking else ()
    return [x for move in steps for x in alphabet.spelt(move, s.at) if type(x) is int]


def in_public(alphabet: Alphabet, move: Move) -> Deed | None:
    """None for a step of a selection, which is part of a move that has been told of."""
    option = move._option
    if known := alphabet.deeds.get(option):
        return known
    if option.secret:
        return Deed()
    if option.resume is selection._add or option.resume is selection._done:
        return None
    tokens, numbers = [alphabet.word(option.verb)], list[int]()
    seats = alphabet.layout.abilities.seat_of
    for pick, value in zip(option.picks, move._values, strict=False):
        items = value if pick.type.depth else (value,)
        if is_number(pick.type):
            numbers += items if pick.type.kind == Kind.NUMBER else map(unpacked, items)
        else:
            is_public = pick.type.kind != Kind.CARD
            public = (item for item in items if is_public or item in seats)
            found = (alphabet.token(pick.type.item, item) for item in public)
            tokens += [token for token in found if token is not None]
    deed = Deed(tuple(tokens), numbers[0] if numbers else 0)
    is_always_so = all(pick.type.kind == Kind.CARD and not seats for pick in option.picks)
    if is_always_so and len(alphabet.deeds) < _REMEMBERED:
        alphabet.deeds[option] = deed
    return deed
