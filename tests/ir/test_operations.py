"""The table of operations is all that there is to know of one."""

import attrs
import pytest

import cardwright
from cardwright import ir
from cardwright.check import functions
from cardwright.engine import values as t
from cardwright.ir import operations as ops
from cardwright.ir.properties import Cost, Fails, Generic, Operation, Origin, Part
from harness import random_rulebooks
from support import load_text, played, rules_of, said, texts

TABLE = """
    game Trial
        players 1
    type Token
    zone hand: open
    zone table: open
    card "A": Token in hand, 2 copies
    action rest
        say "{size(hand)}"
    action put
        move first(hand) to table
"""
PLAY = "    play\n        turn of 1\n            act\n"


@pytest.fixture
def size(monkeypatch):
    """One entry, as a contributor would add it."""
    entry = Operation(
        (t.ZONE,), t.NUMBER, "len(s.zones[A])", reads=Part.ZONE, writes=Part.NONE,
        fails=Fails.NEVER, cost=Cost.WORD, origin=Origin.UNKNOWN, shares=False, fold=None,
        written="size(hand)",
    )  # fmt: skip
    monkeypatch.setattr(ops, "SIZE", entry, raising=False)
    functions.built_in.cache_clear()
    yield
    functions.built_in.cache_clear()


def test_one_entry_makes_a_function(tmp_path, size):
    assert said(played(load_text(tmp_path, TABLE + PLAY).start(1), "rest")) == ["2"]
    with pytest.raises(cardwright.RulebookError, match="what size is given must be a zone"):
        load_text(tmp_path, TABLE.replace("size(hand)", "size(3)") + PLAY)


def test_a_ban_knows_what_a_new_function_reads(tmp_path, size):
    ban = '    forbid size(table) > 0 because "Keep it clear."\n'
    assert texts(load_text(tmp_path, TABLE + ban + PLAY).start(1)) == ["rest"]


def test_who_sees_a_zone_cannot_go_by_a_new_function(tmp_path, size):
    zone = "    zone safe: seen by seats where size(table) > 0\n"
    with pytest.raises(cardwright.RulebookError, match="cannot change during the game"):
        load_text(tmp_path, TABLE + zone + PLAY)


def test_a_rule_of_the_game_wins_over_a_new_function(tmp_path, size):
    own = "    define size(place) = 7\n"
    assert said(played(load_text(tmp_path, TABLE + own + PLAY).start(1), "rest")) == ["7"]


def test_no_property_has_a_default():
    assert [
        each.name for each in attrs.fields(Operation) if each.default is not attrs.NOTHING
    ] == []


def test_the_checker_keeps_to_every_signature():
    names = {operation: name for name, operation in ops.by_name().items()}
    for seed in range(8):
        game = random_rulebooks.loaded(random_rulebooks.rulebook(seed))
        for node in ir.reach([rule.body for rule in rules_of(game)]):
            if isinstance(node, ir.Op | ir.Do):
                takes, name = node.operation.takes, names[node.operation]
                assert (node.operation.gives is None) == isinstance(node, ir.Do), name
                assert Generic.MORE in takes or len(takes) == len(node.operands), name
                for kind, operand in zip(takes, node.operands, strict=False):
                    assert not isinstance(kind, t.Type) or kind == operand.type, name
                    assert kind is not Generic.ITEMS or operand.type.depth, name
