"""One screen: the score, the table, the news and the question, within a width and a height."""

from collections.abc import Collection, Sequence

from attrs import Factory, frozen

from cardwright.engine.layout import Layout
from cardwright.engine.observation import (
    MoveMade,
    Observation,
    Result,
)
from cardwright.game import Game
from cardwright.present.menu import Menu, amounts_in_words
from cardwright.present.news_rows import fitted, news_forms
from cardwright.present.palette import Palette, palette_of
from cardwright.present.styled_text import (
    FAINT,
    STRONG,
    StyledLine,
    clipped,
    flowed,
    hanging,
    padded,
    paragraph,
    styled,
    width_of,
)
from cardwright.present.table import table_rows
from cardwright.present.wording import Wording
from cardwright.text import listing

_CLOSING_ROWS = 20
_TIDY_ROWS = 6


@frozen(eq=False)
class Scene:
    title: str
    seen: Observation
    question: str
    menu: Menu | None = None
    #: The labels of the zones that the moves pick from.
    in_use: Collection[str] = ()
    #: What else can be typed.
    footer: str = ""
    palette: Palette = Factory(Palette)
    #: How many of the events were read at a pause, and are no longer news.
    read: int = 0


def drawn(
    scene: Scene, width: int, height: int, page: int = 0, notice: Sequence[StyledLine] = ()
) -> list[StyledLine]:
    """At most `height` rows. A notice takes the footer's place."""
    head = header(scene, width)
    foot = [*notice] or ([clipped(styled(scene.footer, FAINT), width)] if scene.footer else [])
    asking = question(scene, width, max(height // 3 + 1, 2), page)
    accounts = news_forms(scene.seen.table, scene.seen.events, width, scene.read)
    room = height - len(head) - len(foot) - len(asking) - 1
    share = max(room * 2 // 5, 2)
    kept = len(accounts[1]) if len(accounts[1]) <= share else min(len(accounts[2]) + 1, share)
    if scene.menu and scene.menu.parent:
        # The news has been read by now, and the targets matter more.
        kept = min(kept, 2)
    table = table_rows(scene.seen, scene.palette, width, room - kept, scene.in_use)
    news = fitted(accounts, room - len(table))
    rows = [*head, *table, *_under_rule(scene, news, width), *asking, *foot]
    return [clipped(row, width) for row in rows[-height:]]


def printed(scene: Scene, width: int, height: int) -> list[StyledLine]:
    """For plain output, which scrolls: no news is left out, and no move."""
    head, asking = header(scene, width), question(scene, width)
    news = news_forms(scene.seen.table, scene.seen.events, width, scene.read)[0]
    room = max(height - len(head) - len(asking) - len(news) - 1, height // 2)
    table = table_rows(scene.seen, scene.palette, width, room, scene.in_use)
    return [*head, *table, *_under_rule(scene, news, width), *asking]


def header(scene: Scene, width: int) -> list[StyledLine]:
    table, scored = scene.seen.table, scene.seen.scores
    whose = Wording(table.layout).turn(table.active, table.sharing_turn)
    turn = f"Turn {table.turn}: {whose}" if table.turn else "Before the first turn"
    wording = Wording(table.layout, table.seat)
    scores = [f"{score} ({wording.seat(seat)})" for seat, score in scored.items()]
    if table.layout.seats == 1:
        turn = turn.partition(":")[0]
    if (table.layout.seats == 1 or table.layout.goal.together) and len({*scored.values()}) == 1:
        scores = [str(max(scored.values()))]
    if scores:
        heading = "Score (lowest wins)" if table.layout.goal.lowest_wins else "Score"
        scores[0] = f"{heading}: {scores[0]}"
    title = clipped(styled(scene.title, STRONG), width // 2)
    lead = title + styled(f" | {'Game over' if table.result else turn}")
    rows = [clipped(lead, width), *flowed([*map(styled, scores)], width)]
    if len(rows) == 2 and width_of(joined := [*lead, ("", " | "), *rows[1]]) <= width:
        rows = [joined]
    return [[(f"{style} reverse", text) for style, text in padded(row, width)] for row in rows]


def question(scene: Scene, width: int, most: int | None = None, page: int = 0) -> list[StyledLine]:
    """With its menu, which comes in pages if it takes more than `most` rows."""
    menu = scene.menu
    trail = f"  {menu.trail} ..." if menu and menu.trail else ""
    asked = styled(" ".join(scene.question.split()), f"{STRONG} fg:ansicyan") + styled(
        trail, STRONG
    )
    if menu and menu.amounts:
        rows = paragraph(f"Type the number itself: {amounts_in_words(menu.amounts)}.", width)
    else:
        rows = _grid([label for label, _ in menu.entries], width) if menu else []
    if most is not None and len(rows) > most:
        pages = range(0, len(rows), most - 1)
        turning = f"(page {page % len(pages) + 1} of {len(pages)}: press Enter for the next)"
        rows = [*rows[pages[page % len(pages)] :][: most - 1], styled(turning, FAINT)]
    return [*flowed([asked], width)[:most], *rows]


def title_of(game: Game) -> str:
    return " + ".join((game.name, *game.variants))


def outcome(layout: Layout, result: Result) -> str:
    if layout.goal.together:
        return f"You {'all ' if layout.seats > 1 else ''}{'win' if result.winners else 'lose'}."
    winners = listing(map(str, result.winners), most=len(result.scores))
    if not result.winners:
        return "Nobody wins."
    return f"Seats {winners} win." if result.winners[1:] else f"Seat {winners} wins."


def standstill(game: Game, seen: Observation) -> Scene:
    """The table with nothing asked: at the end, or where a game was left."""
    table = seen.table
    said = f"Seat {table.deciding} is to decide."
    if table.result:
        said = outcome(table.layout, table.result)
    return Scene(title_of(game), seen, said, palette=palette_of(game))


def ending(scene: Scene, width: int) -> list[StyledLine]:
    """The last table, with no news: for the end of a transcript."""
    table = table_rows(scene.seen, scene.palette, width, _CLOSING_ROWS)
    return [[], *header(scene, width), *table, *paragraph(scene.question, width, STRONG)]


def _under_rule(scene: Scene, news: list[StyledLine], width: int) -> list[StyledLine]:
    table = scene.seen.table
    moved = any(isinstance(x, MoveMade) and x.seat == table.seat for x in scene.seen.events)
    title = "Since your last move" if moved else "So far" if table.seat else "Lately"
    title = "Since then" if scene.read else title
    return [styled(f"-- {title} ".ljust(width, "-"), FAINT), *news] if news else []


def _grid(labels: Sequence[str], width: int) -> list[StyledLine]:
    """In even columns. Where that takes many rows, a long entry runs across several."""
    digits = len(str(len(labels))) + 1
    cells = [
        styled(f"{number:>{digits}}) ", "fg:ansicyan") + styled(label)
        for number, label in enumerate(labels, 1)
    ]
    widths = sorted(width_of(cell) + 1 for cell in cells)
    layouts = [
        _columns(cells, column, width) for column in widths[-1:] + widths[len(cells) // 2 :][:1]
    ]
    return next(
        (rows for rows in layouts if len(rows) <= _TIDY_ROWS), min(layouts or [[]], key=len)
    )


def _columns(cells: list[StyledLine], column: int, width: int) -> list[StyledLine]:
    rows: list[StyledLine] = []
    start = width
    for cell in cells:
        if width_of(cell) > width:
            gutter = width_of(cell[:1])
            rows += hanging(
                [(cell[0][0], cell[0][1][:-1])], gutter, flowed([cell[1:]], width - gutter)
            )
            start = width
            continue
        if start + width_of(cell) > width:
            rows.append([])
            start = 0
        rows[-1] = padded(rows[-1], start) + cell
        start += -(-(width_of(cell) + 1) // column) * column
    return rows
