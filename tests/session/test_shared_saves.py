"""One save and several writers: whoever comes second is told, and no move is lost."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import cardwright
from cardwright import SaveError, resume, save
from cardwright.session.saves import disk, locks
from support import RAID, cli, played

FILE = Path("games/game.json")
PEOPLE = ("--seats", "human,human")


@pytest.fixture(autouse=True)
def saved_game(own_folders, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setattr(locks, "WAIT_SECONDS", 0)
    FILE.parent.mkdir()
    save(raid_after("wait"), FILE)


def raid_after(*moves):
    return played(cardwright.load(RAID, 2).start(7), *moves)


def moves_in(file):
    return [*map(str, resume(file).history())]


@contextmanager
def first_player():
    """A `resume` in another process, which waits at its prompt."""
    command = [sys.executable, "-m", "cardwright", "resume", FILE, *PEOPLE]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        assert any("Your move" in line for line in process.stdout)
        yield process


def test_a_save_that_is_being_played_is_refused_to_all_other_writers():
    Path("link.json").symlink_to(FILE)
    with first_player() as first:
        for command in (("resume", FILE), ("resume", "link.json"), ("play", RAID, "--save", FILE)):
            second = cli(*command, *PEOPLE, typed="wait\n")
            assert second.exit_code == 1 and "being played in another window" in second.stderr
        with pytest.raises(SaveError, match="being played"):
            save(raid_after(), FILE)
        assert cli("resume", FILE, *PEOPLE, "--save", "copy.json", typed="wait\n").exit_code == 0
        assert first.communicate("draw\n")[1] == ""
    assert (moves_in(FILE), moves_in("copy.json")) == (["wait", "draw"], ["wait", "wait"])
    assert (os.listdir(FILE.parent), [*Path("state").rglob("*.lock")]) == ([FILE.name], [])


def test_a_killed_game_holds_nothing_up_and_its_draft_is_cleared(monkeypatch):
    with first_player() as first:
        first.kill()
    with monkeypatch.context() as dying:
        dying.setattr(os, "replace", lambda *paths: None)
        dying.setattr(Path, "unlink", lambda path: None)
        save(raid_after(), FILE)
    assert len(os.listdir(FILE.parent)) == 2
    assert cli("resume", FILE, *PEOPLE, typed="draw\n").exit_code == 0
    assert moves_in(FILE) == ["wait", "draw"]
    assert (os.listdir(FILE.parent), [*Path("state").rglob("*.lock")]) == ([FILE.name], [])


def test_a_save_that_something_else_has_changed_is_kept_and_so_is_this_game():
    save(raid_after("wait", "wait", "wait"), "further.json")
    with first_player() as first:
        shutil.copy("further.json", FILE)
        out, err = first.communicate("draw\nwait\n")
    assert first.returncode == 1 and "something else has changed this file" in err
    assert moves_in(FILE) == ["wait"] * 3
    [own] = [
        line.removeprefix("It is saved in ") for line in out.splitlines() if "saved in" in line
    ]
    assert moves_in(own) == ["wait", "draw", "wait"]


def test_a_read_only_save_is_not_replaced():
    FILE.chmod(0o444)
    before = FILE.read_bytes()
    for command in (("resume", FILE), ("play", RAID, "--save", FILE)):
        result = cli(*command, *PEOPLE, typed="draw\n")
        assert result.exit_code == 1 and "this file is read-only" in result.stderr
    with pytest.raises(SaveError, match="read-only"):
        save(raid_after(), FILE)
    assert FILE.read_bytes() == before
    assert [*map(moves_in, Path("kept").iterdir())] == [["wait", "draw"]]


def test_ctrl_c_just_after_a_write_is_not_taken_for_another_writer(monkeypatch):
    replace = os.replace

    def interrupted(*paths):
        replace(*paths)
        raise KeyboardInterrupt

    game = disk.read(FILE)
    with disk.SaveFile("new.json") as file:
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(os, "replace", interrupted)
            file.write(game)
        file.write(game)
    assert moves_in("new.json") == ["wait"]


def test_a_game_is_saved_where_no_lock_can_be_made(monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(FILE.absolute()))
    assert cli("resume", FILE, *PEOPLE, typed="draw\n").exit_code == 0
    assert moves_in(FILE) == ["wait", "draw"]
