"""Checks of the research adapters that hold for any game."""

import contextlib
import io
import pickle
import warnings
from collections import Counter
from random import Random

import numpy as np
import pyspiel
from pettingzoo.test import api_test, seed_test

from cardwright.engine import recall, spelling
from cardwright.engine.observer import table_of
from cardwright.research import openspiel_game, pettingzoo_env
from cardwright.research.codec import codec_of
from cardwright.research.tree import CHANCE, OVER, Tree


def pettingzoo_tests(game, moves):
    # PettingZoo advises against things that its own card games do, such as a dict to observe.
    with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()):
        api_test(pettingzoo_env(game, moves), num_cycles=moves)
        seed_test(lambda: pettingzoo_env(game, moves), num_cycles=moves)


def openspiel_tests(game, moves, games=1):
    wrapped = openspiel_game(game, max_moves=moves)
    pyspiel.random_sim_test(wrapped, num_sims=games, serialize=True, verbose=False)


def spellings(spelt, given=()):
    """Each run of tokens that the masks allow, with its move."""
    for token in spelt.choices:
        following = spelt.after(token)
        if isinstance(following, spelling.Spelling):
            assert len([*following.choices]) > 1, "a forced token was not skipped"
            yield from spellings(following, (*given, token))
        else:
            yield (*given, token), following


def spelt_moves(game, state):
    codec = codec_of(game)
    runs = spellings(spelling.begin(codec.alphabet, state))
    return {tuple(codec.tokens[token] for token in run): str(move) for run, move in runs}


def tensor_of(game, state, seat):
    codec = codec_of(game)
    spelt = spelling.begin(codec.alphabet, state) if state.seat == seat else None
    return codec.tensor(state, seat, codec.no_deeds, spelt)


def follow_a_game(game, seed, moves, every=1):
    """Plays at random. At each decision every move has one spelling. A seat's tokens, tensor and
    key are the same in a sample; and its tensor changes whenever its table does."""
    state, rng, before = game.start(seed), Random(seed), {}
    for step in range(moves):
        if state.result:
            break
        if step % every == 0:
            spelt = spelt_moves(game, state)
            assert Counter(spelt.values()) == Counter(map(str, state.moves()))
            for seat in {state.seat, rng.randint(1, game.players)}:
                sample, tensor = state.sample(seat, step), tensor_of(game, state, seat)
                assert np.array_equal(tensor, tensor_of(game, sample, seat)), "the tensor leaks"
                assert seat != state.seat or spelt_moves(game, sample) == spelt
                table = recall.facts(table_of(state, seat))
                if seat in before and np.array_equal(tensor, before[seat][0]):
                    assert table == before[seat][1], "the tensor misses a change on the table"
                before[seat] = tensor, table
        state.play(rng.choice(state.moves()))
    copy = pickle.loads(pickle.dumps(state))
    for seat in range(1, game.players + 1):
        assert copy.view(seat) == state.view(seat)
        assert copy.information_key(seat) == state.information_key(seat)


def walk_the_tree(game, seed, moves):
    """Down one random branch. Gives the node at its end."""
    node, rng = Tree(game, moves).root, Random(seed)
    while node.seat != OVER:
        if node.seat == CHANCE:
            actions, odds = zip(*node.odds(), strict=True)
            assert abs(sum(odds) - 1) < 1e-9
            node = node.child(rng.choices(actions, odds)[0])
            continue
        s = node.pause.state._position
        placed = [(card, zone) for zone, cards in enumerate(s.zones) for card in cards]
        assert all(type(card) is int and s.at[card] == zone for card, zone in placed)
        assert len({*placed}) == len(placed)
        node = node.child(rng.choice(node.actions))
    return node
