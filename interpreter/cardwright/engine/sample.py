"""A possible position: a copy in which all that one seat cannot know is drawn anew.

Nothing here may depend on the hidden truth, so unknown places are put in an order that the seat
could work out for itself, and the cards dealt into them come from its deduction alone.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from cardwright import limits
from cardwright.engine import blends, clues, flow, ledgers, log
from cardwright.engine.chance import numbers
from cardwright.engine.code import Frame, stack_of
from cardwright.engine.dealing import Unknowns, deal
from cardwright.engine.labels import settle
from cardwright.engine.layout import Per, Variable
from cardwright.engine.memory import Deduction, members
from cardwright.engine.moves import Move, text_of
from cardwright.engine.position import Position, find_live_listeners
from cardwright.engine.values import CARD, SEAT, TRUTH, Kind, Type

#: Deals tried for one in which the seat being asked has something to answer.
_TRIES = 300


def unknowns_of(s: Position, seat: int) -> Unknowns:
    s.recalled = s.recalled or {}
    unknowns = s.recalled.get(seat)
    if not unknowns or unknowns.history is not s.log:
        deduction = unknowns.deduction if unknowns else Deduction(s.layout, seat)
        unknowns = s.recalled[seat] = _unknowns(s, deduction.catch_up(s.log))
    return unknowns


def redealt(s: Position, seat: int, seed: int, in_order: bool = False) -> Position:
    """A sample whose question is yet to be asked, and whose secret choices are yet to be drawn.
    `in_order` just fills the unknown places in the cards' order, for a caller who will deal."""
    unknowns = unknowns_of(s, seat)
    return _dealt(s, unknowns, f"{seed}:0:sample", unknowns.stand_ins if in_order else ())


def sample(s: Position, seat: int, seed: int) -> Position:
    unknowns = unknowns_of(s, seat)
    for attempt in range(_TRIES):
        new = _dealt(s, unknowns, f"{seed}:{attempt}:sample")
        if _redraw_choices(s, new, seat, f"{seed}:{attempt}:choices"):
            return new
    new = _dealt(s, unknowns, f"{seed}:sample")
    flow.ask_again(new)
    return new


def _unknowns(s: Position, deduction: Deduction) -> Unknowns:
    seat, kin = deduction.seat, deduction.kin
    could, loose, free = deduction.could, deduction.loose, deduction.free
    mention = {card: n for n, card in reversed([*enumerate(_cards_held(s))])}
    each = {card: could[card] & free for card, seen in enumerate(deduction.seen) if not seen}
    each.pop(0, None)
    clued = clues.allowed_by_clues(s, seat)
    binding = [blend for blend in deduction.blends if not blends.is_implied(blend, each, free)]

    def order(card: int) -> tuple[object, ...]:
        blended = [card in blend.places for blend in binding]
        told = clues.facts_about(s, card, seat) if card in clued else []
        return each[card], loose[card], kin[card], blended, told, mention.get(card, len(mention))

    places = []
    for zone in s.layout.closed_to[seat]:
        unknown = [card for card in s.zones[zone] if card in each]
        if not s.layout.zones[zone].pile:
            unknown.sort(key=order)
        places += unknown
    stand_ins = members(free)
    real = dict(zip(stand_ins, sorted(places), strict=True))
    fallbacks = [
        [loose[c] & kin[c] for c in places],
        [*map(loose.__getitem__, places)],
        [-1] * len(places),
    ]
    narrowest = [*map(each.__getitem__, places)]
    for masks in (narrowest, *fallbacks) if clued else ():
        # The true cards fit their clues, so even the widest reckoning can still be met.
        masks[:] = [mask & clued.get(card, -1) for mask, card in zip(masks, places, strict=True)]
    joint = [
        (
            [at for at, card in enumerate(places) if card in blend.places],
            blends.masks_of(blend, free),
        )
        for blend in binding
    ]
    if not all(blends.can_be_met(places, masks, narrowest) for places, masks in joint):
        joint = []
    return Unknowns(s.log, seat, deduction, places, narrowest, fallbacks, joint, stand_ins, real)


def _cards_held(s: Position) -> Iterator[int]:
    """The cards that pending rules, open variables and ledgers hold on to."""
    held = [pair for frame in stack_of(s.frame) for pair in _typed_locals(s, frame)]
    held += [
        (each.type, s.slots[slot]) for each, _, slot in s.layout.open_card_slots if s.slots[slot]
    ]
    for kind, value in held:
        if kind.kind == Kind.CARD:
            values = [value]
            for _ in range(kind.depth):
                values = [item for items in values for item in items]
            yield from values
    yield from ledgers.cards_held(s)


def _dealt(s: Position, unknowns: Unknowns, key: str, given: Sequence[int] = ()) -> Position:
    layout, bit = s.layout, 1 << unknowns.seat
    new = s.copy()
    low, high = numbers(f"{key}:seed", 2)
    new.seed, new.chance_override, new.origin = high << 32 | low, None, None
    new.keeps_pauses = False
    renamed = list(range(len(s.at)))
    for old, stand_in in zip(unknowns.places, given or deal(unknowns, key), strict=True):
        card = renamed[old] = unknowns.real[stand_in]
        zone = new.at[card] = s.at[old]
        new.known[card] = s.known[old] if layout.zones[zone].pile else layout.sees[zone]
    for cards, described, sees in zip(new.zones, layout.zones, layout.sees, strict=True):
        if not sees & bit:
            cards[:] = [renamed[card] for card in cards]
            if not described.pile:
                cards.sort()
    if (ages := layout.abilities.ages) is not None:
        for old in unknowns.places:
            new.slots[ages + renamed[old]] = s.slots[ages + old]
        ledgers.replace_cards(new, renamed.__getitem__)
        ledgers.settle_faces(new)
    if layout.listeners:
        new.live_listeners = find_live_listeners(new)
    new.frame = _renamed_stack(s, s.frame, renamed)
    new.secrets = tuple(
        (who, _renamed(kind, value, renamed), kind, frame and _renamed_stack(s, frame, renamed))
        for who, value, kind, frame in s.secrets
    )
    _redraw_variables(s, new, unknowns, renamed, key)
    clues.carry_over(new, unknowns.seat, renamed)
    new.log = (None, log.SAMPLED, s.log, unknowns.seat, renamed, new.at[:], new.known[:])
    return new


def _slots(s: Position, variable: Variable) -> list[int]:
    return [variable.slot + owner for owner in s.layout.owners_of(variable)]


def _redraw_variables(
    s: Position, new: Position, unknowns: Unknowns, renamed: list[int], key: str
) -> None:
    layout, seat = s.layout, unknowns.seat
    for variable in layout.variables:
        kind, first = variable.type, variable.slot
        if variable.per == Per.CARD:
            for old in unknowns.places:
                new.slots[first + renamed[old]] = s.slots[first + old]
        if kind.kind == Kind.CARD:
            for slot in _slots(s, variable):
                card = new.slots[slot]
                if slot not in layout.slot_sees:
                    new.slots[slot] = _renamed(kind, card, renamed)
                elif card in unknowns.places:
                    # Whoever sees a secret variable knows its card's face, wherever that lies.
                    twins = layout.faces[layout.face_of[card]].cards
                    new.slots[slot] = min(twin for twin in twins if twin in unknowns.places)
    for variable in layout.variables if layout.slot_sees else ():
        kind, slots = variable.type, _slots(s, variable)
        hidden = [slot for slot in slots if not layout.slot_sees.get(slot, -1) >> seat & 1]
        if not hidden:
            continue
        options = sorted(_domain(new, variable.name, kind))
        if kind == CARD:
            taken = [new.slots[slot] for slot in slots if slot not in hidden]
            options = [card for card in options if card not in taken]
        for slot, number in zip(
            hidden, numbers(f"{key}:{variable.name}", len(hidden)), strict=True
        ):
            if kind != CARD:
                new.slots[slot] = options[number % len(options)] if options else kind.blank
            elif new.slots[slot]:
                new.slots[slot] = options.pop(number % len(options)) if options else 0


def _domain(s: Position, name: str, kind: Type) -> Sequence[Any]:
    if name in s.code.domains:
        return flow.evaluate(s, s.code.domains[name])  # type: ignore[no-any-return]
    if kind == TRUTH:
        return (False, True)
    return range(1, 1 + (s.layout.seats if kind == SEAT else len(s.layout.enums[kind.name])))


def _typed_locals(s: Position, frame: Frame) -> Iterator[tuple[Type, Any]]:
    if block := s.code.blocks.get(frame[0]):
        yield from zip(block.types, frame[2:], strict=True)


def _renamed(kind: Type, value: Any, renamed: list[int]) -> Any:
    if kind.kind != Kind.CARD:
        return value
    return [_renamed(kind.item, item, renamed) for item in value] if kind.depth else renamed[value]


def _renamed_stack(s: Position, top: Frame, renamed: list[int]) -> Frame:
    new: Any = None
    for frame in reversed([*stack_of(top)]):
        values = [_renamed(kind, value, renamed) for kind, value in _typed_locals(s, frame)]
        new = (frame[0], new, *(values or frame[2:]))
    return new or ()


def _redraw_choices(s: Position, new: Position, seat: int, key: str) -> bool:
    """Draws other seats' unfinished and secret choices anew, and asks the pending question.
    False if in this deal somebody who was asked would have had nothing to answer."""
    if s.result:
        return True
    secrets = []
    for who, value, kind, frame in new.secrets:
        if who != seat and frame:
            scratch = new.copy()
            scratch.secrets = ()
            if not _ask(scratch, frame):
                return False
            value = _random_secret(scratch, f"{key}:{who}")
        secrets.append((who, value, kind, frame))
    new.secrets = tuple(secrets)
    if not _ask(new, new.frame):
        return False
    for step, made in enumerate(s.picking.moves if s.picking else ()):
        if s.seat == seat:
            options = [move for move in new.legal if move == made]
        elif made._option.secret:
            break
        else:
            seen = _as_seen(s, made, seat)
            options = [move for move in new.legal if _as_seen(new, move, seat) == seen]
        if not options:
            return False
        move = options[numbers(f"{key}:{step}", 1)[0] % len(options)]
        if move._option.resume(new, new.frame, move) or not new.picking:
            return False
    return True


def _as_seen(s: Position, move: Move, seat: int) -> str:
    def is_seen(card: int) -> bool:
        zone = s.at[card]
        in_a_place = s.layout.zones[zone].pile and s.known[card] >> seat & 1
        return bool(in_a_place or s.layout.sees[zone] >> seat & 1)

    return text_of(move, is_seen)


def _ask(s: Position, frame: Frame) -> bool:
    s.picking, s.fuel, s.frame = None, limits.STEPS, ()
    try:
        return frame[0](s, frame) is None and s.frame is frame
    except flow.SIGNALS:
        return False


def _random_secret(s: Position, key: str) -> Any:
    """Answers a secret choice at random, on a scratch copy, and gives what was chosen."""
    step = 0
    while True:
        step += 1
        move = s.legal[numbers(f"{key}:{step}", 1)[0] % len(s.legal)]
        if not s.picking:
            return settle(s, move)[0]
        if move._option.verb == "done" or len(s.picking.picked) + 1 == s.picking.selection.most:
            return s.picking.picked + move._values
        move._option.resume(s, s.frame, move)
