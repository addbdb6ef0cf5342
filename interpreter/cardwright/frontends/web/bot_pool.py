"""Bots think in other processes, so that no table waits for another's."""

import asyncio
import multiprocessing
import os
import signal
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress

from cardwright.session.bot_worker import Job, think
from cardwright.session.declined import Declined
from cardwright.session.remote import Answer
from cardwright.tools.balance.orphans import end_with

#: Bots are on the clock, so with more of them than cores they play worse, but no later.
_WORKERS = 8


class BotPool:
    """Workers are started only as they are needed."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def answer(self, job: Job) -> Answer:
        """Raises Declined if the bot has none."""
        for _ in range(2):
            pool = self._pool = self._pool or ProcessPoolExecutor(
                _WORKERS, multiprocessing.get_context("spawn"), _begin, (os.getpid(),)
            )
            try:
                return await asyncio.wrap_future(pool.submit(think, job))
            except BrokenProcessPool:
                if self._pool is pool:
                    self._pool = None
        raise Declined("The process in which the bots think keeps ending. Is memory short?")

    def close(self) -> None:
        if self._pool:
            for worker in multiprocessing.active_children():
                worker.kill()
            self._pool.shutdown(cancel_futures=True)


def _begin(server: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(AttributeError, OSError):
        os.nice(5)
    end_with(server)
