import re
from pathlib import Path

import pytest

from cardwright import RulebookError
from cardwright.game import load
from cardwright.scenarios.files import game_of, read
from cardwright.scenarios.running import ScenarioRun
from support import cli

RAIDERS = (Path(__file__).parent / "raiders.rules").read_text(encoding="utf-8")


class Desk:
    """A folder with old.rules and new.rules, which start out the same."""

    def __init__(self):
        for name in ("old.rules", "new.rules"):
            Path(name).write_text(RAIDERS, encoding="utf-8")

    def edit(self, was, now, name="new.rules"):
        text = Path(name).read_text(encoding="utf-8")
        assert was in text
        Path(name).write_text(text.replace(was, now), encoding="utf-8")

    def edit_both(self, was, now):
        self.edit(was, now, "old.rules")
        self.edit(was, now)

    def add(self, text, name="new.rules"):
        self.edit("\ndefine score", f"\n{text}\n\ndefine score", name)

    def place(self, words, name="new.rules"):
        lines = Path(name).read_text(encoding="utf-8").split("\n")
        (number,) = (number for number, line in enumerate(lines, 1) if words in line)
        return f"{name}:{number}"

    def diff(self, *more, games=12, players=2):
        counts = ("--players", players) if players else ()
        return cli("diff", "old.rules", "new.rules", "--games", games, *counts, *more)

    def differences(self, *more, **settings):
        """The text of each, by its heading."""
        parts = self.diff(*more, **settings).stdout.split("\n\n")
        numbered = (re.fullmatch(r"\d+\. (.*?)\n(.*)", part, re.DOTALL) for part in parts)
        found = {}
        for heading, text in (each.groups() for each in numbered if each):
            found[heading] = found.get(heading, "") + text
        return found

    def verdicts(self, path):
        """For each scenario in the file: whether it passes on old.rules, and as it is written."""
        file = read(Path(path))
        assert file.scenarios and not file.error
        return [
            (_passes(each, load("old.rules", game_of(each).players)), _passes(each, game_of(each)))
            for each in file.scenarios
        ]


def _passes(scenario, game):
    try:
        ScenarioRun(game, scenario.node, scenario.seed).finish()
    except RulebookError:
        return False
    return True


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Desk()
