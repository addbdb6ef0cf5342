"""Expressions and statements, against values worked out by hand."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardwright
from cardwright.game import Build, rebuilt
from support import load_text, said

VALUES = {
    "7 / 2": "3",
    "-7 / 2": "-4",
    "-7 mod 3": "2",
    "2 + 3 * 4": "14",
    "count(deck)": "6",
    "top(deck)": "A",
    "bottom(deck)": "F",
    "top(deck, 2)": "B, A",
    "top(deck, 0)": "nothing",
    "top(deck, 99).worth": "6, 5, 4, 3, 2, 1",
    "top(pile)": "nothing",
    "top(pile).worth": "0",
    "top(pile).owner.hand": "nothing",
    "top(pile) is nothing": "yes",
    "sum(deck.worth)": "21",
    "max(pile.worth)": "0",
    "min(deck.worth where it > 2)": "3",
    "highest(deck by it.worth mod 3)": "E",
    "lowest(deck by it.worth mod 3)": "F",
    "sorted(deck by [it.worth mod 2, it.worth])": "B, D, F, A, C, E",
    "unique(c.worth mod 2 for c in deck)": "0, 1",
    "reversed(seats)": "seat 3, seat 2, seat 1",
    "position(top(deck), deck)": "6",
    "position(nothing, deck)": "0",
    "count(subsets(deck))": "63",
    "count(subsets(deck, 2) where sum(it.worth) is 7)": "3",
    "[1, 2, 2, 3] - [2]": "1, 2, 3",
    "[1, 2] has [2, 2]": "no",
    "[5, 6][3]": "0",
    "(1 to 3) + [9]": "1, 2, 3, 9",
    "count(3 to 1)": "0",
    "around(2)": "seat 2, seat 3, seat 1",
    "[left(3), right(1), seat(4)]": "seat 1, seat 3, nothing",
    "any(deck where it.worth > 6)": "no",
    "all(c.worth > 9 for c in pile)": "yes",
    "all_cards where it.worth > 4": "E, F",
    "count(deck where any(deck where it.worth > 5))": "6",
    "count(c for c in deck where any(d.worth is c.worth * 2 for d in deck))": "3",
    "count(deck where count(pile) > 0 and 6 / count(pile) > it.worth)": "0",
    "deck has Token and not (pile has Token)": "yes",
    "if deck is empty then 1 else 2": "2",
}


@pytest.mark.parametrize("build", Build)
def test_expressions_have_their_documented_values(game, build):
    lines = "".join(f'    say "= {{{written}}}" to seats\n' for written in VALUES)
    state = rebuilt(game(f"play\n{lines}", players=3), build).start(1)
    assert dict(zip(VALUES, (text[2:] for text in said(state)), strict=True)) == VALUES


def sums(depth=3):
    """An expression over each card's worth, as the rulebook and as Python write it."""
    leaves = st.sampled_from(["c.worth", "n", "1", "3", "count(deck)"]).map(lambda x: (x, x))
    forms = [
        ("({} + {})", "({} + {})"),
        ("({} - {})", "({} - {})"),
        ("({} * {})", "({} * {})"),
        ("min({}, {})", "min({}, {})"),
        ("number({} < {} or n is 7)", "int({} < {})"),
        ("number(not {} is {})", "int({} != {})"),
        ("(if {} > 2 then {} else n)", "({1} if {0} > 2 else n)"),
        ("count(deck where it.worth > {} and it.worth is not {})", "over({}, {})"),
    ]

    def join(parts):
        return st.tuples(st.sampled_from(forms), parts, parts).map(
            lambda x: tuple(x[0][side].format(x[1][side], x[2][side]) for side in (0, 1))
        )

    return st.recursive(leaves, join, max_leaves=2**depth)


@given(pair=sums())
def test_the_optimiser_keeps_every_value(tmp_path_factory, pair):
    rows = "".join(f'card "C{worth}": Token in deck, worth {worth}\n' for worth in range(1, 7))
    text = (
        f"game T\n    players 1\ntype Token: worth\nzone deck: open\nvariable n = 2\n{rows}"
        f'define f(c) = {pair[0]}\nplay\n    say "{{f(c) for c in deck where f(c) > 0}}"\n'
    )
    names = {"n": 2, "over": lambda a, b: sum(w > a and w != b for w in range(1, 7))}
    python = pair[1].replace("count(deck)", "6").replace("c.worth", "w")
    values = [value for w in range(1, 7) if (value := eval(python, names | {"w": w})) > 0]
    state = load_text(tmp_path_factory.mktemp("sums"), text).start(1)
    assert said(state) == [", ".join(map(str, values)) or "nothing"]


def test_a_list_that_is_kept_does_not_follow_its_zone(game):
    rules = """
        variable kept: list of card
        define everything() = deck where yes
        play
            let named = everything()
            set kept = deck
            for card in deck
                move card to table
            say "{count(named)} {count(kept)} {count(table)}"
    """
    assert said(game(rules).start(1)) == ["6 6 6"]


def test_nothing_can_be_moved_and_set_without_effect(game):
    rules = """
        variable marks per card = 0
        play
            move top(pile) to table
            move top(deck) to top(pile).owner.hand
            set top(pile).marks = 5
            say "{count(table)} {count(deck)} {top(pile).marks}"
    """
    assert said(game(rules).start(1)) == ["0 6 0"]


def test_a_run_of_cards_keeps_its_order_and_can_go_under(game):
    rules = """
        play
            move top(deck, 3) to pile
            move top(deck) under pile
    """
    assert game(rules).start(1).zones()["pile"] == ["A", "B", "C", "D"]


def test_an_attached_card_follows_its_host_and_comes_loose_in_a_pile(game):
    rules = """
        variable marks per card = 0
        play
            move "A" to table
            attach "B" to "A"
            set "A".marks = 2
            move "A" to front[1]
            seat(1) may "go on"
                move "A" to pile
            say "{top(pile).marks + bottom(pile).marks}"
    """
    state = game(rules).start(1)
    assert state.zones()["front[1]"] == ["A", "B on A"]
    assert state.view(2)["card_variables"][0]["values"] == {"marks": 2}
    state.play("yes")
    assert (sorted(state.zones()["pile"]), said(state)) == (["A", "B"], ["0"])


@pytest.mark.parametrize(
    ("goal", "winners"), [("highest score", (2, 3)), ("lowest score", (1,))], ids=str
)
def test_the_best_score_wins_and_ties_share(game, goal, winners):
    rules = f"goal: {goal}\ndefine score(p) = min(number(p), 2)\nplay\n    stop\n"
    result = game(rules, players=3).start(1).result
    assert (result.winners, result.scores) == (winners, {1: 1, 2: 2, 3: 2})


def test_with_no_score_winners_get_one(game):
    result = game("play\n    end the game won by 2\n").start(1).result
    assert result == cardwright.Result((2,), {1: 0, 2: 1})


@pytest.mark.parametrize(("players", "rows"), [(7, 1), (8, 1), (2, 300)])
def test_a_game_of_many_cards_keeps_track_of_many_seats_and_zones(tmp_path, players, rows):
    rules = f"""
        game Large
            players {players}
        type Token
        zone deck: hidden pile
        zone row[{rows}]: open
        card "Chip": Token in deck, 300 copies
        play
            move top(deck) to last(row)
    """
    zones = load_text(tmp_path, rules).start(1).copy().view(players)["zones"]
    assert (zones[f"row[{rows}]"], zones["deck"]) == (["Chip"], [None] * 299)
