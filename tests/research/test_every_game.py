"""The adapters take any rulebook."""

import pytest

from cardwright.engine.encoding import Encoding
from harness import random_rulebooks, research
from support import GAMES, bundled, sized


@pytest.mark.parametrize("name", GAMES)
def test_pettingzoo_and_openspiel_accept_the_game(name):
    research.pettingzoo_tests(bundled(name), moves=sized(8, 500))
    research.openspiel_tests(bundled(name), moves=sized(3, 150), games=sized(1, 3))


@pytest.mark.parametrize("name", GAMES)
def test_tokens_and_tensor_hold_what_a_seat_knows_and_no_more(name):
    research.follow_a_game(bundled(name), seed=1, moves=sized(13, 300), every=sized(4, 1))


@pytest.mark.parametrize("seed", range(sized(1, 60)))
def test_a_random_rulebook_is_spelt_encoded_and_walked(seed):
    game = random_rulebooks.loaded(random_rulebooks.rulebook(seed, discreet=True))
    research.follow_a_game(game, seed, moves=12)
    assert research.walk_the_tree(game, seed, moves=12).pause


def test_that_check_fails_when_the_tensor_shows_every_card(monkeypatch):
    write = Encoding._write_zones
    monkeypatch.setattr(Encoding, "_write_zones", lambda self, s, _, *x: write(self, s, -1, *x))
    with pytest.raises(AssertionError, match="leaks"):
        research.follow_a_game(bundled("hearts"), seed=1, moves=3)
