"""A game or a module that is added to the bundled ones takes no name away from a user's files."""

import subprocess

import pytest

import cardwright
from cardwright.project import bundled
from cardwright.tools.diff.sides import versions
from support import ONE_TURN, write

OWN = f"game Mine\n    players 2\n{ONE_TURN}action wait\n    stop\n"


@pytest.fixture
def unreserved(tmp_path, monkeypatch):
    """As if Kuhn poker and `teams` had only just been added."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(bundled, "_reserved", lambda folder: ())


def test_a_reserved_name_means_the_bundled_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "kuhn_poker.rules", OWN)
    assert cardwright.load("kuhn_poker").name == "Kuhn Poker"


def test_any_other_name_means_the_users_rulebook_if_there_is_one(tmp_path, unreserved):
    assert cardwright.load("kuhn_poker").name == "Kuhn Poker"
    write(tmp_path, "kuhn_poker.rules", OWN)
    assert cardwright.load("kuhn_poker").name == "Mine"


def test_use_means_the_games_own_variant(tmp_path, unreserved):
    write(tmp_path, "mine.rules", OWN)
    write(tmp_path, "variants/teams.rules", "variant teams of mine\naction huddle\n    stop\n")
    write(tmp_path, "house/more.rules", "variant more of mine\nuse teams\n")
    moves = cardwright.load("mine", variants=["house/more.rules"]).start(1).moves()
    assert sorted(map(str, moves)) == ["huddle", "wait"]


def test_a_bundled_game_still_gets_the_library(tmp_path, unreserved):
    write(tmp_path, "variants/betting.rules", "variant betting of kuhn_poker\n")
    write(tmp_path, "house.rules", "variant house of kuhn_poker\n")
    assert sorted(map(str, cardwright.load("house").start(1).moves())) == ["bet", "check"]


def test_diff_takes_the_name_for_a_variant_or_a_revision_if_there_is_one(tmp_path, unreserved):
    write(tmp_path, "mine.rules", OWN)
    assert versions("kuhn_poker", "mine.rules", [], {})[0].game == "kuhn_poker"
    assert versions("mine", "kuhn_poker", [], {})[1].game == "kuhn_poker"
    write(tmp_path, "variants/kuhn_poker.rules", "variant kuhn_poker of mine\n")
    assert versions("mine", "kuhn_poker", [], {})[1].variants == ["kuhn_poker"]
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for words in ("init -q", "add mine.rules", "commit -q -m First", "tag kuhn_poker"):
        subprocess.run([*git, *words.split()], check=True)
    assert versions("kuhn_poker", "mine.rules", [], {})[0].revision == "kuhn_poker"
