"""One iteration of the search: down the tree, on by habit, and a judgement of where that led.

A node of the tree is an information set: all that the deciding seat has seen. So no seat in a
playout acts on a card or a secret choice that it could not know. Each plays for its own standing.

A playout seldom reaches the end of the game. The standing is read when this turn ends and after
each round from then, and the readings are averaged, so that a gain counts for more if it is soon.
"""

from math import log, sqrt
from random import Random

from attrs import Factory, define

from cardwright.bots.standing import Standing, outcome, standing
from cardwright.diagnostics import RulebookError
from cardwright.engine.moves import Move, Option, option_of, phrases
from cardwright.engine.position import Position
from cardwright.engine.state import State, position_of

#: Readings in a playout. `progress` already looks ahead, so it needs fewer than the score does.
READINGS = {"progress": 2, "score": 3}
#: Decisions after which a reading is due even though no round has passed, for each seat.
_LONGEST_TURN = 12
#: Decisions after which a playout gives up waiting for the standing to change.
_LONGEST_PLAYOUT = 200
#: How often a move outside the tree is picked at random and not by habit.
WHIM = 0.25
EXPLORATION = 0.7
_MOST_NODES = 200_000


@define
class Habits:
    """What a bot has learnt from its playouts, and keeps for the whole game."""

    #: For each kind of move: how often it was made, and the mean gain that followed.
    gains: dict[Option, tuple[int, float]] = Factory(dict)
    #: The largest change of standing in one playout: the scale of this game's numbers.
    swing: float = 0.0

    def pick(self, moves: tuple[Move, ...], rng: Random) -> int:
        """Mostly a move of the kind that has done best. It always draws two numbers, so that
        playouts with the same luck stay in step."""
        whim, place = rng.random(), rng.random()
        if whim < WHIM or option_of(moves[0]) is option_of(moves[-1]):
            return int(place * len(moves))
        kinds = [*map(option_of, moves)]
        best = max(dict.fromkeys(kinds), key=lambda kind: self.gains.get(kind, _UNTRIED)[1])
        return (among := [i for i, kind in enumerate(kinds) if kind is best])[
            int(place * len(among))
        ]

    def learn(self, kind: Option, gain: float) -> None:
        count, mean = self.gains.get(kind, (0, 0.0))
        self.gains[kind] = count + 1, mean + (gain - mean) / (count + 1)


_UNTRIED = (0, float("inf"))


@define
class _Node:
    tries: list[int]
    totals: list[float]
    visits: int = 0

    def best(self, scale: float) -> int:
        """UCB1."""
        if 0 in self.tries:
            return self.tries.index(0)
        doubt = EXPLORATION * scale * sqrt(log(self.visits))
        bounds = [t / n + doubt / sqrt(n) for t, n in zip(self.totals, self.tries, strict=True)]
        return bounds.index(max(bounds))


class Playouts:
    """The playouts of one decision, and the tree that they grow."""

    def __init__(self, habits: Habits) -> None:
        self.count = 0
        #: A rule has run away. Each further playout might take as long.
        self.stuck = False
        self._habits = habits
        self._tree: dict[int, _Node] = {}
        self._start: tuple[State, Standing] | None = None

    def run(self, sample: State, index: int, luck: int) -> float:
        """Makes that move in a copy of the sample. Gives what it was worth to its seat."""
        self.count += 1
        habits, rng, state = self._habits, Random(luck), sample.copy()
        s = position_of(state)
        seat, seats = s.seat, s.layout.seats
        measure = "progress" if "progress" in s.code.entries else "score"
        if not self._start or self._start[0] is not sample:
            self._start = sample, standing(s, measure)
        readings = [self._start[1]]
        # Chips in a pot are nobody's score yet, so a game for an amount is played out.
        wanted = _LONGEST_PLAYOUT if s.layout.goal.amount and measure == "score" else 0
        wanted = wanted or READINGS[measure]
        made: list[tuple[int, Move, int]] = []
        path: list[tuple[_Node, int, int]] = []
        due, latest, growing = s.turn + 1, _LONGEST_TURN * seats, True
        while True:
            move = s.legal[index % len(s.legal)]
            made.append((s.seat, move, len(readings)))
            try:
                state.play(move)
            except RulebookError:
                # The fault is reported if play really gets there. Here the playout just ends.
                self.stuck |= s.fuel <= 0
                return readings[-1][seat] - readings[0][seat]
            if s.result:
                break
            if s.turn >= due or len(made) >= latest:
                due, latest = s.turn + seats, len(made) + _LONGEST_TURN * seats
                readings.append(standing(s, measure))
                moved = len(readings) > wanted and readings.count(readings[0]) < len(readings)
                if moved or len(made) >= _LONGEST_PLAYOUT:
                    break
            if growing and len(s.legal) > 1:
                node = self._node(s, made)
                growing = node.visits > 0
                # Until a node has had visits enough to try its moves, habit is the better guide.
                index = habits.pick(s.legal, rng)
                if node.visits >= 2 * len(s.legal):
                    index = node.best(habits.swing or 1)
                path.append((node, index, s.seat))
            else:
                index = habits.pick(s.legal, rng)
        worth = self._judged(s, measure, readings)
        for mover, move, since in made:
            habits.learn(option_of(move), worth[since][mover] - readings[since - 1][mover])
        for node, index, mover in path:
            node.visits += 1
            node.tries[index] += 1
            node.totals[index] += worth[1][mover] - readings[0][mover]
        return worth[1][seat] - readings[0][seat]

    def _judged(self, s: Position, measure: str, readings: list[Standing]) -> list[Standing]:
        """For each reading: how the seats stood from then on."""
        habits = self._habits
        last = standing(s, measure) if s.result else readings[-1]
        habits.swing = max(habits.swing, *(abs(a - b) for a, b in zip(last, readings[0])))  # noqa: B905
        if s.result and s.layout.goal.amount:
            return [standing(s, "score")] * (len(readings) + 1)
        if s.result:
            prize = 2 * habits.swing or 1
            final = [lead + prize * outcome(s, seat) for seat, lead in enumerate(last)]
            return [final] * (len(readings) + 1)
        worth = [last]
        for later, reading in enumerate(readings[-2::-1], 1):
            worth.append([(a * later + b) / (later + 1) for a, b in zip(worth[-1], reading)])  # noqa: B905
        return worth[::-1]

    def _node(self, s: Position, made: list[tuple[int, Move, int]]) -> _Node:
        key = hash(_seen(s, made))
        if node := self._tree.get(key):
            return node
        node = _Node([0] * len(s.legal), [0.0] * len(s.legal))
        if len(self._tree) < _MOST_NODES:
            self._tree[key] = node
        return node


def _seen(s: Position, made: list[tuple[int, Move, int]]) -> tuple[object, ...]:
    """What the deciding seat can tell of this playout: the moves, the cards and the variables."""
    seat, layout, known = s.seat, s.layout, s.known
    bit = 1 << seat

    def knows(card: int) -> bool:
        return bool(known[card] & bit)

    moves = [
        "" if mover != seat and option_of(move).secret
        else " ".join(phrases(move, None if mover == seat else knows))
        for mover, move, _ in made
    ]  # fmt: skip
    zones = len(layout.zones)
    cards = [
        face * zones + zone
        for face, zone, seats in zip(layout.face_of, s.at, known, strict=True)
        if seats & bit
    ]
    values = [
        s.slots[slot]
        for variable in layout.variables
        if variable.per != "card"
        for slot in (
            range(variable.slot + 1, variable.slot + 1 + layout.seats)
            if variable.per == "player"
            else (variable.slot,)
        )
        if layout.slot_sees.get(slot, -1) & bit
    ]
    return seat, len(s.legal), repr(values), *moves, *sorted(cards)
