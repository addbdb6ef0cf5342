"""The typed observation, and the views that are made from it."""

import attrs
import pytest

import cardwright
from cardwright.engine import log
from cardwright.engine.observation import ONLOOKER, REFEREE, CardsMoved, MoveMade, SeenCard
from cardwright.engine.observer import Observer, events_of
from support import GAMES, bundled, decisions, played

SWAP = """
    setup
        move ["A", "B"] to hand[1]
        move top(deck, 2) to hand[2]
    play
        repeat 2 times
            for player in seats
                turn of player
                    act
    action trade
        choose rival from seats where it is not me as "with"
        choose cards: 2 from me.hand as "for"
        move first(cards) to table
        move last(cards) to rival.hand
    action wait
        stop
    define score(player) = count(player.hand)
"""


def test_a_move_is_given_as_its_parts(game):
    move = Observer(1).observe(game(SWAP).start(1)).question.moves[0]
    assert (move.text, move.action) == ("trade with seat 2 for A, B", "trade")
    assert [(phrase.word, phrase.labels) for phrase in move.phrases] == [
        ("with", ("seat 2",)),
        ("for", ("A", "B")),
    ]
    assert [(item.face.name, item.zone.label) for item in move.phrases[1].items] == [
        ("A", "hand[1]"),
        ("B", "hand[1]"),
    ]


def test_events_come_since_a_step_and_hold_only_what_the_viewer_saw(game):
    state, observer = played(game(SWAP).start(1), "trade with seat 2 for A, B"), Observer(ONLOOKER)
    seen = observer.observe(state, since=1)
    made, shown, unseen, _ = seen.events
    assert (seen.step, seen.question, made.move.text) == (
        1,
        None,
        "trade with seat 2 for A, a card",
    )
    assert ([card.name for card in shown.cards], shown.target.label) == (["A"], "table")
    assert (unseen.cards, unseen.unseen, unseen.target.label) == ((), 1, "hand[2]")
    state.play("wait")
    assert [type(x).__name__ for x in observer.observe(state, since=2).events] == [
        "MoveMade",
        "TurnBegan",
    ]
    assert observer.observe(state, since=3).events == ()


def cards_within(value):
    if isinstance(value, SeenCard):
        yield value
    if isinstance(value, tuple):
        for item in value:
            yield from cards_within(item)
    elif type(value).__module__.endswith("observation"):
        yield from cards_within(attrs.astuple(value, recurse=False))


@pytest.mark.parametrize("name", GAMES)
def test_following_a_game_gives_what_reading_it_afresh_does(name):
    state, observer = bundled(name).start(2), Observer(1)
    for _ in decisions(state, 2, most=60):
        seen = observer.observe(state, since=0)
        assert [x.text for x in (seen.question.moves if seen.question else ())] == state.view(
            1, log=False
        )["moves"]
        assert state.seat != 1 or [x.text for x in seen.question.moves] == [
            *map(str, state.moves())
        ]
    seen = observer.observe(state, since=0)
    assert [*seen.events] == events_of(state, 1)
    assert {(card.number, card.known_to) for card in cards_within(seen)} == {(0, 0)}
    assert all(card.number for card in cards_within(Observer(REFEREE).observe(state).table))


def test_a_late_observation_reads_only_the_end_of_the_log(monkeypatch):
    state, observer = cardwright.load("hearts", options={"limit": 10**6}).start(1), Observer(1)
    for _ in decisions(state, 1, most=600):
        step = observer.step(state)
    read, entries = [], log.entries
    monkeypatch.setattr(log, "entries", lambda *ends: read.extend(found := entries(*ends)) or found)
    events = observer.observe(state, since=step + 1).events
    state.view(1, log=False)
    assert isinstance(events[0], MoveMade) and 0 < len(read) < 10


def test_an_observer_starts_again_when_moves_are_taken_back(game):
    state, observer = game(SWAP).start(1), Observer(2)
    observer.observe(played(state.copy(), "trade with seat 2 for A, B"))
    events = observer.observe(played(state, "wait"), since=1).events
    assert not any(isinstance(event, CardsMoved) for event in events)


def test_a_secret_selection_is_one_step_to_the_others():
    state = bundled("hearts").start(1)
    for _ in range(3):
        state.play(state.moves()[0])
    assert (Observer(1).step(state), Observer(2).step(state)) == (3, 1)


def test_a_view_without_the_log_lacks_only_that(game):
    state = played(game(SWAP).start(1), "trade with seat 2 for A, B")
    whole = state.view(2)
    assert whole.pop("log") and state.view(2, log=False) == whole


@pytest.mark.parametrize(("goal", "scores"), [("highest", {"1": 0, "2": 3}), ("secret", {})])
def test_an_onlooker_sees_what_is_open_to_all(game, goal, scores):
    rules = f"{SWAP}    change goal: {goal} score{'s' if goal == 'secret' else ''}\n"
    view = played(game(rules).start(1), "trade with seat 2 for A, B").view(None)
    assert (view["seat"], view["deciding"], view["prompt"], view["moves"]) == (None, 2, None, [])
    assert (view["zones"]["table"], view["zones"]["hand[2]"]) == (["A"], [None] * 3)
    assert view["scores"] == scores
    assert "Seat 1: trade with seat 2 for A, a card" in [line["text"] for line in view["log"]]
