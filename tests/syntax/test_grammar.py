"""The grammar is small and unambiguous, reserves few words, and reads as it should."""

import re

import pytest

import cardwright
from cardwright.check.components import BUILT_IN_NAMES
from cardwright.diagnostics import Report, Source
from cardwright.syntax import keywords
from cardwright.syntax import nodes as n
from cardwright.syntax.foreign_syntax import STATEMENT_WORDS
from cardwright.syntax.parser import build_parser, parse
from message_cases import lay_out
from support import ROOT, texts

GRAMMAR = (ROOT / "interpreter/cardwright/syntax/grammar.lark").read_text(encoding="utf-8")
KEYWORDS = sorted(set(re.findall(r'"([a-z]+)"', GRAMMAR)) - set(BUILT_IN_NAMES))
#: These two can start a value, which is just where a name stands.
START_A_VALUE = {"if", "not"}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def started(text, **settings):
    lay_out({"house.rules": f"variant house of tiny\n{text}\n"})
    return cardwright.load("house.rules", **settings).start(seed=1)


def score(text, **settings):
    """Seat 1's score, in a game that ends after its set-up."""
    return started(f"replace play\n    stop\n{text}", **settings).result.scores[1]


def tree(text):
    report = Report()
    declarations = parse(Source("x.rules", text), report)
    report.stop_on_errors()
    return declarations


def test_the_grammar_has_no_conflicts():
    assert build_parser(strict=True).parse("zone deck: open\n", "declaration").data == "zone"


def test_the_grammar_fits_six_screens():
    lines = GRAMMAR.splitlines()
    assert len(lines) <= 6 * 45
    assert max(map(len, lines)) <= 100


def test_a_keyword_can_name_a_variable_a_parameter_and_a_field():
    words = [word for word in KEYWORDS if word not in (*START_A_VALUE, "won", "table", "deck")]
    fields = [word for word in words if word not in ("type", "zone", "copies")]
    assert len(words) > 70
    text = "".join(f"variable {word} = 1\ndefine f_{word}({word}) = {word} + 1\n" for word in words)
    text += "".join(f"change type Hero: {word} = 100\n" for word in fields)
    text += "after setup\n"
    text += "".join(f"    set {w} = f_{w}({w})\n    add {w} to coins[1]\n" for w in words)
    text += "".join(f'    add "Ace".{word} to coins[1]\n' for word in fields)
    assert score(text) == 2 * len(words) + 100 * len(fields)


def test_a_name_can_start_with_a_keyword():
    text = "".join(f"effect {word}over()\n    add 1 to coins[1]\n" for word in KEYWORDS)
    text += "after setup\n" + "".join(f"    {word}over()\n" for word in KEYWORDS)
    assert score(text) == len(KEYWORDS)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("a + b * c", "a + (b * c)"),
        ("a - b - c", "(a - b) - c"),
        ("-a mod b", "(-a) mod b"),
        ("a or b and not c is d", "a or (b and (not (c is d)))"),
        ("a + b where c or d", "(a + b) where (c or d)"),
        ("a where b where c", "(a where b) where c"),
        ("if a then b else c + d", "if a then b else (c + d)"),
        ("1 to a + 1 where b", "(1 to (a + 1)) where b"),
        ("a\n    and b\n    or c", "a and b or c"),
        ("f(a,\n  # why\n        b\n)", "f(a, b)"),
    ],
)
def test_how_an_expression_groups(written, meant):
    assert tree(f"option x = {written}") == tree(f"option x = {meant}")
    assert tree(f"option x = {written}") != tree("option x = a")


def test_if_and_else_on_one_line_mean_the_same_as_blocks():
    short = "play\n    if a then f()\n    else if b then g()\n    else h()"
    long = "play\n  if a\n    f()\n  else\n    if b\n      g()\n    else\n      h()"
    assert tree(short) == tree(long)


@pytest.mark.parametrize(
    ("players", "value", "expected"),
    [
        (2, "if players > 2 then 10 else 20", 20),
        (3, "if players > 2 then 10 else 20", 10),
        (3, "-7 / 2 + 7 mod players", -3),
        (3, "if players in (3 to 4) and Red not in [Green] then -hand_size else 0", -2),
    ],
)
def test_a_value_settled_before_play_is_what_play_would_make_of_it(players, value, expected):
    assert score(f"change variable coins per player = {value}", players=players) == expected
    assert score(f"after setup\n    set coins[1] = {value}", players=players) == expected


def test_an_enum_is_the_list_of_its_values():
    state = started("change enum Colour: Blue\nreplace action play\n    choose colour from Colour")
    assert sorted(texts(state)) == ["play Blue", "play Green", "play Red"]


def test_values_can_be_named_and_defaults_are_worked_out_at_each_call():
    text = "define digits(a, b = pot + 1, c = 3) = a * 100 + b * 10 + c\nafter setup\n"
    assert score(text + "    set coins[1] = digits(c: 7, a: 5)") == 517
    assert score(text + "    set pot = 8\n    set coins[1] = digits(5, c: 0)") == 590


def test_one_name_stands_for_a_list_of_one():
    assert score('after setup\n    move matching(all_cards, "Ace") to won[1]') == 5


def test_a_random_item_that_stands_for_a_list_is_drawn_once():
    # Drawn twice, an item that is there could turn into the nothing beside it.
    text = (
        "define size(cards: list of card) = count(cards) - count(cards where it is not nothing)\n"
    )
    text += "after setup\n    repeat 50 times\n"
    text += "        add size(random([top(deck), nothing])) to coins[1]"
    assert score(text) == 0


REACTIONS = """
remove cards Hero
card "Grab": Trick in hand
    in hand, react before gain(_, _) if actor is not me
        add 1 to me.coins
        move this to table
        add 10 to me.coins
card "Veto": Trick in hand
    in hand, react before move("Grab", _, table) if actor is not me
        abandon the action
        add 1000 to me.coins
replace action play
    gain(me, nothing)
    add 100 to me.coins
replace play
    turn of 1
        act
"""


@pytest.mark.parametrize(
    ("answer", "expected"), [("pass", {1: 100, 2: 11}), ("play Veto", {1: 100, 2: 1})]
)
def test_a_reaction_to_a_reaction_abandons_that_reaction(answer, expected):
    state = started(REACTIONS)
    for move in ("play", "play Grab", answer):
        state.play(move)
    assert state.result.scores == expected


def test_an_empty_list_fits_any_list():
    assert score("after setup\n    set coins[1] = count(hand[1] + []) + count([] + [1])") == 3


def test_names_in_the_branches_of_an_if_stand_for_cards():
    text = 'card "Imp": Hero in deck, power 20\nafter setup\n'
    assert score(text + '    move (if pot > 0 then ["Ace"] else ["Imp", "Ace"]) to won[1]') == 25
    assert (
        score(text + '    let x = if pot > 0 then "Ace" else "Imp"\n    add x.power to coins[1]')
        == 20
    )


def test_a_later_keyword_can_start_a_line_as_a_name():
    carrying_on = ("and", "or", "where", "then", "because", "asking")
    later = sorted({*KEYWORDS} - {*keywords._FIRST_CHOICE, *STATEMENT_WORDS, *carrying_on})
    assert "pause" in later
    lines = "play\n    {0}(1)\n    {0} chooses x from {0}\n    {0}.owner acts {0}\n    act {0}\n"
    shape = [type(node) for node in n.walk((*tree(lines.format("plain")),))]
    for word in later:
        assert [type(node) for node in n.walk((*tree(lines.format(word)),))] == shape, word


def test_lines_that_later_forms_resemble_mean_what_they_did():
    [play] = tree("play\n    repeat until times\n        if a then turn chooses b from c\n")
    [loop] = play.body
    assert (loop.words, loop.subject.text) == ("repeat until", "times")
    assert loop.body[0].body[0].seat.text == "turn"
