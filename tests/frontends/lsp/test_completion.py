"""Completion offers what fits."""

import pytest

from editing import CURSOR, FILES, applied

pytestmark = pytest.mark.asyncio(loop_scope="session")
GAME, SCENARIOS, VARIANT = "market.rules", "scenarios/selling.rules", "variants/rich.rules"
LAST = "    run gem.polish\n"


async def offered(editor, name, after, typed):
    editor.replace(name, after, after + typed.replace(CURSOR, "") + "\n")
    return await editor.completions(name, after + typed + CURSOR * (CURSOR not in typed))


@pytest.mark.parametrize(
    ("typed", "fits", "does_not"),
    [
        ("    move gem to ", "stall deck me.hand", "hand_size Red gem count"),
        ("    move gem to me.", "hand coins", "deck worth"),
        ("    add top(deck).", "worth colour name", "coins hand"),
        ("    add gem.wo‸ to me.coins", "worth", "coins"),
        ("    if gem.colour is ", "Red Blue", "Gem deck"),
        ('    if gem is "', "Ruby Loupe", "deck if"),
        ("    if gem is ", '"Ruby" Gem', "sell"),
        ('    say "{gem.', "worth", "Ruby"),
        ("    add ", "gem hand_size price count", "thing sell mix shuffle"),
        ("    ", "mix deal move choose", "zone price Red"),
        ("    move gem ", "to under", "deck from"),
        ("    oops oops\n    shuffle ", "deck", "Red"),
        ("after ", "sell mix move turn", "price deck"),
        ("zone box: ", "open hidden pile seen", "deck"),
        ("use ", "tricks turns", "deck"),
        ('card "Jade": Gem in ', "deck stall", "Red"),
        ('card "Jade": ', "Gem Tool", "deck"),
        ('card "Jade": Gem in deck, ', "worth colour", "coins"),
        ('card "Jade": Gem in deck, colour ', "Red Blue", "Gem"),
        ("cards Gem in deck\n    | name | colour |\n    | Jade | ", "Red Blue", "deck"),
        ("", "zone card action", "shuffle hand"),
    ],
)
async def test_in_a_rulebook(editor, typed, fits, does_not):
    labels = {item.label for item in await offered(editor, GAME, LAST, typed)}
    assert {*fits.split()} <= labels and not {*does_not.split()} & labels


@pytest.mark.parametrize("typed", ["    # move gem to ", 'action x\n    """Move it to '])
async def test_nothing_in_a_comment_or_a_description(editor, typed):
    assert not await offered(editor, GAME, LAST, typed)


async def test_what_a_variant_can_patch(editor):
    items = await offered(editor, VARIANT, "of market\n", 'change card "Fire O')
    (opal,) = (item for item in items if item.label == "Fire Opal")
    assert 'change card "Fire Opal\n' in applied(editor.text(VARIANT), [opal.text_edit])


async def test_the_moves_of_a_scenario_are_those_that_are_legal_there(editor):
    items = await offered(editor, SCENARIOS, '"Opal", "Fire Opal"\n', "    play sell R")
    assert sorted(item.label for item in items) == ["rest", "sell Opal", "sell Ruby"]
    (ruby,) = (item for item in items if item.label == "sell Ruby")
    assert "    play sell Ruby\n" in applied(editor.text(SCENARIOS), [ruby.text_edit])


@pytest.mark.parametrize(
    ("typed", "fits"),
    [
        ('    given deck: "', "Loupe"),
        ("    given ", "stall"),
        ("    expect ", "coins"),
        ("    ", "play"),
    ],
)
async def test_in_a_scenario(editor, typed, fits):
    items = await offered(editor, SCENARIOS, "    play sell ruby\n", typed)
    assert fits in {item.label for item in items}


async def test_in_a_sheet(editor):
    editor.type("gems.csv", FILES["gems.csv"] + "Jade,1,")
    assert [item.label for item in await editor.completions("gems.csv", "Jade,1,‸")] == [
        "Red",
        "Blue",
    ]
