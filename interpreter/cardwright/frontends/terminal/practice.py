"""The commands that `--practice` adds: reading a gift, and showing which rules fired."""

import re
from pathlib import PurePath

from cardwright.engine.code import Mark, MarkKind
from cardwright.engine.layout import Face, Zone
from cardwright.engine.observation import Table
from cardwright.present.lookups import face_called, zones_called
from cardwright.present.shorthand import nearest
from cardwright.present.styled_text import FAINT, STRONG, StyledLine, clipped, styled
from cardwright.session.declined import Declined
from cardwright.session.saves.record import described
from cardwright.session.session import Session


def read_gift(table: Table, text: str) -> tuple[Face, Zone | int]:
    """Reads `CARD`, `CARD to SEAT` or `CARD to ZONE`."""
    name, place = text, ""
    split = re.fullmatch(r"(.+) to (.+)", text, re.I)
    if split and not nearest(text, table.layout.names[1:]):
        name, place = split.groups()
    face = face_called(table.layout, name)
    if not place:
        return face, table.seat
    if numbered := re.fullmatch(r"(?:seat *)?([0-9]{1,9})", place, re.I):
        return face, int(numbered[1])
    first, *others = (each.zone for each in zones_called(table, place))
    if others:
        raise Declined(f"Say which {first.name}, such as {first.label}.")
    return face, first


def why_rows(session: Session, refused: str | None, width: int) -> list[StyledLine]:
    """The lines carried out since a person last moved, or the one that refused a move just now."""
    if refused is not None:
        if ban := session.refusing_line(refused):
            return _section("The move was refused here", [ban], width)
        return [styled("No rule refused the move: it is not among those on offer.")]
    rows: list[StyledLine] = []
    for step, marks in session.lines_run():
        title = described(step)
        # An action's heading is marked for the rule that asked, and says no more than the move.
        fired = [
            m
            for m in marks
            if m.kind is not MarkKind.TEST and not m.span.line_text.startswith("action")
        ]
        rows += _section(title[0].upper() + title[1:], fired, width)
    return rows


def _section(title: str, marks: list[Mark], width: int) -> list[StyledLine]:
    rows = [styled(title, STRONG)]
    rule = None
    for mark in {(m.span.source, m.span.line, m.kind): m for m in marks}.values():
        if mark.rule != rule:
            rule = mark.rule
            rows.append(styled(f"  {rule}", "fg:ansicyan"))
        place = styled(f"    {PurePath(mark.span.source.name).name}:{mark.span.line}  ", FAINT)
        stops = styled("refuses: ", "fg:ansired") if mark.kind == MarkKind.REFUSAL else []
        rows.append(clipped(place + stops + styled(mark.span.line_text.strip()), width))
    return rows if marks else [*rows, styled("  No rule fired.", FAINT)]
