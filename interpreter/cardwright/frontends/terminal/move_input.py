"""What a typed line means at a decision, and what it could be completed to."""

from collections.abc import Callable, Iterator, Sequence

from cardwright.engine.observation import (
    Observation,
    Table,
)
from cardwright.present.menu import Choice, Menu, amounts_in_words, menu_of
from cardwright.present.shorthand import Shorthand, begins, card_not_held, nearest, words_of
from cardwright.text import fold

_LONGEST_NUMBER = 12


class Refusal(Exception):
    """Its text is the reason. `move` is what was typed, spelt out as far as that is sure."""

    def __init__(self, reason: str, move: str | None = None) -> None:
        super().__init__(reason)
        self.move = move


def names_in_sight(table: Table) -> list[str]:
    return [*dict.fromkeys(card.name for _, card in table.cards() if card.face)]


def read_move(
    text: str, seen: Observation, menu: Menu, judge: Callable[[str], str | None]
) -> str | Menu:
    """The text of a legal move, or the menu of those that are meant. Raises Refusal.
    `judge` gives the reason against a move, or None."""
    if seen.question is None:
        raise Refusal("The game is over.")
    exact = [choice.text for choice in menu.root.choices if fold(choice.text) == fold(text)]
    if exact:
        return text if text in exact else exact[0]
    number = fold(text).rstrip(".)")
    if menu.amounts and number.removeprefix("-").isdecimal() and len(number) < _LONGEST_NUMBER:
        if int(number) not in menu.amounts:
            raise Refusal(f"The numbers on offer are {amounts_in_words(menu.amounts)}.")
        return menu.amounts[int(number)].text
    if number.isdecimal() and len(number) < _LONGEST_NUMBER:
        if not 1 <= int(number) <= len(menu.entries):
            amounts = (entry.amounts for _, entry in menu.entries if isinstance(entry, Menu))
            if len(meant := [each[int(number)] for each in amounts if int(number) in each]) == 1:
                return meant[0].text
            raise Refusal(f"Pick a number from 1 to {len(menu.entries)}.")
        entry = menu.entries[int(number) - 1][1]
        return entry.text if isinstance(entry, Choice) else entry
    # In a list of cards that go together, a name picks its entry, just as its number does.
    cards = {
        entry.picked[-1]: entry
        for _, entry in menu.entries
        if isinstance(entry, Menu) and entry.picked
    }
    if len(named := nearest(text, cards)) == 1 and not opens_with_verb(text, menu):
        return cards[named[0]]
    verbs = [*dict.fromkeys(choice.parts[0].word for choice in menu.root.choices)]
    readings = [(text, menu.root)]
    if menu.trail or menu.parent:
        onward = (f"{menu.trail} {text}", menu)
        restarts = opens_with_verb(text, menu)
        readings = [*readings, onward] if restarts or not menu.parent else [onward, *readings]
    refusals = {}
    for typed, among in readings:
        if (reason := judge(typed)) is None:
            return typed
        shorthand = Shorthand(typed, seen.table.layout.names[1:])
        if found := shorthand.matches(among.choices):
            return found[0].text if len(found) == 1 else menu_of(found, menu)
        links = {phrase.word for move in seen.question.moves for phrase in move.phrases}
        longhand = shorthand.spelt_out(verbs, links, names_in_sight(seen.table))
        changed = longhand and words_of(longhand) != words_of(typed)
        if changed and (reason := judge(longhand)) is None:
            return longhand
        refusals[typed] = Refusal(reason, longhand if changed else typed)
    if not opens_with_verb(text, menu) and (reason := card_not_held(text, seen)):
        raise Refusal(reason, text)
    # Within a step, a line that reads as a whole move is answered as one.
    first, *more = words_of(text) or ("",)
    whole = more and any(begins(first, fold(verb)) for verb in verbs)
    raise refusals[text] if whole else next(iter(refusals.values()))


def opens_with_verb(text: str, menu: Menu) -> bool:
    first = words_of(text)[:1]
    return any(words_of(verb)[:1] == first for verb in {c.parts[0].word for c in menu.root.choices})


def completions(text: str, menu: Menu, names: Sequence[str]) -> list[str]:
    """Each way to type the next step of a move."""
    for start, among in ((menu.trail, menu), ("", menu.root)):
        typed = fold(f"{start} {text}") + " " * text.endswith(" ")
        found = [_next_step(choice, typed.lstrip()) for choice in among.choices]
        if any(found):
            return [*dict.fromkeys(filter(None, found))]
    return [choice.text for choice in Shorthand(text, names).matches(menu.root.choices)]


def _next_step(choice: Choice, typed: str) -> str:
    steps = (step for step in _steps(choice) if fold(step).startswith(typed))
    return next((step for step in steps if fold(step) != typed or step == choice.text), "")


def _steps(choice: Choice) -> Iterator[str]:
    for depth, part in enumerate(choice.parts):
        for count in range(bool(part.items), len(part.items) + 1):
            begun = part._replace(items=part.items[:count])
            yield " ".join(map(str, (*choice.parts[:depth], begun)))
