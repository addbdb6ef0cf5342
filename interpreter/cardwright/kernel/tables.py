"""A game's layout, as the fields of the runtime's `Game`."""

from collections.abc import Sequence
from typing import Any

from cardwright.engine import clues
from cardwright.engine.abilities import Role
from cardwright.engine.code import Code
from cardwright.engine.layout import Layout, Per, Variable
from cardwright.engine.sight import UNSEEN
from cardwright.engine.values import Kind
from cardwright.kernel.runtime.position import NO_SLOT


def tables_of(layout: Layout, code: Code) -> dict[str, Any]:
    zones, cards = layout.zones, range(len(layout.names))
    twins = [layout.faces[face].cards for face in layout.face_of]
    return {
        "seats": layout.seats,
        "everyone": layout.everyone,
        "has_twins": layout.has_twins,
        "face_of": layout.face_of,
        "first_twin": [each.start for each in twins],
        "past_twins": [each.stop for each in twins],
        "name_rank": _ranks(layout.names),
        "live_in": [_by_zone(layout, layout.listeners.get(card)) for card in cards],
        "listeners": sorted(layout.listeners),
        "sees": layout.sees,
        "owner": [zone.owner for zone in zones],
        "is_pile": [zone.pile for zone in zones],
        "shows_top": [zone.top_shown for zone in zones],
        "is_loose": layout.loose,
        "care_leaving": layout.care_leaving,
        "care_entering": layout.care_entering,
        "label_rank": _ranks([zone.label for zone in zones]),
        "zone_name": _ranks([zone.name for zone in zones]),
        "top_piles": layout.top_piles,
        "card_variables": [
            (each.slot, each.initial, each.type, _ranks(_words_for(layout, each)))
            for each in layout.card_variables
        ],
        "open_card_slots": [
            (slot, owner if variable.per is Per.CARD else 0)
            for variable, owner, slot in layout.open_card_slots
        ],
        "secret_slots": [*layout.slot_sees.items()],
        "open_slots": [
            variable.slot + owner
            for variable in layout.variables
            if variable.per is not Per.CARD and variable.type.kind != Kind.CARD
            for owner in layout.owners_of(variable)
            if variable.slot + owner not in layout.slot_sees
        ],
        "group_luck": sorted(code.group_luck),
        "lowest_wins": layout.goal.lowest_wins,
        "wins_together": layout.goal.together,
        **_for_abilities(layout),
        **_for_clues(layout),
    }


def _by_zone(layout: Layout, live: frozenset[int] | None) -> list[bool]:
    return [] if live is None else [zone.number in live for zone in layout.zones]


def _for_abilities(layout: Layout) -> dict[str, Any]:
    known, faces = layout.abilities, layout.faces
    slots = {
        "clock_slot": known.clock,
        "ages_slot": known.ages,
        "shown_slot": known.shown,
        "acting_slot": known.acting,
        "owners_slot": known.first_owners,
        "lasting_slot": known.lasting,
    }
    lines = ["used" if x.role is Role.USED else x.rule.replace("_", " ") for x in known.lines]
    copies = [f"as {face.name}" for face in faces]
    owners = [f"from seat {seat}" for seat in range(layout.seats + 1)]
    words = [*lines, *copies, *owners]
    rank = dict(zip(words, _ranks(words), strict=True))
    return {name: NO_SLOT if slot is None else slot for name, slot in slots.items()} | {
        "ledgers": known.ledgers,
        "lines": [
            (line.role is Role.COPY, line.role is Role.SILENCE, line.needs, rank[mark])
            for line, mark in zip(known.lines, lines, strict=True)
        ],
        "cards_of": [face.cards for face in faces],
        "copy_live_in": [_by_zone(layout, known.live_zones.get(face.number)) for face in faces],
        "copy_marks": [rank[mark] for mark in copies],
        "owner_marks": [rank[mark] for mark in owners],
        "card_slots": [
            variable.slot + owner
            for variable in layout.variables
            if variable.type.kind == Kind.CARD and variable.type.depth < 2
            for owner in layout.owners_of(variable)
        ],
    }


def _for_clues(layout: Layout) -> dict[str, Any]:
    if layout.clue_slot is None:
        return {}
    names = sorted({"type", *layout.fields})
    values = [
        [clues._printed(layout, face.number, name) for face in layout.faces] for name in names
    ]
    facts = {
        clues.Fact(name, value, holds)
        for name, printed in zip(names, values, strict=True)
        for value in printed
        for holds in (False, True)
    }
    return {
        "has_clues": True,
        "clue_slot": layout.clue_slot,
        "field_names": names,
        "field_values": values,
        "facts_by_words": sorted(
            facts, key=lambda fact: (clues.in_words(layout, fact), repr(fact))
        ),
    }


def _ranks(words: Sequence[str]) -> list[int]:
    """From 1 up."""
    ranks = {word: rank for rank, word in enumerate(sorted({*words}), 1)}
    return [ranks[word] for word in words]


def _words_for(layout: Layout, variable: Variable) -> list[str]:
    """For each value that it can have, if they are few. A card that is not known comes last."""
    kind = variable.type.item
    counts = {
        Kind.TRUTH: 2,
        Kind.SEAT: layout.seats + 1,
        Kind.ENUM: len(layout.enums.get(kind.name, ())) + 1,
        Kind.CARD: len(layout.names),
        Kind.NAME: len(layout.faces),
        Kind.TYPE: len(layout.kinds),
        Kind.ZONE: len(layout.zones),
    }
    words = [layout.show(kind, value) for value in range(counts.get(kind.kind, 0))]
    return [*words, UNSEEN.name] if kind.kind == Kind.CARD else words
