"""Two HTML pages, each in one file with no script: the manual, and the cards to cut out."""

from html import escape
from importlib.resources import files
from math import ceil

from rich.cells import cell_len

from cardwright.game import Game, components_of
from cardwright.present.excerpts import Excerpts
from cardwright.text import counted
from cardwright.tools.manual.contents import full_name, manual_of
from cardwright.tools.manual.document import Heading, Paragraph, Part, Steps, Table, Usage, title_of
from cardwright.tools.manual.faces import Printed, printed_cards

_CARDS_A_SHEET = 9
#: Hues that lie far apart, one for each type of card.
_HUES = (215, 5, 140, 35, 280, 180, 325, 75)
#: The room inside a card, in points, and the size of a letter as a share of the type size.
_ROOM_WIDTH, _ROOM_HEIGHT, _LETTER_WIDTH, _LINE_HEIGHT = 155, 215, 0.62, 1.3
_TYPE_SIZES = (12, 11, 10, 9, 8, 7, 6, 5, 4)


def manual_page(game: Game) -> str:
    parts = manual_of(game)
    links = "".join(
        f'<a href="#{_anchor(part)}">{escape(part.text)}</a>'
        for part in parts
        if isinstance(part, Heading) and part.level == 2
    )
    body = [*map(_html, parts)]
    opening = next(i for i, part in enumerate(parts) if i and isinstance(part, Heading))
    body.insert(opening, f"<nav>{links}</nav>")
    return _page(full_name(game), "manual.css", ["<main>", *body, "</main>"])


def cards_page(game: Game) -> str:
    printed = printed_cards(game, Excerpts(components_of(game).book))
    kinds = {kind: place for place, kind in enumerate(dict.fromkeys(c.kind for c in printed))}
    cards = [
        each
        for card in printed
        for each in [_card(card, _HUES[kinds[card.kind] % len(_HUES)])] * card.copies
    ]
    sheets = [
        "\n".join(('<section class="sheet">', *cards[at : at + _CARDS_A_SHEET], "</section>"))
        for at in range(0, len(cards), _CARDS_A_SHEET)
    ]
    name = full_name(game)
    advice = (
        f"{counted(len(cards), 'card')} on {counted(len(sheets), 'sheet')}. Print on A4 or Letter "
        "at 100% (actual size), with no headers or footers, and cut along the lines."
    )
    header = f"<header><h1>{escape(name)}</h1><p>{advice}</p></header>"
    return _page(f"{name}: cards", "cards.css", [header, *sheets])


def _page(title: str, style: str, body: list[str]) -> str:
    css = files(__package__).joinpath(style).read_text(encoding="utf-8")
    head = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(title)}</title>",
        f"<style>\n{css}</style>",
    ]
    return "\n".join((*head, *body, "</html>\n"))


def _anchor(heading: Heading) -> str:
    return heading.text.lower().replace(" ", "-")


def _html(part: Part) -> str:
    match part:
        case Heading(text, level):
            anchor = f' id="{_anchor(part)}"' if level == 2 else ""
            return f"<h{level}{anchor}>{escape(text)}</h{level}>"
        case Paragraph(text):
            return f"<p>{escape(text)}</p>"
        case Usage(text):
            return f'<p class="usage">Type: <kbd>{escape(text)}</kbd></p>'
        case Steps(lines):
            return f'<div class="steps">{"".join(map(_step, lines))}</div>'
        case Table(titles, rows):
            body = "\n".join(_row("td", row) for row in rows)
            head = f"<thead>{_row('th', titles)}</thead>"
            return f'<div class="table"><table>{head}<tbody>\n{body}</tbody></table></div>'


def _step(line: str) -> str:
    """Indented by a margin, so that a line which wraps keeps its level."""
    depth = (len(line) - len(line.lstrip())) // 4
    return f'<code style="--depth:{depth}">{escape(line.lstrip())}</code>'


def _row(tag: str, cells: tuple[str, ...]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"


def _card(card: Printed, hue: int) -> str:
    fields = {title: value for title, value in card.fields.items() if value}
    steps = [line for block in card.steps for line in block.lines]
    size = _type_size(card, [f"{title}  {value}" for title, value in fields.items()] + steps)
    figures = "".join(
        f"<div><dt>{escape(title)}</dt><dd>{escape(value)}</dd></div>"
        for title, value in fields.items()
    )
    content = (f"<p>{escape(card.text)}</p>" if card.text else "") + "".join(map(_step, steps))
    # With no text, the name fills the room that a picture would have.
    content = content or f'<p class="face" aria-hidden="true">{escape(card.name)}</p>'
    return (
        f'<article class="card" style="--hue:{hue};font-size:{size}pt">'
        f"<h2>{escape(card.name)}</h2><h3>{escape(title_of(card.kind))}</h3>"
        f'<dl>{figures}</dl><div class="text">{content}</div>'
        f"<footer>{escape(card.note)}</footer></article>"
    )


def _type_size(card: Printed, lines: list[str]) -> int:
    """The largest at which all of the card's words fit, by a cautious estimate."""
    texts = [(card.name, 1.3), (card.kind, 1), (card.note, 0.7)]
    texts += [(card.text, 1)] if card.text or card.steps else [(card.name, 1.7)]
    texts += [(line, 1.15) for line in lines]

    def height(size: float, text: str) -> float:
        rows = ceil(cell_len(text) * size * _LETTER_WIDTH / _ROOM_WIDTH)
        return rows * size * _LINE_HEIGHT

    def fits(size: int) -> bool:
        return sum(height(size * scale, text) for text, scale in texts) + 2 * size <= _ROOM_HEIGHT

    return next(filter(fits, _TYPE_SIZES), _TYPE_SIZES[-1])
