"""One decision of a bot, made inside the kernel.

The kernel is never given the true position. It gets one whose hidden things are drawn anew, with
what each unknown place could hold, and deals its samples from that.
It lists the moves there for itself, and they must be the engine's. So if the two drift apart, a bot
is slowed and no game is harmed.
"""

import struct
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from cardwright.engine.position import Position
from cardwright.engine.sample import redealt, sample, unknowns_of
from cardwright.engine.state import State
from cardwright.kernel.handover import Handover, touched_in
from cardwright.kernel.linking import LinkedGame
from cardwright.kernel.machine import Machine, Trap, symbols
from cardwright.kernel.refusals import CannotStart, Drift, Unsupported
from cardwright.kernel.runtime.requests import DIFFERS, FAILS
from cardwright.kernel.runtime.world import NEVER
from cardwright.kernel.search.task import Task
from cardwright.kernel.search.world import DONE, WANTS_SAMPLE

#: Where a sample has more to it than its cards, the engine draws a fresh one so many times.
_SAMPLES = 24
_LEAST_TO_A_SAMPLE = 4
#: Few machines do fewer.
_STEPS_A_SECOND = 500_000_000


class Kernel:
    """A game's code, and the machines that are free to run it."""

    def __init__(self, state: State) -> None:
        s = state._position
        self.game = LinkedGame(symbols(), s.layout, s.code)
        self._free, self._lock = [Machine(self.game)], Lock()

    @contextmanager
    def machine(self) -> Iterator[Machine]:
        with self._lock:
            machine = self._free.pop() if self._free else Machine(self.game)
        try:
            yield machine
        finally:
            self._free.append(machine)

    @contextmanager
    def thinking(self, state: State, task: Task, gains: "array[int]") -> Iterator["Thinking"]:
        with self.machine() as machine:
            yield Thinking(machine, state, task, gains)


class Thinking:
    def __init__(self, machine: Machine, state: State, task: Task, gains: "array[int]") -> None:
        self._machine, self._s, self._task, self._gains = machine, state._intact(), task, gains
        self._samples = 0
        s, bit = self._s, 1 << self._s.seat
        self._has_choices = any(who != s.seat for who, *_ in s.secrets)
        self._has_secrets = self._has_choices or not all(
            x & bit for x in s.layout.slot_sees.values()
        )
        self._status = WANTS_SAMPLE

    @property
    def count(self) -> int:
        return self._machine["playouts"] if self._samples else 0

    @property
    def choice(self) -> int:
        return self._machine["choice"]

    def think(self, budget: int, seconds: float) -> bool:
        """Thinks for no more than about that long, and says whether it is done."""
        machine, task = self._machine, self._task
        machine["budget"] = budget
        machine["slice_steps"] = int(seconds * _STEPS_A_SECOND)
        if self._status == WANTS_SAMPLE and not self._has_secrets:
            machine["next_sample"] = NEVER
        elif self._status == WANTS_SAMPLE and task.is_greedy:
            machine["next_sample"] = self._samples + 1
        elif self._status == WANTS_SAMPLE:
            machine["next_sample"] = self.count + max(task.expected // _SAMPLES, _LEAST_TO_A_SAMPLE)
        if self._status == WANTS_SAMPLE:
            self._start_from_a_sample()
        else:
            self._advance()
        if self._status == DONE:
            memoryview(self._gains)[:] = machine.items(machine["gains"])
        return self._status == DONE

    def _start_from_a_sample(self) -> None:
        s, seed, is_first = self._s, self._task.task_seed + self._samples, not self._samples
        if self._has_choices:
            self._hand_over(sample(s, s.seat, seed), is_strict=is_first)
        else:
            self._hand_over(redealt(s, s.seat, seed, not s.layout.slot_sees), is_strict=is_first)
        if self._status == DIFFERS:
            # Which moves there are may go by what is hidden. The engine's own sample will show.
            dealt = sample(s, s.seat, seed)
            self._hand_over(dealt, is_strict=dealt.legal == s.legal, is_dealt=True)
        if self._status == DIFFERS:
            raise Drift
        if self._status == FAILS:
            raise CannotStart
        self._samples += 1

    def _hand_over(self, dealt: Position, is_strict: bool, is_dealt: bool = False) -> None:
        machine, s, handover = self._machine, self._s, Handover(self._machine)
        try:
            fields = [
                handover.position(dealt, touched_in(s, 1 << s.seat)),
                handover.moves(s, s.picking.moves if s.picking else ()),
                handover.moves(s, s.legal),
                *handover.places(dealt, unknowns_of(s, s.seat)),
                is_strict,
                is_dealt,
            ]
            machine["handover"] = handover.image.listed(fields)
            machine["new_task"] = (
                0 if self._samples else handover.image.value([*vars(self._task).values()])
            )
            machine.write(handover.image)
        except (Unsupported, MemoryError, struct.error):
            raise CannotStart from None
        if not self._samples:
            machine.items(machine["gains"])[:] = memoryview(self._gains)
        self._advance()

    def _advance(self) -> None:
        machine = self._machine
        try:
            self._status = machine.call("advance")
        except Trap:
            if machine["handover"]:
                raise CannotStart from None
            self._status = machine.call("after_trap")
