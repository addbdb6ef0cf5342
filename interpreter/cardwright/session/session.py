"""A game being played. It reads no input, writes no output and never waits.

A front end asks what each viewer may see, hands in people's moves, lets the bot that is due play,
and stores what `saved` gives. Every policy of the table is here, so all front ends share them.
"""

from collections.abc import Iterator
from contextlib import suppress

from cardwright.diagnostics import RulebookError
from cardwright.engine.code import Mark, MarkKind
from cardwright.engine.layout import Face, Zone
from cardwright.engine.observation import ONLOOKER, REFEREE, Observation, Result, Table, Viewer
from cardwright.engine.observer import Observer, table_of
from cardwright.engine.signals import IllegalMove
from cardwright.game import Game
from cardwright.session import gifts, undo_policy
from cardwright.session.declined import Declined
from cardwright.session.saves.format import Gift, Save, Step
from cardwright.session.saves.record import Record, after, forcing
from cardwright.session.seats import Seats


class Session:
    def __init__(self, record: Record, seats: Seats, practice: bool = False) -> None:
        """In `practice` the record's game must be a traced build, for `lines_run`."""
        self._record, self.seats, self.practice = record, seats, practice
        self._observers: dict[Viewer, Observer] = {}

    @property
    def game(self) -> Game:
        return self._record.game

    @property
    def seed(self) -> int:
        return self._record.seed

    @property
    def deciding(self) -> int | None:
        return self._record.state.seat

    @property
    def result(self) -> Result | None:
        return self._record.state.result

    @property
    def due_bot(self) -> int | None:
        """The seat that must decide, if a bot sits there."""
        return None if self.deciding in self.seats.humans else self.deciding

    @property
    def shared_viewer(self) -> Viewer:
        """Whose cards one shared screen may show at any time: a lone player's, or nobody's."""
        return self.seats.humans[0] if len(self.seats.humans) == 1 else ONLOOKER

    def observe(self, viewer: Viewer, since: int | None = None) -> Observation:
        """See `Observer.observe`."""
        return self._observer(viewer).observe(self._record.state, since)

    def submit(self, seat: int, step: int, move: str) -> None:
        """Makes a person's move. `step` is that of the observation which it answers, so a move
        that is sent twice is made once. Raises IllegalMove, or RulebookError if a rule fails."""
        if self.result:
            raise IllegalMove("The game is over.")
        if step != self._observer(seat).step(self._record.state):
            raise IllegalMove("The game has moved on since that move was chosen.")
        if seat != self.deciding or self.due_bot:
            raise IllegalMove(f"It is seat {self.deciding} that decides now.")
        self._record.add(move)

    def refusal(self, move: str) -> str | None:
        """Why the deciding seat cannot make that move. None if it can."""
        try:
            self._record.state.copy().play(move)
        except IllegalMove as reason:
            return str(reason)
        except RulebookError:
            pass  # It fails again when it is really made, and is recorded then.
        return None

    def play_bot(self) -> None:
        """The bot that is due thinks, and makes its move."""
        self._record.add(self.seats.answer(self._record.live, len(self._record.steps)))

    def hint(self, adviser: str) -> str:
        """The move that this bot would make for the deciding seat."""
        self._insist_on_play()
        return self.seats.hint(self._record.live, len(self._record.steps), adviser)

    def undo(self, viewer: Viewer) -> Step:
        """Takes back the last move that a person made, and all since. Gives that move."""
        record, number = self._record, self._last_human_step()
        if not number:
            raise Declined("There is no move to take back.")
        steps = record.steps[number:]
        if not self.practice:
            before = record.state_after(number - 1)
            for seat in sorted({steps[0].seat, viewer or steps[0].seat}):
                if reason := undo_policy.learnt(before, steps, record.state, seat):
                    raise Declined(f"No undo: since that move, {reason}. (--practice allows it.)")
        record.take_back(number)
        return steps[0]

    def saved(self) -> Save:
        return self._record.saved(self.seats.names, self.practice)

    # The rest is for practice alone.

    def peek(self) -> Table:
        self._insist_on_practice()
        return table_of(self._record.state, REFEREE)

    def give(self, face: Face, to: Zone | int) -> Gift:
        """Moves a card to a zone, or to a seat's hand, from outside the rules."""
        self._insist_on_play()
        table = self.peek()
        gift = gifts.gift_of(table, face, gifts.hand_of(table, to) if isinstance(to, int) else to)
        self._record.add(gift)
        return gift

    def refusing_line(self, move: str) -> Mark | None:
        self._insist_on_practice()
        marks: list[Mark] = []
        with suppress(IllegalMove):
            after(self._record.state, move, watch=marks.append)
        return next((mark for mark in reversed(marks) if mark.kind is MarkKind.REFUSAL), None)

    def lines_run(self) -> Iterator[tuple[Step, list[Mark]]]:
        """The last step that a person made and each since, with the lines that ran in it."""
        self._insist_on_practice()
        record, since = self._record, self._last_human_step()
        state = record.state_after(max(since - 1, 0))
        for step in record.steps[since:]:
            marks: list[Mark] = []
            if step.deed is None:
                record.set_up(step.chance, marks.append)
            else:
                state = after(state, step.deed, forcing(step.chance), marks.append)
            yield step, marks

    def _observer(self, viewer: Viewer) -> Observer:
        return self._observers.setdefault(viewer, Observer(viewer))

    def _last_human_step(self) -> int:
        steps = self._record.steps
        latest_first = reversed(range(len(steps)))
        return next((n for n in latest_first if steps[n].seat in self.seats.humans), 0)

    def _insist_on_play(self) -> None:
        if self.result:
            raise Declined("The game is over.")

    def _insist_on_practice(self) -> None:
        if not self.practice:
            raise Declined("That is for trying cards out, and this is no practice game.")
