"""Which edits lie behind a finding.

An edit is suspected when one of its lines ran, or when a line that ran uses what it changed: an
option, or a field of a card that was concerned. The lines closest to the finding are asked first,
such as the one that refused the move, and the circle widens until an edit turns up.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, zip_longest

from cardwright.engine import readings
from cardwright.engine.code import MarkKind
from cardwright.engine.observation import (
    Said,
)
from cardwright.engine.observer import bookmark
from cardwright.syntax import nodes as n
from cardwright.tools.diff.contrast import passages, shown
from cardwright.tools.diff.edits import ORDER, Edit
from cardwright.tools.diff.findings import Finding, Kind
from cardwright.tools.diff.outline import LineKey, line_key
from cardwright.tools.diff.runs import Playthrough, Trail

#: Lines of the old side, and of the new.
_Circle = Sequence[set[LineKey]]
_Both = tuple[Playthrough, Playthrough]


class Blame:
    def __init__(self, edits: Sequence[Edit]) -> None:
        self._edits = [edit for edit in edits if edit.is_a_cause]
        self._by_line: list[dict[LineKey, list[Edit]]] = [defaultdict(list), defaultdict(list)]
        self._by_word: dict[str, list[Edit]] = defaultdict(list)
        #: Of triggers and bans that one side lacks. To test one is not yet to do anything.
        self._headings: list[set[LineKey]] = [set(), set()]
        for edit in self._edits:
            for side, lines in enumerate((edit.removed, edit.added)):
                for line in lines:
                    place = line_key(line.node.span)
                    self._by_line[side][place].append(edit)
                    if isinstance(line.node, n.Trigger | n.Forbid) and edit.is_one_sided:
                        self._headings[side].add(place)
            for word in edit.words:
                self._by_word[word].append(edit)

    def suspects(self, finding: Finding, runs: _Both, by_lines_only: bool = False) -> list[Edit]:
        """The edits that the lines and the cards point to. There may be none. `by_lines_only`
        is for tables that may differ for no better reason than a card that one side lacks."""
        if finding.kind is Kind.DEALT:
            return self._supplies([finding.about])
        absent = [name for name in finding.cards if not all(name in run.side.names for run in runs)]
        if finding.move and absent:
            return self._supplies(absent)
        for circle in self._circles(finding, runs, by_lines_only):
            found = {
                edit
                for by_line, places in zip(self._by_line, circle, strict=True)
                for place in by_line.keys() & places
                for edit in by_line[place]
                if finding.kind in (Kind.MESSAGE, Kind.ERROR) or not edit.only_speaks
            }
            for edit in self._used(finding.words | _words(runs, circle)):
                if edit.card in finding.cards or not (edit.card or by_lines_only):
                    found.add(edit)
            # A trigger that only one side has is cause enough, whatever defines it goes on to use.
            whole = {edit for edit in found if edit.aspect in ("existence", "supply")}
            if found:
                return self._in_order(whole if whole and not finding.move else found)
        return []

    def guesses(self, finding: Finding, runs: _Both) -> list[Edit]:
        """When nothing points to an edit: those that can work from further off."""
        circle = [_places(run.trail) | _pending(run) for run in runs]
        lines = zip(self._by_line, circle, strict=True)
        ran = {edit for by_line, places in lines for p in places for edit in by_line.get(p, ())}
        return (
            self._supplies(finding.cards.union(*map(shown, runs)))
            or self._in_order(ran | self._used({ORDER} | _words(runs, circle)))
            or [edit for edit in self._edits if edit.moves_card or len(self._edits) == 1]
        )

    def _used(self, words: Iterable[str]) -> set[Edit]:
        return {edit for word in words for edit in self._by_word.get(word, ())}

    def _supplies(self, cards: Iterable[str]) -> list[Edit]:
        return [edit for edit in self._edits if edit.moves_card and edit.card in cards]

    def _in_order(self, edits: set[Edit]) -> list[Edit]:
        return [edit for edit in self._edits if edit in edits] if edits else []

    def _circles(self, finding: Finding, runs: _Both, narrow: bool) -> Iterator[_Circle]:
        facts = finding.old, finding.new
        if any(fact.span for fact in facts):
            named = [{line_key(fact.span)} if fact.span else set() for fact in facts]
            yield [*map(_with_defines, runs, named)]
        match finding.kind:
            case Kind.LEGAL | Kind.ILLEGAL:
                offers, rules = [_offer(run.trail) for run in runs], finding.words | finding.cards
                own = [_places([e for e in offer if e[0].rule in rules]) for offer in offers]
                yield [*map(_with_defines, runs, own)] if any(own) else [*map(_places, offers)]
                return
            case Kind.SCORE:
                yield [run.side.outline.behind({"score"}) for run in runs]
                return
            case Kind.SIGHT:
                yield set(), set()
            case Kind.QUESTION:
                yield [_pending(run, 1) for run in runs]
                yield [_places(_offer(run.trail)) & self._headings[i] for i, run in enumerate(runs)]
        for stretch in _stretches(finding, runs, narrow):
            trails = [
                [
                    e
                    for e in trail
                    if e[0].kind != MarkKind.TEST or line_key(e[0].span) not in headings
                ]
                for trail, headings in zip(stretch, self._headings, strict=True)
            ]
            if finding.kind in (Kind.TURN, Kind.WINNERS, Kind.SIGHT):
                yield [*map(_places, trails)]
            else:
                yield from zip_longest(*map(_statements_backwards, trails), fillvalue=set())
        if finding.kind in (Kind.WINNERS, Kind.END):
            yield [run.side.outline.behind({"score"}) for run in runs]


def _words(runs: _Both, circle: _Circle) -> set[str]:
    return runs[0].side.outline.words(circle[0]) | runs[1].side.outline.words(circle[1])


def _places(trail: Trail) -> set[LineKey]:
    return {line_key(mark.span) for mark, _ in trail}


def _with_defines(run: Playthrough, places: set[LineKey]) -> set[LineKey]:
    return places | run.side.outline.behind(run.side.outline.words(places))


def _pending(run: Playthrough, most: int | None = None) -> set[LineKey]:
    """The lines that wait for an answer, innermost first."""
    return {line_key(mark.span) for mark in readings.waiting_lines(run.state)[:most] if mark}


def _offer(trail: Trail) -> Trail:
    """The lines that worked out the legal moves: all since the last that did anything."""
    doing = [place for place, (mark, _) in enumerate(trail, 1) if mark.kind == MarkKind.LINE]
    return trail[max(doing, default=0) :]


def _statements_backwards(trail: Trail) -> Iterator[set[LineKey]]:
    """Each statement that was carried out, with the defines and conditions that it worked out."""
    places: set[LineKey] = set()
    for mark, _ in reversed(trail):
        places.add(line_key(mark.span))
        if mark.kind == MarkKind.LINE:
            yield places
            places = set()
    yield places


def _stretches(finding: Finding, runs: _Both, narrow: bool) -> Iterator[list[Trail]]:
    """The lines as far as the card, variable or message that went another way, and then all."""
    kind = finding.kind
    if finding.variable:
        yield [_up_to_setting(run, finding.variable) for run in runs]
    elif kind in (Kind.OUTCOME, Kind.SETUP, Kind.MESSAGE):
        for pair in zip_longest(*(_events(run, kind is Kind.MESSAGE) for run in runs)):
            if None in pair or pair[0][1] != pair[1][1]:
                yield [
                    run.trail[: its[0]] if its else [] for run, its in zip(runs, pair, strict=True)
                ]
                if narrow:
                    return
                break
    yield [_done(run) for run in runs]


def _up_to_setting(run: Playthrough, variable: str) -> Trail:
    """As far as the end of the last statement that names the variable."""
    doing = [place for place, (mark, _) in enumerate(run.trail) if mark.kind == MarkKind.LINE]
    for place, end in reversed([*pairwise([*doing, len(_done(run))])]):
        if variable in run.side.outline.words([line_key(run.trail[place][0].span)]):
            return run.trail[:end]
    return []


def _done(run: Playthrough) -> Trail:
    """Without the offer of the next moves, but with what the last statement worked out."""
    if run.is_over:
        return run.trail
    offer = _offer(run.trail)
    asking = (place for place, (mark, _) in enumerate(offer) if mark.rule in run.side.offering)
    return run.trail[: len(run.trail) - len(offer) + next(asking, len(offer))]


def _events(run: Playthrough, said: bool) -> Iterator[tuple[int, object]]:
    """Each with how many lines had run by then."""
    reader = run.reader()
    for count, until in enumerate([*(then for _, then in run.trail), bookmark(run.state)]):
        events = reader.read(until)
        if said:
            yield from ((count, event) for event in events if isinstance(event, Said))
        else:
            yield from ((count, passage) for passage in passages(events))
