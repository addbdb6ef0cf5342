"""A page is sent nothing that depends on what is hidden from it."""

import json
import time
from unittest import mock

import pytest

from cardwright.engine import readings
from cardwright.frontends.web import catalogue
from cardwright.session.saves.record import Record
from harness.served import ServedHere
from support import write

SNAP = """
game Snap
    players 3

type Plain: size
card "One": Plain in deck, size 1
card "Two": Plain in deck, size 2
card "Three": Plain in deck, size 3
card "Four": Plain in deck, size 4
card "Five": Plain in deck, size 5
card "Six": Plain in deck, size 6
card "Seven": Plain in deck, size 7
card "Eight": Plain in deck, size 8
card "Veto": Plain in deck, size 0
    in hand, react after show_off(_)
        move this to table

zone deck: hidden pile
zone table: open
zone hand per player: secret
zone buried per player: secret

setup
    shuffle deck
    for player in seats
        move top(deck, 2) to player.hand

play
    turn of 1
        act
    each player in seats secretly chooses card from player.hand
        move card to player.buried
    turn of 2
        act

action boast
    show_off(me)

action draw
    move top(deck) to me.hand

effect show_off(player: seat)
    say "{player} shows off."
"""
#: From the top. Seat 1 has the same cards in both; only in the first does seat 2 hold the Veto.
DEALS = (
    ("One", "Two", "Veto", "Three", "Four", "Five", "Six", "Seven", "Eight"),
    ("One", "Two", "Eight", "Seven", "Six", "Four", "Three", "Five", "Veto"),
)


def dealt(served, game, deal, **settings):
    def record(loaded, seed):
        shuffle = readings.outcomes(Record(loaded, seed).state)[0]
        return Record(
            loaded, seed, forced=[type(shuffle)(shuffle.rule, shuffle.occurrence, "shuffle", deal)]
        )

    with mock.patch.object(catalogue, "Record", record):
        return served.seated(game, 3, **settings)


def all_that_is_sent(served, game, deal):
    """To seat 1 and to an onlooker, in a game where the others make whichever move comes last."""
    table, pages = dealt(served, game, deal)
    watchers = pages[1], served.page(table)
    session = served.room(table).session
    pages[1].move("boast")
    while not session.result:
        seat = session.asked[-1]
        move = session.position(seat).moves()[-1]
        pages[seat].ask("move", moves=[str(move)], ticket=session.ticket(seat))
        for page in watchers:
            page.ask("log", inFull=True)
    return [json.dumps(page.received) for page in watchers], json.dumps(pages[2].received)


@pytest.fixture
def snap(tmp_path):
    game = write(tmp_path, "snap.rules", SNAP)
    with ServedHere(tmp_path / "data", [game]) as served:
        yield served, game


def test_two_games_that_differ_in_hidden_cards_send_a_seat_the_same(snap):
    (first, holder), (second, other) = (all_that_is_sent(*snap, deal) for deal in DEALS)
    assert first == second
    assert "One" in first[0] and "One" not in first[1]
    assert "Veto" in holder and "Veto" not in other + first[0]


def test_a_reaction_lasts_as_long_whoever_answers_at_once(snap, monkeypatch):
    monkeypatch.setattr(catalogue, "REACTION_SECONDS", (1,))
    _, pages = dealt(*snap, DEALS[0], reactionSeconds=1)
    pages[1].move("boast")
    pages[3].wait_for(lambda view: view["asked"] == [1] and view["isReaction"])
    heard, start = len(pages[3].received), time.monotonic()
    pages[1].move("pass")
    pages[3].ask("log")
    assert [message["type"] for message in pages[3].received[heard:]] == ["reply"]
    # Seat 2 asks for time, and keeps its question. Seat 3 says nothing, and passes.
    pages[2].wait_for(lambda view: "question" in view)
    assert time.monotonic() - start > 0.5
    pages[2].ask("hold")
    time.sleep(1.2)
    pages[2].move("play Veto")
    pages[3].wait_for(lambda view: "question" in view and view["isReaction"])
    pages[3].wait_for(lambda view: not view["isReaction"])
