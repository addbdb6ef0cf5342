"""`cardwright new`."""

import re
import shlex
from pathlib import Path

import pytest

import cardwright
from cardwright.frontends.cli import new
from cardwright.scenarios.testing import first_failure
from support import cli, play_out, write


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def create(*arguments):
    """Runs `new`, and the `check` that it suggests. Its files must be tidy, and pass their test."""
    result = cli("new", *arguments)
    assert result.exit_code == 0, result.output
    checked = cli(*shlex.split(re.search(r"cardwright (check .*)", result.stdout)[1]))
    assert checked.output.endswith("no errors.\n")
    created = re.findall(r"Created (.*)", result.stdout)
    assert cli("fmt", "--check", *created[:2]).exit_code == 0
    assert [*Path(created[2]).iterdir()]
    assert first_failure(Path(created[1]).parent) is None
    return created


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def test_a_new_game_plays_to_its_end_with_any_number_of_players():
    assert create("quest")[:2] == ["quest/quest.rules", "quest/scenarios/quest.rules"]
    for players in (2, 3, 4):
        state = play_out(cardwright.load("quest", players).start(players))
        assert state.turn == 6 * players
        assert max(state.result.scores.values()) > 0


def test_the_new_scenario_fails_when_its_rule_changes():
    rules = Path(create("quest")[0])
    rules.write_text(rules.read_text().replace(">= treasure.danger", "> treasure.danger"))
    assert first_failure(Path("quest"))


@pytest.mark.parametrize(
    ("typed", "folder", "title"),
    [
        ("Lost Gold", "lost_gold", "Lost Gold"),
        ("games/lost-gold.rules", "games/lost_gold", "Lost gold"),
        ("Zoë", "zoë", "Zoë"),
        ("drawing", "drawing", "Drawing"),
        ("game", "game", "Game"),
    ],
)
def test_a_name_is_taken_as_people_type_it(typed, folder, title):
    create(typed)
    assert cardwright.load(folder).name == title


@pytest.mark.parametrize("game", ["cardtropolis", "capek", "hearts", "kuhn_poker"])
def test_a_new_variant_changes_nothing_until_its_examples_are_tried(game):
    rules = Path(create("house", "--of", game)[0])
    base = cardwright.load(game).cards
    assert (rules, cardwright.load(rules).cards) == (Path("house.rules"), base)
    rules.write_text(re.sub(r"# (?=card |change )", "", rules.read_text()))
    tried = cardwright.load(game, variants=[rules])
    assert tried.cards.keys() - base.keys() == ({"My Card"} if "AS" not in base else set())
    assert not tried.warnings


def test_a_variant_of_ones_own_game_is_found_by_its_name():
    create("quest")
    assert create("hard", "--of", "quest")[0] == "quest/variants/hard.rules"
    assert cardwright.load("quest", variants=["hard"]).variants == ("hard",)


def test_a_game_whose_file_name_is_no_word_can_have_a_variant():
    text = Path(create("quest")[0]).read_text()
    create("hard", "--of", write("old", "My game 2.rules", text))
    assert cardwright.load("old/My game 2.rules", variants=["hard"]).variants == ("hard",)


@pytest.mark.parametrize(
    ("existing", "arguments"),
    [
        ("quest/quest.rules", ["quest"]),
        ("quest", ["quest"]),
        ("quest/scenarios", ["quest"]),
        ("house.rules", ["house", "--of", "hearts"]),
        ("scenarios/house.rules", ["house", "--of", "hearts"]),
        ("scenarios/snapshots/house/mine.txt", ["house", "--of", "hearts"]),
    ],
)
def test_nothing_is_ever_overwritten(existing, arguments):
    write(".", existing, "mine")
    before = everything()
    result = cli("new", *arguments)
    assert (result.exit_code, everything()) == (1, before)
    assert "exists" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["7 wonders"], 2, "start with a letter"),
        (["."], 2, "start with a letter"),
        (['a"b'], 2, "start with a letter"),
        (["x" * 300], 1, "too long"),
        (["house", "--of", "heart"], 1, 'did you mean "hearts"'),
        (["house", "--of", "old.rules"], 2, 'build on it with "use old"'),
        (["house", "--of", "faulty.rules"], 1, "faulty.rules:5:"),
    ],
)
def test_a_refusal_names_its_cause_and_creates_nothing(arguments, status, cause):
    write(".", "old.rules", "variant old of hearts\n")
    faulty = 'game A\n players 1\nvariable x = 0\nplay\n say "{1 / x}"\n'
    write(".", "faulty.rules", faulty)
    before = everything()
    result = cli("new", *arguments)
    assert (result.exit_code, everything()) == (status, before)
    assert cause in result.stderr


def test_a_full_disk_leaves_nothing_behind(monkeypatch):
    def full(path):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(new, "record", full)
    assert "No space left" in cli("new", "games/quest").stderr
    assert not everything()
