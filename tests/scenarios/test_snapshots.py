"""Snapshots change exactly when play does."""

import re

import pytest

from cardwright.scenarios.testing import first_failure, record
from market import MARKET, edit, scenario_file
from support import cli, write

SCENARIOS = """
    scenarios of market

    scenario "A sale"
        given hand[1]: "Fig", "Apple"
        refuse sell Apple
        refuse steal Fig
        refuse Fig
        play sell Fig

    scenario "A whole game"
        seed 3
        option goal = 99
        autoplay
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "market.rules", MARKET)
    write(tmp_path, "scenarios/a.rules", SCENARIOS)
    record(tmp_path)
    return tmp_path


def whole_game(folder):
    return (folder / "scenarios/snapshots/a/a-whole-game.txt").read_text()


def moves(text):
    return re.findall(r"^Seat \d: (.*)", text, re.MULTILINE)


def test_a_transcript_tells_moves_events_and_results(tmp_path):
    steps = """
        force shuffle: "Fig", "Apple", "Pear", "Pear", "Net"
        given coins[1] = 4
        refuse sell Apple
        play sell Fig
    """
    (path,) = record(scenario_file(tmp_path, steps))
    story, chance = path.read_text().split("\n\nChance")
    assert story.splitlines() == [
        "Scenario: One",
        "Game: Market, 2 players, seed 1",
        "",
        "Set-up",
        "    Shuffled: deck",
        "    Apple, Fig: deck -> hand[1]",
        "    Pear, Pear: deck -> hand[2]",
        "Arranged",
        "    coins[1] = 4",
        "    Turn 1: seat 1",
        "    Scores: 4, 0",
        "Seat 1 tries: sell Apple",
        "    Refused: Apple is too cheap.",
        "Seat 1: sell Fig",
        "    Fig: hand[1] -> waste",
        "    Net: deck -> hand[1]",
        "    Shown: Fig (waste)",
        "    coins[1] = 7",
        "    Scores: 7, 0",
        "The game is over, won by seat 1.",
    ]
    assert 'shuffle 1 in setup: ["Fig", "Apple", "Pear", "Pear", "Net", ' in chance


def test_comments_layout_and_the_order_of_rules_change_nothing(folder):
    head, *blocks = MARKET.strip().split("\n\n")
    text = "\n\n# A comment\n".join([head, *reversed(blocks)]).replace("    ", "  ")
    lines = text.split("\n")
    rows = [place for place, line in enumerate(lines) if re.match(r" +\| [A-Z]", line)]
    lines[rows[0] : rows[-1] + 1] = reversed(lines[rows[0] : rows[-1] + 1])
    write(folder, "market.rules", "\n".join(lines))
    assert first_failure(folder) is None


def test_a_new_card_or_action_changes_nothing_until_it_comes_into_play(folder):
    edit(folder / "scenarios/a.rules", "autoplay", "autoplay 5 moves")
    assert cli("test", "--update").exit_code == 0
    before = whole_game(folder)
    edit(folder / "market.rules", "    | Apple", "    | Kiwi | 2 | 3 |\n    | Apple")
    edit(folder / "market.rules", "action drop", "action rest\n    stop\n\naction drop")
    assert cli("test", "--update").stdout == "2 scenarios passed.\n"
    assert whole_game(folder) == before
    (folder / "scenarios/snapshots/a/a-whole-game.txt").unlink()
    record(folder)
    assert whole_game(folder).split("Autoplay")[0] != before.split("Autoplay")[0]


def test_a_change_shows_at_the_first_step_that_it_affects(folder):
    edit(folder / "market.rules", "| Fig   | 3", "| Fig   | 4")
    result = cli("test", "-k", "sale")
    assert result.exit_code == 1
    assert re.search(r"Seat 1: sell Fig\n(.*\n)+  - +coins\[1\] = 3\n", result.stdout)
    assert "  +     coins[1] = 4" in result.stdout
    assert "accept it with: cardwright test -k sale --update" in result.stdout


def test_a_recorded_move_that_is_now_illegal_ends_the_transcript_until_update(folder):
    old = moves(whole_game(folder))
    place = next(n for n, move in enumerate(old) if n > 1 and move not in old[:n] and " " in move)
    verb, card = old[place].split()
    picked = "card" if verb == "drop" else "fruit"
    rules = (folder / "market.rules").read_text()
    line = re.search(rf"action {verb}\n.*\n", rules)[0]
    ban = f'    require {picked} is not "{card}" or turn_number < 3 else "Not now."\n'
    edit(folder / "market.rules", line, line + ban)
    report = cli("test", "-k", "whole").stdout
    assert re.search(rf"Seat \d: {old[place]}\n(  - .*\n)+  \+     Refused: Not now.\n", report)
    assert "1 snapshot changed" in cli("test", "--update").stdout
    new = moves(whole_game(folder))
    assert new[:place] == old[:place]
    assert new[place] != old[place]
    assert "The game is over" in whole_game(folder)
    assert first_failure(folder) is None


def test_a_game_that_now_lasts_longer_fails_and_then_plays_on(folder):
    old = moves(whole_game(folder))
    edit(folder / "market.rules", ">= 12", ">= 14")
    assert "The recorded moves end here" in first_failure(folder)
    cli("test", "--update")
    assert moves(whole_game(folder))[:-2] == old


def test_another_seed_is_another_game(folder):
    old = whole_game(folder)
    edit(folder / "scenarios/a.rules", "seed 3", "seed 4")
    cli("test", "--update")
    assert whole_game(folder).partition("Chance")[2][:200] != old.partition("Chance")[2][:200]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_elsewhere_give_the_same_result(folder, encoding):
    for path in [*folder.glob("scenarios/*.rules"), *folder.glob("scenarios/snapshots/a/*")]:
        path.write_bytes(path.read_text().rstrip().replace("\n", " \r\n").encode(encoding))
    assert cli("test").stdout == "2 scenarios passed.\n"


@pytest.mark.parametrize("data", [b"", b"\xff\xfe\x00", b"Scenario: A sale\nGame: Mar"])
def test_a_damaged_snapshot_fails_and_update_mends_it(folder, data):
    (folder / "scenarios/snapshots/a/a-sale.txt").write_bytes(data)
    result = cli("test")
    assert (result.exit_code, "a-sale.txt:" in result.stdout) == (1, True)
    assert cli("test", "--update").exit_code == 0
    assert first_failure(folder) is None


def test_update_removes_stale_snapshots_and_nothing_else(folder):
    notes = write(folder, "scenarios/snapshots/a/notes.txt", "Mine")
    write(folder, "scenarios/snapshots/gone/one.txt", "Scenario: One")
    edit(folder / "scenarios/a.rules", "A whole game", "A long game")
    edit(folder / "scenarios/a.rules", "play sell Fig", "play sell Apple")
    assert "2 snapshots without a scenario" in cli("test").stdout
    assert "2 snapshots removed" in cli("test", "--update").stdout
    kept = sorted(path.name for path in folder.glob("scenarios/snapshots/*/*"))
    assert kept == ["a-long-game.txt", "a-sale.txt", notes.name]


def test_a_file_that_does_not_parse_loses_no_snapshot(folder):
    edit(folder / "scenarios/a.rules", "autoplay", "autoplya")
    assert "1 scenario passed, 1 failed" in cli("test", "--update").stdout
    assert whole_game(folder)


def test_titles_and_names_stay_text(tmp_path):
    name = 'Zoë\'s \\"[red]\x1b[2J\\", Jr.'
    path = scenario_file(tmp_path, "seed 2\nautoplay", MARKET.replace("Melon", name))
    edit(path, '"One"', '"../../x::\x1b' + "é" * 200 + '"')
    (snapshot,) = record(tmp_path)
    assert snapshot.parent == tmp_path / "scenarios/snapshots/a"
    assert snapshot.name.isascii()
    assert "steal Zoë" in snapshot.read_text()
    assert "\x1b" not in snapshot.read_text()
    assert cli("test", tmp_path).exit_code == 0
