"""Playing a job's games on a Dask cluster. Workers are sent the rule texts with the job."""

import logging
import pickle
import time
from collections import deque
from concurrent.futures import CancelledError, Future
from functools import cache
from importlib.metadata import version
from threading import Thread
from traceback import extract_tb
from typing import Any

from cardwright.text import printable
from cardwright.tools.balance.games import GameRecord, Job, records
from cardwright.tools.balance.workers import Records, WorkerLost, persistently, unpacked

CONNECT_SECONDS = 3
#: How long a cluster may have no workers at all before the run gives up.
IDLE_SECONDS = 30
#: Tasks are sized to take about this long, so that the scheduler's cost does not count.
_TASK_SECONDS = 0.3
_LARGEST_TASK = 500


class ClusterError(Exception):
    """The cluster cannot do the job. The text says why."""


def on_cluster(job: Job, seeds: range, address: str) -> Records:
    with _connected(address) as client:
        # As a task's result, and not scattered data, the job outlives the worker that holds it.
        packed = client.submit(bytes, pickle.dumps(job), pure=False)
        yield from persistently(job, seeds, lambda wave: _in_tasks(client, packed, wave))


def _connected(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise ClusterError(
            '--scheduler needs Dask: install it with pip install "dask[distributed]"'
        ) from None
    # Dask logs a traceback for each thing that goes wrong, and these are all reported here.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    connection: Future[Any] = Future()

    def connect(kind: Any) -> None:
        try:
            connection.set_result(kind(address, timeout=CONNECT_SECONDS, set_as_default=False))
        except BaseException as error:
            connection.set_exception(error)

    # Dask's own timeout does not cover a port that accepts a connection and then says nothing.
    Thread(target=connect, args=[Client], daemon=True).start()
    try:
        return connection.result(2 * CONNECT_SECONDS)
    except (OSError, CancelledError):
        hint = "check the address, and that the scheduler is running"
        raise ClusterError(f"no Dask scheduler answers at {printable(address)}: {hint}") from None
    except Exception as error:
        reason = f'"{address}" is no Dask scheduler ({error}): give an address as tcp://HOST:PORT'
        raise ClusterError(printable(reason)) from None


def _in_tasks(client: Any, packed: Any, seeds: range) -> Records:
    from distributed import KilledWorker

    waiting: deque[Any] = deque()
    size, release = 1, _installed()
    try:
        while seeds or waiting:
            room = 4 * max(1, sum(client.nthreads().values()))
            while seeds and len(waiting) < room:
                part, seeds = seeds[:size], seeds[size:]
                waiting.append(client.submit(_task, packed, release, part, pure=False))
            played, seconds = _result(client, waiting.popleft())
            fitting = int(_TASK_SECONDS * len(played) / max(seconds, 1e-6))
            size = max(1, min(fitting, 2 * size, _LARGEST_TASK))
            yield from played
    except KilledWorker:
        raise WorkerLost from None
    except ClusterError:
        raise
    except (OSError, CancelledError):
        raise ClusterError("the connection to the Dask scheduler was lost") from None
    except Exception as error:
        # A task reports its own errors, so Dask could not even hand this one over.
        hint = f"check that its scheduler and workers all have cardwright {release}"
        raise ClusterError(printable(f"the cluster failed ({_told(error)}): {hint}")) from None


def _result(client: Any, future: Any) -> tuple[list[tuple[GameRecord, ...]], float]:
    staffed = time.monotonic()
    while True:
        try:
            return future.result(timeout=1)  # type: ignore[no-any-return]
        except TimeoutError:
            if client.status != "running":
                raise ConnectionError from None
            if client.nthreads():
                staffed = time.monotonic()
            elif time.monotonic() - staffed > IDLE_SECONDS:
                reason = f"the Dask scheduler has had no workers for {IDLE_SECONDS} seconds"
                raise ClusterError(reason) from None


def _task(packed: bytes, release: str, seeds: range) -> tuple[list[tuple[GameRecord, ...]], float]:
    """Any error is sent back as text. As itself it might not survive pickling, or be taken for a
    timeout or a lost connection."""
    if _installed() != release:
        raise ClusterError(
            f"a worker has cardwright {_installed()}: the scheduler and workers all need {release}"
        )
    try:
        job, start = unpacked(packed), time.perf_counter()
        return [records(job, seed) for seed in seeds], time.perf_counter() - start
    except Exception as error:
        call = extract_tb(error.__traceback__)[-1]
        lines = f"a worker failed at {call.filename}:{call.lineno}: {_told(error)}".split("\n")
        raise ClusterError("\n".join(map(printable, lines))) from None


def _told(error: Exception) -> str:
    """With its kind, which is all that some errors have."""
    return f"{type(error).__name__}: {error}".removesuffix(": ")


@cache
def _installed() -> str:
    return version("cardwright")
