"""Ending with one line, and status 1, when output cannot be written: a full disk, a closed pipe.

Text reaches the streams through click, rich, csv and print. Some of those hide a failure, and a
buffer may meet it only at exit. So failures are noted below them all, where the bytes go out.
"""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class _Watched(io.RawIOBase):
    """Raises its first failure, which stops the command, and drops whatever comes after."""

    def __init__(self, raw: io.RawIOBase, owner: object) -> None:
        # The stream that owns `raw` would close it on being collected.
        self._raw, self._owner = raw, owner
        self.failure: OSError | None = None

    def write(self, data: "ReadableBuffer") -> int | None:
        if self.failure:
            return memoryview(data).nbytes
        try:
            return self._raw.write(data)
        except OSError as error:
            self.failure = error
            raise

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._raw.fileno()

    def isatty(self) -> bool:
        return self._raw.isatty()


@contextmanager
def reporting_output_errors() -> Iterator[None]:
    """For a whole process: it replaces the standard streams for good."""
    # A stream that was closed before the start is None. Results must not vanish unnoticed, so
    # standard output gets a stand-in that refuses them.
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w", closefd=False)
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", closefd=False)
    results, diagnostics = _watch("stdout"), _watch("stderr")
    try:
        yield
    finally:
        with suppress(OSError):
            sys.stdout.flush()
        with suppress(OSError):
            if results and results.failure:
                reason = str(results.failure.strerror or results.failure).lower()
                sys.stderr.write(f"error: the output cannot be written: {reason}\n")
            sys.stderr.flush()
        if any(stream and stream.failure for stream in (results, diagnostics)):
            raise SystemExit(1)


def _watch(name: str) -> _Watched | None:
    """None if the stream is no file, because a program that runs this one has replaced it."""
    stream = getattr(sys, name)
    buffer = getattr(stream, "buffer", None)
    raw = getattr(buffer, "raw", buffer)
    if not isinstance(raw, io.RawIOBase):
        return None
    stream.flush()
    watched = _Watched(raw, stream)
    promptly = stream.line_buffering or stream.write_through
    buffered = io.BufferedWriter(watched)
    setattr(sys, name, io.TextIOWrapper(buffered, stream.encoding, stream.errors, None, promptly))
    return watched
