"""A suggested command can be pasted into the shell of the system that printed it."""

from types import SimpleNamespace

import pytest

from cardwright import text
from market import scenario_file
from support import RAID, cli

pytestmark = pytest.mark.usefixtures("own_folders")


@pytest.fixture(autouse=True)
def on_windows(monkeypatch):
    monkeypatch.setattr(text, "sys", SimpleNamespace(platform="win32"))


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        (r"C:\Users\Zoë\game.json", r"C:\Users\Zoë\game.json"),
        ("hand_size=6", "hand_size=6"),
        ("Ann's game.json", '"Ann\'s game.json"'),
        ("R&D(2).rules", '"R&D(2).rules"'),
        ("greedy,random", '"greedy,random"'),
        ("my games\\", '"my games\\\\"'),
        ('the "Boss"', '"the ""Boss"""'),
        ("", '""'),
    ],
)
def test_a_word_is_quoted_for_windows(word, quoted):
    assert text.shell_command("cardwright", word) == f"cardwright {quoted}"


def test_play_new_and_test_quote_so(tmp_path):
    output = cli("play", RAID, "--save", "my game.json", typed="quit").stdout
    assert 'cardwright resume "my game.json"' in output
    output = cli("new", "my games/quest").stdout
    assert 'cardwright check "my games' in output and 'cardwright test "my games' in output
    scenario_file(tmp_path / "my market", "play grab")
    assert 'cardwright test "my market" --update' in cli("test", "my market").stdout
