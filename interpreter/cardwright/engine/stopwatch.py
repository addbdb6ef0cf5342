"""Which lines of a rulebook take the time.

A second thread looks at the running one about a thousand times a second. Line numbers in generated
code are places in a table of rulebook lines, so the usual build is timed, just as it is played.
"""

import dis
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from functools import lru_cache
from threading import Event, Thread, get_ident
from time import thread_time
from types import CodeType, FrameType
from typing import NamedTuple

from cardwright.engine import bans, flow, selection
from cardwright.engine.code import GENERATED, Mark
from cardwright.engine.moves import Move
from cardwright.engine.observation import ONLOOKER
from cardwright.engine.sample import sample
from cardwright.engine.state import State

_TICK = 0.001
_JUMPS = frozenset(dis.hasjrel)
_NAMED = re.compile(r'(?:\w+ )??((?:action|card|define|effect|rule) (?:"[^"]+"|\w+))')
_SEARCHES = (selection.select.__name__, selection._can_finish.__name__)


class Work(Enum):
    """Why a line was being run."""

    PLAY = auto()
    #: To find the combinations that a selection allows.
    COMBINATIONS = auto()
    #: To try a move for bans, before it is offered.
    TRIAL = auto()
    SCORE = auto()


class Tick(NamedTuple):
    #: Innermost first. It is empty while the engine is between rules.
    lines: tuple[Mark, ...]
    work: Work

    @property
    def line(self) -> Mark | None:
        """A designer can mend only their own lines, so this is the innermost of those, if any."""
        own = (mark for mark in self.lines if not mark.span.source.library)
        return next(own, self.lines[0] if self.lines else None)


class Stopwatch:
    """Times the moves of one game that are played through it, and nothing else."""

    def __init__(self, state: State) -> None:
        self.ticks = Counter[Tick]()
        #: CPU time.
        self.seconds = 0.0
        self.moves = 0
        self._marks, self._is_on = state._position.code.marks, False

    @contextmanager
    def running(self) -> Iterator[None]:
        done, interval = Event(), sys.getswitchinterval()
        watcher = Thread(target=self._watch, args=(get_ident(), done), daemon=True)
        sys.setswitchinterval(_TICK / 10)
        watcher.start()
        try:
            yield
        finally:
            done.set()
            watcher.join()
            sys.setswitchinterval(interval)

    @contextmanager
    def timing(self) -> Iterator[None]:
        start, self._is_on = thread_time(), True
        try:
            yield
        finally:
            self._is_on = False
            self.seconds += thread_time() - start

    def play(self, state: State, move: Move) -> None:
        """Then it works out how the seats stand, as a bot that looks ahead would."""
        s = state._position
        self.moves += 1
        with self.timing():
            state.play(move)
            if s.seat:
                flow.scores(s, "progress" if "progress" in s.code.entries else "score")

    def _watch(self, thread: int, done: Event) -> None:
        while not done.wait(_TICK):
            if self._is_on:
                self.ticks[self._tick(sys._current_frames().get(thread))] += 1

    def _tick(self, call: FrameType | None) -> Tick:
        lines, work = list[Mark](), Work.PLAY
        while call:
            code = call.f_code
            if code.co_filename == GENERATED:
                mark: Mark | None = self._marks[_line_number(call) - 1]
                while mark:
                    lines += [mark] if mark.rule else []
                    mark = mark.caller
            elif code is flow.scores.__code__:
                work = Work.SCORE
            elif code.co_filename == selection.__file__ and code.co_name in _SEARCHES:
                work = Work.COMBINATIONS if work is Work.PLAY else work
            elif code.co_filename == bans.__file__:
                work = Work.TRIAL
            call = call.f_back
        return Tick(tuple(dict.fromkeys(lines)), work)


def _line_number(call: FrameType) -> int:
    return call.f_lineno or _loop_lines(call.f_code).get(call.f_lasti) or call.f_code.co_firstlineno


@lru_cache(maxsize=256)
def _loop_lines(code: CodeType) -> dict[int, int | None]:
    """A thread is often stopped at the jump that ends a loop, which may have no line of its own.
    This has the line of each jump's target."""
    steps = [*dis.get_instructions(code)]
    lines = {step.offset: step.positions.lineno for step in steps if step.positions}
    return {step.offset: lines.get(step.argval) for step in steps if step.opcode in _JUMPS}


@lru_cache(maxsize=1024)
def heading(line: Mark) -> str:
    """Its rule, with the word that opens it: a game can have both `play` and `action play`."""
    above = reversed(line.span.source.lines[: line.span.line])
    found = _NAMED.match(next((text for text in above if text[:1].isalpha()), ""))
    return found[1] if found else line.rule


def onlookers_sample(state: State, seed: int) -> State:
    """To time, where the timing must tell nothing that is hidden from any seat."""
    return State(sample(state._position, ONLOOKER, seed))
