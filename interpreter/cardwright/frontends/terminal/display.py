"""What the terminal holds between one typed line and the next: whose table is up, and its menu."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardwright.engine.observation import Observation, SeenMove, Viewer
from cardwright.frontends.terminal import move_input
from cardwright.frontends.terminal.console import Console
from cardwright.present.menu import Menu, whole_menu
from cardwright.present.palette import palette_of
from cardwright.present.pauses import Pauses
from cardwright.present.scene import Scene, title_of
from cardwright.present.styled_text import paragraph
from cardwright.session.autosave import Autosave
from cardwright.session.session import Session

#: In front of a command, this keeps it from being taken for a move of the same name.
SLASH = "/"


class Display:
    def __init__(self, session: Session, autosave: Autosave, console: Console) -> None:
        self.session, self.autosave, self.console = session, autosave, console
        #: Whose cards are on the screen.
        self.viewer = session.shared_viewer
        #: The move that was just turned down.
        self.refused: str | None = None
        self._seen: Observation | None = None
        self._menu: Menu | None = None
        self.palette = palette_of(session.game)
        self.pauses = Pauses()

    @property
    def width(self) -> int:
        return self.console.width

    @property
    def seen(self) -> Observation:
        self._seen = self._seen or self.session.observe(self.viewer)
        return self._seen

    @property
    def moves(self) -> tuple[SeenMove, ...]:
        return self.seen.question.moves if self.seen.question else ()

    @property
    def menu(self) -> Menu:
        self._menu = self._menu or whole_menu(self.seen, self.console.attended)
        return self._menu

    def scene(self, seen: Observation, question: str) -> Scene:
        title, read = title_of(self.session.game), self.pauses.events_read(seen)
        return Scene(title, seen, question, palette=self.palette, read=read)

    @contextmanager
    def showing(self, moment: Observation) -> Iterator[None]:
        """Meanwhile the commands look at an earlier table."""
        self._seen, now = moment, self._seen
        try:
            yield
        finally:
            self._seen = now

    def open(self, menu: Menu) -> None:
        self._menu = menu

    def turn_to(self, viewer: Viewer) -> None:
        self.viewer, self._seen, self._menu = viewer, None, None

    def go_on_with(self, session: Session) -> None:
        """The same game, under other rules."""
        self.session, self.palette = session, palette_of(session.game)
        self.changed()

    def changed(self) -> None:
        """The game has moved on, or back."""
        self.turn_to(self.viewer)
        self.refused, autosave = None, self.autosave
        known, place = autosave.trouble, autosave.path
        autosave.keep(self.session.saved)
        if autosave.trouble and not known:
            self.decline(
                f'{autosave.displaced or autosave.trouble}. Play goes on; try "save FILE".'
            )
        elif autosave.path != place:
            self.decline(f"{autosave.displaced}. Play goes on, and is saved in {autosave.path}")

    def decline(self, reason: str) -> None:
        # For a script, a reason stays on one line.
        width = self.width if self.console.attended else len(reason) * 6
        self.console.tell(paragraph(reason, width), refusal=True)

    def is_verb(self, word: str) -> bool:
        return move_input.opens_with_verb(word, self.menu)

    def spelling(self, command: str) -> str:
        return SLASH + command if self.is_verb(command) else command
