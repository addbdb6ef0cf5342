"""Rule coverage: the lines, refusals, actions and cards that no scenario reached."""

import os
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from cardwright.diagnostics import Source, Span
from cardwright.engine import readings
from cardwright.engine.code import MarkKind
from cardwright.engine.moves import picked_cards
from cardwright.engine.observation import REFEREE, CardsMoved, CardsShown, Event
from cardwright.engine.observer import EventReader, bookmark
from cardwright.game import Game, components_of
from cardwright.project.bundled import RULEBOOKS
from cardwright.scenarios.files import Scenario, game_folder, lies_in, shown
from cardwright.scenarios.running import ScenarioRun
from cardwright.syntax import nodes as n
from cardwright.text import printable

_KINDS = {
    "line": "never runs",
    "refusal": "never refuses",
    "action": "is never played",
    "card": "is never used",
}
#: More unused cards in a row than this share one line.
_CARDS_APART = 3


class _Part(NamedTuple):
    file: Path
    line: int
    column: int
    kind: str
    #: Of an action or a card.
    name: str = ""


class Coverage:
    def __init__(self) -> None:
        #: Every part of the games seen so far, with its text.
        self._parts: dict[_Part, str] = {}
        self._reached: set[_Part] = set()
        self._of_game: dict[tuple[Game, Path], list[tuple[_Part, Source]]] = {}
        self._folders: set[Path] = set()
        self._files: set[Path] = set()

    def add(self, scenario: Scenario, game: Game, run: ScenarioRun) -> None:
        folder = game_folder(scenario.path)
        if (game, folder) not in self._of_game:
            self._of_game[game, folder] = [*self._survey(game, folder)]
        # `if A then B` is two statements, and only a mark from B onwards speaks for B.
        furthest: dict[tuple[Source, int, bool], int] = {}
        for mark in run.marks.values():
            key = mark.span.source, mark.span.line, mark.kind == MarkKind.REFUSAL
            furthest[key] = max(furthest.get(key, 0), mark.span.column)
        names = {*_used(run)} | {
            ("card", m.rule) for m in run.marks.values() if m.kind != MarkKind.TEST
        }
        for part, source in self._of_game[game, folder]:
            marked = furthest.get((source, part.line, part.kind == "refusal"), 0) >= part.column
            if (part.kind, part.name) in names if part.name else marked:
                self._reached.add(part)

    def report(self) -> Iterator[str]:
        missed = sorted(self._parts.keys() - self._reached)
        for (file, kind), group in groupby(missed, lambda part: (part.file, part.kind)):
            parts, place = [*group], shown(file)
            if kind == "card" and len(parts) > _CARDS_APART:
                names = ", ".join(part.name for part in parts)
                yield printable(f"{place}:{parts[0].line}: these cards are never used: {names}")
                continue
            for part in parts:
                what = f"this {kind} {_KINDS[kind]}: {self._parts[part]}"
                yield printable(f"{place}:{part.line}: {what}")
        variants = [file for each in self._folders for file in each.glob("variants/*.rules")]
        unused = sorted(file for file in variants if file.resolve() not in self._files)
        yield from (printable(f"{shown(file)}:1: no scenario uses this file") for file in unused)
        counts = []
        for kind in _KINDS:
            if total := sum(part.kind == kind for part in self._parts):
                reached = sum(part.kind == kind for part in self._reached)
                counts.append(f"{reached} of {total} {kind}{'s' if total > 1 else ''}")
        share = 100 * len(self._reached) // (len(self._parts) + len(unused) or 1)
        yield f"Rule coverage: {share}% ({', '.join(counts) or 'no scenario ran'})."

    def _survey(self, game: Game, folder: Path) -> Iterator[tuple[_Part, Source]]:
        components = components_of(game)
        book = components.book
        found: list[tuple[Span, str, str]] = [
            (face.span, "card", face.name)
            for face in components.layout.faces
            if face.span and face.cards
        ]
        for definition in book.definitions.values():
            if isinstance(definition, n.Routine) and definition.kind == "action":
                while definition.wrapped:
                    found += _lines(definition.body)
                    definition = definition.wrapped
                found.append((definition.span, "action", definition.name.text))
            # Deck rules are put to the lists as a game is loaded, where no scenario can break them.
            found += [] if isinstance(definition, n.Decks) else _lines(definition)
        sources = {file.source for file in book.files} | {span.source for span, _, _ in found}
        paths = {source: _path(source) for source in sources}
        self._folders.add(folder)
        self._files.update(paths.values())
        # A folder answers for its own files. Small games beside scenarios only serve the others.
        own = [source for source in sources if lies_in(paths[source], folder)]
        own = [each for each in own if not lies_in(paths[each], folder / "scenarios")] or own
        own = own or [source for source in sources if not source.library]
        for span, kind, name in found:
            if span.source in own:
                part = _Part(paths[span.source], span.line, span.column, kind, name)
                self._parts[part] = name or span.line_text[span.column - 1 :].strip()
                yield part, span.source


def _path(source: Source) -> Path:
    bundled = RULEBOOKS.parent / source.name.removeprefix("cardwright/")
    return Path(os.path.realpath(source.name if os.path.exists(source.name) else bundled))


def _lines(within: object) -> Iterator[tuple[Span, str, str]]:
    """A statement that only heads a block is reached with that block, and is not counted."""
    for node in n.walk(within):
        if isinstance(node, n.Forbid) or (isinstance(node, n.Command) and node.words == "require"):
            yield node.span, "refusal", ""
        elif isinstance(node, n.Let | n.Command | n.Choose | n.Act | n.Alter | n.Create):
            yield node.span, "line", ""
        elif isinstance(node, n.Change):
            # Its subjects are tested whether or not it applies.
            yield node.alterations[0].span, "line", ""


def _used(run: ScenarioRun) -> Iterator[tuple[str, str]]:
    """The actions played, and the cards that were picked, shown, or moved by more than a draw."""
    layout, reader = readings.layout_of(run.state), EventReader(run.state, REFEREE)
    for _, move in readings.moves_made(run.state):
        yield "action", move.action
        yield from (("card", layout.names[card]) for card, _ in picked_cards(move))
    played: list[Event] = []
    for start, end in run.staged:
        played += reader.read(start)
        reader.read(end)
    for event in (*played, *reader.read(bookmark(run.state))):
        match event:
            case CardsMoved(source, target) if (
                not source.owner and layout.sees[target.number] != layout.everyone
            ):
                pass
            case CardsMoved(cards=cards) | CardsShown(cards=cards):
                yield from (("card", card.name) for card in cards)
