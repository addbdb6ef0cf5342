"""The one message that keeps a page up to date: all that it shows, and the news that led there."""

from collections.abc import Collection

from cardwright.diagnostics import RulebookError
from cardwright.engine import pending
from cardwright.engine.observation import Observation
from cardwright.frontends.web.connection import encoded
from cardwright.frontends.web.message import Json
from cardwright.frontends.web.news_view import beats_view, log_view
from cardwright.frontends.web.painter import Painter
from cardwright.frontends.web.questions import question_view
from cardwright.frontends.web.room import Room
from cardwright.frontends.web.table_view import table_view
from cardwright.frontends.web.visitor import Visitor

#: How far back the log of a fresh page goes. The rest is there for the asking.
_STORY_STEPS = 60
_FAULT_FOR_GUESTS = "A rule has failed. The host has been shown where."


def update_for(room: Room, visitor: Visitor, present: Collection[int]) -> str | None:
    """None if the page has nothing to learn. `present` has the seats whose pages are open."""
    seat = room.chairs.seat_of(visitor.holder)
    update: Json = {}
    if visitor.art is not room.gallery.art:
        visitor.art = update["art"] = room.gallery.art
        visitor.faces.clear()
    painter = Painter(room, visitor)
    view = _people(room, visitor, present)
    # Until every seat is taken people may change places, so nobody sees a hand.
    if room.standing.has_begun:
        seen, news = _follow(room, visitor, painter)
        update |= news
        view["table"] = table_view(seen, painter)
    if room.is_in_play:
        view |= _decision(room, seat, painter)
    text = encoded(view)
    if text == visitor.last_view and not update:
        return None
    visitor.last_view = text
    opening = encoded({"type": "update", "faces": painter.new_faces} | update)
    return f'{opening.removesuffix("}")},"view":{text}}}'


def _people(room: Room, visitor: Visitor, present: Collection[int]) -> Json:
    standing, names, own = room.standing, room.chairs.names, room.chairs.seat_of(visitor.holder)
    proposal = standing.proposal
    chairs = [
        {"seat": seat, "name": names[seat], "player": chair.player, "isFree": chair.is_free}
        | {"isAway": bool(chair.holder) and seat not in present}
        for seat, chair in enumerate(room.chairs, 1)
    ]
    return {
        "title": room.title,
        "seat": own,
        "isHost": visitor.is_host,
        "isPractice": room.order.practice,
        "chairs": chairs,
        "ticket": room.session.ticket(own),
        "asked": [],
        "fault": standing.fault if visitor.is_host else standing.fault and _FAULT_FOR_GUESTS,
        "proposal": proposal and {"seat": proposal.seat, "agreed": proposal.agreed},
        "wantRematch": standing.want_rematch,
        "rematch": standing.rematch,
    }


def _decision(room: Room, seat: int, painter: Painter) -> Json:
    """While a reaction's clock runs, others are not told whether it has been answered."""
    session, seconds = room.session, room.reaction_seconds
    view: Json = {
        "asked": [session.deciding] if session.is_reaction else session.asked,
        "isReaction": session.is_reaction,
        "hasChosen": seat in session.sealed,
    }
    if seat in session.asked and (state := session.position(seat)):
        view["question"] = question_view(state, painter)
        view["seconds"] = 0 if room.is_held else seconds
    return view


def _follow(room: Room, visitor: Visitor, painter: Painter) -> tuple[Observation, Json]:
    """What the page's viewer sees, and the beats since it last looked. It gets the story so far
    instead if it must start afresh: it is new, it has changed seats, or moves were taken back."""
    session, seat = room.session, room.chairs.seat_of(visitor.holder)
    is_fresh = visitor.followed != (seat, session.revision)
    try:
        since = max(session.step_of(seat) - _STORY_STEPS, 0) if is_fresh else visitor.step + 1
        seen = session.observe(seat, since)
    except RulebookError:
        visitor.followed = None
        return pending.bare_observation_of(session.record.state, seat), {}
    visitor.followed, visitor.step = (seat, session.revision), seen.step
    if is_fresh:
        return seen, {"story": log_view(seen, painter)}
    return seen, {"beats": [*beats_view(seen, painter)]} if seen.events else {}
