"""Observations of a state, and following a game from one to the next."""

from bisect import bisect_left
from typing import NewType

from attrs import evolve

from cardwright.engine import log, sight
from cardwright.engine.display import display, pause_of
from cardwright.engine.log_reader import LogReader
from cardwright.engine.observation import Event, MoveMade, Observation, Table, Viewer
from cardwright.engine.state import State

#: A moment of a game, even one in the midst of a rule. It costs nothing to take or to keep.
Bookmark = NewType("Bookmark", tuple[log.Log])


def table_of(state: State, viewer: Viewer) -> Table:
    return sight.table(state._position, viewer)


def bookmark(state: State) -> Bookmark:
    return Bookmark((state._position.log,))


class EventReader:
    """Gives each event of a game once, and keeps none."""

    def __init__(self, state: State, viewer: Viewer, from_now: bool = False) -> None:
        self._reader = LogReader(state._position.layout, viewer)
        if from_now:
            self._reader.skip_to(state._position)

    def read(self, until: Bookmark) -> list[Event]:
        """The events since the last reading."""
        return self._reader.read(until[0])


def events_of(state: State, viewer: Viewer) -> list[Event]:
    """All that the viewer has seen happen."""
    return EventReader(state, viewer).read(bookmark(state))


class Observer:
    """Follows one game for one viewer. An observation costs what is new since the last."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._reader: LogReader | None = None
        self._events: list[Event] = []
        #: For each step, the place of its first event.
        self._starts = [0]
        self._own_step = 0
        #: Each pause, after the step and the number of events that came before it.
        self._pauses: list[tuple[int, int, log.Entry]] = []

    def observe(self, state: State, since: int | None = None) -> Observation:
        """With the events of step `since` and later. Unless that is given, they start with the
        viewer's own last move, or for a viewer without a seat, with the last move of all.

        From now on the state, and its copies, keep their pauses."""
        s = state._intact()
        s.keeps_pauses = True
        step = self.step(state)
        if since is None:
            since = self._own_step if self._viewer > 0 else step
        first = self._starts[max(since, 0)] if since <= step else len(self._events)
        events = tuple(self._events[first:])
        recent = self._pauses[bisect_left(self._pauses, (since,)) :]
        pauses = [
            pause_of(entry, self._viewer, events[: before - first], its_step)
            for its_step, before, entry in recent
        ]
        seen = sight.observation(s, self._viewer, events, step)
        return evolve(seen, display=display(s, seen.table), pauses=tuple(pauses))

    def step(self, state: State) -> int:
        """How many moves the viewer has seen made."""
        s = state._position
        if not self._reader or not log.goes_on_from(s.log, self._reader.read_up_to):
            # It is another game, or moves have been taken back.
            self._reader = LogReader(s.layout, self._viewer)
            self._events, self._starts, self._own_step, self._pauses = [], [0], 0, []
        earlier = len(self._events)
        for event in self._reader.read(s.log):
            if isinstance(event, MoveMade):
                if event.seat == self._viewer:
                    self._own_step = len(self._starts)
                self._starts.append(len(self._events))
            self._events.append(event)
        for count, entry in self._reader.pauses:
            step = bisect_left(self._starts, earlier + count, lo=1) - 1
            self._pauses.append((step, earlier + count, entry))
        return len(self._starts) - 1
