"""What `--practice` adds: giving oneself a card, and asking which rules fired."""

import re
from contextlib import suppress
from pathlib import PurePath

from cardwright.engine.code import Mark
from cardwright.engine.layout import Zone
from cardwright.engine.signals import IllegalMove
from cardwright.engine.state import State, position_of
from cardwright.present.lookups import Declined, face_called, places_called
from cardwright.present.shorthand import nearest
from cardwright.present.sight import Sight
from cardwright.present.styled_text import FAINT, STRONG, StyledLine, clipped, styled
from cardwright.session.saves.format import Gift
from cardwright.session.saves.record import Record, after, described


def gift(state: State, sight: Sight, text: str) -> Gift:
    """Reads `CARD`, `CARD to SEAT` or `CARD to ZONE`."""
    s = position_of(state)
    layout = s.layout
    name, place = text, ""
    if (split := re.fullmatch(r"(.+) to (.+)", text, re.I)) and not nearest(text, layout.names[1:]):
        name, place = split.groups()
    face, target = face_called(layout, name), _target(state, sight, place)
    sources = [layout.zones[s.at[card]] for card in face.cards if s.at[card]]
    if not sources:
        raise Declined(f"{face.name} is in no zone, so it is not in this game.")
    if not (others := [zone for zone in sources if zone != target]):
        raise Declined(f"{target.label} has every {face.name} already.")
    # The copy that is least missed: from a face-down pile if it can be, and last from a player.
    source = min(others, key=lambda z: (bool(z.owner), bool(layout.sees[layout.zones.index(z)])))
    return Gift(face.name, source.label, target.label)


def _target(state: State, sight: Sight, place: str) -> Zone:
    layout = sight.layout
    numbered = re.fullmatch(r"(?:seat *)?([0-9]{1,9})", place, re.I)
    if place and not numbered:
        places = places_called(sight, place)
        if places[1:]:
            raise Declined(f"Say which {places[0].zone.name}, such as {places[0].zone.label}.")
        return places[0].zone
    seat = int(numbered[1]) if numbered else sight.viewer
    if not seat or seat > layout.seats:
        raise Declined(f"The seats are 1 to {layout.seats}.")
    # The interpreter knows no zone by name. A hand is the one that its owner sees and others don't.
    own = [
        (
            (not sees >> seat & 1, sees == layout.everyone, zone.pile, zone.name in _lent(state)),
            zone,
        )
        for zone, sees in zip(layout.zones, layout.sees, strict=True)
        if zone.owner == seat
    ]
    if not own:
        raise Declined('No zone belongs to a seat here, so say where: "give CARD to ZONE".')
    return min(own, key=lambda each: each[0])[1]


def _lent(state: State) -> set[str]:
    """The zones that are empty at every seat, and so are unlikely to be hands."""
    s = position_of(state)
    used = {zone.name for zone, cards in zip(s.layout.zones, s.zones, strict=True) if cards}
    return {zone.name for zone in s.layout.zones} - used


def why_rows(record: Record, since: int, refused: str | None, width: int) -> list[StyledLine]:
    """The lines carried out from step `since` on, or the one that refused a move just now.

    The steps are played again under watch, so the game must have been compiled as traced.
    """
    marks: list[Mark] = []
    if refused is not None:
        with suppress(IllegalMove):
            after(record.state, refused, watch=marks.append)
        if bans := [mark for mark in marks if mark.kind == "refusal"]:
            return _section("The move was refused here", bans[-1:], width)
        return [styled("No rule refused the move: it is not among those on offer.")]
    rows: list[StyledLine] = []
    state = record.state_after(max(since - 1, 0))
    for step in record.steps[since:]:
        marks.clear()
        if step.deed is None:
            record.set_up(step.chance, marks.append)
        else:
            state = after(state, step.deed, step.chance, marks.append)
        title = described(step)
        # An action's heading is marked for the rule that asked, and says no more than the move.
        fired = [m for m in marks if m.kind != "test" and not m.span.line_text.startswith("action")]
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
        stops = styled("refuses: ", "fg:ansired") if mark.kind == "refusal" else []
        rows.append(clipped(place + stops + styled(mark.span.line_text.strip()), width))
    return rows if marks else [*rows, styled("  No rule fired.", FAINT)]
