"""Pictures of the browser table, on a phone and a desktop, at the start and in mid-game.

    python -m benchmarks.screenshots FOLDER [GAME[:PLAYERS[:MOVES]]]...

Each game gets one contact sheet. With no GAME it takes every bundled one.
"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import cardwright
from cardwright.project.bundled import bundled_games
from harness import clicking
from harness.served import ServedHere


def moments(served, table, pages, moves):
    """Stops at seat 1's first decision, and again at its first after so many moves."""
    session = served.room(table).session
    for least in (0, moves):
        while not session.result and (len(session.record.steps) <= least or session.deciding != 1):
            served.play(table, pages)
        yield


def contact_sheet(pictures):
    sheet = Image.new("RGB", (sum(x.width + 8 for x in pictures[:2]), 2 * pictures[1].height + 8))
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (place % 2 * (pictures[0].width + 8), place // 2 * sheet.height // 2))
    return sheet


def main(folder, *games):
    Path(folder).mkdir(parents=True, exist_ok=True)
    faults = []
    with (
        tempfile.TemporaryDirectory() as data,
        ServedHere(Path(data)) as served,
        sync_playwright() as playwright,
    ):
        browser = clicking.launch(playwright)
        screens = (clicking.PHONE, clicking.DESKTOP)
        tabs = [clicking.seated_page(browser, served, 1, screen, faults) for screen in screens]
        for wanted in games or bundled_games():
            game, players, moves = (*wanted.split(":"), "", "")[:3]
            table, pages = served.seated(game, int(players or cardwright.load(game).players))
            pictures = []
            for _ in moments(served, table, pages, int(moves or 25)):
                for tab in tabs:
                    clicking.visit(tab, served, table)
                    tab.evaluate("document.fonts.ready")
                    pictures.append(Image.open(io.BytesIO(tab.screenshot())))
                    tab.goto("about:blank")
            contact_sheet(pictures).save(Path(folder) / f"{wanted.replace(':', '-')}.png")
            served.close_pages()
            print(wanted, *faults, flush=True)
            faults.clear()


if __name__ == "__main__":
    main(*sys.argv[1:])
