"""An analysis never raises, and says what each name stands for."""

from pathlib import Path

import pytest

import cardwright
from cardwright.check.analysis import analyse
from cardwright.check.symbols import SymbolKind
from cardwright.engine import values as t
from cardwright.project.file_system import FileSystem
from cardwright.project.loader import DiskLoader, StoredLoader
from cardwright.scenarios.running import start_at
from harness.damage import damaged
from support import load_text, write

GAME = (
    """game Tiny
    players 2
use drawing
enum Colour: Red, Blue
type Gem: worth, colour: Colour
zone deck: hidden pile
zone hand per player: secret
variable coins per player = 0
card "Ruby": Gem in deck, 4 copies, worth 2, colour Red

action sell
    """
    + '"""Trade a gem."""'
    + """
    choose gem from me.hand where it is "Ruby"
    if gem.colour is Red
        add price(gem) to me.coins

    # A comment after the block.
define price(thing) = thing.worth

play
    deal(1)
    turn of 1
        act
"""
)


def analysed(text, **more):
    files = {Path("tiny.rules"): text} | {Path(f"{name}.rules"): x for name, x in more.items()}
    return analyse(DiskLoader("tiny.rules", [*more], FileSystem(files)))


def symbol(analysis, name):
    (found,) = (x for x in analysis.symbols if x.name == name and not x.span.source.library)
    return found


def mentions(analysis, name):
    """The line and the type of each."""
    target = symbol(analysis, name)
    found = [x for x in analysis.references if x.symbol is target and not x.span.source.library]
    for each in found:
        assert each.span.line_text[each.span.column - 1 : each.span.end - 1].strip('"') == name
    return sorted((x.span.line, x.type) for x in found)


def test_every_name_is_bound_to_its_declaration_with_its_type():
    analysis = analysed(GAME)
    assert analysis.program and not analysis.diagnostics
    assert mentions(analysis, "gem") == [(14, t.CARD), (15, t.CARD)]
    assert mentions(analysis, "thing") == [(18, t.CARD)]
    assert mentions(analysis, "worth") == [(9, t.NUMBER), (18, t.NUMBER)]
    assert mentions(analysis, "hand") == [(13, t.ZONE)]
    assert mentions(analysis, "coins") == [(15, t.NUMBER)]
    assert mentions(analysis, "Ruby") == [(13, t.NAME)]
    assert [line for line, _ in mentions(analysis, "Red")] == [9, 14]
    assert [line for line, _ in mentions(analysis, "price")] == [15]
    (deal,) = (x.symbol for x in analysis.references if x.symbol.name == "deal")
    assert (deal.kind, deal.span.source.name) == (
        SymbolKind.EFFECT,
        "cardwright/stdlib/drawing.rules",
    )


def test_a_declaration_has_its_whole_block_and_its_description():
    sell = symbol(analysed(GAME), "sell")
    assert (sell.kind, sell.doc, sell.span.line, sell.span.column) == (
        SymbolKind.ACTION,
        "Trade a gem.",
        11,
        8,
    )
    assert (sell.block.line, sell.block.through) == (
        11,
        (15, len("        add price(gem) to me.coins") + 1),
    )
    assert symbol(analysed(GAME), "play").block.last_line == 23
    assert symbol(analysed(GAME), "price").block.last_line == 18


def test_a_patch_mentions_what_it_patches():
    analysis = analysed(GAME, house='variant house of tiny\nchange card "Ruby": worth 3\n')
    places = {
        (x.span.source.name, x.span.line) for x in analysis.references if x.symbol.name == "Ruby"
    }
    assert places == {("tiny.rules", 13), ("house.rules", 2)}


def test_a_line_that_is_being_typed_keeps_its_names_and_the_rest_of_the_file():
    analysis = analysed(GAME.replace("add price(gem) to me.coins", "add price(gem to"))
    assert analysis.program is None
    assert [each.span.line for each in analysis.diagnostics] == [15]
    assert mentions(analysis, "gem") == [(14, t.CARD), (15, None)]
    assert [line for line, _ in mentions(analysis, "price")] == [15]


def test_what_was_read_is_kept_when_a_file_is_missing():
    analysis = analysed(GAME.replace("use drawing", "use drawings"))
    assert analysis.program is None and "drawings" in analysis.diagnostics[0].message
    assert symbol(analysis, "sell").kind is SymbolKind.ACTION


def test_unsaved_text_stands_in_for_the_file_on_the_disk(tmp_path):
    path = write(tmp_path, "tiny.rules", "nonsense")
    assert analyse(DiskLoader(str(path), [])).program is None
    assert analyse(DiskLoader(str(path), [], FileSystem({path: GAME}))).program
    assert path.read_text() == "nonsense"


@pytest.mark.parametrize("seed", range(20))
def test_a_damaged_rulebook_gives_a_program_or_errors(seed):
    analysis = analyse(StoredLoader(damaged(seed)[0]))
    assert bool(analysis.program) != any(x.severity == "error" for x in analysis.diagnostics)
    assert analysis.symbols


def test_a_faulty_scenario_leaves_its_game_as_it_was(tmp_path):
    game = load_text(tmp_path, GAME)
    for _ in range(2):
        with pytest.raises(cardwright.RulebookError, match="purse"):
            start_at(game, 'scenario "Slip"\n    given purse: "Ruby"\n', 1)
    assert (
        start_at(game, 'scenario "Sound"\n    given coins[1] = price(top(deck))\n', 1).view(1)[
            "variables"
        ]["coins[1]"]
        == 2
    )
    assert not game.warnings
