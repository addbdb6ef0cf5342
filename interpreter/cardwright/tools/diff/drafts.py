"""Ways to reach a sighting in a scenario's steps, from the shortest to the surest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardwright.engine import readings
from cardwright.engine.observation import (
    REFEREE,
    Table,
)
from cardwright.engine.observer import table_of
from cardwright.syntax.scenario_builder import move_text, quoted
from cardwright.tools.diff import variables
from cardwright.tools.diff.findings import written
from cardwright.tools.diff.pair import Sighting
from cardwright.tools.diff.runs import Ply

#: So few moves from the start say more than a position does.
_FEW_MOVES = 3


class DraftStep(NamedTuple):
    """One step of a scenario. The items of its list can be dropped one by one."""

    head: str
    items: tuple[str, ...] = ()
    #: The head under which it says less: `given hand[1] has`, for `given hand[1]:`.
    looser: str = ""
    #: Its items are in order, so only the last can go.
    ordered: bool = False

    def __str__(self) -> str:
        if not self.head.endswith((":", " has")):
            return self.head
        items = [*self.items]
        if not self.ordered:
            items = [
                f"{count} {item}" if count > 1 else item for item, count in Counter(items).items()
            ]
        return f"{self.head} {', '.join(items) or 'nothing'}"


def drafts(sighting: Sighting, without: Counter[str]) -> Iterator[list[DraftStep]]:
    """The cards in `without` are left out, since one side could not be given them."""
    steps = sighting.steps
    positions = [*(step.before for step in steps), sighting.state]
    last = len(steps) - (not sighting.finding.move)
    whole = _played(steps, without)
    if 1 < last <= _FEW_MOVES:
        yield whole
    if now := positions[last]:
        # What comes of a variable that differs can be shown only from before it came to differ.
        root = positions[sighting.root] if sighting.root else now
        assert root
        turn = next(i for i, s in enumerate(positions) if s and s.turn == root.turn)
        for start in dict.fromkeys((last, turn)):
            s = positions[start]
            if s and not readings.is_mid_selection(s):
                lines = [
                    *_given(table_of(s, REFEREE), sighting, without),
                    *_played(steps[start:], without),
                ]
                yield lines
                if s.turn:
                    yield [DraftStep("autoplay until turn_number > 0"), *lines]
                    yield [
                        DraftStep(f"autoplay until turn_number > 0 and active is {s.active}"),
                        *lines,
                    ]
    # With the game's own seed, chance may need no forcing. Only one side may even have it.
    yield [line for line in whole if not line.items]
    yield whole


def _played(steps: Sequence[Ply], without: Counter[str]) -> list[DraftStep]:
    lines = []
    for _, move, outcomes in steps:
        for outcome in outcomes:
            if names := _less(outcome.result, without.copy()):
                lines.append(
                    DraftStep(f"force {outcome.kind}:", (*map(quoted, names),), ordered=True)
                )
        lines += [DraftStep(f"play {move_text(str(move))}")] if move else []
    return lines


def _less(names: Sequence[str], spare: Counter[str]) -> list[str]:
    """Without as many of each as are spare, taken from the end."""
    kept = []
    for name in reversed(names):
        spare[name] -= 1
        kept += [name] if spare[name] < 0 else []
    return kept[::-1]


def _given(table: Table, sighting: Sighting, without: Counter[str]) -> Iterator[DraftStep]:
    layout, spare = table.layout, without.copy()
    both = sighting.match.old.layout, sighting.match.new.layout
    # Spare cards are sought in the piles first, where they were sunk.
    for each in sorted(table.zones, key=lambda each: not each.zone.pile):
        zone = each.zone
        if not all(any(zone.label == other.label for other in side.zones) for side in both):
            continue
        names = _less([card.name for card in each.cards if not card.host], spare)
        items = [quoted(name) for name in (names if zone.pile else sorted(names))]
        items += [f"{quoted(x.name)} on {quoted(x.host.name)}" for x in each.cards if x.host]
        looser = f"given top of {zone.label}:" if zone.pile else f"given {zone.label} has"
        yield DraftStep(f"given {zone.label}:", (*items,), looser, zone.pile)
    values = [(each.label, each.variable, each.value) for each in table.variables]
    for zone, card in table.cards():
        found = f"first({variables.holder(zone, card)} where it is {quoted(card.name)})"
        values += [(f"{found}.{v.name}", v, value) for v, value in card.variables]
    common = {variable.name for variable, _ in variables.shared(*both)}
    for target, variable, value in values:
        if variable.name in common:
            yield DraftStep(f"given {target} = {written(layout, variable.type, value)}")
