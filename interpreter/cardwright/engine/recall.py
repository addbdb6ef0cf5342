"""Perfect recall: a digest of all that one viewer has ever seen.

At each pause the digest so far is hashed with what the viewer observes then: the events since the
last pause, the table, the scores and its own question. So a die that was open and has been rolled
again still counts, though neither the position nor the log holds it. Pauses that have gone by are
reached by `retracing`, from the latest one that is remembered.

Observations are taken apart by their types, so whatever is added to one is part of the digest.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from enum import Enum
from functools import cache
from hashlib import blake2b
from operator import attrgetter
from typing import Any, NamedTuple

import attrs

from cardwright.diagnostics import Span
from cardwright.engine import log, retracing, sight
from cardwright.engine.layout import Face, Layout, Variable, Zone
from cardwright.engine.log_reader import LogReader
from cardwright.engine.moves import Move, text_of
from cardwright.engine.narration import joined
from cardwright.engine.observation import ONLOOKER, Event, MoveMade, Viewer
from cardwright.engine.position import Position
from cardwright.engine.retracing import Past, Sampled
from cardwright.engine.values import Kind

#: A state and its copies remember this many pauses between them, those last used.
_REMEMBERED = 256


class Recollection(NamedTuple):
    digest: bytes
    #: Another seat has begun a secret selection. All its picks are one step to this viewer, so
    #: the digest waits for the last of them.
    is_waiting: bool = False

    @property
    def key(self) -> str:
        return (_digest(self.digest, "waiting") if self.is_waiting else self.digest).hex()


class _Pause(NamedTuple):
    #: The memo goes by the log's identity, so the log must be kept alive.
    log: log.Log
    position: Position
    recollections: dict[Viewer, Recollection]


def at_start(s: Position, viewer: Viewer) -> Recollection:
    """At a game's first pause."""
    events = LogReader(s.layout, viewer).read(s.log)
    return Recollection(_digest(b"", _observed(s, viewer, events)))


def after_step(
    earlier: Recollection, before: Position, since: log.Log, s: Position, viewer: Viewer
) -> Recollection:
    """At the pause after `before`. `since` is where the log of `s` stood then."""
    reader = LogReader(s.layout, viewer)
    reader.skip_to(before)
    reader.read_up_to = since
    events = reader.read(s.log)
    if events[:1] == [MoveMade(before.seat, None)] and s.picking and s.picking.moves:
        return Recollection(earlier.digest, is_waiting=True)
    return Recollection(_digest(earlier.digest, _observed(s, viewer, events)))


def in_sample(
    s: Position, sampler: int, viewer: Viewer, source: Callable[[Viewer], Recollection]
) -> Recollection:
    """At a sample's first pause. Other seats take over only what an onlooker saw of the past."""
    if viewer in (sampler, ONLOOKER):
        return source(viewer)
    return Recollection(_digest(source(ONLOOKER).digest, _observed(s, viewer, [])))


def recollection(past: Past, viewer: Viewer, now: Position | None = None) -> Recollection:
    """`now` is the position that the past leads to, if it is at hand."""
    known, since, moves = _latest_remembered(past, viewer)
    if known and not moves:
        return known.recollections[viewer]
    if known and now and len(moves) == 1:
        found = after_step(known.recollections[viewer], known.position, since, now, viewer)
    elif now and not moves and not isinstance(past.origin, retracing.Arranged):
        found = _first(past, now, viewer)
    else:
        if known:
            pauses = retracing.onwards(known.position.copy(), moves)
        else:
            pauses = retracing.pauses(past)
        first = next(pauses)
        found = known.recollections[viewer] if known else _first(past, first, viewer)
        found, last = _through(found, first.copy(), pauses, viewer)
        now = now or last
    _remember(past, now, viewer, found)
    return found


def _latest_remembered(past: Past, viewer: Viewer) -> tuple[_Pause | None, log.Log, list[Move]]:
    """That pause, where the log stood at it, and the moves since."""
    moves: list[Move] = []
    entry = past.log
    while True:
        known = past.memo.get(id(entry))
        if known and viewer in known.recollections:
            # It moves to the back of the line of those to be forgotten.
            past.memo[id(entry)] = past.memo.pop(id(entry), known)
            return known, entry, moves[::-1]
        while entry and entry[1] != log.PLAYED:
            entry = entry[0]
        if not entry:
            return None, None, moves[::-1]
        moves.append(entry[3])
        entry = entry[0]


def _first(past: Past, s: Position, viewer: Viewer) -> Recollection:
    if isinstance(origin := past.origin, Sampled):
        return in_sample(s, origin.seat, viewer, lambda each: recollection(origin.past, each))
    return at_start(s, viewer)


def _through(
    found: Recollection, before: Position, later: Iterator[Position], viewer: Viewer
) -> tuple[Recollection, Position]:
    for s in later:
        found, before = after_step(found, before, before.log, s, viewer), s.copy()
    return found, before


def _remember(past: Past, s: Position, viewer: Viewer, found: Recollection) -> None:
    if not (pause := past.memo.get(id(past.log))):
        pause = past.memo[id(past.log)] = _Pause(past.log, s.copy(), {})
    pause.recollections[viewer] = found
    if len(past.memo) > _REMEMBERED:
        # Copies in other threads share the memo, and one of them may get there first.
        with suppress(KeyError, RuntimeError):
            del past.memo[next(iter(past.memo))]


def _digest(earlier: bytes, seen: object) -> bytes:
    return blake2b(earlier + ascii(seen).encode(), digest_size=16).digest()


def _observed(s: Position, viewer: Viewer, events: list[Event]) -> object:
    offered = []
    if viewer == s.seat != 0:
        # A question can have thousands of answers, and their parts say no more than their words.
        offered, s = [*map(_offer, s.legal)], s.copy()
        s.legal = ()
    return facts(sight.observation(s, viewer, tuple(joined(events)), 0)), offered


def _offer(move: Move) -> object:
    option = move._option
    if len(option.picks) == 1 and option.picks[0].type.kind == Kind.NUMBER:
        return option.verb, option.ending, facts(move._values[0])
    return text_of(move)


def facts(value: Any) -> Any:
    """Plain data that is the same in every process."""
    kind: Any = type(value)
    return _reader_of(kind)(value)


@cache
def _reader_of(kind: Any) -> Callable[[Any], Any]:
    if kind in (Face, Zone):
        return attrgetter("number")
    if kind is Span:
        return attrgetter("line", "column")
    if kind is Variable:
        return attrgetter("name")
    if kind in (Layout, type(None)):
        return lambda _: None
    if issubclass(kind, Enum):
        return attrgetter("name")
    if kind in (int, bool):
        return int
    if kind is str:
        return str
    if issubclass(kind, tuple | list | range):
        return lambda items: [*map(facts, items)]
    if issubclass(kind, frozenset | set):
        return lambda items: sorted(map(facts, items))
    if issubclass(kind, Mapping):
        return lambda items: sorted(map(facts, items.items()))
    names = [field.name for field in attrs.fields(kind)]
    return lambda value: (kind.__name__, [facts(getattr(value, name)) for name in names])
