"""What a card's face says, and how it is drawn."""

from io import BytesIO
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import cardwright
from cardwright.game import components_of
from cardwright.present.faces import Faces
from cardwright.present.faces.canvas import symbols
from cardwright.present.faces.description import Icon, Words
from cardwright.present.faces.drawing import drawn
from cardwright.present.faces.fonts import Fonts, installed_typefaces
from cardwright.present.faces.pictures import picture_at
from cardwright.present.faces.typesetting import Text
from cardwright.project.face_words import COLOURS, SYMBOLS
from support import GAMES, bundled, load_text, play_out, write

GAME = '''
    game Looks
        players 1
    enum Side: Red, Blue
    type Hero: cost, attack, health, side: Side, flying = no, weight = 0
    type Spell: speed: number or nothing
    zone deck: hidden pile
    card "Storm Dragon": Hero in deck, cost 5, attack 4, health 3, side Blue, flying yes
        """Pay {mana} or [mana], and no {gold}."""
    card "Imp": Hero in deck, cost 1, attack 1, health 1, side Red
    card "Free": Spell in deck, speed 0
    card "Odd": Spell in deck, speed nothing
    play
        shuffle deck
    table
        hide weight
'''


def described(game):
    faces = Faces(game)
    return {face.name: faces.of(face) for face in components_of(game).layout.faces[1:]}


def looks(folder, *lines):
    return described(load_text(folder, GAME + "".join(f"    {line}\n" for line in lines)))


def corners(face):
    return {figure.corner: (figure.field, figure.value) for figure in face.figures}


def test_with_no_lines_numbers_take_the_corners_and_bookkeeping_is_left_out(tmp_path):
    cards = looks(tmp_path)
    dragon = cards["Storm Dragon"]
    assert corners(dragon) == {
        "top left": ("cost", "5"),
        "bottom left": ("attack", "4"),
        "bottom right": ("health", "3"),
    }
    assert [piece.text for piece in dragon.body[0]] == ["Flying"]
    assert (dragon.colour, cards["Imp"].colour) == (COLOURS["blue"], COLOURS["red"])
    assert (dragon.emblem, cards["Imp"].emblem) == (Icon("dragon"), None)
    assert (corners(cards["Free"]), corners(cards["Odd"])) == ({"top left": ("speed", "0")}, {})


def test_the_narrower_line_counts(tmp_path):
    cards = looks(
        tmp_path,
        *("face", "    colour: green", "    size: mini", "    emblem: nothing"),
        *("face of Hero", "    colour: pink", "    top right: health", "    leave out: attack"),
        *('face of "Imp"', "    size: tarot"),
        *("change face", '    colour "Odd": gold'),
    )
    assert [(face.colour, face.size) for face in cards.values()] == [
        (COLOURS["pink"], "mini"),
        (COLOURS["pink"], "tarot"),
        (COLOURS["green"], "mini"),
        (COLOURS["gold"], "mini"),
    ]
    assert corners(cards["Imp"]) == {"top left": ("cost", "1"), "top right": ("health", "1")}
    assert cards["Storm Dragon"].emblem is None


def test_a_deck_lists_colour_goes_to_the_cards_that_no_other_list_has(tmp_path):
    cards = looks(
        tmp_path,
        *("zone own per player: hidden pile", "decks in own"),
        *('deck "Small"', '    1 "Imp"', '    1 "Odd"', 'deck "Other"', '    1 "Odd"'),
        *("face", "    colour: grey", '    colour "Small": teal'),
    )
    assert (cards["Imp"].colour, cards["Odd"].colour) == (COLOURS["teal"], COLOURS["grey"])


def test_a_word_with_an_icon_is_replaced_in_text_and_any_other_stays(tmp_path):
    dragon = looks(tmp_path, "face", '    icon "mana": drop')["Storm Dragon"]
    shown = "".join(p.text if isinstance(p, Words) else f"<{p.image}>" for p in dragon.body[-1])
    assert shown == "Pay <drop> or <drop>, and no {gold}."


def test_a_cards_own_font_and_picture_leave_its_back_like_the_others(tmp_path):
    (tmp_path / "own.ttf").write_bytes(installed_typefaces()[0].content)
    (tmp_path / "art").mkdir()
    Image.new("RGB", (9, 9)).save(tmp_path / "art" / "storm_dragon.PNG")
    cards = looks(tmp_path, "face of Hero", '    font: "own.ttf"', '    pictures: "art"')
    assert [bool(face.picture) for face in cards.values()] == [True, False, False, False]
    assert cards["Imp"].fonts != cards["Odd"].fonts
    assert len({face.back for face in cards.values()}) == 1


@pytest.mark.parametrize(
    ("mode", "opacity", "noise", "kind"),
    [("RGB", 255, 0, "PNG"), ("RGBA", 255, 90, "JPEG"), ("RGBA", 254, 90, "PNG")],
)
def test_a_painting_is_passed_on_as_jpeg_unless_it_is_partly_clear(
    mode, opacity, noise, kind, tmp_path
):
    bands = [Image.effect_noise((400, 400), noise) for _ in "RGB"]
    image = Image.merge("RGBA", [*bands, Image.new("L", (400, 400), opacity)]).convert(mode)
    image.save(tmp_path / "a.png", compress_level=1)
    picture = picture_at(tmp_path / "a.png")
    assert Image.open(BytesIO(picture.content())).format == kind
    assert picture.media_type == f"image/{kind.lower()}"


def test_a_column_of_a_sheet_counts_only_if_the_rulebook_names_it(tmp_path):
    write(tmp_path, "more.csv", "Name,Speed,Picture,Flavour\nNew,1,lost.png,So it goes.\n")
    table = 'cards Spell in deck from "more.csv"'
    game = load_text(tmp_path, f"{GAME}    {table}\n")
    assert described(game)["New"].body == ()
    assert game.warnings[0].hint.endswith('or to print it: column "Picture" is picture')
    [[flavour]] = looks(tmp_path, table, '    column "Flavour" is flavour')["New"].body
    assert flavour.text == "So it goes."


def test_a_face_changes_no_view_and_its_lost_picture_stops_no_save(tmp_path):
    plain = bundled("kuhn_poker")
    Image.new("RGB", (9, 9)).save(tmp_path / "a.png")
    variant = 'variant v of kuhn_poker\nface of "King"\n    picture: "a.png"\n    size: mini\n'
    painted = cardwright.load(write(tmp_path, "v.rules", variant))
    assert painted.cards == plain.cards
    state = play_out(painted.start(seed=1))
    assert state.view(1) == play_out(plain.start(seed=1)).view(1)
    cardwright.save(state, tmp_path / "a.save")
    (tmp_path / "a.png").unlink()
    assert cardwright.resume(tmp_path / "a.save").view(1) == state.view(1)


def test_a_live_figure_says_which_way_it_has_changed(tmp_path):
    game = load_text(tmp_path, GAME)
    face = Faces(game).of(components_of(game).layout.faces[1], {"attack": 6, "health": 1})
    assert [(each.value, each.change) for each in face.figures] == [("5", 0), ("6", 1), ("1", -1)]


def test_a_playing_card_has_as_many_pips_as_its_rank():
    cards = described(bundled("hearts"))
    for name, pips in (("AH", 1), *((f"{rank}H", rank) for rank in range(2, 11))):
        svg = drawn(cards[name], str).svg
        # Each of the two indices has a small pip too.
        assert svg.count(symbols()["heart"][0].attrib["d"]) == pips + 2
        assert [text.text for text in fromstring(svg).findall(".//{*}text")] == [name[:-1]] * 2


@pytest.mark.parametrize("name", GAMES)
def test_the_bundled_cards_all_fit(name):
    for face in described(bundled(name)).values():
        if face.body or face.title:
            drawing = drawn(face, str)
            assert not drawing.cramped and not drawing.strange_letters, face.name


def test_each_symbol_that_can_be_named_is_drawn():
    assert sorted(SYMBOLS) == sorted(symbols())


@given(st.text("ab -é王", min_size=1, max_size=200), st.integers(40, 220), st.integers(20, 200))
def test_fitted_text_stays_in_its_box_and_loses_nothing_unless_it_says_so(text, width, height):
    block = Text([(Words(text),)], Fonts()).fitted(width, height, 14, 8)
    assert block.height <= height + 1e-6
    kept = "".join(run.content for line in block.lines for run in line.runs)
    if not block.is_cut:
        assert block.width <= width + 1e-3
        assert kept.replace(" ", "") == text.replace(" ", "")
    else:
        assert kept.endswith("…")
