"""`cardwright lsp`."""

import gc
import logging
import os
import signal
import sys

import click

_OBJECTS_BETWEEN_COLLECTIONS = 200_000


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, help="Some editors add this by themselves.")
def lsp_command(stdio: bool) -> None:
    """The language server, on standard input and output. Your editor starts it."""
    if sys.stdin is None or sys.stdin.isatty():
        raise click.UsageError("this is for an editor to start, and not for a terminal")
    from cardwright.frontends.lsp.server import server

    # It has nothing to save, and a thread that waits for input would hold up a gentler ending.
    for ending in (each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")):
        signal.signal(ending, signal.SIG_DFL)
    # A check makes a great many objects and frees few, so garbage is looked for only rarely.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # pygls logs a refused rename as a failure, with its traceback.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    try:
        # It closes the stream that it is given.
        server.start_io(stdout=os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    finally:
        server.publisher.stop()
