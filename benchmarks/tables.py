"""How a server of tables holds up, on loopback. Each figure is a ratio within this one run.

    python -m benchmarks.tables [TABLES [SECONDS]]

A reply is timed from sending a move to its acknowledgement, by when the move is on the disk and
every page of the table has been sent its update.
"""

import asyncio
import json
import os
import random
import statistics
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

from websockets.asyncio.client import connect

from harness.served import NAMES, ServedApart, key_of

SECONDS_A_MOVE = 2
#: Hearts that does not end within a run, and has no selections to put together.
SETTINGS = {"options": {"limit": "100000", "passing": "none"}}


class Seat:
    """Like a page, it reads all that it is sent. It parses only what it needs to make a move."""

    async def open(self, port, table, seat):
        address = f"127.0.0.1:{port}"
        self.socket = await connect(
            f"ws://{address}/socket/table", origin=f"http://{address}", proxy=None, max_size=None
        )
        self.update, self.replies, self.ids = "", asyncio.Queue(), count(1)
        self.reading = asyncio.create_task(self.read())
        await self.socket.send(json.dumps({"do": "hello", "table": table, "key": key_of(seat)}))
        await self.ask("sit", seat=seat, name=NAMES[seat - 1])
        return self

    async def read(self):
        async for text in self.socket:
            if text.startswith('{"type":"update"'):
                self.update = text
            else:
                self.replies.put_nowait((time.perf_counter(), json.loads(text)))

    async def ask(self, request, **fields):
        start = time.perf_counter()
        await self.socket.send(json.dumps({"do": request, "id": next(self.ids)} | fields))
        end, reply = await self.replies.get()
        assert reply["type"] == "reply" and "error" not in reply, reply
        return end - start


async def open_table(served):
    table = await asyncio.to_thread(served.open, "hearts", ["person"] * 4, **SETTINGS)
    return [await Seat().open(served.port, table, seat) for seat in range(1, 5)]


async def move(seats):
    """Gives the seconds that the reply took."""
    while not (asked := [seat for seat in seats if '"question":' in seat.update]):
        await asyncio.sleep(0.002)
    view, asked[0].update = json.loads(asked[0].update)["view"], ""
    text = random.choice(view["question"]["moves"])["text"]
    return await asked[0].ask("move", moves=[text], ticket=view["ticket"])


async def play(seats, seconds, interval):
    """Each move comes at a random moment of its interval, so tables do not keep in step."""
    times, start = [], time.monotonic()
    for number in range(int(seconds / interval)):
        await asyncio.sleep(start + (number + random.random()) * interval - time.monotonic())
        times.append(await move(seats))
    return times


def percentile_95(times):
    return statistics.quantiles(times, n=20)[-1]


def resident_megabytes(process):
    pages = int(Path(f"/proc/{process.pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def processor_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def under_load(served, count, seconds):
    """The lone table is timed before and after the crowd, so a drift in the machine hits both."""
    tables = [await open_table(served) for _ in range(count)]
    await play(tables[0], 3, 0.05)
    alone, crowded, memory = await play(tables[0], seconds / 4, 0.2), [], []
    spent = processor_seconds(served.process)
    for _ in range(4):
        plays = (play(table, seconds / 4, SECONDS_A_MOVE) for table in tables)
        crowded += [each for times in await asyncio.gather(*plays) for each in times]
        memory.append(resident_megabytes(served.process))
    spent = processor_seconds(served.process) - spent
    alone += await play(tables[0], seconds / 4, 0.2)
    lone, many = percentile_95(alone), percentile_95(crowded)
    print(f"95th percentile: alone {lone * 1000:.1f} ms, among {count} {many * 1000:.1f} ms")
    print(f"  ratio {many / lone:.2f}, from {len(alone)} and {len(crowded)} replies")
    print(f"  {spent / len(crowded) * 1000:.1f} ms of the server's processor time for each move")
    print(f"  load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    print("Memory after each quarter:", ", ".join(f"{each:.0f}" for each in memory), "MB")


async def late_and_early(served):
    """Moves 601 to 612 of a few games, timed in turn with moves 1 to 12 of as many new ones."""
    old = [await open_table(served) for _ in range(4)]
    await asyncio.gather(*(play(table, 12, 0.02) for table in old))
    late, early = [], []
    for table in old:
        new = await open_table(served)
        for _ in range(12):
            early += await play(new, 0.05, 0.05)
            late += await play(table, 0.05, 0.05)
    first, last = statistics.median(early), statistics.median(late)
    print(f"Median reply: early {first * 1000:.1f} ms, after move 600 {last * 1000:.1f} ms")
    print(f"  ratio {last / first:.2f}")


async def main(count=100, seconds=120):
    with tempfile.TemporaryDirectory() as data, ServedApart(data, "hearts") as served:
        await late_and_early(served)
        await under_load(served, count, seconds)
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
