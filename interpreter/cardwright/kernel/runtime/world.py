"""The search's `World`, on the kernel's position."""

from typing import Any

from cardwright.kernel.runtime.arena import arena, is_list, release, zeros
from cardwright.kernel.runtime.flow import ask_again, measure, pause, play
from cardwright.kernel.runtime.labels import unseen_group
from cardwright.kernel.runtime.lists import deeply_hashed, hashed, index_in
from cardwright.kernel.runtime.position import (
    ANSWERS,
    IS_LIST,
    OF_CARDS,
    OUT_OF_STEPS,
    Move,
    game,
    restore,
    s,
    snapshot,
)
from cardwright.kernel.runtime.samples import (
    Handed,
    ask_as_before,
    exchange,
    holds_for_every_deal,
    lay_out,
    mend,
    places_of,
    with_guess,
)
from cardwright.kernel.runtime.trials import BANNED, is_legal, listing
from cardwright.kernel.search.luck import scrambled
from cardwright.kernel.search.world import FAILED, GOING, OVER, STUCK
from cardwright.kernel.subset import Ints, Values, single
from cardwright.limits import STEPS

NEVER = 1 << 60
#: Deals that are tried for one in which the question can be asked.
_DEALS = 20
#: The least that a move counts as.
_STEPS_A_MOVE = 500


@single
class KernelWorld:
    handed: Handed
    #: By stand-in: the card that it is dealt as.
    real: Ints
    #: The base with its question asked, and whether those moves will do for every deal.
    asked: Values
    keeps_moves: bool
    base_places: Ints
    base_top: int
    sampled: Values
    sampled_places: Ints
    sampled_top: int
    unsupposed: Values
    supposed_top: int
    #: A chain of the moves since the sample, each after its seat.
    path: Values
    #: The steps of this playout, and those since Python was last let in.
    effort: int
    slice_effort: int
    slice_steps: int

    def take_over(self, handed: Handed, luck: int) -> bool:
        """False if the question cannot be asked."""
        self.handed = handed
        self._start_at(handed.base, arena.top)
        self.real = zeros(len(s.at))
        for index in range(len(handed.held)):
            self.real[handed.stand_ins[index]] = handed.held[index]
        if not handed.is_dealt:
            exchange(handed, luck)
            if not mend(handed, luck):
                # Where a wrong twin was guessed, the blends cannot be met.
                handed.shares = []
            if not mend(handed, scrambled(luck)):
                return False
            lay_out(handed, self.real)
            for index in range(len(handed.held)):
                handed.held[index] = self.real[handed.stand_ins[index]]
            handed.base = snapshot()
        if not ask_as_before(handed.picks_made):
            return False
        # This suits the shares of its blends to the engine's deal, or else does without them.
        if handed.is_dealt and not mend(handed, luck):
            handed.shares = []
            for index in range(len(handed.held)):
                handed.stand_ins[index] = index_in(handed.held[index], self.real)
        self.base_places = places_of(handed.wanted)
        self.keeps_moves = holds_for_every_deal(s.legal)
        self.asked = snapshot()
        self.base_top = arena.top
        return True

    def _start_at(self, position: Values, top: int) -> None:
        restore(position)
        arena.top = arena.kept = top
        s.signal = self.effort = 0
        s.fuel = STEPS
        listing.veiled = self.path = []
        pause.last_turn = NEVER

    def redeal(self, luck: int) -> None:
        deals = 0
        while deals < _DEALS and not self._deal(luck):
            luck = scrambled(luck)
            deals += 1
        if deals == _DEALS:
            self._start_at(self.asked, self.base_top)
        is_base = deals == _DEALS or self.keeps_moves
        self.sampled_places = self.base_places if is_base else places_of(self.handed.wanted)
        s.seed = scrambled(luck)
        self.sampled = snapshot()
        self.sampled_top = arena.top

    def _deal(self, luck: int) -> bool:
        self._start_at(self.asked if self.keeps_moves else self.handed.base, self.base_top)
        exchange(self.handed, luck)
        lay_out(self.handed, self.real)
        if self.keeps_moves:
            return True
        is_asked = ask_as_before(self.handed.picks_made)
        self._count_effort()
        return is_asked

    def rewind(self) -> None:
        self._start_at(self.sampled, self.sampled_top)
        listing.is_lazy = True

    def index_of(self, move: int) -> int:
        index = self.sampled_places[move]
        return index if index >= 0 else move % len(s.legal)

    def count_moves(self) -> int:
        if not s.legal and self.status() == GOING:
            pause.last_turn = NEVER
            ask_again()
            self._count_effort()
        return len(s.legal) if self.status() == GOING else 0

    def kind_of(self, index: int) -> int:
        """Its kind of answer, and the first card that it names (by its face), or else the first
        other value, or the size of a selection."""
        move = s.legal[index]
        if move.trial == BANNED:
            return -1
        value = 0
        if move.option.picks:
            value, flags = move.values[0], move.option.picks[0]
            if flags & IS_LIST:
                value = len(move.values[0])
            elif flags & OF_CARDS:
                # The face of a card that is picked unseen must not sway the choice.
                is_unseen = move.labels and move.labels[0] and unseen_group(move, 0, value)
                value = 0 if is_unseen else game.face_of[value] or -value
        return hashed(move.option.number << 32, value)

    def allows(self, index: int) -> bool:
        return is_legal(s.legal[index])

    def make_move(self, index: int, may_be_last: bool) -> None:
        if not s.signal:
            self.path = [s.seat, s.legal[index], self.path]
            pause.last_turn = s.turn if may_be_last else NEVER
            play(s.legal[index])
            self._count_effort()

    def _count_effort(self) -> None:
        steps = STEPS - (s.fuel_left if s.signal else s.fuel) + _STEPS_A_MOVE
        self.effort += steps
        self.slice_effort += steps

    def is_blind(self, index: int) -> bool:
        move = s.legal[index]
        for pick in range(len(move.labels) if move.option.step == ANSWERS else 0):
            if move.labels[pick]:
                for card in (
                    move.values[pick] if is_list(move.values[pick]) else [move.values[pick]]
                ):
                    if unseen_group(move, pick, card):
                        return True
        return False

    def suppose(self, index: int, luck: int) -> None:
        self.supposed_top = arena.top
        self.unsupposed = snapshot()
        pause.last_turn = s.turn
        play(with_guess(s.legal[index], luck))
        self._count_effort()

    def take_back(self) -> None:
        restore(self.unsupposed)
        release(self.supposed_top)
        s.signal = 0
        s.fuel = STEPS
        listing.veiled = []

    def status(self) -> int:
        if s.signal == OUT_OF_STEPS or self.effort > 2 * STEPS:
            return STUCK
        return FAILED if s.signal else OVER if s.is_over else GOING

    def deciding(self) -> int:
        return s.seat

    def turn_now(self) -> int:
        return s.turn

    def points_of(self, seat: int, by_progress: bool) -> int:
        rule = game.progress_rule if by_progress else game.score_rule
        if s.is_over and not by_progress:
            return s.scores[seat]
        if not rule or s.signal:
            return 0
        s.fuel = STEPS
        points = measure(rule, seat)
        self._count_effort()
        return points

    def winning(self) -> int:
        return s.winners

    def outlook(self) -> int:
        found, cards, path = s.seat, 0, self.path
        while path:
            seat, move, path = path
            if seat == s.seat or not move.option.is_secret:
                found = _with_move(found, move)
        for card in range(len(s.at)):
            if s.known[card] >> s.seat & 1:
                cards += hashed(s.at[card] << 32, game.face_of[card]) >> 16
        for slot in game.open_slots:
            found = deeply_hashed(found, s.slots[slot])
        for held in game.open_card_slots:
            if not held[1]:
                found = hashed(found, _by_faces(s.slots[held[0]]))
        for secret in game.secret_slots:
            if secret[1] >> s.seat & 1:
                found = deeply_hashed(found, s.slots[secret[0]])
        return hashed(found, cards)

    def is_tired(self) -> bool:
        return self.slice_effort > self.slice_steps


def _with_move(found: int, move: Move) -> int:
    found = hashed(found, move.option.number)
    for index in range(len(move.option.picks)):
        value = move.values[index]
        is_cards = move.option.picks[index] & OF_CARDS
        found = deeply_hashed(found, _by_faces(value) if is_cards else value)
    return found


def _by_faces(value: Any) -> int:
    """A hash of the cards, as far as the deciding seat knows them."""
    if not is_list(value):
        return (game.face_of[value] or -value) if s.known[value] >> s.seat & 1 else 0
    found = 0
    for item in value:
        found += hashed(1, _by_faces(item)) >> 16
    return found
