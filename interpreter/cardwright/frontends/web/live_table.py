"""A table with its open pages. This is the only place where a room meets the event loop.

Whatever touches a room goes through `_apply`, one at a time for each table, on a thread. There the
change is made, written to the disk, and turned into each page's view. Only then is anything sent.
So a slow rule holds up no other table, and nobody hears of a move that a crash could lose.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from cardwright.diagnostics import RulebookError
from cardwright.engine.signals import IllegalMove
from cardwright.frontends.web import chores, designer_requests, limits, player_requests
from cardwright.frontends.web.bot_pool import BotPool
from cardwright.frontends.web.chores import Chore
from cardwright.frontends.web.connection import log
from cardwright.frontends.web.message import Json, Message
from cardwright.frontends.web.page_view import update_for
from cardwright.frontends.web.room import Room
from cardwright.frontends.web.store import Store, StoreError
from cardwright.frontends.web.visitor import Visitor
from cardwright.session.bot_worker import Job
from cardwright.session.declined import Declined
from cardwright.session.levels import BRISK
from cardwright.session.remote import Answer

_Result = TypeVar("_Result")
_Request = Callable[[Room, Visitor, Message], Json | None]

#: Those that may change what somebody sees.
_CHANGES: dict[str, _Request] = {
    "sit": player_requests.sit,
    "move": player_requests.move,
    "hold": player_requests.hold,
    "undo": player_requests.undo,
    "consent": player_requests.consent,
    "wish": player_requests.wish_for_rematch,
    "reseat": designer_requests.reseat,
    "go on": designer_requests.go_on,
    "give": designer_requests.give,
}
_ENQUIRIES: dict[str, _Request] = {
    "draft": player_requests.draft,
    "why not": player_requests.why_not,
    "note": player_requests.note,
    "log": player_requests.log,
    "notes": designer_requests.notes,
    "review": designer_requests.review,
    "save": designer_requests.save,
    "scenario": designer_requests.scenario,
    "lists": designer_requests.practice_lists,
    "peek": designer_requests.peek,
    "why": designer_requests.why,
}
#: How long a bot waits to try again, when its move could not be written.
_RETRY_SECONDS = 3


class _Aftermath(NamedTuple):
    updates: list[tuple[Visitor, str]]
    chores: list[Chore]


class LiveTable:
    def __init__(self, store: Store, table: str, bots: BotPool, room: Room | None = None) -> None:
        self._store, self._id, self._bots = store, table, bots
        #: None until it is first needed, and after a change that could not be written.
        self._room = room
        self._lock = asyncio.Lock()
        self._chores: dict[Chore, asyncio.Task[None]] = {}
        self.visitors: list[Visitor] = []

    async def join(self, visitor: Visitor) -> None:
        if len(self.visitors) >= limits.CONNECTIONS_TO_A_TABLE:
            raise Declined(f"This table has {limits.CONNECTIONS_TO_A_TABLE} pages open already.")
        self.visitors.append(visitor)
        await self.change(lambda room: None)

    async def leave(self, visitor: Visitor) -> None:
        if visitor in self.visitors:
            self.visitors.remove(visitor)
            if self._room:
                await self.change(lambda room: None)

    async def close(self, reason: str) -> None:
        async with self._lock:
            for visitor in self.visitors:
                visitor.connection.end(reason)
            self.visitors.clear()
            self._schedule([])

    async def answer(self, visitor: Visitor, message: Message) -> Json | None:
        if message.kind in _CHANGES:
            return await self.change(lambda room: _CHANGES[message.kind](room, visitor, message))
        if message.kind in _ENQUIRIES:
            return await self.read(lambda room: _ENQUIRIES[message.kind](room, visitor, message))
        if message.kind == "hint":
            job = await self.read(lambda room: _hint_job(room, visitor, message))
            try:
                return {"moves": await self._bots.answer(job)}
            except Declined:
                raise Declined("There is no hint to be had just now.") from None
        raise Declined("That is nothing that a table can do.")

    async def follow_rules(self) -> None:
        """If the files of a game in hand have been saved, it goes on under the new rules."""
        if self._room is None or not self._room.live_rules.were_saved():
            return
        if reload := await self.change(lambda room: room.follow_rules()):
            log.warning("%s", reload.for_author)
            chairs = await self.read(lambda room: room.chairs)
            for visitor in self.visitors:
                notice = {"type": "notice", "text": reload.told(chairs.seat_of(visitor.holder))}
                has_mistakes = visitor.is_host and not reload.record
                visitor.connection.send(notice | {"details": has_mistakes and reload.for_author})

    async def read(self, enquiry: Callable[[Room], _Result]) -> _Result:
        async with self._lock:
            try:
                return await asyncio.to_thread(lambda: enquiry(self._loaded()))
            except RulebookError:
                # Its message may name a hidden card.
                raise Declined("A rule fails when that is worked out.") from None

    async def change(self, work: Callable[[Room], _Result]) -> _Result:
        async with self._lock:
            result, aftermath = await asyncio.to_thread(self._apply, work, [*self.visitors])
            for visitor, update in aftermath.updates:
                visitor.connection.send(update)
            self._schedule(aftermath.chores if self.visitors else [])
            return result

    def _loaded(self) -> Room:
        self._room = self._room or Room.load(self._store, self._id)
        return self._room

    def _apply(
        self, work: Callable[[Room], _Result], visitors: list[Visitor]
    ) -> tuple[_Result, _Aftermath]:
        room = self._loaded()
        try:
            result = work(room)
            chores.catch_up(room)
            room.check_that_it_shows()
            room.keep()
        except (Declined, IllegalMove):
            raise
        except Exception:
            # The room may be ahead of the disk, so it is read from there again.
            self._room = None
            raise
        present = {room.chairs.seat_of(visitor.holder) for visitor in visitors}
        updates = [(each, update_for(room, each, present)) for each in visitors]
        news = [(visitor, update) for visitor, update in updates if update]
        return result, _Aftermath(news, chores.chores_due(room, present))

    def _schedule(self, due: list[Chore]) -> None:
        for chore in [chore for chore in self._chores if chore not in due]:
            del self._chores[chore]
        for chore in due:
            if chore not in self._chores:
                self._chores[chore] = asyncio.create_task(self._carry_out(chore))

    async def _carry_out(self, chore: Chore) -> None:
        """A chore that is no longer due is not cancelled, since it may be in the midst of `change`.
        It finds that it has been replaced, and does nothing."""
        task = asyncio.current_task()
        due = asyncio.get_running_loop().time() + chore.seconds
        work: Callable[[Room], None] = partial(chores.end_reaction, chore=chore)

        def job_if_due(room: Room) -> Job | None:
            is_due = self._chores.get(chore) is task
            return chores.job_for(room, chore.seat, chore.level) if chore.level and is_due else None

        try:
            if chore.level and (job := await self.read(job_if_due)):
                work = partial(_seal, chore, await self._bots.answer(job))
        except Declined as fault:
            work = partial(_stop, str(fault))
        except Exception:
            # A table that waited in silence for its bot would be worse than one that says so.
            log.exception("A bot failed.")
            work = partial(_stop, "A bot has failed. The server's output has the cause.")
        await asyncio.sleep(due - asyncio.get_running_loop().time())

        def work_if_due(room: Room) -> None:
            if self._chores.get(chore) is task:
                work(room)

        while self._chores.get(chore) is task:
            try:
                await self.change(work_if_due)
                return
            except StoreError as trouble:
                log.error("%s", trouble)
                notice = f"The game waits: on the host's computer, {trouble.cause}."
                for visitor in self.visitors:
                    visitor.connection.send({"type": "notice", "text": notice})
                await asyncio.sleep(_RETRY_SECONDS)


def _seal(chore: Chore, answer: Answer, room: Room) -> None:
    room.session.seal(chore.seat, chore.ticket, answer)


def _stop(fault: str, room: Room) -> None:
    room.standing.fault = fault


def _hint_job(room: Room, visitor: Visitor, message: Message) -> Job:
    seat = player_requests.own_seat(room, visitor, message)
    room.insist_on_play()
    room.session.position(seat)
    return chores.job_for(room, seat, BRISK)
