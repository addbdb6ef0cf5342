"""The warnings for scores that leak, ranges that run backwards and 0 taken for nothing."""

import re

import pytest

import cardwright
from cardwright.project.bundled import RULEBOOKS
from support import GAMES, bundled, load_text, said

GAME = """
game Vault
    players 4
{goal}
option rounds = 5
option jokers = 0
type Gem: worth
zone bag: hidden pile
zone shop: top
zone hand per player: secret
zone pool per player: seen by team(owner)
zone won per player: open
variable pot = 0
variable wish per player: number, secret, drawn from 1 to 3
variable omen: yes_no, hidden
card "Crown": Gem in bag, worth 9
card "Jade": Gem in bag, 5 copies, worth 1
define team(player) = [player, left(left(player))]
define total(cards) = sum(cards.worth)
define seven() = 7
define tally(player)
    let sum = 0
    for card in player.hand
        if card.worth > 5 then answer sum
        add 1 to sum
    answer 0
define score(player) = {score}
effect pay(amount)
    add amount to pot
play
    {line}
"""


def warnings(folder, about, goal="", score="0", line="pay(1)"):
    text = GAME.format(goal=goal and f"    goal: {goal}", score=score, line=line)
    return [each for each in load_text(folder, text).warnings if about in each.message]


def cure(folder, score, goal=""):
    found = warnings(folder, "running score", goal, score)
    return found and re.match(r'add "(\w+) scores"', found[0].hint)[1]


@pytest.mark.parametrize(
    ("score", "needed"),
    [
        ("sum(player.hand.worth)", "secret"),
        ("total(player.hand) + total(player.won)", "secret"),
        ("count(player.hand where it.worth > 1)", "secret"),
        ('if player.hand has "Crown" then 1 else 0', "secret"),
        ("tally(player)", "secret"),
        ("player.wish", "secret"),
        ("sum(team(player).pool.worth)", "secret"),
        ("sum((all_cards where it in player.hand).worth)", "secret"),
        ("total((seats where it is player).hand)", "secret"),
        ("sum(team(player).hand.worth)", "hidden"),
        ("total(left(player).pool)", "hidden"),
        ("total(player.hand) - total(left(player).hand)", "hidden"),
        ("wish[1]", "hidden"),
        ("top(bag).worth", "hidden"),
        ("total(shop)", "hidden"),
        ("number(omen)", "hidden"),
        ('if "Crown" in bag then 1 else 0', "hidden"),
    ],
)
def test_a_score_that_leaks_names_the_goal_that_mends_it(tmp_path, score, needed):
    assert cure(tmp_path, score) == needed
    assert cure(tmp_path, score, "secret scores") == ([] if needed == "secret" else "hidden")
    assert cure(tmp_path, score, "hidden scores") == []


@pytest.mark.parametrize(
    "score",
    [
        "count(player.hand) + count(bag)",
        "count(seats.hand) + count(player.hand + player.won) + count(top(bag, 2))",
        "count(player.hand.worth)",
        "if bag is empty or top(bag) is nothing then 1 else 0",
        "total(player.won) + pot + top(shop).worth",
        "sum((all_cards where it in player.won).worth)",
        "if jokers > 0 then total(player.hand) else 0",
    ],
)
def test_counting_a_hidden_zone_is_no_leak(tmp_path, score):
    assert cure(tmp_path, score) == []


@pytest.mark.parametrize(
    ("ends", "counted_down"),
    [
        ("3 to 1", "3, 2, 1"),
        ("rounds to 4", "5, 4"),
        ("players - 1 to 2", "3, 2"),
        ("(1 + 1) * 2 to (2 + 1)", "4, 3"),
        ("seven() to rounds", "7, 6, 5"),
        ("-1 to -2", "-1, -2"),
        ("(if players > 2 then 2 else 3) to 1", "2, 1"),
    ],
)
def test_the_hint_for_a_backward_range_counts_down(tmp_path, ends, counted_down):
    [found] = warnings(tmp_path, "counts upwards", line=f'say "{{{ends}}}"')
    mended = re.findall(r'"(.*?)"', found.hint)[1]
    text = GAME.format(goal="", score="0", line=f'say "{{{mended}}}"')
    assert said(load_text(tmp_path, text).start(1)) == [counted_down]


@pytest.mark.parametrize("ends", ["1 to 1", "1 to jokers", "6 to players", "pot to 1", "n to 1"])
def test_a_range_that_may_be_meant_to_be_empty_is_left_alone(tmp_path, ends):
    line = f'let n = 3\n    repeat 2 times\n        say "{{{ends}}}"\n        set n = 0'
    assert warnings(tmp_path, "counts upwards", line=line) == []


@pytest.mark.parametrize(
    "test",
    [
        "pot is nothing",
        "nothing is not pot",
        "top(shop).worth is not nothing",
        "pot in [nothing]",
        "pot not in [3, nothing]",
        "[nothing, 3] has pot",
        "nothing in shop.worth",
        "[pot, 1] is [nothing, 1]",
        "pot > nothing",
    ],
)
def test_a_number_compared_with_nothing_is_warned_of_once(tmp_path, test):
    [found] = warnings(tmp_path, "never missing", line=f"if {test} then pay(1)")
    assert found.notes == ()


def test_a_trigger_that_waits_for_no_number_is_warned_of(tmp_path):
    assert warnings(tmp_path, "never missing", line="pay(1)\nafter pay(nothing)\n    stop")


@pytest.mark.parametrize("test", ["top(shop) is nothing", "active in [nothing, 2]", "pot is 0"])
def test_other_values_may_be_missing(tmp_path, test):
    assert warnings(tmp_path, "never missing", line=f"if {test} then pay(1)") == []


@pytest.mark.parametrize("name", GAMES)
def test_no_bundled_game_is_warned_of_with_any_number_of_players(name):
    variants = [[], *([path.stem] for path in (RULEBOOKS / name / "variants").glob("*.rules"))]
    for chosen in variants:
        usual = bundled(name, None, chosen)
        players = cardwright.game.components_of(usual).player_range
        assert usual.warnings == []
        for count in {players.fewest, players.most} - {usual.players}:
            assert cardwright.load(name, count, chosen).warnings == []
