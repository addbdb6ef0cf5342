"""`test --watch`."""

import time

import pytest

from support import cli, write

GAME = 'game Tiny\n    players 1\nvariable pot = {}\nplay\n    turn of 1\n        may "go"\n'
GAME += "            stop\n"
SCENARIOS = 'scenarios of tiny\nscenario "The pot starts at 1"\n    expect pot is 1\n'


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "tiny.rules", GAME.format(1))
    write(tmp_path, "scenarios/pot.rules", SCENARIOS)


def test_each_save_runs_the_scenarios_again(tmp_path, monkeypatch):
    cli("test", "--update")
    saves = iter(
        [GAME.format(2), None, GAME.format("oops"), None, GAME.format(1), None, None, None]
    )

    def while_it_waits(seconds):
        if (text := next(saves, KeyboardInterrupt)) is KeyboardInterrupt:
            raise text
        write(tmp_path, "output.txt", str(time.monotonic()))
        if text:
            write(tmp_path, "tiny.rules", text)

    monkeypatch.setattr("cardwright.frontends.cli.test.time.sleep", while_it_waits)
    done = cli("test", "--watch")
    first, wrong, faulty, mended, _ = done.output.split("Waiting for a file")
    assert "1 scenario passed." in first and "1 scenario passed." in mended
    assert "pot is 2" in wrong and '"oops"' in faulty
    assert done.exit_code == 130


def test_it_accepts_no_snapshot_unseen():
    assert cli("test", "--watch", "--update").exit_code == 2
