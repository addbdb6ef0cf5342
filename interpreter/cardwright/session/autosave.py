"""Keeping a game on disk as it is played: in the file that was named, or in the player's folder."""

import os
import re
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from platformdirs import user_state_path

from cardwright.session.saves import SaveError
from cardwright.session.saves.disk import SaveFile, SaveProtected
from cardwright.session.saves.format import Save
from cardwright.text import shell_command


class Autosave:
    """It holds its file against other games, until the `with` block ends."""

    def __init__(self, game: str, file: SaveFile | None = None, unasked: bool = False) -> None:
        """With `unasked`, a game that was given no file is saved all the same."""
        self._stem = re.sub(r"\W+", "_", game.lower())[:40]
        self._file = file
        self.named = file is not None
        self.path = file.path if file else None
        #: The last write's failure.
        self.trouble: SaveError | None = None
        #: Why the game had to leave the file that it was in, for one in the player's folder.
        self.displaced: SaveError | None = None
        self.written = False
        if file is None and unasked:
            self.path = self._fresh_path()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._let_go()

    def keep(self, saved: Callable[[], Save]) -> None:
        """Raises nothing: a full disk should not end the game."""
        if self.path is None:
            return
        try:
            try:
                self._opened().write(saved())
            except SaveProtected as error:
                self._let_go()
                self.path, self.named, self.displaced = self._fresh_path(), False, error
                self._opened().write(saved())
            self.trouble, self.written = None, True
        except SaveError as error:
            self.trouble = error

    def keep_fault(self, save: Save) -> None:
        self.path = self.path or self._own("fault")
        self.keep(lambda: save)

    def move_to(self, path: str, save: Save) -> None:
        """From now on the game is kept there. Raises SaveError, and then nothing has changed."""
        if self.is_at(path):
            self._opened().write(save)
        else:
            with ExitStack() as undo:
                file = undo.enter_context(SaveFile(path))
                file.write(save)
                undo.pop_all()
            if self.path and not self.named:
                with suppress(OSError):
                    os.unlink(self.path)
            self._let_go()
            self._file = file
        self.path, self.named, self.written = path, True, True
        self.trouble = self.displaced = None

    def is_at(self, path: str) -> bool:
        return self.path is not None and os.path.realpath(path) == os.path.realpath(self.path)

    def command(self, name: str) -> str:
        return shell_command("cardwright", name, str(self.path))

    def shortest_command(self, name: str) -> str:
        """With no FILE, the commands open the newest game in the player's folder."""
        own = Path(str(self.path)).parent == _folder()
        return f"cardwright {name}" if own else self.command(name)

    def _opened(self) -> SaveFile:
        assert self.path is not None
        if not self.named:
            with suppress(OSError):
                _folder().mkdir(parents=True, exist_ok=True)
        self._file = self._file or SaveFile(self.path)
        return self._file

    def _let_go(self) -> None:
        if self._file:
            self._file.close()
        self._file = None

    def _fresh_path(self) -> str:
        ending = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}"
        while os.path.lexists(self._own(ending)):
            ending += "-2"
        return self._own(ending)

    def _own(self, ending: str) -> str:
        return str(_folder() / f"{self._stem}-{ending}.json")


def newest() -> str:
    """Of the games that were saved unasked. Raises FileNotFoundError if there is none."""
    files = [file for file in _folder().glob("*.json") if file.is_file()]
    if not files:
        raise FileNotFoundError(f"no game has been saved in {_folder()}")
    return str(max(files, key=os.path.getmtime))


def _folder() -> Path:
    return user_state_path("cardwright") / "saves"
