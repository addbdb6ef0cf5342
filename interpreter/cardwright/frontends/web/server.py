"""Taking a port, and running the server on it until it is told to stop."""

import asyncio
import errno
import gc
import mimetypes
import socket
import sys
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from cardwright.frontends.web import limits

#: A thread that runs a slow rule lets the others have a turn this often.
_SWITCH_SECONDS = 0.001
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
#: Files that are open besides the pages' sockets.
_SPARE_FILES = 500

#: Something to do for as long as the server runs.
Errand = Callable[[], Coroutine[None, None, None]]


def listen(host: str, port: int) -> socket.socket:
    """Raises ValueError, with a message for the host."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family, backlog=limits.CONNECTIONS)
    except (socket.gaierror, UnicodeError):
        cause = f'"{host}" is no address: for your whole network, give --host 0.0.0.0'
    except OSError as error:
        cause = {
            errno.EADDRINUSE: f"port {port} is in use: give another with --port, or --port 0 for "
            "any that is free",
            errno.EADDRNOTAVAIL: f"{host} is not an address of this computer: for your whole "
            "network, give --host 0.0.0.0",
            errno.EACCES: f"port {port} is not yours to use: give one above 1023 with --port",
        }.get(error.errno or 0, f"port {port} cannot be opened: {error.strerror}")
    raise ValueError(cause)


def run(app: ASGIApp, listening: socket.socket, meanwhile: Errand | None) -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    # Each look for garbage holds up every table, and a move makes thousands of passing objects.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    _allow_enough_files()
    asyncio.run(serve(server_for(app), listening, meanwhile))


def server_for(app: ASGIApp) -> uvicorn.Server:
    # Some Windows machines have another type on record, and a browser then refuses the modules.
    mimetypes.add_type("text/javascript", ".js")
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        limit_concurrency=limits.CONNECTIONS + _SPARE_FILES // 2,
        ws_max_size=limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


async def serve(server: uvicorn.Server, listening: socket.socket, meanwhile: Errand | None) -> None:
    # A reply is a small write straight after another, which must not wait for an acknowledgement.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # Each table uses one thread at a time, so slow ones cannot take them all.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(limits.TABLES))
    errand = meanwhile and asyncio.create_task(meanwhile())
    await server.serve([listening])
    if errand:
        errand.cancel()


def _allow_enough_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = limits.CONNECTIONS + _SPARE_FILES
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
