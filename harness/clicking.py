"""Real browsers at a table, and making a given move in one by clicking."""

import json
import shutil

from cardwright.frontends.web.painter import Painter
from cardwright.frontends.web.questions import question_view
from cardwright.frontends.web.visitor import Visitor
from harness.served import PATIENCE_SECONDS, key_of

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1366, "height": 820}}
#: The part of a card that shows in a fan and in a column.
_CORNER = {"x": 9, "y": 9}


def launch(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])


def new_page(browser, screen, faults, **remembered):
    """In a browser profile of its own. Whatever it logs as an error goes into `faults`."""
    context = browser.new_context(**screen)
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    context.add_init_script(
        'if (window === top && location.protocol === "http:") '
        f"for (const [name, value] of Object.entries({json.dumps(remembered)})) "
        "localStorage[`cardwright ${name}`] ??= value"
    )
    context.on("console", lambda said: said.type == "error" and faults.append(said.text))
    context.on("weberror", lambda thrown: faults.append(thrown.error.stack))
    return context.new_page()


def seated_page(browser, served, seat, screen, faults, pace="Instant"):
    host = served.token if seat == 1 else ""
    return new_page(browser, screen, faults, key=key_of(seat), host=host, pace=pace)


def visit(page, served, table):
    page.goto("about:blank")
    page.goto(f"http://127.0.0.1:{served.port}/table#{table}")
    page.wait_for_selector("#bar[data-mood]")


def answer(page, room, steps):
    """Clicks the things that each move picks, and then its button. See `ServedHere.next_answer`."""
    ticket = room.session.ticket(steps[0][0].seat)
    page.wait_for_selector(f'#bar[data-mood="yours"][data-ticket="{ticket}"]')
    for state, move in steps:
        question = question_view(state, Painter(room, Visitor(None, "", False)))
        offered = next(each for each in question["moves"] if each["text"] == str(move))
        things = [question["things"][at] for x in offered["phrases"] for at in x["things"]]
        is_clicked = [_click(page, thing) for thing in things]
        if not (question["isPicking"] and any(is_clicked)):
            _confirm(page, str(move))
        elif move is steps[-1][1]:
            page.click("#confirm")
    page.wait_for_selector(f'#bar:is(:not([data-mood="yours"]), :not([data-ticket="{ticket}"]))')


def _click(page, thing):
    if thing["kind"] == "card":
        keys = ("face", "notes", "on", "isSideways")
        looks = [[card.get(key) for key in keys] for card in thing["cards"]]
        written = json.dumps(looks, separators=(",", ":"), ensure_ascii=False)
        spot = json.dumps(f"card {thing['zone']} {thing['place']} {written}", ensure_ascii=False)
        in_tray = page.locator(f"#tray [data-spot={spot}]:not(.picked)")
        on_table = page.locator(f"#felt:not(:has(#tray [data-spot={spot}])) [data-spot={spot}]")
        card = in_tray.or_(on_table.and_(page.locator(":not(.picked)"))).first
        card.click(position=_CORNER)
    elif thing["kind"] == "value":
        return False
    else:
        control = page.locator(f'[data-spot="{thing["kind"]} {thing[thing["kind"]]}"] button').first
        if not control.count():
            return False
        control.click()
    page.wait_for_selector("#bar:not([aria-busy])")
    return True


def _confirm(page, text):
    quoted = json.dumps(text, ensure_ascii=False)
    option = page.locator(f"#actions option[data-move={quoted}]")
    if option.count():
        option.locator("..").select_option(option.get_attribute("value"))
    page.click(f"#actions button[data-move={quoted}]")
    page.wait_for_selector("#bar:not([aria-busy])")
