"""Telling copies of one card apart: by how they look, and by what points at them."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from cardwright.engine import cards, changed_cards, clues, log
from cardwright.engine.code import stack_of
from cardwright.engine.layout import Per, Variable
from cardwright.engine.moves import Label, Labels, picked_cards
from cardwright.engine.position import Position
from cardwright.engine.sight import glimpse

#: What points at a card: something to know it by, and the words for it.
_Pointer = tuple[Hashable, str]
_ONLOOKER = 0


def told_apart(
    s: Position, seat: int, twins: list[int], earlier: Sequence[Any], labels: Labels
) -> list[list[int]]:
    """The twins in groups that are alike to the seat. `earlier` is what this move has picked so
    far. Where there are several groups, this adds their labels."""
    if not _are_plainly_alike(s, twins):
        by_looks = _by_looks(s, twins)
    elif _may_be_pointed_at(s, twins, earlier):
        by_looks = {"": twins}
    else:
        return [twins]
    name, groups = s.layout.names[twins[0]], []
    for looks, alike in by_looks.items():
        for words, group in _by_pointers(s, seat, alike, earlier).items():
            groups.append(group)
            if details := "; ".join(filter(None, (looks, words))):
                labels |= dict.fromkeys(group, Label(f"{name} ({details})"))
    return groups


def look_alike(s: Position, card: int, other: int) -> bool:
    return s.layout.face_of[card] == s.layout.face_of[other] and _looks(s, card) == _looks(s, other)


def _are_plainly_alike(s: Position, twins: list[int]) -> bool:
    first, at, slots = twins[0], s.at, s.slots
    if _may_be_marked(s) and len({changed_cards.marks_on(s, card) for card in twins}) > 1:
        return False
    if s.layout.clue_slot is not None:
        return False
    for card in twins:
        if at[card] != at[first]:
            return False
        for variable in s.layout.card_variables:
            if slots[variable.slot + card] != slots[variable.slot + first]:
                return False
    return not s.hosts or {*s.hosts, *s.hosts.values()}.isdisjoint(twins)


def _may_be_marked(s: Position) -> bool:
    known = s.layout.abilities
    return known.first_owners is not None or (known.lasting is not None and s.slots[known.lasting])


def _may_be_pointed_at(s: Position, twins: list[int], earlier: Sequence[Any]) -> bool:
    """A quick test that spares most twins the search for what points at them."""
    held, blocks, frame = [*earlier], s.code.blocks, s.frame
    for _, _, slot in s.layout.open_card_slots:
        held.append(s.slots[slot])
    while frame:
        if block := blocks.get(frame[0]):
            for place in block.card_places:
                held.append(frame[place])
        frame = frame[1]
    for value in held:
        if value in twins if type(value) is int else not {*twins}.isdisjoint(_cards_in(value)):
            return True
    return False


def _by_looks(s: Position, twins: list[int]) -> dict[str, list[int]]:
    """Each group is known by those of its looks in which the groups differ."""
    by_looks: dict[tuple[str, ...], list[int]] = {}
    for card in twins:
        by_looks.setdefault(_looks(s, card), []).append(card)
    if len(by_looks) == 1:
        return {"": twins}
    telling = [len(set(details)) > 1 for details in zip(*by_looks, strict=True)]

    def words(looks: tuple[str, ...]) -> str:
        details = (detail for detail, tells in zip(looks, telling, strict=True) if tells and detail)
        return "; ".join(details) or "plain"

    return {words(looks): by_looks[looks] for looks in sorted(by_looks)}


def _looks(s: Position, card: int) -> tuple[str, ...]:
    layout, names, has_clues = s.layout, s.layout.names, s.layout.clue_slot is not None
    carried = ", ".join(sorted(names[other] for other in cards.attached(s, card)))
    return (
        layout.zones[s.at[card]].label,
        f"on {names[s.hosts[card]]}" if card in s.hosts else "",
        carried and f"with {carried}",
        ", ".join(clue.text for clue in clues.clues_on(s, card, s.seat)) if has_clues else "",
        changed_cards.marks_on(s, card) if _may_be_marked(s) else "",
        *(f"{v.name} {_shown(s, v, card)}" for v in layout.card_variables),
    )


def _shown(s: Position, variable: Variable, card: int) -> str:
    """Everybody may read a label, so it names only the cards that everybody knows."""
    value = s.slots[variable.slot + card]
    if value and not s.as_released:
        return glimpse(s, _ONLOOKER, variable.type, value)
    return s.layout.show(variable.type, value)


def _by_pointers(
    s: Position, seat: int, alike: list[int], earlier: Sequence[Any]
) -> dict[str, list[int]]:
    """The first card's group needs no words, so a bare name always means the first card."""
    if len(alike) == 1 or s.as_released or not s.layout.sees[s.at[alike[0]]] >> seat & 1:
        return {"": alike}
    pointers: dict[int, list[_Pointer]] = {card: [] for card in alike}
    for card, pointer in (*_in_variables(s), *_in_picks(s, alike, earlier)):
        if card in pointers:
            pointers[card].append(pointer)
    groups: dict[tuple[_Pointer, ...], list[int]] = {}
    for card in alike:
        groups.setdefault(tuple(pointers[card]), []).append(card)
    named, times = dict[str, list[int]](), Counter[str]()
    for found, group in groups.items():
        words = "; ".join(dict.fromkeys(words for _, words in found)) or "another"
        words = words if named else ""
        times[words] += 1
        named[words if times[words] == 1 else f"{words} {times[words]}"] = group
    return named


def _in_variables(s: Position) -> Iterator[tuple[int, _Pointer]]:
    """The cards that open variables hold. A secret one would give itself away in the label."""
    layout = s.layout
    for variable, owner, slot in layout.open_card_slots:
        if not (value := s.slots[slot]):
            continue
        words = variable.name.replace("_", " ")
        if variable.per is Per.PLAYER:
            words += f" of seat {owner}"
        elif variable.per is Per.CARD:
            if s.known[owner] != layout.everyone:
                continue
            words += f" of {layout.names[owner]}"
        yield from ((card, (slot, words)) for card in _cards_in(value))


def _in_picks(
    s: Position, alike: list[int], earlier: Sequence[Any]
) -> Iterator[tuple[int, _Pointer]]:
    """The cards that this move has picked, and those that a rule under way had picked."""
    for place, value in enumerate(earlier):
        yield from ((card, (("pick", place), "picked")) for card in _cards_in(value))
    in_use = {
        card
        for frame in stack_of(s.frame)
        if (block := s.code.blocks.get(frame[0]))
        for place in block.card_places
        for card in _cards_in(frame[place])
    }.intersection(alike)
    entry = s.log
    while in_use and entry and entry[1] != log.TURN:
        if entry[1] == log.PLAYED and not entry[3]._option.secret:
            picked = {card for card, label in picked_cards(entry[3]) if label.named} & in_use
            yield from ((card, (id(entry), "picked")) for card in picked)
            in_use -= picked
        elif entry[1] == log.MOVED:
            in_use.difference_update(entry[3:])
        entry = entry[0]


def _cards_in(value: Any) -> Iterator[int]:
    if isinstance(value, int):
        yield value
    else:
        for item in value:
            yield from _cards_in(item)
