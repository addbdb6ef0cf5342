"""What each seat did and held in a game, for statistics. These are the referee's facts.

A run reads a great many games, so the log is read in one pass, and no move is put into words.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cardwright.engine import log
from cardwright.engine.layout import Layout
from cardwright.engine.moves import Move, Option, wording_of
from cardwright.engine.observation import SkippedTurn
from cardwright.engine.state import State
from cardwright.engine.values import Kind

#: A card's name, and the words before it in a move: `capture`, or `capture ... with`.
Use = tuple[str, str]
#: It follows those words where the card was picked by its place, and the move did not name it.
UNSEEN = " (unseen)"


class Usage(NamedTuple):
    #: The seats, in the order of their first turns, or else of their first moves.
    starters: list[int]
    #: Each move's action, and for a bare answer its action and question.
    actions: list[str]
    answers: list[tuple[str, str]]
    skips: list[SkippedTurn]
    #: By seat: the cards that its moves named, and the names of those that came into its hand,
    #: and into its other zones.
    uses: list[tuple[Use, ...]]
    drawn: list[frozenset[str]]
    gained: list[frozenset[str]]


class Deal(NamedTuple):
    """The first cards that a seat got from one shuffle."""

    rule: str
    occurrence: int
    #: The names of all the cards, from the top down, and the places of the seat's among them.
    order: tuple[str, ...]
    places: tuple[int, ...]


class _Plan(NamedTuple):
    action: str
    question: str
    #: For each pick of cards: its place, whether it is of several, and each card's use.
    picks: tuple[tuple[int, int, Sequence[Use]], ...]


def usage_of(state: State) -> Usage:
    s = state._position
    seats, (holders, at_first) = s.layout.seats, _holders(s.layout)
    held, uses = [*map(list, at_first)], [list[Use]() for _ in range(seats + 1)]
    turns, actions, answers, skips = list[int](), [], [], []
    entry, moved, played = s.log, log.MOVED, log.PLAYED
    while entry:
        kind = entry[1]
        if kind == moved:
            if holder := holders[entry[2]]:
                held[holder] += entry[3:]
        elif kind == played:
            _, _, seat, move = entry
            action, question, picks = _plan(move._option)
            actions.append(action)
            if question:
                answers.append((action, question))
            for place, is_list, use_of in picks:
                if is_list or move._labels:
                    uses[seat] += _uses_in(move, place, is_list, use_of)
                else:
                    uses[seat].append(use_of[move._values[place]])
        elif kind == log.TURN:
            turns += entry[:1:-1]
        elif kind == log.SAID and entry[4] and isinstance(entry[4][-1], SkippedTurn):
            skips.append(entry[4][-1])
        entry = entry[0]
    names = [frozenset(map(s.layout.names.__getitem__, cards)) for cards in held[1:]]
    movers = turns[::-1] or [each[1] for each in log.entries(s.log) if each[0] == played]
    starters = [*dict.fromkeys(movers)]
    used = [*map(tuple, uses[1:])]
    return Usage(starters, actions, answers, skips[::-1], used, names[:seats], names[seats:])


def deals_to(state: State, seat: int) -> list[Deal]:
    """What the seat was dealt in the first step of the game in which it was dealt anything."""
    layout = state._position.layout
    holders, shuffles = _holders(layout)[0], list[log.Entry]()
    # For each card, the last shuffle that it was in.
    last, dealt = dict[int, int](), dict[int, dict[int, None]]()
    for entry in log.entries(state._position.log):
        if entry[0] == log.PLAYED and dealt:
            break
        if entry[0] == log.CHANCE and entry[3] == "shuffle":
            last |= dict.fromkeys(entry[5], len(shuffles))
            shuffles.append(entry)
        elif entry[0] == log.MOVED and holders[entry[1]] in (seat, layout.seats + seat):
            for card in filter(last.__contains__, entry[2:]):
                dealt.setdefault(last[card], {})[card] = None
    deals = []
    for number, cards in dealt.items():
        _, rule, occurrence, _, _, bottom_up = shuffles[number]
        order = bottom_up[::-1]
        names = tuple(layout.names[card] for card in order)
        deals.append(Deal(rule, occurrence, names, tuple(map(order.index, cards))))
    return deals


def _uses_in(move: Move, place: int, is_list: int, use_of: Sequence[Use]) -> list[Use]:
    """Of one pick. Where chance settles which card it is, the move does not tell."""
    labels, found = (move._labels and move._labels[place]) or {}, []
    for card in move._values[place] if is_list else [move._values[place]]:
        if card not in labels or labels[card].named:
            found.append(use_of[card])
        elif not labels[card].pool and move._option.layout.face_of[card]:
            found.append((use_of[card][0], use_of[card][1] + UNSEEN))
    return found


@lru_cache(maxsize=128)
def _holders(layout: Layout) -> tuple[list[int], list[list[int]]]:
    """By zone: the seat whose hand it is, that plus the number of seats for another zone of that
    seat, or 0. Then by those numbers: the cards that start there."""
    holders = [0]
    for zone, sees in zip(layout.zones[1:], layout.sees[1:], strict=True):
        is_hand = sees != layout.everyone and not zone.face_down_in
        # A card that lies unseen in a seat's own deck has not been drawn.
        is_held = zone.owner and (sees or not zone.pile)
        holders.append(zone.owner + (0 if is_hand else layout.seats) if is_held else 0)
    at_first = [list[int]() for _ in range(2 * layout.seats + 1)]
    for card, start in enumerate(layout.start):
        if holders[start]:
            at_first[holders[start]].append(card)
    return holders, at_first


@lru_cache(maxsize=4096)
def _plan(option: Option) -> _Plan:
    picks = []
    for place, pick in enumerate(option.picks):
        if pick.type.kind == Kind.CARD:
            way = f"{option.verb} ... {pick.word}".rstrip() if place else option.verb
            picks.append((place, pick.type.depth, _uses(option.layout, way)))
    return _Plan(option.action, wording_of(Move(option, ())), tuple(picks))


@lru_cache(maxsize=512)
def _uses(layout: Layout, way: str) -> list[Use]:
    return [(name, way) for name in layout.names]
