"""The commands that only show something: `help`, `card`, `look` and `why NAME`."""

from collections.abc import Sequence
from pathlib import PurePath

from cardwright.engine.layout import Face, Layout
from cardwright.engine.observation import (
    Observation,
    SeenMove,
    SeenZone,
    Table,
)
from cardwright.present.arrangement import as_it_comes
from cardwright.present.changes import Account, accounts
from cardwright.present.palette import Palette
from cardwright.present.shorthand import nearest
from cardwright.present.styled_text import FAINT, STRONG, StyledLine, hanging, paragraph, styled
from cardwright.present.table import table_rows, zone_rows
from cardwright.present.wording import Wording, spoken
from cardwright.session.declined import Declined
from cardwright.text import fold, listing, suggestion

_GUTTER = 20
_HOW_TO_MOVE = (
    "To move, type a number from the list, or the move itself. The first letters of each word "
    "will do, in any letter case, and Tab completes."
)


def help_rows(moves: Sequence[SeenMove], commands: dict[str, str], width: int) -> list[StyledLine]:
    actions = {move.verb: move.description for move in moves if move.description}
    rows = paragraph(_HOW_TO_MOVE, width)
    for title, entries in (("You can now", actions), ("Commands", commands)):
        rows += [styled(title, STRONG)] if entries else []
        for word, text in entries.items():
            rows += hanging(styled(f"  {word}"), _GUTTER, paragraph(text, width - _GUTTER))
    return rows


def card_rows(seen: Observation, palette: Palette, name: str, width: int) -> list[StyledLine]:
    layout = seen.table.layout
    face = face_called(layout, name)
    copies = f", {face.copies} copies" if face.copies > 1 else ""
    fields = "; ".join(
        f"{spoken(field)}: {layout.show(layout.fields[field], value)}"
        for field, value in face.values.items()
        if field not in layout.looks.hidden_fields
    )
    title = styled(face.name, f"{STRONG} {palette.style(layout, face)}") + styled(
        f" ({face.kind}{copies})"
    )
    note = paragraph(face.note and f"Note: {face.note}", width, FAINT)
    printed = [title, *paragraph(fields, width), *paragraph(face.text, width), *note]
    return printed + _account_rows([x for x in _accounts(seen) if x.name == face.name], width)


def change_rows(seen: Observation, name: str, width: int) -> list[StyledLine]:
    """What has changed a card, or a variable of the seats."""
    found, layout = _accounts(seen), seen.table.layout
    changed = [*dict.fromkeys(account.name for account in found)]
    if nearest(spoken(name), changed):
        wanted = _one_of(spoken(name), changed, "card")
        return _account_rows([account for account in found if account.name == wanted], width)
    known = {x.name for x in layout.faces if x.cards} | {spoken(x.name) for x in layout.variables}
    wanted = _one_of(spoken(name), sorted(known), "card or variable")
    return paragraph(f"Nothing that you can see changes {wanted}.", width)


def _accounts(seen: Observation) -> list[Account]:
    return accounts(seen.table, Wording(seen.table.layout, seen.table.seat))


def _account_rows(found: Sequence[Account], width: int) -> list[StyledLine]:
    rows = []
    for account in found:
        rows += paragraph(account.title, width, STRONG)
        for text, span in account.reasons:
            place = f"  {PurePath(span.source.name).name}:{span.line}" if span else ""
            rows.append(styled(f"  {text}") + styled(place, FAINT))
    return rows


def look_rows(seen: Observation, palette: Palette, name: str, width: int) -> list[StyledLine]:
    """A zone that the table leaves out can still be asked for by name."""
    if not name:
        return table_rows(seen, palette, width)
    places, wording = zones_called(seen.table, name), Wording(seen.table.layout, seen.table.seat)
    on_table = {place.zone: place for place in seen.display.zones}
    laid = (on_table.get(place.zone) or as_it_comes(place) for place in places)
    rows = [row for place in laid for row in zone_rows(place, wording, palette, width)]
    return rows + paragraph(places[0].zone.text, width, FAINT)


def face_called(layout: Layout, name: str) -> Face:
    faces = {face.name: face for face in layout.faces[1:] if face.cards}
    if not name:
        raise Declined(
            f"Say which card, such as {next(iter(faces))}." if faces else "Say which card."
        )
    return faces[_one_of(name, [*faces], "card")]


def zones_called(table: Table, name: str) -> list[SeenZone]:
    """A zone's name alone stands for the viewer's own, and otherwise for all of that name."""
    zones = [place.zone for place in table.zones]
    names = [*dict.fromkeys(zone.name for zone in zones)]
    spelt = {spoken(each): each for each in (*names, *(zone.label for zone in zones))}
    wanted = spoken(name)
    known = [*map(spoken, names)] if nearest(wanted, map(spoken, names)) else [*spelt]
    found = spelt[_one_of(wanted, known, "zone", f"the zones are {listing(names, most=30)}")]
    places = [place for place in table.zones if found in (place.zone.name, place.zone.label)]
    return [place for place in places if place.zone.owner == table.seat != 0] or places


def _one_of(name: str, known: list[str], kind: str, otherwise: str = "") -> str:
    found = nearest(name, known)
    if len(found) > 1 and name not in found:
        raise Declined(f"Which {kind}: {listing(found, 'or')}?")
    if not found:
        hint = suggestion(fold(name), known) or otherwise
        fault = "; ".join(filter(None, (f'There is no {kind} called "{name[:60]}"', hint)))
        raise Declined(fault if fault.endswith("?") else f"{fault}.")
    return name if name in found else found[0]
