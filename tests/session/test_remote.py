"""Answers that are made whole, questions that are reactions, and cards given in practice."""

from contextvars import Context

import pytest

import cardwright
from cardwright.engine.signals import IllegalMove
from cardwright.game import Build, rebuilt
from cardwright.session.remote import RemoteSession
from cardwright.session.saves.record import Record, replayed
from cardwright.session.seats import Seats
from support import load_text

ANSWERS = """
game Answers
    players 2

use stack

type Spell
card "Bolt": Spell in deck, 6 copies

zone deck: hidden pile
zone hand per player: secret

setup
    for player in seats
        move top(deck, 2) to player.hand

play
    for player in seats
        turn of player
            act

action cast
    choose card from me.hand
    put_on_stack(card)
    me may choose extra from me.hand as "drop"

action pass
    stop

action quench during answering
    choose card from me.hand
    move card to deck
"""


def session_of(game, practice=False):
    return RemoteSession(Record(game, 1), Seats(["human"] * game.players, 1), practice)


def answer(session, seat, *moves):
    session.seal(seat, session.ticket(seat), moves)
    session.release()


def test_an_answer_on_a_stack_is_a_reaction_and_a_choice_of_ones_own_is_not(tmp_path):
    session, found = session_of(load_text(tmp_path, ANSWERS)), []
    for seat, move in [(1, "cast Bolt"), (2, "pass"), (1, "pass"), (2, "pass")]:
        found.append(session.is_reaction)
        answer(session, seat, move)
    assert found == [False, True, False, False]


def test_a_selection_is_made_whole_or_not_at_all():
    session = session_of(cardwright.load("hearts"))
    picks = [str(move) for move in session.position(3).moves()[:3]]
    for moves, reason in [(picks[:2], "not complete"), ([picks[0]] * 3, picks[0][5:])]:
        with pytest.raises(IllegalMove, match=f"(?i){reason}"):
            answer(session, 3, *moves)
    assert session.asked == [1, 2, 3, 4]
    answer(session, 3, *picks)
    assert session.asked == [1, 2, 4] and len(session.record.steps) == 1


def test_a_card_that_is_in_no_deck_list_can_be_given():
    game = rebuilt(cardwright.load("ember_duel"), Build.TRACED)
    session, lists = (
        session_of(game, practice=True),
        [game.deck_lists[x] for x in game.decks.values()],
    )
    faces = session.peek().layout.faces[1:]
    face = next(x for x in faces if x.spare and not any(x.name in each for each in lists))
    session.give(face, 1)
    assert face.name in replayed(session.saved()).state.view(1)["zones"]["hand[1]"]


def test_a_figure_that_compares_unseen_cards_is_worked_out_on_any_thread(tmp_path):
    figure = 'show "Holds it" per player = count(player.hand where it is top(stack))'
    session = session_of(load_text(tmp_path, f"{ANSWERS}\ntable\n    {figure}\n"))
    answer(session, 1, "cast Bolt")
    figures = Context().run(session.observe, 1).display.figures
    assert [(each.owner, each.text) for each in figures] == [(1, "0"), (2, "0")]
