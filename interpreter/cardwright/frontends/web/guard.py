"""What stands before every route: the checks of `Host` and `Origin`, and the headers that keep a
page to this server alone."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cardwright.frontends.web.addresses import Addresses

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_STRANGE_HOST = (
    "This server does not know the name that you reached it by. "
    "Its host can allow that name: cardwright serve --url ADDRESS\n"
)


class Guard:
    def __init__(self, app: ASGIApp, addresses: Addresses) -> None:
        self._app, self._addresses = app, addresses

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    sent.setdefault(name, value)
            await send(message)

        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin", "")
        is_welcome = self._addresses.is_own_host(host)
        if scope["type"] == "websocket":
            if is_welcome and self._addresses.is_own_origin(origin, host):
                await self._app(scope, receive, send)
            else:
                await send({"type": "websocket.close"})
        else:
            app = self._app if is_welcome else PlainTextResponse(_STRANGE_HOST, 421)
            await app(scope, receive, send_guarded)
