"""A session, driven with no terminal at all."""

import pytest

import cardwright
from cardwright import IllegalMove
from cardwright.engine.observation import ONLOOKER
from cardwright.session.declined import Declined
from cardwright.session.saves.record import Record, replayed
from cardwright.session.seats import Seats
from cardwright.session.session import Session


def kuhn(*seats):
    return Session(Record(cardwright.load("kuhn_poker"), 1), Seats(seats, 1))


def test_a_game_is_played_to_its_end_and_stored(capsys):
    session = kuhn("human", "random")
    while not session.result:
        if session.due_bot:
            session.play_bot()
        else:
            seen = session.observe(1)
            session.submit(1, seen.step, seen.question.moves[0].text)
    assert sum(session.observe(ONLOOKER).scores.values()) == 0
    assert replayed(session.saved()).state.result == session.result
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("seat", "step", "move", "reason"),
    [
        (1, 0, "check", "moved on"),
        (2, 0, "check", "moved on"),
        (1, 1, "check", "seat 2 that decides"),
        (2, 1, "call", "no bet to call"),
    ],
    ids=["sent twice", "stale", "out of turn", "illegal"],
)
def test_a_move_that_does_not_answer_the_question_changes_nothing(seat, step, move, reason):
    session = kuhn("human", "human")
    session.submit(1, 0, "check")
    before = session.saved()
    with pytest.raises(IllegalMove, match=reason):
        session.submit(seat, step, move)
    assert session.saved() == before


def test_a_person_cannot_move_for_a_bot():
    session = kuhn("random", "human")
    assert session.due_bot == 1
    with pytest.raises(IllegalMove):
        session.submit(1, 0, "check")


def test_undo_is_allowed_until_something_has_been_learnt():
    session = kuhn("human", "human")
    session.submit(1, 0, "check")
    assert session.undo(1).deed == "check" and session.observe(1).step == 0
    session = kuhn("human", "random")
    session.submit(1, 0, "check")
    session.play_bot()
    with pytest.raises(Declined, match="No undo"):
        session.undo(1)


def test_only_practice_shows_what_is_hidden():
    with pytest.raises(Declined):
        kuhn("human", "random").peek()
