"""Stopping in good order. A request to end, or a terminal that is closed, acts as Ctrl-C does: so
the screen is restored, the game is saved, workers end and temporary files go."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager

from cardwright.frontends.cli.contents import INTERRUPTED

_ENDINGS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
#: One request often comes twice: to the process, and to its group.
_ECHO_SECONDS = 1


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    """For a whole process. After such a signal its status is 128 and the signal's number."""
    heard: list[tuple[int, float]] = []

    def stop(number: int, frame: object) -> None:
        if not heard or time.monotonic() - heard[-1][1] > _ECHO_SECONDS:
            heard.append((number, time.monotonic()))
            raise KeyboardInterrupt

    for ending in _ENDINGS:
        # One that is ignored, as under nohup, stays so.
        if signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, stop)
    try:
        yield
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
    finally:
        for ending in _ENDINGS:
            if signal.getsignal(ending) is stop:
                signal.signal(ending, signal.SIG_DFL)
        if heard:
            raise SystemExit(128 + heard[0][0])


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Ctrl-C and its like wait for the end of the block, so that no work is left half done."""
    heard: list[int] = []
    usual = {
        each: signal.signal(each, lambda number, frame: heard.append(number))
        for each in (signal.SIGINT, *_ENDINGS)
    }
    try:
        yield
    finally:
        for each, handler in usual.items():
            signal.signal(each, handler)
    for number in heard:
        signal.raise_signal(number)
