"""The full-screen console. It draws in a thread of its own, and the game keeps the main one, so
that the screen stays alive and Ctrl-C works while a bot thinks."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Self

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import (
    BufferControl,
    CompletionsMenu,
    Float,
    FloatContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout.processors import BeforeInput

from cardwright.frontends.terminal.console import WIDEST, Complete, Interrupted
from cardwright.frontends.terminal.job_control import request_suspension, suspendable
from cardwright.present.scene import Scene, drawn
from cardwright.present.styled_text import FAINT, STRONG, StyledLine, bare, clipped, flowed, styled

#: A longer answer gets the screen to itself.
_NOTICE_ROWS = 3
_NARROWEST, _LOWEST = 24, 8


class Terminal(Completer):
    """It uses the alternate screen, so that no hand is left in the scrollback."""

    attended = True
    has_news: Callable[[], bool] | None = None

    def __init__(self) -> None:
        self._draw: Callable[[int, int], Sequence[StyledLine]] = lambda width, height: []
        self._complete: Complete = lambda text: []
        self._notice: list[StyledLine] = []
        self._pages: list[StyledLine] = []
        self._scene: Scene | None = None
        self._page = 0
        self._typed: SimpleQueue[str | BaseException] = SimpleQueue()
        self._buffer = Buffer(completer=self, multiline=False, accept_handler=self._accept)
        entry = Window(BufferControl(self._buffer, [BeforeInput("> ", STRONG)]), height=1)
        table = Window(FormattedTextControl(self._fragments), dont_extend_height=True)
        menu = Float(CompletionsMenu(max_height=8), xcursor=True, ycursor=True)
        self._app: Application[None] = Application(
            Layout(FloatContainer(HSplit([table, entry, Window()]), [menu]), entry),
            key_bindings=self._keys(),
            full_screen=True,
            erase_when_done=True,
        )
        self._ready, self._closing = Event(), False
        self._thread = Thread()
        self._undo = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as undo:
            undo.callback(self._close_screen)
            undo.enter_context(suspendable(self._close_screen, self._open_screen))
            self._open_screen()
            self._undo = undo.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._undo.close()

    def _open_screen(self) -> None:
        self._ready.clear()
        self._closing, self._thread = False, Thread(target=self._run, daemon=True)
        self._thread.start()
        self._ready.wait()

    def _close_screen(self) -> None:
        """Gives the terminal back as it was found. Not even Ctrl-C cuts that short."""
        self._closing = True
        while self._thread.is_alive():
            with suppress(KeyboardInterrupt):
                # It is asked again and again, since it cannot hear while it is starting.
                self._soon(self._exit)
                self._thread.join(0.1)

    @property
    def width(self) -> int:
        return max(min(self._app.output.get_size().columns, WIDEST), _NARROWEST)

    def ask(self, scene: Scene, complete: Complete) -> str:
        self._complete = complete
        if line := self._read_pages():
            return line
        same = self._scene and (scene.seen, scene.menu) == (self._scene.seen, self._scene.menu)
        self._scene, self._page = scene, self._page if same else 0
        page, notice, self._notice = self._page, self._notice, []
        line = self._read(lambda width, height: drawn(scene, width, height, page, notice))
        self._page += not line
        return line

    def show(self, scene: Callable[[], Scene]) -> None:
        shown = scene()
        self._put(lambda width, height: drawn(shown, width, height))

    def tell(self, lines: Sequence[StyledLine], refusal: bool = False) -> None:
        rows = (row for line in lines for row in _folded(line, self.width))
        self._notice += [styled(bare(row), "fg:ansired") if refusal else row for row in rows]
        if len(self._notice) > _NOTICE_ROWS:
            self._pages, self._notice = self._pages + self._notice, []

    def hand_over(self, seat: int) -> str:
        self._complete = lambda text: []
        self._soon(self._forget)
        notice, self._notice, self._pages = self._pages + self._notice, [], []
        lines = [
            styled(f"Hand the keyboard to seat {seat}.", STRONG),
            styled("Then press Enter to see the table.", FAINT),
        ]
        return self._read(lambda _, height: [*[[]] * (height // 3), *lines, [], *notice])

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        return (Completion(bare(styled(line)), -len(typed)) for line in self._complete(typed))

    def _read_pages(self) -> str:
        """Enter turns the page. Anything else is the answer, so one can move while looking."""
        while self._pages:
            room = max(self._app.output.get_size().rows, _LOWEST) - 2
            rows = [row for line in self._pages for row in _folded(line, self.width)]
            page, self._pages = rows[:room], rows[room:]
            onward = "Enter: more | q: back to the table" if self._pages else "Enter: the table"
            if line := self._read(_still([*page, styled(onward, FAINT)])):
                self._pages = []
                return "" if line.lower() in ("q", "back") else line
        return ""

    def _read(self, draw: Callable[[int, int], Sequence[StyledLine]]) -> str:
        self._put(draw)
        while True:
            # The wait is cut into short ones, since no signal interrupts it on Windows.
            with suppress(Empty):
                line = self._typed.get(timeout=0.2)
                if isinstance(line, BaseException):
                    raise line
                return line.strip()
            if self.has_news and self.has_news():
                self._pages = []
                raise Interrupted

    def _put(self, draw: Callable[[int, int], Sequence[StyledLine]]) -> None:
        self._draw = draw
        self._app.invalidate()

    def _soon(self, work: Callable[[], object]) -> None:
        if loop := self._app.loop:
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(work)

    # The rest runs in the drawing thread.

    def _run(self) -> None:
        try:
            self._app.run(self._ready.set, set_exception_handler=False, handle_sigint=False)
        except OSError:
            pass  # The terminal has been closed.
        except Exception as error:
            self._typed.put(error)
        if not self._closing:
            self._typed.put(EOFError())
        self._ready.set()

    def _exit(self) -> None:
        if self._app.future and not self._app.is_done:
            self._app.exit()

    def _fragments(self) -> StyleAndTextTuples:
        height, styled = self._app.output.get_size().rows - 1, not os.environ.get("NO_COLOR")
        rows = [clipped(row, self.width) for row in self._draw(self.width, max(height, _LOWEST))]
        pieces = [piece for row in rows[-height:] for piece in (("", "\n"), *row)]
        return [((style if styled else ""), text) for style, text in pieces[1:]]

    def _accept(self, buffer: Buffer) -> bool:
        self._typed.put(buffer.text)
        return False

    def _forget(self) -> None:
        """What one player typed would tell the next about their hand."""
        self._buffer.history = InMemoryHistory()
        self._buffer.reset()

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()

        @keys.add("c-c")
        def interrupt(event: KeyPressEvent) -> None:
            signal.raise_signal(signal.SIGINT)

        @keys.add("c-z")
        def suspend(event: KeyPressEvent) -> None:
            request_suspension()

        @keys.add("c-d", filter=Condition(lambda: not self._buffer.text))
        def end(event: KeyPressEvent) -> None:
            self._typed.put(EOFError())

        @keys.add("tab", filter=Condition(lambda: not self._buffer.complete_state))
        def complete(event: KeyPressEvent) -> None:
            self._buffer.start_completion(select_first=True)

        return keys


def _still(lines: list[StyledLine]) -> Callable[[int, int], list[StyledLine]]:
    return lambda width, height: lines


def _folded(line: StyledLine, width: int) -> list[StyledLine]:
    text = bare(line)
    if clipped(line, width) is line:
        return [line]
    indent = min(len(text) - len(text.lstrip()), width // 2)
    first, *rest = flowed([line], width - 2 - indent)
    return [first, *([("", " " * (indent + 2)), *row] for row in rest)]
