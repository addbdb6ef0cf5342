"""Saves that commit 18984d6 wrote of games which met a fault. Their steps replay as they went, and
play goes on corrected."""

from pathlib import Path

import pytest
from attrs import evolve

import cardwright
from cardwright.session.saves.disk import read
from cardwright.session.saves.format import Unusable
from cardwright.session.saves.record import replayed
from support import played, texts

RELEASED = Path(__file__).parent / "released"


def resumed(fault):
    return cardwright.resume(RELEASED / f"fault_{fault}.json")


def variables(state):
    return state.view(1)["variables"]


@pytest.mark.parametrize("fault", ["stuck_luck", "blind_ban", "stop_in_group", "gathered_cards"])
def test_these_steps_would_go_another_way_today(fault):
    save = read(RELEASED / f"fault_{fault}.json")
    assert len(replayed(save).steps) == len(save.steps)
    with pytest.raises(Unusable, match="goes another way"):
        replayed(evolve(save, released_steps=0))


def test_a_spinner_that_had_stuck_turns_again():
    state = resumed("stuck_luck")
    spins = variables(state)["spins"]
    assert spins < 5
    assert variables(played(state, *["spin"] * 14))["spins"] > spins + 4


def test_a_move_that_was_wrongly_refused_is_offered_from_then_on():
    assert texts(played(resumed("blind_ban"), "wait")) == ["dig"]


def test_stop_leaves_the_action_from_then_on_and_after_another_saving(tmp_path):
    cardwright.save(played(resumed("stop_in_group"), "halt"), tmp_path / "again.json")
    state = played(cardwright.resume(tmp_path / "again.json"), "halt")
    assert variables(state) == {"inside": 4, "beyond": 2}


def test_play_goes_on_corrected_from_any_earlier_step(tmp_path):
    first = [*cardwright.replay(RELEASED / "fault_stop_in_group.json")][1]
    cardwright.save(played(first, "halt"), tmp_path / "branch.json")
    assert variables(cardwright.resume(tmp_path / "branch.json")) == {"inside": 2, "beyond": 1}


def test_a_step_that_is_taken_back_is_played_again_corrected():
    record = replayed(read(RELEASED / "fault_stop_in_group.json"))
    record.take_back(2)
    record.add("halt")
    assert variables(replayed(record.saved()).state) == {"inside": 2, "beyond": 1}


def test_the_other_twins_are_offered_at_the_decision_that_was_waiting():
    assert texts(resumed("twins_aimed_at")) == ["shoot Crow", "shoot Crow (another)"]


def test_a_save_keeps_the_library_and_the_cards_that_it_was_played_with():
    assert resumed("short_trick").zones()["won[2]"] == ["2C", "KC"]
    assert [*map(str, resumed("seat_is_out").history())].count("pass") == 3
    assert "Light Fingers" in str(resumed("unblocked_special").history()[-1])
