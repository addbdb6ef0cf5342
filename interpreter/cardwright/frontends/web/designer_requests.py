"""What is for the host, for practice, or for a game that is over."""

import re
from pathlib import PurePath

from cardwright.engine.code import MarkKind
from cardwright.engine.observation import REFEREE
from cardwright.engine.observer import EventReader, bookmark
from cardwright.engine.pending import observation_of
from cardwright.frontends.web.message import Json, Message
from cardwright.frontends.web.news_view import log_view
from cardwright.frontends.web.painter import Painter
from cardwright.frontends.web.room import Room
from cardwright.frontends.web.table_view import table_view
from cardwright.frontends.web.visitor import Visitor
from cardwright.session.as_scenario import as_scenario
from cardwright.session.declined import Declined
from cardwright.session.saves.format import Encoder
from cardwright.session.saves.record import described
from cardwright.text import fold


def insist_on_host(visitor: Visitor) -> None:
    if not visitor.is_host:
        raise Declined("Only the host can do that.")


def _insist_on_practice(room: Room, visitor: Visitor) -> None:
    insist_on_host(visitor)
    if not room.order.practice:
        raise Declined("That is for trying cards out, and this is no practice table.")


def _insist_on_host_or_end(room: Room, visitor: Visitor) -> None:
    if not room.session.result and not visitor.is_host:
        raise Declined("That shows every hand, so it must wait for the end of the game.")


def reseat(room: Room, visitor: Visitor, message: Message) -> None:
    insist_on_host(visitor)
    room.chairs.clear(message.get("seat", int), message.get("player", str))
    room.reseated()


def go_on(room: Room, visitor: Visitor, message: Message) -> None:
    """After a rule has failed, puts the decision before it again."""
    insist_on_host(visitor)
    record = room.session.record
    if room.standing.fault:
        # If no move failed, then it is the position itself that cannot be shown.
        room.take_back(len(record.steps) if record.failed else max(len(record.steps) - 1, 1))


def notes(room: Room, visitor: Visitor, message: Message) -> Json:
    insist_on_host(visitor)
    steps = room.session.record.steps
    return {
        "notes": [
            {"author": note.author, "text": note.text, "turn": note.turn}
            | ({"step": note.step} if _digest_at(room, note.step) == note.digest else {})
            for note in room.store.notes(room.id)
        ],
        "steps": len(steps),
    }


def _digest_at(room: Room, step: int) -> str | None:
    steps = room.session.record.steps
    return steps[step].digest if step < len(steps) else None


def _step_in(room: Room, message: Message) -> int:
    last = len(room.session.record.steps) - 1
    return min(max(message.get("step", int, last), 0), last)


def review(room: Room, visitor: Visitor, message: Message) -> Json:
    """The table after a step. Once the game is over, nothing is hidden."""
    _insist_on_host_or_end(room, visitor)
    record, step = room.session.record, _step_in(room, message)
    viewer = REFEREE if room.session.result else room.chairs.seat_of(visitor.holder)
    before = record.state_after(max(step - 1, 0))
    reader, state = EventReader(before, viewer, from_now=step > 0), record.state_after(step)
    seen = observation_of(state, viewer, reader.read(bookmark(state)))
    painter = Painter(room, visitor)
    shown = {"table": table_view(seen, painter), "lines": log_view(seen, painter)}
    return shown | {"step": step, "last": len(record.steps) - 1, "faces": painter.new_faces}


def save(room: Room, visitor: Visitor, message: Message) -> Json:
    _insist_on_host_or_end(room, visitor)
    return {"name": f"{_stem(room)}.json", "text": Encoder().encode(room.saved()).decode()}


def scenario(room: Room, visitor: Visitor, message: Message) -> Json:
    insist_on_host(visitor)
    record, step = room.session.record, _step_in(room, message)
    remarks = [
        f"{note.author}: {note.text}"
        for note in room.store.notes(room.id)
        if (note.step, note.digest) == (step, record.steps[step].digest)
    ]
    title = f"Step {step} of playtest {record.steps[0].digest[:6]}"
    text = as_scenario(record, step, title, "\n".join(remarks))
    return {"name": f"{_stem(room)}_step_{step}.rules", "text": text}


def _stem(room: Room) -> str:
    return re.sub(r"\W+", "_", room.session.game.name.lower())[:40]


def practice_lists(room: Room, visitor: Visitor, message: Message) -> Json:
    _insist_on_practice(room, visitor)
    layout = room.session.peek().layout
    cards = [face.name for face in layout.faces[1:] if face.cards]
    return {"cards": cards, "zones": [zone.label for zone in layout.zones[1:]]}


def give(room: Room, visitor: Visitor, message: Message) -> Json:
    """With no zone, the card goes to the hand of the host's seat."""
    _insist_on_practice(room, visitor)
    room.insist_on_play()
    session, name, label = room.session, message.get("card", str), message.get("zone", str, "")
    layout = session.peek().layout
    face = next((x for x in layout.faces[1:] if fold(x.name) == fold(name)), None)
    zone = next((x for x in layout.zones[1:] if x.label == label), None)
    if not face or (label and not zone):
        raise Declined(f'There is no card called "{name[:60]}".' if not face else "No such zone.")
    gift = session.give(face, zone or room.chairs.seat_of(visitor.holder) or session.deciding or 1)
    session.revise()
    return {"text": f"{gift.card} goes from {gift.source} to {gift.target}."}


def peek(room: Room, visitor: Visitor, message: Message) -> Json:
    _insist_on_practice(room, visitor)
    painter = Painter(room, visitor)
    seen = observation_of(room.session.record.state, REFEREE, [])
    return {"table": table_view(seen, painter), "faces": painter.new_faces}


def why(room: Room, visitor: Visitor, message: Message) -> Json:
    """The lines that were carried out in a person's last move, and since."""
    _insist_on_practice(room, visitor)
    steps = []
    for step, marks in room.session.lines_run():
        once = {(mark.span.source, mark.span.line, mark.kind): mark for mark in marks}
        lines = [
            {
                "rule": mark.rule,
                "place": f"{PurePath(mark.span.source.name).name}:{mark.span.line}",
                "text": mark.span.line_text.strip(),
                "refuses": mark.kind is MarkKind.REFUSAL,
            }
            for mark in once.values()
            if mark.kind is not MarkKind.TEST and not mark.span.line_text.startswith("action")
        ]
        steps.append({"title": Painter(room, visitor).with_names(described(step)), "lines": lines})
    return {"steps": steps}
