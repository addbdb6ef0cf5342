"""What has happened, in whole sentences: `Seat 2 draws 3 cards.` Plain text, for any screen."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple, assert_never

from attrs import evolve, frozen

from cardwright.engine.narration import LineKind, answering
from cardwright.engine.observation import (
    Attached,
    CardsMoved,
    CardsShown,
    Event,
    MoveMade,
    Outcome,
    Said,
    SeenCard,
    SeenMove,
    Shuffled,
    Table,
    TurnBegan,
)
from cardwright.present import housekeeping
from cardwright.present.housekeeping import Happening, Reshuffled
from cardwright.present.wording import Wording, capital, cards_in_words, is_plural

#: More different cards than these, going one way, are only counted: in the news, and in its gist.
_MOST_NAMED, _MOST_IN_GIST = 8, 3


class NewsLine(NamedTuple):
    kind: LineKind
    #: Whose turn or decision it is; otherwise 0.
    seat: int
    text: str
    #: The same in fewer words, for a screen that is short of room. Empty if it can be spared.
    gist: str


@frozen
class _Deed:
    """A sentence about seats and cards. Those that differ only in their seats are told as one."""

    seats: tuple[int, ...]
    verb: str
    cards: tuple[SeenCard, ...] = ()
    unseen: int = 0
    #: What follows the cards.
    rest: str = ""
    #: The seat whose move it stands for, if any.
    mover: int = 0
    #: The gist can do without it.
    is_minor: bool = False


#: A verb's forms after "you" and after a name, where an `s` does not make the second.
_IRREGULAR = {
    "dealt": ("are dealt", "is dealt"),
    "choose in secret": ("choose in secret", "chooses in secret"),
    "not react": ("do not react", "does not react"),
}
#: What cards do by themselves, in the plural and the singular.
_WITHOUT_A_SEAT = {
    "go": ("go", "goes"),
    "make": ("are made", "is made"),
    "vanish": ("vanish", "vanishes"),
    "turn": ("are turned", "is turned"),
    "put": ("are put", "is put"),
}


def news(
    table: Table,
    events: Sequence[Event],
    names: Mapping[int, str] | None = None,
    in_full: bool = False,
    read: int = 0,
) -> list[NewsLine]:
    """The events of the table's viewer, who is called "you", without the housekeeping. `in_full`
    gives a transcript instead: every card that moved, and every seat by its name or number.
    The first `read` events have been told already, at a pause."""
    wording = Wording(table.layout, 0 if in_full else table.seat, names or {})
    if in_full:
        told = _told(housekeeping.in_full(events[read:]), wording)
        return [_line(each, wording, None) for each in told]
    told = _told(housekeeping.newsworthy(events[read:], wording, not read), wording)
    return [_line(each, wording, _MOST_NAMED) for each in _grouped(_draws(told))]


def _told(happenings: Sequence[Happening], wording: Wording) -> Iterator[NewsLine | _Deed]:
    for is_cards, grouped in groupby(happenings, lambda each: isinstance(each, CardsMoved)):
        run = [*grouped]
        dealt = _deal([x for x in run if isinstance(x, CardsMoved)], wording) if is_cards else []
        for each in run:
            told = _sentence(each, wording)
            is_dealt = isinstance(told, _Deed) and each in dealt
            yield evolve(told, verb="dealt") if isinstance(told, _Deed) and is_dealt else told


def _deal(run: Sequence[CardsMoved], wording: Wording) -> list[CardsMoved]:
    """The draws of a run of moves, if several seats got as many cards each from one stock."""
    draws = [x for x in run if _is_draw(x, wording) and not x.source.owner]
    is_even = len({(x.source, len(x.cards) + x.unseen) for x in draws}) == 1
    return draws if is_even and len({x.target.owner for x in draws}) > 1 else []


def _is_draw(moved: CardsMoved, wording: Wording) -> bool:
    is_theirs = moved.source.owner in (0, moved.target.owner)
    return is_theirs and wording.is_stock(moved.source) and wording.is_hand(moved.target)


def _sentence(happening: Happening, wording: Wording) -> NewsLine | _Deed:
    match happening:
        case TurnBegan(seat, number, sharing):
            return NewsLine(
                LineKind.TURN, seat, f"Turn {number}: {wording.turn(seat, sharing)}", ""
            )
        case MoveMade(seat, None):
            return _Deed((seat,), "choose in secret", mover=seat)
        case MoveMade(seat, SeenMove(text="pass", question=asked)) if asked.startswith("React? "):
            return _Deed((seat,), "not react", mover=seat)
        case MoveMade(seat, move):
            assert move
            text = f"{wording.subject([seat])}: {answering(move.text, move.question)}"
            return NewsLine(LineKind.MOVE, seat, text, text)
        case Said(text):
            return NewsLine(LineKind.SAY, 0, text, text)
        case CardsMoved():
            return _passage(happening, wording)
        case CardsShown(zone, cards) if wording.is_hand(zone):
            return _Deed((zone.owner,), "show", cards)
        case CardsShown(zone, cards):
            verb = "are" if cards[1:] else "is"
            return _remark(f"{cards_in_words(cards)} {verb} shown from {wording.zone(zone)}.")
        case Attached(card, host):
            return _remark(f"{card.name} is attached to {host.name}.")
        case Shuffled(zone) | Reshuffled(zone, ()):
            return _remark(f"{_shuffling(wording.zone(zone))}.", is_minor=True)
        case Reshuffled(zone, (source,)):
            text = f"{_shuffling(wording.zone(source))} into {wording.zone(zone, source.owner)}."
            return _remark(text, is_minor=True)
        case Reshuffled(zone):
            return _remark(f"The cards are shuffled into {wording.zone(zone)}.", is_minor=True)
        case Outcome():
            return _remark(f"Chance picks {', '.join(happening.result)}.")
        case _:
            assert_never(happening)


def _shuffling(zone: str) -> str:
    return f"{capital(zone)} {'are' if is_plural(zone) else 'is'} shuffled"


def _remark(text: str, is_minor: bool = False) -> NewsLine:
    return NewsLine(LineKind.CARDS, 0, text, "" if is_minor else text)


def _passage(moved: CardsMoved, wording: Wording) -> _Deed:
    source, target = moved.source, moved.target
    giver, taker = source.owner, target.owner

    def deed(seat: int, verb: str, rest: str) -> _Deed:
        return _Deed((seat,) if seat else (), verb, moved.cards, moved.unseen, rest)

    if not source.number:
        return deed(0, "make", f" in {wording.zone(target)}")
    if not target.number:
        return deed(0, "vanish", "")
    if source is target:
        return deed(0, "go", f" back into {wording.zone(target)}")
    if source.face_down_in == target.number != 0:
        return deed(giver, "turn", " face up")
    if target.face_down_in == source.number != 0:
        return deed(giver, "turn", " face down")
    if target.face_down_in:
        place = wording.zone(wording.layout.zones[target.face_down_in], giver or taker)
        return deed(giver or taker, "put", f" face down in {place}")
    if _is_draw(moved, wording):
        is_usual = wording.is_usual_stock(source, taker)
        return deed(taker, "draw", "" if is_usual else f" from {wording.zone(source, taker)}")
    if giver and taker and giver != taker and source.name == target.name:
        return deed(taker, "get", f" from {wording.seat(giver)}")
    if taker and (wording.is_hand(target) or wording.is_only_place(target)) and giver != taker:
        return deed(taker, "take", f" from {wording.zone(source)}")
    if taker and giver in (0, taker) and wording.is_hand(target):
        return deed(taker, "take", f" from {wording.zone(source, taker)}")
    if giver and wording.is_hand(source):
        return deed(giver, "move", f" to {wording.zone(target, giver)}")
    going = deed(0, "go", f" from {wording.zone(source)} to {wording.zone(target, giver)}")
    return evolve(going, is_minor=target.pile and not giver)


def _draws(told: Iterable[NewsLine | _Deed]) -> list[NewsLine | _Deed]:
    """The sentence of a draw stands for moves that say no more. Draws in a row add up, even with a
    shuffle between them."""
    found: list[NewsLine | _Deed] = []
    for each in told:
        if not (isinstance(each, _Deed) and each.verb in ("draw", "take")):
            found.append(each)
            continue
        shuffles = [found.pop()] if found and _is_shuffle(found[-1]) else []
        while found and _says_draw(found[-1], each.seats[0]):
            found.pop()
            each = evolve(each, verb="draw", mover=each.seats[0])
        if found and isinstance(last := found[-1], _Deed) and _adds_up(last, each):
            found.pop()
            each = evolve(last, cards=last.cards + each.cards, unseen=last.unseen + each.unseen)
        found += [*shuffles, each]
    return found


def _is_shuffle(told: NewsLine | _Deed) -> bool:
    return isinstance(told, NewsLine) and told.kind is LineKind.CARDS and not told.gist


def _says_draw(told: NewsLine | _Deed, seat: int) -> bool:
    if not isinstance(told, NewsLine) or (told.kind, told.seat) != (LineKind.MOVE, seat):
        return False
    return told.text.rpartition(": ")[2].split()[:2] in (["draw"], ["draw", "from"])


def _adds_up(first: _Deed, second: _Deed) -> bool:
    return (first.seats, first.verb, first.rest) == (second.seats, second.verb, second.rest)


def _grouped(told: Iterable[NewsLine | _Deed]) -> list[NewsLine | _Deed]:
    """Seats that do the same, one after another, share a sentence."""
    found: list[NewsLine | _Deed] = []
    for each in told:
        last = found[-1] if found else None
        if isinstance(each, _Deed) and isinstance(last, _Deed) and _is_alike(last, each):
            found[-1] = evolve(last, seats=(*last.seats, *each.seats))
        else:
            found.append(each)
    return found


def _is_alike(first: _Deed, second: _Deed) -> bool:
    def wording(deed: _Deed) -> tuple[str, str, str]:
        return deed.verb, cards_in_words(deed.cards, deed.unseen, _MOST_NAMED), deed.rest

    are_others = bool(first.seats and second.seats) and not {*first.seats} & {*second.seats}
    return are_others and wording(first) == wording(second)


def _line(told: NewsLine | _Deed, wording: Wording, most: int | None) -> NewsLine:
    if isinstance(told, NewsLine):
        return told
    text, gist = (_worded(told, wording, named) for named in (most, _MOST_IN_GIST))
    kind = LineKind.MOVE if told.mover else LineKind.CARDS
    return NewsLine(kind, told.mover, text, "" if told.is_minor else gist)


def _worded(deed: _Deed, wording: Wording, most: int | None) -> str:
    size = len(deed.cards) + deed.unseen
    cards = cards_in_words(deed.cards, deed.unseen, most) if size else ""
    if not deed.seats:
        # A card's name keeps its own letter case.
        subject = cards if deed.cards else capital(cards)
        plural, singular = _WITHOUT_A_SEAT[deed.verb]
        return f"{subject} {plural if size > 1 else singular}{deed.rest}."
    doing = wording.doing(deed.seats, *_IRREGULAR.get(deed.verb, (deed.verb,)))
    return f"{doing} {cards}".rstrip() + f"{deed.rest}."
