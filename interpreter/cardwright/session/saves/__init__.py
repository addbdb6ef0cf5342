"""Saving a game with its rules, and bringing it back."""

from collections import deque
from collections.abc import Iterator

from cardwright.engine.state import State
from cardwright.session.saves import disk
from cardwright.session.saves.format import Save, SaveError, Unusable
from cardwright.session.saves.origins import retraced
from cardwright.session.saves.record import Record, replayed

__all__ = ["SaveError", "replay", "resume", "save"]


def save(state: State, path: disk.FilePath) -> None:
    """Writes the game so far, at any decision. Raises SaveError, and keeps the old file, if that
    cannot be done. Raises ValueError for a state that comes from `sample`."""
    disk.write(retraced(state).saved(), path)


def resume(path: disk.FilePath) -> State:
    """The saved game, ready to go on. Raises SaveError if the file is not a sound save."""
    return deque(replay(path), maxlen=1)[0]


def replay(path: disk.FilePath) -> Iterator[State]:
    """The saved game after its set-up and after each step. Each state is the caller's own."""
    return opened(path)[1].playable_states()


def opened(path: disk.FilePath, traced: bool = False) -> tuple[Save, Record]:
    """For the command line. It is no part of the public API."""
    found = disk.read(path)
    try:
        return found, replayed(found, traced or found.practice)
    except Unusable as flaw:
        raise flaw.placed(path) from None
