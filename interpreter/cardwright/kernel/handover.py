"""Writes a position into the kernel's inbox: its cards, its frames in mid-rule, and its moves."""

from array import array
from collections.abc import Sequence
from typing import Any

from cardwright.engine import flow, groups, log
from cardwright.engine.code import Frame
from cardwright.engine.dealing import Unknowns
from cardwright.engine.moves import Move, picked_cards
from cardwright.engine.position import Position
from cardwright.engine.values import Kind
from cardwright.kernel.image import Image, flags_of
from cardwright.kernel.machine import Machine
from cardwright.kernel.refusals import Unsupported
from cardwright.kernel.subset import WORD

_ENGINE_BLOCKS = {
    flow.action_over: "action_over",
    flow._played_out: "played_out",
    groups.unless_cancelled: "unless_cancelled",
}
#: A handover starts the kernel's clock here, after the moves of this turn.
_CLOCK = 1 << 20


class Handover:
    def __init__(self, machine: Machine) -> None:
        self._game = machine.game
        self.image = Image(machine.inbox, self._other)

    def _other(self, value: Any) -> int:
        if isinstance(value, dict):
            # How far a `together` has drawn.
            return self.image.listed([value[slot] for slot in sorted(value)])
        if isinstance(value, tuple):
            return self.image.value([*value])
        raise Unsupported(type(value).__name__)

    def position(self, s: Position, touched: Sequence[int]) -> int:
        """As a snapshot."""
        image, symbols = self.image, self._game.symbols
        first = symbols.addresses["seat"]
        words = [0] * ((symbols.end_of_fields - first) // WORD)
        fields = {
            "seat": s.seat,
            "frame": self._frames(s.frame),
            "secrets": image.value([(who, x, flags_of(kind)) for who, x, kind, _ in s.secrets]),
            "clock": _CLOCK,
            "active": s.active,
            "turn": s.turn,
            "guests": image.listed([*s.hosts]),
            "hosts": image.listed([*s.hosts.values()]),
            "live_listeners": image.listed(s.live_listeners),
            "cancelled": s.cancelled,
        }
        for name, word in fields.items():
            words[(symbols.addresses[name] - first) // WORD] = word
        zones = [*map(image.listed, s.zones)]
        for part in (zones, s.at, image.values(s.slots), s.known, touched):
            words.append(len(part))
            words.extend(part)
        return image.listed(words)

    def _frames(self, top: Frame) -> int:
        stack, up = [], 0
        while top:
            stack.append(top)
            top = top[1]
        for function, _, *values in reversed(stack):
            if function is groups._end_of_mixing:
                continue
            number = self._game.numbers.get(function)
            number = number or self._game.symbols.blocks.get(_ENGINE_BLOCKS.get(function, ""))
            if not number:
                raise Unsupported(function.__name__)
            up = self.image.listed([number, up, *self.image.values(values)])
        return up

    def moves(self, s: Position, moves: Sequence[Move]) -> int:
        """Each as its option and its picks. A card that the mover does not know is left blank."""
        image, options, written = self.image, self._game.options, []
        for move in moves:
            option = move._option
            if option not in options:
                # It is a copy, for the picks that follow a selection.
                option = option.resume.args[0]._option  # type: ignore[attr-defined]
            values = move._values[: len(option.picks)]
            if any(move._labels) and not all(x.named for _, x in picked_cards(move)):
                values = tuple(
                    _as_known(s, value) if pick.type.kind == Kind.CARD else value
                    for pick, value in zip(option.picks, values, strict=True)
                )
            written.append(image.listed([options[option], *image.values(values)]))
        return image.listed(written)

    def places(self, dealt: Position, unknowns: Unknowns) -> list[int]:
        """For each place that the seat does not know: the card that the sample has there, that
        card's stand-in, the stand-ins that could be there, and its share of each blend."""
        assert dealt.log
        renamed, image = dealt.log[4], self.image
        stand_in_of = dict(zip(unknowns.real.values(), unknowns.real, strict=True))
        cards = [renamed[place] for place in unknowns.places]
        stand_ins, size = [stand_in_of[card] for card in cards], (len(renamed) // 64 + 1) * WORD
        masks = {*unknowns.could}.union(*(masks for _, masks in unknowns.blends))
        sets = {mask: image.listed(array("q", mask.to_bytes(size, "little"))) for mask in masks}
        shares = []
        for places, blended in unknowns.blends:
            by_place = [0] * len(cards)
            for place, mask in zip(places, blended, strict=True):
                by_place[place] = sets[mask]
            shares.append(image.listed(by_place))
        return [*map(image.listed, (cards, stand_ins, [sets[x] for x in unknowns.could], shares))]


def _as_known(s: Position, value: Any) -> Any:
    if isinstance(value, int):
        return value if s.known[value] >> s.seat & 1 else 0
    return [_as_known(s, item) for item in value]


def touched_in(s: Position, viewers: int) -> list[int]:
    """By card, for those in zones that one of the viewers sees: minus the time at which a move of
    this turn named it, unless it has moved since."""
    touched, entry, time = [0] * len(s.at), s.log, _CLOCK
    moved: set[int] = set()
    while s.layout.has_twins and entry and entry[1] != log.TURN and time > 1:
        if entry[1] == log.MOVED:
            moved.update(entry[3:])
        elif entry[1] == log.PLAYED and not entry[3]._option.secret:
            time -= 1
            for card, label in picked_cards(entry[3]):
                if label.named and card not in moved and s.layout.sees[s.at[card]] & viewers:
                    touched[card] = touched[card] or -time
        entry = entry[0]
    return touched
