"""`cards` as images for a print shop, and as a Tabletop Simulator deck."""

import csv
import json
from hashlib import sha256
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from cardwright.tools.printing import tabletop
from cardwright.tools.printing.folders import FileNames
from support import cli, write

PLAIN = ("face", '    rank: "1"')


def made(form, *arguments):
    result = cli("cards", "box.rules", "--output", "out", "--format", form, *arguments)
    assert result.exit_code == 0, result.output
    return result


def listed():
    return [*csv.DictReader(Path("out/cards.csv").read_text(encoding="utf-8-sig").splitlines())]


def decks():
    return json.loads(Path("out/box.json").read_text())["ObjectStates"]


def test_each_card_and_back_is_an_image_with_its_bleed(box):
    box("face of Spell", "    size: tarot", '    colour: "#102030"')
    made("png")
    assert [[*row.values()] for row in listed()] == [
        ["Ann", "2", "poker", "ann.png", "back-poker.png"],
        ["Bob", "1", "poker", "bob.png", "back-poker.png"],
        ["Zap", "1", "tarot", "zap.png", "back-tarot.png"],
    ]
    for row in listed():
        for image in (Image.open(f"out/{row[side]}") for side in ("Front", "Back")):
            assert image.size == {"poker": (825, 1125), "tarot": (900, 1500)}[row["Size"]]
            assert (image.mode, round(image.info["dpi"][0])) == ("RGB", 300)
    # Nothing but the frame lies within a quarter of an inch of the edge, less the window's line.
    zap = Image.open("out/zap.png")
    zap.paste("#102030", (70, 70, 900 - 70, 1500 - 70))
    assert zap.getcolors() == [(900 * 1500, (0x10, 0x20, 0x30))]


def test_names_stay_text_in_file_names_and_in_the_list(box, tmp_path):
    names = ["../../up", "=1+1", "CON", "con?"]
    box("type Odd", *(f'card "{name}": Odd in deck' for name in names), *PLAIN)
    made("png", "--type", "odd")
    assert [row["Card"] for row in listed()] == ["../../up", "'=1+1", "CON", "con?"]
    assert [row["Front"] for row in listed()] == ["up.png", "1-1.png", "con-2.png", "con-3.png"]
    assert {path.name for path in tmp_path.iterdir()} == {"box.rules", "out"}


@given(st.lists(st.text(max_size=300) | st.sampled_from(["a", "A", "a-2", "nul", "..", "𠀀" * 99])))
def test_file_names_are_plain_and_all_differ(texts):
    names = FileNames()
    stems = [names.stem_for(text) for text in texts]
    assert len({stem.casefold() for stem in stems}) == len(texts)
    for stem in stems:
        assert 0 < len(stem.encode()) < 200 and stem != "nul" and stem[0] != "-"
        assert not {*stem} & {*'./\\:*?"<>| \0\n'}


@pytest.mark.parametrize(
    ("form", "name"), [("png", "bob.png"), ("png", "cards.csv"), ("tts", "box.json")]
)
def test_a_file_of_the_users_is_never_replaced(form, name, box):
    write("out", name, "mine")
    result = cli("cards", "box.rules", "--output", "out", "--format", form)
    assert result.exit_code == 1
    assert f"{Path('out', name)} was not written: Cardwright did not make" in result.stderr
    assert {path.name: path.read_text() for path in Path("out").iterdir()} == {name: "mine"}


def test_a_second_run_replaces_its_own_files_and_tells_of_the_rest(box):
    box('card "Old": Spell in deck', *PLAIN)
    made("png", "--type", "Spell")
    before = Path("out/zap.png").read_bytes()
    box("face", '    rank: "2"')
    assert "no part of this one: old.png." in made("png", "--type", "Spell").stdout
    assert Path("out/zap.png").read_bytes() != before and Path("out/old.png").exists()


def test_each_card_of_a_deck_points_at_its_own_cell(box, monkeypatch):
    monkeypatch.setattr(tabletop, "_LONGEST_SIDE", 1400)
    colours = {name: (40 * at, 0, 99) for at, name in enumerate(["Ann", "Bob", "C", "D", "[b]E"])}
    box(
        *(f'card "{name}": Hero in deck, power 1' for name in [*colours][2:]),
        *(f'face of "{name}"\n    colour: "#{bytes(rgb).hex()}"' for name, rgb in colours.items()),
        *("face of Spell", "    back: red"),
    )
    made("tts", "--url", "https://example.org/box/")
    heroes, spell = decks()
    assert (heroes["Name"], spell["Name"], spell["CardID"]) == ("DeckCustom", "CardCustom", 300)
    assert heroes["DeckIDs"] == [100, 100, 101, 102, 103, 200]
    assert [card["CardID"] for card in heroes["ContainedObjects"]] == heroes["DeckIDs"]
    for card in heroes["ContainedObjects"]:
        number, place = divmod(card["CardID"], 100)
        sheet = heroes["CustomDeck"][str(number)]
        file = Path("out", sheet["FaceURL"].removeprefix("https://example.org/box/"))
        assert sha256(file.read_bytes()).hexdigest()[:16] in file.name
        image, (row, column) = Image.open(file), divmod(place, sheet["NumWidth"])
        assert image.size == (500 * sheet["NumWidth"], 700 * sheet["NumHeight"]) == (1000, 1400)
        colour = colours[card["Nickname"].replace("［b］", "[b]")]
        assert image.getpixel((500 * column + 5, 700 * row + 350)) == colour
    assert "[b]" not in json.dumps(heroes)
    assert heroes["CustomDeck"]["1"]["BackURL"] != spell["CustomDeck"]["3"]["BackURL"]


def test_each_pile_is_a_deck_of_its_own_from_the_same_sheet(box):
    box("zone market: open", 'card "Cy": Hero in market, 3 copies, power 1', *PLAIN)
    made("tts", "--type", "Hero")
    assert {deck["Nickname"]: deck["DeckIDs"] for deck in decks()} == {
        "deck": [100, 100, 101],
        "market": [102] * 3,
    }


def test_without_an_address_a_deck_names_its_files(box):
    assert "Only you will see the images" in made("tts", "--type", "Spell").stdout
    [sheet] = decks()[0]["CustomDeck"].values()
    for address in (sheet["FaceURL"], sheet["BackURL"]):
        assert Path(address.removeprefix("file://")).parent == Path("out").resolve()
