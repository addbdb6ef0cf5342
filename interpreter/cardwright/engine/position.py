"""A game at one moment, as flat data. Generated code and the engine work on it directly."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from typing import Any, cast

from cardwright import limits
from cardwright.engine.code import Code, Frame, Mark
from cardwright.engine.layout import Layout
from cardwright.engine.log import Log
from cardwright.engine.moves import Move
from cardwright.engine.observation import Outcome, Result
from cardwright.engine.picking import Picking

#: Overrules chance. Given the outcome drawn and all the options, it names what comes first.
ChanceOverride = Callable[[Outcome, Sequence[str]], Sequence[str] | None]


class Position:
    """Only `zones`, `at`, `known` and `slots` change in place. The rest is replaced whole."""

    __slots__ = (  # noqa: RUF023
        "layout", "code", "seed", "chance_override", "zones", "at", "known", "slots", "hosts",
        "live_listeners", "log", "turn", "active", "seat", "frame", "legal", "picking", "secrets",
        "result", "fuel", "cancelled", "noted", "watch", "recalled", "origin", "as_released",
        "keeps_pauses",
    )  # fmt: skip

    def __init__(self, layout: Layout, code: Code, seed: int = 0) -> None:
        self.layout, self.code, self.seed = layout, code, seed
        self.chance_override: ChanceOverride | None = None
        #: The cards of each zone, oldest first, so that a pile's top is last.
        self.zones: list[list[int]] = [[] for _ in layout.zones]
        for card, zone in enumerate(layout.start[1:], 1):
            if zone:
                self.zones[zone].append(card)
        for cards, described in zip(self.zones, layout.zones, strict=True):
            if described.pile:
                cards.reverse()
        #: By card: its zone, and the seats that know which card it is.
        self.at = _by_card(layout.start, len(layout.zones) - 1)
        self.known = _by_card(layout.first_known(), layout.everyone)
        self.slots = layout.slots.copy()
        #: The host of each attached card. An attached card is in no zone's list.
        self.hosts: dict[int, int] = {}
        #: The cards that lie where one of their triggers or bans is live.
        self.live_listeners = find_live_listeners(self)
        self.log: Log = None
        self.turn, self.active = 0, 1
        #: The decision: who makes it, the frame that asked, and the answers.
        self.seat = 0
        self.frame: Frame = ()
        self.legal: tuple[Move, ...] = ()
        self.picking: Picking | None = None
        #: Secret choices made so far, each as `(seat, value, its type, the frame that asked)`.
        self.secrets: tuple[tuple[Any, ...], ...] = ()
        self.result: Result | None = None
        self.fuel = limits.STEPS
        self.cancelled = False
        #: Within `together`: the events so far, whose triggers run outside the group. Else None.
        self.noted: list[Frame] | None = None
        self.watch: Callable[[Mark], None] | None = None
        #: A cache for `sample`: by seat, what has been deduced from the log so far.
        self.recalled: dict[Any, Any] | None = None
        #: What the game was started from, for saves. A sample has none.
        self.origin: object = None
        #: Whether the steps of a save of version 1 are being replayed. See `released.py`.
        self.as_released = False
        #: Whether somebody is looking on, so that a `pause` is worth keeping.
        self.keeps_pauses = False

    def copy(self, spare: list[list[int]] | None = None) -> Position:
        """`spare` is the zone lists of a copy that is done with. They are used again, and only
        those that differ from this position's are refilled."""
        new = _new(Position)
        new.layout = self.layout
        new.code = self.code
        new.seed = self.seed
        new.chance_override = self.chance_override
        new.zones = spare or [*map(_copy, self.zones)]
        if spare:
            for cards, own in zip(spare, self.zones):  # noqa: B905
                if cards != own:
                    cards[:] = own
        new.at = self.at[:]
        new.known = self.known[:]
        new.slots = self.slots.copy()
        new.hosts = self.hosts
        new.live_listeners = self.live_listeners
        new.log = self.log
        new.turn = self.turn
        new.active = self.active
        new.seat = self.seat
        new.frame = self.frame
        new.legal = self.legal
        new.picking = self.picking
        new.secrets = self.secrets
        new.result = self.result and Result(self.result.winners, self.result.scores.copy())
        new.fuel = self.fuel
        new.origin = self.origin
        new.as_released = self.as_released
        new.keeps_pauses = self.keeps_pauses
        new.cancelled = False
        new.noted = new.watch = new.recalled = None
        return new


def find_live_listeners(s: Position) -> tuple[int, ...]:
    layout, shown = s.layout, s.layout.abilities.shown
    listeners = layout.listeners
    if shown is not None:
        faces = enumerate(s.slots[shown : shown + len(layout.face_of)])
        copies = {card: face for card, face in faces if face != layout.face_of[card]}
        live_zones = layout.abilities.live_zones
        listeners = listeners | {x: live_zones.get(face, frozenset()) for x, face in copies.items()}
    # In a trial, an unseen card's zone is no number.
    at = s.at
    return tuple(sorted(x for x, live in listeners.items() if type(at[x]) is int and at[x] in live))


def _by_card(values: list[int], highest: int) -> list[int]:
    """A list is quicker to read, and bytes far quicker to copy once there are many cards."""
    if len(values) <= 200:
        return values.copy()
    return cast(list[int], bytearray(values) if highest < 256 else array("i", values))


_new = object.__new__
_copy: Callable[[list[int]], list[int]] = list.copy
