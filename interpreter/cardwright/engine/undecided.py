"""Chance that is left undecided until the rules look, so that a game can be walked as a tree.

A shuffle decides nothing. Its pile is filled with stand-ins, and the rules run on until they use
one, or draw at random. That ends the run with a `Draw`: what must be decided, and what it can be.
The caller adds an outcome to the `Luck` and runs the same step again. So a deal of two cards from
fifty-two has 52 x 51 branches, and not one for each order of the whole deck.

Between steps a position is an ordinary one. Its undecided cards lie in some order that no rule has
looked at, and they make way for stand-ins again in the next step.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from types import FunctionType
from typing import Any, NoReturn, cast

from cardwright.engine import flow, log, recall, retracing, sight
from cardwright.engine.chance import Dealer
from cardwright.engine.moves import Move
from cardwright.engine.observation import REFEREE, Viewer
from cardwright.engine.picking import Picking, Selection
from cardwright.engine.position import Position
from cardwright.engine.recall import Recollection
from cardwright.engine.state import State
from cardwright.engine.values import CARD, Type

#: By zone: the cards whose order in it is undecided.
Packs = Mapping[int, frozenset[int]]
#: By what was to be decided: how it came out.
Luck = Mapping[object, Any]


class Draw(Exception):
    """One of the options must be chosen, and each is as likely as the next."""

    def __init__(self, key: object, kind: Type, options: Sequence[Any]) -> None:
        self.key, self.kind, self.options = key, kind, options
        #: For a place in a shuffled pile: the pile's other undecided places, from the top down.
        self.others: Sequence[object] = ()


class Pause:
    """A state at a decision or at its end, which nobody plays on. Its seed does not lead to it, so
    it keeps the pause before it, for recall."""

    __slots__ = ("_earlier", "_recollections", "_sampler", "packs", "state")

    def __init__(self, state: State, packs: Packs, earlier: Pause | None, sampler: int = 0) -> None:
        self.state, self.packs, self._earlier, self._sampler = state, packs, earlier, sampler
        self._recollections: dict[Viewer, Recollection] = {}

    def key(self, viewer: Viewer) -> str:
        """As `State.information_key`."""
        return self._recollection(viewer).key

    def _recollection(self, viewer: Viewer) -> Recollection:
        pending, pause = list[Pause](), cast(Pause | None, self)
        while pause and viewer not in pause._recollections:
            pending.append(pause)
            pause = None if pause._sampler else pause._earlier
        for pause in reversed(pending):
            pause._recollections[viewer] = pause._recalled(viewer)
        return self._recollections[viewer]

    def _recalled(self, viewer: Viewer) -> Recollection:
        s, earlier = self.state._position, self._earlier
        if not earlier:
            return recall.at_start(s, viewer)
        if self._sampler:
            return recall.in_sample(s, self._sampler, viewer, earlier._recollection)
        before = earlier.state._position
        return recall.after_step(earlier._recollections[viewer], before, before.log, s, viewer)


class _Pack:
    """The undecided places of one zone, in one run."""

    def __init__(self, key: object, places: Sequence[int], luck: Luck) -> None:
        """A place goes by the card that holds it for now."""
        self.key = key
        self.dealt = {place: luck[key, place] for place in places if (key, place) in luck}
        self.places = [place for place in places if place not in self.dealt]
        self.cards = frozenset(places).difference(self.dealt.values())
        if len(self.places) == 1:
            self.dealt[self.places.pop()], self.cards = min(self.cards), frozenset()

    def filled(self, place: int) -> Any:
        return self.dealt.get(place) or _StandIn(self, place)


class _StandIn:
    """The card in an undecided place. A rule may count it, and tell it from a decided card."""

    __slots__ = ("pack", "place")

    def __init__(self, pack: _Pack, place: int) -> None:
        self.pack, self.place = pack, place

    def decide(self, *_: object) -> NoReturn:
        pack = self.pack
        draw = Draw((pack.key, self.place), CARD, sorted(pack.cards))
        draw.others = [(pack.key, place) for place in pack.places[::-1] if place != self.place]
        raise draw

    def __bool__(self) -> bool:
        return True

    def __eq__(self, other: object) -> bool:
        if type(other) is _StandIn:
            if other.pack.key == self.pack.key:
                return other.place == self.place
            return not self.pack.cards.isdisjoint(other.pack.cards) and self.decide()
        if type(other) is not int:
            return NotImplemented
        return other in self.pack.cards and self.decide()

    __index__ = __hash__ = __lt__ = __le__ = __gt__ = __ge__ = __neg__ = decide
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __rlshift__ = decide
    __rrshift__ = __floordiv__ = __mod__ = __iter__ = __len__ = __getitem__ = decide


class _Undecided(Dealer):
    def __init__(self, luck: Luck) -> None:
        self._luck = luck

    def shuffled(self, s: Position, zone: int, occasion: tuple[str, int]) -> list[int]:
        # What is shuffled again need never be decided.
        cards = sorted(_for_now(s.zones[zone]))
        pack = _Pack(occasion, cards, self._luck)
        s.zones[zone][:] = order = [*map(pack.filled, cards)]
        for card in cards:
            s.known[card] = s.layout.sees[zone]
        if s.layout.sees[zone] and pack.places:
            pack.filled(pack.places[-1]).decide()
        return _for_now(order)

    def picked(self, options: list[Any], kind: Type, occasion: tuple[str, int]) -> Any:
        for option in options:
            if type(option) is _StandIn:
                option.decide()
        if options[0] == options[-1]:
            return options[0]
        if occasion not in self._luck:
            raise Draw(occasion, kind, options)
        return self._luck[occasion]


def begun(unstarted: State, luck: Luck) -> Pause:
    """The first pause. Raises a Draw if more must be decided first."""
    return _run(unstarted._position.copy(), flow.begin, luck, None)


def played(pause: Pause, move: Move, luck: Luck) -> Pause:
    """The next pause. Raises a Draw if more must be decided first."""
    s = pause.state._position.copy()
    for zone, cards in pause.packs.items():
        held = s.zones[zone]
        pack = _Pack(zone, [card for card in held if card in cards], luck)
        held[:] = [pack.filled(card) if card in cards else card for card in held]
    return _run(s, lambda s: retracing.advance(s, move), luck, pause)


def sampled(pause: Pause, seat: int, seed: int) -> Pause:
    """As `State.sample`, with the same places undecided."""
    state = pause.state.sample(seat, seed)
    renamed = next(x for x in log.entries(state._position.log) if x[0] == log.SAMPLED)[3]
    packs = {zone: frozenset(renamed[card] for card in pack) for zone, pack in pause.packs.items()}
    return Pause(state, packs, pause, seat)


def _run(
    s: Position, rules: Callable[[Position], None], luck: Luck, earlier: Pause | None
) -> Pause:
    since, s.chance_override = s.log, _Undecided(luck)
    rules(s)
    s.chance_override, packs = None, {}
    if any(_StandIn in map(type, cards) for cards in s.zones):
        # The players look too.
        sight.scores(s, REFEREE)
        if s.seat:
            sight.prompt(s)
    for zone, cards in enumerate(s.zones):
        if _StandIn in map(type, cards):
            top = next(x for x in reversed(cast(list[Any], cards)) if type(x) is _StandIn)
            if any(s.known[card] for card in top.pack.cards):
                top.decide()  # One was shown by its name, where it lies.
            packs[zone] = top.pack.cards
            cards[:] = _for_now(cards)
    if packs or luck or any(x[0] == log.SHUFFLED for x in log.entries(s.log, since)):
        for kept in _stand_ins_kept(s, since):
            kept.decide()
    return Pause(State(s), packs, earlier)


def _for_now(cards: list[Any]) -> list[int]:
    """With the undecided cards in the undecided places."""
    pack = next((card.pack for card in cards if type(card) is _StandIn), None)
    left = iter(sorted(pack.cards) if pack else ())
    return [next(left) if type(card) is _StandIn else card for card in cards]


def _stand_ins_kept(s: Position, since: log.Log) -> Iterator[_StandIn]:
    """A rule may have kept a card without using it: in a variable, a frame or a message."""
    pending: list[Any] = [getattr(s, name) for name in _CHANGING]
    pending += log.entries(s.log, since)
    visited = set[int]()
    while pending:
        value = pending.pop()
        if type(value) is _StandIn:
            yield value
        elif type(value) is not int and id(value) not in visited:
            visited.add(id(value))
            pending += _parts_of(value)


def _parts_of(value: Any) -> Sequence[Any]:
    if isinstance(value, tuple | list):
        return value
    if isinstance(value, dict):
        return [*value.values()]
    if isinstance(value, Move):
        return [value._values, getattr(value, "mentions", ())]
    if isinstance(value, Picking):
        return [value.selection]
    if isinstance(value, Selection):
        return [value.finish]
    # A generated function takes the locals that it needs along as its defaults.
    return value.__defaults__ or () if isinstance(value, FunctionType) else ()


_CHANGING = [
    name
    for name in Position.__slots__
    if name not in ("layout", "code", "origin", "log", "recalled", "zones", "at", "known")
]
