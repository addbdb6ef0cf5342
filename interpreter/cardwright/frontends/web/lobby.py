"""All the tables of a server: opening, finding and closing them, and the host's page."""

import asyncio
import secrets
from collections.abc import Iterable
from contextlib import suppress

from cardwright.frontends.web import limits
from cardwright.frontends.web.addresses import Addresses
from cardwright.frontends.web.bot_pool import BotPool
from cardwright.frontends.web.catalogue import Catalogue, Order, order_in
from cardwright.frontends.web.chairs import Chair, Chairs, empty_chair, holder_of
from cardwright.frontends.web.connection import Connection, log
from cardwright.frontends.web.designer_requests import insist_on_host
from cardwright.frontends.web.live_table import LiveTable
from cardwright.frontends.web.lobby_view import (
    cover_view,
    invitation_view,
    set_up_view,
    tables_view,
)
from cardwright.frontends.web.message import Json, Message
from cardwright.frontends.web.room import Room
from cardwright.frontends.web.store import Store, StoreError
from cardwright.frontends.web.visitor import Visitor
from cardwright.limits import PLAYERS
from cardwright.project.watching import POLL_SECONDS
from cardwright.session.declined import Declined

#: A table that has had no page open for so long is left to the disk until one opens.
_IDLE_SECONDS = 120


class Lobby:
    def __init__(self, store: Store, catalogue: Catalogue, addresses: Addresses) -> None:
        self._store, self._catalogue, self._addresses = store, catalogue, addresses
        self.bots = BotPool()
        self._ids = store.table_ids()
        self._live: dict[str, LiveTable] = {}
        self._unloading: dict[str, asyncio.TimerHandle] = {}
        self._opening = asyncio.Lock()

    def table(self, table: str) -> LiveTable:
        if table not in self._ids:
            raise Declined("There is no such table. Its link may be cut short, or it was removed.")
        if table not in self._live:
            self._live[table] = LiveTable(self._store, table, self.bots)
        self._unload_later(table)
        return self._live[table]

    async def follow_rules(self) -> None:
        """For `--watch`. It never returns."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            for table in [*self._live.values()]:
                try:
                    await table.follow_rules()
                except (StoreError, Declined) as trouble:
                    log.error("%s", trouble)

    async def talk_to_host(self, connection: Connection) -> None:
        hello = await connection.greeting()
        if not self._is_host(hello):
            raise Declined(
                "This page is the host's. To join a game, follow its invitation. "
                "If you are the host, open the link that cardwright serve printed."
            )
        games = await asyncio.to_thread(self._catalogue.games)
        connection.send({"type": "welcome", "games": games, "hasTables": bool(self._ids)})
        await connection.answer_all(lambda message: self._answer_host(hello, message))

    async def talk_to_visitor(self, connection: Connection) -> None:
        hello = await connection.greeting()
        name = hello.get("table", str)
        visitor = Visitor(connection, holder_of(hello.get("key", str)), self._is_host(hello))
        table = self.table(name)

        async def answer(message: Message) -> Json | None:
            if message.kind == "invitation":
                return await asyncio.to_thread(invitation_view, self._addresses, name)
            if message.kind == "rematch":
                insist_on_host(visitor)
                return await self._rematch(table)
            return await table.answer(visitor, message)

        try:
            await table.join(visitor)
            await connection.answer_all(answer)
        finally:
            with suppress(StoreError, Declined):
                await table.leave(visitor)
            self._unload_later(name)

    def _is_host(self, hello: Message) -> bool:
        token = hello.get("host", str, "").encode(errors="replace")
        return secrets.compare_digest(token, self._store.host_token.encode())

    async def _answer_host(self, hello: Message, message: Message) -> Json | None:
        match message.kind:
            case "tables":
                return {"tables": tables_view(await asyncio.to_thread(self._store.tables))}
            case "describe":
                players = message.get("players", int, 0) or None
                order = order_in(message)
                return await asyncio.to_thread(set_up_view, self._catalogue, order, players)
            case "cover":
                return await asyncio.to_thread(cover_view, self._catalogue, order_in(message))
            case "open":
                chairs = Chairs(map(empty_chair, message.texts("seats", PLAYERS)))
                if seat := message.get("seat", int, 0):
                    name = message.words("name", "a name", limits.NAME_LETTERS)
                    chairs.sit(seat, holder_of(hello.get("key", str)), name)
                async with self._opening:
                    return {"table": await self._open(order_in(message), chairs)}
            case "remove":
                await self._remove(message.get("table", str))
                return None
        raise Declined("That is nothing that the lobby can do.")

    async def _open(self, order: Order, chairs: Iterable[Chair]) -> str:
        seated = [*chairs]
        if len(self._ids) >= limits.TABLES:
            raise Declined(f"This server has {limits.TABLES} tables. Remove an old one first.")
        if not seated:
            raise Declined("A table needs seats.")
        record = await asyncio.to_thread(self._catalogue.deal, order, len(seated))
        room = await asyncio.to_thread(Room.create, self._store, order, seated, record)
        self._ids.add(room.id)
        self._live[room.id] = LiveTable(self._store, room.id, self.bots, room)
        self._unload_later(room.id)
        return room.id

    async def _rematch(self, table: LiveTable) -> Json:
        """The same people and settings, with the rules as they are on the disk now."""
        async with self._opening:
            room = await table.read(lambda room: room)
            if not room.session.result and not room.standing.fault:
                raise Declined("This game is not over yet.")
            if room.standing.rematch not in self._ids:
                opened = await self._open(room.order, room.chairs)
                await table.change(lambda room: setattr(room.standing, "rematch", opened))
                return {"table": opened}
            return {"table": room.standing.rematch}

    async def _remove(self, name: str) -> None:
        table = self.table(name)
        self._ids.remove(name)
        await table.close("The host has removed this table.")
        try:
            await asyncio.to_thread(self._store.remove, name)
        except StoreError:
            self._ids.add(name)
            raise

    def _unload_later(self, name: str) -> None:
        def unload() -> None:
            del self._unloading[name]
            if name in self._live and not self._live[name].visitors:
                del self._live[name]

        if earlier := self._unloading.get(name):
            earlier.cancel()
        self._unloading[name] = asyncio.get_running_loop().call_later(_IDLE_SECONDS, unload)
