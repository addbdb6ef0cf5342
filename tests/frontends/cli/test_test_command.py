"""`cardwright test`, its coverage report, and the pytest plugin behind it."""

import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from cardwright.scenarios.file_kind import belongs_to_a_game
from cardwright.scenarios.testing import record
from market import MARKET, edit, scenario_file
from support import cli, write


@pytest.fixture(autouse=True)
def _in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pytest_run(*arguments):
    clean = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=clean, check=False)


def test_a_missing_snapshot_fails_and_says_how_to_record_it(tmp_path):
    scenario_file(tmp_path, "play grab")
    result = cli("test")
    assert result.exit_code == 1
    assert "record it with: cardwright test --update" in result.stdout
    assert cli("test", "--update").stdout == "1 scenario passed. 1 snapshot recorded.\n"
    for path in (".", "scenarios", "scenarios/a.rules", "market.rules"):
        assert cli("test", path).stdout == "1 scenario passed.\n"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere"], "no file or folder"),
        (["empty"], "no scenarios in"),
        (["-k", "zebra"], 'no scenario has "zebra"'),
    ],
)
def test_testing_nothing_is_a_failure(tmp_path, arguments, words):
    scenario_file(tmp_path, "play grab")
    (tmp_path / "empty").mkdir()
    result = cli("test", *arguments)
    assert (result.exit_code, words in result.stderr) == (1, True)


def test_a_scenario_file_that_cannot_be_read_is_not_passed_over(tmp_path):
    write(tmp_path, "a.rules", "scenarios of market\0")
    assert "a.rules:1:1: error: this file is not plain text" in cli("test").stdout


def test_a_faulty_rulebook_is_reported_once(tmp_path):
    path = scenario_file(tmp_path, "play grab", MARKET.replace("shuffle deck", "shuffle dek"))
    edit(path, "scenario ", 'scenario "Two"\n    autoplay\nscenario ')
    output = cli("test").stdout
    assert output.startswith("market.rules:")
    assert output.count("error:") == 1
    assert output.endswith("0 scenarios passed, 2 failed.\n")


def test_no_python_and_no_pytest_settings_are_loaded_from_the_folder(tmp_path):
    record(scenario_file(tmp_path, "play grab"))
    trace = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    for folder in (tmp_path, tmp_path / "scenarios"):
        for name in ("conftest", "__init__", "test_it", "extra", "syrupy", "sitecustomize"):
            write(folder, f"{name}.py", trace)
        for name in ("pytest.ini", "tox.ini"):
            write(folder, name, "[pytest]\npythonpath = .\naddopts = -p extra --collect-only\n")
        write(folder, "pyproject.toml", '[tool.pytest.ini_options]\naddopts = "-p extra"\n')
        write(folder, "extra-1.dist-info/entry_points.txt", "[pytest11]\nextra = extra\n")
    before = sorted(tmp_path.rglob("*"))
    command = [os.path.join(os.path.dirname(sys.executable), "cardwright"), "test"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.stdout, result.stderr) == ("1 scenario passed.\n", "")
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("link", ["snapshots", "snapshots/a"])
def test_snapshots_are_not_written_through_a_link(tmp_path, link):
    scenario_file(tmp_path / "game", "play grab")
    (outside := tmp_path / "outside").mkdir()
    (place := tmp_path / "game/scenarios" / link).parent.mkdir(exist_ok=True)
    place.symlink_to(outside)
    result = cli("test", "game", "--update")
    assert (result.exit_code, "behind a link" in result.stdout) == (1, True)
    assert not [*outside.iterdir()]


def test_a_snapshot_that_cannot_be_written_gets_a_message(tmp_path):
    scenario_file(tmp_path, "play grab")
    write(tmp_path, "scenarios/snapshots", "a file, not a folder")
    result = cli("test", "--update")
    assert (result.exit_code, "cannot be written" in result.stdout) == (1, True)


def test_a_variant_file_can_be_the_game_or_a_setting(tmp_path):
    scenario_file(tmp_path, "variants quick\nexpect goal is 1")
    write(tmp_path, "variants/quick.rules", "variant quick of market\nchange option goal = 1\n")
    text = 'scenarios of quick\nscenario "Two"\n    expect goal is 1\n'
    write(tmp_path, "scenarios/b.rules", text)
    assert cli("test", "--update").stdout.startswith("2 scenarios passed.")


def test_plain_pytest_selects_records_and_writes_junit(tmp_path):
    path = scenario_file(tmp_path, "play grab")
    edit(path, "scenario ", 'scenario "A slip"\n    expect coins[1] is 1\nscenario ')
    assert pytest_run("-k", "not slip", "--snapshot-update").returncode == 0
    result = pytest_run("--junitxml", "out.xml")
    assert "1 failed, 1 passed" in result.stdout
    assert "warning" not in result.stdout
    cases = {case.get("name"): case for case in ElementTree.parse("out.xml").iter("testcase")}
    assert not [*cases["One"]]
    assert "found: coins[1] is 0" in cases["A slip"].find("failure").text


def test_the_plugin_stays_out_of_other_projects(tmp_path):
    write(tmp_path, "99-usb.rules", 'SUBSYSTEM=="usb", MODE="0666"\n')
    for folder in ("ids", "scenarios"):
        write(tmp_path / folder, "large.rules", 'alert tcp (msg:"scenario 7";)\n' * 100_000)
        write(tmp_path / folder, "own.rules", 'Scenarios of the login page\nscenario "Log in"\n')
    check = "assert not {'lark', 'cardwright.game', 'cardwright.diagnostics'} & {*sys.modules}"
    write(tmp_path, "test_it.py", f"import sys\ndef test_light():\n    {check}\n")
    assert " 1 passed in " in pytest_run().stdout


def test_a_scenario_file_with_a_slip_in_its_heading_still_fails_in_pytest(tmp_path):
    record(path := scenario_file(tmp_path, "play grab"))
    write(path.parent, "slip.rules", path.read_text().replace("scenarios of", "senarios of"))
    assert "1 failed, 1 passed" in pytest_run().stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_plugin_knows_its_files_with_or_without_a_heading(tmp_path, encoding):
    write(tmp_path / "market", "market.rules", MARKET)
    steps = '\r\nscenario "One"\r\n    play grab\r\n'
    for folder, heading in (
        ("market/scenarios/deep", ""),
        ("a", "Scenarios of market  # mine"),
        ("b", "scenarios of “my games/market”"),
    ):
        path = write(tmp_path / folder, "one.rules", "")
        path.write_bytes((heading + steps).encode(encoding))
        assert belongs_to_a_game(path)


def test_snapshots_are_compared_without_syrupy_too(tmp_path):
    record(path := scenario_file(tmp_path, "play grab"))
    edit(path, "scenario ", 'scenario "Not recorded"\n    play grab\nscenario ')
    output = pytest_run("-p", "no:syrupy").stdout
    assert "1 failed, 1 passed" in output and "record it with: cardwright test --update" in output


def test_a_projects_own_snapshot_fixture_is_left_to_its_own_tests(tmp_path):
    scenario_file(tmp_path, "play grab")
    write(tmp_path, "conftest.py", "import pytest\n@pytest.fixture\ndef snapshot():\n    return 7")
    write(tmp_path, "test_it.py", "def test_own(snapshot):\n    assert snapshot == 7\n")
    assert " 2 passed in " in pytest_run("--snapshot-update").stdout
    assert cli("test").stdout == "1 scenario passed.\n"


def test_a_read_only_snapshot_is_not_replaced(tmp_path):
    [snapshot] = record(scenario_file(tmp_path, "play grab"))
    snapshot.write_text(old := snapshot.read_text().replace("grab", "grub"))
    snapshot.chmod(0o444)
    result = cli("test", "--update")
    assert (result.exit_code, "read-only" in result.stdout, snapshot.read_text()) == (1, True, old)


EVERY_KIND = """
game Kinds
    players 2
zone deck: open pile
zone table: open
variable n = 0
type Thing
card "Used": Thing in deck
card "Idle": Thing in deck
    effect strike
        add 1 to n
effect ask()
    choose card from deck
define double(x)
    if x > 9 then answer 9
    answer 2 * x
before ask if n > 50
    cancel
forbid n > 99 because "Too many."
play
    repeat
        turn of 1
            act
        if n > 0 then stop repeating
    if 1 > 2 then say "Folded away."
    run "Idle".strike
    stop
action go
    require n is 0 else "Once."
    let twice = double(n)
    ask()
    may "look"
        reveal "Used"
    else
        ask()
    each player in seats secretly chooses bid from 1 to 2
        add bid to n
    together
        move "Used" to table
    if n > 50 then act
    if n > 50 then choose other from deck
    if n > 50 then ask()
    if n > 50 then end the game
    if n > 50 then abandon the action
    if n > 50 then stop
    repeat 2 times
        if n > 50 then stop repeating
        choose number from 1 to 2
action wait
    require n is 0 else "Once."
"""


def missed(output):
    return [line.split(": ", 1)[1] for line in output.splitlines() if ".rules:" in line]


def test_coverage_lists_just_what_was_not_reached(tmp_path):
    steps = "play go\nplay choose Used\nplay yes\nplay choose 1\nplay choose 1\nplay choose 1"
    scenario_file(tmp_path, steps, EVERY_KIND)
    write(tmp_path, "variants/spare.rules", "variant spare of market\n")
    output = cli("test", "--update", "--coverage").stdout
    assert missed(output) == [
        "this card is never used: Idle",
        "this line never runs: add 1 to n",
        "this line never runs: answer 9",
        "this line never runs: cancel",
        'this refusal never refuses: forbid n > 99 because "Too many."',
        "this line never runs: stop repeating",
        'this line never runs: say "Folded away."',
        'this line never runs: run "Idle".strike',
        "this line never runs: stop",
        'this refusal never refuses: require n is 0 else "Once."',
        "this line never runs: ask()",
        "this line never runs: act",
        "this line never runs: choose other from deck",
        "this line never runs: ask()",
        "this line never runs: end the game",
        "this line never runs: abandon the action",
        "this line never runs: stop",
        "this line never runs: stop repeating",
        "this action is never played: wait",
        'this refusal never refuses: require n is 0 else "Once."',
        "no scenario uses this file",
    ]
    assert "market.rules:8: this card" in output


def test_full_coverage_needs_each_refusal_to_refuse(tmp_path):
    game = """
        game Tiny
            players 1
        variable n = 0
        forbid n > 1 because "Too many."
        play
            seat(1) acts
            seat(1) acts
        action up
            require n >= 0 else "Sunk."
            add 1 to n
        action rest
            stop
    """
    steps = "refuse up\ngiven n = 0\nplay up\nplay rest"
    scenario_file(tmp_path, "play up", game)
    output = cli("test", "--update", "--coverage").stdout
    assert "Rule coverage: 50% (3 of 4 lines, 0 of 2 refusals, 1 of 2 actions)." in output
    scenario_file(tmp_path, f"given n = -1\nrefuse up\ngiven n = 1\n{steps}", game)
    assert "Rule coverage: 100%" in cli("test", "--update", "--coverage").stdout


def test_every_kind_of_line_can_be_covered(tmp_path):
    game = EVERY_KIND.replace("1 > 2", "2 > 1").replace("if n > 50", "if n is {}")
    game = game.format(60, *range(51, 58)).replace("require n is 0", "require n is not 5")
    write(tmp_path, "market.rules", game)
    opening = "play go\n    play choose Used\n    play no\n    play choose Used\n    play choose 1"
    scenarios = [
        f"{opening}\n    given n = {n - 2}\n    play choose 1\n    autoplay" for n in range(51, 58)
    ]
    scenarios += [
        "given n = 5\n    autoplay",
        "given n = 60\n    play go\n    play yes",
        f"{opening}\n    given n = 99\n    play choose 1",
        "play wait\n    given n = 6",
    ]
    text = "".join(f'scenario "{n}"\n    {steps}\n' for n, steps in enumerate(scenarios))
    write(tmp_path, "scenarios/a.rules", f"scenarios of market\n{text}")
    output = cli("test", "--update", "--coverage").stdout
    assert [line for line in missed(output) if "line never" in line] == []
    assert "failed" not in output
