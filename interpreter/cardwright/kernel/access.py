"""The way in to the kernel, and out again where it cannot serve."""

import logging
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TYPE_CHECKING

from cardwright.engine.state import State
from cardwright.kernel.refusals import CannotStart, Drift, TooLarge, Unsupported
from cardwright.kernel.search.task import Task

if TYPE_CHECKING:
    from cardwright.kernel.thinking import Kernel, Thinking

_LOCK = Lock()


def kernel_for(state: State) -> "Kernel | str":
    """The game's kernel, which is compiled when it is first asked for, or why there is none."""
    code = state._position.code
    with _LOCK:
        if code.kernel is None:
            code.kernel = _compiled(state)
            if isinstance(code.kernel, str):
                _tell(code.kernel)
    return code.kernel  # type: ignore[no-any-return]


def _compiled(state: State) -> "Kernel | str":
    try:
        from wasmtime import WasmtimeError
    except (ImportError, OSError, RuntimeError):
        return 'wasmtime cannot be loaded here ("pip install wasmtime" may mend that)'
    from cardwright.kernel.thinking import Kernel

    try:
        return Kernel(state)
    except (TooLarge, RecursionError):
        return "this game is too large for their kernel"
    except (Unsupported, OverflowError) as lack:
        return f"their kernel lacks something that this game uses ({str(lack)[:60]})"
    except (WasmtimeError, MemoryError) as error:
        return f"their kernel cannot be started ({str(error).partition(chr(10))[0][:100]})"


def _tell(reason: str) -> None:
    logging.getLogger("cardwright").warning("The bots will think more slowly, as %s.", reason)


@contextmanager
def thinking_in_kernel(state: State, task: Task, gains: "array[int]") -> Iterator["Thinking"]:
    """Raises CannotStart, here or from the thinking, if the engine must do it."""
    kernel = kernel_for(state)
    if isinstance(kernel, str):
        raise CannotStart
    try:
        with kernel.thinking(state, task, gains) as thinking:
            yield thinking
    except Drift:
        reason = "their kernel lists other moves than the rules do, which is a fault in Cardwright"
        state._position.code.kernel = reason
        _tell(reason)
        raise CannotStart from None
