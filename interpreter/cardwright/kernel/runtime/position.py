"""The game's tables, and the one position that is being played on.

A position is one block of memory: its fields, and right after them its arrays. To try something is
to keep a `snapshot` of the block and `restore` it. A trial changes only the middle, the board.

A signal is a flag. It takes all the steps that are left, so no loop goes on for long, and whatever
is worked out before somebody notices is thrown away.
"""

from typing import Any

from cardwright.kernel.runtime.arena import allocated
from cardwright.kernel.subset import (
    UNKNOWN,
    WORD,
    Ints,
    Values,
    address,
    copy_bytes,
    inlined,
    record,
    single,
    start_of,
)

FAULT, OUT_OF_STEPS, REFUSED, UNFORESEEABLE, ABANDONED, GAME_OVER = range(1, 7)
#: What the runtime needs to know of a type, as flags.
OF_CARDS, IS_LIST, KEEPS_BLANK, IS_NUMBER = 1, 2, 4, 8
NO_SLOT = -1
#: What a move does: it answers the question, or is a step in picking one by one.
ANSWERS, OPENS, ADDS, ENDS = range(4)
#: Whether the engine judges a selection by its totals, and whether those alone settle it.
TOTALLED, ORDERLESS = 1, 2


@record
class Option:
    step: int
    resume: int
    #: The flags of each pick's type.
    picks: Ints
    is_secret: bool
    luck_rule: int
    luck_slot: int
    number: int


@record
class Move:
    option: Option
    values: Values
    #: For each pick: the groups of cards on offer that the chooser cannot see.
    labels: list[list[Ints]]
    #: 0 once it is known to be legal. See `trials`.
    trial: Any


@record
class CardVariable:
    first_slot: int
    initial: Any
    flags: int
    #: By value: the rank of its words. Empty for a number or a text.
    ranks: Ints


@record
class Line:
    """A line of the rulebook that makes lasting rows."""

    copies: bool
    silences: bool
    needs: Ints
    #: The rank of the words with which it marks a card.
    mark: int


@single
class Game:
    """See `engine.layout`."""

    seats: int
    everyone: int
    has_twins: bool
    face_of: Ints
    #: By card: the first of its twins and the one past the last, and the rank of its name.
    first_twin: Ints
    past_twins: Ints
    name_rank: Ints
    #: By card: for a listener, whether each zone is one in which it is live.
    live_in: list[Ints]
    listeners: Ints
    #: By zone.
    sees: Ints
    owner: Ints
    is_pile: Ints
    shows_top: Ints
    is_loose: Ints
    care_leaving: Ints
    care_entering: Ints
    label_rank: Ints
    zone_name: Ints
    top_piles: Ints
    card_variables: list[CardVariable]
    #: Each as its slot and, for a card's variable, that card.
    open_card_slots: list[Ints]
    #: Each as its slot and the seats that see it.
    secret_slots: list[Ints]
    #: The slots of the variables that belong to no card and that everyone sees.
    open_slots: Ints
    group_luck: Ints
    #: By the number of a block: the places in its frame that hold cards.
    card_places: list[Ints]
    #: See `engine.abilities`. A slot may be NO_SLOT.
    clock_slot: int
    ages_slot: int
    shown_slot: int
    acting_slot: int
    owners_slot: int
    lasting_slot: int
    ledgers: Ints
    lines: list[Line]
    #: By face: its cards, where a copy of it is live, and the rank of the words for such a copy.
    cards_of: list[Ints]
    copy_live_in: list[Ints]
    copy_marks: Ints
    #: By seat: the rank of the words for a card that came from it.
    owner_marks: Ints
    #: The slots that let go of a card which vanishes.
    card_slots: Ints
    has_clues: bool
    clue_slot: int
    #: For clues: the fields by their names, each one's value by face, and the facts by their words.
    field_names: Ints
    field_values: list[Values]
    facts_by_words: list[Values]
    lowest_wins: bool
    wins_together: bool
    #: The numbers of functions, or 0.
    setup_rule: int
    play_rule: int
    score_rule: int
    progress_rule: int
    positions_rule: int
    positions_in_trials: int
    #: Where the board ends, and where the whole position does.
    board_end: int
    position_end: int
    #: Whether chance is the engine's.
    is_exact: bool


@single
class Position:
    """See `engine.position`."""

    fuel: int
    signal: int
    #: The steps that were left when the signal was raised, and the winners that it names.
    fuel_left: int
    named_winners: Any
    zones: list[Ints]
    at: Ints
    slots: Values
    known: Ints
    #: By card: when it last moved, or minus when a move last named it. This stands in for the log.
    touched: Ints
    # The block starts here.
    seat: int
    frame: Values
    legal: list[Move]
    selection: Any
    picked: Values
    #: Each as the seat, its choice, and the flags of that one's type.
    secrets: list[Values]
    is_over: bool
    winners: int
    scores: Ints
    seed: int
    clock: int
    #: When the turn began, and when it or the last move did.
    turn_began: int
    move_began: int
    #: A chain: when each list began to move in the order of its faces.
    mixing: Values
    # The board starts here.
    active: int
    turn: int
    #: The attached cards, and the host of each.
    guests: Ints
    hosts: Ints
    live_listeners: Ints
    cancelled: bool
    is_trial: bool
    #: Within `together`: a chain of the events so far, the latest first.
    is_noting: bool
    noted: Values


game, s = Game(), Position()


def raise_signal(signal: int) -> int:
    """The first signal stands."""
    if not s.signal:
        s.signal = signal
        s.fuel_left = s.fuel
    s.fuel = -1
    return 0


@inlined
def catch_signal() -> None:
    s.signal = 0
    s.fuel = s.fuel_left


@inlined
def spend(steps: int) -> None:
    s.fuel -= steps
    if s.fuel < 0:
        raise_signal(OUT_OF_STEPS)


@inlined
def sure(value: Any) -> Any:
    """To ask anything of a stand-in ends the trial."""
    return raise_signal(UNFORESEEABLE) if value >= UNKNOWN else value


@inlined
def sure_of_truth(value: Any) -> Any:
    """An unseen card is at least some card."""
    return raise_signal(UNFORESEEABLE) if value == UNKNOWN else value


def snapshot() -> Values:
    """In a trial it is only of the board."""
    start = address(s.active) if s.is_trial else address(s.seat)
    end = game.board_end if s.is_trial else game.position_end
    kept = allocated((end - start) >> 3)
    copy_bytes(start_of(kept), start, end - start)
    return kept


def board() -> Values:
    kept = allocated((game.board_end - address(s.active)) >> 3)
    copy_bytes(start_of(kept), address(s.active), WORD * len(kept))
    return kept


def restore(kept: Values) -> None:
    size = WORD * len(kept)
    is_whole = size == game.position_end - address(s.seat)
    copy_bytes(address(s.seat) if is_whole else address(s.active), start_of(kept), size)
