"""Noticing that the cards lie as they did before, so that a bot need not go round in a circle."""

from cardwright.engine import log
from cardwright.engine.layout import Layout
from cardwright.engine.memory import TELL_NOTHING_OF_PLACES, Memory
from cardwright.engine.moves import Move
from cardwright.engine.state import State


class _Visits:
    """What one seat has done since the last shuffle, by how it saw the cards lie."""

    def __init__(self, layout: Layout, seat: int) -> None:
        self._memory = Memory(layout, seat)
        self._read: log.Log = None
        self._made: dict[int, list[tuple[int, Move]]] = {}
        self._cards_moved = 0
        #: How the cards lay when the log was last read, if that was asked.
        self._lie_then = 0

    def catch_up(self, history: log.Log) -> "_Visits":
        memory = self._memory
        for index, entry in enumerate(log.entries(history, self._read)):
            kind = entry[0]
            if kind == log.MOVED:
                self._cards_moved += 1
                for card in entry[2:]:
                    memory.move(card, entry[1])
            elif kind == log.PLAYED and entry[1] == memory.seat:
                lie = self._lie_then if index == 0 and self._lie_then else self._lie()
                self._made.setdefault(lie, []).append((self._cards_moved, entry[2]))
            elif kind not in TELL_NOTHING_OF_PLACES:
                if kind == log.SHUFFLED:
                    self._made.clear()
                elif kind == log.SAMPLED and entry[2] == memory.seat:
                    past = _Visits(memory.layout, memory.seat).catch_up(entry[1])
                    self._made, self._cards_moved = past._made, past._cards_moved
                memory.apply(entry)
        self._read = history
        self._lie_then = 0
        return self

    def _lie(self) -> int:
        memory, zones = self._memory, len(self._memory.layout.zones)
        places = zip(memory.layout.face_of, memory.at, memory.seen, strict=True)
        return hash(tuple(sorted([face * zones + at if seen else at for face, at, seen in places])))

    def made_from_here(self) -> list[Move]:
        """Only those after which cards moved. Others may have changed what this cannot see."""
        self._lie_then = self._lie()
        made = self._made.get(self._lie_then, ())
        return [move for moved, move in made if moved < self._cards_moved]


def repeats_of(state: State) -> list[int]:
    """For each legal move: how often its seat has made it with the cards lying as they do now."""
    s = state._intact()
    s.recalled = s.recalled or {}
    if ("visits", s.seat) not in s.recalled:
        s.recalled["visits", s.seat] = _Visits(s.layout, s.seat)
    made = [*map(str, s.recalled["visits", s.seat].catch_up(s.log).made_from_here())]
    return [made.count(str(move)) for move in s.legal] if made else [0] * len(s.legal)
