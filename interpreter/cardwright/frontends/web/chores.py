"""What happens at a table unasked: a bot's move, and the end of a reaction's time."""

from collections.abc import Collection
from secrets import randbits
from typing import NamedTuple

from cardwright.engine import pending
from cardwright.frontends.web.chairs import PERSON
from cardwright.frontends.web.room import Room
from cardwright.session.bot_worker import Job
from cardwright.session.levels import LEVELS, Level, for_question


class Chore(NamedTuple):
    """It stays the same for as long as it is due."""

    seat: int
    ticket: str
    #: The bot that must answer. None for the clock of a person's reaction.
    level: Level | None
    seconds: float


def chores_due(room: Room, present: Collection[int]) -> list[Chore]:
    """`present` has the seats whose pages are open. Nobody's time runs out while they are away."""
    session, chores = room.session, []
    if not room.is_in_play or room.standing.proposal:
        return []
    for seat in session.asked:
        if (player := room.chairs[seat].player) != PERSON:
            level = for_question(LEVELS[player], session.is_reaction)
            chores.append(Chore(seat, session.ticket(seat), level, level.seconds))
    seat = session.deciding or 0
    if (seconds := room.reaction_seconds) and (seat in present or seat in session.sealed):
        chores.append(Chore(seat, session.ticket(seat), None, seconds))
    return chores


def job_for(room: Room, seat: int, level: Level) -> Job:
    return Job(f"{room.id} {room.gallery.name}", room.saved(), seat, level, randbits(48))


def end_reaction(room: Room, chore: Chore) -> None:
    """A player who has said nothing passes, unless they have asked for time to think."""
    session = room.session
    room.timed_out = chore.seat, chore.ticket
    if chore.seat not in session.sealed and not room.is_held:
        session.seal(chore.seat, chore.ticket, (_passing(room),))
    room.release()


def catch_up(room: Room) -> None:
    """Makes the answers that have nothing to wait for. A lone person is not bothered with a
    reaction that they can only decline: bots read nothing into the time that it takes."""
    session = room.session
    while room.is_in_play and (seat := session.deciding) and not room.reaction_seconds:
        is_alone = room.chairs.people == [seat]
        if is_alone and session.is_reaction and len(session.record.state.moves()) == 1:
            session.sealed[seat] = (_passing(room),)
        if seat not in session.sealed:
            return
        room.release()


def _passing(room: Room) -> str:
    return str(pending.passing(room.session.record.state))
