"""Choosing the console that suits where input comes from and output goes."""

import os
import sys
from contextlib import AbstractContextManager, nullcontext

from cardwright.frontends.terminal.console import Console, Plain, is_attended


def open_console() -> AbstractContextManager[Console]:
    if is_attended() and sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown"):
        from cardwright.frontends.terminal.full_screen import Terminal

        return Terminal()
    return nullcontext(Plain())
