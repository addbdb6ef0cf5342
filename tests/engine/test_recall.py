"""`information_key`, and pickling. Both play a game again from where it began."""

import pickle
import subprocess
import sys

import pytest

import cardwright
from support import ONE_TURN, decisions, played

DIE = """
variable die = 0
setup
    set die = random([1, 2, 3])
action wait
    set die = 0
play
    turn of 1
        act
    turn of 1
        act
"""


def test_a_seat_recalls_an_open_die_that_has_been_rolled_again(game):
    dice, keys, views = game(DIE), {}, set()
    for seed in range(20):
        state = dice.start(seed)
        rolled = state.view(2)["variables"]["die"]
        keys.setdefault(rolled, set()).add(played(state, "wait").information_key(2))
        views.add(str(state.view(2)))
    assert len(views) == 1
    assert [len(each) for each in keys.values()] == [1, 1, 1]
    assert len(set.union(*keys.values())) == 3


def test_keys_are_equal_exactly_when_the_seat_has_seen_the_same():
    kuhn, pairs = cardwright.load("kuhn_poker"), set()
    for seed in range(40):
        for state in decisions(kuhn.start(seed), seed):
            for seat in (1, 2):
                seen = seat, *state.zones()[f"hand[{seat}]"], *map(str, state.history())
                pairs.add((seen, state.information_key(seat)))
    # Two seats, three cards, and four ways to reach a decision.
    assert len(pairs) == len({seen for seen, _ in pairs}) == len({key for _, key in pairs}) == 24


def test_a_secret_choice_changes_no_key_but_the_choosers():
    state = cardwright.load("goofspiel").start(1)
    one, other = (played(state.copy(), move) for move in state.moves()[:2])
    assert one.information_key(2) == other.information_key(2) != state.information_key(2)
    assert one.information_key(1) != other.information_key(1)


def test_a_key_is_the_same_whether_or_not_earlier_ones_were_asked_for():
    hearts = cardwright.load("hearts")
    followed, left_alone = hearts.start(3), hearts.start(3)
    for state in decisions(followed, 3, most=20):
        state.information_key(2)
    played(left_alone, *followed.history())
    assert left_alone.information_key(2) == followed.information_key(2)
    assert followed.sample(2, 1).information_key(2) == followed.information_key(2)
    assert followed.sample(2, 1).information_key(3) != followed.information_key(3)


def test_a_state_and_a_sample_of_a_sample_go_to_another_process():
    state = cardwright.load("crazy_eights").start(2)
    *_, state = decisions(state, 2, most=6)
    *_, sample = decisions(state.sample(1, 5), 1, most=3)
    states = [state, sample, sample.sample(2)]
    code = (
        "import pickle, sys; states = pickle.load(sys.stdin.buffer);"
        "print([(s.zones(), s.view(1), s.information_key(2)) for s in states])"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], input=pickle.dumps(states), capture_output=True
    )
    wanted = [(each.zones(), each.view(1), each.information_key(2)) for each in states]
    assert done.stdout.decode().strip() == str(wanted), done.stderr


def test_an_unpickled_state_has_the_same_luck_to_come(game):
    state = game(DIE.replace("set die = 0", "set die = random(1 to 1000)")).start()
    copy = pickle.loads(pickle.dumps(state))
    assert played(copy, "wait").view(1) == played(state, "wait").view(1)


def test_a_state_whose_rule_failed_still_says_so_when_unpickled(game):
    state = game("variable n = 0\naction split\n    set n = 1 / n\n" + ONE_TURN).start(1)
    with pytest.raises(cardwright.RulebookError) as first:
        state.play("split")
    with pytest.raises(cardwright.RulebookError) as second:
        pickle.loads(pickle.dumps(state)).moves()
    assert str(first.value) == str(second.value)


def test_a_resumed_game_has_the_keys_that_it_had_and_can_be_pickled(tmp_path):
    *_, state = decisions(cardwright.load("leduc_poker").start(4), 4, most=1)
    cardwright.save(state, tmp_path / "game.json")
    resumed = cardwright.resume(tmp_path / "game.json")
    assert resumed.information_key(1) == state.information_key(1)
    assert pickle.loads(pickle.dumps(resumed)).view(1) == state.view(1)
