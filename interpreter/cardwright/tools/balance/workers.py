"""Playing a job's games in this process or on all cores, and giving their records in seed order.

A game depends only on the job and its seed. So one that is lost with its worker is simply played
again, and the records are the same however the work was shared out.
"""

import os
import pickle
import signal
import sys
import warnings
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, redirect_stdout
from functools import lru_cache
from threading import Lock

from cardwright.tools.balance.games import Fault, GameRecord, Job, records
from cardwright.tools.balance.orphans import end_with

#: For each seed, a record of each version.
Records = Generator[tuple[GameRecord, ...], None, None]

#: Seeds handed over at once. It bounds the records that can be waiting to be read.
_WAVE = 4000
#: Workers that one game may take down with it before it is given up as an error.
_LIVES = 2
_UNPACKING = Lock()


class WorkerLost(Exception):
    pass


def on_cores(job: Job, seeds: range, jobs: int | None) -> Records:
    """With no number of jobs, it uses every core."""
    if jobs == 1:
        return (_quietly(job, seed) for seed in seeds)
    import joblib  # type: ignore[import-untyped]

    count = min(jobs or joblib.cpu_count(), len(seeds))
    if count == 1:
        return on_cores(job, seeds, 1)
    packed = pickle.dumps(job)
    return persistently(job, seeds, lambda wave: _in_processes(packed, wave, count))


def persistently(job: Job, seeds: range, attempt: Callable[[range], Records]) -> Records:
    """After a loss it goes on with one game, then two, then four. So a game that itself kills
    workers is soon played alone, and known."""
    size, deaths = _WAVE, 0
    while seeds:
        wave = seeds[:size]
        try:
            with closing(attempt(wave)) as played:
                for each in played:
                    seeds, deaths = seeds[1:], 0
                    yield each
            size = min(2 * size, _WAVE)
        except WorkerLost:
            size, deaths = 1, deaths + (len(wave) == 1)
        if deaths == _LIVES:
            fault = Fault("worker", "error: every worker that played this game died")
            lost = GameRecord(seeds[0], job.seating(seeds[0]), "error", fault=fault)
            seeds, deaths = seeds[1:], 0
            yield (lost,) * len(job.versions)


def unpacked(packed: bytes) -> Job:
    """Unpickling a game compiles it, which a worker should do once, for all of its threads."""
    with _UNPACKING:
        return _unpickled(packed)


@lru_cache(maxsize=2)
def _unpickled(packed: bytes) -> Job:
    job: Job = pickle.loads(packed)
    return job


def _in_processes(packed: bytes, seeds: range, count: int) -> Records:
    from concurrent.futures.process import BrokenProcessPool

    from joblib import Parallel, delayed

    try:
        with _interrupts_held():
            parallel = Parallel(
                count, return_as="generator", initializer=end_with, initargs=(os.getpid(),)
            )
            played = parallel(delayed(_in_worker)(packed, seed) for seed in seeds)
        try:
            for each in played:  # noqa: UP028
                yield each
        finally:
            with warnings.catch_warnings(action="ignore"):  # joblib counts the games it drops.
                played.close()
    except BrokenProcessPool:
        raise WorkerLost from None


def _in_worker(packed: bytes, seed: int) -> tuple[GameRecord, ...]:
    return _quietly(unpacked(packed), seed)


def _quietly(job: Job, seed: int) -> tuple[GameRecord, ...]:
    """What a user's bot prints must not get in among the results."""
    with redirect_stdout(sys.stderr):
        return records(job, seed)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Ctrl-C goes to every process of the terminal. Workers that start now never hear it."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    from joblib.externals.loky import backend  # type: ignore[import-untyped]

    # Each of these lifts the hold when it starts, so they must start first.
    resource_tracker.ensure_running()
    backend.resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
