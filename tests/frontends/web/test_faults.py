"""Strange requests, the limits, and a server whose port, disk or database lets it down."""

import json
import random
import socket
import sqlite3
from http.client import HTTPConnection
from threading import Timer
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from cardwright.frontends.web import addresses, limits, live_table
from cardwright.frontends.web.store import FILE_NAME, Store
from harness.served import Page, Refused, ServedApart, ServedHere, key_of
from support import cli, write


def fetch(served, path, **headers):
    connection = HTTPConnection("127.0.0.1", served.port)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    response.read()
    connection.close()
    return response


def test_pages_are_kept_to_this_server(served):
    page = fetch(served, "/table")
    assert "default-src 'none'" in page.getheader("Content-Security-Policy")
    assert page.getheader("Referrer-Policy") == "no-referrer"
    assert fetch(served, "/", Host="other.example").status == 421
    assert fetch(served, "/art/nothing.png").status == 404
    with pytest.raises(InvalidStatus):
        connect(
            f"ws://127.0.0.1:{served.port}/socket/table", origin="http://other.example", proxy=None
        )


def test_a_public_address_goes_into_links_and_is_answered_to(tmp_path, duel):
    url = addresses.public_url("HTTPS://Cards.example/play")
    with ServedHere(tmp_path, [duel], url) as served:
        table = served.open(duel, ["person"] * 2)
        link = served.page(table).ask("invitation")["link"]
        assert link == f"https://cards.example/play/table#{table}"
        assert fetch(served, "/", Host="cards.example").status == 200
        address = f"ws://127.0.0.1:{served.port}/socket/table"
        with connect(address, origin="https://cards.example", proxy=None):
            pass


def test_invitations_on_a_network_lead_to_the_home_address(monkeypatch):
    found = ["127.0.0.1", ("::1", 0, 0), "172.17.0.1", "192.168.1.20"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=each) for each in found])
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: [adapter])
    where = addresses.addresses_of("0.0.0.0", 8642, None)
    assert where.invitation("t") == "http://192.168.1.20:8642/table#t"
    assert where.host_link("h") == "http://127.0.0.1:8642/#h"


def test_only_the_host_opens_tables_and_only_with_the_games_on_offer(served, duel):
    with pytest.raises(Refused, match="This page is the host's"):
        Page(served.port, "lobby", key=key_of(2), host="")
    with pytest.raises(Refused, match="no such table"):
        served.page("nothing")
    two = ["person"] * 2
    for game, seats, fields, reason in [
        ("hearts", two, {}, "does not offer"),
        (duel, two, {"variants": ["../duel"]}, "no such variant"),
        (duel, two, {"options": {"hand_size": "many"}}, "hand_size"),
        (duel, two * 2, {}, "2 players"),
        (duel, ["person", "os:system"], {}, "A seat is for a person"),
    ]:
        with pytest.raises(Refused, match=reason):
            served.open(game, seats, **fields)


def test_any_message_gets_a_reply(served, duel, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_BURST", 10_000)
    _, pages = served.seated(duel, 2, practice=True)
    page, requests = pages[1], [*live_table._CHANGES, *live_table._ENQUIRIES, "dance"]
    keys = "seat name moves ticket step text card zone attempts partners player to agrees"
    odd = st.sampled_from(
        ["\ud800", "draw", "throw Stone", "easy\0", -1, 0, 1, 2, 10**30, 1.5, True]
    )
    values = odd | st.lists(odd, max_size=3) | st.text(max_size=5)

    @settings(max_examples=80, suppress_health_check=[*HealthCheck])
    @given(st.sampled_from(requests), st.fixed_dictionaries(dict.fromkeys(keys.split(), values)))
    def send(request, fields):
        page.socket.send(json.dumps({"do": request, "id": 77} | fields))
        while page.receive().get("id") != 77:
            pass

    send()
    for text in ("", "[", "[" * 50_000, "[]", b"\xff", '{"do": 1}'):
        page.socket.send(text)
        while "error" not in (reply := page.receive()):
            pass
        assert reply["error"].startswith("That message")


def test_each_limit_refuses(served, duel, monkeypatch):
    table, pages = served.seated(duel, 2)
    for name, most, attempt, reason in [
        ("TABLES", 1, lambda: served.open(duel, ["person"] * 2), "Remove an old one"),
        ("CONNECTIONS", 2, lambda: served.page(table), "server has 2 pages"),
        ("CONNECTIONS_TO_A_TABLE", 2, lambda: served.page(table), "table has 2 pages"),
        ("NOTES_AT_A_TABLE", 0, lambda: pages[1].ask("note", text="x"), "at most 0 notes"),
        ("NOTE_LETTERS", 3, lambda: pages[1].ask("note", text="four"), "at most 3 letters"),
    ]:
        with monkeypatch.context() as patch, pytest.raises(Refused, match=reason):
            patch.setattr(limits, name, most)
            attempt()
    with pytest.raises(ConnectionClosed, match="1009"):
        pages[1].ask("note", text="x" * limits.MESSAGE_BYTES)
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    with pytest.raises(Refused, match="too many messages"):
        for _ in range(limits.MESSAGE_BURST):
            pages[2].ask("log")


def test_on_a_full_disk_a_move_is_refused_and_can_be_made_later(served, duel):
    table, pages = served.seated(duel, 2)
    database = served.store._db
    database.execute("CREATE TABLE ballast (bytes BLOB)")
    database.execute(
        "CREATE TEMP TRIGGER swell AFTER INSERT ON steps "
        "BEGIN INSERT INTO ballast VALUES (zeroblob(100000)); END"
    )
    database.execute("PRAGMA max_page_count = 1")
    with pytest.raises(Refused, match=r"Nothing was changed.*the disk is full"):
        pages[1].move("draw")
    assert served.page(table, 2).view["asked"] == [1]
    database.execute("PRAGMA max_page_count = 100000")
    pages[1].move("draw")
    pages[2].wait_for(lambda view: view["asked"] == [2])


def test_a_damaged_table_says_so_and_spares_the_others(tmp_path, duel):
    with ServedHere(tmp_path, [duel]) as served:
        (broken, pages), (sound, _) = served.seated(duel, 2), served.seated(duel, 2)
        pages[1].move("draw")
    with sqlite3.connect(tmp_path / FILE_NAME) as database:
        database.execute("UPDATE steps SET step = replace(step, 'draw', 'fly')")
    database.close()
    with ServedHere(tmp_path, [duel]) as served:
        with pytest.raises(Refused, match="its record is damaged"):
            served.page(broken, 1)
        assert served.page(sound, 1).view["asked"] == [1]
        served.lobby().ask("remove", table=broken)


def test_the_command_says_what_keeps_it_from_starting(tmp_path):
    def refusal(*flags):
        result = cli("serve", "--no-browser", "--port", 0, "--data", tmp_path, *flags)
        assert result.exit_code and not result.stdout
        return result.stderr

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use: give another with --port" in refusal("--port", taken.getsockname()[1])
    assert "https://cards.example.org" in refusal("--url", "cards.example")
    assert "faulty.rules:1" in refusal(write(tmp_path, "faulty.rules", "gam X"))
    store = Store(tmp_path)
    assert "another server is using" in refusal()
    store.close()
    path = tmp_path / FILE_NAME
    damaged = path.read_bytes()[:5000]
    path.write_bytes(damaged)
    assert "the database is damaged" in refusal() and path.read_bytes() == damaged


def test_twenty_kills_lose_no_acknowledged_move(tmp_path, duel):
    """Each kill comes at a random moment while moves stream in."""
    duel.write_text(duel.read_text().replace("3 times", "9000 times") + "action wait\n    stop\n")
    rng, table, acknowledged = random.Random(1), None, 0
    for kills in range(21):
        with (
            ServedApart(tmp_path / "data")
            if kills
            else ServedApart(tmp_path / "data", duel) as served
        ):
            table = table or served.seated(duel, 2)[0]
            pages = [served.page(table, seat) for seat in (1, 2)]
            made = pages[0].view["table"]["turn"] - 1
            # The move that was on its way may have been kept as well.
            assert made in (acknowledged, acknowledged + 1)
            acknowledged = made
            killer = Timer(rng.uniform(0.01, 0.06), served.process.kill)
            with pytest.raises(ConnectionClosed):
                while True:
                    pages[acknowledged % 2].move("wait")
                    acknowledged += 1
                    if acknowledged == made + 1:
                        killer.start()
            killer.join()
    assert acknowledged > 20
