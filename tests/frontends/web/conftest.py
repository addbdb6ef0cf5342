import os

import pytest
from playwright.sync_api import sync_playwright

from harness import clicking
from harness.served import ServedHere
from support import write

#: Small enough to load at once. Its rules give a reason, keep a secret, and can fail.
DUEL = '''
game Duel
    """A test."""
    players 2

option hand_size = 3
    """Cards in a hand."""

type Rock: weight
card "Pebble": Rock in deck, 6 copies, weight 1
card "Stone": Rock in deck, 6 copies, weight 2
card "<img src=x onerror=alert(1)>": Rock in pit, weight 9
    """</svg><script>alert(2)</script>"""

zone deck: hidden pile
zone pit: open
zone hand per player: secret
zone thrown per player: open

setup
    shuffle deck
    for player in seats
        move top(deck, hand_size) to player.hand

play
    repeat 3 times
        for player in seats
            turn of player
                act

action throw
    choose rock from me.hand
    move rock to me.thrown

action draw
    move top(deck) to me.hand

action lift
    choose rock from pit
    require rock.weight < 5 else "{rock} is too heavy."
    move rock to me.hand

action fumble
    say "{1 / count(pit where it.weight < 5)}"

define score(player) = sum(player.thrown.weight)
'''


@pytest.fixture
def duel(tmp_path):
    return write(tmp_path, "duel.rules", DUEL)


@pytest.fixture
def served(tmp_path, duel):
    with ServedHere(tmp_path / "data", [duel]) as server:
        yield server


@pytest.fixture(scope="module")
def bundled(tmp_path_factory):
    with ServedHere(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    if not clicking.CHROMIUM:
        if os.environ.get("CARDWRIGHT_NEEDS_BROWSER"):
            pytest.fail("Chromium is not installed")
        pytest.skip("Chromium is not installed, so the browser table is not tested")
    with sync_playwright() as playwright:
        yield clicking.launch(playwright)


@pytest.fixture
def faults(browser):
    """What any page logs as an error fails the test. Ask for it last, so that the pages close
    before their server does."""
    logged = []
    yield logged
    for context in browser.contexts:
        context.close()
    assert logged == []
