"""The shortest scenario that can be found for a difference.

Every draft and every cut is run under both rulebooks by the scenario runner itself, so an example
is one that was seen to pass on one side and to fail on the other.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from cardwright.engine import readings
from cardwright.syntax.scenario_builder import quoted
from cardwright.tools.diff.drafts import DraftStep, drafts
from cardwright.tools.diff.findings import Fact, Finding, Kind
from cardwright.tools.diff.pair import Sighting
from cardwright.tools.diff.runs import Side
from cardwright.tools.diff.survey import Difference
from cardwright.tools.diff.trials import failure_of, questions_in

#: How many steps may be run, in all, to find an example and then to shorten it.
_EFFORT = 3_000

#: An example this short is not worth bettering, and a draft this long is not worth cutting.
_SHORT, _LONG = 6, 100


@frozen
class Example:
    finding: Finding
    players: int
    seed: int
    steps: Sequence[str]
    #: The step that ends it as a scenario, and whether the whole passes under the new rules.
    claim: str
    passes_now: bool
    #: For each step: the question, if it plays a bare answer.
    questions: Sequence[str] = ()


def example_of(difference: Difference) -> Example | None:
    """None if no scenario shows it, as when one side asks a question that the other does not."""
    found: list[Example] = []
    effort = 0
    for sighting in difference.sightings:
        if sighting.endless or effort > _EFFORT or any(len(e.steps) <= _SHORT for e in found):
            break
        search = _Search(sighting)
        found += filter(None, [search.example()])
        effort += search.effort
    return min(found, key=lambda example: len(example.steps), default=None)


class _Search:
    def __init__(self, sighting: Sighting) -> None:
        self._sighting, self.effort = sighting, 0
        match, finding = sighting.match, sighting.finding
        self._facts = {match.new: finding.new, match.old: finding.old}
        self._leader = (
            match.old if readings.layout_of(sighting.state) is match.old.layout else match.new
        )
        self._follower = match.new if self._leader is match.old else match.old
        self._unknown = self._leader.names - self._follower.names
        #: The example needs a card that the follower lacks, so there it only has to fail.
        self._one_sided = False
        self._seeds: Sequence[int] = ()

    def example(self) -> Example | None:
        found = self._example()
        return found and evolve(
            found, questions=questions_in(self._leader.game, found.steps, found.seed)
        )

    def _example(self) -> Example | None:
        lines = self._draft()
        if lines is None:
            return None
        lines = self._shortened(lines) if len(lines) < _LONG else lines
        finding, match = self._sighting.finding, self._sighting.match
        steps, seed = [*map(str, lines)], self._seeds[0]
        if self._one_sided:
            finding = self._seen_from_the_leader(steps)
        elif finding.kind is Kind.ERROR and not (finding.old.claim or finding.new.claim):
            return Example(finding, match.players, seed, steps, "", False)
        for side, other in ((match.new, match.old), (match.old, match.new)):
            claim = self._facts[side].claim
            passes = claim and not (self._one_sided and side is self._follower)
            if passes and self._failure(other, [*steps, claim], seed):
                return Example(finding, match.players, seed, steps, claim, side is match.new)
        if finding.kind is Kind.ERROR and finding.new.span:
            return Example(finding, match.players, seed, steps, "", False)
        return None

    def _seen_from_the_leader(self, steps: list[str]) -> Finding:
        finding = self._sighting.finding
        steps = [*steps, self._facts[self._leader].claim]
        words = self._failure(self._follower, steps, self._seeds[0])
        fact = Fact(words if self._named(steps) else "it does not go this way", "")
        side = "old" if self._follower is self._sighting.match.old else "new"
        return finding if finding.move else evolve(finding, **{side: fact})  # type: ignore[arg-type]

    def _draft(self) -> list[DraftStep] | None:
        sighting, surplus = self._sighting, self._leader.surplus
        own = (sighting.seed,)
        needed = {edit.card for edit in sighting.causes} & {*surplus}
        for self._one_sided in (False, True) if needed else (False,):
            spare = {k: v for k, v in surplus.items() if not (self._one_sided and k in needed)}
            for lines in drafts(sighting, Counter(spare)):
                # What holds on two seeds owes nothing to the cards that it leaves unstated.
                for self._seeds in ((1, 2), (1,), own) if len(lines) < _LONG else (own,):
                    if self._holds(lines):
                        return lines
        return None

    def _holds(self, lines: Sequence[DraftStep]) -> bool:
        steps = [*map(str, lines)]
        for seed in self._seeds:
            for side in (self._follower, self._leader):
                fact = self._facts[side]
                if self._one_sided and side is self._follower:
                    claim = self._facts[self._leader].claim
                    holds = not claim or bool(self._failure(side, [*steps, claim], seed))
                elif fact.claim:
                    holds = not self._failure(side, [*steps, fact.claim], seed)
                else:
                    holds = not fact.span or fact.words in self._failure(side, steps, seed)
                if not holds:
                    return False
        return True

    def _failure(self, side: Side, steps: list[str], seed: int) -> str:
        if side is self._follower and (name := self._named(steps)):
            return f"{name} is not in the game"
        self.effort += 4 + len(steps) + sum(map(len, steps)) // 100
        finding = self._sighting.finding
        return failure_of(side.game, steps, seed, "" if finding.move else finding.acting)

    def _named(self, steps: list[str]) -> str:
        """A card among them that the follower lacks."""
        text = "\n".join(steps)
        return next((name for name in sorted(self._unknown) if quoted(name) in text), "")

    def _shortened(self, lines: list[DraftStep]) -> list[DraftStep]:
        self._limit = self.effort + _EFFORT
        lines = self._fewer(lines)
        for place in range(len(lines)):
            while self.effort < self._limit:
                trials = ([*lines[:place], cut, *lines[place + 1 :]] for cut in _cuts(lines[place]))
                shorter = next(filter(self._holds, trials), None)
                if shorter is None:
                    break
                lines = shorter
        return self._fewer(lines)

    def _fewer(self, lines: list[DraftStep]) -> list[DraftStep]:
        """Drops runs of lines, long ones first. The move that makes the difference stays."""
        last = [] if self._sighting.finding.move or not self._sighting.steps[1:] else lines[-1:]
        lines = lines[: len(lines) - len(last)]
        size = len(lines)
        while size:
            start = 0
            while start < len(lines) and self.effort < self._limit:
                if self._holds((rest := lines[:start] + lines[start + size :]) + last):
                    lines = rest
                else:
                    start += size
            size = min(size // 3 or size // 2, len(lines))
        return lines + last


def _cuts(line: DraftStep) -> Iterator[DraftStep]:
    """The line with less said, the boldest cut first."""
    items = line.items
    if line.looser and items and not any('" on "' in item for item in items):
        yield line._replace(head=line.looser, looser="")
    half = len(items) // 2
    if line.ordered:
        lengths = dict.fromkeys((1, 2, half, len(items) * 3 // 4))
        kept = [items[:length] for length in lengths]
    else:
        singly = [items[:i] + items[i + 1 :] for i in range(len(items))]
        kept = [items[:half], items[half:], *singly] if half > 2 else singly
    yield from (
        line._replace(items=each) for each in dict.fromkeys(kept) if 0 < len(each) < len(items)
    )
