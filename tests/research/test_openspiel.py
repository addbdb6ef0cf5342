import subprocess
import sys
from collections import Counter
from random import Random

import pyspiel
import pytest
from open_spiel.python import policy
from open_spiel.python.algorithms import cfr, expected_game_score, exploitability

import cardwright
from cardwright.research import openspiel_game
from support import load_text

DICE = """
game Dice
    players 2
    goal: highest score, by amount
type Token: worth
zone deck: hidden pile
zone table: open
variable total = 0
cards Token in deck
    | name | worth |
    | A    | 1     |
    | B    | 2     |
    | C    | 4     |
define score(player) = total
play
    turn of 1
        act
action roll
"""


def odds_of_returns(state, odds=1.0):
    """Of the first player, where all choose their first action."""
    if state.is_terminal():
        return Counter({state.returns()[0]: odds})
    found = Counter()
    ways = state.chance_outcomes() if state.is_chance_node() else [(state.legal_actions()[0], 1)]
    for action, share in ways:
        found.update(odds_of_returns(state.child(action), odds * share))
    return found


def after(game, *words):
    state = game.new_initial_state()
    for word in words:
        state.apply_action(state.string_to_action(word))
    return state


def test_cfr_finds_the_value_of_kuhn_poker():
    game = openspiel_game(cardwright.load("kuhn_poker"))
    solver = cfr.CFRPlusSolver(game)
    for _ in range(100):
        solver.evaluate_and_update_policy()
    found = solver.average_policy()
    value = expected_game_score.policy_value(game.new_initial_state(), [found] * 2)
    assert len(found.state_lookup) == 12
    assert value[0] == pytest.approx(-1 / 18, abs=1e-3)


def test_leduc_is_as_exploitable_as_openspiels_own():
    games = openspiel_game(cardwright.load("leduc_poker")), pyspiel.load_game("leduc_poker")
    ours, theirs = (pyspiel.nash_conv(game, pyspiel.UniformRandomPolicy(game)) for game in games)
    assert ours == pytest.approx(theirs, abs=1e-9)


@pytest.mark.parametrize(
    ("lines", "odds"),
    [
        ("set total = random([1, 2]) + random([1, 2])", {2: 1 / 4, 3: 1 / 2, 4: 1 / 4}),
        ("set total = random([1, 1, 1, 5])", {1: 3 / 4, 5: 1 / 4}),
        ("set total = min([random(1 to 250), 2])", {1: 1 / 250, 2: 249 / 250}),
        ("shuffle deck; set total = sum(top(deck, 2).worth)", {3: 1 / 3, 5: 1 / 3, 6: 1 / 3}),
        (
            "shuffle deck; set total = top(deck).worth; shuffle deck; "
            "set total = if total is top(deck).worth then 1 else 0",
            {1: 1 / 3, 0: 2 / 3},
        ),
        (
            "shuffle deck; move top(deck) under deck; move top(deck) to table; "
            "set total = first(table).worth",
            {1: 1 / 3, 2: 1 / 3, 4: 1 / 3},
        ),
    ],
)
def test_chance_nodes_have_the_odds_of_the_rules(tmp_path, lines, odds):
    text = DICE + "".join(f"    {line}\n" for line in lines.split("; "))
    state = openspiel_game(load_text(tmp_path, text)).new_initial_state()
    assert dict(odds_of_returns(state)) == pytest.approx(odds)


def test_a_resampled_state_keeps_what_the_player_knows_and_draws_the_rest_by_its_odds():
    state = after(openspiel_game(cardwright.load("kuhn_poker")), "Queen", "King", "bet")
    known, rng = state.information_state_string(1), Random(1)
    samples = [state.resample_from_infostate(1, rng.random) for _ in range(60)]
    assert {sample.information_state_string(1) for sample in samples} == {known}
    others = Counter(sample.information_state_string(0) for sample in samples)
    assert len(others) == 2 and min(others.values()) >= 20


def test_a_large_game_is_resampled_and_can_be_played_on_and_serialised():
    game, rng = openspiel_game(cardwright.load("hearts")), Random(1)
    state = game.new_initial_state()
    for _ in range(80):
        state.apply_action(rng.choice(state.legal_actions()))
    player = state.current_player()
    sample = state.resample_from_infostate(player, rng.random)
    assert sample.information_state_string(player) == state.information_state_string(player)
    assert sample.legal_actions() == state.legal_actions() and str(sample) != str(state)
    sample.apply_action(sample.legal_actions()[0])
    assert str(game.deserialize_state(sample.serialize())) == str(sample)


def test_a_serialised_state_is_read_by_another_process():
    game = openspiel_game(cardwright.load("leduc_poker"))
    state = after(game, "Jack #2", "King #1", "bet")
    code = (
        "import sys, pyspiel, cardwright.research;"
        "print(pyspiel.deserialize_game_and_state(sys.stdin.read())[1].information_state_string())"
    )
    text = pyspiel.serialize_game_and_state(game, state)
    done = subprocess.run([sys.executable, "-c", code], input=text, capture_output=True, text=True)
    assert done.stdout.strip() == state.information_state_string(), done.stderr


def test_returns_outside_the_given_range_are_refused():
    game = openspiel_game(cardwright.load("kuhn_poker"), utility_range=(-1, 1))
    assert (game.min_utility(), game.max_utility()) == (-1, 1)
    assert after(game, "King", "Jack", "bet", "fold").returns() == [1, -1]
    with pytest.raises(ValueError, match="outside the utility_range"):
        after(game, "King", "Jack", "bet", "call").returns()


def test_a_policy_that_never_bets_is_as_exploitable_as_in_openspiels_kuhn():
    games = openspiel_game(cardwright.load("kuhn_poker")), pyspiel.load_game("kuhn_poker")

    def timid(state):
        meek = ("check", "fold", "Pass")
        return {x: float(state.action_to_string(x) in meek) for x in state.legal_actions()}

    ours, theirs = (
        exploitability.nash_conv(game, policy.tabular_policy_from_callable(game, timid))
        for game in games
    )
    assert ours == pytest.approx(theirs) == 2
