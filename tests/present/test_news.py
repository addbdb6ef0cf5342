"""The news: plain sentences for any rulebook, without the housekeeping."""

import textwrap

import pytest

from cardwright.engine.observation import ONLOOKER
from cardwright.engine.observer import Observer
from cardwright.present.news import news
from cardwright.present.news_rows import news_forms
from cardwright.present.styled_text import bare
from support import bundled, load_text, played

RULES = """
game Orchard
    players 3
type Fruit
zone tree: hidden pile
zone sack: hidden pile
zone stall: open
zone picked: open
zone heaps[2]: open pile
zone palm per player: secret
zone parcel per player: secret
zone basket per player: open
cards Fruit in tree
    | name | copies |
    | Fig  | 2      |
    | Pear | 1      |
    | Plum | 12     |
card "Lime": Fruit in sack
card "Date": Fruit in stall
card "Kiwi": Fruit in palm
play
    turn of 2
        act
    turn of 1
        may "rest"
            stop
action shake
{lines}
"""


def after_seat_two(folder, lines, move="shake", **more):
    text = RULES.format(lines=textwrap.indent(textwrap.dedent(lines).strip(), "    "))
    return played(load_text(folder, text, **more).start(1), move)


def told(state, viewer, **manner):
    seen = Observer(viewer).observe(state, since=1)
    return [x.text for x in news(seen.table, seen.events, **manner) if x.kind != "turn"]


@pytest.mark.parametrize(
    ("lines", "to_others", "to_mover"),
    [
        ("move top(tree, 3) to me.palm", "Seat 2 draws 3 cards.", "You draw Pear and Fig x2."),
        ("move sack to me.palm", "Seat 2 draws a card from the sack.",
         "You draw Lime from the sack."),
        ("move stall to me.basket", "Seat 2 takes Date from the stall.",
         "You take Date from the stall."),
        ("move me.palm to heaps[2]", "Seat 2 moves Kiwi to heaps 2.", "You move Kiwi to heaps 2."),
        ("move me.palm to me.basket", "Seat 2 moves Kiwi to their basket.",
         "You move Kiwi to your basket."),
        ("move palm[3] to me.palm", "Seat 2 gets a card from seat 3.", "You get Kiwi from seat 3."),
        ("move palm[3] to me.palm openly", "Seat 2 gets Kiwi from seat 3.",
         "You get Kiwi from seat 3."),
        ("reveal me.palm", "Seat 2 shows Kiwi.", "You show Kiwi."),
        ("move top(tree) to picked", *["Fig goes from the tree to the picked cards."] * 2),
        ("move top(tree) to picked\nsay \"It is a Fig.\"", *["It is a Fig."] * 2),
        ("move stall to tree\nshuffle tree", *["The stall is shuffled into the tree."] * 2),
        ("move stall + sack to tree\nshuffle tree", *["The cards are shuffled into the tree."] * 2),
        ("move me.palm to me.parcel\nmove me.parcel to palm[3]", "Seat 3 gets a card from seat 2.",
         "Seat 3 gets Kiwi from you."),
        ("move stall to picked\nmove picked to heaps[1]",
         *["Date goes from the stall to heaps 1."] * 2),
        ("for player in [2, 3, 2, 3]\n    move bottom(tree) to seat(player).palm",
         "Seats 2 and 3 are each dealt 2 cards.",
         "You are dealt Plum x2. Seat 3 is dealt 2 cards."),
    ],
)  # fmt: skip
def test_cards_that_move_are_told_in_a_sentence(tmp_path, lines, to_others, to_mover):
    state = after_seat_two(tmp_path, lines)
    assert told(state, 1) == told(state, ONLOOKER) == ["Seat 2: shake", to_others]
    assert " ".join(told(state, 2)) == f"You: shake {to_mover}"


def test_what_the_move_has_said_is_left_to_the_log(tmp_path):
    lines = "choose fruit from stall\nmove fruit to me.basket\nmove top(tree) to sack\nshuffle tree"
    state = after_seat_two(tmp_path, lines, "shake Date")
    assert told(state, 1) == ["Seat 2: shake Date", "The tree is shuffled."]
    assert told(state, 2, in_full=True) == [
        "Seat 2: shake Date",
        "Seat 2 takes Date from the stall.",
        "A card goes from the tree to the sack.",
        "The tree is shuffled.",
    ]
    assert "Date: stall -> basket[2]" in [line["text"] for line in state.view(1)["log"]]


def test_where_a_move_sends_another_seats_card_is_news(tmp_path):
    lines = "move stall to basket[1]\nchoose fruit from basket[1]\nmove fruit to me.basket"
    state = played(after_seat_two(tmp_path, lines), "choose Date")
    assert told(state, 1)[-1] == "Seat 2 gets Date from you."


def test_seats_can_have_names(tmp_path):
    state = after_seat_two(tmp_path, "move palm[3] to me.palm\nmove stall to basket[3]")
    assert told(state, 1, names={2: "ann", 3: "Bo"}) == [
        "ann: shake",
        "ann gets a card from Bo.",
        "Bo takes Date from the stall.",
    ]


def test_draws_add_up_across_a_reshuffle(tmp_path):
    lines = "move top(tree) to me.palm\nmove stall to tree\nshuffle tree\nmove top(tree) to me.palm"
    seen = Observer(1).observe(after_seat_two(tmp_path, lines), since=1)
    whole, gist, moves = (
        [*map(bare, rows)] for rows in news_forms(seen.table, seen.events, width=100)
    )
    assert whole == ["Seat 2: shake. The stall is shuffled into the tree. Seat 2 draws 2 cards."]
    assert gist == ["Seat 2: shake. Seat 2 draws 2 cards."]
    assert moves == ["Seat 2: shake"]


def test_what_a_secret_choice_did_to_the_readers_own_cards_goes_without_saying():
    state = played(bundled("goofspiel").start(1), "bid 5C", "bid QS")
    assert told(state, 1)[:3] == [
        "You: bid 5C",
        "Seat 2 chooses in secret.",
        "Seat 2 moves QS to the bids.",
    ]
