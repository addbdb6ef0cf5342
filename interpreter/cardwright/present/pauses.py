"""Which of a game's pauses each viewer has been shown, so that each is shown once."""

from collections.abc import Iterator
from itertools import groupby

from cardwright.engine.observation import Observation, Pause, Viewer

#: A step, and how many of its pauses.
_Place = tuple[int, int]


class Pauses:
    def __init__(self) -> None:
        self._shown: dict[Viewer, _Place] = {}

    def take(self, seen: Observation) -> list[tuple[Pause, int]]:
        """The new ones, each with how many of its events came before the pause before it."""
        shown, read, found = self._shown_to(seen), 0, []
        for place, pause in _placed(seen):
            if place > shown:
                found.append((pause, read))
            read = len(pause.seen.events)
        # This goes back too, when moves have been taken back.
        latest = sum(pause.seen.step == seen.step for pause in seen.pauses)
        self._shown[seen.table.viewer] = seen.step, latest
        return found

    def events_read(self, seen: Observation) -> int:
        """How many of the events came before the last pause that has been shown."""
        shown = self._shown_to(seen)
        return max((len(x.seen.events) for place, x in _placed(seen) if place <= shown), default=0)

    def _shown_to(self, seen: Observation) -> _Place:
        return self._shown.get(seen.table.viewer, (0, 0))


def _placed(seen: Observation) -> Iterator[tuple[_Place, Pause]]:
    for step, pauses in groupby(seen.pauses, lambda pause: pause.seen.step):
        for number, pause in enumerate(pauses, 1):
            yield (step, number), pause
