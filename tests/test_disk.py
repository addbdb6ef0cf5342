"""Replacing users' files."""

import os
from pathlib import Path

import pytest

from cardwright.disk import Protected, replace_file
from cardwright.frontends.cli import fmt
from support import cli, write

pytestmark = pytest.mark.usefixtures("own_folders")


def test_a_read_only_manual_is_not_replaced():
    write(".", "manual.md", "mine").chmod(0o444)
    result = cli("rules", "kuhn_poker", "--output", "manual.md")
    assert result.exit_code == 1 and "this file is read-only" in result.stderr
    assert Path("manual.md").read_text() == "mine"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="it needs a named pipe")
def test_what_is_no_ordinary_file_is_not_replaced():
    os.mkfifo("pipe")
    with pytest.raises(Protected, match="no ordinary file"):
        replace_file(Path("pipe"), b"text")
    assert Path("pipe").is_fifo()


def test_fmt_leaves_a_file_that_an_editor_saved_meanwhile(monkeypatch):
    path, formatted = write(".", "a.rules", "game   A\n"), fmt.formatted

    def slowly(source):
        path.write_text("game B\n")
        return formatted(source)

    monkeypatch.setattr(fmt, "formatted", slowly)
    result = cli("fmt", path)
    assert result.exit_code == 1 and "something else has changed this file" in result.stderr
    assert (path.read_text(), os.listdir()) == ("game B\n", ["a.rules"])


@pytest.mark.skipif(os.name != "posix" or os.getuid(), reason="only root can give a file away")
def test_a_file_keeps_its_owner():
    os.chown(path := write(".", "theirs.txt", "old"), 1234, 4321)
    replace_file(path, b"new")
    assert (path.stat().st_uid, path.stat().st_gid, path.read_text()) == (1234, 4321, "new")
