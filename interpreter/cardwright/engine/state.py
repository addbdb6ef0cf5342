"""A game in progress, as programs see it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, cast

from cardwright.diagnostics import RulebookError
from cardwright.engine import flow, log, move_parser, retracing, sight, view
from cardwright.engine.chance import seed_from
from cardwright.engine.faults import located
from cardwright.engine.log_reader import LogReader
from cardwright.engine.moves import Move
from cardwright.engine.observation import ONLOOKER, REFEREE, Result
from cardwright.engine.position import Position
from cardwright.engine.signals import IllegalMove, RuleFault
from cardwright.limits import STEPS


class State:
    """Made by `Game.start`. It always stands at a decision, or at the end."""

    __slots__ = ("_fault", "_memo", "_position", "result")

    def __init__(self, position: Position) -> None:
        self._position = position
        self._fault: RulebookError | None = None
        #: For `information_key`. Copies share it.
        self._memo: dict[int, Any] = {}
        #: None until the game ends.
        self.result: Result | None = position.result

    @property
    def seat(self) -> int | None:
        """Who must decide now. None once the game has ended."""
        return self._position.seat or None

    @property
    def active(self) -> int:
        """Whose turn it is."""
        return self._position.active

    @property
    def turn(self) -> int:
        """How many turns have begun."""
        return self._position.turn

    def moves(self) -> Sequence[Move]:
        """The legal moves, in a stable order."""
        return self._position.legal or self._intact().legal

    def play(self, move: Move | str) -> None:
        """Makes a move, and runs to the next decision. An IllegalMove changes nothing."""
        s = self._position
        for legal in s.legal:
            if legal is move:
                break
        else:
            legal = self._read(move)
        s.fuel = STEPS
        s.log = (s.log, 1, s.seat, legal)  # log.PLAYED
        frame: Any = s.frame
        # This is flow.run, with the usual case written out: it is the loop of every playout.
        try:
            resume = legal._option.resume
            frame = resume(s, frame, legal)
            while frame:
                frame = frame[0](s, frame)
        except flow.SIGNALS as signal:
            self._recover(frame, signal)
        self.result = s.result

    def view(self, seat: int | None, log: bool = True) -> dict[str, Any]:
        """All that this seat may know, as JSON-ready data. With no seat, what an onlooker may.
        Without its `log`, a view takes no longer late in the game than early."""
        s, viewer = self._intact(), ONLOOKER if seat is None else self._checked(seat)
        events = LogReader(s.layout, viewer).read(s.log) if log else []
        return view.view(sight.observation(s, viewer, tuple(events), 0), with_log=log)

    def information_key(self, seat: int) -> str:
        """Equal for two states exactly when nothing that this seat has ever seen tells them
        apart. It costs what is new since this state, or one it was copied from, was last asked."""
        from cardwright.engine.recall import recollection

        s = self._intact()
        return recollection(retracing.past_of(s, self._memo), self._checked(seat), s).key

    def zones(self) -> dict[str, list[str]]:
        """The referee's view: every card by name, piles from the top down."""
        return cast(dict[str, list[str]], view.zones(sight.table(self._position, REFEREE)))

    def history(self) -> list[Move]:
        """The moves made so far."""
        return [entry[2] for entry in log.entries(self._position.log) if entry[0] == log.PLAYED]

    def copy(self) -> State:
        new = _new(State)
        new._position = self._position.copy()
        new._fault = self._fault
        new._memo = self._memo
        new.result = new._position.result
        return new

    def sample(self, seat: int, seed: int | None = None) -> State:
        """A copy in which all that this seat cannot know, future shuffles too, is drawn anew."""
        s, seat = self._intact(), self._checked(seat)
        return State(retracing.drawn_from(s, self._memo, seat, seed_from(seed)))

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> State:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        from cardwright.engine.pickling import recipe_of, state_from

        return state_from, (recipe_of(retracing.past_of(self._position, self._memo)),)

    def __repr__(self) -> str:
        now = f"won by {[*self.result.winners]}" if self.result else f"seat {self.seat} to decide"
        return f"<State turn {self.turn}, {now}>"

    def _read(self, move: object) -> Move:
        s = self._intact()
        if not isinstance(move, Move | str):
            raise TypeError(f"play() takes a move or its text, not {type(move).__name__}")
        if s.result:
            raise IllegalMove("The game is over.")
        try:
            return move_parser.read(s, str(move))
        except RuleFault as fault:
            raise located(s, s.frame, fault) from None

    def _recover(self, frame: Any, signal: Exception) -> None:
        s = self._position
        try:
            flow.run(s, flow.recover(s, frame, signal))
        except RulebookError as fault:
            # The rule stopped halfway, so there is no position to go on from.
            self._fault, s.legal = fault, ()
            raise

    def _intact(self) -> Position:
        if self._fault:
            raise self._fault
        return self._position

    def _checked(self, seat: int) -> int:
        seats = self._position.layout.seats
        if isinstance(seat, bool | float) or seat not in range(1, seats + 1):
            raise ValueError(f"there is no seat {seat!r}: the seats are 1 to {seats}")
        return int(seat)


_new = object.__new__
