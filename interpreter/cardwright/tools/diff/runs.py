"""One side of one game, with a record of what it did and of the lines that did it."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from cardwright.diagnostics import RulebookError
from cardwright.engine import chance, flow, log, move_parser, view
from cardwright.engine.code import Frame, Mark
from cardwright.engine.moves import Move
from cardwright.engine.position import Position
from cardwright.engine.signals import IllegalMove, RuleFault
from cardwright.engine.state import State
from cardwright.game import Game, new_position, program_of
from cardwright.syntax import nodes as n
from cardwright.tools.diff.luck import Luck
from cardwright.tools.diff.outline import Outline
from cardwright.tools.diff.trials import Trials

#: Each line that ran, with the log as it stood before it.
Trail = list[tuple[Mark, log.Log]]

#: A rule that loops for ever runs millions of lines, and the first ones tell as much.
_TRAIL = 20_000


class Side:
    """The old or the new rulebook, compiled to report its lines, for one number of players."""

    def __init__(self, game: Game, other: Game) -> None:
        self.game, self.layout = game, program_of(game).layout
        book = program_of(game).components.book
        self.outline, self.names = Outline(book), {*self.layout.names[1:]}
        #: The actions, and the cards with one of their own: the rules that offer moves.
        self.offering = {x.name.text for x in book.all(n.Routine) if x.kind == "action"} | {
            card.name.text
            for card in book.all(n.Card)
            if any(isinstance(x, n.Routine) and x.kind == "action" for x in card.members)
        }
        self.trials = Trials(game)
        #: The cards that it has and the other side lacks.
        self.surplus = Counter(self.layout.names) - Counter(program_of(other).layout.names)
        #: The lines that ran in any game, by identity, since hashing a mark is slow.
        self.reached: dict[int, Mark] = {}


class Ply(NamedTuple):
    """A move and the position before it. The set-up has neither."""

    before: Position | None
    move: Move | None
    outcomes: list[chance.Outcome]


class Playthrough:
    def __init__(self, side: Side, seed: int, dealt: str) -> None:
        self.side, self.luck = side, Luck(seed, side.surplus, dealt)
        self.s = new_position(side.game, seed)
        self.s.chance_override, self.s.watch = self.luck, self._note
        self.steps: list[Ply] = []
        self.error: RulebookError | None = None
        #: Of the last step: its lines, and the log before it.
        self.trail: Trail = []
        self.since: log.Log = None
        self.scores: dict[int, int] = {}
        self.prompt = ""
        #: A measure of the time spent that is the same on every machine.
        self.work = 0
        self._noted: Trail = []

    @property
    def is_over(self) -> bool:
        return bool(self.error or self.s.result)

    @property
    def is_endless(self) -> bool:
        """A rule has used up all its steps."""
        return bool(self.error) and self.s.fuel < 0

    def step(self, move: Move | None, leader: "Playthrough | None" = None) -> None:
        """Plays the move, or with none the set-up, on the chance that the leader just had."""
        s = self.s
        self.luck.follow(leader.steps[-1].outcomes if leader else [])
        before, self.since = s.copy() if move else None, s.log
        self._carry_out((lambda: State(s).play(move)) if move else lambda: flow.begin(s))
        self.steps.append(Ply(before, move, chance.outcomes(s, self.since)))

    def ask_again(self) -> None:
        self._carry_out(lambda: flow.ask_again(self.s))

    def refusal(self, text: str) -> tuple[str, Mark | None] | None:
        """Why that move is illegal here, and the line that says so. None if it is legal."""
        scratch, marks = self.s.copy(), list[Mark]()
        scratch.watch = marks.append
        try:
            move_parser.read(scratch, text)
        except IllegalMove as illegal:
            self.side.reached.update((id(mark), mark) for mark in marks)
            return str(illegal), marks[-1] if marks else None
        except RuleFault as fault:
            return str(fault), None
        return None

    def _carry_out(self, work: Callable[[], None]) -> None:
        s = self.s
        self.trail = self._noted = []
        try:
            work()
            self._noted = []
            self.scores = s.result.scores if s.result else flow.scores(s) or {}
            self.prompt = "" if s.result else view.prompt(s)
        except RulebookError as error:
            self.error = error
        self.work += 4 + len(s.legal) + len(self.trail) // 20

    def _note(self, mark: Mark) -> None:
        self.side.reached[id(mark)] = mark
        if len(self._noted) < _TRAIL:
            self._noted.append((mark, self.s.log))


def frames(s: Position) -> list[Frame]:
    """The rules that wait for the pending decision, innermost first."""
    found, frame = [], s.frame
    while frame:
        found.append(frame)
        frame = frame[1]
    return found
