"""Running one scenario: all its steps are checked first, and then carried out in order."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import groupby, takewhile

from attrs import evolve

from cardwright.diagnostics import Note, Report, RulebookError, Source, Span, failure
from cardwright.engine import readings
from cardwright.engine import values as t
from cardwright.engine.chance import numbers
from cardwright.engine.code import Mark, MarkKind
from cardwright.engine.editor import Editor
from cardwright.engine.observer import Bookmark, bookmark
from cardwright.engine.signals import IllegalMove
from cardwright.engine.state import State
from cardwright.game import Game, sources_of, unstarted
from cardwright.scenarios.steps.arranging import arrangement
from cardwright.scenarios.steps.expecting import Check, expectation, unmet
from cardwright.scenarios.steps.forcing import Forcing, wish
from cardwright.scenarios.steps.terms import Term, Terms
from cardwright.scenarios.transcript import AUTOPLAY, AUTOPLAY_ENDS, Recording, Transcript
from cardwright.syntax import scenario_nodes as sn
from cardwright.syntax.parser import parse_scenarios
from cardwright.text import counted, fold, suggestion

#: The most moves that autoplay makes in one scenario.
AUTOPLAY_MOVES = 10_000
#: The words that the engine puts in moves by itself.
_MOVE_WORDS = "a and card choose done from no nothing on pass pick plain seat with yes"
_WORD = re.compile(r"[^\W\d_]+")


class _OffTheRecord(Exception):
    """The recorded moves no longer lead on, so the transcript ends."""


def start_at(
    game: Game, text: str, seed: int, name: str = "scenario", as_released: bool = False
) -> State:
    """The position that a scenario's opening `force` and `given` lines arrange."""
    source, report = Source(name, text), Report()
    found = [part for part in parse_scenarios(source, report) if isinstance(part, sn.Scenario)]
    report.stop_on_errors()
    if len(found) != 1:
        raise failure("this must be one scenario", Span(source))
    opening = [*takewhile(_prepares, found[0].steps)]
    run = ScenarioRun(game, evolve(found[0], steps=tuple(opening)), seed)
    if as_released:
        Editor(run.state).play_as_released()
    state = run.start()
    Editor(state).oversee()
    return state


def _prepares(step: sn.ScenarioStep) -> bool:
    return isinstance(step, sn.Given | sn.Force)


class ScenarioRun:
    """With `play_on`, autoplay draws new moves where the recorded ones fail or end."""

    def __init__(
        self,
        game: Game,
        scenario: sn.Scenario,
        seed: int,
        recording: Recording | None = None,
        play_on: bool = False,
    ) -> None:
        self._game, self._span, self._play_on = game, scenario.span, play_on
        self._terms = Terms(game)
        state = self.state = unstarted(game, seed)
        self.transcript = Transcript(state, scenario.title.text, _setting(game, seed))
        # What was recorded for another seed or table says nothing about this one.
        if not recording or recording.lines[1:2] != self.transcript.lines[1:2]:
            recording = Recording([], [], [])
        self._recorded = iter(recording.moves)
        self._forcing = Forcing(recording.chance)
        #: The lines of the rulebook that have reported.
        self.marks: dict[tuple[int, MarkKind], Mark] = {}
        Editor(state).oversee(self._forcing, self._watch)
        self._refusal: Mark | None = None
        self._autoplayed = 0
        #: The stretches of the log in which no rule was at work, or only the set-up.
        self.staged: list[tuple[Bookmark, Bookmark]] = []
        self._start = bookmark(state)

        opening = [*takewhile(_prepares, scenario.steps)]
        early = [*takewhile(lambda step: isinstance(step, sn.Force), opening)]
        self._before_setup = self._preparation(early, True)
        self._after_setup = self._preparation(opening[len(early) :], True)
        self._waiting = opening[len(early)].span if opening != early else None
        self._steps: list[tuple[Span, Callable[[], None]]] = []
        for prepares, group in groupby(scenario.steps[len(opening) :], _prepares):
            if prepares:
                steps = [*group]
                self._steps.append((steps[0].span, self._rearranging(steps)))
            else:
                self._steps += [(step.span, self._action(step)) for step in group]
        self._terms.stop_on_errors()

    def start(self) -> State:
        self.transcript.heading("Set-up")
        with _during(self._span):
            self._before_setup(self.state)
            Editor(self.state).begin(self._setup_ended)
            self.transcript.settled()
        return self.state

    def finish(self) -> str:
        """Runs the whole scenario, and gives its transcript. Raises RulebookError if it fails."""
        self.start()
        try:
            for span, step in self._steps:
                with _during(span):
                    step()
        except _OffTheRecord:
            return "\n".join([*self.transcript.lines, ""])
        if self._waiting:
            hint = "play the moves that the set-up asks for"
            raise failure("this never applied, as the set-up never ended", self._waiting, hint)
        self._forcing.refuse_unused()
        return self.transcript.text()

    def _watch(self, mark: Mark) -> None:
        self.marks[id(mark.span), mark.kind] = mark
        if mark.kind == MarkKind.REFUSAL:
            self._refusal = mark

    def _setup_ended(self, state: State) -> None:
        if state is self.state:
            self._waiting = None
            # It takes in whatever was arranged while the set-up was still asking.
            self.staged = [(self._start, bookmark(state))]
        self._after_setup(state)

    def _preparation(
        self, steps: Sequence[sn.ScenarioStep], opening: bool
    ) -> Callable[[State], None]:
        givens = [step for step in steps if isinstance(step, sn.Given)]
        arrange = arrangement(self._terms, givens, opening) if givens else None
        wishes = [wish(self._terms, step) for step in steps if isinstance(step, sn.Force)]

        def prepare(state: State) -> None:
            # A set-up that asks questions can also end in a copy, which keeps no transcript.
            if state is not self.state:
                if arrange:
                    arrange(state)
                return
            if arrange:
                self.transcript.catch_up()
                before = bookmark(state)
                self.transcript.arranged(arrange(state))
                self.staged.append((before, bookmark(state)))
            for each in wishes:
                self._forcing.add(each(state))

        return prepare

    def _rearranging(self, steps: list[sn.ScenarioStep]) -> Callable[[], None]:
        prepare = self._preparation(steps, False)

        def rearrange() -> None:
            state = self.state
            if state.result:
                raise failure("the game is over before this step", steps[0].span)
            prepare(state)
            if any(isinstance(step, sn.Given) for step in steps):
                Editor(state).ask_again()
                self.transcript.settled()

        return rearrange

    def _action(self, step: sn.ScenarioStep) -> Callable[[], None]:
        match step:
            case sn.Keep():
                return partial(self._terms.keep(step), self.state)
            case sn.Attempt():
                return partial(self._attempt, step)
            case sn.Autoplay(_, until):
                test = self._terms.term(until, t.TRUTH, "a condition") if until else None
                return partial(self._autoplay, step, test)
        assert isinstance(step, sn.Expect | sn.ExpectOfSeat)
        return partial(self._expect, step.span, expectation(self._terms, step))

    def _expect(self, span: Span, check: Check) -> None:
        if verdict := check(self.state):
            raise unmet(span, *verdict)

    def _refusal_of(self, state: State, move: str) -> str:
        """Plays the move, or gives the reason against it."""
        self._refusal = None
        try:
            state.play(move)
        except IllegalMove as refusal:
            return str(refusal)
        return ""

    def _play(self, move: str) -> str:
        self.transcript.heading(f"Seat {self.state.seat}: {move}")
        reason = self._refusal_of(self.state, move)
        if reason:
            self.transcript.lines.pop()
        else:
            self.transcript.settled()
        return reason

    def _attempt(self, step: sn.Attempt) -> None:
        move, seat, span = step.move.text, self.state.seat, step.span
        reason = self._play(move) if step.verb == "play" else self._try(move)
        who = f"seat {seat}" if seat else "anybody"
        if step.verb != "refuse":
            if reason and not self._try(f"play {move}"):
                hint = f'the move itself starts with "play", so write: {step.verb} play {move}'
                raise failure("a word is missing from this move", step.move.span, hint)
            if reason:
                raise unmet(span, f"a legal move for {who}", f"it is refused: {reason}")
            return
        wanted = f'a refusal with "{step.reason.text}"' if step.reason else "a refusal"
        if not reason:
            raise unmet(span, wanted, f"the move is legal for {who}")
        if step.reason and fold(step.reason.text) not in fold(reason):
            raise unmet(span, wanted, f"another reason: {reason}")
        if not step.reason and not self._refusal:
            self._refuse_misspelling(move, step.move.span)
        self.transcript.heading(f"Seat {seat} tries: {move}" if seat else f"Tried: {move}")
        # The engine's own reasons list the other moves, and would change with each new rule.
        self.transcript.event(f"Refused: {reason if self._refusal else 'it is not on offer.'}")

    def _try(self, move: str) -> str:
        """The reason against a move, which is not made."""
        self._refusal = None
        try:
            readings.read_move(self.state, move, self._watch)
        except IllegalMove as refusal:
            return str(refusal)
        return ""

    def _refuse_misspelling(self, move: str, span: Span) -> None:
        """A misspelt move is always refused, so such a step could never fail."""
        texts = [_MOVE_WORDS, *sources_of(self._game)[0].files.values()]
        known = {word for text in texts for word in _WORD.findall(fold(text))}
        for word in _WORD.findall(move):
            if fold(word) not in known:
                hint = suggestion(word, known) or 'if that is the point, add: because "..."'
                raise failure(f'the game has no word "{word}"', span, hint)

    def _autoplay(self, step: sn.Autoplay, until: Term | None) -> None:
        state, made = self.state, 0
        recorded = next(self._recorded, None)
        left = (recorded or [])[::-1]
        self.transcript.heading(AUTOPLAY)
        while made != step.moves and not (until and until.value(state)):
            if state.result and until:
                raise unmet(step.span, "that it comes to pass", "the game ended first")
            if state.result:
                break
            if self._autoplayed >= AUTOPLAY_MOVES:
                message = f"autoplay has not got there in {AUTOPLAY_MOVES:,} moves"
                raise failure(message, step.span, 'stop it sooner, as in "autoplay 100 moves"')
            if not self._replay(left, recorded is not None):
                moves = sorted(map(str, state.moves()))
                (number,) = numbers(f"{readings.seed_of(state)}:{self._autoplayed}:autoplay", 1)
                if reason := self._play(moves[number % len(moves)]):
                    raise failure(f"a move on offer was refused: {reason}", step.span)
            made += 1
            self._autoplayed += 1
        self.transcript.heading(AUTOPLAY_ENDS)

    def _replay(self, left: list[str], was_recorded: bool) -> bool:
        """Makes the next recorded move. False if one must be drawn instead."""
        move = left.pop() if left else ""
        reason = self._play(move) if move else ""
        if move and not reason:
            return True
        if self._play_on or not was_recorded:
            left.clear()
            if reason:
                self._recorded = iter(())
            return False
        if move:
            self.transcript.heading(f"Seat {self.state.seat}: {move}")
            self.transcript.event(f"Refused: {reason}")
        else:
            self.transcript.heading("The recorded moves end here, and play goes on.")
        raise _OffTheRecord


def _setting(game: Game, seed: int) -> str:
    options = [f"{name} = {value}" for name, value in sorted(sources_of(game)[1].items())]
    name = " + ".join((game.name, *game.variants))
    return ", ".join([f"Game: {name}", counted(game.players, "player"), *options, f"seed {seed}"])


@contextmanager
def _during(span: Span) -> Iterator[None]:
    """A rule that fails is told with the step that led there, in place of a seed to play."""
    try:
        yield
    except RulebookError as error:
        first = error.diagnostics[0]
        notes = [note for note in first.notes if not note.is_recipe]
        if first.span.source is not span.source:
            notes.append(Note("during this step", span))
        raise RulebookError([evolve(first, notes=tuple(notes))]) from None
