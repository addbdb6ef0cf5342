import json
import shutil
from pathlib import Path

import pytest

from support import cli, write


@pytest.fixture(autouse=True)
def in_folder_with_duel(tmp_path, monkeypatch):
    shutil.copy(Path(__file__).with_name("duel.rules"), tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def simulate():
    """Runs Duel in this process, with random bots unless others are named."""

    def run(*arguments, game="duel.rules"):
        jobs = () if "--scheduler" in arguments else ("--jobs", 1)
        return cli("simulate", game, "--seats", "random", *jobs, *arguments)

    return run


@pytest.fixture
def figures(simulate):
    return lambda *arguments, **game: json.loads(simulate("--json", *arguments, **game).stdout)


@pytest.fixture
def variant():
    def written(name, *lines):
        return write(".", f"{name}.rules", "\n".join((f"variant {name} of duel", *lines, "")))

    return written
