"""Ending a worker when the process that started it is gone. One that is killed cannot see to it."""

import os
import sys
import time
from threading import Thread

_POLL_SECONDS = 0.5


def end_with(parent: int) -> None:
    """Called in each worker as it starts. It also ends a worker in the midst of a long game."""

    def watch() -> None:
        _wait_for_end(parent)
        os._exit(1)

    Thread(target=watch, daemon=True).start()


def _wait_for_end(parent: int) -> None:
    if sys.platform == "win32":
        import _winapi

        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent)
        except OSError:
            return
        _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
    else:
        # An orphan is given another parent.
        while os.getppid() == parent:
            time.sleep(_POLL_SECONDS)
