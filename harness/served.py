"""A server of tables on loopback, and pages that talk to it without a browser."""

import asyncio
import json
import multiprocessing
import os
import re
import sys
from contextlib import ExitStack, suppress
from itertools import count
from threading import Thread
from unittest import mock

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from cardwright.bots import Decision, make_bot
from cardwright.engine import pending
from cardwright.frontends.cli.main import main
from cardwright.frontends.web import catalogue, server
from cardwright.frontends.web.addresses import addresses_of
from cardwright.frontends.web.app import app_of
from cardwright.frontends.web.lobby import Lobby
from cardwright.frontends.web.store import Store

PATIENCE_SECONDS = 60
NAMES = ("Ann", "Bo", "Cleo", "Dev", "Eva", "Finn", "Gus", "Hana", "Ivo")


class Refused(Exception):
    """The server's reason against a request, or for ending a connection."""


def key_of(seat):
    """The key of the browser that the helpers below put in that seat."""
    return f"browser-key-of-seat-{seat:04}"


class Page:
    """It keeps all that it is sent."""

    def __init__(self, port, path, **greeting):
        self._held = ExitStack()
        address = f"127.0.0.1:{port}"
        opening = connect(
            f"ws://{address}/socket/{path}", origin=f"http://{address}", proxy=None, max_size=None,
            max_queue=None,
        )  # fmt: skip
        self.socket = self._held.enter_context(opening)
        self.received, self.view, self._ids = [], None, count(1)
        # A server that is full gives its reason without waiting for this.
        with suppress(ConnectionClosed):
            self.socket.send(json.dumps({"do": "hello"} | greeting))
        try:
            self.first = self.receive()
        except Refused:
            self.close()
            raise

    def receive(self):
        message = json.loads(self.socket.recv(PATIENCE_SECONDS))
        self.received.append(message)
        if message["type"] == "ended":
            raise Refused(message["reason"])
        self.view = message.get("view", self.view)
        return message

    def ask(self, request, **fields):
        number = next(self._ids)
        self.socket.send(json.dumps({"do": request, "id": number} | fields))
        while (reply := self.receive()).get("id") != number:
            pass
        if "error" in reply:
            raise Refused(reply["error"])
        return reply

    def wait_for(self, holds):
        while not holds(self.view):
            self.receive()
        return self.view

    def move(self, *moves):
        return self.ask("move", moves=moves, ticket=self.view["ticket"])

    def close(self):
        self._held.close()


class Served:
    """What a server in this process and one in its own have in common."""

    port: int
    token: str

    def __init__(self):
        self._pages = []

    def page(self, table, seat=0, is_host=False):
        host = self.token if is_host else ""
        return self._kept(Page(self.port, "table", table=table, key=key_of(seat), host=host))

    def lobby(self):
        return self._kept(Page(self.port, "lobby", key=key_of(1), host=self.token))

    def open(self, game, seats, **settings):
        lobby = self.lobby()
        try:
            return lobby.ask("open", game=str(game), seats=seats, **settings)["table"]
        finally:
            lobby.close()

    def seated(self, game, players, **settings):
        """A table of people, and their pages by seat. The first is the host."""
        table = self.open(game, ["person"] * players, **{"reactionSeconds": 0} | settings)
        pages = {seat: self.page(table, seat, seat == 1) for seat in range(1, players + 1)}
        for seat, page in pages.items():
            page.ask("sit", seat=seat, name=NAMES[seat - 1])
        for page in pages.values():
            page.wait_for(lambda view: "table" in view)
        return table, pages

    def close_pages(self):
        while self._pages:
            self._pages.pop().close()

    def _kept(self, page):
        self._pages.append(page)
        return page

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close_pages()
        self.stop()


class ServedHere(Served):
    """On a thread, so that a test can set the seed and look at the referee's state."""

    def __init__(self, folder, games=(), url=None, watch=False, port=0):
        super().__init__()
        self.seed, self._listening = 1, server.listen("127.0.0.1", port)
        self.port, self.store = self._listening.getsockname()[1], Store(folder)
        self.token, addresses = self.store.host_token, addresses_of("127.0.0.1", self.port, url)
        self.tables = Lobby(self.store, catalogue.Catalogue([*map(str, games)]), addresses)
        self._server = server.server_for(app_of(self.tables, addresses))
        errand = self.tables.follow_rules if watch else None
        serving = server.serve(self._server, self._listening, errand)
        self._thread = Thread(target=asyncio.run, args=(serving,), daemon=True)
        self._thread.start()

    def open(self, game, seats, **settings):
        with mock.patch.object(catalogue, "seed_from", lambda _: self.seed):
            return super().open(game, seats, **settings)

    def room(self, table):
        return self.tables._live[table]._room

    def next_answer(self, table, bot="greedy"):
        """The seat that decides, and each move of the bot's answer with the state that it is in."""
        record = self.room(table).session.record
        state, steps = record.state.copy(), []
        while state:
            move = make_bot(bot, len(record.steps) + len(steps)).choose(Decision(state))
            steps.append((state, move))
            state = pending.after_pick(state, move)
        return record.state.seat, steps

    def play(self, table, pages, bot="greedy"):
        """Makes one answer."""
        seat, steps = self.next_answer(table, bot)
        ticket = self.room(table).session.ticket(seat)
        pages[seat].ask("move", moves=[str(move) for _, move in steps], ticket=ticket)

    def stop(self):
        self._server.should_exit = True
        self._thread.join()
        self._listening.close()
        self.tables.bots.close()
        self.store.close()


class ServedApart(Served):
    """The command, in a process of its own. It is forked from one that has done the importing."""

    def __init__(self, folder, *games):
        super().__init__()
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["harness.served_warm"])
        reading, writing = context.Pipe(duplex=False)
        arguments = ["serve", *games, "--no-browser", "--port", 0, "--data", folder]
        self.process = context.Process(target=_run, args=([*map(str, arguments)], writing))
        self.process.start()
        writing.close()
        self._output = reading
        first_line = os.read(reading.fileno(), 1000).decode().partition("\n")[0]
        port, self.token = re.search(r"127\.0\.0\.1:(\d+)/#(\S+)", first_line).groups()
        self.port = int(port)

    def stop(self):
        """With SIGKILL, so that it can put nothing in order."""
        self.process.kill()
        self.process.join()
        self._output.close()


def _run(arguments, output):
    with open(output.fileno(), "w", closefd=False) as sys.stdout:
        main(arguments)
