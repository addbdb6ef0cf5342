"""What a table does with each request, through a real socket."""

import json

import pytest

import cardwright
from harness.served import Refused, ServedHere
from support import cli, write


def hand_of(page):
    zones = page.view["table"]["zones"]
    return next(
        x["cards"] for x in zones if x["name"] == "hand" and x["owner"] == page.view["seat"]
    )


def first_throw(page):
    page.wait_for(lambda view: "question" in view)
    return next(x["text"] for x in page.view["question"]["moves"] if x["verb"] == "throw")


def steps_of(served, table):
    return [step.deed for step in served.room(table).session.record.steps[1:]]


def play_out(pages):
    for turn in range(6):
        page = pages[turn % 2 + 1]
        page.move(first_throw(page))


def test_no_hand_is_shown_until_every_seat_is_taken(served, duel):
    table = served.open(duel, ["person", "person"])
    ann, bo = served.page(table, 1), served.page(table, 2)
    ann.ask("sit", seat=1, name="Ann")
    assert "table" not in ann.view
    with pytest.raises(Refused, match="every seat is taken"):
        ann.move("draw")
    with pytest.raises(Refused, match="That seat is taken"):
        bo.ask("sit", seat=1, name="Bo")
    for name, reason in [("ANN", "already"), (" ", "Type a name"), ("Seat 1", "somebody else")]:
        with pytest.raises(Refused, match=reason):
            bo.ask("sit", seat=2, name=name)
    bo.ask("sit", seat=2, name=" Bo\u202e\x00  B ")
    assert [chair["name"] for chair in bo.view["chairs"]] == ["Ann", "Bo B"]
    assert len(hand_of(bo)) == 3


def test_a_bad_move_changes_nothing_and_gets_its_reason(served, duel):
    table, pages = served.seated(duel, 2)
    ticket = pages[1].view["ticket"]
    attempts = [
        (pages[1], {"moves": ["lift <img src=x onerror=alert(1)>"]}, "is too heavy"),
        (pages[1], {"moves": ["draw", "draw"]}, "more than one move"),
        (pages[1], {"moves": []}, "not complete"),
        (pages[1], {"moves": [3]}, 'no proper "moves"'),
        (pages[1], {"moves": ["draw"], "ticket": "0.7"}, "moved on"),
        (pages[2], {"moves": ["draw"]}, "not your turn"),
        (pages[2], {"moves": ["draw"], "seat": 1}, "not your seat"),
        (served.page(table), {"moves": ["draw"]}, "looking on"),
    ]
    for page, fields, reason in attempts:
        with pytest.raises(Refused, match=reason):
            page.ask("move", **{"ticket": ticket} | fields)
    assert steps_of(served, table) == []
    pages[1].ask("move", moves=["draw"], ticket=ticket)
    pages[2].move("draw")
    with pytest.raises(Refused, match="moved on"):
        pages[1].ask("move", moves=["draw"], ticket=ticket)
    assert steps_of(served, table) == ["draw", "draw"]


def test_a_second_tab_has_the_same_seat_and_an_onlooker_sees_no_hand(served, duel):
    table, pages = served.seated(duel, 2)
    tab, onlooker = served.page(table, 1), served.page(table)
    assert hand_of(tab) == hand_of(pages[1]) != [{}] * 3
    assert "Pebble" not in json.dumps(onlooker.received) and "question" not in onlooker.view
    tab.move("draw")
    assert pages[1].wait_for(lambda view: view["asked"] == [2])["seat"] == 1


def test_the_host_gives_an_abandoned_seat_to_a_person_or_a_bot(served, duel):
    table, pages = served.seated(duel, 2)
    hand = hand_of(pages[2])
    with pytest.raises(Refused, match="Only the host"):
        pages[2].ask("reseat", seat=1, player="easy")
    pages[2].close()
    pages[1].wait_for(lambda view: view["chairs"][1]["isAway"])
    pages[1].ask("reseat", seat=2, player="person")
    with pytest.raises(Refused, match="seen one hand"):
        pages[1].ask("sit", seat=2, name="Ann")
    cleo = served.page(table, 3)
    cleo.ask("sit", seat=2, name="Cleo")
    assert hand_of(cleo) == hand
    assert served.page(table, 2).view["seat"] == 0


def test_a_bot_plays_its_seat_and_gives_hints(tmp_path):
    with ServedHere(tmp_path, ["kuhn_poker"]) as served:
        table = served.open("kuhn_poker", ["person", "easy"], seat=1, name="Ann")
        page = served.page(table, 1)
        assert page.ask("hint")["moves"] in (["check"], ["bet"])
        page.move("bet")
        page.wait_for(lambda view: view["table"]["winners"])
        assert steps_of(served, table) in (["bet", "call"], ["bet", "fold"])


def test_undo_is_free_until_something_is_learnt_and_then_needs_consent(served, duel):
    table, pages = served.seated(duel, 2)
    ann, bo = pages.values()
    ann.move(first_throw(ann))
    assert "bar" not in ann.ask("undo", ticket=ann.view["ticket"])
    assert steps_of(served, table) == []
    ann.move("draw")
    assert "seen" in ann.ask("undo", ticket=ann.view["ticket"])["bar"]
    for agrees, left in [(False, ["draw"]), (True, [])]:
        ann.ask("undo", ticket=ann.view["ticket"], insists=True)
        assert steps_of(served, table) == ["draw"]
        bo.ask("consent", to=1, agrees=agrees)
        assert (steps_of(served, table), bo.view["proposal"]) == (left, None)


def test_secret_choices_are_made_at_once_and_in_any_order(bundled):
    table, pages = bundled.seated("hearts", 4)
    for seat in (4, 2, 3, 1):
        assert steps_of(bundled, table) == []
        moves = pages[seat].view["question"]["moves"]
        pages[seat].move(*(move["text"] for move in moves[:3]))
    assert len(steps_of(bundled, table)) == 12


def test_a_failing_rule_stops_its_own_table_and_shows_only_the_host_the_line(served, duel):
    (_, pages), (_, others) = served.seated(duel, 2), served.seated(duel, 2)
    pages[1].move("fumble")
    assert "duel.rules:" in pages[1].view["fault"] and "1 / count" in pages[1].view["fault"]
    assert "count" not in pages[2].wait_for(lambda view: view["fault"])["fault"]
    with pytest.raises(Refused, match="game is stopped"):
        pages[1].move("draw")
    others[1].move("draw")
    assert "play fumble" in pages[1].ask("scenario")["text"]
    pages[1].ask("go on")
    pages[1].move("draw")


def test_what_shows_every_hand_is_for_the_host_or_the_end(served, duel, tmp_path):
    _, pages = served.seated(duel, 2)
    for request in ("save", "review", "scenario", "notes", "peek", "why", "give", "rematch"):
        with pytest.raises(Refused, match=r"host|end of the game"):
            pages[2].ask(request)
    with pytest.raises(Refused, match="no practice table"):
        pages[1].ask("peek")
    play_out(pages)
    saved = write(tmp_path, "game.json", pages[2].ask("save")["text"])
    scores = cardwright.resume(saved).result.scores
    assert {str(seat): x for seat, x in scores.items()} == pages[2].view["table"]["scores"]
    start = pages[2].ask("review", step=0)
    hands = [x["cards"] for x in start["table"]["zones"] if x["name"] == "hand"]
    assert start["last"] == 6 and all("face" in card for hand in hands for card in hand)


def test_a_moment_with_its_note_becomes_a_scenario_that_passes(served, duel, tmp_path):
    _, pages = served.seated(duel, 2, practice=True, options={"hand_size": "2"})
    pages[1].ask("give", card="stone")
    pages[1].move("throw Stone")
    pages[2].ask("note", text="Too strong?\nscenario")
    pages[2].move("draw")
    assert pages[1].ask("notes")["notes"] == [
        {"author": "Bo", "text": "Too strong?\nscenario", "turn": 2, "step": 2}
    ]
    file = pages[1].ask("scenario", step=2)
    assert "# Bo: Too strong?" in file["text"] and "expect scores: 2, 0" in file["text"]
    result = cli("test", write(tmp_path / "scenarios", file["name"], file["text"]), "--update")
    assert result.exit_code == 0, result.output
    ran = pages[1].ask("why")["steps"][0]
    assert ran["title"] == "Bo: draw" and ran["lines"][0]["text"] == "move top(deck) to me.hand"


def test_a_rematch_has_the_same_people_and_settings(served, duel):
    _, pages = served.seated(duel, 2, options={"hand_size": "4"})
    with pytest.raises(Refused, match="not over"):
        pages[1].ask("rematch")
    play_out(pages)
    again = pages[1].ask("rematch")["table"]
    assert pages[1].ask("rematch")["table"] == again
    assert pages[2].wait_for(lambda view: view["rematch"])["rematch"] == again
    assert len(hand_of(served.page(again, 2))) == 4


def test_saved_rules_reach_a_watched_table_and_outlive_the_server(tmp_path, duel):
    with ServedHere(tmp_path / "data", [duel], watch=True) as served:
        table, pages = served.seated(duel, 2)
        pages[1].move("draw")
        rules = duel.read_text()
        duel.write_text(rules.replace("sum(player", "sun(player"))
        while "details" not in (notice := pages[1].receive()):
            pass
        assert "sun(player" in notice["details"]
        duel.write_text(rules.replace("= sum(player", "= 7 + sum(player"))
        pages[2].wait_for(lambda view: view["table"]["scores"]["1"] == 7)
        assert "sun(" not in json.dumps(pages[2].received)
    with ServedHere(tmp_path / "data", [duel]) as served:
        view = served.page(table, 2).view
        assert (view["table"]["scores"]["1"], view["asked"]) == (7, [2])


def test_each_seat_brings_a_deck_list_but_never_a_file(bundled, tmp_path):
    lobby = bundled.lobby()
    names = lobby.ask("describe", game="ember_duel")["deckLists"]
    file = write(tmp_path, "deck.txt", "3 Nothing Here")
    with pytest.raises(Refused) as refusal:
        lobby.ask("describe", game="ember_duel", decks={"1": str(file)})
    assert "Nothing Here" not in str(refusal.value)
    with pytest.raises(Refused, match="Nothing Here"):
        lobby.ask("describe", game="ember_duel", decks={"1": f"mine\n{file.read_text()}"})
    table, pages = bundled.seated("ember_duel", 2, decks={"1": names[2], "2": names[2]})
    assert bundled.room(table).session.game.decks == {1: names[2], 2: names[2]}
    assert f'deck 2 "{names[2]}"' in pages[1].ask("scenario")["text"]


def test_each_event_is_sent_once_and_a_trick_stops_to_be_looked_at(bundled):
    table, pages = bundled.seated("hearts", 4, options={"passing": "none"})
    for _ in range(5):
        bundled.play(table, pages, "random")
    log = pages[1].ask("log")["lines"]
    beats = [beat for message in pages[1].received for beat in message.get("beats", ())]
    moves = [line for beat in beats for line in beat["lines"] if line["kind"] == "move"]
    assert moves == [line for line in log if line["kind"] == "move"] and len(moves) == 5
    assert [len(flight["cards"]) for x in beats for flight in x["flights"]] == [1, 1, 1, 1, 4, 1]
    (pause,) = (beat["pause"] for beat in beats if "pause" in beat)
    trick = next(zone for zone in pause["table"]["zones"] if zone["name"] == "trick")
    assert {card["by"] for card in trick["cards"]} == {1, 2, 3, 4}
