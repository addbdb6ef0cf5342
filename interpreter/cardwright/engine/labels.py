"""What is on offer to a chooser: which cards it can tell apart, and by what labels."""

from collections.abc import Sequence
from typing import Any

from cardwright.engine import chance, twins
from cardwright.engine.moves import Label, Labels, Move, picks_in
from cardwright.engine.position import Position
from cardwright.engine.values import CARD, NUMBER, TRUTH, Type


def settle(s: Position, move: Move) -> list[Any]:
    """The move's values, with chance deciding what each blind pick from an unordered zone is."""
    values = []
    for pick, items, labels in picks_in(move):
        taken: list[Any] = []
        for item in items:
            pool = [c for c in labels[item].pool if c not in taken] if item in labels else []
            taken.append(chance.pick(s, pool, CARD, *move._option.luck) if pool else item)
        values.append(taken if pick.type.depth else taken[0])
    return values


def alike(
    s: Position, seat: int, offered: Sequence[int], *earlier: Any
) -> tuple[list[list[int]], Labels]:
    """The cards in groups that the seat cannot tell apart, in an order that gives nothing away.
    `earlier` is the cards that the same move has picked so far."""
    layout, bit = s.layout, 1 << seat
    face_of, known, at = layout.face_of, s.known, s.at
    by_face: dict[int, list[int]] = {}
    unseen: dict[int, list[int]] = {}
    for card in dict.fromkeys(offered):
        if known[card] & bit:
            by_face.setdefault(face_of[card], []).append(card)
        elif card:
            unseen.setdefault(at[card], []).append(card)
    groups: list[list[int]] = []
    labels: Labels = {}
    for face in sorted(by_face):
        copies = by_face[face]
        if not face:
            # These stand for seats.
            groups += [[card] for card in sorted(copies)]
            labels |= {card: Label(layout.names[card], False) for card in copies}
        elif len(copies) == 1:
            groups.append(copies)
        else:
            groups += twins.told_apart(s, seat, copies, earlier, labels)
    for zone in sorted(unseen):
        described, pool = layout.zones[zone], tuple(unseen[zone])
        if not described.pile:
            groups.append([*pool])
            labels |= dict.fromkeys(pool, Label(f"a card from {described.label}", False, pool))
            continue
        wanted = set(pool)
        for place, card in enumerate(reversed(s.zones[zone]), 1):
            if card in wanted:
                groups.append([card])
                labels[card] = Label(f"{described.label} #{place}", False)
    return groups, labels


def distinct(
    s: Position, seat: int, offered: Sequence[int], *earlier: Any
) -> tuple[list[int], Labels]:
    groups, labels = alike(s, seat, offered, *earlier)
    return [group[0] for group in groups], labels


def each_once(items: Sequence[Any], kind: Type) -> list[Any]:
    """What is on offer, without repeats or `nothing`."""
    keeps_blank = kind in (NUMBER, TRUTH)
    return [item for item in dict.fromkeys(items) if item or keeps_blank]
