"""Real browsers at a table, and making a given move in one by clicking."""

import json
import shutil
from itertools import count

from cardwright.frontends.web.painter import Painter
from cardwright.frontends.web.questions import question_view
from cardwright.frontends.web.visitor import Visitor
from harness.served import PATIENCE_SECONDS, key_of

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1366, "height": 820}}
#: The first two would give each window pages of its own, which cost more than ours. This list takes
#: the place of Playwright's, so it repeats what calls on other hosts or holds back a new page.
_UNWANTED = (
    "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "AimEnabled", "HttpsUpgrades", "MediaRouter",
    "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "PreconnectToSearch",
)  # fmt: skip
_FLAGS = [
    "--disable-gpu",
    f"--disable-features={','.join(_UNWANTED)}",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_WHEN = """(selector) => new Promise((resolve, reject) => {
    const look = () => document.querySelector(selector) && resolve(watcher.disconnect());
    const watcher = new MutationObserver(look);
    watcher.observe(document.body, {subtree: true, attributes: true});
    setTimeout(() => reject(new Error(`No ${selector} in: ${document.body.innerText}`)), 60000);
    look();
})"""
#: A point at which the first element that is found lies uppermost.
_POINT = f"""async ([ready, selectors]) => {{
    await ({_WHEN})(ready);
    const element = selectors.map((each) => document.querySelector(each)).find(Boolean);
    if (!element) return null;
    for (const animation of document.getAnimations()) animation.finish();
    element.scrollIntoView({{block: "nearest", inline: "nearest"}});
    const {{x, y, width, height}} = element.getBoundingClientRect();
    const middle = x + width / 2;
    const points = [[middle, y + height / 2], [x + 8, y + height / 3], [middle, y + 6]];
    const free = points.find((point) => element.contains(document.elementFromPoint(...point)));
    if (!free) throw new Error(`${{selectors[0]}} is covered`);
    return free;
}}"""
_visits = count()


def launch(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)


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
    """The query makes it another page, even where only the table differs."""
    page.goto(f"http://127.0.0.1:{served.port}/table?{next(_visits)}#{table}")
    page.wait_for_selector("#bar[data-mood]")


def spare_the_painting(page):
    """Layout and clicks work as ever, but no pixels are drawn, which is half of the work."""
    page.emulate_media(reduced_motion="reduce")
    page.evaluate("document.documentElement.style.opacity = 0")


def answer(page, room, steps):
    """Clicks the things that each move picks, and then its button. See `ServedHere.next_answer`."""
    ticket = room.session.ticket(steps[0][0].seat)
    asked = f'[data-mood="yours"][data-ticket="{ticket}"]'
    for state, move in steps:
        question = question_view(state, Painter(room, Visitor(None, "", False)))
        offered = next(each for each in question["moves"] if each["text"] == str(move))
        things = [question["things"][at] for x in offered["phrases"] for at in x["things"]]
        is_clicked = [_click(page, asked, *_selectors(thing)) for thing in things]
        if not (question["isPicking"] and any(is_clicked)):
            _confirm(page, asked, json.dumps(str(move), ensure_ascii=False))
        elif move is steps[-1][1]:
            assert _click(page, asked, "#confirm")
    page.evaluate(_WHEN, f"#bar:not({asked})")


def _selectors(thing):
    """Where to look for it, in order. A value is only ever on a button."""
    if thing["kind"] == "card":
        keys = ("face", "notes", "on", "isSideways")
        looks = [[card.get(key) for key in keys] for card in thing["cards"] if "face" in card]
        written = json.dumps(looks, separators=(",", ":"), ensure_ascii=False)
        spot = json.dumps(f"card {thing['zone']} {thing['place']} {written}", ensure_ascii=False)
        return [f"{place} [data-spot={spot}]:not(.picked)" for place in ("#tray", "#felt")]
    if thing["kind"] == "value":
        return []
    return [f'[data-spot="{thing["kind"]} {thing[thing["kind"]]}"] button']


def _click(page, asked, *selectors):
    """With the real mouse. Playwright's own click waits for frames, and is much dearer."""
    point = page.evaluate(_POINT, [f"#bar{asked}:not([aria-busy])", selectors])
    if point:
        page.mouse.click(*point)
    return bool(point)


def _confirm(page, asked, move):
    if not _click(page, asked, f"#actions button[data-move={move}]"):
        option = page.locator(f"#actions option[data-move={move}]")
        assert option.count(), f"no button for {move}: {page.inner_text('#bar')}"
        option.locator("..").select_option(index=int(option.get_attribute("value")))
        assert _click(page, asked, f"#actions button[data-move={move}]")
