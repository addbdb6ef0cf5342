"""The appendix: the rule text as it is in force, and which rules have no description."""

from collections.abc import Iterator

from cardwright.check.calls import READ_BY_THE_ENGINE
from cardwright.check.leading import layers, lines_of
from cardwright.game import Game, components_of, is_reached
from cardwright.present.excerpts import Excerpts
from cardwright.syntax import nodes as n
from cardwright.text import listing
from cardwright.tools.manual import components
from cardwright.tools.manual.document import (
    Entry,
    Heading,
    Paragraph,
    Part,
    Steps,
    Usage,
    one_line,
    paragraphs,
)
from cardwright.tools.manual.telling import author_of
from cardwright.tools.printing.box import copies_in_box

_CHIEF = (("effect", "setup"), ("play", "play"), ("define", "score"))


def appendix(game: Game, excerpts: Excerpts) -> Iterator[Part]:
    book = components_of(game).book
    hidden = components_of(game).layout.looks.hidden_variables
    bookkeeping = [each for each in book.all(n.Variable) if each.name.text in hidden]
    chief = [*filter(None, (routine_called(game, *key) for key in _CHIEF))]
    actions = reached(game, "action")
    terms = [r for r in reached(game, "define", "effect") if r.name.text not in READ_BY_THE_ENGINE]
    terms.sort(key=lambda routine: routine.name.text)
    in_box = copies_in_box(game)
    cards = [card for card in book.all(n.Card) if card.members and card.name.text in in_box]
    groups = {
        "Rules with no description": _undescribed(
            [*chief, *actions, *terms], book.all(n.Rule), cards
        ),
        "Options and bookkeeping": (
            *components.options(game),
            *components.variables(game, bookkeeping, as_written=True),
        ),
        "The course of the game": (_routine(game, each, excerpts) for each in (*chief, *actions)),
        "Triggers and bans": (_blocks(each, excerpts) for each in book.all(n.Rule)),
        "What the cards do": (_blocks(each, excerpts) for each in cards),
        "Terms": (_routine(game, each, excerpts, is_term=True) for each in terms),
    }
    for title, group in groups.items():
        if parts := [*group]:
            yield from (Heading(title), *parts)


def routine_called(game: Game, kind: str, name: str) -> n.Routine | None:
    found = components_of(game).book.definitions.get((kind, name))
    return found if isinstance(found, n.Routine) else None


def reached(game: Game, *kinds: str) -> list[n.Routine]:
    """Leaves out what the game never runs, as it does much of a library module."""
    every = components_of(game).book.all(n.Routine)
    return [each for each in every if each.kind in kinds and is_reached(game, each)]


def usage(action: n.Routine) -> Usage:
    words = [action.name.text.replace("_", " ")]
    picks = [line for line in lines_of(action) if isinstance(line, n.Choose)]
    for place, pick in enumerate(picks):
        joint = pick.word.text if pick.word else "with" if place else ""
        words += [joint, pick.name.text.upper()]
    return Usage(one_line(" ".join(words)))


def _undescribed(
    routines: list[n.Routine], rules: list[n.Rule], cards: list[n.Card]
) -> Iterator[Part]:
    def lacks_one(rule: n.Routine | n.Rule | n.Card) -> bool:
        members = rule.members if isinstance(rule, n.Rule) else ()
        is_told = members and all(isinstance(each, n.Trigger) and each.doc for each in members)
        return not (rule.doc or is_told or rule.span.source.library)

    every: list[n.Routine | n.Rule | n.Card] = [*routines, *rules, *cards]
    if names := [_title(each) for each in every if lacks_one(each)]:
        yield Paragraph(f"These have no description: {listing(names, most=len(names))}.")
        yield Paragraph('To give a rule one, put a sentence in """ marks below its first line.')


def _title(rule: n.Routine | n.Rule | n.Card) -> str:
    name = one_line(rule.name.text)
    match rule:
        case n.Card():
            return f'card "{name}"'
        case n.Rule():
            # A trigger or ban outside any `rule` has only its place for a name.
            file = rule.span.source.name.replace("\\", "/").rpartition("/")[2]
            return (
                f"rule {name}"
                if name.isidentifier()
                else one_line(f"{file}, line {rule.span.line}")
            )
        case n.Routine(kind="action"):
            return f"action {name}" + (f" during {rule.phase.text}" if rule.phase else "")
    if (rule.kind, name) in _CHIEF[:2]:
        return name
    return f"{name}({', '.join(field.name.text for field in layers(rule)[0].parameters)})"


def _routine(game: Game, routine: n.Routine, excerpts: Excerpts, is_term: bool = False) -> Entry:
    parts: list[Part] = [usage(routine)] if routine.kind == "action" else []
    parts += paragraphs(routine.doc) if is_term else ()
    for layer in layers(routine):
        if layer.wrapped:
            by = author_of(game, layer)
            parts.append(Paragraph(f'{by} changes this. Below, "original" is the rule above.'))
        if layer.body:
            parts.append(Steps(excerpts.block(layer)))
    return Entry(_title(routine), (*parts,))


def _blocks(rule: n.Rule | n.Card, excerpts: Excerpts) -> Entry:
    lines = (line for member in rule.members for line in excerpts.whole(member))
    return Entry(_title(rule), (Steps((*lines,)),))
