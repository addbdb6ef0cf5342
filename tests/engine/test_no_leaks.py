"""Nothing that a seat reads depends on which hidden card is which."""

import pytest

from cardwright.compile import backend
from harness import exchanges, random_rulebooks
from support import GAMES, bundled, load_text, sized

RULEBOOKS = sized(4, 30)
GATHER = """
game Gather
    players 3
use drawing, standard_deck
change option lowest_rank = Jack
zone hand per player: secret
zone vault: hidden
variable memo: list of card
setup
    shuffle deck
    deal(2)
effect stow(cards: list of card)
    move cards to deck
define everything() = all_cards where it.zone is not deck
play
    turn of 1
        may "gather"
            {lines}
        may "rest"
            stop
"""
WAYS = [
    "move all_cards to deck",
    "move reversed(all_cards) under deck",
    "move all_cards to vault",
    "move sorted(seats.hand by it.rank) to deck",
    "stow(everything())",
    "set memo = all_cards\n            move memo to deck\n            set memo = []",
    "for card in everything()\n                move card to deck",
    "together\n                move everything() to deck",
    "reveal first(hand[2])\n            move sorted(hand[2] by it.rank) to hand[3]",
    "reveal first(me.hand)\n            choose cards: 2 from me.hand\n"
    "            move cards to hand[2]",
    "choose cards: 3 from me.hand + left(me).hand\n            move cards to deck",
]
HOOKS = [
    'after move(_, source, _)\n    say "From {source}."\n',
    "",
    "after move(_, _, hand) if no\n    stop\n",
    'forbid count(vault) > 50 because "No."\n',
]


def gathering(folder, lines, hook=""):
    return load_text(folder, GATHER.format(lines=lines) + hook)


@pytest.mark.parametrize("hook", HOOKS)
@pytest.mark.parametrize("lines", WAYS)
def test_cards_that_move_in_the_order_of_their_faces_give_nothing_away(tmp_path, lines, hook):
    game = gathering(tmp_path, lines, hook)
    assert sum(exchanges.compare(game, seed) for seed in range(6)) > 30


def test_the_log_tells_of_them_zone_by_zone_and_not_of_those_that_stay(tmp_path):
    state = gathering(tmp_path, WAYS[0]).start(1)
    own = ", ".join(state.view(1)["zones"]["hand[1]"])
    state.play("yes")
    assert [line["text"] for line in state.view(1)["log"]][-3:] == [
        f"{own}: hand[1] -> deck",
        "2 cards: hand[2] -> deck",
        "2 cards: hand[3] -> deck",
    ]
    assert state.view(1)["zones"]["deck"] == [None] * 16


def test_a_card_that_goes_under_its_own_pile_is_news(tmp_path):
    state = gathering(tmp_path, "move top(deck) under deck").start(1)
    state.play("yes")
    assert state.view(2)["log"][-1]["text"] == "a card: deck -> deck"


def test_a_seat_keeps_track_of_cards_whose_order_it_could_follow(tmp_path):
    state = gathering(tmp_path, "stow(me.hand + top(deck, 2))").start(1)
    own = state.view(1)["zones"]["hand[1]"]
    state.play("yes")
    assert {*state.view(1)["zones"]["deck"][2:4]} == {*own}


def test_a_whole_hand_stays_known_whether_or_not_a_card_in_it_listens(tmp_path):
    def seen(card):
        lines = "move first(hand[1]) to hand[2] openly\n            move vault to hand[2]"
        text = GATHER.format(lines=f"{lines}\n            move hand[2] to hand[3]") + card
        state = load_text(tmp_path, text).start(1)
        state.play("yes")
        return state.view(None)["zones"]["hand[3]"]

    plain = 'card "Ear": Joker in vault\n'
    assert seen(plain) == seen(f"{plain}    in hand, after turn if no\n        stop\n")
    assert any(seen(plain))


@pytest.mark.parametrize("name", GAMES)
def test_no_bundled_game_leaks(name):
    game = bundled(name)
    compared = 0
    for seed in range(sized(2, 6)):
        if compared < sized(20, 1000):
            compared += exchanges.compare(game, seed, most=30)
    assert compared > 3


def compared_in_a_random_rulebook(seed):
    gather = "action gather\n    move all_cards where it in seats.hand + vault + table to deck\n"
    game = random_rulebooks.loaded(random_rulebooks.rulebook(seed, discreet=True) + gather)
    return sum(exchanges.compare(game, deal, most=25) for deal in range(2))


@pytest.mark.parametrize("seed", range(RULEBOOKS))
def test_no_random_rulebook_leaks(seed):
    assert compared_in_a_random_rulebook(seed) > 5


def test_that_check_fails_when_cards_are_told_in_the_order_of_their_list(monkeypatch):
    monkeypatch.setattr(backend, "mark_mixed_moves", lambda program: None)
    with pytest.raises(exchanges.Leak):
        for seed in range(RULEBOOKS):
            compared_in_a_random_rulebook(seed)
