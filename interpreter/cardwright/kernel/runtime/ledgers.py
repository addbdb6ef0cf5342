"""Rows of the ledgers, and the stays of cards that end them. See `engine.abilities`."""

from cardwright.engine.abilities import AGES, CARDS, FACE, KINDS, OTHERS, SUBJECT
from cardwright.kernel.runtime.arena import sliced, with_last, zeros
from cardwright.kernel.runtime.listeners import find_live_listeners
from cardwright.kernel.runtime.lists import at_places, fails, first_few, index_in
from cardwright.kernel.runtime.position import NO_SLOT, game, s, sure, sure_of_truth
from cardwright.kernel.subset import Ints, Values
from cardwright.limits import REMEMBERED

_COLUMNS = 4


def _has_all_it_needs(kind: int, cells: list[Ints]) -> bool:
    missing = 0
    for cell in game.lines[kind].needs:
        missing += not cells[cell]
    return not missing


def add_row(ledger: int, kind: int, cards: list[Ints], others: list[Values]) -> None:
    held = zeros(len(cards))
    for cell in range(len(cards)):
        kept: Ints = []
        for card in sure(cards[cell]):
            if sure_of_truth(card):
                kept.append(card)
        held[cell] = kept
    is_lasting = ledger == game.lasting_slot
    if is_lasting and not _has_all_it_needs(kind, held):
        return
    if len(s.slots[ledger]) == REMEMBERED:
        fails()
        return
    s.fuel -= len(s.slots[ledger]) >> 2
    row = [kind, _tick(), held, others]
    for column in range(_COLUMNS):
        s.slots[ledger + column] = with_last(s.slots[ledger + column], row[column])
    if is_lasting and (game.lines[kind].copies or game.lines[kind].silences):
        settle_faces()


def drop_row(age: int) -> None:
    ages = s.slots[game.lasting_slot + AGES]
    kept: Ints = []
    for row in range(len(ages)):
        if ages[row] != age:
            kept.append(row)
    _keep_lasting(kept)


def keep_rows(ledger: int, count: int) -> None:
    for column in range(_COLUMNS if len(s.slots[ledger]) > count else 0):
        s.slots[ledger + column] = first_few(s.slots[ledger + column], count)


def _keep_lasting(rows: Ints) -> None:
    ledger = game.lasting_slot
    kinds = s.slots[ledger + KINDS]
    s.fuel -= len(kinds)
    if len(rows) == len(kinds):
        return
    for column in range(_COLUMNS):
        s.slots[ledger + column] = at_places(s.slots[ledger + column], rows)
    for row in range(len(kinds)):
        line = game.lines[kinds[row]]
        if (line.copies or line.silences) and index_in(row, rows) < 0:
            settle_faces()
            return


def _tick() -> int:
    s.slots[game.clock_slot] += 1
    age: int = s.slots[game.clock_slot]
    return age


def _holds_any(cells: list[Ints], cards: Ints) -> bool:
    """A row's first cell is its source, which it never lets go of."""
    for cell in range(1, len(cells)):
        for card in cells[cell]:
            if index_in(card, cards) >= 0:
                return True
    return False


def end_stays(cards: Ints) -> None:
    if game.ages_slot == NO_SLOT:
        return
    age = _tick()
    for card in cards:
        s.slots[game.ages_slot + sure(card)] = age
    ledger = game.lasting_slot
    if ledger == NO_SLOT:
        return
    rows = s.slots[ledger + CARDS]
    s.fuel -= len(rows)
    first = 0
    while first < len(rows) and not _holds_any(rows[first], cards):
        first += 1
    if first == len(rows):
        return
    rows = s.slots[ledger + CARDS] = sliced(rows, 0, len(rows))
    kept: Ints = []
    for row in range(len(rows)):
        rows[row] = _letting_go(rows[row], cards)
        if _has_all_it_needs(s.slots[ledger + KINDS][row], rows[row]):
            kept.append(row)
    _keep_lasting(kept)


def _letting_go(cells: list[Ints], cards: Ints) -> list[Ints]:
    cells = sliced(cells, 0, len(cells))
    for cell in range(1, len(cells)):
        kept: Ints = []
        for card in cells[cell]:
            if index_in(card, cards) < 0:
                kept.append(card)
        cells[cell] = kept
    return cells


def settle_faces() -> None:
    if game.shown_slot == NO_SLOT or game.acting_slot == NO_SLOT:
        return
    ledger = game.lasting_slot
    kinds = [] if ledger == NO_SLOT else s.slots[ledger + KINDS]
    for card in range(len(s.at)):
        s.slots[game.shown_slot + card] = s.slots[game.acting_slot + card] = game.face_of[card]
    for row in range(len(kinds)):
        if game.lines[kinds[row]].copies:
            card = sure(s.slots[ledger + CARDS][row][SUBJECT][0])
            face = sure(s.slots[ledger + OTHERS][row][FACE][0])
            s.slots[game.shown_slot + card] = s.slots[game.acting_slot + card] = face
    for row in range(len(kinds)):
        for card in (
            s.slots[ledger + CARDS][row][SUBJECT] if game.lines[kinds[row]].silences else []
        ):
            s.slots[game.acting_slot + sure(card)] = 0
    s.fuel -= len(s.at)
    find_live_listeners()


def marks_on(card: int) -> Ints:
    """The ranks of the words that tell a card from its twins."""
    marks: Ints = []
    if game.shown_slot != NO_SLOT and s.slots[game.shown_slot + card] != game.face_of[card]:
        marks.append(game.copy_marks[s.slots[game.shown_slot + card]])
    ledger = game.lasting_slot
    for row in range(0 if ledger == NO_SLOT else len(s.slots[ledger])):
        line = game.lines[s.slots[ledger + KINDS][row]]
        if not line.copies and _holds_any(s.slots[ledger + CARDS][row], [card]):
            marks.append(line.mark)
    first = 0 if game.owners_slot == NO_SLOT else s.slots[game.owners_slot + card]
    if first and game.owner[s.at[card]] and game.owner[s.at[card]] != first:
        marks.append(game.owner_marks[first])
    return marks
