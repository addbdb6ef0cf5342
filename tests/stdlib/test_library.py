"""What scenarios cannot say of the library: that it is all used and documented, and what bots
may deduce from it."""

import re

import pytest

import cardwright
from support import ROOT, decisions

MODULES = sorted((ROOT / "stdlib").glob("*.rules"))
each_module = pytest.mark.parametrize("module", MODULES, ids=lambda module: module.stem)


def text_of(path):
    return path.read_text(encoding="utf-8")


def declared(module, kinds):
    return re.findall(rf"^(?:{kinds}) (\w+)", text_of(module), re.MULTILINE)


def calls(text):
    return set(re.findall(r"(\w+)\(", re.sub(r'""".*?"""', "", text, flags=re.DOTALL)))


def called_from_games_and_cookbook():
    games = [*ROOT.glob("rulebooks/*/*.rules"), *ROOT.glob("rulebooks/*/variants/*.rules")]
    recipes = re.findall(r"^```rules.*?^```", text_of(ROOT / "docs/cookbook.md"), re.M | re.S)
    reached = calls("\n".join([*map(text_of, games), *recipes]))
    blocks = [block for module in MODULES for block in re.split(r"\n(?=\w)", text_of(module))]
    while True:
        before = len(reached)
        for block in blocks:
            routine = re.match(r"(?:wrap |replace )?(?:define|effect) (\w+)", block)
            if not routine or routine[1] in reached:
                reached |= calls(block)
        if len(reached) == before:
            return reached


@each_module
def test_every_function_is_used_by_a_game_or_a_cookbook_example(module):
    assert set(declared(module, "define|effect")) <= called_from_games_and_cookbook()


@each_module
def test_every_name_is_in_the_modules_section_of_the_reference(module):
    sections = text_of(ROOT / "docs/library.md").split("\n## ")
    [section] = [text for text in sections if text.startswith(f"{module.stem}\n")]
    quoted = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", section))))
    assert set(declared(module, "define|effect|action|option|zone|variable|enum|type")) <= quoted


@each_module
def test_every_module_has_scenarios(module):
    assert '\nscenario "' in text_of(module.parent / "scenarios" / module.name)


def test_no_guess_gives_a_player_a_suit_that_they_failed_to_follow():
    game = cardwright.load("hearts", variants=["single_hand"], options={"passing": "none"})
    checked = 0
    for seed in range(3):
        state, voids, last = game.start(seed), set(), None
        for _ in decisions(state, seed, most=40):
            if last and last[1] and state.history()[-1].cards[0][-1] != last[1][-1][-1]:
                voids.add((last[0], last[1][-1][-1]))
            last = state.seat, state.zones()["trick"]
            guess = state.sample(state.seat, seed).zones()
            for seat, suit in voids:
                assert not [card for card in guess[f"hand[{seat}]"] if card.endswith(suit)]
                checked += seat != state.seat
    assert checked > 20
