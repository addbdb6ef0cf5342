"""What a `table` block and `pause` give to front ends."""

import pytest

import cardwright
from cardwright.diagnostics import Source
from cardwright.engine import readings
from cardwright.engine.observation import ONLOOKER, REFEREE
from cardwright.engine.observer import Observer
from cardwright.session.saves.record import digest
from cardwright.syntax.formatter import formatted
from support import played, write

RULES = """
    variable tapped per card = no
    variable rounds = 0
    setup
        for player in seats
            move top(deck, 3) to player.hand
    play
        repeat 2 times
            for player in seats
                turn of player
                    choose card from me.hand
                    move card to table
                    set card.tapped = card.worth > 3
            pause "{highest(table by it.worth)} wins."
            move table to pile
            add 1 to rounds
"""
TABLE = """
    table
        show "Held" per player = sum(player.hand.worth)
        show "Round" = "{rounds + 1} of 2" if rounds < 2
        hide rounds, deck
        sort hand by -it.worth
        lay table as rows by it.worth > 3
        lay pile as fan of 2
        turn tapped sideways
        mark table with who played
        count "Left" per player = count(player.hand)
"""


def shown(state, viewer):
    return Observer(viewer).observe(state).display


def laid(display, label):
    return next(each for each in display.zones if each.zone.label == label)


def figures(display):
    return [(each.label, each.owner, each.text) for each in display.figures]


@pytest.mark.parametrize(
    ("viewer", "held"), [(1, {1: "6"}), (ONLOOKER, {}), (REFEREE, {1: "6", 2: "15"})]
)
def test_a_figure_shows_only_to_those_who_can_work_it_out(game, viewer, held):
    expected = [*(("Held", seat, text) for seat, text in held.items()), ("Round", 0, "1 of 2")]
    assert figures(shown(game(RULES + TABLE).start(1), viewer)) == expected


def test_bookkeeping_is_left_out_and_a_hand_is_sorted(game):
    display = shown(game(RULES + TABLE).start(1), 1)
    assert display.variables == ()
    assert "deck" not in [each.zone.label for each in display.zones]
    assert [each.card.name for each in laid(display, "hand[1]").cards] == ["C", "B", "A"]
    assert (laid(display, "pile").shape, laid(display, "pile").spread) == ("fan", 2)


def test_a_pause_keeps_the_table_as_it_was(game):
    state, observer = game(RULES + TABLE).start(1), Observer(1)
    observer.observe(state)
    seen = observer.observe(played(state, "choose A", "choose E"))
    [pause] = seen.pauses
    assert pause.text == "E wins."
    assert [
        (row.label, each.card.name, each.played_by, each.is_sideways)
        for row in laid(pause.seen.display, "table").rows
        for each in row.cards
    ] == [("no", "A", 1, False), ("yes", "E", 2, True)]
    assert laid(seen.display, "table").cards == ()
    assert pause.seen.events == seen.events[: len(pause.seen.events)] != seen.events
    assert observer.observe(played(state, "choose B")).pauses == ()


def test_a_pause_does_not_name_a_hidden_card(game):
    rules = 'play\n    1 chooses n from 1 to 2\n    pause "{top(deck)} is next."\n'
    state, observer = game(rules).start(1), Observer(1)
    observer.observe(state)
    assert [each.text for each in observer.observe(played(state, "choose 1")).pauses] == [""]


def test_looks_change_no_view_and_no_save(game):
    bare = RULES.replace('pause "{highest(table by it.worth)} wins."', "")
    states = [game(rules).start(1) for rules in (RULES + TABLE, bare)]
    for state in states:
        Observer(1).observe(state)
        played(state, "choose A", "choose E")
    assert states[0].view(1) == states[1].view(1)
    assert digest(states[0]) == digest(states[1])


def test_counts_are_read_for_reports(game):
    assert readings.counts(played(game(RULES + TABLE).start(1), "choose A")) == {
        "Left": {1: 2, 2: 3}
    }


@pytest.mark.parametrize(
    ("patch", "labels"),
    [
        ('table\n    hide "Held"', ["Round"]),
        ('replace table\n    show "Two" = 2', ["Two"]),
        ("remove variable rounds\nreplace play\n    1 chooses n from 1 to 2", ["Held"]),
    ],
)
def test_a_variant_patches_the_table(game, tmp_path, patch, labels):
    game(RULES + TABLE)
    state = cardwright.load(write(tmp_path, "v.rules", f"variant v of game\n{patch}\n")).start(1)
    assert [each.label for each in shown(state, 1).figures] == labels


def test_a_game_keeps_a_pause_of_its_own(game):
    rules = 'effect pause()\n    say "Mine."\nplay\n    pause()\n    pause "Look."\n'
    assert [line["text"] for line in game(rules).start(1).view(1)["log"]] == ["Mine."]


def test_the_block_is_laid_out():
    written = 'table\n  show  "A"  per player=f (1)if  b\n  sort a ,b by - it.c\n'
    tidy = 'table\n    show "A" per player = f(1) if b\n    sort a, b by -it.c\n'
    assert formatted(Source("a.rules", written)) == tidy
