"""Many games in step, and their divergences grouped into distinct differences."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import takewhile

from attrs import Factory, define

from cardwright.engine.code import Mark
from cardwright.tools.diff.edits import Edit
from cardwright.tools.diff.findings import Kind
from cardwright.tools.diff.outline import LineKey, RuleLine, line_key
from cardwright.tools.diff.pair import Match, Pair, Sighting

#: Unless told how many games to play, a survey stops at whichever of these it reaches first.
GAMES, WORK = 400, 200_000

#: How many sightings of a difference are kept, to make its example from.
_KEPT = 4


@define(eq=False)
class Difference:
    """Findings of one kind, with the same edits behind them."""

    kind: Kind
    about: str
    causes: Sequence[Edit]
    #: The seeds of the games in which it was seen, and in how many it was the first divergence.
    games: set[int] = Factory(set)
    first: int = 0
    times: int = 0
    players: set[int] = Factory(set)
    #: The simplest first.
    sightings: list[Sighting] = Factory(list)

    @property
    def is_fault_of_new(self) -> bool:
        return self.kind is Kind.ERROR and bool(self.sightings[0].finding.new.span)

    def absorb(self, other: "Difference") -> None:
        self.games |= other.games
        self.players |= other.players
        self.first += other.first

    def keep(self, sightings: Sequence[Sighting]) -> None:
        self.sightings = sorted([*self.sightings, *sightings], key=_intricacy)[:_KEPT]


def _intricacy(sighting: Sighting) -> tuple[int, ...]:
    """A scenario starts with the first seat's turn, so the start of such a turn is easiest."""
    finding, match = sighting.finding, sighting.match
    positions = [step.before for step in sighting.steps if step.before]
    positions += [sighting.state] if finding.move or not positions else []
    last = positions[-1]
    earlier = takewhile(lambda s: s.turn == last.turn, reversed(positions))
    # `play Mastermind for X` says little about X.
    sidelong = (
        finding.move and (match.old.offering | match.new.offering) & finding.cards - match.edited
    )
    return (
        bool(sidelong),
        sum(1 for _ in earlier),
        last.active != positions[0].active,
        len(finding.cards) if finding.move else 0,
        match.players,
        len(positions),
    )


@define
class Survey:
    matches: Sequence[Match]
    games: int = 0
    decisions: int = 0
    work: int = 0
    diverged: int = 0
    unfinished: int = 0
    dealt: Counter[str] = Factory(Counter)
    #: A rule that never ends takes seconds to give up, so the survey stopped there.
    cut_short: bool = False
    differences: list[Difference] = Factory(list)

    @property
    def edits(self) -> list[Edit]:
        return [*dict.fromkeys(edit for match in self.matches for edit in match.edits)]

    def unreached(self) -> list[RuleLine]:
        """The edited lines that never ran. Of a line that was rewritten, the new one counts."""
        was, now = (
            _furthest(mark for side in sides for mark in side.reached.values())
            for sides in zip(*((match.old, match.new) for match in self.matches), strict=True)
        )
        return [
            line
            for edit in self.edits
            for line in edit.added or edit.removed
            if line.runs
            and (now if edit.added else was)[line_key(line.node.span)] < line.node.span.column
        ]

    def without_effect(self) -> list[Edit]:
        blamed = {edit for difference in self.differences for edit in difference.causes}
        return [edit for edit in self.edits if edit.is_a_cause and edit not in blamed]


def _furthest(marks: Iterable[Mark]) -> Counter[LineKey]:
    """The last column reached on each line, since `if A then B` can run without B."""
    columns = Counter[LineKey]()
    for mark in marks:
        place = line_key(mark.span)
        columns[place] = max(columns[place], mark.span.column)
    return columns


def survey(
    matches: Sequence[Match],
    games: int | None = None,
    seed: int = 1,
    progress: Callable[[float], object] = lambda share: None,
) -> Survey:
    """The games take the seeds from `seed` up, and each number of players in turn."""
    result = Survey(matches)
    found: dict[object, Difference] = {}
    while (share := _share_done(result, games)) < 1 and not result.cut_short:
        progress(share)
        round_, place = divmod(result.games, len(matches))
        match = matches[place]
        dealt = _card_to_deal(match, round_, place)
        pair = Pair(match, seed + result.games, dealt)
        _tally(pair, found, result)
        result.dealt.update([dealt] if dealt else [])
    result.differences = sorted(
        _by_card(_merged([*found.values()])), key=lambda d: ([*Kind].index(d.kind), -len(d.games))
    )
    return result


def _share_done(result: Survey, games: int | None) -> float:
    if games:
        return result.games / games
    return (
        max(result.games / GAMES, result.work / WORK) if result.games >= len(result.matches) else 0
    )


def _card_to_deal(match: Match, round_: int, place: int) -> str:
    """Each in turn. Every third round is dealt as the rules would deal it."""
    if not match.to_deal or round_ % 3 == 2:
        return ""
    return match.to_deal[(round_ - round_ // 3 + place) % len(match.to_deal)]


def _tally(pair: Pair, found: dict[object, Difference], result: Survey) -> None:
    diverged = False
    for sighting in pair.play():
        finding = sighting.finding
        fault = finding.kind is Kind.ERROR and (finding.new.span or finding.old.span)
        key = finding.kind, finding.about, line_key(fault) if fault else frozenset(sighting.causes)
        difference = found.setdefault(key, Difference(finding.kind, finding.about, sighting.causes))
        difference.games.add(sighting.seed)
        difference.players.add(sighting.match.players)
        difference.times += 1
        difference.first += not diverged
        difference.keep([sighting])
        diverged = True
    result.games += 1
    result.decisions += pair.decisions
    result.diverged += diverged
    result.unfinished += pair.is_unfinished
    result.work += pair.old.work + pair.new.work
    result.cut_short = pair.is_endless


def _merged(differences: list[Difference]) -> list[Difference]:
    """Where one edit is known to do a thing alone, others that were present too are bystanders."""
    kept: list[Difference] = []
    for each in sorted(differences, key=lambda d: (len(d.causes), -len(d.games))):
        for simpler in kept if each.kind is not Kind.ERROR else ():
            alike = (simpler.kind, simpler.about) == (each.kind, each.about)
            if alike and simpler.causes and {*simpler.causes} <= {*each.causes}:
                simpler.absorb(each)
                break
        else:
            kept.append(each)
    return kept


def _dullness(card: str, difference: Difference) -> tuple[object, ...]:
    """Any card can be discarded. Its own action, or else its rarest move, shows what it is for."""
    sighting = difference.sightings[0]
    is_idle = sighting.finding.acting != card
    return difference.kind is Kind.DEALT, is_idle, _intricacy(sighting)[:2], difference.times


def _by_card(differences: list[Difference]) -> list[Difference]:
    """A card that one side lacks is one difference, however many moves it can be part of."""
    kept, by_card = [], dict[str, list[Difference]]()
    for each in differences:
        finding, match = each.sightings[0].finding, each.sightings[0].match
        card = each.causes[0].card if len(each.causes) == 1 else ""
        lacking = card not in match.old.names & match.new.names
        if lacking and card in finding.cards and (finding.move or each.kind is Kind.DEALT):
            by_card.setdefault(card, []).append(each)
        else:
            kept.append(each)
    for card, group in by_card.items():
        first, *others = sorted(group, key=partial(_dullness, card))
        first.about = card if first.kind is Kind.DEALT else f"moves with {card}"
        for other in others:
            first.absorb(other)
        kept.append(first)
    return kept
