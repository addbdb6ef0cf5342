"""What has happened, as lines for the log and as beats that a page plays one after another."""

from collections.abc import Iterator, Sequence

from cardwright.engine.narration import LineKind
from cardwright.engine.observation import (
    CardsMoved,
    Event,
    MoveMade,
    Observation,
    Pause,
    Shuffled,
    Table,
)
from cardwright.frontends.web.message import Json
from cardwright.frontends.web.painter import Painter
from cardwright.frontends.web.table_view import table_view
from cardwright.present import housekeeping
from cardwright.present.news import news


def log_view(seen: Observation, painter: Painter, in_full: bool = False) -> list[Json]:
    return _lines(seen.table, seen.events, painter, in_full)


def beats_view(seen: Observation, painter: Painter) -> Iterator[Json]:
    """A beat has its lines, the cards that travel, and perhaps a table to stop and look at. One
    ends at each pause, and before each move."""
    events, start = seen.events, 0
    moves = [place for place, event in enumerate(events) if isinstance(event, MoveMade)]
    ends: list[tuple[int, Pause | None]] = [(len(x.seen.events), x) for x in seen.pauses]
    ends += [(place, None) for place in (*moves, len(events))]
    for end, pause in sorted(ends, key=lambda each: each[0]):
        if pause or end > start:
            lines = _lines(seen.table, events[:end], painter, read=start)
            beat: Json = {"lines": lines, "flights": [*_flights(events[start:end], painter)]}
            if pause:
                text = painter.with_names(pause.text)
                beat["pause"] = {"text": text, "table": table_view(pause.seen, painter)}
            yield beat
        start = end


def _lines(
    table: Table, events: Sequence[Event], painter: Painter, in_full: bool = False, read: int = 0
) -> list[Json]:
    lines = []
    for line in news(table, events, painter.names, in_full, read):
        has_the_rules_words = line.kind in (LineKind.SAY, LineKind.MOVE)
        text = (
            painter.with_names(line.text) if has_the_rules_words else painter.with_suits(line.text)
        )
        lines.append({"kind": line.kind, "seat": line.seat, "text": text})
        if line.kind is LineKind.MOVE:
            lead = f"{painter.wording.subject([line.seat])}: "
            lines[-1]["said"] = text.removeprefix(lead) if text.startswith(lead) else ""
    return lines


def _flights(events: Sequence[Event], painter: Painter) -> Iterator[Json]:
    for each in housekeeping.in_full(events):
        if isinstance(each, Shuffled):
            yield {"shuffled": each.zone.number}
        elif isinstance(each, CardsMoved) and each.source is not each.target:
            yield {
                "from": {"zone": each.source.number, "owner": each.source.owner},
                "to": {"zone": each.target.number, "owner": each.target.owner},
                "cards": [*map(painter.card, each.cards), *[{}] * each.unseen],
                "isSeen": painter.sees(each.target),
            }
