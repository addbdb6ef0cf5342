"""Pausing, the moves on offer, and the reasons against others."""

import textwrap
from itertools import combinations

import pytest

from cardwright import IllegalMove
from support import ONE_TURN, played, said, texts


def turn_with(game, rules, **settings):
    return game(textwrap.dedent(rules) + ONE_TURN, **settings).start(1)


def refusal(state, text):
    before = state.view(state.seat), state.zones()
    with pytest.raises(IllegalMove) as caught:
        state.play(text)
    assert (state.view(state.seat), state.zones()) == before
    return str(caught.value)


def test_play_pauses_inside_loops_effects_and_triggers(game):
    rules = """
        effect grab(player)
            player chooses card from table
            move card to player.front
        after move(card, table, _) if card.worth > 4
            left(card.owner) chooses n from 1 to card.worth
            say "{card}:{n}"
        play
            let total = 0
            repeat 2 times
                for player in seats
                    grab(player)
                    add 1 to total
                    if total is 3 then stop repeating
            say "{total}"
    """
    state, asked = game(rules, start="table").start(1), []
    for move in ("choose F", "choose 6", "choose A", "choose E", "choose 2"):
        asked.append(state.seat)
        state.play(move)
    assert (asked, said(state)) == ([1, 2, 2, 1, 2], ["F:6", "E:2", "3"])


def test_seats_numbers_enums_zones_and_truths_are_choosable(game):
    rules = """
        enum Way: Up, Down
        action go
            choose who from seats
            choose far from 0 to 1 as "by"
            choose way from Way as "going"
            choose place from [table, pile] as "to"
            choose fast from [yes, no] as "fast"
            say "{who} {far} {way} {place} {fast}"
    """
    state = turn_with(game, rules)
    assert len(state.moves()) == 32
    state.play("GO 2 by 0 going down to pile fast no")
    assert said(state) == ["Seat 2 0 Down pile no"]


def test_one_rule_gives_the_moves_and_the_reasons(game):
    rules = """
        action buy
            choose prize from table
            choose price: 1 or more from table where it.worth < 4
            require prize not in price else "Not with itself."
            require count(price) < 3 else "Two at most."
            require sum(price.worth) >= prize.worth else "{prize} needs {prize.worth}."
            move prize to me.front
    """
    worth = dict(zip("ABCDEF", range(1, 7), strict=True))
    expected = {
        f"buy {prize} with {', '.join(price)}"
        for prize in worth
        for price in (*combinations("ABC", 1), *combinations("ABC", 2))
        if prize not in price and sum(map(worth.get, price)) >= worth[prize]
    }
    state = turn_with(game, rules, start="table")
    assert sorted(texts(state)) == sorted(expected)
    assert refusal(state, "buy F with b, c") == "F needs 6."
    assert refusal(state, "buy A with A, B, C") == "Not with itself."
    assert refusal(state, "buy A with F") == "F cannot be the price here."
    assert "missing" in refusal(state, "buy A")
    assert "buy" in refusal(state, "sell A")
    state.play("buy e with C and B")
    assert str(state.history()[-1]) == "buy E with B, C"
    assert refusal_at_end(state) == "The game is over."


def refusal_at_end(state):
    with pytest.raises(IllegalMove) as caught:
        state.play("buy A with B")
    return str(caught.value)


def test_an_action_that_needs_two_targets_is_not_offered_with_one(game):
    rules = """
        setup
            move "A" to table
        action swap
            choose one from table
            choose other from table where it is not one
            say "swapped"
        action wait
            say "waited"
    """
    assert texts(turn_with(game, rules)) == ["wait"]


def test_a_later_choice_takes_what_there_is(game):
    rules = """
        play
            seat(1) chooses none from table
            move top(deck, 2) to table
            seat(1) chooses some: 3 from table
            say "{none}; {some}"
    """
    state = game(rules).start(1)
    assert len(state.moves()) == 1
    assert said(played(state, "choose A, B")) == ["nothing; B, A"]


def test_drawing_three_from_two_cards_draws_two(game):
    rules = """
        use drawing
        play
            move top(deck, 4) to table
            move top(deck) to pile
            draw_cards(1, 3, pile)
            say "went on"
    """
    state = game(rules).start(1)
    assert (state.zones()["hand[1]"], said(state)) == (["E", "F"], ["went on"])


def test_twins_make_one_move_until_they_differ(game):
    rules = """
        card "Twin": Token in table, worth 0, 4 copies
        setup
            move first(table) to front[1]
            attach "A" to first(table)
        action take
            choose card from table + me.front
            say "{card.zone} {card.attached}"
    """
    state = turn_with(game, rules)
    assert texts(state) == [
        "take Twin (front[1])",
        "take Twin (table)",
        "take Twin (table; with A)",
    ]
    assert "Say which Twin" in refusal(state, "take twin")
    assert said(played(state, "take twin (table; with a)")) == ["table A"]


def test_unseen_cards_are_picked_by_place_or_by_chance(game):
    rules = """
        setup
            move top(deck, 3) to hand[2]
        action take
            choose card from deck + hand[2]
            move card to me.front
    """
    state = turn_with(game, rules)
    assert texts(state) == [
        "take deck #1",
        "take deck #2",
        "take deck #3",
        "take a card from hand[2]",
    ]
    assert {move.cards for move in state.moves()} == {()}
    assert played(state.copy(), "take deck #2").zones()["front[1]"] == ["E"]
    loaded = game(textwrap.dedent(rules) + ONE_TURN)
    taken = {
        played(loaded.start(n), "take a card from hand[2]").zones()["front[1]"][0]
        for n in range(30)
    }
    assert taken == {"A", "B", "C"}


def test_secret_choices_are_all_made_before_any_takes_effect(game):
    rules = """
        play
            for player in seats
                move top(deck, 2) to player.hand
            each player in seats secretly chooses bid from player.hand
                move bid to pile
    """
    state = played(game(rules, players=3).start(1), "choose B", "choose C")
    assert state.zones()["pile"] == []
    assert state.view(3)["log"][-1]["text"] == "Seat 2 chooses in secret"
    assert played(state, "choose E").zones()["pile"] == ["E", "C", "B"]


def test_turn_and_active_change_together_after_the_turn_resolves(game):
    rules = """
        action wait
            left(me) may "answer"
                say "answered"
        play
            for player in seats
                turn of player
                    act
    """
    state, seen = game(rules).start(1), []
    for move in ("wait", "no", "wait"):
        state.play(move)
        seen.append((state.turn, state.active, state.seat))
    assert seen == [(1, 1, 2), (2, 2, 2), (2, 2, 1)]


def test_a_name_with_markup_and_quotes_can_be_typed(game):
    rules = r"""
        card "[red]<b>{x}</b>": Token in table, worth 0
        card "Zoë's \"Ace\", Jr.": Token in table, worth 0
        card "=1+1 with A": Token in table, worth 0
        card "__import__('os')": Token in table, worth 0
        action take
            choose cards: 4 from table
            move cards to me.front
    """
    typed = "take =1+1 WITH a, zoë’s “ace”, jr., __import__('os'), [red]<b>{x}</b>"
    assert len(played(turn_with(game, rules), typed).zones()["front[1]"]) == 4


def test_a_card_cannot_pay_for_itself_but_its_twin_can(game):
    rules = """
        card "Loan": Token in hand, worth 0, {} copies
            action
                choose price from me.hand
                move [this, price] to table
        action play
            choose card from me.hand
            run card.action
        setup
            move "A" to hand[1]
    """
    alone, twins = (turn_with(game, rules.format(copies)) for copies in (1, 2))
    assert texts(alone) == ["play Loan with A"]
    assert refusal(alone, "play A") == "A has no action of its own."
    assert played(twins, "play Loan with Loan").zones()["table"] == ["Loan", "Loan"]


def test_a_seat_with_no_legal_move_is_passed_over_aloud(game):
    state = turn_with(game, "action take\n    choose card from table\n    move card to pile\n")
    assert said(state, 2) == ["Seat 1 has no legal move."]


def test_a_finished_game_and_its_copy_share_no_scores(game):
    state = game("play\n    end the game won by 1\n").start(1)
    state.copy().result.scores[1] = 9
    state.sample(1, 1).result.scores[1] = 9
    assert state.result.scores == {1: 1, 2: 0}
