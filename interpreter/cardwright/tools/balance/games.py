"""One game between bots, from its seed to the record that is kept of it."""

from collections import Counter
from random import Random

from attrs import frozen

from cardwright.bots import Decision, make_bot
from cardwright.bots.own import BotError
from cardwright.diagnostics import RulebookError
from cardwright.engine import flow, log
from cardwright.engine.moves import Move, option_of, picked_cards
from cardwright.engine.position import Position
from cardwright.engine.state import State
from cardwright.game import Game, new_position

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


def seeds(seed: int, games: int) -> range:
    """The games' own seeds. Runs with neighbouring seeds must not share nearly all their games."""
    first = seed * _SEEDS_A_RUN + 1
    return range(first, first + games)


def records(job: Job, seed: int) -> tuple[GameRecord, ...]:
    return tuple(_record(job, seed, *play(job, each.game, seed)) for each in job.versions)


def play(job: Job, game: Game, seed: int) -> tuple[Position, Fault | None]:
    """Plays until the game ends, runs too long or fails."""
    s = new_position(game, seed)
    try:
        bots = [
            make_bot(name, int(Random(f"{seed}:{seat}").random() * 2**48))
            for seat, name in enumerate(job.seating(seed), 1)
        ]
        flow.begin(s)
        state = State(s)
        for _ in range(job.max_turns * MOVES_A_TURN):
            if state.seat is None or state.turn > job.max_turns:
                break
            state.play(bots[state.seat - 1].choose(Decision(state)))
    except RulebookError as error:
        return s, _rule_fault(error)
    except BotError as error:
        return s, Fault(error.place, f"error: {error}")
    return s, None


def _rule_fault(error: RulebookError) -> Fault:
    # The lab gives a command that replays the game, in place of the engine's list of moves.
    lines = [line for line in str(error).split("\n") if not line.startswith("note: to repeat")]
    return Fault(str(error.diagnostics[0].span), "\n".join(lines))


def _record(job: Job, seed: int, s: Position, fault: Fault | None) -> GameRecord:
    actions: Counter[str] = Counter()
    cards: Counter[tuple[str, str, int]] = Counter()
    turn_takers, movers = [], []
    for entry in log.entries(s.log):
        if entry[0] == log.TURN:
            turn_takers.append(entry[1])
        elif entry[0] == log.PLAYED:
            _, seat, move = entry
            movers.append(seat)
            actions[move.action] += 1
            for name, use in _uses(move):
                cards[name, use, seat] += 1
    seats = s.layout.seats
    order = turn_takers or movers or [1]
    order += [(order[0] + step) % seats + 1 for step in range(seats)]
    result = None if fault else s.result
    return GameRecord(
        seed,
        job.seating(seed),
        "error" if fault else "finished" if result else "unfinished",
        s.turn,
        len(movers),
        tuple(dict.fromkeys(order)),
        result.winners if result else (),
        tuple(result.scores.values()) if result else (),
        tuple(actions.items()),
        tuple(cards.items()),
        fault,
    )


def _uses(move: Move) -> list[tuple[str, str]]:
    """The cards that a move names, each with its part in it: `capture`, or `capture ... with`."""
    option = option_of(move)
    ways: list[str] = []
    for place, (pick, value) in enumerate(zip(option.picks, move._values, strict=False)):
        if pick.type.item.kind == "card":
            way = f"{option.verb} ... {pick.word}".rstrip() if place else option.verb
            ways += [way] * (len(value) if pick.type.depth else 1)
    return [
        (option.layout.names[card], way)
        for (card, label), way in zip(picked_cards(move), ways, strict=True)
        if label.named
    ]
