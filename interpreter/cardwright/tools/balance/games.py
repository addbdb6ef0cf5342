"""One game between bots, from its seed to the record that is kept of it."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from attrs import evolve, field, frozen

from cardwright.bots import Decision, make_bot
from cardwright.bots.own import BotError
from cardwright.diagnostics import RulebookError
from cardwright.engine import readings
from cardwright.engine.editor import Editor
from cardwright.engine.moves import described, wording_of
from cardwright.engine.observation import SeenMove, SkippedTurn
from cardwright.engine.state import State
from cardwright.game import Game, unstarted

MAX_TURNS = 5000
#: Decisions allowed for each turn of `max_turns`, since a game can also go on within one turn.
MOVES_A_TURN = 100
_SEEDS_A_RUN = 1_000_000


@frozen
class Version:
    """One of the games that a run compares."""

    name: str
    game: Game
    #: What to put after `cardwright simulate` to load it.
    arguments: tuple[str, ...] = ()


@frozen
class Job:
    """All that a worker needs. Every version is played on every seed; the first is the baseline."""

    versions: tuple[Version, ...]
    bots: tuple[str, ...]
    rotate: bool = False
    max_turns: int = MAX_TURNS

    def seating(self, seed: int) -> tuple[str, ...]:
        shift = (seed - 1) % len(self.bots) if self.rotate else 0
        return self.bots[-shift:] + self.bots[:-shift]


@frozen
class Fault:
    #: Faults with the same place are reported once.
    place: str
    text: str


@frozen
class GameRecord:
    seed: int
    bots: tuple[str, ...]
    #: `finished`, `unfinished` or `error`.
    status: str
    turns: int = 0
    moves: int = 0
    #: The seats in the order of their first turns.
    order: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()
    actions: tuple[tuple[str, int], ...] = ()
    #: How often each seat used each card in each way, as `((card, use, seat), count)`.
    cards: tuple[tuple[tuple[str, str, int], int], ...] = ()
    fault: Fault | None = None
    #: How often each bare answer was given, as `((action, question), count)`.
    answers: tuple[tuple[tuple[str, str], int], ...] = field(default=(), eq=False)
    #: How often a seat had no legal move at each `act`.
    skips: tuple[tuple[SkippedTurn, int], ...] = field(default=(), eq=False)


def seeds(seed: int, games: int) -> range:
    """The games' own seeds. Runs with neighbouring seeds must not share nearly all their games."""
    first = seed * _SEEDS_A_RUN + 1
    return range(first, first + games)


def records(job: Job, seed: int) -> tuple[GameRecord, ...]:
    return tuple(_record(job, seed, *play(job, each.game, seed)) for each in job.versions)


def play(job: Job, game: Game, seed: int) -> tuple[State, Fault | None]:
    """Plays until the game ends, runs too long or fails."""
    state = unstarted(game, seed)
    try:
        bots = [
            make_bot(name, int(Random(f"{seed}:{seat}").random() * 2**48))
            for seat, name in enumerate(job.seating(seed), 1)
        ]
        Editor(state).begin()
        for _ in range(job.max_turns * MOVES_A_TURN):
            if state.seat is None or state.turn > job.max_turns:
                break
            state.play(bots[state.seat - 1].choose(Decision(state)))
    except RulebookError as error:
        return state, _rule_fault(error)
    except BotError as error:
        return state, Fault(error.place, f"error: {error}")
    return state, None


def _rule_fault(error: RulebookError) -> Fault:
    # The lab gives a command that replays the game, in place of the engine's list of moves.
    first = error.diagnostics[0]
    notes = tuple(note for note in first.notes if not note.is_recipe)
    return Fault(str(first.span), str(evolve(first, notes=notes)))


def _record(job: Job, seed: int, state: State, fault: Fault | None) -> GameRecord:
    actions: Counter[str] = Counter()
    cards: Counter[tuple[str, str, int]] = Counter()
    answers: Counter[tuple[str, str]] = Counter()
    made = readings.moves_made(state)
    for seat, move in made:
        actions[move.action] += 1
        if question := wording_of(move):
            answers[move.action, question] += 1
        for name, use in _uses(described(move)):
            cards[name, use, seat] += 1
    seats, movers = readings.layout_of(state).seats, [seat for seat, _ in made]
    order = readings.turn_takers(state) or movers or [1]
    order += [(order[0] + step) % seats + 1 for step in range(seats)]
    result = None if fault else state.result
    return GameRecord(
        seed,
        job.seating(seed),
        "error" if fault else "finished" if result else "unfinished",
        state.turn,
        len(movers),
        tuple(dict.fromkeys(order)),
        result.winners if result else (),
        tuple(result.scores.values()) if result else (),
        tuple(actions.items()),
        tuple(cards.items()),
        fault,
        tuple(answers.items()),
        tuple(Counter(readings.skipped_turns(state)).items()),
    )


def _uses(move: SeenMove) -> Iterator[tuple[str, str]]:
    """The cards that a move names, each with its part in it: `capture`, or `capture ... with`."""
    for place, phrase in enumerate(move.phrases):
        way = f"{move.verb} ... {phrase.word}".rstrip() if place else move.verb
        yield from ((item.face.name, way) for item in phrase.items if item.face)
