"""Picking many cards one at a time."""

from itertools import combinations

import pytest

import cardwright
from cardwright import RulebookError, limits
from cardwright.engine import selection
from support import ONE_TURN, decisions, load_text, played, said, texts


def many_cards(tmp_path, action):
    rows = "".join(f'card "N{number}": Token in hand, worth {number}\n' for number in range(1, 33))
    text = (
        "game T\n    players 1\ntype Token: worth\nzone hand per player: secret\nzone out: open\n"
    )
    return load_text(tmp_path, f"{text}{rows}action drop\n{action}{ONE_TURN}").start(1)


def test_25_of_32_is_asked_card_by_card(tmp_path):
    state = many_cards(tmp_path, "    choose cards: 25 from me.hand\n    move cards to out\n")
    whole = state.copy()
    for left in range(32, 7, -1):
        assert len(state.moves()) == left
        state.play(state.moves()[0])
    whole.play("drop " + ", ".join(f"N{number}" for number in range(1, 26)))
    assert len(state.zones()["out"]) == 25
    assert state.zones() == whole.zones()


def test_card_by_card_offers_only_picks_that_can_end_in_a_legal_move(tmp_path):
    action = """\
    choose target from [table_worth(), 2]
    choose cards: 2 to 3 from me.hand
    require sum(cards.worth) <= 6
    move cards to out
    say "{target}"
define table_worth() = 1
"""
    state = many_cards(tmp_path, action)
    assert texts(state) == ["pick N1", "pick N2", "pick N3", "pick N4", "pick N5"]
    assert texts(played(state.copy(), "pick N5")) == ["pick N1"]
    assert texts(played(state, "pick N1", "pick N2")) == ["pick N3", "done"]
    assert texts(played(state, "done")) == ["drop 1 with N1, N2", "drop 2 with N1, N2"]
    assert said(played(state, "drop 2 with N1, N2")) == ["2"]


WORTH = {"P": -2, "Q": 0, "R": 1, "S": 3, "T": 3, "U": 5}
TABLE = [*"PQRRSTU"]
TESTS = {
    "sum(cards.worth) >= 11": lambda w, c: sum(w) >= 11,
    "sum(cards.worth) - 1 < -1": lambda w, c: sum(w) < 0,
    "not (sum(cards.worth where it > 0) > 3)": lambda w, c: sum(x for x in w if x > 0) <= 3,
    "total is 7": lambda w, c: sum(w) == 7,
    "total is not 3": lambda w, c: sum(w) != 3,
    "total mod 5 is 4": lambda w, c: sum(w) % 5 == 4,
    "12 - total <= count(cards)": lambda w, c: 12 - sum(w) <= len(w),
    "count(unique(cards.worth)) is 1": lambda w, c: len({*w}) == 1,
    "count(cards where it.worth > 2) >= 3": lambda w, c: sum(x > 2 for x in w) >= 3,
    'cards has ["R", "R"] and "U" not in cards': lambda w, c: c.count("R") == 2 and "U" not in c,
    "all(x.worth > 2 for x in cards) or 0 in cards.worth": lambda w, c: min(w) > 2 or 0 in w,
    'not (cards has "P" and any(cards where it.worth > 0))': lambda w, c: (
        "P" not in c or max(w) < 1
    ),
    "count(table - cards) > 4": lambda w, c: len(w) < 3,
    "any(cards where it.worth is count(cards))": lambda w, c: len(w) in w,
}


@pytest.mark.parametrize("test", TESTS)
@pytest.mark.parametrize("glance", [0, 500])
def test_the_picks_on_offer_are_exactly_those_that_can_be_finished(game, monkeypatch, test, glance):
    monkeypatch.setattr(limits, "COMBINATIONS", 0)
    monkeypatch.setattr(selection, "_GLANCE", glance)
    monkeypatch.setattr(selection, "_sizes", selection._sizes.__wrapped__)
    rows = "".join(
        f'card "{name}": Token in table, worth {worth}, {TABLE.count(name)} copies\n'
        for name, worth in WORTH.items()
    )
    action = f"""action drop
    choose cards: 2 to 4 from table
    let total = sum(cards.worth)
    require {test}
    say "{{total}}"
"""
    every = (picked for size in (2, 3, 4) for picked in combinations(TABLE, size))
    legal = {picked for picked in every if TESTS[test]([*map(WORTH.get, picked)], picked)}
    begun = {part for whole in legal for size in range(5) for part in combinations(whole, size)}
    pending = {(): game(rows + action + ONE_TURN).start(1)}
    assert legal
    while pending:
        picked, state = pending.popitem()
        more = {f"pick {name}": tuple(sorted((*picked, name))) for name in WORTH}
        expected = [move for move in more if more[move] in begun] + ["done"] * (picked in legal)
        assert texts(state) == (expected if len(picked) < 4 else []), picked
        pending |= {more[move]: played(state.copy(), move) for move in texts(state) if move in more}


@pytest.mark.parametrize(
    ("amount", "test", "first_picks"),
    [
        ("25", '"N1" not in cards', 31),
        ("25", "sum(cards.worth) >= 498", 27),  # The best 25 come to 500, from N8 up.
        ("1 or more", "sum(cards.worth) <= 10", 10),
        ("1 or more", "sum(cards.worth) > 528", 0),
    ],
)
def test_a_test_on_a_large_selection_needs_no_long_search(tmp_path, amount, test, first_picks):
    action = f"    choose cards: {amount} from me.hand\n    require {test}\n    move cards to out\n"
    assert len(many_cards(tmp_path, action).moves()) == first_picks


def test_a_test_that_no_search_can_settle_is_an_error_at_its_choice(tmp_path):
    test = "count(unique(cards)) mod 40 is 39"
    action = f"    choose cards: 1 or more from me.hand\n    require {test}\n"
    with pytest.raises(RulebookError, match="too many combinations") as caught:
        many_cards(tmp_path, action)
    assert "choose cards" in caught.value.diagnostics[0].span.line_text


def test_cardtropolis_plays_with_hands_of_twenty():
    state = cardwright.load("cardtropolis", options={"hand_size": 20}).start(1)
    assert all(each.moves() for each in decisions(state, 1))
    assert state.result
