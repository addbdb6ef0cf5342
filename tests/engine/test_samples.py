"""In small games, each sample is a position that some deal really leads to."""

from itertools import permutations
from random import Random

import pytest

import cardwright
from cardwright.engine import blends
from cardwright.engine.editor import Editor
from cardwright.game import unstarted
from support import load_text, played, texts

SMALL = """
game Small
    players 2
enum Suit: Sun, Moon
type Card: suit: Suit
zone deck: hidden pile
zone table: open
zone kitty: hidden
zone hand per player: secret
cards Card in deck
    | name | suit |
    | S1 | Sun |
    | S2 | Sun |
    | S3 | Sun |
    | M1 | Moon |
    | M2 | Moon |
    | M3 | Moon |
setup
    shuffle deck
    move top(deck, 2) to hand[2]
effect own_up(suit: Suit)
    choose card from hand[2] where it.suit is suit
    move card to table
    if card is nothing then rule out all_cards where it.suit is suit from hand[2]
play
    turn of 2
{steps}
        may "end"
            stop
"""
DRAW, PLAY = "move top(deck) to hand[2]", 'choose {0} from hand[2] as "play"\nmove {0} to table'
BURY = 'choose {0} from hand[2] as "bury"\nmove {0} to kitty'
STEPS = [DRAW, DRAW, PLAY, BURY, "own_up(Sun)", "move kitty to hand[2]"]


def small_game(folder, steps):
    lines = "\n".join(step.format(f"card{n}") for n, step in enumerate(steps)).split("\n")
    return load_text(folder, SMALL.format(steps="\n".join(f"        {line}" for line in lines)))


def position(state):
    zones = state.zones()
    return tuple(tuple(cards if name == "deck" else sorted(cards)) for name, cards in zones.items())


def every_ending(game):
    """For all that seat 1 can have seen by the last question: the states in which it has."""
    endings = {}
    for order in permutations(["S1", "S2", "S3", "M1", "M2", "M3"]):
        state = unstarted(game, 1)
        Editor(state).oversee(
            lambda drawn, _, order=order: order if drawn.kind == "shuffle" else None
        )
        Editor(state).begin()
        pending = [state]
        while pending:
            state = pending.pop()
            if "yes" in texts(state):
                seen = tuple(line["text"] for line in state.view(1)["log"])
                endings.setdefault(seen, []).append(state)
            else:
                pending += [played(state.copy(), move) for move in state.moves()]
    return endings


def check_samples(folder, steps):
    endings = every_ending(small_game(folder, steps))
    for states in endings.values():
        reached = {*map(position, states)}
        drawn = {position(states[0].sample(1, seed)) for seed in range(30)}
        assert drawn <= reached
        assert len(drawn) > min(len(reached), 20) / 2
    assert len(endings) > 1


@pytest.mark.parametrize("seed", range(6))
def test_each_sample_is_a_position_that_some_deal_reaches(tmp_path, seed):
    steps = Random(seed).sample(STEPS, k=3)
    check_samples(tmp_path, ["own_up(Sun)", DRAW, *steps])


def test_that_check_fails_when_places_are_judged_one_by_one(tmp_path, monkeypatch):
    check_samples(tmp_path, ["own_up(Sun)", DRAW, PLAY])
    monkeypatch.setattr(blends, "after_mixing", lambda *_: None)
    with pytest.raises(AssertionError):
        check_samples(tmp_path, ["own_up(Sun)", DRAW, PLAY])


STOCK = """
game Stock
    players 2
use drawing, tricks
zone hand per player: secret
setup
    shuffle deck
    deal(5)
play
    repeat 20 times
        play_trick(around(leader))
        deal(1)
action play
    choose card from me.hand
    require follows_suit(me, card)
    play_to_trick(card)
"""


def test_a_seat_that_was_void_holds_no_more_of_that_suit_than_it_has_drawn(tmp_path):
    game, checked = load_text(tmp_path, STOCK), 0
    for seed in range(4):
        state, rng, most = game.start(seed), Random(seed), {}
        while not state.result:
            seat, trick, move = state.seat, state.zones()["trick"], rng.choice(state.moves())
            suit = move.cards[0][-1]
            state.play(move)
            if seat == 2 and suit in most:
                most[suit] -= 1
            if seat == 2 and trick and trick[0][-1] != suit:
                most[trick[0][-1]] = 0
            most = {each: count + bool(trick) for each, count in most.items()}
            for number in range(3):
                hand = state.sample(1, number).zones()["hand[2]"]
                assert all(sum(x[-1] == each for x in hand) <= most[each] for each in most)
                checked += any(0 < count < 4 for count in most.values())
    assert checked > 50


def test_a_game_with_no_seed_gets_one_too_long_to_search_for():
    game = cardwright.load("kuhn_poker")
    assert max(game.start()._position.seed.bit_length() for _ in range(20)) == 128
