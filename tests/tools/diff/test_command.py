"""How the two sides are named, and what the command does with bad input."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cardwright.tools.diff import report, survey
from support import cli, write

HOUSE = 'variant house of old\n\nchange card "Knight": power 3\n'
FEW = ("--games", 6, "--players", 2)
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def commit():
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    for command in (("init",), ("add", "."), (*author, "commit", "--no-gpg-sign", "-m", "Rules")):
        subprocess.run(["git", *command], check=True, capture_output=True)


@pytest.mark.parametrize(
    "arguments",
    [("old.rules", "variants/house.rules"), ("old", "house"), ("old", "--variant", "house")],
)
def test_a_game_is_compared_with_its_variant(desk, arguments):
    write("variants", "house.rules", HOUSE)
    output = cli("diff", *arguments, *FEW, "--scenarios", "scenarios/house.rules").stdout
    assert "From card Knight: power 4 -> 3 (variants/house.rules:3)" in output
    assert desk.verdicts("scenarios/house.rules") == [(False, True)]


def test_with_one_game_a_setting_is_the_change(desk):
    output = cli("diff", "old", "--set", "hand_size=3", *FEW, "--scenarios", "found.rules").stdout
    assert "From option hand_size: 2 -> 3" in output
    assert set(desk.verdicts("found.rules")) == {(False, True)}


def test_with_two_games_a_setting_applies_to_both(desk):
    desk.edit("deal(hand_size)", "deal(hand_size + 1)")
    output = desk.diff("--set", "hand_size=4").stdout
    assert "old: hand[1] holds 4 cards" in output and "new: hand[1] holds 5 cards" in output


def test_one_game_alone_is_wrong_usage(desk):
    result = cli("diff", "old.rules")
    assert result.exit_code == 2 and "give a second game" in result.stderr


@needs_git
def test_a_revision_is_compared_with_the_working_copy_tables_and_all(desk):
    rows = Path("new.rules").read_text().split("cards Town in towns")[1].split("\n\n")[0]
    desk.edit(rows, ' from "data/towns.csv"')
    write("my game/data", "towns.csv", "name,power\nHamlet,2\nCastle,4\n")
    shutil.move("new.rules", "my game/new.rules")
    commit()
    write("my game/data", "towns.csv", "name,power\nHamlet,1\nCastle,4\n")
    output = cli("diff", "HEAD", "my game/new.rules", *FEW).stdout
    assert "From card Hamlet: power 2 -> 1 (my game/data/towns.csv:2)" in output
    assert "by HEAD:my game/new.rules:" in output


@needs_git
def test_a_variant_is_read_at_the_revision_too(desk):
    write("variants", "house.rules", HOUSE)
    commit()
    desk.edit("power 3", "power 2", "variants/house.rules")
    for arguments in (("variants/house.rules",), ("old", "--variant", "house")):
        assert "card Knight: power 3 -> 2" in cli("diff", "HEAD", *arguments, *FEW).stdout


@needs_git
def test_a_fault_in_a_revision_is_placed_in_it(desk):
    desk.edit("town to me.loot", "town to me.lot")
    commit()
    desk.edit("me.lot", "me.loot")
    result = cli("diff", "HEAD", "new.rules")
    assert result.exit_code == 1
    assert result.stderr.startswith(f"HEAD:./{desk.place('town to me.loot')}:")


@needs_git
def test_a_missing_revision_or_file_is_named(desk):
    commit()
    shutil.copy("new.rules", "later.rules")
    assert (
        "later.rules:1:1: error: this file is not in HEAD"
        in cli("diff", "HEAD", "later.rules").stderr
    )
    result = cli("diff", "HEAD~9", "new.rules")
    assert result.exit_code == 1 and "no such game or git revision" in result.stderr


KNIGHT = "card Knight: power 4 -> 3"


def weaken(desk, name):
    desk.edit("| Knight | 4", "| Knight | 3", name)


@needs_git
@pytest.mark.parametrize("absolute", [False, True])
def test_a_revision_is_found_from_a_git_hook(desk, monkeypatch, absolute):
    Path("games").mkdir()
    shutil.move("new.rules", "games")
    commit()
    weaken(desk, "games/new.rules")
    monkeypatch.setenv("GIT_DIR", os.path.abspath(".git") if absolute else ".git")
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/index")
    assert KNIGHT in cli("diff", "HEAD", "games/new.rules", *FEW).stdout
    monkeypatch.chdir("games")
    assert KNIGHT in cli("diff", "HEAD", "new.rules", *FEW).stdout


@needs_git
def test_a_repository_that_only_the_environment_names_is_used(desk, monkeypatch, tmp_path_factory):
    monkeypatch.setenv("GIT_DIR", str(tmp_path_factory.mktemp("store")))
    monkeypatch.setenv("GIT_WORK_TREE", ".")
    commit()
    weaken(desk, "new.rules")
    assert KNIGHT in cli("diff", "HEAD", "new.rules", *FEW).stdout


def test_a_missing_git_is_named_but_not_for_a_mistyped_file(desk, monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = cli("diff", "HEAD", "new.rules")
    assert result.exit_code == 1 and "git is not installed" in result.stderr
    assert "no such game" in cli("diff", "odl.rules", "new.rules").stderr
    assert 'did you mean "hearts"' in cli("diff", "haerts", "new.rules").stderr


@needs_git
def test_gits_own_reason_is_given(desk, monkeypatch, tmp_path):
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    assert "not a git repository" in cli("diff", "HEAD", "new.rules").stderr
    commit()
    blob = subprocess.check_output(["git", "rev-parse", "HEAD:new.rules"], text=True).strip()
    Path(".git/objects", blob[:2], blob[2:]).unlink()
    assert "has lost its copy of new.rules" in cli("diff", "HEAD", "new.rules").stderr
    Path(".git/config").write_text("[core")
    result = cli("diff", "HEAD", "new.rules")
    assert result.exit_code == 1 and "bad config line" in result.stderr


@needs_git
@pytest.mark.parametrize(
    ("link", "target", "named"),
    [
        ("towns.csv", "data/2024.csv", "towns.csv"),
        ("towns.csv", "{top}/data/2024.csv", "towns.csv"),
        ("tables", "data", "tables/2024.csv"),
    ],
)
def test_a_linked_file_is_read_at_the_revision(desk, tmp_path, link, target, named):
    rows = Path("new.rules").read_text().split("cards Town in towns")[1].split("\n\n")[0]
    desk.edit(rows, f' from "{named}"')
    write("data", "2024.csv", "name,power\nHamlet,2\nCastle,4\n")
    Path(link).symlink_to(target.format(top=tmp_path))
    commit()
    desk.edit("Hamlet,2", "Hamlet,1", "data/2024.csv")
    assert "card Hamlet: power 2 -> 1" in cli("diff", "HEAD", "new.rules", *FEW).stdout


@needs_git
def test_a_link_leads_where_it_led_at_the_revision(desk):
    weaken(desk, "new.rules")
    Path("current.rules").symlink_to("old.rules")
    commit()
    Path("current.rules").unlink()
    Path("current.rules").symlink_to("new.rules")
    assert KNIGHT in cli("diff", "HEAD", "current.rules", *FEW).stdout
    # This link is in no revision, so its target's history counts.
    Path("later.rules").symlink_to("old.rules")
    weaken(desk, "old.rules")
    assert KNIGHT in cli("diff", "HEAD", "later.rules", *FEW).stdout


@pytest.mark.parametrize("name", ["old.rules", "new.rules"])
def test_a_faulty_side_gets_its_diagnostic(desk, name):
    desk.edit("town to me.loot", "town to me.lot", name)
    result = desk.diff()
    assert result.exit_code == 1 and not result.stdout
    assert result.stderr.startswith(desk.place("me.lot", name))


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ("old.rules", "exists already"),
        ("a.txt", "end in .rules"),
        ("far/a.rules", "could not read"),
    ],
)
def test_a_bad_place_for_scenarios_is_refused_before_any_play(desk, target, words):
    before = Path("old.rules").read_bytes()
    result = desk.diff("--scenarios", target)
    assert result.exit_code == 1 and words in result.stderr and not result.stdout
    assert Path("old.rules").read_bytes() == before


def test_odd_card_names_stay_text_and_survive_in_a_scenario(desk):
    for name, power in (("old.rules", 4), ("new.rules", 3)):
        card = f'card "Zoë\'s \\"Ace\\", Jr. #x \x1b[31m": Raider in deck, power {power}'
        desk.add(card, name)
    result = desk.diff("--scenarios", "found.rules")
    assert 'Zoë\'s "Ace", Jr. #x \\x1b[31m' in result.stdout
    assert set(desk.verdicts("found.rules")) == {(False, True)}


def test_a_long_list_of_differences_ends_in_brief(desk, monkeypatch):
    monkeypatch.setattr(report, "IN_FULL", 1)
    desk.edit("Port   | 3", "Port   | 4")
    lines = desk.diff().stdout.splitlines()
    assert sum("For example" in line for line in lines) == 1
    assert any(x.startswith("2. Another score, in ") and "Port: power 3 -> 4" in x for x in lines)


def test_the_default_run_stops_at_its_budget(desk, monkeypatch):
    monkeypatch.setattr(survey, "WORK", 1)
    assert "Played 2 games in step, with 2 or 3 players" in cli("diff", "old", "new").stdout


def test_a_run_is_repeatable_whatever_the_hashing_and_another_seed_plays_other_games(desk):
    desk.edit("Port   | 3", "Port   | 4")
    desk.edit("| Knight", "| Giant | 9 | 1 |\n    | Knight")
    command = [sys.executable, "-m", "cardwright", "diff", "old", "new", *map(str, FEW)]
    first, second = (
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}, text=True)
        for seed in "12"
    )
    assert first == second == desk.diff(games=6).stdout != desk.diff("--seed", 99, games=6).stdout
