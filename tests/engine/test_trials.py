"""A move is refused only if really making it meets a ban, whatever is hidden from its seat."""

from contextlib import suppress

import pytest

import cardwright
from cardwright.compile import runtime
from cardwright.engine.code import MarkKind
from cardwright.engine.editor import Editor
from cardwright.game import Build, rebuilt
from harness import random_rulebooks
from support import ONE_TURN, decisions, texts

PURSE = f"""
variable purse = 0
variable prize: card
variable luck = 0, hidden, drawn from 0 to 9
variable polish per card = 0
setup
    set luck = 7
    set prize = bottom(deck)
    for card in deck
        set card.polish = 2
    move top(deck, 2) to hand[2]
forbid purse < 0 because "No debts."
action rest
    stop
{ONE_TURN}
action gamble
"""


@pytest.mark.parametrize(
    "surely",
    [
        "top(deck).worth > 0",
        "top(deck) is Token",
        "top(deck) is not nothing",
        "sum(hand[2].worth) > 0",
        "any(deck where it.worth > 0)",
        'deck + hand[2] has "F"',
        "prize.worth > 0",
        "prize in deck",
        "prize.zone is deck",
        "count(all_cards where it.zone is deck) is 4",
        "count(all_cards where it in hand[2]) is 2",
        "count(unique(deck)) is 4",
        "top(deck) not in hand[2]",
        "top(deck) is not bottom(deck)",
        "luck > 0",
        "last(all_cards).polish is 2",
    ],
)
def test_a_trial_stops_at_what_its_seat_cannot_know(game, surely):
    state = game(PURSE + f"    add (if {surely} then 1 else -1) to purse").start(1)
    assert texts(state) == ["rest", "gamble"]
    state.play("gamble")
    assert state.view(1)["variables"]["purse"] == 1


@pytest.mark.parametrize(
    "line",
    [
        "if count(deck) is 4 then subtract 1 from purse",
        "if top(deck) is not nothing then subtract 1 from purse",
        "reveal top(deck)\n    subtract 1 from purse",
        "set prize = top(deck)\n    subtract 1 from purse",
    ],
)
def test_a_trial_goes_on_while_it_only_counts_or_passes_on_hidden_cards(game, line):
    state = game(f"{PURSE}    {line}").start(1)
    assert texts(state) == ["rest"]
    with pytest.raises(cardwright.IllegalMove, match="No debts"):
        state.play("gamble")


def test_a_ban_on_hidden_things_hides_no_other_ban(game):
    rules = (
        f'{PURSE}    move table to pile\n    subtract 1 from purse\nforbid luck is 9 because "Odd."'
    )
    assert texts(game(rules).start(1)) == ["rest"]


class Trials:
    """Lets games that are compiled from now on play with their trials switched off."""

    def __init__(self, monkeypatch):
        self.are_on, real = True, runtime.NAMES["foresee"]
        monkeypatch.setitem(runtime.NAMES, "foresee", lambda *x: real(*x) if self.are_on else None)

    def check(self, state, seed):
        """Gives the number of refused moves that were really made."""
        self.are_on = False
        try:
            free = state.copy()
            Editor(free).ask_again()
            refused = sorted({*texts(free)} - {*texts(state)})
            refused = [
                text for text in refused if "..." not in text and not text.startswith("pick")
            ]
            for text in refused[:2]:
                for possible in (free.copy(), *(free.sample(state.seat, seed + n) for n in (0, 1))):
                    assert text not in texts(possible) or meets_a_ban(possible, text), text
        finally:
            self.are_on = True
        return len(refused[:2])


def meets_a_ban(state, text):
    marks = []
    Editor(state).oversee(watch=marks.append)
    with suppress(cardwright.RulebookError):
        state.play(text)
        while not state.result and "pass" in texts(state):
            state.play("pass")
    return any(mark.kind is MarkKind.REFUSAL for mark in marks)


def refusals_checked(monkeypatch, load, seeds, as_released=False):
    trials, checked = Trials(monkeypatch), 0
    for seed in seeds:
        with suppress(cardwright.RulebookError):
            state = load(seed).start(seed)
            if as_released:
                Editor(state).play_as_released()
                Editor(state).ask_again()
            for _ in decisions(state, seed, most=40):
                checked += 0 if state._position.picking else trials.check(state, seed)
    return checked


def prying_rulebook(seed):
    """No trigger fires in it, as none does in a trial. One ban goes by a hidden value."""
    text = random_rulebooks.rulebook(seed).replace("set fuse = 2", "set fuse = 0")
    value = ["top(deck).power", "left(me).guess - 1", "sum(left(me).hand.power)"][seed % 3]
    bet = f"action bet\n    set stake = {value} - count(me.front)\n"
    ban = 'variable stake = 1\nforbid stake < 1 because "Too low."\n'
    return random_rulebooks.loaded(text + bet + ban)


def test_in_random_rulebooks_each_refused_move_really_meets_a_ban(monkeypatch):
    assert refusals_checked(monkeypatch, prying_rulebook, range(9)) > 15


def test_in_cardtropolis_each_refused_move_really_meets_a_ban(monkeypatch):
    games = []

    def load(_):
        games[:] = games or [cardwright.load("cardtropolis", 2, ["homebrew"])]
        return games[0]

    assert refusals_checked(monkeypatch, load, range(8)) > 3


def test_that_check_fails_when_hidden_things_are_read_as_zeros(monkeypatch):
    with pytest.raises(AssertionError, match="bet"):
        refusals_checked(monkeypatch, prying_rulebook, range(14), as_released=True)


@pytest.mark.parametrize("build", Build)
def test_every_build_stops_a_trial_at_the_same_place(game, build):
    rules = f"{PURSE}    subtract fee(top(deck).worth) from purse\ndefine fee(worth) = 1\n"
    assert texts(rebuilt(game(rules), build).start(1)) == texts(game(rules).start(1))
