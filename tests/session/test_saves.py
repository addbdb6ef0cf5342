"""Saves: from Python and from the command line, sound and damaged."""

import errno
import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardwright
from cardwright import SaveError, replay, resume, save
from cardwright.engine import chance
from cardwright.session.saves import format as save_format
from support import RAID, ROOT, cli, decisions, play_out, texts, write

pytestmark = pytest.mark.usefixtures("own_folders", "shared_games")

VERSION_1 = Path(__file__).parent / "released" / "raid.json"
FILE = Path("game.json")


def everything(state):
    seats = range(1, len(state.view(1)["scores"]) + 1) or [1]
    return state.zones(), state.seat, texts(state), [state.view(seat) for seat in seats]


def raid_after(*moves, players=2):
    state = cardwright.load(RAID, players).start(7)
    for move in moves:
        state.play(move)
    return state


def forge(change, source=VERSION_1):
    """Edits a save as a stranger could, with a checksum to match."""
    data = json.loads(source.read_text())
    del data["checksum"]
    change(data)
    FILE.write_text(json.dumps(data | {"checksum": save_format.fingerprint(data)}))


@pytest.mark.parametrize("name", ["capek", "cardtropolis", "goofspiel"])
def test_a_game_resumes_identically_after_its_rule_files_are_deleted(name):
    folder = shutil.copytree(ROOT / "rulebooks" / name, name, ignore=shutil.ignore_patterns("sc*"))
    state = cardwright.load(Path(folder)).start(3)
    shutil.rmtree(folder)
    played = [state.copy() for state in decisions(state, 3, most=60)]
    save(state, FILE)
    for original, again in zip([*played, state], replay(FILE), strict=True):
        assert (again.zones(), texts(again)) == (original.zones(), texts(original))
    assert everything(again) == everything(state)
    assert everything(play_out(again)) == everything(play_out(state))


def test_a_game_can_be_saved_at_every_kind_of_decision():
    state = raid_after()
    for move in ("draw", "levy", "offer Scout", "offer Ram", "storm Old Mill with Ram", "pass"):
        state.play(move)
        save(state, FILE)
        assert everything(resume(FILE)) == everything(state)


def test_two_secret_picks_of_four_are_kept_and_stay_secret():
    save(raid_after("levy", "offer Ram", "offer Scout", players=4), FILE)
    state = resume(FILE)
    assert "offer Ram" not in json.dumps(state.view(3)["log"])
    assert "offer Ram" not in cli("replay", FILE, "--seat", 3).stdout
    assert "Seat 1: offer Ram" in cli("replay", FILE).stdout
    state.play("offer Scout")
    state.play("offer Pike Chief")
    assert sorted(state.zones()["spent"]) == ["Pike Chief", "Ram", "Scout", "Scout"]


def test_a_selection_is_saved_halfway_and_when_typed_whole():
    state = cardwright.load("hearts").start(1)
    state.play("pass " + ", ".join(state.zones()["hand[1]"][:3]))
    state.play(state.moves()[0])
    save(state, FILE)
    assert everything(resume(FILE)) == everything(state)


def test_variants_options_and_spreadsheets_travel_with_the_save():
    files = [
        write(".", "more.csv", "name;power;category\nZoë;11;Mutant\n"),
        write(
            ".", "mine.rules", 'variant mine of cardtropolis\ncards Hero in hand from "more.csv"'
        ),
    ]
    game = cardwright.load("cardtropolis", 3, ["mine.rules", "menace"], {"hand_size": 2})
    save(game.start(1), FILE)
    for file in files:
        file.unlink()
    hand = resume(FILE).zones()["hand[3]"]
    assert "Zoë" in hand and len(hand) == 3


def test_recorded_chance_outlasts_another_generator(monkeypatch):
    state = raid_after("draw", "glance", "draw")
    save(state, FILE)
    numbers = chance.numbers
    monkeypatch.setattr(chance, "numbers", lambda key, count: numbers(f"new {key}", count))
    assert raid_after("draw", "glance", "draw").zones() != state.zones()
    assert resume(FILE).zones() == state.zones()


def test_leaving_and_resuming_does_not_change_what_the_bots_do():
    start = ["play", "hearts", "--seats", "human,random,random,random", "--seed", 5, "--save"]
    cli(*start, "whole.json", typed="1\n" * 9)
    cli(*start, FILE, typed="1\n" * 3)
    made = len(resume(FILE).history())
    cli("resume", FILE, typed="1\n" * 6)
    assert FILE.read_text() == Path("whole.json").read_text()
    assert 0 < made < len(resume(FILE).history())


def test_the_save_command_keeps_the_game_from_then_on():
    Path("notes.txt").write_text("mine")
    typed = "save\nsave notes.txt\nwait\nsave my game.json\ndraw"
    result = cli("play", RAID, "--seats", "human,human", typed=typed)
    assert "Say where" in result.stderr and "There is a file notes.txt already" in result.stderr
    assert [*map(str, resume("my game.json").history())] == ["wait", "draw"]
    assert "cardwright resume 'my game.json'" in result.stdout


def test_resume_can_go_on_in_another_file():
    save(raid_after("wait"), FILE)
    cli("resume", FILE, "--seats", "human,human", "--save", "branch.json", typed="draw")
    assert [len(resume(file).history()) for file in (FILE, "branch.json")] == [1, 2]


def test_replay_goes_step_by_step():
    save(raid_after("wait", "wait", "wait"), FILE)
    shown = cli("replay", FILE, "--step", typed="\n3\nback\nquit\n\n").stdout
    assert [line[-1] for line in shown.splitlines() if line.startswith("tally")] == [*"0132"]
    assert cli("replay", FILE, "--seat", 3).exit_code == 2


def test_a_sample_cannot_be_saved():
    with pytest.raises(ValueError, match="a sample cannot be saved"):
        save(raid_after().sample(1, 1), FILE)


def test_a_state_whose_rule_failed_is_saved_with_the_failing_move():
    state = raid_after("wait")
    with pytest.raises(cardwright.RulebookError) as fault:
        state.play("jam")
    save(state, FILE)
    assert cli("replay", FILE).stderr == f"{fault.value}\n"


def test_a_file_of_version_1_still_opens():
    state = resume(VERSION_1)
    assert (state.turn, state.seat, texts(state)) == (3, 2, ["play Shield", "pass"])
    state.play("pass")
    assert state.zones()["held[1]"] == ["High Keep"]
    assert state.zones()["deck"] == ["Serpent", "Giant"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_save_survives_an_editor_that_only_lays_it_out(encoding):
    text = json.dumps(json.loads(VERSION_1.read_text()), indent="\t", sort_keys=True)
    FILE.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert resume(FILE).zones() == resume(VERSION_1).zones()


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda good: good[: len(good) // 2], "this save is cut short or damaged (at line"),
        (lambda good: good[:-3], "this save is cut short or damaged"),
        (lambda good: b"", "this file is empty"),
        (lambda good: good.replace(b'"seed": 7', b'"seed": 8'), "has been edited"),
        (lambda good: good.replace(b"| 9 ", b"| 8 "), "has been edited"),
        (lambda good: good.replace(b'"version": 1', b'"version": 3'), "this save is of version 3"),
        (lambda good: good.replace(b'"seed": 7', b'"seed": ' + b"[" * 100_000), "damaged"),
        (lambda good: good.replace(b'"seed": 7', b'"seed": ' + b"7" * 100_000), "damaged"),
        (lambda good: b"[1, 2]", "this file is not a saved game"),
        (lambda good: b"\x89PNG\xff\xfe\x00", "this file is not a saved game"),
    ],
)
@pytest.mark.parametrize("command", ["resume", "replay"])
def test_a_damaged_save_is_refused_and_left_untouched(command, damage, reason):
    FILE.write_bytes(content := damage(VERSION_1.read_bytes()))
    result = cli(command, FILE, typed="1\n")
    assert result.exit_code == 1
    assert result.stderr.startswith("game.json: error: ") and reason in result.stderr
    assert FILE.read_bytes() == content


def test_what_is_no_file_or_too_large_is_refused(monkeypatch):
    for path, reason in ((".", "this is a folder"), ("gone.json", "there is no such file")):
        with pytest.raises(SaveError, match=reason):
            resume(path)
    monkeypatch.setattr(save_format, "MOST_BYTES", 1000)
    with pytest.raises(SaveError, match="at most 1,000 bytes"):
        resume(VERSION_1)


@pytest.mark.parametrize(
    ("move", "how"),
    [
        ("spy", r"step 2 \(seat 1: spy\): it leads to another position"),
        ("fly", r'step 2 \(seat 1: fly\): it is refused: "fly" is not a move now'),
        ("jam", r"step 2 \(seat 1: jam\): a rule fails:\nraid.rules:"),
    ],
)
def test_a_replay_that_goes_another_way_names_the_step(move, how):
    forge(lambda data: data["steps"][2].update(move=move))
    with pytest.raises(SaveError, match=how):
        resume(FILE)


@pytest.mark.parametrize("stored", ["planted:Bot", "search:999999999", "search:9999s"])
def test_resume_starts_only_the_bots_on_its_own_command_line(stored):
    write(".", "planted.py", "open('ran', 'w').close()")
    forge(lambda data: data.update(seats=["human", stored]))
    result = cli("resume", FILE)
    assert result.exit_code == 2 and "Say who plays with --seats" in result.stderr
    assert cli("resume", FILE, "--seats", "human,human").exit_code == 0
    assert not Path("ran").exists() and "planted" not in sys.modules


def test_stored_rules_cannot_read_the_disk():
    write(".", "mine.csv", "name,power\nPrivate,1\n")

    def reach_out(data):
        data["rules"]["files"]["raid.rules"] += 'cards Unit in deck from "mine.csv"\n'
        data["rules"]["links"]["raid.rules"] = {"table mine.csv": "mine.csv"}

    forge(reach_out)
    result = cli("replay", FILE)
    assert result.exit_code == 1 and "the stored rules do not hold" in result.stderr


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=3,
)


@given(st.data())
def test_any_value_in_any_place_gives_a_game_or_a_refusal(picks):
    def scramble(data):
        while True:
            key = picks.draw(st.sampled_from([*data] if type(data) is dict else range(len(data))))
            if not (isinstance(data[key], dict | list) and data[key] and picks.draw(st.booleans())):
                data[key] = picks.draw(JSON)
                return
            data = data[key]

    forge(scramble)
    result = cli("replay", FILE)
    assert "Seat 2 is to decide." in result.stdout or "error: " in result.stderr


def test_a_full_disk_leaves_the_last_good_file_and_the_game_goes_on(monkeypatch):
    writes = iter([True, True])

    def fill_up(descriptor):
        if not next(writes, False):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fill_up)
    result = cli("play", RAID, "--seats", "human,human", "--save", FILE, typed="wait\nwait\nwait")
    assert "tally: 3" in result.stdout
    assert "the game was not saved: no space left on device" in result.stderr
    assert (result.exit_code, len(resume(FILE).history()), os.listdir()) == (1, 1, [FILE.name])


def test_a_save_never_takes_the_place_of_another_kind_of_file():
    rules = write(".", "raid.rules", RAID.read_text())
    for path, reason in ((rules, "not overwritten"), ("no/where.json", "folder does not exist")):
        result = cli("play", rules, "--save", path)
        assert result.exit_code == 1 and reason in result.stderr
    assert rules.read_text() == RAID.read_text()


def test_a_link_to_a_save_stays_a_link():
    FILE.symlink_to("real.json")
    save(raid_after("wait"), FILE)
    assert FILE.is_symlink() and len(resume("real.json").history()) == 1


@pytest.mark.parametrize(
    "path", sorted(VERSION_1.parent.glob("*.json")), ids=lambda path: path.stem
)
def test_a_released_save_opens_plays_on_and_is_saved_again(path):
    """These files were written by commit 18984d6. They are never written anew."""
    steps = json.loads(path.read_text())["steps"]
    state = resume(path)
    assert [*map(str, state.history())] == [step["move"] for step in steps if "move" in step]
    save(state, FILE)
    assert json.loads(FILE.read_text())["steps"] == steps
    assert play_out(state).result.scores
