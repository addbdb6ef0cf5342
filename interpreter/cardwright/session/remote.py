"""A session whose players each have a screen of their own, and answer at their own pace.

An **answer** is all the moves that settle one question: a single move, or every pick of a
selection. It is made whole or not at all, so picks can be put back, and nobody sees how many there
were. The engine asks for secret choices seat by seat. Here all are asked at once, and an answer
that comes early is **sealed** until its seat is reached.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from cardwright.engine import pending, readings
from cardwright.engine.observation import Viewer
from cardwright.engine.signals import IllegalMove
from cardwright.engine.state import State
from cardwright.session import undo_policy
from cardwright.session.declined import Declined
from cardwright.session.saves.record import Record
from cardwright.session.seats import Seats
from cardwright.session.session import Session

Answer = tuple[str, ...]


class RemoteSession(Session):
    def __init__(
        self,
        record: Record,
        seats: Seats,
        practice: bool = False,
        sealed: Mapping[int, Answer] | None = None,
        revision: int = 0,
    ) -> None:
        super().__init__(record, seats, practice)
        self.record, self.sealed = record, dict(sealed or {})
        #: How often the game has been changed other than by an answer.
        self.revision = revision
        self._moves_by = Counter(step.seat for step in record.steps)
        self._looked_from: State | None = None
        self._positions: dict[int, State] = {}

    @property
    def asked(self) -> list[int]:
        """The seats that owe an answer."""
        return [seat for seat in self._questioned() if seat not in self.sealed]

    @property
    def is_reaction(self) -> bool:
        state = self.record.state
        return pending.is_reaction(state) and pending.passing(state) is not None

    def ticket(self, seat: int) -> str:
        """Names the question that this seat has, or will have next. An answer must bring it along,
        so one that is sent twice is made once. It goes by nothing that the seat cannot see."""
        return f"{self.revision}.{self._moves_by[seat]}"

    def step_of(self, viewer: Viewer) -> int:
        """How many moves the viewer has seen made."""
        return self._observer(viewer).step(self.record.state)

    def position(self, seat: int, draft: Sequence[str] = ()) -> State | None:
        """Where that seat is asked, after the picks in `draft`. None if they are a whole answer:
        what would follow is not for the seat to see until it has made it. Raises IllegalMove."""
        if self.result:
            raise IllegalMove("The game is over.")
        if seat in self.sealed:
            raise IllegalMove("You have made your choice already.")
        if seat not in self.asked:
            raise IllegalMove("It is not your turn to decide.")
        state: State | None = self._positions[seat]
        for text in draft:
            if state is None:
                raise IllegalMove("That is more than one move.")
            state = pending.after_pick(state, readings.read_move(state, text))
        return state

    def seal(self, seat: int, ticket: str, answer: Answer) -> None:
        """Raises IllegalMove unless that is a whole answer to the seat's present question."""
        if ticket != self.ticket(seat) and not self.result:
            raise IllegalMove("The game has moved on since that move was chosen.")
        if self.position(seat, answer) is not None:
            raise IllegalMove("That selection is not complete.")
        self.sealed[seat] = answer

    def release(self) -> None:
        """Makes the sealed answers that are due. Raises RulebookError if a rule fails."""
        while (seat := self.deciding) and seat in self.sealed:
            first = len(self.record.steps)
            try:
                for move in self.sealed.pop(seat):
                    self.record.add(move)
                    self._moves_by[seat] += 1
            except IllegalMove:
                # It was sealed early, and an earlier seat's choice has ruled it out.
                self.take_back(first)

    def undo_point(self, seat: int) -> int:
        """The step at which the seat's last answer began, passing over reactions that it could
        only decline. Raises Declined if there is none."""
        record = self.record
        for number in range(len(record.steps) - 1, 0, -1):
            if record.steps[number].seat != seat:
                continue
            before = record.state_after(number - 1)
            is_forced_pass = len(before.moves()) == 1 and pending.is_reaction(before)
            if not is_forced_pass and not readings.is_mid_selection(before):
                return number
        raise Declined("There is no move of yours to take back.")

    def bar_to_undo(self, seat: int, number: int) -> str | None:
        """Why the seat may not go back to before that step without the others' consent."""
        record = self.record
        steps = record.steps[number:]
        if self.practice:
            return None
        if self.result:
            return "the game has ended"
        if any(step.seat != seat and step.seat in self.seats.humans for step in steps):
            return "another person has moved"
        return undo_policy.learnt(record.state_after(number - 1), steps, record.state, seat)

    def take_back(self, number: int) -> None:
        """Goes back to just before that step."""
        self.record.take_back(number)
        self.revise()

    def revise(self) -> None:
        """After a change from outside the rules, every question is put afresh."""
        self.revision += 1
        self.sealed.clear()
        self._moves_by = Counter(step.seat for step in self.record.steps)

    def _questioned(self) -> dict[int, State]:
        state = self.record.state
        if state is not self._looked_from:
            self._positions = {state.seat: state} if state.seat else {}
            for later in pending.later_choosers(state):
                self._positions.setdefault(later.seat or 0, later)
            self._looked_from = state
        return self._positions
