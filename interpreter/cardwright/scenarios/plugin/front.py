"""pytest as `cardwright test` runs it: blind to all in the tested folder but scenario files.

pytest starts in an empty folder, with no settings, and with no plugin but syrupy and this one. The
files are handed to it, so it never looks at a conftest.py, a package or a test module.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
import syrupy
from attrs import Factory, define

from cardwright.scenarios.plugin.collection import (
    SHARED_STATE,
    ScenarioFile,
    ScenarioItem,
    SharedState,
)
from cardwright.text import fold

_LEFT_OUT = (
    *("terminal", "cacheprovider", "faulthandler", "doctest", "logging", "pastebin"),
    *("unraisableexception", "threadexception"),
)


@define(eq=False)
class Front:
    files: Sequence[Path]
    session: SharedState
    #: Only scenarios with these words in their title run.
    words: str
    passed: int = 0
    failed: int = 0
    interrupted: bool = False
    #: Each different report of a failure. A faulty rulebook fails all in the same words.
    reports: dict[str, None] = Factory(dict)

    def run(self, update: bool) -> None:
        with TemporaryDirectory() as empty, _unconfigured():
            settings = Path(empty, "pytest.ini")
            settings.write_text("[pytest]\n")
            arguments = [empty, "-c", str(settings), "--noconftest", "-s", "--assert=plain"]
            arguments += [f"-pno:{name}" for name in _LEFT_OUT]
            arguments += ["--snapshot-disable-unused", *(["--snapshot-update"] if update else [])]
            status = pytest.main(arguments, plugins=[syrupy, self])
        self.interrupted = status == pytest.ExitCode.INTERRUPTED
        if status in (pytest.ExitCode.INTERNAL_ERROR, pytest.ExitCode.USAGE_ERROR):
            raise RuntimeError(f"pytest stopped with {status!r}")

    def pytest_collection(self, session: pytest.Session) -> bool:
        session.config.stash[SHARED_STATE] = self.session
        session.items = [
            item
            for number, path in enumerate(self.files)
            for item in ScenarioFile.from_parent(
                session, path=path.absolute(), nodeid=str(number)
            ).collect()
            if not isinstance(item, ScenarioItem) or fold(self.words) in fold(item.scenario.title)
        ]
        return True

    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> None:
        if call.excinfo is None:
            self.passed += call.when == "call"
            return
        self.failed += 1
        expected = call.excinfo.errisinstance(pytest.fail.Exception)
        text = str(call.excinfo.value if expected else call.excinfo.getrepr(style="native"))
        self.reports[text] = None


@contextmanager
def _unconfigured() -> Iterator[None]:
    # Syrupy keeps its session in a global, which a pytest run around this one still needs.
    with patch.dict(os.environ), patch.object(syrupy, "_syrupy", None, create=True):
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS", "PYTEST_XDIST_WORKER"):
            os.environ.pop(name, None)
        yield
