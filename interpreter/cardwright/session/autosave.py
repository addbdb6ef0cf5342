"""Keeping a game on disk as it is played: in the file that was named, or in the player's folder."""

import os
import re
import shlex
import time
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

from cardwright.session.saves import SaveError, disk
from cardwright.session.saves.format import Save


class Autosave:
    def __init__(self, path: str | None, game: str, unasked: bool) -> None:
        """With `unasked`, a game that was given no file is saved all the same."""
        self._stem = re.sub(r"\W+", "_", game.lower())[:40]
        self.named = path is not None
        self.path = path
        #: The last write's failure.
        self.trouble: SaveError | None = None
        self.written = False
        if path is None and unasked:
            self.path = self._own(f"{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}")

    def keep(self, save: Save) -> None:
        """Raises nothing: a full disk should not end the game."""
        if self.path is None:
            return
        if not self.named:
            with suppress(OSError):
                _folder().mkdir(parents=True, exist_ok=True)
        try:
            disk.write(save, self.path)
            self.trouble, self.written = None, True
        except SaveError as error:
            self.trouble = error

    def keep_fault(self, save: Save) -> None:
        self.path = self.path or self._own("fault")
        self.keep(save)

    def move_to(self, path: str, save: Save) -> None:
        """From now on the game is kept there. Raises SaveError, and then nothing has changed."""
        disk.write(save, path)
        if self.path and not self.named and not self.is_at(path):
            with suppress(OSError):
                os.unlink(self.path)
        self.path, self.named, self.trouble, self.written = path, True, None, True

    def is_at(self, path: str) -> bool:
        return self.path is not None and os.path.realpath(path) == os.path.realpath(self.path)

    def command(self, name: str) -> str:
        return f"cardwright {name} {shlex.quote(str(self.path))}"

    def shortest_command(self, name: str) -> str:
        """With no FILE, the commands open the newest game in the player's folder."""
        own = Path(str(self.path)).parent == _folder()
        return f"cardwright {name}" if own else self.command(name)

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
