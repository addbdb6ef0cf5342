"""One `Game`, played from several threads at once."""

import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

import cardwright
from support import decisions, texts

THREADS = 4


@pytest.fixture(autouse=True)
def frequent_switches():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


def story(game, seed):
    """It meets all that is compiled on first use: the start, prompts, and reading typed moves."""
    told = []
    for state in decisions(game.start(seed), seed, most=25):
        moves = texts(state)
        with pytest.raises(cardwright.IllegalMove) as refusal:
            state.play(f"{moves[0]} nonsense")
        state.copy().play(moves[-1].upper())
        sample = state.sample(state.seat, seed)
        told.append((moves, str(refusal.value), state.view(state.seat), sample.zones()))
    return told


@pytest.mark.parametrize("name", ["capek", "cardtropolis", "hearts"])
def test_threads_that_share_a_new_game_play_as_they_would_alone(name):
    shared, alone, barrier = cardwright.load(name), cardwright.load(name), Barrier(THREADS)

    def together(seed):
        barrier.wait()
        return story(shared, seed)

    with ThreadPoolExecutor(THREADS) as threads:
        stories = [*threads.map(together, range(THREADS))]
    assert stories == [story(alone, seed) for seed in range(THREADS)]
