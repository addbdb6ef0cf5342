"""Moves, and the labels by which a chooser tells the things on offer apart."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, NoReturn

from attrs import define

from cardwright.engine import cards, chance
from cardwright.engine.code import Frame
from cardwright.engine.layout import Layout
from cardwright.engine.position import Position
from cardwright.engine.values import CARD, Type


class Label(NamedTuple):
    text: str
    #: False for a card that the chooser cannot see.
    named: bool = True
    #: For an unseen card in an unordered zone: the cards among which chance settles the pick.
    pool: tuple[int, ...] = ()


#: Labels for those cards of one pick whose name is not enough.
Labels = dict[int, Label]


class Pick(NamedTuple):
    """One `choose` of a move. A selection has a list type."""

    name: str
    #: What is typed before it.
    word: str
    type: Type
    #: Where the move runs the picked card's own action: the faces that have one.
    playable: frozenset[int] | None = None


@define(eq=False)
class Option:
    """One kind of answer to a decision: an action, a reaction, `yes`."""

    layout: Layout
    action: str
    #: The words that its moves start with.
    verb: str
    picks: tuple[Pick, ...]
    resume: Callable[[Position, Frame, Move], Frame | None]
    text: str = ""
    secret: bool = False
    #: The rule's name and slot under which a blind pick is recorded as chance.
    luck: tuple[str, int] = ("", 0)
    #: Typed after the picks. It is `...` when the rest is asked card by card.
    ending: str = ""


class Move:
    """A legal answer to a decision. `str(move)` is the text that a person types."""

    __slots__ = ("_labels", "_option", "_values")

    def __init__(
        self, option: Option, values: tuple[Any, ...], labels: tuple[Labels | None, ...] = ()
    ) -> None:
        self._option = option
        self._values = values
        self._labels = labels

    @property
    def action(self) -> str:
        return self._option.action

    @property
    def cards(self) -> tuple[str, ...]:
        """The names of the cards it picks, as far as the mover knows them."""
        names = self._option.layout.names
        return tuple(names[card] for card, label in picked_cards(self) if label.named)

    def __str__(self) -> str:
        return " ".join(phrases(self))

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __copy__(self) -> Move:
        return self

    def __deepcopy__(self, memo: object) -> Move:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Move cannot be pickled: send str(move), which play() takes too")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


def option_of(move: Move) -> Option:
    return move._option


def _picks(move: Move) -> Iterator[tuple[Pick, Sequence[Any], Labels]]:
    for place, pick in enumerate(move._option.picks):
        value = move._values[place]
        labels = move._labels[place] if move._labels else None
        yield pick, value if pick.type.depth else (value,), labels or {}


def label_of(layout: Layout, kind: Type, item: Any, labels: Labels | None) -> Label:
    return (labels and labels.get(item)) or Label(layout.show(kind, item))


def picked_cards(move: Move) -> Iterator[tuple[int, Label]]:
    for pick, items, labels in _picks(move):
        if pick.type.item == CARD:
            yield from ((c, label_of(move._option.layout, CARD, c, labels)) for c in items)


def phrases(move: Move, seen: Callable[[int], bool] | None = None) -> list[str]:
    """The move's text in its steps: the verb, then each pick with the word before it.

    With `seen`, the text is for another seat, and a card that fails it is not named.
    """
    option = move._option
    parts = [option.verb]
    for pick, items, labels in _picks(move):
        texts = []
        for item in items:
            label = label_of(option.layout, pick.type.item, item, labels)
            if seen and pick.type.item == CARD and label.named:
                # The mover's label would tell that they had a twin to choose.
                label = Label(option.layout.names[item] if seen(item) else "a card")
            texts.append(label.text)
        if seen:
            texts.sort(key=lambda text: (text == "a card", text))
        parts.append(f"{pick.word} {', '.join(texts) or 'nothing'}".lstrip())
    return [*parts, option.ending] if option.ending else parts


def settle(s: Position, move: Move) -> list[Any]:
    """The move's values, with chance deciding what each blind pick from an unordered zone is."""
    values = []
    for pick, items, labels in _picks(move):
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
    keeps_blank = kind.kind in ("number", "truth")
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
