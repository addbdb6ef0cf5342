"""The routes. Pages are the same for everyone: all that is private goes over their sockets."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from cardwright.frontends.web import gallery, limits
from cardwright.frontends.web.addresses import Addresses
from cardwright.frontends.web.connection import Connection
from cardwright.frontends.web.guard import Guard
from cardwright.frontends.web.lobby import Lobby
from cardwright.session.declined import Declined

_HERE = Path(__file__).parent
#: Such a file is named for its content. The rules are a page in a frame, and no page or picture of
#: a game's may run a script.
_ART_HEADERS = {
    "Cache-Control": "private, max-age=31536000, immutable",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "font-src data:; frame-ancestors 'self'; sandbox allow-same-origin",
}
_Talk = Callable[[Connection], Awaitable[None]]


def app_of(lobby: Lobby, addresses: Addresses) -> ASGIApp:
    templates = Environment(loader=FileSystemLoader(_HERE / "templates"), autoescape=True)
    connections: set[Connection] = set()

    def page(name: str) -> Callable[[Request], Awaitable[Response]]:
        async def respond(request: Request) -> Response:
            return HTMLResponse(templates.get_template(name).render())

        return respond

    def socket(talk: _Talk) -> Callable[[WebSocket], Awaitable[None]]:
        async def respond(opened: WebSocket) -> None:
            connection = Connection(opened)
            if len(connections) >= limits.CONNECTIONS:
                await connection.serve(_turn_away)
                return
            connections.add(connection)
            try:
                await connection.serve(talk)
            finally:
                connections.remove(connection)

        return respond

    def art(request: Request) -> Response:
        found = gallery.file_called(request.path_params["name"])
        if found is None:
            return PlainTextResponse("There is no such file.", 404)
        return Response(found[0], media_type=found[1], headers=_ART_HEADERS)

    routes = [
        Route("/", page("lobby.html")),
        Route("/table", page("table.html")),
        WebSocketRoute("/socket/lobby", socket(lobby.talk_to_host)),
        WebSocketRoute("/socket/table", socket(lobby.talk_to_visitor)),
        Route("/art/{name}", art),
        Mount("/static", StaticFiles(directory=_HERE / "static")),
    ]
    return Guard(Starlette(routes=routes), addresses)


async def _turn_away(connection: Connection) -> None:
    raise Declined(f"This server has {limits.CONNECTIONS:,} pages open already. Try again later.")
