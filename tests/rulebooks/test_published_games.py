"""Cardtropolis and Capek: what needs many games or many loads. Their rules have scenarios."""

from collections import Counter

import pytest

import cardwright
from cardwright.scenarios.running import start_at
from harness import published
from harness.published import COMBINATIONS, VARIANTS
from support import ROOT, bundled, cli, decisions, sized, write


@pytest.fixture(scope="module")
def cardtropolis():
    return bundled("cardtropolis").cards


@pytest.fixture(scope="module")
def capek():
    return bundled("capek").cards


def figures(cards, kind, *fields):
    return {
        name: tuple(card[field] for field in fields)
        for name, card in cards.items()
        if card["type"] == kind
    }


def copies(cards, kind):
    return {name: count for name, (count,) in figures(cards, kind, "copies").items()}


def counts(cards):
    return Counter(card["type"] for card in cards.values() for _ in range(card["copies"]))


def test_cardtropolis_has_the_published_counts(cardtropolis):
    published = {"Villain": 12, "Hero": 12, "Special": 13, "Sidekick": 22, "Mystery": 3, "Crook": 3}
    assert counts(cardtropolis) == published


def test_cardtropolis_has_its_villains(cardtropolis):
    bosses = ["Pennie 2020", "Sister Blister", "The Machine", "Baron Blackout"]
    assert figures(cardtropolis, "Villain", "power", "tier", "copies") == {
        **dict.fromkeys(bosses, (12, 3, 1)),
        **dict.fromkeys(["Rust Queen", "Gridlock", "Night Heron", "Captain Static"], (8, 2, 1)),
        **dict.fromkeys(["Living Brain", "Pickpocket"], (5, 1, 1)),
        "Mega Twin": (5, 1, 2),
    }
    assert figures(cardtropolis, "Crook", "power") == {"Crook": (4,)}


def test_cardtropolis_has_its_heroes_and_sidekicks(cardtropolis):
    teams = {
        "Empowered": {"Beacon": 4, "Ironwill": 5, "Jetstream": 6, "Bulwark": 7},
        "Enchanted": {"Hex Maiden": 5, "Kid Canary": 6, "Ninja Girl": 7, "Runekeeper": 8},
        "Mutant": {"Gecko": 6, "Quill": 7, "Riptide": 8, "Mammoth": 9},
    }
    assert figures(cardtropolis, "Hero", "category", "power") == {
        name: (category, power) for category, team in teams.items() for name, power in team.items()
    }
    assert figures(cardtropolis, "Sidekick", "category", "power", "copies") == {
        "Empowered Sidekick": ("Empowered", 4, 6),
        "Enchanted Sidekick": ("Enchanted", 3, 6),
        "Mutant Sidekick": ("Mutant", 2, 6),
        "Any Hero Sidekick": ("Any", 1, 4),
    }


def test_cardtropolis_has_its_specials_and_mysteries(cardtropolis):
    pairs = ["Aces Wild", "Body Swap", "Escape Hatch", "Stasis", "Mystery Hero", "Power Block"]
    assert copies(cardtropolis, "Special") == dict.fromkeys(pairs, 2) | {"Mastermind": 1}
    assert copies(cardtropolis, "Mystery") == {"Mystery Solved": 1, "Dead End": 2}


def test_capek_has_the_published_counts(capek):
    assert counts(capek) == {"Part": 24, "Component": 60, "Action": 18, "Crisis": 6}


def test_capek_has_its_components_actions_and_crises(capek):
    components = ["Bolt", "Gear", "Wire", "Chip", "Spring", "Plate"]
    threes = dict.fromkeys(["Protector", "Overtime", "Scavenge", "Thief"], 3)
    crises = ["Recycling Day", "Rust", "Recall", "Audit", "Conveyor Fault", "Meltdown"]
    assert copies(capek, "Component") == dict.fromkeys(components, 10)
    assert copies(capek, "Action") == threes | {"Saboteur": 4, "Double Shift": 2}
    assert copies(capek, "Crisis") == dict.fromkeys(crises, 1)


def test_each_model_takes_two_of_its_component_and_one_of_the_next_four(capek):
    models = ["Scout", "Miner", "Butler", "Sentry", "Racer", "Tinker"]
    ring = ["Bolt", "Gear", "Wire", "Chip", "Spring", "Plate"] * 2
    assert figures(capek, "Part", "slot", "recipe") == {
        f"{model} {slot}": (slot, [ring[own], ring[own], ring[own + step]])
        for own, model in enumerate(models)
        for step, slot in enumerate(["Head", "Torso", "Legs", "Feet"], 1)
    }


def test_only_cards_that_the_published_rules_give_in_full_have_no_mark(cardtropolis, capek):
    unmarked = {name for name, card in (cardtropolis | capek).items() if not card["note"]}
    villains = {"Pennie 2020", "Sister Blister", "The Machine", "Mega Twin", "Living Brain"}
    assert unmarked == villains | {"Kid Canary", "Mystery Solved"}


@pytest.mark.parametrize("chosen", sized([VARIANTS], COMBINATIONS), ids="+".join)
def test_variants_play_the_same_game_in_any_order(chosen):
    # An order and its reverse try each pair both ways. The soak tries every set and order.
    published.check_orders(dict.fromkeys([chosen, chosen[::-1]]), seed=len(chosen))


@pytest.mark.parametrize("variant", [*VARIANTS, "homebrew"])
def test_a_variant_names_no_other(variant):
    text = (ROOT / "rulebooks/cardtropolis/variants" / f"{variant}.rules").read_text("utf-8")
    assert [name for name in (*VARIANTS, "homebrew") if name in text] == [variant]


@pytest.mark.parametrize(
    ("name", "players", "variants"),
    [(name, count, []) for name, counts in published.PLAYERS.items() for count in counts]
    + [(name, 3, ["homebrew"]) for name in published.PLAYERS],
)
def test_random_games_end_with_every_card_in_place(name, players, variants):
    game = bundled(name, None if players == 2 else players, variants)
    for seed in range(sized(1, 4)):
        assert len(published.checked_game(game, seed).result.winners) == 1


def test_the_soak_notices_a_broken_rule(tmp_path):
    lawless = write(tmp_path, "v.rules", "variant v of cardtropolis\nremove rule fire_and_ice\n")
    game = cardwright.load("cardtropolis", variants=[lawless])
    with pytest.raises(AssertionError, match="Fire & Ice"):
        for seed in range(30):
            published.checked_game(game, seed)


def test_a_bot_never_guesses_a_crisis_into_a_hand_or_the_wrong_card_out_of_the_game():
    game = bundled("capek", players=3, variants=["homebrew"])
    cards, absent = game.cards, set()
    for step, state in enumerate(decisions(game.start(1), 1, most=240)):
        if step % 6 == 0:
            zones = state.sample(state.seat, step).zones()
            published.capek_holds(game, zones, cards)
            absent |= {*zones["removed"]}
    assert len(absent) > 1
    assert {cards[name]["type"] for name in absent} == {"Crisis"}


@pytest.mark.parametrize(("name", "players"), [("cardtropolis", 6), ("capek", 1), ("capek", 5)])
def test_other_numbers_of_players_are_refused(name, players):
    with pytest.raises(cardwright.RulebookError, match=r"2 to [45] players"):
        cardwright.load(name, players=players)


def test_a_bot_remembers_who_had_no_component_for_rust():
    position = """scenarios of capek
scenario "Rust"
    given first_player = 1
    given recycling[1]: "Rust"
    given hand[1]: "Overtime", "Wire"
    given hand[2]: "Thief", "Scout Head", "Miner Head"
"""
    game = bundled("capek")
    state, cards = start_at(game, position, 1), game.cards
    for move in ("play Overtime", "no", "recycle Wire on recycling[1]"):
        state.play(move)
    guessed = [name for seed in range(10) for name in state.sample(1, seed).zones()["hand[2]"]]
    assert len(guessed) == 30
    assert "Component" not in {cards[name]["type"] for name in guessed}


@pytest.mark.parametrize("name", ["cardtropolis", "capek"])
def test_the_scenarios_reach_every_line_refusal_and_card(name):
    done = cli("test", name, "--coverage")
    assert done.exit_code == 0 and "Rule coverage: 100%" in done.stdout, done.stdout
