import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest

import cardwright
from cardwright.research import openspiel_game, pettingzoo_env
from harness.research import spelt_moves
from support import bundled, load_text

TABLE = """
game Trial
    players 2
    goal: {goal}
type Token: worth
zone deck: hidden pile
zone table: open
zone hand per player: secret
variable points per player = 0
cards Token in table
    | name | worth |
    | A    | 1     |
    | B    | 2     |
    | C    | 3     |
define score(player) = player.points
play
    turn of 1
        act
"""


def trial(folder, actions, goal="highest score"):
    return load_text(folder, TABLE.format(goal=goal) + actions)


def begun(game, seed=1, **settings):
    env = pettingzoo_env(game, **settings)
    env.reset(seed=seed)
    return env


def offered(env):
    return [env.tokens[token] for token in np.flatnonzero(env.last()[0]["action_mask"])]


def give(env, *tokens):
    for token in tokens:
        env.step(env.tokens.index(token))


def test_a_move_is_its_verb_and_its_picks_without_the_tokens_that_are_forced(tmp_path):
    actions = """
action rest
    stop
action take
    choose card from table
    choose count from [7, 12, 15]
    require card.worth < 3 and (card.worth is 1 or count is 7) else "No."
    stop
"""
    game = trial(tmp_path, actions)
    assert spelt_moves(game, game.start(1)) == {
        ("rest",): "rest",
        ("take", "A", "0"): "take A with 7",
        ("take", "A", "1", "2"): "take A with 12",
        ("take", "A", "1", "5"): "take A with 15",
        ("take", "B"): "take B with 7",
    }


def test_the_same_seat_goes_on_until_its_move_is_whole(tmp_path):
    action = "action take\n    choose cards: 1 to 2 from table\n    move cards to me.hand\n"
    env = begun(trial(tmp_path, action))
    assert offered(env) == ["A", "B", "C"]
    give(env, "A")
    assert (env.agent_selection, offered(env)) == ("seat_1", ["B", "C", "done"])
    assert env.parts(env.last()[0]["observation"])["spelt"][0][env.tokens.index("A")] == 1
    assert not env.parts(env.observe("seat_2")["observation"])["spelt"].any()
    give(env, "C")
    assert env.game_state.zones()["hand[1]"] == ["A", "C"]


def test_the_tensor_has_a_seats_own_card_and_counts_the_others():
    game = cardwright.load("kuhn_poker")
    env, dealt = begun(game, seed=5), game.start(5).zones()
    parts = env.parts(env.observe("seat_1")["observation"])
    own = [name in dealt["hand[1]"] for name in game.cards]
    assert parts["cards"].tolist() == [[0, 0, 0, 1], [*own, 0], [0, 0, 0, 1]]
    assert (parts["seat"].tolist(), parts["variable chips"].tolist()) == ([1, 0], [-1, -1])


@pytest.mark.parametrize(
    ("goal", "points", "rewards"),
    [
        ("highest score", 3, [1, -1]),
        ("lowest score", 3, [-1, 1]),
        ("highest score", 0, [0, 0]),
        ("highest score, by amount", 3, [3, 0]),
        ("lowest score, by amount", 3, [-3, 0]),
    ],
)
def test_rewards_follow_the_goal(tmp_path, goal, points, rewards):
    env = begun(trial(tmp_path, f"action gain\n    set me.points = {points}\n", goal))
    give(env, "gain")
    assert [*env.rewards.values()] == rewards
    assert all(env.terminations.values()) and not any(env.truncations.values())


def test_a_game_is_cut_off_after_max_moves():
    env = begun(cardwright.load("kuhn_poker"), max_moves=1)
    give(env, "check")
    assert all(env.truncations.values()) and not any(env.terminations.values())
    for _ in env.agent_iter():
        env.step(None)
    with pytest.raises(RuntimeError, match="call reset"):
        env.step(0)


@pytest.mark.parametrize("action", [None, -1, 99, "check", 1.0])
def test_an_action_outside_the_mask_is_refused_and_changes_nothing(action):
    env = begun(cardwright.load("kuhn_poker"))
    with pytest.raises(cardwright.IllegalMove, match=r'The mask allows .*"check"'):
        env.step(action)
    assert env.game_state.history() == []


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_an_environment_is_copied_in_the_midst_of_a_move(tmp_path, copied):
    env = begun(trial(tmp_path, "action take\n    choose cards: 2 from table\n    stop\n"))
    give(env, "A")
    other = copied(env)
    give(other, "B")
    assert [*map(str, other.game_state.history())] == ["take A, B"]
    assert offered(env) == ["B", "C"]


def test_bad_settings_are_named():
    game = cardwright.load("kuhn_poker")
    with pytest.raises(TypeError, match=r"cardwright\.load"):
        pettingzoo_env("kuhn_poker")
    with pytest.raises(ValueError, match="max_moves"):
        pettingzoo_env(game, max_moves=0)
    with pytest.raises(ValueError, match="utility_range"):
        openspiel_game(game, utility_range=(2, -2))


def test_without_the_extra_it_says_what_to_install():
    code = (
        "import sys; sys.modules['pyspiel'] = None; import cardwright.research as r;"
        "r.openspiel_game(__import__('cardwright').load('kuhn_poker'))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert 'needs pyspiel, which comes with the extra "research"' in done.stderr


def test_the_tensor_has_the_clues_on_a_seats_own_cards_and_the_table_shares_its_score():
    env = begun(bundled("signal_fires"))
    hand = env.game_state.zones()["hand[2]"]
    colour = hand[0].split()[0]
    give(env, "tell colour", colour, "seat 2")
    parts = env.parts(env.observe("seat_2")["observation"])
    # The closed zones are the deck and then the hands. The colours are the first values.
    column = ["Red", "Yellow", "Green", "White", "Blue"].index(colour)
    assert parts["clues"][2, :5, column].tolist() == [1 if colour in x else -1 for x in hand]
    assert parts["places"][2, :, -1].tolist() == [1] * 5 + [0] * 5
    while not env.terminations["seat_1"]:
        give(env, "light" if "light" in offered(env) else offered(env)[0])
    assert [*env.rewards.values()] == [env.game_state.result.scores[1]] * 3


def test_a_bid_of_nought_is_not_the_same_as_no_bid(tmp_path):
    rules = "variable bid: number or nothing\naction call\n    set bid = 0\n"
    env = begun(trial(tmp_path, rules))
    assert env.parts(env.last()[0]["observation"])["variable bid"].tolist() == [0, 0]
    give(env, "call")
    assert env.parts(env.last()[0]["observation"])["variable bid"].tolist() == [1, 0]


def test_a_seat_is_a_target_and_a_lasting_change_is_in_the_tensor(tmp_path):
    rules = """
action bless
    target aim from table + seats
    if aim is "B"
        aim gets worth + 3
"""
    env = begun(trial(tmp_path, rules))
    assert offered(env) == ["A", "B", "C", "seat 1", "seat 2"]
    give(env, "B")
    assert env.parts(env.last()[0]["observation"])["changed worth"][1].tolist() == [0, 3, 0]


def test_tokens_and_parts_are_the_same_for_all_deck_lists():
    usual = bundled("ember_duel")
    other = cardwright.load("ember_duel", decks=dict.fromkeys((1, 2), [*usual.deck_lists][-1]))
    one, two = pettingzoo_env(usual), pettingzoo_env(other)
    assert one.tokens == two.tokens and one.observation_spaces == two.observation_spaces
