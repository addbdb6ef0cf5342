"""The classic games agree with OpenSpiel. benchmarks/agreement.py plays more of them."""

import pytest

from harness.openspiel import CLASSICS, Disagreement, compare
from support import write

#: How many games are played, and the landmarks that even so few must reach.
SAMPLES = dict.fromkeys(CLASSICS, (100, [])) | {
    "blackjack": (100, ["wins", "ties", "players bust", "dealers bust"]),
    "cribbage": (4, ["thirty-ones", "pegged runs", "flushes"]),
    "gin_rummy": (12, ["knocks", "lay-offs", "the wall"]),
    "go_fish": (10, ["lucky draws", "empty hands"]),
    "oh_hell": (20, ["exact bids"]),
    "signal_fires": (8, ["three false alarms", "whole beacons", "perfect games"]),
    "skat": (30, ["grands", "nulls"]),
    "spades": (20, ["nils failed", "contracts made"]),
    "texas_holdem": (30, ["all-ins", "side pots", "bets on the river"]),
}


@pytest.mark.parametrize("name", CLASSICS)
def test_some_games_go_as_they_do_in_openspiel(name):
    games, landmarks = SAMPLES[name]
    decisions, reached = compare(name, games)
    assert decisions > games
    assert [landmark for landmark in landmarks if not reached[landmark]] == []


@pytest.mark.parametrize(
    ("name", "players"), [("go_fish", 6), ("oh_hell", 7), ("texas_holdem", 2), ("texas_holdem", 9)]
)
def test_other_tables_agree_too(name, players):
    assert compare(name, 5, players=players)[0] > 10


@pytest.mark.parametrize("players", [2, 3, 4, 6, 7])
def test_crazy_eights_agrees_at_other_tables(players):
    assert compare("crazy_eights", 10, players=players)[0] > 100


def test_crazy_eights_agrees_on_its_limits():
    options = {"draw_limit": 1, "play_limit": 12}
    assert compare("crazy_eights", 30, options=options, max_draw_cards=1, max_turns=12)[0] > 100


PLANTED = [
    ("kuhn_poker", 'change card "Jack": rank 4', "scores"),
    ("leduc_poker", "wrap effect betting_round(size, most_bets, opener)\n"
        "    original(size, most_bets + 1, opener)", "legal moves"),
    ("leduc_poker", "wrap effect betting_round(size, most_bets, opener)\n"
        "    original(size, most_bets, seat(size / 2))", "who decides"),
    ("goofspiel", "replace define face_value(card) = number(card.rank) + 1", "scores"),
    ("hearts", 'after play(card) if card is "JD"\n    set hearts_broken = yes', "legal moves"),
    ("euchre", "replace define suit_of(card) = card.suit", "legal moves|who decides"),
    ("crazy_eights", "wrap define fits(card) = original() or card.rank is Nine", "legal moves"),
    ("oh_hell", "replace define is_trump(card) = no", "who decides|scores"),
    ("spades", "remove rule never_broken", "legal moves"),
    ("skat", "wrap define worth(card) = min(original(), 10)", "scores"),
    ("blackjack", "wrap define pips(card) = min(original(), 9)", "who decides|scores"),
    ("cribbage", "wrap define run_points(cards) = min(original(), 5)", "who decides|scores"),
    ("go_fish", "after go_fish\n    set turn_over = yes", "who decides"),
    ("signal_fires", "after tell_height(_, friend)\n    reveal friend.hand.height", "what the .*"),
    ("gin_rummy", "change option knock_limit = 9", "legal moves"),
    ("texas_holdem", "wrap define poker_value(cards) = number(poker_hand(cards))", "scores"),
]  # fmt: skip


@pytest.mark.parametrize(("name", "change", "seen_in"), PLANTED, ids=[row[0] for row in PLANTED])
def test_a_planted_rule_change_is_caught(tmp_path, name, change, seen_in):
    uses = "".join(f"use {variant}\n" for variant in CLASSICS[name].variants)
    planted = write(tmp_path, "planted.rules", f"variant planted of {name}\n{uses}\n{change}\n")
    with pytest.raises(Disagreement, match=rf"game \d+, ({seen_in}): "):
        compare(name, 100, variants=[planted])
