"""One side of one game, with a record of what it did and of the lines that did it."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from cardwright.diagnostics import RulebookError
from cardwright.engine import readings
from cardwright.engine.code import Mark
from cardwright.engine.editor import Editor
from cardwright.engine.moves import Move
from cardwright.engine.observation import (
    REFEREE,
    Event,
    Outcome,
    Table,
)
from cardwright.engine.observer import Bookmark, EventReader, bookmark, table_of
from cardwright.engine.signals import IllegalMove, gist_of
from cardwright.engine.state import State
from cardwright.game import Game, components_of, unstarted
from cardwright.syntax import nodes as n
from cardwright.tools.diff.luck import Luck
from cardwright.tools.diff.outline import Outline

#: Each line that ran, with the moment before it.
Trail = list[tuple[Mark, Bookmark]]

#: A rule that loops for ever runs millions of lines, and the first ones tell as much.
_TRAIL = 20_000


class Side:
    """The old or the new rulebook, compiled to report its lines, for one number of players."""

    def __init__(self, game: Game, other: Game) -> None:
        self.game, self.layout = game, components_of(game).layout
        book = components_of(game).book
        self.outline, self.names = Outline(book), {*self.layout.names[1:]}
        #: The actions, and the cards with one of their own: the rules that offer moves.
        self.offering = {x.name.text for x in book.all(n.Routine) if x.kind == "action"} | {
            card.name.text
            for card in book.all(n.Card)
            if any(isinstance(x, n.Routine) and x.kind == "action" for x in card.members)
        }
        #: The cards that it has and the other side lacks.
        self.surplus = Counter(self.layout.names) - Counter(components_of(other).layout.names)
        #: The lines that ran in any game, by identity, since hashing a mark is slow.
        self.reached: dict[int, Mark] = {}


class Ply(NamedTuple):
    """A move and the state before it. The set-up has neither."""

    before: State | None
    move: Move | None
    outcomes: list[Outcome]


class Playthrough:
    def __init__(self, side: Side, seed: int, dealt: str) -> None:
        self.side, self.layout, self.luck = side, side.layout, Luck(seed, side.surplus, dealt)
        self.state = unstarted(side.game, seed)
        self.editor = Editor(self.state)
        self.editor.oversee(self.luck, self._note)
        self.steps: list[Ply] = []
        self.error: RulebookError | None = None
        #: The lines of the last step.
        self.trail: Trail = []
        self.scores: dict[int, int] = {}
        self.prompt = ""
        #: A measure of the time spent on this game that is the same on every machine.
        self.work = 0
        self._noted: Trail = []
        self._table: Table | None = None
        self._events: list[Event] | None = None

    @property
    def is_over(self) -> bool:
        return bool(self.error or self.state.result)

    @property
    def is_endless(self) -> bool:
        """A rule has used up all its steps."""
        return bool(self.error) and readings.is_out_of_steps(self.state)

    @property
    def table(self) -> Table:
        self._table = self._table or table_of(self.state, REFEREE)
        return self._table

    @property
    def events(self) -> list[Event]:
        """Those of the last step."""
        if self._events is None:
            self._events = self.reader().read(bookmark(self.state))
        return self._events

    def reader(self) -> EventReader:
        """One that starts where the last step did."""
        before = self.steps[-1].before
        return EventReader(before or self.state, REFEREE, from_now=bool(before))

    def step(self, move: Move | None, leader: "Playthrough | None" = None) -> None:
        """Plays the move, or with none the set-up, on the chance that the leader just had."""
        self.luck.follow(leader.steps[-1].outcomes if leader else [])
        before, since = self.state.copy() if move else None, bookmark(self.state)
        self._carry_out(partial(self.state.play, move) if move else self.editor.begin)
        self.steps.append(Ply(before, move, readings.outcomes(self.state, since)))

    def ask_again(self) -> None:
        self._carry_out(self.editor.ask_again)

    def refusal(self, text: str) -> tuple[str, Mark | None] | None:
        """Why that move is illegal here, and the line that says so. None if it is legal."""
        marks: list[Mark] = []
        try:
            readings.read_move(self.state, text, marks.append)
        except IllegalMove as illegal:
            self.side.reached.update((id(mark), mark) for mark in marks)
            return gist_of(illegal), marks[-1] if marks else None
        except RulebookError as fault:
            return fault.diagnostics[0].message, None
        return None

    def _carry_out(self, work: Callable[[], None]) -> None:
        self.trail = self._noted = []
        self._table = self._events = None
        try:
            work()
            self._noted = []
            self.scores = readings.measured(self.state, "score")
            self.prompt = readings.prompt_of(self.state)
            self.work += len(self.state.moves())
        except RulebookError as error:
            self.error = error
        self.work += 4 + len(self.trail) // 20

    def _note(self, mark: Mark) -> None:
        self.side.reached[id(mark)] = mark
        if len(self._noted) < _TRAIL:
            self._noted.append((mark, bookmark(self.state)))
