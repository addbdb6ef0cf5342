"""The kernel and the engine play the same games: moves, zones, knowledge, variables and steps.

A game that uses something which the kernel lacks is skipped, since its bots still play. The long
form, `python -m benchmarks.kernel_agreement`, counts that as a failure.
"""

import pytest

import cardwright
from cardwright.engine import cards, labels, selection
from harness import kernel
from harness.random_rulebooks import loaded, rulebook
from support import GAMES, bundled, load_text, sized


def compare(game, seed, most):
    if lack := kernel.lack(game):
        pytest.skip(lack)
    assert kernel.compare(game, seed, most) > 0


@pytest.mark.parametrize("name", GAMES)
def test_a_bundled_game_goes_the_same_way(name):
    for seed in range(sized(1, 10)):
        compare(bundled(name), seed, sized(80, 1000))


@pytest.mark.parametrize("seed", range(sized(6, 100)))
def test_a_random_rulebook_goes_the_same_way(seed):
    compare(loaded(rulebook(seed)), seed, 80)


def test_the_published_games_and_hearts_have_a_kernel():
    assert [kernel.lack(bundled(name)) for name in ("cardtropolis", "capek", "hearts")] == [""] * 3


def reversed_groups(*values, alike=labels.alike):
    groups, names = alike(*values)
    return groups[::-1], names


@pytest.mark.parametrize(
    ("module", "name", "fault", "noticed"),
    [
        (cards, "_blur", lambda *_: None, "known"),
        (selection, "spend", lambda *_: None, "the steps"),
        (labels, "alike", reversed_groups, "the moves"),
    ],
)
def test_a_planted_difference_is_caught(monkeypatch, module, name, fault, noticed):
    game = bundled("capek")
    monkeypatch.setattr(module, name, fault)
    with pytest.raises(kernel.Disagreement, match=f"^{noticed} after"):
        for seed in range(5):
            kernel.compare(game, seed)


def test_a_position_is_taken_over_in_the_midst_of_any_rule():
    # Body Swap's `together` can be answered by Power Block, with the rest of the group waiting.
    assert kernel.compare(cardwright.load("cardtropolis", 3), 2, 150, take_over_every=1) > 50


LONG_LISTS = """
    game Heaps
        players 1
    type Tile: size
    zone bag: open
    card "Small": Tile in bag, 20 copies, size 1
    card "Large": Tile in bag, 20 copies, size 2
    variable found: list of number = []
    variable tiles: list of card = []
    variable total = 0
    play
        active chooses step from [7, 11]
        let numbers = (n * step mod 997 for n in 1 to 3000)
        set found = sorted(unique(numbers) - (1 to 500) + (numbers - numbers) by 0 - it)
        set tiles = matching(bag, last(bag, 25).name)
        set found = found + (sum(x) for x in best_split(runs(1 to 12 by it, 3) by count(it) - 1))
        {loops}
        active chooses more from [1, 2]
    """


def test_long_lists_and_deep_loops_go_the_same_way(tmp_path):
    heads = [f"{'    ' * depth}for n{depth} in 1 to (1 + total mod 2)" for depth in range(12)]
    loops = "\n        ".join([*heads, f"{'    ' * 12}add 1 to total"])
    game = load_text(tmp_path, LONG_LISTS.format(loops=loops))
    assert kernel.lack(game) == ""
    assert kernel.compare(game, 1) == 2
