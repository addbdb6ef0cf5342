"""`cardwright check` and `cardwright list`. The messages themselves are in tests/messages."""

import json
import re

import pytest

import cardwright
from cardwright.project.bundled import bundled_variants
from support import GAMES, cli, write

FAULTY = 'variant v of capek\ncard "Nut": Component\nremove zone "日本\x07", \nremove zone trsah\n'


def test_a_sound_game_gets_one_line_on_standard_output():
    done = cli("check", "hearts")
    assert (done.exit_code, done.stdout, done.stderr) == (0, "Hearts: 52 cards, no errors.\n", "")
    assert json.loads(cli("check", "hearts", "--json").stdout) == {"ok": True, "diagnostics": []}


def test_findings_go_to_standard_error_as_the_exception_prints_them(tmp_path):
    path = write(tmp_path, "v.rules", FAULTY)
    with pytest.raises(cardwright.RulebookError) as caught:
        cardwright.load(path)
    done = cli("check", path)
    assert (done.exit_code, done.stdout) == (1, "")
    assert done.stderr == f"{caught.value}\n\n2 errors, 1 warning.\n"


def test_json_gives_the_same_findings_with_their_extents(tmp_path):
    done = cli("check", write(tmp_path, "v.rules", FAULTY), "--json")
    report, lines = json.loads(done.stdout), FAULTY.split("\n")
    assert (done.exit_code, done.stderr, report["ok"]) == (1, "", False)
    assert [
        (each["severity"], lines[each["line"] - 1][each["column"] - 1 : each["end_column"] - 1])
        for each in report["diagnostics"]
    ] == [("warning", '"Nut"'), ("error", ","), ("error", "trsah")]


def test_the_pointer_allows_for_wide_letters_and_spelled_out_codes(tmp_path):
    said = cli("check", write(tmp_path, "v.rules", FAULTY)).stderr.splitlines()
    at = next(number for number, line in enumerate(said) if "日本" in line)
    assert said[at + 1].index("^") == said[at].index(",") + len("日本")


def test_list_shows_every_game_with_its_players_and_under_it_its_variants():
    said = cli("list").stdout
    expected = [name for game in GAMES for name in (game, *bundled_variants(game))]
    assert re.findall(r"^ {0,2}(\w+) ", said, re.MULTILINE) == expected
    assert re.search(r"^capek +2 to 4 players\. \w", said, re.MULTILINE)
    assert re.search(r"^hearts +4 players\. \w", said, re.MULTILINE)
    assert max(map(len, said.splitlines())) < 80


def test_help_is_a_command_too():
    assert cli("help").stdout == cli("--help").stdout
    assert cli("help", "check").stdout == cli("check", "--help").stdout
