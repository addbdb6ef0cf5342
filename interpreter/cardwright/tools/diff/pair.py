"""One seeded game, played under both rulebooks in step."""

from collections.abc import Generator, Iterator, Sequence
from random import Random
from typing import NamedTuple

from attrs import evolve

from cardwright.engine.moves import Move, in_the_order_of
from cardwright.engine.state import State
from cardwright.game import Game
from cardwright.tools.diff import contrast, moves
from cardwright.tools.diff.blame import Blame
from cardwright.tools.diff.edits import Edit, edits_between
from cardwright.tools.diff.findings import Fact, Finding, Kind
from cardwright.tools.diff.rejoin import rejoin
from cardwright.tools.diff.runs import Playthrough, Ply, Side
from cardwright.tools.diff.table import Tables

#: A game that is still going after this many decisions is left unfinished.
DECISIONS = 2_000

#: How often a move that only the leader has is played, to reach what lies behind it.
_VENTURE = 0.3


class Match:
    """Two rulebooks, for one number of players."""

    def __init__(self, old: Game, new: Game) -> None:
        self.players = new.players
        self.old, self.new = Side(old, new), Side(new, old)
        self.edits = edits_between(old, new)
        in_play = [edit for edit in self.edits if edit.bears_on_play]
        self.blame = Blame(self.edits)
        self.tables = Tables(self.old.layout, self.new.layout)
        self.edited = {edit.card for edit in in_play if edit.card}
        lines = [line for edit in in_play for line in (*edit.removed, *edit.added)]
        names = self.old.names | self.new.names
        #: The cards to deal on purpose: those that were edited, or that an edited line names.
        self.to_deal = sorted(names & self.edited.union(*(line.words for line in lines)))


class Sighting(NamedTuple):
    """A finding, with the edits behind it and the leader's way to it."""

    finding: Finding
    causes: Sequence[Edit]
    match: Match
    seed: int
    steps: Sequence[Ply]
    state: State
    #: The step at which a variable came to differ, if it still does.
    root: int
    #: A rule never ended, so each run of an example would take seconds.
    endless: bool


class _Drift(NamedTuple):
    causes: Sequence[Edit]
    step: int


class Pair:
    def __init__(self, match: Match, seed: int, dealt: str) -> None:
        self._match, self._seed, self._rng = match, seed, Random(seed)
        self._favoured = {dealt} if dealt else set()
        self.old, self.new = (
            Playthrough(match.old, seed, dealt),
            Playthrough(match.new, seed, dealt),
        )
        # Only the side that has a card can deal it.
        runs = (self.old, self.new) if dealt in match.old.surplus else (self.new, self.old)
        self._leader, self._follower = runs
        #: The follower has been handed a position that its own rules did not lead to.
        self._rejoined = False
        self._gap: list[int] = []
        #: The variables that differ.
        self._drifts: dict[str, _Drift] = {}
        self._failure_seen = False
        #: How many moves both sides made.
        self.decisions = 0

    @property
    def is_unfinished(self) -> bool:
        return any(len(run.steps) > DECISIONS and not run.is_over for run in (self.old, self.new))

    @property
    def is_endless(self) -> bool:
        return self.old.is_endless or self.new.is_endless

    def play(self) -> Iterator[Sighting]:
        """Every divergence, in order."""
        leader, follower, rng = self._leader, self._follower, self._rng
        leader.step(None)
        follower.step(None, leader)
        in_step = yield from self._compare_outcomes()
        while in_step and not leader.is_over and len(leader.steps) <= DECISIONS:
            shared, own, others = moves.matched(
                leader.state.moves(), follower.state.moves(), self._match.tables.same_ids
            )
            yield from self._compare_moves(own, others)
            if own and (not shared or rng.random() < _VENTURE):
                leader.step(moves.any_move(own, rng, self._favoured))
                in_step = self._rejoin()
            elif shared:
                move = moves.any_move([mine for mine, _ in shared], rng, self._favoured)
                twin = next(theirs for mine, theirs in shared if mine is move)
                self.decisions += 1
                leader.step(move)
                # Selected cards go onto a pile in the order of their declarations. That is no rule
                # of the game, so a table with its rows sorted must not count as a difference.
                if (reordered := in_the_order_of(move, twin)) is not twin:
                    follower.editor.offer_only(reordered)
                follower.step(reordered, leader)
                in_step = yield from self._compare_outcomes()
            else:
                in_step = False
        yield from self._play_alone()

    def _compare_outcomes(self) -> Generator[Sighting, None, bool]:
        """Returns whether the games can go on in step."""
        old, new = self.old, self.new
        if failure := contrast.of_errors(old, new):
            yield from self._sighted(failure)
            self._failure_seen = True
            return False
        tables, question = self._match.tables, contrast.of_question(old, new)
        cards, drifts = tables.of_cards(old, new), tables.of_variables(old, new)
        sight = tables.of_sight(old, new, not cards)
        # One side may only have stopped partway, to ask something or because the game ended.
        paused = old.prompt != new.prompt
        outcomes = [*self._sighted(cards)] if cards else self._compare_variables(drifts)
        if not (paused and contrast.one_went_further(old, new)):
            yield from outcomes
        if not cards:
            yield from self._compare_scores(self._gap)
            for finding in filter(None, (question, sight, contrast.of_messages(old, new))):
                yield from self._sighted(finding)
            return self._rejoin() if sight or (question and not self._only_reworded()) else True
        if cards.kind is not Kind.DEALT:
            for finding in filter(None, (question if paused else None, sight)):
                yield from self._sighted(finding)
        gap, steps = self._gap, len(self._leader.steps)
        in_step = self._rejoin()
        if in_step and len(self._leader.steps) == steps:
            yield from self._compare_scores(gap)
        return in_step

    def _compare_variables(self, drifts: dict[str, Finding]) -> list[Sighting]:
        """A variable is left to differ, since what comes of that is what a designer is after."""
        fresh = [name for name in drifts if name not in self._drifts]
        found = [*self._sighted(drifts[fresh[0]])] if fresh else []
        drift = _Drift(found[0].causes if found else (), len(self._leader.steps) - 1)
        self._drifts = {name: self._drifts.get(name, drift) for name in drifts}
        return found

    def _only_reworded(self) -> bool:
        a, b = self.old.state, self.new.state
        shared, *alone = moves.matched(a.moves(), b.moves(), False)
        return bool(shared) and not any(alone) and (a.seat, a.turn) == (b.seat, b.turn)

    def _compare_moves(self, own: list[Move], others: list[Move]) -> Iterator[Sighting]:
        lost, gained = (own, others) if self._leader is self.old else (others, own)
        for alone, other, kind in ((lost, self.new, Kind.ILLEGAL), (gained, self.old, Kind.LEGAL)):
            for finding in contrast.of_moves(alone, other, kind, self._match.edited):
                yield from self._sighted(finding)

    def _compare_scores(self, earlier_gap: list[int]) -> Iterator[Sighting]:
        """Scores that differ are a finding only at the step where the gap between them changes."""
        self._gap = self._score_gap()
        if self._gap != earlier_gap and any(self._gap):
            yield from self._sighted(contrast.of_scores(self.old, self.new))

    def _score_gap(self) -> list[int]:
        was, now = self.old.scores, self.new.scores
        return [now.get(seat, 0) - was.get(seat, 0) for seat in now | was]

    def _rejoin(self) -> bool:
        in_step = rejoin(self._leader, self._follower, self._rng)
        self._rejoined, self._gap, self._drifts = True, self._score_gap(), {}
        return in_step

    def _play_alone(self) -> Iterator[Sighting]:
        """Once they have parted for good, the new rules can still be searched for faults."""
        new = self.new
        if self._failure_seen or (new is self._follower and self._rejoined):
            return
        while not new.is_over and len(new.steps) <= DECISIONS:
            new.step(moves.any_move(new.state.moves(), self._rng, self._favoured))
        if new.error:
            finding = contrast.of_lone_error(new)
            causes = self._match.blame.suspects(finding, (self.old, new))
            yield self._sighting(finding, causes, new)

    def _sighted(self, finding: Finding) -> Iterator[Sighting]:
        blame, runs = self._match.blame, (self.old, self.new)
        causes = blame.suspects(finding, runs, self._rejoined and any(map(_holds_surplus, runs)))
        if not causes or finding.kind is Kind.QUESTION:
            earlier = (edit for drift in self._drifts.values() for edit in drift.causes)
            causes = [*dict.fromkeys([*earlier, *causes])]
        if finding.kind is Kind.OUTCOME and len(causes) == 1:
            finding = self._as_deed(finding, causes[0].card)
        # After a rejoin, a difference with no edit behind it may be the rejoin's own doing.
        if causes or not self._rejoined or (finding.kind is Kind.ERROR and self._leader.error):
            yield self._sighting(finding, causes or blame.guesses(finding, runs), self._leader)

    def _as_deed(self, finding: Finding, card: str) -> Finding:
        """For a card that one side lacks, what it did says more than where the tables differ."""
        leader = self._leader
        is_its_own = card in leader.side.names - self._follower.side.names
        if not is_its_own or not (deed := contrast.deed_of(card, leader)):
            return finding
        absent = Fact(f"{card} is not in the game", "")
        was, now = (deed, absent) if leader is self.old else (absent, deed)
        return evolve(finding, old=was, new=now, acting=card)

    def _sighting(self, finding: Finding, causes: Sequence[Edit], run: Playthrough) -> Sighting:
        steps, state = [*run.steps], run.state.copy()
        root = min((drift.step for drift in self._drifts.values() if drift.step), default=0)
        root *= run is self._leader
        return Sighting(
            finding, causes, self._match, self._seed, steps, state, root, self.is_endless
        )


def _holds_surplus(run: Playthrough) -> bool:
    """A player has a card that the other side lacks, so every count of their cards is off."""
    surplus = run.side.surplus
    return bool(surplus) and any(
        zone.owner and card.name in surplus for zone, card in run.table.cards()
    )
