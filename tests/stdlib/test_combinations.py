"""The library's modules work in every combination, with seats that are out or have no cards."""

from itertools import combinations
from random import Random

import pytest

from cardwright.project.bundled import LIBRARY, rule_names
from support import load_text, played, texts, write

TABLE = """
game Mixed
    players 4
use {modules}
zone hand per player: secret
zone waste: open pile
card "Hush": Joker in deck
    in hand, react before idle
        cancel
define hand_value(player) = sum(face_value(card) for card in player.hand)
setup
    shuffle deck
    {dealing}
effect play_hand()
    repeat 8 times
        if survivors() is empty then stop
        turn of next_player()
            act main
play
    {playing}
action idle during main
    stop
action empty_hand during main
    move me.hand to waste
action oust during main
    choose player from survivors()
    knock_out(player)
"""
USES = {
    "betting": "action wager during main\n    ante(1)\n    betting_round(2, 2)\n    showdown()\n"
    "after raise_stake if pot mod 3 is 0\n    knock_out(left(me))\n",
    "deadwood": "action tidy during main\n    require deadwood(me.hand) < 15\n",
    "drafting": "action draft during main\n    pass_hands()\n",
    "drawing": "action deal_more during main\n    deal(1)\n",
    "extra_turns": "action again during main\n    extra_turn(left(left(me)))\n",
    "matches": "after turn\n    add 1 to me.points\n",
    "melds": "action meld during main\n    require is_set(me.hand, fewest: 1)\n",
    "passing": "action swap during main\n    choose places from [1, 2, -1]\n"
    "    pass_cards(1, places)\n",
    "poker_hands": 'action brag during main\n    require poker_value(me.hand - ["Hush"]) > 0\n',
    "stack": "action offer during main\n    choose card from me.hand\n    put_on_stack(card)\n"
    "    counter(card, waste)\n",
    "table_stakes": "action wager during main\n    begin_hand(seats)\n    post_blind(1, 2)\n"
    "    betting_round(30, 2)\n    showdown()\n"
    "after raise_to if pot() mod 3 is 0\n    knock_out(left(me))\n",
    "teams": "action poke during main\n    choose player from opponents(me) + teammates(me)\n"
    "replace define team(player) = [player, left(left(player))]\n",
    "tricks": "action contest during main\n    play_trick(around(leader))\n"
    "action play\n    choose card from me.hand\n    play_to_trick(card)\n",
    "trumps": "",
    "turn_changes": "action twist during main\n    reverse_direction()\n    skip_next_player()\n",
}
ALWAYS = ("knockouts", "standard_deck", "turns")
#: These only work out values or move cards, so they are tried with all the others at once.
UNPAIRED = ("deadwood", "drafting", "melds", "poker_hands", "stack")
PAIRED = [name for name in USES if name not in UNPAIRED]


def mixed(folder, modules, rng):
    modules = {*modules, *(["tricks"] if "trumps" in modules else [])}
    if {"betting", "table_stakes"} <= modules:
        modules.remove(rng.choice(["betting", "table_stakes"]))
    text = TABLE.format(
        modules=", ".join(rng.sample([*sorted(modules), *ALWAYS], len(modules) + len(ALWAYS))),
        dealing="for player in survivors()\n        move top(deck, 2) to player.hand",
        playing="play_match(4)" if "matches" in modules else "play_hand()",
    )
    return load_text(folder, text + "".join(USES[name] for name in sorted(modules)))


def check_game(state, rng):
    while not state.result:
        before, zones = state.view(None, log=False)["variables"], state.zones()
        out = {seat for seat in range(1, 5) if before[f"is_out[{seat}]"]}
        assert state.seat not in out
        assert not [x for x in texts(state) for seat in out if x == f"poke seat {seat}"]
        action = rng.choice(sorted({move.action for move in state.moves()}))
        move = rng.choice([move for move in state.moves() if move.action == action])
        logged = len(state.view(None)["log"])
        state.play(move)
        after = state.view(None, log=False)["variables"]
        for seat in out:
            assert len(state.zones()[f"hand[{seat}]"]) <= len(zones[f"hand[{seat}]"])
            assert after.get(f"chips[{seat}]") == before.get(f"chips[{seat}]")
        if "pot" in after:
            assert after["pot"] + sum(after[f"chips[{seat}]"] for seat in range(1, 5)) == 0
        if "stack[1]" in after:
            assert sum(after[f"stack[{x}]"] + after[f"staked[{x}]"] for x in range(1, 5)) == 400
            assert all(after[f"stack[{x}]"] == before[f"stack[{x}]"] for x in out)
        check_tricks(state.view(None)["log"], logged)


def check_tricks(log, since):
    """With no trumps, the highest card of the suit led goes to whoever played it."""
    for place, line in enumerate(log[since:], since):
        cards, _, way = line["text"].partition(": trick -> won")
        if way:
            cards = cards.split(", ")
            led = [card for card in cards if card[-1] == cards[0][-1]]
            best = max(led, key=lambda card: "234567891JQKAH".index(card[0]))
            plays = [x["text"] for x in log[:place] if x["text"].startswith(f"{best}: hand")]
            assert "Hush" in cards or plays[-1] == f"{best}: hand{way} -> trick"


def check_modules(folder, modules):
    rng = Random(",".join(modules))
    game = mixed(folder, modules, rng)
    for seed in range(4):
        check_game(game.start(seed), rng)


def test_every_module_is_tried():
    assert sorted([*USES, *ALWAYS]) == rule_names(LIBRARY)


@pytest.mark.parametrize(
    "modules",
    [
        *combinations(PAIRED, 2),
        *combinations(PAIRED, len(PAIRED) - 1),
        (*USES,),
        ("drafting", "stack"),
    ],
    ids="+".join,
)
def test_a_seat_that_is_out_is_left_out_and_tricks_go_to_their_winners(tmp_path, modules):
    check_modules(tmp_path, modules)


@pytest.mark.parametrize(
    ("module", "right", "wrong"),
    [
        ("knockouts", ", out of play", ""),
        ("tricks", "played_by[position(highest", "order[position(highest"),
    ],
)
def test_that_check_fails_with_a_faulty_module(tmp_path, module, right, wrong):
    text = (LIBRARY / f"{module}.rules").read_text(encoding="utf-8")
    write(tmp_path, f"{module}.rules", text.replace(right, wrong))
    with pytest.raises(AssertionError):
        for other in ("drawing", "passing", "teams"):
            check_modules(tmp_path, ("tricks", other))


def test_a_game_keeps_its_own_rule_called_still_in(tmp_path):
    text = """
        game Own
            players 3
        use knockouts, teams
        define still_in() = 7
        play
            knock_out(2)
            say "{still_in()}: {opponents(1)}"
    """
    assert load_text(tmp_path, text).start(1).view(1)["log"][-1]["text"] == "7: seat 3"


def test_sudden_death_ends_when_the_last_two_go_out_together(tmp_path):
    page = (LIBRARY.parent / "docs" / "library.md").read_text(encoding="utf-8")
    example = page[page.index('game "Sudden Death"') :].partition("```")[0]
    both = "action duel\n    for player in seats\n        knock_out(player)\n"
    assert (
        played(load_text(tmp_path, example + both, players=2).start(1), "duel").result.winners == ()
    )
