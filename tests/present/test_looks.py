"""The terminal follows a rulebook's `table` block."""

import textwrap

import pytest

from cardwright.engine.observer import Observer
from cardwright.engine.readings import layout_of
from cardwright.frontends.terminal.move_input import Refusal, read_move
from cardwright.present.lookups import look_rows
from cardwright.present.menu import whole_menu
from cardwright.present.palette import Palette, palette_of
from cardwright.present.scene import Scene, question
from cardwright.present.styled_text import bare
from cardwright.present.table import table_rows
from support import bundled, load_text

RULES = """
game Yard
    players 3
type Tool: weight, shelf
zone shed: hidden pile
zone bench: open pile
zone wall: open
zone under[3]: hidden pile
zone stack[3]: open pile
zone belt per player: secret
variable coins per player = 10
variable left_in: list of seat
variable blunt per card = no
cards Tool in shed
    | name | weight | shelf | copies |
    | Awl  | 3      | 2     | 1      |
    | Axe  | 5      | 1     | 1      |
    | Hoe  | 4      | 1     | 1      |
    | Saw  | 3      | 2     | 1      |
    | Nail | 1      | 3     | 9      |
play
{setup}
    turn of 1
        act
action rest
    stop
action bet
    choose amount from [2] + (4 to 9)
    subtract amount from me.coins
table
    hide shelf
{looks}
"""
BENCH = 'move "Awl" to bench\nmove "Axe" to bench\nmove "Hoe" to bench\nmove "Saw" to bench'
COLUMNS = """
    move "Awl" to under[2]
    move "Saw" to under[2]
    move "Hoe" to stack[1]
    move "Axe" to stack[2]
    move first(shed) to stack[2]
"""


def seen_in(folder, looks, setup=""):
    lines = (textwrap.indent(textwrap.dedent(text).strip(), "    ") for text in (looks, setup))
    game = load_text(folder, RULES.format(looks=next(lines), setup=next(lines)))
    return Observer(1).observe(game.start(1))


def rows(seen, most=None, width=80):
    return [bare(row) for row in table_rows(seen, Palette(), width, most)]


def part(seen, label, **room):
    """The rows of one zone, without the gutter."""
    found = rows(seen, **room)
    start = next(number for number, row in enumerate(found) if row.startswith(f"{label}  "))
    gutter = len(found[start]) - len(found[start].removeprefix(label).lstrip())
    return [row[gutter:] for row in found[start:]]


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ("fan", "Saw over Hoe, Axe, Awl"),
        ("fan of 2", "Saw over Hoe, 2 more"),
        ("heap", "Saw over 3 more"),
        ("row", "Awl, Axe, Hoe, Saw"),
        ("row of 3", "1 more, Axe, Hoe, Saw"),
    ],
)
def test_a_pile_lies_as_the_rulebook_says_and_look_shows_all_of_it(tmp_path, shape, expected):
    seen = seen_in(tmp_path, f"hide weight\nlay bench as {shape}", BENCH)
    assert part(seen, "bench") == [expected]
    in_full = bare(look_rows(seen, Palette(), "bench", 80)[0])
    assert all(name in in_full for name in ("Awl", "Axe", "Hoe", "Saw"))


def test_a_narrow_row_keeps_its_newest_cards(tmp_path):
    seen = seen_in(tmp_path, "hide weight, coins, under, stack, belt\nlay bench as row", BENCH)
    assert rows(seen, most=2, width=24)[-1] == "bench  3 more, Saw"


def test_a_count_names_no_card_and_what_is_hidden_is_left_out(tmp_path):
    seen = seen_in(tmp_path, "lay bench as count\nhide shed, coins, under, stack, belt", BENCH)
    assert rows(seen) == ["bench: 4 cards"]
    assert bare(look_rows(seen, Palette(), "shed", 80)[0]) == "shed: 9 cards"


def test_rows_by_a_field_name_it_once_with_what_their_cards_share(tmp_path):
    seen = seen_in(tmp_path, "show shelf\nlay wall as rows by it.shelf", "move shed to wall")
    assert part(seen, "wall") == [
        "shelf 1: Axe (weight 5), Hoe (weight 4)",
        "shelf 2, weight 3: Awl, Saw",
        "shelf 3, weight 1: Nail x9",
    ]


def test_columns_stand_upright_on_their_face_down_cards_and_lie_down_to_save_room(tmp_path):
    looks = "hide weight, coins\nlay stack as column over under"
    seen = seen_in(tmp_path, looks, COLUMNS)
    assert part(seen, "stack") == [
        "1       2       3",
        "Hoe     2 down  empty",
        "        Axe",
        "        Nail",
    ]
    assert part(seen, "stack", most=4) == ["1: Hoe", "2: 2 down, Axe, Nail", "3: empty"]
    assert part(seen, "stack", most=2) == ["1: Hoe | 2: Nail | 3: empty"]
    assert "under" not in " ".join(rows(seen))


def test_heaps_lie_side_by_side(tmp_path):
    seen = seen_in(tmp_path, "lay stack as heap", COLUMNS)
    assert part(seen, "stack") == ["1: Hoe (weight 4) | 2: Nail (weight 1) | 3: empty"]


def test_a_sorted_hand_has_its_figures_under_it_and_its_order_in_the_menu(tmp_path):
    looks = 'sort belt by it.weight\nshow "Load" per player = sum(player.belt.weight)'
    setup = """
        move ["Awl", "Axe", "Hoe"] to seat(1).belt
        move "Saw" to seat(2).belt
        1 chooses tool from seat(1).belt
    """
    seen = seen_in(tmp_path, f"{looks} if player.belt is not empty", setup)
    assert part(seen, "belt[1]") == ["Awl (weight 3), Hoe (weight 4), Axe (weight 5)", "Load: 12"]
    menu = whole_menu(seen)
    assert [label.split()[-1] for label, _ in menu.entries] == ["Awl", "Hoe", "Axe"]


def test_who_played_each_card_and_which_lie_sideways(tmp_path):
    setup = """
        move "Axe" to seat(1).belt
        move "Hoe" to seat(3).belt
        move seats.belt to wall
        set first(wall).blunt = yes
    """
    seen = seen_in(tmp_path, "mark wall with who played\nturn blunt sideways", setup)
    assert part(seen, "wall") == ["Axe (weight 5; you) [blunt], Hoe (weight 4; seat 3)"]


def test_the_seats_figures_make_a_grid_or_else_a_line(tmp_path):
    setup = """
        for player in seats
            move top(shed, number(player)) to player.belt
        set seat(2).coins = 7
    """
    seen = seen_in(tmp_path, 'hide under, stack, bench, shed\nshow "Pot" = 3', setup)
    assert [row.split() for row in rows(seen)[:4]] == [
        ["Pot:", "3"],
        ["you", "seat", "2", "seat", "3"],
        ["belt", "1", "card", "2", "cards", "3", "cards"],
        ["coins", "10", "7", "10"],
    ]
    assert rows(seen, most=2)[0] == "belt: 1, 2, 3 | Pot: 3 | coins: 10, 7, 10"


def test_an_amount_is_typed_as_itself(tmp_path):
    seen = seen_in(tmp_path, "")
    whole = whole_menu(seen)
    assert [label for label, _ in whole.entries] == ["rest", "bet ... (2, 4 to 9)"]
    menu = read_move("2", seen, whole, str)
    asked = question(Scene("Yard", seen, "How much?", menu), 80)
    assert bare(asked[-1]) == "Type the number itself: 2, 4 to 9."
    assert read_move("5", seen, menu, str) == "bet 5"
    with pytest.raises(Refusal, match="The numbers on offer are 2, 4 to 9"):
        read_move("3", seen, menu, str)
    assert read_move("9", seen, whole, str) == "bet 9"
    in_a_script = read_move("2", seen, whole_menu(seen, takes_amounts=False), str)
    assert read_move("3", seen, in_a_script, str) == "bet 5"


def test_a_card_has_the_colour_of_its_face():
    game = bundled("hearts")
    layout, palette = layout_of(game.start(1)), palette_of(game)
    styles = {face.name: palette.style(layout, face) for face in layout.faces[1:]}
    assert [styles[name] for name in ("2C", "2D", "2H", "2S")] == ["", *["fg:ansired"] * 2, ""]


@pytest.mark.parametrize(
    ("order", "expected"),
    [("3, 1", "left in: you, seat 3"), ("3, 2, 1", "left in: seat 3, seat 2, you")],
)
def test_a_list_of_seats_keeps_its_order_unless_that_goes_round_the_table(
    tmp_path, order, expected
):
    seats = ", ".join(f"seat({seat})" for seat in order.split(", "))
    assert expected in rows(seen_in(tmp_path, "hide coins", f"set left_in = [{seats}]"))
