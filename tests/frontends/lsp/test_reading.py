"""Hover, definitions, references, the outline, colours and layout."""

import pytest
from lsprotocol import types as lsp

from editing import FILES, applied

pytestmark = pytest.mark.asyncio(loop_scope="session")
GAME, SCENARIOS, VARIANT = "market.rules", "scenarios/selling.rules", "variants/rich.rules"


@pytest.mark.parametrize(
    ("name", "marked", "says"),
    [
        (GAME, "to st‸all", ["zone stall: open", "What has been \\*sold\\*."]),
        (GAME, "if g‸em.colour", ["name in this rule, a card"]),
        (GAME, "gem.col‸our", ["field, a Colour"]),
        (GAME, "deal(hand_‸size", ["option, which is 2 here"]),
        (GAME, "de‸al(", ["effect deal(", "From the library's drawing."]),
        (GAME, 'not "Fire ‸Opal"', ["Gem card, 1 copy in deck", "worth 9, colour Red"]),
        ("perks.rules", "t‸op(deck)", ["top(deck, 3)"]),
        (VARIANT, '"Ru‸by"', ["worth 7, colour Red", "Changed in rich.rules."]),
        (VARIANT, "| o‸pal", ["worth 3, colour Blue"]),
        (SCENARIOS, "play sell ru‸by", ["worth 2, colour Red"]),
        (SCENARIOS, "play se‸ll", ["Trade a gem."]),
    ],
)
async def test_hover(editor, name, marked, says):
    text = await editor.hover(name, marked)
    assert all(words in text for words in says), text


@pytest.mark.parametrize(
    ("name", "marked", "file", "line"),
    [
        (GAME, "move g‸em", GAME, "    choose gem from"),
        (GAME, "gem.pol‸ish", GAME, "    effect polish"),
        (GAME, "bon‸us: 1", GAME, "define price"),
        (GAME, "de‸al(", "drawing.rules", "effect deal("),
        (GAME, "use dra‸wing", "drawing.rules", "library"),
        (GAME, '"gems‸.csv"', "gems.csv", "Name,"),
        (GAME, '"Fire‸ Opal"', "gems.csv", "Fire Opal,9"),
        (VARIANT, "| op‸al", "gems.csv", "Opal,1"),
        (VARIANT, "of mar‸ket", GAME, "game Market"),
        (SCENARIOS, "expect coi‸ns", GAME, "variable coins"),
        (SCENARIOS, "variants ri‸ch", VARIANT, "variant rich"),
        (SCENARIOS, "of mark‸et", GAME, "game Market"),
        ("gems.csv", "2,r‸ed", GAME, "enum Colour"),
    ],
)
async def test_definition(editor, name, marked, file, line):
    params = lsp.DefinitionParams(**editor.at(name, marked))
    found = await editor.client.text_document_definition_async(params)
    assert editor.name_of(found.uri) == file
    text = editor.text(found.uri.removeprefix("file://"))
    assert text.split("\n")[found.range.start.line].startswith(line)


@pytest.mark.parametrize(
    ("marked", "counts"),
    [
        ("Gem: wo‸rth", {GAME: 2, "gems.csv": 1, "perks.rules": 1, VARIANT: 3}),
        ('"Fire‸ Opal"', {GAME: 1, "gems.csv": 2, SCENARIOS: 3}),
        ("action se‸ll", {GAME: 1, "perks.rules": 1, SCENARIOS: 4}),
        ("choose g‸em", {GAME: 7}),
    ],
)
async def test_references(editor, marked, counts):
    params = lsp.ReferenceParams(lsp.ReferenceContext(True), **editor.at(GAME, marked))
    found = await editor.client.text_document_references_async(params)
    files = [editor.name_of(each.uri) for each in found]
    assert {file: files.count(file) for file in files} == counts
    spelt = {editor.covered(editor.name_of(x.uri), x.range).lower() for x in found}
    assert len(spelt) == 1


async def test_the_other_mentions_in_a_file_light_up(editor):
    params = lsp.DocumentHighlightParams(**editor.at(GAME, "zone st‸all"))
    found = await editor.client.text_document_document_highlight_async(params)
    assert [editor.covered(GAME, each.range) for each in found] == ["stall"] * 2


async def test_outline(editor):
    entries = {each.name: each for each in await editor.outline(GAME)}
    assert [*entries][:4] == ["game Market", "use drawing, perks", "Colour", "Gem"]
    assert [each.name for each in entries["Colour"].children] == ["Red", "Blue"]
    assert editor.covered(GAME, entries["rest"].range) == "action rest\n    stop"
    titles = [each.name for each in await editor.outline(SCENARIOS)]
    assert titles[1:] == ["A Ruby is sold", "With riches"]


async def test_colours(editor):
    found = await editor.colours(GAME)
    start = found.index(("require", "keyword"))
    assert found[start + 1 : start + 11] == [
        ("gem", "parameter"),
        ("is", "keyword"),
        ("not", "keyword"),
        ('"Fire Opal"', "class"),
        ("else", "keyword"),
        ('"💎 é ', "string"),
        ("{", "operator"),
        ("gem", "parameter"),
        ("}", "operator"),
        (' is too dear."', "string"),
    ]
    assert {("stall", "namespace"), ("Red", "enumMember"), ("worth", "property")} <= {*found}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
async def test_formatting(editor, line_end):
    tidy = FILES[VARIANT].replace("7\nchange", "7\n\nchange").replace("|\nrep", "|\n\nrep")
    messy = tidy.replace("| 3     |", "|3|").replace("2 * thing", "2*thing").rstrip()
    editor.type(VARIANT, messy.replace("\n", line_end))
    params = lsp.DocumentFormattingParams(editor.document(VARIANT), lsp.FormattingOptions(4, True))
    edits = await editor.client.text_document_formatting_async(params)
    assert applied(editor.text(VARIANT), edits) == tidy.replace("\n", line_end)
    editor.type(VARIANT, messy + " +")
    assert not await editor.client.text_document_formatting_async(params)


@pytest.mark.parametrize(
    ("whole", "half"),
    [
        ("    move gem to stall", "    move (gem to"),
        ("    move gem to stall", '    say "so'),
        ('"""Trade a gem."""', '"""Trade a'),
        ("action rest", "acti"),
        ("use drawing, perks", "use drawing, "),
        ("game Market", "game"),
        ("players 2", "players"),
        ('"gems.csv"', '"gem"'),
    ],
)
async def test_half_typed_text_leaves_the_answers_about_the_rest(editor, whole, half):
    await editor.hover(GAME, "de‸al(")
    editor.replace(GAME, whole, half)
    assert await editor.mistakes(GAME)
    assert "effect deal(" in await editor.hover(GAME, "de‸al(")
    assert "variable coins" in await editor.hover(GAME, "= player.co‸ins")
    assert "Tool card" in await editor.hover(GAME, '"Lo‸upe"')
    assert "price" in [each.name for each in await editor.outline(GAME)]
    assert "worth" in [each.label for each in await editor.completions(GAME, "thing.‸worth")]


async def test_a_half_typed_scenario_keeps_its_names(editor):
    editor.type(SCENARIOS, 'scenarios of market\nscenario "A"\n    given stall: "Ruby",\n')
    assert "worth 2" in await editor.hover(SCENARIOS, "Ru‸by")
