"""Properties that hold at every decision of every bundled game."""

import json
import os
import pickle
import random
import subprocess
import sys
from collections import Counter

import pytest

from cardwright.engine.chance import numbers
from cardwright.engine.editor import Editor
from cardwright.engine.readings import outcomes
from cardwright.game import unstarted
from cardwright.project.bundled import bundled_variants
from support import GAMES, bundled, decisions, play_out, sized, texts

SHORT = {"hearts": ["single_hand"], "euchre": ["single_hand"], "crazy_eights": ["benchmark"]}
FORMS = {name: (name, None, *SHORT.get(name, ())) for name in GAMES} | {
    "cardtropolis with every variant": ("cardtropolis", 4, *bundled_variants("cardtropolis")),
    "capek for three": ("capek", 3, "homebrew"),
    "squall for three": ("squall", 3),
}
every_game = pytest.mark.parametrize("form", FORMS)


def loaded(form):
    name, players, *variants = FORMS[form]
    return bundled(name, players, variants)


def somewhere(form, seed):
    """A decision from a random game."""
    states = [state.copy() for state in decisions(loaded(form).start(seed), seed, most=250)]
    return random.Random(seed).choice(states)


def cards_in(state, prefix=""):
    zones = (cards for zone, cards in state.zones().items() if zone.startswith(prefix))
    return Counter(card.partition(" on ")[0] for cards in zones for card in cards)


def assert_possible(form, state, sample):
    """What each game's rules say about where its cards can be."""
    game = loaded(form)
    assert cards_in(sample) == cards_in(state)
    assert [*map(len, sample.zones().values())] == [*map(len, state.zones().values())]
    kinds = {name: card["type"] for name, card in game.cards.items()}
    if game.name == "Cardtropolis":
        assert cards_in(sample, "mysteries") == cards_in(state, "mysteries")
    if game.name == "Capek":
        assert "Crisis" not in map(kinds.get, cards_in(sample, "hand"))
        (removed,) = sample.zones()["removed"]
        assert kinds[removed] == "Crisis"
        assert removed != "Recycling Day"
    if game.name == "Squall":
        for seat in range(1, game.players + 1):
            own = [zone for zone in state.zones() if zone.endswith(f"[{seat}]")]
            held = [sum((cards_in(x, zone) for zone in own), Counter()) for x in (state, sample)]
            assert held[0] == held[1]
    if game.name == "Hearts":
        plays = [line for line in state.view(1)["log"] if line["kind"] == "move"]
        plays = [(line["seat"], line["text"][-1]) for line in plays if ": play " in line["text"]]
        for place, (seat, suit) in enumerate(plays):
            led = plays[place - place % 4][1]
            assert suit == led or all(card[-1] != led for card in sample.zones()[f"hand[{seat}]"])


@every_game
@pytest.mark.parametrize("seed", range(sized(2, 12)))
def test_a_sample_keeps_the_view_is_possible_and_plays_to_the_end(form, seed):
    state = somewhere(form, seed)
    for seat in range(1, loaded(form).players + 1):
        sample = state.sample(seat, seed)
        assert sample.view(seat) == state.view(seat)
        assert sample.seat == state.seat
        assert state.seat != seat or texts(sample) == texts(state)
        assert_possible(form, state, sample)
        assert_possible(form, state, sample.sample(seat % loaded(form).players + 1, seed))
    assert cards_in(play_out(sample, seed)) == cards_in(state)


@every_game
def test_a_sample_changes_what_is_hidden(form):
    state = loaded(form).start(1)
    first, others = state.sample(1, 0).zones(), (state.sample(1, seed) for seed in range(1, 20))
    assert any(other.zones() != first for other in others)


@every_game
@pytest.mark.parametrize("seed", range(2, sized(4, 12)))
def test_a_sample_depends_only_on_what_the_seat_knows(form, seed):
    state = somewhere(form, seed)
    seat = seed % loaded(form).players + 1
    one, other = (each.sample(seat, 5) for each in (state, state.sample(seat, seed)))
    assert (one.zones(), texts(one)) == (other.zones(), texts(other))
    assert play_out(one, seed).result == play_out(other, seed).result


@every_game
def test_the_text_of_a_move_plays_it(form):
    game = loaded(form)
    by_text = game.start(3)
    for state in decisions(game.start(3), 3, most=150):
        for move in state.history()[len(by_text.history()) :]:
            by_text.play(str(move).upper())
        assert (by_text.zones(), sorted(texts(by_text))) == (state.zones(), sorted(texts(state)))
        assert len({*texts(state)}) == len(state.moves()) > 0


@every_game
def test_recorded_chance_repeats_a_game_under_another_seed(form):
    game = loaded(form)
    state = play_out(game.start(4), 4)
    record = {(o.rule, o.occurrence): o.result for o in outcomes(state)}
    again = unstarted(game, 99)
    Editor(again).oversee(lambda drawn, options: record[drawn.rule, drawn.occurrence])
    Editor(again).begin()
    for move in state.history():
        again.play(move)
    assert (again.zones(), again.result) == (state.zones(), state.result)


def test_a_view_is_plain_data_with_no_seed():
    text = json.dumps(loaded("capek").start(987654321).view(1))
    assert "987654321" not in text
    assert json.loads(text) == loaded("capek").start(987654321).view(1)


def test_a_game_can_be_pickled():
    game = loaded("capek for three")
    assert pickle.loads(pickle.dumps(game)).start(1).zones() == game.start(1).zones()


def test_the_generator_is_shake_128():
    # The first eight bytes for the empty message are 7f9c2ba4e88f827d, by FIPS 202.
    assert numbers("", 2) == (0xA42B9C7F, 0x7D828FE8)


def test_moves_do_not_depend_on_hashing():
    forms = [FORMS[name] for name in ("capek", "cardtropolis with every variant", "hearts")]
    script = f"""
import cardwright, random
for name, players, *variants in {forms}:
    state, rng = cardwright.load(name, players, variants).start(1), random.Random(1)
    while state.result is None and state.turn < 30:
        print(*state.moves(), sep=";")
        state.play(rng.choice(state.moves()))
    print(state.sample(1, 1).zones())
"""
    one, other = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    )
    assert one == other
