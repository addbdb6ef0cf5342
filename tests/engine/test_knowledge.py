"""What each seat knows, and samples of the rest."""

import json

import pytest

from cardwright import IllegalMove
from support import played, said, texts

WAIT = '\n        seat(1) may "wait"\n            stop\n'


def after(game, lines, seed=1, declared="", **settings):
    body = "".join(f"\n        {line}" for line in lines)
    return game(f"    {declared}\n    play{body}{WAIT}", **settings).start(seed)


def guesses(state, zone, seat=1):
    return {card for seed in range(60) for card in state.sample(seat, seed).zones()[zone]}


def test_a_card_taken_from_the_table_stays_known_in_a_hand(game):
    state = after(game, ['move "A" to table', "move table + top(deck) to hand[2]"])
    assert state.view(1)["zones"]["hand[2]"] == ["A", None]
    assert all("A" in state.sample(1, seed).zones()["hand[2]"] for seed in range(10))


def test_an_unseen_pick_blurs_the_hand_but_keeps_the_card_within_reach(game):
    lines = [
        'move "A" to table',
        "move table + top(deck) to hand[2]",
        "move random(hand[2]) to hand[3]",
    ]
    state = after(game, lines, players=3)
    assert state.view(1)["zones"]["hand[2]"] == [None]
    assert "A" in guesses(state, "hand[2]") & guesses(state, "hand[3]")
    assert "A" not in guesses(state, "deck")


def test_a_card_that_was_shuffled_in_cannot_be_tracked(game):
    lines = ['move "A" to table', 'move "A" to deck', "shuffle deck", "move top(deck) to hand[2]"]
    states = [after(game, lines, seed) for seed in range(12)]
    assert len({state.zones()["hand[2]"] == ["A"] for state in states}) == 2
    assert len({json.dumps(state.view(1)) for state in states}) == 1


def test_playing_a_twin_does_not_tell_that_there_is_another(game):
    views = []
    for end in ("first", "last"):
        lines = [
            "move first(table) to hand[2]",
            "move top(spare) to hand[2]",
            f"move {end}(hand[2]) to pile",
        ]
        lines[:0] = ["shuffle spare", "move top(spare) to table"]
        declared = 'zone spare: hidden pile\n    card "Twin": Token in spare, worth 0, 3 copies'
        views.append(after(game, lines, declared=declared).view(1))
    assert views[0] == views[1]
    assert views[0]["zones"]["hand[2]"] == [None]


def test_a_top_only_pile_shows_each_card_that_comes_up(game):
    lines = ["move top(deck, 3) to stock", "move top(stock) to table"]
    state = after(game, lines, declared="zone stock: top")
    assert state.view(2)["zones"]["stock"] == ["B", None]


def test_a_reveal_reaches_only_its_seats(game):
    state = after(game, ["reveal top(deck) to 2", 'say "psst" to 2'])
    assert state.view(2)["zones"]["deck"][:2] == ["A", None]
    assert "A" not in json.dumps(state.view(1))
    assert "psst" not in json.dumps(state.view(1))


def test_an_open_move_between_hands_is_seen_by_all(game):
    lines = ["move top(deck, 2) to hand[2]", 'move "B" to hand[3] openly']
    zones = after(game, lines, players=3).view(1)["zones"]
    assert (zones["hand[2]"], zones["hand[3]"]) == ([None], ["B"])


def test_what_a_rule_rules_out_is_never_guessed(game):
    lines = ["move top(deck, 2) to hand[2]", "rule out all_cards where it.worth > 3 from hand[2]"]
    assert guesses(after(game, lines), "hand[2]") == {"A", "B", "C"}


def test_cards_shuffled_into_a_deck_are_not_guessed_in_an_older_hand(game):
    lines = [
        "move top(deck, 2) to hand[2]",
        "move top(deck, 2) to table",
        "move table to deck",
        "shuffle deck",
    ]
    assert guesses(after(game, lines), "hand[2]") == {"A", "B", "E", "F"}


def test_every_unknown_card_is_as_likely_in_each_place(game):
    state = after(game, ["shuffle deck", "move top(deck) to hand[2]"])
    held = [state.sample(1, seed).zones()["hand[2]"][0] for seed in range(1200)]
    assert all(150 < held.count(card) < 250 for card in "ABCDEF")


def test_a_secret_variable_is_seen_by_its_owner_and_drawn_anew(game):
    declared = "variable aim per player: number, secret, drawn from 1 to 3"
    state = after(game, ["set aim[1] = 1", "set aim[2] = 2"], declared=declared)
    assert state.view(1)["variables"] == {"aim[1]": 1}
    samples = [state.sample(1, seed) for seed in range(40)]
    assert {sample.view(2)["variables"]["aim[2]"] for sample in samples} == {1, 2, 3}
    assert {sample.view(1)["variables"]["aim[1]"] for sample in samples} == {1}


def test_a_hidden_card_in_a_pending_rule_is_mapped_along(game):
    rules = """
        play
            let marked = top(deck)
            seat(1) may "turn it up"
                move marked to table
    """
    state = game(rules).start(1)
    for seed in range(10):
        sample = state.sample(1, seed)
        top = sample.zones()["deck"][0]
        assert played(sample, "yes").zones()["table"] == [top]


def test_a_secret_pick_of_a_known_card_is_drawn_anew(game):
    rules = """
        play
            for player in seats
                move top(deck, 2) to player.front
            each player in seats secretly chooses bid from player.front
                move bid to pile
    """
    one, other = (played(game(rules).start(1), f"choose {card}") for card in "AB")
    assert one.view(2) == other.view(2)
    ends = [
        [played(state.sample(2, seed), "choose C").zones()["pile"][1] for seed in range(20)]
        for state in (one, other)
    ]
    assert ends[0] == ends[1]
    assert {*ends[0]} == {"A", "B"}


def test_a_refusal_does_not_depend_on_hidden_cards(game):
    rules = """
        action take
            choose card from me.hand + hand[2]
            move card to table
        play
            shuffle deck
            move top(deck, 3) to hand[2]
            turn of 1
                act
    """
    loaded, reasons = game(rules), set()
    for seed in range(10):
        state = loaded.start(seed)
        with pytest.raises(IllegalMove) as caught:
            state.play("take A")
        reasons.add((str(caught.value), *texts(state)))
    assert len(reasons) == 1


def test_a_seats_own_secret_card_keeps_its_face_in_a_sample(game):
    declared = "variable aim per player: card, secret, drawn from all_cards"
    state = after(game, ['set aim[1] = "D"', "shuffle deck"], declared=declared)
    assert {state.sample(1, n).view(1)["variables"]["aim[1]"] for n in range(9)} == {"D"}


def test_a_known_cards_place_in_a_deck_does_not_tell_the_order_of_a_hand(game):
    lines = ['move "A" to hand[2] openly', "move top(deck) to hand[2]", "move hand[2] to deck"]
    assert after(game, lines).view(1)["zones"]["deck"] == [None] * 6


def test_the_log_does_not_tell_that_the_mover_held_a_twin(game):
    rules = """
        card "Twin": Token in table, worth 0, 2 copies
        play
            move first(table) to deck
            shuffle deck
            move top(deck, 3) to hand[2]
            seat(2) chooses card from hand[2] + table
    """
    loaded, logs, labels = game(rules), set(), set()
    for seed in range(10):
        state = loaded.start(seed)
        labels.add(texts(state)[-1])
        logs.add(json.dumps(played(state, texts(state)[-1]).view(1)["log"]))
    assert (len(labels), len(logs)) == (2, 1)


def test_a_secret_selection_does_not_tell_its_size(game):
    rules = """
        play
            each player in seats secretly chooses bids: 1 or more from 1 to 20
                say "{count(bids)}"
    """
    one, three = (
        played(game(rules).start(1), *(f"choose {n + 1}" for n in range(size)), "done")
        for size in (1, 3)
    )
    assert one.view(2) == three.view(2)


def test_a_sample_keeps_the_picks_that_were_made_in_view(game):
    rules = """
        action bid
            choose prize from 1 to 9
            choose some: 3 from 1 to 20
            choose more: 3 from 21 to 40 as "and"
            say "{prize}: {some}"
        play
            turn of 1
                act
    """
    state = played(game(rules).start(1), "bid 7 with ...", "pick 1", "pick 2", "pick 3", "pick 21")
    for seat in (1, 2):
        sample = state.sample(seat, 1)
        assert texts(sample) == texts(state)
        assert said(played(sample, "pick 22", "pick 23")) == ["7: 1, 2, 3"]


@pytest.mark.parametrize("seat", [0, 3, True, 1.0, "1", -1])
def test_only_a_real_seat_has_a_view(game, seat):
    with pytest.raises(ValueError, match="seats are 1 to 2"):
        after(game, []).view(seat)
