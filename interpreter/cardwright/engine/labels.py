"""What is on offer to a chooser: which cards it can tell apart, and by what labels."""

from collections.abc import Sequence
from typing import Any

from cardwright.engine import cards, chance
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


def alike(s: Position, seat: int, offered: Sequence[int]) -> tuple[list[list[int]], Labels]:
    """The cards in groups that the seat cannot tell apart, in an order that gives nothing away."""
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
        twins = by_face[face]
        if len(twins) == 1 or _are_plainly_alike(s, twins):
            groups.append(twins)
        else:
            groups += _tell_twins_apart(s, twins, labels)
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


def distinct(s: Position, seat: int, offered: Sequence[int]) -> tuple[list[int], Labels]:
    groups, labels = alike(s, seat, offered)
    return [group[0] for group in groups], labels


def each_once(items: Sequence[Any], kind: Type) -> list[Any]:
    """What is on offer, without repeats or `nothing`."""
    keeps_blank = kind in (NUMBER, TRUTH)
    return [item for item in dict.fromkeys(items) if item or keeps_blank]


def _are_plainly_alike(s: Position, twins: list[int]) -> bool:
    first, at, slots = twins[0], s.at, s.slots
    for card in twins:
        if at[card] != at[first]:
            return False
        for variable in s.layout.card_variables:
            if slots[variable.slot + card] != slots[variable.slot + first]:
                return False
    return not s.hosts or {*s.hosts, *s.hosts.values()}.isdisjoint(twins)


def _tell_twins_apart(s: Position, twins: list[int], labels: Labels) -> list[list[int]]:
    by_looks: dict[tuple[str, ...], list[int]] = {}
    for card in twins:
        by_looks.setdefault(_looks(s, card), []).append(card)
    order = sorted(by_looks)
    if len(order) > 1:
        telling = [len(set(details)) > 1 for details in zip(*order, strict=True)]
        for looks in order:
            details = "; ".join(d for d, tells in zip(looks, telling, strict=True) if tells and d)
            name = s.layout.names[twins[0]]
            labels |= dict.fromkeys(by_looks[looks], Label(f"{name} ({details or 'plain'})"))
    return [by_looks[looks] for looks in order]


def _looks(s: Position, card: int) -> tuple[str, ...]:
    layout, names = s.layout, s.layout.names
    carried = ", ".join(sorted(names[other] for other in cards.attached(s, card)))
    return (
        layout.zones[s.at[card]].label,
        f"on {names[s.hosts[card]]}" if card in s.hosts else "",
        carried and f"with {carried}",
        *(f"{v.name} {layout.show(v.type, s.slots[v.slot + card])}" for v in layout.card_variables),
    )
