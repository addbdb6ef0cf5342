"""Melds, picks in order, absent numbers, rows, teams and the other forms of traditional games."""

from itertools import combinations
from random import Random

import pytest

import cardwright
from cardwright.diagnostics import Source
from cardwright.engine.observer import Observer
from cardwright.engine.splits import best_split
from cardwright.game import Build, rebuilt
from cardwright.syntax.formatter import formatted
from support import ONE_TURN, load_text, played, said, texts, write

TWIN = 'card "G": Token in {}, 2 copies, worth 3\n'
TEAMS = "use teams\nreplace define team(player) = [player, left(left(player))]\n"


def says(game, values, rules="", start="pile", **settings):
    lines = "".join(f'    say "{{{value}}}"\n' for value in values)
    return said(game(f"{rules}\nplay\n{lines}", start, **settings).start(1))


def test_groups_and_runs(game):
    values = [
        "(count(x) for x in groups(table by it.worth mod 3))",
        "last(groups(table by it.worth > 4))",
        "count(runs(table by it.worth, 5))",
        "first(runs(table by it.worth, 3))",
        "best_split(runs(table by it.worth, 3) by sum(it.worth))",
    ]
    # With three 3s, each of 1-5, 1-6 and 2-6 can be made in three ways. Two runs can use two 3s.
    expected = ["4, 2, 2", "E, F", "9", "A, B, C", "A, B, C, G, D, E, F"]
    assert says(game, values, TWIN.format("table"), "table") == expected


def test_the_best_split_is_the_one_that_brute_force_finds(game):
    rng, position = Random(1), game("play\n    stop").start(1)._position
    for _ in range(150):
        lists = [rng.sample(range(8), rng.randint(1, 3)) for _ in range(rng.randint(0, 7))]
        values = [rng.randint(1, 4) for _ in lists]
        ways = [
            way
            for size in range(len(lists) + 1)
            for way in combinations(range(len(lists)), size)
            if len({x for at in way for x in lists[at]}) == sum(len(lists[at]) for at in way)
        ]
        best = min(ways, key=lambda way: (-sum(values[at] for at in way), way))
        assert best_split(position, lists, values) == [lists[at] for at in best]


def test_small_functions(game):
    values = ['above(\\"C\\")', 'above(\\"A\\")', "above(nothing)", "3 down to 1", "1 down to 3"]
    values += [f"quotient({a}, {b})" for a, b in [(7, 2), (-7, 2), (7, -2), (-7, -2)]]
    expected = ["B, A", "nothing", "nothing", "3, 2, 1", "nothing", "3", "-3", "-3", "3"]
    assert says(game, values) == expected
    assert says(game, values[:1], start="table") == ["nothing"]


def test_an_if_value_over_two_lines(game):
    rules = "define size(n) = if n > 1 then 10\n    else if n > 0 then 5\n    else 0\n"
    assert says(game, ["size(2)", "size(1)", "size(0)"], rules) == ["10", "5", "0"]
    untidy = "play\n  if a then set b = if c then 1\n     else 2\n  else stop\n"
    tidy = "play\n    if a then set b = if c then 1\n        else 2\n    else stop\n"
    assert formatted(Source("a.rules", untidy)) == tidy


def test_a_number_that_may_be_absent(game):
    rules = "variable bid per player: number or nothing\nvariable low: number or nothing = -1\n"
    rules += "setup\n    set bid[1] = random([0])\n    add 2 to bid[3]\n"
    values = ["seats.bid", "bid[1] is nothing", "bid[2] is nothing", "bid[1] is 0", "bid[2] is 0"]
    values += ["sum(seats.bid) + low", "max(seats.bid)", "bid[2] < 1", "0 in seats.bid"]
    expected = ["0, nothing, 2", "no", "yes", "yes", "no", "1", "2", "yes", "yes"]
    assert says(game, values, rules, players=3) == expected
    view = game(rules + "play\n    stop", players=3).start(1).view(1)
    assert view["variables"] == {"bid[1]": 0, "bid[2]": None, "bid[3]": 2, "low": -1}


MELD = "action meld\n    choose meld from runs(table by it.worth, 5)\n    move meld to pile\n"


@pytest.mark.parametrize("build", Build)
def test_choosing_among_lists(game, build):
    state = rebuilt(game(TWIN.format("table") + MELD + ONE_TURN, "table"), build).start(1)
    assert len(texts(state)) == 6
    assert "meld A, B, G, D, E" in texts(state)
    with pytest.raises(cardwright.IllegalMove, match=r"the meld here\. Choose from: A, B"):
        state.play("meld A, B, C")
    assert played(state, "meld e d c b a").zones()["pile"] == [*"EDCBA"]


def test_choosing_among_lists_of_numbers(game):
    rules = 'play\n    1 chooses dice from [[1, 2], [2, 2], [1, 2]]\n    say "{dice}"'
    state = game(rules).start(1)
    assert texts(state) == ["choose 1, 2", "choose 2, 2"]
    assert said(played(state, "choose 2 1")) == ["1, 2"]


STACK = "action stack\n    choose cards: {} in order from table\n{}    move cards to pile\n"


def test_picks_keep_their_order(game):
    state = game(STACK.format(2, "") + ONE_TURN, "table").start(1)
    assert len(texts(state)) == 30
    assert played(state.copy(), "stack B, A").zones()["pile"] == ["A", "B"]
    assert played(state.copy(), "stack a b").zones()["pile"] == ["B", "A"]
    assert played(state, "stack F, A").view(2)["log"][1]["text"] == "Seat 1: stack F, A"


@pytest.mark.parametrize("build", Build)
def test_card_by_card_only_picks_that_an_order_can_follow_are_offered(game, build):
    test = "    require cards.worth is reversed(sorted(cards.worth))\n"
    state = rebuilt(game(STACK.format(4, test) + ONE_TURN, "table"), build).start(1)
    assert texts(state) == ["pick D", "pick E", "pick F"]
    assert texts(played(state, "pick E")) == ["pick C", "pick D"]
    assert played(state, "pick C", "pick B", "pick A").zones()["pile"] == [*"ABCE"]


PHASES = """
action pass during first
    say "One."
action pass during second
    say "Two."
after pass
    say "Passed."
play
    turn of 1
        act first asking "Pass, {me}?"
        2 acts second until done
"""


def test_one_name_in_two_phases_and_acting_until_done(game):
    state = game(PHASES).start(1)
    assert state.view(1)["prompt"] == "Pass, seat 1?"
    assert texts(played(state, "pass", "pass", "pass")) == ["pass", "done"]
    assert said(played(state, "done")) == ["One.", "Passed.", *["Two.", "Passed."] * 2]
    assert state.result


@pytest.mark.parametrize(
    ("patch", "heard"),
    [
        ('replace action pass during second\n    say "New."', ["One.", "New."]),
        ('wrap action pass during first\n    say "New."', ["New.", "Two."]),
        ('remove action pass during first\naction pass during first\n    say "."', [".", "Two."]),
    ],
)
def test_a_variant_patches_the_action_of_one_phase(game, tmp_path, patch, heard):
    game(PHASES)
    state = cardwright.load(write(tmp_path, "v.rules", f"variant v of game\n{patch}\n")).start(1)
    assert said(played(state, "pass", "pass"))[::2] == heard


def test_zones_and_variables_per_team(game):
    rules = TEAMS + "zone kitty per team: secret\nvariable bags per team = 0\n"
    rules += "play\n    move top(deck) to kitty[3]\n    add 2 to bags[4]\n    add 1 to bags[2]\n"
    state = game(rules, players=4).start(1)
    assert [state.view(seat)["zones"]["kitty[1]"] for seat in (1, 2, 3)] == [["A"], [None], ["A"]]
    assert "kitty[3]" not in state.zones()
    assert state.view(1)["variables"] == {"bags[1]": 0, "bags[2]": 3}
    assert [each.value for each in Observer(1).observe(state).display.variables] == [0, 3, 0, 3]


ROWS = """
enum Size: Small "s", Large
zone rack per Size: open
zone slot per player[2]: secret
variable height per Size = 1
variable dial per player[2] = 0
play
    turn of 2
        choose size from Size
        move top(deck) to rack[size]
        move top(deck) to me.slot[2]
        add 1 to height[size]
        set me.dial[1] = 7
        set dial[1][2] = 5
        set me.dial[3] = 9
        say "{height}; {me.dial}; {seats.dial}; {me.dial[3]}; {rack}; {count(me.slot[2])}"
"""


def test_rows_of_zones_and_variables(game):
    state = game(ROWS).start(1)
    assert texts(state) == ["choose Small", "choose Large"]
    view = played(state, "choose s").view(2)
    assert said(state) == ["2, 1; 7, 0; 0, 5, 7, 0; 0; rack[Small], rack[Large]; 1"]
    assert (view["zones"]["rack[Small]"], view["zones"]["slot[2][2]"]) == (["A"], ["B"])
    assert (view["variables"]["dial[1][2]"], view["variables"]["height[Small]"]) == (5, 2)
    assert state.view(1)["zones"]["slot[2][2]"] == [None]


def test_samples_keep_to_what_is_ruled_in(game):
    rules = """
        play
            shuffle deck
            move [top(deck where it.worth > 4), top(deck where it.worth < 3)] to hand[2]
            rule that hand[2] has one of all_cards where it.worth > 4
            rule that hand[2] has one of all_cards where it.worth < 3
            1 may "stop"
                stop
    """
    state = game(rules).start(1)
    hands = {"".join(state.sample(1, seed).zones()["hand[2]"]) for seed in range(40)}
    assert hands == {"AE", "AF", "BE", "BF"}


SHUTTLE = """
action there
    move first(table) to front[1]
action back
    move front[1] to table
action peek
    move top(deck) under deck
play
    repeat
        turn of 1
            say "{repetitions()}"
            act
"""


def test_turns_that_begin_alike_are_counted(game):
    state = game(TWIN.format("table") + SHUTTLE).start(1)
    played(state, "there", "back", "there", "there", "back", "peek")
    assert said(state) == [*"0011023"]
    assert said(played(state.sample(1, 1), "peek"))[-1] == "4"


def test_a_game_keeps_its_own_names(tmp_path):
    rules = """
        game Own
            players 1
        variable down = 2
        variable order = 1
        define groups(above) = above + 1
        action done during until
            choose one from order to down
            say "{groups(one)}"
        play
            turn of 1
                act until
    """
    assert said(played(load_text(tmp_path, rules).start(1), "done 2")) == ["3"]


def test_a_list_with_random_items_is_sorted_by_its_own_keys(game):
    rules = """
        play
            repeat 20 times
                let dice = sorted([random(1 to 6), random(1 to 6)])
                if dice[1] > dice[2] then say "Out of order."
    """
    assert said(game(rules).start(1)) == []
