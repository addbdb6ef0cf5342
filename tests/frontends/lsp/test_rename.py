"""A rename finds every use, keeps the play, and says what it cannot keep."""

import re
import shutil

import openpyxl
import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

import cardwright
from cardwright.scenarios import testing
from editing import FILES
from harness.renames import endings
from support import ROOT, write

pytestmark = pytest.mark.asyncio(loop_scope="session")
GAME, SCENARIOS, VARIANT = "market.rules", "scenarios/selling.rules", "variants/rich.rules"


async def rename(editor, name, marked, new):
    """Gives the warnings."""
    params = lsp.RenameParams(new_name=new, **editor.at(name, marked))
    editor.apply(await editor.client.text_document_rename_async(params))
    return " ".join(message.message for message in editor.client.messages)


@pytest.mark.parametrize(
    ("marked", "old", "new"),
    [
        ("Gem: wo‸rth", "[Ww]orth", "value"),
        ("zone st‸all", "stall", "étal"),
        ("Colour: R‸ed", "[Rr]ed", "Crimson"),
        ("type G‸em", "Gem", "Jewel"),
        ("define pri‸ce", "price", "cost"),
        ("bon‸us: 1", "bonus", "extra"),
        ("effect pol‸ish", "polish", "shine"),
        ("action se‸ll", "sell", "trade"),
        ('not "Fire‸ Opal"', "Fire Opal", "Sun's Eye 🔥"),
        ("gem.col‸our", "(?<=[. ])colour|(?<=,)Colour", "hue"),
    ],
)
async def test_every_use_is_renamed_and_nothing_else(editor, marked, old, new):
    await rename(editor, GAME, marked, new)
    for name, text in FILES.items():
        assert editor.text(name) == re.sub(rf"\b(?:{old})\b", new, text)


async def test_a_card_is_not_renamed_within_a_longer_name(editor):
    await rename(editor, VARIANT, "| op‸al", "Moonstone")
    assert 'red,"Moonstone, Fire Opal",4\nMoonstone,1' in editor.text("gems.csv")
    assert '"sell Moonstone"' in editor.text(SCENARIOS)
    assert "refuse sell Fire Opal" in editor.text(SCENARIOS)


async def test_a_name_with_a_comma_gets_quotes_in_a_sheet(editor):
    await rename(editor, VARIANT, '"Ru‸by"', "Ruby, Cut")
    assert "Ruby, Cut" in cardwright.load(editor.folder / VARIANT).cards


async def test_a_title_that_a_column_line_explains_stays(editor):
    editor.replace(GAME, '"gems.csv"\n', '"gems.csv"\n    column "Worth" is worth\n')
    await rename(editor, GAME, "Gem: wo‸rth", "value")
    assert 'column "Worth" is value' in editor.text(GAME)
    assert editor.text("gems.csv") == FILES["gems.csv"]


async def test_a_name_that_two_games_share_through_a_file_is_renamed_in_both(editor):
    write(editor.folder, "fair.rules", FILES[GAME].replace("Market", "Fair"))
    await rename(editor, GAME, "zone st‸all", "booth")
    assert "stall" not in editor.text("fair.rules") + editor.text("perks.rules")


@pytest.mark.parametrize(
    ("marked", "new", "warnings"),
    [
        ("effect m‸ix", "stir", ["Seeds will deal other games"]),
        ('not "Fire‸ Opal"', "Agate", ["snapshot", "will change"]),
        ("variable co‸ins", "purse", ["snapshot", "will change"]),
        ("define pri‸ce", "cost", []),
        ("choose g‸em", "stone", []),
    ],
)
async def test_it_warns_when_seeds_or_snapshots_will_change(editor, marked, new, warnings):
    testing.record(editor.folder)
    said = await rename(editor, GAME, marked, new)
    assert all(words in said for words in warnings) and bool(said) == bool(warnings)
    assert ("snapshot" in said) == bool(testing.first_failure(editor.folder))


@pytest.mark.parametrize("word", ["sell", "sell also"])
async def test_a_pick_that_is_typed_like_an_action_keeps_its_word(editor, word):
    second = f'    more()\neffect more()\n    choose other from me.hand as "{word}"\n'
    second += "    move other to stall\n"
    write(editor.folder, GAME, FILES[GAME].replace("    run gem.polish\n", second))
    steps = FILES[SCENARIOS].replace("ruby\n", f"ruby\n    play {word} Opal\n")
    write(editor.folder, SCENARIOS, steps.replace("    autoplay", "    seed 2\n    autoplay"))
    testing.record(editor.folder)
    before = [*endings(editor.folder)]
    await rename(editor, GAME, "action se‸ll", "trade")
    assert f"play trade ruby\n    play {word} Opal\n" in editor.text(SCENARIOS)
    recorded = editor.text("scenarios/snapshots/selling/with-riches.txt")
    assert ": trade " in recorded and ": sell " in recorded
    assert [*endings(editor.folder)] == before


async def test_a_pick_that_is_typed_like_a_zone_keeps_its_word(editor):
    pick = '    choose other from me.hand as "stall"\n    move other to stall\n'
    editor.replace(GAME, "    run gem.polish\n", pick)
    editor.replace(SCENARIOS, "ruby\n", "ruby\n    play stall Opal\n")
    await rename(editor, GAME, "zone st‸all", "booth")
    assert "play stall Opal" in editor.text(SCENARIOS) and "other to booth" in editor.text(GAME)


async def test_a_snapshot_keeps_its_chance_when_an_option_that_it_sets_is_renamed(editor):
    settings = FILES[SCENARIOS].replace("rich\n", "rich\n    option hand_size = 3\n")
    write(editor.folder, SCENARIOS, settings)
    testing.record(editor.folder)
    assert not await rename(editor, GAME, "option hand‸_size", "dealt")
    assert not testing.first_failure(editor.folder)


async def test_deck_lists_in_the_rulebook_and_in_files(editor):
    lists = 'decks in hand\ndeck "Reds"\n    2 "Ruby"\ndeck "Mixed" from "mixed.txt"\n'
    write(editor.folder, "mixed.txt", "1x ruby\nOpal\n")
    write(editor.folder, GAME, FILES[GAME] + lists)
    write(editor.folder, SCENARIOS, FILES[SCENARIOS].replace("rich\n", 'rich\n    deck 2 "Reds"\n'))
    await rename(editor, GAME, '2 "Ru‸by"', "Garnet")
    await rename(editor, SCENARIOS, '"Re‸ds"', "All Red")
    assert cardwright.load(editor.folder / GAME).deck_lists == {
        "All Red": {"Garnet": 2},
        "Mixed": {"Garnet": 1, "Opal": 1},
    }


async def test_it_warns_of_a_scenario_that_will_fail(editor):
    write(editor.folder, GAME, FILES[GAME].replace("{gem} is too", "Fire Opal {gem.worth} is too"))
    write(editor.folder, SCENARIOS, FILES[SCENARIOS].replace("Opal is too", "Opal 9 is too"))
    assert 'mended: "A Ruby is sold"' in await rename(editor, GAME, '"Fire‸ Opal"', "Agate")


async def test_it_warns_when_the_order_of_triggers_will_change(editor):
    card = 'card "{}": Tool in deck\n    in hand, after sell\n        add 1 to me.coins\n'
    editor.type(GAME, FILES[GAME] + card.format("Awl") + card.format("File"))
    assert '"File"' in await rename(editor, GAME, '"A‸wl"', "Tongs")


@pytest.mark.parametrize(
    ("marked", "new", "reason"),
    [
        ("zone ha‸nd", "grip", 'The library needs the name "hand" (drawing.rules'),
        ("de‸al(", "give", "belongs to the library"),
        ("define sc‸ore", "points", "looks for"),
        ("define pri‸ce", "progress", "has a meaning"),
        ("zone st‸all", "coins", "would make a mistake"),
        ("zone st‸all", "two words", "one word"),
        ("price(thing, bo‸nus", "thing", "mistake"),
        ("choose g‸em", "stall", "mistake"),
        ("for pla‸yer", "hand_size", None),
        ("zone st‸all", "gem", "mistake"),
        ("cho‸ose", "pick", "no name"),
    ],
)
async def test_refusals(editor, marked, new, reason):
    if reason is None:
        editor.replace(
            GAME, "            act\n", '            say "{hand_size}"\n            act\n'
        )
    with pytest.raises(JsonRpcException, match=re.escape(reason or "would mix")):
        await rename(editor, GAME, marked, new)


async def test_it_refuses_a_phase_that_the_library_acts_in(editor):
    editor.type(GAME, FILES[GAME] + "use stack\naction wait during answering\n    stop\n")
    with pytest.raises(JsonRpcException, match="The library needs"):
        await rename(editor, GAME, "during answ‸ering", "replying")


async def test_it_refuses_while_the_game_has_a_mistake(editor):
    editor.replace(GAME, "move gem to stall", "move gem to stall to")
    with pytest.raises(JsonRpcException, match="Mend this first"):
        await rename(editor, GAME, "zone st‸all", "booth")


async def test_it_refuses_a_name_of_a_bundled_game_or_of_a_workbook(editor):
    editor.type("mine.rules", 'variant mine of kuhn_poker\nchange card "King": 2 copies\n')
    params = lsp.PrepareRenameParams(**editor.at("mine.rules", "Ki‸ng"))
    with pytest.raises(JsonRpcException, match="bundled game"):
        await editor.client.text_document_prepare_rename_async(params)
    book, gems = openpyxl.Workbook(), ("Ruby", "Opal", "Fire Opal")
    for row in (["Name", "Worth", "Colour"], *([gem, 1, "Red"] for gem in gems)):
        book.active.append(row)
    book.save(editor.folder / "gems.xlsx")
    editor.replace(GAME, "gems.csv", "gems.xlsx")
    with pytest.raises(JsonRpcException, match=r"gems\.xlsx, which cannot be edited"):
        await rename(editor, GAME, "Gem: wo‸rth", "value")


async def test_a_bundled_game_plays_the_same_given_the_recorded_chance(editor):
    """`python -m benchmarks.renames` does this for the names of every game."""
    editor.folder = editor.folder.parent / "leduc_poker"
    shutil.copytree(ROOT / "rulebooks" / "leduc_poker", editor.folder)
    await rename(editor, "leduc_poker.rules", 'face of "Ki‸ng"', "Emperor")
    game = cardwright.load(editor.folder)
    assert [*game.cards] == ["Jack", "Queen", "Emperor"] and not game.warnings
    assert [*endings(editor.folder)] == [*endings(ROOT / "rulebooks" / "leduc_poker")]
