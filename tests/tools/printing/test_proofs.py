"""Pictures, fonts and text that will not print well."""

import re
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from cardwright.present.faces import pictures, reading
from cardwright.present.faces.fonts import installed_typefaces
from support import cli, write

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3">{}</svg>'
#: No font has a letter for a code point that Unicode has not assigned.
STRANGE = "\U000e0fff"


def cards(*arguments):
    return cli("cards", "box.rules", "--output", "out.pdf", *arguments)


def zap(box, *lines):
    """Gives the one Spell these face lines, and its image."""
    box("face of Spell", *(f"    {line}" for line in lines))
    result = cli("cards", "box.rules", "--output", "out", "--format", "png", "--type", "Spell")
    assert result.exit_code == 0 and "warning" not in result.stderr, result.output
    return Image.open("out/zap.png")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("none.png", 'there is no file "none.png"'),
        ("cut.png", "is damaged"),
        ("text.jpg", "is damaged"),
        ("wide.png", "is too large.*at most 10,000 pixels"),
        ("heavy.png", "is too large.*at most 5,000 bytes"),
        ("../out.png", "is outside the game's folder"),
        ("link.png", "is outside the game's folder"),
        ("https://example.org/a.png", "nothing is fetched from a network"),
        ("linked.svg", "links to another file"),
        ("flat.svg", "is damaged"),
    ],
)
def test_a_picture_that_is_not_fit_is_reported_at_its_line(name, cause, box, monkeypatch):
    monkeypatch.setattr(pictures, "PIXELS", 10_000)
    monkeypatch.setattr(reading, "FILE_BYTES", 5_000)
    Image.effect_noise((60, 60), 50).save("out.png")
    Path("game").mkdir()
    monkeypatch.chdir("game")
    Path("cut.png").write_bytes(Path("../out.png").read_bytes()[:900])
    Path("link.png").symlink_to("../out.png")
    Image.new("1", (101, 100)).save("wide.png")
    write(".", "text.jpg", "no picture")
    write(".", "heavy.png", "x" * 5_001)
    write(".", "linked.svg", SVG.format('<image href="../out.png"/>'))
    write(".", "flat.svg", SVG.format("").replace("viewBox", 'width="0" height="0" viewBox'))
    box('face of "Zap"', f'    picture: "{name}"')
    result = cards()
    assert result.exit_code == 1 and not Path("out.pdf").exists()
    assert re.search(rf"^box.rules:13:14: error: .*{cause}", result.stderr, re.M | re.DOTALL)


def test_a_picture_in_a_sheet_is_reported_at_its_cell_and_stops_no_other_type(box):
    write(".", "more.csv", "name,power,Art\nCy,1,\nDi,2,di.png\n")
    box('cards Hero in deck from "more.csv"', '    column "Art" is picture')
    assert 'row 3, column C: there is no file "di.png"' in cards().stderr
    assert cards("--type", "Spell").exit_code == 0


@pytest.mark.parametrize("command", [("cards", "--output", "out.pdf"), ("rules", "--cards")])
def test_each_warning_names_its_card(command, box):
    Image.new("RGB", (100, 100)).save("small.png")
    box(
        *('card "Wordy": Spell in deck', f'    """{"Draw a card. " * 100}"""'),
        *('card "Odd": Spell in deck', f'    """Ω Ж ♞ {STRANGE}"""'),
        *('face of "Bob"', '    picture: "small.png"'),
    )
    result = cli(command[0], "box.rules", *command[1:])
    assert result.exit_code == 0
    assert re.findall(r"^box.rules:(\d+):\d+: warning: (.*)", result.stderr, re.MULTILINE) == [
        ("17", '"small.png" is too coarse to print on "Bob": it has 34 pixels to the inch'),
        ("12", 'the text of "Wordy" does not fit at a readable size (6 points)'),
        ("14", f'no font has "{STRANGE}" (U+E0FFF), which "Odd" needs'),
    ]


def test_a_leaflet_warns_of_a_letter_that_no_font_has(box):
    box('card "Odd": Spell in deck', f'    """Ω Ж ♞ {STRANGE}"""')
    result = cli("rules", "box.rules", "--output", "out.pdf")
    assert f'no font has "{STRANGE}" (U+E0FFF), which the leaflet needs' in result.stderr


def test_a_picture_is_stored_once_and_as_large_as_its_largest_use_needs(box):
    Image.new("RGB", (2500, 3500), "red").save("a.jpg")
    box("face", '    icon "power": "a.jpg"', 'face of "Zap"', '    picture: "a.jpg"')
    assert cards("--no-backs").exit_code == 0
    [size] = {image.image.size for image in PdfReader("out.pdf").pages[0].images}
    # The window of a poker card is 2.25 inches wide.
    assert size == pytest.approx((2.25 * 400, 3.15 * 400), abs=2)
    assert Path("out.pdf").read_bytes().count(b"/DCTDecode") == 1


def test_a_drawing_and_a_turned_photograph_are_printed_upright(box):
    write(".", "a.svg", SVG.format('<rect width="4" height="3" fill="#00ff00"/>'))
    photograph, notes = Image.new("RGB", (1200, 900), "red"), Image.Exif()
    photograph.paste("blue", (600, 0, 1200, 900))
    # The camera was held on its side: the left of the stored pixels is the top of the scene.
    notes[0x0112] = 6
    photograph.save("b.jpg", exif=notes)
    assert zap(box, 'picture: "a.svg"', 'back: "b.jpg"').getpixel((412, 400)) == (0, 255, 0)
    back = Image.open("out/back.png")
    assert back.getpixel((800, 20))[0] > 240 and back.getpixel((20, 1100))[2] > 240


def test_a_font_of_the_games_sets_its_text(box):
    Path("own.ttf").write_bytes(installed_typefaces()[2].content)
    box("face", '    font: "own.ttf"')
    assert cards("--type", "Spell", "--no-backs").exit_code == 0
    assert re.search(rb"/BaseFont ?/\w+\+font[0-9a-f]{20}", Path("out.pdf").read_bytes())
    write(".", "own.ttf", "no font")
    assert 'box.rules:13:11: error: "own.ttf" is damaged' in cards().stderr
