"""What scenarios cannot say of the classic games: how they go over many deals."""

import re
from itertools import pairwise

import pytest

from support import bundled, decisions, play_out, sized


def test_whoever_asks_for_a_rank_in_go_fish_is_guessed_to_hold_it():
    game, checked = bundled("go_fish"), 0
    for seed in range(sized(5, 100)):
        state = game.start(seed)
        asked = state.moves()[0]
        rank = str(asked).split()[-1]
        state.play(asked)
        for guess in (state.sample(3, number).zones() for number in range(4)):
            held = guess["hand[1]"] + guess["books[1]"]
            assert rank in [game.cards[name]["rank"] for name in held]
            checked += not guess["books[1]"]
    assert checked > 10


@pytest.mark.parametrize("players", [2, 4])
def test_holdem_neither_makes_nor_loses_a_chip(players):
    game, side_pots = bundled("texas_holdem", players), 0
    for seed in range(sized(10, 500)):
        state = play_out(game.start(seed), seed)
        scores = state.result.scores.values()
        assert sum(scores) == 0 and min(scores) >= -100
        side_pots += any("side pot" in line["text"] for line in state.view(None)["log"])
    assert bool(side_pots) == (players > 2)


def test_a_column_of_klondike_always_goes_down_in_alternate_colours():
    ranks, longest = ["A", *map(str, range(2, 11)), "J", "Q", "K"], 0
    for seed in range(sized(2, 200)):
        for state in decisions(bundled("klondike").start(seed), seed):
            for zone, cards in state.zones().items():
                if re.fullmatch(r"column\[\d\]", zone):
                    for upper, lower in pairwise(cards):
                        assert ranks.index(upper[:-1]) + 1 == ranks.index(lower[:-1])
                        assert (upper[-1] in "DH") != (lower[-1] in "DH")
                    longest = max(longest, len(cards))
        assert state.result is not None
    assert longest > 2
