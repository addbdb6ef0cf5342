"""Where scenes are shown and lines are read. The plain console serves pipes and scripts."""

import os
import select
import shutil
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections import deque
from collections.abc import Callable, Sequence
from typing import Protocol

import click

from cardwright import limits
from cardwright.diagnostics import RulebookError
from cardwright.present.scene import Scene, printed, question
from cardwright.present.styled_text import StyledLine, bare, styled
from cardwright.project.watching import POLL_SECONDS
from cardwright.syntax.decoding import decode

#: Given what has been typed so far, the whole lines that it could become.
Complete = Callable[[str], Sequence[str]]

WIDEST = 120
_PLAIN_SIZE = (80, 24)


class Interrupted(Exception):
    """Something other than a line came first. What has been typed is kept for the next question."""


class Console(Protocol):
    #: Somebody is at the keyboard.
    attended: bool
    #: It is asked now and then during a wait for a line. If it says yes, the wait is Interrupted.
    has_news: Callable[[], bool] | None

    @property
    def width(self) -> int: ...

    def ask(self, scene: Scene, complete: Complete) -> str:
        """The next line. Raises EOFError when there is none."""

    def show(self, scene: Callable[[], Scene]) -> None:
        """While a bot thinks."""

    def tell(self, lines: Sequence[StyledLine], refusal: bool = False) -> None: ...

    def hand_over(self, seat: int) -> str:
        """Hides the table, and waits for a line."""


def is_attended() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def echo(lines: Sequence[StyledLine], err: bool = False) -> None:
    if lines:
        click.echo("\n".join(map(bare, lines)), err=err)


class Plain:
    """Its output is the same on any screen, so that a script can rely on it."""

    width = _PLAIN_SIZE[0]

    def __init__(self) -> None:
        self.attended = is_attended()
        self.has_news: Callable[[], bool] | None = None
        self._waiting: deque[str] = deque()
        self._last: Scene | None = None

    def ask(self, scene: Scene, complete: Complete) -> str:
        if not self._last or scene.seen is not self._last.seen:
            echo([[], *printed(scene, *_PLAIN_SIZE)])
        elif scene.menu is not self._last.menu:
            echo(question(scene, self.width))
        self._last = scene
        return self._read()

    def show(self, scene: Callable[[], Scene]) -> None:
        pass

    def tell(self, lines: Sequence[StyledLine], refusal: bool = False) -> None:
        echo(lines, err=refusal)

    def hand_over(self, seat: int) -> str:
        blank: list[StyledLine] = [[]] * (shutil.get_terminal_size().lines if self.attended else 1)
        waiting = " Then press Enter." if self.attended else ""
        echo([*blank, styled(f"Hand the keyboard to seat {seat}.{waiting}")])
        return self._read() if self.attended else ""

    def _read(self) -> str:
        if self.attended:
            click.echo("> ", nl=False)
        while not self._waiting:
            self._waiting += (line for line in self._next_lines() if not line.startswith("# "))
        # A change is noticed at the second look.
        if self.has_news and (self.has_news() or self.has_news()):
            raise Interrupted
        line = self._waiting.popleft()
        if not self.attended and line:
            echo([styled(f"> {line}")])
        return line

    def _next_lines(self) -> list[str]:
        """Mostly one, so that a program can answer what it reads, in whatever encoding it uses."""
        if sys.stdin is None:
            raise EOFError
        stream = sys.stdin.buffer
        if self.has_news and os.name == "posix" and hasattr(stream, "raw"):
            # Without a buffer, the system can tell whether there is anything to read.
            stream = stream.raw
            while not select.select([stream], [], [], POLL_SECONDS)[0]:
                if self.has_news():
                    raise Interrupted
        if not (data := stream.readline(limits.FILE_BYTES + 1)):
            raise EOFError
        if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or data.count(0) > len(data) // 4:
            # In UTF-16 a line does not end at a byte that can be told, so all of it is read.
            data += stream.read(limits.FILE_BYTES)
        try:
            text = decode(data, "standard input").removesuffix("\n")
        except RulebookError as error:
            echo([styled(f"A line is skipped: {error.diagnostics[0].message}.")], err=True)
            return []
        return [line.strip() for line in text.split("\n")]
