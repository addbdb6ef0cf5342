"""Whole games and every part of the page, in real Chromium."""

import pytest
from playwright.sync_api import expect

import cardwright
from harness import clicking
from harness.clicking import DESKTOP, PHONE
from harness.served import ServedHere
from support import GAMES

expect.set_options(timeout=30_000)
#: Games that are played to the end: players, options, and a seed and a bot that keep it short.
WHOLE_GAMES = {
    "cardtropolis": (2, {}, 8, "search:8"),
    "capek": (2, {}, 12, "search:8"),
    "ember_duel": (2, {"starting_life": "8"}, 10, "search:8"),
    "hearts": (4, {"limit": "1"}, 1, "random"),
}


def at_table(browser, faults, served, table, seat, screen=DESKTOP, pace="Instant"):
    page = clicking.seated_page(browser, served, seat, screen, faults, pace)
    clicking.visit(page, served, table)
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.parametrize("game", WHOLE_GAMES)
def test_a_whole_game_is_played_by_clicking(browser, bundled, game, faults):
    """Seat 1 has a phone, and seat 2 a desktop. Any others talk to the server directly."""
    players, options, bundled.seed, bot = WHOLE_GAMES[game]
    table, others = bundled.seated(game, players, options=options)
    room, pages = bundled.room(table), {}
    for seat, screen in enumerate((PHONE, DESKTOP), 1):
        others[seat].close()
        pages[seat] = at_table(browser, faults, bundled, table, seat, screen)
        clicking.spare_the_painting(pages[seat])
    while not room.session.result:
        if room.session.deciding not in pages:
            bundled.play(table, others, bot)
            continue
        seat, steps = bundled.next_answer(table, bot)
        made = len(room.session.record.steps)
        clicking.answer(pages[seat], room, steps)
        deeds = [step.deed for step in room.session.record.steps[made:]]
        assert deeds == [str(move) for _, move in steps]
    winners = room.session.result.winners
    for seat, page in pages.items():
        expect(page.locator("#bar")).to_have_attribute("data-mood", "over")
        words = page.locator("#prompt").inner_text()
        assert words.startswith("You") == (seat in winners) or len(winners) == players


def test_every_bundled_game_is_opened_and_moved_in(browser, bundled, faults):
    page = clicking.seated_page(browser, bundled, 1, PHONE, faults, "Fast")
    fewest = {each["name"]: each["fewest"] for each in bundled.lobby().first["games"]}
    assert [*fewest] == [*GAMES]
    for game in sorted(fewest.keys() - WHOLE_GAMES.keys()):
        table, others = bundled.seated(game, fewest[game])
        room = bundled.room(table)
        while room.session.deciding != 1:
            bundled.play(table, others, "random")
        clicking.visit(page, bundled, table)
        clicking.spare_the_painting(page)
        made = len(room.session.record.steps)
        print("Moving in", game)
        clicking.answer(page, room, bundled.next_answer(table, "random")[1])
        assert len(room.session.record.steps) > made, game
        assert page.evaluate("document.documentElement.scrollWidth") == 360, game
        assert faults == [], game
        bundled.close_pages()


def test_a_host_sets_up_a_table_and_a_friend_joins_by_its_link(browser, served, faults):
    host = clicking.new_page(browser, DESKTOP, faults)
    host.goto(f"http://127.0.0.1:{served.port}/#{served.token}")
    host.get_by_label("Your name").fill("<b>Ann</b>")
    assert served.token not in host.url
    host.get_by_label("Seat 2").select_option("A friend")
    host.get_by_text("Variants and options").click()
    host.get_by_label("Hand size").fill("4")
    press(host, "Open the table")
    expect(host.locator(".invitation svg")).to_be_visible()
    friend = clicking.new_page(browser, PHONE, faults)
    friend.goto(host.get_by_label("Invitation").input_value())
    friend.get_by_label("Your name").fill("Bo")
    press(friend, "Sit here")
    expect(friend.locator("#prompt")).to_have_text("Waiting for <b>Ann</b>…")
    friend.reload()
    expect(friend.locator("#near .card")).to_have_count(4)

    # A card that cannot be picked is enlarged, and says why. Its text stays text.
    host.locator(".middle .row .card").click()
    expect(host.locator("#sheet .problem").last).to_have_text(
        "<img src=x onerror=alert(1)> is too heavy."
    )
    assert host.locator("img, b b, #sheet script").count() == 0
    press(host, "Close")
    press(host, "Rules")
    expect(host.frame_locator("iframe").locator("h1")).to_contain_text("Duel")


def test_the_keyboard_alone_picks_puts_back_and_plays(browser, served, duel, faults):
    table, _ = served.seated(duel, 2)
    page = at_table(browser, faults, served, table, 1, pace="Normal")
    picked = page.get_by_role("button", pressed=True)
    for key, count in [("ArrowRight", 0), ("Enter", 1), ("Escape", 0), ("Enter", 1)]:
        page.keyboard.press(key)
        expect(picked).to_have_count(count)
    name = picked.get_attribute("aria-label").split(",")[0]
    page.keyboard.press("z")
    expect(page.locator("#sheet-title")).to_have_text(name)
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".ghost")).to_have_count(1)
    expect(page.locator("#prompt")).to_have_text("Waiting for Bo…")
    assert served.room(table).session.record.steps[1].deed == f"throw {name}"


def test_the_designers_tools(browser, served, duel, faults):
    table, others = served.seated(duel, 2, practice=True)
    page = at_table(browser, faults, served, table, 1)

    def menu(item):
        press(page, "More")
        press(page, item)

    menu("Give a card")
    page.get_by_role("combobox", name="Card").select_option("Stone")
    press(page, "Give")
    expect(page.locator("#near .card")).to_have_count(4)
    menu("Peek at every card")
    expect(page.locator('[data-seat="2"] .slot:not(.covered)')).to_have_count(3)
    press(page, "Back to the game")
    press(page, "Draw")
    menu("Why did that happen?")
    expect(page.locator(".trace")).to_contain_text("move top(deck) to me.hand")
    press(page, "Close")
    press(page, "Undo")
    expect(page.locator("#near .card")).to_have_count(4)
    menu("Leave a note")
    page.keyboard.type("<i>Odd</i>")
    press(page, "Send")
    expect(page.locator("#notice")).to_have_text("The host has your note.")
    for _ in range(6):
        seat = served.room(table).session.deciding
        others[seat].ask("move", moves=["draw"], ticket=served.room(table).session.ticket(seat))
    with page.expect_download() as download:
        press(page, "Download")
    assert cardwright.resume(download.value.path()).result.winners == (1, 2)
    menu("Read the notes")
    expect(page.locator(".remarks p")).to_have_text("<i>Odd</i>")
    press(page, "Show that moment")
    expect(page.locator("#prompt")).to_have_text("Step 1 of 7")
    press(page, "On ▶")
    expect(page.locator("#near .card")).to_have_count(5)
    press(page, "Back to the game")
    press(page, "Rematch")
    expect(page.locator("#turn")).to_have_text("Practice · Turn 1")


def test_a_page_comes_back_by_itself_when_the_server_does(browser, tmp_path, duel, faults):
    with ServedHere(tmp_path, [duel]) as served:
        table, _ = served.seated(duel, 2)
        page = at_table(browser, faults, served, table, 2)
    expect(page.locator("#offline")).to_be_visible()
    with ServedHere(tmp_path, [duel], port=served.port) as served:
        served.page(table, 1).move("draw")
        press(page, "Draw")
        expect(page.locator("#near .card")).to_have_count(4)
        expect(page.locator("#offline")).to_be_hidden()
        page.close()
    faults[:] = [each for each in faults if "WebSocket connection" not in each]
