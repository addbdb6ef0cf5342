"""A game with all its steps, kept so that it can be saved, replayed and taken back."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from attrs import evolve, frozen

from cardwright.diagnostics import RulebookError
from cardwright.engine import pending, readings, view
from cardwright.engine.editor import ChanceOverride, Editor, Watch
from cardwright.engine.observation import REFEREE, Outcome
from cardwright.engine.observer import bookmark, table_of
from cardwright.engine.signals import IllegalMove
from cardwright.engine.state import State
from cardwright.game import Build, Game, from_sources, sources_of, unstarted
from cardwright.session.saves.format import Gift, Save, Step, Unusable, fingerprint

#: The game is kept as it stood at every so many steps, so that going back replays only a few.
_CHECKPOINT_STEPS = 32


@frozen
class Origin:
    """What a state's moves and chance do not say about how it came to be."""

    game: Game
    scenario: str | None = None
    #: Each after the number of moves that came before it.
    gifts: tuple[tuple[int, Gift], ...] = ()
    released_steps: int = 0

    def record(self, seed: int, drawn: Sequence[Outcome], moves: Sequence[str]) -> Record:
        """It stops short of a move at which a rule fails."""
        record = Record(self.game, seed, self.scenario, drawn, self.released_steps)
        chance, gifts = forcing(drawn), defaultdict(list)
        for made, gift in self.gifts:
            gifts[made].append(gift)
        for made in range(len(moves) + 1):
            for gift in gifts.get(made, ()):
                record.add(gift, chance)
            try:
                for move in moves[made : made + 1]:
                    record.add(move, chance)
            except RulebookError:
                break
        return record

    def retrace(self, seed: int, drawn: Sequence[Outcome], moves: Sequence[str]) -> Iterator[State]:
        """For the engine, which recalls and pickles a state by playing its game again."""
        return self.record(seed, drawn, moves).playable_states()


class Record:
    """Step 0 is the set-up. Callers never play on a state that it hands out, and it plays on none
    but `live`.

    The first `released_steps` come from a save of version 1, and are played as they were then.
    """

    def __init__(
        self,
        game: Game,
        seed: int,
        scenario: str | None = None,
        forced: Iterable[Outcome] = (),
        released_steps: int = 0,
    ) -> None:
        self.game, self.seed, self.scenario = game, seed, scenario
        self.failed: str | None = None
        self.released_steps = released_steps
        self.state = self.set_up(forced)
        pending.keep_pauses(self.state)
        Editor(self.state).set_origin(Origin(game, scenario, (), released_steps))
        #: These hold each state as its step left it, before `_ready`.
        self._checkpoints, self._last_visited = [self.state], (0, self.state)
        self.steps = [Step(0, None, tuple(readings.outcomes(self.state)), digest(self.state))]
        self.state = self._ready(self.state, 0)
        #: The same position, for bots to sample. Unlike `state` it is played on in place, and so
        #: keeps what its samples have deduced from the log, which a copy must work out afresh.
        self.live = self.state.copy()

    def set_up(self, forced: Iterable[Outcome], watch: Watch | None = None) -> State:
        if self.scenario is not None:
            from cardwright.scenarios.running import start_at

            return start_at(
                self.game, self.scenario, self.seed, as_released=self.released_steps > 0
            )
        state = unstarted(self.game, self.seed)
        editor = Editor(state)
        if self.released_steps:
            editor.play_as_released()
        pending.keep_pauses(state)
        editor.oversee(forcing(forced), watch)
        editor.begin()
        editor.oversee()
        return state

    def add(self, deed: str | Gift, chance: ChanceOverride | None = None) -> None:
        """After an IllegalMove or a RulebookError, the game stands where it stood."""
        try:
            _advance(self.live, deed, chance)
        except BaseException as error:
            self.live = self.state.copy()
            if isinstance(error, RulebookError):
                self.failed = deed if isinstance(deed, str) else None
            raise
        state, since, seat = self.live.copy(), bookmark(self.state), self.state.seat or 0
        if isinstance(deed, str):
            deed = str(readings.moves_made(state, since)[0][1])
        self.steps.append(Step(seat, deed, tuple(readings.outcomes(state, since)), digest(state)))
        number = len(self.steps) - 1
        if number % _CHECKPOINT_STEPS == 0:
            self._checkpoints.append(state)
        self.state, self.failed = self._ready(state, number), None
        if self.state is not state:
            self.live = self.state.copy()

    def states(self) -> Iterator[State]:
        """The game after each step. Playing them again is quick, and keeping them is not small."""
        return map(self.state_after, range(len(self.steps)))

    def playable_states(self) -> Iterator[State]:
        """The game after each step, to be played on and saved again."""
        for count, state in enumerate(self.states(), 1):
            own = corrected(state)
            steps = min(count, self.released_steps)
            Editor(own).set_origin(evolve(_origin_of(state), released_steps=steps))
            yield own

    def _ready(self, state: State, number: int) -> State:
        """The state after that step, ready for the next."""
        return corrected(state) if number + 1 == self.released_steps else state

    def state_after(self, number: int) -> State:
        """It plays on from the state that was last asked for, if that is a little earlier, so
        that an `Observer` sees one game go on. Otherwise it starts from a checkpoint."""
        reached, state = self._last_visited
        if not 0 <= number - reached < _CHECKPOINT_STEPS:
            place = number // _CHECKPOINT_STEPS
            reached, state = place * _CHECKPOINT_STEPS, self._checkpoints[place]
        for earlier, step in enumerate(self.steps[reached + 1 : number + 1], reached):
            assert step.deed is not None
            state = after(self._ready(state, earlier), step.deed, forcing(step.chance))
        self._last_visited = number, state
        return self._ready(state, number)

    def take_back(self, number: int) -> None:
        """Goes back to just before that step."""
        self.released_steps = min(self.released_steps, number)
        self.state, self.steps = self.state_after(number - 1), self.steps[:number]
        del self._checkpoints[(number - 1) // _CHECKPOINT_STEPS + 1 :]
        self.live, self.failed = self.state.copy(), None

    def saved(self, seats: Iterable[str] = (), practice: bool = False) -> Save:
        rules, options = sources_of(self.game)
        start = (rules, self.game.players, options, self.seed, self.scenario)
        return Save(
            *start, tuple(self.steps), self.failed, tuple(seats), practice, self.released_steps
        )


def corrected(state: State) -> State:
    """A copy that plays by today's engine, though the state itself may play as released."""
    state = state.copy()
    Editor(state).play_corrected()
    return state


def after(
    state: State,
    deed: str | Gift,
    chance: ChanceOverride | None = None,
    watch: Watch | None = None,
) -> State:
    """A new state, one step on."""
    state = state.copy()
    _advance(state, deed, chance, watch)
    return state


def _advance(
    state: State, deed: str | Gift, chance: ChanceOverride | None, watch: Watch | None = None
) -> None:
    editor = Editor(state)
    editor.oversee(chance, watch)
    if isinstance(deed, Gift):
        _give(state, deed)
    else:
        state.play(next((move for move in state.moves() if str(move) == deed), deed))
    editor.oversee()


def _give(state: State, gift: Gift) -> None:
    table, editor = table_of(state, REFEREE), Editor(state)
    lying = (card for zone, card in table.cards() if zone.label == gift.source)
    is_spare = gift.source == table.layout.zones[0].label
    copies = [x.number for x in (table.aside if is_spare else lying) if x.name == gift.card]
    target = next((each.zone for each in table.zones if each.zone.label == gift.target), None)
    if not copies or not target or state.result:
        raise IllegalMove(f"{gift.card} cannot go from {gift.source} to {gift.target} now.")
    editor.announce("A card is given, for practice.")
    editor.move(min(copies), target.number)
    editor.ask_again()
    origin = _origin_of(state)
    editor.set_origin(evolve(origin, gifts=(*origin.gifts, (len(state.history()), gift))))


def _origin_of(state: State) -> Origin:
    origin = readings.origin_of(state)
    return origin if isinstance(origin, Origin) else Origin(cast(Game, origin))


def digest(state: State) -> str:
    """Of what a referee sees, by name: so it outlasts any change to the engine's insides."""
    table, result = table_of(state, REFEREE), state.result
    piles = {each.zone.label for each in table.zones if each.zone.pile}
    facts = {
        "turn": table.turn,
        "active": table.active,
        "deciding": table.deciding,
        "zones": {
            label: names if label in piles else sorted(map(str, names))
            for label, names in view.zones(table).items()
        },
        "variables": view.variables(table),
        "card_variables": sorted(
            fingerprint([each["zone"], each["card"], each["values"]])
            for each in view.card_variables(table)
        ),
        "result": result and [result.winners, sorted(result.scores.items())],
    }
    return fingerprint(facts)[:16]


def replayed(save: Save, traced: bool = False) -> Record:
    """Plays a save's steps again. Raises Unusable at the first that goes another way."""
    game = from_sources(
        save.rules, save.players, save.options, Build.TRACED if traced else Build.FAST
    )
    for number, step in enumerate(save.steps):
        try:
            if step.deed is None:
                record = Record(game, save.seed, save.scenario, step.chance, save.released_steps)
            else:
                record.add(step.deed, forcing(step.chance))
        except IllegalMove as refusal:
            raise _astray(number, step, f"it is refused: {refusal}") from None
        except RulebookError as error:
            raise _astray(number, step, f"a rule fails:\n{error}") from None
        if (record.steps[-1].seat, record.steps[-1].digest) != (step.seat, step.digest):
            raise _astray(number, step, "it leads to another position than the one saved")
    return record


def described(step: Step) -> str:
    if isinstance(step.deed, Gift):
        return f"give {step.deed.card} to {step.deed.target}"
    return "the set-up" if step.deed is None else f"seat {step.seat}: {step.deed}"


def _astray(number: int, step: Step, how: str) -> Unusable:
    return Unusable(f"the game goes another way at step {number} ({described(step)[:200]}): {how}")


def forcing(forced: Iterable[Outcome]) -> ChanceOverride | None:
    """What makes chance come out as it was recorded."""
    results = {(outcome.rule, outcome.occurrence): outcome.result for outcome in forced}
    return (lambda drawn, _: results.get((drawn.rule, drawn.occurrence))) if results else None
