"""A game with all its steps, kept so that it can be saved, replayed and taken back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from cardwright.diagnostics import RulebookError
from cardwright.engine import cards, chance, flow, log, view
from cardwright.engine.chance import Outcome
from cardwright.engine.code import Mark
from cardwright.engine.position import ChanceOverride, Position
from cardwright.engine.signals import IllegalMove
from cardwright.engine.state import State, position_of
from cardwright.game import Game, begin, from_sources, new_position, sources_of
from cardwright.session.saves.format import Gift, Save, Step, Unusable, fingerprint

Watch = Callable[[Mark], None]


class Record:
    """Step 0 is the set-up. A state that it hands out is never played on, by it or by callers."""

    def __init__(
        self, game: Game, seed: int, scenario: str | None = None, forced: Iterable[Outcome] = ()
    ) -> None:
        self.game, self.seed, self.scenario = game, seed, scenario
        self.failed: str | None = None
        self.state = self._first = self.set_up(forced)
        s = position_of(self.state)
        self.steps = [Step(0, None, tuple(chance.outcomes(s)), digest(s))]

    def set_up(self, forced: Iterable[Outcome], watch: Watch | None = None) -> State:
        if self.scenario is None:
            s = new_position(self.game, self.seed)
            s.chance_override, s.watch = _override_with(forced), watch
            begin(s)
        else:
            from cardwright.scenarios.running import start_at

            s = position_of(start_at(self.game, self.scenario, self.seed))
        s.chance_override = s.watch = None
        return State(s)

    def add(self, deed: str | Gift, forced: Iterable[Outcome] = ()) -> None:
        """After an IllegalMove or a RulebookError, the game stands where it stood."""
        try:
            state = after(self.state, deed, forced)
        except RulebookError:
            self.failed = deed if isinstance(deed, str) else None
            raise
        s, since = position_of(state), position_of(self.state).log
        if isinstance(deed, str):
            deed = str(log.entries(s.log, since)[0][2])
        seat = self.state.seat or 0
        self.steps.append(Step(seat, deed, tuple(chance.outcomes(s, since)), digest(s)))
        self.state, self.failed = state, None

    def states(self) -> Iterator[State]:
        """The game after each step. Playing them again is quick, and keeping them is not small."""
        yield (state := self._first)
        for step in self.steps[1:]:
            assert step.deed is not None
            yield (state := after(state, step.deed, step.chance))

    def state_after(self, number: int) -> State:
        return next(islice(self.states(), number, None))

    def take_back(self, number: int) -> None:
        """Goes back to just before that step."""
        self.state, self.steps = self.state_after(number - 1), self.steps[:number]
        self.failed = None

    def saved(self, seats: Iterable[str] = (), practice: bool = False) -> Save:
        rules, options = sources_of(self.game)
        start = (rules, self.game.players, options, self.seed, self.scenario)
        return Save(*start, tuple(self.steps), self.failed, tuple(seats), practice)


def after(
    state: State,
    deed: str | Gift,
    forced: Iterable[Outcome] = (),
    watch: Watch | None = None,
) -> State:
    """A new state, one step on."""
    state = state.copy()
    s = position_of(state)
    s.chance_override, s.watch = _override_with(forced), watch
    if isinstance(deed, Gift):
        _give(s, deed)
    else:
        state.play(next((move for move in state.moves() if str(move) == deed), deed))
    s.chance_override = s.watch = None
    return State(s)


def _give(s: Position, gift: Gift) -> None:
    zones = {zone.label: number for number, zone in enumerate(s.layout.zones) if number}
    source, target = zones.get(gift.source), zones.get(gift.target)
    copies = [c for c, at in enumerate(s.at) if at == source and s.layout.names[c] == gift.card]
    if not copies or not target or s.result:
        raise IllegalMove(f"{gift.card} cannot go from {gift.source} to {gift.target} now.")
    cards.say(s, None, ("A card is given, for practice.",))
    cards.place(s, copies[0], target)
    flow.ask_again(s)


def digest(s: Position) -> str:
    """Of what a referee sees, by name: so it outlasts any change to the engine's insides."""
    piles = {zone.label for zone in s.layout.zones if zone.pile}
    facts: dict[str, Any] = {
        "turn": s.turn,
        "active": s.active,
        "deciding": s.seat,
        "zones": {
            label: names if label in piles else sorted(map(str, names))
            for label, names in view.zones(s, None).items()
        },
        "variables": view.variables(s, None),
        "card_variables": sorted(
            fingerprint([each["zone"], each["card"], each["values"]])
            for each in view.card_variables(s, None)
        ),
        "result": s.result and [s.result.winners, sorted(s.result.scores.items())],
    }
    return fingerprint(facts)[:16]


def replayed(save: Save, traced: bool = False) -> Record:
    """Plays a save's steps again. Raises Unusable at the first that goes another way."""
    game = from_sources(save.rules, save.players, save.options, traced)
    for number, step in enumerate(save.steps):
        try:
            if step.deed is None:
                record = Record(game, save.seed, save.scenario, step.chance)
            else:
                record.add(step.deed, step.chance)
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


def _override_with(forced: Iterable[Outcome]) -> ChanceOverride | None:
    results = {(outcome.rule, outcome.occurrence): outcome.result for outcome in forced}
    return (lambda drawn, _: results.get((drawn.rule, drawn.occurrence))) if results else None
