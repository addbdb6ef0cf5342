"""Variants as patches, `use`, `--set`, and what a rule file may read."""

import os
from itertools import permutations
from pathlib import Path
from textwrap import dedent

import pytest

import cardwright
from message_cases import lay_out
from support import cli, texts, write


@pytest.fixture(autouse=True)
def beside_the_tiny_game(tmp_path, monkeypatch):
    (tmp_path / "game").mkdir()
    monkeypatch.chdir(tmp_path / "game")
    lay_out({})


def variant(text, name="house"):
    write(".", f"{name}.rules", f"variant {name} of tiny\n{dedent(text)}\n")
    return f"{name}.rules"


def patched(*bodies, **settings):
    files = [variant(body, f"v{number}") for number, body in enumerate(bodies, 1)]
    return cardwright.load("tiny.rules", variants=files, **settings)


def errors(*bodies, **settings):
    with pytest.raises(cardwright.RulebookError) as caught:
        patched(*bodies, **settings)
    return [each.message for each in caught.value.diagnostics if each.severity == "error"]


def scores(*bodies, **settings):
    """With no Ace, each seat plays one Page, which is worth 1."""
    state = patched('remove card "Ace"', *bodies, **settings).start(seed=1)
    while state.result is None:
        state.play(state.moves()[0])
    return list(state.result.scores.values())


def test_the_game_without_patches():
    assert scores() == [1, 1]


@pytest.mark.parametrize(
    ("patch", "expected"),
    [
        ('change card "Page": power 3', [3, 3]),
        ("change cards Hero\n    | name | power |\n    | PAGE | 4     |", [4, 4]),
        ("change variable coins per player = 10", [11, 11]),
        ("change players 3", [1, 1, 1]),
        ("replace define worth(card) = 7", [7, 7]),
        ("wrap define worth(card) = original() * 5", [5, 5]),
        ("wrap define score(player) = original(left(player)) + number(player)", [2, 3]),
        ("replace effect gain(player, card)\n    move card to discards", [0, 0]),
        ("wrap effect gain(player, card)\n    original(seat(1), card)", [2, 0]),
        ("wrap action play\n    original()\n    add card.power to me.coins", [2, 2]),
        ("replace action play\n    add 9 to me.coins", [9, 9]),
        ("wrap setup\n    original()\n    move hand[2] to won[1]", [3, 0]),
        ("wrap play\n    original()\n    original()", [2, 2]),
        ("replace play\n    turn of 2\n        act", [0, 1]),
        ("after gain(player, _)\n    add 2 to player.coins", [3, 3]),
        ("remove action play\naction rest\n    add 4 to me.coins", [4, 4]),
        ("change type Hero: luck = 6\nreplace define worth(card) = card.luck", [6, 6]),
        ("zone spare: open\nwrap setup\n    move deck to spare\n    original()", [0, 0]),
    ],
)
def test_a_patch_changes_the_score(patch, expected):
    assert scores(patch) == expected


def test_a_changed_card_keeps_what_is_not_stated():
    ace = patched('change card "Ace": colour Green, 2 copies').cards["Ace"]
    assert (ace["power"], ace["colour"], ace["copies"], ace["type"]) == (5, "Green", 2, "Hero")


TAX = """
    card "Tax": Trick in table, note "draft"
        \"\"\"Costs a coin.\"\"\"
        in table, after gain(player, _)
            subtract 1 from player.coins
        in table, after turn(player)
            add 10 to player.coins
"""


def test_a_changed_block_takes_the_place_of_the_one_for_the_same_event():
    change = 'change card "Tax"\n    in table, after gain(player, _)\n        add 5 to player.coins'
    assert scores(TAX) == [10, 10]
    assert scores(TAX, change) == [16, 16]
    assert scores(TAX, 'replace card "Tax": Trick in table') == [1, 1]


def test_replaced_cards_keep_their_behaviour_and_nothing_that_the_table_could_state():
    table = "replace cards Trick\n    | name | copies |\n    | TAX  | 2      |"
    tax = patched(TAX, table).cards["Tax"]
    assert (tax["note"], tax["text"]) == ("", "Costs a coin.")
    assert scores(TAX, table) == [19, 19]


def test_replaced_cards_are_all_the_cards_of_their_type():
    table = "replace cards Hero in deck\n    | name | power |\n    | Page | 2 |\n    | Imp | 3 |"
    cards = patched(table).cards
    assert {name: (c["power"], c["copies"]) for name, c in cards.items()} == {
        "Page": (2, 1),
        "Imp": (3, 1),
    }


def test_removing_takes_things_out():
    assert list(patched(TAX, "remove cards Hero").cards) == ["Tax"]
    assert "colour" not in patched("remove field Hero.colour\nremove enum Colour").cards["Ace"]
    bonus = "rule bonus\n    after gain(player, _)\n        add 1 to player.coins"
    assert scores(bonus) == [2, 2]
    assert scores(bonus, "remove rule bonus") == [1, 1]
    state = patched("remove zone table\nreplace play\n    1 acts").start(seed=1)
    assert "table" not in state.zones()


def test_a_wrapped_action_adds_its_leading_lines():
    wrapper = "wrap action play\n    choose tip from 1 to 2\n    require tip > 1\n    original()"
    assert texts(patched('remove card "Ace"', wrapper).start(seed=1)) == ["play Page with 2"]


def test_a_wrapper_and_a_replacement_keep_the_defaults():
    pay = "effect pay(who: seat, sum = 5)\n    add sum to who.coins\nafter setup\n    pay(1)"
    assert scores(pay, "wrap effect pay(a, b)\n    original(a, b + 1)") == [7, 1]
    assert scores(pay, "replace effect pay(who, sum)\n    add 2 * sum to who.coins") == [11, 1]


def test_unrelated_patches_give_the_same_game_in_any_order():
    patches = [
        'change card "Page": power 2',
        'change card "Page": colour Green',
        "wrap define worth(card) = original() + 100",
        "replace define worth(card) = card.power * number(card.colour)",
    ]
    assert {tuple(scores(*order)) for order in permutations(patches)} == {(104, 104)}


def test_the_later_wrapper_goes_outside():
    add, double = (f"wrap define worth(card) = original() {sum}" for sum in ("+ 1", "* 3"))
    assert (scores(add, double), scores(double, add)) == ([6, 6], [4, 4])


def test_two_variants_may_add_to_one_enum_and_one_type():
    one = "change enum Colour: Blue\nchange type Hero: luck = 1"
    two = (
        'change enum Colour: Gold, Blue\nchange type Hero: age = 2\nchange card "Ace": colour Gold'
    )
    ace = patched(one, two).cards["Ace"]
    assert (ace["luck"], ace["age"], ace["colour"]) == (1, 2, "Gold")


@pytest.mark.parametrize(
    ("one", "two"),
    [
        ("change option hand_size = 1", "change option hand_size = 3"),
        ('change card "Ace": power 1', "change cards Hero\n    | name | power |\n    | Ace | 2 |"),
        ('change card "Ace": power 1', 'remove card "Ace"'),
        ('change card "Ace": power 1', "remove cards Hero"),
        ("replace define worth(card) = 1", "replace define worth(card) = 2"),
        ("wrap action play\n    original()", "remove action play\naction rest\n    stop"),
        ("change players 3", "change players 2"),
        ("change enum Colour: Blue", "replace enum Colour: Red"),
        ("change type Hero: colour = Green", "remove field Hero.colour"),
    ],
)
def test_two_variants_clash_in_either_order(one, two):
    for order in ((one, two), (two, one)):
        [message] = errors(*order)
        assert message.startswith("the variants v1 and v2 both change")


def test_a_variant_that_uses_another_has_the_last_word_in_either_order():
    first = variant("change option hand_size = 1", "first")
    second = variant("use first\nchange option hand_size = 3", "second")
    for order in ([first, second], [second, first], [second], [second, second]):
        game = cardwright.load("tiny.rules", variants=order)
        assert (game.options, game.variants) == ({"hand_size": 3}, ("first", "second"))


def test_a_variant_file_can_be_loaded_by_itself():
    assert cardwright.load(variant("change players 3")).players == 3
    write(".", "mine/tiny/tiny.rules", Path("tiny.rules").read_text().replace("= 2", "= 1"))
    write(".", "mine/house.rules", "variant house of tiny")
    assert cardwright.load("mine/house.rules").options == {"hand_size": 1}


def test_a_file_used_twice_counts_once_and_comes_before_the_library():
    write(".", "drawing.rules", "after setup\n    add 5 to coins[1]")
    write(".", "parts/more.rules", 'use "../drawing.rules"')
    assert scores('use drawing, "parts/more.rules"') == [6, 1]


def test_a_variant_is_found_by_name_in_the_games_folder():
    write(".", "variants/big.rules", "variant big of tiny\nchange option hand_size = 3")
    assert cardwright.load("tiny.rules", variants=["big"]).options == {"hand_size": 3}


OPTIONS = """
    option fast = no
    option trump = Red
    option banned: list of name = []
    option double = hand_size * 2
"""


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        *(("hand_size", given, 3) for given in (3, "3", " 3 ", "3.0")),
        *(("fast", given, True) for given in (True, "yes", "TRUE")),
        ("trump", "green", "Green"),
        *(("banned", given, ["Ace", "Page"]) for given in (["Ace", "Page"], "ace, page")),
    ],
)
def test_an_option_can_be_set(name, given, expected):
    assert patched(OPTIONS, options={name: given}).options[name] == expected


def test_a_setting_has_the_last_word_and_reaches_what_depends_on_it():
    game = patched("change option hand_size = 1", OPTIONS, options={"hand_size": 3})
    assert game.options["double"] == 6
    assert len(game.start(seed=1).zones()["hand[1]"]) == 3


def test_set_on_the_command_line():
    file = variant('option aces = 1\nchange card "Ace": aces copies')
    assert "10 cards" in cli("check", file, "--set", "aces=4").stdout
    assert cli("check", file, "--set", "aces").exit_code == 2


@pytest.mark.parametrize(
    ("line", "link", "target"),
    [
        ('use "../secret.rules"', None, None),
        ('use "{outside}/secret.rules"', None, None),
        ('use "..\\\\secret.rules"', None, None),
        ('cards Trick in deck from "../secret.csv"', None, None),
        ("use link", "link.rules", "../secret.rules"),
        ('use "link.rules"', "link.rules", "../secret.rules"),
        ('use "up/secret.rules"', "up", ".."),
        ('cards Trick in deck from "link.csv"', "link.csv", "../secret.csv"),
        ("use secret", "variants", ".."),
    ],
)
def test_a_rule_file_cannot_read_outside_its_folder(line, link, target, tmp_path):
    for name in ("secret.rules", "secret.csv"):
        write(tmp_path, name, "name\npassword")
    if link:
        os.symlink(target, link)
    done = cli("check", variant(line.format(outside=tmp_path)))
    assert "can read only files in its own folder" in done.output
    assert "password" not in done.output


@pytest.mark.parametrize(
    ("link", "arguments"),
    [("variants/x.rules", ["tiny.rules", "--variant", "x"]), ("x/x.rules", ["x"])],
)
def test_a_file_found_by_name_cannot_be_a_link_out_of_the_folder(link, arguments, tmp_path):
    os.mkdir(os.path.dirname(link))
    os.symlink(write(tmp_path, "secret.rules", "password"), link)
    done = cli("check", *arguments)
    assert "can read only files in its own folder" in done.output
    assert "password" not in done.output


def test_a_folder_called_variants_opens_its_parent_only_if_that_holds_rules(tmp_path):
    write(tmp_path, "secret.csv", "name\npassword")
    text = 'variant x of capek\ncards Component in deck from "../secret.csv"'
    assert "can read only" in cli("check", write(tmp_path, "variants/x.rules", text)).output


def test_links_within_the_folder_and_to_a_named_rule_file_are_followed(tmp_path):
    write(".", "parts/bonus.rules", "after setup\n    add 5 to coins[1]")
    os.symlink("parts/bonus.rules", "bonus.rules")
    assert scores("use bonus") == [6, 1]
    os.symlink(tmp_path / "game" / "tiny.rules", tmp_path / "shortcut.rules")
    assert cardwright.load(tmp_path / "shortcut.rules").name == "Tiny"
