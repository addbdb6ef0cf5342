"""Mistakes as they are typed, and their quick fixes."""

import pytest
from lsprotocol import types as lsp

import cardwright
from editing import FILES
from support import write

pytestmark = pytest.mark.asyncio(loop_scope="session")
GAME = "market.rules"


async def test_a_mistake_shows_before_it_is_saved_and_goes_when_mended(editor):
    editor.replace(GAME, "gem to stall", "gem to stal")
    (found,) = await editor.mistakes(GAME)
    assert found.message == 'there is no zone called "stal"\ndid you mean "stall"?'
    assert (editor.covered(GAME, found.range), found.severity) == ("stal", 1)
    editor.type(GAME, FILES[GAME])
    assert await editor.mistakes(GAME) == []


async def test_a_repeated_mistake_is_marked_in_each_place(editor):
    editor.type(GAME, FILES[GAME].replace("to me.coins", "to me.coin"))
    assert [editor.covered(GAME, x.range) for x in await editor.mistakes(GAME)] == ["coin"] * 2


@pytest.mark.parametrize("name", ["new.rules", "untitled:Untitled-1"])
async def test_a_file_that_was_never_saved(editor, name):
    editor.type(name, "variant new of kuhn_poker\nchange option antee = 2\n")
    assert "antee" in (await editor.mistakes(name))[0].message


@pytest.mark.parametrize(
    "before",
    ["💎💎", "e\u0301e\u0301", "\u200b\u00a0", "👩\u200d🔬한", "\u1112\u1161\u11ab"],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
async def test_columns_with_accents_and_emoji(editor, before, line_end):
    text = f'\ufeffgame "{before}"\n    players 2\nplay\n    say "{before} {{playerz}}"\n'
    editor.type("odd.rules", text.replace("\n", line_end))
    (found,) = await editor.mistakes("odd.rules")
    assert editor.covered("odd.rules", found.range) == "playerz"
    editor.replace("odd.rules", "playerz", "players")
    assert "seats" in await editor.hover("odd.rules", "{p‸layers")


async def test_an_edit_shows_in_the_files_and_sheets_that_depend_on_it(editor):
    editor.replace(GAME, "Red, Blue", "Red, Green")
    (found,) = await editor.mistakes("gems.csv", len)
    assert editor.covered("gems.csv", found.range) == "Blue"
    (pointer,) = await editor.mistakes(GAME)
    assert "gems.csv" in editor.covered(GAME, pointer.range)

    editor.type(GAME, FILES[GAME].replace("price", "cost").replace("coins", "purse"))
    assert await editor.mistakes("gems.csv", lambda found: not found) == []
    assert '"price"' in (await editor.mistakes("variants/rich.rules", len))[0].message
    assert '"coins"' in (await editor.mistakes("scenarios/selling.rules", len))[0].message
    editor.close(GAME)
    assert await editor.mistakes("variants/rich.rules", lambda found: not found) == []


async def test_a_sheet_that_another_program_saves(editor):
    editor.type(GAME, FILES[GAME])
    assert await editor.mistakes(GAME) == []
    write(editor.folder, "gems.csv", FILES["gems.csv"].replace("Opal,1", "Opal,one"))
    assert "whole number" in (await editor.mistakes("gems.csv", len))[0].message


async def test_a_library_is_checked_through_a_game_that_uses_it(editor):
    editor.replace("perks.rules", "gem.worth", "gem.wroth")
    assert "wroth" in (await editor.mistakes("perks.rules"))[0].message
    editor.type("lonely.rules", "library lonely\neffect tidy()\n    shuffle any_zone\n")
    assert await editor.mistakes("lonely.rules") == []


async def test_a_file_in_a_folder_below_finds_its_game(editor):
    write(editor.folder, GAME, FILES[GAME] + 'use "more/tools.rules"\n')
    editor.type("more/tools.rules", 'card "Awl": Tol in deck\n')
    assert 'did you mean "Tool"?' in (await editor.mistakes("more/tools.rules"))[0].message


async def test_a_deck_list_that_breaks_a_deck_rule(editor):
    rules = 'decks in hand\n    require copies < 3 else "Too many."\ndeck "A"\n    3 "Ruby"\n'
    editor.type(GAME, FILES[GAME] + rules)
    assert "Too many." in (await editor.mistakes(GAME))[0].message


async def test_a_scenario_is_checked_against_its_game(editor):
    name = "scenarios/selling.rules"
    editor.replace(name, '"Ruby", "Opal"', '"Rubby", "Opal"')
    (found,) = await editor.mistakes(name)
    assert editor.covered(name, found.range) == '"Rubby"'


async def test_a_strangers_folder_runs_none_of_its_code(editor):
    trap = f"open({str(editor.folder / 'sprung')!r}, 'w')"
    for name in ("conftest.py", "scenarios/conftest.py", "cardwright.py", "sitecustomize.py"):
        write(editor.folder, name, trap)
    write(editor.folder.parent, "private.rules", "nonsense that must not be quoted")
    editor.type("scenarios/selling.rules", FILES["scenarios/selling.rules"])
    assert await editor.mistakes("scenarios/selling.rules") == []
    editor.type(GAME, FILES[GAME] + 'use "../private.rules"\n')
    assert "own folder" in (await editor.mistakes(GAME))[0].message
    assert not (editor.folder / "sprung").exists()


async def fixes(editor, name):
    first = next(x for x in await editor.mistakes(name, len) if x.severity < 3)
    params = lsp.CodeActionParams(
        editor.document(name), first.range, lsp.CodeActionContext([first])
    )
    return await editor.client.text_document_code_action_async(params)


@pytest.mark.parametrize(
    ("right", "wrong", "title"),
    [
        ("gem to stall", "gem to stal", 'Change to "stall"'),
        ('not "Fire Opal"', 'not "Fire Opl"', 'Change to "Fire Opal"'),
        ("hidden pile", "hidden pil", 'Change to "pile"'),
        ("colour is Red", "colour == Red", 'Change to "is"'),
        ("colour is Red", "colour is Red:", 'Leave out ":"'),
        ("from me.hand", "from hand", 'Change to "me.hand"'),
    ],
)
async def test_a_hint_is_a_quick_fix(editor, right, wrong, title):
    editor.replace(GAME, right, wrong)
    (fix,) = await fixes(editor, GAME)
    editor.apply(fix.edit)
    assert (fix.title, editor.text(GAME)) == (title, FILES[GAME])


async def test_a_fix_adds_the_library_module_that_has_the_name(editor):
    editor.replace(GAME, "use drawing, perks", "use perks")
    (fix,) = await fixes(editor, GAME)
    editor.apply(fix.edit)
    assert "use perks\nuse drawing\n" in editor.text(GAME)


async def test_a_fix_for_a_sheet_goes_into_the_rulebook(editor):
    write(editor.folder, "gems.csv", FILES["gems.csv"].replace("Copies", "Artist"))
    editor.type(GAME, FILES[GAME])
    (fix,) = await fixes(editor, "gems.csv")
    editor.apply(fix.edit)
    assert '"gems.csv"\n    ignore "Artist"\n' in editor.text(GAME)
    assert not cardwright.load(editor.folder / GAME).warnings


async def test_a_hint_that_would_not_mend_the_line_is_no_fix(editor):
    editor.replace(GAME, "    move gem to stall", "    discard gem")
    assert not await fixes(editor, GAME)
