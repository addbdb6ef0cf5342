"""Rows of the ledgers, and the stays of cards that end them. See `abilities`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from cardwright import limits
from cardwright.engine import abilities
from cardwright.engine.abilities import AGES, CARDS, KINDS, OTHERS, Line, Role
from cardwright.engine.position import Position, find_live_listeners
from cardwright.engine.signals import RuleFault

_Cells = tuple[tuple[Any, ...], ...]
_COLUMNS = (KINDS, AGES, CARDS, OTHERS)
_OF_FACES = (Role.COPY, Role.SILENCE)


class LastingRow(NamedTuple):
    line: Line
    age: int
    cards: _Cells
    others: _Cells


def lasting_rows(s: Position) -> Iterator[LastingRow]:
    """Oldest first."""
    known = s.layout.abilities
    if known.lasting is not None:
        for kind, *rest in zip(*s.slots[known.lasting : known.lasting + 4], strict=True):
            yield LastingRow(known.lines[kind], *rest)


def add_row(
    s: Position,
    ledger: int,
    kind: int,
    cards: Iterable[Iterable[int]],
    others: Iterable[Iterable[Any]],
) -> None:
    slots, known = s.slots, s.layout.abilities
    held = tuple([tuple(filter(None, cell)) for cell in cards])
    line = known.lines[kind] if ledger == known.lasting else None
    if line and not all(held[cell] for cell in line.needs):
        return
    if len(slots[ledger]) == limits.REMEMBERED:
        message = f"the rules must keep more than {limits.REMEMBERED:,} things in mind at once"
        raise RuleFault(message, _most_of_them(s, ledger))
    s.fuel -= len(slots[ledger]) // 4
    row = kind, _tick(s), held, tuple(map(tuple, others))
    for column in _COLUMNS:
        slots[ledger + column] += (row[column],)
    if line and line.role in _OF_FACES:
        settle_faces(s)


def _most_of_them(s: Position, ledger: int) -> str:
    if ledger != s.layout.abilities.lasting:
        return "does one event keep raising another?"
    rules = [row.line.rule for row in lasting_rows(s)]
    return f'most are lasting effects of {max(rules, key=rules.count)}; end them with "until"'


def drop_row(s: Position, age: int) -> None:
    """Of the lasting ledger."""
    ledger = s.layout.abilities.lasting
    assert ledger is not None
    _keep(s, ledger, [each != age for each in s.slots[ledger + AGES]])


def keep_rows(s: Position, ledger: int, count: int) -> None:
    """Keeps the oldest so many. Not for the lasting ledger."""
    if len(s.slots[ledger]) > count:
        for column in _COLUMNS:
            s.slots[ledger + column] = s.slots[ledger + column][:count]


def _keep(s: Position, ledger: int, kept: Sequence[bool]) -> None:
    lines, slots = s.layout.abilities.lines, s.slots
    dropped = [kind for kind, stays in zip(slots[ledger], kept, strict=True) if not stays]
    s.fuel -= len(kept)
    for column in _COLUMNS if dropped else ():
        pairs = zip(slots[ledger + column], kept, strict=True)
        slots[ledger + column] = tuple([value for value, stays in pairs if stays])
    if any(lines[kind].role in _OF_FACES for kind in dropped):
        settle_faces(s)


def _tick(s: Position) -> int:
    clock = s.layout.abilities.clock
    assert clock is not None
    s.slots[clock] += 1
    return s.slots[clock]  # type: ignore[no-any-return]


def end_stays(s: Position, cards: Sequence[int]) -> None:
    """Each card's new stay begins. Lasting rows let go of it, and those that needed it end."""
    known, slots = s.layout.abilities, s.slots
    if known.ages is None:
        return
    age = _tick(s)
    for card in cards:
        slots[known.ages + card] = age
    ledger = known.lasting
    if ledger is None:
        return
    rows: tuple[_Cells, ...] = slots[ledger + CARDS]
    s.fuel -= len(rows)
    if not any(card in cards for row in rows for cell in row[1:] for card in cell):
        return
    slots[ledger + CARDS] = rows = tuple([
        (row[abilities.SOURCE], *[tuple([x for x in cell if x not in cards]) for cell in row[1:]])
        for row in rows
    ])  # fmt: skip
    needs = (known.lines[kind].needs for kind in slots[ledger])
    pairs = zip(rows, needs, strict=True)
    _keep(s, ledger, [all(row[cell] for cell in needed) for row, needed in pairs])


def settle_faces(s: Position) -> None:
    """Works out anew which face each card shows and acts by. The newest copy wins."""
    known, face_of = s.layout.abilities, s.layout.face_of
    if known.shown is None or known.acting is None:
        return
    shown, silenced = face_of.copy(), list[int]()
    for row in lasting_rows(s):
        if row.line.role is Role.COPY:
            shown[row.cards[abilities.SUBJECT][0]] = row.others[abilities.FACE][0]
        elif row.line.role is Role.SILENCE:
            silenced += row.cards[abilities.SUBJECT]
    s.slots[known.shown : known.shown + len(shown)] = shown
    for card in silenced:
        shown[card] = 0
    s.slots[known.acting : known.acting + len(shown)] = shown
    s.fuel -= len(shown)
    s.live_listeners = find_live_listeners(s)


def replace_cards(s: Position, replaced: Callable[[int], Any]) -> None:
    """In every ledger. For samples and trials, in which hidden cards are others."""
    for ledger in s.layout.abilities.ledgers:
        s.slots[ledger + CARDS] = tuple([
            tuple([tuple(map(replaced, cell)) for cell in row]) for row in s.slots[ledger + CARDS]
        ])  # fmt: skip


def cards_held(s: Position) -> Iterator[int]:
    for ledger in s.layout.abilities.ledgers:
        yield from (card for row in s.slots[ledger + CARDS] for cell in row for card in cell)
