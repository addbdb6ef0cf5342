"""Saving a game's files plays its moves again under the new rules."""

import shlex

import pytest

import cardwright
from cardwright.engine.observation import ONLOOKER
from cardwright.session.live_rules import LiveRules
from cardwright.session.saves.record import Record
from support import write

RULES = """game Picnic
    players 2
zone deck: hidden pile
zone blanket: open
zone basket per player: open
type Dish: taste
cards Dish in deck from "dishes.csv"

setup
    shuffle deck
    move top(deck, 6) to blanket

play
    repeat 3 times
        for player in seats
            turn of player
                act

action take
    choose dish from blanket
    move dish to me.basket

define score(player) = sum(player.basket.taste)
"""
DISHES = "name,taste\n" + "".join(f"Dish {letter},1\n" for letter in "ABCDEFGHIJ")
ONE_EACH = '    require me.basket is empty else "One is enough."\n    move dish'


class Kitchen:
    """A game after four moves, and its files."""

    def __init__(self, folder, rules=RULES, seats=("human", "human"), practice=False):
        self.rules = write(folder, "picnic.rules", rules)
        self.dishes = write(folder, "dishes.csv", DISHES)
        self.record = Record(cardwright.load(self.rules), 5)
        self.live, self.seats, self.practice = LiveRules(self.record.game), seats, practice
        self.play(4)

    def play(self, moves):
        for _ in range(moves):
            self.record.add(str(self.record.state.moves()[0]))

    def save(self, path, text):
        path.write_text(text)
        assert [self.live.were_saved() for _ in range(3)] == [False, True, False]
        reload = self.live.reload(self.record.saved(self.seats, self.practice))
        self.record = (reload and reload.record) or self.record
        return reload

    @property
    def seen(self):
        return self.record.state.view(1)


@pytest.fixture
def kitchen(tmp_path):
    return Kitchen(tmp_path)


def kept_game(reload):
    line = next(line for line in reload.for_author.split("\n") if "cardwright resume" in line)
    return cardwright.resume(shlex.split(line)[-1])


def test_a_saved_sheet_changes_the_game_and_keeps_its_moves_and_its_luck(kitchen):
    before = kitchen.seen
    # A new first row would make the seed deal another game.
    richer = DISHES.replace(",1", ",3").replace("taste\n", "taste\nCake,9\n")
    reload = kitchen.save(kitchen.dishes, richer)
    assert reload.told(1) == "The rules have changed, and the moves so far still hold."
    assert (before["scores"], kitchen.seen["scores"]) == ({"1": 2, "2": 2}, {"1": 6, "2": 6})
    for zone in ("blanket", "basket[1]", "basket[2]"):
        assert kitchen.seen["zones"][zone] == before["zones"][zone]
    assert kept_game(reload).view(1) == before


def test_play_stops_before_a_move_that_is_no_longer_legal(kitchen):
    before, third = kitchen.seen, kitchen.record.steps[3].deed
    strict = RULES.replace("    move dish", ONE_EACH)
    reload = kitchen.save(kitchen.rules, strict + "action rest\n    stop\n")
    assert len(kitchen.record.state.history()) == 2
    assert f'"seat 1: {third}". One is enough.' in reload.told(2)
    assert kept_game(reload).view(1) == before


@pytest.mark.parametrize(("seats", "moves"), [(("human",) * 2, 3), (("random", "human"), 4)])
def test_undoing_a_change_brings_its_moves_back_unless_a_person_has_played(tmp_path, seats, moves):
    kitchen = Kitchen(tmp_path, seats=seats)
    resting = RULES + "action rest\n    stop\n"
    kitchen.save(kitchen.rules, resting.replace("    move dish", ONE_EACH))
    kitchen.play(1)
    kitchen.save(kitchen.rules, resting)
    assert len(kitchen.record.state.history()) == moves


@pytest.mark.parametrize("practice", [False, True])
def test_a_refused_move_of_a_seat_with_secrets_is_told_to_that_seat_alone(tmp_path, practice):
    secret = RULES.replace("per player: open", "per player: secret").replace(
        "blanket: open", "blanket: hidden pile"
    )
    kitchen = Kitchen(tmp_path, secret + "action rest\n    stop\n", practice=practice)
    strict = secret.replace("    move dish", ONE_EACH) + "action rest\n    stop\n"
    reload = kitchen.save(kitchen.rules, strict)
    knowing = [viewer for viewer in (ONLOOKER, 1, 2) if "enough" in reload.told(viewer)]
    assert knowing == ([ONLOOKER, 1, 2] if practice else [1])


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("repeat 3", "repeat 1", "The game is now over by then."),
        ("in seats", "in reversed(seats)", "It is now seat 2 that decides there."),
        ("    move dish", "    let x = 1 / count(me.basket)\n    move dish", "A rule fails"),
    ],
)
def test_other_reasons_to_stop(kitchen, old, new, reason):
    assert reason in kitchen.save(kitchen.rules, RULES.replace(old, new)).told(1)
    assert kitchen.record.failed is None


def test_a_file_with_mistakes_shows_them_and_leaves_the_game(kitchen):
    reload = kitchen.save(kitchen.rules, RULES.replace("from blanket", "from blankte"))
    assert reload.record is None and 'did you mean "blanket"?' in reload.for_author
    assert "still hold" in kitchen.save(kitchen.rules, RULES).told(1)


def test_a_file_that_was_missing_is_waited_for(kitchen, tmp_path):
    assert kitchen.save(kitchen.rules, RULES + "use extras\n").record is None
    reload = kitchen.save(tmp_path / "extras.rules", "action rest\n    stop\n")
    assert "rest" in map(str, reload.record.state.moves())


def test_saving_the_same_text_changes_nothing(kitchen):
    assert kitchen.save(kitchen.rules, RULES) is None


def test_the_rules_stay_if_the_game_before_cannot_be_kept(kitchen, tmp_path, monkeypatch):
    monkeypatch.setattr("cardwright.session.live_rules.user_state_path", lambda _: kitchen.dishes)
    reload = kitchen.save(kitchen.rules, RULES.replace("repeat 3", "repeat 1"))
    assert reload.record is None and "before-changes" in reload.for_author
