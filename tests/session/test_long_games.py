"""A late move takes no more work than an early one. Work is counted in calls, and never timed."""

import json
import sys
from pathlib import Path

import pytest

import cardwright
from cardwright.engine import readings
from cardwright.session.saves import format as save_format
from cardwright.session.saves.format import Encoder, decode
from cardwright.session.saves.record import Record, digest
from support import cli, played, write

pytestmark = pytest.mark.usefixtures("own_folders")

TREADMILL = """
    game Treadmill
        players 2
    type Stone
    zone bag: hidden pile
    card "Flint": Stone in bag
    card "Jade": Stone in bag
    variable paces per player = 0
    play
        repeat 1000 times
            for player in seats
                turn of player
                    act
    action walk
        shuffle bag
        add 1 to paces[me]
    action rest
        say "A rest."
    define score(player) = paces[player]
"""


@pytest.fixture
def game():
    return cardwright.load(write(".", "treadmill.rules", TREADMILL))


def calls_in(work, *arguments):
    count = 0

    def note(frame, event, argument):
        nonlocal count
        count += 1

    sys.setprofile(note)
    try:
        work(*arguments)
    finally:
        sys.setprofile(None)
    return count


def play(moves, *more):
    seats = ("--seats", "human,human")
    assert cli("play", "treadmill.rules", *seats, *more, typed="walk\n" * moves).exit_code == 0


def step_through(moves):
    assert f"Step {moves} of" in cli("replay", "long.json", "--step", typed="\n" * moves).stdout


@pytest.mark.parametrize("way", ["piped", "against a bot", "saved", "stepped", "from Python"])
def test_later_moves_take_no_more_work(game, way):
    def save(moves):
        cardwright.save(played(game.start(1), *["walk"] * moves), "long.json")

    save(130)
    work = {
        "piped": play,
        "against a bot": lambda moves: play(moves, "--seats", "human,greedy", "--seed", 1),
        "saved": lambda moves: play(moves, "--save", "long.json"),
        "stepped": step_through,
        "from Python": save,
    }[way]
    work(2)
    few, some, many = (calls_in(work, moves) for moves in (10, 70, 130))
    assert many - some < 1.05 * (some - few)


def test_a_bot_that_samples_plays_the_same_whether_or_not_the_game_was_left():
    start = ["play", "hearts", "--seats", "human,greedy,search:3,greedy", "--seed", 5, "--save"]
    cli(*start, "whole.json", typed="1\n" * 10)
    cli(*start, "parts.json", typed="1\n" * 6)
    cli("resume", "parts.json", typed="1\n" * 4)
    assert Path("parts.json").read_text() == Path("whole.json").read_text()


def test_a_python_save_looks_at_each_outcome_of_chance_once(game, monkeypatch):
    class Counted(list):
        passes = 0

        def __iter__(self):
            Counted.passes += len(self) > 1
            return super().__iter__()

    outcomes = readings.outcomes
    monkeypatch.setattr(readings, "outcomes", lambda *given: Counted(outcomes(*given)))
    cardwright.save(played(game.start(1), *["walk"] * 20), "long.json")
    assert Counted.passes == 2  # For the set-up, and for all the moves.


def test_any_step_can_be_gone_back_to_and_played_on_from(game):
    record = Record(game, 1)
    for number, moves in ((70, ["walk"] * 100), (33, ["rest"] * 30), (32, ["walk"] * 40)):
        for move in moves:
            record.add(move)
        for step in (69, 0, 64, 63, 31, 32, 33, len(record.steps) - 1):
            if step < len(record.steps):
                assert digest(record.state_after(step)) == record.steps[step].digest
        record.take_back(number)
        assert len(record.state.history()) == number - 1


def test_a_save_that_is_encoded_bit_by_bit_is_the_same_as_one_encoded_whole(game):
    record, encoder = Record(game, 1), Encoder()
    for change in ("walk", "rest", "walk", 2, "walk", "walk", 1, "rest"):
        record.add(change) if isinstance(change, str) else record.take_back(change)
        for seats in ((), ("human", "random"))[: 1 + (change == "rest")]:
            content = encoder.encode(record.saved(seats))
            data = json.loads(content)
            assert data.pop("checksum") == save_format.fingerprint(data)
            assert content == Encoder().encode(record.saved(seats))
            assert decode(content) == record.saved(seats)


def test_play_picks_a_short_seed_and_takes_a_long_one(game):
    play(1, "--save", "short.json")
    assert json.loads(Path("short.json").read_text())["seed"] < 2**32
    seed = 2**128 - 1
    play(2, "--save", "long.json", "--seed", seed)
    cli("resume", "long.json", typed="walk\n" * 9)
    assert json.loads(Path("long.json").read_text())["seed"] == seed
    state = played(game.start(seed), *["walk"] * 11)
    cardwright.save(state, "python.json")
    steps = [json.loads(Path(name).read_text())["steps"] for name in ("long.json", "python.json")]
    assert steps[0] == steps[1]
