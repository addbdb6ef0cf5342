"""A game with the people round it, and all about it that must outlive the server.

Nothing here waits or is safe from other threads: `live_table` lets one caller in at a time.
"""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from attrs import Factory, asdict, define, frozen

from cardwright.diagnostics import RulebookError
from cardwright.engine import readings
from cardwright.engine.observation import ONLOOKER
from cardwright.engine.observer import table_of
from cardwright.engine.state import State
from cardwright.frontends.web.catalogue import Order, title_of
from cardwright.frontends.web.chairs import Chair, Chairs
from cardwright.frontends.web.gallery import gallery_of
from cardwright.frontends.web.store import Facts, Store, new_token
from cardwright.game import Game, sources_of
from cardwright.session.declined import Declined
from cardwright.session.live_rules import LiveRules, Reload
from cardwright.session.remote import RemoteSession
from cardwright.session.saves.format import Save, Step, Unusable
from cardwright.session.saves.record import Record, replayed
from cardwright.session.seats import Seats


@frozen
class Proposal:
    """An undo that needs the consent of every person at the table."""

    seat: int
    step: int
    #: Why it does.
    bar: str
    agreed: list[int]


@define
class Standing:
    """How things stand at a table, apart from the game's own steps."""

    #: Play begins once every seat has been taken.
    has_begun: bool = False
    #: The message of a rule that failed. It may name hidden cards, so it is for the host alone.
    fault: str = ""
    proposal: Proposal | None = None
    #: The seats that would like another game, and the table at which it is played.
    want_rematch: list[int] = Factory(list)
    rematch: str = ""


class Room:
    def __init__(self, store: Store, table: str, facts: Facts, record: Record) -> None:
        self.store, self.id = store, table
        self.order = Order(**facts["order"])
        self.chairs = Chairs(Chair(**chair) for chair in facts["chairs"])
        self.standing = Standing(**facts["standing"])
        if proposal := facts["standing"]["proposal"]:
            self.standing.proposal = Proposal(**proposal)
        sealed = {int(seat): tuple(answer) for seat, answer in facts["sealed"].items()}
        self.session = RemoteSession(
            record, self._seats(record), self.order.practice, sealed, facts["revision"]
        )
        record.failed = facts["failed"]
        self._folders = facts["folders"]
        self.gallery = gallery_of(record.game)
        self.live_rules = LiveRules(record.game)
        self.empty_at_first = _empty_zones(record)
        #: The question, as its seat and ticket, over which a player has asked for time to think.
        self.held: tuple[int, str] | None = None
        #: The last question whose time has run out.
        self.timed_out: tuple[int, str] | None = None
        self._checked: State | None = None
        self._kept_facts = facts
        self._kept_steps: list[Step] = [*record.steps]

    @staticmethod
    def create(store: Store, order: Order, chairs: Iterable[Chair], record: Record) -> Room:
        seated = [*chairs]
        facts = {
            "order": asdict(order),
            "chairs": [asdict(chair) for chair in seated],
            "standing": asdict(Standing(not any(chair.is_free for chair in seated))),
            "sealed": {},
            "revision": 0,
            "failed": None,
            "folders": _folders_of(record.game),
        }
        room = Room(store, new_token(), facts, record)
        room._kept_facts = room._facts()
        store.write_table(room.id, room._kept_facts, room.saved())
        return room

    @staticmethod
    def load(store: Store, table: str) -> Room:
        facts, save = store.read(table)
        try:
            for name, (folder, bounds) in facts["folders"].items():
                save.rules.folders[name] = Path(folder), Path(bounds)
            return Room(store, table, facts, replayed(save, save.practice))
        except (Unusable, RulebookError, LookupError, TypeError):
            raise Declined("This table cannot be brought back: its record is damaged.") from None

    @property
    def title(self) -> str:
        return title_of(self.session.game)

    @property
    def is_in_play(self) -> bool:
        return self.standing.has_begun and not self.standing.fault and not self.session.result

    @property
    def reaction_seconds(self) -> int:
        """How long the pending question lasts, whatever its seat holds and whenever it answers.
        It is 0 for one that is no reaction, that no other person is there to time, or whose time
        has run out."""
        session, people = self.session, self.chairs.people
        is_timed = self.is_in_play and session.deciding in people and len(people) > 1
        if not is_timed or self.timed_out == self._pending or not session.is_reaction:
            return 0
        return self.order.reaction_seconds

    @property
    def is_held(self) -> bool:
        return self.held == self._pending

    @property
    def _pending(self) -> tuple[int, str]:
        seat = self.session.deciding or 0
        return seat, self.session.ticket(seat)

    def insist_on_play(self) -> None:
        if self.standing.fault:
            raise Declined("A rule has failed, and the game is stopped.")
        if not self.standing.has_begun:
            raise Declined("The game starts when every seat is taken.")

    def reseated(self) -> None:
        self.session.seats = self._seats(self.session.record)
        self.standing.has_begun |= not any(chair.is_free for chair in self.chairs)
        self.standing.proposal = None

    def release(self) -> None:
        """Makes the answers that are due."""
        self.standing.proposal = None
        try:
            self.session.release()
        except RulebookError as fault:
            self.standing.fault = str(fault)

    def check_that_it_shows(self) -> None:
        """Scores and questions are rules too, and may fail when they are worked out."""
        state = self.session.record.state
        if state is not self._checked and not self.standing.fault:
            try:
                readings.measured(state, "score")
                for seat in self.session.asked:
                    readings.prompt_of(self.session.position(seat) or state)
                self._checked = state
            except RulebookError as fault:
                self.standing.fault = str(fault)

    def take_back(self, step: int) -> None:
        self.session.take_back(step)
        self.standing.proposal, self.standing.fault = None, ""

    def follow_rules(self) -> Reload | None:
        """A game that is over stays as it was played. Raises StoreError."""
        reload = None if self.session.result else self.live_rules.reload(self.saved())
        if reload and (record := reload.record):
            seats, revision = self._seats(record), self.session.revision + 1
            self.session = RemoteSession(record, seats, self.order.practice, revision=revision)
            self.standing.proposal, self.standing.fault = None, ""
            self._folders, self.gallery = _folders_of(record.game), gallery_of(record.game)
            self.empty_at_first = _empty_zones(record)
            self._kept_facts, self._kept_steps = self._facts(), [*record.steps]
            self.store.write_table(self.id, self._kept_facts, self.saved())
        return reload

    def saved(self) -> Save:
        return self.session.saved()

    def keep(self) -> bool:
        """Writes whatever has changed, and says whether anything had. Raises StoreError."""
        facts, steps, kept = self._facts(), self.session.record.steps, self._kept_steps
        shared = min(len(steps), len(kept))
        while steps[shared - 1] is not kept[shared - 1]:
            shared -= 1
        if facts == self._kept_facts and shared == len(steps) == len(kept):
            return False
        self.store.update(self.id, facts, shared, steps[shared:])
        self._kept_facts, kept[shared:] = facts, steps[shared:]
        return True

    def _seats(self, record: Record) -> Seats:
        return Seats(self.chairs.as_saved, record.seed)

    def _facts(self) -> Facts:
        session = self.session
        return {
            "order": asdict(self.order),
            "chairs": [asdict(chair) for chair in self.chairs],
            "standing": asdict(self.standing),
            "sealed": {str(seat): [*answer] for seat, answer in session.sealed.items()},
            "revision": session.revision,
            "failed": session.record.failed,
            "folders": self._folders,
            # The rest lets the lobby list a table without loading it.
            "title": self.title,
            "turn": session.record.state.turn,
            "winners": session.result and [*session.result.winners],
        }


def _empty_zones(record: Record) -> set[int]:
    """Those that the set-up leaves empty."""
    zones = table_of(record.state_after(0), ONLOOKER).zones
    return {each.zone.number for each in zones if not each.cards}


def _folders_of(game: Game) -> dict[str, list[str]]:
    """A save holds no pictures, so a table remembers where they are."""
    return {name: [*map(str, pair)] for name, pair in sources_of(game)[0].folders.items()}
