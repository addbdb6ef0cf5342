"""One page's WebSocket, within the limits on its rate and on how far it may fall behind."""

import asyncio
import json
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from cardwright.diagnostics import RulebookError
from cardwright.engine.signals import IllegalMove
from cardwright.frontends.web import limits
from cardwright.frontends.web.message import Json, Message
from cardwright.frontends.web.store import StoreError
from cardwright.session.declined import Declined

log = logging.getLogger("cardwright.serve")


class Connection:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        #: None ends the connection.
        self._unsent = asyncio.Queue[str | None]()
        self._allowance, self._counted_at = float(limits.MESSAGE_BURST), time.monotonic()
        self._is_ending = False

    async def serve(self, talk: Callable[["Connection"], Awaitable[None]]) -> None:
        """If `talk` raises Declined, the page is told why, and does not come back by itself."""
        await self._socket.accept()
        writing = asyncio.create_task(self._write())
        try:
            await talk(self)
        except Declined as reason:
            self.end(str(reason))
        except StoreError as trouble:
            log.error("%s", trouble)
            self.end(f"The host's computer has a problem: {trouble.cause}.")
        except (WebSocketDisconnect, TimeoutError):
            pass
        finally:
            self._unsent.put_nowait(None)
            with suppress(TimeoutError):
                await asyncio.wait_for(writing, limits.GREETING_SECONDS)

    def send(self, message: Json | str) -> None:
        if self._is_ending:
            return
        if self._unsent.qsize() < limits.UNSENT_MESSAGES:
            self._unsent.put_nowait(message if isinstance(message, str) else encoded(message))
        else:
            self._is_ending = True
            self._unsent.put_nowait(None)

    def end(self, reason: str) -> None:
        self.send({"type": "ended", "reason": reason})
        self._is_ending = True
        self._unsent.put_nowait(None)

    async def greeting(self) -> Message:
        return Message(await asyncio.wait_for(self._receive(), limits.GREETING_SECONDS))

    async def answer_all(self, answer: Callable[[Message], Awaitable[Json | None]]) -> None:
        """Gives each message its reply, one at a time and in order."""
        while True:
            text = await self._receive()
            reply: Json = {"type": "reply", "id": 0}
            try:
                message = Message(text)
                reply["id"] = message.number
                reply |= await answer(message) or {}
            except (Declined, IllegalMove, RulebookError) as reason:
                reply["error"] = str(reason)
            except StoreError as trouble:
                log.error("%s", trouble)
                reply["error"] = f"Nothing was changed: on the host's computer, {trouble.cause}."
            self.send(reply)

    async def _receive(self) -> str | bytes:
        event = await self._socket.receive()
        if event["type"] != "websocket.receive" or self._is_ending:
            raise WebSocketDisconnect
        now = time.monotonic()
        earned = (now - self._counted_at) * limits.MESSAGES_A_SECOND
        self._allowance = min(self._allowance + earned, limits.MESSAGE_BURST) - 1
        self._counted_at = now
        if self._allowance < 0:
            raise Declined("This page sent too many messages at once. Reload it to go on.")
        return event.get("text") or event.get("bytes") or ""

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while (text := await self._unsent.get()) is not None:
                await self._socket.send_text(text)
            await self._socket.close()


def encoded(message: Json) -> str:
    return json.dumps(message, separators=(",", ":"))
