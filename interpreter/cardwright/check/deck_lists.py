"""Deck lists: their cards by name, and which list each seat brings."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import frozen

from cardwright import limits
from cardwright.check.constants import Constants
from cardwright.check.symbols import Namespace
from cardwright.diagnostics import Report, Span, failure
from cardwright.engine import values as t
from cardwright.project import deck_lists
from cardwright.project.patches import Rulebook
from cardwright.syntax import nodes as n
from cardwright.syntax.deck_text import deck_lines
from cardwright.text import counted, fold, listing, suggestion


class Entry(NamedTuple):
    copies: int
    #: The last line that lists the card.
    span: Span


@frozen(eq=False)
class DeckList:
    name: str
    span: Span
    #: By the card's name, as the rulebook spells it.
    cards: dict[str, Entry]


@frozen
class Decks:
    rules: n.Decks
    #: The rulebook's own lists by name, and the list of each seat.
    declared: dict[str, DeckList]
    brought: dict[int, DeckList]


def decks_of(
    book: Rulebook, settings: Mapping[str, object], seats: int, constants: Constants, report: Report
) -> Decks | None:
    given = {who: str(x) for key, x in settings.items() if (who := deck_lists.seat_in(key))}
    rules, written = next(iter(book.all(n.Decks)), None), book.all(n.Deck)
    if rules is None:
        if (given or written) and "decks" not in book.broken:
            hint = 'to let each seat bring a list, add "decks in ZONE"'
            span = written[0].name.span if written else book.header.span
            report.error("this game takes no deck lists", span, hint)
        return None
    names = {fold(card.name.text): card.name.text for card in book.all(n.Card)}
    for stray in (seat for seat in given if seat not in map(str, range(1, seats + 1))):
        message = f"there is no seat {stray} to bring a deck, with {counted(seats, 'player')}"
        report.error(message, rules.name.span)
    reader = _Reader(names, constants, report)
    declared = {deck.name.text: reader.listed(deck) for deck in written}
    brought = {}
    for seat in range(1, seats + 1):
        if (setting := given.get(str(seat))) is not None:
            brought[seat] = reader.given(setting, declared, rules)
        elif declared:
            brought[seat] = [*declared.values()][(seat - 1) % len(declared)]
        elif "deck" not in book.broken:
            hint = f'add a list that starts with deck "Name", or give --deck {seat}=FILE'
            raise failure(f"seat {seat} has no deck list", rules.name.span, hint)
    return Decks(rules, declared, brought)


@frozen
class _Reader:
    #: The cards' names, by how they are typed.
    names: dict[str, str]
    constants: Constants
    report: Report

    def listed(self, deck: n.Deck) -> DeckList:
        cards: dict[str, Entry] = {}
        for line in deck.lines:
            written, span = line.card.text, line.card.span
            if name := self.names.get(fold(written)):
                self.constants.symbols.refer(Namespace.CARD, name, span, t.NAME)
                copies = line.copies + (cards[name].copies if name in cards else 0)
                cards[name] = Entry(copies, span)
            else:
                self.constants.missing("no card", written, span, self.names.values())
        if sum(entry.copies for entry in cards.values()) > limits.CARDS:
            raise failure(f"a game can have at most {limits.CARDS:,} cards", deck.name.span)
        kept = {name: entry for name, entry in cards.items() if entry.copies}
        return DeckList(deck.name.text, deck.name.span, kept)

    def given(self, setting: str, declared: dict[str, DeckList], rules: n.Decks) -> DeckList:
        if source := deck_lists.as_source(setting):
            span = Span(source)
            lines = deck_lines(source, self.names)
            return self.listed(n.Deck(n.Name(source.name, span=span), "", lines, span=span))
        for name, found in declared.items():
            if fold(name) == fold(setting):
                return found
        hint = suggestion(setting, declared)
        hint = (
            hint or f"give {listing([*declared, 'a file whose name ends in .txt or .csv'], 'or')}"
        )
        raise failure(f'there is no deck list called "{setting}"', rules.name.span, hint)
