"""Ctrl-Z for a full-screen program: give the terminal back, stop, and take it again on `fg`.

All of that happens in the main thread, in the signal's handler. Only there does the process stop
at once, and not a moment after the screen has been taken again. Windows has no such thing.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

if sys.platform != "win32":
    import termios


@contextmanager
def suspendable(leave: Callable[[], None], come_back: Callable[[], None]) -> Iterator[None]:
    if sys.platform == "win32" or signal.getsignal(signal.SIGTSTP) != signal.SIG_DFL:
        yield
        return

    def suspend(number: int, frame: object) -> None:
        signal.signal(signal.SIGTSTP, signal.SIG_IGN)
        leave()
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        # As the terminal itself would, this stops a script that started the game too.
        os.kill(0 if _is_in_foreground() else os.getpid(), signal.SIGTSTP)
        with suppress(termios.error):
            # After `bg` this stops the process again, until the terminal is its own.
            termios.tcdrain(sys.stdin)
        # Another Ctrl-Z waits until the screen is whole again.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTSTP})
        try:
            signal.signal(signal.SIGTSTP, suspend)
            come_back()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    signal.signal(signal.SIGTSTP, suspend)
    try:
        yield
    finally:
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)


def request_suspension() -> None:
    """From any thread. In full-screen mode the terminal hands Ctrl-Z over as a mere key."""
    if sys.platform != "win32" and (main := threading.main_thread().ident):
        signal.pthread_kill(main, signal.SIGTSTP)


def _is_in_foreground() -> bool:
    try:
        return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    except OSError:
        return False
