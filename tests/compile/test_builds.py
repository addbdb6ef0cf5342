"""The fast and the traced build play exactly as the reference build does."""

import pytest
from lark import Tree

import cardwright
from cardwright import ir
from cardwright.check.functions import built_in
from cardwright.compile import answers, simplify
from cardwright.game import Build, rebuilt
from cardwright.ir import operations as ops
from cardwright.project.bundled import bundled_variants
from cardwright.syntax import parser
from harness import random_rulebooks
from harness.builds import Difference, compare
from support import GAMES, load_text, played, rules_of, texts

SEEDS = range(24)
FORMS = [(game, ()) for game in GAMES] + [
    (game, (variant,)) for game in GAMES for variant in bundled_variants(game)
]


@pytest.mark.parametrize(("name", "variants"), FORMS, ids=str)
def test_a_bundled_game_plays_alike_in_every_build(name, variants):
    game = cardwright.load(name, None, variants)
    reference = rebuilt(game, Build.REFERENCE)
    assert compare(game, reference, seed=1, most=60) > 0
    assert variants or compare(rebuilt(game, Build.TRACED), reference, seed=2, most=60) > 1


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_rulebook_plays_alike_in_every_build(seed):
    text = random_rulebooks.rulebook(seed)
    reference = random_rulebooks.loaded(text, Build.REFERENCE)
    other = random_rulebooks.loaded(text, Build.FAST if seed % 4 else Build.TRACED)
    assert sum(compare(other, reference, deal) for deal in range(3)) > 10


def test_a_wrong_optimisation_is_caught(monkeypatch):
    monkeypatch.setitem(simplify._FUSED, ops.SUM, ir.Fold.COUNT)
    game = cardwright.load("cardtropolis")
    with pytest.raises(Difference):
        compare(game, rebuilt(game, Build.REFERENCE), seed=1)


def test_the_reference_build_is_the_typed_form_as_it_stands(monkeypatch):
    def refuse(*_):
        raise AssertionError("an optimisation ran")

    for name in (
        "offers._lean_loops",
        "card_moves.write_quickly",
        "answers.may_be_banned",
        "bounds.Bounds.could_be",
    ):
        monkeypatch.setattr(f"cardwright.compile.{name}", refuse)
    monkeypatch.setattr(answers.Answer, "foreseen", lambda _, writer: writer.constant(None))
    assert rebuilt(cardwright.load("cardtropolis"), Build.REFERENCE).start(1).moves()
    with pytest.raises(AssertionError):
        cardwright.load("cardtropolis").start(1)


def test_the_random_rulebooks_use_the_whole_language(monkeypatch):
    forms, operations, text = set(), set(), ""

    def note(tree, builder):
        forms.update(each.data for each in tree.iter_subtrees() if isinstance(each, Tree))

    monkeypatch.setattr(parser, "_check_nesting", note)
    for seed in SEEDS:
        text += (book := random_rulebooks.rulebook(seed))
        nodes = ir.reach([rule.body for rule in rules_of(random_rulebooks.loaded(book))])
        operations.update(node.operation for node in nodes if isinstance(node, ir.Op | ir.Do))
    grammar = parser.build_parser().rules
    named = {str(x.alias or x.origin.name) for x in grammar if x.alias or not x.options.expand1}
    assert {name for name in named - forms if not name.startswith("_")} == {"variant", "reading"}
    assert [name for name in built_in() if f"{name}(" not in text] == []
    # The compiler makes these out of others.
    assert {name for name, each in ops.by_name().items() if each not in operations} == {
        *("DIVIDE_BY_CONSTANT", "REMAINDER_BY_CONSTANT", "EMPTY", "MISSES", "BEST_SUM"),
        *("COPY", "MOVE_ZONE", "SPEND", "DO_NOTHING"),
    }


RAID = """
    game Raid
        players 2
    option by_power = no
    type Unit: power
    zone city: open
    zone army: open
    zone spent: open
    card "Keep": Unit in city, power 5
    card "Fort": Unit in city, power 3
    cards Unit in army
        | name | power |
{rows}
    play
        turn of 1
            act
    define enough(units, target) = (if by_power then sum(units.power) >= target.power
        else count(units) >= 2)
    action attack
        choose target from city
        choose units: 1 or more from {army}
        require enough(units, target) else "Not enough."
        move units + target to spent
"""


@pytest.mark.parametrize("build", Build)
@pytest.mark.parametrize("army", ["army", "army where not by_power or it.power < target.power"])
def test_the_order_of_picks_does_not_depend_on_what_is_written_out(tmp_path, build, army):
    rows = "\n".join(f"        | {name} | 1 |" for name in "ABCDEFGHI")
    state = rebuilt(load_text(tmp_path, RAID.format(rows=rows, army=army)), build).start(1)
    assert texts(state) == [f"pick {name}" for name in "ABCDEFGHI"]
    played(state, "pick A", "pick B", "done")
    assert texts(state) == ["attack Keep with A, B", "attack Fort with A, B"]


HANDED_ON = """
    game Handed
        players 3
    type Token
    zone hand per player: secret
    zone table: open
    zone spare: open
    card "A": Token in table
    card "B": Token in table
    card "Ear": Token in {start}
        in hand, after move(_, _, spare)
            say "Heard." to me
    zone box: hidden
    play
        move table to hand[1]
        move box to hand[2]
        move hand[1] to hand[2]
        3 may "look"
            stop
"""


@pytest.mark.parametrize("build", Build)
def test_what_a_seat_knows_does_not_tell_whether_a_card_listens(tmp_path, build):
    hands = [
        rebuilt(load_text(tmp_path, HANDED_ON.format(start=start)), build)
        .start(1)
        .view(3)["zones"]["hand[2]"]
        for start in ("box", "spare")
    ]
    assert hands == [[None] * 3, [None] * 2]
