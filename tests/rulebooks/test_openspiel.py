"""The classic games agree with OpenSpiel. benchmarks/agreement.py plays more of them."""

import pytest

from harness.openspiel import CLASSICS, Disagreement, compare
from support import write


@pytest.mark.parametrize("name", CLASSICS)
def test_a_hundred_games_go_as_they_do_in_openspiel(name):
    assert compare(name, 100) >= 200


@pytest.mark.parametrize("players", [2, 3, 4, 6, 7])
def test_crazy_eights_agrees_at_other_tables(players):
    assert compare("crazy_eights", 10, players=players) > 100


def test_crazy_eights_agrees_on_its_limits():
    options = {"draw_limit": 1, "play_limit": 12}
    assert compare("crazy_eights", 30, options=options, max_draw_cards=1, max_turns=12) > 100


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
]  # fmt: skip


@pytest.mark.parametrize(("name", "change", "seen_in"), PLANTED, ids=[row[0] for row in PLANTED])
def test_a_planted_rule_change_is_caught(tmp_path, name, change, seen_in):
    planted = write(tmp_path, "planted.rules", f"variant planted of {name}\n\n{change}\n")
    with pytest.raises(Disagreement, match=rf"game \d+, ({seen_in}): "):
        compare(name, 100, variants=[planted])
