"""A bare answer is told with its question, as far as the viewer may know the question."""

import re
import textwrap

import pytest

from cardwright.engine.observation import ONLOOKER, REFEREE, MoveMade
from cardwright.engine.observer import events_of, table_of
from cardwright.present.news_rows import log_rows, news_forms
from cardwright.present.styled_text import bare
from support import bundled, cli, decisions, load_text, played, write

TABLE = """
game Parley
    players 2
enum Mood: Calm, Cross
type Gem: worth
zone bag: hidden pile
zone hand per player: secret
zone table: open
variable pot = 4
variable dare per player: yes_no, secret
cards Gem in bag
    | name | worth |
    | Jade | 1     |
    | Ruby | 7     |
setup
    shuffle bag
    move top(bag) to hand[1]
    set dare[1] = hand[1] has "Ruby"
play
    turn of 1
"""


def rulebook(lines, more=""):
    return TABLE + textwrap.indent(textwrap.dedent(lines).strip("\n"), " " * 8) + "\n" + more


def both_deals(game):
    """Seat 1 holds the Jade, and then the Ruby."""
    by_card_left = {game.start(seed).zones()["bag"][0]: seed for seed in range(20)}
    return game.start(by_card_left["Ruby"]), game.start(by_card_left["Jade"])


def answers(state, viewer):
    rows = [
        bare(row).strip() for row in log_rows(table_of(state, viewer), events_of(state, viewer))
    ]
    return [row for row in rows if re.match(r"Seat \d: ", row)]


@pytest.mark.parametrize(
    ("lines", "typed", "told"),
    [
        ('may "ask {left(me)} for {pot}"\n    set pot = 0', "yes",
         "yes (Do you want to ask seat 2 for 4?)"),
        ('may "knock"\n    stop', "no", "no (Do you want to knock?)"),
        ('may choose gem from me.hand asking "Sell a gem?"', "pass", "pass (Sell a gem?)"),
        ("choose mood from Mood", "choose Calm", "choose Calm (Choose the mood.)"),
        ('choose rival from seats asking "Who pays {pot}?"', "choose 2",
         "choose seat 2 (Who pays 4?)"),
        ('choose bid from 1 to 3 as "bid"', "bid 2", "bid 2"),
    ],
)  # fmt: skip
def test_everyone_is_told_a_public_question_as_it_was_put(tmp_path, lines, typed, told):
    state = played(load_text(tmp_path, rulebook(lines)).start(1), typed)
    for viewer in (1, 2, ONLOOKER, REFEREE):
        assert answers(state, viewer) == [f"Seat 1: {told}"]
    assert bare(news_forms(table_of(state, 2), events_of(state, 2), 200)[2][0]) == f"Seat 1: {told}"
    assert state.view(2)["log"][-1]["text"] == f"Seat 1: {told.partition(' (')[0]}"


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ('may "sell {first(me.hand)}"\n    stop', "yes (Do you want to sell a card?)"),
        ('may "bet {sum(me.hand.worth)} on {pot}"\n    stop', "yes (Do you want to bet ... on 4?)"),
        ('may "say {me.dare}"\n    stop', "yes (Do you want to say ...?)"),
        ('let n = worth_of(me)\nmay "bet {n}"\n    stop', "yes (Do you want to bet ...?)"),
        ('if me.dare\n    may "boast"\n        stop\nelse\n    may "beg"\n        stop', "yes"),
        ('if me.hand has "Ruby" then boast()\nmay "beg"\n    stop', "yes"),
        ('boast_if_rich()\nmay "beg"\n    stop', "yes"),
        ('for gem in me.hand where it.worth > 5\n    boast()\nmay "beg"\n    stop', "yes"),
        ('let n = 0\nif me.dare then set n = 1\nmay "bet {n}"\n    stop',
         "yes (Do you want to bet ...?)"),
        ('if "Ruby" in me.hand then boast()\nelse boast()', "yes"),
    ],
)  # fmt: skip
def test_another_seat_is_told_nothing_that_turns_on_a_hidden_card(tmp_path, lines, told):
    more = """
define worth_of(player) = sum(player.hand.worth)
effect boast()
    may "boast"
        stop
effect boast_if_rich()
    if worth_of(me) < 5 then stop
    boast()
"""
    deals = [played(x, "yes") for x in both_deals(load_text(tmp_path, rulebook(lines, more)))]
    assert events_of(deals[0], 2) == events_of(deals[1], 2)
    assert answers(deals[0], 2) == answers(deals[1], ONLOOKER) == [f"Seat 1: {told}"]
    assert all("Do you want to" in answers(state, 1)[0] for state in deals)


def test_a_card_that_has_been_shown_is_no_secret(tmp_path):
    lines = """
        let gem = first(me.hand)
        move gem to table
        if gem.worth > 5
            may "sell {gem} for {gem.worth}"
                stop
        else
            may "keep it"
                stop
    """
    state = played(both_deals(load_text(tmp_path, rulebook(lines)))[1], "yes")
    assert answers(state, 2) == ["Seat 1: yes (Do you want to sell Ruby for 7?)"]


def test_a_question_that_cannot_be_worded_does_not_stop_a_bot(tmp_path):
    state = load_text(tmp_path, rulebook('may "take {1 / (pot - 4)}"\n    stop')).start(1)
    assert answers(played(state, "yes"), 1) == ["Seat 1: yes (Do you want to take ...?)"]


SCROLL = """
game Scrolls
    players 2
type Scroll
zone hand per player: secret
zone used: {sight}
card "Gust": Scroll in hand
    \"""Blow the roof off.\"""
    action
        may "blow hard"
            stop
    in hand, react after read
        move this to used
play
    turn of 1
        act
action read
    choose scroll from me.hand
    move scroll to used
    run scroll.action
"""


@pytest.mark.parametrize(
    ("sight", "text", "question"),
    [("hidden", "", ""), ("open", "Blow the roof off.", "Do you want to blow hard?")],
)
def test_a_cards_text_and_questions_go_only_to_those_who_see_it(tmp_path, sight, text, question):
    state = load_text(tmp_path, SCROLL.format(sight=sight)).start(1)
    played(state, "read Gust", "yes", "pass", "play Gust")
    read, yes, _, reaction = (x.move for x in events_of(state, ONLOOKER) if isinstance(x, MoveMade))
    assert (read.description, yes.question, reaction.description) == (text, question, text)
    own = [x.move for x in events_of(state, 1) if isinstance(x, MoveMade)]
    assert own[0].description == "Blow the roof off."
    assert own[2].question == "React? seat 1 did read: Gust."


@pytest.mark.parametrize("name", ["euchre", "capek", "cardtropolis"])
def test_a_bundled_games_yes_or_no_is_explained_to_the_table(name):
    game, told = bundled(name), []
    for seed in range(12):
        state = game.start(seed)
        for _ in decisions(state, seed, most=300):
            pass
        made = [x.move for x in events_of(state, ONLOOKER) if isinstance(x, MoveMade) and x.move]
        told += [move.question for move in made if move.text in ("yes", "no")]
    assert told and all(question.startswith("Do you want to ") for question in told)


def test_the_terminal_tells_the_next_seat_what_was_answered(tmp_path):
    lines = 'may "knock"\n    set pot = 0\nseat(2) may "reply"\n    stop'
    path = write(tmp_path, "parley.rules", rulebook(lines))
    shown = cli("play", path, "--seats", "human,human", typed="yes\n").output
    assert "Seat 1: yes (Do you want to knock?)" in shown
