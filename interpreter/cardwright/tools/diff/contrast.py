"""Looking at two games side by side, after the same moves."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cardwright.engine.code import MarkKind
from cardwright.engine.moves import Move, described, question_of, wording_of
from cardwright.engine.narration import answering
from cardwright.engine.observation import (
    REFEREE,
    CardsMoved,
    CardsShown,
    Event,
    Said,
)
from cardwright.engine.observer import bookmark, table_of
from cardwright.syntax.scenario_builder import move_text, quoted
from cardwright.text import counted, listing
from cardwright.tools.diff.edits import GOAL
from cardwright.tools.diff.findings import Fact, Finding, Kind
from cardwright.tools.diff.runs import Playthrough


def of_errors(old: Playthrough, new: Playthrough) -> Finding | None:
    if not (old.error or new.error):
        return None
    where = (
        "still fails"
        if old.error and new.error
        else "no longer fails"
        if old.error
        else "now fails"
    )
    return Finding(Kind.ERROR, where, _stage(old), _stage(new))


def of_lone_error(new: Playthrough) -> Finding:
    return Finding(Kind.ERROR, "now fails", Fact("play has gone another way", ""), _stage(new))


def of_question(old: Playthrough, new: Playthrough) -> Finding | None:
    """Whether the game goes on, and who is asked what."""
    a, b = old.state, new.state
    if bool(a.result) != bool(b.result):
        return Finding(Kind.END, "sooner" if b.result else "later", _stage(old), _stage(new))
    if a.result and b.result and a.result.winners != b.result.winners:
        words = frozenset({GOAL, "score"})
        return Finding(Kind.WINNERS, "", _stage(old), _stage(new), words=words)
    if old.prompt != new.prompt:
        return Finding(Kind.QUESTION, "", _asked(old), _asked(new))
    if a.seat != b.seat:
        return Finding(Kind.TURN, "", _stage(old), _stage(new))
    if a.turn != b.turn and not a.result:
        was, now = (Fact(f"it is turn {s.turn}", f"expect turn_number is {s.turn}") for s in (a, b))
        return Finding(Kind.QUESTION, "", was, now)
    return None


def _stage(run: Playthrough) -> Fact:
    if run.error:
        fault = run.error.diagnostics[0]
        return Fact(fault.message, "", fault.span)
    if not run.state.result:
        return Fact(f"seat {run.state.seat} decides", f"expect seat {run.state.seat} decides")
    seats = [str(seat) for seat in run.state.result.winners]
    words = f"seats {listing(seats)} win" if seats[1:] else f"seat {''.join(seats)} wins"
    claim = f"expect winners: {', '.join(seats) or 'nothing'}"
    return Fact(words if seats else "the game ends with no winner", claim)


def _asked(run: Playthrough) -> Fact:
    words = f"seat {run.state.seat} is asked: {run.prompt}"
    return Fact(words, f"expect question has {quoted(run.prompt)}")


def of_scores(old: Playthrough, new: Playthrough) -> Finding:
    was, now = (", ".join(map(str, run.scores.values())) for run in (old, new))
    facts = [
        Fact(f"scores {x}", f"expect scores: {x}") if x else Fact("no score", "")
        for x in (was, now)
    ]
    return Finding(
        Kind.SCORE, "", facts[0], facts[1], moved(old) | moved(new), frozenset({"score"})
    )


def of_moves(
    moves: Sequence[Move], other: Playthrough, kind: Kind, edited: set[str]
) -> Iterator[Finding]:
    """Moves that the other side does not list: the simplest for each action and edited card."""
    shown: set[object] = set()
    for move in sorted(moves, key=lambda move: (len(move.cards), str(move))):
        seen = described(move)
        sort = move.action, frozenset(edited.intersection(move.cards))
        # `discard ...` only starts a selection that the other side may be listing in full.
        listed = seen.ending and any(m.action == move.action for m in other.state.moves())
        if sort in shown or listed or not (refusal := other.refusal(str(move))):
            continue
        if move.cards and not refusal[1] and any(_twins(move, m) for m in other.state.moves()):
            continue
        shown.add(sort)
        (reason, mark), text = refusal, move_text(str(move))
        because = f" because {quoted(reason if mark else reason.removesuffix('.'))}"
        if absent := [name for name in move.cards if name not in other.side.names]:
            reason, because = f"{absent[0]} is not in the game.", ""
        legal = Fact("legal", f"allow {text}")
        refused = Fact(f"refused: {reason}", f"refuse {text}{because}", mark.span if mark else None)
        was, now = (refused, legal) if kind is Kind.LEGAL else (legal, refused)
        action = answering(move.action.replace("_", " "), wording_of(move))
        words = frozenset({move.action})
        acting = move.cards[0] if seen.plays_a_card and move.cards else ""
        cards, question = frozenset(move.cards), question_of(move)
        yield Finding(kind, action, was, now, cards, words, str(move), "", acting, question)


def deed_of(card: str, run: Playthrough) -> Fact | None:
    """The first card that moved after this card's own lines began, in the last step."""
    before, reader = run.steps[-1].before, run.reader()
    began = [then for mark, then in run.trail if mark.rule == card and mark.kind == MarkKind.LINE]
    if not before or not began:
        return None
    reader.read(began[0])
    moves = (event for event in reader.read(bookmark(run.state)) if isinstance(event, CardsMoved))
    if (first := next(moves, None)) is None:
        return None
    moved, zone = first.cards[0], run.table.zone(first.target.number)
    if all(each.number != moved.number for each in zone.cards):
        return None
    name, label, size = moved.name, zone.zone.label, len(zone.order)
    if any(x.number == moved.number and x.known_to for _, x in table_of(before, REFEREE).cards()):
        return Fact(f"{card} acts, and {name} goes to {label}", f"expect {quoted(name)} in {label}")
    words = f"{card} acts, and {label} holds {counted(size, 'card')}"
    return Fact(words, f"expect count({label}) is {size}")


def _twins(one: Move, other: Move) -> bool:
    """They name the same cards, and differ only in how they tell like cards apart."""
    labels = [
        [sorted(x.face.name if x.face else x.label for x in phrase.items) for phrase in phrases]
        for phrases in (described(one).phrases, described(other).phrases)
    ]
    return one.action == other.action and labels[0] == labels[1] and one != other


def of_messages(old: Playthrough, new: Playthrough) -> Finding | None:
    was, now = _said(old), _said(new)
    if was == now:
        return None
    facts = []
    for mine, theirs in ((was, now), (now, was)):
        if extra := [*(mine - theirs)]:
            seat, text = extra[0]
            facts.append(
                Fact(f"seat {seat} reads: {text}", f"expect seat {seat} reads {quoted(text)}")
            )
        else:
            seat, text = next(iter(theirs - mine))
            claim = "" if mine[seat, text] else f"expect seat {seat} does not read {quoted(text)}"
            facts.append(Fact(f"seat {seat} is not told" + (" again" if not claim else ""), claim))
    return Finding(Kind.MESSAGE, "", facts[0], facts[1])


def _said(run: Playthrough) -> Counter[tuple[int, str]]:
    return Counter(
        (seat, event.text)
        for event in run.events
        if isinstance(event, Said)
        for seat in range(1, run.layout.seats + 1)
        if event.audience >> seat & 1
    )


def one_went_further(old: Playthrough, new: Playthrough) -> bool:
    """The cards moved alike for as long as both moved any."""
    both = zip(passages(old.events), passages(new.events), strict=False)
    return all(was == now for was, now in both)


def moved(run: Playthrough) -> frozenset[str]:
    """The cards that its last step moved."""
    return frozenset(name for name, _ in passages(run.events))


def shown(run: Playthrough) -> set[str]:
    return {card.name for x in run.events if isinstance(x, CardsShown) for card in x.cards}


def passages(events: Sequence[Event]) -> list[tuple[str, str]]:
    """Each card that moved, and where to."""
    moves = (event for event in events if isinstance(event, CardsMoved))
    return [(card.name, event.target.label) for event in moves for card in event.cards]
