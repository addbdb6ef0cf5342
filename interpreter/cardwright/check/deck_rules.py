"""The `require` lines below `decks`, lowered, and put to the deck lists once they are compiled."""

from collections.abc import Callable, Iterator

from cardwright import ir
from cardwright.check import picks
from cardwright.check.components import Components
from cardwright.check.deck_lists import DeckList
from cardwright.check.scope import Checker, Scope
from cardwright.diagnostics import Diagnostic, Note, Span
from cardwright.engine import values as t
from cardwright.syntax import nodes as n

#: Runs a rule with those values, and gives the reason if it refuses them.
Judge = Callable[[ir.Rule, tuple[object, ...]], str | None]
#: A line that mentions either of the last two is put to each card of a list.
_NAMES = {"cards": t.NAME.listed, "card": t.NAME, "copies": t.NUMBER}


def lower_deck_rules(checker: Checker) -> None:
    decks = checker.components.decks
    for line in decks.rules.rules if decks else ():
        given = {name: ir.Local(kind) for name, kind in _NAMES.items()}
        (test,) = picks.lower_leading(Scope(checker, "decks", {**given}, answers=[]), (line,))
        assert isinstance(test, ir.Require)
        checker.deck_rules.append((line, ir.Rule("decks", line.span, (*given.values(),), [test])))


def broken_deck_rules(checker: Checker, judge: Judge) -> Iterator[Diagnostic]:
    """Errors for the lists that seats bring, and warnings for the rulebook's others."""
    decks = checker.components.decks
    if decks is None:
        return
    for deck in dict.fromkeys((*decks.brought.values(), *decks.declared.values())):
        is_brought = deck in decks.brought.values()
        for line, rule in checker.deck_rules:
            for values, span in _cases(checker.components, deck, line):
                if reason := judge(rule, values):
                    message = f"{deck.name} breaks a deck rule: {reason}"
                    notes = (Note("the rule", line.span),)
                    yield Diagnostic(message, span, "", notes, "error" if is_brought else "warning")


def _cases(
    components: Components, deck: DeckList, line: n.Command
) -> Iterator[tuple[tuple[object, ...], Span]]:
    faces = components.constants.faces
    cards = [faces[name] for name, entry in deck.cards.items() for _ in range(entry.copies)]
    if n.names_in(line).isdisjoint(("card", "copies")):
        yield (cards, 0, 0), deck.span
        return
    for name, entry in deck.cards.items():
        yield (cards, faces[name], entry.copies), entry.span
