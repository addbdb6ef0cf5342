"""A run for other programs: its figures as JSON, and its games as CSV."""

import json
from collections.abc import Sequence
from typing import Any

from attrs import asdict
from attrs.filters import exclude

from cardwright.text import printable
from cardwright.tools.balance.figures import Summary
from cardwright.tools.balance.findings import findings
from cardwright.tools.balance.games import GameRecord, Job


def as_json(summary: Summary) -> str:
    whole = asdict(summary, value_serializer=_rounded)
    baseline, comparisons = whole.pop("baseline"), whole.pop("comparisons")
    found = [asdict(each, filter=exclude("weight")) for each in findings(summary)]
    return json.dumps(whole | baseline | {"comparisons": comparisons, "findings": found}, indent=2)


def csv_header(job: Job) -> list[str]:
    seats = range(1, len(job.bots) + 1)
    by_seat = [f"{column}_{seat}" for column in ("bot", "won", "score") for seat in seats]
    decks = [f"deck_{seat}" for seat in seats] if job.versions[0].pairings else []
    return ["seed", "version", "status", "turns", "moves", "first", *by_seat, *decks]


def csv_rows(job: Job, records: Sequence[GameRecord]) -> list[list[object]]:
    seats = range(1, len(job.bots) + 1)
    return [
        [
            *(record.seed, _cell(version.name), record.status, record.turns, record.moves),
            record.order[0] if record.order else "",
            *map(_cell, record.bots),
            *(int(seat in record.winners) for seat in seats),
            *(record.scores or [""] * len(seats)),
            *(map(_cell, record.decks or [""] * len(seats)) if version.pairings else ()),
        ]
        for version, record in zip(job.versions, records, strict=True)
    ]


def _cell(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return "'" * text.lstrip().startswith(("=", "+", "-", "@")) + printable(text)


def _rounded(owner: object, field: object, value: Any) -> Any:
    return round(value, 6) if isinstance(value, float) else value
