"""Triggers, reactions, bans and groups."""

import pytest

from cardwright import IllegalMove, RulebookError
from support import played, said, texts


def test_triggers_fire_in_the_documented_order(game):
    def card(name, zone):
        return f"""
        card "{name}": Token in {zone}, worth 0
            in front or table, before ring
                say "{name} {{me}}"
        """

    rules = f"""
        {card("Zed", "front")}{card("Common", "table")}{card("Abe", "front")}{card("Out", "deck")}
        after ring
            say "after"
        before ring
            say "first"
        before ring
            say "second"
        effect ring()
            say "ring"
        play
            turn of 2
                ring()
    """
    assert said(game(rules).start(1)) == [
        *("first", "second", "Abe seat 2", "Zed seat 2", "Abe seat 1", "Zed seat 1"),
        *("Common seat 2", "ring", "after"),
    ]


def test_a_trigger_wakes_when_its_card_arrives_and_knows_the_cause(game):
    rules = """
        card "Bell": Token in deck, worth 0
            in table, after move(card, _, table)
                say "{card} by {actor} and {cause}"
            effect toll
                move "B" to table
        play
            turn of 2
                move "A" to table
                move "Bell" to table
                run "Bell".toll
                move "Bell" to pile
                move "C" to table
    """
    assert said(game(rules).start(1)) == ["Bell by seat 2 and nothing", "B by seat 2 and Bell"]


@pytest.mark.parametrize(
    ("stop", "rest"),
    [("cancel", ["went on", "cleared"]), ("abandon the action", ["cleared"])],
)
def test_cancel_skips_the_event_and_abandon_the_action(game, stop, rest):
    rules = f"""
        card "Spell": Token in hand, worth 0
            action
                move "A" to table
                say "went on"
        before move("A", _, _)
            {stop}
        after move("A", _, _)
            say "moved"
        action play
            choose card from me.hand
            run card.action
            say "cleared"
        play
            turn of 1
                act
    """
    state = played(game(rules).start(1), "play Spell")
    assert (said(state), state.zones()["table"]) == (rest, [])


def test_instead_of_runs_the_plain_event_from_within(game):
    rules = """
        effect pay(n)
            say "{n}"
        instead of pay(n) if n > 1
            pay(n * 10)
        play
            pay(1)
            pay(2)
    """
    assert said(game(rules).start(1)) == ["1", "20"]


REACTIONS = """
    card "Shield": Token in deck, worth 0
        in hand, react before hit(me)
            move this to pile
            cancel
    card "Mirror": Token in deck, worth 0
        in hand, react before hit(me)
            choose victim from seats where it is not me as "at"
            move this to pile
            say "{victim} is dazzled"
    option armed = yes
    effect hit(player)
        say "{player} is hit"
    play
        move (if armed then ["Shield", "Mirror"] else ["A", "B"]) to hand[2]
        turn of 1
            hit(seat(2))
"""


def test_offers_to_one_seat_merge_into_one_question(game):
    state = game(REACTIONS).start(1)
    assert (state.seat, state.active) == (2, 1)
    assert texts(state) == ["play Shield", "play Mirror at seat 1", "pass"]
    assert said(played(state.copy(), "play Shield")) == []
    assert said(played(state, "play Mirror at 1")) == ["Seat 1 is dazzled", "Seat 2 is hit"]


def test_a_seat_with_no_reaction_is_asked_all_the_same(game):
    armed, unarmed = (game(REACTIONS, options={"armed": it}).start(1) for it in (True, False))
    assert (unarmed.seat, texts(unarmed)) == (2, ["pass"])
    assert unarmed.view(1) == armed.view(1)


def test_a_copy_in_mid_reaction_shares_nothing(game):
    state = game(REACTIONS).start(1)
    before = state.view(1), state.view(2), state.zones()
    assert played(state.copy(), "play Shield").result
    assert (state.view(1), state.view(2), state.zones(), state.result) == (*before, None)


NOT_BOTH = """
    forbid any(seats where it.front has ["A", "B"]) because "Not both."
    effect give(player, card)
        move card to player.front
    setup
        move "A" to front[1]
        move "B" to front[2]
        move "C" to table
"""


def test_a_forbidden_position_is_not_offered_and_never_comes_about(game):
    rules = """
    action take
        choose card from table + front[2]
        give(me, card)
    play
        turn of 1
            give(me, first(front[2]))
            act
            choose other from front[2]
            give(me, other)
            say "{other}"
    """
    state = game(NOT_BOTH + rules).start(1)
    assert texts(state) == ["take C"]
    with pytest.raises(IllegalMove, match="Not both"):
        state.play("take B")
    assert said(played(state, "take C")) == ["nothing"]
    assert state.zones()["front[2]"] == ["B"]


def test_a_group_is_judged_by_where_it_ends(game):
    rules = """
    before give(player, card)
        say "before {card}: {first(front[1])}"
    after give(player, card)
        say "after {card}: {first(front[1])}"
    play
        together
            give(seat(1), first(table))
            give(seat(1), first(front[2]))
        say "refused: {first(front[1])}"
        let mine = first(front[1])
        together
            give(seat(1), first(front[2]))
            give(seat(2), mine)
    """
    assert said(game(NOT_BOTH + rules).start(1)) == [
        *("refused: A", "before B: A", "before A: A", "after B: B", "after A: B")
    ]


@pytest.mark.parametrize("card", "ABC")
def test_cancelling_any_part_of_a_group_stops_all_of_it(game, card):
    rules = """
        before move(card, _, _)
            seat(1) may "stop {card}"
                cancel
        play
            together
                move top(deck, 3) to table
            say "{count(table)}"
    """
    state = game(rules).start(1)
    while card not in state.view(1)["prompt"]:
        state.play("no")
    assert said(played(state, "yes")) == ["0"]


def test_a_ban_binds_variables_too(game):
    rules = """
        variable coins = 1
        forbid coins < 0 because "No debts."
        action pay
            choose n from 1 to 3
            subtract n from coins
        play
            subtract 5 from coins
            turn of 1
                act
    """
    assert texts(game(rules).start(1)) == ["pay 1"]


def test_a_ban_met_on_a_cards_second_move_is_foreseen(game):
    rules = """
        forbid move(_, pile, _) because "The pile is closed."
        action pass_through
            choose card from table
            move card to pile
            move card to me.front
        action wait
            say "waited"
        play
            turn of 1
                act
    """
    assert texts(game(rules, start="table").start(1)) == ["wait"]


def test_looking_ahead_for_bans_does_not_see_hidden_cards(game):
    rules = """
        forbid front[1] has "A" because "Not A."
        action dig
            move top(deck) to me.front
        play
            turn of 1
                act
    """
    state = game(rules).start(1)
    assert texts(state) == ["dig"]
    assert played(state, "dig").zones()["front[1]"] == []


FEEDING = """
    variable rounds = 0
    effect ping()
        add 1 to rounds
    effect pong()
        say "." to []
    rule echo
        after ping if rounds {}
            pong()
    rule answer_back
        after pong
            ping()
    play
        ping()
        say "{{rounds}}"
"""


def test_triggers_that_stop_after_1000_rounds_play_on(game):
    assert said(game(FEEDING.format("< 1000")).start(1)) == ["1000"]


def test_triggers_that_feed_each_other_for_ever_are_named(game):
    with pytest.raises(RulebookError, match=r"game\.rules:\d+:\d+: error") as caught:
        game(FEEDING.format("> 0")).start(1)
    assert "answer_back and echo" in str(caught.value)
