"""Clues, face-down cards, shared turns and a shared goal."""

import pytest

from cardwright.diagnostics import Source
from cardwright.engine.observer import Observer, table_of
from cardwright.syntax.formatter import formatted
from support import load_text, played, said, texts

CLUES = """
    game Clues
        players 3
    enum Colour: Red, Blue
    type Flag: colour: Colour, size
    zone deck: hidden pile
    zone held: hidden{pile}
    zone table: open
    cards Flag in deck
        | name | colour | size | copies |
        | R1   | Red    | 1    | 2      |
        | R2   | Red    | 2    | 1      |
        | B1   | Blue   | 1    | 2      |
        | B2   | Blue   | 2    | 1      |
    setup
        shuffle deck
        move [top(deck where it is "R1"), top(deck where it is "B2")] to held
    play
        turn of 1
            repeat
                act
    action ask
        reveal whether held.colour is Red to [1, 2]
    action measure
        reveal held.size to me
    action mix
        shuffle held
    action lay
        choose card from held
        move card to table
"""


def clued(tmp_path, pile=" pile"):
    return load_text(tmp_path, CLUES.format(pile=pile)).start(1)


def clues(state, seat):
    return [each["clues"] for each in state.view(seat)["clues"]]


def guesses(state, seat):
    return {(*state.sample(seat, seed).zones()["held"],) for seed in range(60)}


def test_a_clue_is_shown_by_its_card_to_those_who_heard_it(tmp_path):
    state = played(clued(tmp_path), "ask", "measure")
    assert said(state) == [
        "In held, #2 is Red; #1 is not Red.",
        "In held, #2 is size 1; #1 is size 2.",
    ]
    assert clues(state, 1) == [["size 2", "not Red"], ["Red", "size 1"]]
    assert clues(state, 2) == [["not Red"], ["Red"]]
    assert (clues(state, 3), said(state, 3)) == ([], [])


def test_samples_obey_the_clues_of_their_seat_and_keep_no_others(tmp_path):
    state = played(clued(tmp_path), "ask", "measure")
    assert guesses(state, 1) == {("B2", "R1")}
    assert guesses(state, 2) == {(blue, red) for blue in ("B1", "B2") for red in ("R1", "R2")}
    assert len(guesses(state, 3)) > 10
    sample = state.sample(2, 1)
    assert clues(sample, 1) == clues(sample, 2) == clues(state, 2)
    assert guesses(sample, 1) == guesses(state, 2)


def test_samples_obey_clues_even_when_the_rules_have_misled_the_bots(tmp_path):
    lie = "    action lie\n        rule out all_cards from held\n"
    state = played(load_text(tmp_path, CLUES.format(pile=" pile") + lie).start(1), "lie", "ask")
    assert {(top[0], other[0]) for top, other in guesses(state, 1)} == {("B", "R")}


def test_a_clue_stays_with_its_card_until_a_shuffle(tmp_path):
    state = played(clued(tmp_path), "ask")
    assert clues(played(state.copy(), "lay held #1"), 1) == [["Red"]]
    assert clues(played(state, "mix"), 1) == []
    assert {"".join(sorted(card[0] for card in guess)) for guess in guesses(state, 1)} == {"BR"}


def test_with_no_order_clues_end_when_a_card_leaves_and_samples_remember(tmp_path):
    state = played(clued(tmp_path, ""), "ask")
    assert said(state) == ["In held, 1 card is Red; 1 card is not Red."]
    assert clues(state, 1) == [["Red"], ["not Red"]]
    [laid] = played(state, "lay a card from held").zones()["table"]
    assert clues(state, 1) == []
    assert {guess[0][0] for guess in guesses(state, 1)} == {"R", "B"} - {laid[0]}


def test_with_no_order_clues_end_when_a_card_is_shown_in_a_game_without_twins(tmp_path):
    rules = CLUES.format(pile="").replace("| 2      |", "| 1      |")
    rules += '    action expose\n        reveal held where it is "R1"\n'
    state = played(load_text(tmp_path, rules).start(1), "ask")
    assert clues(state, 1) == [["Red"], ["not Red"]]
    assert clues(played(state, "expose"), 1) == []


def test_twins_are_told_apart_by_their_clues(game):
    rules = """
        card "G": Token in hand, 2 copies, worth 7
        play
            reveal first(hand[1]).worth
            1 chooses card from hand[1]
    """
    assert texts(game(rules).start(1)) == ["choose G (plain)", "choose G (worth 7)"]


TRAPS = """
    zone field per player: open, may be face down
    variable charge per card = 0
    card "Snare": Token in hand, worth 0
        face down in field, after move(_, _, field) if actor is not me
            turn this face up
            say "Snap, in {this.zone}!"
        in field, after turn
            say "Seen."
    action set
        choose card from me.hand
        move card to me.field face down
        add 1 to card.charge
    action summon
        move top(deck) to me.field
    action flip
        choose card from seats.field
        if card is face up then turn card face down
        else turn card face up
    action zap
        choose card from seats.field where it is face up and it.worth > 0
        move card to pile
    action sweep
        say "{count(seats.field)}, {first(face_down(field[1])) in field[1]}"
        move seats.field to pile
    play
        repeat
            for player in seats
                turn of player
                    act
"""


def test_a_face_down_card_is_seen_by_its_owner_alone_and_is_in_its_zone(game):
    state = played(game(TRAPS).start(1), "set Snare")
    zones = [state.view(seat)["zones"]["field[1] (face down)"] for seat in (1, 2)]
    assert zones == [["Snare"], [None]]
    [card] = [card for _, card in table_of(state, 2).cards() if card.is_face_down]
    assert (card.face, [value for _, value in card.variables]) == (None, [1])
    assert "flip field[1] (face down) #1" in texts(state)
    assert said(played(state, "sweep")) == ["1, yes"]
    assert state.zones()["pile"] == ["Snare"]


def test_a_trap_fires_only_while_it_is_face_down(game):
    state = played(game(TRAPS).start(1), "set Snare", "summon")
    assert said(state) == ["Snap, in field[1]!", "Seen."]
    assert state.view(2)["zones"]["field[1]"] == ["Snare"]
    assert said(played(state, "flip A", "summon"))[2:] == ["Seen.", "Seen."]


def test_a_card_that_is_turned_down_stays_known_and_sheds_its_attachments(game):
    rules = TRAPS + '    setup\n        move "A" to field[1]\n        attach "B" to "A"\n'
    view = played(game(rules).start(1), "flip A").view(2)
    assert (view["zones"]["field[1]"], view["zones"]["field[1] (face down)"]) == (["B"], ["A"])


def test_offering_face_down_cards_by_their_faces_gets_a_warning(game):
    def is_warned(rules):
        return any("give a hidden card away" in each.message for each in game(rules).warnings)

    assert is_warned(TRAPS.replace("it is face up and ", ""))
    assert not is_warned(TRAPS)


def test_the_table_lists_face_down_cards_only_where_there_are_some(game):
    shown = Observer(2).observe(played(game(TRAPS).start(1), "set Snare")).display
    labels = [each.zone.label for each in shown.zones if each.zone.name == "field"]
    assert labels == ["field[1]", "field[2]", "field[1] (face down)"]


def test_the_new_lines_are_laid_out():
    tidy = 'card "A"\n    face down in a or b, after c\n        turn (d + e (face down)) face up\n'
    assert formatted(Source("a.rules", tidy.replace(" ", "  ").replace("e  (", "e("))) == tidy


def test_a_turn_that_seats_take_at_once(game):
    rules = """
        use drafting
        before turn(player)
            say "{player} begins."
            cancel
        after turn(player)
            say "{player} ends."
        play
            for player in seats
                move top(deck, 2) to player.hand
            turn of seats - seat(2)
                each player in seats secretly chooses card from player.hand
                    move card to player.front
                pass_hands()
    """
    state = game(rules, players=3).start(1)
    assert table_of(state.sample(1, 1), 1).sharing_turn == (1, 3)
    view = played(state, "choose A", "choose C", "choose E").view(1)
    assert said(state) == ["Seat 1 begins.", "Seat 3 begins.", "Seat 1 ends.", "Seat 3 ends."]
    assert [x["text"] for x in view["log"] if x["kind"] == "turn"] == ["Turn 1: seats 1, 3"]
    assert (view["turn"], view["zones"]["hand[1]"], view["zones"]["hand[2]"]) == (1, ["F"], ["B"])


@pytest.mark.parametrize(
    ("ending", "winners"),
    [("end the game won by 2", (1, 2)), ("end the game won by []", ()), ("stop", (1, 2))],
)
def test_seats_that_play_together_win_or_lose_as_one(game, ending, winners):
    rules = (
        f"goal: highest score, together\ndefine score(player) = number(player)\nplay\n  {ending}"
    )
    assert game(rules).start(1).result.winners == winners
