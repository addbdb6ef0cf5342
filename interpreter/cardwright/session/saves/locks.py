"""Marking a save as in use, so that a second game does not start on it.

The lock is the operating system's, so it ends with its process, however that ends. Its file lies
in the user's own folder, and never beside the save. That makes it blind to other users and other
machines: `SaveFile` guards against those by checking what the save holds before each write.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from platformdirs import user_state_path

from cardwright.disk import remove_drafts
from cardwright.session.saves.format import Unusable

#: Long enough for a single write, or for a game that is just being left, to end.
WAIT_SECONDS = 1.0


@contextmanager
def locked(path: str | os.PathLike[str]) -> Iterator[None]:
    """Raises Unusable if the save is in use. Where no lock can be made, it goes on without."""
    # This import is slow, and most commands lock nothing.
    from filelock import FileLock, Timeout

    name = sha256(os.fsencode(os.path.normcase(os.path.realpath(path)))).hexdigest()[:32]
    marker = user_state_path("cardwright") / "locks" / f"{name}.lock"
    with ExitStack() as held:
        try:
            marker.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(marker, timeout=WAIT_SECONDS))
        except Timeout:
            raise Unusable(
                "the game in this file is being played in another window: quit it there, "
                "or keep this one in another file with --save"
            ) from None
        except (OSError, NotImplementedError):
            pass
        else:
            held.callback(_remove, marker)
            remove_drafts(Path(path))
        yield


def _remove(marker: Path) -> None:
    # Windows refuses while the lock is held, and there filelock removes the file itself.
    with suppress(OSError):
        marker.unlink()
