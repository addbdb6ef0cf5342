"""Observations as the JSON-ready data of the public API, and their values as words."""

from typing import Any

from cardwright.engine.layout import Layout
from cardwright.engine.narration import LineKind, narrate
from cardwright.engine.observation import Observation, SeenCard, Table, Value
from cardwright.engine.values import Type

_KINDS = {kind: str(kind) for kind in LineKind}


def view(seen: Observation, with_log: bool) -> dict[str, Any]:
    table, question, result = seen.table, seen.question, seen.table.result
    lines = [
        {"kind": _KINDS[kind], "seat": seat, "text": text}
        for kind, seat, text in narrate(seen.events)
    ]
    return {
        "seat": table.seat or None,
        "turn": table.turn,
        "active": table.active,
        "deciding": table.deciding or None,
        "prompt": question.prompt if question else None,
        "moves": [move.text for move in question.moves] if question else [],
        "zones": zones(table),
        "variables": variables(table),
        "card_variables": card_variables(table),
        **({} if table.layout.clue_slot is None else {"clues": clues(table)}),
        "scores": {str(seat): score for seat, score in seen.scores.items()},
        **({"log": lines} if with_log else {}),
        "result": result
        and {
            "winners": [*result.winners],
            "scores": {str(seat): score for seat, score in result.scores.items()},
        },
    }


def zones(table: Table) -> dict[str, list[str | None]]:
    return {
        each.zone.label: [listed(card) if card.face else None for card in each.cards]
        for each in table.zones
    }


def listed(card: SeenCard) -> str:
    """As views, saves and snapshots list it."""
    return f"{card.name} on {card.host.name}" if card.host else card.name


def variables(table: Table) -> dict[str, Any]:
    return {x.label: as_data(table.layout, x.variable.type, x.value) for x in table.variables}


def card_variables(table: Table) -> list[dict[str, Any]]:
    return [
        {
            "zone": each.zone.label,
            "index": index,
            "card": card.name,
            "values": {v.name: as_data(table.layout, v.type, x) for v, x in card.variables},
        }
        for each in (table.zones if table.layout.card_variables else ())
        for index, card in enumerate(each.cards)
        if card.variables
    ]


def clues(table: Table) -> list[dict[str, Any]]:
    return [
        {"zone": each.zone.label, "index": index, "clues": [clue.text for clue in card.clues]}
        for each in table.zones
        for index, card in enumerate(each.cards)
        if card.clues
    ]


def as_data(layout: Layout, kind: Type, value: Value) -> Any:
    if isinstance(value, tuple):
        return [as_data(layout, kind.item, item) for item in value]
    return value.name if isinstance(value, SeenCard) else layout.as_data(kind, value)


def in_words(layout: Layout, kind: Type, value: Value) -> str:
    if isinstance(value, tuple):
        return ", ".join(in_words(layout, kind.item, item) for item in value) or "nothing"
    return value.name if isinstance(value, SeenCard) else layout.show(kind, value)
