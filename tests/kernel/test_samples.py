"""The kernel's own deals obey what the seat has deduced, and go by nothing that is hidden."""

import itertools

import pytest

from cardwright import Decision, make_bot
from cardwright.engine.dealing import _broken_blend, _suits
from cardwright.engine.sample import unknowns_of
from cardwright.kernel import machine
from cardwright.kernel.access import kernel_for
from support import bundled, decisions


def questions(name, seed, moves, step):
    asked = (x for x in decisions(bundled(name).start(seed), seed, moves) if len(x.moves()) > 1)
    return itertools.islice(asked, step, None, step)


def last_deal(state, seed):
    """The stand-in at each unknown place, in the last sample of a short search."""
    make_bot("search:4", seed).choose(Decision(state))
    with kernel_for(state).machine() as used:
        handed = used.items(used["handed"])
        return [*used.items(handed[machine.symbols().places["stand_ins"]])]


@pytest.mark.parametrize("name", ["spades", "go_fish", "signal_fires"])
def test_a_deal_suits_voids_questions_and_clues(name):
    narrowed = 0
    for state in questions(name, 3, 50, 6):
        unknowns = unknowns_of(state._position, state.seat)
        narrowed += len({*unknowns.could}) > 1 or bool(unknowns.blends)
        deals = [last_deal(state, seed) for seed in range(4)]
        for dealt in deals:
            assert sorted(dealt) == unknowns.stand_ins
            assert _suits(dealt, unknowns.could) and not _broken_blend(unknowns, dealt)
        assert len({*map(tuple, deals)}) > 1 or len(deals[0]) < 5
    assert narrowed


@pytest.mark.parametrize("name", ["hearts", "goofspiel", "cardtropolis"])
def test_what_is_handed_over_is_the_same_whatever_is_hidden(monkeypatch, name):
    handed, write = [], machine.Machine.write
    kernel_for(bundled(name).start(0))
    monkeypatch.setattr(machine.Machine, "write", lambda *x: handed.append(x[1].words) or write(*x))
    for state in questions(name, 1, 24, 5):
        seen = []
        for twin in (state.sample(state.seat, 1), state.sample(state.seat, 2)):
            handed.clear()
            make_bot("greedy", 1).choose(Decision(twin))
            seen.append(handed[0])
        assert seen[0] == seen[1]
