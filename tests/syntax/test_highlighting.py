"""Colours and the words that fit next follow from the grammar."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygments import token

from cardwright.diagnostics import Report, Source
from cardwright.syntax import nodes as n
from cardwright.syntax.highlighting import Role, pieces
from cardwright.syntax.parser import parse
from cardwright.syntax.pygments_lexer import CardwrightLexer
from cardwright.syntax.reading_ahead import grammar
from support import ROOT

CARDTROPOLIS = (ROOT / "rulebooks/cardtropolis/cardtropolis.rules").read_text(encoding="utf-8")


def of_role(text, role):
    return [piece.text for piece in pieces(text) if piece.role is role]


def test_a_word_is_a_keyword_only_where_one_is_expected():
    text = "action play\n    choose card from me.hand\n    move card to table\n"
    assert of_role(text, Role.KEYWORD) == ["action", "choose", "from", "move", "to"]


def test_no_name_of_a_rulebook_is_coloured_as_a_keyword():
    tree = parse(Source("", CARDTROPOLIS), Report())
    names = {
        (each.span.line, each.span.column)
        for each in n.walk(tuple(tree))
        if isinstance(each, n.Name) and each.text not in ("setup", "play", "action", "")
    }
    keywords = {(p.line, p.column) for p in pieces(CARDTROPOLIS) if p.role is Role.KEYWORD}
    assert len(keywords) > 200 and not keywords & names


def test_lines_out_of_their_block_and_lines_below_a_mistake_are_read():
    assert of_role("choose card from me.hand", Role.KEYWORD) == ["choose", "from"]
    text = "setup\n    move top(deck to $\n"
    assert of_role(text, Role.KEYWORD) == ["setup", "move", "to"]
    text = "setup\n    if x is\n        reveal card\n"
    assert of_role(text, Role.KEYWORD) == ["setup", "if", "is", "reveal"]


def test_the_parts_of_a_message_a_row_and_a_move():
    assert of_role('say "{me.gold} \\{ left"  # Done', Role.TEXT) == ['"', ' \\{ left"']
    assert of_role("cards Dish\n    | Wasp Pie | -3 |", Role.DATA) == ["Wasp Pie"]
    steps = 'scenario "A"\n    refuse take deck #2 because "no" # Why\n'
    assert [(p.text, p.role) for p in pieces(steps)][2:] == [
        ("refuse", Role.KEYWORD),
        ("take deck #2", Role.DATA),
        ("because", Role.KEYWORD),
        ('"no"', Role.TEXT),
        ("# Why", Role.COMMENT),
    ]


BITS = ['"""', '"', "“", "{", "}", "\\", "|", "#", "(", ")", "\n", "\n    ", " ", "\t", "\0", "é"]
BITS += ["setup", "if ", "play ", 'scenario "A"\n    ', "x", "1", "\x0b", "because"]


@given(st.lists(st.sampled_from(BITS), max_size=40).map("".join))
def test_pygments_gets_every_letter_of_any_text(text):
    assert "".join(part for *_, part in CardwrightLexer().get_tokens_unprocessed(text)) == text


def test_pygments_tokens():
    found = [*CardwrightLexer().get_tokens('setup\n    """Deal."""\n    deal(3)\n')]
    assert [each for each in found if each[1].strip()][:5] == [
        (token.Keyword, "setup"),
        (token.String.Doc, '"""Deal."""'),
        (token.Name.Function, "deal"),
        (token.Punctuation, "("),
        (token.Number, "3"),
    ]


@pytest.mark.parametrize(
    ("start", "fits", "does_not"),
    [
        ("", "zone", "shuffle"),
        ("setup\n    ", "shuffle", "zone"),
        ("setup\n    move top(deck) ", "under", "from"),
        ("setup\n    if yes\n        stop\n    ", "else", "to"),
        ("setup\n    oops oops\n    repeat ", "until", "shuffle"),
    ],
)
def test_the_keywords_that_fit(start, fits, does_not):
    keywords = grammar(False).expected(start).keywords
    assert fits in keywords and does_not not in keywords


def test_a_line_is_finished_with_the_fewest_words():
    assert next(grammar(False).endings("setup\n    move top(deck")) == " ) under 1"
