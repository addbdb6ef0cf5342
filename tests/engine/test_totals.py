"""Selections that go by counts and sums: what is offered is what brute force finds."""

from contextlib import suppress
from itertools import chain, combinations
from random import Random

import pytest

import cardwright
from cardwright.engine import selection, totals
from cardwright.engine.editor import Editor
from harness import random_rulebooks
from harness.random_rulebooks import steps
from support import bundled, decisions, load_text, played, sized, texts

ARMY = """
game Muster
    players 2
type Unit: power, cost, flying = no
zone camp: open
zone field: open
variable spent = 0
cards Unit in camp
    | name | power | cost | flying |
{rows}
play
    turn of 1
        act
action rest
    stop
action send
    choose units: 1 or more from camp
{lines}
"""
MOVE = "    move units to field\n"


def army(folder, units, test="yes", rest=MOVE):
    rows = "\n".join(
        f"    | U{n} | {power} | {cost} | {'yes' if flying else 'no'} |"
        for n, (power, cost, flying) in enumerate(units)
    )
    return load_text(folder, ARMY.format(rows=rows, lines=f"    require {test}\n{rest}"))


def sixty():
    return [(1 + n % 7, 2 + 2 * (n % 5), n % 4 == 0) for n in range(60)]


def ban(test, lines=MOVE):
    return f'{lines}forbid {test} because "No."\n'


AT_ONCE = "    together\n        move units to field\n"
PAYING = "    add sum(units.cost) to spent\n"


@pytest.mark.parametrize(
    ("test", "rest", "powers"),
    [
        # The five strongest come to 35. Four of them and a 2 come to 30.
        ("sum(units.power) >= 30 and count(units) <= 5", MOVE, {2, 3, 4, 5, 6, 7}),
        ("sum(units.power) >= 36 and count(units) <= 5", MOVE, set()),
        ("sum(units.power) is 34 and count(units) is 5", MOVE, {6, 7}),
        # Every cost is even.
        ("sum(units.cost) is 101", MOVE, set()),
        ("sum(units.cost) mod 2 is 1", MOVE, set()),
        ("sum(units.cost) is 2 * count(units) + 1", MOVE, set()),
        ("sum(units.power) is 21 and count(units) < 4 and sum(units.cost) > 1", MOVE, {7}),
        ("count(units where it.flying) > 3 and sum(units.power) < 5", MOVE, set()),
        ("count(units) > 3", ban("count(field) > 3"), set()),
        ("sum(units.power) >= 20", ban("count(field) > 3"), {6, 7}),
        ("sum(units.power) >= 22", ban("count(field) > 3"), set()),
        ("count(units) >= 8", ban("sum(field.power) > 9"), {1, 2}),
        ("count(units) >= 6", ban("spent > 11", PAYING), set()),
        (
            "count(units) is 3",
            ban("field is not empty and sum(field.power) is not 20", AT_ONCE),
            {6, 7},
        ),
        ("count(units) > 45", ban("any(field where it.flying)"), set()),
    ],
)
def test_sixty_cards_are_decided_at_once(tmp_path, test, rest, powers):
    units = sixty()
    state = army(tmp_path, units, test, rest).start(1)
    assert texts(state) == (["rest", "send ..."] if powers else ["rest"])
    if powers:
        wanted = [f"pick U{n}" for n, (power, _, _) in enumerate(units) if power in powers]
        assert texts(played(state, "send ...")) == wanted


def test_a_later_pick_is_judged_by_the_totals_too(tmp_path):
    lines = "    choose goal from [41, 43]\n    require sum(units.cost) is goal\n" + MOVE
    assert texts(army(tmp_path, sixty(), "count(units) > 1", lines).start(1)) == ["rest"]


def total(units, column):
    return sum(unit[column] for unit in units)


#: Each as a rulebook says it, and as Python does. `n` is a random number.
TESTS = [
    ("sum(units.power) is {n} + 9", lambda x, n: total(x, 0) == n + 9),
    ("sum(units.power) >= 3 * {n}", lambda x, n: total(x, 0) >= 3 * n),
    ("sum(units.cost) <= {n} + 3", lambda x, n: total(x, 1) <= n + 3),
    ("sum(units.cost) is sum(units.power) - {n}", lambda x, n: total(x, 1) == total(x, 0) - n),
    ("count(units) is 1 + {n} / 2", lambda x, n: len(x) == 1 + n // 2),
    ("count(units where it.flying) is 2", lambda x, n: total(x, 2) == 2),
    (
        "(any(units where it.flying) or sum(units.cost) is {n})",
        lambda x, n: total(x, 2) or total(x, 1) == n,
    ),
    ("sum(units.power) mod 5 is 3", lambda x, n: total(x, 0) % 5 == 3),
    ("count(unique(units.power)) < 3", lambda x, n: len({unit[0] for unit in x}) < 3),
]
BANS = [
    (MOVE, lambda x, n: True),
    (ban("count(field) > 2 + {n} / 3"), lambda x, n: len(x) <= 2 + n // 3),
    (ban("sum(field.power) > 8 + {n}"), lambda x, n: total(x, 0) <= 8 + n),
    (ban("spent > {n}", PAYING), lambda x, n: total(x, 1) <= n),
    (ban("sum(field.cost) is {n} + 1", AT_ONCE), lambda x, n: total(x, 1) != n + 1),
]


def compare_with_brute_force(folder, seed):
    rng = Random(seed)
    units = [(rng.randint(1, 7), rng.randint(-2, 5), rng.random() < 0.3) for _ in range(12)]
    parts = [(*part, rng.randint(0, 9)) for part in (*rng.sample(TESTS, 2), rng.choice(BANS))]
    first, second, rest = (text.format(n=n) for text, _, n in parts)
    legal = [
        {*picks}
        for size in range(1, 13)
        for picks in combinations(range(12), size)
        if all(holds([units[at] for at in picks], n) for _, holds, n in parts)
    ]
    state, picked = army(folder, units, f"{first} and {second}", rest).start(1), set()
    assert ("send ..." in texts(state)) == bool(legal)
    move = "send ..." if legal else "rest"
    while not played(state, move).result:
        picked |= {int(move[6:])} if move.startswith("pick") else set()
        more = sorted({at for picks in legal if picks > picked for at in picks - picked})
        assert texts(state) == [f"pick U{at}" for at in more] + ["done"] * (picked in legal)
        move = rng.choice(texts(state))


@pytest.mark.parametrize("seed", range(30))
def test_what_is_offered_is_what_brute_force_finds(tmp_path, seed):
    compare_with_brute_force(tmp_path, seed)


def test_that_check_fails_when_totals_are_taken_for_more_than_they_say(tmp_path, monkeypatch):
    monkeypatch.setattr(totals, "_columns_tried", lambda *_: [])
    with pytest.raises(AssertionError):
        for seed in range(30):
            compare_with_brute_force(tmp_path, seed)


def test_sixty_cards_are_too_many_for_the_search_alone(tmp_path):
    state = army(tmp_path, sixty(), "sum(units.cost) is 101").start(1)
    Editor(state).play_as_released()
    with pytest.raises(cardwright.RulebookError, match="too many combinations"):
        Editor(state).ask_again()


def picks_checked(state, seed):
    """Wherever a selection is half made, tries every way to finish it."""
    checked = 0
    with suppress(cardwright.RulebookError):
        for _ in decisions(state, seed, most=25):
            s = state._position.copy()
            if not s.picking or not any(
                x._option is s.picking.selection.steps.add for x in s.legal
            ):
                continue
            chosen, picked = s.picking.selection, s.picking.picked
            rest = [item for item in chosen.pool if item not in picked]
            if len(rest) > 10 or chosen.group_of:
                continue
            s.fuel, wanted = 10**9, set()
            for size in range(max(chosen.fewest - len(picked), 1), chosen.most - len(picked) + 1):
                for more in combinations(rest, size):
                    if not wanted.issuperset(more) and selection._finished(
                        s, chosen, picked + more
                    ):
                        wanted.update(more)
            assert {x._values[0] for x in s.legal if x._option is chosen.steps.add} == wanted
            checked += 1
    return checked


def crowded_rulebook(seed):
    """It has a selection that is too large to list, under whatever bans the rulebook has."""
    test = steps.SELECTION_TESTS[seed % 5].replace("X", "crowd")
    test = test.replace("<small>", "3").replace("<number>", "9")
    muster = f"""
action muster
    choose crowd: 1 or more from first(matching(deck + table, unique(all_cards.name)), 11)
    require {test}
    move crowd to me.front
"""
    text = random_rulebooks.rulebook(seed).replace("zone deck: hidden pile", "zone deck: open pile")
    return random_rulebooks.loaded(text + muster)


def test_so_it_is_in_random_rulebooks_and_bundled_games():
    games = chain(map(bundled, ("hearts", "capek")), map(crowded_rulebook, range(30)))
    checked = 0
    for game in games:
        checked += sum(picks_checked(game.start(seed), seed) for seed in range(4))
        if checked > sized(20, 1000):
            break
    assert checked > 20


def test_a_ban_that_goes_by_the_order_of_the_cards_leaves_no_dead_end(tmp_path):
    escorted = ban("count(field where it.flying) > count(field where not it.flying)")
    state = army(tmp_path, sixty()[:11], "count(units) is 4", escorted).start(1)
    assert "pick U0" not in texts(played(state, "send ..."))
    assert "pick U0" in texts(played(state, "pick U1"))
    assert "pick U4" not in texts(played(state, "pick U0"))
