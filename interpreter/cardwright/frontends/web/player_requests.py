"""What anyone at a table may ask for: a seat, a move, an undo, a note."""

from attrs import evolve

from cardwright.frontends.web import limits
from cardwright.frontends.web.message import Json, Message
from cardwright.frontends.web.news_view import log_view
from cardwright.frontends.web.painter import Painter
from cardwright.frontends.web.questions import question_view
from cardwright.frontends.web.room import Proposal, Room
from cardwright.frontends.web.store import Note
from cardwright.frontends.web.visitor import Visitor
from cardwright.present.wording import capital
from cardwright.session import refusals
from cardwright.session.declined import Declined


def own_seat(room: Room, visitor: Visitor, message: Message) -> int:
    seat = room.chairs.seat_of(visitor.holder)
    if not seat:
        raise Declined("You are looking on. Take a seat to play.")
    if message.get("seat", int, seat) != seat:
        raise Declined(f"That is not your seat: yours is seat {seat}.")
    return seat


def sit(room: Room, visitor: Visitor, message: Message) -> None:
    seat, earlier = message.get("seat", int), room.chairs.seat_of(visitor.holder)
    if earlier not in (0, seat) and room.standing.has_begun and not room.order.practice:
        raise Declined("You have seen one hand, so you cannot take another seat.")
    room.chairs.sit(seat, visitor.holder, message.words("name", "a name", limits.NAME_LETTERS))
    room.reseated()


def move(room: Room, visitor: Visitor, message: Message) -> None:
    """The answer is made as soon as it is due: see `chores.catch_up`."""
    seat = own_seat(room, visitor, message)
    room.insist_on_play()
    answer = message.texts("moves", limits.PICKS_IN_AN_ANSWER)
    room.session.seal(seat, message.get("ticket", str), answer)


def draft(room: Room, visitor: Visitor, message: Message) -> Json:
    """What is asked after some picks of a selection. Nothing is made, and nobody else is told."""
    seat = own_seat(room, visitor, message)
    room.insist_on_play()
    state = room.session.position(seat, message.texts("moves", limits.PICKS_IN_AN_ANSWER))
    painter = Painter(room, visitor)
    return {"question": state and question_view(state, painter), "faces": painter.new_faces}


def why_not(room: Room, visitor: Visitor, message: Message) -> Json:
    """What the rules say against a move that is being put together, or against a card."""
    seat = own_seat(room, visitor, message)
    room.insist_on_play()
    state = room.session.position(seat)
    assert state
    attempts = [*message.texts("attempts", limits.PICKS_IN_AN_ANSWER)]
    guesses: list[str] = []
    if card := message.get("card", str, ""):
        partners = message.texts("partners", limits.PICKS_IN_AN_ANSWER)
        attempts += refusals.attempts_alone(state, card)
        guesses += refusals.attempts_with(state, card, partners)
    reasons, words = [], Painter(room, visitor).with_names
    for attempt, reason, mark in refusals.refusals(state, attempts + guesses):
        line = f"{mark.span.line}: {mark.span.line_text.strip()}" if room.order.practice else ""
        # A reason against a move that the player never put together needs that move beside it.
        guess = capital(words(attempt)) if attempt in guesses else ""
        reasons.append({"text": words(reason), "line": line, "attempt": guess})
    return {"reasons": reasons}


def hold(room: Room, visitor: Visitor, message: Message) -> None:
    """Stops the clock of a reaction. Anyone may, with a card to play or without."""
    seat = own_seat(room, visitor, message)
    if seat == room.session.deciding:
        room.held = seat, room.session.ticket(seat)


def undo(room: Room, visitor: Visitor, message: Message) -> Json:
    """Where consent is needed, the first request only says why. One that `insists` asks for it."""
    seat, session = own_seat(room, visitor, message), room.session
    if message.get("ticket", str) != session.ticket(seat):
        raise Declined("The game has moved on since you asked for that.")
    if room.standing.rematch:
        raise Declined("The rematch has begun.")
    if session.sealed.pop(seat, None):
        return {}
    step = session.undo_point(seat)
    bar = session.bar_to_undo(seat, step)
    if bar and not message.get("insists", bool, False):
        return {"bar": bar}
    if bar:
        _count_consent(room, Proposal(seat, step, bar, [seat]))
    else:
        room.take_back(step)
    return {}


def consent(room: Room, visitor: Visitor, message: Message) -> None:
    seat, proposal = own_seat(room, visitor, message), room.standing.proposal
    if not proposal or proposal.seat != message.get("to", int):
        raise Declined("That undo is no longer asked for.")
    if message.get("agrees", bool):
        _count_consent(room, evolve(proposal, agreed=sorted({*proposal.agreed, seat})))
    else:
        room.standing.proposal = None


def _count_consent(room: Room, proposal: Proposal) -> None:
    room.standing.proposal = proposal
    if all(seat in proposal.agreed or room.chairs[seat].is_free for seat in room.chairs.people):
        room.take_back(proposal.step)


def note(room: Room, visitor: Visitor, message: Message) -> None:
    seat = room.chairs.seat_of(visitor.holder)
    author = (
        room.chairs.names[own_seat(room, visitor, message)] if seat or not visitor.is_host else ""
    )
    text = message.words("text", "a note", limits.NOTE_LETTERS, in_lines=True)
    if len(room.store.notes(room.id)) >= limits.NOTES_AT_A_TABLE:
        raise Declined(f"A table can have at most {limits.NOTES_AT_A_TABLE} notes.")
    record = room.session.record
    step = len(record.steps) - 1
    if room.session.result:
        step = min(max(message.get("step", int, step), 0), step)
    turn = record.state_after(step).turn
    room.store.add_note(
        room.id, Note(author or "Host", text, step, turn, record.steps[step].digest)
    )


def log(room: Room, visitor: Visitor, message: Message) -> Json:
    if not room.standing.has_begun:
        return {"lines": []}
    seen = room.session.observe(room.chairs.seat_of(visitor.holder), since=0)
    in_full = message.get("inFull", bool, False)
    return {"lines": log_view(seen, Painter(room, visitor), in_full)}


def wish_for_rematch(room: Room, visitor: Visitor, message: Message) -> None:
    seat = own_seat(room, visitor, message)
    room.standing.want_rematch = sorted({*room.standing.want_rematch, seat})
