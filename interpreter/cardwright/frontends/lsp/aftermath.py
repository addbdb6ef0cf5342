"""What a rename does beyond the rules' text: to seeds, to snapshots and to scenarios.

Chance is drawn under the name of the rule that draws it, and recorded by the names of cards. The
recorded chance and moves of each snapshot are renamed too, so its scenario plays as it did. The
rest of a snapshot is what happened, and is left for `test --update` to write anew.
"""

import json
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from cardwright import ir
from cardwright.check.symbols import Symbol, SymbolKind
from cardwright.diagnostics import RulebookError
from cardwright.frontends.lsp.binding import IN_MOVES, VERBS
from cardwright.frontends.lsp.documents import Document, Place
from cardwright.frontends.lsp.mentions import spelling
from cardwright.frontends.lsp.moves import autoplayed_others, run_of
from cardwright.frontends.lsp.names import Uses, names_at, names_in
from cardwright.frontends.lsp.relatives import FileKind, kind_of
from cardwright.frontends.lsp.studies import Study, scenario_file
from cardwright.frontends.lsp.workspace import Workspace, real
from cardwright.scenarios import snapshots, transcript
from cardwright.scenarios.files import Scenario
from cardwright.syntax import nodes as n
from cardwright.text import counted, listing

Changes = dict[Path, list[tuple[Place, str]]]

#: After so long, the remaining scenarios are not played, and the warning says so.
_PLAYING_SECONDS = 8
_OUTCOME = re.compile(r" +(?:shuffle|pick) \d+ in (.*?): \[")
_ITEM = re.compile(r'"((?:\\.|[^"\\])*)"')
_MOVE = re.compile(r"Seat \d+: ")
#: The kinds of name that a transcript can hold.
_SHOWN = (
    *IN_MOVES, *VERBS, SymbolKind.VARIABLE, SymbolKind.OPTION, SymbolKind.FIELD, SymbolKind.DECK,
)  # fmt: skip


def edited(workspace: Workspace, changes: Changes) -> Workspace:
    return workspace.with_texts(
        {path: workspace.document(path).edited(edits) for path, edits in changes.items()}
    )


def of_rename(
    before: Workspace, after: Workspace, uses: Uses, symbol: Symbol, new: str
) -> tuple[Changes, tuple[str, ...]]:
    """The edits to snapshots, and the warnings."""
    studies = {
        old.study: now.study
        for root in uses.roots
        for old, now in zip(names_in(before, root), names_in(after, root), strict=True)
    }
    luck = {old: now for pair in studies.items() for old, now in _renamed_luck(*pair)}
    warnings = [*_of_seeds(studies, luck), *_of_trigger_order(studies, symbol, new)]
    changes: Changes = {}
    concerned: list[tuple[Scenario, Scenario]] = []
    word, retold = rf"(?<!\w){spelling(symbol.name)}(?!\w)", 0
    as_shown, as_typed = re.compile(word), re.compile(word, re.IGNORECASE)
    for old, now in _scenarios(before, after, uses) if symbol.kind in _SHOWN or luck else ():
        snapshot = _snapshot(before, old)
        edits = [*_in_chance(snapshot, symbol, new, luck)]
        if symbol.kind in _SHOWN and any(map(as_shown.search, _story(snapshot))):
            retold += 1
            edits += _in_moves(before, old, symbol, new)
        if symbol.kind in _SHOWN and as_typed.search(snapshot.line(2)):
            edits += _in_settings(after, now, snapshot)
        if edits:
            changes[snapshot.path] = edits
        steps = old.text.strip().partition("\n")[2]
        if symbol.kind in (*IN_MOVES, *VERBS) and as_typed.search(steps):
            concerned.append((old, now))
    if retold:
        accept = 'Save all, and accept them with "cardwright test --update".'
        warnings.append(f"{counted(retold, 'snapshot')} will change. {accept}")
    texts = {path: before.document(path).edited(edits) for path, edits in changes.items()}
    return changes, (*warnings, *_of_scenarios(before, after.with_texts(texts), concerned))


def _scenarios(
    before: Workspace, after: Workspace, uses: Uses
) -> Iterator[tuple[Scenario, Scenario]]:
    for path in (root for root in uses.roots if kind_of(before, root) is FileKind.SCENARIOS):
        pairs = scenario_file(before, path).scenarios, scenario_file(after, path).scenarios
        yield from zip(*pairs, strict=True)


def _snapshot(workspace: Workspace, scenario: Scenario) -> Document:
    try:
        return workspace.document(real(snapshots.location(scenario)))
    except RulebookError:
        return Document(scenario.path, "", workspace.encoding)


def _renamed_luck(before: Study, after: Study) -> Iterator[tuple[str, str]]:
    if before.analysis.checker and after.analysis.checker:
        names = before.analysis.checker.rules_with_luck, after.analysis.checker.rules_with_luck
        yield from ((old, new) for old, new in zip(*names, strict=False) if old != new)


def _of_seeds(studies: Mapping[Study, Study], luck: Mapping[str, str]) -> Iterator[str]:
    programs = filter(None, (study.analysis.program for study in studies if luck))
    drawing = {
        part.value
        for program in programs
        for rule in program.entries.values()
        for part in ir.reach(rule.body)
        if isinstance(part, ir.Const) and isinstance(part.value, str)
    }
    if drawing & luck.keys():
        yield "Seeds will deal other games, since chance goes by the name of its rule."
    elif luck:
        yield "If this rule has a player pick a card unseen, seeds will pick other cards."


def _of_trigger_order(studies: Mapping[Study, Study], symbol: Symbol, new: str) -> Iterator[str]:
    low, high = sorted((symbol.name, new))
    for components in filter(None, (study.analysis.components for study in studies)):
        cards = components.book.all(n.Card) if symbol.kind is SymbolKind.CARD else []
        events = {card.name.text: _events(card) for card in cards}
        own = events.get(symbol.name, set())
        if passed := [name for name in events if low < name < high and events[name] & own]:
            others = listing((f'"{name}"' for name in passed), most=4)
            yield f"Cards' triggers go by name, so its turn among those of {others} changes."
            return


def _events(card: n.Card) -> set[tuple[str, str]]:
    triggers = (each for each in card.members if isinstance(each, n.Trigger))
    subjects = ((each.timing, getattr(each.event, "name", each.event)) for each in triggers)
    return {(timing, getattr(name, "text", "")) for timing, name in subjects}


def _story(snapshot: Document) -> list[str]:
    """What happened, without the title and the settings."""
    return transcript.read(snapshot.text).lines[2:]


def _in_settings(
    after: Workspace, scenario: Scenario, snapshot: Document
) -> Iterator[tuple[Place, str]]:
    """What a snapshot records counts only while its second line states the same settings."""
    with suppress(RulebookError):
        settings = run_of(after, scenario).transcript.lines[1]
        if settings != snapshot.line(2):
            yield Place(snapshot.path, 2, 1, len(snapshot.line(2)) + 1), settings


def _in_chance(
    snapshot: Document, symbol: Symbol, new: str, luck: Mapping[str, str]
) -> Iterator[tuple[Place, str]]:
    for number, line in enumerate(snapshot.lines, 1):
        if outcome := _OUTCOME.match(line):
            if outcome[1] in luck:
                yield _place(snapshot, number, outcome, 1), luck[outcome[1]]
            for item in _ITEM.finditer(line, outcome.end()):
                if symbol.kind in IN_MOVES and item[0] in _as_json(symbol.name):
                    yield _place(snapshot, number, item, 1), new


def _in_moves(
    before: Workspace, scenario: Scenario, symbol: Symbol, new: str
) -> Iterator[tuple[Place, str]]:
    """In those that autoplay has recorded."""
    snapshot, is_autoplay = _snapshot(before, scenario), False
    names = names_at(before, scenario.path, scenario.node.span.line)
    is_verb = symbol.kind in VERBS
    others = autoplayed_others(before, scenario, symbol) if is_verb else iter(())
    for number, line in enumerate(snapshot.lines, 1):
        if line in (transcript.AUTOPLAY, transcript.AUTOPLAY_ENDS):
            is_autoplay = line == transcript.AUTOPLAY
        elif names and is_autoplay and (move := _MOVE.match(line)) and not next(others, False):
            for found, named in names.rules.spoken(line, move.end(), len(line), is_move=True):
                if (named.namespace, named.name) == (symbol.namespace, symbol.name):
                    typed = new.replace("_", " ") if is_verb else new
                    yield _place(snapshot, number, found, 0), typed


def _place(snapshot: Document, line: int, found: re.Match[str], group: int) -> Place:
    return Place(snapshot.path, line, found.start(group) + 1, found.end(group) + 1)


def _as_json(name: str) -> tuple[str, str]:
    return json.dumps(name), json.dumps(name, ensure_ascii=False)


def _of_scenarios(
    before: Workspace, after: Workspace, concerned: list[tuple[Scenario, Scenario]]
) -> Iterator[str]:
    """Names in moves and quotations are found by their spelling, so those scenarios are played."""
    deadline, broken = time.monotonic() + _PLAYING_SECONDS, []
    for played, (old, now) in enumerate(concerned):
        if time.monotonic() > deadline:
            untried = counted(len(concerned) - played, "scenario")
            yield f'There was no time to play {untried} with this name: run "cardwright test".'
            break
        if not _passes(after, now) and _passes(before, old):
            broken.append(f'"{now.title}"')
    if broken:
        yield f"These scenarios will fail until they are mended: {listing(broken, most=5)}."


def _passes(workspace: Workspace, scenario: Scenario) -> bool:
    try:
        run_of(workspace, scenario).finish()
    except RulebookError:
        return False
    return True
