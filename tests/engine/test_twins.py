"""Copies of a card are one move, until something that the chooser can see points at one."""

import pytest

from support import load_text, played, texts

FIELD = """
game Hunt
    players 2
type Thing
zone field: open
zone stack: open pile
zone bag: open
zone hand per player: secret
zone box: hidden
card "Hare": Thing in field, 3 copies
card "Snare": Thing in bag, 3 copies
card "Key": Thing in box
variable aim per card: card
variable favourite per player: card
variable herd: list of card
variable plot: card, hidden, drawn from field
play
    repeat 3 times
        turn of 1
            act
"""
SET = """
action set_snare
    choose hare from field
    let snare = first(bag)
    move snare to stack
    set snare.aim = hare
"""
TAKE = "action take\n    choose hare from field\n    move hare to bag\n"


def test_each_of_three_snares_can_have_its_own_hare(tmp_path):
    state = played(load_text(tmp_path, FIELD + SET).start(1), "set snare Hare")
    assert texts(state) == ["set snare Hare", "set snare Hare (another)"]
    played(state, "set snare Hare (another)")
    assert texts(state) == [f"set snare Hare{x}" for x in ("", " (aim of Snare)", " (another)")]
    s = played(state, "set snare Hare (another)")._position
    aim = s.layout.card_variables[0].slot
    assert [s.slots[aim + snare] for snare in (4, 5, 6)] == [1, 2, 3]


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("set seat(2).favourite = last(field)", "favourite of seat 2"),
        ("set herd = last(field, 2)", "herd"),
        ("set plot = last(field)", None),
        ("set first(box).aim = last(field)", None),
        ("set herd = field", None),
    ],
)
def test_only_what_all_can_see_tells_twins_apart(tmp_path, line, label):
    state = load_text(tmp_path, f"{FIELD}{TAKE}setup\n    {line}\n").start(1)
    assert texts(state) == ["take Hare", f"take Hare ({label})"][: 2 if label else 1]


def test_a_second_pick_may_be_the_same_hare_or_another(tmp_path):
    pair = """
action pair
    choose one from field
    choose other from field as "and"
    if one is not other then move other to bag
"""
    game = load_text(tmp_path, FIELD + pair)
    assert texts(game.start(1)) == ["pair Hare and Hare", "pair Hare and Hare (another)"]
    for move, left in zip(texts(game.start(1)), (3, 2), strict=True):
        assert len(played(game.start(1), move).zones()["field"]) == left


def test_so_may_a_pick_that_is_asked_later(tmp_path):
    pair = """
action pair
    choose one from field
    say "And?"
    choose other from field as "and"
    if one is not other then move other to bag
"""
    state = played(load_text(tmp_path, FIELD + pair).start(1), "pair Hare")
    assert texts(state) == ["and Hare", "and Hare (another)"]
    assert texts(played(state, "and Hare")) == ["pair Hare"]


def test_a_name_typed_twice_still_takes_two(tmp_path):
    rules = "action take\n    choose hares: 3 from field\n    move hares to bag\n"
    state = load_text(tmp_path, f"{FIELD}{rules}setup\n    set herd = first(field, 1)\n").start(1)
    assert played(state, "take Hare, Hare, Hare").zones()["field"] == []


def test_a_label_names_no_hidden_card(tmp_path):
    state = load_text(
        tmp_path, f"{FIELD}{TAKE}setup\n    set last(field).aim = first(box)\n"
    ).start(1)
    assert texts(state) == ["take Hare (aim a card)", "take Hare (aim nothing)"]
