"""What kind of question is pending, for a table at which each player has a screen."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from attrs import evolve

from cardwright.diagnostics import RulebookError
from cardwright.engine import cards, log, sight
from cardwright.engine.display import _laid_card, display
from cardwright.engine.moves import Label, Move, Option, described, label_of, picks_in
from cardwright.engine.observation import Event, LaidCard, Observation, Question, Viewer
from cardwright.engine.position import Position
from cardwright.engine.state import State
from cardwright.engine.values import Kind


class Target(NamedTuple):
    """Where on the table the deciding seat would point, for one item of a move. A value such as a
    suit or a number is nowhere."""

    seat: int = 0
    #: The zone that is picked, or that a card lies in.
    zone: int = 0
    #: A card, as the seat sees it, and then those that are attached to it.
    cards: tuple[LaidCard, ...] = ()
    #: Of an unseen card in a pile: 1 is the top.
    place: int = 0


class _OptionList(list[Option]):
    """Stands in for a typed move. Each reader starts by asking whether its verb was typed."""

    def verb(self, option: Option) -> bool:
        self.append(option)
        return False


def options_of(state: State) -> list[Option]:
    """Every kind of answer that the question has, whether or not it is on offer. They follow from
    the rulebook's line alone, and so tell nothing of anyone's cards."""
    s, options = state._position, _OptionList()
    for reader in s.code.blocks[s.frame[0]].readers if s.seat else ():
        reader(s, s.frame, options)
    return options


def observation_of(state: State, viewer: Viewer, events: Iterable[Event] = ()) -> Observation:
    """Of a position that no `Observer` follows. It reads no log, and so counts no steps."""
    seen = sight.observation(state._position, viewer, tuple(events), 0)
    return evolve(seen, display=display(state._position, seen.table))


def bare_observation_of(state: State, viewer: Viewer) -> Observation:
    """With no scores and no question, since the rules for those may be what has failed."""
    table = sight.table(state._position, viewer)
    return Observation(table, {}, None, display=display(state._position, table))


def question_of(state: State) -> Question:
    s = state._position
    return Question(sight.prompt(s), tuple([described(move, at=s.at) for move in s.legal]))


def keep_pauses(state: State) -> None:
    state._position.keeps_pauses = True


def targets_of(state: State, move: Move) -> Iterator[Target]:
    """One for each item of a move that is on offer, in the order of its text."""
    s = state._position
    for pick, items, labels in picks_in(move):
        kind = pick.type.item
        for item in items:
            if kind.depth or not item:
                yield Target()
            else:
                yield _target(s, kind.kind, item, label_of(s.layout, kind, item, labels))


def _target(s: Position, kind: Kind, item: Any, label: Label) -> Target:
    if kind is Kind.SEAT:
        return Target(seat=item)
    if kind is Kind.ZONE:
        return Target(zone=item)
    if kind is not Kind.CARD:
        return Target()
    if item in s.layout.abilities.seat_of:
        return Target(seat=s.layout.abilities.seat_of[item])
    zone = s.at[item]
    if not label.named:
        place = 0 if label.pool else len(s.zones[zone]) - s.zones[zone].index(item)
        return Target(zone=zone, cards=(LaidCard(sight.UNSEEN),), place=place)
    stack = (sight._in_full(s, card, s.seat) for card in (item, *cards.attached(s, item)))
    return Target(zone=zone, cards=tuple([_laid_card(s, card) for card in stack]))


def is_reaction(state: State) -> bool:
    """A `react`, or a question of the same shape, as on a stack: straight after another seat's
    move, and in no new turn, a seat may pick a card or pass. All that goes into this is public."""
    s, options = state._position, options_of(state)
    if any(option.action == "react" for option in options):
        return True
    # The `pass` of a `may choose` has a prompt. That is a choice of one's own, and no answer.
    others = [option for option in options if option.prompt or not _is_pass(option)]
    if len(others) != len(options) - 1 or any(x.secret or not _picks_a_card(x) for x in others):
        return False
    entry = s.log
    while entry and entry[1] not in (log.PLAYED, log.TURN):
        entry = entry[0]
    return bool(others and entry and entry[1] == log.PLAYED and entry[2] != s.seat)


def passing(state: State) -> Move | None:
    """The move that declines a reaction. A ban may take even that away."""
    return next((move for move in state.moves() if _is_pass(move._option)), None)


def _is_pass(option: Option) -> bool:
    return option.verb == "pass" and not option.picks and not option.ending


def _picks_a_card(option: Option) -> bool:
    return bool(option.picks) and option.picks[0].type.kind is Kind.CARD


def is_picking(state: State) -> bool:
    """Whether the moves on offer are steps of a selection that is asked card by card."""
    return state._position.picking is not None


def may_take_steps(state: State) -> bool:
    return is_picking(state) or any(move._option.ending for move in state.moves())


def after_pick(state: State, move: Move) -> State | None:
    """The position after a move that leaves a selection unfinished. None after any other."""
    if not is_picking(state) and not move._option.ending:
        return None
    state = state.copy()
    try:
        state.play(move)
    except RulebookError:
        return None  # It fails again when it is really made, and is recorded then.
    picking = state._position.picking
    return state if picking and picking.moves else None


def later_choosers(state: State) -> Iterator[State]:
    """During a secret choice: a position for each seat that has yet to be asked, at its question.

    Secret choices change nothing until the last is made. So a later seat's question is the same
    whatever those before it choose, and a copy in which they chose anything at all will show it.
    """
    while state.seat and state.moves()[0]._option.secret:
        earlier, state = state._position.secrets, state.copy()
        try:
            state.play(state.moves()[0])
            while state._position.picking and state._position.picking.moves:
                state.play(state.moves()[0])
        except RulebookError:
            return
        kept = state._position.secrets
        # Once all have chosen the secrets are opened, and any that are kept now are a new round's.
        is_same_round = (
            len(kept) > len(earlier)
            and all(old is new for old, new in zip(earlier, kept, strict=False))
            and kept[len(earlier)][-1] is not None
        )
        if not is_same_round:
            return
        yield state
