"""A viewer's table, laid out as the rulebook asks, with its worked-out figures.

Every formula is worked out on a copy that lacks all that the viewer does not know (see `veils`).
One that needs any of that, or that fails, gives nothing. So none can leak, or stop a game.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any

from attrs import evolve

from cardwright import limits
from cardwright.diagnostics import RulebookError
from cardwright.engine import log, sight, veils
from cardwright.engine.looks import Keys, Lie, Wording
from cardwright.engine.observation import (
    REFEREE,
    Display,
    Event,
    LaidCard,
    LaidZone,
    Observation,
    Pause,
    Row,
    SeenCard,
    SeenFigure,
    SeenVariable,
    SeenZone,
    Table,
    Viewer,
)
from cardwright.engine.position import Position
from cardwright.engine.signals import RuleFault, Unforeseeable
from cardwright.engine.values import Kind, Type

_AS_IT_COMES = Lie()
#: The steps for one formula. All those of one table share the steps of one decision.
_STEPS = limits.STEPS // 20


def keep_pause(s: Position, wording: Wording | None, kinds: Sequence[Type], *values: Any) -> None:
    moment = s.copy()
    moment.seat, moment.frame, moment.legal, moment.picking = 0, (), (), None
    s.log = (s.log, log.PAUSED, moment, wording, [*zip(kinds, values, strict=True)])


def pause_of(entry: log.Entry, viewer: Viewer, events: tuple[Event, ...], step: int) -> Pause:
    _, s, wording, values = entry
    try:
        scores = sight.scores(s.copy(), viewer)
    except RulebookError:
        scores = {}
    table, formulas = sight.table(s, viewer), _Formulas(s, viewer)
    text = wording and formulas.words(wording, *(formulas.as_known(*each) for each in values))
    return Pause(text or "", Observation(table, scores, None, events, step, display(s, table)))


def display(s: Position, table: Table) -> Display:
    looks, formulas = s.layout.looks, _Formulas(s, table.viewer)
    shown = (x for x in table.zones if x.cards or not x.zone.face_down_in)
    zones = (x for x in shown if (x.zone.face_down_in or x.zone.number) not in looks.hidden_zones)
    return Display(
        tuple([_laid(s, each, formulas) for each in zones]),
        tuple(_variables(table)),
        tuple(_figures(s, formulas)),
    )


def _variables(table: Table) -> Iterator[SeenVariable]:
    """A team's variable stands by each of its seats."""
    for variable, each in groupby(table.variables, lambda seen: seen.variable):
        if variable.name in table.layout.looks.hidden_variables:
            continue
        held = {seen.owner: seen for seen in each}
        if variable.holders:
            pairs = enumerate(variable.holders)
            yield from (evolve(held[first], owner=seat) for seat, first in pairs if first in held)
        else:
            yield from held.values()


class _Formulas:
    def __init__(self, s: Position, viewer: Viewer) -> None:
        self._position, self.viewer, self._steps_left = s, viewer, limits.STEPS

    @cached_property
    def _veiled(self) -> veils.Veiled:
        s = self._position.copy()
        s.as_released = False
        return veils.Veiled(s) if self.viewer == REFEREE else veils.veil(s, self.viewer)

    def as_known(self, kind: Type, value: Any) -> Any:
        return veils.in_sight(self._veiled, value) if kind.kind == Kind.CARD else value

    def values(self, formula: int, *given: Any) -> Sequence[Any] | None:
        s = self._veiled.position
        s.fuel = allowed = min(self._steps_left, _STEPS)
        earlier = veils.on_trial.set(s)
        try:
            found = s.code.formula(formula)(s, *given)
        except (Unforeseeable, RuleFault, RecursionError):
            return None
        finally:
            self._steps_left -= allowed - s.fuel
            veils.on_trial.reset(earlier)
        return None if veils.has_stand_ins(found) else found

    def words(self, wording: Wording, *given: Any) -> str | None:
        values = self.values(wording.formula, *given)
        return None if values is None else self._position.layout.say(wording.template, values)


def _figures(s: Position, formulas: _Formulas) -> Iterator[SeenFigure]:
    for figure in s.layout.looks.figures.values():
        for owner in range(1, s.layout.seats + 1) if figure.is_per_player else [0]:
            if (text := formulas.words(figure.wording, owner)) is not None:
                yield SeenFigure(figure.label, owner, text)


def _laid(s: Position, seen: SeenZone, formulas: _Formulas) -> LaidZone:
    layout, zone = s.layout, seen.zone
    lie, order = layout.looks.lies.get(zone.number, _AS_IT_COMES), layout.looks.orders
    over = layout.zones[lie.over] if lie.over else None
    cards = [_laid_card(s, card) for card in seen.cards]
    rows = [Row("", tuple(cards))]
    if cards and (lie.rows or zone.number in order or zone.number in layout.looks.marked):
        numbers = sight.as_listed(s, zone, formulas.viewer)
        if zone.number in layout.looks.marked:
            seats = _played_by(s, zone.number, numbers)
            cards = [evolve(x, played_by=seat) for x, seat in zip(cards, seats, strict=True)]
        rows = _rows(s, [*zip(numbers, cards, strict=True)], lie, order.get(zone.number), formulas)
    return LaidZone(zone, seen.is_hand, tuple(rows), lie.shape, lie.spread, over)


def _laid_card(s: Position, card: SeenCard) -> LaidCard:
    if not card.variables:
        # Only variables that have left their first values are listed, and that may be `yes`.
        return LaidCard(card, bool(card.face and s.layout.looks.sideways) and _is_turned(s, card))
    unlisted = s.layout.looks.hidden_variables | s.layout.looks.sideways
    listed = tuple([each for each in card.variables if each[0].name not in unlisted])
    return LaidCard(evolve(card, variables=listed), _is_turned(s, card))


def _is_turned(s: Position, card: SeenCard) -> bool:
    changed, sideways = dict(card.variables), s.layout.looks.sideways
    return any(changed.get(x, x.initial) for x in s.layout.card_variables if x.name in sideways)


def _rows(
    s: Position, cards: list[tuple[int, LaidCard]], lie: Lie, order: Keys | None, of: _Formulas
) -> list[Row]:
    """A card whose keys the viewer cannot work out goes last. An attached one follows its host."""

    def key(keys: Keys | None, card: int) -> tuple[Any, ...]:
        found = keys and card and of.values(keys.formula, s.hosts.get(card, card))
        return (0, *found) if found else (1,)

    keyed = [(key(lie.rows, number), key(order, number), card) for number, card in cards]
    keyed.sort(key=lambda each: each[:2])
    return [
        Row(
            s.layout.show(lie.rows.type, row[1]) if lie.rows and row[1:] else "",
            tuple([card for _, _, card in members]),
        )
        for row, members in groupby(keyed, lambda each: each[0])
    ]


def _played_by(s: Position, zone: int, cards: list[int]) -> list[int]:
    """For each card, the owner of the zone from which it came."""
    sources = {card: s.layout.start[card] for card in cards}
    waiting, entry = {*cards}, s.log
    while waiting and entry:
        if entry[1] == log.MOVED and entry[2] != zone:
            sources |= {card: entry[2] for card in entry[3:] if card in waiting}
            waiting.difference_update(entry[3:])
        elif entry[1] == log.SAMPLED:
            sources |= {card: entry[5][card] for card in waiting}
        entry = entry[0]
    return [s.layout.zones[sources[card]].owner for card in cards]
